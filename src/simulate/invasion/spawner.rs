//! Starts an invasion's waves, and tops them up.
//!
//! The mod's spawner runs every second. This one works out the next second in which that could
//! change anything, and counts the failures in between by multiplying.

use std::collections::VecDeque;

use rand::RngExt;

use super::context::RunContext;
use super::event::{Happening, Method};
use super::spawn_map::{ScannedSpots, SpotId};
use super::{NEVER, Server};
use crate::pack::invasion::{SpawnableId, Template};
use crate::seed::Stream;
use crate::simulate::stats::slot;
use crate::simulate::{DAY, SECOND, Ticks};

/// How long the remaining spawns wait when a pass has used its budget.
const DEFERRAL: Ticks = 2;

/// A squad as it was drawn.
struct Muster {
    spawnable: SpawnableId,
    wave: usize,
    count: u32,
    /// How many the spawner has yet to place. None are owed before the wave starts.
    owed: u32,
    has_failed: bool,
}

/// A mob that has been given a place.
#[derive(Clone, Copy)]
pub struct Invader {
    /// That of the secondary mob, if it is one.
    pub spawnable: SpawnableId,
    pub spot: SpotId,
    pub method: Method,
    muster: usize,
}

/// Its ticks count from the invasion's start, and only while the player is online.
pub struct Spawner {
    /// The delay of each wave, until it starts.
    delays: Vec<Option<Ticks>>,
    musters: Vec<Muster>,
    /// The mobs of the started waves that are not dead, whether they have spawned or not.
    standing: u64,
    /// Mobs with the ticks at which they appear, in that order.
    placed: VecDeque<(Ticks, Invader)>,
    next_pass: Ticks,
    /// The second up to which failures are counted.
    counted: Option<u64>,
    is_deferred: bool,
}

/// The ways to spawn a mob, in the order in which they are tried.
fn ways(
    server: &Server,
    spawnable: SpawnableId,
    darkness: usize,
) -> impl Iterator<Item = (Method, SpawnableId, &ScannedSpots)> {
    let own = &server.scenario.design.spawnables[spawnable];
    let scans = server.spawn_map.scans(spawnable);
    let secondary = |spawnable| {
        (Method::Secondary, spawnable, &server.spawn_map.scans(spawnable).by_darkness[darkness])
    };
    let forced = own.is_forced.then_some((Method::Delayed, spawnable, &scans.in_any_light));
    [(Method::Normal, spawnable, &scans.by_darkness[darkness])]
        .into_iter()
        .chain(forced)
        .chain(own.stand_in.map(secondary))
}

fn can_spawn(server: &Server, spawnable: SpawnableId, darkness: usize) -> bool {
    ways(server, spawnable, darkness).any(|(.., scanned)| !scanned.spots.is_empty())
}

impl Spawner {
    /// Draws each wave's delay, group and counts.
    pub fn draw(template: &Template, stream: &mut Stream) -> Spawner {
        let mut delays = Vec::with_capacity(template.waves.len());
        let mut musters = Vec::new();
        for (place, wave) in template.waves.iter().enumerate() {
            delays.push(Some(stream.random_range(wave.delay.clone())));
            for squad in wave.groups.draw(stream).into_iter().flatten() {
                let count = stream.random_range(squad.count.clone());
                musters.push(Muster {
                    spawnable: squad.spawnable,
                    wave: place,
                    count,
                    owed: 0,
                    has_failed: false,
                });
            }
        }
        let placed = VecDeque::new();
        Spawner {
            delays,
            musters,
            standing: 0,
            placed,
            next_pass: 0,
            counted: None,
            is_deferred: false,
        }
    }

    pub fn total(&self) -> u64 {
        self.musters.iter().map(|muster| u64::from(muster.count)).sum()
    }

    /// When it next has something to do.
    pub fn next_tick(&self) -> Ticks {
        self.placed.front().map_or(self.next_pass, |(tick, _)| self.next_pass.min(*tick))
    }

    /// Whether a forced spawn is on its way.
    pub fn is_summoning(&self) -> bool {
        !self.placed.is_empty()
    }

    /// A spawnable whose mobs are waiting for a cell.
    pub fn thwarted(&self) -> Option<SpawnableId> {
        self.musters.iter().find(|muster| muster.owed > 0).map(|muster| muster.spawnable)
    }

    /// Makes it look again in the coming second, since something that it did not foresee has
    /// happened.
    pub fn rouse(&mut self, now: Ticks) {
        let unused = self.counted.map_or(0, |second| (second + 1) * SECOND);
        self.next_pass = self.next_pass.min(now.next_multiple_of(SECOND).max(unused));
    }

    pub fn count_kill(&mut self, now: Ticks) {
        self.standing -= 1;
        if self.standing == 0 {
            self.rouse(now);
        }
    }

