//! Plays many runs in parallel, and keeps their sums.

use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::results::{Setup, Sums, VariantSetup};
use super::stats::{Merge, slot};
use super::{Events, Results, Run, Simulation, Ticks, Verdict};
use crate::seed::Seed;
use crate::shard::Shard;

const EVENTS_ARE_MAPS: &str = "an event is a map with text for keys";

/// How many runs to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// Exactly this many runs.
    Runs(u64),
    /// Until the headline rate's interval is no wider than this, from end to end.
    Precision(f64),
}

/// Where a study writes as it goes. Runs are written in order.
#[derive(Default)]
pub struct Logs<'a> {
    /// JSON Lines of every event.
    pub events: Option<&'a mut dyn Write>,
    /// A row for each run.
    pub csv: Option<&'a mut dyn Write>,
    /// Told how many more runs are done, and how many are planned so far.
    pub progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

/// One design, or several that differ in one key, to be played on the same random streams.
pub struct Study<S> {
    seed: Seed,
    swept_key: Option<String>,
    /// Each design, with the swept key's value in it.
    variants: Vec<(Option<String>, S)>,
}

/// What some consecutive runs gave.
struct Stretch<Tally> {
    sums: Vec<Sums<Tally>>,
    events: Vec<u8>,
    rows: Vec<u8>,
}

#[derive(Serialize)]
struct EventLine<'a, Event> {
    run: u64,
    tick: Ticks,
    #[serde(rename = "sweepValue", skip_serializing_if = "Option::is_none")]
    swept: Option<&'a str>,
    #[serde(flatten)]
    event: &'a Event,
}

impl<S: Simulation> Study<S> {
    /// Of one design.
    pub fn new(seed: Seed, design: S) -> Study<S> {
        Study { seed, swept_key: None, variants: vec![(None, design)] }
    }

    /// The first value is the one that the others are compared with.
    pub fn sweep(seed: Seed, key: &str, first: (String, S), others: Vec<(String, S)>) -> Study<S> {
        let variants = [first]
            .into_iter()
            .chain(others)
            .map(|(value, design)| (Some(value), design))
            .collect();
        Study { seed, swept_key: Some(key.to_owned()), variants }
    }

    /// The seed that every run's streams derive from.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// Plays the runs and sums them up.
    pub fn results(&self, length: Length, logs: &mut Logs) -> Result<Results<S>> {
        Ok(Results::new(&self.setup(), &self.sums(length, logs)?))
    }

    pub(super) fn sums(&self, length: Length, logs: &mut Logs) -> Result<Vec<Sums<S::Tally>>> {
        match length {
            Length::Runs(runs) => self.play_shard(Shard::WHOLE, runs, logs),
            Length::Precision(width) => self.play_until(width, logs),
        }
    }

    /// Each event of one run of the first design: its tick, its sentence, and its line of the log.
    pub(crate) fn replay(&self, run: u64) -> Vec<(Ticks, String, String)> {
        let mut told = Vec::new();
        let (value, design) = &self.variants[0];
        let mut tell = |tick, event: &S::Event| {
            let line =
                serde_json::to_string(&EventLine { run, tick, swept: value.as_deref(), event })
                    .expect(EVENTS_ARE_MAPS);
            told.push((tick, event.to_string(), line));
            Verdict::Proceed
        };
        design.play(
            Run { seed: &self.seed, index: run },
            &mut S::Tally::default(),
            &mut Events::to(&mut tell),
        );
        told
    }

    pub(super) fn setup(&self) -> Setup<S::Facts> {
        let variant = |(value, design): &(Option<String>, S)| VariantSetup {
            value: value.clone(),
            basis: design.basis(),
            facts: design.facts(),
        };
        let variants = self.variants.iter().map(variant).collect();
        Setup { seed: self.seed.clone(), swept_key: self.swept_key.clone(), variants }
    }

    pub(super) fn play_shard(
        &self,
        shard: Shard,
        runs: u64,
        logs: &mut Logs,
    ) -> Result<Vec<Sums<S::Tally>>> {
        self.write_headings(logs)?;
        let range = shard.range(runs);
        self.play(range.clone(), range.end - range.start, logs)
    }

