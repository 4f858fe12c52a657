//! Carries out the options that every simulation takes.

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::options::Reports;
use super::outputs::{self, writing};
use super::{Console, Merging, Options};
use crate::atomic;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::render::report::{Report, Reported, printable};
use crate::seed::Seed;
use crate::simulate::sheet::Request;
use crate::simulate::{Length, Logs, MINUTE, Results, SECOND, Simulation, Study, shards, tune};
use crate::yaml::Override;

/// Simulates what `load` gives, which is a design with its warnings. It is called again for each value that a sweep
/// or tuning tries. There are no results after `--replay` or `--shard`.
pub fn run<S: Reported>(
    options: &Options,
    console: Console,
    load: impl Fn(&Request) -> Result<(S, Diagnostics), Diagnostics>,
) -> Result<Option<Results<S>>> {
    outputs::check(options.outputs(), options.design.as_slice(), options.reports.force)?;
    let mut request = Request::new(options.design.as_deref(), S::NAME);
    request.changes.clone_from(&options.changes);
    request.changes.extend(options.players.map(|players| change("players", players)).transpose()?);
    let load_with = |change: Option<Override>| {
        let mut request = request.clone();
        request.changes.extend(change);
        load(&request)
    };
    let mut shown = Diagnostics::default();
    let mut load_and_warn = |change| {
        let (design, warnings) = load_with(change)?;
        let new: Diagnostics = warnings.into_iter().filter(|warning| !shown.contains(warning)).collect();
        console.diagnose(&new);
        shown.extend(new);
        Ok::<S, Diagnostics>(design)
    };

    let seed = options.seed.clone().map_or_else(Seed::random, Ok)?;
    if let Some(index) = options.replay {
        return replay(load_and_warn(None)?, seed, index, &options.reports, console).map(|()| None);
    }
    let runs = options.runs.unwrap_or(S::DEFAULT_RUNS);
    let length = options.precision.map_or(Length::Runs(runs), Length::Precision);
    let (mut tuning, mut tuned) = (None, None);
    if let Some((dial, target)) = options.tune.as_ref().zip(options.target.as_ref()) {
        let load = |value| Ok(load_with(Some(change(&dial.key, value)?))?.0);
        let found =
            with_bar(console.progress("tuning", runs), |logs| tune::search(dial, target, &seed, length, load, logs))?;
        tuned = Some(change(&dial.key, found.value)?);
        tuning = Some(found);
    }
    let study = match &options.sweep {
        Some(sweep) => {
            let mut variant =
                |change: &Override| anyhow::Ok((change.value_text().to_owned(), load_and_warn(Some(change.clone()))?));
            let first = variant(&sweep.first)?;
            Study::sweep(
                seed,
                &sweep.first.keys.join("."),
                first,
                sweep.others.iter().map(variant).collect::<Result<_>>()?,
            )
        }
        None => Study::new(seed, load_and_warn(tuned)?),
    };

    if let Some(shard) = options.shard {
        let part = with_logs(options, console, |logs| study.part(shard, runs, logs))?;
        match &options.reports.output {
            Some(path) => {
                save(path, &part).map(|()| console.note(&format!("wrote shard {shard} to {}", path.display())))?
            }
            None => Console { json: true, ..console }.result(&part, String::new)?,
        }
        return Ok(None);
    }
    let results = Results { tune: tuning, ..with_logs(options, console, |logs| study.results(length, logs))? };
    publish(&results, &options.reports, console)?;
    Ok(Some(results))
}

/// `dg simulate merge`, for shards of `S`.
pub fn merge<S: Reported>(merging: &Merging, console: Console) -> Result<()> {
    outputs::check(merging.reports.outputs(), &merging.shards, merging.reports.force)?;
    publish(&shards::merge::<S>(&merging.shards)?, &merging.reports, console)
}

pub fn change(key: &str, value: impl std::fmt::Display) -> Result<Override, Diagnostic> {
    format!("{key}={value}").parse().map_err(Diagnostic::error)
}

fn with_bar<T>(bar: ProgressBar, work: impl FnOnce(&mut Logs) -> Result<T>) -> Result<T> {
    let advance = |runs, planned| {
        // Tuning plays the planned runs once for each value that it tries.
        if bar.position() >= planned {
            bar.set_position(0);
        }
        bar.set_length(planned);
        bar.inc(runs);
    };
    work(&mut Logs { progress: Some(&advance), ..Logs::default() })
}

fn with_logs<T>(options: &Options, console: Console, work: impl FnOnce(&mut Logs) -> Result<T>) -> Result<T> {
    writing(options.csv.as_deref(), |csv| {
        writing(options.events.as_deref(), |events| {
            with_bar(console.progress("simulating", 0), |logs| {
                work(&mut Logs {
                    csv: csv.map(|file| file as _),
                    events: events.map(|file| file as _),
                    progress: logs.progress,
                })
            })
        })
    })
}

fn save(path: &std::path::Path, document: &impl Serialize) -> Result<()> {
    atomic::write(path, (serde_json::to_string(document)? + "\n").as_bytes())
}

fn publish<S: Reported>(results: &Results<S>, reports: &Reports, console: Console) -> Result<()> {
    if let Some(path) = &reports.output {
        save(path, results)?;
    }
    if let Some(path) = &reports.html {
        atomic::write(path, Report::new(results).html().as_bytes())?;
    }
    console.result(results, || Report::new(results).text())
}

fn replay<S: Simulation>(design: S, seed: Seed, run: u64, reports: &Reports, console: Console) -> Result<()> {
    let (mut lines, mut events) = (vec![printable(&format!("Run {run} of seed {seed}"))], Vec::new());
    for (tick, sentence, line) in Study::new(seed.clone(), design).replay(run) {
        let (hours, minutes, seconds) = (tick / (60 * MINUTE), tick / MINUTE % 60, tick / SECOND % 60);
        lines.push(format!("{hours:>3}:{minutes:02}:{seconds:02}.{:02}  {}", tick % SECOND * 5, printable(&sentence)));
        events.push(serde_json::from_str::<serde_json::Value>(&line)?);
    }
    let document = serde_json::json!({"simulation": S::NAME, "seed": seed, "run": run, "events": events});
    reports.output.as_deref().map_or(Ok(()), |path| save(path, &document))?;
    console.result(&document, || lines.join("\n"))
}
