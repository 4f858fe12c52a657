//! What `dg check` finds.

use super::{Bare, CONFIG, HALL_DOORS, NORTH_DOOR, small_pack};
use crate::support::{Outcome, Project, Room};

/// Checks the small pack with one more room.
fn with_room(name: &str, room: Room, manifest: &str) -> Outcome {
    let project = small_pack();
    room.save(&project, &format!("pack/{name}"));
    project.write(&format!("pack/{name}.yml"), manifest).dg("check pack")
}

#[test]
fn a_sound_pack_and_every_starter_pass_even_strictly() {
    assert_eq!(small_pack().dg("check pack --strict --json").json()["rooms"], 3);
    for (flag, kind) in [("", "pack"), ("--tower", "tower"), ("--invasion", "invasion")] {
        let project = Project::new();
        project.dg(&format!("init new {flag}")).succeeds();
        assert_eq!(project.dg("check new --strict --json").json()["kind"], kind);
    }
}

#[test]
fn a_door_in_solid_stone_is_an_error_that_points_to_the_nearest_opening() {
    let outcome = with_room("crypt", Room::dead_end(), &NORTH_DOOR.replace("x: 4", "x: 1"));
    outcome.fails_with(&[
        "door 0 of `crypt` is walled up",
        "crypt.yml:2",
        "opening with no door is at (4, 1, 0)",
    ]);
}

#[test]
fn a_door_that_does_not_face_out_is_an_error_with_the_right_facing() {
    for (facing, fault) in [
        ("z+", "faces into the room"),
        ("x+", "faces along the wall"),
        ("y-", "faces along the wall"),
    ] {
        with_room("crypt", Room::hall(), &HALL_DOORS.replace("z-", facing))
            .fails_with(&[fault, "`facing: z-`"]);
    }
    with_room("crypt", Room::closed(), &NORTH_DOOR.replace("z: 0", "z: 3"))
        .fails_with(&["is inside the room"]);
}

#[test]
fn a_room_that_does_not_load_hides_no_fault_of_another() {
    let project = small_pack();
    project.write("pack/hall_door.yml", HALL_DOORS.replace("z: 8", "z: 80"));
    project.write("pack/boss_door.yml", NORTH_DOOR.replace("x: 4", "x: 1"));
    project.dg("check pack").fails_with(&["(4, 1, 80) is outside the room", "`boss` is walled up"]);
}

#[test]
fn a_door_with_no_partner_is_named_with_the_cause() {
    let cases = [
        ("z+, type: defualt", "did you mean \"default\""),
        ("z+, connect: {allow: [{baseName: bosss}]}", "did you mean `boss`"),
    ];
    for (door, cause) in cases {
        let outcome = with_room("crypt", Room::hall(), &HALL_DOORS.replace("z+", door));
        outcome.succeeds().mentions(&["door 1 of `crypt` has no partner", cause]);
    }
    let pit = format!("{NORTH_DOOR}  - {{x: 4, y: 0, z: 4, facing: y-}}\n");
    with_room("pit", Room::dead_end().air([4, 0, 4], [4, 0, 4]), &pit)
        .succeeds()
        .mentions(&["of its type facing y+"]);
}

#[test]
fn rooms_that_fit_only_each_other_can_never_be_placed() {
    let project = small_pack();
    for name in ["east", "west"] {
        Room::dead_end().save(&project, &format!("pack/{name}"));
        project.write(&format!("pack/{name}.yml"), NORTH_DOOR.replace("z-", "z-, type: gate"));
    }
    project
        .dg("check pack")
        .succeeds()
        .mentions(&["`east` can never be placed", "`west` can never be placed"]);
}

#[test]
fn a_recessed_door_needs_boxes_that_may_interlock() {
    let room = Room::dead_end()
        .air([0, 0, 0], [8, 5, 0])
        .fill([0, 0, 1], [8, 5, 1], "stone")
        .air([4, 1, 1], [4, 2, 1]);
    with_room("crypt", room, &NORTH_DOOR.replace("z: 0", "z: 1"))
        .succeeds()
        .mentions(&["`useAabb: false`"]);
}

#[test]
fn a_room_with_a_wall_across_it_cannot_be_crossed() {
    let barred = Room::hall().fill([1, 1, 4], [7, 4, 4], "iron_bars");
    with_room("crypt", barred, HALL_DOORS).succeeds().mentions(&["`crypt` cannot be crossed"]);
}

