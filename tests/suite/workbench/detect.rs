//! Finding doors in bare rooms.

use dg::geometry::{Pos, Rotation};
use dg::minecraft::{BlockState, Volume};
use dg::pack::detect;

use super::{Bare, HALL_DOORS, small_pack};
use crate::support::{Project, Room};

/// Checks the doors, and that as many are found with the room turned each way.
#[track_caller]
fn assert_doors(room: Room, expected: &[([i32; 3], &str)]) {
    let found = Vec::from_iter(
        detect(&room.volume).iter().map(|door| (door.cell.into(), door.facing.sign())),
    );
    assert_eq!(found, expected);
    for rotation in Rotation::ALL {
        let blocks = room.volume.blocks.turned(rotation, |state| state.turned(rotation));
        assert_eq!(
            detect(&Volume { blocks, block_entities: Vec::new(), ..room.volume.clone() }).len(),
            expected.len()
        );
    }
}

const NORTH: ([i32; 3], &str) = ([4, 1, 0], "z-");

#[test]
fn a_door_is_at_the_bottom_centre_of_its_opening() {
    assert_doors(Room::hall(), &[NORTH, ([4, 1, 8], "z+")]);
}

#[test]
fn a_doorway_may_hold_a_door_of_wood_or_iron() {
    for door in ["oak_door", "iron_door"] {
        assert_doors(
            Room::dead_end().fill([8, 1, 2], [8, 2, 2], door),
            &[NORTH, ([8, 1, 2], "x+")],
        );
    }
}

#[test]
fn windows_and_slits_are_not_doors() {
    let room = Room::dead_end().air([8, 2, 3], [8, 3, 5]).air([0, 1, 4], [0, 1, 4]);
    assert_doors(room.fill([4, 1, 8], [4, 3, 8], "glass_pane"), &[NORTH]);
}

#[test]
fn a_window_in_a_thick_wall_is_not_the_start_of_a_corridor() {
    assert_doors(
        Room::dead_end().fill([6, 1, 1], [7, 4, 7], "stone").air([6, 2, 4], [8, 3, 4]),
        &[NORTH],
    );
}

#[test]
fn a_doorway_at_the_head_of_stairs_is_a_door() {
    let room = Room::dead_end().air([8, 2, 4], [8, 3, 4]).fill(
        [7, 1, 4],
        [7, 1, 4],
        "oak_stairs[facing=east]",
    );
    assert_doors(room, &[NORTH, ([8, 2, 4], "x+")]);
}

#[test]
fn the_air_beside_an_l_shaped_room_is_no_door_but_a_doorway_onto_it_is() {
    let room = Room::dead_end().fill([4, 0, 4], [8, 5, 8], "stone").air([5, 0, 5], [8, 5, 8]);
    assert_doors(room.clone(), &[NORTH]);
    assert_doors(room.air([4, 1, 6], [4, 2, 6]), &[NORTH, ([4, 1, 6], "x+")]);
}

#[test]
fn the_yard_of_a_u_shaped_room_and_a_niche_in_its_wall_are_not_doors() {
    let thick = Room::dead_end().fill([3, 0, 6], [5, 5, 8], "stone");
    assert_doors(thick.clone().air([4, 1, 7], [4, 5, 8]), &[NORTH]);
    assert_doors(thick.air([4, 1, 7], [4, 2, 8]), &[NORTH]);
}

#[test]
fn a_recessed_door_is_in_its_wall_and_not_on_the_face_of_the_box() {
    let room = Room::closed()
        .air([0, 0, 0], [8, 5, 1])
        .fill([0, 0, 2], [8, 5, 2], "stone")
        .air([4, 1, 2], [4, 2, 2]);
    assert_eq!(detect(&room.volume)[0].recess, 2);
    assert_doors(room, &[([4, 1, 2], "z-")]);
}

#[test]
fn shafts_are_doors_at_their_ladders_and_a_skylight_is_none() {
    let holes = Room::dead_end().air([1, 5, 1], [2, 5, 2]).air([5, 0, 5], [7, 0, 7]);
    assert_doors(holes.clone(), &[NORTH, ([6, 0, 6], "y-")]);
    assert_doors(
        holes.fill([1, 1, 2], [1, 5, 2], "ladder[facing=east]"),
        &[NORTH, ([1, 5, 2], "y+"), ([6, 0, 6], "y-")],
    );
}

