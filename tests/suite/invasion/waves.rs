//! One invasion: its waves, its three ways to spawn, its commands and its ends.

use serde_json::{Value, json};

use super::fixture::{DAY, DUSK, Setup, field, picky_wave, spawn, state, tick, wave, with};

fn delayed(wave: Value, ticks: u32) -> Value {
    with(wave, json!({"delayTicks": [ticks]}))
}

/// Needs a light that open ground never has.
fn unlit_wave(is_forced: bool) -> Value {
    json!({"groups": [{"forceSpawn": is_forced, "mobs": [{"id": "zombie", "count": [2], "spawn": spawn([0, 0])}]}]})
}

fn with_secondary(wave: Value) -> Value {
    with(wave, json!({"secondaryMob": {"id": "vex", "spawn": {"rangeXZ": [4, 10], "rangeY": 5}}}))
}

#[test]
fn a_wave_starts_when_its_delay_from_the_start_ends() {
    let waves =
        [wave("zombie", 40), delayed(wave("husk", 1), 300), delayed(wave("spider", 1), 410)];
    let played = Setup::new(json!({"waves": waves})).play();
    assert_eq!(played.ticks(json!({"event": "MobSpawn", "mob": "zombie"})), [DUSK; 40]);
    assert_eq!(played.ticks_of("MobSpawn")[40..], [DUSK + 300, DUSK + 420]);
    assert_eq!(played.ticks_of("MobDeath").len(), 42);
}

#[test]
fn the_next_wave_starts_at_once_when_no_mob_is_left() {
    let waves = [
        delayed(wave("zombie", 2), 5000),
        delayed(wave("husk", 1), 9000),
        delayed(wave("spider", 1), 9000),
    ];
    let played = Setup::new(json!({"waves": waves})).play();
    let deaths = played.ticks_of("MobDeath");
    assert_eq!(
        played.ticks_of("MobSpawn"),
        [DUSK, DUSK, deaths[1].next_multiple_of(20), deaths[2].next_multiple_of(20)]
    );
}

#[test]
fn one_group_is_drawn_by_weight_and_counts_cover_their_range() {
    let group = |mob, weight: u32, count: Value| json!({"weight": weight, "mobs": [{"id": mob, "count": count, "spawn": spawn([0, 15])}]});
    let setup = Setup::of_wave(
        json!({"groups": [group("zombie", 4, json!([1])), group("husk", 1, json!([2, 4]))]}),
    );
    let played = setup.set("players=400").set("MAX_CONCURRENT_INVASIONS=400").play();
    let mut counts = [0; 400];
    for event in played.all(json!({"event": "MobSpawn"})) {
        counts[event["player"].as_u64().unwrap() as usize] +=
            if event["mob"] == "zombie" { 10 } else { 1 };
    }
    assert!((290..350).contains(&counts.iter().filter(|count| **count == 10).count()));
    assert_eq!(std::collections::BTreeSet::from(counts), [2, 3, 4, 10].into());
}

#[test]
fn open_ground_is_dark_enough_from_the_first_second_after_tick_13188() {
    let played = Setup::of_wave(picky_wave("zombie", 3, [0, 7])).play();
    assert_eq!(played.ticks_of("MobSpawn"), [13_200; 3]);
    // Three mobs fail in each of ten seconds.
    assert_eq!(
        played.summary["spawns"],
        json!({"normal": 3, "delayed": 0, "secondary": 0, "failed": 30})
    );
    played.finds("for up to 10s after the start");
}

#[test]
fn a_mob_that_needs_daylight_waits_for_it() {
    let played = Setup::of_wave(picky_wave("zombie", 1, [15, 15])).days(2).play();
    let sunrise =
        (DUSK..).step_by(20).find(|time| dg::minecraft::light::darkness(*time) == 0).unwrap();
    assert_eq!(played.ticks_of("MobSpawn"), [sunrise, DAY + sunrise]);
}

#[test]
fn a_forced_spawn_ignores_light_and_comes_after_its_delay() {
    let setup = || Setup::of_wave(with_secondary(unlit_wave(true)));
    let played = setup().play();
    assert_eq!(played.ticks(json!({"mob": "zombie", "how": "delayed"})), [DUSK + 200; 2]);
    assert_eq!(
        played.summary["spawns"],
        json!({"normal": 0, "delayed": 2, "secondary": 0, "failed": 0})
    );
    played.finds("No cell is dark enough for zombie");
    assert_eq!(
        setup().set("FORCED_SPAWN_DELAY_TICKS=35").play().ticks_of("MobSpawn"),
        [DUSK + 35; 2]
    );
}