    /// Takes back mobs that are gone but not dead, and every forced spawn, to place them again.
    pub fn recall(
        &mut self,
        gone: impl Iterator<Item = Invader>,
        now: Ticks,
        context: &mut RunContext,
    ) {
        self.count_failures_before(now, context);
        for invader in gone.chain(self.placed.drain(..).map(|(_, invader)| invader)) {
            self.musters[invader.muster].owed += 1;
        }
    }

    /// A mob that appears by `now`.
    pub fn arrival(&mut self, now: Ticks) -> Option<Invader> {
        self.placed.pop_front_if(|(tick, _)| *tick <= now).map(|(_, invader)| invader)
    }

    /// Makes its pass, if one is due.
    pub fn work(&mut self, now: Ticks, context: &mut RunContext, stream: &mut Stream) {
        if now < self.next_pass {
            return;
        }
        self.count_failures_before(now, context);
        self.start_waves(now, context);
        self.is_deferred =
            !(0..self.musters.len()).all(|muster| self.top_up(muster, now, context, stream));
        if self.is_deferred {
            context.outcome.deferred_ticks += DEFERRAL;
            self.next_pass = now + DEFERRAL;
            return;
        }
        self.count_failures(1, context);
        self.counted = Some(now / SECOND);
        let next_wave = self
            .delays
            .iter()
            .flatten()
            .min()
            .map_or(NEVER, |delay| delay.next_multiple_of(SECOND));
        self.next_pass = next_wave.min(
            self.seconds_to_a_cell(context).map_or(NEVER, |wait| (now / SECOND + wait) * SECOND),
        );
    }

    /// Counts the failures of the passes that were skipped.
    pub fn count_failures_before(&mut self, now: Ticks, context: &mut RunContext) {
        let last = now.saturating_sub(1) / SECOND;
        if let Some(counted) = self.counted.filter(|counted| *counted < last && !self.is_deferred) {
            self.count_failures(last - counted, context);
            self.counted = Some(last);
        }
    }

    fn count_failures(&self, passes: u64, context: &mut RunContext) {
        for muster in self.musters.iter().filter(|muster| muster.owed > 0) {
            let failures = u64::from(muster.owed) * passes;
            for spawns in [
                &mut context.outcome.spawns,
                &mut slot(&mut context.tally.spawnables, muster.spawnable).spawns,
            ] {
                spawns.failed = spawns.failed.saturating_add(failures);
            }
        }
    }

    /// A wave starts when its delay ends, or at once when the started waves have no mob left.
    fn start_waves(&mut self, now: Ticks, context: &mut RunContext) {
        for is_early in [false, true] {
            for wave in 0..self.delays.len() {
                let is_due =
                    |delay: &mut Ticks| if is_early { self.standing == 0 } else { *delay <= now };
                if self.delays[wave].take_if(is_due).is_none() {
                    continue;
                }
                context.tell(|| Happening::WaveStart { wave });
                for muster in self.musters.iter_mut().filter(|muster| muster.wave == wave) {
                    muster.owed = muster.count;
                    self.standing += u64::from(muster.count);
                }
            }
        }
    }

    /// Tells whether it got through without running out of budget.
    fn top_up(
        &mut self,
        place: usize,
        now: Ticks,
        context: &mut RunContext,
        stream: &mut Stream,
    ) -> bool {
        let server = context.server;
        let darkness = context.darkness_in(0);
        let muster = &mut self.musters[place];
        // Retries that are bound to fail come last in a pass, where they hold nobody up.
        while muster.owed > 0
            && (!muster.has_failed || can_spawn(server, muster.spawnable, darkness))
        {
            if context.is_over_budget() {
                return false;
            }
            let mut points = 0;
            let found = ways(server, muster.spawnable, darkness).find_map(
                |(method, spawnable, scanned)| {
                    let sample = scanned.scan.sample(stream);
                    points += sample.points;
                    context.spend(sample.cells);
                    Some(Invader {
                        spawnable,
                        spot: scanned.spots[sample.hit?],
                        method,
                        muster: place,
                    })
                },
            );
            muster.has_failed = found.is_none();
            let Some(invader) = found else { break };
            muster.owed -= 1;
            context.tally.samples.add(points);
            let tick = now
                + if invader.method == Method::Delayed {
                    server.scenario.design.settings.forced_delay
                } else {
                    0
                };
            self.placed
                .insert(self.placed.partition_point(|(other, _)| *other <= tick), (tick, invader));
        }
        true
    }

    /// How long until the sky's light lets one of the owed mobs spawn, if it ever does.
    fn seconds_to_a_cell(&self, context: &RunContext) -> Option<u64> {
        self.thwarted()?;
        let owed = || self.musters.iter().filter(|muster| muster.owed > 0);
        let helps: [bool; 12] = std::array::from_fn(|darkness| {
            owed().any(|muster| can_spawn(context.server, muster.spawnable, darkness))
        });
        helps
            .contains(&true)
            .then(|| (1..=DAY / SECOND).find(|wait| helps[context.darkness_in(*wait)]))?
    }
}
