//! What happens in a dungeon run.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Action, BackupState, Ending, State};
use crate::diagnostic::counted;
use crate::seed::Seed;
use crate::simulate::units::{number, word};

/// Players count from 0. None of these can be cancelled.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all_fields = "camelCase")]
pub enum Event {
    /// `dg build --seed` with this seed gives the same dungeon.
    InstanceCreate {
        /// The layout's seed.
        seed: Seed,
        /// How many rooms it has, without caps.
        rooms: u32,
    },
    /// The seed gives no layout, so the run is not played.
    LayoutFail {
        /// The layout's seed.
        seed: Seed,
        /// What the solver said.
        reason: String,
    },
    /// `lobby` is where a player who goes back to the overworld is put, if the config says.
    StateChange {
        /// The player's number, from 0.
        player: usize,
        /// What it was.
        from: State,
        /// What it becomes.
        to: State,
        /// What happened to the player.
        reason: Action,
        /// The config's `lobby`, on a return to the overworld.
        lobby: Option<Arc<str>>,
    },
    /// A backup is made, or changes its state.
    InventoryBackup {
        /// The player's number, from 0.
        player: usize,
        /// The backup's new state.
        state: BackupState,
    },
    /// A player gets their backed-up inventory again.
    InventoryRestore {
        /// The player's number, from 0.
        player: usize,
    },
    /// `index` is the room's place in the plan.
    RoomEnter {
        /// The room's name.
        room: Arc<str>,
        /// Its place in the plan.
        index: usize,
    },
    /// The party passes a checkpoint.
    Checkpoint {
        /// The room's name.
        room: Arc<str>,
    },
    /// A player empties a container.
    ChestOpen {
        /// The player's number, from 0.
        player: usize,
        /// Each stack's id and count.
        items: Vec<(String, u8)>,
    },
    /// A mob appears.
    MobSpawn {
        /// The mob's name.
        mob: Arc<str>,
        /// Whether it is the boss.
        boss: bool,
        /// What it starts with.
        health: f32,
    },
    /// A mob dies.
    MobDeath {
        /// The mob's name.
        mob: Arc<str>,
        /// Whether it is the boss.
        boss: bool,
        /// Whether it blew itself up.
        exploded: bool,
    },
    /// A player is killed.
    PlayerDeath {
        /// The player's number, from 0.
        player: usize,
        /// The mob that dealt the last blow.
        killer: Arc<str>,
    },
    /// A player who died drops what they carried.
    ItemsDrop {
        /// The player's number, from 0.
        player: usize,
        /// How many items.
        count: u64,
    },
    /// A player picks up what they dropped.
    ItemsRecover {
        /// The player's number, from 0.
        player: usize,
        /// How many items.
        count: u64,
    },
    /// At the checkpoint in that room, or with none, at the spawn.
    Respawn {
        /// The player's number, from 0.
        player: usize,
        /// The room of the last checkpoint that they passed.
        checkpoint: Option<Arc<str>>,
    },
    /// The commands are logged, never run.
    Reward {
        /// The player's number, from 0.
        player: usize,
        /// From `rewards.vault`.
        money: f64,
        /// From `rewards.playerPoints`.
        points: f64,
        /// From `rewards.consoleCommands`.
        commands: Vec<String>,
    },
    /// The run is over.
    InstanceEnd {
        /// How it ended.
        outcome: Ending,
    },
    /// The dungeon is removed from the server.
    InstanceDestroy,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::InstanceCreate { seed, rooms } => {
                write!(
                    f,
                    "A dungeon of {} is laid out from the seed {seed}.",
                    counted(rooms, "room")
                )
            }
            Event::LayoutFail { seed, reason } => {
                write!(f, "The seed {seed} gives no layout: {reason}.")
            }
            Event::StateChange { player, to, reason, .. } => {
                let deed = match (reason, to) {
                    (Action::Enter, _) => "enters the dungeon",
                    (Action::Finish, _) => "finishes, and is back in the overworld",
                    (Action::Leave, _) => "leaves for the overworld",
                    (Action::Quit, _) => "quits",
                    (Action::Join, State::Dungeon) => "joins, and is back in the dungeon",
                    (Action::Join, _) => "joins, and stays outside",
                    _ => "goes offline as the server crashes",
                };
                write!(f, "Player {player} {deed}.")
            }
            Event::InventoryBackup { player, state } => {
                write!(f, "  Player {player}'s backup is {}.", word(state))
            }
            Event::InventoryRestore { player } => {
                write!(f, "  Player {player}'s inventory is restored.")
            }
            Event::RoomEnter { room, .. } => write!(f, "The party enters {room}."),
            Event::Checkpoint { .. } => write!(f, "  They touch a checkpoint."),
            Event::ChestOpen { player, items } if items.is_empty() => {
                write!(f, "  Player {player} opens a chest, and takes nothing.")
            }
            Event::ChestOpen { player, items } => {
                let items =
                    Vec::from_iter(items.iter().map(|(item, count)| format!("{count} {item}")));
                write!(f, "  Player {player} opens a chest: {}.", items.join(", "))
            }
            Event::MobSpawn { mob, boss, health } => {
                let title = if *boss { "The boss " } else { "" };
                write!(f, "  {title}{mob} attacks with {} health.", number((*health).into()))
            }
            Event::MobDeath { mob, exploded, .. } => {
                write!(f, "  {mob} {}.", if *exploded { "explodes" } else { "dies" })
            }
            Event::PlayerDeath { player, killer } => {
                write!(f, "  Player {player} is killed by {killer}.")
            }
            Event::ItemsDrop { player, count } => {
                write!(f, "  Player {player} drops {}.", counted(count, "item"))
            }
            Event::ItemsRecover { player, count } => {
                write!(f, "  Player {player} picks up their {}.", counted(count, "item"))
            }
            Event::Respawn { player, checkpoint: None } => {
                write!(f, "  Player {player} respawns at the spawn.")
            }
            Event::Respawn { player, checkpoint: Some(room) } => {
                write!(f, "  Player {player} respawns at the checkpoint in {room}.")
            }
            Event::Reward { player, money, points, .. } => {
                write!(
                    f,
                    "  Player {player} is paid {} money and {} points.",
                    number(*money),
                    number(*points)
                )
            }
            Event::InstanceEnd { outcome } => {
                write!(f, "The run ends: {}.", outcome.label().to_lowercase())
            }
            Event::InstanceDestroy => write!(f, "The instance is cleaned up."),
        }
    }
}
