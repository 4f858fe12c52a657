//! Builds one seed of a batch: its layout, its outputs and its row.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::manifest::{FileRecord, ManifestRow, Status};
use super::{Batch, Progress, VERSION, seeds};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::export::{Exporter, Format, Output, Prepared};
use crate::files::source::{Source, with_slashes};
use crate::files::{Guard, owner};
use crate::layout::{Layout, Planner};
use crate::pack::Rooms;
use crate::seed::Seed;

/// What the threads of a running batch share.
pub struct Worker<'a> {
    pub batch: &'a Batch,
    pub planner: &'a dyn Planner,
    pub rooms: &'a Rooms,
    pub guard: Guard,
    /// The shard's own scratch folder.
    pub scratch: &'a Path,
    pub pack_hash: String,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub warned: Mutex<Warned>,
}

/// What has been warned of so far.
#[derive(Default)]
pub struct Warned {
    /// The rooms that have been looked at for what a schematic loses.
    rooms: FxHashSet<String>,
    warnings: Vec<Diagnostic>,
}

/// How far a seed has come.
pub enum SeedOutcome {
    /// An earlier run finished it.
    Kept(Status),
    /// Its row, and that row as a line of the manifest.
    New(Box<ManifestRow>, Vec<u8>),
    /// Its layout, which is not written until it is known to be among the first matches.
    Held(Box<Layout>),
}

impl Worker<'_> {
    pub fn build(&self, seed: Seed) -> Result<SeedOutcome> {
        Ok(match self.planner.plan(&seed) {
            Err(fault) => self.row(seed, None, Err(fault.into())),
            Ok(layout)
                if !self.batch.filters.iter().all(|filter| filter.accepts(&layout.figures)) =>
            {
                self.row(seed, Some(&layout), Ok(None))
            }
            Ok(layout) if self.batch.take.is_some() => SeedOutcome::Held(Box::new(layout)),
            Ok(layout) => self.write(&layout)?,
        })
    }

    /// A [`Diagnostic`] fails the seed. Any other error, such as a full disk, ends the batch.
    pub fn write(&self, layout: &Layout) -> Result<SeedOutcome> {
        let seed = layout.plan.seed.clone().context("a planner records the seed")?;
        let files = match self.write_outputs(layout, &seed) {
            Ok(files) => Ok(Some(files)),
            Err(error) if error.is::<Diagnostic>() || error.is::<Diagnostics>() => {
                Err(error.into())
            }
            Err(error) => return Err(error),
        };
        Ok(self.row(seed, Some(layout), files))
    }

    fn write_outputs(&self, layout: &Layout, seed: &Seed) -> Result<Vec<FileRecord>> {
        // Threads that make files in one folder wait for each other.
        let scratch = self.scratch.join(rayon::current_thread_index().unwrap_or(0).to_string());
        owner::create_folders(&scratch)?;
        let exporter = Exporter::new(&layout.plan, self.rooms, self.batch.schematics);
        let stem = seeds::stem(seed);
        let mut records = Vec::new();
        let mut finished = Vec::new();
        for &format in &self.batch.formats {
            let name = format!("{stem}{}", format.suffix());
            let output = Output { path: self.batch.folder.join(&name), format };
            let Prepared { pending, content, replaced_seed } =
                exporter.prepare(&output, &self.guard, Some(&scratch))?;
            // Some file systems give `Castle` and `castle` one name.
            if let Some(other) = replaced_seed.filter(|other| other != seed && !self.guard.force) {
                let error = Diagnostic::error(format!("this output holds the seed `{other}`"))
                    .in_file(output.path);
                return Err(error.help("move it away, or pass --force").into());
            }
            match content {
                Some(content) => records.push(FileRecord::of(name, &content)),
                None => records.extend(folder_records(&name, pending.scratch_path())?),
            }
            finished.push(pending);
        }
        finished.into_iter().try_for_each(|pending| pending.commit())?;
        self.warn(layout, &exporter);
        Ok(records)
    }

    /// Tells of the warnings that no other seed has given.
    fn warn(&self, layout: &Layout, exporter: &Exporter) {
        let warned = || self.warned.lock().expect("no thread panics");
        let has_new_room = {
            let seen = &mut warned().rooms;
            let unseen =
                Vec::from_iter(layout.plan.rooms.iter().filter(|room| !seen.contains(&*room.name)));
            seen.extend(unseen.iter().map(|room| room.name.to_string()));
            !unseen.is_empty()
        };
        let may_warn = |format: &Format| has_new_room || !format.is_schematic();
        let mut warnings =
            if has_new_room { layout.warnings(self.rooms) } else { Diagnostics::default() };
        warnings.extend(
            exporter.warnings(&Vec::from_iter(self.batch.formats.iter().copied().filter(may_warn))),
        );
        for warning in warnings {
            // A message may name a cell, which differs from seed to seed.
            let is_alike =
                |told: &Diagnostic| told.place == warning.place && told.help == warning.help;
            let told = &mut warned().warnings;
            if !told.iter().any(is_alike) {
                (self.progress)(Progress::Warning(told.push_mut(warning)));
            }
        }
    }

    /// `files` is `None` for a seed that a filter turned down.
    fn row(
        &self,
        seed: Seed,
        layout: Option<&Layout>,
        files: Result<Option<Vec<FileRecord>>, Diagnostics>,
    ) -> SeedOutcome {
        let (status, files, error) = match files {
            Ok(Some(files)) => (Status::Ok, files, None),
            Ok(None) => (Status::Filtered, Vec::new(), None),
            Err(faults) => {
                (Status::Failed, Vec::new(), faults.first().map(Diagnostic::to_sentence))
            }
        };
        let figures = layout.map(|layout| layout.figures);
        let row = ManifestRow {
            seed,
            status,
            figures,
            error,
            files,
            pack: self.pack_hash.clone(),
            dg: VERSION.to_owned(),
        };
        let line = row.to_line();
        SeedOutcome::New(Box::new(row), line)
    }
}

/// A record of each file in a folder that will be called `name`.
fn folder_records(name: &str, folder: &Path) -> Result<Vec<FileRecord>> {
    let record = |file: &Path| {
        Ok(FileRecord::of(format!("{name}/{}", with_slashes(file)), &fs::read(folder.join(file))?))
    };
    Source::Disk.files_under(folder)?.iter().map(|file| record(file)).collect()
}
