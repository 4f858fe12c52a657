//! `dg init`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::Console;
use super::labels::labelled;
use crate::diagnostic::counted;
use crate::workbench::{self, Imported, Proposal, Starter};

/// Make a working pack, tower or invasion to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg init my-pack
  dg init my-pack --from my-schematics
  dg init my-tower --tower")]
#[command(group = clap::ArgGroup::new("kind"))]
pub struct Arguments {
    /// The folder to make it in; nothing there is replaced
    dir: PathBuf,
    /// Copy the schematics in this folder, detect their doors, and propose a start and a boss room
    #[arg(long, value_name = "FOLDER", group = "kind")]
    from: Option<PathBuf>,
    /// Make a tower
    #[arg(long, group = "kind")]
    tower: bool,
    /// Make an invasion
    #[arg(long, group = "kind")]
    invasion: bool,
}

pub fn run(
    Arguments { dir, from, tower, invasion }: Arguments,
    console: Console,
) -> Result<ExitCode> {
    let (kind, starter) = match (tower, invasion) {
        (true, _) => ("tower", Starter::Tower),
        (_, true) => ("invasion", Starter::Invasion),
        _ => ("pack", Starter::Dungeon),
    };
    let imported = match &from {
        Some(from) => Some(workbench::init_from(&dir, from)?),
        None => workbench::init(&dir, starter).map(|()| None)?,
    };
    imported.iter().for_each(|imported| console.diagnose(&imported.diagnostics));
    let builds = imported.as_ref().is_none_or(|imported| imported.builds);
    let shown = dir.display().to_string();
    let shown = shlex::try_quote(&shown)?;
    let next = match starter {
        Starter::Dungeon if builds => format!("dg build {shown} -o dungeon.schem -o dungeon.png"),
        Starter::Dungeon => format!("dg check {shown}"),
        _ => format!("dg simulate {kind} {shown}"),
    };
    let document = json!({"ok": builds, "kind": kind, "folder": dir.to_string_lossy(), "imported": imported, "next": next});
    console.result(&document, || {
        let details = imported.iter().flat_map(describe).map(|line| format!("\n  {line}"));
        format!("Made the {kind} {shown}{}\nNext: {next}", details.collect::<String>())
    })?;
    Ok(if builds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(imported: &Imported) -> Vec<String> {
    let Proposal { starts, bosses, caps, leaky, .. } = &imported.proposal;
    let named = [("start", starts), ("boss", bosses), ("caps", caps), ("left out", leaky)];
    let named = named
        .into_iter()
        .filter(|(_, rooms)| !rooms.is_empty())
        .map(|(label, rooms)| (label, rooms.join(", ")));
    let counts = ("rooms", format!("{}, with {}", imported.rooms, counted(imported.doors, "door")));
    let mut lines = labelled(9, [counts].into_iter().chain(named));
    lines.extend(
        (!leaky.is_empty())
            .then(|| "Those left out are open to the void, and have weight 0".to_owned()),
    );
    lines.push(match (imported.builds, imported.walkable) {
        (true, true) => "`dg edit role` picks another start or boss room".to_owned(),
        (true, false) => {
            "No layout could be walked from end to end; `dg check` says where".to_owned()
        }
        (false, _) => "It does not build yet".to_owned(),
    });
    lines
}
