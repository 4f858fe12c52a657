//! What the runs of a dungeon came to, in the shape that `--json` prints.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tally::{Lifecycle, Tally};
use super::{Dungeon, Ending};
use crate::seed::Seed;
use crate::simulate::Ticks;
use crate::simulate::stats::{Distribution, Estimate, recorded, share};

/// The names and settings that give a [`Tally`] its meaning.
#[derive(Serialize, Deserialize)]
pub struct Facts {
    players: usize,
    time_limit: Option<Ticks>,
    /// Each with whether the config bans it.
    rooms: Vec<(Arc<str>, bool)>,
    /// The bosses come first.
    enemies: Vec<Arc<str>>,
    bosses: usize,
    items: Vec<String>,
}

/// What the runs of a dungeon came to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// How many runs ended in each way.
    pub outcomes: BTreeMap<Ending, u64>,
    /// In ticks.
    pub time_limit: Option<Ticks>,
    /// The ticks that a won run took.
    pub winning_time: Distribution,
    /// By the party, in a run.
    pub blocks_walked: Distribution,
    /// One entry for each boss of the config.
    pub bosses: Vec<BossSummary>,
    /// Players killed, by mob.
    pub killers: BTreeMap<Arc<str>, u64>,
    /// What became of players and their inventories.
    pub lifecycle: Lifecycle,
    /// By player.
    pub wins: Vec<u64>,
    /// The mean that a party is paid in a run.
    pub money: f64,
    /// The same for points.
    pub points: f64,
    /// Items that a party takes from chests in a run.
    pub loot_found: Distribution,
    /// The mean that it carries out.
    pub loot_kept: f64,
    /// One entry for each item that a chest can hold.
    pub loot: Vec<LootSummary>,
    /// What the layouts were like.
    pub pack: Health,
}

/// The fights against one of the config's bosses.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BossSummary {
    /// The mob's name.
    pub name: Arc<str>,
    /// How many times it was fought.
    pub fights: u64,
    /// The share of those that killed it.
    pub win_rate: Estimate,
    /// Fights that it ended by blowing itself up.
    pub exploded: u64,
    /// Means for a fight; the time is in ticks.
    pub kills: f64,
    /// The mean ticks of a fight with it.
    pub time: f64,
}

/// Means for a layout.
#[derive(Serialize)]
pub struct LootSummary {
    /// The item's id.
    pub item: String,
    /// How many a layout holds, on average.
    pub placed: f64,
    /// How many a party finds, on average.
    pub found: f64,
}

/// What the layouts show of the pack.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Health {
    /// How many were made.
    pub layouts: u64,
    /// The earliest run whose seed gave no layout.
    pub first_failure: Option<Failure>,
    /// The layouts in which the boss can be reached on foot.
    pub walkable: u64,
    /// Those with a place from which it cannot.
    pub with_traps: u64,
    /// How many of the layouts differ.
    pub distinct_layouts: u64,
    /// Whether that was counted, rather than estimated.
    pub distinct_is_exact: bool,
    /// One entry for each room of the pack.
    pub rooms: Vec<RoomSummary>,
    /// Without those that the config bans.
    pub never_placed: Vec<Arc<str>>,
    /// Without caps, as is the next.
    pub room_count: Distribution,
    /// How many of the pack's rooms one layout uses.
    pub different_rooms: Distribution,
    /// Doors from the start to the boss.
    pub route_doors: Distribution,
    /// The same walk, in blocks.
    pub route_blocks: Distribution,
    /// Independent cycles in a layout.
    pub loops: Distribution,
    /// The longer side, in blocks.
    pub width: Distribution,
    /// A layout's height, in blocks.
    pub height: Distribution,
    /// For every cell of every room's box.
    pub paste_ticks: Distribution,
}

/// A seed that gave no layout.
#[derive(Serialize)]
pub struct Failure {
    /// With this, `dg build --seed` fails in the same way.
    pub seed: Seed,
    /// What the solver said.
    pub reason: String,
}

/// How one room of the pack fared.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomSummary {
    /// The room's name.
    pub name: Arc<str>,
    /// The share of layouts that hold it.
    pub appears: Estimate,
    /// The mean in a layout.
    pub copies: f64,
    /// How many deaths there were in it.
    pub deaths: u64,
    /// How many runs were stopped there by a fight that could not end.
    pub cut_off: u64,
}

