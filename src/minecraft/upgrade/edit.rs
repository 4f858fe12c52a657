//! The edits to a compound of which upgrades are made.

use super::conversion::ConversionResult;
use crate::minecraft::nbt::{Compound, Fields, Value};

pub trait CompoundEdit {
    /// Whether a field is present, and is not an empty list, compound or string.
    fn holds(&self, key: &str) -> bool;
    fn flag(&self, key: &str) -> Option<bool>;
    fn take_int(&mut self, key: &str) -> Option<i32>;
    /// Empty if there is no such list.
    fn list_mut(&mut self, key: &str) -> &mut [Value];
    /// Where both names are present, the new one holds.
    fn rename(&mut self, old: &str, new: &str);
    /// Moves fields into a compound of their own, under new names.
    fn extract(&mut self, names: &[(&str, &str)]) -> Compound;
    /// Sets a compound, unless it is empty.
    fn set_filled(&mut self, key: &str, inner: Compound);
    fn set_compounds(&mut self, key: &str, items: impl IntoIterator<Item = Compound>);
    fn set_default(&mut self, key: &str, value: impl Into<Value>);
    /// Keeps those compounds of a list that pass a test.
    fn retain_compounds(&mut self, key: &str, keep: impl Fn(&Compound) -> bool);
    /// Rewrites each compound at the end of a path of keys, going into every item of the lists on
    /// the way.
    fn each(
        &mut self,
        path: &[&str],
        rewrite: &mut dyn FnMut(&mut Compound) -> ConversionResult,
    ) -> ConversionResult;
}

impl CompoundEdit for Compound {
    fn holds(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| match value {
            Value::List(items) => !items.is_empty(),
            Value::Compound(inner) => !inner.is_empty(),
            Value::String(text) => !text.is_empty(),
            _ => true,
        })
    }

    fn flag(&self, key: &str) -> Option<bool> {
        self.int(key).map(|number| number != 0)
    }

    fn take_int(&mut self, key: &str) -> Option<i32> {
        self.int(key).inspect(|_| drop(self.remove(key)))
    }

    fn list_mut(&mut self, key: &str) -> &mut [Value] {
        if let Some(Value::List(items)) = self.get_mut(key) { items } else { &mut [] }
    }

    fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.remove(old) {
            self.set_default(new, value);
        }
    }

    fn extract(&mut self, names: &[(&str, &str)]) -> Compound {
        names
            .iter()
            .filter_map(|(old, new)| Some(((*new).to_owned(), self.remove(*old)?)))
            .collect()
    }

    fn set_filled(&mut self, key: &str, inner: Compound) {
        if !inner.is_empty() {
            self.set(key, Value::Compound(inner));
        }
    }

    fn set_compounds(&mut self, key: &str, items: impl IntoIterator<Item = Compound>) {
        self.set(key, Value::List(items.into_iter().map(Value::Compound).collect()));
    }

    fn set_default(&mut self, key: &str, value: impl Into<Value>) {
        self.entry(key.to_owned()).or_insert(value.into());
    }

    fn retain_compounds(&mut self, key: &str, keep: impl Fn(&Compound) -> bool) {
        if let Some(Value::List(items)) = self.get_mut(key) {
            items.retain(|item| !matches!(item, Value::Compound(fields) if !keep(fields)));
        }
    }

    fn each(
        &mut self,
        path: &[&str],
        rewrite: &mut dyn FnMut(&mut Compound) -> ConversionResult,
    ) -> ConversionResult {
        let [key, rest @ ..] = path else { return rewrite(self) };
        match self.compound_mut(key) {
            Some(inner) => inner.each(rest, rewrite),
            None => self.compounds_mut(key).try_for_each(|inner| inner.each(rest, rewrite)),
        }
    }
}

/// The entry that a number from a file stands for.
pub fn numbered<T: Copy>(table: &[T], number: i32) -> Option<T> {
    table.get(usize::try_from(number).ok()?).copied()
}

pub fn paired<'a>(table: &[(&str, &'a str)], key: &str) -> Option<&'a str> {
    table.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
}

/// A compound's values in the order of their keys, so that the fault which is met first is always
/// the same.
pub fn values_in_order(data: &mut Compound) -> impl Iterator<Item = &mut Value> {
    let mut entries = Vec::from_iter(data);
    entries.sort_unstable_by_key(|(key, _)| *key);
    entries.into_iter().map(|(_, value)| value)
}
