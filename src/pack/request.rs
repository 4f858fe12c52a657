//! Where a design is, and the command line's changes to it.

use std::path::{Path, PathBuf};

use crate::config::{Document, Override, SettingsFile, Shape};
use crate::diagnostic::Diagnostic;
use crate::files::source::Source;

/// A design to load.
#[derive(Clone, Debug)]
pub struct Request {
    /// The disk, or the files that are built in.
    pub source: Source,
    /// The design's folder, or its main file.
    pub path: PathBuf,
    /// From `--set`, `--sweep` and `--tune`. `--players` is a change to `players`.
    pub changes: Vec<Override>,
}

impl Request {
    /// The design at `path`, or with none, the starter under `configs/<simulation>`.
    pub fn new(path: Option<&Path>, simulation: &str) -> Request {
        let (source, path) = match path {
            Some(path) => (Source::Disk, path.to_owned()),
            None => (Source::Starter, Path::new("configs").join(simulation)),
        };
        Request { source, path, changes: Vec::new() }
    }

    pub(crate) fn folder(&self) -> &Path {
        if self.source.is_file(&self.path) {
            self.path.parent().unwrap_or(&self.path)
        } else {
            &self.path
        }
    }

    /// `<name>.yml` or `<name>.yaml` in the design's folder, if it is there.
    pub(crate) fn file(&self, name: &str) -> Option<PathBuf> {
        let paths =
            ["yml", "yaml"].map(|extension| self.folder().join(name).with_extension(extension));
        paths.into_iter().find(|path| self.source.is_file(path))
    }

    /// Reads that file. One that is not there is empty.
    pub(crate) fn open(
        &self,
        name: &'static str,
        shape: &'static Shape,
    ) -> Result<SettingsFile, Diagnostic> {
        let document = match self.file(name) {
            Some(path) => Document::load(self.source, &path)?,
            None => {
                Document::parse(&self.folder().join(name).with_extension("yml"), String::new())?
            }
        };
        SettingsFile::new(name, document, shape)
    }
}
