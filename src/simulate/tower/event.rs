//! What happens in a tower.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::counted;
use crate::geometry::Pos;
use crate::simulate::units::{number, word};

/// A room's phase. It starts in `Spawning`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Phase {
    /// Its mobs appear, in batches.
    Spawning,
    /// The party fights them.
    Combat,
    /// The party takes what the room gives.
    Rewards,
    /// The doors are open.
    Complete,
    /// The run is over, and the end chests are given.
    EndRewards,
}

/// What a door promises of the room behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Reward {
    /// Nothing, as in the first room.
    None,
    /// Things to buy.
    Shop,
    /// A boss fight.
    Boss,
    /// An artifact for each player.
    Artifacts,
    /// Coins for each player.
    Coins,
}

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Cause {
    /// The last room was cleared.
    Completed,
    /// Every player fell.
    Death,
    /// A player logged off.
    PlayerQuit,
    /// The server stopped.
    Shutdown,
    /// It could not go on: a fight that nobody can win, or doors that a listener keeps shut.
    CutOff,
}

/// Players count from 0. A listener can cancel only the events that say so.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all_fields = "camelCase")]
pub enum Event {
    /// A sequence is drawn, and the run begins.
    InstanceCreate {
        /// The rooms that were drawn, in order.
        rooms: Vec<Arc<str>>,
    },
    /// No unused room fitted `position`, which follows `rooms`.
    SequenceFail {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The rooms that were drawn, in order.
        rooms: Vec<Arc<str>>,
    },
    /// The party enters a room.
    RoomStart {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The room's name.
        room: Arc<str>,
        /// What the room behind the door gives.
        reward: Reward,
    },
    /// Told before the change applies.
    RoomStateChange {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The room's name.
        room: Arc<str>,
        /// What it was.
        from: Phase,
        /// What it becomes.
        to: Phase,
    },
    /// Cancelling it keeps the mob from spawning. `point` is its place among the room's; the boss
    /// has none.
    MobSpawn {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The mob's name in the design.
        mob: Arc<str>,
        /// Whether it is the boss.
        boss: bool,
        /// Its place among the room's spawn points.
        point: Option<usize>,
        /// Its cell in the blueprint, if there is one.
        pos: Option<Pos>,
        /// What it starts with, after scaling.
        health: f32,
        /// The most that it can have, after scaling.
        max_health: f32,
        /// Of one attack, after scaling.
        damage: f32,
        /// Armour points, after scaling.
        armor: f32,
        /// The `movement_speed` attribute, after scaling.
        speed: f32,
    },
    /// A mob dies.
    MobDeath {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The mob's name in the design.
        mob: Arc<str>,
        /// Whether it blew itself up.
        exploded: bool,
    },
    /// A player is killed.
    PlayerDeath {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The player's number, from 0.
        player: usize,
        /// The mob that dealt the last blow.
        killer: Arc<str>,
    },
    /// A player logs off.
    PlayerQuit {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The player's number, from 0.
        player: usize,
    },
    /// A player takes an artifact.
    ArtifactClaim {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The player's number, from 0.
        player: usize,
        /// Its name in `rewards.yml`.
        artifact: Arc<str>,
    },
    /// Each player gets `coins`.
    CoinDrop {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// After scaling.
        coins: u64,
    },
    /// A shop shows what it sells.
    ShopOffer {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// Their names in `rewards.yml`.
        items: Vec<Arc<str>>,
    },
    /// Cancelling it stops the sale.
    Purchase {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The player's number, from 0.
        player: usize,
        /// Its name in `rewards.yml`.
        item: Arc<str>,
        /// In coins.
        price: u64,
    },
    /// The room is complete, and its doors show what lies behind them.
    DoorsOpen {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// One for each door.
        rewards: Vec<Reward>,
    },
    /// Cancelling it keeps the party in the room, and a second later they try the next door.
    RoomDoorEnter {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// The door's number, from 0.
        door: u32,
        /// What the room behind the door gives.
        reward: Reward,
    },
    /// The run is over.
    InstanceEnd {
        /// The room's position in the sequence, from 0.
        position: usize,
        /// Why it ended.
        cause: Cause,
    },
    /// The party gets one end chest.
    EndChest {
        /// Each item's id and count.
        items: Vec<(String, u32)>,
    },
    /// `fallback` tells whether the party is sent to the fallback group.
    InstanceDestroy {
        /// Whether the party is sent to the fallback group.
        fallback: bool,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::InstanceCreate { rooms } => write!(f, "The tower is {}.", rooms.join(", ")),
            Event::SequenceFail { position, rooms } => {
                write!(
                    f,
                    "Creation fails: after {}, no room is left for position {position}.",
                    rooms.join(", ")
                )
            }
            Event::RoomStart { position, room, reward } => {
                write!(f, "Position {position}: {room} starts, with the reward {}.", word(reward))
            }
            Event::RoomStateChange { room, from, to, .. } => {
                write!(f, "  {room} goes from {} to {}.", word(from), word(to))
            }
            Event::MobSpawn { mob, boss, health, damage, .. } => {
                let [health, damage] = [*health, *damage].map(|figure| number(figure.into()));
                let title = if *boss { "The boss " } else { "" };
                write!(f, "  {title}{mob} spawns with {health} health and {damage} damage.")
            }
            Event::MobDeath { mob, exploded, .. } => {
                write!(f, "  {mob} {}.", if *exploded { "explodes" } else { "dies" })
            }
            Event::PlayerDeath { player, killer, .. } => {
                write!(f, "  Player {player} is killed by {killer}.")
            }
            Event::PlayerQuit { player, .. } => write!(f, "  Player {player} quits."),
            Event::ArtifactClaim { player, artifact, .. } => {
                write!(f, "  Player {player} claims {artifact}.")
            }
            Event::CoinDrop { coins, .. } => {
                write!(f, "  Each player picks up {}.", counted(coins, "coin"))
            }
            Event::ShopOffer { items, .. } if items.is_empty() => {
                write!(f, "  The shop offers nothing.")
            }
            Event::ShopOffer { items, .. } => write!(f, "  The shop offers {}.", items.join(", ")),
            Event::Purchase { player, item, price, .. } => {
                write!(f, "  Player {player} buys {item} for {}.", counted(price, "coin"))
            }
            Event::DoorsOpen { rewards, .. } => {
                write!(
                    f,
                    "  The doors open on {}.",
                    Vec::from_iter(rewards.iter().map(word)).join(", ")
                )
            }
            Event::RoomDoorEnter { door, reward, .. } => {
                write!(f, "  The party enters door {door}, for {}.", word(reward))
            }
            Event::InstanceEnd { cause, .. } => write!(f, "The instance ends: {}.", word(cause)),
            Event::EndChest { items } if items.is_empty() => write!(f, "  An end chest is empty."),
            Event::EndChest { items } => {
                let items =
                    Vec::from_iter(items.iter().map(|(item, count)| format!("{count} {item}")));
                write!(f, "  An end chest holds {}.", items.join(", "))
            }
            Event::InstanceDestroy { fallback: true } => {
                write!(f, "The instance is destroyed, and the party is sent to the fallback group.")
            }
            Event::InstanceDestroy { fallback: false } => write!(f, "The instance is destroyed."),
        }
    }
}
