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
use crate::world::store::{RegionFile, Store};

pub enum Task<'a> {
    Blocks(&'a Parcel<'a>),
    Entities(&'a Parcel<'a>),
    PointsOfInterest(&'a Parcel<'a>),
    ClearLight,
}

impl<'a> Task<'a> {
    /// What there is to do in one store of a region. `reached` are its chunks in which the light may change.
    pub fn list(
        store: Store,
        parcels: &'a [(ChunkPos, Parcel<'a>)],
        covered: &BTreeSet<ChunkPos>,
        reached: &BTreeSet<ChunkPos>,
    ) -> Vec<(ChunkPos, Task<'a>)> {
        let tasks = parcels.iter().filter_map(|(pos, parcel)| match store {
            Store::Blocks => covered.contains(pos).then_some((*pos, Task::Blocks(parcel))),
            Store::Entities => (!parcel.entities.is_empty()).then_some((*pos, Task::Entities(parcel))),
            Store::Poi => covered.contains(pos).then_some((*pos, Task::PointsOfInterest(parcel))),
        });
        let neighbours = reached.iter().filter(|pos| store == Store::Blocks && !covered.contains(pos));
        tasks.chain(neighbours.map(|pos| (*pos, Task::ClearLight))).collect()
    }
}

/// A chunk as the paste leaves it.
pub struct Edit {
    pub chunk: ChunkPos,
    pub packed: Vec<u8>,
    pub digest: Digest,
    /// `None` if it only lost its light.
    pub tally: Option<Tally>,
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
            self.edit(editor, file, *pos, task).map_err(|refusal| match refusal {
                Refusal::Faults(faults) => {
                    let located = faults.into_iter().map(|fault| file.locate(*pos, fault));
                    Refusal::Faults(match task {
                        Task::ClearLight => located.map(unreadable_neighbour).collect(),
                        _ => located.collect(),
                    })
                }
                other => other,
            })
        };
        tasks.par_iter().map_init(|| ChunkEditor::new(self.overlay), edit).collect()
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
            (Task::Blocks(parcel), old) => {
                let tally = self.edit_blocks(editor, old, pos, parcel)?;
                (old != Some(editor.draft.plain()), Some(tally))
            }
            (Task::Entities(parcel), old) => {
                old.map(|plain| read_chunk(plain, pos)).transpose()?;
                let tally = editor.entities(old, pos, parcel, self.version_of_new_chunks())?;
                (tally.entities_added > 0, Some(tally))
            }
            (Task::PointsOfInterest(parcel), Some(old)) => {
                (editor.points_of_interest(old, &self.overlay.cover(pos, parcel))?, Some(Tally::default()))
            }
            (Task::ClearLight, Some(old)) => (draft_unlit(&mut editor.draft, old)?, None),
            (Task::PointsOfInterest(_) | Task::ClearLight, None) => (false, None),
        };
        let draft = &mut editor.draft;
        Ok(differs.then(|| Edit {
            chunk: pos,
            digest: digest(Some(draft.plain())),
            packed: draft.compress().into(),
            tally,
        }))
    }

    fn edit_blocks(
        &self,
        editor: &mut ChunkEditor,
        old: Option<&[u8]>,
        pos: ChunkPos,
        parcel: &Parcel,
    ) -> Result<Tally, Refusal> {
        let Generator { levels, void_biome } = &self.generator;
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

/// It is not pasted into, so it need not stop the paste.
fn unreadable_neighbour(fault: Diagnostic) -> Diagnostic {
    let message = format!("a chunk beside the dungeon was left as it is ({})", fault.message);
    Diagnostic { place: fault.place, label: fault.label, ..Diagnostic::warning(message) }
}
