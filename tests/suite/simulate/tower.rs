//! The tower's rules, each on a worked case.

use std::collections::BTreeSet;

use dg::seed::Seed;
use dg::simulate::tower::{Ending, Event, Outcome, Phase, Reward, Tower};
use dg::simulate::{Events, Request, Run, Ticks, Verdict};
use serde_json::Value;

use super::{assert_finds, assert_near, events_of, tick_of, told, tower_of};
use crate::support::Project;

const DOOMED: &str = "--set accuracy=0 --set dodge=0";

fn run(project: &Project, more: &str) -> Vec<Value> {
    events_of(project, &format!("tower t --runs 1 {more}"))
}

fn changes(events: &[Value], room: &str) -> String {
    let changes = told(events, "RoomStateChange", &["room", "from", "to"]);
    Vec::from_iter(changes.iter().filter_map(|change| change.strip_prefix(room)).map(str::trim))
        .join(", ")
}

/// Plays one run through the library, cancelling the events that `cancels` picks.
fn listen(
    project: &Project,
    mut cancels: impl FnMut(&Event) -> bool,
) -> (Outcome, Vec<(Ticks, Event)>) {
    let (tower, _) = Tower::load(&Request::new(Some(&project.path("t")), "tower")).unwrap();
    let mut heard = Vec::new();
    let mut listener = |tick, event: &Event| {
        heard.push((tick, event.clone()));
        if cancels(event) { Verdict::Cancel } else { Verdict::Proceed }
    };
    (tower.climb(Run { seed: &Seed::from(1), index: 0 }, &mut Events::to(&mut listener)), heard)
}

#[test]
fn the_two_modifiers_multiply_and_a_mob_spawns_at_full_health() {
    let project = tower_of(&["a: LOBBY", "b: LOBBY", "c: COMBAT"]);
    let mobs = "scaling: {health: {perRoom: 0.25, perPlayer: 0.5}, damage: {perPlayer: 1}, armor: {perRoom: 1}}
groups: {one: {count: 1, mobs: {zombie: }}}";
    let events = run(project.write("t/mobs.yml", mobs), "--players 3");
    // 20 x 1.5 x 2, 3 x 3, and 2 x 3.
    assert_eq!(
        told(&events, "MobSpawn", &["health", "maxHealth", "damage", "armor", "speed"]),
        ["60.0 60.0 9.0 6.0 0.23"]
    );
}

#[test]
fn batches_grow_every_other_tick_and_cycle_through_the_spawn_points() {
    let project = tower_of(&["a: COMBAT"]);
    let events =
        run(project.write("t/mobs.yml", "groups: {ten: {count: 10, mobs: {zombie: }}}"), "");
    let spawns = ["0 0", "1 1", "2 2", "2 3", "3 0", "3 1", "4 2", "4 3", "4 0", "5 1"];
    assert_eq!(told(&events, "MobSpawn", &["tick", "point"]), spawns);
    let all_dead = format!("{} REWARDS", tick_of(&events, "MobDeath"));
    assert_eq!(
        told(&events, "RoomStateChange", &["tick", "to"])[..2],
        ["5 COMBAT".to_owned(), all_dead]
    );
    assert_eq!(told(&events, "MobDeath", &[]).len(), 10);
}

#[test]
fn a_boss_room_spawns_its_boss_beside_its_mobs() {
    let project = tower_of(&["a: BOSS, mobs: pair, boss: king"]);
    project.write(
        "t/mobs.yml",
        "groups: {pair: {count: 2, mobs: {spider: }}}\nbosses: {ogre: {id: husk}, king: {id: husk}}",
    );
    let spawns = told(&run(&project, ""), "MobSpawn", &["mob", "boss", "point"]);
    assert_eq!(spawns, ["king true null", "spider false 0", "spider false 1"]);
}

