//! Takes the last paste out of a world.
//!
//! A region that nothing else has written to goes back byte for byte. In any other, only the pasted chunks go back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::backup::{Backup, RegionRecord, digest};
use super::lock::Lock;
use super::staging::Staging;
use super::store::{RegionFile, Store, file_path, read_if_present};
use super::{Dimension, World};
use crate::diagnostic::{Diagnostic, counted};
use crate::formats::anvil::{ChunkPos, Draft, RegionPos, draft_unlit};
use crate::geometry::Bounds;

/// A paste that was undone.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    pub dimension: Dimension,
    pub bounds: Bounds,
    /// Whether the paste, or an earlier try at undoing it, had been cut short.
    pub was_interrupted: bool,
    /// How many chunks that were saved after the paste have been overwritten.
    pub played_chunks: usize,
    /// Where the files that held them are kept.
    #[serde(skip)]
    pub played_copy: Option<PathBuf>,
    /// Whether an earlier paste can be undone next.
    pub has_earlier: bool,
}

/// Undoes the last paste, in whichever dimension it was. If its chunks have been saved again since, it takes `force`.
pub fn restore(world: &World, force: bool) -> Result<Restored> {
    let _lock = Lock::take(&world.folder)?;
    Backup::tidy(&world.folder);
    let backup = Backup::latest(&world.folder)?.ok_or_else(|| {
        Diagnostic::error("this world has no paste to undo")
            .in_file(&world.folder)
            .help("`dg build --into` keeps its backups in the world's dg-backups folder")
    })?;
    undo(world, backup, force)
}

/// The caller holds the lock.
pub(super) fn undo(world: &World, mut backup: Backup, force: bool) -> Result<Restored> {
    let world = world.clone().in_dimension(backup.record.dimension.clone());
    let (dimension, staging) = (world.dimension_folder(), Staging::new(&world));
    let mut undoing = Undoing { dimension: &dimension, backup: &backup, force, staging, played: BTreeSet::new() };
    let mut relit = neighbours(&backup.record.regions);
    for record in &backup.record.regions {
        let relit = if record.store == Store::Blocks { relit.remove(&record.region) } else { None };
        if !undoing.put_back_files(record)? {
            undoing.put_back_chunks(record, relit.unwrap_or_default())?;
        }
    }
    for (region, relit) in relit {
        let untouched = RegionRecord { store: Store::Blocks, region, files: Vec::new(), chunks: Vec::new() };
        undoing.put_back_chunks(&untouched, relit)?;
    }
    let Undoing { staging, played, .. } = undoing;
    if let Some(first) = played.first().filter(|_| !force) {
        return Err(refuse_played(&world, &backup, played.len(), *first).into());
    }

    let (bounds, was_interrupted) = (backup.record.bounds, !backup.record.finished);
    if !was_interrupted || !played.is_empty() {
        backup.save(false)?;
    }
    staging.commit()?;
    let played_copy = backup.discard(&world)?;
    let has_earlier = !matches!(Backup::latest(&world.folder), Ok(None));
    let (dimension, played_chunks) = (world.dimension, played.len());
    Ok(Restored { dimension, bounds, was_interrupted, played_chunks, played_copy, has_earlier })
}

fn refuse_played(world: &World, backup: &Backup, count: usize, first: ChunkPos) -> Diagnostic {
    let paste = if backup.record.finished { "the last paste" } else { "a paste that was cut short" };
    Diagnostic::error(format!("{} of {paste} changed afterwards", counted(count, "chunk")))
        .in_file(&world.folder)
        .label(format!("undoing it would also undo what players have done there, as in {first}"))
        .help("`dg restore --force` undoes it all the same, and keeps a copy of what it overwrites")
        .help(format!("to keep the world as it is, move {} out of the world", backup.folder.display()))
}

/// The chunks that the game may have lit by the dungeon's light, or shaded with its roof.
fn neighbours(regions: &[RegionRecord]) -> BTreeMap<RegionPos, BTreeSet<ChunkPos>> {
    let pasted = regions.iter().filter(|record| record.store == Store::Blocks).flat_map(|record| &record.chunks);
    ChunkPos::surroundings(pasted.map(|(chunk, _)| *chunk))
}

struct Undoing<'a> {
    dimension: &'a Path,
    backup: &'a Backup,
    force: bool,
    staging: Staging,
    played: BTreeSet<ChunkPos>,
}

impl Undoing<'_> {
    /// Declines unless each file is as the paste found it or left it.
    fn put_back_files(&mut self, record: &RegionRecord) -> Result<bool> {
        let mut pasted = Vec::new();
        for file in &record.files {
            let path = file_path(record.store, record.region, file.chunk);
            match digest(read_if_present(&self.dimension.join(&path))?.as_deref()) {
                now if now == file.before => {}
                now if now == file.after => pasted.push((path, file.before)),
                _ => return Ok(false),
            }
        }
        for (path, before) in pasted.into_iter().rev() {
            self.staging.add(&path, self.backup.kept(&path, before)?.as_deref())?;
        }
        Ok(true)
    }

    fn put_back_chunks(&mut self, record: &RegionRecord, mut relit: BTreeSet<ChunkPos>) -> Result<()> {
        let path_of = |chunk| file_path(record.store, record.region, chunk);
        record.files.iter().try_for_each(|file| self.backup.kept(&path_of(file.chunk), file.before).map(drop))?;
        let old = RegionFile::read(&self.backup.folder, record.store, record.region)?;
        let current = RegionFile::read(self.dimension, record.store, record.region)?;
        let (mut chunks, mut is_played) = (Vec::new(), false);
        for (chunk, pasted) in &record.chunks {
            relit.remove(chunk);
            let (before, now) = (old.chunk(*chunk)?, current.chunk(*chunk).ok());
            if now.as_ref() == Some(&before) {
                continue;
            }
            if now.is_none_or(|now| digest(now.as_deref()) != *pasted) {
                self.played.insert(*chunk);
                is_played = true;
            }
            chunks.push((*chunk, before.map(|plain| Draft::of(plain).compress().to_vec())));
        }
        let mut draft = Draft::default();
        for chunk in relit {
            if current.with_chunk(chunk, |plain| draft_unlit(&mut draft, plain)) == Ok(Some(true)) {
                chunks.push((chunk, Some(draft.compress().to_vec())));
            }
        }
        if chunks.is_empty() {
            return Ok(());
        }
        for file in current.rewritten(chunks) {
            let path = path_of(file.chunk);
            let overwritten = read_if_present(&self.dimension.join(&path))?;
            if let Some(content) = overwritten.as_ref().filter(|_| is_played && self.force) {
                self.backup.keep_played(&path, content)?;
            }
            if overwritten != file.content {
                self.staging.add(&path, file.content.as_deref())?;
            }
        }
        Ok(())
    }
}
