//! Many seeds into one folder: in parallel, in shards, and again after an interruption.
//!
//! An output gets its name only when it is whole, and its row is written after that. So a row whose files match their
//! checksums is done, and everything else is simply built again.

mod delivery;
mod filter;
mod folder;
mod manifest;
mod ordered;
mod resume;
mod seeds;
mod verify;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

pub use delivery::Delivery;
pub use filter::Filter;
pub use manifest::{FileRecord, Harm, Row, Status};
pub use seeds::Seeds;
pub use verify::{Audit, Gap, Harmed, verify};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::atomic::Staged;
use crate::layout::{Layout, Planner};
use crate::plan::Plan;
use crate::seed::Seed;
use crate::shard::Shard;
use folder::{Record, Request, Workshop};
use resume::Done;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most failures that a summary lists.
const LISTED: usize = 5;

pub struct Batch<'a> {
    pub planner: &'a dyn Planner,
    /// The hash of everything that the planner read.
    pub fingerprint: u64,
    /// Whatever else decides the outputs' bytes, by name. A folder is only ever filled under one set of these.
    pub options: BTreeMap<String, String>,
    pub seeds: Seeds,
    pub shard: Shard,
    pub filters: Vec<Filter>,
    /// Stops at this many matches.
    pub take: Option<u64>,
    pub folder: &'a Path,
    /// Makes one plan's outputs. A [`Diagnostic`] fails that seed; any other error, such as a full disk, ends the batch.
    pub write: &'a (dyn Fn(&Plan, &mut Delivery) -> Result<()> + Sync),
}

/// What a running batch tells its caller.
pub enum Progress {
    /// Another process is working on the same shard, and this one waits for it to end.
    Waiting,
    /// This many seeds, or matches under `take`, are still to come.
    Started(u64),
    Advanced,
}

/// What became of a shard's seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub built: u64,
    /// Built by an earlier run, and found whole.
    pub kept: u64,
    pub filtered: u64,
    pub failed: u64,
    /// The first few.
    pub failures: Vec<Failure>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub seed: Seed,
    pub error: String,
}

/// A seed's row, or a layout that is held back until it is known to be among the first matches.
enum Outcome {
    Kept(Status),
    New(Box<Row>, Vec<u8>),
    Held(Box<Layout>),
}

