//! Light: what each block gives and takes, how it spreads, and how the sky dims at night.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::movement::{Footing, Medium};
use super::{BlockState, facts};
use crate::geometry::{Facing, Pos};

pub const MAX_LEVEL: u8 = 15;
/// What the sky loses at midnight.
pub const MAX_DARKNESS: u8 = 11;

/// The light in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light(u8);

impl Light {
    /// Under the open sky.
    pub const DAY: Light = Light::new(MAX_LEVEL, 0);

    pub const fn new(sky: u8, block: u8) -> Light {
        Light(sky << 4 | block & 15)
    }

    pub fn sky(self) -> u8 {
        self.0 >> 4
    }

    pub fn block(self) -> u8 {
        self.0 & 15
    }

    /// What a mob meets when the sky has lost `darkness`.
    pub fn level(self, darkness: u8) -> u8 {
        self.block().max(self.sky().saturating_sub(darkness))
    }
}

/// The light that a clear sky has lost at a time, in ticks from 06:00.
pub fn darkness(time: u64) -> u8 {
    let from_noon = ((time + 18_000) % 24_000) as f64 / 24_000.0;
    let sun = from_noon + ((1.0 - libm::cos(PI * from_noon)) / 2.0 - from_noon) / 3.0;
    let brightness = (2.0 * libm::cos(TAU * sun) + 0.5).clamp(0.0, 1.0);
    (f64::from(MAX_DARKNESS) * (1.0 - brightness)) as u8
}

/// [`darkness`] at each whole second of the day.
pub static DARKNESS_BY_SECOND: LazyLock<[u8; 1200]> =
    LazyLock::new(|| std::array::from_fn(|second| darkness(20 * second as u64)));

/// What a block does to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Optics {
    pub gives: u8,
    /// Leaves and water take 1, which only the sky's light notices: all other light loses that much in any cell.
    pub takes: u8,
    /// A bit for each [`Facing`] whose face it covers, as a slab covers one.
    closed: u8,
}

impl Optics {
    /// A mod's block is opaque if it is shaped like a cube. If it is named like a vanilla lamp, it shines like one.
    pub fn of(state: &BlockState) -> Optics {
        if state.is_nothing() {
            return Optics::default();
        }
        let footing = Footing::of(state);
        let (gives, takes) = match facts::block(state.id()) {
            Some(block) => (emission(state, block.light), block.opacity),
            None => match state.name().rsplit('_').next() {
                Some("torch") => (14, 0),
                Some("lantern") => (MAX_LEVEL, 0),
                Some("glass") => (0, 0),
                Some("leaves") => (0, 1),
                _ => (0, if footing.shape.is_cube { MAX_LEVEL } else { 0 }),
            },
        };
        let takes = match state.get("type") {
            Some("double") => MAX_LEVEL,
            _ => takes.max(u8::from(footing.medium == Medium::Water)),
        };
        Optics { gives, takes, closed: closed_faces(state) }
    }

    /// Whether the sky's full light goes straight through it.
    pub fn is_clear(self) -> bool {
        self.takes == 0 && !self.closes(Facing::Up) && !self.closes(Facing::Down)
    }

    fn closes(self, face: Facing) -> bool {
        self.closed & 1 << face as u8 != 0
    }
}

/// `usual` is what the block gives in its default state.
fn emission(state: &BlockState, usual: u8) -> u8 {
    let number = |key| state.get(key).and_then(|value| value.parse::<u8>().ok()).map(|value| value.min(MAX_LEVEL));
    let level = match (state.name(), state.get("lit")) {
        (_, Some("false")) => 0,
        ("furnace" | "blast_furnace" | "smoker", Some(_)) => 13,
        ("redstone_lamp", Some(_)) => 15,
        ("redstone_ore" | "deepslate_redstone_ore", Some(_)) => 9,
        (name, Some(_)) if name.contains("candle") => 3 * number("candles").unwrap_or(1),
        (name, Some(_)) if name.ends_with("copper_bulb") => {
            let ages = [("exposed", 12), ("weathered", 8), ("oxidized", 4)];
            ages.into_iter().find(|(age, _)| name.contains(age)).map_or(15, |(_, level)| level)
        }
        ("cave_vines" | "cave_vines_plant", _) if state.get("berries") == Some("true") => 14,
        ("glow_lichen", _) => 7,
        ("light", _) => number("level").unwrap_or(usual),
        ("respawn_anchor", _) => number("charges").unwrap_or(0) * 15 / 4,
        ("sea_pickle", _) if state.get("waterlogged") == Some("false") => 0,
        ("sea_pickle", _) => 3 + 3 * number("pickles").unwrap_or(1),
        ("trial_spawner", _) => match state.get("trial_spawner_state") {
            None | Some("inactive" | "cooldown") => 0,
            Some("waiting_for_players") => 4,
            Some(_) => 8,
        },
        ("vault", _) if state.get("vault_state").is_some_and(|phase| phase != "inactive") => 12,
        _ => usual,
    };
    level.min(MAX_LEVEL)
}

