//! A plan to blocks. Nothing here is random, and nothing is added that the plan does not list.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Pos, Pose, Rotation};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::tick::Tick;
use crate::minecraft::{
    BlockEntity, BlockState, DataVersion, Grid, Reference, Scene, TileId, namespaced, plain_id,
};
use crate::pack::{Chest, Outside, Room, RoomId, Rooms};
use crate::plan::{FilledChest, Plan};

/// A warning for each room whose data names a place that is wrong once a schematic is pasted:
/// editors move the blocks and leave such positions as they are.
pub fn lost_in_schematics(plan: &Plan, rooms: &Rooms) -> Diagnostics {
    let warning = |room: &Room| {
        let records =
            room.volume.block_entities.iter().map(|one| (&one.id, one.pos, one.references()));
        let entities = room
            .volume
            .entities
            .iter()
            .map(|one| (&one.id, Pos::containing(one.pos), one.references()));
        let (message, verb) = records.chain(entities).find_map(|(id, cell, references)| {
            references.into_iter().find_map(|reference| match reference {
                Reference::Pointer(purpose, target)
                    if purpose.is_lost_in_schematics() && room.volume.blocks.bounds().grown(1).contains(target) =>
                {
                    let id = plain_id(id);
                    let verb = purpose.verb();
                    Some((format!("the `{id}` at {cell} {verb} {target}, which no editor moves when it pastes"), verb))
                }
                _ => None,
            })
        })?;
        let warning = Diagnostic::warning(message).about(verb).in_file(&room.files.schematic);
        Some(warning.help("a world, or `--into`, has it right"))
    };
    let used = BTreeSet::from_iter(plan.rooms.iter().map(|room| room.id)).into_iter();
    Diagnostics::from_iter(used.filter_map(|id| warning(&rooms[id])))
}

/// The blocks, block entities and entities of a plan. `rooms` are those that it was made or opened
/// with.
pub fn scene(plan: &Plan, rooms: &Rooms, outside: Outside) -> Result<Scene> {
    let background =
        if outside == Outside::Air { BlockState::air() } else { BlockState::structure_void() };
    let mut scene = Scene::empty(rooms.version, plan.bounds, background);
    scene.spawn = plan.spawn.unwrap_or(plan.bounds.min);
    let placed = Vec::from_iter(plan.rooms.iter().map(|placed| (placed.id, placed.rotation)));

    let mut unturned = Vec::from_iter(
        placed.iter().filter(|(id, rotation)| !rooms[*id].is_turned(*rotation, outside)),
    );
    unturned.sort_unstable();
    unturned.dedup();
    unturned.par_iter().for_each(|(id, rotation)| _ = rooms[*id].turned(*rotation, outside));

    let mut tiles: FxHashMap<(RoomId, Rotation), (TileId, Option<TileId>)> = FxHashMap::default();
    let mut owners = Vec::new();
    for (piece, ((id, rotation), origin)) in
        (0..).zip(placed.into_iter().zip(plan.rooms.iter().map(|at| at.origin)))
    {
        let volume = rooms[id].turned(rotation, outside);
        let (blocks, biomes) = match tiles.get(&(id, rotation)) {
            Some(known) => *known,
            None => {
                let biomes =
                    volume.biomes.as_ref().map(|grid| scene.biomes.add_tile(grid)).transpose()?;
                *tiles
                    .entry((id, rotation))
                    .or_insert((scene.blocks.add_tile(&volume.blocks)?, biomes))
            }
        };
        scene.blocks.place(blocks, origin);
        biomes.into_iter().for_each(|tile| scene.biomes.place(tile, origin));
        let shift = Pose { size: volume.size(), rotation: Rotation::NONE, origin };
        scene
            .block_entities
            .extend(volume.block_entities.iter().map(|block_entity| block_entity.placed(shift)));
        scene.entities.extend(volume.entities.iter().map(|entity| entity.placed(shift)));
        let pose = Pose { size: rooms[id].size(), rotation, origin };
        scene.ticks.extend(
            rooms[id].ticks().iter().map(|tick| Tick { pos: pose.cell(tick.pos), ..tick.clone() }),
        );
        owners.resize(scene.block_entities.len(), piece);
    }
    add_seals(plan, &mut scene, &mut owners)?;
    add_content(plan, &owners, &mut scene)?;
    Ok(scene)
}