#[test]
fn the_secondary_mob_stands_in_from_the_air_and_its_death_counts() {
    let played = Setup::of_wave(with_secondary(unlit_wave(false))).play();
    let spawns = played.all(json!({"mob": "vex", "how": "secondary", "tick": DUSK}));
    assert_eq!(Vec::from_iter(spawns.iter().map(|event| &event["pos"][1])), [6, 6]);
    assert_eq!(played.summary["invasions"]["completed"], 1);
}

#[test]
fn the_secondary_mob_comes_when_even_a_forced_spawn_finds_no_floor() {
    let mut blocks = field();
    blocks.palette[1] = state("oak_leaves");
    let played = Setup::of_wave(with_secondary(unlit_wave(true))).on(blocks).play();
    assert_eq!(played.each("MobSpawn", "how"), json!(["secondary", "secondary"]));
    played.finds("No sampled cell has room for zombie");
}

#[test]
fn the_configuration_supplies_what_a_template_leaves_out() {
    let setup = Setup::of_wave(json!({"groups": [{"mobs": [{"id": "zombie"}]}]}));
    let text = "general {\n wave {\n B:DEFAULT_FORCE_SPAWN=FALSE\n S:DEFAULT_SECONDARY_MOB_ID=husk\n\
        default_spawn {\n I:DEFAULT_RANGE_XZ <\n 4\n 10\n >\n }\n\
        default_secondary_spawn {\n S:DEFAULT_TYPE=ground\n I:DEFAULT_RANGE_XZ <\n 0\n 1\n >\n }\n }\n\
        invasion {\n S:DEFAULT_MESSAGE_BEGIN=Run = live\n S:DEFAULT_MESSAGE_END=\n I:DEFAULT_MESSAGE_WARNING_TICKS=40\n }\n}\n";
    setup.project.write("pack/onslaught.cfg", text);
    let played =
        setup.set("TIMING_RANGE_TICKS=1").set("general.invasion.MAX_CONCURRENT_INVASIONS=1").play();
    assert_eq!(played.all(json!({"mob": "husk", "how": "secondary"}))[0]["pos"][1], 1);
    assert_eq!(
        played.each("Message", "text"),
        json!(["message.onslaught.invasion.warn", "Run = live"])
    );
    assert_eq!(played.ticks_of("Message"), [DUSK - 40, DUSK]);
}

#[test]
fn a_mob_with_no_cell_no_force_and_no_secondary_stalls_and_is_still_retried() {
    let played = Setup::of_wave(unlit_wave(false)).days(10).play();
    assert_eq!(
        played.ticks(json!({"event": "Stall", "cause": "noCell", "pos": [12, 1, 12]})),
        [DUSK + DAY]
    );
    assert_eq!(played.summary["spawns"]["failed"], 2 * (10 * DAY - DUSK) / 20);
    assert!(played.became("waiting").is_empty());
}

#[test]
fn a_spawn_or_a_kill_puts_the_stall_off() {
    let played =
        Setup::new(json!({"waves": [unlit_wave(false), delayed(wave("husk", 1), 20_000)]}))
            .days(4)
            .play();
    assert_eq!(played.ticks_of("MobSpawn"), [DUSK + 20_000]);
    assert_eq!(played.ticks_of("Stall"), [played.ticks_of("MobDeath")[0] + DAY]);
}

#[test]
fn a_mob_that_is_unhurt_only_for_a_while_is_no_stall() {
    let played = Setup::of_wave(wave("warded", 1)).set("dodge=100").play();
    assert!((DUSK + 600..DUSK + 900).contains(&played.ticks_of("MobDeath")[0]));
    assert_eq!(played.summary["invasions"]["completed"], 1);
}

#[test]
fn a_mob_that_cannot_be_killed_stalls_the_invasion() {
    let played = Setup::of_wave(wave("immortal", 1)).days(100_000).play();
    assert_eq!(played.ticks(json!({"cause": "unbeatable"})), [DUSK + DAY]);
}

