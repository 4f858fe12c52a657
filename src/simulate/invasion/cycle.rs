//! A run: every player's way from timer to queue to invasion and back, played from event to event.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};

use super::event::{Happening, Occasion, State};
use super::siege::{Luck, Siege};
use super::stage::Stage;
use super::tally::{Outcome, Phase, Timeline};
use super::{MORNING, NEVER, NIGHTFALL};
use crate::seed::Stream;
use crate::simulate::lottery::Lottery;
use crate::simulate::party::Sessions;
use crate::simulate::stats::{Merge, slot};
use crate::simulate::{DAY, Run, SECOND, Ticks};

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
        siege: Box<Siege<'a>>,
        warning: Option<Ticks>,
        start: Ticks,
    },
    Active(Box<Siege<'a>>),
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

    fn siege(&self) -> Option<&Siege<'_>> {
        match self {
            Step::Pending { siege, .. } | Step::Active(siege) => Some(siege),
            _ => None,
        }
    }
}

struct Player<'a> {
    step: Step<'a>,
    menu: &'a Lottery<usize>,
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
    luck: Luck,
}

impl<'a> Player<'a> {
    fn phase(&self) -> Phase {
        match &self.step {
            _ if self.left.is_some() => Phase::Offline,
            Step::Waiting(_) => Phase::Waiting,
            Step::Eligible { .. } => Phase::Eligible,
            Step::Pending { .. } => Phase::Pending,
            Step::Active(siege) if siege.is_stalled() => Phase::Stalled,
            Step::Active(_) => Phase::Active,
        }
    }

    /// Their place in the queue, if they can be chosen. One who is offline keeps it, but is passed over.
    fn ticket(&self) -> Option<u64> {
        match self.step {
            Step::Eligible { ticket, .. } if self.left.is_none() && !self.menu.prizes().is_empty() => Some(ticket),
            _ => None,
        }
    }

    fn holds_slot(&self) -> bool {
        self.left.is_none() && self.step.siege().is_some()
    }

