//! Which rooms are left to place, and which the quotas still call for.

use std::sync::Arc;

use super::catalog::Catalog;
use crate::pack::{Pack, RoomId};

/// Counts of the rooms that are placed, against reuse and quotas.
#[derive(Clone)]
pub struct Stock<'a> {
    pack: &'a Pack,
    /// For each quota, whether it takes rooms rather than caps.
    takes_rooms: Arc<[bool]>,
    reuse: bool,
    /// By [`RoomId`].
    rooms: Vec<RoomStock>,
    /// For each quota, how many of its rooms are placed.
    counts: Vec<u32>,
    owed: u32,
}

#[derive(Clone, Copy, Default)]
struct RoomStock {
    placed: u32,
    /// How many of the room's quotas are full, and how many are not met.
    full: u16,
    unmet: u16,
    /// It has weight 0, and appears only because a quota requires it.
    is_reserve: bool,
}

impl<'a> Stock<'a> {
    pub fn new(catalog: &Catalog<'a>) -> Stock<'a> {
        let pack = catalog.pack;
        let rooms = catalog.room_ids().zip(&pack.choices).map(|(room, choice)| {
            let counts = || choice.quotas.iter().map(|quota| &pack.quotas[*quota].count);
            let full = counts().filter(|count| *count.end() == 0).count() as u16;
            let unmet = counts().filter(|count| *count.start() > 0).count() as u16;
            RoomStock { placed: 0, full, unmet, is_reserve: catalog.is_reserve(room) }
        });
        let takes_rooms = (0..pack.quotas.len())
            .map(|quota| catalog.room_quotas.binary_search(&quota).is_ok())
            .collect();
        let owed = catalog
            .room_quotas
            .iter()
            .fold(0, |sum: u32, quota| sum.saturating_add(*pack.quotas[*quota].count.start()));
        Stock {
            pack,
            takes_rooms,
            reuse: catalog.rules.reuse,
            rooms: rooms.collect(),
            counts: vec![0; pack.quotas.len()],
            owed,
        }
    }

    /// Whether another copy of a room may be placed.
    pub fn has(&self, room: RoomId) -> bool {
        (self.reuse | (self.rooms[room.index()].placed == 0)) & self.is_under_quota(room)
    }

    pub fn is_under_quota(&self, room: RoomId) -> bool {
        let stock = self.rooms[room.index()];
        (stock.full == 0) & (!stock.is_reserve | (stock.unmet > 0))
    }

    /// Whether a room would go toward a quota that is not met yet.
    pub fn is_owed(&self, room: RoomId) -> bool {
        self.rooms[room.index()].unmet > 0
    }

    /// The sum of the rooms that the quotas still lack, without caps.
    pub fn owed(&self) -> u32 {
        self.owed
    }

    pub fn lack(&self, quota: usize) -> u32 {
        self.pack.quotas[quota].count.start().saturating_sub(self.counts[quota])
    }

    pub fn take(&mut self, room: RoomId) {
        self.shift(room, 1);
    }

    pub fn put_back(&mut self, room: RoomId) {
        self.shift(room, -1);
    }

    fn shift(&mut self, room: RoomId, by: i16) {
        let placed = &mut self.rooms[room.index()].placed;
        *placed = placed.wrapping_add_signed(by.into());
        for &number in &self.pack.choices[room.index()].quotas {
            let quota = &self.pack.quotas[number];
            let before = self.counts[number];
            self.counts[number] = before.wrapping_add_signed(by.into());
            let with_room = before.max(self.counts[number]);
            let [is_needed, meets, fills] = [
                with_room <= *quota.count.start(),
                with_room == *quota.count.start(),
                with_room == *quota.count.end(),
            ];
            self.owed = self.owed.saturating_add_signed(
                -i32::from(by) * i32::from(is_needed && self.takes_rooms[number]),
            );
            for member in quota.rooms.iter().take_while(|_| meets || fills) {
                let stock = &mut self.rooms[member.index()];
                stock.unmet = stock.unmet.wrapping_add_signed(-by * i16::from(meets));
                stock.full = stock.full.wrapping_add_signed(by * i16::from(fills));
            }
        }
    }
}
