//! Decides what a paste does to each chunk of a region, and whether it may.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::refusal::Refusal;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::anvil::{
    Chunk, ChunkEditor, ChunkPos, Overlay, PasteCounts, SceneSlice, encode_unlit, void_chunk,
};
use crate::minecraft::DataVersion;
use crate::world::World;
use crate::world::backup::{Digest, digest};
use crate::world::generator::Generator;
use crate::world::light::{BlockChange, Revision};
use crate::world::store::{RegionFile, Store};

pub enum RegionTask<'a> {
    Entities(&'a SceneSlice<'a>),
    PointsOfInterest(&'a SceneSlice<'a>),
}

impl<'a> RegionTask<'a> {
    /// What there is to do in one store of a region. Blocks have [`WorldEditor::revise`].
    pub fn list(
        store: Store,
        parcels: &'a [(ChunkPos, SceneSlice<'a>)],
        covered: &BTreeSet<ChunkPos>,
    ) -> Vec<(ChunkPos, RegionTask<'a>)> {
        let tasks = parcels.iter().filter_map(|(pos, slice)| match store {
            Store::Blocks => None,
            Store::Entities => {
                (!slice.entities.is_empty()).then_some((*pos, RegionTask::Entities(slice)))
            }
            Store::Poi => {
                covered.contains(pos).then_some((*pos, RegionTask::PointsOfInterest(slice)))
            }
        });
        tasks.collect()
    }
}

/// A chunk as the paste leaves it.
pub struct EditedChunk {
    pub chunk: ChunkPos,
    pub packed: Vec<u8>,
    /// `None` if only its light changes.
    pub content: Option<ChunkChange>,
}

/// What a paste does to a chunk, light aside.
#[derive(Clone, Copy)]
pub struct ChunkChange {
    pub digest: Digest,
    pub tally: PasteCounts,
}

pub struct WorldEditor<'a> {
    pub world: &'a World,
    pub overlay: &'a Overlay<'a>,
    pub generator: Generator,
}

impl WorldEditor<'_> {
    /// Gives `None` for a chunk that stays as it is.
    pub fn run(
        &self,
        file: &RegionFile,
        tasks: &[(ChunkPos, RegionTask)],
    ) -> Vec<Result<Option<EditedChunk>, Refusal>> {
        let edit = |editor: &mut ChunkEditor, (pos, task): &(ChunkPos, RegionTask)| {
            self.edit(editor, file, *pos, task).map_err(|refusal| refusal.located(file, *pos))
        };
        tasks.par_iter().map_init(|| ChunkEditor::new(self.overlay), edit).collect()
    }

    /// Lays a slice's blocks over a chunk of `region/`, which is yet to be lit. There is no content
    /// if it stays.
    pub fn revise(
        &self,
        editor: &mut ChunkEditor,
        file: &RegionFile,
        pos: ChunkPos,
        slice: &SceneSlice,
    ) -> Result<(Revision, Option<ChunkChange>), Refusal> {
        let old = file.chunk(pos)?;
        let tally = self.edit_blocks(editor, old.as_deref(), pos, slice)?;
        let new = editor.encoder.plain().to_vec();
        if let Some(plain) = &old {
            encode_unlit(&mut editor.encoder, plain)?;
            if editor.encoder.plain() == new {
                return Ok((Revision::kept(old), None));
            }
        }
        let content = ChunkChange { digest: digest(Some(&new)), tally };
        Ok((Revision { old, change: BlockChange::Pasted(new) }, Some(content)))
    }

    fn edit(
        &self,
        editor: &mut ChunkEditor,
        file: &RegionFile,
        pos: ChunkPos,
        task: &RegionTask,
    ) -> Result<Option<EditedChunk>, Refusal> {
        let old = file.chunk(pos)?;
        let (differs, tally) = match (task, old.as_deref()) {
            (RegionTask::Entities(slice), old) => {
                old.map(|plain| read_chunk(plain, pos)).transpose()?;
                let tally = editor.entities(old, pos, slice, self.version_of_new_chunks())?;
                (tally.entities_added > 0, tally)
            }
            (RegionTask::PointsOfInterest(slice), Some(old)) => (
                editor.points_of_interest(old, &self.overlay.cover(pos, slice))?,
                PasteCounts::default(),
            ),
            (RegionTask::PointsOfInterest(_), None) => return Ok(None),
        };
        let encoder = &mut editor.encoder;
        let content = Some(ChunkChange { digest: digest(Some(encoder.plain())), tally });
        Ok(differs.then(|| EditedChunk { chunk: pos, packed: encoder.compress().into(), content }))
    }

    fn edit_blocks(
        &self,
        editor: &mut ChunkEditor,
        old: Option<&[u8]>,
        pos: ChunkPos,
        slice: &SceneSlice,
    ) -> Result<PasteCounts, Refusal> {
        let Generator { levels, void_biome, .. } = &self.generator;
        let blank;
        let plain = match (old, levels.clone().zip(void_biome.as_ref())) {
            (Some(plain), _) => plain,
            (None, Some((levels, biome))) => {
                blank = void_chunk(pos, self.version_of_new_chunks(), levels, biome)
                    .map_err(Diagnostics::from)?;
                &blank
            }
            (None, None) => return Err(Refusal::Ungenerated(pos)),
        };
        let chunk = read_chunk(plain, pos)?;
        // The generator would go on to fill the rooms with ground, or carve caves through them.
        let is_ready = chunk.is_generated() || void_biome.is_some();
        let levels =
            chunk.levels(levels.clone()).filter(|_| is_ready).ok_or(Refusal::Ungenerated(pos))?;
        let cover = self.overlay.cover(pos, slice);
        if !cover.levels().all(|level| levels.contains(&level)) {
            return Err(Refusal::Heights(levels));
        }
        Ok(editor.blocks(&chunk, &cover, slice)?)
    }

    fn version_of_new_chunks(&self) -> DataVersion {
        self.world.version.min(DataVersion::NEWEST)
    }
}

fn read_chunk(plain: &[u8], pos: ChunkPos) -> Result<Chunk<'_>, Diagnostic> {
    let chunk = Chunk::read(plain, pos)?;
    chunk.require_current_layout()?;
    if chunk.version > DataVersion::NEWEST {
        let message = format!(
            "this part of the world is from {}, which is past {}",
            chunk.version,
            DataVersion::NEWEST
        );
        return Err(Diagnostic::error(message)
            .help("use a later release of dg, or paste a schematic with WorldEdit"));
    }
    Ok(chunk)
}
