//! Grows branches from spare doors until there are enough rooms, and backtracks when there cannot
//! be.

use std::collections::BTreeSet;

use rand::RngExt;

use super::capacity::Capacity;
use super::search::{FailedStage, Fork, Search};
use crate::pack::Part;
use crate::plan::{DoorAt, Role};

/// Added to the turn of a boss room's spare doors: the boss ends the dungeon, unless rooms fit
/// nowhere else.
const LAST_RESORT: f64 = 1e6;
/// With fewer doors than this waiting, the branches are about to die out, and rooms with more doors
/// are preferred.
const FEW_DOORS: usize = 3;

/// The doors at which a branch may still grow, in the order of their turns.
pub struct Frontier<'a> {
    capacity: &'a Capacity,
    /// The bits of a positive float sort as it does.
    waiting: BTreeSet<(u64, DoorAt)>,
    /// By [`PartialLayout::door_number`](super::partial::PartialLayout::door_number).
    turns: Vec<u64>,
    /// The pieces whose doors have been added.
    known: u32,
    /// The most rooms that the waiting doors could lead to.
    room_for: u64,
}

/// What was done at one door, so that it can be taken back.
struct BranchStep {
    door: DoorAt,
    fork: Fork,
    /// False if the door was passed over.
    has_room: bool,
}

impl<'a> Frontier<'a> {
    pub fn new(capacity: &'a Capacity) -> Frontier<'a> {
        Frontier { capacity, waiting: BTreeSet::new(), turns: Vec::new(), known: 0, room_for: 0 }
    }

    fn room_behind(&self, search: &Search, door: DoorAt) -> u64 {
        let depth = search
            .catalog()
            .rules
            .branch_depth
            .saturating_sub(search.partial.pieces[door.room()].off_route);
        self.capacity.of(search.partial.door_info(door).class, depth).into()
    }

    fn entry(&self, search: &Search, door: DoorAt) -> (u64, DoorAt) {
        (self.turns[search.partial.door_number(door)], door)
    }

    fn insert(&mut self, search: &Search, door: DoorAt) {
        self.waiting.insert(self.entry(search, door));
        self.room_for += self.room_behind(search, door);
    }

    fn remove(&mut self, search: &Search, door: DoorAt) {
        if self.waiting.remove(&self.entry(search, door)) {
            self.room_for -= self.room_behind(search, door);
        }
    }

    /// Adds the doors of the pieces that are new. Each waits for a random time, shorter the heavier
    /// it is.
    fn catch_up(&mut self, search: &mut Search, now: f64) {
        for number in self.known..search.partial.len() {
            let piece = search.partial.pieces[number as usize];
            for door in search.partial.doors(number) {
                let weight = search.partial.door_info(door).weight;
                let door_number = search.partial.door_number(door);
                self.turns.resize(door_number + 1, 0);
                if weight > 0.0 && self.room_behind(search, door) > 0 && search.can_branch(door) {
                    let wait = -libm::log(1.0 - search.stream.random::<f64>()) / weight;
                    let delay = if piece.role == Role::Boss { LAST_RESORT } else { 0.0 };
                    self.turns[door_number] = (now + delay + wait.abs()).to_bits();
                    self.insert(search, door);
                }
            }
        }
        self.known = search.partial.len();
    }

    fn forget_last_piece(&mut self, search: &Search) {
        self.known -= 1;
        search.partial.doors(self.known).for_each(|door| self.remove(search, door));
    }
}

impl Search<'_> {
    /// Adds branch rooms until there are `wanted` in all, or at least `least`. The last stage must
    /// meet the quotas too.
    pub fn grow(
        &mut self,
        frontier: &mut Frontier,
        wanted: u32,
        least: u32,
        is_last: bool,
    ) -> Result<(), FailedStage> {
        let now = frontier.waiting.first().map_or(0.0, |(turn, _)| f64::from_bits(*turn));
        frontier.catch_up(self, if now < LAST_RESORT { now } else { 0.0 });
        let (mut trail, mut stuck): (Vec<BranchStep>, _) = (Vec::new(), FailedStage::Branches);
        let mut furthest = 0;
        let mut deadline = 0;
        loop {
            // The fault is mostly an early choice, which a new attempt changes sooner than
            // backtracking would.
            if self.partial.len() > furthest {
                (furthest, deadline) = (self.partial.len(), self.effort.steps + self.budget / 16);
            }
            let is_over = self.partial.len() >= wanted || frontier.waiting.is_empty();
            let unmet = if is_last { self.unmet_quota(wanted, is_over) } else { None };
            if is_over && self.partial.len() >= least && unmet.is_none() {
                return Ok(());
            }
            stuck = unmet.map_or(stuck, FailedStage::Quota);
            if self.is_spent() || self.effort.steps > deadline {
                return Err(stuck);
            }
            let can_go_on =
                !is_over && unmet.is_none() && self.has_supply(frontier, least, is_last);
            let (door, mut fork) = match frontier.waiting.first().filter(|_| can_go_on) {
                Some(&(_, door)) => {
                    frontier.remove(self, door);
                    (door, self.fork())
                }
                None => self.step_back(frontier, &mut trail).ok_or(stuck)?,
            };
            self.offer_branch(
                door,
                frontier.waiting.len() < FEW_DOORS && self.partial.len() + 2 < wanted,
            );
            let has_room = self.take_fork(&mut fork, Role::Room, false);
            frontier.catch_up(self, f64::from_bits(frontier.turns[self.partial.door_number(door)]));
            trail.push(BranchStep { door, fork, has_room });
        }
    }

