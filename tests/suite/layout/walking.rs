//! What a player can walk, climb and swim through.

use dg::plan::Walk;

use super::{count, layouts};
use crate::support::{Project, Room};

/// The walk from a start room through one room, by its first door and then its second, to the boss.
fn through(room: Room) -> Walk {
    let project = Project::new();
    project.room("start", &Room::hollow([7, 5, 7]).door("x+", "type: in")).room("trial", &room);
    project.room("boss", &Room::hollow([7, 5, 7]).door("x-", "type: out"));
    layouts(project.config("minRoomAmount: 3; startToBossRoomAmmount: 2"), 0..1).remove(0).walk
}

/// A passage one block wide, whose far half and far door are higher by `rise`.
fn passage(rise: i32) -> Room {
    let near = 1 + (-rise).max(0);
    let far = 1 + rise.max(0);
    let room = Room::hollow([11, 12, 3]).fill([1, 0, 1], [5, near - 1, 1], "stone").fill(
        [6, 0, 1],
        [9, far - 1, 1],
        "stone",
    );
    room.door_at([0, near, 1], "x-", "type: in").door_at([10, far, 1], "x+", "type: out")
}

#[test]
fn a_player_gets_through_what_the_game_allows() {
    let cases = [
        ("level", passage(0), true),
        ("a jump of one", passage(1), true),
        ("a wall of two", passage(2), false),
        ("a jump under a low roof", passage(1).fill([1, 3, 1], [5, 3, 1], "stone"), false),
        (
            "a slab is too low to help",
            passage(2).block([5, 1, 1], "stone_slab[type=bottom]"),
            false,
        ),
        ("a stair helps", passage(2).block([5, 1, 1], "stone_stairs[facing=east]"), true),
        ("a ladder", passage(6).fill([5, 1, 1], [5, 6, 1], "ladder[facing=west]"), true),
        ("a column of water", passage(6).fill([5, 1, 1], [5, 6, 1], "water"), true),
        ("a gap one block high", passage(0).fill([5, 2, 1], [5, 10, 1], "stone"), false),
        ("a fence", passage(0).block([5, 1, 1], "oak_fence"), false),
        ("lava", passage(0).fill([2, 0, 1], [8, 0, 1], "lava"), false),
        ("a wooden door", doorway("oak_door"), true),
        ("an iron door", doorway("iron_door"), false),
        (
            "an iron door with a button",
            doorway("iron_door").block([4, 3, 1], "stone_button[face=wall,facing=west]"),
            true,
        ),
    ];
    let wrong = cases
        .into_iter()
        .filter(|(_, room, expected)| through(room.clone()).reaches_boss != *expected);
    assert_eq!(Vec::from_iter(wrong.map(|(name, ..)| name)), [""; 0]);
}

fn doorway(door: &str) -> Room {
    let wall = passage(0).fill([5, 3, 1], [5, 10, 1], "stone");
    wall.block([5, 1, 1], &format!("{door}[facing=east,half=lower]"))
        .block([5, 2, 1], &format!("{door}[facing=east,half=upper]"))
}

#[test]
fn a_drop_toward_the_boss_is_no_trap() {
    assert!(through(passage(-3)).is_sound());
}

fn with_pit() -> Room {
    let floor = Room::hollow([7, 9, 7]).fill([1, 1, 1], [5, 3, 5], "stone");
    floor.fill([1, 1, 1], [1, 3, 1], "air")
}

#[test]
fn a_pit_is_reported_where_it_is() {
    let walk = through(with_pit().door_at([0, 4, 3], "x-", "type: in").door_at(
        [6, 4, 3],
        "x+",
        "type: out",
    ));
    assert!(walk.reaches_boss);
    assert_eq!(
        Vec::from_iter(walk.traps.iter().map(|trap| (trap.room, trap.at.into()))),
        [(1, [8, 62, 1])]
    );
}

#[test]
fn require_walkable_avoids_pits_and_takes_ledges_only_downward() {
    let ledge = Room::hollow([7, 9, 7])
        .fill([1, 1, 1], [2, 3, 5], "stone")
        .door_at([0, 4, 3], "x-", "")
        .door("x+", "");
    let project = Project::grid_pack("structureChoose: {pit: 200, ledge: 200}");
    project
        .room("ledge", &ledge)
        .room("pit", &with_pit().door_at([0, 4, 3], "x-", "").door_at([6, 4, 3], "x+", ""));
    assert!(layouts(&project, 0..20).iter().all(|layout| layout.walk.reaches_boss));
    project.config(
        "allowRoomReuse: true; requireWalkable: true; structureChoose: {pit: 200, ledge: 200}",
    );
    let all = layouts(&project, 0..60);
    assert!(all.iter().all(|layout| layout.walk.is_sound() && count(layout, "pit") == 0));
    assert!(all.iter().any(|layout| count(layout, "ledge") > 0));
}

#[test]
fn a_shaft_is_climbed_only_where_its_ladders_line_up() {
    let shaft = |side: &str| {
        let y = if side == "y+" { 4 } else { 0 };
        let ladder = Room::hollow([5, 5, 5]).declare([2, y, 1], side, "");
        ladder.fill([2, y.min(1), 1], [2, y.max(1), 1], "ladder[facing=south]")
    };
    let project = Project::new();
    project
        .config("minRoomAmount: 2; startToBossRoomAmmount: 1")
        .room("start", &shaft("y+"))
        .room("boss", &shaft("y-"));
    assert!(layouts(&project, 0..8).iter().all(|layout| layout.walk.is_sound()));
    project.room("start", &shaft("y+").fill([2, 1, 1], [2, 4, 1], "air"));
    project.dg("build pack").succeeds().says(&[
        "the boss CANNOT be reached",
        "in `start`, the way on at (2, 4, 1) is 3 blocks above",
    ]);
    project.dg("build pack --set requireWalkable=true").fails_with(&["can be walked", "dg check"]);
}

#[test]
fn a_room_with_no_roof_has_headroom_above_its_box() {
    let bridge = Room::solid([9, 2, 3]).fill([0, 1, 1], [8, 1, 1], "air");
    assert!(
        through(bridge.declare([0, 1, 1], "x-", "type: in").declare([8, 1, 1], "x+", "type: out"))
            .reaches_boss
    );
    let yard = Room::solid([9, 3, 3]).fill([0, 1, 1], [8, 2, 1], "air").block([4, 1, 1], "stone");
    assert!(
        through(yard.declare([0, 1, 1], "x-", "type: in").declare([8, 1, 1], "x+", "type: out"))
            .reaches_boss
    );
}

#[test]
fn a_hole_in_the_floor_that_gets_sealed_can_be_walked_over() {
    let project = Project::new();
    let hall = Room::hollow([11, 4, 3])
        .fill([3, 0, 1], [7, 0, 1], "air")
        .declare([5, 0, 1], "y-", "")
        .door("x-", "")
        .door("x+", "");
    project.room("start", &Room::cell("x+")).room("hall", &hall).room("boss", &Room::cell("x-"));
    layouts(
        project.config("minRoomAmount: 3; startToBossRoomAmmount: 2; requireWalkable: true"),
        0..2,
    );
}