fn closed_faces(state: &BlockState) -> u8 {
    let base = |key| 1 << if state.get(key) == Some("top") { Facing::Up } else { Facing::Down } as u8;
    match state.name() {
        name if name.ends_with("_slab") => base("type"),
        name if name.ends_with("_stairs") => {
            let back = state.get("facing").and_then(Facing::from_word).unwrap_or(Facing::North);
            let is_outer_corner = state.get("shape").is_some_and(|shape| shape.starts_with("outer"));
            base("half") | u8::from(!is_outer_corner) << back as u8
        }
        "snow" | "farmland" | "dirt_path" | "grass_path" | "daylight_detector" | "enchanting_table" | "stonecutter"
        | "end_portal_frame" | "lectern" | "sculk_sensor" | "sculk_shrieker" => 1 << Facing::Down as u8,
        _ => 0,
    }
}

/// A box of blocks to be lit. No light comes in through its sides or its floor.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub size: Pos,
    /// Indices into `palette`, in the order of [`Pos::index_in`].
    pub cells: &'a [u16],
    pub palette: &'a [Optics],
}

/// The cells that have yet to pass their light on, by its level.
type Front = [Vec<u32>; MAX_LEVEL as usize + 1];

impl Scenery<'_> {
    /// The light in each cell. `sees_sky` tells for each column whether the sky shines on its top.
    pub fn light(self, sees_sky: &[bool]) -> Vec<Light> {
        let (sky, block) = rayon::join(|| self.sky_light(sees_sky), || self.block_light());
        sky.into_iter().zip(block).map(|(sky, block)| Light::new(sky, block)).collect()
    }

    fn optics(self, index: usize) -> Optics {
        self.palette[usize::from(self.cells[index])]
    }

    fn block_light(self) -> Vec<u8> {
        let (mut levels, mut front) = (vec![0; self.cells.len()], Front::default());
        for (index, id) in self.cells.iter().enumerate() {
            let gives = self.palette[usize::from(*id)].gives;
            if gives > 0 {
                levels[index] = gives;
                front[usize::from(gives)].push(index as u32);
            }
        }
        self.spread(levels, front)
    }

    /// Full light falls straight down each column until something dims it, and spreads from there like any other.
    fn sky_light(self, sees_sky: &[bool]) -> Vec<u8> {
        let (width, area, height) = (self.size.x as usize, sees_sky.len(), self.size.y as usize);
        let (mut levels, mut front) = (vec![0; self.cells.len()], Front::default());
        let (mut is_falling, mut lowest) = (sees_sky.to_vec(), vec![height; area]);
        for y in (0..height).rev() {
            for (column, is_falling) in is_falling.iter_mut().enumerate().filter(|(_, is_falling)| **is_falling) {
                let (index, optics) = (y * area + column, self.optics(y * area + column));
                if optics.takes == 0 && !optics.closes(Facing::Up) {
                    (levels[index], lowest[column]) = (MAX_LEVEL, y);
                }
                *is_falling = optics.is_clear();
            }
            if !is_falling.contains(&true) {
                break;
            }
        }
        for (column, &own) in lowest.iter().enumerate().filter(|(_, own)| **own < height) {
            let beside = [column.wrapping_sub(1), column + 1, column.wrapping_sub(width), column + width];
            let shade = beside.iter().filter_map(|&other| lowest.get(other).copied()).fold(own + 1, usize::max);
            front[usize::from(MAX_LEVEL)].extend((own..shade).map(|y| (y * area + column) as u32));
        }
        self.spread(levels, front)
    }

    fn spread(self, mut levels: Vec<u8>, mut front: Front) -> Vec<u8> {
        let (width, depth) = (self.size.x as u32, self.size.z as u32);
        let area = width * depth;
        for level in (2..=MAX_LEVEL).rev() {
            for index in std::mem::take(&mut front[usize::from(level)]) {
                let (x, z, here) = (index % width, index / width % depth, self.optics(index as usize));
                let neighbours = [
                    (Facing::West, x > 0, index.wrapping_sub(1)),
                    (Facing::East, x + 1 < width, index + 1),
                    (Facing::North, z > 0, index.wrapping_sub(width)),
                    (Facing::South, z + 1 < depth, index + width),
                    (Facing::Down, index >= area, index.wrapping_sub(area)),
                    (Facing::Up, ((index + area) as usize) < self.cells.len(), index + area),
                ];
                for (facing, is_inside, next) in neighbours {
                    if !is_inside || levels[next as usize] + 1 >= level {
                        continue;
                    }
                    let there = self.optics(next as usize);
                    let left = level.saturating_sub(there.takes.max(1));
                    if left > levels[next as usize] && !here.closes(facing) && !there.closes(facing.opposite()) {
                        levels[next as usize] = left;
                        front[usize::from(left)].push(next);
                    }
                }
            }
        }
        levels
    }
}
