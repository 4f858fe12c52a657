//! One layout, as the party meets it.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::landmarks::{Landmarks, Spot};
use crate::geometry::Pos;
use crate::layout::{Figures, Layout};
use crate::pack::{Pack, Room, RoomId};
use crate::plan::{DoorAt, Passage, PlacedRoom, Plan, Role, Stack};

pub(super) struct Map<'a> {
    pub plan: &'a Plan,
    pub figures: Figures,
    /// In the order of the plan's rooms.
    pub places: Vec<Place<'a>>,
    pub start: usize,
    pub boss: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub id: RoomId,
    pub room: &'a Room,
    pub landmarks: &'a Landmarks,
}

impl Place<'_> {
    pub fn blocks(self, from: Spot, to: Spot) -> u64 {
        self.landmarks.blocks(self.room, from, to).into()
    }
}

impl<'a> Map<'a> {
    pub fn new(
        Layout { plan, figures, .. }: &'a Layout,
        pack: &'a Pack,
        room_landmarks: &'a [Landmarks],
    ) -> Map<'a> {
        let place = |&PlacedRoom { id, .. }: &PlacedRoom| Place {
            id,
            room: &pack.rooms[id],
            landmarks: &room_landmarks[id.index()],
        };
        let [start, boss] =
            [Role::Start, Role::Boss].map(|role| plan.find(role).unwrap_or_default());
        Map { plan, figures: *figures, places: plan.rooms.iter().map(place).collect(), start, boss }
    }

    /// A room's doors that lead to other rooms, each with the door that it meets. Caps lead
    /// nowhere.
    pub fn passages(&self, room: usize) -> impl Iterator<Item = (DoorAt, DoorAt)> + Clone {
        let doors = self.plan.passages(room).iter().map(|passage| (passage.near, passage.far));
        doors.filter(|(_, far)| self.plan.rooms[far.room()].role != Role::Cap)
    }

    /// How many rooms can be reached without going through the boss's.
    pub fn rooms_short_of_boss(&self) -> u64 {
        let may_enter = |room: usize| !matches!(self.plan.rooms[room].role, Role::Boss | Role::Cap);
        self.plan.distances([self.start], may_enter).into_iter().flatten().count() as u64
    }

    /// What the layout rolled for the chest at a cell of a room.
    pub fn loot(&self, room: usize, cell: Pos) -> &'a [Stack] {
        self.plan.rooms[room]
            .contents
            .chests
            .iter()
            .find(|chest| chest.pos == cell)
            .map_or(&[], |chest| &chest.items)
    }

    /// From the spawn to the boss, along the route with the fewest doors.
    pub fn route_blocks(&self) -> u64 {
        let mut blocks = 0;
        let mut way_in = Spot::Spawn;
        for Passage { near, far, .. } in self.plan.route() {
            blocks += self.places[near.room()].blocks(way_in, Spot::Door(near.door())) + 1;
            way_in = Spot::Door(far.door());
        }
        blocks + self.places[self.boss].blocks(way_in, Spot::Spawn)
    }

    /// Equal for layouts with the same rooms in the same places, in whatever order.
    pub fn fingerprint(&self) -> u64 {
        let rooms =
            self.plan.rooms.iter().zip(&self.places).filter(|(placed, _)| placed.role != Role::Cap);
        let hashes = rooms.map(|(placed, place)| {
            let Pos { x, y, z } = placed.origin;
            let numbers = [x, y, z, placed.rotation.degrees()].map(i32::to_le_bytes);
            xxh3_64_with_seed(numbers.as_flattened(), place.id.index() as u64)
        });
        hashes.fold(0, u64::wrapping_add)
    }
}
