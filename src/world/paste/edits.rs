//! Decides what a paste does to each chunk of a region, and whether it may.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::refusal::Refusal;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::anvil::{Chunk, ChunkEditor, ChunkPos, Overlay, Parcel, Tally, draft_unlit, void_chunk};
use crate::minecraft::DataVersion;
use crate::world::World;
use crate::world::backup::{Digest, digest};
use crate::world::generator::Generator;
use crate::world::light::{Change, Revision};
use crate::world::store::{RegionFile, Store};

pub enum Task<'a> {
    Entities(&'a Parcel<'a>),
    PointsOfInterest(&'a Parcel<'a>),
}

impl<'a> Task<'a> {
    /// What there is to do in one store of a region. Blocks have [`Editor::revise`].
    pub fn list(
        store: Store,
        parcels: &'a [(ChunkPos, Parcel<'a>)],
        covered: &BTreeSet<ChunkPos>,
    ) -> Vec<(ChunkPos, Task<'a>)> {
        let tasks = parcels.iter().filter_map(|(pos, parcel)| match store {
            Store::Blocks => None,
            Store::Entities => (!parcel.entities.is_empty()).then_some((*pos, Task::Entities(parcel))),
            Store::Poi => covered.contains(pos).then_some((*pos, Task::PointsOfInterest(parcel))),
        });
        tasks.collect()
    }
}

/// A chunk as the paste leaves it.
pub struct Edit {
    pub chunk: ChunkPos,
    pub packed: Vec<u8>,
    /// `None` if only its light changes.
    pub content: Option<Content>,
}

/// What a paste does to a chunk, light aside.
#[derive(Clone, Copy)]
pub struct Content {
    pub digest: Digest,
    pub tally: Tally,
}

pub struct Editor<'a> {
    pub world: &'a World,
    pub overlay: &'a Overlay<'a>,
    pub generator: Generator,
}

impl Editor<'_> {
    /// Gives `None` for a chunk that stays as it is.
    pub fn run(&self, file: &RegionFile, tasks: &[(ChunkPos, Task)]) -> Vec<Result<Option<Edit>, Refusal>> {
        let edit = |editor: &mut ChunkEditor, (pos, task): &(ChunkPos, Task)| {
            self.edit(editor, file, *pos, task).map_err(|refusal| refusal.located(file, *pos))
        };
        tasks.par_iter().map_init(|| ChunkEditor::new(self.overlay), edit).collect()
    }

    /// Lays a parcel's blocks over a chunk of `region/`, which is yet to be lit. There is no content if it stays.
    pub fn revise(
        &self,
        editor: &mut ChunkEditor,
        file: &RegionFile,
        pos: ChunkPos,
        parcel: &Parcel,
    ) -> Result<(Revision, Option<Content>), Refusal> {
        let old = file.chunk(pos)?;
        let tally = self.edit_blocks(editor, old.as_deref(), pos, parcel)?;
        let new = editor.draft.plain().to_vec();
        if let Some(plain) = &old {
            draft_unlit(&mut editor.draft, plain)?;
            if editor.draft.plain() == new {
                return Ok((Revision::kept(old), None));
            }
        }
        let content = Content { digest: digest(Some(&new)), tally };
        Ok((Revision { old, change: Change::Pasted(new) }, Some(content)))
    }

    fn edit(
        &self,
        editor: &mut ChunkEditor,
        file: &RegionFile,
        pos: ChunkPos,
        task: &Task,
    ) -> Result<Option<Edit>, Refusal> {
        let old = file.chunk(pos)?;
        let (differs, tally) = match (task, old.as_deref()) {
            (Task::Entities(parcel), old) => {
                old.map(|plain| read_chunk(plain, pos)).transpose()?;
                let tally = editor.entities(old, pos, parcel, self.version_of_new_chunks())?;
                (tally.entities_added > 0, tally)
            }
            (Task::PointsOfInterest(parcel), Some(old)) => {
                (editor.points_of_interest(old, &self.overlay.cover(pos, parcel))?, Tally::default())
            }
            (Task::PointsOfInterest(_), None) => return Ok(None),
        };
        let draft = &mut editor.draft;
        let content = Some(Content { digest: digest(Some(draft.plain())), tally });
        Ok(differs.then(|| Edit { chunk: pos, packed: draft.compress().into(), content }))
    }

    fn edit_blocks(
        &self,
        editor: &mut ChunkEditor,
        old: Option<&[u8]>,
        pos: ChunkPos,
        parcel: &Parcel,
    ) -> Result<Tally, Refusal> {
        let Generator { levels, void_biome, .. } = &self.generator;
        let blank;
        let plain = match (old, levels.clone().zip(void_biome.as_ref())) {
            (Some(plain), _) => plain,
            (None, Some((levels, biome))) => {
                blank = void_chunk(pos, self.version_of_new_chunks(), levels, biome).map_err(Diagnostics::from)?;
                &blank
            }
            (None, None) => return Err(Refusal::Ungenerated(pos)),
        };
        let chunk = read_chunk(plain, pos)?;
        // The generator would go on to fill the rooms with ground, or carve caves through them.
        let is_ready = chunk.is_generated() || void_biome.is_some();
        let levels = chunk.levels(levels.clone()).filter(|_| is_ready).ok_or(Refusal::Ungenerated(pos))?;
        let cover = self.overlay.cover(pos, parcel);
        if !cover.levels().all(|level| levels.contains(&level)) {
            return Err(Refusal::Heights(levels));
        }
        Ok(editor.blocks(&chunk, &cover, parcel)?)
    }

    fn version_of_new_chunks(&self) -> DataVersion {
        self.world.version.min(DataVersion::NEWEST)
    }
}

fn read_chunk(plain: &[u8], pos: ChunkPos) -> Result<Chunk<'_>, Diagnostic> {
    let chunk = Chunk::read(plain, pos)?;
    chunk.require_current_layout()?;
    if chunk.version > DataVersion::NEWEST {
        let message =
            format!("this part of the world is from {}, which is past {}", chunk.version, DataVersion::NEWEST);
        return Err(Diagnostic::error(message).help("use a later release of dg, or paste a schematic with WorldEdit"));
    }
    Ok(chunk)
}
