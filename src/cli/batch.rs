//! `dg batch`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use super::Console;
use super::design::{PackArguments, SchematicArguments};
use crate::batch::{Batch, Filter, Progress, Seeds, Totals};
use crate::diagnostic::Diagnostic;
use crate::export::Format;
use crate::shard::Shard;

const EXAMPLES: &str = "Examples:
  dg batch --seeds 1..1000 -o out
  dg batch my-pack --seeds seeds.txt -o out --format world,plan,png
  dg batch my-pack --seeds 1..1000000 --where 'loops >= 2' --where 'rooms <= 30' --take 10 -o best
  dg batch my-pack --seeds 1..100000 --shard 0/8 -o out";

/// Build many seeds into a folder; the same command resumes after an interruption
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    pack: PackArguments,
    /// A range with both ends, or a file with a seed on each line
    #[arg(long, value_name = "A..B|FILE", allow_hyphen_values = true, value_parser = seed_source)]
    seeds: SeedSource,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What to write for each seed: any of schem, plan, world, litematic, nbt, png and html
    #[arg(
        long,
        hide_possible_values = true,
        value_delimiter = ',',
        default_value = "schem",
        ignore_case = true
    )]
    format: Vec<Format>,
    /// Build only this part of the seeds, counted from 0; `auto` reads a Slurm job array's
    /// variables
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Build only the layouts that meet a rule on rooms, caps, bossDistance, loops, levels, width,
    /// height, length, chests, loot, seals, walkable or traps
    #[arg(long = "where", value_name = "RULE")]
    filters: Vec<Filter>,
    /// Stop at the first N matches, in seed order
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u64).range(1..))]
    take: Option<u64>,
    #[command(flatten)]
    schematics: SchematicArguments,
    /// Replace outputs that dg did not make, or that have been changed since
    #[arg(long)]
    force: bool,
}

#[derive(Clone)]
enum SeedSource {
    Range(Seeds),
    File(PathBuf),
}

fn seed_source(text: &str) -> Result<SeedSource, String> {
    Seeds::parse_range(text)
        .map_or_else(|| Ok(SeedSource::File(text.into())), |range| range.map(SeedSource::Range))
}

#[derive(Serialize)]
struct BatchSummary {
    ok: bool,
    #[serde(flatten)]
    totals: Totals,
    seconds: f64,
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let started = Instant::now();
    let (seeds, protected) = match arguments.seeds {
        SeedSource::Range(seeds) => (seeds, Vec::new()),
        SeedSource::File(file) => (Seeds::read(&file)?, vec![file]),
    };
    let batch = Batch {
        pack: arguments.pack.into(),
        seeds,
        folder: arguments.output,
        formats: arguments.format.into_iter().collect(),
        schematics: arguments.schematics.into(),
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        filters: arguments.filters,
        take: arguments.take,
        force: arguments.force,
        protected,
    };
    let bar = OnceLock::<ProgressBar>::new();
    let totals = batch.run(&|progress| match progress {
        Progress::Waiting => {
            console.note("waiting for another `dg` that is building the same shard")
        }
        Progress::Started(total) => _ = bar.set(console.progress("building", total)),
        Progress::Advanced => bar.get().into_iter().for_each(|bar| bar.inc(1)),
        Progress::Warning(warning) => {
            let show = || console.diagnose(std::slice::from_ref(warning));
            bar.get().map_or_else(show, |bar| bar.suspend(show));
        }
    });
    drop(bar);
    let summary = totals.map(|totals| BatchSummary {
        ok: totals.failed == 0,
        totals,
        seconds: started.elapsed().as_secs_f64(),
    })?;
    let failures = summary
        .totals
        .failures
        .iter()
        .map(|one| Diagnostic::error(format!("seed {} failed: {}", one.seed, one.error)));
    console.diagnose(&Vec::from_iter(failures));
    console.result(&summary, || describe(&summary, &batch))?;
    Ok(if summary.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(BatchSummary { totals, seconds, .. }: &BatchSummary, batch: &Batch) -> String {
    let Totals { built, kept, filtered, failed, .. } = *totals;
    let mut parts = vec![format!("{} built", HumanCount(built))];
    let others = [(kept, "already there"), (filtered, "filtered out"), (failed, "FAILED")];
    parts.extend(
        others
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{} {what}", HumanCount(*count))),
    );
    let rate = HumanCount(((built + kept + filtered + failed) as f64 / seconds) as u64);
    let mut text = format!(
        "{} in {}: {seconds:.2} s, {rate} seeds a second",
        parts.join(", "),
        batch.folder.display()
    );
    if let Some(take) = batch.take.filter(|take| built + kept < *take) {
        text +=
            &format!("\nthe seeds ran out before {take} matched; widen --seeds or loosen --where");
    }
    text
}
