//! Lays the route from the start to the boss, depth first.

use std::borrow::Cow;

use super::reach::ReachTable;
use super::search::{FailedStage, Fork, Search};
use super::weighted_bag::WeightedBag;
use crate::pack::Part;
use crate::plan::Role;

/// Dead ends without getting any further, after which the search gives up more than its last room.
const DEAD_ENDS_PER_JUMP: u32 = 24;

impl Search<'_> {
    pub fn lay_route(&mut self, reach: Cow<ReachTable>) -> Result<(), FailedStage> {
        self.place_start(&reach)?;
        self.extend_route(reach, 0)
    }

    /// Carries the route on from a piece that stands already.
    pub fn extend_route(
        &mut self,
        mut reach: Cow<ReachTable>,
        end: u32,
    ) -> Result<(), FailedStage> {
        let first_depth = self.partial.pieces[end as usize].depth + 1;
        let mut forks: Vec<Fork> = Vec::with_capacity(self.aims.route.length as usize);
        let mut fork = self.fork();
        let mut furthest = 0;
        let mut dead_ends = 0;
        while first_depth + forks.len() as u32 <= self.aims.route.length {
            let depth = first_depth + forks.len() as u32;
            if self.heuristics.looks_ahead && self.is_stock_scarce() {
                let weighed =
                    reach
                        .to_mut()
                        .refill(self.catalog(), self.aims.route, depth, |room| self.has_left(room));
                self.charge(weighed * 2);
            }
            self.bag.clear();
            if fork.is_tried() || !self.has_lost_too_many_doors(|_, _| false) {
                self.offer_route(
                    &reach,
                    if forks.is_empty() { end } else { self.partial.len() - 1 },
                );
            }
            let role =
                if self.aims.route.part(depth) == Part::Boss { Role::Boss } else { Role::Room };
            if self.take_fork(&mut fork, role, true) {
                forks.push(std::mem::replace(&mut fork, self.fork()));
                if depth > furthest {
                    (furthest, dead_ends) = (depth, 0);
                }
                continue;
            }
            if forks.is_empty() || self.is_spent() {
                return Err(FailedStage::Route);
            }
            // A route that has curled in on itself must unwind far. The jumps run 2, 4, 2, 8, 2, 4,
            // 2, 16 and so on.
            dead_ends += 1;
            let jump = if dead_ends % DEAD_ENDS_PER_JUMP == 0 {
                2 << (dead_ends / DEAD_ENDS_PER_JUMP).trailing_zeros()
            } else {
                1
            };
            for earlier in forks.drain(forks.len().saturating_sub(jump)..).rev() {
                self.partial.detach();
                fork = earlier;
            }
        }
        Ok(())
    }

    fn place_start(&mut self, reach: &ReachTable) -> Result<(), FailedStage> {
        let catalog = self.catalog();
        let mut bag = WeightedBag::default();
        for room in catalog.room_ids().filter(|room| self.has_left(*room)) {
            bag.add(room, reach.start_weight(catalog, self.aims.route, room));
        }
        self.charge(catalog.pack.rooms.len());
        bag.favour(|room| self.partial.stock.is_owed(*room));
        self.partial.place_start(bag.draw(&mut self.stream).ok_or(FailedStage::Route)?);
        Ok(())
    }

    /// Fills the bag with the attachments at the last room's doors from which the boss is still in
    /// reach.
    fn offer_route(&mut self, reach: &ReachTable, end: u32) {
        let catalog = self.catalog();
        let last = self.partial.pieces[end as usize];
        let depth = last.depth + 1;
        for door in self.partial.doors(end) {
            let door_info = self.partial.door_info(door);
            let first = self.bag.len();
            if door_info.weight == 0.0
                || !self.is_clear(door)
                || !catalog.passes(last.room, last.entry, door.1)
            {
                continue;
            }
            let height = last.bounds.min.y + door_info.outside_height();
            let attachments = &catalog.classes[door_info.class].attachments;
            for &next in attachments {
                if reach.entrance(next, depth).contains(height) && self.has_left(next.room) {
                    self.bag.add(
                        (door, next),
                        self.biased_weight(next, self.aims.route.weight(catalog, next.room, depth)),
                    );
                }
            }
            self.bag.rescale(first, door_info.weight);
            self.charge(attachments.len());
        }
    }
}
