//! `dg build`.

mod summary;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ArgGroup;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::design::{PackArguments, SchematicArguments};
use super::labels::labelled;
use super::{Console, paste};
use crate::compile::{Build, BuildReport, BuildStep, PackOptions, PlanSource, compile};
use crate::export::{Format, Output};
use crate::layout::Edits;
use crate::seed::Seed;
use summary::BuildSummary;

const EXAMPLES: &str = "Examples:
  dg build
  dg build my-pack --seed 7 -o dungeon.schem -o plan.json
  dg build my-pack --set maxRoomAmount=60 --set loops=3 -o MyWorld
  dg build my-pack --from-plan plan.json -o dungeon.litematic
  dg build my-pack --from-plan plan.json --reroll 12 -o plan.json -o plan.html
  dg build my-pack --seed 7 --into saves/Survival --at -120,-20,300 --dry-run";

/// Lay out one dungeon and write it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("place").args(["at", "from_plan"]).multiple(true))]
#[command(group = ArgGroup::new("edit").args(["reroll", "swap", "refill"]).multiple(true).requires("from_plan"))]
pub struct Arguments {
    #[command(flatten)]
    pack: PackArguments,
    /// Where to write; the ending picks the format: .schem, .json (the plan), .png, .html,
    /// .litematic, .nbt, or none for a world folder [default: dungeon.schem]
    #[arg(short, long = "output", value_name = "OUT", value_parser = PathBufValueParser::new().try_map(output))]
    outputs: Vec<Output>,
    /// An integer or any text [default: a random one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// Build a saved plan, and lay out nothing afresh
    #[arg(long, value_name = "PLAN")]
    from_plan: Option<PathBuf>,
    /// Lay out again the plan's room N and all that can be reached only through it; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',')]
    reroll: Vec<usize>,
    /// Put another room in the place of the plan's room N, turned to fit; may be repeated
    #[arg(long, value_name = "N=ROOM", value_parser = swap)]
    swap: Vec<(usize, String)>,
    /// Keep the plan's rooms, and take their loot, checkpoints and boss afresh from the pack
    #[arg(long)]
    refill: bool,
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

fn swap(text: &str) -> Result<(usize, String), &'static str> {
    let parts = text
        .split_once('=')
        .and_then(|(index, room)| Some((index.trim().parse().ok()?, room.trim().into())));
    parts.ok_or("write the room's number in the plan and the new room's name, as in 12=halls/forge")
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let pack = PackOptions::from(arguments.pack);
    let edits = Edits { reroll: arguments.reroll, swap: arguments.swap, refill: arguments.refill };
    let plan = match arguments.from_plan {
        Some(file) if !edits.is_empty() => PlanSource::Edit { file, edits, seed: arguments.seed },
        Some(_) if arguments.seed.is_some() || !pack.overrides.is_empty() => {
            let message =
                "--seed and --set change a saved plan only with --reroll, --swap or --refill\n";
            return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).into());
        }
        Some(file) => PlanSource::File(file),
        // It is picked here, so that every build of --watch has the same.
        None => PlanSource::Seed(arguments.seed.map_or_else(Seed::random, Ok)?),
    };
    let mut build = Build {
        pack,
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
