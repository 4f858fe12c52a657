//! A dungeon run: a party explores a fresh layout and fights its boss, by the HimDungeons plugin's
//! play lifecycle.

mod event;
mod expedition;
mod findings;
pub(super) mod habits;
mod landmarks;
mod lifecycle;
mod load;
mod map;
mod summary;
mod tally;

use std::path::PathBuf;

pub use event::Event;
pub use lifecycle::{
    Action, BackupState, GRACE, Inventory, InventoryBackup, InventoryRules, ItemEffect, Player,
    State,
};
pub use summary::*;
pub use tally::{Ending, Lifecycle, Outcome, Tally};

use super::party::Party;
use super::stats::Rank;
use super::units::{Unit, word};
use super::{Basis, Events, Finding, Metric, Run, Simulation, fingerprint};
use crate::config::Override;
use crate::diagnostic::Diagnostic;
use crate::layout::{Layout, Solver};
use crate::pack::{Pack, RunSettings};
use crate::plan::Plan;
use crate::seed::Seed;
use expedition::Expedition;
use habits::DungeonHabits;
use landmarks::{Enemy, Landmarks};
use map::Map;

self_cell::self_cell! {
    /// A pack, and the solver that borrows it.
    struct PackSolver {
        owner: Pack,
        #[not_covariant]
        dependent: Solver,
    }
}

/// A pack, with the party that plays its layouts.
pub struct Dungeon {
    solver: PackSolver,
    settings: RunSettings,
    inventory: InventoryRules,
    party: Party,
    habits: DungeonHabits,
    /// By the room's id.
    room_landmarks: Vec<Landmarks>,
    /// The config's bosses, and then the mobs that stand in rooms.
    enemies: Vec<Enemy>,
    /// Every item that a chest can hold, sorted.
    items: Vec<String>,
    /// The command line's changes to the config.
    changes: Vec<Override>,
    party_file: PathBuf,
}

impl Dungeon {
    /// The seed from which `dg build` makes the dungeon of a run.
    pub fn layout_seed(run: Run) -> Seed {
        Seed::new(&format!("{}-{}", run.seed, run.index))
    }

    /// Plays a run in a layout of this dungeon's pack, or records why there is none.
    pub fn play_in(
        &self,
        layout: Result<Layout, Diagnostic>,
        run: Run,
        tally: &mut Tally,
        events: &mut Events<Event>,
    ) -> Outcome {
        let seed = layout.as_ref().ok().and_then(|layout| layout.plan.seed.clone());
        let seed = seed.unwrap_or_else(|| Dungeon::layout_seed(run));
        let outcome = match layout {
            Ok(layout) => {
                let map = Map::new(&layout, self.pack(), &self.room_landmarks);
                events.tell(0, || Event::InstanceCreate {
                    seed: seed.clone(),
                    rooms: map.figures.rooms,
                });
                tally.add_layout(&map, self);
                Outcome {
                    rooms: map.figures.rooms.into(),
                    ..Expedition::new(self, &map, run, tally, events).play()
                }
            }
            Err(fault) => {
                events.tell(0, || Event::LayoutFail {
                    seed: seed.clone(),
                    reason: fault.message.clone(),
                });
                tally.failure.offer(run.index, || (seed.clone(), fault.message));
                Outcome::default()
            }
        };
        tally.add_run(&outcome);
        Outcome { seed: Some(seed), ..outcome }
    }

    /// The rooms and settings.
    pub fn pack(&self) -> &Pack {
        self.solver.borrow_owner()
    }

    fn item_number(&self, id: &str) -> usize {
        self.items.partition_point(|known| known.as_str() < id)
    }

    fn is_boss(&self, enemy: usize) -> bool {
        enemy < self.pack().config.bosses.len()
    }

    /// Its place among the enemies.
    fn boss_of(&self, plan: &Plan) -> Option<usize> {
        let (_, placed) = plan.boss()?;
        self.pack()
            .config
            .bosses
            .iter()
            .position(|boss| boss.id == placed.id && boss.nbt == placed.nbt)
    }
}

fn if_played(outcome: &Outcome, figure: u64) -> (u64, u64) {
    (figure, u64::from(outcome.ending != Ending::LayoutFailed))
}

impl Simulation for Dungeon {
    const NAME: &'static str = "dungeon";
    const DEFAULT_RUNS: u64 = 10_000;
    const RUNS_PER_TASK: u64 = 50;
    const METRICS: &'static [Metric<Outcome>] = &[
        Metric {
            name: "winRate",
            label: "Win rate",
            unit: Unit::Rate,
            of: |run| (u64::from(run.ending == Ending::Completed), 1),
        },
        Metric {
            name: "duration",
            label: "Time per run",
            unit: Unit::Ticks,
            of: |run| if_played(run, run.ticks),
        },
        Metric {
            name: "deaths",
            label: "Deaths per run",
            unit: Unit::Count,
            of: |run| if_played(run, run.deaths),
        },
        Metric {
            name: "loot",
            label: "Items found",
            unit: Unit::Count,
            of: |run| if_played(run, run.loot_found),
        },
        Metric {
            name: "explored",
            label: "Rooms seen",
            unit: Unit::Rate,
            of: |run| (run.rooms_seen, run.rooms),
        },
    ];
    #[rustfmt::skip]
    const COLUMNS: &'static [&'static str] = &[
        "outcome", "layoutSeed", "players", "ticks", "rooms", "roomsSeen", "blocksWalked", "deaths", "chests",
        "lootFound", "lootKept", "money", "points",
    ];

    type Event = Event;
    type Outcome = Outcome;
    type Tally = Tally;
    type Facts = Facts;
    type Summary = Summary;

    fn play(&self, run: Run, tally: &mut Tally, events: &mut Events<Event>) -> Outcome {
        let layout =
            self.solver.with_dependent(|_, solver| solver.solve(&Dungeon::layout_seed(run)));
        self.play_in(layout, run, tally, events)
    }

    /// A win is the better for being quick, and a loss for the rooms that were seen.
    fn rank(outcome: &Outcome) -> Rank {
        let points = if outcome.ending == Ending::Completed {
            -(outcome.ticks as i64)
        } else {
            outcome.rooms_seen as i64
        };
        Rank { tier: outcome.ending as u32, points }
    }

    fn row(&self, run: &Outcome) -> Vec<String> {
        let mut row =
            vec![word(&run.ending), run.seed.as_ref().map_or(String::new(), Seed::to_string)];
        let counts = [
            run.players,
            run.ticks,
            run.rooms,
            run.rooms_seen,
            run.blocks_walked,
            run.deaths,
            run.chests,
        ];
        row.extend(counts.iter().chain(&[run.loot_found, run.loot_kept]).map(u64::to_string));
        row.extend([run.money, run.points].map(|amount| amount.to_string()));
        row
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let own = [self.pack().config.document.path().to_owned(), self.party_file.clone()];
        self.pack().rooms.files().cloned().chain(own).collect()
    }

    fn basis(&self) -> Basis {
        let assumptions =
            [self.party.assumptions(), self.habits.assumptions(self.party.quit)].concat();
        let design = (self.pack().fingerprint(), &self.changes, &self.party, &self.habits);
        Basis { players: self.party.players, fingerprint: fingerprint(&design), assumptions }
    }

    fn facts(&self) -> Facts {
        Facts::of(self)
    }

    fn summarize(facts: &Facts, tally: &Tally) -> Summary {
        Summary::new(facts, tally)
    }

    fn findings(summary: &Summary) -> Vec<Finding> {
        findings::of(summary)
    }
}
