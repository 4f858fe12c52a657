//! Lays the route from the start to the boss, depth first.

use std::borrow::Cow;

use super::reach::Reach;
use super::search::{Fork, Search, Stuck};
use super::urn::Urn;
use crate::pack::Part;
use crate::plan::Role;

/// Dead ends without getting any further, after which the search gives up more than its last room.
const PATIENCE: u32 = 24;

impl Search<'_> {
    pub fn lay_route(&mut self, reach: Cow<Reach>) -> Result<(), Stuck> {
        self.place_start(&reach)?;
        self.extend_route(reach, 0)
    }

    /// Carries the route on from a piece that stands already.
    pub fn extend_route(&mut self, mut reach: Cow<Reach>, end: u32) -> Result<(), Stuck> {
        let first_depth = self.draft.pieces[end as usize].depth + 1;
        let mut forks: Vec<Fork> = Vec::with_capacity(self.aims.route.length as usize);
        let mut fork = self.fork();
        let mut furthest = 0;
        let mut dead_ends = 0;
        while first_depth + forks.len() as u32 <= self.aims.route.length {
            let depth = first_depth + forks.len() as u32;
            if self.temper.is_careful && self.is_stock_scarce() {
                let weighed = reach.to_mut().refill(self.catalog(), self.aims.route, depth, |room| self.has_left(room));
                self.charge(weighed * 2);
            }
            self.urn.clear();
            if fork.is_tried() || !self.has_lost_too_many_doors(|_, _| false) {
                self.offer_route(&reach, if forks.is_empty() { end } else { self.draft.len() - 1 });
            }
            let role = if self.aims.route.part(depth) == Part::Boss { Role::Boss } else { Role::Room };
            if self.take_fork(&mut fork, role, true) {
                forks.push(std::mem::replace(&mut fork, self.fork()));
                if depth > furthest {
                    (furthest, dead_ends) = (depth, 0);
                }
                continue;
            }
            if forks.is_empty() || self.is_spent() {
                return Err(Stuck::Route);
            }
            // A route that has curled in on itself must unwind far. The jumps run 2, 4, 2, 8, 2, 4, 2, 16 and so on.
            dead_ends += 1;
            let jump = if dead_ends % PATIENCE == 0 { 2 << (dead_ends / PATIENCE).trailing_zeros() } else { 1 };
            for earlier in forks.drain(forks.len().saturating_sub(jump)..).rev() {
                self.draft.detach();
                fork = earlier;
            }
        }
        Ok(())
    }

    fn place_start(&mut self, reach: &Reach) -> Result<(), Stuck> {
        let (catalog, mut urn) = (self.catalog(), Urn::default());
        for room in catalog.room_ids().filter(|room| self.has_left(*room)) {
            urn.add(room, reach.start_weight(catalog, self.aims.route, room));
        }
        self.charge(catalog.pack.rooms.len());
        urn.favour(|room| self.draft.stock.is_owed(*room));
        self.draft.place_start(urn.draw(&mut self.stream).ok_or(Stuck::Route)?);
        Ok(())
    }

    /// Fills the urn with the moves at the last room's doors from which the boss is still in reach.
    fn offer_route(&mut self, reach: &Reach, end: u32) {
        let catalog = self.catalog();
        let last = self.draft.pieces[end as usize];
        let depth = last.depth + 1;
        for door in self.draft.doors(end) {
            let (port, first) = (self.draft.port(door), self.urn.len());
            if port.weight == 0.0 || !self.is_clear(door) || !catalog.passes(last.room, last.entry, door.1) {
                continue;
            }
            let (height, moves) = (last.bounds.min.y + port.outside_height(), &catalog.classes[port.class].moves);
            for &next in moves {
                if reach.entrance(next, depth).contains(height) && self.has_left(next.room) {
                    self.urn.add((door, next), self.lean(next, self.aims.route.weight(catalog, next.room, depth)));
                }
            }
            self.urn.rescale(first, port.weight);
            self.charge(moves.len());
        }
    }
}
