//! A server that runs the Onslaught mod.
//!
//! The mod's files become a design, and a [`Land`] gives the lit blocks around the players. A spawn
//! map of those blocks then settles, once, where each mob can spawn in each light and whether it
//! gets to the player. Runs touch no blocks: they play the queue and the fights from event to
//! event, and draw each spawn from that map.

mod active;
mod body;
mod context;
mod cycle;
mod event;
mod facts;
mod findings;
mod reach;
mod sampler;
pub(super) mod scenario;
mod spawn_map;
mod spawner;
mod summary;
mod tally;
mod terrain;

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use super::stats::Rank;
use super::units::{self, Unit};
use super::{Basis, Events, Finding, Metric, NEVER, Run, Simulation, Ticks, fingerprint};
use crate::diagnostic::{Diagnostics, counted};
use crate::pack::Request;
use crate::pack::invasion::{SpawnRule, SpawnableId};
use context::RunContext;
use cycle::Cycle;
pub use event::{Cause, Event, Happening, Method, Occasion, State};
pub use facts::{Facts, Prospect};
pub use sampler::{Footprint, Sample, Sampler, Scan, circle};
pub(crate) use scenario::MAX_DAYS;
use scenario::{Scenario, ServerHabits};
use spawn_map::SpawnMap;
pub use summary::{MobSummary, Queue, StallSummary, Summary, TemplateSummary};
pub(crate) use tally::Phase;
pub use tally::{Invasions, Outcome, Spans, Spawns, Tally};
pub(crate) use terrain::Map;
pub use terrain::{Land, Site, Stand};

/// The last tick of a day in which queued players are chosen.
const MORNING: Ticks = 1000;
/// The tick of a day at which its invasions start.
const NIGHTFALL: Ticks = 13_000;

/// Every error and warning in an invasion folder. It needs no terrain.
pub fn check(request: &Request) -> Diagnostics {
    let mut faults = Diagnostics::default();
    Scenario::load(request, &mut faults);
    faults
}

/// A design on its terrain, ready to be played.
pub struct Server {
    scenario: Scenario,
    spawn_map: SpawnMap,
    /// For each player, a place among the party's schedules.
    schedules: Vec<usize>,
    map: Arc<Map>,
    terrain: String,
    inputs: Vec<PathBuf>,
}

impl Server {
    /// The server with its warnings, or every fault in the design.
    pub fn load(request: &Request, land: &Land) -> Result<(Server, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let Some((scenario, mut inputs)) = Scenario::load(request, &mut faults) else {
            return Err(faults);
        };
        let mut warnings = faults.into_warnings()?;
        inputs.extend(land.path.clone());
        let farthest = |range: fn(SpawnRule) -> u32| {
            scenario
                .design
                .spawnables
                .iter()
                .map(|spawnable| range(spawnable.rule))
                .max()
                .unwrap_or(0)
        };
        let radius = farthest(|rule| rule.range_xz[1]);
        let site = land
            .site(radius, farthest(|rule| rule.range_y))
            .map_err(|fault| fault.in_file(&request.path))?;
        let (spawn_map, map) = rayon::join(
            || SpawnMap::new(&scenario, &site, land.at()),
            || Arc::new(Map::new(&site, land.at(), radius)),
        );
        warnings.extend(spawn_map.warning(radius));
        Ok((
            Server {
                schedules: scenario.schedules(),
                scenario,
                spawn_map,
                map,
                terrain: land.describe(),
                inputs,
            },
            warnings,
        ))
    }

    fn mob_of(&self, spawnable: SpawnableId) -> &str {
        &self.scenario.design.mobs[self.scenario.design.spawnables[spawnable].mob].name
    }
}