    /// Each round's size follows from the rounds before, never from the clock, so the count of runs
    /// is repeatable.
    fn play_until(&self, width: f64, logs: &mut Logs) -> Result<Vec<Sums<S::Tally>>> {
        self.write_headings(logs)?;
        let mut sums = Vec::new();
        let mut done = 0;
        let mut planned = (S::DEFAULT_RUNS / 100).max(10);
        loop {
            sums.merge(self.play(done..planned, planned, logs)?);
            done = planned;
            // A rate with no trials has no width, and more runs would not give it one.
            let widest = sums
                .iter()
                .map(|sums| sums.estimate(0, S::METRICS[0].unit).width())
                .fold(0.0, f64::max);
            if widest <= width {
                return Ok(sums);
            }
            // Width falls with the root of the runs, but faster for a rate near 0 or 1: hence the
            // ceiling.
            let growth = ((widest / width) * (widest / width)).clamp(1.02, 4.0);
            planned = (done as f64 * growth).ceil() as u64;
        }
    }

    fn write_headings(&self, logs: &mut Logs) -> Result<()> {
        let Some(file) = &mut logs.csv else { return Ok(()) };
        let headings =
            ["run"].into_iter().chain(self.swept_key.as_deref()).chain(S::COLUMNS.iter().copied());
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(headings.map(|heading| inert(heading.to_owned())))?;
        Ok(writer.flush()?)
    }

    fn play(&self, runs: Range<u64>, planned: u64, logs: &mut Logs) -> Result<Vec<Sums<S::Tally>>> {
        let with_events = logs.events.is_some();
        let with_rows = logs.csv.is_some();
        let progress = logs.progress;
        // What is logged waits in memory for its turn, so the work goes in waves of a bounded size.
        let task = if with_events { S::RUNS_PER_TASK.div_ceil(16) } else { S::RUNS_PER_TASK };
        let wave = task
            * rayon::current_num_threads() as u64
            * if with_events || with_rows { 4 } else { 256 };
        let empty = || Stretch { sums: self.empty_sums(), events: Vec::new(), rows: Vec::new() };
        let mut sums = self.empty_sums();
        for start in runs.clone().step_by(wave as usize) {
            let end = runs.end.min(start + wave);
            let tasks =
                (0..(end - start).div_ceil(task)).into_par_iter().map(|index| start + index * task);
            let played = tasks.try_fold(empty, |mut stretch, first| {
                let runs = first..end.min(first + task);
                self.play_stretch(runs.clone(), &mut stretch, with_events, with_rows)?;
                progress.inspect(|tell| tell(runs.end - runs.start, planned));
                anyhow::Ok(stretch)
            });
            let stretch = played.try_reduce(empty, |mut earlier, later| {
                earlier.sums.merge(later.sums);
                earlier.events.extend(later.events);
                earlier.rows.extend(later.rows);
                Ok(earlier)
            })?;
            sums.merge(stretch.sums);
            logs.events.as_mut().map_or(Ok(()), |file| file.write_all(&stretch.events))?;
            logs.csv.as_mut().map_or(Ok(()), |file| file.write_all(&stretch.rows))?;
        }
        Ok(sums)
    }

    fn empty_sums(&self) -> Vec<Sums<S::Tally>> {
        self.variants.iter().map(|_| Sums::default()).collect()
    }

    fn play_stretch(
        &self,
        runs: Range<u64>,
        into: &mut Stretch<S::Tally>,
        with_events: bool,
        with_rows: bool,
    ) -> Result<()> {
        let mut rows = with_rows.then(|| csv::Writer::from_writer(&mut into.rows));
        for index in runs {
            let mut first = None;
            for ((value, design), sums) in self.variants.iter().zip(&mut into.sums) {
                let mut log = |tick, event: &S::Event| {
                    let line = EventLine { run: index, tick, swept: value.as_deref(), event };
                    serde_json::to_writer(&mut into.events, &line).expect(EVENTS_ARE_MAPS);
                    into.events.push(b'\n');
                    Verdict::Proceed
                };
                let mut events = if with_events { Events::to(&mut log) } else { Events::ignored() };
                let outcome =
                    design.play(Run { seed: &self.seed, index }, &mut sums.tally, &mut events);
                sums.runs += 1;
                sums.ranking.add(index, S::rank(&outcome));
                for (place, metric) in S::METRICS.iter().enumerate() {
                    let measured = (metric.of)(&outcome);
                    slot(&mut sums.metrics, place).add(measured);
                    if let Some(first) = &first {
                        slot(&mut sums.pairings, place).add((metric.of)(first), measured);
                    }
                }
                if let Some(rows) = &mut rows {
                    let cells = [index.to_string()]
                        .into_iter()
                        .chain(value.clone())
                        .chain(design.row(&outcome));
                    rows.write_record(cells.map(inert))?;
                }
                first.get_or_insert(outcome);
            }
        }
        Ok(rows.map_or(Ok(()), |mut rows| rows.flush())?)
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads it.
fn inert(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{cell}") } else { cell }
}
