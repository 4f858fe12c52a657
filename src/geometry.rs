//! Positions, facings, quarter turns and boxes, on Minecraft's axes: x is east, y is up and z is south.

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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

/// The direction that a door or a block faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Facing {
    /// Towards lower z.
    North,
    /// Towards higher x.
    East,
    /// Towards higher z.
    South,
    /// Towards lower x.
    West,
    /// Towards higher y.
    Up,
    /// Towards lower y.
    Down,
}

impl Facing {
    /// Clockwise from above.
    pub const HORIZONTAL: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];
    /// The horizontal ones in their order, then up and down.
    pub const ALL: [Facing; 6] = [Facing::North, Facing::East, Facing::South, Facing::West, Facing::Up, Facing::Down];

    /// The offset to the next cell in this direction.
    pub fn step(self) -> Pos {
        const STEPS: [[i32; 3]; 6] = [[0, 0, -1], [1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
        STEPS[self as usize].into()
    }

    /// The direction that points back.
    pub fn opposite(self) -> Facing {
        [Facing::South, Facing::West, Facing::North, Facing::East, Facing::Down, Facing::Up][self as usize]
    }

    /// The axis along which it points.
    pub fn axis(self) -> Axis {
        [Axis::Z, Axis::X, Axis::Z, Axis::X, Axis::Y, Axis::Y][self as usize]
    }

    /// Whether it is up or down, which no turn changes.
    pub fn is_vertical(self) -> bool {
        matches!(self, Facing::Up | Facing::Down)
    }

    /// The four directions at right angles to this one.
    pub fn sideways(self) -> impl Iterator<Item = Facing> {
        Facing::ALL.into_iter().filter(move |other| other.axis() != self.axis())
    }

    /// The game's spelling, such as `north`.
    pub fn word(self) -> &'static str {
        ["north", "east", "south", "west", "up", "down"][self as usize]
    }

    /// A manifest's spelling, such as `z-`.
    pub fn sign(self) -> &'static str {
        ["z-", "x+", "z+", "x-", "y+", "y-"][self as usize]
    }

    /// The inverse of [`Facing::word`].
    pub fn from_word(word: &str) -> Option<Facing> {
        Facing::ALL.into_iter().find(|facing| facing.word() == word)
    }

    /// Reads a facing as people type it: `z-`, `-Z` or `north`.
    pub fn parse(text: &str) -> Option<Facing> {
        let text = text.trim().to_ascii_lowercase();
        let is_sign = |facing: &Facing| facing.sign() == text || facing.sign().chars().rev().eq(text.chars());
        Facing::from_word(&text).or_else(|| Facing::ALL.into_iter().find(is_sign))
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.sign())
    }
}

/// A number of quarter turns, clockwise from above. Written as degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Whole", into = "i32")]
pub struct Rotation(u8);

impl Rotation {
    /// No turn.
    pub const NONE: Rotation = Rotation(0);
    /// Indexed by the number of quarter turns.
    pub const ALL: [Rotation; 4] = [Rotation(0), Rotation(1), Rotation(2), Rotation(3)];

    /// The turn that takes one horizontal facing to another.
    pub fn between(from: Facing, to: Facing) -> Rotation {
        Rotation((to as u8).wrapping_sub(from as u8) & 3)
    }

    /// From 0 to 3.
    pub fn quarter_turns(self) -> usize {
        usize::from(self.0 & 3)
    }

    /// 0, 90, 180 or 270.
    pub fn degrees(self) -> i32 {
        i32::from(self.0) * 90
    }

    /// This turn followed by another.
    pub fn then(self, other: Rotation) -> Rotation {
        Rotation((self.0 + other.0) & 3)
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Rotation {
        Rotation((4 - self.0) & 3)
    }

    /// Turns a direction: one quarter turn takes north to east.
    pub fn facing(self, facing: Facing) -> Facing {
        if facing.is_vertical() { facing } else { Facing::HORIZONTAL[(facing as usize + self.quarter_turns()) & 3] }
    }

    /// The size of a box once it is turned.
    pub fn size(self, size: Pos) -> Pos {
        if self.0 & 1 == 0 { size } else { Pos::new(size.z, size.y, size.x) }
    }

    /// Turns a direction or a relative offset.
    pub fn vector(self, vector: Pos) -> Pos {
        self.cell(vector, Pos::ONE)
    }

    /// Where a cell of a box of `size` lies in the turned box.
    pub fn cell(self, cell: Pos, size: Pos) -> Pos {
        let (x, z) = self.across((cell.x, cell.z), (size.x - 1, size.z - 1));
        Pos::new(x, cell.y, z)
    }

    /// Where an exact position in a box of `size` lies in the turned box.
    pub fn point(self, [x, y, z]: [f64; 3], size: Pos) -> [f64; 3] {
        let (x, z) = self.across((x, z), (f64::from(size.x), f64::from(size.z)));
        [x, y, z]
    }

    fn across<T: Sub<Output = T>>(self, (x, z): (T, T), (last_x, last_z): (T, T)) -> (T, T) {
        match self.0 {
            0 => (x, z),
            1 => (last_z - z, x),
            2 => (last_x - x, last_z - z),
            _ => (z, last_x - x),
        }
    }
}

impl TryFrom<Whole> for Rotation {
    type Error = String;
    fn try_from(Whole(degrees): Whole) -> Result<Rotation, String> {
        match degrees % 90 {
            0 => Ok(Rotation((degrees / 90).rem_euclid(4) as u8)),
            _ => Err(format!("a rotation is 0, 90, 180 or 270 degrees, not {degrees}")),
        }
    }
}

impl From<Rotation> for i32 {
    fn from(rotation: Rotation) -> i32 {
        rotation.degrees()
    }
}

/// A box of whole blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bounds {
    /// The cell with the least coordinates.
    pub min: Pos,
    /// How many blocks it spans on each axis.
    pub size: Pos,
}

