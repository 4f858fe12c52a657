//! Worlds as terrain, from 1.12.2 and from today.

use dg::geometry::{Bounds, Pos};
use dg::minecraft::light::Light;
use dg::minecraft::nbt::{Compound, Fields, Value, compound};
use dg::minecraft::{BlockState, DataVersion};
use dg::simulate::invasion::{Land, Stand};
use dg::world::Dimension;
use fastnbt::{ByteArray, IntArray};

use super::fixture::state;
use crate::world::fixture::{Save, V1_19_3, V26_1, ZLIB};

fn open(save: &Save, at: Option<&str>) -> Result<(Land, String), String> {
    let at = at.map(|at| at.parse::<Stand>().unwrap());
    let opened = Land::open(Some(&save.path("")), Dimension::default(), at);
    opened.map(|(land, warnings)| (land, warnings.to_string())).map_err(|fault| fault.to_string())
}

fn bytes(bytes: impl IntoIterator<Item = u8>) -> Value {
    Value::ByteArray(ByteArray::new(bytes.into_iter().map(|byte| byte as i8).collect()))
}

/// Section 4 of a 1.12.2 chunk: a floor of grass at height 64, with these numbers and data values
/// in a row on it. The sky light of that row counts up from 0, and its block light down from 15.
fn numeric_section(row: &[(u16, u8)]) -> Compound {
    let cell = |index: usize| {
        if index < 256 { (2, 0) } else { row.get(index - 256).copied().unwrap_or((0, 0)) }
    };
    let nibbles = |of: &dyn Fn(usize) -> u8| {
        bytes((0..2048).map(|pair| of(2 * pair) | of(2 * pair + 1) << 4))
    };
    compound([
        ("Y", Value::Byte(4)),
        ("Blocks", bytes((0..4096).map(|index| cell(index).0 as u8))),
        ("Add", nibbles(&|index| (cell(index).0 >> 8) as u8)),
        ("Data", nibbles(&|index| cell(index).1)),
        ("SkyLight", nibbles(&|index| index as u8 & 15)),
        ("BlockLight", nibbles(&|index| !index as u8 & 15)),
    ])
}

/// With one chunk, at x -16 and z 32.
fn numeric_world(section: Compound) -> Save {
    let save = Save::empty();
    save.write_level("{DataVersion: 1343, SpawnX: -8, SpawnY: 70, SpawnZ: 40}");
    let level = compound([
        ("xPos", Value::Int(-1)),
        ("zPos", Value::Int(2)),
        ("Sections", Value::List(vec![Value::Compound(section)])),
    ]);
    save.put("region", (-1, 2), &compound([("Level", Value::Compound(level))]));
    save
}

fn first_row(save: &Save, length: i32) -> Vec<BlockState> {
    let site = open(save, None).unwrap().0.site(10, 4).unwrap();
    (0..length).map(|x| site.block(Pos::new(x - 16, 65, 32)).unwrap().clone()).collect()
}

#[test]
fn numeric_ids_become_blocks_of_the_same_shape_and_unknown_ones_are_solid() {
    let row = [
        ((9, 0), "water"),
        ((44, 8), "stone_slab[type=top]"),
        ((50, 5), "torch"),
        ((65, 4), "ladder[facing=west]"),
        ((78, 2), "snow[layers=3]"),
        ((109, 6), "stone_brick_stairs[facing=south,half=top]"),
        ((139, 0), "cobblestone_wall"),
        ((171, 3), "white_carpet"),
        ((197, 5), "dark_oak_door[facing=south,open=true]"),
        ((219, 0), "white_shulker_box"),
        ((251, 0), "stone"),
        ((256 + 50, 0), "stone"),
        ((4000, 9), "stone"),
    ];
    let save = numeric_world(numeric_section(&row.map(|(number, _)| number)));
    assert_eq!(first_row(&save, 13), row.map(|(_, name)| state(name)));
}

