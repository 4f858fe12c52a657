//! Reads and changes the keys under a config's `dungeonInstance`.

use super::Editor;
use crate::config::{Document, Override};
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::pack::{CONFIG_KEYS, Config, Location, SECTION};

pub struct ConfigFile {
    pub editor: Editor,
    /// The messages of the errors that it had before any change.
    old_errors: Vec<String>,
}

impl ConfigFile {
    pub fn open(location: &Location) -> Result<ConfigFile, Diagnostic> {
        let old_errors = errors(location.document()?).map(|error| error.message).collect();
        Ok(ConfigFile { editor: Editor::open(&location.config)?, old_errors })
    }

    pub fn get(&self, keys: &[String]) -> Result<Option<serde_json::Value>, Diagnostic> {
        self.editor.document().find(&under_section(keys)).map(|node| node.to_json()).transpose()
    }

    pub fn set(&mut self, change: &Override) -> Result<(), Diagnostic> {
        let change = change.below(SECTION);
        let key = &change.keys[0];
        let is_known = CONFIG_KEYS.contains(&key.as_str()) || self.get(&change.keys[..1])?.is_some();
        if let Some(meant) = near_miss(key, CONFIG_KEYS.iter().copied()).filter(|_| !is_known) {
            return Err(
                Diagnostic::error(format!("there is no setting `{key}`")).help(format!("did you mean `{meant}`?"))
            );
        }
        // Giving a room a `count` must not lose the plain weight that it had.
        if let [_, _, _, ..] = &change.keys[..]
            && key == "structureChoose"
            && let Some(weight) = self.get(&change.keys[..2])?.filter(|weight| !weight.is_object())
        {
            self.editor.set(&under_section(&change.keys[..2]), &format!("{{weight: {weight}}}"))?;
        }
        self.editor.set(&under_section(&change.keys), change.value_text().trim())
    }

    pub fn unset(&mut self, keys: &[String]) -> Result<(), Diagnostic> {
        self.editor.remove(&under_section(keys))
    }

    /// The errors that the changes brought. Older ones must not stand in the way of mending another.
    pub fn new_errors(&self) -> Diagnostics {
        errors(self.editor.document().clone()).filter(|error| !self.old_errors.contains(&error.message)).collect()
    }
}

fn under_section(keys: &[String]) -> Vec<String> {
    let is_typed = keys.len() > 1 && keys[0] == SECTION;
    [&[SECTION.to_owned()], &keys[usize::from(is_typed)..]].concat()
}

fn errors(document: Document) -> impl Iterator<Item = Diagnostic> {
    let mut faults = Diagnostics::default();
    let mut config = Config::read(document, &[], &mut faults);
    config.read_bosses(crate::minecraft::DataVersion::NEWEST, &mut faults);
    faults.into_iter().filter(Diagnostic::is_error)
}
