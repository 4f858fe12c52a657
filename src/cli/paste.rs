//! `dg build --into`.

use std::path::PathBuf;

use indicatif::HumanCount;

use crate::compile::PasteOptions;
use crate::diagnostic::counted;
use crate::geometry::Pos;
use crate::world::{Dimension, PasteCounts, Pasted};

#[derive(clap::Args)]
#[group(id = "pasting")]
#[command(next_help_heading = "Pasting")]
pub struct Arguments {
    /// Paste into this world, which must not be open; `dg restore` undoes it
    #[arg(long, value_name = "WORLD", requires = "place", conflicts_with = "watch")]
    into: Option<PathBuf>,
    /// Where the dungeon's minimum corner goes [default with --from-plan: where the plan has it]
    #[arg(long, value_name = "X,Y,Z", requires = "into", allow_hyphen_values = true, value_parser = corner)]
    at: Option<Pos>,
    /// overworld, nether, end, or an id such as mypack:mines [default: overworld]
    #[arg(long, requires = "into")]
    dimension: Option<Dimension>,
    /// Say what the paste would change, and write nothing but pictures
    #[arg(long, requires = "into")]
    dry_run: bool,
}

/// Also takes a position as the game's debug screen shows it, such as `12.5 / 64.0 / -3.2`.
pub(super) fn corner(text: &str) -> Result<Pos, &'static str> {
    let words = text.split([',', ' ', '/']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> =
        words.map(|word| word.parse().ok().filter(|it: &f64| it.is_finite())).collect();
    let point = numbers.and_then(|numbers| numbers.try_into().ok());
    point.map(Pos::containing).ok_or("give three coordinates, such as -120,20,300")
}

impl Arguments {
    /// `None` without `--into`.
    pub fn into_options(self) -> Option<PasteOptions> {
        let dimension = self.dimension.unwrap_or_default();
        Some(PasteOptions { world: self.into?, dimension, at: self.at, dry_run: self.dry_run })
    }
}

/// The labelled lines of a build's summary that concern its paste.
pub fn describe(pasted: &Pasted) -> Vec<(&'static str, String)> {
    let Pasted { world, dimension, bounds, spawn: Pos { x, y, z }, tally, .. } = pasted;
    let place =
        format!("{} ({dimension}), from {} to {}", world.display(), bounds.min, bounds.max());
    if pasted.files.is_empty() {
        return vec![("into", format!("{place}: it is there already"))];
    }
    let blocks = counted(HumanCount(tally.blocks as u64), "block");
    let chunks = counted(pasted.chunks, "chunk");
    let PasteCounts {
        block_entities_added: added,
        block_entities_removed: removed,
        entities_added,
        ..
    } = tally;
    let mut lines = vec![
        ("into", place),
        (
            "change",
            format!("{blocks} in {chunks}, and the light in {} around them", pasted.relit_chunks),
        ),
        (
            "",
            format!(
                "block entities: {added} added, {removed} replaced; entities: {entities_added} added"
            ),
        ),
    ];
    match &pasted.backup {
        Some(backup) => lines.extend([
            ("visit", format!("/execute in {} run tp @s {x} {y} {z}", dimension.id())),
            ("backup", format!("{}, which `dg restore` puts back", world.join(backup).display())),
        ]),
        None => {
            lines.extend(pasted.files.iter().map(|file| ("file", file.clone())));
            lines.push(("dry", "nothing was written to the world".to_owned()));
        }
    }
    lines
}
