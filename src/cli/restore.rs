//! `dg restore`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::Console;
use crate::diagnostic::counted;
use crate::world::{self, Restored, World};

/// Undo the last paste into a world
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dg restore saves/Survival\n  dg restore server/world --force")]
pub struct Arguments {
    /// The world's folder
    world: PathBuf,
    /// Undo it even if its chunks have been played in since; what is overwritten is copied to the
    /// backup
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { world, force }: Arguments, console: Console) -> anyhow::Result<ExitCode> {
    let world = World::open(&world)?;
    let restored = world::restore(&world, force)?;
    let document = json!({
        "ok": true,
        "world": world.folder.to_string_lossy(),
        "restored": restored,
        "playedCopy": restored.played_copy.as_ref().map(|folder| folder.to_string_lossy()),
    });
    console.result(&document, || describe(&world, &restored))?;
    Ok(ExitCode::SUCCESS)
}

fn describe(world: &World, restored: &Restored) -> String {
    let Restored { dimension, bounds, .. } = restored;
    let paste = if restored.was_interrupted { "interrupted paste" } else { "paste" };
    let mut lines = vec![format!(
        "Undid the {paste} at {} in {} ({dimension})",
        bounds.min,
        world.folder.display()
    )];
    lines.extend(restored.played_copy.iter().map(|folder| {
        format!(
            "{} had changed since; the old files are in {}",
            counted(restored.played_chunks, "chunk"),
            folder.display()
        )
    }));
    lines.extend(
        restored.has_earlier.then(|| "Run this again to undo the paste before it".to_owned()),
    );
    lines.join("\n")
}
