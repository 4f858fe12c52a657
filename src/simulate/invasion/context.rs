//! What the players of a run share: the clock, the spawner's budget, and the record.

use super::Server;
use super::event::{Event, Happening, Occasion};
use super::tally::{Outcome, Tally};
use crate::minecraft::light::DARKNESS_BY_SECOND;
use crate::simulate::{DAY, Events, SECOND, Ticks};

pub struct RunContext<'a, 'e> {
    pub server: &'a Server,
    pub run: u64,
    /// The ticks that the server has run for.
    pub now: Ticks,
    /// How far sleep has put the world's clock ahead of `now`.
    pub skipped: Ticks,
    /// Whose turn it is.
    pub player: u32,
    pub outcome: Outcome,
    pub tally: &'a mut Tally,
    /// Of the players who are online.
    pub live_mobs: u64,
    events: &'a mut Events<'e, Event>,
    /// The last tick in which the spawner worked, and the cells that it looked at.
    spent: (Ticks, u64),
}

impl<'a, 'e> RunContext<'a, 'e> {
    pub fn new(
        server: &'a Server,
        run: u64,
        tally: &'a mut Tally,
        events: &'a mut Events<'e, Event>,
    ) -> Self {
        let outcome = Outcome::default();
        RunContext {
            server,
            run,
            now: 0,
            skipped: 0,
            player: 0,
            outcome,
            tally,
            live_mobs: 0,
            events,
            spent: (0, 0),
        }
    }

    /// The world's time.
    pub fn clock(&self) -> Ticks {
        self.now + self.skipped
    }

    /// The sky's darkness, this many seconds from now.
    pub fn darkness_in(&self, seconds: u64) -> usize {
        DARKNESS_BY_SECOND[((self.clock() / SECOND + seconds) % (DAY / SECOND)) as usize].into()
    }

    pub fn is_over_budget(&self) -> bool {
        self.spent.0 == self.now && self.spent.1 > self.server.scenario.habits.spawn_budget
    }

    pub fn spend(&mut self, cells: u64) {
        self.spent = (self.now, cells + if self.spent.0 == self.now { self.spent.1 } else { 0 });
    }

    pub fn add_live_mobs(&mut self, count: u64) {
        self.live_mobs += count;
        self.outcome.peak_live_mobs = self.outcome.peak_live_mobs.max(self.live_mobs);
    }

    #[inline]
    pub fn tell(&mut self, happening: impl FnOnce() -> Happening) {
        self.events.tell(self.now, || Event { kind: happening(), player: self.player });
    }

    pub fn message(&mut self, kind: Occasion, text: &str) {
        if !text.is_empty() {
            self.tell(|| Happening::Message { kind, text: text.to_owned() });
        }
    }

    pub fn log_commands(&mut self, kind: Occasion, commands: &[String]) {
        commands.iter().for_each(|command| {
            self.tell(|| Happening::Command { kind, command: command.clone() })
        });
    }
}
