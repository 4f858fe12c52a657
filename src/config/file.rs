//! A file with the keys that it may hold, and the command line's changes to several such files.

use std::path::PathBuf;

use super::overrides::child_names;
use super::{Document, Keys, Node, Override, Shape};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// One of a design's files.
pub(crate) struct SettingsFile {
    /// A key on the command line may start with this, to say which file it means.
    name: &'static str,
    document: Document,
    shape: &'static Shape,
}

impl SettingsFile {
    /// Fails unless the document is a map, or empty.
    pub fn new(
        name: &'static str,
        document: Document,
        shape: &'static Shape,
    ) -> Result<SettingsFile, Diagnostic> {
        document.root().entries()?;
        Ok(SettingsFile { name, document, shape })
    }

    /// Takes each top-level key that this file lacks from another. One that is written with nothing
    /// in it stays empty.
    pub fn with_defaults(mut self, defaults: &SettingsFile) -> Result<SettingsFile, Diagnostic> {
        let written = self.names();
        for name in defaults.names().into_iter().filter(|name| !written.contains(name)) {
            let value = defaults.root().require(&name)?.to_json()?.to_string();
            self.document.set(&Override::new(vec![name], &value).map_err(Diagnostic::error)?);
        }
        Ok(self)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn path(&self) -> PathBuf {
        self.document.path().to_owned()
    }

    pub fn root(&self) -> Node<'_> {
        self.document.root()
    }

    /// The keys that are written at its top.
    pub fn names(&self) -> Vec<String> {
        child_names(self.root())
    }

    /// The keys that may stand at its top.
    pub fn key_names(&self) -> impl Iterator<Item = &'static str> {
        self.shape.key_names()
    }

    pub fn unknown_keys(&self) -> Diagnostics {
        self.shape.unknown_keys(self.root())
    }

    /// Reads a file in which no key is required, and names the keys that do nothing.
    pub fn read<'a, T: Keys<'a>>(&'a self, faults: &mut Diagnostics) -> T {
        faults.extend(self.unknown_keys());
        T::read_or_defaults(Some(self.root()), faults)
    }

    /// Makes a change if it is meant for this file, and tells whether it was.
    pub fn apply(&mut self, change: &Override) -> Result<bool, Diagnostic> {
        let own = match &change.keys[..] {
            [first, ..] if self.shape.under(first).is_some() => change.clone(),
            [first, _, ..] if first == self.name => change.below(self.name),
            _ => return Ok(false),
        };
        self.document.apply(self.shape, &[], &own).map(|()| true)
    }

    /// Makes each change to the first file that it is meant for, and gives back those that are
    /// meant for none.
    pub fn apply_all(
        files: &mut [&mut SettingsFile],
        changes: &[Override],
        faults: &mut Diagnostics,
    ) -> Vec<Override> {
        let mut is_taken =
            |change| files.iter_mut().any(|file| faults.keep(file.apply(change)).unwrap_or(true));
        changes.iter().filter(|change| !is_taken(change)).cloned().collect()
    }
}
