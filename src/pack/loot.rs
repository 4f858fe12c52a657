//! What a manifest puts in a room's containers.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::position::{Coordinates, position};
use crate::config::{INLINE, Node, Reader, Written, keys, one_or_many, range_ends, text};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::nbt::Fields;
use crate::minecraft::{BlockState, DataVersion, Item, Volume, loot_table, namespaced};

const MAX_COUNT: u32 = 27 * 64;

/// One container, with every entry that points at it.
#[derive(Clone, Debug, PartialEq)]
pub struct Chest {
    /// In its room.
    pub cell: Pos,
    /// In the order in which it is rolled.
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
    /// As it was typed.
    pub item: Item,
    /// The item's id in the pack's version.
    pub id: String,
    /// How many there are, drawn evenly.
    pub count: RangeInclusive<u32>,
    /// How many share a slot.
    pub stack_size: u8,
}

impl Loot {
    /// Reads `50 DIAMOND 3` or `20 bow[enchantments={power:2}] 1-2`: a percent, an item and perhaps
    /// a count.
    pub fn parse(text: &str, version: DataVersion) -> Result<Loot, Diagnostic> {
        let not_loot = |cause: String| {
            Diagnostic::error(format!("`{text}` is not loot: {cause}"))
                .help("give a percent, an item as for /give and perhaps a count, such as \"50 DIAMOND 3\"")
        };
        let (percent, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let percent = percent
            .trim_end_matches('%')
            .parse::<f64>()
            .ok()
            .filter(|percent| (0.0..=100.0).contains(percent));
        let percent = percent
            .ok_or_else(|| not_loot("it does not begin with a percent from 0 to 100".to_owned()))?;

        // Spaces within the item's brackets part nothing.
        let rest = rest.trim_start();
        let item_end = rest
            .rfind([']', '}'])
            .map(|at| at + 1)
            .or(rest.find(char::is_whitespace))
            .unwrap_or(rest.len());
        let (item, count) = rest.split_at(item_end);
        let item: Item = item.parse().map_err(not_loot)?;
        let ends = if count.trim().is_empty() { Some(vec![1.0]) } else { range_ends(count) };
        let count = match ends.as_deref() {
            Some(&[most] | &[_, most])
                if most.fract() != 0.0 || !(1.0..=MAX_COUNT.into()).contains(&most) =>
            {
                None
            }
            Some(&[only]) => Some(only as u32..=only as u32),
            Some(&[least, most]) if least.fract() == 0.0 && (0.0..=most).contains(&least) => {
                Some(least as u32..=most as u32)
            }
            _ => None,
        };
        let count = count.ok_or_else(|| {
            not_loot(format!("its count is not a number up to {MAX_COUNT}, or a range such as 2-4"))
        })?;
        item.stack(1, version)?;
        Ok(Loot {
            chance: percent / 100.0,
            id: item.id(version),
            stack_size: item.stack_size(version),
            item,
            count,
        })
    }

    /// Parses an entry of a list of loot, and warns if the game has no such item.
    pub(super) fn read(
        line: &Written<String>,
        version: DataVersion,
        faults: &mut Diagnostics,
    ) -> Option<Loot> {
        let loot =
            faults.keep(Loot::parse(line, version).map_err(|fault| line.node.point(fault)))?;
        faults.extend(loot.item.absence(version).map(|fault| line.node.point(fault)));
        Some(loot)
    }

    /// Draws how many there are, once the entry has come up.
    pub fn draw_count(&self, stream: &mut impl RngExt) -> u32 {
        // A fixed count draws nothing, so that it leaves the rest of a seed's loot as it is.
        if self.count.start() == self.count.end() {
            *self.count.end()
        } else {
            stream.random_range(self.count.clone())
        }
    }

    fn stacks(&self) -> usize {
        self.count.end().div_ceil(self.stack_size.into()) as usize
    }
}

impl Chest {
    /// How many slots a block has, if it is a container. Any modded block is taken for a chest.
    pub fn slots_of(block: &BlockState) -> Option<u8> {
        match block.name() {
            "ender_chest" => None,
            "dispenser" | "dropper" | "crafter" => Some(9),
            "hopper" => Some(5),
            name if name.ends_with("chest")
                || name.ends_with("shulker_box")
                || name == "barrel" =>
            {
                Some(27)
            }
            _ => (!block.is_vanilla()).then_some(27),
        }
    }
}

keys! {
    pub(super) struct ChestKeys<'a> {
        position: Coordinates<'a> = INLINE => position(),
        /// Each entry is a percent, an item and perhaps a count, such as 50 DIAMOND 3.
        lines: Vec<Written<'a, String>> = "loot" => loot_lines(),
        /// A loot table for the game to roll, in place of loot.
        table: Option<Written<'a, String>> = "lootTable" =>
            text().map(|id| namespaced(&id)).written().optional(),
    }
}

