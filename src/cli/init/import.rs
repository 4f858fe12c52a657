//! `dg init --from`: a pack from a folder of bare rooms.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::{Console, ROOMS, write_with_schema};
use crate::cli::doors::detect_all;
use crate::config::Document;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, counted};
use crate::files::atomic;
use crate::files::source::Source;
use crate::pack::workbench::{self, Proposal, Workpiece, quoted};
use crate::pack::{Location, Pack, RoomFiles, Section, Target};

/// The least and most rooms, and the route's length, from the most to the least ambitious.
const SIZES: [(u32, u32, &str); 3] = [(15, 25, "[5, 8]"), (8, 14, "[3, 6]"), (2, 8, "[1, 4]")];

#[derive(Serialize)]
pub struct Imported {
    rooms: usize,
    doors: usize,
    #[serde(flatten)]
    proposal: Proposal,
    /// Whether trial seeds gave layouts.
    pub builds: bool,
    walkable: bool,
}

/// Fills `folder`, which will be named `shown`.
pub fn import(from: &Path, folder: &Path, shown: &Path, console: Console) -> Result<Imported> {
    let mut faults = Diagnostics::default();
    let mut found = workbench::rooms_under(&[from.to_owned()], &mut faults);
    keep_names_apart(&mut found, from);
    let mut faults = faults.into_warnings()?;
    let mut unreadable = Diagnostics::default();
    let mut rooms = Workpiece::open_all(found, &mut unreadable);
    if rooms.is_empty() {
        unreadable.push(Diagnostic::error("none of these files is a room").in_file(from));
        return Err(unreadable.into());
    }
    let left_out =
        |fault: Diagnostic| Diagnostic { severity: Severity::Warning, ..fault }.help("it is left out of the pack");
    faults.extend(unreadable.into_iter().map(left_out));
    rooms.iter_mut().try_for_each(|room| copy(&mut room.files, &folder.join(ROOMS)))?;

    detect_all(&mut rooms, false, &mut faults);
    workbench::save(rooms.iter().flat_map(Workpiece::editors))?;
    rooms.iter_mut().for_each(Workpiece::adopt_saved_files);
    let proposal = workbench::propose(&mut rooms, &mut faults);
    workbench::save(rooms.iter().flat_map(Workpiece::editors))?;
    let doors = rooms.iter().map(|room| room.manifest(&mut Diagnostics::default()).doors.len()).sum();

    let mut imported = Imported { rooms: rooms.len(), doors, proposal, builds: false, walkable: true };
    faults.extend(imported.write_config(folder)?);
    console.diagnose(&Vec::from_iter(faults.into_iter().map(|fault| renamed(fault, folder, shown))));
    Ok(imported)
}

/// The rooms of several packs may share a name, and are then named by their whole paths from `from`.
fn keep_names_apart(rooms: &mut [RoomFiles], from: &Path) {
    if HashSet::<&str>::from_iter(rooms.iter().map(|room| room.name.as_str())).len() < rooms.len() {
        for room in rooms {
            let path = room.schematic.strip_prefix(from).unwrap_or(Path::new(&room.name)).with_extension("");
            room.name = crate::pack::room_name(&path.to_string_lossy());
        }
    }
}

/// Copies a room with the manifests that are ours to read. Another tool's YAML beside it stays behind.
fn copy(files: &mut RoomFiles, rooms_folder: &Path) -> Result<()> {
    let keys = || Section::ALL.map(Section::key).into_iter().chain(["use"]);
    let is_foreign = |file: &mut PathBuf| {
        Document::load(Source::Disk, file).is_ok_and(|document| keys().all(|key| document.root().get(key).is_none()))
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

fn renamed(mut fault: Diagnostic, scratch: &Path, shown: &Path) -> Diagnostic {
    if let Some(place) = &mut fault.place
        && let Ok(rest) = place.file.strip_prefix(scratch)
    {
        place.file = shown.join(rest);
    }
    fault
}

impl Imported {
    /// Writes the first settings that give layouts. If none does, writes the last and gives the reasons.
    fn write_config(&mut self, folder: &Path) -> Result<Diagnostics> {
        let mut reasons = Diagnostics::default();
        for (walkable, size) in [true, false].into_iter().flat_map(|walkable| SIZES.map(|size| (walkable, size))) {
            self.walkable = walkable;
            write_with_schema(folder, Path::new("config.yml"), &self.config(size))?;
            match Pack::load(&Location::on_disk(folder), &[], Target::default()) {
                Ok(pack) => reasons = crate::check::trial(&pack),
                Err(faults) => return Ok(faults.into_iter().filter(Diagnostic::is_error).collect()),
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
        let (boxes_apart, walkable) = (!has_recessed_doors, self.walkable);
        let bans =
            leaky.iter().map(|room| format!("\n    {}: 0  # open to the void; `dg check` says where", quoted(room)));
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

    pub fn lines(&self) -> Vec<String> {
        let Proposal { starts, bosses, caps, leaky, .. } = &self.proposal;
        let named = [("start", starts), ("boss", bosses), ("caps", caps), ("left out", leaky)];
        let named = named.into_iter().filter(|(_, rooms)| !rooms.is_empty());
        let mut lines = vec![format!("{:<9} {}, with {}", "rooms", self.rooms, counted(self.doors, "door"))];
        lines.extend(named.map(|(title, rooms)| format!("{title:<9} {}", rooms.join(", "))));
        lines.extend((!leaky.is_empty()).then(|| "Those left out are open to the void, and have weight 0".to_owned()));
        lines.push(match (self.builds, self.walkable) {
            (true, true) => "`dg edit role` picks another start or boss room".to_owned(),
            (true, false) => "No layout could be walked from end to end; `dg check` says where".to_owned(),
            (false, _) => "It does not build yet".to_owned(),
        });
        lines
    }
}
