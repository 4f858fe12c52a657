//! `dg inspect`.

mod census;
mod manifest;
mod plan;
mod schematic;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::Console;
use super::labels::labelled;
use crate::assemble;
use crate::compile::{PackOptions, open_plan};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::export::{self, Format, Output};
use crate::files::source::Source;
use crate::files::{FileKind, Guard, scratch};
use crate::formats::Stamp;
use crate::geometry::Pos;
use crate::layout::Layout;
use crate::minecraft::{Scene, Volume};
use crate::pack::Outside;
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
    output: Option<Output>,
    /// The pack whose rooms a plan is drawn with [default: the built-in starter]
    #[arg(long, value_name = "DUNGEON", requires = "output")]
    pack: Option<PathBuf>,
    /// Replace a picture that dg did not make, or that has been edited since
    #[arg(long)]
    force: bool,
}

/// The width of the labels in a summary.
pub(super) const LABEL_WIDTH: usize = 12;

fn picture_path(text: &str) -> Result<Output, &'static str> {
    Output::new(text)
        .ok()
        .filter(|output| output.format.is_picture())
        .ok_or("give a name that ends in .png or .html")
}

/// What was found in the file.
struct Findings {
    document: Value,
    rows: Vec<(&'static str, String)>,
    /// More lines, ready to print.
    lines: Vec<String>,
    subject: Drawable,
}

enum Drawable {
    Blocks {
        volume: Box<Volume>,
        labels: Vec<Label>,
    },
    /// The file is a plan, whose rooms are loaded only if it is drawn.
    Plan,
    /// A world with nothing in it that can be read.
    Nothing,
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let path = &arguments.file;
    let mut faults = Diagnostics::default();
    if path.is_dir() && !path.join("level.dat").exists() {
        let error =
            Diagnostic::error("this folder is not a world: it has no level.dat").in_file(path);
        return Err(error.help("for a pack, use `dg edit list` or `dg check`").into());
    }
    let Findings { mut document, rows, mut lines, subject } =
        if path.is_dir() || path.ends_with("level.dat") {
            world::findings(path, &mut faults)?
        } else {
            let bytes = Source::Disk.read(path)?;
            let is_json = encoding_rs::UTF_8
                .decode(&bytes[..bytes.len().min(64)])
                .0
                .trim_start()
                .starts_with('{');
            if is_json {
                plan::findings(path, &mut faults)?
            } else {
                schematic::findings(path, &bytes, &mut faults)?
            }
        };
    console.diagnose(&faults);
    lines.splice(..0, labelled(LABEL_WIDTH, rows));
    lines.insert(0, printable(&path.display().to_string()));
    let mut text = lines.join("\n  ");
    if let Some(output) = &arguments.output {
        console.diagnose(&scratch::clear_leftovers_beside([&*output.path]));
        arguments.draw(subject, output)?;
        document["picture"] = output.path.to_string_lossy().into();
        text += &format!("\nWrote {}", output.path.display());
    }
    document["ok"] = json!(!faults.has_errors());
    document["diagnostics"] = json!(faults);
    console.result(&document, || text)?;
    Ok(ExitCode::from(u8::from(faults.has_errors())))
}

impl Arguments {
    fn draw(&self, subject: Drawable, output: &Output) -> Result<()> {
        let is_png = output.format == Format::Png;
        let mut content = Vec::new();
        match subject {
            Drawable::Plan => {
                let pack = PackOptions { path: self.pack.clone(), ..PackOptions::default() };
                let hint = |fault: Diagnostic| fault.help("name the plan's pack with --pack");
                let opened =
                    open_plan(&self.file, &pack, None, Outside::Air, &mut Diagnostics::default());
                let (Layout { plan, .. }, rooms) = opened.map_err(|faults| {
                    if self.pack.is_some() {
                        faults
                    } else {
                        faults.into_iter().take(1).map(hint).collect()
                    }
                })?;
                let scene = assemble::scene(&plan, &rooms, Outside::Air)?;
                if is_png {
                    picture::write(&scene, &link_labels(&plan), &plan.stamp(), &mut content)?;
                } else {
                    content = export::page(|out| floor_plan::write(&plan, &scene, out))?;
                }
            }
            Drawable::Blocks { volume, labels } => {
                let scene = Scene::of_volume(&volume)?;
                let title = self.file.file_stem().unwrap_or_default().to_string_lossy();
                if is_png {
                    picture::write(&scene, &labels, &Stamp::default(), &mut content)?;
                } else {
                    content =
                        export::page(|out| floor_plan::write_scene(&title, &scene, &labels, out))?;
                }
            }
            Drawable::Nothing => {
                let error = Diagnostic::error("there is nothing here to draw").in_file(&self.file);
                return Err(error
                    .help("a world must have blocks, in chunks from 1.18 or later")
                    .into());
            }
        }
        let kind = if is_png { FileKind::Picture } else { FileKind::FloorPlan };
        // A world's folder is no input as a whole: a picture may go into it.
        let inputs = Vec::from_iter(self.file.is_file().then(|| self.file.clone()));
        Guard::new(inputs, self.force).write(&output.path, kind, &content)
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
