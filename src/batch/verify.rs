//! Merges a folder's manifests, and compares them with its files and with the seeds that were asked for.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Failure;
use super::folder::{Record, Request, Workshop};
use super::manifest::{self, Harm, Row, Status};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::Staged;
use crate::seed::Seed;
use crate::shard::Shard;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Audit {
    pub manifests: usize,
    /// Seeds whose files are all as recorded.
    pub whole: u64,
    pub filtered: u64,
    pub failed: Vec<Failure>,
    /// Seeds that were asked for and have no row.
    pub unbuilt: Vec<Gap>,
    pub harmed: Vec<Harmed>,
    /// Whether shards' rows were written to `manifest.jsonl`.
    pub merged: bool,
}

/// Seeds in a row, with both ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    pub first: Seed,
    pub last: Seed,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Harmed {
    pub seed: Seed,
    pub path: String,
    pub harm: Harm,
}

impl Audit {
    pub fn is_sound(&self) -> bool {
        self.failed.is_empty() && self.unbuilt.is_empty() && self.harmed.is_empty()
    }
}

pub fn verify(folder: &Path) -> Result<Audit> {
    let no_batch = || {
        Diagnostic::error("this folder holds no batch").in_file(folder).help("give the folder that `dg batch -o` named")
    };
    let record = Record::read(folder)?.ok_or_else(no_batch)?;
    let manifests = manifest::all_in(folder)?;
    let whole_manifest = manifest::path(folder, Shard::WHOLE);
    // It is taken before reading, so that no row can be added in between. A folder that is read-only is not merged.
    let has_shards = manifests.iter().any(|path| *path != whole_manifest);
    let workshop = has_shards.then(|| Workshop::open(folder, Shard::WHOLE, || false).ok().flatten()).flatten();

    // A seed that failed in one run may have been built in another.
    let mut rows: FxHashMap<Seed, Row> = FxHashMap::default();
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
    let place =
        |row: &Row| indexers.iter().enumerate().find_map(|(request, index_of)| Some((request, index_of(&row.seed)?)));
    rows.sort_by_cached_key(|row| (place(row), row.seed.to_string()));

    let harm_of = |row: &Row| {
        let harmed = row.files.iter().filter_map(|file| Some((file.harm(folder)?, file)));
        Vec::from_iter(harmed.map(|(harm, file)| Harmed { seed: row.seed.clone(), path: file.path.clone(), harm }))
    };
    let harmed: Vec<Vec<Harmed>> = rows.par_iter().map(harm_of).collect();
    if let Some(workshop) = &workshop {
        let write =
            |file: &mut std::io::BufWriter<_>| Ok(rows.iter().try_for_each(|row| file.write_all(&row.to_line()))?);
        Staged::file_in(&workshop.scratch, &whole_manifest, write)?.commit()?;
    }
    Ok(Audit {
        manifests: manifests.len(),
        whole: rows.iter().zip(&harmed).filter(|(row, harmed)| row.status == Status::Ok && harmed.is_empty()).count()
            as u64,
        filtered: rows.iter().filter(|row| row.status == Status::Filtered).count() as u64,
        failed: rows
            .iter()
            .filter_map(|row| Some(Failure { seed: row.seed.clone(), error: row.error.clone()? }))
            .collect(),
        unbuilt: record.requests.iter().flat_map(|request| gaps(request, &rows)).collect(),
        harmed: harmed.into_iter().flatten().collect(),
        merged: workshop.is_some(),
    })
}

fn gaps(Request { seeds, take }: &Request, rows: &[Row]) -> Vec<Gap> {
    let index_of = seeds.indexer();
    let mut present = Vec::from_iter(rows.iter().filter_map(|row| Some((index_of(&row.seed)?, row.status))));
    present.sort_unstable();
    let (mut gaps, mut next, mut matches) = (Vec::new(), 0, 0);
    for (index, status) in present.into_iter().chain([(seeds.count(), Status::Filtered)]) {
        if take.is_some_and(|take| matches >= take) {
            break;
        }
        gaps.extend((next < index).then(|| Gap {
            first: seeds.get(next),
            last: seeds.get(index - 1),
            count: index - next,
        }));
        (next, matches) = (index.saturating_add(1), matches + u64::from(status == Status::Ok));
    }
    gaps
}
