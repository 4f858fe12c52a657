//! JSON as people write it: with comments, trailing commas and repeated keys.

use std::path::Path;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::Document;
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::files::source::Source;

const MAX_DEPTH: usize = 128;
/// Finding a key's line takes a parse of its own, so only this many repeats are pointed out.
const MAX_REPEATS: usize = 50;

/// Of two values for one key the last holds, with a warning.
pub(crate) fn load(
    source: Source,
    path: &Path,
    faults: &mut Diagnostics,
) -> Result<Document, Diagnostic> {
    let text = source.read_text(path)?;
    let mut visitor = JsonVisitor::default();
    let content = visitor.over(&text).map_err(|error| syntax_error(path, &text, &error))?;
    for keys in visitor.repeated.iter().take(MAX_REPEATS) {
        let place = locate(&text, keys, true)
            .map(|(line, column)| Place::in_text(path, &text, line, column));
        let warning = Diagnostic::warning(format!(
            "`{}` is given twice, and only the last counts",
            keys.join(".")
        ));
        faults.push(warning.at(place.unwrap_or(Place::file(path))).help("remove one of them"));
    }
    Ok(Document::foreign(path, text, &content, locate))
}

fn syntax_error(path: &Path, text: &str, error: &json5::Error) -> Diagnostic {
    let cause = error.to_string();
    let place = error
        .position()
        .map_or(Place::file(path), |at| Place::in_text(path, text, at.line + 1, at.column + 1));
    Diagnostic::error(format!(
        "this is not valid JSON: {}",
        cause.split(" at line ").next().unwrap_or_default()
    ))
    .at(place)
    .help("put a comma between entries, close every bracket, and use straight quotes")
}

/// The parser reveals places only in errors. So one pass counts the values at `keys`, and another
/// fails at the last.
fn locate(text: &str, keys: &[String], at_key: bool) -> Option<(usize, usize)> {
    let mut counting = JsonVisitor { sought: Some((keys, at_key)), ..JsonVisitor::default() };
    counting.over(text).ok()?;
    let mut failing = JsonVisitor {
        sought: Some((keys, at_key)),
        fail_at: counting.found,
        ..JsonVisitor::default()
    };
    failing.over(text).err()?.position().map(|at| (at.line + 1, at.column + 1))
}

#[derive(Default)]
struct JsonVisitor<'a> {
    /// The keys and indices that lead to the value in hand.
    path: Vec<String>,
    repeated: Vec<Vec<String>>,
    /// A path, and whether its key is meant rather than its value.
    sought: Option<(&'a [String], bool)>,
    found: usize,
    /// Which find fails, counted from 1.
    fail_at: usize,
}

impl JsonVisitor<'_> {
    fn over(&mut self, text: &str) -> Result<Value, json5::Error> {
        if text.trim().is_empty() {
            return Ok(Value::Null);
        }
        let mut parser = json5::Deserializer::from_str(text);
        let content = self.deserialize(&mut parser)?;
        // Only the library's own entry point looks for text past the end.
        json5::from_str::<serde::de::IgnoredAny>(text).map(|_| content)
    }

    fn check<E: Error>(&mut self, is_key: bool) -> Result<(), E> {
        let is_sought =
            self.sought.is_some_and(|(path, at_key)| at_key == is_key && path == self.path);
        self.found += usize::from(is_sought);
        if is_sought && self.found == self.fail_at {
            Err(E::custom("found"))
        } else if self.path.len() > MAX_DEPTH {
            Err(E::custom(format!("it is nested more than {MAX_DEPTH} deep")))
        } else {
            Ok(())
        }
    }

    fn scalar<E: Error>(&mut self, value: impl Into<Value>) -> Result<Value, E> {
        self.check(false).map(|()| value.into())
    }
}

impl<'de> DeserializeSeed<'de> for &mut JsonVisitor<'_> {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonVisitor<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number of at most 64 bits")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        self.scalar(())
    }

    fn visit_bool<E: Error>(self, truth: bool) -> Result<Value, E> {
        self.scalar(truth)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        self.scalar(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        self.scalar(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        // JSON's values have no infinity, and would make it a null that reads as a key left out.
        if number.is_finite() { self.scalar(number) } else { self.scalar(number.to_string()) }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.scalar(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        self.check(false)?;
        let mut items = Vec::new();
        loop {
            self.path.push(items.len().to_string());
            let item = source.next_element_seed(&mut *self)?;
            self.path.pop();
            match item {
                Some(item) => items.push(item),
                None => return Ok(items.into()),
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        self.check(false)?;
        let mut entries = Map::new();
        while let Some(key) = source.next_key_seed(KeyVisitor(self))? {
            if entries.insert(key, source.next_value_seed(&mut *self)?).is_some() {
                self.repeated.push(self.path.clone());
            }
            self.path.pop();
        }
        Ok(entries.into())
    }
}

/// Reads a key, and adds it to the visitor's path.
struct KeyVisitor<'w, 'a>(&'w mut JsonVisitor<'a>);

impl<'de> DeserializeSeed<'de> for KeyVisitor<'_, '_> {
    type Value = String;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyVisitor<'_, '_> {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        self.0.path.push(key.to_owned());
        self.0.check(true).map(|()| key.to_owned())
    }
}
