//! Runs attempts on counted budgets until one gives a layout.

use std::borrow::Cow;
use std::sync::OnceLock;

use rand::RngExt;
use rayon::prelude::*;

use super::branch::Frontier;
use super::capacity::Capacity;
use super::catalog::Catalog;
use super::partial::PartialLayout;
use super::reach::{ReachTable, Route};
use super::search::{Aims, Effort, FailedStage, Search};
use super::stock::Stock;
use super::{Layout, Planner, explain, feasible};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::{Pack, Part, RoomId, Rules};
use crate::plan::{RoomSet, Walk};
use crate::populate;
use crate::seed::Seed;

/// The steps that a seed may take, and how many more for each room and loop. A step is about one
/// room tried.
const STEPS: u64 = 30_000_000;
const STEPS_PER_ROOM: u64 = 200;
const STEPS_PER_LOOP: u64 = 20_000;
/// Where attempts end at once for want of any choice, more of them do not help.
const MAX_ATTEMPTS: u64 = 20_000;
/// Attempts that run one by one. The rest run in groups, of which the first to succeed in order
/// counts.
const LONE_ATTEMPTS: u64 = 8;
const GROUP: u64 = 16;
/// The rooms that further attempts may place in all, to replace a layout that cannot be walked with
/// one that can.
const MORE_ROOMS_FOR_WALKING: u64 = 2_000;
/// Tables for routes up to this long are kept between seeds.
const MAX_KEPT_ROUTE: usize = 128;

/// Lays out dungeons from one pack. It keeps what it learns about the rooms, so use one for many
/// seeds.
pub struct Solver<'a> {
    pub(super) catalog: Catalog<'a>,
    pub(super) capacity: Capacity,
    pub(super) stock: Stock<'a>,
    /// The route lengths that no proof has ruled out.
    pub(super) lengths: Vec<u32>,
    reaches: Vec<OnceLock<ReachTable>>,
    /// The same with `requireWalkable`, unless the pack alone proves that this cannot be met.
    walker: OnceLock<Option<Box<Solver<'a>>>>,
}

/// Why every attempt failed.
#[derive(Debug, Default)]
pub(super) struct SearchFailure {
    pub attempts: u64,
    /// The latest stage at which any gave up.
    pub furthest: Option<FailedStage>,
    pub effort: Effort,
}

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(super) enum Persistence {
    /// It takes at most one part in this many of the usual steps.
    Fraction(u64),
    /// It makes this many attempts.
    Attempts(u64),
}

type Attempt = Result<Layout, (FailedStage, Effort)>;

