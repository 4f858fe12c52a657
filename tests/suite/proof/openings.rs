//! No player leaves a dungeon by an opening that its builder forgot.

use dg::geometry::Pos;
use serde_json::json;

use super::walker::Walker;
use super::{corridor, hall, one_way, walk};
use crate::support::{Project, Room, state};

fn leaks(project: &Project) -> bool {
    project.dg("build pack --seed 1 -o a.schem").succeeds();
    Walker { volume: &project.volume("a.schem"), leap: 0 }.falls_out(Pos::new(3, 1, 3))
}

#[test]
fn an_undeclared_way_out_is_sealed_with_a_warning_that_names_the_room_and_cell() {
    let cases = [
        (hall().fill([5, 1, 0], [5, 2, 0], "air"), "(5, 1, 0)"),
        (hall().block([5, 0, 2], "air"), "(5, 0, 2)"),
        (
            hall()
                .block([5, 1, 6], "oak_door[half=lower]")
                .block([5, 2, 6], "oak_door[half=upper]"),
            "(5, 1, 6)",
        ),
        (hall().fill([5, 2, 0], [5, 3, 0], "air"), "(5, 2, 0)"),
    ];
    for (room, cell) in cases {
        let project = one_way(room, "requireWalkable: true");
        let outcome = project.dg("build pack --seed 1");
        outcome.succeeds().mentions(&["`hall` has an opening at", cell, "sealed"]);
        outcome.says(&["nobody can be trapped", "1 seal"]);
        assert!(!leaks(&project), "{cell}");
        project.dg("check pack").succeeds().mentions(&["`hall` has an opening at", cell]);
    }
}

#[test]
fn a_window_or_a_skylight_that_nobody_can_leave_by_stays_open() {
    for room in [
        hall().block([5, 2, 0], "air"),
        hall().fill([5, 3, 0], [5, 4, 0], "air"),
        hall().block([5, 5, 3], "air"),
    ] {
        let project = one_way(room, "");
        let outcome = project.dg("build pack --seed 1 --json");
        assert_eq!((outcome.json()["seals"].clone(), outcome.stderr), (json!(0), String::new()));
    }
}

#[test]
fn a_hall_with_a_window_behind_inner_doors_is_crossable_and_hollow() {
    let partition = |room: Room, x| {
        let room = room
            .fill([x, 1, 1], [x, 4, 5], "stone")
            .block([x, 1, 3], "oak_door[facing=east,half=lower]");
        room.block([x, 2, 3], "oak_door[facing=east,half=upper]")
    };
    let project = one_way(
        partition(partition(hall(), 2), 8).block([5, 2, 0], "air"),
        "requireWalkable: true",
    );
    project.dg("build pack --seed 1 --outside structure_void -o a.schem").succeeds();
    assert_eq!(project.volume("a.schem").blocks.get(Pos::new(12, 2, 3)), Some(&state("air")));
}

#[test]
fn an_edge_that_cannot_be_sealed_is_a_fall_which_require_walkable_rejects() {
    let terrace = || hall().fill([1, 1, 0], [9, 5, 0], "air").fill([1, 5, 0], [9, 5, 6], "air");
    let project = one_way(terrace(), "");
    assert!(leaks(&project));
    assert_eq!(walk(&project)["falls"][0]["room"], 1);
    let outcome = project.dg("build pack --seed 1");
    outcome.succeeds().says(&["a player can fall out of hall at"]);
    assert!(!outcome.stdout.contains("nobody"), "{}", outcome.stdout);
    project.dg("check pack").succeeds().mentions(&["a player can fall out of `hall` at"]);
    one_way(terrace(), "requireWalkable: true")
        .dg("build pack")
        .fails_with(&["in `hall`, a player can fall out at"]);

    // Walls keep a player in without a roof.
    assert_eq!(
        walk(&one_way(hall().fill([0, 5, 0], [10, 5, 6], "air"), "requireWalkable: true"))["falls"],
        json!([])
    );
}

#[test]
fn a_door_that_check_calls_an_error_fails_the_build_unless_its_room_is_never_drawn() {
    let wrong = Room::cell("x-").fill([6, 1, 3], [6, 2, 3], "air").declare([6, 1, 3], "x-", "");
    let project = corridor(&Room::cell("x- x+"), "");
    project.room("spare", &wrong);
    let phrases = ["spare_door.yml:3", "door 1 of `spare` faces into the room", "`facing: x+`"];
    project.dg("build pack").fails_with(&phrases);
    let checked = project.dg("check pack");
    checked.fails_with(&phrases);
    assert_eq!(checked.stderr.matches("faces into the room").count(), 1);
    project.dg("build pack --set structureChoose.spare=0").succeeds();
}

#[test]
fn sand_over_nothing_and_water_against_an_open_door_are_reported() {
    let cases = [
        (hall().block([4, 0, 4], "sand"), "the `sand` at (4, 0, 4) in `hall` lies over nothing"),
        (
            hall().block([1, 1, 3], "water"),
            "the water at (1, 1, 3) in `hall` stands against door 0",
        ),
    ];
    for (room, message) in cases {
        let project = one_way(room, "");
        project.dg("check pack").succeeds().mentions(&[message]);
        project.dg("build pack").succeeds().mentions(&[message]);
    }
    let harmless =
        hall().block([4, 1, 4], "sand").block([5, 0, 5], "soul_sand").block([5, 1, 2], "water");
    one_way(harmless, "").dg("check pack --strict").succeeds();
}
