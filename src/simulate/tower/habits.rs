//! The `tower` section of `party.yml`: what the party chooses, and what cuts its run short.

use super::Cause;
use crate::diagnostic::Diagnostics;
use crate::simulate::sheet::{Sheet, optional};
use crate::simulate::{SECOND, Ticks};

#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    pub doors: DoorPolicy,
    pub shop: ShopPolicy,
    /// When something outside ends every instance that is still going, and as what.
    pub interruption: Option<(Ticks, Cause)>,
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

const DOOR_POLICIES: &[(&str, DoorPolicy)] =
    &[("random", DoorPolicy::Random), ("artifacts", DoorPolicy::Artifacts), ("coins", DoorPolicy::Coins)];
const SHOP_POLICIES: &[(&str, ShopPolicy)] =
    &[("priciest", ShopPolicy::Priciest), ("cheapest", ShopPolicy::Cheapest), ("never", ShopPolicy::Never)];
const CAUSES: &[(&str, Cause)] =
    &[("SHUTDOWN", Cause::Shutdown), ("COMPLETED", Cause::Completed), ("PLAYER_QUIT", Cause::PlayerQuit)];

impl Habits {
    pub fn read(sheet: &Sheet, faults: &mut Diagnostics) -> Habits {
        let seconds = optional(sheet.get("tower.endAfterSeconds"), 0, faults, |node| node.int_in(0..=1_000_000));
        let cause = optional(sheet.get("tower.endCause"), Cause::Shutdown, faults, |node| node.choice(CAUSES));
        Habits {
            doors: optional(sheet.get("tower.doors"), DoorPolicy::Random, faults, |node| node.choice(DOOR_POLICIES)),
            shop: optional(sheet.get("tower.shop"), ShopPolicy::Priciest, faults, |node| node.choice(SHOP_POLICIES)),
            interruption: (seconds > 0).then_some((seconds * SECOND, cause)),
        }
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
