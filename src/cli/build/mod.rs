//! `dg build`.

mod summary;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::guard::Guard;
use super::output::{Format, Style, Writer};
use super::{Console, design, paste};
use crate::assemble;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::atomic::Staged;
use crate::files::source::Source;
use crate::layout::Layout;
use crate::minecraft::DataVersion;
use crate::pack::{Outside, Rooms};
use crate::plan::Plan;
use crate::seed::Seed;
use crate::world;
use summary::{Summary, Written};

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
    design: design::Arguments,
    /// Where to write; the ending picks the format: .schem, .json (the plan), .png, .html, .litematic, .nbt, or none
    /// for a world folder [default: dungeon.schem]
    #[arg(short, long = "output", value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::new))]
    outputs: Vec<Output>,
    /// An integer or any text [default: a random one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// Write a saved or edited plan exactly as it stands
    #[arg(long, value_name = "PLAN", conflicts_with_all = ["seed", "set"])]
    from_plan: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    /// Replace outputs that dg did not make, or that have been changed since
    #[arg(long)]
    force: bool,
    /// Build again, with the same seed, whenever an input is saved
    #[arg(long, requires = "dungeon")]
    watch: bool,
    #[command(flatten)]
    paste: paste::Arguments,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    fn new(path: PathBuf) -> Result<Output, String> {
        let format = Format::of_path(&path)?;
        path.file_name().ok_or("give the name of a file or of a new folder")?;
        Ok(Output { path: path.components().collect(), format })
    }
}

pub fn run(mut arguments: Arguments, console: Console) -> Result<ExitCode> {
    if arguments.paste.dry_run {
        arguments.outputs.clear();
    } else if arguments.outputs.is_empty() && arguments.paste.into.is_none() {
        arguments.outputs.push(Output { path: "dungeon.schem".into(), format: Format::Schem });
    }
    let seed = arguments.seed.clone().map_or_else(Seed::random, Ok)?;
    let build = || match &arguments.from_plan {
        Some(plan) => arguments.rebuild(plan, console),
        None => arguments.build(&seed, console),
    };
    match arguments.watch {
        true => watch::run(&arguments, console, build),
        false => build().map(|()| ExitCode::SUCCESS),
    }
}

impl Arguments {
    fn oldest_version(&self) -> Option<DataVersion> {
        Format::oldest_version(self.outputs.iter().map(|output| output.format))
    }

    fn build(&self, seed: &Seed, console: Console) -> Result<()> {
        let design = self.design.load(self.oldest_version())?;
        console.diagnose(&design.pack().warnings);
        let planner = design.planner()?;
        let layout = {
            let _working = console.spinner("laying out");
            planner.plan(seed)?
        };
        self.write(&layout.plan, Some(&layout), &design.pack().rooms, design.inputs(), console)
    }

    fn rebuild(&self, file: &PathBuf, console: Console) -> Result<()> {
        let (saved, unknown) = crate::plan::SavedPlan::parse(file, &Source::Disk.read_long_text(file)?)?;
        console.diagnose(&unknown);
        let (location, target) = (self.design.location(), self.design.target(self.oldest_version()));
        let outside = if self.paste.into.is_some() { Outside::StructureVoid } else { self.style.outside };
        let (rooms, warnings) = saved.load_rooms(&location, target, outside)?;
        console.diagnose(&warnings);
        let (layout, warnings) = Layout::open(&saved, &rooms).map_err(|faults| faults.in_file(file))?;
        console.diagnose(&warnings.in_file(file));
        let inputs = rooms.files().chain([file, &location.config]).cloned().collect();
        self.write(&layout.plan, Some(&layout).filter(|it| it.plan.is_dungeon()), &rooms, inputs, console)
    }

    /// No output appears until all of them are ready.
    fn write(
        &self,
        plan: &Plan,
        layout: Option<&Layout>,
        rooms: &Rooms,
        mut inputs: Vec<PathBuf>,
        console: Console,
    ) -> Result<()> {
        layout.iter().for_each(|it| console.diagnose(&it.warnings(rooms)));
        let paste = self.paste.open()?;
        inputs.extend(paste.iter().map(|paste| paste.world.folder.join("level.dat")));
        let (guard, mut faults) = (Guard { inputs, force: self.force }, Diagnostics::default());
        let replaced =
            Vec::from_iter(self.outputs.iter().map(|output| faults.keep(guard.allows(&output.path, output.format))));
        faults.extend(self.nested_output());
        faults.into_warnings()?;
        if self.outputs.iter().any(|output| matches!(output.format, Format::Schem | Format::Litematic | Format::Nbt)) {
            console.diagnose(&assemble::lost_in_schematics(plan, rooms));
        }
        if self.outputs.iter().any(|output| output.format == Format::World) {
            console.diagnose(plan.unkept_spawn(rooms).as_slice());
        }

        let (writer, working) = (Writer::new(plan, rooms, self.style), console.spinner("writing"));
        let stage = |Output { path, format }: &Output| match format {
            Format::World => Staged::folder(path, |folder| writer.world(folder)),
            _ => Staged::file(path, |file| writer.file(*format, file)),
        };
        let staged: Vec<Staged> = self.outputs.iter().map(stage).collect::<Result<_>>()?;
        let pasted = paste.map(|paste| world::paste(writer.scene(Outside::StructureVoid)?, &paste)).transpose()?;
        staged.into_iter().try_for_each(Staged::commit)?;
        drop(working);
        pasted.iter().for_each(|pasted| console.diagnose(&pasted.warnings));

        let files = self.outputs.iter().zip(replaced).map(|(output, old)| Written::new(output, old.flatten()));
        let summary = Summary::new(plan, layout, self.style, files.collect(), pasted);
        console.result(&summary, || summary.to_string())?;
        // The process is about to end, and freeing a large scene takes a while.
        if !self.watch {
            std::mem::forget(writer);
        }
        Ok(())
    }

    /// A world replaces its whole folder, which would take any other output in it along.
    fn nested_output(&self) -> Option<Diagnostic> {
        let absolute = |output: &Output| std::path::absolute(&output.path).unwrap_or_default();
        let mut worlds = self.outputs.iter().filter(|output| output.format == Format::World).map(absolute);
        let inside = |world: PathBuf| {
            self.outputs.iter().find(|other| absolute(other) != world && absolute(other).starts_with(&world))
        };
        let error = Diagnostic::error("this output lies inside a world that is being written")
            .in_file(&worlds.find_map(inside)?.path);
        Some(error.help("put it beside the world"))
    }
}
