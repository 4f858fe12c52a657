//! Writes down the doors that were detected, but never over a person's own.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::sections::door_line;
use super::{Doorway, Editor, Evidence, Workpiece, detect};
use crate::diagnostic::Diagnostic;
use crate::pack::{Door, Section};

/// Opens a file of detected doors. A checksum of the other lines follows, which tells whether a person has been at them.
const HEADING: &str = "# Found by `dg doors detect`, which leaves this file alone once you change it. Checksum: ";

#[derive(Clone, Debug, Serialize)]
pub struct Detection {
    pub outcome: Outcome,
    pub doors: Vec<Doorway>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Written,
    UpToDate,
    /// A person wrote its doors, or marked them in the game.
    Kept,
    NoDoors,
}

impl Workpiece {
    /// `force` replaces the doors that a person gave, and nothing else in their file.
    pub fn detect_doors(&mut self, force: bool) -> Result<Detection, Diagnostic> {
        let doors = detect(&self.volume);
        let is_marked = !self.marked.doors.is_empty();
        let (editor, keys) = self.holder(Section::Doors)?;
        let text = editor.document().text();
        let is_own = text.split_once('\n').is_some_and(|(first, rest)| first == heading(rest));
        let is_theirs = !is_own && (is_marked || editor.document().find(&keys).is_some());
        let lines = doors
            .iter()
            .enumerate()
            .map(|(number, door)| door_line(&Door::new(door.cell, door.facing, number), number));

        if is_theirs && !force {
            return Ok(Detection { outcome: Outcome::Kept, doors });
        } else if doors.is_empty() && !is_own {
            return Ok(Detection { outcome: if is_theirs { Outcome::Kept } else { Outcome::NoDoors }, doors });
        } else if is_own || text.trim().is_empty() {
            let lines = lines.zip(&doors).map(|(line, door)| format!("\n  - {line}  # {}", door.description()));
            let body = format!("doors:{}\n", lines.collect::<String>());
            *editor = Editor::replacing(editor.path(), format!("{}\n{body}", heading(&body)))?;
        } else {
            editor.set(&keys, "[]")?;
            lines.into_iter().try_for_each(|line| editor.push(&keys, &line))?;
        }
        let outcome = match editor.is_changed() {
            _ if doors.is_empty() => Outcome::NoDoors,
            true => Outcome::Written,
            false => Outcome::UpToDate,
        };
        Ok(Detection { outcome, doors })
    }
}

fn heading(body: &str) -> String {
    format!("{HEADING}{:08x}", xxh3_64(body.as_bytes()) as u32)
}

impl Doorway {
    /// Such as `3x4 opening`.
    pub fn description(&self) -> String {
        let [width, height] = self.size;
        let what = match self.evidence {
            Evidence::Opening => format!("{width}x{height} opening"),
            Evidence::Plate => format!("{width}x{height} plate"),
            Evidence::Jigsaw => "jigsaw".to_owned(),
        };
        if self.recess == 0 { what } else { format!("{what}, recessed by {}", self.recess) }
    }
}
