//! What one run came to, and the sums over many.

use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::map::Map;
use crate::plan::Role;
use crate::seed::Seed;
use crate::simulate::Ticks;
use crate::simulate::stats::{Distinct, Earliest, Histogram, Trials, mergeable, slot};

/// How fast the plugin pastes a dungeon.
const BLOCKS_PER_TICK: u64 = 2000;

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The seed gave no dungeon.
    #[default]
    LayoutFailed,
    /// A fight went on for too long, so the simulation stopped the run.
    CutOff,
    /// The server went down during the run.
    Crashed,
    /// The last player quit, and did not come back in time.
    Quit,
    /// The last player gave up.
    Left,
    /// The last player died, where the dead do not come back.
    Defeated,
    /// The dungeon's time limit ran out.
    TimedOut,
    /// The boss died.
    Completed,
}

impl Ending {
    /// From the best to the worst.
    pub(crate) const ALL: [Ending; 8] = {
        use Ending::*;
        [Completed, TimedOut, Defeated, Left, Quit, Crashed, CutOff, LayoutFailed]
    };

    pub(crate) fn label(self) -> &'static str {
        match self {
            Ending::LayoutFailed => "No layout",
            Ending::CutOff => "Cut off",
            Ending::Crashed => "The server crashed",
            Ending::Quit => "The last player quit",
            Ending::Left => "The last player left",
            Ending::Defeated => "Everyone died",
            Ending::TimedOut => "Out of time",
            Ending::Completed => "Completed",
        }
    }
}

/// Counts are for the whole party.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The layout's.
    pub seed: Option<Seed>,
    /// Those who entered.
    pub players: u64,
    /// How long it took.
    pub ticks: Ticks,
    /// In the dungeon.
    pub rooms: u64,
    /// Those that were entered.
    pub rooms_seen: u64,
    /// The length of the way that was taken.
    pub blocks_walked: u64,
    /// Of players.
    pub deaths: u64,
    /// Besides the boss.
    pub mobs_killed: u64,
    /// Those that were opened.
    pub chests: u64,
    /// Items that were taken from them.
    pub loot_found: u64,
    /// What was carried out.
    pub loot_kept: u64,
    /// Players who ended without what they brought.
    pub gear_lost: u64,
    /// What kills and the win paid.
    pub money: f64,
    /// The same in the plugin's points.
    pub points: f64,
}

mergeable! {
    /// Sums over runs.
    pub struct Tally {
        /// By [`Ending`].
        pub(super) endings: Vec<u64>,
        /// The seed of a layout that failed, and why.
        pub(super) failure: Earliest<(Seed, String)>,
        pub(super) winning_ticks: Histogram,
        pub(super) blocks_walked: Histogram,
        pub(super) loot_found: Histogram,
        pub(super) loot_kept: u64,
        /// In hundredths.
        pub(super) money: u64,
        pub(super) points: u64,
        pub(super) lifecycle: Lifecycle,
        /// By player.
        pub(super) wins: Vec<u64>,
        pub(super) layouts: LayoutTally,
        pub(super) rooms: Vec<RoomTally>,
        pub(super) enemies: Vec<EnemyTally>,
        pub(super) loot: Vec<LootTally>,
    }
}

mergeable! {
    /// What happened to players, over all runs.
    pub struct Lifecycle {
        /// Players who went in.
        pub entries: u64,
        /// Of players.
        pub deaths: u64,
        /// After a death.
        pub leaves: u64,
        /// From the server, during a run.
        pub quits: u64,
        /// Joins that led back into the dungeon.
        pub rejoins: u64,
        /// Times that a player's own inventory was given back.
        pub restores: u64,
        /// Backups that a crash left pending.
        pub crash_recoveries: u64,
        /// Players who ended a run without what they brought.
        pub gear_lost: u64,
    }
}

mergeable! {
    pub(super) struct LayoutTally {
        pub walkable: u64,
        pub with_traps: u64,
        pub distinct: Distinct,
        pub rooms: Histogram,
        pub different_rooms: Histogram,
        pub route_doors: Histogram,
        pub route_blocks: Histogram,
        pub loops: Histogram,
        pub width: Histogram,
        pub height: Histogram,
        pub paste_ticks: Histogram,
    }
}

mergeable! {
    pub(super) struct RoomTally {
        /// Those that held it.
        pub layouts: u64,
        pub copies: u64,
        pub deaths: u64,
        pub cut_off: u64,
    }
}

mergeable! {
    pub(super) struct EnemyTally {
        pub kills: u64,
        pub exploded: u64,
        /// This and `ticks` are of the fights in which it was the boss.
        pub beaten: Trials,
        pub ticks: u64,
    }
}

mergeable! {
    pub(super) struct LootTally {
        pub placed: u64,
        pub found: u64,
    }
}

impl Tally {
    pub(super) fn add_layout(&mut self, map: &Map, dungeon: &Dungeon) {
        let rooms = map.places.iter().zip(&map.plan.rooms);
        let mut ids =
            Vec::from_iter(rooms.map(|(place, placed)| (place.id, placed.role != Role::Cap)));
        ids.sort_unstable();
        let mut different = 0;
        for copies in ids.chunk_by(|a, b| a.0 == b.0) {
            let room = slot(&mut self.rooms, copies[0].0.index());
            room.layouts += 1;
            room.copies += copies.len() as u64;
            different += u64::from(copies.iter().any(|(_, is_room)| *is_room));
        }
        for stack in map.plan.chests().flat_map(|(_, chest)| &chest.items) {
            slot(&mut self.loot, dungeon.item_number(&stack.id)).placed += u64::from(stack.count);
        }
        let layouts = &mut self.layouts;
        let size = map.figures.size;
        let cells: u64 = map.plan.rooms.iter().map(|room| room.size.cell_count() as u64).sum();
        layouts.walkable += u64::from(map.figures.walkable);
        layouts.with_traps += u64::from(map.figures.traps > 0);
        layouts.distinct.add(map.fingerprint());
        layouts.rooms.add(map.figures.rooms.into());
        layouts.different_rooms.add(different);
        layouts.route_doors.add(map.figures.boss_distance.into());
        layouts.route_blocks.add(map.route_blocks());
        layouts.loops.add(map.figures.loops.into());
        layouts.width.add(size.x.max(size.z) as u64);
        layouts.height.add(size.y as u64);
        layouts.paste_ticks.add(cells.div_ceil(BLOCKS_PER_TICK));
    }

    pub(super) fn add_run(&mut self, outcome: &Outcome) {
        *slot(&mut self.endings, outcome.ending as usize) += 1;
        if outcome.ending == Ending::Completed {
            self.winning_ticks.add(outcome.ticks);
        }
        if outcome.ending != Ending::LayoutFailed {
            self.blocks_walked.add(outcome.blocks_walked);
            self.loot_found.add(outcome.loot_found);
        }
        self.loot_kept += outcome.loot_kept;
        self.money = self.money.saturating_add((100.0 * outcome.money).round() as u64);
        self.points = self.points.saturating_add((100.0 * outcome.points).round() as u64);
        self.lifecycle.entries += outcome.players;
        self.lifecycle.deaths += outcome.deaths;
        self.lifecycle.gear_lost += outcome.gear_lost;
    }
}