    /// Moves on to the step that `next` makes of the present one.
    fn change(&mut self, stage: &mut Stage, next: impl FnOnce(Step<'a>) -> Step<'a>) {
        let (from, ended) = (self.step.state(), self.step.siege().map(|siege| siege.place()));
        self.step = next(std::mem::replace(&mut self.step, Step::Waiting(NEVER)));
        let (templates, place) = (&stage.server.design.templates, self.step.siege().map(Siege::place).or(ended));
        let invasion = || place.map(|place| templates[place].id.clone());
        stage.tell(|| Happening::StateChange { from, to: self.step.state(), invasion: invasion() });
    }

    /// Sessions last whole seconds, which keeps every invasion in step with the spawner.
    fn draw_seconds(&mut self, ticks: &RangeInclusive<Ticks>) -> Ticks {
        self.habits.random_range(ticks.start() / SECOND..=ticks.end() / SECOND).max(1) * SECOND
    }

    /// The run begins at a random point of the player's habits.
    fn begin_sessions(&mut self) {
        let Some(Sessions { online, offline }) = self.sessions else { return };
        let (online, offline) = (self.draw_seconds(online), self.draw_seconds(offline));
        let into = self.draw_seconds(&(SECOND..=online + offline));
        (self.left, self.turnover) = if into <= online { (None, into) } else { (Some(0), into - online) };
    }

    fn log_in_or_out(&mut self, stage: &mut Stage) {
        let Some(Sessions { online, offline }) = self.sessions else { return };
        let absence = self.left.map(|left| stage.now - left);
        stage.tell(|| if absence.is_some() { Happening::Login } else { Happening::Logout });
        self.left = absence.is_none().then_some(stage.now);
        self.turnover = stage.now + self.draw_seconds(if absence.is_some() { online } else { offline });
        match (&mut self.step, absence) {
            (Step::Waiting(until), Some(absence)) => *until += absence,
            (Step::Active(siege), Some(absence)) => siege.resume(absence, stage),
            (Step::Active(siege), None) => siege.pause(stage),
            _ => {}
        }
    }

    /// Does all that is due, and gives the tick at which more is. `ticket` is theirs if they join the queue.
    fn act(&mut self, stage: &mut Stage, ticket: u64) -> Ticks {
        let (now, clock) = (stage.now, stage.clock());
        loop {
            match &mut self.step {
                Step::Waiting(until) if *until > now => return *until,
                Step::Waiting(_) => {
                    let first_chance = clock.saturating_sub(MORNING).div_ceil(DAY);
                    self.last_chosen.inspect(|day| stage.tally.cycles.add((first_chance - day) * DAY));
                    self.change(stage, |_| Step::Eligible { ticket, since: clock });
                }
                Step::Eligible { .. } => return NEVER,
                Step::Pending { siege, warning, start } => {
                    if warning.take_if(|time| *time <= clock).is_some() {
                        stage.message(Occasion::Warn, &siege.template.messages.warning);
                    }
                    if *start > clock {
                        return warning.unwrap_or(*start) - stage.skipped;
                    }
                    self.start(stage);
                }
                Step::Active(siege) => match siege.advance(stage, &mut self.luck) {
                    Some(due) => return due,
                    None => {
                        let timer = self.timers.random_range(stage.server.design.settings.timer.clone());
                        self.change(stage, |_| Step::Waiting(now + timer));
                    }
                },
            }
        }
    }

    fn choose(&mut self, stage: &mut Stage<'a, '_>) {
        let (&Step::Eligible { since, .. }, Some(&place)) = (&self.step, self.menu.draw(&mut self.draws)) else {
            return;
        };
        let clock = stage.clock();
        stage.outcome.queue_waits.add(clock - since);
        stage.tally.queue_waits.add(clock - since);
        let (siege, start) =
            (Box::new(Siege::draw(stage.server, place, &mut self.draws)), clock / DAY * DAY + NIGHTFALL);
        let warning = siege.template.messages.warning_ticks.map(|early| start - early);
        self.last_chosen = Some(clock / DAY);
        self.change(stage, |_| Step::Pending { siege, warning, start });
    }

    fn start(&mut self, stage: &mut Stage) {
        self.change(stage, |step| if let Step::Pending { siege, .. } = step { Step::Active(siege) } else { step });
        if let Some(last) = self.last_start.replace(stage.clock()) {
            let interval = stage.clock() - last;
            stage.outcome.intervals.add(interval);
            stage.tally.intervals.add(interval);
        }
        if let Step::Active(siege) = &mut self.step {
            siege.begin(stage);
        }
    }
}

pub struct Cycle<'a, 'e> {
    stage: Stage<'a, 'e>,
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
    pub fn new(stage: Stage<'a, 'e>, run: Run) -> Self {
        let design = &stage.server.design;
        let mut streams = ["timers", "sessions", "invasions", "spawns", "combat"].map(|purpose| run.stream(purpose));
        let player = |schedule: &usize| {
            let [mut timers, habits, draws, spawns, combat] = streams.each_mut().map(Stream::from_rng);
            let mut player = Player {
                step: Step::Waiting(timers.random_range(design.settings.timer.clone())),
                menu: &design.menus[*schedule],
                sessions: design.party.schedules[*schedule].sessions.as_ref(),
                left: None,
                turnover: NEVER,
                due: 0,
                last_chosen: None,
                last_start: None,
                timers,
                habits,
                draws,
                luck: Luck { spawns, combat },
            };
            player.begin_sessions();
            player
        };
        let players: Vec<Player> = stage.server.schedules.iter().map(player).collect();
        let agenda = (0..players.len() as u32).map(|player| Reverse((0, player))).collect();
        let timeline = vec![Vec::new(); if run.index == 0 { players.len().min(TIMELINE_PLAYERS) } else { 0 }];
        Cycle { stage, players, agenda, queue: BTreeSet::new(), next_ticket: 0, slots_taken: 0, timeline }
    }