impl Facts {
    pub(super) fn of(dungeon: &Dungeon) -> Facts {
        let pack = dungeon.pack();
        let rooms = pack
            .rooms
            .iter()
            .map(|(id, room)| (room.name.clone(), pack.choices[id.index()].is_banned()));
        Facts {
            players: dungeon.party.players as usize,
            time_limit: dungeon.settings.time_limit,
            rooms: rooms.collect(),
            enemies: dungeon.enemies.iter().map(|enemy| enemy.name.clone()).collect(),
            bosses: pack.config.bosses.len(),
            items: dungeon.items.clone(),
        }
    }
}

impl Summary {
    pub(super) fn new(facts: &Facts, tally: &Tally) -> Summary {
        let layouts = tally.layouts.rooms.count();
        let bosses =
            recorded(&facts.enemies[..facts.bosses], &tally.enemies).map(|(name, boss)| {
                BossSummary {
                    name: name.clone(),
                    fights: boss.beaten.trials,
                    win_rate: boss.beaten.rate(),
                    exploded: boss.exploded,
                    kills: share(boss.kills, boss.beaten.trials),
                    time: share(boss.ticks, boss.beaten.trials),
                }
            });
        let mut killers = BTreeMap::new();
        for (name, enemy) in
            recorded(&facts.enemies, &tally.enemies).filter(|(_, enemy)| enemy.kills > 0)
        {
            *killers.entry(name.clone()).or_default() += enemy.kills;
        }
        let loot =
            recorded(facts.items.iter().cloned(), &tally.loot).map(|(item, loot)| LootSummary {
                item,
                placed: share(loot.placed, layouts),
                found: share(loot.found, layouts),
            });
        Summary {
            outcomes: Ending::ALL
                .map(|end| (end, tally.endings.get(end as usize).copied().unwrap_or(0)))
                .into(),
            time_limit: facts.time_limit,
            winning_time: tally.winning_ticks.distribution(),
            blocks_walked: tally.blocks_walked.distribution(),
            bosses: bosses.collect(),
            killers,
            lifecycle: tally.lifecycle.clone(),
            wins: recorded(0..facts.players, &tally.wins).map(|(_, wins)| wins).collect(),
            money: share(tally.money, layouts) / 100.0,
            points: share(tally.points, layouts) / 100.0,
            loot_found: tally.loot_found.distribution(),
            loot_kept: share(tally.loot_kept, layouts),
            loot: loot.collect(),
            pack: Health::new(facts, tally, layouts),
        }
    }

    /// The share of runs that ended so.
    pub(crate) fn share_of(&self, ending: Ending) -> f64 {
        share(self.outcomes[&ending], self.outcomes.values().sum())
    }
}

impl Health {
    fn new(facts: &Facts, tally: &Tally, layouts: u64) -> Health {
        let rooms = || recorded(facts.rooms.iter().cloned(), &tally.rooms);
        let summaries = rooms().map(|((name, _), room)| RoomSummary {
            name,
            appears: Estimate::rate(room.layouts, layouts),
            copies: share(room.copies, layouts),
            deaths: room.deaths,
            cut_off: room.cut_off,
        });
        let never_placed = rooms().filter(|((_, is_banned), room)| !is_banned && room.layouts == 0);
        let shapes = &tally.layouts;
        Health {
            layouts,
            first_failure: tally
                .failure
                .get()
                .map(|(_, found)| Failure { seed: found.0.clone(), reason: found.1.clone() }),
            walkable: shapes.walkable,
            with_traps: shapes.with_traps,
            distinct_layouts: shapes.distinct.count().min(layouts),
            distinct_is_exact: shapes.distinct.is_exact(),
            rooms: summaries.collect(),
            never_placed: never_placed.map(|((name, _), _)| name).collect(),
            room_count: shapes.rooms.distribution(),
            different_rooms: shapes.different_rooms.distribution(),
            route_doors: shapes.route_doors.distribution(),
            route_blocks: shapes.route_blocks.distribution(),
            loops: shapes.loops.distribution(),
            width: shapes.width.distribution(),
            height: shapes.height.distribution(),
            paste_ticks: shapes.paste_ticks.distribution(),
        }
    }
}
