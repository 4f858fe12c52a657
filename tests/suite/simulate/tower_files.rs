//! A tower's files: their faults, the forms that people save them in, and building from them.

use dg::simulate::Request;
use dg::simulate::tower;
use serde_json::Value;

use super::odds::FALLIBLE;
use super::{events_of, told, tower_of};
use crate::support::Project;

const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/tower");

const PLAIN: &str = "rooms:
  lobby: {type: LOBBY, generation: {min: 0, max: 0, chance: 100}}
  crypt: {type: COMBAT, generation: {min: 1, max: 1, chance: 40}, mobs: undead}
  throne: {type: BOSS, generation: {min: 2, max: 2, chance: 100}}
";

/// Names the starter's blueprints.
fn with_pack(rooms: &str) -> String {
    format!("pack: '{STARTER}/../../schematics/tower'\n{rooms}")
}

#[test]
fn a_fault_in_rooms_gets_its_line_and_a_remedy() {
    let cases = [
        (
            "COMBAT",
            "COMBTA",
            ["rooms.yml:3", "one of LOBBY, COMBAT, SHOP, BOSS", "did you mean `COMBAT`"],
        ),
        (
            "min: 1,",
            "min: 2,",
            ["rooms.yml:3", "`min` is 2, which is more than `max`, 1", "swap them"],
        ),
        (
            "min: 2, max: 2",
            "min: 4, max: 4",
            ["rooms.yml:4", "no room covers positions 2 to 3", "add a room"],
        ),
        ("chance: 40", "chance: 0", ["rooms.yml:3", "no room covers position 1", "above 0"]),
        (
            "chance: 40",
            "chance: -4",
            ["rooms.yml:3", "`chance` must be a number from 0", "0 leaves the room out"],
        ),
        (", chance: 40", "", ["rooms.yml:3", "`chance` is missing", "add `chance:`"]),
        ("undead", "undaed", ["rooms.yml:3", "not among the `groups`", "did you mean `undead`"]),
        ("max: 2", "max: 99999999", ["rooms.yml:4", "`max` must be", "from 0 to 999"]),
        ("rooms:", "room:", ["rooms.yml:1", "`rooms` is missing", "did you mean `rooms`"]),
    ];
    for (right, wrong, phrases) in cases {
        Project::new()
            .write("t/rooms.yml", PLAIN.replace(right, wrong))
            .dg("simulate tower t")
            .fails_with(&phrases);
    }
}

#[test]
fn faults_in_every_file_are_reported_together() {
    let project = tower_of(&["a: HALL"]);
    project.write("t/mobs.yml", "bosses:\n  ogre: {id: husk, nbt: '{Health:'}");
    project.write("t/rewards.yml", "shop: {items: {pin: {}}}\nendChests: {loot: [DIAMOND]}");
    project.write("t/party.yml", "players: 1\nskill: godlike");
    let places = ["rooms.yml:2", "mobs.yml:2", "rewards.yml:1", "rewards.yml:2", "party.yml:2"];
    project.dg("simulate tower t").fails_with(&places);
    project.dg("simulate tower nowhere").fails_with(&["there is no tower here", "rooms.yml"]);
}

