//! `dg inspect`.

mod census;
mod manifest;
mod plan;
mod schematic;
mod world;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::Console;
use super::guard::Guard;
use super::output::Format;
use crate::assemble;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::atomic::Staged;
use crate::files::source::Source;
use crate::formats::Stamp;
use crate::geometry::Pos;
use crate::minecraft::{Scene, Volume};
use crate::pack::{Outside, Target};
use crate::plan::Plan;
use crate::render::floor_plan;
use crate::render::picture::{self, Label};
use crate::render::report::printable;
use census::Census;
pub(super) use manifest::ManifestView;

/// Summarise a schematic, a plan or a world, and draw it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg inspect my-pack/rooms/crypt.schem -o crypt.png
  dg inspect plan.json --pack my-pack -o plan.png
  dg inspect saves/MyWorld --json")]
pub struct Arguments {
    /// A .schem, .litematic or .nbt file, a plan, or a world's folder
    file: PathBuf,
    /// Draw it with its doors numbered: a .png cutaway or an .html floor plan
    #[arg(short, long, value_name = "PICTURE", value_parser = picture_path)]
    output: Option<PathBuf>,
    /// The pack whose rooms a plan is drawn with [default: the built-in starter]
    #[arg(long, value_name = "DUNGEON", requires = "output")]
    pack: Option<PathBuf>,
    /// Replace a picture that dg did not make
    #[arg(long)]
    force: bool,
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_picture = matches!(Format::of_path(Path::new(text)), Ok(Format::Png | Format::Html));
    is_picture.then(|| text.into()).ok_or("give a name that ends in .png or .html")
}

/// What was found in the file.
struct Findings {
    document: Value,
    rows: Vec<(&'static str, String)>,
    /// More lines, which bring their own titles.
    lines: Vec<String>,
    subject: Subject,
}

enum Subject {
    Blocks {
        volume: Volume,
        labels: Vec<Label>,
    },
    Plan(Box<crate::plan::SavedPlan>),
    /// A world with nothing in it that can be read.
    Nothing,
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let (path, mut faults) = (&arguments.file, Diagnostics::default());
    if path.is_dir() && !path.join("level.dat").exists() {
        let error = Diagnostic::error("this folder is not a world: it has no level.dat").in_file(path);
        return Err(error.help("for a pack, use `dg edit list` or `dg check`").into());
    }
    let Findings { mut document, rows, mut lines, subject } = if path.is_dir() || path.ends_with("level.dat") {
        world::findings(path, &mut faults)?
    } else {
        let bytes = Source::Disk.read(path)?;
        let is_json = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64)]).0.trim_start().starts_with('{');
        if is_json { plan::findings(path)? } else { schematic::findings(path, &bytes, &mut faults)? }
    };
    console.diagnose(&faults);
    lines.splice(..0, rows.iter().map(|(title, text)| format!("{title:<12} {text}")));
    let mut text =
        Vec::from_iter([path.display().to_string()].iter().chain(&lines).map(|line| printable(line))).join("\n  ");
    if let Some(output) = &arguments.output {
        arguments.draw(subject, output)?;
        document["picture"] = output.to_string_lossy().into();
        text += &format!("\nWrote {}", output.display());
    }
    (document["ok"], document["diagnostics"]) = (json!(!faults.has_errors()), json!(faults));
    console.result(&document, || text)?;
    Ok(ExitCode::from(u8::from(faults.has_errors())))
}

impl Arguments {
    fn draw(&self, subject: Subject, output: &Path) -> Result<()> {
        let format = Format::of_path(output).map_err(anyhow::Error::msg)?;
        Guard { inputs: vec![self.file.clone()], force: self.force }.allows(output, format)?;
        let staged = match subject {
            Subject::Plan(plan) => {
                let location =
                    super::design::Arguments { dungeon: self.pack.clone(), set: Vec::new(), minecraft: None }
                        .location();
                let hint = |fault: Diagnostic| fault.help("name the plan's pack with --pack");
                let loaded = plan.load_rooms(&location, Target::default(), Outside::Air);
                let (rooms, _) = loaded.map_err(|faults| match self.pack {
                    Some(_) => faults,
                    None => faults.into_iter().take(1).map(hint).collect(),
                })?;
                let plan =
                    crate::layout::Layout::open(&plan, &rooms).map_err(|faults| faults.in_file(&self.file))?.0.plan;
                let scene = assemble::scene(&plan, &rooms, Outside::Air)?;
                Staged::file(output, |out| match format {
                    Format::Png => picture::write(&scene, &link_labels(&plan), &plan.stamp(), out),
                    _ => floor_plan::write(&plan, &scene, out),
                })
            }
            Subject::Blocks { volume, labels } => {
                let (scene, title) = (Scene::of_volume(&volume)?, self.file.file_stem().unwrap_or_default());
                Staged::file(output, |out| match format {
                    Format::Png => picture::write(&scene, &labels, &Stamp::default(), out),
                    _ => floor_plan::write_scene(&title.to_string_lossy(), &scene, &labels, out),
                })
            }
            Subject::Nothing => {
                let error = Diagnostic::error("there is nothing here to draw").in_file(&self.file);
                return Err(error.help("a world must have blocks, in chunks from 1.18 or later").into());
            }
        };
        staged?.commit()
    }
}

/// Each door between two rooms, by its place in the plan's `links`.
fn link_labels(plan: &Plan) -> Vec<Label> {
    let links = plan.links.iter().enumerate().filter(|(_, link)| plan.joins_rooms(link));
    links.map(|(number, link)| Label { at: plan.cell_of(link), text: number.to_string() }).collect()
}

fn sides(size: Pos) -> String {
    format!("{} x {} x {}", size.x, size.y, size.z)
}

fn short(id: &str) -> &str {
    crate::minecraft::vanilla_name(id).unwrap_or(id)
}
