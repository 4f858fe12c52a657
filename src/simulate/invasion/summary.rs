//! What the runs came to, in the shape that `--json` prints.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::cycle::{TIMELINE_DAYS, reading_interval};
use super::event::Cause;
use super::facts::{Facts, Prospect, SpawnableFacts, TemplateFacts};
use super::spawn_map::Spot;
use super::tally::{Invasions, SpawnableTally, Spawns, Tally, TemplateTally, Timeline};
use super::terrain::Map;
use crate::geometry::Pos;
use crate::pack::invasion::SpawnRule;
use crate::simulate::Ticks;
use crate::simulate::stats::{Distribution, Estimate, recorded, share};

/// What the runs came to. Times are in ticks, and counts are sums over all runs.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// How many runs were played.
    #[serde(skip)]
    pub runs: u64,
    /// How many players there are.
    #[serde(skip)]
    pub players: u32,
    /// Game days in a run.
    pub days: u32,
    /// Where the players stand.
    pub at: Pos,
    /// How many started, and how they ended.
    pub invasions: Invasions,
    /// How many mobs spawned, and by which method.
    pub spawns: Spawns,
    /// How many times a player died.
    pub player_deaths: u64,
    /// Ticks for which spawning was put off because the spawner's budget was spent.
    pub deferred_ticks: u64,
    /// How long players wait for an invasion.
    pub queue: Queue,
    /// From one start to the same player's next.
    pub interval_ticks: Distribution,
    /// Of the invasions that ended.
    pub duration_ticks: Distribution,
    /// In one invasion, and on the whole server in one run.
    pub peak_live_mobs: Distribution,
    /// The most mobs alive at once on the whole server, in a run.
    pub server_peak_live_mobs: Distribution,
    /// How many sample points the spawner tried for a mob.
    pub samples_per_spawn: Distribution,
    /// One entry for each invasion template.
    pub templates: Vec<TemplateSummary>,
    /// One entry for each use of a mob by a wave.
    pub mobs: Vec<MobSummary>,
    /// The most frequent first.
    pub stalls: Vec<StallSummary>,
    #[serde(skip)]
    pub(crate) atlas: SpawnsOnMap,
    /// Run 0's first players, and how many days of them there are.
    #[serde(skip)]
    pub(crate) timeline: (Timeline, u32),
}

/// How well the slots keep up with the players.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Queue {
    /// How many invasions may be pending or active at once.
    pub slots: u32,
    /// Of the players who were chosen.
    pub wait_ticks: Distribution,
    /// About how many players the slots can keep up with, if no invasion stalls for good.
    pub capacity: Option<u64>,
    /// Days, each with the number of online players who were passed over that morning.
    pub length_by_day: Vec<(u32, Estimate)>,
    /// Players who were still in the queue when a run ended.
    pub queued_at_end: u64,
    /// Those for whom no invasion can be drawn.
    pub unmatched_players: u32,
    /// For each run that ends with stalled invasions in every slot, when the last invasion started.
    pub gridlock_ticks: Distribution,
}

/// The invasions of one template.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TemplateSummary {
    /// Its key in its file.
    pub id: String,
    /// What players see.
    pub name: String,
    /// Of all the invasions that started.
    pub share: f64,
    /// How many started, and how they ended.
    #[serde(flatten)]
    pub invasions: Invasions,
    /// How many times a player died.
    pub player_deaths: u64,
    /// How long one lasts.
    pub duration_ticks: Distribution,
    /// Whether it can be drawn for any player.
    pub is_offered: bool,
    /// Whether it has a time limit.
    #[serde(skip)]
    pub ends_early: bool,
}

/// A mob as one wave uses it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MobSummary {
    /// The id of the invasion's template.
    pub invasion: String,
    /// The wave's place in its template.
    pub wave: usize,
    /// The mob's name in the design.
    pub mob: String,
    /// Where it may appear.
    pub spawn: SpawnRule,
    /// What the terrain offers that rule.
    pub cells: Prospect,
    /// How many mobs spawned, and by which method.
    pub spawns: Spawns,
    /// Those that could not reach the player, and those of them that were in a cave or under a
    /// roof.
    pub stuck: u64,
    /// Those of the stuck ones that were not under the open sky.
    pub stuck_under_cover: u64,
}

/// The stalls that share a cause, a mob and a place.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StallSummary {
    /// Why the invasion could not go on.
    pub cause: Cause,
    /// The id of the invasion's template.
    pub invasion: String,
    /// The mob's name in the design.
    pub mob: String,
    /// Where the mob spawned, or the players' place if it did not.
    pub pos: Pos,
    /// How often it happened.
    pub count: u64,
    /// The first such stall.
    pub run: u64,
    /// When it happened in that run.
    pub tick: Ticks,
}

/// What the report's map shows.
pub(crate) struct SpawnsOnMap {
    pub map: Arc<Map>,
    /// Each spot that was used, with its spawns.
    pub spawns: Vec<(Spot, u64)>,
}

