//! Makes a pack from a folder of bare rooms.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::edit::detect_in;
use super::editor::save;
use super::init::{ROOMS, write_with_schema};
use super::proposal::propose;
use super::splice::quoted;
use super::{EditableRoom, Proposal, rooms_under};
use crate::config::Document;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::files::atomic;
use crate::files::source::Source;
use crate::pack::{Location, Pack, RoomFiles, Section, Target, discover};

/// The least and most rooms, and the route's length, from the most to the least ambitious.
const SIZES: [(u32, u32, &str); 3] = [(15, 25, "[5, 8]"), (8, 14, "[3, 6]"), (2, 8, "[1, 4]")];

/// What became of a folder of rooms.
#[derive(Clone, Debug, Serialize)]
pub struct Imported {
    /// How many were copied.
    pub rooms: usize,
    /// In all of them, found or written by a person.
    pub doors: usize,
    /// The roles that they have.
    #[serde(flatten)]
    pub proposal: Proposal,
    /// Whether trial seeds gave layouts.
    pub builds: bool,
    /// Whether the config asks for layouts that a player can walk.
    pub walkable: bool,
    /// The files that were left out and, if it does not build, the reasons.
    #[serde(skip)]
    pub diagnostics: Diagnostics,
}

/// Fills `folder`, which will be named `shown`.
pub(super) fn import(from: &Path, folder: &Path, shown: &Path) -> Result<Imported> {
    let mut faults = Diagnostics::default();
    let mut found = rooms_under(&[from.to_owned()], &mut faults);
    keep_names_apart(&mut found, from);
    let mut faults = faults.into_warnings()?;
    let mut unreadable = Diagnostics::default();
    let mut rooms = EditableRoom::open_all(found, &mut unreadable);
    if rooms.is_empty() {
        unreadable.push(Diagnostic::error("none of these files is a room").in_file(from));
        return Err(unreadable.into());
    }
    let left_out = |fault: Diagnostic| {
        Diagnostic { severity: Severity::Warning, ..fault }.help("it is left out of the pack")
    };
    faults.extend(unreadable.into_iter().map(left_out));
    rooms.iter_mut().try_for_each(|room| copy(&mut room.files, &folder.join(ROOMS)))?;
    // Rooms from several folders may be neighbours now, and one's name may be that of another's
    // side file.
    let copies = discover(Source::Disk, &folder.join(ROOMS), &mut Diagnostics::default());
    for room in &mut rooms {
        if let Ok(index) = copies.binary_search_by(|copy| copy.name.cmp(&room.files.name)) {
            room.files.shadowed.clone_from(&copies[index].shadowed);
        }
    }

    detect_in(&mut rooms, false, &mut faults);
    save(rooms.iter().flat_map(EditableRoom::editors))?;
    rooms.iter_mut().for_each(EditableRoom::adopt_saved_files);
    let proposal = propose(&mut rooms, &mut faults);
    save(rooms.iter().flat_map(EditableRoom::editors))?;
    let doors =
        rooms.iter().map(|room| room.manifest(&mut Diagnostics::default()).doors.len()).sum();

    let mut imported = Imported {
        rooms: rooms.len(),
        doors,
        proposal,
        builds: false,
        walkable: true,
        diagnostics: Diagnostics::default(),
    };
    faults.extend(imported.write_config(folder)?);
    imported.diagnostics = faults.into_iter().map(|fault| renamed(fault, folder, shown)).collect();
    Ok(imported)
}

/// The rooms of several packs may share a name, and are then named by their whole paths from
/// `from`.
fn keep_names_apart(rooms: &mut [RoomFiles], from: &Path) {
    if HashSet::<&str>::from_iter(rooms.iter().map(|room| room.name.as_str())).len() < rooms.len() {
        for room in rooms {
            let path = room
                .schematic
                .strip_prefix(from)
                .unwrap_or(Path::new(&room.name))
                .with_extension("");
            room.name = crate::pack::room_name(&path.to_string_lossy());
        }
    }
}

/// Copies a room with the manifests that are ours to read. Another tool's YAML beside it stays
/// behind.
fn copy(files: &mut RoomFiles, rooms_folder: &Path) -> Result<()> {
    let keys = || Section::ALL.map(Section::key).into_iter().chain(["use"]);
    let is_foreign = |file: &mut PathBuf| {
        Document::load(Source::Disk, file)
            .is_ok_and(|document| keys().all(|key| document.root().get(key).is_none()))
    };
    files.manifest.take_if(is_foreign);
    let beside = rooms_folder.join(&files.name);
    let side_files = files.side_files.iter_mut().map(|(_, file)| file);
    for file in side_files.chain(&mut files.manifest).chain([&mut files.schematic]) {
        let copy = beside.with_file_name(file.file_name().unwrap_or_default());
        atomic::write(&copy, &Source::Disk.read(file)?)?;
        *file = copy;
    }
    Ok(())
}

/// Names a file by the path that it will have, and not by its scratch name.
fn renamed(mut fault: Diagnostic, scratch: &Path, shown: &Path) -> Diagnostic {
    if let Some(place) = &mut fault.place
        && let Ok(rest) = place.file.strip_prefix(scratch)
    {
        place.file = shown.join(rest);
    }
    fault
}

impl Imported {
    /// Writes the first settings that give layouts. If none does, writes the last and gives the
    /// reasons.
    fn write_config(&mut self, folder: &Path) -> Result<Diagnostics> {
        let mut reasons = Diagnostics::default();
        for (walkable, size) in
            [true, false].into_iter().flat_map(|walkable| SIZES.map(|size| (walkable, size)))
        {
            self.walkable = walkable;
            write_with_schema(folder, Path::new("config.yml"), &self.config(size))?;
            match Pack::load(&Location::on_disk(folder), &[], Target::default()) {
                Ok(pack) => {
                    reasons = crate::check::trial(&pack)
                        .into_iter()
                        .filter(Diagnostic::is_error)
                        .collect()
                }
                Err(faults) => {
                    return Ok(faults.into_iter().filter(Diagnostic::is_error).collect());
                }
            }
            self.builds = reasons.is_empty();
            if self.builds {
                break;
            }
        }
        Ok(reasons)
    }

    fn config(&self, (least, most, route): (u32, u32, &str)) -> String {
        let Proposal { has_recessed_doors, leaky, .. } = &self.proposal;
        let boxes_apart = !has_recessed_doors;
        let walkable = self.walkable;
        let bans = leaky.iter().map(|room| {
            format!("\n    {}: 0  # open to the void; `dg check` says where", quoted(room))
        });
        let bans = if leaky.is_empty() { " {}".to_owned() } else { bans.collect() };
        format!(
            "dungeonInstance:
  # Rooms in all, with the start and the boss but without caps.
  minRoomAmount: {least}
  maxRoomAmount: {most}
  # Doors crossed on the shortest route from the start to the boss.
  startToBossRoomAmmount: {route}
  # No room is more than this many doors from that route.
  dfsMaxDeep: 4
  allowRoomReuse: true
  # False lets rooms' boxes interlock, which a door that is set back in its box needs.
  useAabb: {boxes_apart}
  # True accepts only layouts that a player can walk.
  requireWalkable: {walkable}

  # A weight for a room or a folder: 50 unless given, and 0 for never.
  structureChoose:{bans}

  bossType: [zombie]
  bossNbt: ['{{Health: 80f}}']
"
        )
    }
}
