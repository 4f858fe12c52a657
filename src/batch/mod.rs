//! Many seeds into one folder: in parallel, in shards, and again after an interruption.
//!
//! An output gets its name only when it is whole, and its row is written after that. So a row whose
//! files match their checksums is done, and everything else is simply built again.

mod filter;
mod folder;
mod manifest;
mod ordered;
mod resume;
mod seeds;
mod verify;
mod worker;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Serialize;

pub use filter::Filter;
pub use manifest::{Damage, FileRecord, ManifestRow, Status};
pub use seeds::Seeds;
pub use verify::{Audit, DamagedFile, Gap, verify};

use crate::compile::PackOptions;
use crate::diagnostic::Diagnostic;
use crate::export::{Format, SchematicOptions};
use crate::files::atomic::cannot_write;
use crate::files::{Guard, owner, scratch};
use crate::formats::sponge;
use crate::pack::{Outside, SECTION};
use crate::seed::Seed;
use crate::shard::Shard;
use folder::{BatchRecord, SeedRequest, ShardLock};
use resume::EarlierRuns;
use worker::{SeedOutcome, Worker};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most failures that a summary lists.
const LISTED: usize = 5;

/// Many seeds to build into one folder. Each output is what [`compile`](crate::compile::compile)
/// gives for its seed.
///
/// ```
/// use dg::batch::{Batch, Seeds};
/// use dg::compile::PackOptions;
///
/// let folder = tempfile::tempdir()?;
/// let batch = Batch::new(PackOptions::at("configs/dungeon"), Seeds::Range(1, 3), folder.path());
/// assert_eq!(batch.run(&|_| {})?.built, 3);
/// assert_eq!(batch.run(&|_| {})?.kept, 3);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    /// The pack or tower, which is loaded once.
    pub pack: PackOptions,
    /// Those of all shards together.
    pub seeds: Seeds,
    /// Where the outputs and manifests go. One folder only ever holds one pack's outputs, under one
    /// set of options.
    pub folder: PathBuf,
    /// What to write for each seed.
    pub formats: BTreeSet<Format>,
    /// What those that are schematics hold.
    pub schematics: SchematicOptions,
    /// The share of the seeds that this run builds.
    pub shard: Shard,
    /// A layout is written only if it meets all of them.
    pub filters: Vec<Filter>,
    /// Stops at this many matches.
    pub take: Option<u64>,
    /// Whether to replace outputs that `dg` did not make, or that have been changed since.
    pub force: bool,
    /// Files besides the pack's that no output may replace, such as the list of seeds.
    pub protected: Vec<PathBuf>,
}

/// What a running batch tells its caller, from any thread.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Another process is working on the same shard, and this one waits for it to end.
    Waiting,
    /// This many seeds, or matches under `take`, are still to come.
    Started(u64),
    /// One of those is done.
    Advanced,
    /// A warning that a single build would give. It is told once, however many seeds share it.
    Warning(&'a Diagnostic),
}

/// What became of a shard's seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// Built by this run.
    pub built: u64,
    /// Built by an earlier run, and found whole.
    pub kept: u64,
    /// Turned down by a filter.
    pub filtered: u64,
    /// Seeds with no layout, or with an output that was refused.
    pub failed: u64,
    /// The first few of those that failed.
    pub failures: Vec<Failure>,
}

/// A seed that could not be built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// The seed that failed.
    pub seed: Seed,
    /// Why, on one line.
    pub error: String,
}

impl Batch {
    /// A batch that writes a `.schem` for every seed.
    pub fn new(pack: PackOptions, seeds: Seeds, folder: impl Into<PathBuf>) -> Batch {
        Batch {
            pack,
            seeds,
            folder: folder.into(),
            formats: BTreeSet::from([Format::Schem]),
            schematics: SchematicOptions::default(),
            shard: Shard::WHOLE,
            filters: Vec::new(),
            take: None,
            force: false,
            protected: Vec::new(),
        }
    }

