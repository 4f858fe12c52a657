//! One party's way through one layout. The party walks together; those who die or quit catch up on
//! their own.

mod battle;
mod explore;
mod members;

use super::habits::Mode;
use super::map::Map;
use super::tally::Tally;
use super::{Action, Dungeon, Ending, Event, GRACE, Outcome, State};
use crate::seed::Stream;
use crate::simulate::combat::Fight;
use crate::simulate::stats::slot;
use crate::simulate::{Events, Run, Ticks};
pub(super) use battle::LONGEST_FIGHT;
use explore::Trail;
use members::Member;

/// A step of the run, which fails with the way in which the run ends.
type Step<T = ()> = Result<T, Ending>;

pub(super) struct Expedition<'a, 'e> {
    dungeon: &'a Dungeon,
    map: &'a Map<'a>,
    tally: &'a mut Tally,
    events: &'a mut Events<'e, Event>,
    streams: Streams,
    now: Ticks,
    /// The time limit.
    deadline: Ticks,
    /// Those who entered, in the order of the fighters.
    members: Vec<Member>,
    fight: Fight,
    trail: Trail,
    /// Why the last member to drop out did so.
    last_loss: Ending,
    outcome: Outcome,
}

/// One for each kind of roll.
struct Streams {
    route: Stream,
    combat: Stream,
    leaves: Stream,
    quits: Stream,
    crashes: Stream,
    returns: Stream,
}

impl<'a, 'e> Expedition<'a, 'e> {
    pub fn new(
        dungeon: &'a Dungeon,
        map: &'a Map,
        run: Run,
        tally: &'a mut Tally,
        events: &'a mut Events<'e, Event>,
    ) -> Self {
        let [mut entry, route, combat, leaves, quits, crashes, returns] =
            ["entry", "route", "combat", "leaves", "quits", "crashes", "returns"]
                .map(|purpose| run.stream(purpose));
        let enters = |&player: &usize| match dungeon.habits.mode {
            Mode::Single => player == 0,
            Mode::Multi => player == 0 || dungeon.habits.sneak.roll(&mut entry),
            Mode::Party => true,
        };
        let members: Vec<Member> =
            (0..dungeon.party.players as usize).filter(enters).map(Member::new).collect();
        Expedition {
            dungeon,
            map,
            tally,
            events,
            streams: Streams { route, combat, leaves, quits, crashes, returns },
            now: 0,
            deadline: dungeon.settings.time_limit.unwrap_or(Ticks::MAX),
            fight: Fight::new(dungeon.party.kit, members.len(), dungeon.party.difficulty),
            trail: Trail::new(map),
            last_loss: Ending::Left,
            outcome: Outcome { players: members.len() as u64, ..Outcome::default() },
            members,
        }
    }

    pub fn play(mut self) -> Outcome {
        (0..self.members.len()).for_each(|member| self.act(member, Action::Enter));
        let ending = self.explore().err().unwrap_or(Ending::Completed);
        (self.outcome.ending, self.outcome.ticks) = (ending, self.now);
        self.events.tell(self.now, || Event::InstanceEnd { outcome: ending });
        (0..self.members.len()).for_each(|member| self.send_home(member, ending));
        let cleanup = if ending == Ending::Crashed { self.now } else { self.now + GRACE };
        self.let_join_until(cleanup);
        self.events.tell(cleanup, || Event::InstanceDestroy);
        self.let_join_until(Ticks::MAX);
        for member in &self.members {
            *slot(&mut self.tally.wins, member.number) += member.player.wins();
            self.outcome.gear_lost += u64::from(!member.has_gear());
            self.outcome.loot_kept += member.loot_count();
        }
        self.outcome
    }

    fn send_home(&mut self, member: usize, ending: Ending) {
        let is_paid =
            ending == Ending::Completed && self.members[member].player.state() == State::Dungeon;
        match ending {
            Ending::Completed => self.act(member, Action::Finish),
            Ending::Crashed => self.crash(member),
            _ => self.act(member, Action::Leave),
        }
        self.act(member, Action::Close);
        if is_paid {
            let player = self.members[member].number;
            let settings = &self.dungeon.settings.rewards;
            let [money, points] = [settings.money, settings.points]
                .map(|pay| pay.for_a_win(self.outcome.mobs_killed));
            self.events.tell(self.now, || Event::Reward {
                player,
                money,
                points,
                commands: settings.commands.clone(),
            });
            self.outcome.money += money;
            self.outcome.points += points;
        }
    }

    /// Lets time pass with no fighting.
    fn wait(&mut self, ticks: Ticks) -> Step {
        let until = self.now + ticks;
        while self.next_due().is_some_and(|(tick, _)| tick <= until) {
            self.attend_next()?;
        }
        self.advance_to(until)
    }

    fn advance_to(&mut self, tick: Ticks) -> Step {
        self.now = tick.min(self.deadline);
        if tick >= self.deadline { Err(Ending::TimedOut) } else { Ok(()) }
    }
}
