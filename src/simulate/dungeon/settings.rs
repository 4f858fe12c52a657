//! How a dungeon is played: the config's side of it, and the `dungeon` section of `party.yml`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::InventoryRules;
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::Config;
use crate::simulate::sheet::{Sheet, chance, optional, texts_of};
use crate::simulate::units::{duration, percent};
use crate::simulate::{Chance, SECOND, Ticks};

const MAX_SECONDS: Ticks = 100_000_000;

/// Who enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Single,
    /// One player, and those who sneak beside them.
    Multi,
    Party,
}

/// What becomes of a player who dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Respawn {
    Checkpoint,
    /// They leave the dungeon.
    Lobby,
    /// They stay, but fight no more.
    Spectator,
}

const MODES: &[(&str, Mode)] = &[("single", Mode::Single), ("multi", Mode::Multi), ("party", Mode::Party)];
const RESPAWNS: &[(&str, Respawn)] =
    &[("checkpoint", Respawn::Checkpoint), ("lobby", Respawn::Lobby), ("spectator", Respawn::Spectator)];

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub time_limit: Option<Ticks>,
    pub inventory: InventoryRules,
    pub respawn: Respawn,
    pub death_cooldown: Ticks,
    pub lobby: Option<Arc<str>>,
    pub money: Bounty,
    pub points: Bounty,
    pub commands: Vec<String>,
}

/// What one currency pays for each kill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounty {
    pub mob: f64,
    pub boss: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Habits {
    pub mode: Mode,
    /// For each nearby player.
    pub sneak: Chance,
    /// That the party sees every other room before it takes the boss's door.
    pub explore: Chance,
    /// For a player, at each of their deaths.
    pub leave: Chance,
    /// For a player who quit.
    pub rejoin: Chance,
    pub time_away: RangeInclusive<Ticks>,
    /// In each room.
    pub crash: Chance,
}

impl Settings {
    pub fn read(config: &Config, faults: &mut Diagnostics) -> Settings {
        let mut ticks = |key, default| {
            SECOND * optional(config.get(key), default, faults, |seconds| seconds.int_in(0..=MAX_SECONDS))
        };
        let (time_limit, death_cooldown) = (ticks("time", 0), ticks("deathCooldown", 15));
        let deep_clone = optional(config.get("deepCloneInventory"), false, faults, Node::boolean);
        let rewards = config.get("rewards").filter(|rewards| faults.keep(rewards.entries()).is_some());
        let reward = |key| rewards.and_then(|rewards| rewards.get(key));
        Settings {
            time_limit: (time_limit > 0).then_some(time_limit),
            inventory: InventoryRules { deep_clone, keep_on_death: config.world.keep_inventory },
            respawn: optional(config.get("respawnMode"), Respawn::Checkpoint, faults, |mode| mode.choice(RESPAWNS)),
            death_cooldown,
            lobby: config.get("lobby").and_then(|lobby| lobby.text().ok()).map(Arc::from),
            money: optional(reward("vault"), Bounty::NONE, faults, Bounty::read),
            points: optional(reward("playerPoints"), Bounty::NONE, faults, Bounty::read),
            commands: optional(reward("consoleCommands"), Vec::new(), faults, texts_of),
        }
    }
}

impl Bounty {
    const NONE: Bounty = Bounty { mob: 0.0, boss: 0.0 };

    /// `{Mob: 10, Boss: 100}` in any letter case, or one amount for the boss.
    fn read(node: Node) -> Result<Bounty, Diagnostic> {
        let amount = |node: Node| node.number_in(0.0..=1e9);
        if !node.is_map() {
            return Ok(Bounty { mob: 0.0, boss: amount(node)? });
        }
        let entries = node.entries()?;
        let paid_for = |wanted: &str| {
            let is_wanted = |key: Node| key.text().is_ok_and(|key| key.eq_ignore_ascii_case(wanted));
            entries.iter().find(|(key, _)| is_wanted(*key)).map_or(Ok(0.0), |(_, value)| amount(*value))
        };
        Ok(Bounty { mob: paid_for("Mob")?, boss: paid_for("Boss")? })
    }

    pub fn for_a_win(self, mobs_killed: u64) -> f64 {
        self.boss + self.mob * mobs_killed as f64
    }
}

impl Habits {
    pub fn read(sheet: &Sheet, faults: &mut Diagnostics) -> Habits {
        let away = optional(sheet.get("dungeon.rejoinSeconds"), 30..=600, faults, |n| n.range_in(0..=MAX_SECONDS));
        let mode = optional(sheet.get("dungeon.mode"), Mode::Party, faults, |mode| mode.choice(MODES));
        let mut odds = |key, default| optional(sheet.get(key), Chance::percent(default), faults, chance);
        Habits {
            mode,
            sneak: odds("dungeon.sneakChance", 50.0),
            explore: odds("dungeon.exploreChance", 50.0),
            leave: odds("dungeon.leaveChance", 25.0),
            rejoin: odds("dungeon.rejoinChance", 50.0),
            time_away: away.start() * SECOND..=away.end() * SECOND,
            crash: odds("dungeon.crashChance", 0.0),
        }
    }

    pub fn assumptions(&self, quit: Chance) -> Vec<String> {
        let [sneak, explore, leave, rejoin, crash, quit] =
            [self.sneak, self.explore, self.leave, self.rejoin, self.crash, quit]
                .map(|odds| percent(odds.probability()));
        let [soonest, latest] = [self.time_away.start(), self.time_away.end()].map(|ticks| duration(*ticks as f64));
        vec![
            match self.mode {
                Mode::Single => "In single mode, one player enters.".to_owned(),
                Mode::Multi => {
                    format!("In multi mode, one player enters, and each other sneaks in {sneak} of the time.")
                }
                Mode::Party => "In party mode, every player enters.".to_owned(),
            },
            format!(
                "The party walks together and tries doors at random; {explore} of parties see every room before the \
                 boss's. A player leaves after {leave} of their deaths."
            ),
            format!(
                "In each room, a player quits {quit} of the time and the server crashes {crash}. Of those who quit, \
                 {rejoin} join again, after {soonest} to {latest}."
            ),
        ]
    }
}
