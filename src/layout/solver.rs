//! Runs attempts on counted budgets until one gives a layout.

use std::borrow::Cow;
use std::sync::OnceLock;

use rand::RngExt;
use rayon::prelude::*;

use super::branch::Frontier;
use super::capacity::Capacity;
use super::catalog::Catalog;
use super::draft::Draft;
use super::reach::{Reach, Route};
use super::search::{Effort, Search, Stuck, Temper};
use super::stock::Stock;
use super::urn::Urn;
use super::{Layout, Planner, Walk, explain, prove};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::{Pack, RoomId, Rules};
use crate::seed::Seed;

/// The steps that a seed may take, and how many more for each room and loop. A step is about one room tried.
const STEPS: u64 = 30_000_000;
const STEPS_PER_ROOM: u64 = 200;
const STEPS_PER_LOOP: u64 = 20_000;
/// Where attempts end at once for want of any choice, more of them do not help.
const MAX_ATTEMPTS: u64 = 20_000;
/// Attempts that run one by one. The rest run in groups, of which the first to succeed in order counts.
const LONE_ATTEMPTS: u64 = 8;
const GROUP: u64 = 16;
/// Tables for routes up to this long are kept between seeds.
const MAX_KEPT_ROUTE: usize = 128;

/// Lays out dungeons from one pack. It keeps what it learns about the rooms, so use one for many seeds.
pub struct Solver<'a> {
    pub(super) catalog: Catalog<'a>,
    pub(super) capacity: Capacity,
    stock: Stock<'a>,
    /// The route lengths that no proof has ruled out.
    lengths: Vec<u32>,
    reaches: Vec<OnceLock<Reach>>,
}

/// Why every attempt failed.
#[derive(Debug, Default)]
pub(super) struct Failure {
    pub attempts: u64,
    /// The latest stage at which any gave up.
    pub furthest: Option<Stuck>,
    pub effort: Effort,
}

type Attempt<'a> = Result<(Draft<'a>, Walk), (Stuck, Effort)>;

