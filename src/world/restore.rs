//! Takes the last paste out of a world.
//!
//! A region that nothing else has written to goes back byte for byte. In any other, only the pasted
//! chunks go back, and the light in and around them is worked out again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::backup::{Backup, Digest, RegionRecord, digest};
use super::generator::Generator;
use super::light::{BlockChange, LightReach, Revision, relight};
use super::lock::Lock;
use super::staging::PendingChanges;
use super::store::{RegionFile, Store, file_path, read_if_present};
use super::{Dimension, World};
use crate::diagnostic::{Diagnostic, counted};
use crate::formats::anvil::{ChunkEncoder, ChunkPos, RegionPos, encode_unlit};
use crate::geometry::Bounds;

/// A paste that was undone.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Restored {
    /// The one that it was in.
    pub dimension: Dimension,
    /// The box that it filled.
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

/// Undoes the last paste, in whichever dimension it was. If its chunks have been saved again since,
/// it takes `force`.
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
    let dimension = world.dimension_folder();
    let changes = PendingChanges::new(&world);
    let mut rollback = Rollback {
        dimension: &dimension,
        backup: &backup,
        force,
        changes,
        played: BTreeSet::new(),
    };
    let mut whole_regions = BTreeSet::new();
    for record in &backup.record.regions {
        let is_whole = rollback.put_back_files(record)?;
        if record.store == Store::Blocks {
            whole_regions.extend(is_whole.then_some(record.region));
        } else if !is_whole {
            rollback.put_back_chunks(record)?;
        }
    }
    if block_records(&backup).any(|record| !whole_regions.contains(&record.region)) {
        // Settings that cannot be read are no reason to keep a paste.
        let may_have_sky = Generator::of(&world).map_or(true, |generator| generator.may_have_sky);
        let reach = LightReach::of(
            block_records(&backup).flat_map(|record| &record.chunks).map(|(chunk, _)| *chunk),
        );
        for region in reach.regions().filter(|region| !whole_regions.contains(region)) {
            rollback.put_back_blocks(region, &reach, may_have_sky)?;
        }
    }
    let Rollback { changes, played, .. } = rollback;
    if let Some(first) = played.first().filter(|_| !force) {
        return Err(refuse_played(&world, &backup, played.len(), *first).into());
    }

    let bounds = backup.record.bounds;
    let was_interrupted = !backup.record.finished;
    if !was_interrupted || !played.is_empty() {
        backup.save(false)?;
    }
    changes.commit()?;
    let played_copy = backup.discard(&world)?;
    let has_earlier = !matches!(Backup::latest(&world.folder), Ok(None));
    Ok(Restored {
        dimension: world.dimension,
        bounds,
        was_interrupted,
        played_chunks: played.len(),
        played_copy,
        has_earlier,
    })
}

fn refuse_played(world: &World, backup: &Backup, count: usize, first: ChunkPos) -> Diagnostic {
    let paste =
        if backup.record.finished { "the last paste" } else { "a paste that was cut short" };
    Diagnostic::error(format!("{} of {paste} changed afterwards", counted(count, "chunk")))
        .in_file(&world.folder)
        .label(format!("undoing it would also undo what players have done there, as in {first}"))
        .help("`dg restore --force` undoes it all the same, and keeps a copy of what it overwrites")
        .help(format!(
            "to keep the world as it is, move {} out of the world",
            backup.folder.display()
        ))
}

fn block_records(backup: &Backup) -> impl Iterator<Item = &RegionRecord> {
    backup.record.regions.iter().filter(|record| record.store == Store::Blocks)
}

/// The digest of a chunk without its light. A later paste nearby may have changed that, and no
/// player's work is in it.
fn digest_unlit(plain: Option<&[u8]>) -> Digest {
    let mut encoder = ChunkEncoder::default();
    digest(plain.map(|plain| encode_unlit(&mut encoder, plain).map_or(plain, |()| encoder.plain())))
}

/// Whether a chunk is as it was but for having no light, which is how earlier releases left those
/// beside a paste.
fn has_lost_light(before: &[u8], now: Option<&[u8]>) -> bool {
    Some(before) != now && digest_unlit(Some(before)) == digest(now)
}

/// Collects the changes that take one paste out, and the chunks in which they would undo play.
struct Rollback<'a> {
    dimension: &'a Path,
    backup: &'a Backup,
    force: bool,
    changes: PendingChanges,
    played: BTreeSet<ChunkPos>,
}