#[test]
fn a_room_with_no_roof_has_doors_where_its_wall_has_gaps() {
    let yard = Room::solid([9, 4, 9]).air([1, 1, 1], [7, 3, 7]);
    assert_doors(
        yard.air([3, 1, 0], [5, 3, 0]).air([0, 1, 4], [0, 2, 4]),
        &[NORTH, ([0, 1, 4], "x-")],
    );
}

#[test]
fn a_solid_plate_is_given_a_door_so_that_it_can_be_a_cap() {
    assert_doors(Room::solid([5, 5, 1]), &[([2, 1, 0], "z-")]);
    assert_doors(Room::solid([5, 5, 5]), &[]);
}

#[test]
fn a_jigsaw_that_points_out_is_proposed_once_with_its_doorway() {
    let jigsaw = |room: Room, at, front| {
        room.block_with(at, &format!("jigsaw[orientation={front}_up]"), "{}")
    };
    let stacked = jigsaw(jigsaw(Room::dead_end(), [3, 1, 0], "north"), [3, 2, 0], "north");
    let furnished = jigsaw(stacked, [4, 1, 4], "east");
    assert_doors(furnished, &[([3, 1, 0], "z-")]);
}

#[test]
fn no_heap_of_blocks_gives_a_door_outside_its_box() {
    let palette = ["air", "stone", "stone", "ladder", "oak_door", "water"]
        .map(|name| BlockState::new(name, []));
    for seed in 0..300_u32 {
        let mut heap =
            Room::solid([1 + seed as i32 % 7, 1 + seed as i32 % 5, 1 + seed as i32 % 6]).volume;
        heap.blocks.palette = palette.to_vec();
        (0..)
            .zip(&mut heap.blocks.cells)
            .for_each(|(at, id)| *id = (xxhash_rust::xxh32::xxh32(&[at as u8], seed) % 6) as u16);
        let cells: Vec<Pos> = detect(&heap).iter().map(|door| door.cell).collect();
        assert!(
            cells.iter().all(|cell| heap.blocks.bounds().contains(*cell)),
            "seed {seed}: {cells:?}"
        );
    }
}

#[test]
fn every_door_of_the_starter_is_found_and_nothing_else() {
    let pack =
        dg::pack::Pack::load(&dg::pack::Location::starter(), &[], Default::default()).unwrap();
    for (_, room) in pack.rooms.iter() {
        let mut written = Vec::from_iter(room.doors().iter().map(|door| (door.facing, door.cell)));
        written.sort();
        assert_eq!(
            Vec::from_iter(detect(&room.volume).iter().map(|door| (door.facing, door.cell))),
            written,
            "{}",
            room.name
        );
    }
}

#[test]
fn detected_doors_are_written_and_follow_the_room_until_a_person_edits_them() {
    let project = Project::new();
    Room::dead_end().save(&project, "crypt");
    assert_eq!(
        project.dg("doors detect . --dry-run --json").json()["rooms"][0]["doors"][0]["facing"],
        "z-"
    );
    assert!(!project.path("crypt_door.yml").exists());

    project.dg("doors detect crypt.schem").succeeds();
    Room::hall().save(&project, "crypt");
    project.dg("doors detect crypt").succeeds();
    let edited = project.text("crypt_door.yml").replace("z+}", "z+, type: arch}");
    assert!(edited.contains("{x: 4, y: 1, z: 8, facing: z+, type: arch}"), "{edited}");

    project.write("crypt_door.yml", &edited);
    assert_eq!(project.dg("doors detect . --json").json()["rooms"][0]["outcome"], "kept");
    assert_eq!(project.text("crypt_door.yml"), edited);
}

#[test]
fn force_replaces_a_persons_doors_and_nothing_else_in_their_file() {
    let project = small_pack();
    project.write(
        "pack/hall.yml",
        "# Mine\ndoors:\n  - {x: 1, y: 1, z: 1, facing: x-}\n# Also mine\ntype: hall\n",
    );
    project.dg("doors detect pack/hall.schem --force").succeeds();
    assert_eq!(
        project.text("pack/hall.yml"),
        format!("# Mine\n{HALL_DOORS}# Also mine\ntype: hall\n")
    );
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let project = Project::new();
    Room::hall().save(&project, "good");
    Room::closed().save(&project, "closed");
    project.write("bad.schem", "text");
    project.dg("doors detect .").fails_with(&["bad.schem", "no door was found in `closed`"]);
    assert!(project.path("good_door.yml").exists() && !project.path("closed_door.yml").exists());
}
