//! What reads one value and describes it, and the ways to build one reader from another.

use std::ops::Deref;

use serde::Serialize;
use serde_json::Value as Json;

use super::{Node, Shape};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Reads one kind of value, and says what may be written for it.
///
/// A key is required unless its reader has a fallback. [`Reader::or`] and [`Reader::optional`] give
/// it one, and only [`Reader::map`] may follow them.
pub(crate) trait Reader<'a>: Sized {
    type Value;

    fn shape(&self) -> Shape;

    /// Records every fault in `node`, and gives `None` if they leave no value.
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<Self::Value>;

    /// The value of a key that is left out. It stands in for a faulty one too, so that reading can
    /// go on.
    fn fallback(&self) -> Option<Self::Value> {
        None
    }

    /// The fallback as the schema states it.
    fn stated_default(&self) -> Option<Json> {
        None
    }

    /// Gives the key a default.
    fn or(self, default: Self::Value) -> impl Reader<'a, Value = Self::Value>
    where
        Self::Value: Clone + Serialize,
    {
        Defaulted(self, default)
    }

    /// Gives `None` for a value that is left out or faulty.
    fn optional(self) -> impl Reader<'a, Value = Option<Self::Value>> {
        Optional(self)
    }

    /// Gives an empty value for one that is left out or faulty.
    fn or_empty(self) -> impl Reader<'a, Value = Self::Value>
    where
        Self::Value: Default,
    {
        self.optional().map(Option::unwrap_or_default)
    }

    /// Converts the value, and the fallback.
    fn map<T>(self, convert: impl Fn(Self::Value) -> T) -> impl Reader<'a, Value = T> {
        Mapped(self, convert)
    }

    /// Converts the value with a function that may refuse it.
    fn and_then<T>(
        self,
        convert: impl Fn(Self::Value, Node<'a>) -> Result<T, Diagnostic>,
    ) -> impl Reader<'a, Value = T> {
        self.checked(move |value, node, faults| faults.keep(convert(value, node)))
    }

    /// Converts the value with a function that may find several faults, or warn.
    fn checked<T>(
        self,
        check: impl Fn(Self::Value, Node<'a>, &mut Diagnostics) -> Option<T>,
    ) -> impl Reader<'a, Value = T> {
        self.wrapped(
            |shape| shape,
            move |inner, node, faults| check(inner.read(node, faults)?, node, faults),
        )
    }

    /// Adds a remedy to each fault.
    fn help(self, help: &'static str) -> impl Reader<'a, Value = Self::Value> {
        let read = move |inner: &Self, node, faults: &mut Diagnostics| {
            let mut own = Diagnostics::default();
            let value = inner.read(node, &mut own);
            faults.extend(own.into_iter().map(|fault| fault.help(help)));
            value
        };
        self.wrapped(|shape| shape, read)
    }

    /// Keeps the value's place, for checks that need other keys or files.
    fn written(self) -> impl Reader<'a, Value = Written<'a, Self::Value>> {
        self.and_then(|value, node| Ok(Written { value, node }))
    }

    /// A reader that calls this one, as a list's does for its items.
    fn wrapped<T>(
        self,
        shape: fn(Shape) -> Shape,
        read: impl Fn(&Self, Node<'a>, &mut Diagnostics) -> Option<T>,
    ) -> impl Reader<'a, Value = T> {
        Wrapped { inner: self, shape, read }
    }
}

/// A value, and where it is written.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a, T> {
    pub value: T,
    pub node: Node<'a>,
}

impl<T> Deref for Written<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// A reader from its two halves.
pub(crate) fn custom<'a, T>(
    shape: impl Fn() -> Shape,
    read: impl Fn(Node<'a>) -> Result<T, Diagnostic>,
) -> impl Reader<'a, Value = T> {
    Custom(shape, read)
}

/// A list. Its faulty items are left out.
pub(crate) fn list<'a, R: Reader<'a>>(item: R) -> impl Reader<'a, Value = Vec<R::Value>> {
    item.wrapped(Shape::list, |item, node, faults| {
        Some(read_each(item, faults.keep(node.items())?, faults))
    })
}

