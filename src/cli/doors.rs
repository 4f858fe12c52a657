//! `dg doors detect`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::Console;
use crate::diagnostic::{Diagnostics, counted};
use crate::pack::Doorway;
use crate::workbench::{self, Detection, DoorOutcome, EditableRoom};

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
    let found = workbench::detect_doors(&paths, force, dry_run, &mut faults)?;
    console.diagnose(&faults);
    let entries = found.iter().map(|(room, Detection { outcome, doors })| {
        json!({"name": room.files.name, "file": room.files.schematic.to_string_lossy(), "outcome": outcome, "doors": doors})
    });
    let document = json!({"ok": !faults.has_errors(), "dryRun": dry_run, "rooms": Vec::from_iter(entries), "diagnostics": faults});
    console.result(&document, || describe(&found, dry_run))?;
    Ok(if faults.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn describe(found: &[(EditableRoom, Detection)], dry_run: bool) -> String {
    let mut lines = Vec::new();
    for (room, Detection { outcome, doors }) in
        found.iter().filter(|(_, found)| found.outcome != DoorOutcome::NoDoors)
    {
        let fate = match outcome {
            DoorOutcome::Kept => "has doors of its own, which are kept; found",
            DoorOutcome::UpToDate => "is up to date with",
            _ => "has",
        };
        lines.push(format!("{} {fate} {}", room.files.name, counted(doors.len(), "door")));
        let line = |(number, door): (usize, &Doorway)| {
            format!(
                "  {number:>2}  {}  {:<14}  {}",
                door.facing,
                door.cell.to_string(),
                door.description()
            )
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
        counted(count(DoorOutcome::Written), "file"),
    ));
    lines.extend(
        (count(DoorOutcome::Kept) > 0)
            .then(|| "--force replaces the doors that were kept".to_owned()),
    );
    lines.join("\n")
}
