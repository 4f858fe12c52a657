//! Players apart from the party: dying, quitting, and finding their way back.

use rand::RngExt;

use super::explore::walking_time;
use super::{Expedition, Step};
use crate::pack::Respawn;
use crate::simulate::dungeon::{
    Action, BackupState, Ending, Event, GRACE, Inventory, ItemEffect, Player, State,
};
use crate::simulate::{MINUTE, Ticks};

/// The number of the item that stands for all that a player brings.
const GEAR: usize = usize::MAX;
/// How long the game keeps dropped items.
const DESPAWN: Ticks = 5 * MINUTE;

pub(super) struct Member {
    /// Among all the players, of whom some may not have entered.
    pub number: usize,
    pub player: Player,
    /// What they do next, while they are apart from the party.
    due: Option<(Ticks, Comeback)>,
    /// What they dropped, and when.
    drops: Option<(Ticks, Inventory)>,
    /// When their state last changed.
    since: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Comeback {
    Respawn,
    /// They reach the party.
    Arrive,
    Join,
}

impl Member {
    pub fn new(number: usize) -> Member {
        Member {
            number,
            player: Player::new(Inventory::from([(GEAR, 1)])),
            due: None,
            drops: None,
            since: 0,
        }
    }

    /// What they have, or will have once a pending backup is restored.
    fn belongings(&self) -> &Inventory {
        self.player.backup().map_or(self.player.inventory(), |backup| &backup.items)
    }

    pub fn has_gear(&self) -> bool {
        self.belongings().contains_key(&GEAR)
    }

    pub fn loot_count(&self) -> u64 {
        self.belongings().range(..GEAR).map(|(_, count)| count).sum()
    }

    /// Whether they will be back with the party if it waits.
    fn is_coming(&self) -> bool {
        self.due.is_some_and(|(tick, comeback)| {
            comeback != Comeback::Join || tick <= self.since + GRACE
        })
    }
}

impl Expedition<'_, '_> {
    /// Applies an action, and tells of what it changed.
    pub(super) fn act(&mut self, member: usize, action: Action) {
        let now = self.now;
        let settings = &self.dungeon.settings;
        let member = &mut self.members[member];
        let player = member.number;
        let from = member.player.state();
        let effect = member.player.apply(action, now, self.dungeon.inventory);
        let to = member.player.state();
        if from != to {
            let lobby = || {
                settings.lobby.clone().filter(|_| (from, to) == (State::Dungeon, State::Overworld))
            };
            self.events.tell(now, || Event::StateChange {
                player,
                from,
                to,
                reason: action,
                lobby: lobby(),
            });
            (member.since, member.due) = (now, None);
        }
        let event = match effect {
            ItemEffect::None => return,
            ItemEffect::BackedUp => Event::InventoryBackup { player, state: BackupState::Active },
            ItemEffect::AwaitsRestore => {
                Event::InventoryBackup { player, state: BackupState::PendingRestore }
            }
            ItemEffect::Restored => {
                self.tally.lifecycle.restores += 1;
                Event::InventoryRestore { player }
            }
            ItemEffect::Dropped(items) if items.is_empty() => return,
            ItemEffect::Dropped(items) => Event::ItemsDrop {
                player,
                count: member.drops.insert((now, items)).1.values().sum(),
            },
        };
        self.events.tell(now, || event);
    }

    pub(super) fn is_present(&self, member: usize) -> bool {
        self.fight.fighters()[member].is_standing()
    }

    pub(super) fn die(&mut self, member: usize) {
        let settings = &self.dungeon.settings;
        self.outcome.deaths += 1;
        self.act(member, Action::Die);
        let gives_up = self.dungeon.habits.leave.roll(&mut self.streams.leaves);
        match settings.respawn {
            Respawn::Checkpoint if !gives_up => {
                self.members[member].due =
                    Some((self.now + settings.death_cooldown, Comeback::Respawn));
            }
            Respawn::Spectator => self.last_loss = Ending::Defeated,
            mode => {
                self.last_loss =
                    if mode == Respawn::Lobby { Ending::Defeated } else { Ending::Left };
                self.tally.lifecycle.leaves += 1;
                self.act(member, Action::Leave);
            }
        }
    }

