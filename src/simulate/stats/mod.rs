//! Statistics in whole numbers, which merge exactly and in any order.

mod distinct;
mod estimate;
mod histogram;
mod ranking;

use std::collections::BTreeMap;

pub use distinct::Distinct;
pub use estimate::{Estimate, Pairing, Ratio};
pub use histogram::{Bin, Distribution, Histogram};
pub use ranking::{NotableRuns, Rank, Ranking};

/// A record of some runs that can take in the record of others. Order and grouping must make no
/// difference.
pub trait Merge {
    /// Adds the other record's runs to this one's.
    fn merge(&mut self, other: Self);
}

/// Declares a struct whose fields merge one by one, and which can be saved in a shard.
macro_rules! mergeable {
    ($(#[$about:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        $visibility struct $name {
            $($(#[$field_about])* $field_visibility $field: $kind,)*
        }

        impl $crate::simulate::stats::Merge for $name {
            fn merge(&mut self, other: Self) {
                $($crate::simulate::stats::Merge::merge(&mut self.$field, other.$field);)*
            }
        }
    };
}
pub(crate) use mergeable;

impl Merge for u64 {
    fn merge(&mut self, other: u64) {
        *self = self.saturating_add(other);
    }
}

impl Merge for u128 {
    fn merge(&mut self, other: u128) {
        *self = self.saturating_add(other);
    }
}

/// Item by item; the shorter list counts as padded with empty records.
impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: Vec<T>) {
        let mut others = other.into_iter();
        self.iter_mut().zip(others.by_ref()).for_each(|(mine, theirs)| mine.merge(theirs));
        self.extend(others);
    }
}

impl<K: Ord, T: Merge + Default> Merge for BTreeMap<K, T> {
    fn merge(&mut self, other: BTreeMap<K, T>) {
        other.into_iter().for_each(|(key, theirs)| self.entry(key).or_default().merge(theirs));
    }
}

/// The record at `index`, for which the list grows if need be.
#[inline]
pub(crate) fn slot<T: Default>(records: &mut Vec<T>, index: usize) -> &mut T {
    if index >= records.len() {
        records.resize_with(index + 1, T::default);
    }
    &mut records[index]
}

/// An example, taken from the earliest run that offers one.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Earliest<T>(Option<(u64, T)>);

impl<T> Default for Earliest<T> {
    fn default() -> Self {
        Earliest(None)
    }
}

impl<T> Earliest<T> {
    pub fn offer(&mut self, run: u64, example: impl FnOnce() -> T) {
        if self.0.as_ref().is_none_or(|(kept, _)| run < *kept) {
            self.0 = Some((run, example()));
        }
    }

    /// The run and its example.
    pub fn get(&self) -> Option<(u64, &T)> {
        self.0.as_ref().map(|(run, example)| (*run, example))
    }
}

impl<T> Merge for Earliest<T> {
    fn merge(&mut self, other: Self) {
        if let Some((run, example)) = other.0 {
            self.offer(run, || example);
        }
    }
}

/// `part / whole`, and 0 of nothing.
pub(crate) fn share(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// Each subject with its record, which is empty if [`slot`] never reached it.
pub(crate) fn recorded<S, T: Clone + Default>(
    subjects: impl IntoIterator<Item = S>,
    records: &[T],
) -> impl Iterator<Item = (S, T)> {
    subjects.into_iter().zip(records.iter().cloned().chain(std::iter::repeat_with(T::default)))
}

mergeable! {
    /// How often something happened, of the independent times that it could have.
    #[derive(Copy)]
    pub(crate) struct Trials {
        pub hits: u64,
        pub trials: u64,
    }
}

impl Trials {
    #[inline]
    pub fn add(&mut self, is_hit: bool) {
        self.hits += u64::from(is_hit);
        self.trials += 1;
    }

    pub fn rate(self) -> Estimate {
        Estimate::rate(self.hits, self.trials)
    }
}
