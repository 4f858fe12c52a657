//! The rooms and configs that a path on the command line stands for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::{Source, real_folder};
use crate::formats::ROOM_EXTENSIONS;
use crate::pack::{Location, RoomFiles, SECTION, discover, rooms_among};

/// Each path is a pack, any folder of rooms, or one room with or without its extension. No room is
/// given twice.
pub fn rooms_under(paths: &[PathBuf], faults: &mut Diagnostics) -> Vec<RoomFiles> {
    let mut rooms = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            let folder = faults.keep(rooms_folder(path).transpose()).flatten();
            discover(Source::Disk, folder.as_deref().unwrap_or(path), faults)
        } else {
            Vec::from_iter(faults.keep(one_room(path)))
        };
        if found.is_empty() && path.is_dir() {
            let help = format!("a room's file name ends in .{}", ROOM_EXTENSIONS.join(", ."));
            faults.push(
                Diagnostic::error("there are no rooms in this folder").in_file(path).help(help),
            );
        }
        rooms.extend(found);
    }
    let mut seen = HashSet::new();
    let mut roots = HashMap::new();
    rooms.retain_mut(|room| {
        let (Some(folder), Some(stem)) = (real_folder(&room.schematic), room.schematic.file_stem())
        else {
            return true;
        };
        let path = folder.join(stem);
        // The path from the top of the pack gives the room its role.
        let root = roots.entry(folder).or_insert_with_key(|folder| enclosing_rooms_folder(folder));
        if let Some(name) = root.as_ref().and_then(|root| path.strip_prefix(root).ok()) {
            room.name = crate::pack::room_name(&name.to_string_lossy());
        }
        seen.insert(path)
    });
    rooms
}

/// Where the rooms are, if this folder is a pack or a tower.
fn rooms_folder(folder: &Path) -> Option<Result<PathBuf, Diagnostic>> {
    let location = Location::on_disk(folder);
    if location.config.is_file() && is_pack(&location) {
        return Some(
            location.document().and_then(|document| location.rooms_folder(Some(&document))),
        );
    }
    let tower = Location::on_disk(&folder.join("rooms.yml"));
    let document =
        tower.document().ok().filter(|document| document.root().get("pack").is_some())?;
    Some(tower.rooms_folder(Some(&document)))
}

/// Plugins have configs of their own, such as the one beside WorldEdit's schematics. One that does
/// not load may be ours.
fn is_pack(location: &Location) -> bool {
    location.document().map_or(true, |config| config.root().get(SECTION).is_some())
}

fn enclosing_rooms_folder(real: &Path) -> Option<PathBuf> {
    real.ancestors()
        .filter_map(|above| rooms_folder(above)?.ok()?.canonicalize().ok())
        .find(|root| real.starts_with(root))
}

/// Looks only at the files beside it, since a lone schematic may lie in a folder of any size.
fn one_room(path: &Path) -> Result<RoomFiles, Diagnostic> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let beside = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(beside.map(|entry| PathBuf::from(entry.file_name())));
    // Of two schematics with one name, the one that was asked for is meant.
    let is_rival = |file: &PathBuf| {
        is_schematic(file)
            && file.file_stem() == path.file_stem()
            && Some(file.as_os_str()) != path.file_name()
    };
    files.retain(|file| !(path.is_file() && is_rival(file)));
    files.sort();
    let rooms = rooms_among(files, folder, &mut Diagnostics::default());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let found = rooms
        .iter()
        .find(|room| room.schematic.file_name() == path.file_name() || room.name == name);
    found.cloned().ok_or_else(|| {
        let error = Diagnostic::error("there is no such room").in_file(path);
        let error = error.suggest(&name, rooms.iter().map(|room| room.name.as_str()));
        error.help("give the path of a schematic, a folder of them, or a pack")
    })
}

fn is_schematic(file: &Path) -> bool {
    file.extension().is_some_and(|extension| {
        ROOM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Each path is a config, a pack, or a folder with packs in it.
pub fn configs_under(paths: &[PathBuf], faults: &mut Diagnostics) -> Vec<Location> {
    let mut configs = Vec::new();
    for path in paths {
        let own = Location::on_disk(path);
        let is_collection = path.is_dir() && !own.config.is_file();
        let files = is_collection
            .then(|| faults.keep(Source::Disk.files_under(path)))
            .flatten()
            .unwrap_or_default();
        let inner = files
            .iter()
            .filter(|file| file.ends_with("config.yml") || file.ends_with("config.yaml"));
        let inner =
            Vec::from_iter(inner.map(|file| Location::on_disk(&path.join(file))).filter(is_pack));
        configs.extend(if inner.is_empty() { vec![own] } else { inner });
    }
    let mut seen = HashSet::new();
    configs
        .retain(|location| location.config.canonicalize().map_or(true, |real| seen.insert(real)));
    configs
}