#[test]
fn a_hole_to_the_void_is_found_where_it_is() {
    with_room("crypt", Room::hall().air([8, 3, 5], [8, 3, 5]), HALL_DOORS)
        .succeeds()
        .mentions(&["void at (8, 3, 5)"]);
}

#[test]
fn a_cap_must_close_an_opening() {
    let door = "doors: [{x: 1, y: 0, z: 0, facing: z-}]";
    assert_eq!(with_room("fallback/wall", Room::solid([3, 3, 1]), door).succeeds().stderr, "");
    with_room("fallback/wall", Room::solid([3, 3, 1]).air([0, 0, 0], [2, 2, 0]), door)
        .succeeds()
        .mentions(&["is all air"]);
    with_room("fallback/wall", Room::solid([3, 2, 1]), door)
        .succeeds()
        .mentions(&["closes none of the openings"]);
}

#[test]
fn unknown_blocks_items_and_mobs_are_named_with_their_cells() {
    let room = (Room::hall().fill([0, 0, 0], [0, 0, 0], "stone_brikcs").fill(
        [1, 0, 0],
        [1, 0, 0],
        "somemod:thing",
    ))
    .block_with([1, 1, 1], "chest", r#"{Items: [{id: "daimond", count: 1}]}"#)
    .block_with([7, 1, 7], "spawner", r#"{SpawnData: {entity: {id: "creaking"}}}"#);
    let outcome = with_room("crypt", room, HALL_DOORS);
    outcome.succeeds().mentions(&[
        "did you mean `stone_bricks`",
        "(1, 1, 1)",
        "did you mean `diamond`",
        "--minecraft 1.21.",
    ]);
    assert!(!outcome.stderr.contains("somemod"));
}

#[test]
fn a_spawn_in_a_wall_is_reported() {
    let project = small_pack();
    project
        .write("pack/start_spawn.yml", "{x: 0, y: 1, z: 4}")
        .dg("check pack")
        .mentions(&["nobody can stand at the spawn"]);
}

#[test]
fn settings_that_cannot_be_met_are_errors() {
    let project = small_pack();
    project
        .write("pack/config.yml", CONFIG.replace('3', "30"))
        .dg("check pack")
        .fails_with(&["config.yml:2"]);
}

#[test]
fn strict_turns_a_misspelt_key_into_a_failure() {
    let project = small_pack();
    project.write("pack/config.yml", format!("{CONFIG}  useAab: true\n"));
    let report = project.dg("check pack --json").json();
    assert_eq!([&report["warnings"], &report["diagnostics"][0]["line"]], [1, 5]);
    project.dg("check pack --strict --quiet").fails_with(&["did you mean `useAabb`"]);
}

#[test]
fn a_tower_whose_sequence_can_fail_is_reported_with_the_odds() {
    let rooms = "rooms:
  a: {type: COMBAT, generation: {min: 0, max: 1, chance: 50}}
  b: {type: COMBAT, generation: {min: 0, max: 0, chance: 50}}\n";
    Project::new()
        .write("tower/rooms.yml", rooms)
        .dg("check tower --strict")
        .fails_with(&["fails", "50"]);
}

#[test]
fn the_air_outside_a_recessed_door_is_no_place_for_the_spawn() {
    let project = small_pack();
    let hut =
        Room::solid([21, 6, 21]).air([0, 0, 0], [20, 5, 20]).fill([0, 0, 12], [8, 5, 20], "stone");
    hut.air([1, 1, 13], [7, 4, 19]).air([4, 1, 12], [4, 2, 12]).save(&project, "pack/start");
    let pack = project.write("pack/start_door.yml", NORTH_DOOR.replace("z: 0", "z: 12")).pack();
    let start = &pack.rooms[pack.rooms.find("start").unwrap()];
    assert!(start.hull().claims(start.spawn()), "{}", start.spawn());
}

#[test]
fn a_door_in_a_concave_wall_is_sound_with_another_straight_behind_it() {
    let ell = Room::solid([15, 5, 15]).fill([5, 0, 5], [14, 4, 14], "air").fill(
        [1, 1, 1],
        [13, 3, 3],
        "air",
    );
    let ell = ell.fill([1, 1, 1], [3, 3, 13], "air").door_at([9, 1, 4], "z+", "").door_at(
        [9, 1, 0],
        "z-",
        "",
    );
    Project::grid_pack("useAabb: false").room("ell", &ell).dg("check pack").succeeds();
}
