//! `KEY=VALUE` from the command line, and where in a file it leads.

use std::fmt;
use std::str::FromStr;

use serde_yaml::Value;

use super::unknown::offer;
use super::{Document, Node, Shape, parse_value};
use crate::diagnostic::Diagnostic;

const USAGE: &str = "write it as KEY=VALUE, such as maxRoomAmount=30";

/// `KEY=VALUE` from the command line. Dots reach nested keys, and the value is YAML.
///
/// A key that holds a dot or an `=` goes in double quotes: `structureChoose."v1.2".count=1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// From the outermost to the one that gets the value. Never empty.
    pub keys: Vec<String>,
    pub(super) value: Value,
    text: String,
}

impl Override {
    /// Fails if `value` is not YAML.
    pub fn new(keys: Vec<String>, value: &str) -> Result<Override, String> {
        let parsed = parse_value(value)
            .map_err(|error| format!("`{value}` is not a YAML value: {error}"))?;
        Ok(Override { keys, value: parsed, text: value.to_owned() })
    }

    /// The same change for a reader whose keys start below `section`, which people may or may not
    /// type.
    pub fn below(&self, section: &str) -> Override {
        self.with_keys(under(section, &self.keys).split_off(1))
    }

    /// The same value for other keys.
    pub(crate) fn with_keys(&self, keys: Vec<String>) -> Override {
        Override { keys, value: self.value.clone(), text: self.text.clone() }
    }

    /// The keys as they are typed before the `=`.
    pub fn key_text(&self) -> String {
        let spelt = |key: &String| {
            let is_plain = !key.is_empty()
                && key.trim() == key
                && !key.starts_with('"')
                && !key.contains(['.', '=']);
            if is_plain { key.clone() } else { serde_json::Value::from(key.as_str()).to_string() }
        };
        Vec::from_iter(self.keys.iter().map(spelt)).join(".")
    }

    /// The value as it was typed.
    pub fn value_text(&self) -> &str {
        &self.text
    }

    /// The error for this change when its `key` is none of those `known` at that place.
    pub(crate) fn no_such_key(&self, key: &str, known: &[&str]) -> Diagnostic {
        offer(
            Diagnostic::error(format!("there is no key `{}` to set", self.key_text())),
            key,
            known,
        )
    }
}

/// The keys with `section` first, whether or not it was typed.
pub(crate) fn under(section: &str, keys: &[String]) -> Vec<String> {
    let is_typed = keys.len() > 1 && keys[0] == section;
    [&[section.to_owned()], &keys[usize::from(is_typed)..]].concat()
}

/// Reads the keys of an override by themselves, as in `structureChoose."v1.2"`.
pub(crate) fn parse_keys(text: &str) -> Result<Vec<String>, String> {
    Ok(format!("{text}=").parse::<Override>()?.keys)
}

impl FromStr for Override {
    type Err = String;
    fn from_str(text: &str) -> Result<Override, String> {
        let not_a_key = || format!("`{}` is not a key", text.split('=').next().unwrap_or_default());
        let mut keys = Vec::new();
        let mut rest = text.trim_start();
        loop {
            let end = if rest.starts_with('"') {
                let mut quoted = serde_json::Deserializer::from_str(rest).into_iter();
                keys.push(quoted.next().and_then(Result::ok).ok_or_else(not_a_key)?);
                quoted.byte_offset()
            } else {
                let end = rest.find(['.', '=']).ok_or(USAGE)?;
                let key =
                    Some(rest[..end].trim()).filter(|key| !key.is_empty()).ok_or_else(not_a_key)?;
                keys.push(key.to_owned());
                end
            };
            match rest[end..].trim_start().split_at_checked(1) {
                Some(("=", value)) => return Override::new(keys, value),
                Some((".", deeper)) => rest = deeper.trim_start(),
                _ => return Err(USAGE.to_owned()),
            }
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key_text(), self.text)
    }
}

impl Shape {
    /// The assignments, in order, that make a change to a file of this shape. The change's keys
    /// start below `under`.
    ///
    /// A key that leads nowhere is an error, since a sweep over it would show that nothing matters.
    pub fn resolve(
        &self,
        document: &Document,
        under: &[&str],
        change: &Override,
    ) -> Result<Vec<Override>, Diagnostic> {
        let mut path = Vec::from_iter(under.iter().map(|key| key.to_string()));
        let mut shape =
            under.iter().fold(self, |shape, key| shape.under(key).unwrap_or(&Shape::Any));
        let mut assignments = Vec::new();
        let mut rest = &change.keys[..];
        while let [key, ..] = rest {
            let parent = document.find(&path);
            let written = parent.map(child_names).unwrap_or_default();
            let is_list = parent.is_some_and(Node::is_list);
            let refusal = |known: Vec<&str>| {
                let error = change.no_such_key(key, &known);
                match parent {
                    Some(parent) if !document.text().is_empty() => parent.point(error),
                    _ => error.in_file(document.path()),
                }
            };
            let not_written = || refusal(written.iter().map(String::as_str).collect());

            // Find the next key as the file spells it, how many typed parts it takes, and the shape
            // of its value.
            let (name, parts, below) = match shape.as_map() {
                _ if matches!(shape, Shape::Any) => (key.clone(), 1, shape),
                _ if is_list && written.contains(key) => {
                    (key.clone(), 1, shape.item().unwrap_or(&Shape::Text))
                }
                _ if is_list && shape.item().is_some() => return Err(not_written()),
                Some(Shape::Keys(set)) => {
                    let Some(declared) = set.find(key) else {
                        return Err(match set.is_server_only(key) {
                            true => server_only(change).in_file(document.path()),
                            false => refusal(shape.key_names().collect()),
                        });
                    };
                    // Giving a room a `count` must not lose the plain weight that it had.
                    if let Some((plain, meant)) =
                        parent.filter(|node| !node.is_map()).zip(set.options.shorthand)
                    {
                        let spelt_out = format!("{{{meant}: {}}}", plain.to_json()?);
                        assignments.push(
                            Override::new(path.clone(), &spelt_out).map_err(Diagnostic::error)?,
                        );
                    }
                    let spelling = written
                        .iter()
                        .find(|name| set.find(name).is_some_and(|it| it.name == declared.name));
                    (spelling.map_or(declared.name, String::as_str).to_owned(), 1, &declared.shape)
                }
                // A name that is in the file needs no quotes around its dots.
                Some(Shape::Named { entry, is_open }) => {
                    let parts = (1..=rest.len())
                        .rev()
                        .find(|parts| written.contains(&rest[..*parts].join(".")));
                    let parts = parts.or(is_open.then_some(1)).ok_or_else(not_written)?;
                    (rest[..parts].join("."), parts, &**entry)
                }
                _ => return Err(refusal(Vec::new())),
            };
            path.push(name);
            shape = below;
            rest = &rest[parts..];
        }
        assignments.push(change.with_keys(path));
        Ok(assignments)
    }
}

fn server_only(change: &Override) -> Diagnostic {
    Diagnostic::error(format!(
        "setting `{}` changes nothing, since only a server reads it",
        change.key_text()
    ))
    .help("leave it out")
}

/// The keys of a map, or the indices of a list.
pub(super) fn child_names(node: Node) -> Vec<String> {
    match node.as_list() {
        Some(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        None if node.is_map() => {
            let entries = node.entries().unwrap_or_default().into_iter();
            entries.filter_map(|(key, _)| Some(key.text().ok()?.into_owned())).collect()
        }
        None => Vec::new(),
    }
}