/// A list, or one item by itself.
pub(crate) fn one_or_many<'a, R: Reader<'a>>(item: R) -> impl Reader<'a, Value = Vec<R::Value>> {
    item.wrapped(Shape::one_or_many, |item, node, faults| {
        Some(read_each(item, node.one_or_many(), faults))
    })
}

/// The values of the `nodes` that are sound.
pub(crate) fn read_each<'a, R: Reader<'a>>(
    item: &R,
    nodes: Vec<Node<'a>>,
    faults: &mut Diagnostics,
) -> Vec<R::Value> {
    nodes.into_iter().filter_map(|node| item.read(node, faults)).collect()
}

/// The names and values of a map whose keys the designer chooses, in the file's order.
pub(crate) type Named<'a, T> = Vec<(Written<'a, String>, T)>;

/// A map that defines things by name. `--set` reaches only those that are there, since a new name
/// is likely a slip.
pub(crate) fn named<'a, R: Reader<'a>>(entry: R) -> impl Reader<'a, Value = Named<'a, R::Value>> {
    entry.wrapped(|entry| Shape::Named { entry: entry.into(), is_open: false }, read_named)
}

/// A map whose keys refer to things that are defined elsewhere, such as rooms. `--set` may add
/// entries.
pub(crate) fn keyed<'a, R: Reader<'a>>(entry: R) -> impl Reader<'a, Value = Named<'a, R::Value>> {
    entry.wrapped(|entry| Shape::Named { entry: entry.into(), is_open: true }, read_named)
}

fn read_named<'a, R: Reader<'a>>(
    entry: &R,
    node: Node<'a>,
    faults: &mut Diagnostics,
) -> Option<Named<'a, R::Value>> {
    let entries = faults.keep(node.entries())?.into_iter();
    let read =
        |(key, value)| super::text().written().read(key, faults).zip(entry.read(value, faults));
    Some(entries.filter_map(read).collect())
}

struct Custom<S, F>(S, F);

impl<'a, T, S: Fn() -> Shape, F: Fn(Node<'a>) -> Result<T, Diagnostic>> Reader<'a>
    for Custom<S, F>
{
    type Value = T;
    fn shape(&self) -> Shape {
        self.0()
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<T> {
        faults.keep(self.1(node))
    }
}

struct Wrapped<R, F> {
    inner: R,
    shape: fn(Shape) -> Shape,
    read: F,
}

impl<'a, T, R: Reader<'a>, F: Fn(&R, Node<'a>, &mut Diagnostics) -> Option<T>> Reader<'a>
    for Wrapped<R, F>
{
    type Value = T;
    fn shape(&self) -> Shape {
        (self.shape)(self.inner.shape())
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<T> {
        (self.read)(&self.inner, node, faults)
    }
}

struct Defaulted<R, T>(R, T);

impl<'a, T: Clone + Serialize, R: Reader<'a, Value = T>> Reader<'a> for Defaulted<R, T> {
    type Value = T;
    fn shape(&self) -> Shape {
        self.0.shape()
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<T> {
        self.0.read(node, faults)
    }
    fn fallback(&self) -> Option<T> {
        Some(self.1.clone())
    }
    fn stated_default(&self) -> Option<Json> {
        serde_json::to_value(&self.1).ok()
    }
}

struct Optional<R>(R);

impl<'a, R: Reader<'a>> Reader<'a> for Optional<R> {
    type Value = Option<R::Value>;
    fn shape(&self) -> Shape {
        self.0.shape()
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<Self::Value> {
        Some(self.0.read(node, faults))
    }
    fn fallback(&self) -> Option<Self::Value> {
        Some(None)
    }
}

struct Mapped<R, F>(R, F);

impl<'a, T, R: Reader<'a>, F: Fn(R::Value) -> T> Reader<'a> for Mapped<R, F> {
    type Value = T;
    fn shape(&self) -> Shape {
        self.0.shape()
    }
    fn read(&self, node: Node<'a>, faults: &mut Diagnostics) -> Option<T> {
        self.0.read(node, faults).map(&self.1)
    }
    fn fallback(&self) -> Option<T> {
        self.0.fallback().map(&self.1)
    }
    fn stated_default(&self) -> Option<Json> {
        self.0.stated_default()
    }
}
