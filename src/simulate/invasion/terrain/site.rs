//! The lit blocks around the players.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::geometry::{Bounds, Pos};
use crate::minecraft::facts::Shape;
use crate::minecraft::light::{Light, LightVolume, Optics};
use crate::minecraft::movement::{Footing, Medium, Terrain};
use crate::minecraft::{BlockState, Grid};

const AIR: u16 = 0;
/// Fills the columns that the terrain does not have.
const FILLER: u16 = 1;

/// What a block means for a mob.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub footing: Footing,
    pub is_air: bool,
    /// Neither a shape nor a fluid, so that part of a new mob can be in its cell.
    pub has_room: bool,
    pub has_solid_top: bool,
    pub lets_fliers_by: bool,
}

impl Material {
    /// Past the box, nothing can go or stand.
    const OUTSIDE: Material = Material {
        footing: Footing {
            shape: Shape { bottom: 0, top: 0, tread: 0, panels: 0, is_cube: false },
            medium: Medium::Deadly,
            ..Footing::SOLID
        },
        is_air: false,
        has_room: false,
        has_solid_top: false,
        lets_fliers_by: false,
    };

    fn of(state: &BlockState) -> Material {
        let footing = if state.is_nothing() { Footing::default() } else { Footing::of(state) };
        let Footing { shape, medium, .. } = footing;
        let is_full_on_top = shape.is_cube
            || shape.top == 16 && [state.get("type"), state.get("half")].contains(&Some("top"));
        let is_ajar = state.get("open") == Some("true") || medium == Medium::Ladder;
        Material {
            footing,
            is_air: state.is_nothing(),
            has_room: shape.top == 0
                && shape.panels == 0
                && matches!(medium, Medium::Air | Medium::Ladder),
            has_solid_top: is_full_on_top && !state.name().ends_with("leaves"),
            lets_fliers_by: medium != Medium::Deadly
                && shape.top <= 1
                && (shape.panels == 0 || is_ajar),
        }
    }
}

/// A site that is being filled with blocks. It starts as air that nobody has seen.
pub struct SiteBuilder {
    bounds: Bounds,
    blocks: Grid<BlockState>,
    ids: FxHashMap<BlockState, u16>,
    /// For each column.
    is_known: Vec<bool>,
    sees_sky: Vec<bool>,
    has_sky: bool,
    stored_light: Option<Vec<Light>>,
}

impl SiteBuilder {
    pub fn new(bounds: Bounds, has_sky: bool) -> SiteBuilder {
        let mut blocks = Grid::filled(bounds.size, BlockState::air());
        blocks.palette.push(BlockState::new("bedrock", []));
        let area = (bounds.size.x * bounds.size.z) as usize;
        let ids = blocks.palette.iter().cloned().zip([AIR, FILLER]).collect();
        SiteBuilder {
            bounds,
            blocks,
            ids,
            is_known: vec![false; area],
            sees_sky: vec![has_sky; area],
            has_sky,
            stored_light: None,
        }
    }

    /// Takes in the blocks of a grid whose corner is at `origin`. Those above the box only cast
    /// their shade.
    pub fn paste(&mut self, grid: &Grid<BlockState>, origin: Pos) {
        let source = Bounds::new(origin, grid.size);
        let size = self.bounds.size;
        let ids: Vec<u16> = grid.palette.iter().map(|state| self.intern(state)).collect();
        for (from, to, length) in rows(source, self.bounds) {
            let cells = self.blocks.cells[to..to + length].iter_mut();
            cells.zip(&grid.cells[from..]).for_each(|(cell, id)| *cell = ids[usize::from(*id)]);
        }
        let level = Bounds::new(Pos { y: origin.y, ..self.bounds.min }, Pos { y: 1, ..size });
        rows(source, level).for_each(|(_, to, length)| self.is_known[to..to + length].fill(true));

        let top = self.bounds.end().y;
        let above = Bounds::new(
            Pos { y: top, ..self.bounds.min },
            Pos { y: (source.end().y - top).max(1), ..size },
        );
        let mut is_clear = Vec::new();
        for (from, to, length) in rows(source, above) {
            let row = &grid.cells[from..from + length];
            if row.iter().fold(0, |seen, id| seen | id) == 0 && ids[0] == AIR {
                continue;
            }
            if is_clear.is_empty() {
                is_clear.extend(grid.palette.iter().map(|state| Optics::of(state).is_clear()));
            }
            let first = to % self.sees_sky.len();
            self.sees_sky[first..]
                .iter_mut()
                .zip(row)
                .for_each(|(sees, id)| *sees &= is_clear[usize::from(*id)]);
        }
    }

    /// Takes in blocks with their light, so that none is computed.
    pub fn paste_lit(&mut self, grid: &Grid<BlockState>, light: &[Light], origin: Pos) {
        let open = if self.has_sky { Light::DAY } else { Light::default() };
        let stored = self.stored_light.get_or_insert_with(|| vec![open; self.blocks.cells.len()]);
        for (from, to, length) in rows(Bounds::new(origin, grid.size), self.bounds) {
            stored[to..to + length].copy_from_slice(&light[from..from + length]);
        }
        self.paste(grid, origin);
    }

    /// Marks the columns under a box as having no ground after all.
    pub fn forget(&mut self, area: Bounds) {
        let level =
            Bounds::new(Pos { y: area.min.y, ..self.bounds.min }, Pos { y: 1, ..self.bounds.size });
        rows(area, level).for_each(|(_, to, length)| self.is_known[to..to + length].fill(false));
    }

    fn intern(&mut self, state: &BlockState) -> u16 {
        let Ok(next) = u16::try_from(self.blocks.palette.len()) else {
            return self.ids.get(state).copied().unwrap_or(FILLER);
        };
        *self.ids.entry(state.clone()).or_insert_with(|| {
            self.blocks.palette.push(state.clone());
            next
        })
    }