impl Rollback<'_> {
    /// Puts back a region's files whole, if each is as the paste found it or left it. Says whether
    /// it did.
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
            self.changes.add(&path, self.backup.kept(&path, before)?.as_deref())?;
        }
        Ok(true)
    }

    /// For a store that holds no light.
    fn put_back_chunks(&mut self, record: &RegionRecord) -> Result<()> {
        let old = self.kept_region(record)?;
        let current = RegionFile::read(self.dimension, record.store, record.region)?;
        let mut chunks = Vec::new();
        let mut played = Vec::new();
        for (chunk, pasted) in &record.chunks {
            let before = old.chunk(*chunk)?;
            let now = current.chunk(*chunk).ok();
            if now.as_ref() == Some(&before) {
                continue;
            }
            if now.is_none_or(|now| digest(now.as_deref()) != *pasted) {
                played.push(*chunk);
            }
            chunks.push((*chunk, before.map(compress)));
        }
        self.rewrite((record.store, record.region), current, chunks, played)
    }

    /// For a region of `region/`, which may have been pasted into or may only lie beside the paste.
    fn put_back_blocks(
        &mut self,
        region: RegionPos,
        reach: &LightReach,
        may_have_sky: bool,
    ) -> Result<()> {
        let current = RegionFile::read(self.dimension, Store::Blocks, region)?;
        let mut revisions = BTreeMap::new();
        let mut chunks = BTreeMap::new();
        let mut played = Vec::new();
        for (holder, needed) in reach.needed_for(region) {
            let is_own = holder == region;
            let other = (!is_own)
                .then(|| RegionFile::read(self.dimension, Store::Blocks, holder))
                .transpose()?;
            let record = block_records(self.backup).find(|record| record.region == holder);
            let old = record.map(|record| self.kept_region(record)).transpose()?;
            let pasted: BTreeMap<_, _> =
                record.into_iter().flat_map(|record| record.chunks.iter().copied()).collect();
            for chunk in needed {
                let now = other.as_ref().unwrap_or(&current).chunk(chunk);
                let before = old.as_ref().map_or(Ok(None), |old| old.chunk(chunk));
                if let Some(pasted) = pasted.get(&chunk) {
                    let before = before?;
                    let unplayed = [*pasted, digest_unlit(before.as_deref())];
                    if is_own
                        && !now
                            .as_ref()
                            .is_ok_and(|now| unplayed.contains(&digest_unlit(now.as_deref())))
                    {
                        played.push(chunk);
                    }
                    let old = now.unwrap_or_default();
                    revisions
                        .insert(chunk, Revision { old, change: BlockChange::Restored(before) });
                    continue;
                }
                let now = now.unwrap_or_default();
                let with_light = before
                    .unwrap_or_default()
                    .filter(|before| has_lost_light(before, now.as_deref()));
                if let Some(plain) = with_light.as_ref().filter(|_| is_own) {
                    chunks.insert(chunk, Some(compress(plain.clone())));
                }
                revisions.insert(chunk, Revision::kept(with_light.or(now)));
            }
        }
        chunks.extend(relight(region, &revisions, may_have_sky).chunks);
        chunks.retain(|chunk, packed| packed.is_some() || current.chunk(*chunk) != Ok(None));
        self.rewrite((Store::Blocks, region), current, chunks.into_iter().collect(), played)
    }

    /// A region as it was before the paste, once its files are found whole.
    fn kept_region(&self, record: &RegionRecord) -> Result<RegionFile, Diagnostic> {
        for file in &record.files {
            self.backup.kept(&file_path(record.store, record.region, file.chunk), file.before)?;
        }
        RegionFile::read(&self.backup.folder, record.store, record.region)
    }

    /// `played` are those of `chunks` that the game has saved since the paste.
    fn rewrite(
        &mut self,
        (store, region): (Store, RegionPos),
        current: RegionFile,
        chunks: Vec<(ChunkPos, Option<Vec<u8>>)>,
        played: Vec<ChunkPos>,
    ) -> Result<()> {
        if chunks.is_empty() {
            return Ok(());
        }
        for file in current.rewritten(chunks) {
            let path = file_path(store, region, file.chunk);
            let overwritten = read_if_present(&self.dimension.join(&path))?;
            if let Some(content) = overwritten.as_ref().filter(|_| !played.is_empty() && self.force)
            {
                self.backup.keep_played(&path, content)?;
            }
            if overwritten != file.content {
                self.changes.add(&path, file.content.as_deref())?;
            }
        }
        self.played.extend(played);
        Ok(())
    }
}

fn compress(plain: Vec<u8>) -> Vec<u8> {
    ChunkEncoder::of(plain).compress().to_vec()
}
