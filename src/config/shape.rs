//! What may be written where: the description that key checks, `--set` and schemas share.

use std::sync::LazyLock;

use super::{KeyOptions, integer};

/// What may be written for one value.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Whatever is written, with any keys below it.
    Any,
    /// An entry with nothing in it.
    Nothing,
    Boolean,
    Text,
    /// With its least and greatest value.
    Integer(i64, i64),
    Number(f64, f64),
    /// A number from 0 to this, which may end in `%`.
    Percent(f64),
    /// One whole number or two.
    Range,
    Word(Vec<&'static str>),
    List(Box<Shape>),
    /// A map whose keys are the designer's. `--set` may add entries only to an open one.
    Named {
        entry: Box<Shape>,
        is_open: bool,
    },
    /// A map whose keys are declared.
    Keys(KeySet),
    Either(Vec<Shape>),
}

/// The declared keys of a map.
#[derive(Clone, Debug)]
pub(crate) struct KeySet {
    /// Its name among a schema's definitions, if it has one.
    pub name: Option<&'static str>,
    pub keys: Vec<Key>,
    pub options: KeyOptions,
}

/// One declared key.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    /// Its doc comment.
    pub about: &'static str,
    pub shape: Shape,
    pub is_required: bool,
    pub any_case: bool,
    pub default: Option<serde_json::Value>,
}

/// A range in the form of a map.
pub(super) static RANGE_MAP: LazyLock<Shape> = LazyLock::new(|| {
    let mut ends = KeySet::new(KeyOptions::USUAL);
    ends.add("min", "", integer(i32::MIN..=i32::MAX));
    ends.add("max", "", integer(i32::MIN..=i32::MAX));
    Shape::Keys(ends)
});

impl Shape {
    pub fn list(item: Shape) -> Shape {
        Shape::List(item.into())
    }

    pub fn one_or_many(item: Shape) -> Shape {
        Shape::Either(vec![Shape::list(item.clone()), item])
    }

    /// The form that it has when it is written as a map: [`Shape::Named`] or [`Shape::Keys`].
    pub(super) fn as_map(&self) -> Option<&Shape> {
        match self {
            Shape::Named { .. } | Shape::Keys(_) => Some(self),
            Shape::Range => Some(&RANGE_MAP),
            Shape::Either(forms) => forms.iter().find_map(Shape::as_map),
            _ => None,
        }
    }

    /// The shape of its items when it is written as a list.
    pub(super) fn item(&self) -> Option<&Shape> {
        match self {
            Shape::List(item) => Some(item),
            Shape::Either(forms) => forms.iter().find_map(Shape::item),
            _ => None,
        }
    }

    pub fn key_set(&self) -> Option<&KeySet> {
        if let Some(Shape::Keys(set)) = self.as_map() { Some(set) } else { None }
    }

    /// The shape of one of its declared keys.
    pub fn under(&self, name: &str) -> Option<&Shape> {
        Some(&self.key_set()?.find(name)?.shape)
    }

    pub fn key_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.key_set().into_iter().flat_map(|set| &set.keys).map(|key| key.name)
    }
}

impl KeySet {
    pub fn new(options: KeyOptions) -> KeySet {
        KeySet { name: None, keys: Vec::new(), options }
    }

    pub(super) fn find(&self, name: &str) -> Option<&Key> {
        self.keys
            .iter()
            .find(|key| key.name == name || key.any_case && key.name.eq_ignore_ascii_case(name))
    }

    pub fn is_server_only(&self, name: &str) -> bool {
        self.options.server_only.contains(&name)
    }
}
