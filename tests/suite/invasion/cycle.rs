//! Timers, the queue, selection, and what stalls do to them.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::fixture::{DAY, DUSK, Played, Setup, field_with_pocket, picky_wave, tick, wave, with};

fn raid() -> Value {
    json!({"waves": [wave("zombie", 1)]})
}

fn drawn(played: &Played) -> Vec<&str> {
    played
        .all(json!({"to": "pending"}))
        .iter()
        .map(|event| event["invasion"].as_str().unwrap())
        .collect()
}

#[test]
fn a_player_waits_queues_is_chosen_in_the_morning_and_is_invaded_at_dusk() {
    let played = Setup::new(raid()).set("TIMING_RANGE_TICKS=30000").days(4).play();
    let end = played.ticks_of("MobDeath")[0];
    let changes = played.all(json!({"event": "StateChange"}));
    let changes = Vec::from_iter(
        changes.iter().map(|event| json!([event["tick"], event["from"], event["to"]])),
    );
    assert_eq!(
        json!(changes),
        json!([
            [30_000, "waiting", "eligible"],
            [2 * DAY, "eligible", "pending"],
            [2 * DAY + DUSK, "pending", "active"],
            [end, "active", "waiting"],
            [end + 30_000, "waiting", "eligible"],
        ])
    );
    assert_eq!(
        played.summary["invasions"],
        json!({"started": 1, "completed": 1, "endedEarly": 0, "stalled": 0})
    );
    assert_eq!(played.summary["queue"]["waitTicks"]["max"], 18_000);
}

#[test]
fn the_morning_ends_after_tick_1000() {
    let chosen = |timer: u32| {
        Setup::new(raid())
            .set(&format!("TIMING_RANGE_TICKS={timer}"))
            .days(2)
            .play()
            .became("pending")[0]
    };
    assert_eq!([0, 1000, 1001].map(chosen), [0, 1000, DAY]);
}

#[test]
fn timers_last_five_to_seven_days_and_five_invasions_run_at_once_by_default() {
    let setup = Setup::new(raid()).set("players=60").days(8);
    std::fs::remove_file(setup.project.path("pack/onslaught.cfg")).unwrap();
    let played = setup.play();
    let queued = played.became("eligible");
    assert_eq!(queued.len(), 60);
    assert!(
        (120_000..125_000).contains(&queued[0]) && (163_000..=168_000).contains(&queued[59]),
        "{queued:?}"
    );
    assert_eq!(played.became("active").iter().filter(|tick| **tick == 7 * DAY + DUSK).count(), 5);
}

#[test]
fn the_queue_is_served_in_order_under_the_limit() {
    let setup = Setup::new(raid()).set("players=5").set("MAX_CONCURRENT_INVASIONS=2").days(4);
    let played = setup.set("TIMING_RANGE_TICKS=[2000, 9000]").play();
    let players = |state| {
        Vec::from_iter(played.all(json!({"to": state})).iter().map(|event| event["player"].clone()))
    };
    assert_eq!(played.became("pending"), [1, 1, 2, 2, 3, 3].map(|day| day * DAY));
    assert_eq!(players("pending"), players("eligible")[..6]);
}

#[test]
fn a_slot_that_frees_during_the_morning_is_filled_at_once() {
    let template = json!({"earlyEnd": {"maxInvasionDuration": 580}, "waves": [picky_wave("zombie", 1, [0, 0])]});
    let played =
        Setup::new(template).set("players=2").set("MAX_CONCURRENT_INVASIONS=1").days(2).play();
    assert_eq!(played.became("pending"), [500, DAY + 600]);
}

#[test]
fn timers_run_only_while_the_player_is_online() {
    let setup = Setup::new(raid())
        .set("schedules=[{onlineMinutes: 5, offlineMinutes: 15}]")
        .set("players=8");
    let played = setup.set("TIMING_RANGE_TICKS=15000").days(5).play();
    for player in 0..8 {
        let own = |event: &str| played.ticks(json!({"player": player, "event": event}));
        let queued = own("StateChange")[0];
        let mut logins = own("Login");
        let logouts = own("Logout");
        if logouts[0] < logins[0] {
            logins.insert(0, 0);
        }
        let online = logins
            .iter()
            .zip(logouts)
            .map(|(login, logout)| logout.min(queued).saturating_sub(*login));
        assert_eq!(online.sum::<u64>(), 15_000);
    }
}

