//! What cannot be built is refused with the file, door or key at fault.

use crate::support::{Project, Room};

#[test]
fn a_boss_door_of_a_type_that_no_other_has_is_named() {
    let project = Project::grid_pack("");
    project
        .room("boss", &Room::hollow([7, 5, 7]).door("x-", "type: arch"))
        .room("ante", &Room::cell("x-").door("x+", "type: Arch"));
    project.dg("build pack").fails_with(&[
        "no room can lead to the boss",
        "boss_door.yml:2",
        "ante has a door of type \"Arch\"",
    ]);
}

#[test]
fn settings_that_contradict_the_pack_name_their_key() {
    for (settings, phrases) in [
        ("startToBossRoomAmmount: 30; maxRoomAmount: 20", ["needs 31 rooms", "config.yml:3"]),
        ("minRoomAmount: 9; maxRoomAmount: 8", ["more than `maxRoomAmount`", "config.yml:3"]),
        ("dfsMaxDeep: 0; minRoomAmount: 15", ["at most 9", "raise `dfsMaxDeep`"]),
        ("loops: 40", ["at most 18 loops", "config.yml:3"]),
        ("structureChoose: {boss: {count: 2}}", ["only 1 time", "config.yml:3"]),
        ("structureChoose: {closet: {count: 1, depth: 40}}", ["past 12", "config.yml:3"]),
        (
            "structureChoose: {closet: {count: 12}, cross: {count: 12}}",
            ["come to 26 rooms", "maxRoomAmount"],
        ),
        ("structureChoose: {clost: {count: 1}}", ["no room or folder", "did you mean `closet`"]),
        ("structureChoose: {start: {y: [0, 10]}}", ["stands at y 64", "config.yml:3"]),
        ("structureChoose: {start: {depth: [1, 5]}}", ["`start` is needed", "depth 0"]),
        ("structureChoose: {boss: {count: 0}}", ["`boss` is needed", "`count` is 0"]),
        ("structureChoose: {boss: {y: [0, 10]}}", ["heights", "widen"]),
    ] {
        Project::grid_pack(settings).dg("build pack").fails_with(&phrases);
    }
}

#[test]
fn too_few_rooms_without_reuse_suggests_reuse() {
    Project::grid_pack("")
        .config("minRoomAmount: 10")
        .dg("build pack")
        .fails_with(&["only 7", "allowRoomReuse: true"]);
}

#[test]
fn a_room_taller_than_the_world_is_named() {
    let project = Project::grid_pack("");
    project
        .room("boss", &Room::hollow([5, 400, 5]).door("x-", ""))
        .dg("build pack")
        .fails_with(&["400 blocks tall", "boss.schem"]);
}

#[test]
fn a_pack_without_its_ends_says_how_to_mark_them() {
    let project = Project::new();
    project.config("").room("hall", &Room::cell("x- x+"));
    project.dg("build pack").fails_with(&["no start room", "inStart", "no boss room"]);
}

#[test]
fn only_left_turns_end_after_counted_work_with_a_change_that_helps() {
    let project = Project::new();
    let into = "connect: {deny: [{doorid: 0}]}";
    let onward = "connect: {deny: [{doorid: 1}]}";
    project
        .room("start", &Room::hollow([7, 5, 7]).door("x+", "id: 1"))
        .room("boss", &Room::cell("x-"));
    project.room("left", &Room::hollow([7, 5, 7]).door("x-", into).door("z-", onward));
    project.config(
        "allowRoomReuse: true; startToBossRoomAmmount: 50; minRoomAmount: 2; maxRoomAmount: 60",
    );
    let outcome = project.dg("build pack --seed 1");
    outcome.fails_with(&[
        "no route of 50 doors",
        "100% of the rooms rejected would overlap",
        "config.yml:3",
    ]);
    let change =
        outcome.stderr.split("`--set ").nth(1).and_then(|rest| rest.split('`').next()).unwrap();
    project.dg_with("build pack --seed 1 --set", &[change]).succeeds();
}
