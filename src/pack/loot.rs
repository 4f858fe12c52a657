//! What a manifest puts in a room's containers.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::nbt::Fields;
use crate::minecraft::{BlockState, DataVersion, Volume, facts, namespaced, upgrade};
use crate::yaml::Node;

const MAX_COUNT: u32 = 27 * 64;

/// One container, with every entry that points at it.
#[derive(Clone, Debug, PartialEq)]
pub struct Chest {
    pub cell: Pos,
    pub loot: Vec<Loot>,
    /// A loot table's id, for the game to roll.
    pub table: Option<String>,
    /// The slots that the builder left empty.
    pub free_slots: Vec<u8>,
}

/// An item that is rolled independently of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Loot {
    /// From 0 to 1.
    pub chance: f64,
    pub item: String,
    pub count: u32,
    pub stack_size: u8,
}

impl Loot {
    /// Reads `50 DIAMOND 3`: percent, item and count.
    pub fn parse(text: &str, version: DataVersion) -> Option<Loot> {
        let (percent, item, count) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [percent, item] => (percent, item, "1"),
            [percent, item, count] => (percent, item, count),
            _ => return None,
        };
        let percent =
            percent.trim_end_matches('%').parse::<f64>().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
        let count = count.parse::<u32>().ok().filter(|count| (1..=MAX_COUNT).contains(count))?;
        let item = upgrade::item_id(item, version);
        let stack_size = facts::item(&item).map_or(64, |item| item.stack_size.max(1));
        Some(Loot { chance: f64::min(percent / 100.0, 1.0), item, count, stack_size })
    }

    fn stacks(&self) -> usize {
        self.count.div_ceil(self.stack_size.into()) as usize
    }
}

impl Chest {
    /// How many slots a block has, if it is a container. Any modded block is taken for a chest.
    pub fn slots_of(block: &BlockState) -> Option<u8> {
        match block.name() {
            "ender_chest" => None,
            "dispenser" | "dropper" | "crafter" => Some(9),
            "hopper" => Some(5),
            name if name.ends_with("chest") || name.ends_with("shulker_box") || name == "barrel" => Some(27),
            _ => (!block.is_vanilla()).then_some(27),
        }
    }
}

/// Adds one entry of `chests` to the container at `cell`.
pub(super) fn read_entry(
    node: Node,
    cell: Pos,
    volume: &Volume,
    chests: &mut Vec<Chest>,
    faults: &mut Diagnostics,
) -> Result<(), Diagnostic> {
    faults.extend(node.misspelt_keys(&["pos", "x", "y", "z", "loot", "lootTable"]));
    let table = node.get("lootTable").map(Node::text).transpose()?.map(|id| namespaced(&id));
    let lines = if table.is_some() { node.get("loot") } else { Some(node.require("loot")?) };
    let mut loot = Vec::new();
    for line in lines.into_iter().flat_map(Node::one_or_many) {
        let expected = || line.expected("a percent, an item and perhaps a count, such as \"50 DIAMOND 3\"");
        let entry = loot.push_mut(Loot::parse(&line.text()?, volume.version).ok_or_else(expected)?);
        faults.extend(unknown_item(&entry.item, volume.version).map(|fault| line.point(fault)));
    }

    let block = volume.blocks.at_index(cell.index_in(volume.size()));
    let Some(slots) = Chest::slots_of(block) else {
        faults.push(no_container(node, cell, block, volume));
        return Ok(());
    };
    let chest = match chests.iter().position(|chest| chest.cell == cell) {
        Some(known) => &mut chests[known],
        None => {
            chests.push_mut(Chest { cell, loot: Vec::new(), table: None, free_slots: free_slots(volume, cell, slots) })
        }
    };
    let needed = |chest: &Chest| chest.loot.iter().map(Loot::stacks).sum::<usize>();
    let (did_fit, had_table) = (needed(chest) <= chest.free_slots.len(), chest.table.is_some());
    chest.loot.extend(loot);
    if had_table && table.is_some() || (had_table || table.is_some()) && !chest.loot.is_empty() {
        let message = format!("the container at {cell} has a `lootTable` and other loot, and the game uses only one");
        return Err(node.error(message).help("keep one loot table, or only `loot` entries"));
    }
    chest.table = chest.table.take().or(table);
    if did_fit && needed(chest) > chest.free_slots.len() {
        let message =
            format!("the container at {cell} has {} free slots, which its loot can overflow", chest.free_slots.len());
        faults.push(node.warning(message).help("what does not fit is left out; list the best loot first"));
    }
    Ok(())
}

fn free_slots(volume: &Volume, cell: Pos, slots: u8) -> Vec<u8> {
    let items = volume.block_entities.iter().filter(|one| one.pos == cell).flat_map(|one| one.data.list("Items"));
    let slot_of = |item: &crate::minecraft::nbt::Value| match item {
        crate::minecraft::nbt::Value::Compound(item) => item.int("Slot"),
        _ => None,
    };
    let taken: Vec<i32> = items.filter_map(slot_of).collect();
    (0..slots).filter(|slot| !taken.contains(&i32::from(*slot))).collect()
}

fn unknown_item(id: &str, version: DataVersion) -> Option<Diagnostic> {
    let name = crate::minecraft::vanilla_name(id).filter(|_| version <= facts::KNOWN_UP_TO)?;
    let warning = || Diagnostic::warning(format!("Minecraft {version} has no item `{name}`, so the game will drop it"));
    match facts::item(id) {
        Some(item) if item.versions.contains(&version.release()) => None,
        Some(item) => Some(warning().help(format!("it is in the game from {}; see --minecraft", item.versions.start))),
        None => Some(warning().suggest(name, facts::item_names())),
    }
}

fn no_container(node: Node, cell: Pos, block: &BlockState, volume: &Volume) -> Diagnostic {
    let is_container = |cell: &Pos| volume.blocks.get(*cell).is_some_and(|block| Chest::slots_of(block).is_some());
    let nearest =
        volume.block_entities.iter().map(|one| one.pos).filter(is_container).min_by_key(|at| at.manhattan(cell));
    node.warning(format!("this loot is left out: the block at {cell} is `{}`, not a container", block.name())).help(
        nearest.map_or("place a chest there".to_owned(), |nearest| format!("the nearest container is at {nearest}")),
    )
}
