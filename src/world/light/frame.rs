//! Finds the cells of chunks and sections in the box of a tile.

use std::ops::RangeInclusive;

use crate::formats::anvil::{CELLS, ChunkPos};
use crate::geometry::{Bounds, Facing, Pos};

/// Where the chunks of a tile lie in its box.
#[derive(Clone, Copy)]
pub struct TileFrame(Bounds);

impl TileFrame {
    /// The smallest box around some sections of some chunks.
    pub fn around(
        chunks: impl Iterator<Item = ChunkPos>,
        levels: RangeInclusive<i32>,
    ) -> TileFrame {
        let ends =
            chunks.flat_map(|pos| [pos.section(*levels.start()), pos.section(*levels.end())]);
        TileFrame(ends.reduce(Bounds::union).unwrap_or_default())
    }

    pub fn size(self) -> Pos {
        self.0.size
    }

    pub fn levels(self) -> RangeInclusive<i32> {
        self.0.min.y >> 4..=self.0.max().y >> 4
    }

    /// The number of cells at one height.
    pub fn area(self) -> usize {
        (self.0.size.x * self.0.size.z) as usize
    }

    /// The index of the first cell in each of a section's rows, in the section's own order.
    pub fn rows(self, pos: ChunkPos, level: i32) -> impl Iterator<Item = usize> {
        let corner = (pos.section(level).min - self.0.min).index_in(self.0.size);
        (0..CELLS / 16)
            .map(move |row| corner + row / 16 * self.area() + row % 16 * self.0.size.x as usize)
    }

    /// A chunk's cells, over all heights of the box.
    fn column(self, pos: ChunkPos) -> Bounds {
        pos.section(*self.levels().start()).union(pos.section(*self.levels().end()))
    }

    fn indices(self, cells: Bounds) -> impl Iterator<Item = usize> {
        cells.cells().map(move |cell| (cell - self.0.min).index_in(self.0.size))
    }

    /// The lowest of a chunk's cells.
    pub fn floor(self, pos: ChunkPos) -> impl Iterator<Item = usize> {
        self.rows(pos, *self.levels().start()).take(16).flat_map(|start| start..start + 16)
    }

    /// The cells of a chunk that touch the next one.
    pub fn wall(self, pos: ChunkPos, side: Facing) -> impl Iterator<Item = usize> {
        let column = self.column(pos);
        column
            .intersection(column.moved(side.step() * 15))
            .into_iter()
            .flat_map(move |wall| self.indices(wall))
    }
}
