//! Cells and the three axes.

use std::fmt;
use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

use crate::json::Whole;

/// One of the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// From west to east.
    X,
    /// From down to up.
    Y,
    /// From north to south.
    Z,
}

/// A block position, or an offset or size in blocks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "[Whole; 3]", into = "[i32; 3]")]
pub struct Pos {
    /// Grows to the east.
    pub x: i32,
    /// Grows upwards.
    pub y: i32,
    /// Grows to the south.
    pub z: i32,
}

impl Pos {
    /// The origin, or no offset.
    pub const ZERO: Pos = Pos::new(0, 0, 0);
    /// The size of one block.
    pub const ONE: Pos = Pos::new(1, 1, 1);
    /// The offset to the cell above.
    pub const UP: Pos = Pos::new(0, 1, 0);

    /// From its three coordinates, with the height in the middle.
    pub const fn new(x: i32, y: i32, z: i32) -> Pos {
        Pos { x, y, z }
    }

    /// The cell that holds an exact position.
    pub fn containing(point: [f64; 3]) -> Pos {
        point.map(|value| value.floor() as i32).into()
    }

    /// The exact position of the cell's minimum corner.
    pub fn corner(self) -> [f64; 3] {
        [self.x, self.y, self.z].map(f64::from)
    }

    /// The least value on each axis.
    pub fn least(self, other: Pos) -> Pos {
        Pos::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    /// The greatest value on each axis.
    pub fn greatest(self, other: Pos) -> Pos {
        Pos::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// The sum of the distances along each axis.
    pub fn manhattan(self, other: Pos) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y) + self.z.abs_diff(other.z)
    }

    /// The number of cells in a box of this size.
    pub fn cell_count(self) -> usize {
        (self.x as usize).saturating_mul(self.y as usize).saturating_mul(self.z as usize)
    }

    /// Where this cell is stored in a box of `size`: x varies fastest, then z, then y.
    pub fn index_in(self, size: Pos) -> usize {
        (self.y as usize * size.z as usize + self.z as usize) * size.x as usize + self.x as usize
    }

    /// The inverse of [`Pos::index_in`].
    pub fn from_index(index: usize, size: Pos) -> Pos {
        let row = index / size.x as usize;
        let x = index % size.x as usize;
        Pos::new(x as i32, (row / size.z as usize) as i32, (row % size.z as usize) as i32)
    }
}

impl From<[i32; 3]> for Pos {
    fn from([x, y, z]: [i32; 3]) -> Pos {
        Pos { x, y, z }
    }
}

impl From<[Whole; 3]> for Pos {
    fn from(numbers: [Whole; 3]) -> Pos {
        numbers.map(|Whole(number)| number).into()
    }
}

impl From<Pos> for [i32; 3] {
    fn from(pos: Pos) -> [i32; 3] {
        [pos.x, pos.y, pos.z]
    }
}

impl Add for Pos {
    type Output = Pos;
    fn add(self, other: Pos) -> Pos {
        Pos::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Pos {
    type Output = Pos;
    fn sub(self, other: Pos) -> Pos {
        Pos::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Pos {
    type Output = Pos;
    fn neg(self) -> Pos {
        Pos::ZERO - self
    }
}

impl Mul<i32> for Pos {
    type Output = Pos;
    fn mul(self, factor: i32) -> Pos {
        Pos::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Index<Axis> for Pos {
    type Output = i32;
    fn index(&self, axis: Axis) -> &i32 {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
            Axis::Z => &self.z,
        }
    }
}

impl IndexMut<Axis> for Pos {
    fn index_mut(&mut self, axis: Axis) -> &mut i32 {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
            Axis::Z => &mut self.z,
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}
