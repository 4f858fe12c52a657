//! No door opens onto the void.

use dg::plan::Role;

use super::{count, layouts, rules};
use crate::support::{Project, Room};

#[track_caller]
fn assert_airtight(project: &Project) {
    let pack = project.pack();
    for layout in layouts(project, 0..12) {
        assert!(rules::is_airtight(&pack, &layout.plan), "seed {:?}", layout.plan.seed);
    }
}

fn wall(kind: &str) -> Room {
    Room::solid([1, 2, 1]).declare([0, 0, 0], "x-", &format!("type: {kind}"))
}

#[test]
fn a_spare_door_with_no_cap_is_sealed_with_its_walls_block() {
    let project = Project::grid_pack("structureChoose: {cross: 500}");
    let bricks = Room::solid([7, 5, 7]).fill([0, 1, 0], [6, 4, 6], "bricks").fill(
        [1, 1, 1],
        [5, 3, 5],
        "air",
    );
    project.room(
        "cross",
        &["x-", "x+", "z-", "z+"].iter().fold(bricks, |room, side| room.door(side, "")),
    );
    assert_airtight(&project);
    let plan = &layouts(&project, 0..1)[0].plan;
    for seal in plan.seals() {
        let room = plan.rooms.iter().find(|room| room.bounds().contains(seal.cells[0])).unwrap();
        assert_eq!(seal.block.name(), if &*room.name == "cross" { "bricks" } else { "stone" });
    }
}

#[test]
fn a_hole_in_the_floor_is_sealed_with_no_cap_and_with_one_of_air() {
    let project = Project::grid_pack("structureChoose: {pit: 500}");
    assert_airtight(project.room("pit", &Room::cell("x- x+ z+").door_at([1, 0, 1], "y-", "")));
    let air = Room::solid([3, 1, 3]).fill([0, 0, 0], [2, 0, 2], "air").declare([1, 0, 1], "y+", "");
    assert_airtight(project.room("fallback/floor", &air));
}

#[test]
fn a_wide_arch_against_a_small_closet_is_sealed_around_it() {
    let project = Project::grid_pack("structureChoose: {arches: 500, closet: 300}");
    let arches = Room::hollow([9, 8, 9])
        .fill([0, 1, 2], [8, 5, 6], "air")
        .door("x-", "")
        .door("x+", "")
        .door("z+", "");
    project.room("arches", &arches).room("closet", &Room::hollow([3, 4, 3]).door("x-", ""));
    assert_airtight(project.room("fallback/plug", &wall("default")));
}

#[test]
fn a_cap_with_a_second_door_is_sealed_there() {
    assert_airtight(
        Project::grid_pack("")
            .room("fallback/porch", &Room::hollow([3, 4, 3]).door("x-", "").door("x+", "")),
    );
}

#[test]
fn a_cap_of_the_doors_own_type_comes_before_one_that_fits_any() {
    let project =
        Project::grid_pack("minRoomAmount: 2; maxRoomAmount: 2; startToBossRoomAmmount: 1");
    project.room("start", &Room::cell("x+").door("z-", "type: arch").door("z+", "type: gate"));
    project
        .room("fallback/any", &wall("fallback"))
        .room("fallback/arch", &wall("arch"))
        .room("fallback/other", &wall("other"));
    for layout in layouts(&project, 0..10) {
        assert_eq!(
            ["fallback/any", "fallback/arch", "fallback/other"].map(|name| count(&layout, name)),
            [1, 1, 0]
        );
        assert!(layout.plan.seals().count() == 0 && layout.plan.rooms[2].role == Role::Cap);
    }
}

#[test]
fn two_doors_in_one_opening_are_alternatives() {
    let project = Project::grid_pack("requireWalkable: true; structureChoose: {twin: 500}");
    let wide = Room::cell("x-")
        .fill([6, 1, 2], [6, 2, 4], "air")
        .declare([6, 1, 2], "x+", "")
        .declare([6, 1, 4], "x+", "");
    assert_airtight(project.room("twin", &wide.declare([0, 1, 3], "x-", "type: arch")));
    for plan in layouts(&project, 0..12).iter().map(|layout| &layout.plan) {
        assert!(
            plan.links
                .iter()
                .all(|link| plan.seals().all(|seal| !seal.cells.contains(&plan.cell_of(link))))
        );
    }
}

#[test]
fn an_opening_is_sealed_around_a_post_or_above_a_step_in_the_doors_own_cell() {
    let room = Room::hollow([7, 7, 7])
        .door("x-", "")
        .door("x+", "")
        .fill([2, 1, 0], [4, 3, 0], "air")
        .fill([3, 1, 0], [3, 3, 0], "oak_log");
    let room = room
        .fill([3, 3, 6], [3, 4, 6], "air")
        .declare([3, 1, 0], "z-", "type: none")
        .declare([3, 1, 6], "z+", "type: other");
    assert_airtight(Project::grid_pack("structureChoose: {odd: 500}").room("odd", &room));
}

#[test]
fn a_door_that_is_marked_outside_its_wall_gets_a_frame() {
    let porch = Room::hollow([8, 5, 7]).fill([6, 0, 0], [6, 4, 6], "stone").fill(
        [7, 1, 0],
        [7, 4, 6],
        "air",
    );
    let porch = porch.fill([6, 1, 3], [6, 2, 3], "air").door("x-", "").declare([7, 1, 3], "x+", "");
    assert_airtight(Project::grid_pack("structureChoose: {porch: 500}").room("porch", &porch));
}
