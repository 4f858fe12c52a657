//! Proves where a player can get to in a whole dungeon, on the zones that each room has worked out
//! from its blocks.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;

use super::{Plan, Role, RoomSet};
use crate::geometry::Pos;
use crate::pack::{Side, ZoneId};

/// What a player who starts at the spawn can do, without breaking or placing a block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Walk {
    /// False too if there is no boss room.
    pub reaches_boss: bool,
    /// Places that a player can get to, and from which the boss is then out of reach: one for each
    /// room that has any.
    pub traps: Vec<RoomCell>,
    /// Edges that a player can get to and fall out of the dungeon from: one for each room that has
    /// any.
    pub falls: Vec<RoomCell>,
    /// The rooms, by index in the plan and without caps, that cannot be entered.
    pub cut_off: Vec<u32>,
}

/// A cell of one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoomCell {
    /// The room's index in the plan.
    pub room: u32,
    /// In the world's frame.
    pub at: Pos,
}

/// The zones of all of a plan's rooms, numbered through, and the moves between them.
struct Zones {
    /// The number of each room's first zone, and the number of zones in all.
    firsts: Vec<u32>,
    moves: Vec<(u32, u32)>,
    spawn: Option<u32>,
}

impl Walk {
    /// Whether it meets `requireWalkable`.
    pub fn is_sound(&self) -> bool {
        self.is_passable() && self.falls.is_empty()
    }

    /// Whether it is sound for a player who keeps away from edges.
    pub(crate) fn is_passable(&self) -> bool {
        self.reaches_boss && self.traps.is_empty() && self.cut_off.is_empty()
    }

    pub(crate) fn of(plan: &Plan, rooms: &RoomSet) -> Walk {
        let zones = Zones::of(plan, rooms);
        let is_reached = zones.reached();
        // A boss on a ledge is met wherever it can come down to.
        let arena = boss_cell(plan, rooms).into_iter().flat_map(|(index, cell)| {
            let ways = rooms.get(plan, index).ways();
            let first = zones.firsts[index];
            ways.with_drops(BTreeSet::from_iter(ways.zone_from(cell)))
                .into_iter()
                .map(move |zone| first + zone)
        });
        let leads_to_boss =
            spread(is_reached.len(), arena, zones.moves.iter().map(|(from, to)| (*to, *from)));

        let reaches_boss = zones.spawn.is_some_and(|zone| leads_to_boss[zone as usize]);
        let mut walk = Walk { reaches_boss, ..Walk::default() };
        for (index, placed) in plan.rooms.iter().enumerate() {
            let own = zones.of_room(index);
            let ways = rooms.get(plan, index).ways();
            let spot = |cell| RoomCell { room: index as u32, at: placed.pose().cell(cell) };
            if placed.role != Role::Cap && !is_reached[own.clone()].contains(&true) {
                walk.cut_off.push(index as u32);
            }
            let edge = ways.edges.iter().find(|(zone, _)| is_reached[own.start + *zone as usize]);
            walk.falls.extend(edge.map(|(_, cell)| spot(*cell)));
            let trap = own
                .into_iter()
                .position(|zone| reaches_boss && is_reached[zone] && !leads_to_boss[zone]);
            walk.traps.extend(trap.map(|zone| spot(ways.zones[zone])));
        }
        walk
    }

    /// The first thing that keeps it from being sound, in words, with the index of the room that it
    /// is in. The cells that it names are that room's own, as its builder counts them.
    pub(crate) fn obstacle(&self, plan: &Plan, rooms: &RoomSet) -> Option<(usize, String)> {
        let local = |spot: &RoomCell| {
            (spot.room as usize, plan.rooms[spot.room as usize].pose().local(spot.at))
        };
        let trap = self
            .traps
            .first()
            .map(local)
            .map(|(room, cell)| (room, format!("a player who gets to {cell} is trapped")));
        let fall = self
            .falls
            .first()
            .map(local)
            .map(|(room, cell)| (room, format!("a player can fall out at {cell}")));
        let is_blocked = !self.reaches_boss || !self.cut_off.is_empty();
        is_blocked.then(|| self.blockage(plan, rooms)).flatten().or(trap).or(fall)
    }