    /// Takes back the latest room, and gives the choice that placed it.
    fn step_back(
        &mut self,
        frontier: &mut Frontier,
        trail: &mut Vec<BranchStep>,
    ) -> Option<(DoorAt, Fork)> {
        loop {
            let step = trail.pop()?;
            if step.has_room {
                frontier.forget_last_piece(self);
                self.partial.detach();
                return Some((step.door, step.fork));
            }
            frontier.insert(self, step.door);
        }
    }

    /// Whether a door is spare, and the rules let a player go to it and then on with the dungeon.
    pub fn can_branch(&self, door: DoorAt) -> bool {
        let catalog = self.catalog();
        let piece = &self.partial.pieces[door.room()];
        let is_way_on = |other: DoorAt| {
            let beyond =
                self.partial.beyond(other).map(|beyond| &self.partial.pieces[beyond as usize]);
            let is_onward = piece.off_route == 0
                && beyond.is_some_and(|it| it.off_route == 0 && it.depth > piece.depth);
            (Some(other.1) == piece.entry || is_onward)
                && catalog.passes(piece.room, Some(door.1), other.1)
        };
        let is_walkable = || {
            catalog.passes(piece.room, piece.entry, door.1)
                && self.partial.doors(door.0).any(is_way_on)
        };
        self.partial.beyond(door).is_none() && (!catalog.rules.walkable || is_walkable())
    }

    fn offer_branch(&mut self, door: DoorAt, needs_doors: bool) {
        let catalog = self.catalog();
        let depth = self.partial.pieces[door.room()].depth + 1;
        self.bag.clear();
        let attachments = if self.is_clear(door) {
            &catalog.classes[self.partial.door_info(door).class].attachments[..]
        } else {
            &[]
        };
        for &next in attachments {
            let weight = catalog.weight(next.room, Part::Branch, depth);
            if weight > 0.0 && self.has_left(next.room) {
                let doors =
                    if needs_doors { catalog.room_info(next.room).doors.len() as f64 } else { 1.0 };
                self.bag.add((door, next), self.biased_weight(next, weight) * doors * doors);
            }
        }
        self.charge(attachments.len());
    }

    /// A quota that lacks more rooms than are still to come.
    fn unmet_quota(&self, wanted: u32, is_over: bool) -> Option<usize> {
        let slots = if is_over { 0 } else { wanted - self.partial.len() };
        if self.partial.stock.owed() <= slots {
            return None;
        }
        let lacking = self
            .catalog()
            .room_quotas
            .iter()
            .map(|quota| (self.partial.stock.lack(*quota), *quota));
        let (most, quota) = lacking.clone().max()?;
        let lack =
            if self.catalog().quotas_overlap { most } else { lacking.map(|(lack, _)| lack).sum() };
        (lack > slots).then_some(quota)
    }

    /// Whether the waiting doors can still lead to enough rooms, and to those that quotas lack.
    fn has_supply(&mut self, frontier: &Frontier, least: u32, is_last: bool) -> bool {
        let needed = least.saturating_sub(self.partial.len());
        if frontier.room_for < needed.into() {
            return false;
        }
        let catalog = self.catalog();
        let is_in_doubt =
            !catalog.rules.reuse && needed > 0 || is_last && self.partial.stock.owed() > 0;
        if !(self.heuristics.looks_ahead && is_in_doubt && frontier.waiting.len() <= 64) {
            return true;
        }
        let is_given_up =
            |search: &Search, door| !frontier.waiting.contains(&frontier.entry(search, door));
        if is_last && self.has_lost_too_many_doors(is_given_up) {
            return false;
        }
        let within_reach = self.rooms_within_reach(frontier.waiting.iter().map(|(_, door)| *door));
        let is_reachable = |quota: &usize| {
            catalog.pack.quotas[*quota].rooms.iter().any(|room| within_reach[room.index()])
        };
        (catalog.rules.reuse || within_reach.iter().filter(|is| **is).count() >= needed as usize)
            && (!is_last
                || catalog
                    .room_quotas
                    .iter()
                    .filter(|quota| self.partial.stock.lack(**quota) > 0)
                    .all(is_reachable))
    }
}
