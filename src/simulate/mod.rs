//! Simulated runs of towers, invasions and dungeons.
//!
//! A [`Simulation`] plays one run. A [`Study`] plays many in parallel, for one design or for the
//! variants of a sweep, and keeps only whole-number sums of them. Such sums are the same in any
//! order, so [`Results`] do not depend on how threads or machines shared the work, and memory does
//! not grow with the number of runs.

pub mod combat;
pub mod dungeon;
pub mod invasion;
pub(crate) mod party;
mod results;
mod run;
pub(crate) mod shards;
pub mod stats;
mod study;
pub mod tower;
pub(crate) mod tune;
pub(crate) mod units;

use std::fmt::{Debug, Display};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use crate::minecraft::{DAY, MINUTE, SECOND, Ticks};
pub use crate::pack::Request;
pub use results::{Results, Sweep, SweptValue, Variant};
pub use run::{Chance, Events, Run, Verdict};
use stats::{Merge, Rank};
pub use study::{Length, Logs, Study};
pub use tune::{Trial, Tuning};
pub use units::Unit;

const NEVER: Ticks = Ticks::MAX;

/// A design that can be played.
pub trait Simulation: Sync + Sized + 'static {
    /// The word after `dg simulate`.
    const NAME: &'static str;
    /// How many runs are played unless the user says.
    const DEFAULT_RUNS: u64;
    /// Runs that a thread takes at a time: a few milliseconds' worth.
    const RUNS_PER_TASK: u64;
    /// What `--sweep` compares and `--target` aims at. The first is the headline rate, which
    /// `--precision` narrows.
    const METRICS: &'static [Metric<Self::Outcome>];
    /// The headings of [`Simulation::row`].
    const COLUMNS: &'static [&'static str];

    /// Serializes as a map with an `event` key, and displays as a sentence for `--replay`.
    type Event: Serialize + Display;
    /// What one run came to.
    type Outcome: 'static;
    /// Sums over runs, beyond the metrics.
    type Tally: Merge + Default + Send + Serialize + DeserializeOwned;
    /// What the summary must know of the design. Shards carry it, so that merging them needs no
    /// input file.
    type Facts: Serialize + DeserializeOwned;
    /// Serializes as a map, whose keys join those that every simulation has.
    type Summary: Serialize;

    /// Plays one run and adds it to `tally`. The result must not depend on whether anyone listens
    /// to the events.
    fn play(
        &self,
        run: Run,
        tally: &mut Self::Tally,
        events: &mut Events<Self::Event>,
    ) -> Self::Outcome;
    /// Orders runs from worst to best, for the players.
    fn rank(outcome: &Self::Outcome) -> Rank;
    /// The run's cells in `--csv`.
    fn row(&self, outcome: &Self::Outcome) -> Vec<String>;
    /// The files and folders that it was read from, which no output may replace.
    fn inputs(&self) -> Vec<PathBuf>;
    /// What its results record of it.
    fn basis(&self) -> Basis;
    /// What [`Simulation::summarize`] needs of it.
    fn facts(&self) -> Self::Facts;
    /// Gives the sums their names and meaning.
    fn summarize(facts: &Self::Facts, tally: &Self::Tally) -> Self::Summary;
    /// What the designer should know first.
    fn findings(summary: &Self::Summary) -> Vec<Finding>;
}

/// A figure that is one sum over runs divided by another, such as wins per run or stalls per
/// invasion.
pub struct Metric<Outcome> {
    /// Its key in JSON and in `--target`.
    pub name: &'static str,
    /// Its name in reports.
    pub label: &'static str,
    /// How it is shown.
    pub unit: Unit,
    /// What one run adds above and below the line.
    pub of: fn(&Outcome) -> (u64, u64),
}

/// What every result records of its design.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    /// How many players there are.
    pub players: u32,
    /// Tells designs apart, so that shards of different ones are never merged.
    pub fingerprint: String,
    /// What the model takes for granted, as sentences.
    pub assumptions: Vec<String>,
}

/// A digest of everything that decides a result. `design` must hold no paths, and no maps in random
/// order.
fn fingerprint(design: &impl Debug) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{design:?}").as_bytes()))
}

/// Something that a designer should know, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub level: Level,
    /// What was found, as a sentence.
    pub message: String,
    /// What to change, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
}

/// How much a finding matters, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Players will meet something broken.
    Problem,
    /// It works, but hardly as meant.
    Warning,
    /// Worth knowing, though nothing is wrong.
    Note,
}

impl Finding {
    pub(crate) fn new(level: Level, message: impl Into<String>) -> Finding {
        Finding { level, message: message.into(), advice: None }
    }

    pub(crate) fn advice(self, advice: impl Into<String>) -> Finding {
        Finding { advice: Some(advice.into()), ..self }
    }
}