impl Bounds {
    /// From its minimum corner and its size.
    pub const fn new(min: Pos, size: Pos) -> Bounds {
        Bounds { min, size }
    }

    /// A box at the origin.
    pub const fn of_size(size: Pos) -> Bounds {
        Bounds::new(Pos::ZERO, size)
    }

    /// The box that has both cells as corners.
    pub fn spanning(a: Pos, b: Pos) -> Bounds {
        Bounds::new(a.least(b), a.greatest(b) - a.least(b) + Pos::ONE)
    }

    /// The first position past the box on every axis.
    pub fn end(self) -> Pos {
        self.min + self.size
    }

    /// The maximum corner, which is inside the box.
    pub fn max(self) -> Pos {
        self.end() - Pos::ONE
    }

    /// Whether a cell is inside.
    pub fn contains(self, cell: Pos) -> bool {
        let within = |value: i32, min: i32, size: i32| (value.wrapping_sub(min) as u32) < size as u32;
        within(cell.x, self.min.x, self.size.x)
            & within(cell.y, self.min.y, self.size.y)
            & within(cell.z, self.min.z, self.size.z)
    }

    /// Whether they share a cell. Boxes that only touch do not.
    pub fn overlaps(self, other: Bounds) -> bool {
        self.gap(other) < 0
    }

    /// The blocks between two boxes on the axis that parts them most: 0 when they touch, negative when they overlap.
    pub fn gap(self, other: Bounds) -> i32 {
        let apart = self.min.greatest(other.min) - self.end().least(other.end());
        apart.x.max(apart.y).max(apart.z)
    }

    /// The cells that they share, if any.
    pub fn intersection(self, other: Bounds) -> Option<Bounds> {
        let min = self.min.greatest(other.min);
        self.overlaps(other).then(|| Bounds::new(min, self.end().least(other.end()) - min))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Bounds) -> Bounds {
        let min = self.min.least(other.min);
        Bounds::new(min, self.end().greatest(other.end()) - min)
    }

    /// The same box at an offset.
    pub fn moved(self, by: Pos) -> Bounds {
        Bounds::new(self.min + by, self.size)
    }

    /// The box with `margin` more blocks on every side.
    pub fn grown(self, margin: i32) -> Bounds {
        Bounds::new(self.min - Pos::ONE * margin, self.size + Pos::ONE * (2 * margin))
    }

    /// Every cell, in storage order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let min = self.min;
        let end = self.end();
        (min.y..end.y)
            .flat_map(move |y| (min.z..end.z).flat_map(move |z| (min.x..end.x).map(move |x| Pos::new(x, y, z))))
    }
}

/// Where a room stands: turned inside its box, then moved so that the box starts at `origin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The room's size before it is turned.
    pub size: Pos,
    /// How it is turned.
    pub rotation: Rotation,
    /// The minimum corner of its box, once it is turned and moved.
    pub origin: Pos,
}

impl Pose {
    /// A move with no turn, for which the box's size does not matter.
    pub fn shift(by: Pos) -> Pose {
        Pose { size: Pos::ONE, rotation: Rotation::NONE, origin: by }
    }

    /// The box that the room fills.
    pub fn bounds(self) -> Bounds {
        Bounds::new(self.origin, self.rotation.size(self.size))
    }

    /// Where a cell of the room ends up.
    pub fn cell(self, local: Pos) -> Pos {
        self.origin + self.rotation.cell(local, self.size)
    }

    /// Where an exact position in the room ends up.
    pub fn point(self, local: [f64; 3]) -> [f64; 3] {
        let turned = self.rotation.point(local, self.size);
        let origin = self.origin.corner();
        std::array::from_fn(|axis| origin[axis] + turned[axis])
    }

    /// The inverse of [`Pose::cell`].
    pub fn local(self, cell: Pos) -> Pos {
        self.rotation.inverse().cell(cell - self.origin, self.rotation.size(self.size))
    }
}
