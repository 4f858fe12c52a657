//! The keys under `dungeonInstance` that every layout must meet.

use std::ops::RangeInclusive;

use crate::config::{Reader, Written, boolean, integer, keys, range};
use crate::diagnostic::Diagnostics;

/// The most rooms that a layout may have.
pub const MAX_ROOMS: u32 = 1_000_000;
const MAX_ROUTE: u32 = 20_000;
const MAX_LOOPS: u32 = 10_000;

/// What every layout must meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// With the start and the boss, without caps.
    pub rooms: RangeInclusive<u32>,
    /// Doors crossed on the shortest route from the start to the boss.
    pub route: RangeInclusive<u32>,
    /// The most doors between a room and that route.
    pub branch_depth: u32,
    /// Whether a room may appear more than once.
    pub reuse: bool,
    /// Whether whole boxes are kept apart, rather than only blocks and enclosed air.
    pub boxes_apart: bool,
    /// The least gap between rooms that are not linked.
    pub spacing: i32,
    /// Independent cycles. With `None`, there are loops only where spare doors meet.
    pub loops: Option<RangeInclusive<u32>>,
    /// Whether a layout that a player cannot walk is refused.
    pub walkable: bool,
}

keys! {
    pub(super) struct RuleKeys<'a> {
        /// The fewest rooms, with the start and the boss but without caps. By default 10.
        least: Option<Written<'a, u32>> = "minRoomAmount" =>
            integer(0..=MAX_ROOMS).written().optional(),
        /// The most rooms, with the start and the boss but without caps. By default 20.
        most: Option<u32> = "maxRoomAmount" => integer(2..=MAX_ROOMS).optional(),
        /// Doors crossed on the shortest route from the start to the boss. By default 4 to 8.
        route: Option<RangeInclusive<u32>> = "startToBossRoomAmmount" =>
            range(1..=MAX_ROUTE).optional(),
        /// No room is more than this many doors from that route.
        branch_depth: u32 = "dfsMaxDeep" => integer(0..=MAX_ROOMS).or(4),
        /// Whether a room may appear more than once. Caps always may.
        reuse: bool = "allowRoomReuse" => boolean().or(false),
        /// True keeps whole boxes apart. False lets them interlock, as recessed doors need.
        boxes_apart: bool = "useAabb" => boolean().or(true),
        /// The least gap between the boxes of rooms that are not linked.
        spacing: i32 = "disconnectedRoomDistance" => integer(0..=256).or(0),
        /// Independent cycles among the rooms. If absent, loops form only where spare doors meet.
        loops: Option<RangeInclusive<u32>> = "loops" => range(0..=MAX_LOOPS).optional(),
        /// Accept only layouts that a player can walk.
        walkable: bool = "requireWalkable" => boolean().or(false),
    }
}

impl RuleKeys<'_> {
    /// The defaults of the room counts and of the route give way to what is written.
    pub fn into_rules(self, faults: &mut Diagnostics) -> Rules {
        let RuleKeys {
            mut least,
            most,
            route,
            branch_depth,
            reuse,
            boxes_apart,
            spacing,
            loops,
            walkable,
        } = self;
        if let Some(most) = most
            && let Some(Written { value, node }) = least.take_if(|least| least.value > most)
        {
            let error = node.error(format!(
                "`minRoomAmount` is {value}, which is more than `maxRoomAmount`, {most}"
            ));
            faults.push(error.help(format!("raise `maxRoomAmount` to {value} or more")));
        }
        let least = least.map(|least| least.value);
        let shortest = route.as_ref().map_or(0, |route| *route.start());
        let most = most.unwrap_or(least.unwrap_or(0).max(20).max(shortest + 1));
        let rooms = least.unwrap_or(most.min(10)).max(2)..=most;
        let route = route.unwrap_or(4.min(most - 1)..=8);
        Rules { rooms, route, branch_depth, reuse, boxes_apart, spacing, loops, walkable }
    }
}
