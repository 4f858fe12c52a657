//! `rooms.yml`: the rooms that a tower draws from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mobs::Roster;
use super::stage::Stage;
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::{self, RoomId};
use crate::simulate::sheet::{Sheet, optional, percentage};

/// The keys of `rooms.yml`, as dotted paths in which `*` is any name.
pub const KEYS: &[&str] = &[
    "pack",
    "rooms.*.type",
    "rooms.*.generation.min",
    "rooms.*.generation.max",
    "rooms.*.generation.chance",
    "rooms.*.doors",
    "rooms.*.mobs",
    "rooms.*.boss",
    "rooms.*.blueprint",
    pack::SECTION,
];

const MAX_ROOMS: usize = 2000;
const MAX_POSITION: usize = 999;
/// A room's doors are tagged from the bits of one roll.
const MAX_DOORS: u32 = u64::BITS;

/// A room's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum RoomType {
    Lobby,
    Combat,
    Shop,
    Boss,
}

const TYPES: &[(&str, RoomType)] =
    &[("LOBBY", RoomType::Lobby), ("COMBAT", RoomType::Combat), ("SHOP", RoomType::Shop), ("BOSS", RoomType::Boss)];

/// Where in the sequence a room may stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    pub positions: RangeInclusive<usize>,
    /// Relative to the other rooms that could stand there.
    pub chance: f64,
}

/// An entry of `rooms.yml`.
#[derive(Clone, Debug)]
pub struct Room {
    pub name: Arc<str>,
    pub kind: RoomType,
    pub generation: Generation,
    pub blueprint: Option<RoomId>,
    pub(super) stage: Stage,
    /// Places in the [`Roster`].
    pub(super) group: Option<usize>,
    pub(super) boss: Option<usize>,
}

/// `blueprints` are the rooms of the folder that `pack:` names.
pub(super) fn read(
    sheet: &Sheet,
    roster: &Roster,
    blueprints: Option<&pack::Rooms>,
    faults: &mut Diagnostics,
) -> Vec<Room> {
    let Some(section) = faults.keep(sheet.root().require("rooms")) else { return Vec::new() };
    let Some(entries) = faults.keep(section.entries()) else { return Vec::new() };
    if !(1..=MAX_ROOMS).contains(&entries.len()) {
        let example = "a room is written as `lobby: {type: LOBBY, generation: {min: 0, max: 0, chance: 100}}`";
        faults.push(section.error(format!("a tower has from 1 to {MAX_ROOMS} rooms")).help(example));
        return Vec::new();
    }
    let rooms = entries.iter().map(|&(name, node)| read_room(name, node, roster, blueprints, faults));
    let rooms: Vec<Option<Room>> = rooms.collect();
    // A room that could not be read may be the one that fills a gap.
    let rooms: Vec<Room> = rooms.into_iter().collect::<Option<_>>().unwrap_or_default();
    faults.extend(gaps(&rooms, section));
    rooms
}

fn read_room(
    name: Node,
    node: Node,
    roster: &Roster,
    blueprints: Option<&pack::Rooms>,
    faults: &mut Diagnostics,
) -> Option<Room> {
    if node.is_null() {
        faults.push(name.error("this room is empty").help("give it a `type` and a `generation`"));
    }
    if !node.is_map() {
        return None;
    }
    let kind = faults.keep(node.require("type").and_then(|kind| kind.choice(TYPES)));
    let generation = faults.keep(node.require("generation")).and_then(|node| read_generation(node, faults));
    let named = node.get("blueprint").zip(blueprints);
    let blueprint = named.and_then(|(name, blueprints)| faults.keep(find_blueprint(name, blueprints)));
    let (kind, name) = (kind?, faults.keep(name.text())?.into());
    let mut stage = blueprint.zip(blueprints).map_or_else(Stage::plain, |(id, rooms)| Stage::of(&rooms[id], kind));
    stage.doors = optional(node.get("doors"), stage.doors, faults, |doors| doors.int_in(1..=MAX_DOORS));

    let usual_group = (kind == RoomType::Combat && !roster.groups.is_empty()).then_some(0);
    let group = optional(node.get("mobs"), usual_group, faults, |name| roster.find_group(name));
    let usual_boss = (!roster.bosses.is_empty()).then_some(0);
    let boss = optional(node.get("boss"), usual_boss, faults, |name| roster.find_boss(name));
    if let Some(unused) = node.get("mobs").filter(|_| kind == RoomType::Shop && group.is_some()) {
        faults.push(unused.warning("a shop spawns no mobs").help("remove `mobs`, or make this a COMBAT room"));
    }
    if let Some(unused) = node.get("boss").filter(|_| kind != RoomType::Boss) {
        faults.push(unused.warning("only a BOSS room spawns a boss").help("remove `boss`, or change the `type`"));
    }
    let (group, boss) = (group.filter(|_| kind != RoomType::Shop), boss.filter(|_| kind == RoomType::Boss));
    Some(Room { name, kind, generation: generation?, blueprint, stage, group, boss })
}

