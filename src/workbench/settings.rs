//! Reads and changes the keys under a config's `dungeonInstance`.

use super::Editor;
use crate::config::{Document, Override, under};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::{Config, Location, SECTION};

/// A config that is being edited.
pub struct ConfigFile {
    /// Its text, with the changes so far.
    pub editor: Editor,
    /// The messages of the errors that it had before any change.
    old_errors: Vec<String>,
}

impl ConfigFile {
    /// Fails if the file cannot be read or edited. Faulty settings do not stand in the way.
    pub fn open(location: &Location) -> Result<ConfigFile, Diagnostic> {
        let old_errors = errors(&location.document()?).map(|error| error.message).collect();
        Ok(ConfigFile { editor: Editor::open(&location.config)?, old_errors })
    }

    /// The value that is written for a key.
    pub fn get(&self, keys: &[String]) -> Result<Option<serde_json::Value>, Diagnostic> {
        self.editor.document().find(&under(SECTION, keys)).map(|node| node.to_json()).transpose()
    }

    /// Writes what `--set` would do. A key that `dg` does not read is refused, unless it is the
    /// plugin's or the file has it already.
    pub fn set(&mut self, change: &Override) -> Result<(), Diagnostic> {
        let keys = under(SECTION, &change.keys);
        let assignments = match Config::assignments(self.editor.document(), change) {
            Err(_) if Config::is_server_only(&keys[1]) || self.get(&keys)?.is_some() => {
                vec![change.with_keys(keys)]
            }
            resolved => resolved?,
        };
        assignments.iter().try_for_each(|one| self.editor.set(&one.keys, one.value_text().trim()))
    }

    /// Removes a key, so that its default holds.
    pub fn unset(&mut self, keys: &[String]) -> Result<(), Diagnostic> {
        self.editor.remove(&under(SECTION, keys))
    }

    /// The errors that the changes brought. Older ones must not stand in the way of mending
    /// another.
    pub fn new_errors(&self) -> Diagnostics {
        errors(self.editor.document())
            .filter(|error| !self.old_errors.contains(&error.message))
            .collect()
    }
}

fn errors(document: &Document) -> impl Iterator<Item = Diagnostic> + use<> {
    Config::faults_in(document).into_iter().filter(Diagnostic::is_error)
}
