//! One party's climb, from the first room until the instance is destroyed.

mod battle;
mod payout;

use rand::{Rng, RngExt};

use super::arena::Arena;
use super::habits::DoorPolicy;
use super::tally::Tally;
use super::{Cause, Ending, Event, Outcome, Phase, Reward, Tower};
use crate::pack::tower::{RoomType, TowerRoom};
use crate::seed::Stream;
use crate::simulate::combat::{Fight, STALEMATE, WALKING_SPEED};
use crate::simulate::stats::slot;
use crate::simulate::{Events, Run, SECOND, Ticks, Verdict};

/// How long an instance that has ended stays before it is destroyed.
const LINGER: Ticks = 300;

/// A step of the climb, which fails with the cause that ends the instance.
type Step<T = ()> = Result<T, Cause>;

pub(super) struct Instance<'a, 'e> {
    tower: &'a Tower,
    sequence: &'a [usize],
    tally: &'a mut Tally,
    events: &'a mut Events<'e, Event>,
    streams: Streams,
    now: Ticks,
    /// When the instance is ended from outside.
    deadline: Ticks,
    position: usize,
    phase: Phase,
    fight: Fight,
    /// Each player's coins.
    purses: Vec<u64>,
    outcome: Outcome,
    first_artifact: Option<usize>,
}

/// One for each kind of roll.
struct Streams {
    mobs: Stream,
    combat: Stream,
    doors: Stream,
    rewards: Stream,
    quits: Stream,
}

impl<'a, 'e> Instance<'a, 'e> {
    pub fn new(
        tower: &'a Tower,
        run: Run,
        sequence: &'a [usize],
        players: usize,
        tally: &'a mut Tally,
        events: &'a mut Events<'e, Event>,
    ) -> Self {
        let [mobs, combat, doors, rewards, quits] =
            ["mobs", "combat", "doors", "rewards", "quits"].map(|purpose| run.stream(purpose));
        Instance {
            tower,
            sequence,
            tally,
            events,
            streams: Streams { mobs, combat, doors, rewards, quits },
            now: 0,
            deadline: tower.habits.interruption().map_or(Ticks::MAX, |(tick, _)| tick),
            position: 0,
            phase: Phase::Spawning,
            fight: Fight::new(tower.party.kit, players, tower.party.difficulty),
            purses: vec![0; players],
            outcome: Outcome::default(),
            first_artifact: None,
        }
    }

    pub fn play(mut self) -> Outcome {
        self.events.tell(0, || Event::InstanceCreate { rooms: self.tower.names(self.sequence) });
        let mut reward = Reward::None;
        let cause = loop {
            match self.visit(reward) {
                Ok(next) => (self.position, reward) = (self.position + 1, next),
                Err(cause) => break cause,
            }
        };
        self.end(cause);
        if let Some(artifact) = self.first_artifact {
            slot(&mut self.tally.artifacts, artifact)
                .as_first
                .add(self.outcome.ending == Ending::Completed);
        }
        self.outcome
    }