#[test]
fn each_kind_of_room_goes_through_its_own_phases() {
    let rooms = [
        "lobby: LOBBY",
        "crypt: COMBAT",
        "calm: COMBAT, mobs: none",
        "shop: SHOP",
        "gate: BOSS",
        "top: BOSS",
    ];
    let events = run(&tower_of(&rooms), "");
    for room in ["lobby", "calm", "shop"] {
        assert_eq!(changes(&events, room), "SPAWNING REWARDS, REWARDS COMPLETE");
    }
    for room in ["crypt", "gate"] {
        assert_eq!(changes(&events, room), "SPAWNING COMBAT, COMBAT REWARDS, REWARDS COMPLETE");
    }
    assert_eq!(changes(&events, "top"), "SPAWNING COMBAT, COMBAT REWARDS, REWARDS END_REWARDS");
    assert_eq!(told(&events, "InstanceEnd", &["position", "cause"]), ["5 COMPLETED"]);
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64()));
}

#[test]
fn a_change_is_told_before_what_follows_from_it() {
    let events = run(&tower_of(&["a: SHOP", "b: LOBBY"]), "");
    let order = Vec::from_iter(
        events
            .iter()
            .take(7)
            .map(|event| event["to"].as_str().or(event["event"].as_str()).unwrap()),
    );
    assert_eq!(
        order,
        [
            "InstanceCreate",
            "RoomStart",
            "REWARDS",
            "ShopOffer",
            "COMPLETE",
            "DoorsOpen",
            "RoomDoorEnter"
        ]
    );
}

#[test]
fn artifacts_wait_for_every_player_and_a_last_room_that_pays_ends_the_tower() {
    let events =
        run(&tower_of(&["a: LOBBY", "b: COMBAT"]), "--players 3 --set tower.doors=artifacts");
    assert_eq!(BTreeSet::from_iter(told(&events, "ArtifactClaim", &["player"])).len(), 3);
    assert_eq!(
        changes(&events, "b"),
        "SPAWNING COMBAT, COMBAT REWARDS, REWARDS COMPLETE, COMPLETE END_REWARDS"
    );
    let completed = format!("{} COMPLETE", tick_of(&events, "ArtifactClaim"));
    assert!(told(&events, "RoomStateChange", &["tick", "to"]).contains(&completed));
    assert_eq!(told(&events, "InstanceEnd", &["cause"]), ["COMPLETED"]);
}

#[test]
fn doors_are_tagged_with_the_next_rooms_reward() {
    let rooms = [
        "a: LOBBY",
        "b: LOBBY",
        "c: SHOP",
        "d: BOSS, doors: 4, boss: none",
        "e: COMBAT, mobs: none",
    ];
    let events = events_of(&tower_of(&rooms), "tower t --runs 100");
    let seen = BTreeSet::from_iter(told(&events, "DoorsOpen", &["position", "rewards"]));
    let mut expected =
        BTreeSet::from(["0 [NONE,NONE]", "1 [SHOP,SHOP]", "2 [BOSS,BOSS]"].map(String::from));
    for first in ["ARTIFACTS,COINS", "COINS,ARTIFACTS"] {
        let rest = ["ARTIFACTS,ARTIFACTS", "ARTIFACTS,COINS", "COINS,ARTIFACTS", "COINS,COINS"];
        expected.extend(rest.map(|rest| format!("3 [{first},{rest}]")));
    }
    assert_eq!(seen, expected);
    let mut rewards = told(&events, "RoomStart", &["position", "reward"]);
    rewards.retain(|start| !start.starts_with('0'));
    assert_eq!(
        Vec::from_iter(rewards.iter().map(|start| &start[2..])),
        told(&events, "RoomDoorEnter", &["reward"])
    );
}

/// From the last spawn to the last death.
fn boss_fight_ticks(events: &[Value]) -> u64 {
    tick_of(events, "MobDeath") - tick_of(events, "MobSpawn")
}

#[test]
fn artifacts_and_purchases_change_the_partys_figures() {
    let project = tower_of(&["a: LOBBY", "b: COMBAT, mobs: none", "c: SHOP", "d: BOSS"]);
    project.write("t/mobs.yml", "scaling:\nbosses: {ogre: {id: husk, armor: 0}}");
    let shop = "shop: {items: {blade: {price: 10, damage: 5}}}";
    project.write(
        "t/rewards.yml",
        format!("coins: {{drop: 10}}\nartifacts: {{blade: {{damage: 100}}}}\n{shop}"),
    );
    let ticks = |more| boss_fight_ticks(&run(&project, more));
    let unaided = ticks("--set tower.doors=coins --set tower.shop=never");
    // Four swings of 6 become two of 11, or one.
    assert_eq!(unaided - ticks("--set tower.doors=coins"), 2 * 13);
    assert_eq!(unaided - ticks("--set tower.doors=artifacts"), 3 * 13);
}

