//! A plan to blocks. Nothing here is random, and nothing is added that the plan does not list.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos, Pose, Rotation};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::snbt;
use crate::minecraft::tick::Tick;
use crate::minecraft::upgrade::Rewriter;
use crate::minecraft::{
    BlockEntity, BlockState, DataVersion, Grid, Item, Mob, Reference, Scene, TileId, WORLD_BORDER, loot_table,
    namespaced, plain_id,
};
use crate::pack::{Chest, Location, Outside, Room, RoomId, Rooms, Target};
use crate::plan::{FilledChest, PlacedBoss, PlacedRoom, Plan, Role, Stack};

/// Brings what follows from the schematics up to date in a plan that was read from a file: sizes, bounds, the version
/// and the spawn. Gives a warning for each thing in it that will not work in the game.
pub fn resolve(plan: &mut Plan, rooms: &Rooms) -> Result<Diagnostics, Diagnostics> {
    let world = Bounds::default().grown(WORLD_BORDER);
    for placed in &mut plan.rooms {
        placed.size = placed.rotation.size(rooms[find(rooms, &placed.name)?].size());
        if !world.contains(placed.origin) {
            return Err(Diagnostic::error(format!(
                "`{}` is at {}, past the world's border",
                placed.name, placed.origin
            ))
            .help(format!("keep each coordinate within {WORLD_BORDER} of 0"))
            .into());
        }
    }
    let no_rooms = || Diagnostic::error("this plan has no rooms").help("list at least one under `rooms`");
    plan.bounds = plan.rooms.iter().map(|placed| placed.bounds()).reduce(Bounds::union).ok_or_else(no_rooms)?;
    let first = spawn_room(plan).ok_or_else(no_rooms)?.clone();
    let room = &rooms[find(rooms, &first.name)?];
    let spawn = *plan.spawn.get_or_insert_with(|| first.pose().cell(standing_cell(room)));

    let sealed = plan.seals.iter().flat_map(|seal| &seal.cells).map(|cell| ("seal", *cell));
    let mut listed = sealed.chain(plan.boss.iter().map(|boss| ("boss", boss.pos)));
    let stray = listed.find(|(_, cell)| !plan.bounds.contains(*cell));
    if let Some((what, cell)) = stray.or(Some(("spawn", spawn)).filter(|_| !world.contains(spawn))) {
        return Err(Diagnostic::error(format!("the {what} at {cell} is outside every room"))
            .help("move it along with its room, or remove it")
            .into());
    }
    let written_for = plan.data_version.replace(rooms.version).unwrap_or(rooms.version);
    let mut rewriter = Rewriter::between(written_for, rooms.version);
    plan.seals.iter_mut().for_each(|seal| seal.block = rewriter.block_state(&seal.block));
    let mut warnings = rewriter.finish()?;
    plan.settle_spawn(rooms);
    for stack in plan.chests.iter().flat_map(|chest| &chest.items) {
        warnings.extend(item_of(stack)?.absence(rooms.version).filter(|warning| !warnings.contains(warning)));
    }
    let tables = BTreeSet::from_iter(plan.chests.iter().filter_map(|chest| Some(&chest.loot_table.as_ref()?.id)));
    warnings.extend(tables.into_iter().filter_map(|id| loot_table::absence(id, rooms.version, None)));
    warnings.extend(plan.boss.as_ref().map(mob_of).transpose()?.iter().flat_map(|mob| mob.warnings(rooms.version)));
    Ok(warnings)
}

/// A warning for each room whose data names a place that is wrong once a schematic is pasted: editors move the blocks
/// and leave such positions as they are.
pub fn lost_in_schematics(plan: &Plan, rooms: &Rooms) -> Diagnostics {
    let warning = |room: &Room| {
        let records = room.volume.block_entities.iter().map(|one| (&one.id, one.pos, one.references()));
        let entities = room.volume.entities.iter().map(|one| (&one.id, Pos::containing(one.pos), one.references()));
        let message = records.chain(entities).find_map(|(id, cell, references)| {
            references.into_iter().find_map(|reference| match reference {
                Reference::Pointer(purpose, target)
                    if purpose.is_lost_in_schematics() && room.volume.blocks.bounds().grown(1).contains(target) =>
                {
                    Some(format!(
                        "the `{}` at {cell} {} {target}, which no editor moves when it pastes",
                        plain_id(id),
                        purpose.verb()
                    ))
                }
                _ => None,
            })
        })?;
        Some(Diagnostic::warning(message).in_file(&room.files.schematic).help("a world, or `--into`, has it right"))
    };
    let used = plan.room_names().into_iter().filter_map(|name| rooms.find(name));
    Diagnostics::from_iter(used.filter_map(|id| warning(&rooms[id])))
}