    fn room(&self) -> &'a TowerRoom {
        &self.tower.design.rooms[self.sequence[self.position]]
    }

    fn arena(&self) -> &'a Arena {
        &self.tower.arenas[self.sequence[self.position]]
    }

    fn next_room(&self) -> Option<&'a TowerRoom> {
        self.sequence.get(self.position + 1).map(|&room| &self.tower.design.rooms[room])
    }

    /// Plays one room, and gives the reward of the next.
    fn visit(&mut self, reward: Reward) -> Step<Reward> {
        let entered = self.now;
        let damage_before = self.damage_taken();
        let step = self.clear(reward).and_then(|()| self.leave());
        let damage = self.damage_taken() - damage_before;
        self.tally.add_visit(
            self.position,
            self.sequence[self.position],
            self.now - entered,
            damage,
            step.err(),
        );
        step
    }

    fn clear(&mut self, reward: Reward) -> Step {
        let position = self.position;
        let room = self.room();
        self.phase = Phase::Spawning;
        self.events.tell(self.now, || Event::RoomStart {
            position,
            room: room.name.clone(),
            reward,
        });
        let quitters =
            (0..self.purses.len()).filter(|_| self.tower.party.quit.roll(&mut self.streams.quits));
        if let Some(player) = quitters.min() {
            self.events.tell(self.now, || Event::PlayerQuit { position, player });
            return Err(Cause::PlayerQuit);
        }
        self.battle()?;
        self.change_to(Phase::Rewards);
        self.outcome.rooms_cleared += 1;
        match (room.kind, reward) {
            (RoomType::Lobby, _) => {}
            (RoomType::Shop, _) => self.trade()?,
            (_, Reward::Artifacts) => self.hand_out_artifacts()?,
            (_, Reward::Coins) => self.drop_coins(),
            _ if self.next_room().is_none() => return Err(Cause::Completed),
            _ => {}
        }
        self.change_to(Phase::Complete);
        Ok(())
    }

    /// Opens the doors and takes one.
    fn leave(&mut self) -> Step<Reward> {
        let position = self.position;
        let doors = self.room().doors;
        let next = self.next_room().ok_or(Cause::Completed)?;
        let tags = self.streams.doors.next_u64();
        let pick = self.streams.doors.random_range(0..doors);
        let reward_at = |door| door_reward(next.kind, tags, door);
        self.events.tell(self.now, || Event::DoorsOpen {
            position,
            rewards: (0..doors).map(reward_at).collect(),
        });
        let rested = self.fight.rest(self.now, self.tower.party.rest);
        self.wait(rested - self.now + (self.arena().crossing / WALKING_SPEED) as Ticks)?;

        let door_to = |wanted| (0..doors).find(|&door| reward_at(door) == wanted).unwrap_or(pick);
        let chosen = match self.tower.habits.doors {
            DoorPolicy::Random => pick,
            DoorPolicy::Artifacts => door_to(Reward::Artifacts),
            DoorPolicy::Coins => door_to(Reward::Coins),
        };
        for door in (chosen..doors).chain((0..doors).cycle()).take((STALEMATE / SECOND) as usize) {
            let reward = reward_at(door);
            if self.events.tell(self.now, || Event::RoomDoorEnter { position, door, reward })
                == Verdict::Proceed
            {
                return Ok(reward);
            }
            self.wait(SECOND)?;
        }
        Err(Cause::CutOff)
    }

    fn end(&mut self, cause: Cause) {
        let position = self.position;
        let is_won = cause == Cause::Completed && self.next_room().is_none();
        self.outcome.ending = match cause {
            Cause::Completed if is_won => Ending::Completed,
            Cause::Completed => Ending::EndedEarly,
            Cause::Death => Ending::Death,
            Cause::PlayerQuit => Ending::PlayerQuit,
            Cause::Shutdown => Ending::Shutdown,
            Cause::CutOff => Ending::CutOff,
        };
        self.outcome.position = position;
        self.outcome.ticks = self.now;
        self.outcome.damage = self.damage_taken();
        self.events.tell(self.now, || Event::InstanceEnd { position, cause });
        // From here on, only a shutdown can cut anything short.
        if self.interruption() != Cause::Shutdown {
            self.deadline = Ticks::MAX;
        }
        let fallback = match cause {
            Cause::Shutdown => false,
            _ if is_won || cause == Cause::Death => {
                self.open_end_chests(is_won).and_then(|()| self.wait(LINGER)).is_ok()
            }
            _ => self.wait(LINGER).is_ok(),
        };
        self.events.tell(self.now, || Event::InstanceDestroy { fallback });
    }

    fn change_to(&mut self, to: Phase) {
        let position = self.position;
        let room = self.room();
        let from = self.phase;
        self.events.tell(self.now, || Event::RoomStateChange {
            position,
            room: room.name.clone(),
            from,
            to,
        });
        self.phase = to;
    }

    fn wait(&mut self, ticks: Ticks) -> Step {
        self.now = (self.now + ticks).min(self.deadline);
        if self.now == self.deadline { Err(self.interruption()) } else { Ok(()) }
    }

    fn interruption(&self) -> Cause {
        self.tower.habits.interruption().map_or(Cause::Shutdown, |(_, cause)| cause)
    }

    fn damage_taken(&self) -> f32 {
        self.fight.fighters().iter().map(|fighter| fighter.damage_taken).sum()
    }
}

/// Before a combat room, the first two doors have one reward each, and the rest are random. `tags`
/// are random bits.
fn door_reward(next: RoomType, tags: u64, door: u32) -> Reward {
    let bit = if door == 1 { !tags & 1 } else { tags >> door & 1 };
    match next {
        RoomType::Lobby => Reward::None,
        RoomType::Shop => Reward::Shop,
        RoomType::Boss => Reward::Boss,
        RoomType::Combat => [Reward::Artifacts, Reward::Coins][bit as usize],
    }
}
