//! Where chunks and regions lie, and the names of their files.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, Pos};

/// A column of 16 x 16 blocks. Chunks sort in the order of a region's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChunkPos {
    /// The z of its blocks divided by 16, rounded down.
    pub z: i32,
    /// The same for x.
    pub x: i32,
}

/// A square of 32 x 32 chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RegionPos {
    /// The x of its chunks divided by 32, rounded down.
    pub x: i32,
    /// The same for z.
    pub z: i32,
}

impl ChunkPos {
    /// The chunk in which a cell lies.
    pub fn holding(cell: Pos) -> ChunkPos {
        ChunkPos { x: cell.x >> 4, z: cell.z >> 4 }
    }

    /// Every chunk that a box reaches.
    pub fn under(area: Bounds) -> impl Iterator<Item = ChunkPos> {
        let first = ChunkPos::holding(area.min);
        let last = ChunkPos::holding(area.max());
        (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| ChunkPos { x, z }))
    }

    /// Itself and the eight around it, which are as far as light can carry from it.
    pub fn with_neighbours(self) -> impl Iterator<Item = ChunkPos> {
        ChunkPos::under(self.section(0).grown(1))
    }

    /// The region whose file stores it.
    pub fn region(self) -> RegionPos {
        RegionPos { x: self.x >> 5, z: self.z >> 5 }
    }

    /// The cells of one of its sections. Section 0 starts at height 0.
    pub fn section(self, y: i32) -> Bounds {
        Bounds::new(Pos::new(self.x, y, self.z) * 16, Pos::ONE * 16)
    }

    /// The file beside its region that holds it when it is too large for the region.
    pub fn file_name(self) -> String {
        format!("c.{}.{}.mcc", self.x, self.z)
    }

    pub(super) fn slot(self) -> usize {
        ((self.x & 31) + 32 * (self.z & 31)) as usize
    }
}

impl fmt::Display for ChunkPos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the chunk at x {}, z {}", self.x * 16, self.z * 16)
    }
}

impl RegionPos {
    /// Its 1,024 chunks.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        (0..1024)
            .map(move |slot| ChunkPos { x: self.x * 32 + slot % 32, z: self.z * 32 + slot / 32 })
    }

    /// Such as `r.0.-1.mca`.
    pub fn file_name(self) -> String {
        format!("r.{}.{}.mca", self.x, self.z)
    }

    /// `None` for any other file, and for a region far past the world border.
    pub fn from_file_name(name: &str) -> Option<RegionPos> {
        let (x, z) = name.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
        let number =
            |text: &str| text.parse().ok().filter(|number: &i32| number.unsigned_abs() < 1 << 16);
        Some(RegionPos { x: number(x)?, z: number(z)? })
    }
}
