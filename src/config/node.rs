//! Typed reading of YAML values, as people type them: quoted numbers, `yes` for true, enums in any letter case.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_yaml::Value;

use super::{Document, locate, scalar_text};
use crate::diagnostic::{Diagnostic, Place, near_miss};

/// A value in a [`Document`].
///
/// An error takes a pass over the file to find its line. To ask what a value is, use the methods that give none.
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

    pub fn is_null(self) -> bool {
        self.value.is_null()
    }

    pub fn is_map(self) -> bool {
        self.value.is_mapping()
    }

    pub fn is_list(self) -> bool {
        self.value.is_sequence()
    }

    /// The value under a key. A key with nothing after it counts as absent.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let map = self.value.as_mapping()?;
        let is_key = |written: &&Value| !written.is_string() && scalar_text(written).as_deref() == Some(key);
        let value = map.get(key).or_else(|| map.get(map.keys().find(is_key)?))?;
        Some(Node::new(self.document, value)).filter(|node| !node.is_null())
    }

    pub fn require(self, key: &str) -> Result<Node<'a>, Diagnostic> {
        if let Some(node) = self.get(key) {
            return Ok(node);
        }
        let missing = format!("`{key}` is missing");
        let is_slip =
            |written: &Node| written.text().is_ok_and(|text| text != key && near_miss(&text, [key]).is_some());
        Err(match self.entries()?.into_iter().map(|(written, _)| written).find(is_slip) {
            Some(written) => written.error(missing).help(format!("did you mean `{key}`?")),
            None => self.error(missing).help(format!("add `{key}:` with a value")),
        })
    }

    /// A map's keys and values, in the file's order. Nothing at all is an empty map.
    pub fn entries(self) -> Result<Vec<(Node<'a>, Node<'a>)>, Diagnostic> {
        let node = |value| Node::new(self.document, value);
        match self.value {
            Value::Mapping(map) => {
                Ok(map.iter().map(|(key, value)| (Node { is_key: true, ..node(key) }, node(value))).collect())
            }
            Value::Null => Ok(Vec::new()),
            _ => Err(self.expected("a map of `key: value` entries")),
        }
    }

    pub fn items(self) -> Result<Vec<Node<'a>>, Diagnostic> {
        self.as_list().ok_or_else(|| self.expected("a list"))
    }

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

    pub fn number_in(self, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        let number = self.as_number().filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn int_in<T: TryFrom<i64> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T, Diagnostic> {
        let int = self.as_number().and_then(|number| whole_in(number, &range));
        int.ok_or_else(|| self.expected(format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// One whole number or two, within `limits`: `6`, `[5, 7]`, `"5 7"`, `5-7`, `5..7` or `{min: 5, max: 7}`.
    pub fn range_in<T>(self, limits: RangeInclusive<T>) -> Result<RangeInclusive<T>, Diagnostic>
    where
        T: TryFrom<i64> + PartialOrd + Display + Copy,
    {
        let ends: Option<Vec<f64>> = match self.value {
            Value::String(text) => range_ends(text),
            Value::Mapping(_) => ["min", "max"].into_iter().map(|key| self.get(key)?.as_number()).collect(),
            _ => self.one_or_many().into_iter().map(Node::as_number).collect(),
        };
        let ends: Option<Vec<T>> = ends.and_then(|ends| ends.into_iter().map(|end| whole_in(end, &limits)).collect());
        match ends.as_deref() {
            Some(&[only]) => Ok(only..=only),
            Some(&[min, max]) if min <= max => Ok(min..=max),
            Some(&[min, max]) => Err(self
                .error(format!("{} runs backwards, from {min} to {max}", self.name()))
                .help(format!("write the smaller number first: [{max}, {min}]"))),
            _ => {
                Err(self.expected(format!("a whole number or [min, max], from {} to {}", limits.start(), limits.end())))
            }
        }
    }

    pub fn boolean(self) -> Result<bool, Diagnostic> {
        match scalar_text(self.value).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
            Some("true" | "yes" | "on" | "1") => Ok(true),
            Some("false" | "no" | "off" | "0") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// One of a fixed set of words, in any letter case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let text = scalar_text(self.value).unwrap_or_default();
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        chosen.map(|(_, value)| *value).ok_or_else(|| {
            let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
            self.expected(format!("one of {}", words.join(", "))).suggest(&text, words)
        })
    }

    /// A warning for each key of this map that is unknown but close to a known one. Other unknown keys pass.
    pub fn misspelt_keys(self, known: &[&str]) -> Vec<Diagnostic> {
        let misspelt = |(key, _): (Node, Node)| {
            let text = key.text().ok().filter(|text| !known.contains(&text.as_ref()))?;
            let meant = near_miss(&text, known.iter().copied())?;
            Some(
                key.warning(format!("the key `{text}` is unknown and ignored"))
                    .help(format!("did you mean `{meant}`?")),
            )
        };
        let entries = if self.is_map() { self.entries().unwrap_or_default() } else { Vec::new() };
        entries.into_iter().filter_map(misspelt).collect()
    }

    /// The value as JSON, for content that has no fixed shape.
    pub fn to_json(self) -> Result<serde_json::Value, Diagnostic> {
        serde_json::to_value(self.value).map_err(|_| self.expected("a value whose keys are all text"))
    }

    /// An error that points at this value.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.point(Diagnostic::error(message))
    }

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
            return diagnostic.in_file(file).help(format!("`{}` was set on the command line", keys.join(".")));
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

    fn name(self) -> String {
        if self.document.is_searched_out() {
            return "a value".to_owned();
        }
        match self.path().as_slice() {
            [] => "the file".to_owned(),
            [.., list, index] if index.parse::<usize>().is_ok() => format!("each entry of `{list}`"),
            [.., key] => format!("`{key}`"),
        }
    }

    pub fn as_number(self) -> Option<f64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        number.filter(|number: &f64| number.is_finite())
    }
}

fn whole_in<T: TryFrom<i64> + PartialOrd>(number: f64, range: &RangeInclusive<T>) -> Option<T> {
    T::try_from(number as i64).ok().filter(|int| number.fract() == 0.0 && range.contains(int))
}

/// The numbers in `6`, `5 7`, `5-7` or `5..7`.
pub(crate) fn range_ends(text: &str) -> Option<Vec<f64>> {
    // A dash after a digit, or on its own, parts two numbers; before a digit only, it is a sign.
    let mut spaced = String::new();
    for letter in text.replace(" - ", " ").replace("..", " ").chars() {
        let parts =
            matches!(letter, ',' | '~' | '–') || letter == '-' && spaced.ends_with(|c: char| c.is_ascii_digit());
        spaced.push(if parts { ' ' } else { letter });
    }
    spaced.split_whitespace().map(|end| end.parse().ok()).collect()
}
