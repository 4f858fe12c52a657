//! The one loader of the files that people write, and the one way to declare their keys.
//!
//! A [`Document`] is YAML, lenient JSON or a Forge configuration. It is read through [`Node`]s,
//! which point at the line at fault. Nothing outside this module names `serde_yaml`, which is no
//! longer maintained.
//!
//! Within the crate, a key is one line of a `keys!` declaration: a field, its name in the file, and
//! a `Reader`. The reader also gives a `Shape`, from which come the warnings about unknown keys,
//! `--set` and the JSON Schemas. Serde's derives are not used for this, since they stop at a file's
//! first fault.

mod file;
pub(crate) mod forge;
pub(crate) mod json;
mod keys;
mod limits;
mod locate;
mod node;
mod overrides;
mod reader;
mod scalar;
mod schema;
mod shape;
mod unknown;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::de::{Deserialize, DeserializeOwned, Deserializer, IntoDeserializer};
use serde_yaml::{Mapping, Value};

use crate::diagnostic::{Diagnostic, Place};
use crate::files::source::Source;
pub(crate) use file::SettingsFile;
pub(crate) use keys::{INLINE, KeyOptions, Keys, Values, keys, nested};
pub use node::Node;
pub use overrides::Override;
pub(crate) use overrides::{parse_keys, under};
pub(crate) use reader::{
    Named, Reader, Written, custom, keyed, list, named, one_or_many, read_each,
};
pub(crate) use scalar::{
    anything, boolean, integer, number, percent, range, range_ends, text, texts, weight, word,
    word_or,
};
pub(crate) use shape::{KeySet, Shape};

/// Each fault's line takes a pass over its file. Once so many bytes have been passed over, faults
/// name only the file.
const MAX_SEARCHED_BYTES: usize = 16 << 20;

/// Web pages and input methods give these for spaces. YAML takes them for letters, so a key loses
/// its indentation.
const FALSE_SPACES: [char; 2] = ['\u{a0}', '\u{3000}'];
const RETYPE_SPACES: &str =
    "replace each no-break or wide space, as pasted text may have, with a plain one";

/// One file, with any overrides applied.
#[derive(Clone, Debug)]
pub struct Document {
    path: PathBuf,
    text: String,
    root: Value,
    /// The keys that overrides replaced, which the text no longer describes.
    overridden: Vec<Vec<String>>,
    locate: Locator,
    searched_bytes: Arc<AtomicUsize>,
}

/// Finds in a text the line and column of the value at a path of keys or, given `true`, of its key.
type Locator = fn(&str, &[String], bool) -> Option<(usize, usize)>;

impl Document {
    /// Reads a YAML file.
    pub fn load(source: Source, path: &Path) -> Result<Document, Diagnostic> {
        Document::parse(path, source.read_text(path)?)
    }

    /// Reads `text`, naming it `path` in diagnostics.
    pub fn parse(path: &Path, text: String) -> Result<Document, Diagnostic> {
        let root = parse_value(&text).map_err(|error| syntax_error(path, &text, &error))?;
        let document = Document::new(path, text, root, locate::locate);
        match document
            .text
            .contains(FALSE_SPACES)
            .then(|| falsely_spaced_key(document.root()))
            .flatten()
        {
            Some(key) => Err(key
                .error("this key is set off by a no-break or wide space")
                .help(RETYPE_SPACES)),
            None => Ok(document),
        }
    }

    /// A file in another syntax, whose `text` the caller has parsed to `content`.
    fn foreign(
        path: &Path,
        text: String,
        content: &serde_json::Value,
        locate: Locator,
    ) -> Document {
        let root = serde_yaml::to_value(content).expect("YAML holds whatever JSON does");
        Document::new(path, text, root, locate)
    }

    fn new(path: &Path, text: String, root: Value, locate: Locator) -> Document {
        Document {
            path: path.to_owned(),
            text,
            root,
            overridden: Vec::new(),
            locate,
            searched_bytes: Arc::default(),
        }
    }

