//! A folder of rooms, loaded in parallel and brought to one version of the game.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Location, Manifest, Room, RoomFiles, discover, markers};
use crate::config::Document;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::formats;
use crate::minecraft::{DataVersion, Volume, loot_table, upgrade};

/// A room's place among [`Rooms`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoomId(u32);

impl RoomId {
    /// For tables that have an entry for each room.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Which version of the game to build for. By default, it is the newest among the rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// What the user asked for, which is an error if a room is newer.
    pub exactly: Option<DataVersion>,
    /// What an output or a plan needs.
    pub at_least: Option<DataVersion>,
}

/// Rooms in order of name, all of one version.
#[derive(Debug)]
pub struct Rooms {
    /// The disk, or the built-in starter.
    pub source: Source,
    /// The folder that holds them all.
    pub folder: PathBuf,
    /// The version that every room has been brought to.
    pub version: DataVersion,
    rooms: Vec<Room>,
}

/// A room whose version is not settled yet.
struct DecodedRoom {
    files: RoomFiles,
    volume: Volume,
    marked: Manifest,
    fingerprint: u64,
}

impl Rooms {
    /// Loads every room under `folder` that has doors.
    pub fn load(source: Source, folder: &Path, target: Target, faults: &mut Diagnostics) -> Rooms {
        let found = discover(source, folder, faults);
        let decoded_rooms = in_parallel(found, faults, |files, faults| {
            if files.manifests().next().is_some() {
                return DecodedRoom::open(source, files, faults);
            }
            let bytes = faults.keep(source.read(&files.schematic))?;
            if files.is_output(&bytes) {
                return None;
            }
            let skipped = has_no_doors(&files);
            let mut own_faults = Diagnostics::default();
            let decoded = DecodedRoom::decode(&bytes, files, &mut own_faults)
                .filter(|decoded| !decoded.marked.doors.is_empty());
            faults.extend(if decoded.is_some() { own_faults } else { skipped.into() });
            decoded
        });
        let mut rooms = Rooms::finish(source, folder, decoded_rooms, target, faults);
        let is_sound = !faults.has_errors();
        let doorless = rooms.rooms.extract_if(.., |room| room.doors().is_empty());
        faults.extend(doorless.filter(|_| is_sound).map(|room| has_no_doors(&room.files)));
        faults.extend(if is_sound { rooms.unknown_names() } else { Vec::new() });
        rooms
    }

    /// A `connect` rule whose room is misspelt matches nothing, so a `deny` would not hold.
    fn unknown_names(&self) -> Vec<Diagnostic> {
        let names = self.rooms.iter().map(|room| &*room.name);
        let known =
            BTreeSet::from_iter(names.flat_map(|name| {
                name.match_indices('/').map(|(at, _)| &name[at + 1..]).chain([name])
            }));
        let mut faults = Vec::new();
        for room in &self.rooms {
            for (number, door) in room.doors().iter().enumerate() {
                for name in door.connect.room_names().filter(|name| !known.contains(name)) {
                    let warning = Diagnostic::warning(format!(
                        "a `connect` rule names the room `{name}`, which is not in the pack"
                    ));
                    faults.push(room.point_at_door(
                        number,
                        "connect",
                        warning.suggest(name, known.iter().copied()),
                    ));
                }
            }
        }
        faults
    }

    /// Loads just the named rooms of a pack, which then needs no config and no manifests.
    pub fn load_named(
        location: &Location,
        names: BTreeSet<&str>,
        needs_manifest: impl Fn(&str) -> bool + Sync,
        target: Target,
    ) -> Result<(Rooms, Diagnostics), Diagnostics> {
        let is_bare =
            !location.source.is_file(&location.config) && location.config.ends_with("config.yml");
        let document = if is_bare { None } else { Some(location.document()?) };
        let source = location.source;
        let folder = location.rooms_folder(document.as_ref())?;
        let mut faults = Diagnostics::default();
        let finder = discover::Finder::new(source, &folder, names.iter().copied());
        let decoded_rooms = in_parallel(Vec::from_iter(names), &mut faults, |name, faults| {
            DecodedRoom::open(source, faults.keep(finder.find(name, needs_manifest(name)))?, faults)
        });
        let mut rooms = Rooms::finish(source, &folder, decoded_rooms, target, &mut faults);
        document.iter().for_each(|document| rooms.read_turn_rules(document, &mut faults));
        Ok((rooms, faults.into_warnings()?))
    }

