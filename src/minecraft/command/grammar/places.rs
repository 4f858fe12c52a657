//! The arguments that are positions, boxes and directions.

use super::{ArgumentCursor, FIXED_PLACE, OWN_DIRECTION, Precision};
use crate::geometry::{Pos, Rotation};
use crate::minecraft::command::syntax::{Coordinate, relative};

impl ArgumentCursor {
    /// Passes a position, if one comes next. Gives its offset from the command once it is turned,
    /// if it has one.
    pub(super) fn position(&mut self, precision: Precision) -> Option<Option<[f64; 3]>> {
        let mut parts = self.coordinates::<3>(0)?;
        self.make_relative(&mut parts, precision);
        let offset = match parts {
            [Coordinate::Relative(x), y, Coordinate::Relative(z)] => {
                // Half a block from the centre is an edge, which belongs to the block to its south
                // or east.
                let is_block = precision == Precision::Block && self.edit.is_centred;
                let [x, z] =
                    [x, z].map(|offset| if is_block { (offset + 0.5).floor() } else { offset });
                let [x, _, z] = self.turned([x, 0.0, z]);
                if self.edit.rotation != Rotation::NONE {
                    self.words[self.next] = relative(x);
                    self.words[self.next + 2] = relative(z);
                }
                match y {
                    Coordinate::Relative(y) => Some([x, y, z]),
                    _ => self.cannot_with(FIXED_PLACE),
                }
            }
            [Coordinate::Local(0.0), _, Coordinate::Local(0.0)] => None,
            [Coordinate::Local(_), ..] if self.edit.has_direction => None,
            [Coordinate::Local(_), ..] => self.cannot_with(OWN_DIRECTION),
            _ => self.cannot_with(FIXED_PLACE),
        };
        self.next += 3;
        Some(offset)
    }

    /// Writes a fixed place in the room as an offset from the block that runs the command.
    pub(super) fn make_relative(&mut self, parts: &mut [Coordinate; 3], precision: Precision) {
        let Some((block, room)) = self.edit.source else { return };
        let centre = block.corner().map(|corner| corner + 0.5);
        let mut point = centre;
        for (axis, part) in parts.iter().enumerate() {
            // The game takes a whole x or z for the middle of its block.
            let is_centred =
                precision == Precision::Block || axis != 1 && !self.peek(axis).contains('.');
            match *part {
                Coordinate::Fixed(value) => {
                    point[axis] = value + if is_centred { 0.5 } else { 0.0 }
                }
                Coordinate::Relative(offset) => point[axis] += offset,
                Coordinate::Local(_) => return,
            }
        }
        for (axis, part) in parts.iter_mut().enumerate() {
            if matches!(part, Coordinate::Fixed(_))
                && room.grown(1).contains(Pos::containing(point))
            {
                *part = Coordinate::Relative(point[axis] - centre[axis]);
                self.words[self.next + axis] = relative(point[axis] - centre[axis]);
            }
        }
    }

    /// The x and z of `spreadplayers` and `forceload`.
    pub(super) fn column(&mut self) {
        match self.coordinates::<2>(0) {
            Some([Coordinate::Relative(x), Coordinate::Relative(z)]) => {
                let [x, _, z] = self.turned([x, 0.0, z]);
                self.words[self.next] = relative(x);
                self.words[self.next + 1] = relative(z);
            }
            Some(_) => self.cannot(FIXED_PLACE),
            None => return,
        }
        self.next += 2;
    }

    /// Passes two corners of a box, and rewrites both or neither. Gives their offsets, if they have
    /// them.
    pub(super) fn corners(&mut self) -> Option<([f64; 3], [f64; 3])> {
        let start = self.next;
        let original = self.words.clone();
        let first = self.position(Precision::Block).flatten();
        let second = self.position(Precision::Block).flatten();
        let stays = |index: usize| {
            let is_fixed =
                matches!(Coordinate::parse(&self.words[index]), Some(Coordinate::Fixed(_)));
            // A fixed height does not keep a box from turning.
            is_fixed && (self.edit.source.is_some() || (index - start) % 3 != 1)
        };
        if (start..self.next).any(stays) {
            self.words = original;
            return None;
        }
        first.zip(second)
    }

    /// Passes the `from` or `to` of `clone`. A fixed place in a named dimension may not be in the
    /// room.
    pub(super) fn dimension(&mut self, keyword: &str) {
        if self.peek(0) == keyword {
            self.next += 2;
            self.edit.source = None;
        }
    }

    /// Two corners of a box, and the least corner of a second box of that size. Once turned,
    /// another corner is least.
    pub(super) fn box_and_corner(&mut self) {
        self.dimension("from");
        let corners = self.corners();
        self.dimension("to");
        let Some(((first, second), corner)) =
            corners.zip(self.position(Precision::Block).flatten())
        else {
            return;
        };
        let turned_reach: [f64; 3] = std::array::from_fn(|axis| (first[axis] - second[axis]).abs());
        let directions = self.turned([1.0, 1.0, 1.0]);
        for axis in [0, 2].into_iter().filter(|axis| directions[*axis] < 0.0) {
            self.words[self.next - 3 + axis] = relative(corner[axis] - turned_reach[axis]);
        }
    }

    /// Where something is to look: at a place, at an entity, or by two angles.
    pub(super) fn direction(&mut self) {
        if self.peek(0) == "facing" {
            self.next += 1;
            self.position(Precision::Point);
        } else if self.coordinates::<2>(0).is_some() {
            self.yaw();
        }
    }

    /// Passes a yaw, and the pitch after it.
    pub(super) fn yaw(&mut self) {
        if let Some([Coordinate::Fixed(yaw)]) =
            self.coordinates(0).filter(|_| self.edit.rotation != Rotation::NONE)
        {
            let turned =
                (yaw + f64::from(self.edit.rotation.degrees()) + 180.0).rem_euclid(360.0) - 180.0;
            self.words[self.next] = turned.to_string();
        }
        self.next += (0..2).take_while(|ahead| self.coordinates::<1>(*ahead).is_some()).count();
    }
}
