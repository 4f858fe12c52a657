//! The boss is said to be in reach only if it is.

use dg::layout::Solver;
use dg::seed::Seed;

use super::{hall, one_way, walk};
use crate::support::{Project, Room};

/// A wall across the hall at x = 5, with an iron door in it.
fn gated() -> Room {
    let room = hall()
        .fill([5, 1, 1], [5, 4, 5], "stone")
        .block([5, 1, 3], "iron_door[facing=east,half=lower]");
    room.block([5, 2, 3], "iron_door[facing=east,half=upper]")
}

fn reaches_boss(hall: Room) -> bool {
    walk(&one_way(hall, ""))["reachesBoss"] == true
}

#[test]
fn an_iron_door_opens_only_from_a_side_that_has_its_switch() {
    assert!(reaches_boss(gated().block([4, 2, 2], "stone_button[face=wall,facing=west]")));
    assert!(reaches_boss(gated().block([4, 1, 3], "stone_pressure_plate")));
    assert!(reaches_boss(
        gated()
            .block([1, 1, 1], "lever[face=floor]")
            .fill([2, 1, 1], [4, 1, 1], "redstone_wire")
            .block([4, 1, 2], "redstone_wire")
    ));
    assert!(
        !reaches_boss(gated().block([6, 2, 2], "stone_button[face=wall,facing=east]")),
        "it is behind the door"
    );
    assert!(
        !reaches_boss(gated().block([1, 2, 1], "stone_button[face=wall,facing=south]")),
        "it is joined to nothing"
    );
    assert!(!reaches_boss(gated()));
}

#[test]
fn a_closet_behind_an_iron_door_is_a_trap_unless_a_lever_holds_it_open() {
    let traps = |switch: &str| {
        let room = hall().fill([1, 1, 2], [9, 4, 2], "stone").block([4, 2, 3], switch);
        let room = room
            .block([5, 1, 2], "iron_door[facing=north,half=lower]")
            .block([5, 2, 2], "iron_door[facing=north,half=upper]");
        walk(&one_way(room, ""))["traps"].as_array().unwrap().len()
    };
    assert_eq!(traps("stone_button[face=wall,facing=south]"), 1);
    assert_eq!(traps("lever[face=wall,facing=south]"), 0);
}

#[test]
fn the_top_of_a_vine_gives_no_jump_and_honey_gives_half_of_one() {
    let cliff = |climb: &str, top| {
        let room = Room::hollow([11, 8, 7]).fill([5, 1, 1], [5, 3, 5], "stone");
        room.fill([4, 1, 1], [4, top, 1], climb)
    };
    assert!(reaches_boss(cliff("vine[east=true]", 3)));
    assert!(!reaches_boss(cliff("vine[east=true]", 2)));
    assert!(reaches_boss(cliff("ladder[facing=west]", 2)));

    let step =
        |floor: &str| hall().fill([5, 1, 1], [5, 1, 5], "stone").fill([1, 0, 1], [4, 0, 5], floor);
    assert!(reaches_boss(step("stone")));
    assert!(!reaches_boss(step("honey_block")));
}

#[test]
fn check_warns_of_a_room_that_is_always_entered_from_its_wrong_side() {
    let project = one_way(gated().block([6, 3, 3], "stone_button[face=wall,facing=east]"), "");
    project
        .dg("check pack")
        .succeeds()
        .mentions(&["seed 1 cannot be walked: in `hall`, the `iron_door`"]);
}

#[test]
fn when_walking_is_why_there_is_no_layout_the_error_names_the_room_and_the_obstacle() {
    let cases = [
        (gated(), "the `iron_door` at (5, 1, 3) has no switch"),
        (hall().fill([5, 1, 1], [5, 4, 5], "cobblestone"), "the `cobblestone` at (5, "),
        (hall().fill([5, 1, 1], [5, 2, 5], "stone"), "the `stone` at (5, "),
    ];
    for (room, obstacle) in cases {
        let project = one_way(room, "requireWalkable: true");
        project.dg("build pack").fails_with(&[
            "config.yml:4",
            "no layout can be walked: in `hall`",
            obstacle,
        ]);
        project.dg("build pack --set requireWalkable=false").succeeds().says(&[
            "CANNOT be reached",
            "in `hall`",
            obstacle,
        ]);
    }
}

#[test]
fn a_layout_that_can_be_walked_is_preferred_even_when_it_is_not_required() {
    let project = Project::grid_pack("structureChoose: {halls/blocked: 500, halls/terrace: 500}");
    project.room("halls/blocked", &Room::cell("x- x+").fill([3, 1, 1], [3, 3, 5], "stone"));
    project.room(
        "halls/terrace",
        &Room::cell("x- x+").fill([1, 1, 0], [5, 4, 0], "air").fill([1, 4, 0], [5, 4, 6], "air"),
    );
    let pack = project.pack();
    let solver = Solver::new(&pack).unwrap();
    for seed in 0..40 {
        assert!(solver.solve(&Seed::from(seed)).unwrap().walk.is_sound(), "seed {seed}");
    }
}

#[test]
fn a_boss_stands_where_it_fits_or_its_room_is_named() {
    let project = one_way(hall(), "bossType: enderman");
    let low = |room: Room| room.door("x-", "type: out").with("spawn: [3, 1, 3]");
    project.room("boss", &low(Room::hollow([7, 5, 7]).fill([1, 3, 1], [4, 3, 5], "stone")));
    assert_eq!(project.dg("build pack -o a.json").succeeds().stderr, "");
    assert_eq!(project.json("a.json")["boss"]["pos"], serde_json::json!([23, 65, 3]));
    project.room("boss", &low(Room::hollow([7, 4, 7])));
    project
        .dg("build pack")
        .succeeds()
        .mentions(&["`boss` has no place large enough for the boss, `enderman`"]);
}