    fn finish(
        source: Source,
        folder: &Path,
        decoded_rooms: Vec<DecodedRoom>,
        target: Target,
        faults: &mut Diagnostics,
    ) -> Rooms {
        let newest = decoded_rooms.iter().max_by_key(|decoded| decoded.volume.version);
        if let Some((asked, newest)) =
            target.exactly.zip(newest).filter(|(asked, room)| *asked < room.volume.version)
        {
            let message = format!(
                "this room is from {}, and cannot be taken back to {asked}",
                newest.volume.version
            );
            let error = Diagnostic::error(message).in_file(&newest.files.schematic);
            faults
                .push(error.help("ask for that version or a later one, or leave --minecraft out"));
        }
        let versions =
            [newest.map(|decoded| decoded.volume.version), target.exactly, target.at_least];
        let version = versions.into_iter().flatten().max().unwrap_or(DataVersion::V1_21_1);
        let rooms = in_parallel(
            decoded_rooms,
            faults,
            |DecodedRoom { files, mut volume, mut marked, fingerprint }, faults| {
                let (Ok(own_faults) | Err(own_faults)) = upgrade::volume(&mut volume, version);
                volume.add_missing_block_entities();
                let own_faults = own_faults.into_iter().chain(loot_table::absent_from(&volume));
                faults.extend(own_faults.map(|fault| fault.in_file(&files.schematic)));
                let manifest_hash = marked.read(source, &files, &volume, faults);
                let mut room = Room::new(files, volume, marked);
                room.fingerprint =
                    xxh3_64_with_seed(room.name.as_bytes(), fingerprint ^ manifest_hash);
                Some(room)
            },
        );
        Rooms { source, folder: folder.to_owned(), version, rooms }
    }

    /// Gives every room the rules under the config's `turns`.
    pub(super) fn read_turn_rules(&mut self, config: &Document, faults: &mut Diagnostics) {
        let rules = Arc::new(super::config::read_turn_rules(config, faults));
        faults.extend(
            self.rooms.iter().flat_map(|room| {
                rules.warnings(&room.volume.blocks).in_file(&room.files.schematic)
            }),
        );
        self.rooms.iter_mut().for_each(|room| room.turn_rules = rules.clone());
    }

    /// How many rooms there are, caps included.
    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// Whether no room was found.
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = (RoomId, &Room)> + Clone {
        (0..).map(RoomId).zip(&self.rooms)
    }

    /// The room with exactly this name.
    pub fn find(&self, name: &str) -> Option<RoomId> {
        self.rooms
            .binary_search_by(|room| (*room.name).cmp(name))
            .ok()
            .map(|index| RoomId(index as u32))
    }

    /// Works out the ways through some rooms in parallel, ahead of their use.
    pub(crate) fn explore(&self, rooms: impl Iterator<Item = RoomId>) {
        let unknown = BTreeSet::from_iter(rooms.filter(|room| !self[*room].is_explored()));
        if unknown.len() > 1 {
            Vec::from_iter(unknown).par_iter().for_each(|room| _ = self[*room].ways());
        }
    }

    /// Every file that was read.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.rooms.iter().flat_map(|room| room.files.manifests().chain([&room.files.schematic]))
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.rooms
            .iter()
            .fold(0, |hash, room| xxh3_64_with_seed(&room.fingerprint.to_le_bytes(), hash))
    }
}

impl Index<RoomId> for Rooms {
    type Output = Room;
    fn index(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        &mut self.rooms[id.index()]
    }
}

impl DecodedRoom {
    fn open(source: Source, files: RoomFiles, faults: &mut Diagnostics) -> Option<DecodedRoom> {
        DecodedRoom::decode(&faults.keep(source.read(&files.schematic))?, files, faults)
    }

    fn decode(bytes: &[u8], files: RoomFiles, faults: &mut Diagnostics) -> Option<DecodedRoom> {
        let opened =
            faults.keep(formats::open(bytes).map_err(|fault| fault.in_file(&files.schematic)))?;
        let mut volume = opened.volume;
        let mut own_faults = opened.warnings;
        faults
            .keep(opened.unfit.map_or(Ok(()), |refusal| Err(refusal.in_file(&files.schematic))))?;
        let marked = markers::take(&mut volume, &mut own_faults);
        faults.extend(own_faults.into_iter().map(|fault| fault.in_file(&files.schematic)));
        Some(DecodedRoom { files, volume, marked, fingerprint: xxh3_64_with_seed(bytes, 0) })
    }
}

fn has_no_doors(files: &RoomFiles) -> Diagnostic {
    Diagnostic::warning(format!(
        "the room `{}` is skipped: no manifest gives it a door",
        files.name
    ))
    .in_file(&files.schematic)
    .help(format!("`dg doors detect` finds the doors of `{}` and writes them down", files.name))
}

/// Keeps the results, and the faults, in the order of the inputs.
fn in_parallel<T: Send, U: Send>(
    inputs: Vec<T>,
    faults: &mut Diagnostics,
    work: impl Fn(T, &mut Diagnostics) -> Option<U> + Sync,
) -> Vec<U> {
    let attempt = |input| {
        let mut own = Diagnostics::default();
        (work(input, &mut own), own)
    };
    let (results, found): (Vec<_>, Vec<_>) = inputs.into_par_iter().map(attempt).unzip();
    faults.extend(found.into_iter().flatten());
    results.into_iter().flatten().collect()
}
