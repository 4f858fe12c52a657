//! A run: every player's way from timer to queue to invasion and back, played from event to event.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};

use super::active::{ActiveInvasion, InvasionStreams};
use super::context::RunContext;
use super::event::{Happening, Occasion, State};
use super::tally::{Outcome, Phase, Timeline};
use super::{MORNING, NEVER, NIGHTFALL};
use crate::seed::Stream;
use crate::simulate::party::Sessions;
use crate::simulate::stats::{Merge, slot};
use crate::simulate::{DAY, Run, SECOND, Ticks};
use crate::weighted::WeightedTable;

/// Beds work from tick 12,542, and sleep takes five seconds.
const BEDTIME: Ticks = 12_640;

const TIMELINE_PLAYERS: usize = 30;
pub const TIMELINE_DAYS: u32 = 60;
const QUEUE_READINGS: u32 = 25;

/// The days between two readings of the queue's length.
pub fn reading_interval(days: u32) -> u32 {
    days.div_ceil(QUEUE_READINGS)
}

/// A player's state, with what belongs to it.
enum Step<'a> {
    /// Until this tick, which moves back for as long as the player is offline.
    Waiting(Ticks),
    /// `ticket` gives the order of the queue.
    Eligible {
        ticket: u64,
        since: Ticks,
    },
    /// The times are on the world's clock.
    Pending {
        active: Box<ActiveInvasion<'a>>,
        warning: Option<Ticks>,
        start: Ticks,
    },
    Active(Box<ActiveInvasion<'a>>),
}

impl Step<'_> {
    fn state(&self) -> State {
        match self {
            Step::Waiting(_) => State::Waiting,
            Step::Eligible { .. } => State::Eligible,
            Step::Pending { .. } => State::Pending,
            Step::Active(_) => State::Active,
        }
    }

    fn active(&self) -> Option<&ActiveInvasion<'_>> {
        match self {
            Step::Pending { active, .. } | Step::Active(active) => Some(active),
            _ => None,
        }
    }
}

struct Player<'a> {
    step: Step<'a>,
    menu: &'a WeightedTable<usize>,
    sessions: Option<&'a Sessions>,
    /// When they logged out, while they are offline.
    left: Option<Ticks>,
    /// When they next log in or out.
    turnover: Ticks,
    /// The entry of the agenda that counts. Others for this player are stale.
    due: Ticks,
    /// The day on which they were last chosen, and the clock at their last start.
    last_chosen: Option<u64>,
    last_start: Option<Ticks>,
    timers: Stream,
    habits: Stream,
    draws: Stream,
    streams: InvasionStreams,
}

impl<'a> Player<'a> {
    fn phase(&self) -> Phase {
        match &self.step {
            _ if self.left.is_some() => Phase::Offline,
            Step::Waiting(_) => Phase::Waiting,
            Step::Eligible { .. } => Phase::Eligible,
            Step::Pending { .. } => Phase::Pending,
            Step::Active(active) if active.is_stalled() => Phase::Stalled,
            Step::Active(_) => Phase::Active,
        }
    }

    /// Their place in the queue, if they can be chosen. One who is offline keeps it, but is passed
    /// over.
    fn ticket(&self) -> Option<u64> {
        match self.step {
            Step::Eligible { ticket, .. }
                if self.left.is_none() && !self.menu.entries().is_empty() =>
            {
                Some(ticket)
            }
            _ => None,
        }
    }

    fn holds_slot(&self) -> bool {
        self.left.is_none() && self.step.active().is_some()
    }

