//! One player's invasion, from its start to its end.

use super::context::RunContext;
use super::event::{Cause, Happening, Method, Occasion};
use super::spawn_map::SpotId;
use super::spawner::{Invader, Spawner};
use super::tally::Invasions;
use super::{MORNING, NEVER, NIGHTFALL, Server};
use crate::pack::invasion::{SpawnableId, Template};
use crate::seed::Stream;
use crate::simulate::combat::{Fight, Incident};
use crate::simulate::stats::slot;
use crate::simulate::{DAY, SECOND, Ticks};

/// An invasion is stalled after this long with no spawn and no kill.
const PATIENCE: Ticks = DAY;
/// From a player's death to their being back at their place.
pub const RESPAWN: Ticks = 5 * SECOND;

/// A player's streams for what happens during invasions.
pub struct InvasionStreams {
    pub spawns: Stream,
    pub combat: Stream,
}

/// Its ticks count from its start, and only while the player is online.
pub struct ActiveInvasion<'a> {
    pub template: &'a Template,
    place: usize,
    spawner: Spawner,
    fight: Fight,
    /// The fight's next death, which it has played ahead to.
    upcoming: Option<(Ticks, Incident)>,
    /// Every mob so far, until it is dead or gone. The fight knows each by its place here.
    invaders: Vec<Option<Invader>>,
    live: u64,
    peak: u64,
    kills: u64,
    total: u64,
    /// A bit for each entry of `staged` that has fired.
    fired: u64,
    /// The server's tick that the invasion's tick 0 would be, had the player never left.
    origin: Ticks,
    /// When it stalls if nothing happens. `None` while it is stalled.
    deadline: Option<Ticks>,
    has_stalled: bool,
}

fn new_fight(server: &Server) -> Fight {
    Fight::new(server.scenario.party.kit, 1, server.scenario.party.difficulty)
}