    /// Builds the seeds that the folder lacks. One that fails stops no other, but a full disk or
    /// the like ends the run.
    pub fn run(&self, progress: &(dyn Fn(Progress) + Sync)) -> Result<Totals> {
        let design = self.pack.load(Format::oldest_version(self.formats.iter().copied()))?;
        design.pack().warnings.iter().map(Progress::Warning).for_each(progress);
        let planner = design.planner()?;
        let pack_hash = format!("{:016x}", design.fingerprint());

        // Take the shard, and find what is left to do.
        let wait = || {
            progress(Progress::Waiting);
            true
        };
        let shard_lock =
            ShardLock::open(&self.folder, self.shard, wait)?.context("the folder is in use")?;
        let request = SeedRequest { seeds: self.seeds.clone(), take: self.take };
        BatchRecord::join(&shard_lock, &self.recipe(&pack_hash), request)?;
        scratch::clear_leftovers(&self.folder).iter().map(Progress::Warning).for_each(progress);
        let indices = self.shard.range(self.seeds.count());
        let mut done = EarlierRuns::read(&shard_lock, &self.seeds, self.shard)?;
        progress(Progress::Started(
            self.take.unwrap_or(indices.end - indices.start - done.count()),
        ));

        let inputs = [design.inputs(), self.protected.clone()].concat();
        let worker = Worker {
            batch: self,
            planner: &*planner,
            rooms: &design.pack().rooms,
            guard: Guard { inputs, force: self.force, known: std::mem::take(&mut done.checksums) },
            scratch: &shard_lock.scratch,
            pack_hash,
            progress,
            warned: Default::default(),
        };

        // Build in parallel, and write the rows in the order of the seeds.
        let path = manifest::path(&self.folder, self.shard);
        let cannot_write = || cannot_write(&path);
        let mut manifest = BufWriter::new(owner::open_to_append(&path).with_context(cannot_write)?);
        let mut totals = Totals::default();
        let work = |index: u64| match done.status(index) {
            Some(status) => Ok(SeedOutcome::Kept(status)),
            None => worker.build(self.seeds.get(index)),
        };
        ordered::for_each(indices, work, |outcome| {
            let outcome = if let SeedOutcome::Held(layout) = outcome {
                worker.write(&layout)?
            } else {
                outcome
            };
            let status = totals.add(&outcome);
            if let SeedOutcome::New(row, line) = &outcome {
                manifest.write_all(line).with_context(cannot_write)?;
                // A seed whose row is lost is built again, which is cheap only if a filter turned
                // it down.
                if row.status != Status::Filtered {
                    manifest.flush().with_context(cannot_write)?;
                }
            }
            if self.take.map_or(matches!(outcome, SeedOutcome::New(..)), |_| status == Status::Ok) {
                progress(Progress::Advanced);
            }
            let has_enough = self.take.is_some_and(|take| totals.built + totals.kept >= take);
            Ok(if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        manifest.flush().with_context(cannot_write)?;
        Ok(totals)
    }

    /// Everything that decides the outputs' bytes, by the names under which the folder's record
    /// keeps it.
    fn recipe(&self, pack_hash: &str) -> BTreeMap<String, String> {
        // The order of overrides matters only among those of one setting.
        let mut overrides =
            Vec::from_iter(self.pack.overrides.iter().map(|change| change.below(SECTION)));
        overrides.sort_by_key(|change| change.keys[0].clone());
        let filters = BTreeSet::from_iter(self.filters.iter().map(Filter::to_string));
        let formats = self
            .formats
            .iter()
            .filter_map(|format| Some(format.to_possible_value()?.get_name().to_owned()));
        let recipe = [
            ("dg", VERSION.to_owned()),
            ("pack", pack_hash.to_owned()),
            ("where", Vec::from_iter(filters).join(", ")),
            ("format", Vec::from_iter(formats).join(",")),
            ("set", Vec::from_iter(overrides.iter().map(ToString::to_string)).join(" ")),
            (
                "minecraft",
                self.pack.minecraft.map(|version| version.to_string()).unwrap_or_default(),
            ),
            (
                "sponge",
                if self.schematics.sponge == sponge::Version::V2 { "2" } else { "3" }.to_owned(),
            ),
            (
                "outside",
                if self.schematics.outside == Outside::Air { "air" } else { "structure_void" }
                    .to_owned(),
            ),
        ];
        recipe
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }
}

impl Totals {
    fn add(&mut self, outcome: &SeedOutcome) -> Status {
        let (status, row) = match outcome {
            SeedOutcome::New(row, _) => (row.status, Some(row)),
            SeedOutcome::Kept(status) => (*status, None),
            SeedOutcome::Held(_) => unreachable!("a held layout is delivered first"),
        };
        match (status, row) {
            (Status::Ok, Some(_)) => self.built += 1,
            (Status::Ok, None) => self.kept += 1,
            (Status::Filtered, _) => self.filtered += 1,
            (Status::Failed, _) => self.failed += 1,
        }
        if let Some((row, error)) = row
            .and_then(|row| Some((row, row.error.clone()?)))
            .filter(|_| self.failures.len() < LISTED)
        {
            self.failures.push(Failure { seed: row.seed.clone(), error });
        }
        status
    }
}