    /// Moves on to the step that `next` makes of the present one.
    fn change(&mut self, context: &mut RunContext, next: impl FnOnce(Step<'a>) -> Step<'a>) {
        let from = self.step.state();
        let ended = self.step.active().map(|active| active.place());
        self.step = next(std::mem::replace(&mut self.step, Step::Waiting(NEVER)));
        let templates = &context.server.scenario.design.templates;
        let place = self.step.active().map(ActiveInvasion::place).or(ended);
        let invasion = || place.map(|place| templates[place].id.clone());
        context.tell(|| Happening::StateChange {
            from,
            to: self.step.state(),
            invasion: invasion(),
        });
    }

    /// Sessions last whole seconds, which keeps every invasion in step with the spawner.
    fn draw_seconds(&mut self, ticks: &RangeInclusive<Ticks>) -> Ticks {
        self.habits.random_range(ticks.start() / SECOND..=ticks.end() / SECOND).max(1) * SECOND
    }

    /// The run begins at a random point of the player's habits.
    fn begin_sessions(&mut self) {
        let Some(Sessions { online, offline }) = self.sessions else { return };
        let online = self.draw_seconds(online);
        let offline = self.draw_seconds(offline);
        let into = self.draw_seconds(&(SECOND..=online + offline));
        (self.left, self.turnover) =
            if into <= online { (None, into) } else { (Some(0), into - online) };
    }

    fn log_in_or_out(&mut self, context: &mut RunContext) {
        let Some(Sessions { online, offline }) = self.sessions else { return };
        let absence = self.left.map(|left| context.now - left);
        context.tell(|| if absence.is_some() { Happening::Login } else { Happening::Logout });
        self.left = absence.is_none().then_some(context.now);
        self.turnover =
            context.now + self.draw_seconds(if absence.is_some() { online } else { offline });
        match (&mut self.step, absence) {
            (Step::Waiting(until), Some(absence)) => *until += absence,
            (Step::Active(active), Some(absence)) => active.resume(absence, context),
            (Step::Active(active), None) => active.pause(context),
            _ => {}
        }
    }

    /// Does all that is due, and gives the tick at which more is. `ticket` is theirs if they join
    /// the queue.
    fn act(&mut self, context: &mut RunContext, ticket: u64) -> Ticks {
        let now = context.now;
        let clock = context.clock();
        loop {
            match &mut self.step {
                Step::Waiting(until) if *until > now => return *until,
                Step::Waiting(_) => {
                    let first_chance = clock.saturating_sub(MORNING).div_ceil(DAY);
                    self.last_chosen
                        .inspect(|day| context.tally.cycles.add((first_chance - day) * DAY));
                    self.change(context, |_| Step::Eligible { ticket, since: clock });
                }
                Step::Eligible { .. } => return NEVER,
                Step::Pending { active, warning, start } => {
                    if warning.take_if(|time| *time <= clock).is_some() {
                        context.message(Occasion::Warn, &active.template.messages.warning);
                    }
                    if *start > clock {
                        return warning.unwrap_or(*start) - context.skipped;
                    }
                    self.start(context);
                }
                Step::Active(active) => match active.advance(context, &mut self.streams) {
                    Some(due) => return due,
                    None => {
                        let timer = self
                            .timers
                            .random_range(context.server.scenario.design.settings.timer.clone());
                        self.change(context, |_| Step::Waiting(now + timer));
                    }
                },
            }
        }
    }

    fn choose(&mut self, context: &mut RunContext<'a, '_>) {
        let (&Step::Eligible { since, .. }, Some(&place)) =
            (&self.step, self.menu.draw(&mut self.draws))
        else {
            return;
        };
        let clock = context.clock();
        context.outcome.queue_waits.add(clock - since);
        context.tally.queue_waits.add(clock - since);
        let active = Box::new(ActiveInvasion::draw(context.server, place, &mut self.draws));
        let start = clock / DAY * DAY + NIGHTFALL;
        let warning = active.template.messages.warning_ticks.map(|early| start - early);
        self.last_chosen = Some(clock / DAY);
        self.change(context, |_| Step::Pending { active, warning, start });
    }

    fn start(&mut self, context: &mut RunContext) {
        self.change(context, |step| {
            if let Step::Pending { active, .. } = step { Step::Active(active) } else { step }
        });
        if let Some(last) = self.last_start.replace(context.clock()) {
            let interval = context.clock() - last;
            context.outcome.intervals.add(interval);
            context.tally.intervals.add(interval);
        }
        if let Step::Active(active) = &mut self.step {
            active.begin(context);
        }
    }
}

pub struct Cycle<'a, 'e> {
    context: RunContext<'a, 'e>,
    players: Vec<Player<'a>>,
    /// Ticks, each with a player who has something due then.
    agenda: BinaryHeap<Reverse<(Ticks, u32)>>,
    /// The tickets of the players who can be chosen.
    queue: BTreeSet<(u64, u32)>,
    next_ticket: u64,
    /// Online players who are pending or active.
    slots_taken: u32,
    timeline: Timeline,
}

impl<'a, 'e> Cycle<'a, 'e> {
    pub fn new(context: RunContext<'a, 'e>, run: Run) -> Self {
        let scenario = &context.server.scenario;
        let mut streams = ["timers", "sessions", "invasions", "spawns", "combat"]
            .map(|purpose| run.stream(purpose));
        let player = |schedule: &usize| {
            let [mut timers, habits, draws, spawns, combat] =
                streams.each_mut().map(Stream::from_rng);
            let mut player = Player {
                step: Step::Waiting(timers.random_range(scenario.design.settings.timer.clone())),
                menu: &scenario.menus[*schedule],
                sessions: scenario.party.schedules[*schedule].sessions.as_ref(),
                left: None,
                turnover: NEVER,
                due: 0,
                last_chosen: None,
                last_start: None,
                timers,
                habits,
                draws,
                streams: InvasionStreams { spawns, combat },
            };
            player.begin_sessions();
            player
        };
        let players: Vec<Player> = context.server.schedules.iter().map(player).collect();
        let agenda = (0..players.len() as u32).map(|player| Reverse((0, player))).collect();
        let timeline =
            vec![Vec::new(); if run.index == 0 { players.len().min(TIMELINE_PLAYERS) } else { 0 }];
        Cycle {
            context,
            players,
            agenda,
            queue: BTreeSet::new(),
            next_ticket: 0,
            slots_taken: 0,
            timeline,
        }
    }

