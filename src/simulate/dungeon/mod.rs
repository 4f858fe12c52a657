//! A dungeon run: a party explores a fresh layout and fights its boss, by the HimDungeons plugin's play lifecycle.

mod event;
mod expedition;
mod findings;
mod lifecycle;
mod map;
mod settings;
mod summary;
mod survey;
mod tally;

pub use event::Event;
pub use lifecycle::{Action, Backup, BackupState, Effect, GRACE, Inventory, InventoryRules, Player, State};
pub use summary::*;
pub use tally::{Ending, Lifecycle, Outcome, Tally};

use super::combat::Mob;
use super::party::Party;
use super::sheet::{self, Request};
use super::stats::Rank;
use super::units::{Unit, word};
use super::{Basis, Events, Finding, Metric, Run, Simulation, fingerprint};
use crate::diagnostic::Diagnostics;
use crate::layout::{Plan, Solver};
use crate::minecraft::nbt;
use crate::pack::{CONFIG_KEYS, Location, Pack, SECTION, Target};
use crate::seed::Seed;
use crate::source::Source;
use crate::yaml::Override;
use expedition::Expedition;
use map::Map;
use settings::{Habits, Settings};
use survey::{Enemy, Survey};

const USUAL_PLAYERS: u32 = 4;
const MAX_PLAYERS: u32 = 1000;

self_cell::self_cell! {
    /// A pack, and the solver that borrows it.
    struct Builder {
        owner: Pack,
        #[not_covariant]
        dependent: Solver,
    }
}

pub struct Dungeon {
    builder: Builder,
    settings: Settings,
    party: Party,
    habits: Habits,
    /// By the room's id.
    surveys: Vec<Survey>,
    /// The config's bosses, and then the mobs that stand in rooms.
    enemies: Vec<Enemy>,
    /// Every item that a chest can hold, sorted.
    items: Vec<String>,
    /// The command line's changes to the config.
    changes: Vec<Override>,
}

impl Dungeon {
    /// Gives the dungeon with its warnings, or every fault in its files. `party.yml` lies beside the config.
    pub fn load(request: &Request) -> Result<(Dungeon, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let location =
            if request.source == Source::Disk { Location::on_disk(&request.path) } else { Location::starter() };
        let mut sheet = Party::sheet(request, &[])?;
        // The config has a `difficulty` too, and a bare one means that.
        let (changes, others): (Vec<_>, Vec<_>) = request.changes.iter().map(in_section).partition(is_for_config);
        for change in sheet::apply_all(&mut [&mut sheet], &others, &mut faults) {
            let known = [CONFIG_KEYS, &sheet.sections()].concat();
            faults.push(sheet::no_such_key(&change, &change.keys[0], known).in_file(&location.config));
        }
        let mut party = Party::read(&sheet, USUAL_PLAYERS, MAX_PLAYERS, &mut faults);
        let habits = Habits::read(&sheet, &mut faults);
        let Some(pack) = faults.keep(Pack::load(&location, &changes, Target::default())) else { return Err(faults) };
        faults.extend(pack.warnings.iter().cloned());
        if pack.config.get("difficulty").is_some() {
            party.difficulty = pack.config.world.difficulty;
        }
        let settings = Settings::read(&pack.config, &mut faults);
        let mut enemies = bosses(&pack, &mut faults);
        let surveys = pack.rooms.iter().map(|(_, room)| Survey::of(room, &mut enemies)).collect();
        let chests = pack.rooms.iter().flat_map(|(_, room)| &room.manifest.chests);
        let items: std::collections::BTreeSet<&String> =
            chests.flat_map(|chest| &chest.loot).map(|loot| &loot.item).collect();
        let items = items.into_iter().cloned().collect();
        let Some(builder) = faults.keep(Builder::try_new(pack, |pack| Solver::new(pack))) else { return Err(faults) };
        Ok((Dungeon { builder, settings, party, habits, surveys, enemies, items, changes }, faults.into_warnings()?))
    }

