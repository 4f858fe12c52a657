//! Changes a YAML file in place, so that its comments, order, style and line endings stay as they
//! are.
//!
//! Every change is also made to the parsed file, and is refused if the new text does not parse to
//! the same: an alias, say, would carry it to other keys.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::splice::{Splice, Text};
use crate::config::{Document, Node};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::PendingOutput;
use crate::files::source::Source;
use crate::pack::manifest::is_lone;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file with changes that are not saved yet. Keys are as [`Document::find`] takes them, and
/// values are one line of YAML.
pub struct Editor {
    document: Document,
    /// Its text on the disk, or `None` if there is no such file yet.
    saved: Option<String>,
    line_ending: &'static str,
    has_byte_order_mark: bool,
}

/// Saves the files that changed: all are written out before any takes its name.
pub fn save<'a>(editors: impl IntoIterator<Item = &'a Editor>) -> Result<()> {
    let prepare = |editor: &Editor| {
        editor.check_unchanged_on_disk()?;
        let text = editor.document.text().replace('\n', editor.line_ending);
        let mark = if editor.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        PendingOutput::durable(editor.path(), format!("{mark}{text}").as_bytes())
    };
    let pending: Vec<PendingOutput> = editors
        .into_iter()
        .filter(|editor| editor.is_changed())
        .map(prepare)
        .collect::<Result<_>>()?;
    pending.into_iter().try_for_each(PendingOutput::commit)
}

impl Editor {
    /// A file that is not there is an empty one.
    pub fn open(path: &Path) -> Result<Editor, Diagnostic> {
        let text = path.exists().then(|| Source::Disk.read_text(path)).transpose()?;
        let saved = text.as_deref().map(with_plain_line_endings);
        let is_used = |ending: &&str| text.as_ref().is_some_and(|text| text.contains(ending));
        Ok(Editor {
            document: Document::parse(path, saved.clone().unwrap_or_default())?,
            line_ending: ["\r\n", "\r"].into_iter().find(is_used).unwrap_or("\n"),
            has_byte_order_mark: text.is_some()
                && Source::Disk.read(path)?.starts_with(BYTE_ORDER_MARK.as_bytes()),
            saved,
        })
    }

    /// Gives the file a whole new text.
    pub(super) fn replace_text(&mut self, text: String) -> Result<(), Diagnostic> {
        self.document = Document::parse(self.path(), text)?;
        Ok(())
    }

    /// Only `dg` heeds the lock on a folder, so a text editor may have saved the file since it was
    /// read.
    fn check_unchanged_on_disk(&self) -> Result<(), Diagnostic> {
        if Source::Disk.read_text(self.path()).ok().as_deref().map(with_plain_line_endings)
            == self.saved
        {
            return Ok(());
        }
        let error = Diagnostic::error(
            "another program changed this file during the edit, so nothing was saved",
        );
        Err(error.in_file(self.path()).help("run the command again"))
    }

    /// The file with the changes so far.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Where it is saved.
    pub fn path(&self) -> &Path {
        self.document.path()
    }

    /// Whether saving would make a difference.
    pub fn is_changed(&self) -> bool {
        self.saved.as_deref().unwrap_or_default() != self.document.text()
    }

    /// Sets a key, making the maps that lead to it. A plain value in the way becomes a map.
    pub fn set(&mut self, keys: &[String], value: &str) -> Result<(), Diagnostic> {
        let parsed = self.parse_value(value)?;
        self.change(keys, |text| text.set(keys, &format!(" {value}")), |old| *old = parsed)
    }

    /// Adds an item to a list, making the list if need be. A lone value becomes the first item.
    pub fn push(&mut self, keys: &[String], item: &str) -> Result<(), Diagnostic> {
        let parsed = self.parse_value(item)?;
        let lone = self.document.find(keys).filter(|node| !node.is_null() && is_lone(*node));
        let lone = lone.map(Node::to_json).transpose()?;
        let splice = |text: &Text| match &lone {
            Some(first) => text.set(keys, &format!("\n- {first}\n- {item}")),
            None => text.push(keys, item),
        };
        self.change(keys, splice, |list| {
            let earlier = lone
                .clone()
                .map_or_else(|| list.as_array().cloned().unwrap_or_default(), |first| vec![first]);
            *list = earlier.into_iter().chain([parsed]).collect();
        })
    }

    /// Removes a key or an item, if it is there. The last one leaves `{}` or `[]`, which unlike
    /// nothing still counts.
    pub fn remove(&mut self, keys: &[String]) -> Result<(), Diagnostic> {
        let Some(((last, parent), _)) = keys.split_last().zip(self.document.find(keys)) else {
            return Ok(());
        };
        match self.document.find(parent).map(Node::to_json).transpose()? {
            Some(Value::Array(items)) if items.len() == 1 => return self.set(parent, "[]"),
            Some(Value::Object(entries)) if entries.len() == 1 && !parent.is_empty() => {
                return self.set(parent, "{}");
            }
            _ => {}
        }
        let remove = |parent: &mut Value| match parent {
            Value::Array(items) => _ = last.parse().map(|index| items.remove(index)),
            Value::Object(entries) if entries.len() > 1 => _ = entries.shift_remove(last),
            _ => *parent = Value::Null,
        };
        self.change(parent, |text| text.remove(keys), remove)
    }

    fn parse_value(&self, value: &str) -> Result<Value, Diagnostic> {
        Document::parse(self.path(), value.to_owned())?.root().to_json()
    }

    fn change(
        &mut self,
        keys: &[String],
        splice: impl FnOnce(&Text) -> Option<Splice>,
        update: impl FnOnce(&mut Value),
    ) -> Result<(), Diagnostic> {
        let mut expected = self.document.root().to_json()?;
        update(keys.iter().fold(&mut expected, |parent, key| child(parent, key)));
        let mut text = self.document.text().to_owned();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let changed = yamlpath::Document::new(&text).ok().and_then(|tree| {
            let (span, replacement) = splice(&Text { tree, parsed: &self.document })?;
            text.replace_range(span, &replacement);
            Document::parse(self.path(), text).ok()
        });
        self.document = changed
            .filter(|changed| changed.root().to_json() == Ok(expected))
            .ok_or_else(|| {
                Diagnostic::error(format!(
                    "`{}` cannot be changed without changing more of this file",
                    keys.join(".")
                ))
                .in_file(self.path())
                .help("it may be shared through an alias, or need quotes; change it in an editor")
            })?;
        Ok(())
    }
}

fn with_plain_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn child<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    match key.parse::<usize>() {
        Ok(index) if parent.get(index).is_some() => &mut parent[index],
        _ => {
            if !parent.is_object() {
                *parent = Value::Null;
            }
            &mut parent[key]
        }
    }
}
