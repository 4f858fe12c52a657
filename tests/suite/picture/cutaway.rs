//! The isometric PNG.

use std::io::Cursor;

use dg::formats::Stamp;
use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, DataVersion, Grid, Scene, facts};
use dg::render::picture::{self, Label, Rgb, colour, known_colour};
use dg::seed::Seed;
use proptest::prelude::*;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u8>,
}

impl Picture {
    pub fn decode(file: &[u8]) -> Picture {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        Picture { width: frame.width as usize, height: frame.height as usize, pixels }
    }

    fn of(scene: &Scene) -> Picture {
        Picture::decode(&file(scene, &[], &Stamp::default()))
    }

    /// The pixels in which one channel is far stronger than the others.
    fn count(&self, channel: usize) -> usize {
        let is_vivid = |pixel: &&[u8]| {
            (0..3).all(|other| other == channel || pixel[channel] / 3 * 2 > pixel[other])
        };
        self.pixels.chunks(3).filter(|pixel| pixel[channel] > 60).filter(is_vivid).count()
    }
}

const RED: usize = 0;
const BLUE: usize = 2;

fn file(scene: &Scene, labels: &[Label], stamp: &Stamp) -> Vec<u8> {
    let mut file = Vec::new();
    picture::write(scene, labels, stamp, &mut file).unwrap();
    file
}

fn block(text: &str) -> BlockState {
    BlockState::parse(text).unwrap()
}

fn scene(pieces: &[(&Grid<BlockState>, Pos)]) -> Scene {
    let bounds =
        pieces.iter().map(|(grid, origin)| grid.bounds().moved(*origin)).reduce(Bounds::union);
    let mut scene =
        Scene::empty(DataVersion::V1_21_1, bounds.unwrap_or_default(), BlockState::air());
    for (grid, origin) in pieces {
        let tile = scene.blocks.add_tile(grid).unwrap();
        scene.blocks.place(tile, *origin);
    }
    scene
}

/// A closed stone box, 7 blocks a side, with the middle of its floor made of `floor`.
fn room(floor: &str) -> Grid<BlockState> {
    let mut grid = Grid::filled(Pos::ONE * 7, block("stone"));
    grid.fill(grid.bounds().grown(-1), BlockState::air());
    grid.fill(Bounds::new(Pos::new(2, 0, 2), Pos::new(2, 1, 2)), block(floor));
    grid
}

/// Four top faces at the closest zoom, each a diamond of 64 x 32 pixels.
const WHOLE_PATCH: usize = 4 * 64 * 32 / 2;

#[test]
fn a_closed_room_shows_its_floor() {
    assert_eq!(Picture::of(&scene(&[(&room("red_wool"), Pos::ZERO)])).count(RED), WHOLE_PATCH);
}

#[test]
fn a_back_wall_is_lowered_where_it_would_hide_the_room_behind() {
    let behind = room("red_wool");
    let ahead = room("blue_wool");
    let picture = Picture::of(&scene(&[
        (&behind, Pos::new(-7, -60, -513)),
        (&ahead, Pos::new(0, -60, -513)),
    ]));
    assert_eq!([picture.count(RED), picture.count(BLUE)], [WHOLE_PATCH; 2]);
}

#[test]
fn a_back_wall_that_hides_nothing_stands_and_a_front_wall_does_not() {
    let mut grid = room("stone");
    grid.set(Pos::new(0, 5, 3), block("red_wool"));
    grid.set(Pos::new(6, 5, 3), block("blue_wool"));
    let picture = Picture::of(&scene(&[(&grid, Pos::ZERO)]));
    assert_eq!([picture.count(RED), picture.count(BLUE)], [32 * 40, 0]);
}

#[test]
fn what_hung_from_the_roof_goes_with_it() {
    let mut grid = room("stone");
    grid.set(Pos::new(3, 5, 3), block("red_wall_banner"));
    grid.set(Pos::new(1, 3, 3), block("blue_wall_banner[facing=east]"));
    let picture = Picture::of(&scene(&[(&grid, Pos::ZERO)]));
    assert_eq!(picture.count(RED), 0);
    assert!(picture.count(BLUE) > 500);
}

#[test]
fn a_nearer_block_hides_a_farther_one_in_either_order() {
    let [red, blue] = ["red_wool", "blue_wool"].map(|name| Grid::filled(Pos::ONE, block(name)));
    // Five blocks across rise as far up the picture as four blocks of height.
    let far = (&red, Pos::ZERO);
    let near = (&blue, Pos::new(5, 4, 5));
    for pieces in [[far, near], [near, far]] {
        let picture = Picture::of(&scene(&pieces));
        assert_eq!([picture.count(RED), picture.count(BLUE)], [0, 64 * 32 / 2 + 2 * 32 * 40]);
    }
}