impl Simulation for Server {
    const NAME: &'static str = "invasion";
    const DEFAULT_RUNS: u64 = 100;
    const RUNS_PER_TASK: u64 = 1;
    const METRICS: &'static [Metric<Outcome>] = &[
        Metric {
            name: "stallRate",
            label: "Stall rate",
            unit: Unit::Rate,
            of: |run| (run.invasions.stalled, run.invasions.started),
        },
        Metric {
            name: "queueWait",
            label: "Wait in queue",
            unit: Unit::Days,
            of: |run| (run.queue_waits.ticks, run.queue_waits.count),
        },
        Metric {
            name: "interval",
            label: "Interval",
            unit: Unit::Days,
            of: |run| (run.intervals.ticks, run.intervals.count),
        },
        Metric {
            name: "duration",
            label: "Invasion length",
            unit: Unit::Ticks,
            of: |run| (run.durations.ticks, run.durations.count),
        },
        Metric {
            name: "deathsPerInvasion",
            label: "Deaths in each",
            unit: Unit::Count,
            of: |run| (run.player_deaths, run.invasions.started),
        },
        Metric {
            name: "completionRate",
            label: "Completed",
            unit: Unit::Rate,
            of: |run| (run.invasions.completed, run.invasions.started),
        },
    ];
    const COLUMNS: &'static [&'static str] = &[
        "started",
        "completed",
        "endedEarly",
        "stalled",
        "playerDeaths",
        "normalSpawns",
        "delayedSpawns",
        "secondarySpawns",
        "failedSpawns",
        "deferredTicks",
        "peakLiveMobs",
        "queuedAtEnd",
        "meanQueueWaitTicks",
        "meanIntervalTicks",
        "meanDurationTicks",
    ];

    type Event = Event;
    type Outcome = Outcome;
    type Tally = Tally;
    type Facts = Facts;
    type Summary = Summary;

    fn play(&self, run: Run, tally: &mut Tally, events: &mut Events<Event>) -> Outcome {
        Cycle::new(RunContext::new(self, run.index, tally, events), run).play(run.stream("sleep"))
    }

    /// Any stall is worse than any number of deaths.
    fn rank(run: &Outcome) -> Rank {
        match run.invasions.stalled {
            0 => Rank { tier: 1, points: -(run.player_deaths as i64) },
            stalled => Rank { tier: 0, points: run.invasions.completed as i64 - stalled as i64 },
        }
    }

    fn row(&self, run: &Outcome) -> Vec<String> {
        let Outcome { invasions, spawns, .. } = run;
        let counts = [
            invasions.started,
            invasions.completed,
            invasions.ended_early,
            invasions.stalled,
            run.player_deaths,
            spawns.normal,
            spawns.delayed,
            spawns.secondary,
            spawns.failed,
            run.deferred_ticks,
            run.peak_live_mobs,
            run.queued_at_end,
        ];
        let means = [run.queue_waits, run.intervals, run.durations]
            .map(|spans| spans.ticks.checked_div(spans.count));
        let cell =
            |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        counts.map(Some).into_iter().chain(means).map(cell).collect()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.inputs.clone()
    }

    fn basis(&self) -> Basis {
        let Scenario { party, habits: ServerHabits { days, spawn_budget, .. }, .. } =
            &self.scenario;
        let mut terrain = xxhash_rust::xxh3::Xxh3::new();
        self.spawn_map.hash(&mut terrain);
        let mut assumptions = party.assumptions();
        assumptions.extend([
            format!(
                "A run lasts {}. Every player stays at {} in {}, and meets only their own mobs.",
                counted(days, "game day"),
                self.spawn_map.at,
                self.terrain
            ),
            "The terrain never changes, and the weather is clear. A mob that cannot reach the player stays alive: \
             nobody hunts it down, and the sun does not burn it."
                .to_owned(),
            format!(
                "A player who dies is back at full health in {}, and each invasion finds them rested and restocked.",
                units::duration(active::RESPAWN as f64)
            ),
            format!("The spawner may look at {} cells in a tick.", units::count(*spawn_budget)),
        ]);
        Basis {
            players: party.players,
            fingerprint: fingerprint(&(&self.scenario, terrain.finish())),
            assumptions,
        }
    }

    fn facts(&self) -> Facts {
        Facts::of(self)
    }

    fn summarize(facts: &Facts, tally: &Tally) -> Summary {
        Summary::new(facts, tally)
    }

    fn findings(summary: &Summary) -> Vec<Finding> {
        findings::all(summary)
    }
}
