//! What a single run is given: its random streams, and someone to tell its events to.

use rand::Rng;

use super::Ticks;
use crate::config::{Reader, percent};
use crate::seed::{Seed, Stream};

/// One of a seed's runs, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// The seed of the whole study.
    pub seed: &'a Seed,
    /// Which of that seed's runs it is.
    pub index: u64,
}

impl Run<'_> {
    /// The stream for one kind of roll. The variants of a sweep get the same streams, which pairs
    /// their runs.
    pub fn stream(self, purpose: &str) -> Stream {
        self.seed.nth_stream(purpose, self.index)
    }
}

/// A probability, in a form that is quick to roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    const CERTAIN: f64 = (1u64 << 32) as f64;

    /// From 0 to 100; anything beyond is taken for the nearer end.
    pub fn percent(percent: f64) -> Chance {
        Chance(((percent / 100.0).clamp(0.0, 1.0) * Chance::CERTAIN).round() as u64)
    }

    /// From 0 to 1.
    pub fn probability(self) -> f64 {
        self.0 as f64 / Chance::CERTAIN
    }

    /// Always takes one number from the stream, so that a changed chance moves no later roll.
    #[inline]
    pub fn roll(self, stream: &mut Stream) -> bool {
        self.admits(stream.next_u32())
    }

    #[inline]
    pub(super) fn admits(self, roll: u32) -> bool {
        u64::from(roll) < self.0
    }
}

/// Reads a key that is a percentage, with its default.
pub(super) fn chance_or<'a>(default: f64) -> impl Reader<'a, Value = Chance> {
    percent().or(default).map(Chance::percent)
}

/// A listener's answer to an event. Each event says whether it can be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The event takes its course.
    Proceed,
    /// It does not happen, if it is one that can be cancelled.
    Cancel,
}

type Listener<'a, Event> = &'a mut dyn FnMut(Ticks, &Event) -> Verdict;

/// Where a run's events go.
pub struct Events<'a, Event>(Option<Listener<'a, Event>>);

impl<'a, Event> Events<'a, Event> {
    /// Nobody listens.
    pub fn ignored() -> Self {
        Events(None)
    }

    /// The listener is given each event with its tick.
    pub fn to(listener: Listener<'a, Event>) -> Self {
        Events(Some(listener))
    }

    /// Whether anyone listens.
    pub fn are_heard(&self) -> bool {
        self.0.is_some()
    }

    /// Tells of an event, which is made only if someone listens.
    #[inline]
    pub fn tell(&mut self, tick: Ticks, event: impl FnOnce() -> Event) -> Verdict {
        self.0.as_mut().map_or(Verdict::Proceed, |listener| listener(tick, &event()))
    }
}