    pub fn play(mut self, mut nights: Stream) -> Outcome {
        let habits = self.context.server.scenario.habits;
        let interval = reading_interval(habits.days);
        for day in 0..habits.days {
            let dawn = Ticks::from(day) * DAY - self.context.skipped;
            self.select();
            self.play_until(dawn + MORNING + 1);
            if (day + 1) % interval == 0 {
                slot(&mut self.context.tally.queue_lengths, (day / interval) as usize)
                    .add((self.queue.len() as u64, 1));
            }
            self.play_until(dawn + BEDTIME);
            if habits.sleep.roll(&mut nights) { self.sleep() } else { self.play_until(dawn + DAY) }
        }
        self.finish()
    }

    /// Plays the ticks before `end`.
    fn play_until(&mut self, end: Ticks) {
        while let Some(&Reverse((tick, place))) = self.agenda.peek().filter(|next| next.0.0 < end) {
            self.agenda.pop();
            if self.players[place as usize].due == tick {
                self.context.now = tick;
                self.turn(place, |_, _| {});
                self.select();
            }
        }
        self.context.now = end;
    }

    /// Lets a player do what is due, after `first`, and keeps the queue, the slots and the agenda
    /// up to date.
    fn turn(&mut self, place: u32, first: impl FnOnce(&mut Player<'a>, &mut RunContext<'a, 'e>)) {
        let player = &mut self.players[place as usize];
        let context = &mut self.context;
        let ticket = player.ticket();
        let held = player.holds_slot();
        context.player = place;
        first(player, context);
        if player.turnover <= context.now {
            player.log_in_or_out(context);
        }
        player.due = player.turnover.min(if player.left.is_none() {
            player.act(context, self.next_ticket)
        } else {
            NEVER
        });
        self.next_ticket += 1;
        if player.due != NEVER {
            self.agenda.push(Reverse((player.due, place)));
        }
        if ticket != player.ticket() {
            ticket.map(|ticket| self.queue.remove(&(ticket, place)));
            self.queue.extend(player.ticket().map(|ticket| (ticket, place)));
        }
        self.slots_taken = self.slots_taken + u32::from(player.holds_slot()) - u32::from(held);
        if let Some(line) = self.timeline.get_mut(place as usize)
            && context.clock() < Ticks::from(TIMELINE_DAYS) * DAY
            && line.last().is_none_or(|(_, phase)| *phase != player.phase())
        {
            line.push((context.clock(), player.phase()));
        }
    }

    /// In the morning, gives the free slots to the head of the queue.
    fn select(&mut self) {
        while self.context.clock() % DAY <= MORNING
            && self.slots_taken < self.context.server.scenario.design.settings.slots
            && let Some(&(_, place)) = self.queue.first()
        {
            self.turn(place, Player::choose);
        }
    }

    /// The clock jumps to dawn. Timers and fights count the server's ticks, so they take no notice.
    fn sleep(&mut self) {
        let skipped = DAY - BEDTIME;
        let Some(sleeper) = self.players.iter().position(|player| player.left.is_none()) else {
            return self.play_until(self.context.now + skipped);
        };
        self.context.player = sleeper as u32;
        self.context.tell(|| Happening::Sleep { skipped });
        self.context.skipped += skipped;
        for place in 0..self.players.len() as u32 {
            if self.players[place as usize].holds_slot() {
                self.turn(place, |player, context| {
                    if let Step::Active(active) = &mut player.step {
                        active.rouse(context);
                    }
                });
            }
        }
    }

    fn finish(mut self) -> Outcome {
        let context = &mut self.context;
        for player in &mut self.players {
            if let Step::Active(active) = &mut player.step {
                if player.left.is_none() {
                    active.pause(context);
                }
                active.close(context);
            }
        }
        let count = |phase| self.players.iter().filter(|player| player.phase() == phase).count();
        let slots = self.players.len().min(context.server.scenario.design.settings.slots as usize);
        if let Some(last_start) = self.players.iter().filter_map(|player| player.last_start).max()
            && count(Phase::Stalled) >= slots
        {
            context.tally.gridlocks.add(last_start);
        }
        let is_queued = |player: &&Player| player.step.state() == State::Eligible;
        let outcome = &mut context.outcome;
        let tally = &mut *context.tally;
        outcome.queued_at_end = self.players.iter().filter(is_queued).count() as u64;
        tally.runs += 1;
        tally.invasions.merge(outcome.invasions);
        tally.spawns.merge(outcome.spawns);
        tally.player_deaths += outcome.player_deaths;
        tally.deferred_ticks += outcome.deferred_ticks;
        tally.queued_at_end += outcome.queued_at_end;
        tally.server_peak_mobs.add(outcome.peak_live_mobs);
        if !self.timeline.is_empty() {
            tally.timeline.offer(context.run, || self.timeline);
        }
        *outcome
    }
}
