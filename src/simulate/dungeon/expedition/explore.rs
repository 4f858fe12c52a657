//! The walk: depth first through doors in random order, and back again from each dead end.

use rand::RngExt;

use super::{Expedition, Step};
use crate::plan::DoorAt;
use crate::simulate::combat::WALKING_SPEED;
use crate::simulate::dungeon::landmarks::Spot;
use crate::simulate::dungeon::map::Map;
use crate::simulate::dungeon::{Action, Ending, Event};
use crate::simulate::stats::slot;
use crate::simulate::{SECOND, Ticks};

const OPENING_A_CHEST: Ticks = 3 * SECOND;

/// Where the party is, and how it first got to each room.
pub(super) struct Trail {
    pub room: usize,
    pub spot: Spot,
    /// By the room's place in the plan.
    arrivals: Vec<Option<Arrival>>,
}

#[derive(Clone, Copy)]
struct Arrival {
    /// The room's own door, and the one in the room before. The start has none.
    way_back: Option<(DoorAt, DoorAt)>,
    /// From the spawn, by that way.
    doors: u32,
    blocks: u64,
}

impl Trail {
    pub fn new(map: &Map) -> Trail {
        let mut arrivals = vec![None; map.places.len()];
        arrivals[map.start] = Some(Arrival { way_back: None, doors: 0, blocks: 0 });
        Trail { room: map.start, spot: Spot::Spawn, arrivals }
    }

    fn arrival(&self, room: usize) -> Arrival {
        self.arrivals[room].expect("the party has been there")
    }

    /// The room nearest to two others on their ways back to the spawn.
    fn fork(&self, mut one: usize, mut other: usize) -> usize {
        while one != other {
            let deeper = if self.arrival(one).doors > self.arrival(other).doors {
                &mut one
            } else {
                &mut other
            };
            *deeper = self.arrival(*deeper).way_back.map_or(*deeper, |(_, before)| before.room());
        }
        one
    }

    /// The blocks from the way into a room to the way into the party's, by the doors that the party
    /// knows.
    pub fn blocks_from(&self, room: usize) -> u64 {
        let [there, here, fork] =
            [room, self.room, self.fork(room, self.room)].map(|room| self.arrival(room).blocks);
        there + here - 2 * fork
    }
}

impl Expedition<'_, '_> {
    /// Succeeds when the boss's room is clear.
    pub(super) fn explore(&mut self) -> Step {
        let map = self.map;
        let is_thorough = self.dungeon.habits.explore.roll(&mut self.streams.route);
        let rooms_to_see = if is_thorough { map.rooms_short_of_boss() } else { u64::MAX };
        let mut boss_door = None;
        self.visit()?;
        while self.trail.room != map.boss {
            let passages = map.passages(self.trail.room);
            boss_door = boss_door.or(passages.clone().find(|(_, far)| far.room() == map.boss));
            let is_new = |room: usize| {
                self.trail.arrivals[room].is_none() && !(is_thorough && room == map.boss)
            };
            let mut options = passages.filter(|(_, far)| is_new(far.room()));
            let pick = self.streams.route.random_range(0..options.clone().count().max(1) as u32);
            match (options.nth(pick as usize), boss_door) {
                (Some(passage), _) => self.discover(passage)?,
                (None, Some(passage)) if self.outcome.rooms_seen == rooms_to_see => {
                    self.return_to(passage.0.room())?;
                    self.discover(passage)?;
                }
                (None, _) => self.go_through(
                    self.trail.arrival(self.trail.room).way_back.expect("a layout is connected"),
                )?,
            }
        }
        Ok(())
    }

    fn return_to(&mut self, room: usize) -> Step {
        let fork = self.trail.fork(room, self.trail.room);
        while let Some(way_back) =
            self.trail.arrival(self.trail.room).way_back.filter(|_| self.trail.room != fork)
        {
            self.go_through(way_back)?;
        }
        let way_back = |room: usize| self.trail.arrival(room).way_back.filter(|_| room != fork);
        let ways_back = Vec::from_iter(std::iter::successors(way_back(room), |(_, before)| {
            way_back(before.room())
        }));
        ways_back.into_iter().rev().try_for_each(|(far, near)| self.go_through((near, far)))
    }

