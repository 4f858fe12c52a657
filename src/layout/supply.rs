//! Whether the doors and rooms that are left can still make up the count. Tight packs are solved by
//! noticing early.

use std::collections::BinaryHeap;

use super::catalog::Catalog;
use super::search::Search;
use crate::pack::Part;
use crate::plan::DoorAt;

/// With more doors than this to spare, counting the lost ones seldom pays.
const TIGHT: i64 = 6;

impl Catalog<'_> {
    /// The most doors that a layout of so many rooms can leave unlinked, if that is few.
    pub fn doors_to_spare(&self, rooms: std::ops::RangeInclusive<u32>) -> Option<u32> {
        if self.rules.reuse {
            return None;
        }
        let doors = |room| self.room_info(room).doors.len() as i64;
        let most = |part| {
            self.room_ids().filter(|room| self.can_play(*room, part)).map(doors).max().unwrap_or(0)
        };
        let mut ordinary =
            Vec::from_iter(self.room_ids().filter(|room| self.is_ordinary(*room)).map(doors));
        ordinary.sort_unstable_by_key(|doors| -doors);
        // Each room brings its doors, and its link takes two.
        let mut spare = most(Part::Start) + most(Part::Boss) - 2;
        let by_count = [spare].into_iter().chain(ordinary.iter().map(|doors| {
            spare += doors - 2;
            spare
        }));
        let spare = (2..)
            .zip(by_count)
            .filter(|(count, _)| rooms.contains(count))
            .map(|(_, spare)| spare)
            .max()?;
        (spare <= TIGHT).then_some(spare.max(0) as u32)
    }
}

impl Search<'_> {
    /// Whether more doors are lost than the pack can spare: given up, or with no room left that
    /// fits there.
    pub fn has_lost_too_many_doors(
        &mut self,
        is_given_up: impl Fn(&Search, DoorAt) -> bool,
    ) -> bool {
        let Some(to_spare) = self.doors_to_spare else { return false };
        let catalog = self.catalog();
        let partial = &self.partial;
        let mut tried = 0;
        let mut has_fit = |door: DoorAt| {
            let mut left = catalog.classes[partial.door_info(door).class]
                .attachments
                .iter()
                .filter(|next| self.has_left(next.room));
            left.any(|next| {
                tried += 1;
                partial
                    .rejection(
                        &partial.pieces[door.room()].neighbour(catalog, door.1, *next),
                        [door.0; 2],
                    )
                    .is_none()
            })
        };
        let spare = (0..partial.len()).rev().flat_map(|piece| partial.spare_doors(piece));
        let is_lost = spare
            .filter(|door| is_given_up(self, *door) || !has_fit(*door))
            .nth(to_spare as usize)
            .is_some();
        self.effort.steps += tried;
        is_lost
    }

    /// For each room, whether it is left and a chain of such rooms could lead to it from one of
    /// some doors.
    pub fn rooms_within_reach(&mut self, doors: impl Iterator<Item = DoorAt>) -> Vec<bool> {
        let catalog = self.catalog();
        let mut found = vec![false; catalog.pack.rooms.len()];
        let mut slack = vec![0; catalog.classes.len()];
        let mut pending = BinaryHeap::from_iter(doors.map(|door| {
            (
                catalog.rules.branch_depth - self.partial.pieces[door.room()].off_route,
                self.partial.door_info(door).class,
            )
        }));
        while let Some((depth, class)) = pending.pop() {
            if depth <= slack[class] {
                continue;
            }
            slack[class] = depth;
            let attachments = &catalog.classes[class].attachments;
            for next in attachments.iter().filter(|next| {
                self.has_left(next.room) && catalog.can_play(next.room, Part::Branch)
            }) {
                found[next.room.index()] = true;
                let exits = (0..)
                    .zip(&catalog.room_info(next.room).doors)
                    .filter(|(door, _)| *door != next.door);
                pending.extend(
                    exits
                        .map(|(_, door_info)| (depth - 1, door_info.class))
                        .filter(|(depth, class)| *depth > slack[*class]),
                );
            }
            self.charge(attachments.len() * 2);
        }
        found
    }
}