fn read_generation(node: Node, faults: &mut Diagnostics) -> Option<Generation> {
    if !node.is_map() {
        return None;
    }
    let mut position = |key| faults.keep(node.require(key).and_then(|end| end.int_in(0..=MAX_POSITION)));
    let (min, max) = (position("min"), position("max"));
    let chance = faults.keep(node.require("chance").and_then(read_chance));
    let (min, max) = min.zip(max)?;
    if min > max {
        let error = node.get("min")?.error(format!("`min` is {min}, which is more than `max`, {max}"));
        faults.push(error.help(format!("swap them: `min: {max}, max: {min}`")));
        return None;
    }
    Some(Generation { positions: min..=max, chance: chance? })
}

fn read_chance(node: Node) -> Result<f64, Diagnostic> {
    percentage(node).filter(|chance| *chance == 0.0 || (1e-9..=1e9).contains(chance)).ok_or_else(|| {
        node.expected("a number from 0 to a billion")
            .help("it weighs the room against the others that fit a position; 0 leaves the room out")
    })
}

fn find_blueprint(node: Node, blueprints: &pack::Rooms) -> Result<RoomId, Diagnostic> {
    let name = pack::room_name(node.text()?.trim());
    let without_extension = name.rsplit_once('.').and_then(|(stem, _)| blueprints.find(stem));
    blueprints.find(&name).or(without_extension).ok_or_else(|| {
        node.error(format!("there is no room `{name}` with doors under {}", blueprints.folder.display()))
            .suggest(&name, blueprints.iter().map(|(_, room)| &*room.name))
            .help("give the room's path from that folder, without its extension")
    })
}

/// An error for each stretch of positions that no room can fill. It points at the room that starts after the gap.
fn gaps(rooms: &[Room], section: Node) -> Vec<Diagnostic> {
    let Some(highest) = rooms.iter().max_by_key(|room| room.generation.positions.end()) else { return Vec::new() };
    let fills = |room: &Room, position| room.generation.chance > 0.0 && room.generation.positions.contains(position);
    let positions: Vec<usize> = (0..=*highest.generation.positions.end()).collect();
    let empty: Vec<usize> = positions.iter().filter(|at| !rooms.iter().any(|room| fills(room, at))).copied().collect();
    let fault = |gap: &[usize]| {
        let (first, last) = (gap[0], gap[gap.len() - 1]);
        let span = if first == last { format!("position {first}") } else { format!("positions {first} to {last}") };
        let banned = rooms.iter().find(|room| room.generation.positions.contains(&first));
        let next = rooms.iter().find(|room| *room.generation.positions.start() == last + 1);
        let (room, key) = banned.map_or((next.unwrap_or(highest), "min"), |room| (room, "chance"));
        let node = section.get(&room.name).and_then(|room| room.get("generation")?.get(key)).unwrap_or(section);
        node.error(format!("no room covers {span}, so the tower can never be created"))
            .help(format!("add a room with `min: {first}, max: {last}` and a `chance` above 0, or widen a neighbour"))
    };
    empty.chunk_by(|a, b| a + 1 == *b).map(fault).collect()
}
