//! The six facings, and quarter turns about the vertical.

use std::fmt;
use std::ops::Sub;

use serde::{Deserialize, Serialize};

use super::{Axis, Pos};
use crate::json::Whole;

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
    pub const ALL: [Facing; 6] =
        [Facing::North, Facing::East, Facing::South, Facing::West, Facing::Up, Facing::Down];

    /// The offset to the next cell in this direction.
    pub fn step(self) -> Pos {
        const STEPS: [[i32; 3]; 6] =
            [[0, 0, -1], [1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
        STEPS[self as usize].into()
    }

    /// The direction that points back.
    pub fn opposite(self) -> Facing {
        [Facing::South, Facing::West, Facing::North, Facing::East, Facing::Down, Facing::Up]
            [self as usize]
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
        let is_sign =
            |facing: &Facing| facing.sign() == text || facing.sign().chars().rev().eq(text.chars());
        Facing::from_word(&text).or_else(|| Facing::ALL.into_iter().find(is_sign))
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.sign())
    }
}

/// A number of quarter turns, clockwise from above. Written as degrees.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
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
        if facing.is_vertical() {
            facing
        } else {
            Facing::HORIZONTAL[(facing as usize + self.quarter_turns()) & 3]
        }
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
