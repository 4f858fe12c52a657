//! The one state machine that holds a player, and with them their inventory and its backup.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::simulate::{MINUTE, Ticks};

/// How long a player who quit may stay away and still get back in, and how long an empty instance
/// is kept.
pub const GRACE: Ticks = 5 * MINUTE;

/// Counts, by the item's number.
pub type Inventory = BTreeMap<usize, u64>;

/// The two settings that decide what becomes of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InventoryRules {
    /// Whether the inventory is backed up on entry and restored on exit.
    pub deep_clone: bool,
    /// Whether it survives a death.
    pub keep_on_death: bool,
}

/// Where a player is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum State {
    /// On the server, outside the dungeon.
    #[default]
    Overworld,
    /// Inside the dungeon.
    Dungeon,
    /// Not on the server.
    Offline,
}

/// Whether a backup's owner is still in the dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum BackupState {
    /// Its owner has entered, and has not got it back yet.
    Active,
    /// The server went down while it was active.
    PendingRestore,
}

/// What a player carried on entering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InventoryBackup {
    /// Whether the server has gone down since.
    pub state: BackupState,
    /// What is given back on leaving.
    pub items: Inventory,
}

/// What can happen to a player. One that makes no sense in their state does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Action {
    /// They go into the dungeon.
    Enter,
    /// A checkpoint, by any number that names it.
    Touch(usize),
    /// They take items.
    PickUp {
        /// The item's number.
        item: usize,
        /// How many they take.
        count: u64,
    },
    /// They are killed.
    Die,
    /// They complete the dungeon.
    Finish,
    /// They go out before the end.
    Leave,
    /// They log off.
    Quit,
    /// They log on.
    Join,
    /// The instance ends while they are away, so that there is nothing to go back to.
    Close,
    /// The server goes down.
    Crash,
}

/// What an action did to a player's items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemEffect {
    /// Their items and their backup stay as they are.
    None,
    /// Their inventory was copied to a backup.
    BackedUp,
    /// The backup replaced the inventory, and is deleted.
    Restored,
    /// Their backup is kept until they join again.
    AwaitsRestore,
    /// They lost these items where they died.
    Dropped(Inventory),
}

/// One player, whom only [`Player::apply`] changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    state: State,
    inventory: Inventory,
    backup: Option<InventoryBackup>,
    checkpoint: Option<usize>,
    /// The last tick at which joining puts them back in the dungeon.
    may_return_until: Option<Ticks>,
    wins: u64,
}

impl Player {
    /// Online, in the overworld.
    pub fn new(inventory: Inventory) -> Player {
        Player { inventory, ..Player::default() }
    }

    /// Where they are.
    pub fn state(&self) -> State {
        self.state
    }

    /// What they carry.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// What they have yet to get back.
    pub fn backup(&self) -> Option<&InventoryBackup> {
        self.backup.as_ref()
    }

    /// Where they respawn. With none, it is the dungeon's spawn.
    pub fn checkpoint(&self) -> Option<usize> {
        self.checkpoint
    }

    /// The dungeons that they have finished.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// Takes one step of the state machine.
    pub fn apply(&mut self, action: Action, now: Ticks, rules: InventoryRules) -> ItemEffect {
        match (self.state, action) {
            (State::Overworld, Action::Enter) => {
                self.checkpoint = None;
                return self.enter(rules);
            }
            (State::Overworld | State::Dungeon, Action::PickUp { item, count }) => {
                *self.inventory.entry(item).or_default() += count;
            }
            (State::Dungeon, Action::Touch(checkpoint)) => self.checkpoint = Some(checkpoint),
            (State::Dungeon, Action::Die) if !rules.keep_on_death => {
                return ItemEffect::Dropped(std::mem::take(&mut self.inventory));
            }
            (State::Dungeon, Action::Finish | Action::Leave) => {
                self.wins += u64::from(action == Action::Finish);
                return self.restore(State::Overworld);
            }
            (State::Dungeon, Action::Quit) => {
                self.may_return_until = Some(now + GRACE);
                return self.restore(State::Offline);
            }
            (State::Overworld, Action::Quit) => self.state = State::Offline,
            (State::Offline, Action::Join) => {
                let returns = self.may_return_until.take().is_some_and(|until| now <= until);
                return if returns { self.enter(rules) } else { self.restore(State::Overworld) };
            }
            (_, Action::Close) => self.may_return_until = None,
            (_, Action::Crash) => {
                self.state = State::Offline;
                self.may_return_until = None;
                if let Some(backup) =
                    self.backup.as_mut().filter(|backup| backup.state == BackupState::Active)
                {
                    backup.state = BackupState::PendingRestore;
                    return ItemEffect::AwaitsRestore;
                }
            }
            _ => {}
        }
        ItemEffect::None
    }

    fn enter(&mut self, rules: InventoryRules) -> ItemEffect {
        self.state = State::Dungeon;
        self.backup = rules
            .deep_clone
            .then(|| InventoryBackup { state: BackupState::Active, items: self.inventory.clone() });
        if rules.deep_clone { ItemEffect::BackedUp } else { ItemEffect::None }
    }

    fn restore(&mut self, state: State) -> ItemEffect {
        self.state = state;
        let Some(backup) = self.backup.take() else { return ItemEffect::None };
        self.inventory = backup.items;
        ItemEffect::Restored
    }
}