impl<'a> Solver<'a> {
    /// Fails if the pack alone proves that no seed can meet its settings.
    pub fn new(pack: &'a Pack) -> Result<Solver<'a>, Diagnostics> {
        Solver::with_rules(pack, pack.config.rules.clone())
    }

    pub(super) fn with_rules(pack: &'a Pack, rules: Rules) -> Result<Solver<'a>, Diagnostics> {
        let solver = Solver::unproved(pack, rules);
        Ok(Solver { lengths: prove::possible_lengths(&solver)?, ..solver })
    }

    /// A solver for [`Solver::solve_sequence`] only, to which the settings on counts and weights do not apply.
    pub fn for_sequences(pack: &'a Pack) -> Solver<'a> {
        Solver::unproved(pack, Rules { branch_depth: 0, loops: Some(0..=0), ..pack.config.rules.clone() })
    }

    fn unproved(pack: &'a Pack, rules: Rules) -> Solver<'a> {
        if rules.walkable {
            pack.rooms.explore(pack.rooms.iter().map(|(id, _)| id));
        }
        let catalog = Catalog::new(pack, rules);
        let reaches = vec![OnceLock::new(); MAX_KEPT_ROUTE + 1];
        Solver { capacity: Capacity::new(&catalog), stock: Stock::new(&catalog), catalog, lengths: Vec::new(), reaches }
    }

    /// The layout for a seed, which meets every setting.
    pub fn solve(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        self.search(seed, None, 1).map_err(|failure| explain::failure(self, seed, &failure))
    }

    /// Stitches rooms in a row, in this order. The first is the start and the last holds the boss.
    pub fn solve_sequence(&self, rooms: &[RoomId], seed: &Seed) -> Result<Layout, Diagnostic> {
        prove::sequence(&self.catalog, rooms)?;
        self.search(seed, Some(rooms), 8).map_err(|failure| explain::sequence_failure(&self.catalog, rooms, &failure))
    }

    /// Takes at most one part in `thrift` of the usual steps.
    pub(super) fn search(&self, seed: &Seed, sequence: Option<&[RoomId]>, thrift: u64) -> Result<Layout, Failure> {
        let rules = &self.catalog.rules;
        let loops = rules.loops.as_ref().map_or(0, |loops| u64::from(*loops.end()));
        let per_room = STEPS_PER_ROOM + 8 * self.catalog.pack.rooms.len() as u64;
        let budget = (STEPS + per_room * u64::from(*rules.rooms.start()) + STEPS_PER_LOOP * loops) / thrift;
        let mut failure = Failure::default();
        while failure.effort.steps < budget && failure.attempts < MAX_ATTEMPTS / thrift {
            let (first, left) = (failure.attempts, budget - failure.effort.steps);
            let outcomes = match first {
                0..LONE_ATTEMPTS => vec![self.attempt(seed, first, sequence, left)],
                _ => self.group(first, |number| self.attempt(seed, number, sequence, left / 2)),
            };
            for outcome in outcomes {
                let (stuck, effort) = match outcome {
                    Ok((draft, walk)) => return Ok(Layout::new(&draft, walk, seed)),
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
    fn group<'s>(&self, first: u64, attempt: impl Fn(u64) -> Attempt<'s> + Sync) -> Vec<Attempt<'s>> {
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

    fn attempt<'s>(&'s self, seed: &Seed, number: u64, sequence: Option<&'s [RoomId]>, most_steps: u64) -> Attempt<'s> {
        let rules = &self.catalog.rules;
        // An attempt keeps the last one's aims for a while, so that the hard ends of the ranges appear too.
        let patience = (400 / u64::from(*rules.rooms.end())).clamp(1, 12);
        let mut aims = seed.nth_stream("aims", if number < patience { 0 } else { number });
        let (length, target) = match sequence {
            Some(rooms) => (rooms.len() as u32 - 1, rooms.len() as u32),
            None => {
                let length = self.lengths[aims.random_range(0..self.lengths.len() as u32) as usize];
                (length, aims.random_range((length + 1).max(*rules.rooms.start())..=*rules.rooms.end()))
            }
        };
        let loops = rules.loops.clone().map_or(0, |loops| aims.random_range(loops));
        let mut stream = seed.nth_stream("layout", number);
        // Most attempts are short, and every other one is twice as long: 1, 2, 1, 4, 1, 2, 1, 8 and so on.
        let stretch = 1 << (number + 1).trailing_zeros().min(8);
        let usual =
            300 + u64::from(target) * (30 + 2 * self.catalog.pack.rooms.len() as u64) + u64::from(loops) * 1_500;
        let least = if number < patience || sequence.is_some() { target } else { *rules.rooms.start() };
        let mut search = Search {
            draft: Draft::new(&self.catalog, self.stock.clone(), target as usize),
            route: Route { length, sequence },
            target,
            least,
            doors_to_spare: (number > 0 && sequence.is_none())
                .then(|| self.catalog.doors_to_spare(least..=target))
                .flatten(),
            temper: Temper::of_attempt(number, &mut stream),
            stream,
            urn: Urn::default(),
            tries_per_fork: 32 * stretch as u32,
            budget: most_steps.min(usual * stretch),
            effort: Effort { steps: 8 + u64::from(target) / 16, ..Effort::default() },
        };
        match self.run(&mut search, loops) {
            Ok(walk) => Ok((search.draft, walk)),
            Err(stuck) => Err((stuck, search.effort)),
        }
    }

    fn run(&self, search: &mut Search, loops: u32) -> Result<Walk, Stuck> {
        let reach = self.reach(search.route);
        if let Cow::Owned(_) = reach {
            search.charge(
                search.route.length as usize
                    * self.catalog.classes.iter().map(|class| class.moves.len()).sum::<usize>(),
            );
        }
        search.lay_route(reach)?;
        if search.route.sequence.is_none() {
            self.add_branches_and_loops(search, loops)?;
        }
        self.catalog.pack.rooms.explore(search.draft.pieces.iter().map(|piece| piece.room));
        search.place_caps()?;
        search.effort.steps += u64::from(search.draft.len()) * 2;
        let walk = Walk::of(&search.draft);
        if self.catalog.rules.walkable && !walk.is_sound() { Err(Stuck::Walking) } else { Ok(walk) }
    }

    /// Branches grow between one loop and the next, so that loops are spread over the whole dungeon.
    fn add_branches_and_loops(&self, search: &mut Search, loops: u32) -> Result<(), Stuck> {
        const USUAL_LOOP_ROOMS: u32 = 6;
        const TRIES_PER_LOOP: u32 = 3;
        let (rules, mut frontier) = (&self.catalog.rules, Frontier::new(&self.capacity));
        let steps = search.budget / u64::from(loops * 8 + 1);
        for left in (1..=loops).rev() {
            let spare = |search: &Search, most: u32, loops: u32| {
                most.saturating_sub(search.draft.len() + loops * USUAL_LOOP_ROOMS + search.draft.stock.owed())
            };
            let mut share = if search.temper.loops_first { 0 } else { spare(search, search.target, left) / (left + 1) };
            // Where no loop closes, a few more rooms bring more doors near to each other.
            for tries in 1.. {
                search.grow(&mut frontier, search.draft.len() + share, 0, false)?;
                let is_last = tries >= TRIES_PER_LOOP.max(search.draft.len() / 16);
                let outcome = search.close_loop(spare(search, *rules.rooms.end(), 0), steps);
                share = spare(search, *rules.rooms.end(), left.div_ceil(2)).min(2);
                if outcome.is_ok() || is_last || share == 0 {
                    outcome?;
                    break;
                }
            }
        }
        search.grow(&mut frontier, search.target.max(search.draft.len()), search.least, true)?;
        if rules.loops.is_none() {
            search.link_facing_doors();
        }
        Ok(())
    }

    pub(super) fn reach(&self, route: Route) -> Cow<'_, Reach> {
        match self.reaches.get(route.length as usize).filter(|_| route.sequence.is_none()) {
            Some(kept) => Cow::Borrowed(kept.get_or_init(|| Reach::new(&self.catalog, route))),
            None => Cow::Owned(Reach::new(&self.catalog, route)),
        }
    }
}

impl Planner for Solver<'_> {
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic> {
        self.solve(seed)
    }
}
