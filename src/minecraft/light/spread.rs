//! How light spreads through a box of blocks, from nothing or after some of them have changed.

use super::{Light, MAX_LEVEL, Optics};
use crate::geometry::{Facing, Pos};

/// A box of blocks to be lit. No light comes in through its sides or its floor.
#[derive(Clone, Copy)]
pub struct LightVolume<'a> {
    /// How many cells it has on each axis.
    pub size: Pos,
    /// Indices into `palette`, in the order of [`Pos::index_in`].
    pub cells: &'a [u16],
    /// What each kind of block in it does to light.
    pub palette: &'a [Optics],
}

/// A cell whose light may no longer be right.
#[derive(Clone, Copy, Debug)]
pub struct StaleCell {
    /// Where the cell is stored in its box.
    pub index: u32,
    /// The level that it had. A neighbour that is dimmer may have had its light from here.
    pub level: u8,
}

/// The cells that have yet to pass their light on, by its level.
type SpreadQueue = [Vec<u32>; MAX_LEVEL as usize + 1];

impl LightVolume<'_> {
    /// The light in each cell. `sees_sky` tells for each column whether the sky shines on its top.
    pub fn light(self, sees_sky: &[bool]) -> Vec<Light> {
        let (sky, block) = rayon::join(|| self.sky_light(sees_sky), || self.block_light());
        sky.into_iter().zip(block).map(|(sky, block)| Light::new(sky, block)).collect()
    }

    /// Brings one kind of light up to date as the game does: it takes out what may have come by way
    /// of the stale cells, and lets in what is left around them. All other levels stay, whatever
    /// gave them.
    ///
    /// `source` gives the level that a cell has of its own.
    pub fn update(self, levels: &mut [u8], stale: Vec<StaleCell>, source: impl Fn(usize) -> u8) {
        let mut darkened = stale;
        let mut front = SpreadQueue::default();
        darkened.iter().for_each(|cell| levels[cell.index as usize] = 0);
        let mut done = 0;
        while let Some(&cell) = darkened.get(done) {
            self.visit_neighbours(cell.index, |_, index| match levels[index as usize] {
                0 => {}
                level if level < cell.level => {
                    levels[index as usize] = 0;
                    darkened.push(StaleCell { index, level });
                }
                level => front[usize::from(level)].push(index),
            });
            done += 1;
        }
        for StaleCell { index, .. } in darkened {
            let level = source(index as usize);
            if level > 0 {
                levels[index as usize] = level;
                front[usize::from(level)].push(index);
            }
        }
        self.spread(levels, front);
    }

    /// For each column, the lowest height to which the sky's full light falls, or the box's height
    /// if it has none.
    pub fn sky_floors(self, sees_sky: &[bool]) -> Vec<usize> {
        let area = sees_sky.len();
        let height = self.size.y as usize;
        let air = Optics::default();
        let mut floors = vec![height; area];
        let mut falling: Vec<usize> = (0..area).filter(|column| sees_sky[*column]).collect();
        for y in (0..height).rev() {
            falling.retain(|&column| {
                let here = self.optics(y * area + column);
                let above =
                    if y + 1 < height { self.optics((y + 1) * area + column) } else { &air };
                let is_reached = here.takes == 0 && !above.seals(Facing::Down, here);
                floors[column] -= usize::from(is_reached);
                is_reached
            });
        }
        floors
    }

    /// Calls `visit` with each cell of the box that shares a face with one.
    #[inline(always)]
    pub fn visit_neighbours(self, index: u32, mut visit: impl FnMut(Facing, u32)) {
        let width = self.size.x as u32;
        let area = width * self.size.z as u32;
        let column = index % area;
        let x = column % width;
        let neighbours = [
            (Facing::West, x > 0, index.wrapping_sub(1)),
            (Facing::East, x + 1 < width, index + 1),
            (Facing::North, column >= width, index.wrapping_sub(width)),
            (Facing::South, column + width < area, index + width),
            (Facing::Down, index >= area, index.wrapping_sub(area)),
            (Facing::Up, ((index + area) as usize) < self.cells.len(), index + area),
        ];
        for (side, is_inside, next) in neighbours {
            if is_inside {
                visit(side, next);
            }
        }
    }

    /// Those of the block in a cell.
    pub fn optics(&self, index: usize) -> &Optics {
        &self.palette[usize::from(self.cells[index])]
    }

    fn block_light(self) -> Vec<u8> {
        let mut levels = vec![0; self.cells.len()];
        let mut front = SpreadQueue::default();
        for (index, id) in self.cells.iter().enumerate() {
            let gives = self.palette[usize::from(*id)].gives;
            if gives > 0 {
                levels[index] = gives;
                front[usize::from(gives)].push(index as u32);
            }
        }
        self.spread(&mut levels, front);
        levels
    }

    /// Full light falls straight down each column until something dims it, and spreads from there
    /// like any other.
    fn sky_light(self, sees_sky: &[bool]) -> Vec<u8> {
        let width = self.size.x as usize;
        let area = sees_sky.len();
        let height = self.size.y as usize;
        let floors = self.sky_floors(sees_sky);
        let mut levels = vec![0; self.cells.len()];
        for (y, layer) in levels.chunks_mut(area.max(1)).enumerate() {
            layer
                .iter_mut()
                .zip(&floors)
                .for_each(|(level, floor)| *level = MAX_LEVEL * u8::from(y >= *floor));
        }
        let mut front = SpreadQueue::default();
        for (column, &own) in floors.iter().enumerate().filter(|(_, own)| **own < height) {
            let beside =
                [column.wrapping_sub(1), column + 1, column.wrapping_sub(width), column + width];
            let shade = beside
                .iter()
                .filter_map(|&other| floors.get(other).copied())
                .fold(own + 1, usize::max);
            front[usize::from(MAX_LEVEL)].extend((own..shade).map(|y| (y * area + column) as u32));
        }
        self.spread(&mut levels, front);
        levels
    }

    fn spread(self, levels: &mut [u8], mut front: SpreadQueue) {
        for level in (2..=MAX_LEVEL).rev() {
            for index in std::mem::take(&mut front[usize::from(level)]) {
                // It has been darkened or outshone since it joined the front.
                if levels[index as usize] != level {
                    continue;
                }
                let here = self.optics(index as usize);
                self.visit_neighbours(index, |side, next| {
                    if levels[next as usize] + 1 >= level {
                        return;
                    }
                    let there = self.optics(next as usize);
                    let left = level.saturating_sub(there.takes.max(1));
                    if left > levels[next as usize] && !here.seals(side, there) {
                        levels[next as usize] = left;
                        front[usize::from(left)].push(next);
                    }
                });
            }
        }
    }
}
