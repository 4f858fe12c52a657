//! Gives rooms their loot, checkpoints and boss, and a plan its spawn.

use rand::RngExt;

use crate::geometry::Pos;
use crate::minecraft::Mob;
use crate::pack::{Chest, Pack, Room, Rooms};
use crate::plan::{FilledChest, LootTable, PlacedBoss, Plan, Role, Stack};
use crate::seed::{Seed, Stream};

/// Draws the contents of the rooms that `is_wanted` picks by their index, in place of any that they
/// had.
pub fn fill(plan: &mut Plan, pack: &Pack, seed: &Seed, is_wanted: impl Fn(usize) -> bool) {
    for (index, placed) in plan.rooms.iter_mut().enumerate().filter(|(index, _)| is_wanted(*index))
    {
        let room = &pack.rooms[placed.id];
        // Each container has a stream of its own, so that editing one leaves the others as they
        // were.
        let stream = |chest: &Chest| {
            seed.nth_stream("loot", (index as u64) << 32 | chest.cell.index_in(room.size()) as u64)
        };
        placed.contents.chests = room
            .manifest
            .chests
            .iter()
            .map(|chest| fill_chest(chest, &mut stream(chest)))
            .collect();
        placed.contents.checkpoints.clone_from(&room.manifest.checkpoints);
        placed.contents.boss =
            (placed.role == Role::Boss).then(|| draw_boss(pack, room, seed)).flatten();
    }
}

/// Puts the spawn in the start room. The plan must have its seals.
pub fn place_spawn(plan: &mut Plan, rooms: &Rooms) {
    let Some(start) = plan.find(Role::Start).map(|index| &plan.rooms[index]) else { return };
    let room = &rooms[start.id];
    plan.spawn = Some(start.pose().cell(room.spawn()));
    if !room.keeps_player_at_spawn() {
        plan.settle_spawn(rooms);
    }
}

/// The cell nearest to a room's spawn at which a mob stands clear of every block, if there is one.
/// A mob whose head is in a block suffocates.
pub fn boss_cell(room: &Room, mob: &Mob) -> Option<Pos> {
    let Some([width, height]) = mob.size() else { return Some(room.spawn()) };
    room.ways().room_for(width, height, room.spawn())
}

fn draw_boss(pack: &Pack, room: &Room, seed: &Seed) -> Option<Box<PlacedBoss>> {
    let bosses = Some(&pack.config.bosses).filter(|bosses| !bosses.is_empty())?;
    let boss = &bosses[seed.stream("boss").random_range(0..bosses.len() as u32) as usize];
    let pos = boss_cell(room, &boss.mob).unwrap_or(room.spawn());
    Some(Box::new(PlacedBoss { id: boss.id.clone(), nbt: boss.nbt.clone(), pos }))
}

fn fill_chest(chest: &Chest, stream: &mut Stream) -> FilledChest {
    let mut free = chest.free_slots.clone();
    let mut items = Vec::new();
    for loot in &chest.loot {
        let mut left =
            if stream.random::<f64>() < loot.chance { loot.draw_count(stream) } else { 0 };
        while left > 0 && !free.is_empty() {
            let slot = free.swap_remove(stream.random_range(0..free.len() as u32) as usize);
            let count = left.min(loot.stack_size.into());
            items.push(Stack {
                slot,
                id: loot.id.clone(),
                with: loot.item.details().to_owned(),
                count: count as u8,
            });
            left -= count;
        }
    }
    items.sort_unstable_by_key(|stack| stack.slot);
    let loot_table =
        chest.table.clone().map(|id| LootTable { id, seed: stream.random_range(1..=u32::MAX) });
    FilledChest { pos: chest.cell, items, loot_table }
}
