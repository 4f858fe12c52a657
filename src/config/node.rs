//! A value in a document, and the diagnostics that point at it.

use std::borrow::Cow;
use std::fmt::Display;

use serde_yaml::Value;

use super::{Document, locate, scalar_text};
use crate::diagnostic::{Diagnostic, Place, near_miss};

/// A value in a [`Document`].
///
/// An error takes a pass over the file to find its line. To ask what a value is, use the methods
/// that give none.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    value: &'a Value,
    is_key: bool,
}

impl<'a> Node<'a> {
    pub(super) fn new(document: &'a Document, value: &'a Value) -> Node<'a> {
        match value {
            // Bukkit tags some of the values that it saves.
            Value::Tagged(tagged) => Node::new(document, &tagged.value),
            _ => Node { document, value, is_key: false },
        }
    }

    /// Whether both are the same place in a file, and not just alike.
    pub(crate) fn is(self, other: Node) -> bool {
        std::ptr::eq(self.value, other.value)
    }

    /// Whether nothing is written.
    pub fn is_null(self) -> bool {
        self.value.is_null()
    }

    /// Whether it has `key: value` entries.
    pub fn is_map(self) -> bool {
        self.value.is_mapping()
    }

    /// Whether it has items.
    pub fn is_list(self) -> bool {
        self.value.is_sequence()
    }

    /// The value under a key. A key with nothing after it counts as absent.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let map = self.value.as_mapping()?;
        let is_key =
            |written: &&Value| !written.is_string() && scalar_text(written).as_deref() == Some(key);
        let value = map.get(key).or_else(|| map.get(map.keys().find(is_key)?))?;
        Some(Node::new(self.document, value)).filter(|node| !node.is_null())
    }

    /// The same, for a key in any letter case.
    pub(crate) fn get_in_any_case(self, key: &str) -> Option<Node<'a>> {
        let mut written = self.value.as_mapping()?.keys().filter_map(Value::as_str);
        self.get(written.find(|written| written.eq_ignore_ascii_case(key))?)
    }

    /// The value under a key, or an error that points at a likely misspelling of the key.
    pub fn require(self, key: &str) -> Result<Node<'a>, Diagnostic> {
        if let Some(node) = self.get(key) {
            return Ok(node);
        }
        let missing = format!("`{key}` is missing");
        let is_slip = |written: &Node| {
            written.text().is_ok_and(|text| text != key && near_miss(&text, [key]).is_some())
        };
        Err(match self.entries()?.into_iter().map(|(written, _)| written).find(is_slip) {
            Some(written) => written.error(missing).help(format!("did you mean `{key}`?")),
            None => self.error(missing).help(format!("add `{key}:` with a value")),
        })
    }

    /// A map's keys and values, in the file's order. Nothing at all is an empty map.
    pub fn entries(self) -> Result<Vec<(Node<'a>, Node<'a>)>, Diagnostic> {
        let node = |value| Node::new(self.document, value);
        match self.value {
            Value::Mapping(map) => Ok(map
                .iter()
                .map(|(key, value)| (Node { is_key: true, ..node(key) }, node(value)))
                .collect()),
            Value::Null => Ok(Vec::new()),
            _ => Err(self.expected("a map of `key: value` entries")),
        }
    }

    /// A list's items, or an error if it is no list.
    pub fn items(self) -> Result<Vec<Node<'a>>, Diagnostic> {
        self.as_list().ok_or_else(|| self.expected("a list"))
    }

    /// A list's items.
    pub fn as_list(self) -> Option<Vec<Node<'a>>> {
        Some(self.value.as_sequence()?.iter().map(|item| Node::new(self.document, item)).collect())
    }

    /// A list's items, or a lone value as a list of one.
    pub fn one_or_many(self) -> Vec<Node<'a>> {
        self.as_list().unwrap_or_else(|| vec![self])
    }

    /// Text. A bare number or truth value is text too.
    pub fn text(self) -> Result<Cow<'a, str>, Diagnostic> {
        scalar_text(self.value).ok_or_else(|| self.expected("text"))
    }

    /// A finite number.
    pub fn number(self) -> Result<f64, Diagnostic> {
        self.as_number().ok_or_else(|| self.expected("a number"))
    }

    /// A truth value, which may be written as `yes`, `on` or `1` too.
    pub fn boolean(self) -> Result<bool, Diagnostic> {
        match scalar_text(self.value).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
            Some("true" | "yes" | "on" | "1") => Ok(true),
            Some("false" | "no" | "off" | "0") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// The value as JSON, for content that has no fixed shape.
    pub fn to_json(self) -> Result<serde_json::Value, Diagnostic> {
        serde_json::to_value(self.value)
            .map_err(|_| self.expected("a value whose keys are all text"))
    }

    /// An error that points at this value.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.point(Diagnostic::error(message))
    }

    /// A warning that points at this value.
    pub fn warning(self, message: impl Into<String>) -> Diagnostic {
        self.point(Diagnostic::warning(message))
    }

    /// Makes a diagnostic point at this value, or at the override that gave it.
    pub fn point(self, diagnostic: Diagnostic) -> Diagnostic {
        let Document { path: file, text, overridden, locate, .. } = self.document;
        if !self.document.may_search() {
            return diagnostic.in_file(file);
        }
        let path = self.path();
        if let Some(keys) = overridden.iter().find(|keys| path.starts_with(keys)) {
            return diagnostic
                .in_file(file)
                .help(format!("`{}` was set on the command line", keys.join(".")));
        }
        diagnostic.at(match locate(text, &path, self.is_key) {
            Some((line, column)) => Place::in_text(file, text, line, column),
            None => Place::file(file),
        })
    }

    /// The error for a value that is not `wanted`, such as "a list".
    pub fn expected(self, wanted: impl Display) -> Diagnostic {
        let found = match self.value {
            Value::Null => "empty".to_owned(),
            Value::Sequence(_) => "this list".to_owned(),
            Value::Mapping(_) => "a map".to_owned(),
            scalar => format!("`{}`", scalar_text(scalar).unwrap_or_default()),
        };
        self.error(format!("{} must be {wanted}, not {found}", self.name()))
    }

    /// The keys and list indices that lead here, as [`Document::find`] takes them.
    pub fn path(self) -> Vec<String> {
        locate::path_to(&self.document.root, self.value).unwrap_or_default()
    }

    /// What a message calls it.
    pub(super) fn name(self) -> String {
        if self.document.is_searched_out() {
            return "a value".to_owned();
        }
        match self.path().as_slice() {
            [] => "the file".to_owned(),
            [.., list, index] if index.parse::<usize>().is_ok() => {
                format!("each entry of `{list}`")
            }
            [.., key] => format!("`{key}`"),
        }
    }

    /// A finite number, quoted or not.
    pub fn as_number(self) -> Option<f64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        number.filter(|number: &f64| number.is_finite())
    }

    /// A number, with or without a `%` after it.
    pub(crate) fn as_percentage(self) -> Option<f64> {
        scalar_text(self.value)?.trim().trim_end_matches('%').trim().parse().ok()
    }

    /// Text that is not a bare number or truth value.
    pub(super) fn as_str(self) -> Option<&'a str> {
        self.value.as_str()
    }

    /// Whether it is written with a YAML anchor, as in `&name`.
    pub(crate) fn is_anchored(self) -> bool {
        let Document { text, locate, .. } = self.document;
        let first_letter = || {
            let (line, column) = locate(text, &self.path(), false)?;
            text.lines().nth(line.checked_sub(1)?)?.chars().nth(column.checked_sub(1)?)
        };
        text.contains('*') && self.document.may_search() && first_letter() == Some('&')
    }
}
