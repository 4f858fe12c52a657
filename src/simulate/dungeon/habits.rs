//! The `dungeon` section of `party.yml`: who enters, and what makes them leave.

use std::ops::RangeInclusive;

use crate::config::{Reader, keys, range, word_or};
use crate::pack::MAX_SECONDS;
use crate::simulate::run::chance_or;
use crate::simulate::units::{duration, percent};
use crate::simulate::{Chance, SECOND, Ticks};

/// Who enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Single,
    /// One player, and those who sneak beside them.
    Multi,
    Party,
}

const MODES: &[(&str, Mode)] =
    &[("single", Mode::Single), ("multi", Mode::Multi), ("party", Mode::Party)];

keys! {
    #[derive(Clone, Debug)]
    pub(in crate::simulate) struct DungeonHabits {
        /// Who enters.
        pub(super) mode: Mode = "mode" => word_or("party", MODES),
        /// The chance that a nearby player joins, in multi mode.
        pub sneak: Chance = "sneakChance" => chance_or(50.0),
        /// The chance that the party sees every other room before it takes the boss's door.
        pub explore: Chance = "exploreChance" => chance_or(50.0),
        /// The chance that a player leaves, at each of their deaths.
        pub leave: Chance = "leaveChance" => chance_or(25.0),
        /// The chance that a player who quit comes back.
        pub rejoin: Chance = "rejoinChance" => chance_or(50.0),
        /// How long they are away.
        pub time_away: RangeInclusive<Ticks> = "rejoinSeconds" => range(0..=MAX_SECONDS)
            .or(30..=600)
            .map(|seconds| seconds.start() * SECOND..=seconds.end() * SECOND),
        /// The chance that the server crashes, in each room.
        pub crash: Chance = "crashChance" => chance_or(0.0),
    }
}

impl DungeonHabits {
    pub fn assumptions(&self, quit: Chance) -> Vec<String> {
        let [sneak, explore, leave, rejoin, crash, quit] =
            [self.sneak, self.explore, self.leave, self.rejoin, self.crash, quit]
                .map(|odds| percent(odds.probability()));
        let [soonest, latest] =
            [self.time_away.start(), self.time_away.end()].map(|ticks| duration(*ticks as f64));
        vec![
            match self.mode {
                Mode::Single => "In single mode, one player enters.".to_owned(),
                Mode::Multi => {
                    format!(
                        "In multi mode, one player enters, and each other sneaks in {sneak} of the time."
                    )
                }
                Mode::Party => "In party mode, every player enters.".to_owned(),
            },
            format!(
                "The party walks together and tries doors at random; {explore} of parties see every room before the \
                 boss's. A player leaves after {leave} of their deaths."
            ),
            format!(
                "In each room, a player quits {quit} of the time and the server crashes {crash}. Of those who quit, \
                 {rejoin} join again, after {soonest} to {latest}."
            ),
        ]
    }
}
