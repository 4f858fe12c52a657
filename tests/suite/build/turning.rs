//! Blocks, block entities and entities turn with their room.

use dg::geometry::{Pos, Pose, Rotation};
use dg::minecraft::Entity;
use dg::minecraft::nbt::{Fields, Value};
use dg::minecraft::snbt;
use dg::seed::Seed;
use rand::RngExt;

use super::built;
use crate::support::{Project, Room, gunzip, state};

const QUARTER: Rotation = Rotation::ALL[1];

#[test]
fn states_turn_clockwise_by_their_properties() {
    for (before, after) in [
        ("oak_stairs[facing=north,shape=inner_left]", "oak_stairs[facing=east,shape=inner_left]"),
        ("oak_stairs", "oak_stairs[facing=east]"),
        ("oak_log[axis=x]", "oak_log[axis=z]"),
        ("oak_log", "oak_log"),
        ("nether_portal", "nether_portal[axis=z]"),
        ("oak_sign[rotation=13]", "oak_sign[rotation=1]"),
        ("crafter[orientation=up_north]", "crafter[orientation=up_east]"),
        ("jigsaw[orientation=west_up]", "jigsaw[orientation=north_up]"),
        ("cobblestone_wall[north=tall,east=low]", "cobblestone_wall[east=tall,south=low]"),
        ("fire[west=true]", "fire[north=true]"),
        ("hopper[facing=down]", "hopper[facing=down]"),
        ("create:shaft[axis=z,facing=west,lit=true]", "create:shaft[axis=x,facing=north,lit=true]"),
    ] {
        assert_eq!(state(before).turned(QUARTER), state(after));
    }
}

#[test]
fn every_rail_shape_goes_round_its_own_cycle() {
    let cycles = [
        ["north_south", "east_west", "north_south", "east_west"],
        ["ascending_north", "ascending_east", "ascending_south", "ascending_west"],
        ["north_east", "south_east", "south_west", "north_west"],
    ];
    for (cycle, first, turns) in
        cycles.iter().flat_map(|cycle| (0..16).map(move |case| (cycle, case / 4, case % 4)))
    {
        let turned = state(&format!("rail[shape={}]", cycle[first])).turned(Rotation::ALL[turns]);
        assert_eq!(turned.get("shape"), Some(cycle[(first + turns) % 4]));
    }
}

#[test]
fn four_turns_make_none_for_every_block_and_for_random_rooms() {
    let mut stream = Seed::from(3).stream("turns");
    let all = Vec::from_iter(dg::minecraft::facts::block_names().map(state));
    for block in &all {
        let version = dg::minecraft::facts::block(block.id()).unwrap().versions.start;
        let round = (0..4).fold(block.clone(), |block, _| block.turned(QUARTER));
        assert_eq!(round.completed(version), block.completed(version));
        assert_eq!(
            block.turned(Rotation::ALL[2]).completed(version),
            block.turned(QUARTER).turned(QUARTER).completed(version)
        );
    }
    for _ in 0..20 {
        let size: [i32; 3] = std::array::from_fn(|_| stream.random_range(1..9));
        let mut blocks = Room::solid(size).volume.blocks;
        blocks.bounds().cells().for_each(|cell| {
            blocks.set(cell, state(&format!("mod:b{}", stream.random_range(0..9))))
        });
        assert_eq!(
            (0..4).fold(blocks.clone(), |blocks, _| blocks.turned(QUARTER, Clone::clone)),
            blocks
        );
        let cell = Pos::from_index(stream.random_range(0..blocks.cells.len()), blocks.size);
        for turn in Rotation::ALL {
            assert_eq!(
                blocks.turned(turn, Clone::clone).get(turn.cell(cell, blocks.size)),
                blocks.get(cell)
            );
        }
    }
}

#[test]
fn a_filled_chest_and_a_hives_flower_follow_their_room() {
    let room = Room::hollow([5, 4, 9]).block_with(
        [1, 1, 2],
        "chest[facing=south]",
        "{Items: [{Slot: 3b, id: stick, count: 2}]}",
    );
    let volume = built(&room.block_with([3, 1, 1], "beehive", "{flower_pos: [I; 1, 1, 7]}"), 90);
    let [chest, hive] = &volume.block_entities[..] else { panic!("{:?}", volume.block_entities) };
    assert_eq!(
        (volume.size(), chest.pos, chest.data.list("Items").len()),
        (Pos::new(9, 4, 5), Pos::new(6, 1, 1), 1)
    );
    assert_eq!(volume.blocks.get(chest.pos), Some(&state("chest[facing=west]")));
    assert_eq!(hive.data.cell("flower_pos"), Some(Pos::new(1, 1, 1)));
}

