//! `dg doors detect`.

use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;
use serde_json::json;

use super::Console;
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::pack::workbench::{self, Detection, Outcome, Workpiece};

const EXAMPLES: &str = "Examples:
  dg doors detect my-pack
  dg doors detect my-pack/rooms/crypt.schem --dry-run";

/// Find the doors of rooms
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Find the openings in rooms, and write each room's _door.yml
    #[command(after_help = EXAMPLES)]
    Detect {
        /// Rooms, folders of rooms, or packs
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Show what is found, and write nothing
        #[arg(long)]
        dry_run: bool,
        /// Replace doors that a person wrote or marked
        #[arg(long)]
        force: bool,
    },
}

pub fn run(Arguments { action }: Arguments, console: Console) -> anyhow::Result<ExitCode> {
    let Action::Detect { paths, dry_run, force } = action;
    let mut faults = Diagnostics::default();
    let mut rooms = Workpiece::open_all(workbench::rooms_under(&paths, &mut faults), &mut faults);
    let detections = detect_all(&mut rooms, force, &mut faults);
    if !dry_run {
        workbench::save(rooms.iter().flat_map(Workpiece::editors))?;
    }
    console.diagnose(&faults);
    let found = Vec::from_iter(rooms.iter().zip(&detections).filter_map(|(room, found)| Some((room, found.as_ref()?))));
    let entries = found.iter().map(|(room, Detection { outcome, doors })| {
        json!({"name": room.files.name, "file": room.files.schematic.to_string_lossy(), "outcome": outcome, "doors": doors})
    });
    let document =
        json!({"ok": !faults.has_errors(), "dryRun": dry_run, "rooms": Vec::from_iter(entries), "diagnostics": faults});
    console.result(&document, || describe(&found, dry_run))?;
    Ok(if faults.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// `None` for a room whose manifest cannot be changed.
pub(super) fn detect_all(rooms: &mut [Workpiece], force: bool, faults: &mut Diagnostics) -> Vec<Option<Detection>> {
    let outcomes: Vec<_> = rooms.par_iter_mut().map(|room| room.detect_doors(force)).collect();
    let detections = Vec::from_iter(outcomes.into_iter().map(|outcome| faults.keep(outcome)));
    for (room, detection) in rooms.iter_mut().zip(&detections) {
        match detection {
            None => room.discard_edits(),
            Some(Detection { outcome: Outcome::NoDoors, .. }) => faults.push(
                Diagnostic::warning(format!("no door was found in `{}`", room.files.name))
                    .in_file(&room.files.schematic)
                    .help("a doorway is two or more blocks high; for any other, put a `[door]` sign in it"),
            ),
            Some(_) => {}
        }
    }
    detections
}

fn describe(found: &[(&Workpiece, &Detection)], dry_run: bool) -> String {
    let mut lines = Vec::new();
    for (room, Detection { outcome, doors }) in found.iter().filter(|(_, found)| found.outcome != Outcome::NoDoors) {
        let fate = match outcome {
            Outcome::Kept => "has doors of its own, which are kept; found",
            Outcome::UpToDate => "is up to date with",
            _ => "has",
        };
        lines.push(format!("{} {fate} {}", room.files.name, counted(doors.len(), "door")));
        let line = |(number, door): (usize, &workbench::Doorway)| {
            format!("  {number:>2}  {}  {:<14}  {}", door.facing, door.cell.to_string(), door.description())
        };
        lines.extend(doors.iter().enumerate().map(line));
    }
    let count = |wanted| found.iter().filter(|(_, found)| found.outcome == wanted).count();
    let doors: usize = found.iter().map(|(_, found)| found.doors.len()).sum();
    lines.push(format!(
        "Found {} in {}; {} {}",
        counted(doors, "door"),
        counted(found.len(), "room"),
        if dry_run { "would write" } else { "wrote" },
        counted(count(Outcome::Written), "file"),
    ));
    lines.extend((count(Outcome::Kept) > 0).then(|| "--force replaces the doors that were kept".to_owned()));
    lines.join("\n")
}