/// Loads the rooms that a plan from a file names, with their warnings. Only the spawn and the rooms' insides come from
/// manifests, so no others are read.
pub fn load_rooms(
    plan: &Plan,
    location: &Location,
    target: Target,
    outside: Outside,
) -> Result<(Rooms, Diagnostics), Diagnostics> {
    let gives_spawn = spawn_room(plan).filter(|_| plan.spawn.is_none()).map(|room| &*room.name);
    let target = Target { at_least: target.at_least.max(plan.data_version), ..target };
    Rooms::load_named(location, plan.room_names(), |name| outside != Outside::Air || Some(name) == gives_spawn, target)
}

fn spawn_room(plan: &Plan) -> Option<&PlacedRoom> {
    plan.rooms.iter().find(|placed| placed.role == Role::Start).or(plan.rooms.first())
}

/// The blocks, block entities and entities of a plan that a solver made or that [`resolve`] has seen.
pub fn scene(plan: &Plan, rooms: &Rooms, outside: Outside) -> Result<Scene> {
    let background = if outside == Outside::Air { BlockState::air() } else { BlockState::structure_void() };
    let mut scene = Scene::empty(rooms.version, plan.bounds, background);
    scene.spawn = plan.spawn.unwrap_or(plan.bounds.min);
    let placed = plan.rooms.iter().map(|placed| Ok((find(rooms, &placed.name)?, placed.rotation)));
    let placed = placed.collect::<Result<Vec<(RoomId, Rotation)>, Diagnostic>>()?;

    let mut unturned = Vec::from_iter(placed.iter().filter(|(id, rotation)| !rooms[*id].is_turned(*rotation, outside)));
    unturned.sort_unstable();
    unturned.dedup();
    unturned.par_iter().for_each(|(id, rotation)| _ = rooms[*id].turned(*rotation, outside));

    let mut tiles: FxHashMap<(RoomId, Rotation), (TileId, Option<TileId>)> = FxHashMap::default();
    let mut owners = Vec::new();
    for (piece, ((id, rotation), origin)) in (0..).zip(placed.into_iter().zip(plan.rooms.iter().map(|at| at.origin))) {
        let volume = rooms[id].turned(rotation, outside);
        let (blocks, biomes) = match tiles.get(&(id, rotation)) {
            Some(known) => *known,
            None => {
                let biomes = volume.biomes.as_ref().map(|grid| scene.biomes.add_tile(grid)).transpose()?;
                *tiles.entry((id, rotation)).or_insert((scene.blocks.add_tile(&volume.blocks)?, biomes))
            }
        };
        scene.blocks.place(blocks, origin);
        biomes.into_iter().for_each(|tile| scene.biomes.place(tile, origin));
        let shift = Pose { size: volume.size(), rotation: Rotation::NONE, origin };
        scene.block_entities.extend(volume.block_entities.iter().map(|block_entity| block_entity.placed(shift)));
        scene.entities.extend(volume.entities.iter().map(|entity| entity.placed(shift)));
        let pose = Pose { size: rooms[id].size(), rotation, origin };
        scene.ticks.extend(rooms[id].ticks().iter().map(|tick| Tick { pos: pose.cell(tick.pos), ..tick.clone() }));
        owners.resize(scene.block_entities.len(), piece);
    }
    add_seals(plan, &mut scene, &mut owners)?;
    add_content(plan, &owners, &mut scene)?;
    Ok(scene)
}

fn find(rooms: &Rooms, name: &str) -> Result<RoomId, Diagnostic> {
    rooms.find(name).ok_or_else(|| Diagnostic::error(format!("the pack has no room named `{name}`")))
}

