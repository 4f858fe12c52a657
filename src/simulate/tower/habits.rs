//! The `tower` section of `party.yml`: what the party chooses, and what cuts its run short.

use super::Cause;
use crate::config::{Reader, integer, keys, word_or};
use crate::simulate::{SECOND, Ticks};

keys! {
    #[derive(Clone, Copy, Debug)]
    pub(in crate::simulate) struct TowerHabits {
        /// The door that the party prefers.
        pub(super) doors: DoorPolicy = "doors" => word_or("random", DOOR_POLICIES),
        /// What a player buys first.
        pub(super) shop: ShopPolicy = "shop" => word_or("priciest", SHOP_POLICIES),
        /// When something outside ends every run that is still going, or 0 for never.
        end_after_seconds: Ticks = "endAfterSeconds" => integer(0..=1_000_000).or(0),
        /// What ends them then.
        end_cause: Cause = "endCause" => word_or("SHUTDOWN", CAUSES),
    }
}

/// The door that the party takes, if there is such a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DoorPolicy {
    Random,
    Artifacts,
    Coins,
}

/// The order in which a player buys what they can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ShopPolicy {
    Priciest,
    Cheapest,
    Never,
}

const DOOR_POLICIES: &[(&str, DoorPolicy)] = &[
    ("random", DoorPolicy::Random),
    ("artifacts", DoorPolicy::Artifacts),
    ("coins", DoorPolicy::Coins),
];
const SHOP_POLICIES: &[(&str, ShopPolicy)] = &[
    ("priciest", ShopPolicy::Priciest),
    ("cheapest", ShopPolicy::Cheapest),
    ("never", ShopPolicy::Never),
];
const CAUSES: &[(&str, Cause)] = &[
    ("SHUTDOWN", Cause::Shutdown),
    ("COMPLETED", Cause::Completed),
    ("PLAYER_QUIT", Cause::PlayerQuit),
];

impl TowerHabits {
    /// When something outside ends every instance that is still going, and as what.
    pub fn interruption(&self) -> Option<(Ticks, Cause)> {
        (self.end_after_seconds > 0).then_some((self.end_after_seconds * SECOND, self.end_cause))
    }

    pub fn assumption(&self) -> String {
        let door = match self.doors {
            DoorPolicy::Random => "a random door",
            DoorPolicy::Artifacts => "a door to artifacts where there is one",
            DoorPolicy::Coins => "a door to coins where there is one",
        };
        let purchase = match self.shop {
            ShopPolicy::Priciest => "the priciest offers that they can afford",
            ShopPolicy::Cheapest => "the cheapest offers first",
            ShopPolicy::Never => "nothing",
        };
        format!("The party takes {door}, and players buy {purchase}.")
    }
}
