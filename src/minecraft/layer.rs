//! Grids that are placed many times over a background, and painted a window at a time.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Grid;
use crate::geometry::{Bounds, Pos};

/// A grid that was added to a [`Layer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId(u32);

/// The type of a painted cell. A byte is faster, and serves while the palette has at most 256
/// entries.
pub trait PaintedId: Copy + Ord + Default + Send + Sync {
    /// Narrows an index into the palette, which must fit.
    fn of(id: u16) -> Self;
}

impl PaintedId for u8 {
    fn of(id: u16) -> u8 {
        id as u8
    }
}

impl PaintedId for u16 {
    fn of(id: u16) -> u16 {
        id
    }
}

/// Tiles placed over a background, which is entry 0 of the palette.
///
/// A later tile covers an earlier one, except where it holds the background, which covers nothing,
/// or the weak value (air), which covers only the background.
#[derive(Clone, Debug)]
pub struct Layer<T> {
    palette: Vec<T>,
    ids: FxHashMap<T, u16>,
    weak: u16,
    tiles: Vec<Grid<()>>,
    pieces: Vec<(TileId, Bounds)>,
}

impl<T: Clone + Eq + Hash> Layer<T> {
    pub(super) fn new(background: T, weak: T) -> Layer<T> {
        let palette = if background == weak { vec![background] } else { vec![background, weak] };
        let ids = palette.iter().cloned().zip(0..).collect();
        Layer {
            weak: palette.len() as u16 - 1,
            palette,
            ids,
            tiles: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// Stores a grid so that it can be placed any number of times. Fails if the palette outgrows
    /// 65,536 entries.
    pub fn add_tile(&mut self, grid: &Grid<T>) -> anyhow::Result<TileId> {
        let cells = grid.per_cell(|value| match self.ids.get(value) {
            Some(id) => *id,
            None => {
                self.ids.insert(value.clone(), self.palette.len() as u16);
                self.palette.push(value.clone());
                (self.palette.len() - 1) as u16
            }
        });
        anyhow::ensure!(
            self.palette.len() <= 1 << 16,
            "the rooms hold more than 65,536 different block states"
        );
        self.tiles.push(Grid { size: grid.size, palette: Vec::new(), cells });
        Ok(TileId(self.tiles.len() as u32 - 1))
    }

    /// Adds a piece: a copy of a tile whose minimum corner is at `origin`.
    pub fn place(&mut self, tile: TileId, origin: Pos) {
        self.pieces.push((tile, Bounds::new(origin, self.tiles[tile.0 as usize].size)));
    }

    /// The values that painted cells index.
    pub fn palette(&self) -> &[T] {
        &self.palette
    }

    /// The box of each piece, in the order of placing. A piece's number is its place in this list.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Bounds> {
        self.pieces.iter().map(|(_, bounds)| *bounds)
    }

    /// What a piece puts in a cell, unless that is air or the background.
    pub fn block_of(&self, piece: u32, cell: Pos) -> Option<&T> {
        let (tile, bounds) = self.pieces[piece as usize];
        let index = bounds.contains(cell).then(|| (cell - bounds.min).index_in(bounds.size))?;
        let id = self.tiles[tile.0 as usize].cells[index];
        (id > self.weak).then(|| &self.palette[usize::from(id)])
    }

    /// Sorts the pieces into a lattice of windows of `size`, one of which starts at `anchor`. Gives
    /// each window that holds any, by its place in the lattice, with their numbers in order.
    pub fn cut(&self, anchor: Pos, size: Pos) -> FxHashMap<Pos, Vec<u32>> {
        let window_of = |cell: Pos| {
            let cell = cell - anchor;
            Pos::new(
                cell.x.div_euclid(size.x),
                cell.y.div_euclid(size.y),
                cell.z.div_euclid(size.z),
            )
        };
        let mut windows: FxHashMap<Pos, Vec<u32>> = FxHashMap::default();
        for (number, bounds) in (0..).zip(self.pieces()) {
            for window in Bounds::spanning(window_of(bounds.min), window_of(bounds.max())).cells() {
                windows.entry(window).or_default().push(number);
            }
        }
        windows
    }

    /// Paints pieces onto `canvas`, which holds the cells of `window` and starts as zeros.
    pub fn paint<I: PaintedId>(&self, pieces: &[u32], window: Bounds, canvas: &mut [I]) {
        let weak = I::of(self.weak);
        for (tile, bounds) in pieces.iter().map(|piece| self.pieces[*piece as usize]) {
            let Some(shared) = bounds.intersection(window) else { continue };
            let cells = &self.tiles[tile.0 as usize].cells;
            let width = shared.size.x as usize;
            for y in 0..shared.size.y {
                let corner = shared.min + Pos::UP * y;
                let mut from = (corner - bounds.min).index_in(bounds.size);
                let mut to = (corner - window.min).index_in(window.size);
                for _ in 0..shared.size.z {
                    for (old, new) in
                        canvas[to..to + width].iter_mut().zip(&cells[from..from + width])
                    {
                        let new = I::of(*new);
                        *old = if new > weak { new } else { new.max(*old) };
                    }
                    from += bounds.size.x as usize;
                    to += window.size.x as usize;
                }
            }
        }
    }

    /// Every cell of a window, for outputs that are small enough to hold whole.
    pub fn to_grid(&self, window: Bounds) -> Grid<T> {
        let mut cells = vec![0; window.size.cell_count()];
        self.paint(&Vec::from_iter(0..self.pieces.len() as u32), window, &mut cells);
        Grid { size: window.size, palette: self.palette.clone(), cells }
    }
}