#[test]
fn every_numeric_id_is_a_block_that_the_game_has() {
    for first in (0..256).step_by(16) {
        let row = Vec::from_iter((first..first + 16).map(|number| (number, 0)));
        for block in first_row(&numeric_world(numeric_section(&row)), 16) {
            assert!(
                dg::minecraft::facts::block(block.id()).is_some_and(|known| known.allows(&block)),
                "{block}"
            );
        }
    }
}

#[test]
fn sections_with_a_list_of_ids_index_into_it() {
    let mut section = numeric_section(&[(0, 1), (0, 2)]);
    let mut ids = vec![0; 33];
    (ids[1], ids[2], ids[32]) = (50 << 4, 70_000 << 4, 1 << 4);
    section.set("Palette", Value::IntArray(IntArray::new(ids)));
    assert_eq!(first_row(&numeric_world(section), 3), ["torch", "stone", "air"].map(state));
}

#[test]
fn a_numeric_world_keeps_its_stored_light_and_its_players_start_at_the_spawn() {
    let save = numeric_world(numeric_section(&[]));
    let (land, warnings) = open(&save, None).unwrap();
    assert_eq!((land.at(), warnings.as_str()), (Pos::new(-8, 65, 40), ""));
    let site = land.site(10, 16).unwrap();
    let cells = [Pos::new(-13, 65, 33), Pos::new(-4, 79, 40), Pos::new(-13, 81, 33)];
    assert_eq!(
        cells.map(|cell| site.light(cell).unwrap()),
        [Light::new(3, 12), Light::new(12, 3), Light::DAY]
    );
}

#[test]
fn a_damaged_numeric_section_is_an_error_that_names_its_file() {
    let mut section = numeric_section(&[]);
    section.set("Blocks", bytes([1; 100]));
    let error = open(&numeric_world(section), Some("-8,65,40")).err().unwrap();
    assert!(error.contains("4,096 numbered blocks") && error.contains("r.-1.0.mca"), "{error}");
}

#[test]
fn a_modern_world_is_lit_from_its_blocks_and_only_the_chunks_in_range_are_read() {
    for (version, folder) in [(V1_19_3, "region"), (V26_1, "dimensions/minecraft/overworld/region")]
    {
        let save = Save::of_stone(version, 2);
        let mut hut = dg::minecraft::Grid::filled(Pos::new(5, 4, 5), state("stone"));
        hut.fill(Bounds::new(Pos::ONE, Pos::new(3, 2, 3)), state("cave_air"));
        hut.set(Pos::ONE, state("torch"));
        save.paste(
            &crate::world::fixture::scene_of(&hut, version, Pos::ZERO),
            Pos::new(-2, 32, -2),
        )
        .unwrap();
        save.put_all(folder, [((4, 0), ZLIB, b"not a chunk".to_vec())]);
        let land = open(&save, Some("5,32,5")).unwrap().0;
        let site = land.site(20, 4).unwrap();
        assert_eq!(
            [Pos::new(1, 33, 1), land.at()].map(|cell| site.light(cell).unwrap()),
            [Light::new(0, 10), Light::DAY]
        );
        assert!(land.site(64, 4).is_err());
    }
}

#[test]
fn players_are_put_on_the_ground_and_never_on_land_that_is_not_generated() {
    let save = Save::of_stone(DataVersion::V1_21_1, 2);
    let stand = |at| {
        open(&save, Some(at))
            .map(|(land, warnings)| (land.at(), warnings.contains("nobody can stand")))
    };
    let ground = Pos::new(-4, 32, 5);
    let places = ["-4,32,5", "-3.5 / 32.0 / 5.9", "-4,5", "-4,90,5", "-4,28,5"];
    assert_eq!(
        places.map(|at| stand(at).unwrap()),
        [false, false, false, true, true].map(|is_moved| (ground, is_moved))
    );
    let error = stand("500,32,5").unwrap_err();
    assert!(
        error.contains("(500, 32, 5) is outside the terrain")
            && error.contains("there is land at --at 8,8"),
        "{error}"
    );
}
