//! `dg batch`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use indicatif::HumanCount;
use serde::Serialize;

use super::guard::{self, Guard};
use super::output::{Format, Style, Writer};
use super::{Console, design};
use crate::batch::{Batch, Delivery, Filter, Progress, Seeds, Totals};
use crate::diagnostic::Diagnostic;
use crate::formats::sponge;
use crate::pack::{Outside, SECTION};
use crate::plan::Plan;
use crate::seed::Seed;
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
    design: design::Arguments,
    /// A range with both ends, or a file with a seed on each line
    #[arg(long, value_name = "A..B|FILE", allow_hyphen_values = true, value_parser = seed_source)]
    seeds: SeedSource,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What to write for each seed
    #[arg(long, value_delimiter = ',', default_value = "schem", ignore_case = true)]
    format: Vec<Format>,
    /// Build only this part of the seeds, counted from 0; `auto` reads a Slurm job array's variables
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Build only the layouts that meet a rule on rooms, caps, bossDistance, loops, levels, width, height, length,
    /// chests, loot, seals, walkable or traps
    #[arg(long = "where", value_name = "RULE")]
    filters: Vec<Filter>,
    /// Stop at the first N matches, in seed order
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u64).range(1..))]
    take: Option<u64>,
    #[command(flatten)]
    style: Style,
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
    Seeds::parse_range(text).map_or_else(|| Ok(SeedSource::File(text.into())), |range| range.map(SeedSource::Range))
}

#[derive(Serialize)]
struct Summary {
    ok: bool,
    #[serde(flatten)]
    totals: Totals,
    seconds: f64,
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let (started, formats) = (Instant::now(), BTreeSet::from_iter(arguments.format.iter().copied()));
    let design = arguments.design.load(Format::oldest_version(formats.iter().copied()))?;
    console.diagnose(&design.pack().warnings);
    let mut guard = Guard { inputs: design.inputs(), force: arguments.force };
    let seeds = match &arguments.seeds {
        SeedSource::Range(seeds) => seeds.clone(),
        SeedSource::File(file) => Seeds::read(guard.inputs.push_mut(file.clone()))?,
    };
    let write = |plan: &Plan, delivery: &mut Delivery| {
        let writer = Writer::new(plan, &design.pack().rooms, arguments.style);
        formats.iter().try_for_each(|format| deliver(&writer, *format, plan.seed.as_ref(), &guard, delivery))
    };
    let batch = Batch {
        planner: &*design.planner()?,
        fingerprint: design.fingerprint(),
        options: arguments.options(&formats),
        seeds,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        filters: arguments.filters.clone(),
        take: arguments.take,
        folder: &arguments.output,
        write: &write,
    };
    let bar = OnceLock::new();
    let totals = batch.run(&|progress| match progress {
        Progress::Waiting => console.note("waiting for another `dg` that is building the same shard"),
        Progress::Started(total) => _ = bar.set(console.progress("building", total)),
        Progress::Advanced => bar.get().into_iter().for_each(|bar| bar.inc(1)),
    });
    drop(bar);
    let summary =
        totals.map(|totals| Summary { ok: totals.failed == 0, totals, seconds: started.elapsed().as_secs_f64() })?;
    let failures =
        summary.totals.failures.iter().map(|one| Diagnostic::error(format!("seed {} failed: {}", one.seed, one.error)));
    console.diagnose(&Vec::from_iter(failures));
    console.result(&summary, || describe(&summary, &arguments))?;
    Ok(if summary.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn deliver(writer: &Writer, format: Format, seed: Option<&Seed>, guard: &Guard, delivery: &mut Delivery) -> Result<()> {
    let path = delivery.path(format.suffix());
    let verdict = guard.allows(&path, format).and_then(|old| match old.and_then(|old| old.seed) {
        // Some file systems give `Castle` and `castle` one name.
        Some(other) if Some(&other) != seed && !guard.force => {
            Err(Diagnostic::error(format!("this output holds the seed `{other}`"))
                .in_file(&path)
                .help("move it away, or pass --force"))
        }
        _ => Ok(()),
    });
    // An output that has only lost files, or the ends of files, holds nothing that the new one lacks.
    if format == Format::World {
        return delivery.folder(|folder| {
            writer.world(folder)?;
            Ok(verdict.or_else(|refusal| guard::is_remnant_of_folder(&path, folder).then_some(()).ok_or(refusal))?)
        });
    }
    let mut content = Vec::new();
    writer.file(format, &mut content)?;
    verdict.or_else(|refusal| guard::is_remnant(&path, &content).then_some(()).ok_or(refusal))?;
    delivery.file(format.suffix(), &content)
}

impl Arguments {
    fn options(&self, formats: &BTreeSet<Format>) -> BTreeMap<String, String> {
        // The order of overrides matters only among those of one setting.
        let mut changes = Vec::from_iter(self.design.set.iter().map(|change| change.below(SECTION)));
        changes.sort_by_key(|change| change.keys[0].clone());
        let names = formats.iter().filter_map(|format| Some(format.to_possible_value()?.get_name().to_owned()));
        let options = [
            ("format", Vec::from_iter(names).join(",")),
            ("set", Vec::from_iter(changes.iter().map(ToString::to_string)).join(" ")),
            ("minecraft", self.design.minecraft.map(|version| version.to_string()).unwrap_or_default()),
            ("sponge", if self.style.sponge == sponge::Version::V2 { "2" } else { "3" }.to_owned()),
            ("outside", if self.style.outside == Outside::Air { "air" } else { "structure_void" }.to_owned()),
        ];
        options.map(|(name, value)| (name.to_owned(), value)).into()
    }
}

fn describe(Summary { totals, seconds, .. }: &Summary, arguments: &Arguments) -> String {
    let Totals { built, kept, filtered, failed, .. } = *totals;
    let mut parts = vec![format!("{} built", HumanCount(built))];
    let others = [(kept, "already there"), (filtered, "filtered out"), (failed, "FAILED")];
    parts.extend(
        others.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{} {what}", HumanCount(*count))),
    );
    let rate = HumanCount(((built + kept + filtered + failed) as f64 / seconds) as u64);
    let mut text =
        format!("{} in {}: {seconds:.2} s, {rate} seeds a second", parts.join(", "), arguments.output.display());
    if let Some(take) = arguments.take.filter(|take| built + kept < *take) {
        text += &format!("\nthe seeds ran out before {take} matched; widen --seeds or loosen --where");
    }
    text
}
