//! Changes to many rooms or configs at once, which are saved all together or not at all.
//!
//! An edit locks its files' folders from before it reads them until it has saved them, so edits
//! that run at the same time all take effect.

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use super::door_file::{Detection, DoorOutcome};
use super::editor::{Editor, save};
use super::find::{configs_under, rooms_under};
use super::{ConfigFile, EditableRoom, ManifestEntry, Selection};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::lock::FolderLocks;
use crate::geometry::Pos;
use crate::pack::{Location, Part, Section};

/// A change to the manifest of each of some rooms.
#[derive(Clone, Debug)]
pub enum RoomChange {
    /// Adds entries at a cell. With none, loot goes in every container, and anything else on the
    /// floor near the centre.
    Add(Vec<ManifestEntry>, Option<Pos>),
    /// Removes some entries of a section.
    Remove(Section, Selection),
    /// Gives the rooms these roles and no others.
    SetRoles(Vec<Part>),
}

/// What an edit changed, or would change.
#[derive(Clone, Debug, Default)]
pub struct EditReport {
    /// The files whose text is different.
    pub changed: Vec<PathBuf>,
    /// A line for each room in which something was added or removed.
    pub notes: Vec<String>,
    /// From finding and opening the rooms.
    pub warnings: Diagnostics,
}

/// Changes every room under `paths`, each of which is a room, a folder of them, or a pack.
pub fn edit_rooms(paths: &[PathBuf], change: &RoomChange, dry_run: bool) -> Result<EditReport> {
    let mut faults = Diagnostics::default();
    let (mut rooms, _locks) = lock_rooms(paths, dry_run, &mut faults);
    let mut faults = faults.into_warnings()?;
    let mut notes = Vec::new();
    for room in &mut rooms {
        let note = faults.keep(change.apply(room)).flatten();
        notes.extend(note.map(|note| format!("{}: {note}", room.files.name)));
    }
    let warnings = faults.into_warnings()?;
    if let Some(error) = change.error_if_nothing_done(rooms.len()).filter(|_| notes.is_empty()) {
        return Err(error.into());
    }
    let changed = finish(rooms.iter().flat_map(EditableRoom::editors), dry_run)?;
    Ok(EditReport { changed, notes, warnings })
}

/// Changes every config under `paths`, each of which is a config, a pack, or a folder of packs. A
/// change after which a config would not load is refused.
pub fn edit_configs(
    paths: &[PathBuf],
    change: impl Fn(&mut ConfigFile) -> Result<(), Diagnostic>,
    dry_run: bool,
) -> Result<EditReport> {
    let mut faults = Diagnostics::default();
    let locations = configs_under(paths, &mut faults);
    let _locks =
        (!dry_run).then(|| FolderLocks::around(locations.iter().map(|location| &location.config)));
    let mut configs = open_located(&locations, faults)?;
    let mut faults = Diagnostics::default();
    for config in &mut configs {
        faults.keep(change(config));
        faults.extend(config.new_errors());
    }
    faults.into_warnings()?;
    let changed = finish(configs.iter().map(|config| &config.editor), dry_run)?;
    Ok(EditReport { changed, ..EditReport::default() })
}

/// Opens every config under `paths`, to read it.
pub fn open_configs(paths: &[PathBuf]) -> Result<Vec<ConfigFile>, Diagnostics> {
    let mut faults = Diagnostics::default();
    open_located(&configs_under(paths, &mut faults), faults)
}

/// Opens every room under `paths` that can be read, to look at it.
pub fn open_rooms(paths: &[PathBuf], faults: &mut Diagnostics) -> Vec<EditableRoom> {
    EditableRoom::open_all(rooms_under(paths, faults), faults)
}