#[test]
fn players_buy_what_their_coins_cover_in_the_order_of_their_policy() {
    let project = tower_of(&["a: LOBBY", "b: COMBAT, mobs: none", "c: SHOP"]);
    let items = "{pin: {price: 4}, cap: {price: 10}, axe: {price: 25}, gem: {price: 31}}";
    project.write(
        "t/rewards.yml",
        format!("coins: {{drop: 20, perRoom: 0.5}}\nshop: {{offers: 4, items: {items}}}"),
    );
    let events = |policy| {
        run(&project, &format!("--players 2 --set tower.doors=coins --set tower.shop={policy}"))
    };
    assert_eq!(told(&events("never"), "CoinDrop", &["coins"]), ["30"]);
    assert_eq!(
        told(&events("priciest"), "Purchase", &["player", "item"]),
        ["0 axe", "0 pin", "1 axe", "1 pin"]
    );
    assert_eq!(told(&events("cheapest"), "Purchase", &["item"]), ["pin", "cap", "pin", "cap"]);
    assert!(told(&events("never"), "Purchase", &[]).is_empty());
}

#[test]
fn winning_and_dying_both_lead_to_the_end_chests() {
    let project = tower_of(&["a: BOSS"]);
    project.write(
        "t/rewards.yml",
        "endChests: {completed: 2, death: 1, loot: [100 DIAMOND 3, 0 STICK]}",
    );
    assert_eq!(told(&run(&project, ""), "EndChest", &["items"]), ["[[minecraft:diamond,3]]"; 2]);
    let events = run(&project, DOOMED);
    assert_eq!(told(&events, "InstanceEnd", &["cause"]), ["DEATH"]);
    assert_eq!(changes(&events, "a"), "SPAWNING COMBAT, COMBAT END_REWARDS");
    assert_eq!(told(&events, "EndChest", &[]).len(), 1);
}

#[test]
fn a_quit_or_an_early_completion_destroys_the_instance_300_ticks_later() {
    let project = tower_of(&["a: COMBAT", "b: BOSS"]);
    let early = "--set tower.endAfterSeconds=2 --set tower.endCause=COMPLETED";
    for (more, end, destroy) in
        [("--set quitChance=100", "0 PLAYER_QUIT", "300 true"), (early, "40 COMPLETED", "340 true")]
    {
        let events = run(&project, more);
        assert_eq!(told(&events, "InstanceEnd", &["tick", "cause"]), [end]);
        assert_eq!(told(&events, "InstanceDestroy", &["tick", "fallback"]), [destroy]);
        assert!(!changes(&events, "a").contains("END_REWARDS"));
    }
}

#[test]
fn a_shutdown_destroys_every_instance_at_once() {
    let project = tower_of(&["a: COMBAT", "b: BOSS"]);
    // Half of them have ended already, and are waiting to be destroyed.
    let events =
        events_of(&project, "tower t --runs 20 --set quitChance=50 --set tower.endAfterSeconds=3");
    assert_eq!(told(&events, "InstanceDestroy", &["tick", "fallback"]), ["60 false"; 20]);
    let ends = BTreeSet::from_iter(told(&events, "InstanceEnd", &["tick", "cause"]));
    assert_eq!(Vec::from_iter(ends), ["0 PLAYER_QUIT", "60 SHUTDOWN"]);
}

#[test]
fn the_fallen_get_up_once_the_room_is_clear() {
    let project = tower_of(&["a: COMBAT", "b: COMBAT"]);
    project.write(
        "t/mobs.yml",
        "scaling:\ngroups: {bomb: {count: 1, mobs: {creeper: {damage: 500}}}}",
    );
    let events = run(&project, &format!("--players 2 {DOOMED}"));
    assert_eq!(told(&events, "PlayerDeath", &["position", "player"]), ["0 0", "1 0"]);
    assert_eq!(told(&events, "InstanceEnd", &["cause"]), ["COMPLETED"]);
}