    /// The seed from which `dg build` makes the dungeon of a run.
    pub fn layout_seed(run: Run) -> Seed {
        Seed::new(&format!("{}-{}", run.seed, run.index))
    }

    fn pack(&self) -> &Pack {
        self.builder.borrow_owner()
    }

    fn item_number(&self, id: &str) -> usize {
        self.items.partition_point(|known| known.as_str() < id)
    }

    fn is_boss(&self, enemy: usize) -> bool {
        enemy < self.pack().config.bosses.len()
    }

    /// Its place among the enemies.
    fn boss_of(&self, plan: &Plan) -> Option<usize> {
        let placed = plan.boss.as_ref()?;
        self.pack().config.bosses.iter().position(|boss| boss.id == placed.id && boss.nbt == placed.nbt)
    }
}

/// A key may be written with or without the config's section before it.
fn in_section(change: &Override) -> Override {
    let mut change = change.clone();
    if change.keys.len() > 1 && change.keys[0] == SECTION {
        change.keys.remove(0);
    }
    change
}

fn is_for_config(change: &Override) -> bool {
    CONFIG_KEYS.contains(&change.keys[0].as_str())
}

fn bosses(pack: &Pack, faults: &mut Diagnostics) -> Vec<Enemy> {
    let bosses = pack.config.bosses.iter().map(|boss| {
        faults.extend(Mob::warning(&boss.id).map(|warning| pack.config.point("bossType", warning)));
        Enemy::new(&boss.id, &nbt::parse_snbt(&boss.nbt).unwrap_or_default())
    });
    bosses.collect()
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
        Metric { name: "duration", label: "Time per run", unit: Unit::Ticks, of: |run| if_played(run, run.ticks) },
        Metric { name: "deaths", label: "Deaths per run", unit: Unit::Count, of: |run| if_played(run, run.deaths) },
        Metric { name: "loot", label: "Items found", unit: Unit::Count, of: |run| if_played(run, run.loot_found) },
        Metric { name: "explored", label: "Rooms seen", unit: Unit::Rate, of: |run| (run.rooms_seen, run.rooms) },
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
        let seed = Dungeon::layout_seed(run);
        let outcome = match self.builder.with_dependent(|_, solver| solver.solve(&seed)) {
            Ok(layout) => {
                let map = Map::new(&layout, self.pack(), &self.surveys);
                events.tell(0, || Event::InstanceCreate { seed: seed.clone(), rooms: map.figures.rooms });
                tally.add_layout(&map, self);
                Outcome { rooms: map.figures.rooms.into(), ..Expedition::new(self, &map, run, tally, events).play() }
            }
            Err(fault) => {
                events.tell(0, || Event::LayoutFail { seed: seed.clone(), reason: fault.message.clone() });
                tally.failure.offer(run.index, || (seed.clone(), fault.message));
                Outcome::default()
            }
        };
        tally.add_run(&outcome);
        Outcome { seed: Some(seed), ..outcome }
    }

    /// A win is the better for being quick, and a loss for the rooms that were seen.
    fn rank(outcome: &Outcome) -> Rank {
        let points =
            if outcome.ending == Ending::Completed { -(outcome.ticks as i64) } else { outcome.rooms_seen as i64 };
        Rank { tier: outcome.ending as u32, points }
    }

    fn row(&self, run: &Outcome) -> Vec<String> {
        let mut row = vec![word(&run.ending), run.seed.as_ref().map_or(String::new(), Seed::to_string)];
        let counts = [run.players, run.ticks, run.rooms, run.rooms_seen, run.blocks_walked, run.deaths, run.chests];
        row.extend(counts.iter().chain(&[run.loot_found, run.loot_kept]).map(u64::to_string));
        row.extend([run.money, run.points].map(|amount| amount.to_string()));
        row
    }

    fn basis(&self) -> Basis {
        let assumptions = [self.party.assumptions(), self.habits.assumptions(self.party.quit)].concat();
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