impl Batch<'_> {
    pub fn run(&self, progress: &(dyn Fn(Progress) + Sync)) -> Result<Totals> {
        let wait = || {
            progress(Progress::Waiting);
            true
        };
        let workshop = Workshop::open(self.folder, self.shard, wait)?.context("the folder is in use")?;
        Record::join(&workshop, &self.recipe(), Request { seeds: self.seeds.clone(), take: self.take })?;
        let indices = self.shard.range(self.seeds.count());
        let done = Done::survey(&workshop, &self.seeds, self.shard)?;
        progress(Progress::Started(self.take.unwrap_or(indices.end - indices.start - done.count())));

        let path = manifest::path(self.folder, self.shard);
        let cannot_write = || format!("cannot write {}", path.display());
        let mut manifest =
            BufWriter::new(File::options().create(true).append(true).open(&path).with_context(cannot_write)?);
        let mut totals = Totals::default();
        let work = |index: u64| match done.status(index) {
            Some(status) => Ok(Outcome::Kept(status)),
            None => self.solve(self.seeds.get(index), &workshop),
        };
        ordered::for_each(indices, work, |outcome| {
            let outcome = if let Outcome::Held(layout) = outcome { self.deliver(&layout, &workshop)? } else { outcome };
            let status = totals.add(&outcome);
            if let Outcome::New(row, line) = &outcome {
                manifest.write_all(line).with_context(cannot_write)?;
                // A row that is lost costs as much as its seed did.
                if row.status != Status::Filtered {
                    manifest.flush().with_context(cannot_write)?;
                }
            }
            if self.take.map_or(matches!(outcome, Outcome::New(..)), |_| status == Status::Ok) {
                progress(Progress::Advanced);
            }
            let has_enough = self.take.is_some_and(|take| totals.built + totals.kept >= take);
            Ok(if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        manifest.flush().with_context(cannot_write)?;
        Ok(totals)
    }

    fn recipe(&self) -> BTreeMap<String, String> {
        let filters = std::collections::BTreeSet::from_iter(self.filters.iter().map(Filter::to_string));
        let own =
            [("dg", VERSION.to_owned()), ("pack", self.pack_hash()), ("where", Vec::from_iter(filters).join(", "))];
        let all = own.map(|(name, value)| (name.to_owned(), value)).into_iter().chain(self.options.clone());
        all.filter(|(_, value)| !value.is_empty()).collect()
    }

    fn pack_hash(&self) -> String {
        format!("{:016x}", self.fingerprint)
    }

    fn solve(&self, seed: Seed, workshop: &Workshop) -> Result<Outcome> {
        Ok(match self.planner.plan(&seed) {
            Err(fault) => self.record(seed, None, Err(fault.into())),
            Ok(layout) if !self.filters.iter().all(|filter| filter.accepts(&layout.figures)) => {
                self.record(seed, Some(&layout), Ok(None))
            }
            Ok(layout) if self.take.is_some() => Outcome::Held(Box::new(layout)),
            Ok(layout) => self.deliver(&layout, workshop)?,
        })
    }

    fn deliver(&self, layout: &Layout, workshop: &Workshop) -> Result<Outcome> {
        let seed = layout.plan.seed.clone().context("a planner records the seed")?;
        // Threads that make files in one folder wait for each other.
        let scratch = workshop.scratch.join(rayon::current_thread_index().unwrap_or(0).to_string());
        if !scratch.exists() {
            fs::create_dir_all(&scratch)?;
        }
        let (folder, stem) = (self.folder, seeds::stem(&seed));
        let mut delivery = Delivery { folder, scratch: &scratch, stem, staged: Vec::new(), files: Vec::new() };
        let files = match (self.write)(&layout.plan, &mut delivery) {
            Ok(()) => delivery.staged.into_iter().try_for_each(Staged::commit).map(|()| Ok(Some(delivery.files)))?,
            Err(error) if error.is::<Diagnostic>() || error.is::<Diagnostics>() => Err(error.into()),
            Err(error) => return Err(error),
        };
        Ok(self.record(seed, Some(layout), files))
    }

    /// `files` is `None` for a seed that a filter turned down.
    fn record(
        &self,
        seed: Seed,
        layout: Option<&Layout>,
        files: Result<Option<Vec<FileRecord>>, Diagnostics>,
    ) -> Outcome {
        let (status, files, error) = match files {
            Ok(Some(files)) => (Status::Ok, files, None),
            Ok(None) => (Status::Filtered, Vec::new(), None),
            Err(faults) => (Status::Failed, Vec::new(), faults.first().map(Diagnostic::to_sentence)),
        };
        let figures = layout.map(|layout| layout.figures);
        let row = Row { seed, status, figures, error, files, pack: self.pack_hash(), dg: VERSION.to_owned() };
        let line = row.to_line();
        Outcome::New(Box::new(row), line)
    }
}

impl Totals {
    fn add(&mut self, outcome: &Outcome) -> Status {
        let (status, row) = match outcome {
            Outcome::New(row, _) => (row.status, Some(row)),
            Outcome::Kept(status) => (*status, None),
            Outcome::Held(_) => unreachable!("a held layout is delivered first"),
        };
        match (status, row) {
            (Status::Ok, Some(_)) => self.built += 1,
            (Status::Ok, None) => self.kept += 1,
            (Status::Filtered, _) => self.filtered += 1,
            (Status::Failed, _) => self.failed += 1,
        }
        if let Some((row, error)) =
            row.and_then(|row| Some((row, row.error.clone()?))).filter(|_| self.failures.len() < LISTED)
        {
            self.failures.push(Failure { seed: row.seed.clone(), error });
        }
        status
    }
}
