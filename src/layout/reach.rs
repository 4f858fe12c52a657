//! Which doors can still lead to the boss in exactly the steps that are left, and from what
//! heights.
//!
//! The table is filled backwards from the boss. It ignores collisions, so it never rules out a
//! route that exists.

use std::ops::RangeInclusive;

use super::catalog::{Attachment, Catalog, DoorInfo};
use super::partial::START;
use crate::pack::{Part, RoomId};

/// The route that an attempt sets out to lay.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    /// In doors, so it has one room more.
    pub length: u32,
    /// A tower's rooms, in order.
    pub sequence: Option<&'a [RoomId]>,
}

impl Route<'_> {
    pub fn part(self, depth: u32) -> Part {
        match depth {
            0 => Part::Start,
            _ if depth == self.length => Part::Boss,
            _ => Part::Route,
        }
    }

    pub fn weight(self, catalog: &Catalog, room: RoomId, depth: u32) -> f64 {
        match self.sequence {
            Some(rooms) => f64::from(rooms[depth as usize] == room),
            None => catalog.weight(room, self.part(depth), depth),
        }
    }
}

/// A range of heights, which may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heights {
    low: i32,
    high: i32,
}

impl Heights {
    const NONE: Heights = Heights { low: i32::MAX / 2, high: i32::MIN / 2 };
    const ANY: Heights = Heights { low: i32::MIN / 2, high: i32::MAX / 2 };

    pub fn contains(self, height: i32) -> bool {
        (self.low..=self.high).contains(&height)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn within(self, other: Heights) -> Heights {
        Some(Heights { low: self.low.max(other.low), high: self.high.min(other.high) })
            .filter(|both| !both.is_empty())
            .unwrap_or(Heights::NONE)
    }

    fn spanning(self, other: Heights) -> Heights {
        Heights { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn raised(self, by: i32) -> Heights {
        if self.is_empty() {
            Heights::NONE
        } else {
            Heights { low: self.low + by, high: self.high + by }
        }
    }
}

impl From<RangeInclusive<i32>> for Heights {
    fn from(range: RangeInclusive<i32>) -> Heights {
        Heights { low: *range.start(), high: *range.end() }
    }
}

/// The table for a route of one length.
#[derive(Clone)]
pub struct ReachTable {
    length: u32,
    classes: usize,
    /// By the depth of the next room, then by class: where that room's door may be.
    heights: Vec<Heights>,
    /// The same for each door of each room, by [`DoorInfo::number`].
    entrances: Vec<Heights>,
    doors: usize,
    minds_heights: bool,
}

impl ReachTable {
    pub fn new(catalog: &Catalog, route: Route) -> ReachTable {
        ReachTable::filled(catalog, route, true)
    }

    /// As if the world had no top or bottom, which tells a fault of heights from one of door types.
    pub fn at_any_height(catalog: &Catalog, route: Route) -> ReachTable {
        ReachTable::filled(catalog, route, false)
    }

    fn filled(catalog: &Catalog, route: Route, minds_heights: bool) -> ReachTable {
        let classes = catalog.classes.len();
        let heights = vec![Heights::NONE; (route.length as usize + 1) * classes];
        let doors = catalog.door_count;
        let entrances = vec![Heights::NONE; (route.length as usize + 1) * catalog.door_count];
        let mut reach =
            ReachTable { length: route.length, classes, heights, entrances, doors, minds_heights };
        reach.refill(catalog, route, 1, |_| true);
        reach
    }

    /// Works the table out again from a depth on, with only the rooms that are left. Gives the
    /// attachments that it weighed.
    pub fn refill(
        &mut self,
        catalog: &Catalog,
        route: Route,
        from: u32,
        is_left: impl Fn(RoomId) -> bool,
    ) -> usize {
        let mut weighed = 0;
        for depth in (from..=route.length).rev() {
            for room in catalog.room_ids() {
                let is_usable = is_left(room) && route.weight(catalog, room, depth) > 0.0;
                for (door, door_info) in (0..).zip(&catalog.room_info(room).doors) {
                    let floors = if is_usable {
                        self.floors(catalog, room, Some(door), depth)
                    } else {
                        Heights::NONE
                    };
                    self.entrances[depth as usize * self.doors + door_info.number] =
                        floors.raised(door_info.cells[0].y);
                }
            }
            for (number, class) in catalog.classes.iter().enumerate() {
                let entrances = class.attachments.iter().map(|next| self.entrance(*next, depth));
                self.heights[depth as usize * self.classes + number] =
                    entrances.fold(Heights::NONE, Heights::spanning);
                weighed += class.attachments.len();
            }
        }
        weighed
    }

    /// Where the door of an attachment may be, if the route is to go on from its room at this
    /// depth.
    pub fn entrance(&self, next: Attachment, depth: u32) -> Heights {
        self.entrances[depth as usize * self.doors + next.pack_door as usize]
    }

    /// How likely a room is to be the start; 0 if the route cannot go on from it.
    pub fn start_weight(&self, catalog: &Catalog, route: Route, room: RoomId) -> f64 {
        let weight = route.weight(catalog, room, 0);
        if weight > 0.0 && self.floors(catalog, room, None, 0).contains(START.y) {
            weight
        } else {
            0.0
        }
    }

    /// Where a room at this depth may have its lowest layer, if the route is to go on from it.
    fn floors(&self, catalog: &Catalog, room: RoomId, entry: Option<u32>, depth: u32) -> Heights {
        let room_info = catalog.room_info(room);
        let own = if self.minds_heights { room_info.floors } else { Heights::ANY };
        if depth == self.length {
            return own;
        }
        let exits = (0..)
            .zip(&room_info.doors)
            .filter(|(exit, _)| Some(*exit) != entry && catalog.passes(room, entry, *exit));
        exits
            .map(|(_, door_info)| self.floors_by(door_info, depth).within(own))
            .fold(Heights::NONE, Heights::spanning)
    }

    /// The same, if it is to go on by one door in particular.
    fn floors_by(&self, exit: &DoorInfo, depth: u32) -> Heights {
        let beyond = self.heights[(depth as usize + 1) * self.classes + exit.class];
        if exit.weight > 0.0 { beyond.raised(-exit.outside_height()) } else { Heights::NONE }
    }
}