/// Finds the doors of every room under `paths`, and writes them down. A room with a fault is left
/// out, and stops no other. `force` replaces doors that a person gave.
pub fn detect_doors(
    paths: &[PathBuf],
    force: bool,
    dry_run: bool,
    faults: &mut Diagnostics,
) -> Result<Vec<(EditableRoom, Detection)>> {
    let (mut rooms, _locks) = lock_rooms(paths, dry_run, faults);
    let detections = detect_in(&mut rooms, force, faults);
    finish(rooms.iter().flat_map(EditableRoom::editors), dry_run)?;
    Ok(rooms.into_iter().zip(detections).filter_map(|(room, found)| Some((room, found?))).collect())
}

/// Gives `None` for a room whose manifest cannot be changed.
pub(super) fn detect_in(
    rooms: &mut [EditableRoom],
    force: bool,
    faults: &mut Diagnostics,
) -> Vec<Option<Detection>> {
    let outcomes: Vec<_> = rooms.par_iter_mut().map(|room| room.detect_doors(force)).collect();
    let detections = Vec::from_iter(outcomes.into_iter().map(|outcome| faults.keep(outcome)));
    for (room, detection) in rooms.iter_mut().zip(&detections) {
        match detection {
            None => room.discard_edits(),
            Some(Detection { outcome: DoorOutcome::NoDoors, .. }) => faults.push(
                Diagnostic::warning(format!("no door was found in `{}`", room.files.name))
                    .in_file(&room.files.schematic)
                    .help("a doorway is two or more blocks high; for any other, put a `[door]` sign in it"),
            ),
            Some(_) => {}
        }
    }
    detections
}

impl RoomChange {
    /// Says what it did, if it added or removed anything.
    fn apply(&self, room: &mut EditableRoom) -> Result<Option<String>, Diagnostic> {
        match self {
            RoomChange::Add(entries, at) => {
                let cells = entries.iter().try_fold(Vec::new(), |_, entry| room.add(entry, *at))?;
                let cells = Vec::from_iter(cells.iter().map(Pos::to_string));
                Ok((!cells.is_empty()).then(|| format!("added at {}", cells.join(", "))))
            }
            RoomChange::Remove(section, selection) => room
                .remove(*section, *selection)
                .map(|count| (count > 0).then(|| format!("removed {count}"))),
            RoomChange::SetRoles(roles) => room.set_roles(roles).map(|()| None),
        }
    }

    fn error_if_nothing_done(&self, rooms: usize) -> Option<Diagnostic> {
        match self {
            RoomChange::Add(..) => Some(
                Diagnostic::error("there is no chest or barrel to fill")
                    .help("give another container's cell with --at"),
            ),
            RoomChange::Remove(section, selection) => selection.missed(*section, rooms),
            RoomChange::SetRoles(_) => None,
        }
    }
}

/// Manifests are read only when they are first changed, so the rooms can be opened before the wait
/// for the locks.
fn lock_rooms(
    paths: &[PathBuf],
    dry_run: bool,
    faults: &mut Diagnostics,
) -> (Vec<EditableRoom>, Option<FolderLocks>) {
    let rooms = open_rooms(paths, faults);
    let files = rooms.iter().flat_map(|room| room.files.manifests().chain([&room.files.schematic]));
    let locks = (!dry_run).then(|| FolderLocks::around(files));
    (rooms, locks)
}

fn open_located(
    locations: &[Location],
    mut faults: Diagnostics,
) -> Result<Vec<ConfigFile>, Diagnostics> {
    let configs =
        locations.iter().filter_map(|location| faults.keep(ConfigFile::open(location))).collect();
    faults.into_warnings().map(|_| configs)
}

/// Gives the files that changed.
fn finish<'a>(editors: impl Iterator<Item = &'a Editor>, dry_run: bool) -> Result<Vec<PathBuf>> {
    let changed = Vec::from_iter(editors.filter(|editor| editor.is_changed()));
    if !dry_run {
        save(changed.iter().copied())?;
    }
    Ok(changed.iter().map(|editor| editor.path().to_owned()).collect())
}