fn add_seals(plan: &Plan, scene: &mut Scene, owners: &mut Vec<u32>) -> Result<()> {
    let mut tiles: FxHashMap<BlockState, TileId> = FxHashMap::default();
    for seal in plan.seals() {
        if !tiles.contains_key(&seal.block) {
            tiles.insert(
                seal.block.clone(),
                scene.blocks.add_tile(&Grid::filled(Pos::ONE, seal.block.clone()))?,
            );
        }
        let tile = tiles[&seal.block];
        // `dg` never chooses a block that needs a record, but someone who edits a plan may.
        let record = BlockEntity::empty_for(&seal.block, Pos::ZERO, scene.version);
        for cell in &seal.cells {
            if let Some(record) = &record {
                scene.block_entities.push(record.placed(Pose::shift(*cell)));
                owners.push(scene.blocks.pieces().len() as u32);
            }
            scene.blocks.place(tile, *cell);
        }
    }
    Ok(())
}

/// `owners` gives the piece that each block entity came with.
fn add_content(plan: &Plan, owners: &[u32], scene: &mut Scene) -> Result<(), Diagnostic> {
    if let Some((cell, boss)) = plan.boss() {
        scene.entities.push(boss.mob()?.to_entity(cell, scene.version)?);
    }
    if owners.is_empty() && plan.chests().next().is_none() {
        return Ok(());
    }
    const WINDOW: Pos = Pos::new(32, 512, 32);
    let windows = scene.blocks.cut(Pos::ZERO, WINDOW);
    let topmost = |cell: Pos| {
        let window = Pos::new(
            cell.x.div_euclid(WINDOW.x),
            cell.y.div_euclid(WINDOW.y),
            cell.z.div_euclid(WINDOW.z),
        );
        windows
            .get(&window)?
            .iter()
            .rev()
            .find_map(|piece| Some((*piece, scene.blocks.block_of(*piece, cell)?)))
    };
    // Where a seal or a later room has replaced a block, its data goes with it.
    let mut owners = owners.iter();
    scene
        .block_entities
        .retain(|one| topmost(one.pos).map(|(piece, _)| piece) <= owners.next().copied());

    let mut filled: FxHashMap<Pos, Option<usize>> =
        plan.chests().map(|(cell, _)| (cell, None)).collect();
    for (index, block_entity) in scene.block_entities.iter().enumerate() {
        filled.entry(block_entity.pos).and_modify(|found| *found = Some(index));
    }
    for (cell, chest) in plan.chests() {
        let container = topmost(cell).and_then(|(_, block)| Some((block, Chest::slots_of(block)?)));
        let (block, slots) = container.ok_or_else(|| {
            Diagnostic::error(format!(
                "the plan fills a chest at {cell}, which a later block covers"
            ))
            .help("move the entry along with its room, or remove it")
        })?;
        let index = *filled.entry(cell).or_default().get_or_insert_with(|| {
            scene.block_entities.push(BlockEntity::new(
                &BlockEntity::id_for(block),
                cell,
                Compound::new(),
            ));
            scene.block_entities.len() - 1
        });
        scene.block_entities[index].edit(|data| fill(data, chest, cell, slots, scene.version))?;
    }
    Ok(())
}

fn fill(
    data: &mut Compound,
    chest: &FilledChest,
    cell: Pos,
    slots: u8,
    version: DataVersion,
) -> Result<(), Diagnostic> {
    let mut items = data.take_compounds("Items");
    for stack in &chest.items {
        if stack.slot >= slots || !(1..=99).contains(&stack.count) {
            return Err(Diagnostic::error(format!(
                "the `{}` does not fit the chest at {cell}",
                stack.id
            ))
            .help(format!(
                "a `slot` there is from 0 to {}, and a `count` from 1 to 99",
                slots - 1
            )));
        }
        items.retain(|item| item.int("Slot") != Some(stack.slot.into()));
        items.push_mut(stack.item()?.stack(stack.count, version)?).set("Slot", stack.slot as i8);
    }
    // The game ignores the items of a container that has a table.
    if !chest.items.is_empty() {
        data.retain(|key, _| !key.starts_with("LootTable"));
    }
    if let Some(table) = &chest.loot_table {
        data.set("LootTable", namespaced(&table.id));
        data.set("LootTableSeed", i64::from(table.seed));
    }
    data.set("Items", Value::List(items.into_iter().map(Value::Compound).collect()));
    Ok(())
}
