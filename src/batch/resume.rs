//! Finds the seeds that earlier runs finished.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use super::Seeds;
use super::folder::ShardLock;
use super::manifest::{self, ManifestRow, Status};
use crate::files::atomic::PendingOutput;
use crate::shard::Shard;

/// What earlier runs left in a folder.
#[derive(Default)]
pub struct EarlierRuns {
    /// Two bits for each seed, by its index, in pages of 64: whether it is done, and whether it was
    /// built.
    pages: BTreeMap<u64, [u64; 2]>,
    /// The recorded checksums of the files of seeds that are to be built again. A file that still
    /// has one is unedited.
    pub checksums: HashSet<u64>,
}

impl EarlierRuns {
    /// Reads every manifest in the folder, and drops from the shard's own the rows that are to be
    /// made again.
    pub fn read(shard_lock: &ShardLock, seeds: &Seeds, shard: Shard) -> Result<EarlierRuns> {
        let folder = &shard_lock.folder;
        let index_of = seeds.indexer();
        let indices = shard.range(seeds.count());
        let own = manifest::path(folder, shard);
        let mut done = EarlierRuns::default();
        // Notes what each row says, and gives the rows that stay.
        let mut sift = |rows: Vec<ManifestRow>| {
            let is_sound = |row: &ManifestRow| {
                row.status != Status::Failed
                    && row.files.iter().all(|file| file.damage(folder).is_none())
            };
            let judge = |row: ManifestRow| {
                let index = index_of(&row.seed).filter(|index| indices.contains(index));
                (index, index.is_none() || is_sound(&row), row)
            };
            let mut kept = Vec::new();
            for (index, stays, row) in rows.into_par_iter().map(judge).collect::<Vec<_>>() {
                if stays {
                    index.into_iter().for_each(|index| done.mark(index, row.status));
                    kept.push(row);
                } else {
                    done.checksums.extend(
                        row.files
                            .iter()
                            .filter_map(|file| u64::from_str_radix(&file.xxh3, 16).ok()),
                    );
                }
            }
            kept.into_iter()
        };
        for path in manifest::all_in(folder)? {
            if path == own {
                let rewrite = |file: &mut std::io::BufWriter<_>| {
                    manifest::read(&path, |rows| {
                        Ok(sift(rows).try_for_each(|row| file.write_all(&row.to_line()))?)
                    })
                };
                PendingOutput::file(&path, Some(&shard_lock.scratch), rewrite)?.commit()?;
            } else {
                manifest::read(&path, |rows| {
                    sift(rows).for_each(drop);
                    Ok(())
                })?;
            }
        }
        Ok(done)
    }

    fn mark(&mut self, index: u64, status: Status) {
        let [done, built] = self.pages.entry(index / 64).or_default();
        *done |= 1 << (index % 64);
        *built |= u64::from(status == Status::Ok) << (index % 64);
    }

    pub fn status(&self, index: u64) -> Option<Status> {
        let [is_done, is_built] =
            self.pages.get(&(index / 64))?.map(|page| page >> (index % 64) & 1 == 1);
        is_done.then_some(if is_built { Status::Ok } else { Status::Filtered })
    }

    pub fn count(&self) -> u64 {
        self.pages.values().map(|[done, _]| u64::from(done.count_ones())).sum()
    }
}
