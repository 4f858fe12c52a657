//! Counts different things without keeping them all.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Merge;

/// The count is exact below this, and past it has a standard error of about 1.6%.
const KEPT: usize = 4096;

/// The least of the hashes seen. The more different hashes there are, the closer to zero these
/// crowd.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distinct(BTreeSet<u64>);

impl Distinct {
    /// Counts a thing by its hash, which must be evenly spread.
    pub fn add(&mut self, hash: u64) {
        let is_kept = self.is_exact() || self.0.last().is_some_and(|greatest| hash < *greatest);
        if is_kept && self.0.insert(hash) && self.0.len() > KEPT {
            self.0.pop_last();
        }
    }

    /// Whether [`Distinct::count`] is a count rather than an estimate.
    pub fn is_exact(&self) -> bool {
        self.0.len() < KEPT
    }

    /// How many different hashes were added.
    pub fn count(&self) -> u64 {
        match self.0.last() {
            Some(&greatest) if !self.is_exact() => {
                ((KEPT - 1) as f64 * u64::MAX as f64 / greatest as f64) as u64
            }
            _ => self.0.len() as u64,
        }
    }
}

impl Merge for Distinct {
    fn merge(&mut self, other: Distinct) {
        other.0.into_iter().for_each(|hash| self.add(hash));
    }
}