impl Summary {
    pub(super) fn new(facts: &Facts, tally: &Tally) -> Summary {
        let templates = recorded(&facts.templates, &tally.templates);
        let spawnables = || recorded(&facts.spawnables, &tally.spawnables);
        let stalls = joined(
            spawnables().flat_map(|(spawnable, own)| stalls_of(facts, spawnable, &own)).collect(),
        );
        let spawns = facts
            .spots
            .iter()
            .copied()
            .zip(tally.spots.iter().copied())
            .filter(|(_, count)| *count > 0);
        let timeline = tally.timeline.get().map(|(_, lines)| lines.clone()).unwrap_or_default();
        Summary {
            runs: tally.runs,
            players: facts.players,
            days: facts.days,
            at: facts.at,
            invasions: tally.invasions,
            spawns: tally.spawns,
            player_deaths: tally.player_deaths,
            deferred_ticks: tally.deferred_ticks,
            queue: Queue::new(facts, tally),
            interval_ticks: tally.intervals.distribution(),
            duration_ticks: tally.durations.distribution(),
            peak_live_mobs: tally.peak_mobs.distribution(),
            server_peak_live_mobs: tally.server_peak_mobs.distribution(),
            samples_per_spawn: tally.samples.distribution(),
            templates: templates
                .map(|(facts, own)| TemplateSummary::new(facts, &own, tally.invasions.started))
                .collect(),
            mobs: spawnables().map(|(facts, own)| MobSummary::new(facts, &own)).collect(),
            stalls,
            atlas: SpawnsOnMap { map: facts.map.clone(), spawns: spawns.collect() },
            timeline: (timeline, facts.days.min(TIMELINE_DAYS)),
        }
    }
}

impl Queue {
    fn new(facts: &Facts, tally: &Tally) -> Queue {
        // A player needs a slot for one tenure in each cycle.
        let [cycle, tenure] =
            [tally.cycles, tally.tenures].map(|spans| share(spans.ticks, spans.count));
        let capacity = (cycle > 0.0 && tenure > 0.0)
            .then(|| (f64::from(facts.slots) * cycle / tenure).round() as u64);
        let days = (1..).map(|reading| reading * reading_interval(facts.days));
        Queue {
            slots: facts.slots,
            wait_ticks: tally.queue_waits.distribution(),
            capacity,
            length_by_day: tally
                .queue_lengths
                .iter()
                .zip(days)
                .map(|(length, day)| (day, length.mean()))
                .collect(),
            queued_at_end: tally.queued_at_end,
            unmatched_players: facts.unmatched_players,
            gridlock_ticks: tally.gridlocks.distribution(),
        }
    }
}

impl TemplateSummary {
    fn new(facts: &TemplateFacts, tally: &TemplateTally, all_started: u64) -> TemplateSummary {
        TemplateSummary {
            id: facts.id.clone(),
            name: facts.name.clone(),
            share: share(tally.invasions.started, all_started),
            invasions: tally.invasions,
            player_deaths: tally.player_deaths,
            duration_ticks: tally.durations.distribution(),
            is_offered: facts.is_offered,
            ends_early: facts.ends_early,
        }
    }
}

impl MobSummary {
    fn new(facts: &SpawnableFacts, tally: &SpawnableTally) -> MobSummary {
        MobSummary {
            invasion: facts.invasion.clone(),
            wave: facts.wave,
            mob: facts.mob.clone(),
            spawn: facts.rule,
            cells: facts.prospect,
            spawns: tally.spawns,
            stuck: tally.stuck,
            stuck_under_cover: tally.stuck_under_cover,
        }
    }
}

/// Makes one of the stalls that differ only in the mob's wave or group, and puts the most frequent
/// first.
fn joined(mut stalls: Vec<StallSummary>) -> Vec<StallSummary> {
    let kind = |stall: &StallSummary| {
        (stall.cause as u8, stall.invasion.clone(), stall.mob.clone(), stall.pos)
    };
    stalls.sort_by_cached_key(|stall| (kind(stall), stall.run, stall.tick));
    stalls.dedup_by(|later, first| {
        let is_alike = kind(later) == kind(first);
        first.count += if is_alike { later.count } else { 0 };
        is_alike
    });
    stalls.sort_by_key(|stall| Reverse(stall.count));
    stalls
}

fn stalls_of(
    facts: &Facts,
    spawnable: &SpawnableFacts,
    tally: &SpawnableTally,
) -> Vec<StallSummary> {
    let by_cause = Cause::ALL.into_iter().zip(&tally.stalls);
    let all = by_cause.flat_map(|(cause, by_spot)| {
        by_spot.iter().map(move |(spot, own)| (cause, *spot as usize, own))
    });
    all.filter_map(|(cause, spot, own)| {
        let (run, &tick) = own.tick.get()?;
        let pos = if cause == Cause::NoCell { facts.at } else { facts.spots.get(spot)?.pos };
        let invasion = spawnable.invasion.clone();
        let mob = spawnable.mob.clone();
        Some(StallSummary { cause, invasion, mob, pos, count: own.count, run, tick })
    })
    .collect()
}
