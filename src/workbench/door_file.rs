//! Writes down the doors that were detected, but never over a person's own.

use serde::Serialize;

use super::EditableRoom;
use super::sections::door_line;
use crate::diagnostic::Diagnostic;
use crate::files::FileKind;
use crate::pack::{Doorway, Evidence, Manifest, Room, Section, detect};

/// The doors that were found in one room.
#[derive(Clone, Debug, Serialize)]
pub struct Detection {
    /// Whether they were written down.
    pub outcome: DoorOutcome,
    /// In the order of their numbers.
    pub doors: Vec<Doorway>,
}

/// What became of a room's detected doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DoorOutcome {
    /// Its manifest has changed to list them.
    Written,
    /// Its manifest listed them already.
    UpToDate,
    /// A person wrote its doors, or marked them in the game.
    Kept,
    /// None was found.
    NoDoors,
}

impl EditableRoom {
    /// Those that detection finds, without any that a build would refuse.
    fn usable_doorways(&self) -> Vec<Doorway> {
        let found = detect(&self.volume);
        if found.iter().all(|doorway| doorway.recess == 0 && doorway.evidence != Evidence::Jigsaw) {
            return found;
        }
        let doors = (0..).zip(&found).map(|(number, door)| door.to_door(number));
        let manifest = Manifest { doors: doors.collect(), ..Manifest::default() };
        let room = Room::new(self.files.clone(), self.volume.clone(), manifest);
        (0..)
            .zip(found)
            .filter(|(door, _)| !room.is_misdirected(*door))
            .map(|(_, doorway)| doorway)
            .collect()
    }

    /// `force` replaces the doors that a person gave, and nothing else in their file.
    pub(super) fn detect_doors(&mut self, force: bool) -> Result<Detection, Diagnostic> {
        let doors = self.usable_doorways();
        let is_marked = !self.marked.doors.is_empty();
        let (editor, keys) = self.holder(Section::Doors)?;
        let text = editor.document().text();
        let is_own = FileKind::Doors.has_checksum(text.as_bytes());
        let is_persons = !is_own && (is_marked || editor.document().find(&keys).is_some());
        let lines =
            doors.iter().enumerate().map(|(number, door)| door_line(&door.to_door(number), number));

        if is_persons && !force {
            return Ok(Detection { outcome: DoorOutcome::Kept, doors });
        } else if doors.is_empty() && !is_own {
            return Ok(Detection {
                outcome: if is_persons { DoorOutcome::Kept } else { DoorOutcome::NoDoors },
                doors,
            });
        } else if is_own || text.trim().is_empty() {
            let lines = lines
                .zip(&doors)
                .map(|(line, door)| format!("\n  - {line}  # {}", door.description()));
            let body = format!("doors:{}\n", lines.collect::<String>());
            editor.replace_text(FileKind::Doors.with_checksum(body))?;
        } else {
            editor.set(&keys, "[]")?;
            lines.into_iter().try_for_each(|line| editor.push(&keys, &line))?;
        }
        let outcome = match editor.is_changed() {
            _ if doors.is_empty() => DoorOutcome::NoDoors,
            true => DoorOutcome::Written,
            false => DoorOutcome::UpToDate,
        };
        Ok(Detection { outcome, doors })
    }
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