impl<'a> ActiveInvasion<'a> {
    pub fn draw(server: &'a Server, place: usize, stream: &mut Stream) -> ActiveInvasion<'a> {
        let template = &server.scenario.design.templates[place];
        let spawner = Spawner::draw(template, stream);
        ActiveInvasion {
            template,
            place,
            total: spawner.total(),
            spawner,
            fight: new_fight(server),
            upcoming: None,
            invaders: Vec::new(),
            live: 0,
            peak: 0,
            kills: 0,
            fired: 0,
            origin: 0,
            deadline: Some(PATIENCE),
            has_stalled: false,
        }
    }

    /// The place of its template in the design.
    pub fn place(&self) -> usize {
        self.place
    }

    pub fn is_stalled(&self) -> bool {
        self.deadline.is_none()
    }

    fn count(&self, context: &mut RunContext, counter: fn(&mut Invasions) -> &mut u64) {
        *counter(&mut context.outcome.invasions) += 1;
        *counter(&mut slot(&mut context.tally.templates, self.place).invasions) += 1;
    }

    pub fn begin(&mut self, context: &mut RunContext) {
        self.origin = context.now;
        self.count(context, |all| &mut all.started);
        context.message(Occasion::Start, &self.template.messages.start);
        context.log_commands(Occasion::Start, &self.template.start_commands);
    }

    /// The player logs out.
    pub fn pause(&mut self, context: &mut RunContext) {
        self.spawner.count_failures_before(context.now - self.origin, context);
        context.live_mobs -= self.live;
    }

    /// The player is back after `absence`. After a long one the mod has let their mobs go, and
    /// spawns them afresh.
    pub fn resume(&mut self, absence: Ticks, context: &mut RunContext) {
        self.origin += absence;
        let now = context.now - self.origin;
        if absence > context.server.scenario.design.settings.offline_cleanup {
            self.spawner.recall(self.invaders.drain(..).flatten(), now, context);
            self.fight = new_fight(context.server);
            self.upcoming = None;
            self.live = 0;
        }
        context.add_live_mobs(self.live);
        self.spawner.rouse(now);
    }

    /// The sky has changed in a way that the spawner did not expect.
    pub fn rouse(&mut self, context: &RunContext) {
        self.spawner.rouse(context.now - self.origin);
    }

    /// Does all that is due. Gives the server's tick at which more is, or nothing if the invasion
    /// has ended.
    pub fn advance(
        &mut self,
        context: &mut RunContext,
        streams: &mut InvasionStreams,
    ) -> Option<Ticks> {
        let now = context.now - self.origin;
        while let Some((_, incident)) = self.upcoming.take_if(|(tick, _)| *tick <= now) {
            // A creeper that has killed the player dies in the same tick, not when they are back.
            self.upcoming = self.fight.next(now, &mut streams.combat);
            self.suffer(incident, now, context);
        }
        let limit = self.template.early_end.as_ref().map_or(NEVER, |end| end.after);
        if self.kills == self.total || now >= limit {
            self.end(now, context);
            return None;
        }
        self.spawner.work(now, context, &mut streams.spawns);
        while let Some(invader) = self.spawner.arrival(now) {
            self.admit(invader, now, context);
        }
        let deadline = self.deadline.filter(|_| !self.spawner.is_summoning());
        if deadline.is_some_and(|deadline| deadline <= now) {
            self.stall(context);
        }
        let horizon = limit
            .min(self.spawner.next_tick())
            .min(deadline.filter(|tick| *tick > now).unwrap_or(NEVER));
        if self.upcoming.is_none() {
            self.upcoming =
                self.fight.next(horizon.min(self.deadline.unwrap_or(0)), &mut streams.combat);
        }
        Some(
            self.origin.saturating_add(
                self.upcoming.map_or(horizon, |(tick, _)| tick.clamp(now, horizon)),
            ),
        )
    }

    fn admit(&mut self, invader: Invader, now: Ticks, context: &mut RunContext) {
        let Server { scenario, spawn_map, .. } = context.server;
        let spawnable = &scenario.design.spawnables[invader.spawnable];
        let spot = spawn_map.spots[invader.spot as usize];
        let mob = &scenario.bodies[spawnable.mob];
        let name = &scenario.design.mobs[spawnable.mob].name;
        context.tell(|| Happening::MobSpawn {
            mob: name.to_string(),
            pos: spot.pos,
            how: invader.method,
            wave: spawnable.wave,
        });
        let tally = slot(&mut context.tally.spawnables, invader.spawnable);
        for spawns in [&mut context.outcome.spawns, &mut tally.spawns] {
            *match invader.method {
                Method::Normal => &mut spawns.normal,
                Method::Delayed => &mut spawns.delayed,
                Method::Secondary => &mut spawns.secondary,
            } += 1;
        }
        if spot.leads_in {
            self.fight.add(
                &mob.figures,
                self.invaders.len() as u32,
                now,
                spawn_map.distance(invader.spot),
            );
        } else {
            tally.stuck += 1;
            tally.stuck_under_cover += u64::from(spot.is_covered);
        }
        *slot(&mut context.tally.spots, invader.spot as usize) += 1;
        context.add_live_mobs(1);
        self.invaders.push(Some(invader));
        self.live += 1;
        self.peak = self.peak.max(self.live);
        self.deadline = Some(now + PATIENCE);
    }

    fn suffer(&mut self, incident: Incident, now: Ticks, context: &mut RunContext) {
        let server = context.server;
        let name = |invader: Option<Invader>| {
            invader.map(|invader| server.mob_of(invader.spawnable).to_owned()).unwrap_or_default()
        };
        match incident {
            Incident::PlayerFell { player, by } => {
                context.tell(|| Happening::PlayerDeath { by: name(self.invaders[by as usize]) });
                context.outcome.player_deaths += 1;
                slot(&mut context.tally.templates, self.place).player_deaths += 1;
                self.fight.revive(player, now + RESPAWN, 1.0);
            }
            Incident::MobDied { tag, exploded } => {
                let invader = self.invaders[tag as usize].take();
                self.kills += 1;
                self.live -= 1;
                self.deadline = Some(now + PATIENCE);
                context.live_mobs -= 1;
                self.spawner.count_kill(now);
                let progress = self.kills as f64 / self.total as f64;
                context.tell(|| Happening::MobDeath { mob: name(invader), exploded, progress });
                for (bit, staged) in self.template.staged.iter().enumerate() {
                    if self.fired & 1 << bit == 0 && staged.complete <= progress {
                        self.fired |= 1 << bit;
                        context.log_commands(Occasion::Staged, &staged.commands);
                    }
                }
            }
        }
    }

    fn stall(&mut self, context: &mut RunContext) {
        let server = context.server;
        // A fight that has gone on for a day with no kill would go on for ever.
        self.fight = new_fight(server);
        self.upcoming = None;
        self.deadline = None;
        let Some((cause, spawnable, spot)) = self.culprit(server).filter(|_| !self.has_stalled)
        else {
            return;
        };
        self.has_stalled = true;
        self.count(context, |all| &mut all.stalled);
        context.tell(|| Happening::Stall {
            cause,
            mob: server.mob_of(spawnable).to_owned(),
            pos: spot.map_or(server.spawn_map.at, |spot| server.spawn_map.spots[spot as usize].pos),
            invasion: self.template.id.clone(),
        });
        let by_spot =
            slot(&mut slot(&mut context.tally.spawnables, spawnable).stalls, cause as usize);
        let tally = by_spot.entry(spot.unwrap_or(0)).or_default();
        tally.count += 1;
        tally.tick.offer(context.run, || context.now);
    }

    fn culprit(&self, server: &Server) -> Option<(Cause, SpawnableId, Option<SpotId>)> {
        let mut alive = self.invaders.iter().flatten();
        let stuck =
            alive.clone().find(|invader| !server.spawn_map.spots[invader.spot as usize].leads_in);
        (stuck.map(|invader| (Cause::Unreachable, invader.spawnable, Some(invader.spot))))
            .or_else(|| Some((Cause::NoCell, self.spawner.thwarted()?, None)))
            .or_else(|| {
                alive
                    .next()
                    .map(|invader| (Cause::Unbeatable, invader.spawnable, Some(invader.spot)))
            })
    }

    fn end(&mut self, now: Ticks, context: &mut RunContext) {
        self.pause(context);
        self.close(context);
        match self.template.early_end.as_ref().filter(|_| self.kills < self.total) {
            Some(early_end) => {
                self.count(context, |all| &mut all.ended_early);
                context.message(Occasion::EarlyEnd, &early_end.message);
            }
            None => self.count(context, |all| &mut all.completed),
        }
        context.message(Occasion::End, &self.template.messages.end);
        context.log_commands(Occasion::End, &self.template.end_commands);
        context.outcome.durations.add(now);
        context.tally.durations.add(now);
        context.tally.tenures.add((NIGHTFALL + now - MORNING).next_multiple_of(DAY));
        slot(&mut context.tally.templates, self.place).durations.add(now);
    }

    /// Records what is known only when the invasion, or the run, is over.
    pub fn close(&self, context: &mut RunContext) {
        context.tally.peak_mobs.add(self.peak);
    }
}
