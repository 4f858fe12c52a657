//! Finds the line and column of a value, which `serde_yaml` reveals only in errors.
//!
//! The text is parsed again and made to fail at the value. That is slow, but only diagnostics pay
//! for it.

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_yaml::Value;

use super::scalar_text;

/// The keys and list indices that lead from `root` to `target`, which is borrowed from it.
/// A key itself has the path of its value.
pub(super) fn path_to(root: &Value, target: &Value) -> Option<Vec<String>> {
    if std::ptr::eq(root, target) {
        return Some(Vec::new());
    }
    let (step, mut path) = match root {
        Value::Sequence(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, item)| Some((index.to_string(), path_to(item, target)?)))?,
        Value::Mapping(entries) => entries.iter().find_map(|(key, value)| {
            let rest = path_to(key, target).or_else(|| path_to(value, target))?;
            Some((scalar_text(key)?.into_owned(), rest))
        })?,
        Value::Tagged(tagged) => return path_to(&tagged.value, target),
        _ => return None,
    };
    path.insert(0, step);
    Some(path)
}

/// The line and column of the value at `path`, or of its key. A path that leaves the text stops at
/// its last part there.
pub(super) fn locate(text: &str, path: &[String], at_key: bool) -> Option<(usize, usize)> {
    let error =
        SoughtValue { path, at_key }.deserialize(serde_yaml::Deserializer::from_str(text)).err()?;
    error.location().map(|at| (at.line(), at.column()))
}

#[derive(Clone, Copy)]
struct SoughtValue<'a> {
    path: &'a [String],
    at_key: bool,
}

impl<'de> DeserializeSeed<'de> for SoughtValue<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for SoughtValue<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("to stop here")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [step, path @ ..] = self.path {
            for _ in 0..step.parse::<usize>().unwrap_or(0) {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(SoughtValue { path, ..self })?;
        }
        Err(A::Error::custom("found"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if let [step, path @ ..] = self.path {
            let key = SoughtKey { wanted: step, stop: self.at_key && path.is_empty() };
            while let Some(found) = entries.next_key_seed(key)? {
                if found {
                    return entries.next_value_seed(SoughtValue { path, ..self });
                }
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Err(A::Error::custom("found"))
    }
}

#[derive(Clone, Copy)]
struct SoughtKey<'a> {
    wanted: &'a str,
    stop: bool,
}

impl<'de> DeserializeSeed<'de> for SoughtKey<'_> {
    type Value = bool;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for SoughtKey<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        if self.stop && key == self.wanted {
            Err(E::custom("found"))
        } else {
            Ok(key == self.wanted)
        }
    }
}
