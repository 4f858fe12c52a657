//! Declares the keys of a map.

use std::marker::PhantomData;

use super::shape::{Key, KeySet};
use super::{Node, Reader, Shape};
use crate::diagnostic::Diagnostics;

/// In place of a key's name: the field's own keys stand in the same map as the others.
pub(crate) const INLINE: &str = "";

/// Declares structs that are read from maps. Each field is one key, written as `field: Type =
/// "name" => reader`.
///
/// That line gives the key its reading, its default, `--set`, "did you mean" and its entry in the
/// JSON Schema, where the doc comment is its description. A struct that holds nodes takes the
/// lifetime `'a`. A `where (..)` after its name sets fields of its [`KeyOptions`].
macro_rules! keys {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(<$lifetime:lifetime>)? $(where ($($option:ident = $choice:expr),+))? {
            $($(#[doc = $about:literal])* $access:vis $field:ident: $type:ty = $key:expr => $reader:expr,)*
        }
    )*) => {$(
        $(#[$attribute])*
        $visibility struct $name $(<$lifetime>)? {
            $($(#[doc = $about])* $access $field: $type,)*
        }

        impl<'a> $crate::config::Keys<'a> for $name $(<$lifetime>)? {
            const NAME: &'static str = stringify!($name);
            $(const OPTIONS: $crate::config::KeyOptions =
                $crate::config::KeyOptions { $($option: $choice,)+ ..$crate::config::KeyOptions::USUAL };)?

            fn describe(set: &mut $crate::config::KeySet) {
                $(set.add::<$type>($key, concat!($($about),*), $reader);)*
            }

            fn from_values(
                values: $crate::config::Values<'a>,
                faults: &mut $crate::diagnostic::Diagnostics,
            ) -> Option<Self> {
                // Every key is read before any is missed, so that one fault does not hide the next.
                $(let $field = values.read::<$type>($key, Self::OPTIONS, $reader, faults);)*
                Some(Self { $($field: $field?,)* })
            }
        }
    )*};
}
pub(crate) use keys;

/// A struct that [`keys!`] declared.
pub(crate) trait Keys<'a>: Sized {
    const NAME: &'static str;
    const OPTIONS: KeyOptions = KeyOptions::USUAL;

    /// Adds its keys to those of a map.
    fn describe(set: &mut KeySet);

    /// `None` if a required key is missing or faulty.
    fn from_values(values: Values<'a>, faults: &mut Diagnostics) -> Option<Self>;

    fn shape() -> Shape {
        Shape::Keys(KeySet { name: Some(Self::NAME), ..KeySet::new(Self::OPTIONS).with::<Self>() })
    }

    /// Reads a map. [`Shape::unknown_keys`] names the keys in it that nothing reads.
    fn read(node: Node<'a>, faults: &mut Diagnostics) -> Option<Self> {
        match Self::OPTIONS.shorthand {
            _ if node.is_map() || node.is_null() => Self::from_values(Values::Map(node), faults),
            Some(key) => Self::from_values(Values::Only(key, node), faults),
            None => {
                let names = Vec::from_iter(Self::shape().key_names()).join(", ");
                faults.push(node.expected("a map").help(format!("its keys are {names}")));
                None
            }
        }
    }

    /// Every default. `None` if a key is required.
    fn defaults() -> Option<Self> {
        Self::from_values(Values::Empty, &mut Diagnostics::default())
    }

    /// Reads a map in which no key is required. What is left out or faulty has its default.
    fn read_or_defaults(node: Option<Node<'a>>, faults: &mut Diagnostics) -> Self {
        node.and_then(|node| Self::read(node, faults))
            .or_else(Self::defaults)
            .expect("no key is required")
    }
}

/// How a map differs from the usual.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyOptions {
    /// Keys that only a server's plugin or mod reads, and which get no warning.
    pub server_only: &'static [&'static str],
    /// The key that a plain value, written in place of the map, stands for.
    pub shorthand: Option<&'static str>,
    /// Whether keys match in any letter case.
    pub any_case: bool,
    /// Whether an unknown key is an error rather than a warning.
    pub is_strict: bool,
}

impl KeyOptions {
    pub const USUAL: KeyOptions =
        KeyOptions { server_only: &[], shorthand: None, any_case: false, is_strict: false };
}

/// Where the values of a struct's keys come from.
#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    Map(Node<'a>),
    /// One key has this value, and the others are left out.
    Only(&'static str, Node<'a>),
    Empty,
}

impl<'a> Values<'a> {
    /// The value of one key, or its fallback.
    pub fn read<T>(
        self,
        key: &str,
        options: KeyOptions,
        reader: impl Reader<'a, Value = T>,
        faults: &mut Diagnostics,
    ) -> Option<T> {
        let node = match self {
            Values::Map(map) if key == INLINE => return reader.read(map, faults),
            Values::Map(map) if options.any_case => map.get_in_any_case(key),
            Values::Map(map) => map.get(key),
            Values::Only(only, node) => (only == key).then_some(node),
            Values::Empty => None,
        };
        let value = node.and_then(|node| reader.read(node, faults)).or_else(|| reader.fallback());
        if let (None, None, Values::Map(map)) = (&value, node, self) {
            faults.keep(map.require(key));
        }
        value
    }
}

impl KeySet {
    /// With the keys of `T` too.
    pub fn with<'a, T: Keys<'a>>(mut self) -> KeySet {
        T::describe(&mut self);
        self
    }

    /// Adds one key, or for [`INLINE`], those of the reader.
    pub fn add<'a, T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        reader: impl Reader<'a, Value = T>,
    ) {
        let shape = reader.shape();
        if name == INLINE {
            self.keys.extend(shape.key_set().into_iter().flat_map(|set| set.keys.iter().cloned()));
        } else {
            let is_required = reader.fallback().is_none();
            self.keys.push(Key {
                name,
                about,
                shape,
                is_required,
                any_case: self.options.any_case,
                default: reader.stated_default(),
            });
        }
    }
}

/// A map with the keys of `T`. It may be left out if none of them is required.
pub(crate) fn nested<'a, T: Keys<'a>>() -> impl Reader<'a, Value = T> {
    Nested(PhantomData)
}

struct Nested<T>(PhantomData<T>);

impl<'a, T: Keys<'a>> Reader<'a> for Nested<T> {
    type Value = T;
    fn shape(&self) -> Shape {
        T::shape()
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<T> {
        T::read(node, faults)
    }
    fn fallback(&self) -> Option<T> {
        T::defaults()
    }
}