#[test]
fn templates_are_drawn_by_weight() {
    let weighing = |weight: u32| with(raid(), json!({"selector": {"weight": weight}}));
    let setup = Setup::of_many(json!({"usual": weighing(3), "rare": raid(), "never": weighing(0)}));
    let played = setup.set("players=1000").set("MAX_CONCURRENT_INVASIONS=1000").play();
    let times = |id| drawn(&played).into_iter().filter(|own| *own == id).count();
    assert!((700..800).contains(&times("usual")), "{}", times("usual"));
    assert_eq!((times("rare"), times("never")), (1000 - times("usual"), 0));
    assert_eq!(played.summary["templates"][2]["share"], times("usual") as f64 / 1000.0);
    played.finds("No player can meet never.");
}

#[test]
fn selectors_test_the_dimension_and_nested_stages() {
    let admits = |selector: &Value, player: &str| {
        let setup = Setup::new(with(raid(), json!({"selector": selector})));
        !setup.set(&format!("schedules=[{player}]")).play().became("pending").is_empty()
    };
    let players = ["{}", "{dimension: -1}"];
    for (kind, expected) in [("include", [false, true]), ("EXCLUDE", [true, false])] {
        let selector = json!({"dimension": {"type": kind, "dimensions": [-1, 1]}});
        assert_eq!(players.map(|player| admits(&selector, player)), expected);
    }
    let selector =
        json!({"gamestages": {"and": ["iron", {"or": ["bow", "wand"]}, {"not": "peace"}]}});
    let players = ["[iron, wand]", "[iron]", "[bow]", "[iron, bow, peace]"]
        .map(|stages| format!("{{stages: {stages}}}"));
    assert_eq!(players.map(|player| admits(&selector, &player)), [true, false, false, false]);
}

#[test]
fn the_fallback_serves_only_a_player_whom_no_selector_admits() {
    let needing = |stage: &str| with(raid(), json!({"selector": {"gamestages": {"and": [stage]}}}));
    let setup = || {
        Setup::of_many(json!({"a": needing("a"), "b": needing("b")}))
            .set("players=2")
            .set("schedules=[{}, {stages: a}]")
    };
    assert_eq!(drawn(&setup().set("DEFAULT_FALLBACK_INVASION=b").play()), ["b", "a"]);

    // Without one, that player stays queued and holds nobody up.
    let played = setup().set("MAX_CONCURRENT_INVASIONS=1").play();
    assert_eq!(drawn(&played), ["a"]);
    played.finds("No invasion can be drawn for 1 player");
}

#[test]
fn the_warning_goes_out_while_pending_and_at_most_12000_ticks_early() {
    let warned = |ticks: i32| {
        let template =
            with(raid(), json!({"messages": {"warn": {"message": "Soon", "ticks": ticks}}}));
        Setup::new(template).play().ticks(json!({"text": "Soon"}))
    };
    assert_eq!(
        [3000, 12_000, 20_000, -1].map(warned),
        [vec![10_000], vec![1000], vec![1000], vec![]]
    );
}

#[test]
fn sleeping_past_dusk_starts_the_invasion_at_dawn() {
    let played = Setup::new(raid())
        .set("server.sleepChance=100")
        .set("TIMING_RANGE_TICKS=900")
        .days(2)
        .play();
    let sleep = played.all(json!({"event": "Sleep"}))[0];
    assert!(tick(sleep) < DUSK && tick(sleep) + sleep["skipped"].as_u64().unwrap() == DAY);
    assert_eq!(played.became("active"), [tick(sleep)]);
    assert_eq!(played.summary["invasions"]["completed"], 1);
}

#[test]
fn a_trapped_mob_holds_its_slot_and_blocks_every_later_invasion() {
    let setup = Setup::of_wave(picky_wave("zombie", 1, [0, 0])).on(field_with_pocket());
    let played = setup.set("players=3").set("MAX_CONCURRENT_INVASIONS=1").days(1000).play();
    let stall = json!({"event": "Stall", "player": 0, "cause": "unreachable", "mob": "zombie", "pos": [22, 1, 12]});
    assert_eq!(played.ticks(stall), [DUSK + DAY]);
    assert_eq!(
        played.summary["invasions"],
        json!({"started": 1, "completed": 0, "endedEarly": 0, "stalled": 1})
    );
    assert_eq!(played.summary["stalls"][0]["pos"], json!([22, 1, 12]));
    assert_eq!(played.summary["queue"]["queuedAtEnd"], 2);
    played.finds("at (22, 1, 12)");
    played.finds("holding every slot");
}

#[test]
fn an_offline_player_holds_no_slot() {
    let setup = Setup::of_wave(picky_wave("zombie", 1, [0, 0]))
        .set("players=2")
        .set("MAX_CONCURRENT_INVASIONS=1");
    let played = setup
        .set("schedules=[{onlineMinutes: [30, 90], offlineMinutes: [30, 90]}]")
        .days(60)
        .play();
    assert_eq!(played.summary["invasions"]["stalled"], 2);
}

