//! Changing manifests and configs in place.

use dg::workbench::Editor;
use serde_json::json;

use super::{Bare, CONFIG, HALL_DOORS, NORTH_DOOR, small_pack};
use crate::support::{Project, Room};

/// The text of `file` after a command.
#[track_caller]
fn edited(file: &str, before: &str, command: &str) -> String {
    let project = small_pack();
    project.write(file, before);
    project.dg(command).succeeds();
    project.text(file)
}

#[test]
fn a_door_joins_a_list_of_any_style() {
    const NEW: &str = "{x: 4, y: 1, z: 8, facing: z+}";
    let cases = [
        (
            "doors:\n- x: 4\n  y: 1\n  z: 0\n  facing: z-  # north\n\n# End\n",
            "doors:\n- x: 4\n  y: 1\n  z: 0\n  facing: z-  # north\n- NEW\n\n# End\n",
        ),
        (
            "doors: [{x: 4, y: 1, z: 0, facing: z-}] # one",
            "doors: [{x: 4, y: 1, z: 0, facing: z-}, NEW] # one\n",
        ),
        ("- {x: 4, y: 1, z: 0, facing: z-}\n", "- {x: 4, y: 1, z: 0, facing: z-}\n- NEW\n"),
        ("doors: []\n", "doors:\n  - NEW\n"),
        ("doors:\n", "doors:\n  - NEW\n"),
        ("doors:\r", "doors:\r  - NEW\r"),
        ("# Nothing yet\n", "# Nothing yet\ndoors:\n  - NEW\n"),
        (
            "\u{feff}doors:\r\n  - {x: 4, y: 1, z: 0, facing: z-}\r\n",
            "\u{feff}doors:\r\n  - {x: 4, y: 1, z: 0, facing: z-}\r\n  - NEW\r\n",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(
            edited("pack/hall_door.yml", before, "edit add door pack/hall --at 4,1,8"),
            after.replace("NEW", NEW)
        );
    }
}

#[test]
fn a_lone_checkpoint_becomes_a_list_and_a_spawn_is_replaced() {
    let project = small_pack();
    project
        .write("pack/hall_checkpoint.yml", "x: 1\ny: 1\nz: 1\n")
        .write("pack/hall_spawn.yml", "spawn: [1, 1, 1] # old\n");
    project.dg("edit add checkpoint pack/hall --at 2,1,2").succeeds();
    project.dg("edit add spawn pack/hall").succeeds();
    assert_eq!(
        project.dg("edit list pack/hall --json").json()["rooms"][0]["checkpoints"],
        json!([[1, 1, 1], [2, 1, 2]])
    );
    assert_eq!(project.text("pack/hall_spawn.yml"), "spawn: {x: 4, y: 1, z: 4} # old\n");
}

#[test]
fn a_room_with_one_manifest_keeps_to_it() {
    let after = edited("pack/hall.yml", HALL_DOORS, "edit add checkpoint pack/hall --at 2,1,2");
    assert_eq!(after, format!("{HALL_DOORS}checkpoint:\n  - {{x: 2, y: 1, z: 2}}\n"));
}

#[test]
fn removing_a_door_keeps_the_ids_of_the_others() {
    let after = edited("pack/hall_door.yml", HALL_DOORS, "edit remove door pack/hall --number 0");
    assert_eq!(after, "doors:\n  - {x: 4, y: 1, z: 8, facing: z+, id: 1}\n");
    let again = edited("pack/hall_door.yml", &after, "edit add door pack/hall --at 4,1,0");
    assert!(again.ends_with("facing: z-, id: 2}\n"), "{again}");
}

#[test]
fn removing_the_last_door_does_not_bring_back_those_of_a_side_file() {
    assert_eq!(
        edited("pack/hall.yml", NORTH_DOOR, "edit remove door pack/hall --at 4,1,0"),
        "doors: []\n"
    );
}

#[test]
fn a_door_that_breaks_the_manifest_can_be_removed() {
    let broken = format!("{NORTH_DOOR}  - {{x: 40, y: 1, z: 0, facing: sideways}}\n");
    assert_eq!(
        edited("pack/hall_door.yml", &broken, "edit remove door pack/hall --number 1"),
        NORTH_DOOR
    );
}

#[test]
fn loot_with_no_cell_goes_in_every_chest_and_reaches_the_dungeon() {
    let project = small_pack();
    Room::hall()
        .block_with([1, 1, 1], "chest", "{}")
        .block_with([7, 1, 7], "barrel", "{}")
        .save(&project, "pack/hall");
    project.dg_with("edit add chest pack --loot", &["100 DIAMOND 3"]).succeeds();
    project.dg("build pack -o plan.json").succeeds();
    assert_eq!(project.text("plan.json").matches("minecraft:diamond").count(), 2);
    project.dg("edit remove chest pack --at 1,1,1").succeeds();
    assert_eq!(
        project.text("pack/hall_chest.yml"),
        "chests:\n  - {pos: [7, 1, 7], loot: \"100 DIAMOND 3\"}\n"
    );
}

#[test]
fn a_role_is_written_as_its_difference_from_the_path() {
    let project = small_pack();
    Room::dead_end().save(&project, "pack/boss/lair");
    project.dg("edit role start pack/boss/lair.schem").succeeds();
    assert_eq!(project.text("pack/boss/lair.yml"), "use:\n  inStart: true\n  inBoss: false\n");
    project.dg("edit role branch,cap pack/boss").succeeds();
    assert_eq!(
        project.dg("edit list pack/boss/lair --json").json()["rooms"][0]["roles"],
        json!(["branch", "cap"])
    );
}

#[test]
fn settings_change_in_place_and_keep_every_comment() {
    let before = "# 地牢\ndungeonInstance:\n  maxRoomAmount: 20  # at most\n  bossType:\n  - zombie\n  # Weights\n  structureChoose:\n    hall: 5\n\n# End\nother: {a: 1}\n";
    let cases = [
        ("set maxRoomAmount=30", "maxRoomAmount: 20", "maxRoomAmount: 30"),
        ("set bossType=[husk]", "bossType:\n  - zombie", "bossType: [husk]"),
        ("set loops=[1,2]", "hall: 5\n", "hall: 5\n  loops: [1,2]\n"),
        ("set structureChoose.hall.count=2", "hall: 5", "hall: {weight: 5, count: 2}"),
        (
            "set rewards.vault.Boss=9",
            "hall: 5\n",
            "hall: 5\n  rewards:\n    vault:\n      Boss: 9\n",
        ),
        ("unset bossType", "  bossType:\n  - zombie\n", ""),
        ("unset structureChoose.hall", "structureChoose:\n    hall: 5", "structureChoose: {}"),
    ];
    for (command, old, new) in cases {
        assert_eq!(
            edited("pack/config.yml", before, &format!("edit {command} pack")),
            before.replace(old, new),
            "{command}"
        );
    }
}

#[test]
fn settings_in_brackets_change_too() {
    let before = "dungeonInstance: {loops: 1, useAabb: true, time: 5}\n";
    for (command, after) in [
        ("unset useAabb", "{loops: 1, time: 5}"),
        ("unset time", "{loops: 1, useAabb: true}"),
        ("set loops=2", "{loops: 2, useAabb: true, time: 5}"),
    ] {
        assert_eq!(
            edited("pack/config.yml", before, &format!("edit {command} pack")),
            format!("dungeonInstance: {after}\n")
        );
    }
}

#[test]
fn many_packs_change_together_or_not_at_all() {
    let project = small_pack();
    project.write("other/config.yml", "dungeonInstance: {minRoomAmount: 9}\n");
    project.dg("edit set maxRoomAmount=5 .").fails_with(&["other", "more than `maxRoomAmount`"]);
    project.dg("edit set maxRoomAmount=12 . --dry-run").succeeds();
    assert_eq!(project.text("pack/config.yml"), CONFIG);
    project.dg("edit set maxRoomAmount=12 .").succeeds();
    let values = project.dg("edit get maxRoomAmount . --json").json()["values"].take();
    assert_eq!([&values[0]["value"], &values[1]["value"]], [12, 12]);
    assert_eq!(project.dg("edit get minRoomAmount other").succeeds().stdout, "9\n");
}

#[test]
fn a_change_that_an_alias_would_spread_is_refused() {
    let project = small_pack();
    let shared = "base: &base {loops: 1}\ndungeonInstance: *base\n";
    project.write("pack/config.yml", shared).dg("edit set loops=2 pack").fails_with(&["alias"]);
    assert_eq!(project.text("pack/config.yml"), shared);
}

#[test]
fn a_wrong_edit_is_refused_with_the_remedy() {
    let project = small_pack();
    let cases = [
        ("edit add door pack/hall --at 4,1,9", "end at (8, 5, 8)"),
        ("edit add door pack/hall --at 4,1,0", "a door at (4, 1, 0) already"),
        ("edit add chest pack/hall --at 2,1,2 --loot-table a:b", "no container at (2, 1, 2)"),
        ("edit add chest pack --loot diamond", "is not loot"),
        ("edit remove door pack/hall --number 2", "no entry 2"),
        ("edit role boss pack/halls", "did you mean `hall`"),
        ("edit set maxRoomAmmount=9 pack", "did you mean `maxRoomAmount`"),
        ("edit set useAabb=maybe pack", "true or false"),
    ];
    cases.iter().for_each(|(command, remedy)| project.dg(command).fails_with(&[remedy]));
    assert_eq!(
        [project.text("pack/config.yml"), project.text("pack/hall_door.yml")],
        [CONFIG, HALL_DOORS]
    );
}

#[test]
fn any_run_of_edits_succeeds_on_any_layout_and_keeps_the_comments_around_it() {
    let layouts = [
        "a:\n  b: 1\n  c: [1, 2]\nd:\n- x: 1\n  y: 2\n- 7\n",
        "a: {b: , c: [1,\n    2, ], 3: 'é: #'}\nd: [{x: 1}]\n",
        "---\n\"a\":\n    b: |\n      text\n      # text\n    c:\n\n    - 1\nd:\n  - {x: 1}\n",
        "",
    ];
    let paths = ["a", "a.b", "a.c", "a.3", "a.c.0", "d", "d.0", "d.0.x", "e.f.g"];
    for (seed, layout) in (0..120_u32).zip(layouts.iter().cycle()) {
        let project = Project::new();
        project.write("file.yml", format!("# First\n{layout}# Last\n"));
        let mut editor = Editor::open(&project.path("file.yml")).unwrap();
        for step in 0..6_u8 {
            let roll = xxhash_rust::xxh32::xxh32(&[step], seed) as usize;
            let keys = Vec::from_iter(paths[roll / 4 % paths.len()].split('.').map(String::from));
            let before = editor.document().text().to_owned();
            let outcome = match roll % 4 {
                0 => editor.remove(&keys),
                1 => editor.push(&keys, "{x: 5}"),
                2 => editor.set(&keys, "[3, 4]"),
                _ => editor.set(&keys, "word"),
            };
            let after = editor.document().text();
            assert!(outcome.is_ok(), "edit {} of {keys:?} in\n{before}", roll % 4);
            assert!(
                after.starts_with("# First\n") && after.contains("# Last\n"),
                "{before}\nbecame\n{after}"
            );
        }
    }
}

#[test]
fn listing_a_room_whose_manifest_is_broken_fails() {
    small_pack()
        .write("pack/hall_door.yml", "doors: [{x: 4}]")
        .dg("edit list pack")
        .fails_with(&["`y` is missing"]);
}

#[test]
fn edits_that_run_at_once_all_take_effect() {
    let project = super::small_pack();
    let start = |number: usize| {
        let room = format!(
            "edit add checkpoint pack/hall -q --at {},1,{}",
            1 + number % 5,
            1 + number / 5
        );
        let setting = format!("edit set structureChoose.room{number}=1 pack -q");
        [room, setting].map(|line| project.command().args(line.split(' ')).spawn().unwrap())
    };
    assert!(
        Vec::from_iter((0..20).flat_map(start))
            .iter_mut()
            .all(|child| child.wait().unwrap().success())
    );
    assert_eq!(project.text("pack/hall_checkpoint.yml").matches("y: 1").count(), 20);
    assert_eq!(project.text("pack/config.yml").matches(" room").count(), 20);
}