/// The entries of a list of loot, which [`Loot::read`] parses once the version is known.
pub(super) fn loot_lines<'a>() -> impl Reader<'a, Value = Vec<Written<'a, String>>> {
    one_or_many(text().help("put an entry that has brackets in quotes").written()).or_empty()
}

impl ChestKeys<'_> {
    /// Adds this entry, which is written at `node`, to its container among `chests`.
    pub fn add_to(
        self,
        chests: &mut Vec<Chest>,
        node: Node,
        volume: &Volume,
        faults: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let loot = Vec::from_iter(
            self.lines.iter().filter_map(|line| Loot::read(line, volume.version, faults)),
        );
        match &self.table {
            Some(id) => faults.extend(
                loot_table::absence(id, volume.version, None).map(|fault| id.node.point(fault)),
            ),
            None => _ = node.require("loot")?,
        }
        let table = self.table.map(|id| id.value);
        let cell = self.position.cell_in(volume.size())?;

        let block = volume.blocks.at_index(cell.index_in(volume.size()));
        let Some(slots) = Chest::slots_of(block) else {
            faults.push(no_container(node, cell, block, volume));
            return Ok(());
        };
        let chest = match chests.iter().position(|chest| chest.cell == cell) {
            Some(known) => &mut chests[known],
            None => chests.push_mut(Chest {
                cell,
                loot: Vec::new(),
                table: None,
                free_slots: free_slots(volume, cell, slots),
            }),
        };
        let needed = |chest: &Chest| chest.loot.iter().map(Loot::stacks).sum::<usize>();
        let did_fit = needed(chest) <= chest.free_slots.len();
        let had_table = chest.table.is_some();
        chest.loot.extend(loot);
        if had_table && table.is_some() || (had_table || table.is_some()) && !chest.loot.is_empty()
        {
            let message = format!(
                "the container at {cell} has a `lootTable` and other loot, and the game uses only one"
            );
            return Err(node.error(message).help("keep one loot table, or only `loot` entries"));
        }
        chest.table = chest.table.take().or(table);
        if did_fit && needed(chest) > chest.free_slots.len() {
            let message = format!(
                "the container at {cell} has {} free slots, which its loot can overflow",
                chest.free_slots.len()
            );
            faults.push(
                node.warning(message)
                    .help("what does not fit is left out; list the best loot first"),
            );
        }
        Ok(())
    }
}

fn free_slots(volume: &Volume, cell: Pos, slots: u8) -> Vec<u8> {
    let items = volume
        .block_entities
        .iter()
        .filter(|one| one.pos == cell)
        .flat_map(|one| one.data.list("Items"));
    let slot_of = |item: &crate::minecraft::nbt::Value| match item {
        crate::minecraft::nbt::Value::Compound(item) => item.int("Slot"),
        _ => None,
    };
    let taken: Vec<i32> = items.filter_map(slot_of).collect();
    (0..slots).filter(|slot| !taken.contains(&i32::from(*slot))).collect()
}

fn no_container(node: Node, cell: Pos, block: &BlockState, volume: &Volume) -> Diagnostic {
    let is_container =
        |cell: &Pos| volume.blocks.get(*cell).is_some_and(|block| Chest::slots_of(block).is_some());
    let nearest = volume
        .block_entities
        .iter()
        .map(|one| one.pos)
        .filter(is_container)
        .min_by_key(|at| at.manhattan(cell));
    node.warning(format!(
        "this loot is left out: the block at {cell} is `{}`, not a container",
        block.name()
    ))
    .help(nearest.map_or("place a chest there".to_owned(), |nearest| {
        format!("the nearest container is at {nearest}")
    }))
}
