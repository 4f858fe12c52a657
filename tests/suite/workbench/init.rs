//! New packs.

use serde_json::json;

use super::{Bare, NORTH_DOOR};
use crate::support::{Project, Room};

#[test]
fn a_new_pack_builds_what_the_built_in_starter_does() {
    let project = Project::new();
    for command in
        ["init new", "build new --seed 3 -o new.schem", "build --seed 3 -o starter.schem"]
    {
        project.dg(command).succeeds();
    }
    assert!(project.read("new.schem") == project.read("starter.schem"));
    assert!(project.text("new/config.yml").contains("$schema=.schemas/config.schema.json"));
    assert!(project.path("new/.schemas/config.schema.json").exists());
}

#[test]
fn a_new_tower_and_a_new_invasion_run() {
    let project = Project::new();
    for command in [
        "init t --tower",
        "build t",
        "simulate tower t --runs 5",
        "init i --invasion",
        "simulate invasion i --runs 1",
    ] {
        project.dg(command).succeeds();
    }
}

fn bare_rooms() -> Project {
    let project = Project::new();
    let cross = Room::hall().air([0, 1, 3], [0, 3, 5]).air([8, 1, 3], [8, 3, 5]);
    let large = Room::solid([15, 8, 15]).air([1, 1, 1], [13, 6, 13]).air([6, 1, 0], [8, 3, 0]);
    let rooms = [
        ("a/hall", Room::hall()),
        ("a/cross", cross),
        ("a/window", Room::hall().air([8, 3, 5], [8, 3, 5])),
        ("Entrance", Room::dead_end()),
        ("great room", large),
        ("wall", Room::solid([5, 5, 1])),
    ];
    rooms.iter().for_each(|(name, room)| room.save(&project, &format!("bare/{name}")));
    project
}

#[test]
fn bare_rooms_become_a_walkable_dungeon() {
    let project = bare_rooms();
    let imported = project.dg("init new --from bare --json").json()["imported"].take();
    let roles = ["starts", "bosses", "caps", "leaky"].map(|key| imported[key].clone());
    assert_eq!(roles, ["Entrance", "great room", "wall", "a/window"].map(|name| json!([name])));
    assert_eq!(project.dg("edit get requireWalkable new").succeeds().stdout, "true\n");
    project.dg("build new --seed 9 -o plan.json").succeeds();
    assert!(!project.text("plan.json").contains("a/window"));
    assert!(!project.path("bare/a/hall_door.yml").exists());
}

#[test]
fn a_persons_manifests_come_along_and_another_tools_stay_behind() {
    let project = bare_rooms();
    project
        .write("bare/Entrance.yml", format!("# Mine\n{NORTH_DOOR}"))
        .write("bare/a/hall.yml", "pathways: {}");
    project.write("bare/old.schematic", "not a schematic");
    project.dg("init new --from bare").succeeds().mentions(&["old.schematic", "left out"]);
    assert!(
        project.text("new/rooms/Entrance.yml").starts_with(&format!("# Mine\n{NORTH_DOOR}use:"))
    );
    assert!(!project.path("new/rooms/a/hall.yml").exists());
}

#[test]
fn rooms_that_cannot_make_a_dungeon_are_kept_with_the_reason() {
    let project = Project::new();
    Room::hall().save(&project, "bare/only");
    project.dg("init new --from bare").fails_with(&["no start room"]);
    assert!(project.path("new/rooms/only_door.yml").exists());
}

#[test]
fn nothing_that_is_there_is_replaced() {
    let project = Project::new();
    project.write("taken/rooms/mine.txt", "mine").write("notes/todo.txt", "mine");
    project.dg("init taken").fails_with(&["in the way"]);
    assert_eq!(std::fs::read_dir(project.path("taken")).unwrap().count(), 1);
    project.dg("init notes").succeeds();
    project.dg("init notes --tower").fails_with(&["config.yml"]);
    assert_eq!(project.text("notes/todo.txt"), "mine");
    project.dg("init new --from nowhere").fails_with(&["nowhere"]);
    assert!(!project.path("new").exists());
}

#[test]
fn rooms_keep_their_names_beside_a_plugins_config_and_stay_apart_when_two_packs_share_one() {
    let project = bare_rooms();
    project.write("config.yml", "limits: {}").dg("init new --from bare").succeeds();
    assert!(project.path("new/rooms/a/hall.schem").exists());
    for pack in ["one", "two"] {
        Room::hall().save(&project, &format!("bare/{pack}/hall"));
        project.write(&format!("bare/{pack}/config.yml"), super::CONFIG);
    }
    project.dg("init both --from bare").succeeds();
    assert!(
        project.path("both/rooms/one/hall.schem").exists()
            && project.path("both/rooms/two/hall.schem").exists()
    );
}

#[test]
fn a_room_that_is_named_like_anothers_side_file_has_its_own_manifests() {
    let project = bare_rooms();
    Room::dead_end().save(&project, "bare/a/hall_door");
    Room::hall().block([2, 1, 2], "chest").save(&project, "bare/a/hall_chest");
    Room::hall().block([6, 1, 6], "chest").save(&project, "bare/a/hall");
    project.dg("init new --from bare").succeeds();
    project.dg_with("edit add chest new/rooms/a/hall.schem --loot", &["50 DIAMOND 3"]).succeeds();
    for (room, doors, chests) in [("hall", 2, 1), ("hall_door", 1, 0), ("hall_chest", 2, 0)] {
        let listed = project.dg(&format!("edit list new/rooms/a/{room}.schem --json")).json();
        let count = |key: &str| listed["rooms"][0][key].as_array().unwrap().len();
        assert_eq!((count("doors"), count("chests")), (doors, chests), "{room}");
    }
    assert!(
        !project.path("new/rooms/a/hall_door.yml").exists()
            && !project.path("new/rooms/a/hall_chest.yml").exists()
    );

    project.write("bare/a/hall_door.yml", NORTH_DOOR);
    project.dg("edit list bare").succeeds().mentions(&["manifest of `a/hall_door`", "a/hall.yml"]);
}