#[test]
fn a_fight_that_cannot_end_is_cut_off_and_reported() {
    let project = tower_of(&["a: LOBBY", "vault: BOSS"]);
    project.write("t/mobs.yml", "bosses: {ghost: {id: zombie, nbt: '{Invulnerable: 1b}'}}");
    let results = project.dg("simulate tower t --runs 3 --json").json();
    assert_eq!(results["outcomes"]["cutOff"], 3);
    assert_finds(&results, "A fight cannot end in vault");
}

#[test]
fn a_listener_can_bar_a_door() {
    let project = tower_of(&["a: LOBBY", "b: COMBAT"]);
    let mut barred = None;
    let (_, heard) = listen(&project, |event| match event {
        Event::RoomDoorEnter { reward, .. } => *barred.get_or_insert(*reward) == *reward,
        _ => false,
    });
    let other = if barred == Some(Reward::Coins) { Reward::Artifacts } else { Reward::Coins };
    assert!(
        heard.iter().any(|(_, event)| *event
            == Event::RoomStart { position: 1, room: "b".into(), reward: other })
    );

    let (outcome, _) = listen(&project, |event| matches!(event, Event::RoomDoorEnter { .. }));
    assert_eq!((outcome.ending, outcome.position), (Ending::CutOff, 0));
}

#[test]
fn a_listener_can_cancel_spawns_and_sales_but_no_change_of_phase() {
    let project = tower_of(&["a: COMBAT", "b: SHOP"]);
    project.write("t/rewards.yml", "shop: {items: {gift: {price: 0}}}");
    let purchases = |heard: &[(Ticks, Event)]| {
        heard.iter().filter(|(_, e)| matches!(e, Event::Purchase { .. })).count()
    };
    let (outcome, heard) = listen(&project, |event| !matches!(event, Event::RoomDoorEnter { .. }));
    assert_eq!((outcome.ending, purchases(&heard)), (Ending::Completed, 1));
    assert!(
        !heard
            .iter()
            .any(|(_, event)| matches!(event, Event::RoomStateChange { to: Phase::Combat, .. }))
    );

    let project = tower_of(&["a: LOBBY", "b: COMBAT, mobs: none", "c: SHOP"]);
    project
        .write("t/party.yml", "tower: {doors: coins}")
        .write("t/rewards.yml", "shop: {items: {pin: {price: 2}}}");
    let spent = |cancels: bool| {
        listen(&project, |e| cancels && matches!(e, Event::Purchase { .. })).0.coins_spent
    };
    assert_eq!((spent(false), spent(true)), (2, 0));
}

#[test]
fn the_summary_tells_where_parties_die_and_how_other_sizes_fare() {
    let project = tower_of(&["a: LOBBY", "pit: COMBAT", "b: BOSS"]);
    project
        .write("t/mobs.yml", "groups: {bomb: {count: 1, mobs: {creeper: {damage: 500}}}}\nbosses:");
    let results = project.dg(&format!("simulate tower t --runs 80 {DOOMED} --json")).json();
    let column = |list: &str, key: &str| {
        Value::from_iter(results[list].as_array().unwrap().iter().map(|row| row[key].clone()))
    };
    assert_eq!(column("positions", "reached").to_string(), "[80,80,0]");
    assert_eq!(column("rooms", "deaths").to_string(), "[0,80,0]");
    assert_eq!(results["killers"]["creeper"], 80);
    assert_eq!(column("partySizes", "roomsCleared").to_string(), "[1.0,3.0,3.0,3.0]");
    assert_finds(&results, "all but hopeless");
    assert_finds(&results, "depends on the party's size");
}

#[test]
fn the_starter_is_neither_trivial_nor_hopeless_for_any_party() {
    let outcome = Project::new().dg("simulate tower --runs 400 --seed 1 --json");
    let results = outcome.json();
    assert_eq!(outcome.stderr, "");
    for size in results["partySizes"].as_array().unwrap() {
        assert_near(size["winRate"]["value"].as_f64().unwrap(), 0.55, 0.3);
    }
    assert_eq!(results["sequence"]["failureProbability"], 0.0);
    assert!(
        results["findings"].as_array().unwrap().iter().all(|finding| finding["level"] == "note")
    );
}
