//! The sums that are kept of runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spawn_map::SpotId;
use crate::simulate::Ticks;
use crate::simulate::stats::{Earliest, Histogram, Ratio, mergeable};

mergeable! {
    /// A stalled invasion may still end, so `stalled` overlaps the other outcomes.
    #[derive(Copy)]
    pub struct Invasions {
        /// All that began.
        pub started: u64,
        /// Those whose mobs all died.
        pub completed: u64,
        /// Those whose time ran out.
        pub ended_early: u64,
        /// Those that could not go on.
        pub stalled: u64,
    }
}

mergeable! {
    /// `failed` counts a mob once for each second in which no method finds it a cell.
    #[derive(Copy)]
    pub struct Spawns {
        /// In a cell that the rule allows.
        pub normal: u64,
        /// Forced, after a wait.
        pub delayed: u64,
        /// As the secondary mob.
        pub secondary: u64,
        /// Those for which no cell was found.
        pub failed: u64,
    }
}

impl Spawns {
    pub(crate) fn appeared(&self) -> u64 {
        self.normal + self.delayed + self.secondary
    }
}

mergeable! {
    /// Ticks, and the number of spans that they are the sum of.
    #[derive(Copy)]
    pub struct Spans {
        /// Their total length.
        pub ticks: u64,
        /// How many there are.
        pub count: u64,
    }
}

impl Spans {
    pub(crate) fn add(&mut self, ticks: Ticks) {
        self.ticks += ticks;
        self.count += 1;
    }
}

/// What one run came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How many started, and how they ended.
    pub invasions: Invasions,
    /// How many mobs spawned, and by which method.
    pub spawns: Spawns,
    /// How many times a player died.
    pub player_deaths: u64,
    /// The time that players spent in the queue.
    pub queue_waits: Spans,
    /// From one start to a player's next.
    pub intervals: Spans,
    /// Of the invasions that ended.
    pub durations: Spans,
    /// On the whole server.
    pub peak_live_mobs: u64,
    /// Ticks for which spawning was put off because the spawner's budget was spent.
    pub deferred_ticks: u64,
    /// Players who were still in the queue when a run ended.
    pub queued_at_end: u64,
}

mergeable! {
    pub struct TemplateTally {
        pub invasions: Invasions,
        pub player_deaths: u64,
        pub durations: Histogram,
    }
}

mergeable! {
    pub struct SpawnableTally {
        pub spawns: Spawns,
        /// Those that could not reach the player, and those of them that were under cover.
        pub stuck: u64,
        pub stuck_under_cover: u64,
        /// For each [`super::Cause`], by the spot of the mob. One that never spawned is under spot
        /// 0.
        pub stalls: Vec<BTreeMap<SpotId, StallTally>>,
    }
}

mergeable! {
    pub struct StallTally {
        pub count: u64,
        pub tick: Earliest<Ticks>,
    }
}

/// What a player's line in the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Waiting,
    Eligible,
    Pending,
    Active,
    Stalled,
    Offline,
}

/// For each of the first players, each change of phase with its time on the world's clock.
pub type Timeline = Vec<Vec<(Ticks, Phase)>>;

mergeable! {
    /// Sums over runs.
    pub struct Tally {
        pub(super) runs: u64,
        pub(super) invasions: Invasions,
        pub(super) spawns: Spawns,
        pub(super) player_deaths: u64,
        pub(super) deferred_ticks: u64,
        pub(super) queued_at_end: u64,
        pub(super) queue_waits: Histogram,
        pub(super) intervals: Histogram,
        pub(super) durations: Histogram,
        pub(super) peak_mobs: Histogram,
        pub(super) server_peak_mobs: Histogram,
        pub(super) samples: Histogram,
        /// From being chosen to the first morning on which the player could be chosen again.
        pub(super) cycles: Spans,
        /// From the dawn on which an invasion took its slot to the first on which it was free, in
        /// whole days.
        pub(super) tenures: Spans,
        /// For each run that ends with stalled invasions in every slot, when the last invasion
        /// started.
        pub(super) gridlocks: Histogram,
        /// The players who were passed over, on each of some evenly spaced mornings.
        pub(super) queue_lengths: Vec<Ratio>,
        pub(super) templates: Vec<TemplateTally>,
        pub(super) spawnables: Vec<SpawnableTally>,
        /// The spawns on each spot.
        pub(super) spots: Vec<u64>,
        pub(super) timeline: Earliest<Timeline>,
    }
}
