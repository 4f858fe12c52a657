//! Pastes the blocks of a region, and lights it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::edits::{ChunkChange, EditedChunk, WorldEditor};
use super::refusal::{Refusal, Refusals};
use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkEditor, ChunkPos, RegionPos, SceneSlice};
use crate::world::light::{LightReach, Revision, relight};
use crate::world::store::{RegionFile, Store};

type RegionEdits = Result<(Revision, Option<ChunkChange>), Refusal>;

/// Edits the files of `region/`.
pub struct BlockEditor<'a> {
    editor: &'a WorldEditor<'a>,
    parcels: &'a BTreeMap<RegionPos, SceneSlice<'a>>,
    /// The chunks that get blocks. A room's box may reach others, in which it has nothing but
    /// background.
    pub covered: BTreeSet<ChunkPos>,
    reach: LightReach,
}

impl<'a> BlockEditor<'a> {
    pub fn new(
        editor: &'a WorldEditor<'a>,
        parcels: &'a BTreeMap<RegionPos, SceneSlice<'a>>,
    ) -> BlockEditor<'a> {
        let chunks = parcels.par_iter().flat_map(|(region, slice)| slice.by_chunk(*region));
        let covered = chunks
            .filter(|(pos, slice)| editor.overlay.cover(*pos, slice).levels().next().is_some());
        let covered: BTreeSet<ChunkPos> = covered.map(|(pos, _)| pos).collect();
        BlockEditor { editor, parcels, reach: LightReach::of(covered.iter().copied()), covered }
    }

    /// The chunks in which blocks or light may change.
    pub fn regions(&self) -> impl Iterator<Item = RegionPos> {
        self.reach.regions()
    }

    /// The chunks that change in a region, whose file is `file`.
    pub fn edit(
        &self,
        region: RegionPos,
        file: &RegionFile,
        refusals: &mut Refusals,
    ) -> Result<Vec<EditedChunk>, Diagnostic> {
        let mut revisions = BTreeMap::new();
        let mut contents = BTreeMap::new();
        for (holder, chunks) in self.reach.needed_for(region) {
            if holder == region {
                for (pos, outcome) in self.revise(region, file, &chunks) {
                    let (revision, content) = refusals.keep(outcome).unwrap_or_default();
                    revisions.insert(pos, revision);
                    contents.insert(pos, content);
                }
            } else {
                // Light crosses the border, so the chunks just beyond are pasted too. They are
                // counted with their own region.
                let file =
                    RegionFile::read(&self.editor.world.dimension_folder(), Store::Blocks, holder)?;
                let outcomes = self.revise(holder, &file, &chunks).into_iter();
                revisions
                    .extend(outcomes.map(|(pos, outcome)| (pos, outcome.unwrap_or_default().0)));
            }
        }
        if refusals.has_errors() {
            return Ok(Vec::new());
        }
        let relit = relight(region, &revisions, self.editor.generator.may_have_sky);
        for (pos, fault) in relit.faults {
            refusals.add(not_relit(file.locate(pos, fault)));
        }
        let edit = |(chunk, packed): (_, Option<_>)| {
            Some(EditedChunk { chunk, packed: packed?, content: contents[&chunk] })
        };
        Ok(relit.chunks.into_iter().filter_map(edit).collect())
    }

    fn revise(
        &self,
        region: RegionPos,
        file: &RegionFile,
        chunks: &BTreeSet<ChunkPos>,
    ) -> Vec<(ChunkPos, RegionEdits)> {
        let parcels =
            self.parcels.get(&region).into_iter().flat_map(|slice| slice.by_chunk(region));
        let parcels: BTreeMap<ChunkPos, SceneSlice> =
            parcels.filter(|(pos, _)| self.covered.contains(pos)).collect();
        let revise = |editor: &mut ChunkEditor, &pos: &ChunkPos| {
            let outcome = match parcels.get(&pos) {
                Some(slice) => {
                    self.editor.revise(editor, file, pos, slice).map_err(|it| it.located(file, pos))
                }
                None => file
                    .chunk(pos)
                    .map(|old| (Revision::kept(old), None))
                    .map_err(|it| not_relit(it).into()),
            };
            (pos, outcome)
        };
        chunks.par_iter().map_init(|| ChunkEditor::new(self.editor.overlay), revise).collect()
    }
}

/// Light that cannot be worked out need not stop the paste.
fn not_relit(fault: Diagnostic) -> Diagnostic {
    let message = format!(
        "the light of a chunk in or beside the dungeon was not updated ({})",
        fault.message
    );
    Diagnostic { place: fault.place, label: fault.label, ..Diagnostic::warning(message) }
}