/// The room's own spawn, or else the lowest place to stand in the column nearest to its middle.
fn standing_cell(room: &Room) -> Pos {
    let (blocks, middle) = (&room.volume.blocks, Pos::new(room.size().x / 2, 0, room.size().z / 2));
    let is_free = |cell: Pos| blocks.get(cell).is_none_or(BlockState::is_nothing);
    let can_stand = |cell: &Pos| !is_free(*cell - Pos::UP) && is_free(*cell) && is_free(*cell + Pos::UP);
    let near_middle = || {
        let around = Bounds::new(middle - Pos::new(2, 0, 2), Pos::new(5, room.size().y + 1, 5));
        around.cells().filter(can_stand).min_by_key(|cell| cell.manhattan(middle) + cell.y as u32)
    };
    room.manifest.spawn.or_else(near_middle).unwrap_or(middle)
}

fn add_seals(plan: &Plan, scene: &mut Scene, owners: &mut Vec<u32>) -> Result<()> {
    let mut tiles: FxHashMap<&BlockState, TileId> = FxHashMap::default();
    for seal in &plan.seals {
        if !tiles.contains_key(&seal.block) {
            tiles.insert(&seal.block, scene.blocks.add_tile(&Grid::filled(Pos::ONE, seal.block.clone()))?);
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
    if let Some(boss) = &plan.boss {
        scene.entities.push(mob_of(boss)?.to_entity(boss.pos, scene.version)?);
    }
    if owners.is_empty() && plan.chests.is_empty() {
        return Ok(());
    }
    const WINDOW: Pos = Pos::new(32, 512, 32);
    let windows = scene.blocks.cut(Pos::ZERO, WINDOW);
    let topmost = |cell: Pos| {
        let window = Pos::new(cell.x.div_euclid(WINDOW.x), cell.y.div_euclid(WINDOW.y), cell.z.div_euclid(WINDOW.z));
        windows.get(&window)?.iter().rev().find_map(|piece| Some((*piece, scene.blocks.block_of(*piece, cell)?)))
    };
    // Where a seal or a later room has replaced a block, its data goes with it.
    let mut owners = owners.iter();
    scene.block_entities.retain(|one| topmost(one.pos).map(|(piece, _)| piece) <= owners.next().copied());

    let mut filled: FxHashMap<Pos, Option<usize>> = plan.chests.iter().map(|chest| (chest.pos, None)).collect();
    for (index, block_entity) in scene.block_entities.iter().enumerate() {
        filled.entry(block_entity.pos).and_modify(|found| *found = Some(index));
    }
    for chest in &plan.chests {
        let container = topmost(chest.pos).and_then(|(_, block)| Some((block, Chest::slots_of(block)?)));
        let (block, slots) = container.ok_or_else(|| {
            Diagnostic::error(format!("the plan fills a chest at {}, where there is none", chest.pos))
                .help("move the entry along with its room, or remove it")
        })?;
        let index = *filled.entry(chest.pos).or_default().get_or_insert_with(|| {
            scene.block_entities.push(BlockEntity::new(&BlockEntity::id_for(block), chest.pos, Compound::new()));
            scene.block_entities.len() - 1
        });
        scene.block_entities[index].edit(|data| fill(data, chest, slots, scene.version))?;
    }
    Ok(())
}

fn fill(data: &mut Compound, chest: &FilledChest, slots: u8, version: DataVersion) -> Result<(), Diagnostic> {
    let mut items = data.take_compounds("Items");
    for stack in &chest.items {
        if stack.slot >= slots || !(1..=99).contains(&stack.count) {
            return Err(Diagnostic::error(format!("the `{}` does not fit the chest at {}", stack.id, chest.pos))
                .help(format!("a `slot` there is from 0 to {}, and a `count` from 1 to 99", slots - 1)));
        }
        items.retain(|item| item.int("Slot") != Some(stack.slot.into()));
        items.push_mut(item_of(stack)?.stack(stack.count, version)?).set("Slot", stack.slot as i8);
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

fn item_of(stack: &Stack) -> Result<Item, Diagnostic> {
    let text = format!("{}{}", stack.id.trim().replace(' ', "_"), stack.with.trim());
    text.parse()
        .map_err(|cause| Diagnostic::error(format!("`{text}` is not an item: {cause}")).help("write it as for /give"))
}

fn mob_of(boss: &PlacedBoss) -> Result<Mob, Diagnostic> {
    let typed = snbt::parse(if boss.nbt.trim().is_empty() { "{}" } else { &boss.nbt })
        .map_err(|cause| Diagnostic::error(format!("the boss's `nbt` is not SNBT: {cause}")))?;
    Ok(Mob::new(&boss.id, typed))
}
