//! Keys that do nothing, in files and on the command line.

use dg::config::Override;
use proptest::prelude::*;

use crate::support::{Project, Room};

const TOWER: &str = "rooms: {a: {type: BOSS, generation: {min: 0, max: 0, chance: 1}}}";

#[test]
fn a_setting_that_does_nothing_is_named_at_any_depth() {
    let cases = [
        (
            "minRooms: 19",
            ["`minRooms` is unknown", "config.yml:3:3", "did you mean `minRoomAmount`"],
        ),
        (
            "structureChoose: {halls: {flor: 2}}",
            ["`flor` is unknown", "config.yml:3:29", "weight, count, depth, y"],
        ),
        (
            "rewards: {vault: {Mobs: 3}}",
            ["`Mobs` is unknown", "config.yml:3:21", "did you mean `Mob`"],
        ),
        ("loops: {min: 0, max: 9, step: 2}", ["`step` is unknown", "config.yml:3:27", "min, max"]),
        (
            "consoleCommands: []",
            ["`consoleCommands` is unknown", "config.yml:3:3", "belongs under `rewards`"],
        ),
    ];
    for (setting, phrases) in cases {
        Project::grid_pack(setting).dg("build pack --seed 1").succeeds().mentions(&phrases);
    }
}

#[test]
fn a_manifests_key_that_does_nothing_is_named() {
    let project = Project::grid_pack("");
    project.room("boss", &Room::hollow([7, 5, 7]).door("x-", "width: 3, connect: {only: []}"));
    project.write(
        "pack/cross.yml",
        "theme: ice\nuse: {inSecret: true}\nmobs: [{x: 1, y: 1, z: 1, kind: husk}]",
    );
    project.write("pack/closet_spawn.yml", "spawn: [1, 1, 1]\ntype: hub");
    let names = ["`width`", "`only`", "`theme`", "`inSecret`", "`kind`", "`type` is ignored here"];
    project.dg("build pack --seed 1").succeeds().mentions(&names);
    project
        .room("boss", &Room::hollow([7, 5, 7]).door("x-", "connect: {deny: [{baseNam: cross}]}"));
    project.dg("build pack --seed 1").fails_with(&["boss_door.yml:2", "did you mean `baseName`"]);
}

#[test]
fn the_plugins_own_keys_and_anchors_get_no_warning() {
    let project = Project::grid_pack("");
    let config = "usual: &usual {weight: 9}\ngenerateCooldown: 10\ndungeonInstance:\n  allowRoomReuse: true\n  \
                  enable: true\n  commandsAllow: [a]\n  bossBar: {title: x}\n  structureChoose: {closet: *usual}\n";
    project.write("pack/config.yml", config);
    project.write("pack/closet_spawn.yml", "{world: w, X: 1.5, Y: 1, Z: 1.5, yaw: 90, pitch: 0}");
    assert_eq!(project.dg("build pack --seed 1").succeeds().stderr, "");
}

#[test]
fn a_change_that_does_nothing_warns_a_build_and_stops_a_simulation_or_an_edit() {
    let project = Project::grid_pack("");
    let cases = [
        ("structureChoose.halls.flor=2", "no key `structureChoose.halls.flor`"),
        ("dungeonInstance.minRooms=19", "did you mean `minRoomAmount`"),
        ("useAabb.really=true", "nothing lies below"),
    ];
    for (change, phrase) in cases {
        project.dg_with("build pack --seed 1 --set", &[change]).succeeds().mentions(&[phrase]);
        project.dg_with("simulate dungeon pack --runs 1 --set", &[change]).fails_with(&[phrase]);
        project.dg_with("edit set pack", &[change]).fails_with(&[phrase]);
    }
    let within = project.dg_with("build pack --seed 1 --set", &["structureChoose.halls={flor: 2}"]);
    within.succeeds().mentions(&["`flor` is unknown", "was set on the command line"]);
    project
        .dg("build pack --seed 1 --set allowParties=false")
        .succeeds()
        .mentions(&["only a server reads it"]);
    project.dg("edit set allowParties=false pack").succeeds();
}

#[test]
fn a_deeper_key_keeps_the_plain_value_in_its_way() {
    let project = Project::grid_pack("structureChoose: {closet: [7, 3]}; rewards: {vault: 40}");
    let changes = ["structureChoose.closet.count=1", "dungeonInstance.rewards.vault.mob=2"];
    let overrides = changes.map(|change| change.parse().unwrap());
    let location = dg::pack::Location::on_disk(&project.path("pack"));
    let set = dg::pack::Pack::load(&location, &overrides, Default::default()).unwrap();
    project.dg_with("edit set pack", &changes).succeeds();
    for pack in [set, project.pack()] {
        let closet = &pack.choices[pack.rooms.find("closet").unwrap().index()];
        assert_eq!([closet.weight_at(0), closet.weight_at(1)], [7.0, 3.0]);
        assert_eq!(pack.quotas[0].count, 1..=1);
        assert_eq!(pack.config.run.rewards.money.for_a_win(3), 46.0);
    }
}

#[test]
fn a_faulty_setting_of_a_run_stops_only_its_simulation() {
    let project = Project::grid_pack("respawnMode: lobbi");
    let phrases = ["config.yml:3", "did you mean `lobby`"];
    project.dg("build pack --seed 1").succeeds().mentions(&phrases);
    let refused = project.dg("simulate dungeon pack --runs 1");
    refused.fails_with(&phrases);
    assert_eq!(refused.stderr.matches("must be one of").count(), 1);
}

#[test]
fn a_mob_gets_the_same_checks_in_every_file() {
    let cases = [
        ("zombi", "{}", [true, false, true], "did you mean `zombie`"),
        ("husk", r#"{"Health": 0}"#, [true, false, false], "is not a number above 0"),
        ("husk", r#"{"Health": 5000}"#, [false; 3], "caps the health of `husk` at 1024"),
        ("giant", "{}", [false; 3], "never moves or attacks"),
    ];
    for (id, nbt, are_errors, phrase) in cases {
        let project = Project::grid_pack(&format!("bossType: {id}; bossNbt: '{nbt}'"));
        project
            .write("t/rooms.yml", TOWER)
            .write("t/mobs.yml", format!("bosses: {{b: {{id: {id}, nbt: '{nbt}'}}}}"));
        project.write(
            "i/invasion/a.json",
            r#"{"a": {"waves": [{"groups": [{"mobs": [{"id": "b"}]}]}]}}"#,
        );
        project.write("i/mob/b.json", format!(r#"{{"b": {{"id": "{id}", "nbt": {nbt}}}}}"#));
        let files = [("pack", "config.yml:"), ("t", "mobs.yml:1"), ("i", "b.json:1")];
        for ((folder, file), is_error) in files.into_iter().zip(are_errors) {
            let faults = dg::check::check(&project.path(folder)).faults;
            let fault =
                faults.iter().find(|fault| fault.to_string().contains(phrase)).expect(phrase);
            assert!(fault.to_string().contains(file) && fault.is_error() == is_error, "{fault}");
        }
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(500))]

    #[test]
    fn an_override_reads_back_from_its_text(keys in prop::collection::vec(r#"[a.= "\\é]{0,4}"#, 1..4)) {
        let change = Override::new(keys, "[1, 'a=b']").unwrap();
        prop_assert_eq!(change.to_string().parse(), Ok(change));
    }
}