    /// Asks for one more pass over the file.
    fn may_search(&self) -> bool {
        self.searched_bytes.fetch_add(self.text.len(), Ordering::Relaxed) <= MAX_SEARCHED_BYTES
    }

    fn is_searched_out(&self) -> bool {
        self.searched_bytes.load(Ordering::Relaxed) > MAX_SEARCHED_BYTES
    }

    /// The name that diagnostics give it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file as it was read, without overrides.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its whole content.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, &self.root)
    }

    /// The value that a path of keys leads to. A number picks an item of a list.
    pub fn find(&self, keys: &[impl AsRef<str>]) -> Option<Node<'_>> {
        keys.iter().try_fold(self.root(), |node, key| match node.as_list() {
            Some(items) => items.get(key.as_ref().parse::<usize>().ok()?).copied(),
            None => node.get(key.as_ref()),
        })
    }

    /// Makes a change whose keys start below `under`, unless they lead nowhere in a file of this
    /// shape.
    pub(crate) fn apply(
        &mut self,
        shape: &Shape,
        under: &[&str],
        change: &Override,
    ) -> Result<(), Diagnostic> {
        shape.resolve(self, under, change)?.iter().for_each(|assignment| self.set(assignment));
        Ok(())
    }

    /// A value in the way of a deeper key becomes a map.
    fn set(&mut self, change: &Override) {
        *change.keys.iter().fold(&mut self.root, |parent, key| child_or_new(parent, key)) =
            change.value.clone();
        self.overridden.push(change.keys.clone());
    }
}

fn parse_value(text: &str) -> serde_yaml::Result<Value> {
    limits::check(text)?;
    let mut value: Value = serde_yaml::from_str(text)?;
    value.apply_merge()?;
    Ok(value)
}

fn falsely_spaced_key(node: Node) -> Option<Node> {
    if !node.is_map() {
        return node.as_list()?.into_iter().find_map(falsely_spaced_key);
    }
    let is_false = |key: Node| {
        key.text().is_ok_and(|key| key.split(':').any(|part| part.starts_with(FALSE_SPACES)))
    };
    let mut entries = node.entries().ok()?.into_iter();
    entries
        .find_map(|(key, value)| if is_false(key) { Some(key) } else { falsely_spaced_key(value) })
}

fn syntax_error(path: &Path, text: &str, error: &serde_yaml::Error) -> Diagnostic {
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let place = error
        .location()
        .map_or(Place::file(path), |at| Place::in_text(path, text, at.line(), at.column()));
    let help = if cause.contains("duplicate entry") {
        "keep one of the two entries"
    } else if cause.contains("open brackets") {
        "close each `[` and `{`"
    } else if cause.contains("limit exceeded") {
        "write the values out instead of nesting aliases"
    } else if text.contains(FALSE_SPACES) {
        RETYPE_SPACES
    } else {
        "indent with spaces, not tabs, put a space after each `:`, and quote text that holds `:`, `#`, `&` or `\\`"
    };
    Diagnostic::error(format!("this is not valid YAML: {cause}")).at(place).help(help)
}

fn child_or_new<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    if let (Some(list), Ok(index)) = (parent.as_sequence(), key.parse::<usize>())
        && index < list.len()
    {
        return &mut parent[index];
    }
    if !parent.is_mapping() {
        *parent = Value::Mapping(Mapping::new());
    }
    let mut written = parent.as_mapping().into_iter().flat_map(Mapping::keys);
    let existing = written.find(|written| scalar_text(written).as_deref() == Some(key)).cloned();
    &mut parent[existing.unwrap_or_else(|| key.into())]
}

fn scalar_text(value: &Value) -> Option<std::borrow::Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) => Some(number.to_string().into()),
        Value::Bool(truth) => Some(truth.to_string().into()),
        _ => None,
    }
}

/// Reads an enum whose names are in lower case, from a word in any case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(
        String::deserialize(deserializer)?.trim().to_ascii_lowercase().into_deserializer(),
    )
}

/// Writes a value as YAML.
pub(crate) fn to_text(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(serde_yaml::to_string(value)?)
}