#[test]
fn what_is_ignored_gets_a_warning() {
    let project =
        tower_of(&["a: LOBBY, dors: 3, blueprint: hall", "b: SHOP, mobs: undead", "c: BOSS"]);
    project.write("t/mobs.yml", "bosses: {grue: {id: 'mod:grue'}}");
    let warnings = [
        "did you mean `doors`",
        "blueprints are ignored",
        "a shop spawns no mobs",
        "`mod:grue` is unknown",
    ];
    project.dg("simulate tower t --runs 1").succeeds().mentions(&warnings);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_result() {
    let results = |name: &str, text: &[u8], path: &str| {
        Project::new()
            .write(name, text)
            .dg_with("simulate tower --runs 20 --seed 1 --json", &[path])
            .json()
    };
    let clean = results("t/rooms.yml", PLAIN.as_bytes(), "t");
    let typed = PLAIN
        .replace("COMBAT", "Combat")
        .replace("40", "40%")
        .replace("min: 1", "min: '1'")
        .replace('\n', "\r\n");
    assert_eq!(
        results("my tür/rooms.yaml", format!("\u{feff}{typed}").as_bytes(), "my tür"),
        clean
    );
    let wide = Vec::from_iter(format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(results("t/rooms.yml", &wide, "t/rooms.yml"), clean);
}

#[test]
fn a_section_that_is_left_out_has_defaults_that_can_be_set() {
    let project = tower_of(&["a: LOBBY", "b: BOSS"]);
    project.write("t/mobs.yml", "bosses: {ogre: {id: husk, health: 10}}");
    let events = events_of(&project, "tower t --runs 1 --set scaling.health.perRoom=2");
    assert_eq!(told(&events, "MobSpawn", &["health"]), ["30.0"]);
}

#[test]
fn check_gives_every_fault_and_the_odds_of_failing() {
    let project = Project::new();
    let check = |rooms: &str| {
        tower::check(&Request::new(Some(&project.write("t/rooms.yml", rooms).path("t")), "tower"))
    };
    assert!(check(PLAIN).is_empty());
    assert_eq!(
        check(&PLAIN.replace("chance", "chanse")).iter().filter(|fault| fault.is_error()).count(),
        3
    );
    assert!(!check(FALLIBLE).has_errors() && check(&FALLIBLE.replace("30", "0")).has_errors());
    assert!(check(FALLIBLE)[0].message.contains("fails 25.0% of the time: after wide"));
}

#[test]
fn a_blueprint_gives_the_doors_and_the_spawn_points() {
    let project = tower_of(&["a: COMBAT, blueprint: crypt", "b: BOSS, blueprint: throne.schem"]);
    project.write("t/rooms.yml", with_pack(&project.text("t/rooms.yml")));
    let events = events_of(&project, "tower t --runs 1 --set groups.undead.count=9");
    let pack = dg::pack::tower::TowerPack::load(
        &Request::new(Some(&project.path("t")), "tower"),
        Default::default(),
    );
    let rooms = &pack.as_ref().unwrap().pack.rooms;
    let [crypt, throne] =
        ["crypt", "throne"].map(|name| &rooms[rooms.find(name).unwrap()].manifest);
    let cells = crypt.mobs.iter().cycle().take(9).chain(&throne.spawn);
    assert_eq!(
        told(&events, "MobSpawn", &["pos"]),
        Vec::from_iter(cells.map(|cell| serde_json::to_string(cell).unwrap()))
    );
    assert_eq!(told(&events, "DoorsOpen", &["rewards"]), ["[BOSS]"]);
}

#[test]
fn a_built_tower_climbs_through_the_rooms_of_the_seeds_first_run() {
    let project = Project::new();
    for seed in 1..=3 {
        let built = project.dg_with(
            &format!("build --seed {seed} -o plan.json -o a.schem --set requireWalkable=true"),
            &[STARTER],
        );
        assert_eq!(built.succeeds().stderr, "");
        let plan = project.json("plan.json");
        let rooms = plan["rooms"].as_array().unwrap();
        let run = project.dg(&format!("simulate tower --seed {seed} --replay 0 --json")).json();
        assert_eq!(
            Value::from_iter(rooms.iter().map(|room| room["name"].clone())),
            run["events"][0]["rooms"]
        );
        assert!(
            rooms.is_sorted_by(|low, high| low["origin"][1].as_i64() < high["origin"][1].as_i64())
        );
        assert_eq!(plan["boss"]["id"], "minecraft:wither_skeleton");
    }
    project.dg_with("batch --seeds 3..3 -o many --set requireWalkable=true", &[STARTER]).succeeds();
    assert_eq!(project.read("a.schem"), project.read("many/3.schem"));
    project.dg_with("build --from-plan plan.json -o b.schem", &[STARTER]).succeeds();
    assert_eq!(project.read("a.schem"), project.read("b.schem"));
}

#[test]
fn a_built_tower_has_its_scaled_boss_and_its_world_settings() {
    let project = tower_of(&["a: LOBBY, blueprint: lobby", "b: BOSS, blueprint: throne"]);
    project.write("t/rooms.yml", with_pack(&project.text("t/rooms.yml")));
    project.write(
        "t/mobs.yml",
        "scaling: {health: {perRoom: 0.5}}\nbosses: {ogre: {id: husk, nbt: '{Health: 40f}'}}",
    );
    project.dg("build t -o tower.schem -o plan.json --set difficulty=hard").succeeds();
    assert_eq!(project.json("plan.json")["world"]["difficulty"], "hard");
    let volume = project.volume("tower.schem");
    let boss = volume.entities.iter().find(|entity| entity.id == "minecraft:husk").unwrap();
    assert_eq!(boss.data["Health"], dg::minecraft::nbt::Value::Float(60.0));
}

#[test]
fn a_tower_that_cannot_be_built_says_why() {
    let project = Project::new();
    let build = |rooms: String| project.write("t/rooms.yml", rooms).dg("build t --seed 1");
    build(PLAIN.to_owned()).fails_with(&["`pack` is missing"]);
    build(with_pack(PLAIN)).fails_with(&["rooms.yml:3", "`blueprint` is missing"]);
    build(with_pack(&PLAIN.replace("}}", "}, blueprint: loby}")))
        .fails_with(&["did you mean `lobby`"]);
    let lone =
        "rooms: {a: {type: LOBBY, generation: {min: 0, max: 1, chance: 1}, blueprint: lobby}}";
    build(with_pack(lone))
        .fails_with(&["the seed 1 draws no tower: after a, no unused room fits position 1"]);
    assert!(!project.path("dungeon.schem").exists());
}