    pub(super) fn roll_quits(&mut self) {
        for member in 0..self.members.len() {
            if self.dungeon.party.quit.roll(&mut self.streams.quits) && self.is_present(member) {
                self.fight.withdraw(member);
                self.act(member, Action::Quit);
                self.last_loss = Ending::Quit;
                self.tally.lifecycle.quits += 1;
                let join = self.next_join();
                self.members[member].due =
                    self.dungeon.habits.rejoin.roll(&mut self.streams.returns).then_some(join);
            }
        }
    }

    /// Everyone who was online joins again once the server is back.
    pub(super) fn crash(&mut self, member: usize) {
        let was_online = self.members[member].player.state() != State::Offline;
        self.act(member, Action::Crash);
        if was_online {
            self.members[member].due = Some(self.next_join());
            self.tally.lifecycle.crash_recoveries +=
                u64::from(self.members[member].player.backup().is_some());
        }
    }

    fn next_join(&mut self) -> (Ticks, Comeback) {
        (
            self.now + self.streams.returns.random_range(self.dungeon.habits.time_away.clone()),
            Comeback::Join,
        )
    }

    /// The tick of the next comeback, and whose it is.
    pub(super) fn next_due(&self) -> Option<(Ticks, usize)> {
        if self.fight.players_standing() == self.members.len() {
            return None;
        }
        self.members
            .iter()
            .enumerate()
            .filter_map(|(index, member)| Some((member.due?.0, index)))
            .min()
    }

    /// Fails if not, as when a blast takes the boss and the last player together.
    pub(super) fn is_anyone_inside(&self) -> Step {
        let is_inside = |member: &Member| member.player.state() == State::Dungeon;
        if self.members.iter().any(is_inside) { Ok(()) } else { Err(self.last_loss) }
    }

    /// Waits until someone is there to go on. Fails if nobody is coming.
    pub(super) fn gather(&mut self) -> Step {
        while self.fight.players_standing() == 0 {
            if !self.members.iter().any(Member::is_coming) {
                return Err(self.last_loss);
            }
            self.attend_next()?;
        }
        Ok(())
    }

    pub(super) fn attend_next(&mut self) -> Step {
        let Some((tick, member)) = self.next_due() else { return Ok(()) };
        self.advance_to(tick)?;
        let player = self.members[member].number;
        let checkpoint = self.members[member].player.checkpoint();
        match self.members[member].due.take().map(|(_, comeback)| comeback) {
            Some(Comeback::Respawn) => {
                let room = |room: usize| self.map.places[room].room.name.clone();
                self.events
                    .tell(tick, || Event::Respawn { player, checkpoint: checkpoint.map(room) });
            }
            Some(Comeback::Join) => self.join(member),
            _ => self.arrive(member),
        }
        if self.members[member].player.state() == State::Dungeon && !self.is_present(member) {
            // Each death takes time, so that a fight that kills at once still meets its cut-off.
            let walk =
                walking_time(self.trail.blocks_from(checkpoint.unwrap_or(self.map.start))).max(1);
            self.members[member].due = Some((tick + walk, Comeback::Arrive));
        }
        Ok(())
    }

    fn join(&mut self, member: usize) {
        self.act(member, Action::Join);
        self.tally.lifecycle.rejoins +=
            u64::from(self.members[member].player.state() == State::Dungeon);
    }

    /// They pick up what they dropped, if it is still there, and otherwise fight bare-handed.
    fn arrive(&mut self, member: usize) {
        let now = self.now;
        let player = self.members[member].number;
        if let Some((_, items)) =
            self.members[member].drops.take().filter(|(dropped, _)| now < dropped + DESPAWN)
        {
            self.events.tell(now, || Event::ItemsRecover { player, count: items.values().sum() });
            items
                .into_iter()
                .for_each(|(item, count)| self.act(member, Action::PickUp { item, count }));
        }
        let fighter = &mut self.fight.fighters_mut()[member];
        let full = self.dungeon.party.kit;
        fighter.kit = match self.members[member].player.inventory().contains_key(&GEAR) {
            true => full.with_potions(fighter.kit.healing.potions),
            false => full.bare(),
        };
        self.fight.revive(member, now, 1.0);
    }

    /// After the run, those who are offline may still join, and stay outside.
    pub(super) fn let_join_until(&mut self, limit: Ticks) {
        let joining = self
            .members
            .iter()
            .enumerate()
            .filter_map(|(index, member)| Some((member.due?.0, index)));
        let mut joining = Vec::from_iter(joining.filter(|(tick, _)| *tick < limit));
        joining.sort_unstable();
        for (tick, member) in joining {
            self.now = self.now.max(tick);
            self.join(member);
        }
    }
}
