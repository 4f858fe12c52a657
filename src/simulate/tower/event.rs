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
    Spawning,
    Combat,
    Rewards,
    Complete,
    EndRewards,
}

/// What a door promises of the room behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Reward {
    None,
    Shop,
    Boss,
    Artifacts,
    Coins,
}

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Cause {
    Completed,
    Death,
    PlayerQuit,
    Shutdown,
    /// It could not go on: a fight that nobody can win, or doors that a listener keeps shut.
    CutOff,
}

/// Players count from 0. A listener can cancel only the events that say so.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all_fields = "camelCase")]
pub enum Event {
    InstanceCreate {
        rooms: Vec<Arc<str>>,
    },
    /// No unused room fitted `position`, which follows `rooms`.
    SequenceFail {
        position: usize,
        rooms: Vec<Arc<str>>,
    },
    RoomStart {
        position: usize,
        room: Arc<str>,
        reward: Reward,
    },
    /// Told before the change applies.
    RoomStateChange {
        position: usize,
        room: Arc<str>,
        from: Phase,
        to: Phase,
    },
    /// Cancelling it keeps the mob from spawning. `point` is its place among the room's; the boss has none.
    MobSpawn {
        position: usize,
        mob: Arc<str>,
        boss: bool,
        point: Option<usize>,
        pos: Option<Pos>,
        health: f32,
        max_health: f32,
        damage: f32,
        armor: f32,
        speed: f32,
    },
    MobDeath {
        position: usize,
        mob: Arc<str>,
        exploded: bool,
    },
    PlayerDeath {
        position: usize,
        player: usize,
        killer: Arc<str>,
    },
    PlayerQuit {
        position: usize,
        player: usize,
    },
    ArtifactClaim {
        position: usize,
        player: usize,
        artifact: Arc<str>,
    },
    /// Each player gets `coins`.
    CoinDrop {
        position: usize,
        coins: u64,
    },
    ShopOffer {
        position: usize,
        items: Vec<Arc<str>>,
    },
    /// Cancelling it stops the sale.
    Purchase {
        position: usize,
        player: usize,
        item: Arc<str>,
        price: u64,
    },
    DoorsOpen {
        position: usize,
        rewards: Vec<Reward>,
    },
    /// Cancelling it keeps the party in the room, and a second later they try the next door.
    RoomDoorEnter {
        position: usize,
        door: u32,
        reward: Reward,
    },
    InstanceEnd {
        position: usize,
        cause: Cause,
    },
    EndChest {
        items: Vec<(String, u32)>,
    },
    /// `fallback` tells whether the party is sent to the fallback group.
    InstanceDestroy {
        fallback: bool,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::InstanceCreate { rooms } => write!(f, "The tower is {}.", rooms.join(", ")),
            Event::SequenceFail { position, rooms } => {
                write!(f, "Creation fails: after {}, no room is left for position {position}.", rooms.join(", "))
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
            Event::PlayerDeath { player, killer, .. } => write!(f, "  Player {player} is killed by {killer}."),
            Event::PlayerQuit { player, .. } => write!(f, "  Player {player} quits."),
            Event::ArtifactClaim { player, artifact, .. } => write!(f, "  Player {player} claims {artifact}."),
            Event::CoinDrop { coins, .. } => write!(f, "  Each player picks up {}.", counted(coins, "coin")),
            Event::ShopOffer { items, .. } if items.is_empty() => write!(f, "  The shop offers nothing."),
            Event::ShopOffer { items, .. } => write!(f, "  The shop offers {}.", items.join(", ")),
            Event::Purchase { player, item, price, .. } => {
                write!(f, "  Player {player} buys {item} for {}.", counted(price, "coin"))
            }
            Event::DoorsOpen { rewards, .. } => {
                write!(f, "  The doors open on {}.", Vec::from_iter(rewards.iter().map(word)).join(", "))
            }
            Event::RoomDoorEnter { door, reward, .. } => {
                write!(f, "  The party enters door {door}, for {}.", word(reward))
            }
            Event::InstanceEnd { cause, .. } => write!(f, "The instance ends: {}.", word(cause)),
            Event::EndChest { items } if items.is_empty() => write!(f, "  An end chest is empty."),
            Event::EndChest { items } => {
                let items = Vec::from_iter(items.iter().map(|(item, count)| format!("{count} {item}")));
                write!(f, "  An end chest holds {}.", items.join(", "))
            }
            Event::InstanceDestroy { fallback: true } => {
                write!(f, "The instance is destroyed, and the party is sent to the fallback group.")
            }
            Event::InstanceDestroy { fallback: false } => write!(f, "The instance is destroyed."),
        }
    }
}