    /// Follows the links to the boss, or else to a room that is cut off, as far as a player gets.
    fn blockage(&self, plan: &Plan, rooms: &RoomSet) -> Option<(usize, String)> {
        let zones = Zones::of(plan, rooms);
        let is_reached = zones.reached();
        let is_entered = |room: usize| is_reached[zones.of_room(room)].contains(&true);
        let within = |index: usize, goal: &[Pos]| {
            let is_reached = |zone: ZoneId| is_reached[(zones.firsts[index] + zone) as usize];
            (index, rooms.get(plan, index).obstacle(is_reached, goal))
        };
        if zones.spawn.is_none() {
            return plan
                .spawn_in_room(rooms.rooms)
                .map(|(index, cell)| (index, format!("nobody can stand at the spawn, {cell}")));
        }
        let boss = boss_cell(plan, rooms).filter(|_| !self.reaches_boss);
        let goal =
            boss.map(|(index, _)| index).or(self.cut_off.first().map(|room| *room as usize))?;
        let Some(passage) =
            plan.way_to(goal).into_iter().find(|passage| !is_entered(passage.far.room()))
        else {
            return match boss {
                Some((index, cell)) if is_entered(index) => Some(within(index, &[cell])),
                _ => Some((goal, "no link leads to it from the start".to_owned())),
            };
        };
        let index = passage.near.room();
        let ways = rooms.get(plan, index).ways();
        let threshold = ways.threshold(passage.near.door());
        let is_at_door = |cell: &Pos| {
            ways.zone_at(*cell)
                .is_some_and(|zone| is_reached[(zones.firsts[index] + zone) as usize])
        };
        if !threshold.iter().any(is_at_door) {
            return Some(within(index, threshold));
        }
        let far = &plan.rooms[passage.far.room()].name;
        Some((
            index,
            format!(
                "a player cannot get through its door {} into door {} of `{far}`",
                passage.near.1, passage.far.1
            ),
        ))
    }
}

/// The room that holds the boss, and the boss's cell in it. A boss room with no mob has one all the
/// same.
fn boss_cell(plan: &Plan, rooms: &RoomSet) -> Option<(usize, Pos)> {
    let placed = plan
        .rooms
        .iter()
        .enumerate()
        .find_map(|(index, room)| Some((index, room.contents.boss.as_ref()?.pos)));
    placed.or_else(|| plan.find(Role::Boss).map(|index| (index, rooms.get(plan, index).spawn())))
}

impl Zones {
    fn of(plan: &Plan, rooms: &RoomSet) -> Zones {
        let mut firsts = Vec::with_capacity(plan.rooms.len() + 1);
        let mut moves = Vec::with_capacity(plan.rooms.len() * 4);
        firsts.push(0);
        for index in 0..plan.rooms.len() {
            let ways = rooms.get(plan, index).ways();
            let first: u32 = firsts[index];
            moves.extend(ways.drops.iter().map(|(from, to)| (first + from, first + to)));
            firsts.push(first + ways.zones.len() as u32);
        }
        let mut add = |side: &Side, near: usize, far: usize| {
            let first_of = |is_across: bool| firsts[if is_across { far } else { near }];
            moves.extend(
                side.crossings
                    .iter()
                    .map(|way| (firsts[near] + way.from, first_of(way.is_across) + way.to)),
            );
        };
        for link in &plan.links {
            let joint = rooms.joint(plan, link);
            add(&joint.near, link.from.room(), link.to.room());
            add(&joint.far, link.to.room(), link.from.room());
        }
        for index in 0..plan.rooms.len() {
            rooms.for_each_spare_door(plan, index, |_, joint| add(&joint.near, index, index));
        }
        let spawn = plan.spawn_in_room(rooms.rooms);
        let spawn = spawn.and_then(|(index, cell)| {
            Some(firsts[index] + rooms.get(plan, index).ways().zone_from(cell)?)
        });
        Zones { firsts, moves, spawn }
    }

    fn of_room(&self, index: usize) -> Range<usize> {
        self.firsts[index] as usize..self.firsts[index + 1] as usize
    }

    fn reached(&self) -> Vec<bool> {
        spread(self.firsts[self.firsts.len() - 1] as usize, self.spawn, self.moves.iter().copied())
    }
}

/// Which zones the moves lead to from some first ones.
fn spread(
    zones: usize,
    firsts: impl IntoIterator<Item = u32>,
    moves: impl Iterator<Item = (u32, u32)>,
) -> Vec<bool> {
    const NONE: usize = usize::MAX;
    // Each zone's moves form a list, linked from the latest to the earliest.
    let mut latest = vec![NONE; zones];
    let linked = moves
        .enumerate()
        .map(|(number, (from, to))| (to, std::mem::replace(&mut latest[from as usize], number)));
    let linked: Vec<(u32, usize)> = linked.collect();
    let mut is_reached = vec![false; zones];
    let mut pending = Vec::with_capacity(linked.len() + 1);
    pending.extend(firsts);
    while let Some(zone) = pending.pop() {
        if !std::mem::replace(&mut is_reached[zone as usize], true) {
            let own = std::iter::successors(linked.get(latest[zone as usize]), |(_, earlier)| {
                linked.get(*earlier)
            });
            pending.extend(own.map(|(to, _)| *to));
        }
    }
    is_reached
}