    fn discover(&mut self, (near, far): (DoorAt, DoorAt)) -> Step {
        let here = self.trail.arrival(near.room());
        let place = self.map.places[near.room()];
        let way_in = here.way_back.map_or(Spot::Spawn, |(door, _)| Spot::Door(door.door()));
        self.go_through((near, far))?;
        let blocks = here.blocks + place.blocks(way_in, Spot::Door(near.door())) + 1;
        self.trail.arrivals[far.room()] =
            Some(Arrival { way_back: Some((far, near)), doors: here.doors + 1, blocks });
        self.visit()
    }

    fn go_through(&mut self, (near, far): (DoorAt, DoorAt)) -> Step {
        self.walk_to(Spot::Door(near.door()), 1)?;
        (self.trail.room, self.trail.spot) = (far.room(), Spot::Door(far.door()));
        Ok(())
    }

    /// Walks to a spot of the room, and `beyond` blocks more.
    fn walk_to(&mut self, spot: Spot, beyond: u64) -> Step {
        let blocks = self.map.places[self.trail.room].blocks(self.trail.spot, spot) + beyond;
        self.trail.spot = spot;
        self.outcome.blocks_walked += blocks;
        self.wait(walking_time(blocks))
    }

    /// The first time in a room: mishaps, then its mobs, then its checkpoints and chests.
    fn visit(&mut self) -> Step {
        let index = self.trail.room;
        let place = self.map.places[self.trail.room];
        self.events.tell(self.now, || Event::RoomEnter { room: place.room.name.clone(), index });
        self.outcome.rooms_seen += 1;
        if self.dungeon.habits.crash.roll(&mut self.streams.crashes) {
            return Err(Ending::Crashed);
        }
        self.roll_quits();
        self.gather()?;
        self.battle()?;
        // The boss's death finishes the dungeon, so what its room holds is taken in the same tick.
        let is_finished = index == self.map.boss;
        let checkpoints = place.room.manifest.checkpoints.len();
        for stop in if is_finished { checkpoints } else { 0 }..place.landmarks.stops.len() {
            if !is_finished {
                self.walk_to(Spot::Stop(stop), 0)?;
                self.wait(if stop < checkpoints { 0 } else { OPENING_A_CHEST })?;
            }
            if stop < checkpoints { self.touch_checkpoint() } else { self.open_chest(stop) }
        }
        Ok(())
    }

    fn touch_checkpoint(&mut self) {
        let room = self.trail.room;
        self.events
            .tell(self.now, || Event::Checkpoint { room: self.map.places[room].room.name.clone() });
        for member in 0..self.members.len() {
            if self.is_present(member) {
                self.act(member, Action::Touch(room));
            }
        }
    }

    /// Those who are there take turns.
    fn open_chest(&mut self, stop: usize) {
        let stacks =
            self.map.loot(self.trail.room, self.map.places[self.trail.room].landmarks.stops[stop]);
        let turns = (0..self.members.len())
            .map(|turn| (turn + self.outcome.chests as usize) % self.members.len());
        let Some(member) = { turns }.find(|&member| self.is_present(member)) else { return };
        let player = self.members[member].number;
        let items = stacks.iter().map(|stack| (stack.id.clone(), stack.count));
        self.events.tell(self.now, || Event::ChestOpen { player, items: items.collect() });
        self.outcome.chests += 1;
        for stack in stacks {
            let item = self.dungeon.item_number(&stack.id);
            let count = stack.count.into();
            self.act(member, Action::PickUp { item, count });
            slot(&mut self.tally.loot, item).found += count;
            self.outcome.loot_found += count;
        }
    }
}

pub(super) fn walking_time(blocks: u64) -> Ticks {
    (blocks as f32 / WALKING_SPEED).round() as Ticks
}
