//! Turns a finished draft into a plan: seals, loot, the boss and checkpoints.

use rand::RngExt;

use super::draft::{Draft, Piece};
use super::joint::Side;
use crate::geometry::{Bounds, Pos};
use crate::pack::{Chest, Room};
use crate::plan::{DoorAt, FilledChest, Link, LootTable, PlacedBoss, PlacedRoom, Plan, Role, Seal, Stack};
use crate::seed::{Seed, Stream};

impl Draft<'_> {
    /// Visits each door's side of its joint, with the piece beyond it.
    pub fn for_each_side(&self, mut visit: impl FnMut(DoorAt, Option<u32>, &Side)) {
        let joint = |door: DoorAt, with| self.catalog.joint(self.pieces[door.room()].room, door.1, with);
        for bond in &self.bonds {
            let joint = joint(bond.from, Some(bond.by));
            visit(bond.from, Some(bond.to.0), &joint.near);
            visit(bond.to, Some(bond.from.0), &joint.far);
        }
        // A cap that holds no air in was sealed off at its room's door, if need be.
        let is_closed = |piece: &Piece| piece.role != Role::Cap || !self.room(piece).hull().is_open;
        for (number, _) in (0..).zip(&self.pieces).filter(|(_, piece)| is_closed(piece)) {
            self.spare_doors(number).for_each(|door| visit(door, None, &joint(door, None).near));
        }
    }

    fn room(&self, piece: &Piece) -> &Room {
        &self.catalog.pack.rooms[piece.room]
    }

    pub fn to_plan(&self, seed: &Seed) -> Plan {
        let (pack, start) = (self.catalog.pack, &self.pieces[0]);
        let placed = |piece: &Piece| {
            let Piece { role, rotation, bounds, .. } = *piece;
            PlacedRoom { name: self.room(piece).name.clone(), role, origin: bounds.min, rotation, size: bounds.size }
        };
        let cell_of = |door: DoorAt| self.pieces[door.room()].door_cell(self.port(door));
        let checkpoints = self
            .pieces
            .iter()
            .flat_map(|piece| self.room(piece).manifest.checkpoints.iter().map(|cell| piece.pose().cell(*cell)));
        let mut plan = Plan {
            seed: Some(seed.clone()),
            data_version: Some(pack.rooms.version),
            spawn: Some(start.pose().cell(self.room(start).spawn())),
            bounds: self.pieces.iter().map(|piece| piece.bounds).fold(start.bounds, Bounds::union),
            rooms: self.pieces.iter().map(placed).collect(),
            links: self
                .bonds
                .iter()
                .map(|bond| Link { from: bond.from, to: bond.to, at: Some(cell_of(bond.from)) })
                .collect(),
            seals: self.seals(),
            chests: self.chests(seed),
            boss: self.boss(seed),
            checkpoints: checkpoints.collect(),
            world: pack.config.world.clone(),
        };
        if !self.room(start).keeps_player_at_spawn() {
            plan.settle_spawn(&pack.rooms);
        }
        plan
    }

    fn seals(&self) -> Vec<Seal> {
        let mut seals = Vec::new();
        self.for_each_side(|door, _, side| {
            if !side.seals.is_empty() {
                let piece = &self.pieces[door.room()];
                let cells = side.seals.iter().map(|cell| piece.pose().cell(*cell)).collect();
                seals.push(Seal { block: self.room(piece).wall(door.door(), piece.rotation).clone(), cells });
            }
        });
        seals
    }

    /// Each container has a stream of its own, so that editing one leaves the others as they were.
    fn chests(&self, seed: &Seed) -> Vec<FilledChest> {
        let mut filled = Vec::new();
        for (number, piece) in (0_u64..).zip(&self.pieces) {
            let room = self.room(piece);
            for chest in &room.manifest.chests {
                let mut stream = seed.nth_stream("loot", number << 32 | chest.cell.index_in(room.size()) as u64);
                filled.push(fill(chest, piece.pose().cell(chest.cell), &mut stream));
            }
        }
        filled
    }

    fn boss(&self, seed: &Seed) -> Option<PlacedBoss> {
        let bosses = Some(&self.catalog.pack.config.bosses).filter(|bosses| !bosses.is_empty())?;
        let boss = &bosses[seed.stream("boss").random_range(0..bosses.len() as u32) as usize];
        let piece = self.pieces.iter().find(|piece| piece.role == Role::Boss)?;
        Some(PlacedBoss {
            id: boss.id.clone(),
            nbt: boss.nbt.clone(),
            pos: piece.pose().cell(self.room(piece).spawn()),
        })
    }
}

fn fill(chest: &Chest, pos: Pos, stream: &mut Stream) -> FilledChest {
    let (mut free, mut items) = (chest.free_slots.clone(), Vec::new());
    for loot in &chest.loot {
        let mut left = if stream.random::<f64>() < loot.chance { loot.draw_count(stream) } else { 0 };
        while left > 0 && !free.is_empty() {
            let slot = free.swap_remove(stream.random_range(0..free.len() as u32) as usize);
            let count = left.min(loot.stack_size.into());
            items.push(Stack { slot, id: loot.id.clone(), with: loot.item.details().to_owned(), count: count as u8 });
            left -= count;
        }
    }
    items.sort_unstable_by_key(|stack| stack.slot);
    let loot_table = chest.table.clone().map(|id| LootTable { id, seed: stream.random_range(1..=u32::MAX) });
    FilledChest { pos, items, loot_table }
}
