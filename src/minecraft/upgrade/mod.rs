//! Rewrites blocks, block entities, entities and items for another version of the game.
//!
//! Data is walked once, from the outside in. Each step looks at how the data is spelt rather than
//! at the version that it claims, since files misstate theirs and people type from memory. Only
//! changes that leave no trace in the spelling go by the source's version. `docs/versions.md` lists
//! them all.

mod attributes;
mod block;
mod block_entity;
mod components;
mod conversion;
mod edit;
mod effects;
mod entity;
mod equipment;
mod form;
mod item;
mod names;
mod registry;
mod sign;
mod species;
mod tag;
mod text;
pub(super) mod typed;
mod untag;
mod uuid;

pub(super) use attributes::OPERATIONS;
pub(super) use registry::{numbered_effect, numbered_enchantment};
pub use sign::sign_faces;
pub(crate) use typed::entity_id;
pub use typed::item_id;

use std::collections::HashSet;

use super::{Biome, BlockEntity, BlockState, DataVersion, Entity, Grid, Volume, facts};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use conversion::{Conversion, ConversionError, ConversionResult};

/// Rewrites a volume for `target`, which is no older than it, and warns of what the game would
/// leave out and so is left out. Each error names a cell, and leaves the volume as it was.
pub fn volume(volume: &mut Volume, target: DataVersion) -> Result<Diagnostics, Diagnostics> {
    let mut rewriter = Rewriter::between(volume.version, target);
    if volume.version == target {
        // The game mends data by itself. But for one stray property, WorldEdit puts air in a
        // block's place.
        volume.blocks.palette = rewriter.palette(&volume.blocks, |conversion, state| {
            match facts::block_in(state.id(), target) {
                Some(block) if block.allows(state) => Ok(state.clone()),
                _ => conversion.block_state(state),
            }
        });
        return Ok(rewriter.into_advice());
    }
    let content = rewriter.content(volume);
    let warnings = rewriter.finish()?;
    content.store(volume, target);
    Ok(warnings)
}

/// For a volume whose version was guessed from its blocks: raises the guess until it can hold the
/// rest of the content too, and spells all of that as the version does.
pub fn settle_data(volume: &mut Volume) {
    let mut version = volume.version;
    loop {
        let mut rewriter = Rewriter::new(Conversion::from_any(version));
        let content = rewriter.content(volume);
        match rewriter
            .refused
            .iter()
            .filter_map(|(_, fault)| fault.needs)
            .max()
            .filter(|needed| *needed > version)
        {
            Some(needed) => version = needed,
            None => return content.store(volume, version),
        }
    }
}

/// A warning for each item and entity that the volume's own version lacks, at the first place that
/// has it.
pub fn unknown_content(volume: &Volume) -> Diagnostics {
    let mut rewriter = Rewriter::between(volume.version, volume.version);
    rewriter.records(volume);
    rewriter.into_advice()
}

/// Rewrites one thing after another, and keeps what it has to say of them.
///
/// It also goes back to an older version, when all of the content exists there and can be spelt
/// exactly.
pub struct Rewriter {
    conversion: Conversion,
    /// What could not be rewritten, and why.
    refused: Vec<(String, ConversionError)>,
    /// What was left out.
    warnings: Vec<Diagnostic>,
}

impl Rewriter {
    /// For content that is spelt as `from` spells it.
    pub fn between(from: DataVersion, to: DataVersion) -> Rewriter {
        Rewriter::new(Conversion::between(from, to))
    }

    fn new(conversion: Conversion) -> Rewriter {
        Rewriter { conversion, refused: Vec::new(), warnings: Vec::new() }
    }

    /// Converts a state. Here and below, what is refused comes back unchanged, and
    /// [`Rewriter::finish`] then fails.
    pub fn block_state(&mut self, state: &BlockState) -> BlockState {
        self.attempt(|conversion| conversion.block_state(state), || format!("`{state}`"))
            .unwrap_or_else(|| state.clone())
    }

    /// A biome that was merged into another becomes that one.
    pub fn biome(&mut self, biome: &Biome) -> Biome {
        self.attempt(|conversion| conversion.biome(biome), || format!("the biome `{biome}`"))
            .unwrap_or_else(|| biome.clone())
    }

