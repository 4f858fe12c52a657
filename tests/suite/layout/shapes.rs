//! Packs that are hard for their shapes.

use dg::geometry::Rotation;

use super::{layouts, rules};
use crate::support::{Project, Room};

/// An L with 5-wide arms, and a door in the inner side of each as well as at the ends.
fn ell() -> Room {
    let room = Room::solid([15, 5, 15]).fill([5, 0, 5], [14, 4, 14], "air");
    let room = room.fill([1, 1, 1], [13, 3, 3], "air").fill([1, 1, 1], [3, 3, 13], "air");
    room.door_at([14, 1, 2], "x+", "").door_at([2, 1, 14], "z+", "").door_at(
        [9, 1, 4],
        "z+",
        "type: nook",
    )
}

/// A ring around a 7 x 7 courtyard, with a door onto it.
fn ring() -> Room {
    let room = Room::hollow([17, 5, 17]).fill([4, 0, 4], [12, 4, 12], "stone").fill(
        [5, 0, 5],
        [11, 4, 11],
        "air",
    );
    room.door("x-", "").door("x+", "").door_at([4, 1, 8], "x+", "type: nook")
}

#[test]
fn rooms_stand_in_concave_corners_and_courtyards_when_boxes_may_interlock() {
    let project = Project::new();
    project
        .room("start", &Room::cell("x+"))
        .room("boss", &Room::cell("x-"))
        .room("ell", &ell())
        .room("ring", &ring());
    project.room("shrine", &Room::hollow([7, 5, 7]).door("x-", "type: nook"));
    let choose =
        "structureChoose: {shrine: {count: [4, 9]}, ring: {count: [2, 9]}, ell: {count: [2, 9]}}";
    project.config(&format!(
        "allowRoomReuse: true; useAabb: false; startToBossRoomAmmount: 5; maxRoomAmount: 11; {choose}"
    ));
    let pack = project.pack();
    assert!(layouts(&project, 0..20).iter().all(|layout| rules::is_airtight(&pack, &layout.plan)));
    project
        .dg("build pack --seed 1 --set useAabb=true")
        .fails_with(&["shrine", "--set useAabb=false"]);
}

#[test]
fn a_huge_boss_room_finds_a_place_among_small_corridors() {
    let project =
        Project::grid_pack("startToBossRoomAmmount: 12; minRoomAmount: 30; maxRoomAmount: 40");
    layouts(project.room("boss", &Room::hollow([50, 12, 50]).door("x-", "")), 0..40);
}

#[test]
fn deep_caps_among_corners_share_no_cell() {
    let project = Project::grid_pack("structureChoose: {halls/corner: 400}; loops: 0");
    let all =
        layouts(project.room("fallback/tunnel", &Room::hollow([12, 4, 3]).door("x-", "")), 0..400);
    assert!(
        all.iter().any(|layout| layout.figures.caps > 0)
            && all.iter().any(|layout| layout.figures.seals > 0)
    );
}

#[test]
fn a_stack_of_rooms_turns_freely_and_stays_in_the_world() {
    let project = Project::new();
    let storey = |sides: &str| {
        sides.split(' ').fold(Room::hollow([7, 20, 9]), |room, side| room.door(side, ""))
    };
    project
        .room("start", &storey("y+"))
        .room("boss", &storey("y-"))
        .room("storey", &storey("y- y+"));
    project.config("allowRoomReuse: true; minRoomAmount: 2; startToBossRoomAmmount: 9 15");
    let all = layouts(&project, 0..30);
    assert_eq!(all.iter().map(|layout| layout.figures.boss_distance).max(), Some(11));
    assert!(
        Rotation::ALL
            .iter()
            .all(|turn| all.iter().any(|layout| layout.plan.rooms[1].rotation == *turn))
    );
    project
        .dg("build pack --set startToBossRoomAmmount=12")
        .fails_with(&["heights", "nearest length that the doors allow is 11"]);
}

#[test]
fn most_of_a_large_pack_of_irregular_rooms_is_placed_without_reuse() {
    let project = Project::new();
    for number in 0..150 {
        let sides = [&["x-", "z+"][..], &["x-", "x+", "z-"], &["x-", "x+", "z-", "z+"]]
            [number as usize % 3];
        let room = Room::hollow([5 + number % 11, 4, 5 + number % 13]);
        project.room(
            &format!("room{number}"),
            &sides.iter().fold(room, |room, side| room.door(side, "")),
        );
    }
    project.room("start", &Room::cell("x+")).room("boss", &Room::cell("x-"));
    layouts(
        project.config(
            "minRoomAmount: 120; maxRoomAmount: 120; startToBossRoomAmmount: 15; dfsMaxDeep: 30",
        ),
        0..2,
    );
}
