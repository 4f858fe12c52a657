//! NBT values: lenient reading of fields, and writing in a repeatable order.

use std::collections::HashMap;

use fastnbt::IntArray;
pub use fastnbt::Value;
use serde::ser::Error;
use serde::{Serialize, Serializer};

use crate::geometry::Pos;

/// Named values, in no order. [`Sorted`] writes them in a fixed one.
pub type Compound = HashMap<String, Value>;

/// The game refuses deeper nesting.
pub const MAX_DEPTH: usize = 512;

/// Typed access to a compound. Writers disagree on number types, so any number is taken for any
/// other.
pub trait Fields {
    /// A number that fits in 32 bits, without any fraction.
    fn int(&self, key: &str) -> Option<i32>;
    /// Any number.
    fn float(&self, key: &str) -> Option<f64>;
    /// A string.
    fn text(&self, key: &str) -> Option<&str>;
    /// A nested compound.
    fn compound(&self, key: &str) -> Option<&Compound>;
    /// A nested compound, to be changed.
    fn compound_mut(&mut self, key: &str) -> Option<&mut Compound>;
    /// Empty if there is no such list.
    fn list(&self, key: &str) -> &[Value];
    /// The compounds in a list.
    fn compounds<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Compound> {
        self.list(key)
            .iter()
            .filter_map(|item| if let Value::Compound(inner) = item { Some(inner) } else { None })
    }
    /// The same, to be changed.
    fn compounds_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Compound>;
    /// Three numbers, as an array or a list.
    fn point(&self, key: &str) -> Option<[f64; 3]>;
    /// Three whole numbers under keys of their own, such as `x`, `y` and `z`.
    fn cell_at(&self, keys: [&str; 3]) -> Option<Pos>;
    /// Removes a field if it is a string.
    fn take_text(&mut self, key: &str) -> Option<String>;
    /// Removes a field if it is a compound.
    fn take_compound(&mut self, key: &str) -> Option<Compound>;
    /// Removes a list, and gives the compounds in it.
    fn take_compounds(&mut self, key: &str) -> Vec<Compound>;
    /// Adds or replaces a field.
    fn set(&mut self, key: &str, value: impl Into<Value>);

    /// The cell that holds a [`Fields::point`].
    fn cell(&self, key: &str) -> Option<Pos> {
        self.point(key).map(Pos::containing)
    }

    /// The inverse of [`Fields::cell_at`].
    fn set_cell_at(&mut self, keys: [&str; 3], cell: Pos) {
        keys.into_iter().zip(<[i32; 3]>::from(cell)).for_each(|(key, value)| self.set(key, value));
    }
}

impl Fields for Compound {
    fn int(&self, key: &str) -> Option<i32> {
        self.get(key)?.as_i64()?.try_into().ok()
    }

    fn float(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_f64()
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    fn compound(&self, key: &str) -> Option<&Compound> {
        if let Value::Compound(inner) = self.get(key)? { Some(inner) } else { None }
    }

    fn compound_mut(&mut self, key: &str) -> Option<&mut Compound> {
        if let Value::Compound(inner) = self.get_mut(key)? { Some(inner) } else { None }
    }

    fn list(&self, key: &str) -> &[Value] {
        if let Some(Value::List(items)) = self.get(key) { items } else { &[] }
    }

    fn compounds_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Compound> {
        let items = if let Some(Value::List(items)) = self.get_mut(key) {
            items.as_mut_slice()
        } else {
            &mut []
        };
        items
            .iter_mut()
            .filter_map(|item| if let Value::Compound(inner) = item { Some(inner) } else { None })
    }

    fn point(&self, key: &str) -> Option<[f64; 3]> {
        let point = match self.get(key)? {
            Value::IntArray(numbers) => <[i32; 3]>::try_from(&numbers[..]).ok()?.map(f64::from),
            Value::List(numbers) if numbers.len() == 3 => {
                [numbers[0].as_f64()?, numbers[1].as_f64()?, numbers[2].as_f64()?]
            }
            _ => return None,
        };
        is_in_a_world(point).then_some(point)
    }

    fn cell_at(&self, [x, y, z]: [&str; 3]) -> Option<Pos> {
        Some(Pos::new(self.int(x)?, self.int(y)?, self.int(z)?))
            .filter(|cell| is_in_a_world(cell.corner()))
    }

    fn take_text(&mut self, key: &str) -> Option<String> {
        self.text(key)?;
        if let Value::String(text) = self.remove(key)? { Some(text) } else { None }
    }

    fn take_compound(&mut self, key: &str) -> Option<Compound> {
        self.compound(key)?;
        self.remove(key).and_then(into_compound)
    }

    fn take_compounds(&mut self, key: &str) -> Vec<Compound> {
        let Some(Value::List(items)) = self.remove(key) else { return Vec::new() };
        items.into_iter().filter_map(into_compound).collect()
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.insert(key.to_owned(), value.into());
    }
}

/// Keeps arithmetic on positions from files clear of overflow.
fn is_in_a_world(point: [f64; 3]) -> bool {
    point.iter().all(|value| value.abs() <= 2.0 * f64::from(super::WORLD_BORDER))
}

fn into_compound(value: Value) -> Option<Compound> {
    if let Value::Compound(compound) = value { Some(compound) } else { None }
}

/// A compound of these fields.
pub fn compound<const N: usize>(entries: [(&str, Value); N]) -> Compound {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A cell as the game stores a block's position.
pub fn int_array(cell: Pos) -> Value {
    Value::IntArray(IntArray::new(vec![cell.x, cell.y, cell.z]))
}

/// A point as the game stores an entity's position or motion.
pub fn doubles(point: [f64; 3]) -> Value {
    Value::List(point.map(Value::Double).into())
}

/// Serializes with keys in order, so that equal data gives equal bytes.
pub struct Sorted<'a, T>(pub &'a T);

impl<'a> Sorted<'a, Compound> {
    /// The fields in the order of their keys.
    pub fn entries(&self) -> impl Iterator<Item = (&'a String, Sorted<'a, Value>)> + use<'a> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| *key);
        entries.into_iter().map(|(key, value)| (key, Sorted(value)))
    }
}

impl Serialize for Sorted<'_, Compound> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

impl Serialize for Sorted<'_, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Compound(compound) => Sorted(compound).serialize(serializer),
            Value::List(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Value::String(text) if !fits_a_string(text) => {
                let start: String = text.chars().take(20).collect();
                Err(S::Error::custom(format!(
                    "the text `{start}...` is longer than the game's limit of 65,535 bytes"
                )))
            }
            plain => plain.serialize(serializer),
        }
    }
}

/// A string's length is 16 bits, and the library cuts a longer one's without a word. Java spells
/// NUL in two bytes, and each half of a surrogate pair in three.
pub fn fits_a_string(text: &str) -> bool {
    let bytes =
        |unit: u16| 1 + usize::from(!(1..0x80).contains(&unit)) + usize::from(unit >= 0x800);
    text.len() < 1 << 15 || text.encode_utf16().map(bytes).sum::<usize>() < 1 << 16
}
