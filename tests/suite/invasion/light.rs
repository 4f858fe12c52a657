//! Light, on worked cases and against plain relaxation.

use dg::geometry::{Bounds, Facing, Pos};
use dg::minecraft::light::{Light, LightVolume, Optics, darkness};
use dg::minecraft::{BlockState, Grid};
use dg::seed::Seed;
use dg::simulate::invasion::Land;
use rand::RngExt;

use super::fixture::{AT, field, state};

fn lit(blocks: Grid<BlockState>) -> impl Fn(Pos) -> Light {
    let site = Land::of_blocks(blocks, AT).unwrap().site(16, 16).unwrap();
    move |cell| site.light(cell).unwrap()
}

fn roofed(block: &str) -> Grid<BlockState> {
    let mut blocks = field();
    blocks.fill(Bounds::new(Pos::new(0, 4, 0), Pos::new(25, 1, 25)), state(block));
    blocks
}

#[test]
fn open_ground_is_at_9_at_dusk_and_first_reaches_7_at_tick_13188() {
    let level = |time| Light::DAY.level(darkness(time));
    assert_eq!([6000, 13_000, 18_000, 24_000 + 13_000].map(level), [15, 9, 4, 9]);
    assert_eq!((13_000..).find(|time| level(*time) <= 7), Some(13_188));
    assert_eq!(Light::new(15, 6).level(11), 6);
}

#[test]
fn a_torch_loses_one_level_for_each_step_and_goes_round_walls() {
    let mut blocks = roofed("stone");
    blocks.set(AT, state("torch"));
    blocks.fill(Bounds::new(AT + Pos::new(1, 0, -1), Pos::new(1, 3, 3)), state("stone"));
    let light = lit(blocks);
    let offsets = [Pos::ZERO, Pos::new(-3, 1, 2), Pos::new(2, 0, 0), Pos::new(-12, 0, 2)];
    assert_eq!(offsets.map(|offset| light(AT + offset).block()), [14, 8, 8, 0]);
}

