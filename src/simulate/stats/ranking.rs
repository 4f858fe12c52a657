//! Finds the worst, median and best runs without keeping them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Merge;
use super::histogram::bucket_of;

/// How well a run went: by its tier, and within that by its points. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank {
    /// The kind of ending. A higher one is better, whatever the points.
    pub tier: u32,
    /// Orders the runs of one tier.
    pub points: i64,
}

impl Rank {
    /// A number in the same order, which ranks share only if their points are within 1%.
    fn class(self) -> i64 {
        (i64::from(self.tier) << 16)
            + self.points.signum() * bucket_of(self.points.unsigned_abs()) as i64
    }
}

/// Runs to look at with `--replay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct NotableRuns {
    /// The number of the run that went worst for the players.
    pub worst: u64,
    /// That of a middling run.
    pub median: u64,
    /// That of the run that went best.
    pub best: u64,
}

/// Runs of about the same rank. Ties go to the earlier run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Class {
    runs: u64,
    worst: (i64, u64),
    best: (Reverse<i64>, u64),
}

/// Runs in order of rank, with those that are nearly alike kept as one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking(BTreeMap<i64, Class>);

impl Ranking {
    /// Takes in one run.
    pub fn add(&mut self, run: u64, rank: Rank) {
        self.join(
            rank.class(),
            Class { runs: 1, worst: (rank.points, run), best: (Reverse(rank.points), run) },
        );
    }

    fn join(&mut self, key: i64, new: Class) {
        let class = self.0.entry(key).or_insert(Class { runs: 0, ..new });
        *class = Class {
            runs: class.runs + new.runs,
            worst: class.worst.min(new.worst),
            best: class.best.min(new.best),
        };
    }

    /// `None` if there were no runs.
    pub fn notable(&self) -> Option<NotableRuns> {
        let middle = self.0.values().map(|class| class.runs).sum::<u64>().div_ceil(2);
        let mut seen = 0;
        let median = self.0.values().find(|class| {
            seen += class.runs;
            seen >= middle
        })?;
        let worst = self.0.values().next()?;
        let best = self.0.values().next_back()?;
        Some(NotableRuns { worst: worst.worst.1, median: median.worst.1, best: best.best.1 })
    }
}

impl Merge for Ranking {
    fn merge(&mut self, other: Ranking) {
        other.0.into_iter().for_each(|(key, class)| self.join(key, class));
    }
}
