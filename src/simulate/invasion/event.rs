//! What happens in a run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::geometry::Pos;
use crate::simulate::Ticks;
use crate::simulate::units::percent;

/// Where a player is in the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    /// Their timer is running.
    Waiting,
    /// They are in the queue.
    Eligible,
    /// They were chosen, and their invasion starts at nightfall.
    Pending,
    /// Their invasion is under way.
    Active,
}

/// How a mob came to spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    /// In a cell that its own rule allows.
    Normal,
    /// Forced, in any light and after a wait.
    Delayed,
    /// The wave's secondary mob came in its place.
    Secondary,
}

/// Why an invasion does not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// A mob cannot get to the player.
    Unreachable,
    /// A mob has no legal cell to spawn in.
    NoCell,
    /// The player cannot kill a mob.
    Unbeatable,
}

impl Cause {
    pub(crate) const ALL: [Cause; 3] = [Cause::Unreachable, Cause::NoCell, Cause::Unbeatable];

    /// Follows the name of a mob.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Cause::Unreachable => "cannot reach the player",
            Cause::NoCell => "has no cell to spawn in",
            Cause::Unbeatable => "cannot be killed",
        }
    }
}

/// What a message or a command is sent for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Occasion {
    /// Ahead of the start.
    Warn,
    /// The invasion begins.
    Start,
    /// A share of its mobs is dead.
    Staged,
    /// Its time is up.
    EarlyEnd,
    /// It is over.
    End,
}

/// Something that happens to a player. A listener cannot cancel it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub kind: Happening,
    /// Counted from 0.
    pub player: u32,
}

/// Invasions and mobs go by the ids of their templates, and waves count from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event")]
pub enum Happening {
    /// The player moves on in the cycle.
    StateChange {
        /// What it was.
        from: State,
        /// What it becomes.
        to: State,
        /// The id of their invasion's template, if they have one.
        #[serde(skip_serializing_if = "Option::is_none")]
        invasion: Option<String>,
    },
    /// A wave begins to spawn.
    WaveStart {
        /// The wave's place in its template.
        wave: usize,
    },
    /// A mob appears.
    MobSpawn {
        /// The mob's name in the design.
        mob: String,
        /// The mob's cell.
        pos: Pos,
        /// Which way of spawning found that cell.
        how: Method,
        /// The wave's place in its template.
        wave: usize,
    },
    /// `progress` is the share of the invasion's mobs that are dead.
    MobDeath {
        /// The mob's name in the design.
        mob: String,
        /// Whether it blew itself up.
        exploded: bool,
        /// From 0 to 1.
        progress: f64,
    },
    /// A player is killed.
    PlayerDeath {
        /// The mob that dealt the last blow.
        by: String,
    },
    /// The player is told something.
    Message {
        /// What prompts it.
        kind: Occasion,
        /// As the design gives it.
        text: String,
    },
    /// It is never run.
    Command {
        /// What prompts it.
        kind: Occasion,
        /// As the design gives it.
        command: String,
    },
    /// `pos` is where the mob spawned, or the player's place if it did not.
    Stall {
        /// Why the invasion cannot go on.
        cause: Cause,
        /// The mob's name in the design.
        mob: String,
        /// The mob's cell.
        pos: Pos,
        /// The id of the invasion's template.
        invasion: String,
    },
    /// The player comes online.
    Login,
    /// The player goes offline.
    Logout,
    /// The clock jumps this many ticks, to the next morning.
    Sleep {
        /// How far the clock jumps.
        skipped: Ticks,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Player {} ", self.player)?;
        match &self.kind {
            Happening::StateChange { to, invasion, .. } => {
                match (to, invasion.as_deref().unwrap_or_default()) {
                    (State::Eligible, _) => write!(f, "joins the queue"),
                    (State::Pending, invasion) => write!(f, "is chosen for {invasion} tonight"),
                    (State::Active, invasion) => write!(f, "is invaded by {invasion}"),
                    (State::Waiting, invasion) => {
                        write!(f, "is rid of {invasion}, and gets a new timer")
                    }
                }
            }
            Happening::WaveStart { wave } => write!(f, "faces wave {}", wave + 1),
            Happening::MobSpawn { mob, pos, how, .. } => {
                let how = ["", ", forced", ", as a secondary mob"][*how as usize];
                write!(f, "is hunted by {mob} from {pos}{how}")
            }
            Happening::MobDeath { mob, exploded, progress } => {
                write!(
                    f,
                    "{} {mob} ({} done)",
                    if *exploded { "sets off" } else { "kills" },
                    percent(*progress)
                )
            }
            Happening::PlayerDeath { by } => write!(f, "is killed by {by}"),
            Happening::Message { text, .. } => write!(f, "is told: {text}"),
            Happening::Command { command, .. } => write!(f, "would run: {command}"),
            Happening::Stall { cause, mob, pos, invasion } => {
                write!(f, "is stalled in {invasion}: {mob} {}, at {pos}", cause.words())
            }
            Happening::Login => write!(f, "logs in"),
            Happening::Logout => write!(f, "logs out"),
            Happening::Sleep { skipped } => write!(f, "sleeps through {skipped} ticks"),
        }
    }
}
