//! Litematica and structure files.

use dg::formats::{self, Opened, Stamp, litematic, structure};
use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Compound, Fields};
use dg::minecraft::{BlockEntity, BlockState, Entity, Grid, Scene, Volume};
use proptest::prelude::*;

use super::{nbt, state, version};

type Writer = fn(&Scene, &Stamp, &mut Vec<u8>) -> anyhow::Result<()>;
const WRITERS: [Writer; 2] = [litematic::write, structure::write];

fn written(scene: &Scene, write: Writer) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(scene, &Stamp::default(), &mut bytes).unwrap();
    bytes
}

fn open(text: &str) -> Result<Opened, dg::diagnostic::Diagnostic> {
    formats::open(&fastnbt::to_bytes(&nbt(text)).unwrap())
}

fn cells(grid: &Grid<BlockState>) -> Vec<&BlockState> {
    (0..grid.cells.len()).map(|index| grid.at_index(index)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn blocks_survive_both_formats_at_any_palette_size(sides in [1..9, 1..5, 1..9], kinds in 1..300_usize, stride in 1..50_usize) {
        let size = Pos::from(sides);
        let modded = (0..kinds).map(|kind| state(&format!("mod:block{kind}")));
        let palette = Vec::from_iter([BlockState::air(), BlockState::structure_void()].into_iter().chain(modded));
        let ids = (0..size.cell_count()).map(|index| (index * stride % palette.len()) as u16).collect();
        let volume = Volume::of_blocks(Grid { size, palette, cells: ids }, version("1.21.4"));
        for write in WRITERS {
            let read = formats::open(&written(&Scene::of_volume(&volume).unwrap(), write)).unwrap().volume;
            prop_assert_eq!(cells(&read.blocks), cells(&volume.blocks));
        }
    }
}

#[test]
fn rooms_far_apart_keep_their_places_and_contents() {
    let bounds = Bounds::new(Pos::new(-40, 60, -300), Pos::new(101, 9, 333));
    let mut scene = Scene::empty(version("1.21.4"), bounds, BlockState::air());
    let tile =
        scene.blocks.add_tile(&Grid::filled(Pos::ONE * 5, state("barrel[facing=up]"))).unwrap();
    let far = bounds.size - Pos::ONE * 5;
    [bounds.min, bounds.min + far].into_iter().for_each(|origin| scene.blocks.place(tile, origin));
    scene.block_entities.push(BlockEntity::new(
        "barrel",
        bounds.max(),
        nbt(r#"{LootTable: "a:b"}"#),
    ));
    scene.entities.push(Entity::new(
        "item_frame",
        [-37.5, 62.5, -297.9],
        nbt("{TileX: -38, TileY: 62, TileZ: -298}"),
    ));
    for write in WRITERS {
        let bytes = written(&scene, write);
        let Opened { volume, warnings, .. } = formats::open(&bytes).unwrap();
        let filled = volume
            .blocks
            .bounds()
            .cells()
            .filter(|cell| !volume.blocks.get(*cell).unwrap().is_blank());
        let rooms = [Pos::ZERO, far].map(|corner| Bounds::new(corner, Pos::ONE * 5));
        assert_eq!(
            filled.filter(|cell| rooms.iter().any(|room| room.contains(*cell))).count(),
            250
        );
        assert_eq!(
            volume.blocks.per_cell(BlockState::is_blank).iter().filter(|blank| !**blank).count(),
            250
        );
        assert_eq!(
            volume.block_entities,
            [BlockEntity::new("barrel", bounds.size - Pos::ONE, nbt(r#"{LootTable: "a:b"}"#))]
        );
        assert_eq!(volume.entities[0].tile(), Some(Pos::ONE * 2));
        assert!(warnings.is_empty() && Stamp::find(&bytes).is_some());
    }
}

#[test]
fn a_litematica_palette_starts_with_air_even_when_the_outside_is_void() {
    let volume =
        Volume::of_blocks(Grid::filled(Pos::ONE, BlockState::structure_void()), version("1.21.4"));
    let root: Compound =
        formats::nbt::decode_file(&written(&Scene::of_volume(&volume).unwrap(), WRITERS[0]))
            .unwrap();
    let palette =
        root.compound("Regions").unwrap().compound("Dungeon").unwrap().list("BlockStatePalette");
    assert_eq!(BlockState::from_nbt(&palette[0]), Some(BlockState::air()));
}

const TWO_REGIONS: &str = r#"{MinecraftDataVersion: 3465, Regions: {
    a: {Position: {x: 1, y: 0, z: 0}, Size: {x: -2, y: 1, z: 1}, BlockStates: [L; 9L],
        BlockStatePalette: [{Name: "air"}, {Name: "stone"}, {Name: "chest"}],
        TileEntities: [{x: 1, y: 0, z: 0}], Entities: [{id: "pig", Pos: [-0.5d, 0d, 0.5d]}]},
    b: {Position: {x: 3, y: 0, z: 0}, Size: {x: 1, y: 1, z: 1}, BlockStates: [L; 1L],
        BlockStatePalette: [{Name: "air"}, {Name: "dirt"}]}}}"#;

#[test]
fn litematica_regions_join_and_may_reach_backwards() {
    let volume = open(TWO_REGIONS).unwrap().volume;
    assert_eq!(
        cells(&volume.blocks),
        ["stone", "chest", "structure_void", "dirt"].map(state).each_ref()
    );
    assert_eq!(volume.block_entities, [BlockEntity::new("chest", Pos::new(1, 0, 0), nbt("{}"))]);
    assert_eq!(volume.entities[0].pos, [0.5, 0.0, 0.5]);
}

const STRUCTURE: &str = r#"{DataVersion: 3465, size: [2, 1, 1], palettes: [[{Name: "stone"}], [{Name: "dirt"}]],
    blocks: [{pos: [1, 0, 0], state: 0}], entities: [{pos: [0.5d, 0d, 0.5d], blockPos: [0, 0, 0],
    nbt: {id: "cow", Pos: [100.5d, 64d, -7.5d], Leash: {X: 101, Y: 64, Z: -8}}}]}"#;

#[test]
fn a_structure_has_voids_where_it_lists_nothing_and_its_leashes_follow_it() {
    let Opened { volume, warnings, .. } = open(STRUCTURE).unwrap();
    assert_eq!(cells(&volume.blocks), ["structure_void", "stone"].map(state).each_ref());
    assert_eq!(volume.entities[0].data.compound("Leash"), Some(&nbt("{X: 1, Y: 0, Z: 0}")));
    assert!(warnings[0].message.contains("2 palettes"));
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let cases = [
        (TWO_REGIONS.replace("9L", "15L"), "lacks the id 3"),
        (TWO_REGIONS.replace("x: -2", "x: -200"), "fewer blocks"),
        (TWO_REGIONS.replace("x: 3, y: 0, z: 0", "x: 9000, y: 900, z: 9000"), "past the limit"),
        (STRUCTURE.replace("state: 0", "state: 1"), "palette lacks"),
        (STRUCTURE.replace("pos: [1, 0, 0]", "pos: [2, 0, 0]"), "outside its size"),
    ];
    for (text, cause) in cases {
        let error = open(&text).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}
