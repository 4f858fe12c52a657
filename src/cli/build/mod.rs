//! `dg build`.

mod summary;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::design::{PackArguments, SchematicArguments};
use super::labels::labelled;
use super::{Console, paste};
use crate::compile::{Build, BuildReport, BuildStep, PlanSource, compile};
use crate::export::{Format, Output};
use crate::seed::Seed;
use summary::BuildSummary;

const EXAMPLES: &str = "Examples:
  dg build
  dg build my-pack --seed 7 -o dungeon.schem -o plan.json
  dg build my-pack --set maxRoomAmount=60 --set loops=3 -o MyWorld
  dg build my-pack --from-plan plan.json -o dungeon.litematic
  dg build my-pack --seed 7 --into saves/Survival --at -120,-20,300 --dry-run";

/// Lay out one dungeon and write it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    pack: PackArguments,
    /// Where to write; the ending picks the format: .schem, .json (the plan), .png, .html, .litematic, .nbt, or none
    /// for a world folder [default: dungeon.schem]
    #[arg(short, long = "output", value_name = "OUT", value_parser = PathBufValueParser::new().try_map(output))]
    outputs: Vec<Output>,
    /// An integer or any text [default: a random one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// Write a saved or edited plan exactly as it stands
    #[arg(long, value_name = "PLAN", conflicts_with_all = ["seed", "set"])]
    from_plan: Option<PathBuf>,
    #[command(flatten)]
    schematics: SchematicArguments,
    /// Replace outputs that dg did not make, or that have been changed since
    #[arg(long)]
    force: bool,
    /// Build again, with the same seed, whenever an input is saved
    #[arg(long, requires = "dungeon")]
    watch: bool,
    #[command(flatten)]
    paste: paste::Arguments,
}

fn output(path: PathBuf) -> Result<Output, String> {
    Output::new(path).map_err(|fault| fault.message)
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let plan = match arguments.from_plan {
        Some(file) => PlanSource::File(file),
        // It is picked here, so that every build of --watch has the same.
        None => PlanSource::Seed(arguments.seed.map_or_else(Seed::random, Ok)?),
    };
    let mut build = Build {
        pack: arguments.pack.into(),
        plan,
        outputs: arguments.outputs,
        schematics: arguments.schematics.into(),
        force: arguments.force,
        paste: arguments.paste.into_options(),
    };
    if build.outputs.is_empty() && build.paste.is_none() {
        build.outputs.push(Output { path: "dungeon.schem".into(), format: Format::Schem });
    }
    if arguments.watch {
        return watch::run(&build, console, || build_once(&build, console).map(drop));
    }
    // The process is about to end, and freeing a large dungeon takes a while.
    std::mem::forget(build_once(&build, console)?);
    Ok(ExitCode::SUCCESS)
}

fn build_once(build: &Build, console: Console) -> Result<BuildReport> {
    let spinner = console.spinner("loading");
    let report = compile(build, |step| match step {
        BuildStep::LayingOut => spinner.set_message("laying out"),
        BuildStep::Writing => spinner.set_message("writing"),
    })?;
    drop(spinner);
    console.diagnose(&report.warnings);
    let summary = BuildSummary::new(&report, build.schematics.outside);
    console.result(&summary, || labelled(6, summary.lines()).join("\n"))?;
    Ok(report)
}
