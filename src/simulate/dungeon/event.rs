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
        seed: Seed,
        rooms: u32,
    },
    LayoutFail {
        seed: Seed,
        reason: String,
    },
    /// `lobby` is where a player who goes back to the overworld is put, if the config says.
    StateChange {
        player: usize,
        from: State,
        to: State,
        reason: Action,
        lobby: Option<Arc<str>>,
    },
    /// A backup is made, or changes its state.
    InventoryBackup {
        player: usize,
        state: BackupState,
    },
    InventoryRestore {
        player: usize,
    },
    /// `index` is the room's place in the plan.
    RoomEnter {
        room: Arc<str>,
        index: usize,
    },
    Checkpoint {
        room: Arc<str>,
    },
    ChestOpen {
        player: usize,
        items: Vec<(String, u8)>,
    },
    MobSpawn {
        mob: Arc<str>,
        boss: bool,
        health: f32,
    },
    MobDeath {
        mob: Arc<str>,
        boss: bool,
        exploded: bool,
    },
    PlayerDeath {
        player: usize,
        killer: Arc<str>,
    },
    ItemsDrop {
        player: usize,
        count: u64,
    },
    ItemsRecover {
        player: usize,
        count: u64,
    },
    /// At the checkpoint in that room, or with none, at the spawn.
    Respawn {
        player: usize,
        checkpoint: Option<Arc<str>>,
    },
    /// The commands are logged, never run.
    Reward {
        player: usize,
        money: f64,
        points: f64,
        commands: Vec<String>,
    },
    InstanceEnd {
        outcome: Ending,
    },
    InstanceDestroy,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::InstanceCreate { seed, rooms } => {
                write!(f, "A dungeon of {} is laid out from the seed {seed}.", counted(rooms, "room"))
            }
            Event::LayoutFail { seed, reason } => write!(f, "The seed {seed} gives no layout: {reason}."),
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
            Event::InventoryBackup { player, state } => write!(f, "  Player {player}'s backup is {}.", word(state)),
            Event::InventoryRestore { player } => write!(f, "  Player {player}'s inventory is restored."),
            Event::RoomEnter { room, .. } => write!(f, "The party enters {room}."),
            Event::Checkpoint { .. } => write!(f, "  They touch a checkpoint."),
            Event::ChestOpen { player, items } if items.is_empty() => {
                write!(f, "  Player {player} opens a chest, and takes nothing.")
            }
            Event::ChestOpen { player, items } => {
                let items = Vec::from_iter(items.iter().map(|(item, count)| format!("{count} {item}")));
                write!(f, "  Player {player} opens a chest: {}.", items.join(", "))
            }
            Event::MobSpawn { mob, boss, health } => {
                let title = if *boss { "The boss " } else { "" };
                write!(f, "  {title}{mob} attacks with {} health.", number((*health).into()))
            }
            Event::MobDeath { mob, exploded, .. } => {
                write!(f, "  {mob} {}.", if *exploded { "explodes" } else { "dies" })
            }
            Event::PlayerDeath { player, killer } => write!(f, "  Player {player} is killed by {killer}."),
            Event::ItemsDrop { player, count } => write!(f, "  Player {player} drops {}.", counted(count, "item")),
            Event::ItemsRecover { player, count } => {
                write!(f, "  Player {player} picks up their {}.", counted(count, "item"))
            }
            Event::Respawn { player, checkpoint: None } => write!(f, "  Player {player} respawns at the spawn."),
            Event::Respawn { player, checkpoint: Some(room) } => {
                write!(f, "  Player {player} respawns at the checkpoint in {room}.")
            }
            Event::Reward { player, money, points, .. } => {
                write!(f, "  Player {player} is paid {} money and {} points.", number(*money), number(*points))
            }
            Event::InstanceEnd { outcome } => write!(f, "The run ends: {}.", outcome.label().to_lowercase()),
            Event::InstanceDestroy => write!(f, "The instance is cleaned up."),
        }
    }
}