#[test]
fn roofs_let_the_sky_through_by_what_they_are_made_of() {
    let roofs = [
        "glass",
        "oak_leaves",
        "water",
        "stone",
        "tinted_glass",
        "oak_slab",
        "oak_slab[type=top]",
        "oak_stairs",
        "mod:ore",
    ];
    assert_eq!(roofs.map(|roof| lit(roofed(roof))(AT).sky()), [15, 11, 11, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn lamps_shine_by_their_state() {
    let lamps = [
        ("redstone_lamp", 0),
        ("redstone_lamp[lit=true]", 15),
        ("campfire[lit=false]", 0),
        ("soul_campfire[lit=true]", 10),
        ("furnace[lit=true]", 13),
        ("red_candle[candles=3,lit=true]", 9),
        ("light[level=4]", 4),
        ("weathered_copper_bulb[lit=true]", 8),
        ("respawn_anchor[charges=2]", 7),
        ("glow_lichen[up=true]", 7),
        ("glow_lichen", 0),
        ("mod:brass_torch", 14),
    ];
    for (lamp, level) in lamps {
        assert_eq!(Optics::of(&state(lamp)).gives, level, "{lamp}");
    }
}

#[test]
fn blocks_dim_light_by_their_state() {
    let blocks = [
        ("snow[layers=7]", 0),
        ("snow[layers=8]", 15),
        ("oak_slab[type=double]", 15),
        ("piston[extended=false]", 15),
        ("piston[extended=true]", 0),
        ("ladder[waterlogged=true]", 1),
        ("waxed_copper_grate[waterlogged=true]", 0),
        ("dead_fire_coral_fan", 1),
        ("dead_fire_coral_fan[waterlogged=false]", 0),
        ("sculk_vein[down=true]", 0),
    ];
    for (block, level) in blocks {
        assert_eq!(Optics::of(&state(block)).takes, level, "{block}");
    }
}

#[test]
fn two_shapes_stop_light_if_they_close_a_face_between_them() {
    let pairs = [
        ("oak_slab[type=bottom]", "oak_slab[type=bottom]", true),
        ("oak_slab[type=bottom]", "oak_slab[type=top]", false),
        ("snow[layers=3]", "oak_slab[type=top]", true),
        ("snow[layers=4]", "oak_slab[type=top]", false),
        ("oak_stairs[facing=north]", "oak_stairs[facing=south]", false),
        ("oak_stairs[facing=north,shape=inner_right]", "air", false),
        ("oak_stairs[facing=north,shape=outer_left]", "oak_stairs[facing=south]", true),
        ("piston[extended=true,facing=up]", "piston_head[facing=up]", false),
        ("piston[extended=true,facing=up]", "piston_head[facing=down]", true),
        ("air", "oak_shelf[facing=east]", false),
        ("air", "oak_shelf[facing=north]", true),
    ];
    for (west, east, passes) in pairs {
        let palette = ["torch", west, east].map(|block| Optics::of(&state(block)));
        let light = LightVolume { size: Pos::new(3, 1, 1), cells: &[0, 1, 2], palette: &palette }
            .light(&[false; 3]);
        assert_eq!((light[1].block(), light[2].block() > 0), (13, passes), "{west} and {east}");
    }
}

#[test]
fn a_roof_far_above_the_sampled_heights_still_shades() {
    let mut blocks = Grid::filled(Pos::new(25, 90, 25), BlockState::air());
    blocks.fill(Bounds::of_size(Pos::new(25, 1, 25)), state("stone"));
    blocks.fill(Bounds::new(Pos::new(0, 88, 0), Pos::new(15, 1, 25)), state("stone"));
    assert_eq!(lit(blocks)(AT).sky(), 12);
}

#[test]
fn light_agrees_with_relaxing_every_cell_until_nothing_changes() {
    let kinds = [
        ("air", 0, 0),
        ("stone", 0, 15),
        ("oak_leaves", 0, 1),
        ("glowstone", 15, 15),
        ("redstone_torch", 7, 0),
    ];
    for seed in 0..4 {
        let mut stream = Seed::from(seed).stream("blocks");
        let size = Pos::new(15, 9, 14);
        let kind = |_| {
            [0, 1, 2, 3, 4]
                [[110, 190, 198, 199].partition_point(|edge| *edge <= stream.random_range(0..200))]
        };
        let mut cells: Vec<u16> = (0..size.cell_count()).map(kind).collect();
        [AT, AT + Pos::UP].into_iter().for_each(|cell| cells[cell.index_in(size)] = 0);
        let blocks = Grid { size, palette: kinds.to_vec(), cells };
        let area = Bounds::of_size(size + Pos::UP);
        let light = lit(blocks.map(|(name, ..)| state(name)));
        let kind = |cell| blocks.get(cell).copied().unwrap_or(kinds[0]);
        let sees_sky = |cell: Pos| (cell.y..size.y).all(|y| kind(Pos { y, ..cell }).2 == 0);
        let relax = |mut levels: Vec<u8>| {
            for cell in (0..15).flat_map(|_| area.cells()) {
                let beside = Facing::ALL
                    .map(|facing| cell + facing.step())
                    .into_iter()
                    .filter(|other| area.contains(*other));
                let brightest =
                    beside.map(|other| levels[other.index_in(area.size)]).max().unwrap();
                let own = &mut levels[cell.index_in(area.size)];
                *own = brightest.saturating_sub(kind(cell).2.max(1)).max(*own);
            }
            levels
        };
        let sky = relax(area.cells().map(|cell| 15 * u8::from(sees_sky(cell))).collect());
        let block = relax(area.cells().map(|cell| kind(cell).1).collect());
        for (index, cell) in area.cells().enumerate() {
            assert_eq!(light(cell), Light::new(sky[index], block[index]), "seed {seed} at {cell}");
        }
    }
}
