//! Carries out the options that every simulation takes.

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::options::{Reports, Swept};
use super::outputs::OptionalFile;
use super::{Console, Merging, Options};
use crate::config::Override;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::FileKind;
use crate::files::source::Source;
use crate::pack::invasion::is_design;
use crate::render::report::{Report, Reported, printable};
use crate::seed::Seed;
use crate::simulate::dungeon::Dungeon;
use crate::simulate::invasion::Server;
use crate::simulate::tower::Tower;
use crate::simulate::{
    Length, Logs, MINUTE, Request, Results, SECOND, Simulation, Study, shards, tune,
};

/// Simulates what `load` gives, which is a design with its warnings. `more_outputs` are those that
/// the caller writes itself. There are no results after `--replay` or `--shard`.
pub fn run<S: Reported>(
    options: &Options,
    more_outputs: &[OptionalFile],
    console: Console,
    load: impl Fn(&Request) -> Result<(S, Diagnostics), Diagnostics>,
) -> Result<Option<Results<S>>> {
    let mut request = Request::new(options.design.as_deref(), S::NAME);
    request.changes.clone_from(&options.changes);
    request.changes.extend(options.players.map(|players| change("players", players)).transpose()?);
    refuse_another_kind(&request, S::NAME)?;
    let mut shown = Diagnostics::default();
    let mut load_with = |change: Option<Override>| {
        let mut request = request.clone();
        request.changes.extend(change);
        let (design, warnings) = load(&request)?;
        let new: Diagnostics =
            warnings.into_iter().filter(|warning| !shown.contains(warning)).collect();
        console.diagnose(&new);
        shown.extend(new);
        options.reports.check(
            options.outputs().chain(more_outputs.iter().copied()),
            design.inputs(),
            console,
        )?;
        Ok(design)
    };

    let seed = options.seed.clone().map_or_else(Seed::random, Ok)?;
    let runs = options.runs.unwrap_or(S::DEFAULT_RUNS);
    let length = options.precision.map_or(Length::Runs(runs), Length::Precision);
    let search = options.tune.as_ref().zip(options.target.as_ref()).map(|(range, target)| {
        let load = |value| load_with(Some(change(&range.key, value)?));
        with_bar(console.progress("tuning", runs), |logs| {
            tune::search(range, target, &seed, length, load, logs)
        })
    });
    let tune = search.transpose()?;
    let study = match &options.sweep {
        Some(sweep) => swept(seed, sweep, load_with)?,
        None => Study::new(
            seed,
            load_with(tune.as_ref().map(|found| change(&found.key, found.value)).transpose()?)?,
        ),
    };

    if let Some(run) = options.replay {
        replay(&study, run, &options.reports, console)?;
    } else if let Some(shard) = options.shard {
        let part = with_logs(options, console, |logs| study.part(shard, runs, logs))?;
        match &options.reports.output {
            Some(path) => save(path, &part, &options.reports)
                .map(|()| console.note(&format!("wrote shard {shard} to {}", path.display()))),
            None => Console { json: true, ..console }.result(&part, String::new),
        }?;
    } else {
        let results =
            Results { tune, ..with_logs(options, console, |logs| study.results(length, logs))? };
        publish(&results, &options.reports, console)?;
        return Ok(Some(results));
    }
    Ok(None)
}

/// Says which command a folder is for, rather than which file it lacks.
fn refuse_another_kind(request: &Request, wanted: &str) -> Result<(), Diagnostic> {
    let holds = |name| match request.source.is_file(&request.path) {
        true => request.path.file_stem().is_some_and(|stem| stem == name),
        false => request.file(name).is_some(),
    };
    let kinds = [
        (Tower::NAME, holds("rooms")),
        (Dungeon::NAME, holds("config")),
        (Server::NAME, is_design(&request.path)),
    ];
    match kinds.iter().find(|(_, is_there)| *is_there).filter(|_| !kinds.contains(&(wanted, true)))
    {
        Some((found, _)) if request.source == Source::Disk => {
            Err(Diagnostic::error(format!("there is no {wanted} here"))
                .in_file(&request.path)
                .help(format!("these files are for `dg simulate {found}`")))
        }
        _ => Ok(()),
    }
}

fn swept<S: Simulation>(
    seed: Seed,
    Swept { first, others }: &Swept,
    mut load_with: impl FnMut(Option<Override>) -> Result<S, Diagnostics>,
) -> Result<Study<S>, Diagnostics> {
    let mut variant =
        |change: &Override| Ok((change.value_text().to_owned(), load_with(Some(change.clone()))?));
    let key = first.key_text();
    let first = variant(first)?;
    Ok(Study::sweep(
        seed,
        &key,
        first,
        others.iter().map(variant).collect::<Result<_, Diagnostics>>()?,
    ))
}

/// `dg simulate merge`, for shards of `S`.
pub fn merge<S: Reported>(merging: &Merging, console: Console) -> Result<()> {
    merging.reports.check(merging.reports.outputs(), merging.shards.clone(), console)?;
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

fn with_logs<T>(
    options: &Options,
    console: Console,
    work: impl FnOnce(&mut Logs) -> Result<T>,
) -> Result<T> {
    options.reports.with_log((options.csv.as_deref(), FileKind::RunTable), |csv| {
        options.reports.with_log((options.events.as_deref(), FileKind::EventLog), |events| {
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

fn save(path: &std::path::Path, document: &impl Serialize, reports: &Reports) -> Result<()> {
    reports.write(path, FileKind::Results, serde_json::to_string(document)? + "\n")
}

fn publish<S: Reported>(results: &Results<S>, reports: &Reports, console: Console) -> Result<()> {
    if let Some(path) = &reports.output {
        save(path, results, reports)?;
    }
    if let Some(path) = &reports.html {
        reports.write(path, FileKind::Report, Report::new(results).html())?;
    }
    console.result(results, || Report::new(results).text())
}

fn replay<S: Simulation>(
    study: &Study<S>,
    run: u64,
    reports: &Reports,
    console: Console,
) -> Result<()> {
    let seed = study.seed();
    let mut lines = vec![printable(&format!("Run {run} of seed {seed}"))];
    let mut events = Vec::new();
    for (tick, sentence, line) in study.replay(run) {
        let hours = tick / (60 * MINUTE);
        let minutes = tick / MINUTE % 60;
        let seconds = tick / SECOND % 60;
        lines.push(format!(
            "{hours:>3}:{minutes:02}:{seconds:02}.{:02}  {}",
            tick % SECOND * 5,
            printable(&sentence)
        ));
        events.push(serde_json::from_str::<serde_json::Value>(&line)?);
    }
    let document =
        serde_json::json!({"simulation": S::NAME, "seed": seed, "run": run, "events": events});
    reports.output.as_deref().map_or(Ok(()), |path| save(path, &document, reports))?;
    console.result(&document, || lines.join("\n"))
}