impl<'a> Solver<'a> {
    /// Fails if the pack alone proves that no seed can meet its settings.
    pub fn new(pack: &'a Pack) -> Result<Solver<'a>, Diagnostics> {
        let rules = &pack.config.rules;
        let solver = Solver::unproved(pack, rules.clone(), rules.walkable);
        solver.check_doors()?;
        solver.proved().map_err(|faults| {
            explain::unwalkable(pack, &Seed::from(1)).map_or(faults, Diagnostics::from)
        })
    }

    pub(super) fn with_rules(pack: &'a Pack, rules: Rules) -> Result<Solver<'a>, Diagnostics> {
        let bars_falls = rules.walkable;
        Solver::unproved(pack, rules, bars_falls).proved()
    }

    /// A solver for [`Solver::solve_sequence`] only, to which the settings on counts and weights do
    /// not apply.
    pub fn for_sequences(pack: &'a Pack) -> Solver<'a> {
        let rules = Rules { branch_depth: 0, loops: Some(0..=0), ..pack.config.rules.clone() };
        Solver::unproved(pack, rules, pack.config.rules.walkable)
    }

    fn unproved(pack: &'a Pack, rules: Rules, bars_falls: bool) -> Solver<'a> {
        if rules.walkable {
            pack.rooms.explore(pack.rooms.iter().map(|(id, _)| id));
        }
        let catalog = Catalog::new(pack, rules, bars_falls);
        Solver {
            capacity: Capacity::new(&catalog),
            stock: Stock::new(&catalog),
            catalog,
            lengths: Vec::new(),
            reaches: vec![OnceLock::new(); MAX_KEPT_ROUTE + 1],
            walker: OnceLock::new(),
        }
    }

    fn proved(self) -> Result<Solver<'a>, Diagnostics> {
        Ok(Solver { lengths: feasible::possible_lengths(&self)?, ..self })
    }

    /// A door that is walled up or faces the wrong way would make a dungeon that leaks, if its room
    /// can be drawn.
    fn check_doors(&self) -> Result<(), Diagnostics> {
        let catalog = &self.catalog;
        let is_usable =
            |room: &RoomId| Part::ALL.into_iter().any(|part| catalog.can_play(*room, part));
        door_errors(catalog.pack, catalog.room_ids().filter(is_usable).collect())
    }

    /// The layout for a seed, which meets every setting. If the settings allow one that cannot be
    /// walked, one that can is still preferred.
    pub fn solve(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        let layout = self
            .search(seed, None, Persistence::Fraction(1))
            .map_err(|failure| explain::failure(self, seed, &failure))?;
        let walker = Some(&layout.walk).filter(|walk| !walk.is_sound()).and_then(|_| self.walker());
        let may_improve =
            |walker: &&Solver| walker.catalog.bars_falls || !layout.walk.is_passable();
        // An attempt's cost grows with its rooms, so a large dungeon gets few.
        let attempts = Persistence::Attempts(
            (MORE_ROOMS_FOR_WALKING / u64::from(layout.figures.rooms)).clamp(2, 24),
        );
        Ok(walker
            .filter(may_improve)
            .and_then(|walker| walker.search(seed, None, attempts).ok())
            .unwrap_or(layout))
    }

    /// If every layout has an edge to fall from, this one at least finds those in which nobody is
    /// stuck.
    fn walker(&self) -> Option<&Solver<'a>> {
        let rules = Rules { walkable: true, ..self.catalog.rules.clone() };
        let with = |bars_falls| {
            Solver::unproved(self.catalog.pack, rules.clone(), bars_falls)
                .proved()
                .ok()
                .map(Box::new)
        };
        if self.walker.get().is_none() {
            // Making one runs parallel work, during which this thread may come here again. It must
            // hold no lock then.
            _ = self.walker.set(with(true).or_else(|| with(false)));
        }
        self.walker.get()?.as_deref()
    }

    /// Stitches rooms in a row, in this order. The first is the start and the last holds the boss.
    pub fn solve_sequence(&self, rooms: &[RoomId], seed: &Seed) -> Result<Layout, Diagnostic> {
        feasible::sequence(&self.catalog, rooms)?;
        door_errors(self.catalog.pack, rooms.to_vec()).map_err(|faults| faults[0].clone())?;
        let found = self.search(seed, Some(rooms), Persistence::Fraction(8));
        found.map_err(|failure| explain::sequence_failure(&self.catalog, rooms, &failure))
    }

    pub(super) fn search(
        &self,
        seed: &Seed,
        sequence: Option<&[RoomId]>,
        persistence: Persistence,
    ) -> Result<Layout, SearchFailure> {
        let rules = &self.catalog.rules;
        let loops = rules.loops.as_ref().map_or(0, |loops| u64::from(*loops.end()));
        let per_room = STEPS_PER_ROOM + 8 * self.catalog.pack.rooms.len() as u64;
        let usual = STEPS + per_room * u64::from(*rules.rooms.start()) + STEPS_PER_LOOP * loops;
        let (budget, attempts) = match persistence {
            Persistence::Fraction(parts) => (usual / parts, MAX_ATTEMPTS / parts),
            Persistence::Attempts(attempts) => (usual, attempts),
        };
        let mut failure = SearchFailure::default();
        while failure.effort.steps < budget && failure.attempts < attempts {
            let first = failure.attempts;
            let left = budget - failure.effort.steps;
            let outcomes = match first {
                0..LONE_ATTEMPTS => vec![self.attempt(seed, first, sequence, left)],
                _ => self.group(first, |number| self.attempt(seed, number, sequence, left / 2)),
            };
            for outcome in outcomes {
                let (stuck, effort) = match outcome {
                    Ok(layout) => return Ok(layout),
                    Err(failed) => failed,
                };
                failure.attempts += 1;
                failure.effort.add(effort);
                failure.furthest = failure.furthest.max(Some(stuck));
            }
        }
        Err(failure)
    }

    /// The outcomes of a group in order, as far as its first success.
    fn group(&self, first: u64, attempt: impl Fn(u64) -> Attempt + Sync) -> Vec<Attempt> {
        use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
        let winner = AtomicU64::new(u64::MAX);
        let run = |number: u64| {
            let outcome = (number < winner.load(Relaxed)).then(|| attempt(number))?;
            winner.fetch_min(if outcome.is_ok() { number } else { u64::MAX }, Relaxed);
            Some((number, outcome))
        };
        let mut outcomes: Vec<_> = (first..first + GROUP).par_bridge().filter_map(run).collect();
        outcomes.sort_by_key(|(number, _)| *number);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    fn attempt(
        &self,
        seed: &Seed,
        number: u64,
        sequence: Option<&[RoomId]>,
        most_steps: u64,
    ) -> Attempt {
        let rules = &self.catalog.rules;
        // An attempt keeps the last one's aims for a while, so that the hard ends of the ranges
        // appear too.
        let patience = (400 / u64::from(*rules.rooms.end())).clamp(1, 12);
        let mut aims = seed.nth_stream("aims", if number < patience { 0 } else { number });
        let (length, target) = match sequence {
            Some(rooms) => (rooms.len() as u32 - 1, rooms.len() as u32),
            None => {
                let length = self.lengths[aims.random_range(0..self.lengths.len() as u32) as usize];
                (
                    length,
                    aims.random_range((length + 1).max(*rules.rooms.start())..=*rules.rooms.end()),
                )
            }
        };
        let loops = rules.loops.clone().map_or(0, |loops| aims.random_range(loops));
        let least =
            if number < patience || sequence.is_some() { target } else { *rules.rooms.start() };
        let aims = Aims {
            route: Route { length, sequence },
            target,
            least,
            most: *rules.rooms.end(),
            loops,
        };
        let partial = PartialLayout::new(&self.catalog, self.stock.clone(), target as usize);
        let mut search = Search::new(partial, aims, seed, number, most_steps);
        if number > 0 && sequence.is_none() {
            search.doors_to_spare = self.catalog.doors_to_spare(least..=target);
        }
        self.run(&mut search, seed).map_err(|stuck| (stuck, search.effort))
    }

    fn run(&self, search: &mut Search, seed: &Seed) -> Result<Layout, FailedStage> {
        // Place the rooms.
        let reach = self.reach(search.aims.route);
        if let Cow::Owned(_) = reach {
            search.charge(
                search.aims.route.length as usize
                    * self
                        .catalog
                        .classes
                        .iter()
                        .map(|class| class.attachments.len())
                        .sum::<usize>(),
            );
        }
        search.lay_route(reach)?;
        if search.aims.route.sequence.is_none() {
            self.add_branches_and_loops(search)?;
        }
        self.catalog.pack.rooms.explore(search.partial.pieces.iter().map(|piece| piece.room));
        search.place_caps()?;
        search.effort.steps += u64::from(search.partial.len()) * 2;

        // Seal and fill them, and walk the result.
        let pack = self.catalog.pack;
        let rooms = RoomSet::unaltered(&pack.rooms);
        let mut plan = search.partial.to_plan();
        populate::seal(&mut plan, &rooms);
        populate::place_spawn(&mut plan, &pack.rooms);
        populate::fill(&mut plan, pack, seed, |_| true);
        let walk = Walk::of(&plan, &rooms);
        if self.catalog.rules.walkable && !walk.is_passable()
            || self.catalog.bars_falls && !walk.is_sound()
        {
            return Err(FailedStage::Walking);
        }
        plan.seed = Some(seed.clone());
        plan.overrides.clone_from(&pack.config.overrides);
        plan.data_version = Some(pack.rooms.version);
        plan.world.clone_from(&pack.config.world);
        Ok(Layout::new(plan, walk))
    }

    /// Branches grow between one loop and the next, so that loops are spread over the whole
    /// dungeon.
    pub(super) fn add_branches_and_loops(&self, search: &mut Search) -> Result<(), FailedStage> {
        const USUAL_LOOP_ROOMS: u32 = 6;
        const TRIES_PER_LOOP: u32 = 3;
        let Aims { loops, most, .. } = search.aims;
        let mut frontier = Frontier::new(&self.capacity);
        let steps = search.budget / u64::from(loops * 8 + 1);
        for left in (1..=loops).rev() {
            let spare = |search: &Search, most: u32, loops: u32| {
                most.saturating_sub(
                    search.partial.len() + loops * USUAL_LOOP_ROOMS + search.partial.stock.owed(),
                )
            };
            let mut share = if search.heuristics.loops_first {
                0
            } else {
                spare(search, search.aims.target, left) / (left + 1)
            };
            // Where no loop closes, a few more rooms bring more doors near to each other.
            for tries in 1.. {
                search.grow(&mut frontier, search.partial.len() + share, 0, false)?;
                let is_last = tries >= TRIES_PER_LOOP.max(search.partial.len() / 16);
                let outcome = search.close_loop(spare(search, most, 0), steps);
                share = spare(search, most, left.div_ceil(2)).min(2);
                if outcome.is_ok() || is_last || share == 0 {
                    outcome?;
                    break;
                }
            }
        }
        search.grow(
            &mut frontier,
            search.aims.target.max(search.partial.len()),
            search.aims.least,
            true,
        )?;
        if self.catalog.rules.loops.is_none() {
            search.link_facing_doors();
        }
        Ok(())
    }

    pub(super) fn reach(&self, route: Route) -> Cow<'_, ReachTable> {
        match self.reaches.get(route.length as usize).filter(|_| route.sequence.is_none()) {
            Some(kept) => Cow::Borrowed(kept.get_or_init(|| ReachTable::new(&self.catalog, route))),
            None => Cow::Owned(ReachTable::new(&self.catalog, route)),
        }
    }
}

fn door_errors(pack: &Pack, rooms: Vec<RoomId>) -> Result<(), Diagnostics> {
    let faults: Vec<Diagnostics> =
        rooms.par_iter().map(|room| pack.rooms[*room].door_faults()).collect();
    Diagnostics::from_iter(faults.into_iter().flatten().filter(Diagnostic::is_error))
        .into_warnings()
        .map(drop)
}

impl Planner for Solver<'_> {
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        self.solve(seed)
    }
}
