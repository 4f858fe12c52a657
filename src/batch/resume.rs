//! Finds the seeds that earlier runs finished.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use super::Seeds;
use super::folder::Workshop;
use super::manifest::{self, Row, Status};
use crate::files::atomic::Staged;
use crate::shard::Shard;

/// Two bits for each seed, by its index, in pages of 64: whether it is done, and whether it was built.
#[derive(Default)]
pub struct Done(BTreeMap<u64, [u64; 2]>);

impl Done {
    /// Reads every manifest in the folder, and drops from the shard's own the rows that are to be made again.
    pub fn survey(workshop: &Workshop, seeds: &Seeds, shard: Shard) -> Result<Done> {
        let (folder, index_of, indices) = (&workshop.folder, seeds.indexer(), shard.range(seeds.count()));
        let own = manifest::path(folder, shard);
        let mut done = Done::default();
        let mut sift = |rows: Vec<Row>| {
            let judge = |row: Row| match index_of(&row.seed).filter(|index| indices.contains(index)) {
                Some(_) if row.status == Status::Failed || row.files.iter().any(|file| file.harm(folder).is_some()) => {
                    None
                }
                index => Some((index, row)),
            };
            let sound: Vec<(Option<u64>, Row)> = rows.into_par_iter().filter_map(judge).collect();
            sound.iter().for_each(|(index, row)| index.iter().for_each(|index| done.mark(*index, row.status)));
            sound.into_iter().map(|(_, row)| row)
        };
        for path in manifest::all_in(folder)? {
            if path == own {
                let rewrite = |file: &mut std::io::BufWriter<_>| {
                    manifest::read(&path, |rows| Ok(sift(rows).try_for_each(|row| file.write_all(&row.to_line()))?))
                };
                Staged::file_in(&workshop.scratch, &path, rewrite)?.commit()?;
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
        let [done, built] = self.0.entry(index / 64).or_default();
        *done |= 1 << (index % 64);
        *built |= u64::from(status == Status::Ok) << (index % 64);
    }

    pub fn status(&self, index: u64) -> Option<Status> {
        let [is_done, is_built] = self.0.get(&(index / 64))?.map(|page| page >> (index % 64) & 1 == 1);
        is_done.then_some(if is_built { Status::Ok } else { Status::Filtered })
    }

    pub fn count(&self) -> u64 {
        self.0.values().map(|[done, _]| u64::from(done.count_ones())).sum()
    }
}
