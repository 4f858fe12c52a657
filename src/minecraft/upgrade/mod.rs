//! Rewrites blocks, block entities, entities and items for another version of the game.
//!
//! Data is walked once, from the outside in. Each step looks at how the data is spelt rather than at the version that
//! it claims, since files misstate theirs and people type from memory. Only changes that leave no trace in the spelling
//! go by the source's version. `docs/versions.md` lists them all.

mod attributes;
mod block;
mod block_entity;
mod boss;
mod change;
mod components;
mod edit;
mod effects;
mod entity;
mod equipment;
mod item;
mod names;
mod sign;
mod species;
mod tag;
mod text;
mod uuid;

pub use boss::boss;
pub use sign::sign_faces;

use super::nbt::{Compound, compound};
use super::{Biome, BlockEntity, BlockState, DataVersion, Entity, Grid, Volume};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use change::{Change, Fault, Outcome};

/// Rewrites a volume for `target`, which is no older than it. Each error names a cell, and leaves the volume as it was.
pub fn volume(volume: &mut Volume, target: DataVersion) -> Result<(), Diagnostics> {
    if volume.version == target {
        return Ok(());
    }
    let change = Change::between(volume.version, target);
    let (content, faults) = Content::of(volume, change);
    if !faults.is_empty() {
        return Err(faults.into_iter().map(|(subject, fault)| change.report(&subject, fault)).collect());
    }
    content.store(volume, target);
    Ok(())
}

/// For a volume whose version was guessed from its blocks: raises the guess until it can hold the rest of the content
/// too, and spells all of that as the version does.
pub fn settle_data(volume: &mut Volume) {
    let mut version = volume.version;
    loop {
        let (content, faults) = Content::of(volume, Change::from_any(version));
        match faults.iter().filter_map(|(_, fault)| fault.needs).max().filter(|needed| *needed > version) {
            Some(needed) => version = needed,
            None => return content.store(volume, version),
        }
    }
}

/// A warning for each block, item and entity that the volume's own version lacks, at the first place that has it.
pub fn unknown_content(volume: &Volume) -> Diagnostics {
    let (_, mut faults) = Content::of(volume, Change::between(volume.version, volume.version));
    let mut seen = std::collections::HashSet::new();
    faults.retain(|(_, fault)| seen.insert(fault.reason.clone()));
    let warning = |(subject, Fault { reason, needs, meant }): (String, Fault)| {
        let warning = Diagnostic::warning(format!("Minecraft {} cannot hold {subject}: {reason}", volume.version));
        warning.help(match (needs, meant) {
            (Some(needs), _) => format!("replace it, or build with `--minecraft {needs}`"),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            _ => "the game will leave it out; replace it, and save the room again".to_owned(),
        })
    };
    faults.into_iter().map(warning).collect()
}

/// A state as `to` holds it. This and the three functions below also go back to an older version, when all of the
/// content exists there and can be spelt exactly.
pub fn block_state(state: &BlockState, from: DataVersion, to: DataVersion) -> Result<BlockState, Diagnostic> {
    convert(state, from, to, Change::block_state, || format!("`{state}`"))
}

pub fn biome(biome: &Biome, from: DataVersion, to: DataVersion) -> Result<Biome, Diagnostic> {
    convert(biome, from, to, Change::biome, || format!("the biome `{biome}`"))
}

/// `None` if the block no longer has a block entity.
pub fn block_entity(
    record: &BlockEntity,
    from: DataVersion,
    to: DataVersion,
) -> Result<Option<BlockEntity>, Diagnostic> {
    let converted = convert(record, from, to, Change::placed_block_entity, || at(&record.id, record.pos))?;
    Ok(Some(converted).filter(|record| Change::between(from, to).has_block_entity(&record.id)))
}

pub fn entity(entity: &Entity, from: DataVersion, to: DataVersion) -> Result<Entity, Diagnostic> {
    convert(entity, from, to, Change::placed_entity, || at(&entity.id, Pos::containing(entity.pos)))
}

