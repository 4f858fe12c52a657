//! Boxes, and where one stands once it is turned.

use serde::{Deserialize, Serialize};

use super::{Pos, Rotation};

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
        let within =
            |value: i32, min: i32, size: i32| (value.wrapping_sub(min) as u32) < size as u32;
        within(cell.x, self.min.x, self.size.x)
            & within(cell.y, self.min.y, self.size.y)
            & within(cell.z, self.min.z, self.size.z)
    }

    /// Whether they share a cell. Boxes that only touch do not.
    pub fn overlaps(self, other: Bounds) -> bool {
        self.gap(other) < 0
    }

    /// The blocks between two boxes on the axis that parts them most: 0 when they touch, negative
    /// when they overlap.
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
        (min.y..end.y).flat_map(move |y| {
            (min.z..end.z).flat_map(move |z| (min.x..end.x).map(move |x| Pos::new(x, y, z)))
        })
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