    /// `None` if the block no longer has a block entity.
    pub fn block_entity(&mut self, record: &BlockEntity) -> Option<BlockEntity> {
        BlockEntity::exists_in(&record.id, self.conversion.to).then(|| {
            let rewritten = self.attempt(
                |conversion| conversion.placed_block_entity(record),
                || at(&record.id, record.pos),
            );
            rewritten.unwrap_or_else(|| record.clone())
        })
    }

    /// `None` if the game has no such entity.
    pub fn entity(&mut self, entity: &Entity) -> Option<Entity> {
        let subject = || at(&entity.id, Pos::containing(entity.pos));
        self.attempt(|conversion| conversion.placed_entity(entity), subject)
            .unwrap_or_else(|| Some(entity.clone()))
    }

    /// The warnings, or an error for each thing that was refused.
    pub fn finish(self) -> Result<Diagnostics, Diagnostics> {
        let errors = self
            .refused
            .into_iter()
            .map(|(subject, fault)| self.conversion.report(&subject, fault));
        Diagnostics::from_iter(errors.chain(self.warnings)).into_warnings()
    }

    /// Its errors and warnings, all as warnings: for content that stays in its own version, and so
    /// loses nothing.
    fn into_advice(self) -> Diagnostics {
        let version = self.conversion.to;
        let mut seen = HashSet::new();
        let too_new =
            self.refused.into_iter().filter(|(_, fault)| seen.insert(fault.reason.clone()));
        let warning =
            |(subject, ConversionError { reason, needs, .. }): (String, ConversionError)| {
                Diagnostic::warning(format!("Minecraft {version} cannot hold {subject}: {reason}"))
                    .help(format!(
                        "replace it, or build with `--minecraft {}`",
                        needs.unwrap_or(DataVersion::NEWEST)
                    ))
            };
        too_new.map(warning).chain(self.warnings).collect()
    }

    fn attempt<T>(
        &mut self,
        rewrite: impl FnOnce(&Conversion) -> ConversionResult<T>,
        subject: impl Fn() -> String,
    ) -> Option<T> {
        let outcome = rewrite(&self.conversion);
        self.warnings.extend(
            self.conversion.take_dropped().into_iter().map(|fault| fault.into_warning(&subject())),
        );
        outcome.map_err(|fault| self.refused.push((subject(), fault))).ok()
    }

    fn content(&mut self, volume: &Volume) -> VersionedContent {
        let blocks = self.palette(&volume.blocks, Conversion::block_state);
        let biomes = volume.biomes.as_ref().map(|grid| self.palette(grid, Conversion::biome));
        let (block_entities, entities) = self.records(volume);
        VersionedContent { blocks, biomes, block_entities, entities }
    }

    fn records(&mut self, volume: &Volume) -> (Vec<BlockEntity>, Vec<Entity>) {
        let block_entities =
            volume.block_entities.iter().filter_map(|record| self.block_entity(record)).collect();
        (block_entities, volume.entities.iter().filter_map(|entity| self.entity(entity)).collect())
    }

    /// Converts a palette. A warning or an error names the first cell that holds its entry.
    fn palette<T: Clone + ToString>(
        &mut self,
        grid: &Grid<T>,
        rewrite: impl Fn(&Conversion, &T) -> ConversionResult<T>,
    ) -> Vec<T> {
        let first_cells = std::cell::LazyCell::new(|| {
            let mut first = vec![0; grid.palette.len()];
            grid.cells
                .iter()
                .enumerate()
                .rev()
                .for_each(|(index, id)| first[usize::from(*id)] = index);
            first
        });
        let rewritten = |(id, old): (usize, &T)| {
            let subject = || at(&old.to_string(), Pos::from_index(first_cells[id], grid.size));
            self.attempt(|conversion| rewrite(conversion, old), subject)
                .unwrap_or_else(|| old.clone())
        };
        grid.palette.iter().enumerate().map(rewritten).collect()
    }
}

fn at(id: &str, cell: Pos) -> String {
    format!("the `{id}` at {cell}")
}

/// The parts of a volume that depend on its version.
struct VersionedContent {
    blocks: Vec<BlockState>,
    biomes: Option<Vec<Biome>>,
    block_entities: Vec<BlockEntity>,
    entities: Vec<Entity>,
}

impl VersionedContent {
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