#[test]
fn rooms_a_world_apart_make_a_picture_of_bounded_size() {
    let grid = room("stone");
    let far = 29_000_000;
    let picture =
        Picture::of(&scene(&[(&grid, Pos::new(-far, 0, far)), (&grid, Pos::new(far, 0, -far))]));
    assert!(
        (4000..=8192).contains(&picture.width) && picture.height < 100,
        "{} x {}",
        picture.width,
        picture.height
    );
}

#[test]
fn nothing_to_draw_gives_a_blank_picture() {
    for scene in [scene(&[]), scene(&[(&Grid::filled(Pos::ONE, BlockState::air()), Pos::ZERO)])] {
        let picture = Picture::of(&scene);
        assert!(picture.pixels.chunks(3).all(|pixel| *pixel == picture.pixels[..3]));
    }
}

#[test]
fn the_stamp_is_found_again() {
    let stamp = Stamp { seed: Some(Seed::new("häuser & <b>")) };
    assert_eq!(Stamp::find(&file(&scene(&[]), &[], &stamp)), Some(stamp));
}

#[test]
fn each_label_looks_different_and_one_far_outside_does_no_harm() {
    let scene = scene(&[(&Grid::filled(Pos::ONE, block("stone")), Pos::ZERO)]);
    let labelled =
        |at, text: char| file(&scene, &[Label { at, text: text.into() }], &Stamp::default());
    let files: std::collections::HashSet<_> =
        ('0'..='9').map(|digit| labelled(Pos::UP, digit)).collect();
    assert_eq!(files.len(), 10);
    assert!(Picture::decode(&labelled(Pos::ONE * -30_000_000, 'é')).width < 200);
}

#[test]
fn every_vanilla_block_has_a_colour() {
    assert_eq!(
        Vec::from_iter(facts::block_names().filter(|name| known_colour(name).is_none())),
        [""; 0]
    );
}

#[test]
fn a_colour_follows_the_words_of_a_name() {
    let alike = [
        ("minecraft:dark_oak_stairs", "dark_oak_planks"),
        ("minecraft:red_sandstone_wall", "red_sand"),
        ("minecraft:stone_brick_slab", "stone"),
        ("minecraft:waxed_copper_lantern", "lantern"),
        ("minecraft:light_blue_bed", "light_blue_wool"),
        ("create:andesite_casing", "andesite"),
        ("biomesoplenty:fir_leaves", "oak_leaves"),
        ("quark:red_shingles", "red_wool"),
    ];
    alike.into_iter().for_each(|(one, other)| assert_eq!(colour(one), colour(other), "{one}"));
    let unlike: [Rgb; 5] =
        ["oak_planks", "dark_oak_planks", "oak_leaves", "mod:gizmo", "mod:widget"].map(colour);
    assert_eq!(std::collections::HashSet::from(unlike).len(), 5);
}

#[test]
fn every_vanilla_block_can_be_drawn() {
    let names = Vec::from_iter(facts::block_names());
    let mut grid = Grid::filled(Pos::new(names.len() as i32, 1, 1), BlockState::air());
    grid.palette = names.into_iter().map(block).collect();
    grid.cells = (0..grid.palette.len() as u16).collect();
    assert!(Picture::of(&scene(&[(&grid, Pos::ZERO)])).count(RED) > 50);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: prop::test_runner::RngSeed::Fixed(7), ..Default::default() })]

    #[test]
    fn a_picture_is_the_same_wherever_the_build_stands_and_on_any_number_of_threads(
        cells in prop::collection::vec(0..6u16, 4 * 5 * 3),
        origin in prop::array::uniform3(-1000..1000),
    ) {
        let palette = ["air", "air", "stone", "lantern", "oak_stairs[half=top]", "mod:thing[facing=up]"].map(block).into();
        let grid = Grid { size: Pos::new(4, 5, 3), palette, cells };
        let drawn = |origin: Pos, threads| {
            let scene = scene(&[(&grid, origin), (&grid, origin + Pos::new(3, 1, 0))]);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| file(&scene, &[], &Stamp::default()))
        };
        prop_assert!(drawn(Pos::ZERO, 1) == drawn(origin.into(), 3));
    }
}
