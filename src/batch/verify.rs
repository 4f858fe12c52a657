//! Merges a folder's manifests, and compares them with its files and with the seeds that were asked
//! for.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Failure;
use super::folder::{BatchRecord, SeedRequest, ShardLock};
use super::manifest::{self, Damage, ManifestRow, Status};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::PendingOutput;
use crate::seed::Seed;
use crate::shard::Shard;

/// The state of a batch's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Audit {
    /// How many manifests were read.
    pub manifests: usize,
    /// Seeds whose files are all as recorded.
    pub whole: u64,
    /// Seeds that a filter turned down.
    pub filtered: u64,
    /// Seeds that failed in every run that tried them.
    pub failed: Vec<Failure>,
    /// Seeds that were asked for and have no row.
    pub unbuilt: Vec<Gap>,
    /// Files that are not as recorded.
    #[serde(rename = "harmed")]
    pub damaged: Vec<DamagedFile>,
    /// Whether shards' rows were written to `manifest.jsonl`.
    pub merged: bool,
}

/// Seeds in a row, with both ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// The first that has no row.
    pub first: Seed,
    /// The last that has no row.
    pub last: Seed,
    /// How many there are.
    pub count: u64,
}

/// A file that differs from its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DamagedFile {
    /// The seed that it was written for.
    pub seed: Seed,
    /// From the batch's folder, with `/`.
    pub path: String,
    /// What is wrong with it.
    #[serde(rename = "harm")]
    pub damage: Damage,
}

impl Audit {
    /// Whether every seed that was asked for is whole or filtered out.
    pub fn is_sound(&self) -> bool {
        self.failed.is_empty() && self.unbuilt.is_empty() && self.damaged.is_empty()
    }
}

/// Checks every file of the batch in a folder, and merges its shards' manifests unless a batch is
/// writing the whole one.
pub fn verify(folder: &Path) -> Result<Audit> {
    let no_batch = || {
        Diagnostic::error("this folder holds no batch")
            .in_file(folder)
            .help("give the folder that `dg batch -o` named")
    };
    let record = BatchRecord::read(folder)?.ok_or_else(no_batch)?;
    let manifests = manifest::all_in(folder)?;
    let whole_manifest = manifest::path(folder, Shard::WHOLE);
    // The lock is taken before reading, so that no row can be added in between. A folder that is
    // read-only is not merged.
    let has_shards = manifests.iter().any(|path| *path != whole_manifest);
    let shard_lock = has_shards
        .then(|| ShardLock::open(folder, Shard::WHOLE, || false).ok().flatten())
        .flatten();

    // A seed that failed in one run may have been built in another.
    let mut rows: FxHashMap<Seed, ManifestRow> = FxHashMap::default();
    for path in &manifests {
        manifest::read(path, |more| {
            for row in more {
                if rows.get(&row.seed).is_none_or(|known| known.status < row.status) {
                    rows.insert(row.seed.clone(), row);
                }
            }
            Ok(())
        })?;
    }
    let mut rows = Vec::from_iter(rows.into_values());
    let indexers = Vec::from_iter(record.requests.iter().map(|request| request.seeds.indexer()));
    let place = |row: &ManifestRow| {
        indexers
            .iter()
            .enumerate()
            .find_map(|(request, index_of)| Some((request, index_of(&row.seed)?)))
    };
    rows.sort_by_cached_key(|row| (place(row), row.seed.to_string()));

    let damage_of = |row: &ManifestRow| {
        let damaged = row.files.iter().filter_map(|file| Some((file.damage(folder)?, file)));
        Vec::from_iter(damaged.map(|(damage, file)| DamagedFile {
            seed: row.seed.clone(),
            path: file.path.clone(),
            damage,
        }))
    };
    let damaged: Vec<Vec<DamagedFile>> = rows.par_iter().map(damage_of).collect();
    if let Some(shard_lock) = &shard_lock {
        let write = |file: &mut std::io::BufWriter<_>| {
            Ok(rows.iter().try_for_each(|row| file.write_all(&row.to_line()))?)
        };
        PendingOutput::file(&whole_manifest, Some(&shard_lock.scratch), write)?.commit()?;
    }
    Ok(Audit {
        manifests: manifests.len(),
        whole: rows
            .iter()
            .zip(&damaged)
            .filter(|(row, damaged)| row.status == Status::Ok && damaged.is_empty())
            .count() as u64,
        filtered: rows.iter().filter(|row| row.status == Status::Filtered).count() as u64,
        failed: rows
            .iter()
            .filter_map(|row| Some(Failure { seed: row.seed.clone(), error: row.error.clone()? }))
            .collect(),
        unbuilt: record.requests.iter().flat_map(|request| gaps(request, &rows)).collect(),
        damaged: damaged.into_iter().flatten().collect(),
        merged: shard_lock.is_some(),
    })
}

fn gaps(SeedRequest { seeds, take }: &SeedRequest, rows: &[ManifestRow]) -> Vec<Gap> {
    let index_of = seeds.indexer();
    let mut present =
        Vec::from_iter(rows.iter().filter_map(|row| Some((index_of(&row.seed)?, row.status))));
    present.sort_unstable();
    let mut gaps = Vec::new();
    let mut next = 0;
    let mut matches = 0;
    for (index, status) in present.into_iter().chain([(seeds.count(), Status::Filtered)]) {
        if take.is_some_and(|take| matches >= take) {
            break;
        }
        gaps.extend((next < index).then(|| Gap {
            first: seeds.get(next),
            last: seeds.get(index - 1),
            count: index - next,
        }));
        next = index.saturating_add(1);
        matches += u64::from(status == Status::Ok);
    }
    gaps
}
