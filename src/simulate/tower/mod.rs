//! A tower: a party climbs a drawn sequence of rooms, fighting and choosing rewards, by the
//! AstralTower plugin's rules.
//!
//! A listener hears every [`Event`] of a run, and may cancel some:
//!
//! ```
//! use dg::seed::Seed;
//! use dg::simulate::tower::{Event, Reward, Tower};
//! use dg::simulate::{Events, Request, Run, Verdict};
//!
//! let (tower, _warnings) = Tower::load(&Request::new(None, "tower"))?;
//! let mut bar_coins = |_tick, event: &Event| match event {
//!     Event::RoomDoorEnter { reward: Reward::Coins, .. } => Verdict::Cancel,
//!     _ => Verdict::Proceed,
//! };
//! let outcome = tower.climb(Run { seed: &Seed::from(7), index: 0 }, &mut Events::to(&mut bar_coins));
//! assert_eq!(outcome.coins, 0);
//! # Ok::<(), dg::diagnostic::Diagnostics>(())
//! ```

mod arena;
mod boon;
mod event;
mod findings;
pub(super) mod habits;
mod instance;
mod load;
mod odds;
mod summary;
mod tally;

use std::path::PathBuf;
use std::sync::Arc;

pub use event::{Cause, Event, Phase, Reward};
pub use load::check;
pub use odds::Odds;
pub use summary::*;
pub use tally::{Ending, Outcome, Outcomes, Tally};

use super::combat::MobStats;
use super::party::Party;
use super::stats::Rank;
use super::units::{Unit, word};
use super::{Basis, Events, Finding, Metric, Run, Simulation, fingerprint};
use crate::layout::tower::{DeadEnd, Sequencer};
use crate::pack::tower::{TowerDesign, TowerRoom};
use instance::Instance;

/// The first runs of a study are played again by parties of these sizes, for comparison.
const COMPARED_SIZES: [usize; 4] = [1, 2, 3, 4];
const COMPARED_RUNS: u64 = 1000;

/// A tower's rooms, mobs and rewards, with the party that climbs it.
#[derive(Clone, Debug)]
pub struct Tower {
    design: TowerDesign,
    sequencer: Sequencer,
    /// For each of the design's rooms.
    arenas: Vec<arena::Arena>,
    /// For each of the roster's kinds, before scaling.
    mobs: Vec<MobStats>,
    party: Party,
    habits: habits::TowerHabits,
    inputs: Vec<PathBuf>,
}

impl Tower {
    /// In the order of `rooms.yml`.
    pub fn rooms(&self) -> &[TowerRoom] {
        &self.design.rooms
    }

    /// The run's rooms, as places in [`Tower::rooms`].
    pub fn sequence(&self, run: Run) -> Result<Vec<usize>, DeadEnd> {
        self.sequencer.draw_for_run(run.seed, run.index)
    }

    /// Plays one run on its own.
    pub fn climb(&self, run: Run, events: &mut Events<Event>) -> Outcome {
        self.climb_as(self.party.players as usize, run, &mut Tally::default(), events)
    }

    fn climb_as(
        &self,
        players: usize,
        run: Run,
        tally: &mut Tally,
        events: &mut Events<Event>,
    ) -> Outcome {
        match self.sequence(run) {
            Ok(sequence) => {
                let outcome = Instance::new(self, run, &sequence, players, tally, events).play();
                Outcome { sequence, ..outcome }
            }
            Err(DeadEnd(sequence)) => {
                let position = sequence.len();
                events.tell(0, || Event::SequenceFail { position, rooms: self.names(&sequence) });
                Outcome { ending: Ending::SequenceFailed, position, sequence, ..Outcome::default() }
            }
        }
    }

    fn fingerprint(&self) -> String {
        fingerprint(&(&self.design, &self.arenas, &self.party, &self.habits))
    }

    fn names(&self, sequence: &[usize]) -> Vec<Arc<str>> {
        sequence.iter().map(|&room| self.design.rooms[room].name.clone()).collect()
    }
}

fn if_played(outcome: &Outcome, figure: u64) -> (u64, u64) {
    (figure, u64::from(outcome.ending != Ending::SequenceFailed))
}

impl Simulation for Tower {
    const NAME: &'static str = "tower";
    const DEFAULT_RUNS: u64 = 100_000;
    const RUNS_PER_TASK: u64 = 250;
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
            name: "roomsCleared",
            label: "Rooms cleared",
            unit: Unit::Count,
            of: |run| if_played(run, run.rooms_cleared),
        },
        Metric {
            name: "coins",
            label: "Coins earned",
            unit: Unit::Count,
            of: |run| if_played(run, run.coins),
        },
        Metric {
            name: "artifacts",
            label: "Artifacts",
            unit: Unit::Count,
            of: |run| if_played(run, run.artifacts),
        },
    ];
    const COLUMNS: &'static [&'static str] = &[
        "outcome",
        "ticks",
        "position",
        "room",
        "roomsCleared",
        "coins",
        "coinsSpent",
        "artifacts",
        "damage",
        "sequence",
    ];

    type Event = Event;
    type Outcome = Outcome;
    type Tally = Tally;
    type Facts = Facts;
    type Summary = Summary;

    fn play(&self, run: Run, tally: &mut Tally, events: &mut Events<Event>) -> Outcome {
        let players = self.party.players as usize;
        let outcome = self.climb_as(players, run, tally, events);
        tally.add_run(&outcome);
        tally.add_party(players, &outcome);
        for size in
            COMPARED_SIZES.into_iter().filter(|&size| size != players && run.index < COMPARED_RUNS)
        {
            tally.add_party(
                size,
                &self.climb_as(size, run, &mut Tally::default(), &mut Events::ignored()),
            );
        }
        outcome
    }

    /// A win is the better for being quick, and a loss for lasting.
    fn rank(outcome: &Outcome) -> Rank {
        let cleared = outcome.rooms_cleared as u32;
        let ticks = outcome.ticks as i64;
        match outcome.ending {
            Ending::SequenceFailed => Rank { tier: 0, points: 0 },
            Ending::CutOff => Rank { tier: 1, points: 0 },
            Ending::Completed => Rank { tier: u32::MAX, points: -ticks },
            _ => Rank { tier: 2 + cleared, points: ticks },
        }
    }

    fn row(&self, outcome: &Outcome) -> Vec<String> {
        let Outcome {
            ending,
            ticks,
            position,
            rooms_cleared,
            coins,
            coins_spent,
            artifacts,
            damage,
            ..
        } = outcome;
        let names = self.names(&outcome.sequence);
        let room = names.get(*position).map_or(String::new(), Arc::to_string);
        let mut row = vec![word(ending), ticks.to_string(), position.to_string(), room];
        row.extend([rooms_cleared, coins, coins_spent, artifacts].map(u64::to_string));
        row.extend([format!("{damage:.1}"), names.join(" > ")]);
        row
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.inputs.clone()
    }

    fn basis(&self) -> Basis {
        let mut assumptions = self.party.assumptions();
        assumptions.push(self.habits.assumption());
        assumptions.push(
            "The fallen get up with half their health once a room is clear; a run is lost when all fall.".to_owned(),
        );
        Basis { players: self.party.players, fingerprint: self.fingerprint(), assumptions }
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
