//! What one run came to, and the sums over many.

use serde::Serialize;

use super::Cause;
use crate::simulate::Ticks;
use crate::simulate::stats::{Histogram, Trials, mergeable, slot};

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// In the last room: a win.
    Completed,
    /// Every player fell.
    Death,
    /// A player logged off.
    PlayerQuit,
    /// No sequence could be drawn, so nothing was played.
    #[default]
    SequenceFailed,
    /// The simulation stopped a run that could not go on.
    CutOff,
    /// `COMPLETED` before the last room.
    EndedEarly,
    /// The server stopped.
    Shutdown,
}

/// What one run came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Places in `rooms.yml`, as far as they could be drawn.
    pub sequence: Vec<usize>,
    /// Where it ended.
    pub position: usize,
    /// How many rooms were completed.
    pub rooms_cleared: u64,
    /// Until the instance ended.
    pub ticks: Ticks,
    /// This and the rest are for the whole party.
    pub coins: u64,
    /// In shops.
    pub coins_spent: u64,
    /// How many were claimed.
    pub artifacts: u64,
    /// The health that was lost to mobs.
    pub damage: f32,
}

mergeable! {
    /// Runs, by how they ended.
    pub struct Outcomes {
        /// The last room was cleared.
        pub completed: u64,
        /// Every player fell.
        pub death: u64,
        /// A player logged off.
        pub player_quit: u64,
        /// No sequence could be drawn.
        pub sequence_failed: u64,
        /// The run could not go on.
        pub cut_off: u64,
        /// Something outside ended it as completed.
        pub ended_early: u64,
        /// The server stopped.
        pub shutdown: u64,
    }
}

impl Outcomes {
    /// Each count, with what it is called.
    pub(crate) fn labelled(&self) -> [(&'static str, u64); 7] {
        [
            ("Completed", self.completed),
            ("Death", self.death),
            ("A player quit", self.player_quit),
            ("Creation failed", self.sequence_failed),
            ("Cut off", self.cut_off),
            ("Ended early", self.ended_early),
            ("Server shutdown", self.shutdown),
        ]
    }

    pub(crate) fn total(&self) -> u64 {
        self.labelled().iter().map(|(_, count)| count).sum()
    }
}

mergeable! {
    /// Each list follows the order of its file.
    pub struct Tally {
        pub(super) outcomes: Outcomes,
        pub(super) winning_ticks: Histogram,
        pub(super) coins: Histogram,
        pub(super) coins_spent: Histogram,
        pub(super) artifact_counts: Histogram,
        /// Deaths among the parties that got there.
        pub(super) positions: Vec<Trials>,
        pub(super) rooms: Vec<RoomTally>,
        /// Players killed by each kind of mob.
        pub(super) kills: Vec<u64>,
        pub(super) artifacts: Vec<ArtifactTally>,
        pub(super) shop: Vec<OfferTally>,
        pub(super) loot: Vec<u64>,
        /// By the number of players.
        pub(super) parties: Vec<PartyTally>,
    }
}

mergeable! {
    pub(super) struct RoomTally {
        pub deaths: Trials,
        pub cut_off: u64,
        pub ticks: Histogram,
        /// In hundredths of a point.
        pub damage: u64,
    }
}

mergeable! {
    pub(super) struct ArtifactTally {
        pub claimed: u64,
        /// Wins among the runs in which it was the first.
        pub as_first: Trials,
    }
}

mergeable! {
    pub(super) struct OfferTally {
        pub offered: u64,
        pub bought: u64,
    }
}

mergeable! {
    pub(super) struct PartyTally {
        pub wins: Trials,
        pub rooms_cleared: u64,
        pub winning_ticks: u64,
    }
}

impl Tally {
    pub(super) fn add_visit(
        &mut self,
        position: usize,
        room: usize,
        ticks: Ticks,
        damage: f32,
        end: Option<Cause>,
    ) {
        slot(&mut self.positions, position).add(end == Some(Cause::Death));
        let room = slot(&mut self.rooms, room);
        room.deaths.add(end == Some(Cause::Death));
        room.cut_off += u64::from(end == Some(Cause::CutOff));
        room.ticks.add(ticks);
        room.damage += u64::from((100.0 * damage) as u32);
    }

    pub(super) fn add_run(&mut self, outcome: &Outcome) {
        let outcomes = &mut self.outcomes;
        *match outcome.ending {
            Ending::Completed => &mut outcomes.completed,
            Ending::Death => &mut outcomes.death,
            Ending::PlayerQuit => &mut outcomes.player_quit,
            Ending::SequenceFailed => &mut outcomes.sequence_failed,
            Ending::CutOff => &mut outcomes.cut_off,
            Ending::EndedEarly => &mut outcomes.ended_early,
            Ending::Shutdown => &mut outcomes.shutdown,
        } += 1;
        if outcome.ending == Ending::Completed {
            self.winning_ticks.add(outcome.ticks);
        }
        if outcome.ending != Ending::SequenceFailed {
            self.coins.add(outcome.coins);
            self.coins_spent.add(outcome.coins_spent);
            self.artifact_counts.add(outcome.artifacts);
        }
    }

    pub(super) fn add_party(&mut self, players: usize, outcome: &Outcome) {
        let party = slot(&mut self.parties, players);
        let is_won = outcome.ending == Ending::Completed;
        party.wins.add(is_won);
        party.rooms_cleared += outcome.rooms_cleared;
        party.winning_ticks += if is_won { outcome.ticks } else { 0 };
    }
}