    pub fn play(mut self, mut nights: Stream) -> Outcome {
        let design = &self.stage.server.design;
        let interval = reading_interval(design.days);
        for day in 0..design.days {
            let dawn = Ticks::from(day) * DAY - self.stage.skipped;
            self.select();
            self.play_until(dawn + MORNING + 1);
            if (day + 1) % interval == 0 {
                slot(&mut self.stage.tally.queue_lengths, (day / interval) as usize).add((self.queue.len() as u64, 1));
            }
            self.play_until(dawn + BEDTIME);
            if design.sleep.roll(&mut nights) { self.sleep() } else { self.play_until(dawn + DAY) }
        }
        self.finish()
    }

    /// Plays the ticks before `end`.
    fn play_until(&mut self, end: Ticks) {
        while let Some(&Reverse((tick, place))) = self.agenda.peek().filter(|next| next.0.0 < end) {
            self.agenda.pop();
            if self.players[place as usize].due == tick {
                self.stage.now = tick;
                self.turn(place, |_, _| {});
                self.select();
            }
        }
        self.stage.now = end;
    }

    /// Lets a player do what is due, after `first`, and keeps the queue, the slots and the agenda up to date.
    fn turn(&mut self, place: u32, first: impl FnOnce(&mut Player<'a>, &mut Stage<'a, 'e>)) {
        let (player, stage) = (&mut self.players[place as usize], &mut self.stage);
        let (ticket, held) = (player.ticket(), player.holds_slot());
        stage.player = place;
        first(player, stage);
        if player.turnover <= stage.now {
            player.log_in_or_out(stage);
        }
        player.due =
            player.turnover.min(if player.left.is_none() { player.act(stage, self.next_ticket) } else { NEVER });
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
            && stage.clock() < Ticks::from(TIMELINE_DAYS) * DAY
            && line.last().is_none_or(|(_, phase)| *phase != player.phase())
        {
            line.push((stage.clock(), player.phase()));
        }
    }

    /// In the morning, gives the free slots to the head of the queue.
    fn select(&mut self) {
        while self.stage.clock() % DAY <= MORNING
            && self.slots_taken < self.stage.server.design.settings.slots
            && let Some(&(_, place)) = self.queue.first()
        {
            self.turn(place, Player::choose);
        }
    }

    /// The clock jumps to dawn. Timers and fights count the server's ticks, so they take no notice.
    fn sleep(&mut self) {
        let skipped = DAY - BEDTIME;
        let Some(sleeper) = self.players.iter().position(|player| player.left.is_none()) else {
            return self.play_until(self.stage.now + skipped);
        };
        self.stage.player = sleeper as u32;
        self.stage.tell(|| Happening::Sleep { skipped });
        self.stage.skipped += skipped;
        for place in 0..self.players.len() as u32 {
            if self.players[place as usize].holds_slot() {
                self.turn(place, |player, stage| {
                    if let Step::Active(siege) = &mut player.step {
                        siege.rouse(stage);
                    }
                });
            }
        }
    }

    fn finish(mut self) -> Outcome {
        let stage = &mut self.stage;
        for player in &mut self.players {
            if let Step::Active(siege) = &mut player.step {
                if player.left.is_none() {
                    siege.pause(stage);
                }
                siege.close(stage);
            }
        }
        let count = |phase| self.players.iter().filter(|player| player.phase() == phase).count();
        let slots = self.players.len().min(stage.server.design.settings.slots as usize);
        if let Some(last_start) = self.players.iter().filter_map(|player| player.last_start).max()
            && count(Phase::Stalled) >= slots
        {
            stage.tally.gridlocks.add(last_start);
        }
        let is_queued = |player: &&Player| player.step.state() == State::Eligible;
        let (outcome, tally) = (&mut stage.outcome, &mut *stage.tally);
        outcome.queued_at_end = self.players.iter().filter(is_queued).count() as u64;
        tally.runs += 1;
        tally.invasions.merge(outcome.invasions);
        tally.spawns.merge(outcome.spawns);
        tally.player_deaths += outcome.player_deaths;
        tally.deferred_ticks += outcome.deferred_ticks;
        tally.queued_at_end += outcome.queued_at_end;
        tally.server_peak_mobs.add(outcome.peak_live_mobs);
        if !self.timeline.is_empty() {
            tally.timeline.offer(stage.run, || self.timeline);
        }
        *outcome
    }
}
