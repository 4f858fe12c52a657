//! The files that a simulation writes, none of which may cost the user another.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Console;
use super::options::{Options, Reports};
use crate::diagnostic::Diagnostics;
use crate::files::{FileKind, Guard, scratch};

/// A file that may have been asked for.
pub type OptionalFile<'a> = (Option<&'a Path>, FileKind);

impl Options {
    pub fn outputs(&self) -> impl Iterator<Item = OptionalFile<'_>> {
        let logs = [
            (self.csv.as_deref(), FileKind::RunTable),
            (self.events.as_deref(), FileKind::EventLog),
        ];
        self.reports.outputs().into_iter().chain(logs)
    }
}

impl Reports {
    pub fn outputs(&self) -> [OptionalFile<'_>; 2] {
        [(self.output.as_deref(), FileKind::Results), (self.html.as_deref(), FileKind::Report)]
    }

    /// Asks the guard before any run is played, so that a refusal wastes no time.
    pub fn check<'a>(
        &self,
        outputs: impl IntoIterator<Item = OptionalFile<'a>>,
        inputs: Vec<PathBuf>,
        console: Console,
    ) -> Result<(), Diagnostics> {
        let files =
            Vec::from_iter(outputs.into_iter().filter_map(|(path, kind)| Some((path?, kind))));
        console.diagnose(&scratch::clear_leftovers_beside(files.iter().map(|(path, _)| *path)));
        Guard::new(inputs, self.force).check_files(&files)
    }

    /// Writes a file that [`Reports::check`] has seen, unless someone has edited the old one since.
    pub fn write(&self, path: &Path, kind: FileKind, text: String) -> Result<()> {
        Guard::new(Vec::new(), self.force).write(path, kind, kind.with_checksum(text).as_bytes())
    }

    /// Does `work` with a log, if one was asked for. The file appears only once the work has
    /// succeeded.
    pub fn with_log<T>(
        &self,
        (path, kind): OptionalFile,
        work: impl FnOnce(Option<&mut dyn Write>) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = path else { return work(None) };
        let mut outcome = None;
        let guard = Guard::new(Vec::new(), self.force);
        guard.stream(path, kind, |file| work(Some(file)).map(|value| outcome = Some(value)))?;
        Ok(outcome.expect("a file is written only after its work is done"))
    }
}