#[test]
fn mobs_are_spawned_again_only_after_a_long_absence() {
    let spawns_and_returns = |minutes: u32| {
        let setup = Setup::of_wave(picky_wave("zombie", 2, [0, 0])).on(field_with_pocket()).days(4);
        let played = setup
            .set(&format!("schedules=[{{onlineMinutes: 15, offlineMinutes: {minutes}}}]"))
            .play();
        let start = played.became("active")[0];
        (
            played.ticks_of("MobSpawn").len(),
            played.ticks_of("Login").iter().filter(|tick| **tick > start).count(),
        )
    };
    assert!(matches!(spawns_and_returns(2), (2, 1..)));
    let (spawns, returns) = spawns_and_returns(3);
    assert!(returns > 0 && spawns == 2 + 2 * returns, "{spawns} and {returns}");
}

#[test]
fn the_stated_capacity_is_where_the_queue_starts_to_back_up() {
    // A timer of 3 days and the night of the invasion make a cycle of 4 days, so 2 slots serve 8
    // players.
    let play = |players: u32| {
        let setup =
            Setup::new(raid()).set("TIMING_RANGE_TICKS=72000").set("MAX_CONCURRENT_INVASIONS=2");
        setup.set(&format!("players={players}")).days(50).play()
    };
    let last_length =
        |played: &Played| played.summary["queue"]["lengthByDay"][24][1]["value"].clone();
    let full = play(8);
    let over = play(11);
    assert_eq!([last_length(&full), last_length(&over)], [0.0, 3.0]);
    full.finds("keeps up with about 8 players");
    over.finds("grows without bound above about 8 players");
}

proptest! {
    #![proptest_config(crate::support::seeded(24))]

    #[test]
    fn any_server_keeps_the_order_of_states_and_the_limit(
        players in 1..9usize, slots in 1..4usize, timer in 0..40_000, sleep in 0..100, online in 1..60, offline in 1..30,
        budget in 1..400, forced_delay in 0..900,
    ) {
        let late = json!({"delayTicks": [0, 900], "groups": [{"mobs": [{"id": "creeper", "spawn": {"rangeXZ": [2, 8]}}]}]});
        let setup = Setup::of_many(json!({
            "plain": {"waves": [picky_wave("zombie", 2, [0, 9]), late]},
            "stuck": {"earlyEnd": {"maxInvasionDuration": 1300}, "waves": [picky_wave("zombie", 1, [0, 0]), wave("husk", 2)]},
        }));
        let changes = [
            format!("players={players}"),
            format!("MAX_CONCURRENT_INVASIONS={slots}"),
            format!("TIMING_RANGE_TICKS=[0, {timer}]"),
            format!("FORCED_SPAWN_DELAY_TICKS={forced_delay}"),
            format!("server={{days: 15, sleepChance: {sleep}, spawnBudget: {budget}}}"),
            format!("schedules=[{{}}, {{onlineMinutes: [1, {online}], offlineMinutes: [1, {offline}]}}]"),
        ];
        let played = changes.iter().fold(setup.on(field_with_pocket()), |setup, change| setup.set(change)).play();
        prop_assert!(played.events.iter().map(tick).is_sorted());

        let first_turnover = |player| played.all(json!({"player": player})).into_iter().find(|event| event["event"].as_str().unwrap().starts_with("Log"));
        let mut is_online = Vec::from_iter((0..players).map(|player| first_turnover(player).is_none_or(|event| event["event"] == "Logout")));
        let cycle = ["waiting", "eligible", "pending", "active"];
        let mut states = vec![0; players];
        let mut skipped = 0;
        for event in &played.events {
            let player = event["player"].as_u64().unwrap() as usize;
            prop_assert_eq!(is_online[player], event["event"] != "Login");
            match event["event"].as_str().unwrap() {
                "Login" | "Logout" => is_online[player] = !is_online[player],
                "Sleep" => skipped += event["skipped"].as_u64().unwrap(),
                "StateChange" => {
                    states[player] = (states[player] + 1) % 4;
                    prop_assert_eq!(&event["to"], cycle[states[player]]);
                }
                "MobSpawn" | "MobDeath" | "PlayerDeath" | "Stall" => prop_assert_eq!(cycle[states[player]], "active"),
                _ => {}
            }
            if event["to"] == "pending" {
                prop_assert!((tick(event) + skipped) % DAY <= 1000);
                prop_assert!((0..players).filter(|other| is_online[*other] && states[*other] >= 2).count() <= slots);
            }
        }
    }
}
