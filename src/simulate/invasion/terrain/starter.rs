//! The starter landscape: wooded hills and ponds around a torch-lit fort with four open gates.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64;

use crate::geometry::{Bounds, Pos};
use crate::minecraft::{BlockState, Grid};

/// The middle of the fort's yard.
pub const HOME: Pos = Pos::new(0, 65, 0);
pub const EDGE: i32 = 1024;
pub const HEIGHTS: RangeInclusive<i32> = 32..=95;

const WATER_LEVEL: i32 = 61;
/// From the middle of the yard to the wall.
const FORT: i32 = 8;
/// Each square of this size may have a tree.
const PLOT: i32 = 9;
/// A hollow with no way out, such as lie under any real landscape.
const CAVE: Bounds = Bounds::new(Pos::new(41, 51, -6), Pos::new(14, 3, 12));

#[derive(Clone, Copy)]
enum Block {
    Stone = 1,
    Grass,
    Sand,
    Water,
    Log,
    Leaves,
    Bricks,
    Planks,
    Torch,
}

const PALETTE: [&str; 10] = [
    "air",
    "stone",
    "grass_block",
    "sand",
    "water",
    "oak_log",
    "oak_leaves",
    "stone_bricks",
    "oak_planks",
    "torch",
];

pub fn landscape(bounds: Bounds) -> Grid<BlockState> {
    let columns = Bounds::new(bounds.min, Pos { y: 1, ..bounds.size }).cells();
    let heights: Vec<i32> = columns.map(|column| height(column.x, column.z)).collect();
    let mut cells = Vec::with_capacity(bounds.size.cell_count());
    for y in bounds.min.y..bounds.end().y {
        cells.extend(heights.iter().map(|&top| match top - y {
            1.. => Block::Stone as u16,
            0 if top <= WATER_LEVEL => Block::Sand as u16,
            0 => Block::Grass as u16,
            _ => Block::Water as u16 * u16::from(y <= WATER_LEVEL),
        }));
    }
    let mut put = |area: Bounds, id: u16| {
        for cell in area.intersection(bounds).into_iter().flat_map(Bounds::cells) {
            cells[(cell - bounds.min).index_in(bounds.size)] = id;
        }
    };
    put(CAVE, 0);
    let plots = |low: i32, high: i32| low.div_euclid(PLOT)..=high.div_euclid(PLOT);
    let woods = plots(bounds.min.z, bounds.max().z).flat_map(|z| {
        plots(bounds.min.x, bounds.max().x).filter_map(move |x| tree(x, z)).flatten()
    });
    woods.chain(fort()).for_each(|(area, block)| put(area, block as u16));
    Grid {
        size: bounds.size,
        palette: PALETTE.iter().map(|name| BlockState::new(name, [])).collect(),
        cells,
    }
}

/// From 0 to 255, and the same for the same place.
fn streams(x: i32, z: i32, purpose: u8) -> i32 {
    let [a, b, c, d] = x.to_le_bytes();
    let [e, f, g, h] = z.to_le_bytes();
    (xxh3_64(&[a, b, c, d, e, f, g, h, purpose]) & 255) as i32
}

/// From -128 to 127: random values at the corners of squares, blended in between.
fn swell(x: i32, z: i32, span: i32) -> i32 {
    let blend = |from: i32, to: i32, at: i32| from + (to - from) * at.rem_euclid(span) / span;
    let west = x.div_euclid(span);
    let north = z.div_euclid(span);
    let along = |row| blend(streams(west, row, span as u8), streams(west + 1, row, span as u8), x);
    blend(along(north), along(north + 1), z) - 128
}

/// No slope is too steep to walk, and the land levels out toward the fort.
fn height(x: i32, z: i32) -> i32 {
    let relief = 3 * swell(x, z, 47) + swell(x, z, 19);
    let distance = ((x * x + z * z).isqrt() - 2 * FORT).clamp(0, 24);
    HOME.y - 1 + (relief * distance / 24 + 32).div_euclid(52)
}

/// A tree stays within its plot.
fn tree(plot_x: i32, plot_z: i32) -> Option<[(Bounds, Block); 3]> {
    let x = plot_x * PLOT + 3 + streams(plot_x, plot_z, 1) % 3;
    let z = plot_z * PLOT + 3 + streams(plot_x, plot_z, 2) % 3;
    let root = Pos::new(x, height(x, z) + 1, z);
    let is_wooded = streams(plot_x, plot_z, 3) < 95 + swell(x, z, 61);
    let crown = |radius: i32, rise: i32| {
        (
            Bounds::new(
                root + Pos::new(-radius, rise, -radius),
                Pos::new(2 * radius + 1, 2, 2 * radius + 1),
            ),
            Block::Leaves,
        )
    };
    (is_wooded && root.y > WATER_LEVEL + 1 && x.abs().max(z.abs()) > 2 * FORT)
        .then(|| [crown(2, 4), crown(1, 6), (Bounds::new(root, Pos::new(1, 6, 1)), Block::Log)])
}

fn fort() -> impl Iterator<Item = (Bounds, Block)> {
    let grounds =
        Bounds::spanning(Pos::new(-2 * FORT, 0, -2 * FORT), Pos::new(2 * FORT, 0, 2 * FORT));
    let yard = Bounds::spanning(HOME - Pos::new(FORT, 1, FORT), HOME + Pos::new(FORT, -1, FORT));
    let works = grounds.cells().filter_map(|Pos { x, z, .. }| {
        let far = x.abs().max(z.abs());
        let near = x.abs().min(z.abs());
        let foot = Pos::new(x, height(x, z) + 1, z);
        match (far, x % 5, z % 5) {
            (FORT, ..) => {
                (near > 1).then_some((Bounds::new(foot, Pos::new(1, 4, 1)), Block::Bricks))
            }
            (1.., 0, 0) => Some((Bounds::new(foot, Pos::ONE), Block::Torch)),
            _ => None,
        }
    });
    [(yard, Block::Planks)].into_iter().chain(works)
}
