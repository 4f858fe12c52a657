//! One layout, as the party meets it.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::survey::{Spot, Survey};
use crate::geometry::Pos;
use crate::layout::{Figures, Layout};
use crate::pack::{Pack, Room, RoomId};
use crate::plan::{DoorAt, Plan, Role, Stack};

pub(super) struct Map<'a> {
    pub plan: &'a Plan,
    pub figures: Figures,
    /// In the order of the plan's rooms.
    pub places: Vec<Place<'a>>,
    pub start: usize,
    pub boss: usize,
    /// Each link between rooms in both directions, in order. Caps lead nowhere, and are left out.
    passages: Vec<(DoorAt, DoorAt)>,
    chests: FxHashMap<Pos, &'a [Stack]>,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub id: RoomId,
    pub room: &'a Room,
    pub survey: &'a Survey,
}

impl Place<'_> {
    pub fn blocks(self, from: Spot, to: Spot) -> u64 {
        self.survey.blocks(self.room, from, to).into()
    }
}

impl<'a> Map<'a> {
    pub fn new(Layout { plan, room_ids, figures, .. }: &'a Layout, pack: &'a Pack, surveys: &'a [Survey]) -> Map<'a> {
        let place = |&id: &RoomId| Place { id, room: &pack.rooms[id], survey: &surveys[id.index()] };
        let is_room = |end: DoorAt| plan.rooms[end.room()].role != Role::Cap;
        let mut passages = Vec::with_capacity(2 * plan.links.len());
        for link in plan.links.iter().filter(|link| is_room(link.from) && is_room(link.to)) {
            passages.extend([(link.from, link.to), (link.to, link.from)]);
        }
        passages.sort_unstable();
        Map {
            plan,
            figures: *figures,
            places: room_ids.iter().map(place).collect(),
            start: 0,
            boss: figures.boss_distance as usize,
            passages,
            chests: plan.chests.iter().map(|chest| (chest.pos, chest.items.as_slice())).collect(),
        }
    }

    /// A room's doors that lead to other rooms, each with the door that it meets.
    pub fn passages(&self, room: usize) -> &[(DoorAt, DoorAt)] {
        let onward = &self.passages[self.passages.partition_point(|(near, _)| near.room() < room)..];
        &onward[..onward.iter().take_while(|(near, _)| near.room() == room).count()]
    }

    /// How many rooms can be reached without going through the boss's.
    pub fn rooms_short_of_boss(&self) -> u64 {
        let (mut is_seen, mut pending, mut count) = (vec![false; self.places.len()], vec![self.start], 0);
        while let Some(room) = pending.pop() {
            if room != self.boss && !std::mem::replace(&mut is_seen[room], true) {
                pending.extend(self.passages(room).iter().map(|(_, far)| far.room()));
                count += 1;
            }
        }
        count
    }

    /// What the layout rolled for the chest at a cell of a room.
    pub fn loot(&self, room: usize, cell: Pos) -> &'a [Stack] {
        self.chests.get(&self.plan.rooms[room].pose().cell(cell)).copied().unwrap_or_default()
    }

    /// From the spawn to the boss, along the route with the fewest doors.
    pub fn route_blocks(&self) -> u64 {
        let (mut blocks, mut way_in) = (0, Spot::Spawn);
        for (place, link) in self.places.iter().zip(&self.plan.links[..self.boss]) {
            blocks += place.blocks(way_in, Spot::Door(link.from.door())) + 1;
            way_in = Spot::Door(link.to.door());
        }
        blocks + self.places[self.boss].blocks(way_in, Spot::Spawn)
    }

    /// Equal for layouts with the same rooms in the same places, in whatever order.
    pub fn fingerprint(&self) -> u64 {
        let rooms = self.plan.rooms.iter().zip(&self.places).filter(|(placed, _)| placed.role != Role::Cap);
        let hashes = rooms.map(|(placed, place)| {
            let Pos { x, y, z } = placed.origin;
            let numbers = [x, y, z, placed.rotation.degrees()].map(i32::to_le_bytes);
            xxh3_64_with_seed(numbers.as_flattened(), place.id.index() as u64)
        });
        hashes.fold(0, u64::wrapping_add)
    }
}