#[test]
fn a_pass_over_budget_leaves_the_remaining_spawns_for_two_ticks_later() {
    // Each spawn takes the first point, and looks at the 7 cells from the top of its pillar to the
    // floor.
    let played =
        Setup::of_wave(wave("zombie", 4)).set("players=2").set("server.spawnBudget=20").play();
    assert_eq!(played.ticks_of("MobSpawn"), [0, 0, 0, 2, 2, 2, 4, 4].map(|late| DUSK + late));
    assert_eq!(played.each("MobSpawn", "player"), json!([0, 0, 0, 0, 1, 1, 1, 1]));
    assert_eq!(played.summary["deferredTicks"], 6);
    assert_eq!(played.summary["samplesPerSpawn"]["max"], 1);
    assert_eq!(
        [&played.summary["peakLiveMobs"]["max"], &played.summary["serverPeakLiveMobs"]["max"]],
        [4, 8]
    );
}

#[test]
fn staged_commands_fire_once_each_when_a_death_reaches_them() {
    let stage =
        |complete: f64| json!({"complete": complete, "commands": [format!("/say {complete}")]});
    let commands = json!({"start": ["/a", "/b"], "end": ["/z"], "staged": ([1.0, 0.3, 0.0, 0.25, 0.31].map(stage))});
    let played =
        Setup::new(json!({"commands": commands, "waves": [wave("zombie", 4), wave("husk", 6)]}))
            .play();
    let deaths = played.ticks_of("MobDeath");
    let fired = ["/a", "/b", "/say 0", "/say 0.3", "/say 0.25", "/say 0.31", "/say 1", "/z"];
    assert_eq!(played.each("Command", "command"), json!(fired));
    assert_eq!(
        played.ticks_of("Command"),
        [DUSK, DUSK, deaths[0], deaths[2], deaths[2], deaths[3], deaths[9], deaths[9]]
    );
}

#[test]
fn an_early_end_sends_its_messages_and_frees_the_player() {
    let played = Setup::new(json!({
        "messages": {"start": "Here", "end": "Gone"},
        "commands": {"end": ["/z"]},
        "earlyEnd": {"maxInvasionDuration": 30, "message": "Enough"},
        "waves": [wave("immortal", 1)],
    }))
    .play();
    assert_eq!(played.each("Message", "text"), json!(["Here", "Enough", "Gone"]));
    assert_eq!([played.ticks_of("Command"), played.became("waiting")], [[DUSK + 600]; 2]);
    assert_eq!(played.became("eligible"), [500, DUSK + 1100]);
    assert_eq!(
        played.summary["invasions"],
        json!({"started": 1, "completed": 0, "endedEarly": 1, "stalled": 0})
    );
    played.finds("runs into its earlyEnd 100% of the time");
}

#[test]
fn a_wave_of_creepers_ends_though_they_all_explode() {
    let played = Setup::of_wave(wave("creeper", 6)).set("accuracy=0").set("gear.armor=none").play();
    assert_eq!(played.each("MobDeath", "exploded"), json!(vec![true; 6]));
    assert_eq!(played.ticks_of("MobSpawn").len(), 6);
    let blasts = played.ticks_of("MobDeath");
    let deaths = played.ticks_of("PlayerDeath");
    assert!(!deaths.is_empty() && deaths.iter().all(|tick| blasts.contains(tick)));
    assert_eq!(played.summary["invasions"]["completed"], 1);
}

#[test]
fn a_player_who_dies_in_a_wave_comes_back_and_finishes_it() {
    let played =
        Setup::of_wave(wave("zombie", 20)).set("gear={weapon: wooden_sword, armor: none}").play();
    let deaths = played.all(json!({"event": "PlayerDeath", "by": "zombie"}));
    assert!(tick(deaths[0]) < played.became("waiting")[0]);
    assert_eq!(played.summary["playerDeaths"], deaths.len());
    assert_eq!([played.ticks_of("MobSpawn").len(), played.ticks_of("MobDeath").len()], [20, 20]);
}

#[test]
fn an_invasion_of_no_mobs_ends_as_it_starts() {
    assert_eq!(Setup::of_wave(wave("zombie", 0)).play().became("waiting"), [DUSK]);
}
