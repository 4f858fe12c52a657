//! The keys under `dungeonInstance` that say how a run of the dungeon goes: its time, its deaths
//! and its pay.

use std::sync::Arc;

use crate::config::{Reader, anything, boolean, integer, keys, nested, number, texts, word_or};
use crate::minecraft::{SECOND, Ticks};

/// The longest time that a key may give: about three years.
pub(crate) const MAX_SECONDS: Ticks = 100_000_000;

/// What becomes of a player who dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Respawn {
    /// They come back at the last checkpoint that they passed.
    Checkpoint,
    /// They leave the dungeon.
    Lobby,
    /// They stay, but fight no more.
    Spectator,
}

const RESPAWNS: &[(&str, Respawn)] = &[
    ("checkpoint", Respawn::Checkpoint),
    ("lobby", Respawn::Lobby),
    ("spectator", Respawn::Spectator),
];

keys! {
    /// How a run of a dungeon goes. Times are written in seconds, and held in ticks.
    #[derive(Clone, Debug)]
    pub struct RunSettings {
        /// The time limit of a run, in seconds. 0 is no limit.
        pub time_limit: Option<Ticks> = "time" =>
            seconds(0).map(|ticks| (ticks > 0).then_some(ticks)),
        /// Whether inventories are backed up on entry and restored on exit.
        pub deep_clone: bool = "deepCloneInventory" => boolean().or(false),
        /// What becomes of a player who dies.
        pub respawn: Respawn = "respawnMode" => word_or("checkpoint", RESPAWNS),
        /// The wait before a dead player respawns, in seconds.
        pub death_cooldown: Ticks = "deathCooldown" => seconds(15),
        /// Where players go when they leave, in any form that the server takes.
        pub lobby: Option<Arc<str>> = "lobby" =>
            anything().map(|lobby| lobby.text().ok().map(Arc::from)).or_empty(),
        /// What a win pays each player.
        pub rewards: WinRewards = "rewards" => nested(),
    }

    /// What a win pays each player.
    #[derive(Clone, Debug)]
    pub struct WinRewards {
        /// Money.
        pub money: Bounty = "vault" => nested(),
        /// Points.
        pub points: Bounty = "playerPoints" => nested(),
        /// Commands for the server's console. They are logged, and never run.
        pub commands: Vec<String> = "consoleCommands" => texts(),
    }

    /// What one currency pays for each kill.
    #[derive(Clone, Copy, Debug)]
    pub struct Bounty where (shorthand = Some("Boss"), any_case = true) {
        /// Paid for each mob.
        pub mob: f64 = "Mob" => number(0.0..=1e9).or(0.0),
        /// Paid for the boss.
        pub boss: f64 = "Boss" => number(0.0..=1e9).or(0.0),
    }
}

fn seconds<'a>(default: Ticks) -> impl Reader<'a, Value = Ticks> {
    integer(0..=MAX_SECONDS).or(default).map(|seconds| seconds * SECOND)
}

impl Bounty {
    /// The pay for the boss and for this many mobs.
    pub fn for_a_win(self, mobs_killed: u64) -> f64 {
        self.boss + self.mob * mobs_killed as f64
    }
}