    /// Above `top` the terrain has ended: mobs may pass there, but not spawn.
    pub fn finish(self, top: i32) -> Site {
        let SiteBuilder { bounds, mut blocks, is_known, sees_sky, stored_light, .. } = self;
        if is_known.contains(&false) {
            for layer in blocks.cells.chunks_mut(is_known.len()) {
                layer
                    .iter_mut()
                    .zip(&is_known)
                    .for_each(|(cell, &known)| *cell = if known { *cell } else { FILLER });
            }
        }
        let materials: Vec<Material> = blocks.palette.iter().map(Material::of).collect();
        let compute_light = || {
            let palette: Vec<Optics> = blocks.palette.iter().map(Optics::of).collect();
            LightVolume { size: bounds.size, cells: &blocks.cells, palette: &palette }
                .light(&sees_sky)
        };
        let layers = (top + 1 - bounds.min.y).max(0) as usize;
        let (light, (air, floors)) = rayon::join(
            || stored_light.unwrap_or_else(compute_light),
            || find_air(&blocks, &materials, layers),
        );
        Site { bounds, blocks, materials, light, is_known, air, floors }
    }
}

/// For each row along x that two boxes share: where it starts in each, and its length.
fn rows(source: Bounds, target: Bounds) -> impl Iterator<Item = (usize, usize, usize)> {
    source.intersection(target).into_iter().flat_map(move |shared| {
        Bounds::new(shared.min, Pos { x: 1, ..shared.size }).cells().map(move |start| {
            let [from, to] = [source, target].map(|side| (start - side.min).index_in(side.size));
            (from, to, shared.size.x as usize)
        })
    })
}

/// The air in the lowest `layers`, and the part of it that lies on a solid top.
fn find_air(
    blocks: &Grid<BlockState>,
    materials: &[Material],
    layers: usize,
) -> (Pillars, Pillars) {
    let area = (blocks.size.x * blocks.size.z) as usize;
    let length = area * (blocks.size.y as usize).div_ceil(64);
    let mut air = vec![0; length];
    let mut floors = vec![0; length];
    let mut is_on_solid = vec![false; area];
    let traits: Vec<_> =
        materials.iter().map(|material| (material.is_air, material.has_solid_top)).collect();
    for (y, layer) in blocks.cells.chunks(area).take(layers).enumerate() {
        let words = air[y / 64 * area..].iter_mut().zip(&mut floors[y / 64 * area..]);
        for (((air, floor), id), is_on_solid) in words.zip(layer).zip(&mut is_on_solid) {
            let (is_air, has_solid_top) = traits[usize::from(*id)];
            *air |= u64::from(is_air) << (y % 64);
            *floor |= u64::from(is_air & *is_on_solid) << (y % 64);
            *is_on_solid = has_solid_top;
        }
    }
    (Pillars { words: air, area }, Pillars { words: floors, area })
}

/// A bit for each cell, laid out so that one word holds 64 heights of a column.
pub struct Pillars {
    words: Vec<u64>,
    area: usize,
}

impl Pillars {
    /// The first marked height of a column that `accepts` takes, going up or down.
    #[inline]
    pub fn find(
        &self,
        column: usize,
        heights: &RangeInclusive<usize>,
        upward: bool,
        mut accepts: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let low = *heights.start();
        let high = *heights.end();
        for step in 0..high / 64 - low / 64 + 1 {
            let word = if upward { low / 64 + step } else { high / 64 - step };
            let wanted = (u64::MAX << low.saturating_sub(word * 64))
                & (u64::MAX >> (word * 64 + 63).saturating_sub(high));
            let mut bits = self.words[word * self.area + column] & wanted;
            while bits != 0 {
                let bit = if upward { bits.trailing_zeros() } else { bits.ilog2() };
                if accepts(word * 64 + bit as usize) {
                    return Some(word * 64 + bit as usize);
                }
                bits ^= 1 << bit;
            }
        }
        None
    }
}

/// A box of terrain with its light. Positions are the terrain's own.
pub struct Site {
    pub(in crate::simulate::invasion) bounds: Bounds,
    blocks: Grid<BlockState>,
    materials: Vec<Material>,
    pub(in crate::simulate::invasion) light: Vec<Light>,
    is_known: Vec<bool>,
    pub(in crate::simulate::invasion) air: Pillars,
    pub(in crate::simulate::invasion) floors: Pillars,
}

impl Site {
    #[inline]
    fn index(&self, cell: Pos) -> Option<usize> {
        self.bounds.contains(cell).then(|| (cell - self.bounds.min).index_in(self.bounds.size))
    }

    /// The place of a column among those of a layer, if the terrain has it.
    pub(in crate::simulate::invasion) fn column(&self, x: i32, z: i32) -> Option<usize> {
        self.index(Pos::new(x, self.bounds.min.y, z)).filter(|&column| self.is_known[column])
    }

    #[inline]
    pub(in crate::simulate::invasion) fn material(&self, cell: Pos) -> &Material {
        self.index(cell).map_or(&Material::OUTSIDE, |index| {
            &self.materials[usize::from(self.blocks.cells[index])]
        })
    }

    /// `None` outside the box.
    pub fn block(&self, cell: Pos) -> Option<&BlockState> {
        self.index(cell).map(|index| self.blocks.at_index(index))
    }

    /// It is exact in the cells that the sampler can look at.
    pub fn light(&self, cell: Pos) -> Option<Light> {
        self.index(cell).map(|index| self.light[index])
    }
}

impl Terrain for Site {
    #[inline]
    fn footing(&self, cell: Pos) -> Footing {
        self.material(cell).footing
    }
}