/// The id that an item, named as in any version or as Bukkit does, has in `target`.
pub fn item_id(id: &str, target: DataVersion) -> String {
    Change::from_any(target).item_name(&names::typed_item(id))
}

/// Today's id of an entity, from its name in any version or in Bukkit. An unknown one stays as it is.
pub(crate) fn entity_id(id: &str) -> String {
    Change::from_any(super::facts::KNOWN_UP_TO).entity_id(id).unwrap_or_else(|_| id.to_owned())
}

/// A stack as `target` stores it, without its slot.
pub fn stack(id: &str, count: u8, target: DataVersion) -> Compound {
    compound([("id", item_id(id, target).into()), Change::from_any(target).count_field(count.into())])
}

fn convert<T: Clone>(
    value: &T,
    from: DataVersion,
    to: DataVersion,
    rewrite: impl Fn(Change, &T) -> Outcome<T>,
    subject: impl Fn() -> String,
) -> Result<T, Diagnostic> {
    let change = Change::between(from, to);
    if from == to {
        Ok(value.clone())
    } else {
        rewrite(change, value).map_err(|fault| change.report(&subject(), fault))
    }
}

fn at(id: &str, cell: Pos) -> String {
    format!("the `{id}` at {cell}")
}

/// The parts of a volume that depend on its version.
struct Content {
    blocks: Vec<BlockState>,
    biomes: Option<Vec<Biome>>,
    block_entities: Vec<BlockEntity>,
    entities: Vec<Entity>,
}

/// What could not be rewritten, and why.
type Faults = Vec<(String, Fault)>;

impl Content {
    /// Whatever is at fault is kept as it was.
    fn of(volume: &Volume, change: Change) -> (Content, Faults) {
        let mut faults = Faults::new();
        let blocks = palette(&volume.blocks, |state| change.block_state(state), &mut faults);
        let biomes = volume.biomes.as_ref().map(|grid| palette(grid, |biome| change.biome(biome), &mut faults));
        let kept = volume.block_entities.iter().filter(|record| change.has_block_entity(&record.id));
        let block_entities = Vec::from_iter(kept.map(|record| {
            change.placed_block_entity(record).unwrap_or_else(|fault| {
                faults.push((at(&record.id, record.pos), fault));
                record.clone()
            })
        }));
        let entities = Vec::from_iter(volume.entities.iter().map(|entity| {
            change.placed_entity(entity).unwrap_or_else(|fault| {
                faults.push((at(&entity.id, Pos::containing(entity.pos)), fault));
                entity.clone()
            })
        }));
        (Content { blocks, biomes, block_entities, entities }, faults)
    }

    fn store(self, volume: &mut Volume, version: DataVersion) {
        volume.version = version;
        volume.blocks.palette = self.blocks;
        if let Some((grid, palette)) = volume.biomes.as_mut().zip(self.biomes) {
            grid.palette = palette;
        }
        volume.block_entities = self.block_entities;
        volume.entities = self.entities;
    }
}

/// An entry at fault is reported once, at the first cell that holds it.
fn palette<T: Clone + ToString>(grid: &Grid<T>, rewrite: impl Fn(&T) -> Outcome<T>, faults: &mut Faults) -> Vec<T> {
    let mut first_cells: Option<Vec<Option<usize>>> = None;
    let find_first_cells = || {
        let mut first = vec![None; grid.palette.len()];
        grid.cells.iter().enumerate().rev().for_each(|(index, id)| first[usize::from(*id)] = Some(index));
        first
    };
    Vec::from_iter(grid.palette.iter().enumerate().map(|(id, old)| {
        rewrite(old).unwrap_or_else(|fault| {
            let cell = first_cells.get_or_insert_with(find_first_cells)[id];
            faults.extend(cell.map(|index| (at(&old.to_string(), Pos::from_index(index, grid.size)), fault)));
            old.clone()
        })
    }))
}