fn turned(id: &str, pos: [f64; 3], data: &str) -> Entity {
    Entity::new(id, pos, snbt::parse(data).unwrap()).placed(Pose {
        size: Pos::new(9, 9, 11),
        rotation: QUARTER,
        origin: Pos::ZERO,
    })
}

#[test]
fn frames_turn_on_all_six_faces() {
    for (facing, after, item_rotation) in
        [(0, 0, 7), (1, 1, 3), (2, 5, 1), (3, 4, 1), (4, 2, 1), (5, 3, 1)]
    {
        let data = format!(
            "{{Facing: {facing}b, TileX: 2, TileY: 3, TileZ: 4, ItemRotation: 1b, Item: {{id: stick}}}}"
        );
        let frame = turned("item_frame", [2.5, 3.5, 4.5], &data);
        assert_eq!(
            (frame.data.int("Facing"), frame.data.int("ItemRotation")),
            (Some(after), Some(item_rotation))
        );
        assert_eq!((frame.tile(), frame.pos), (Some(Pos::new(6, 3, 2)), [6.5, 3.5, 2.5]));
    }
}

#[test]
fn paintings_of_even_sizes_keep_their_tile_on_each_wall() {
    // The centre of one that is 2 x 2 or 4 x 3, hung in the cell (4, 3, 5), for each facing.
    let centres = [[5.0, 5.03125], [4.96875, 6.0], [4.0, 5.96875], [4.03125, 5.0]];
    for (facing, ([x, z], y)) in centres
        .into_iter()
        .enumerate()
        .flat_map(|(facing, at)| [4.0, 3.5].map(|y| (facing, (at, y))))
    {
        let room = Room::hollow([9, 9, 11]).entity(
            "painting",
            [x, y, z],
            &format!("{{facing: {facing}b, TileX: 4, TileY: 3, TileZ: 5}}"),
        );
        let painting = &built(&room, 90).entities[0];
        assert_eq!(
            (painting.tile(), painting.data.int("facing")),
            (Some(Pos::new(5, 3, 4)), Some((facing as i32 + 1) % 4))
        );
        assert_eq!(painting.pos, [11.0 - z, y, x]);
    }
}

#[test]
fn passengers_motion_and_leashes_turn() {
    let rider = "{id: skeleton, Pos: [2.5d, 2.0d, 4.5d], Rotation: [300f, 10f]}";
    let horse = turned(
        "horse",
        [2.5, 1.0, 4.5],
        &format!("{{Motion: [1d, 0d, 0d], leash: [I; 1, 1, 1], Passengers: [{rider}]}}"),
    );
    let Value::Compound(rider) = &horse.data.list("Passengers")[0] else { panic!() };
    assert_eq!(
        (horse.data.point("Motion"), horse.data.cell("leash")),
        (Some([0.0, 0.0, 1.0]), Some(Pos::new(9, 1, 1)))
    );
    assert_eq!(
        (rider.point("Pos"), rider.list("Rotation")),
        (Some([6.5, 2.0, 2.5]), &[Value::Float(30.0), Value::Float(10.0)][..])
    );
}

#[test]
fn copies_of_an_entity_share_no_uuid() {
    let project = Project::grid_pack("structureChoose: {closet: {count: 3}}");
    let mut room = Room::cell("x-").entity("armor_stand", [2.5, 1.0, 2.5], "{}");
    room.volume.entities[0]
        .data
        .set("UUID", Value::IntArray(fastnbt::IntArray::new(vec![1, 2, 3, 4])));
    project.room("closet", &room).dg("build pack").succeeds();
    let mentions = |name: &str| {
        gunzip(&project.read(name)).windows(4).filter(|bytes| bytes == b"UUID").count()
    };
    assert_eq!(
        (
            mentions("pack/closet.schem"),
            mentions("dungeon.schem"),
            project.volume("dungeon.schem").entities.len()
        ),
        (1, 0, 3)
    );
}
