//! `rooms.yml`: the rooms that a tower draws from.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Roster;
use crate::config::{
    KeyOptions, KeySet, Keys, Named, Node, Reader, SettingsFile, Shape, Written, custom, integer,
    keys, named, nested, text, word,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Facing;
use crate::pack::{self, RoomId};

/// The key that names the folder of blueprints.
pub(crate) const BLUEPRINTS_KEY: &str = "pack";

/// What `rooms.yml` may hold.
pub(crate) static ROOMS_SHAPE: LazyLock<Shape> = LazyLock::new(|| {
    Shape::Keys(pack::config::with_shared_keys(KeySet::new(KeyOptions::USUAL).with::<TowerKeys>()))
});

/// The doors of a room with no blueprint.
const USUAL_DOORS: u32 = 2;
const MAX_ROOMS: usize = 2000;
const MAX_POSITION: usize = 999;
/// A room's doors are tagged from the bits of one roll.
const MAX_DOORS: u32 = u64::BITS;

/// A room's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum RoomType {
    /// Where the party gathers.
    Lobby,
    /// It spawns a group of mobs.
    Combat,
    /// It sells things for coins.
    Shop,
    /// It spawns a boss.
    Boss,
}

const TYPES: &[(&str, RoomType)] = &[
    ("LOBBY", RoomType::Lobby),
    ("COMBAT", RoomType::Combat),
    ("SHOP", RoomType::Shop),
    ("BOSS", RoomType::Boss),
];

/// Where in the sequence a room may stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    /// Counted from 0.
    pub positions: RangeInclusive<usize>,
    /// Relative to the other rooms that could stand there.
    pub chance: f64,
}

/// An entry of `rooms.yml`.
#[derive(Clone, Debug)]
pub struct TowerRoom {
    /// Its key in the file.
    pub name: Arc<str>,
    /// What happens in it.
    pub kind: RoomType,
    /// Where it may stand.
    pub generation: Generation,
    /// Among the rooms of the folder that `pack:` names.
    pub blueprint: Option<RoomId>,
    /// How many doors open when it is complete.
    pub doors: u32,
    /// A place in [`Roster::groups`].
    pub group: Option<usize>,
    /// A place in [`Roster::bosses`].
    pub boss: Option<usize>,
}

impl RoomType {
    /// The door of a blueprint that the party comes in by: one in the floor, or else the first. A
    /// lobby has none.
    pub fn way_in(self, blueprint: &pack::Room) -> Option<usize> {
        let in_floor = blueprint.doors().iter().position(|door| door.facing == Facing::Down);
        (self != RoomType::Lobby).then(|| in_floor.unwrap_or(0))
    }
}

keys! {
    struct TowerKeys<'a> {
        /// The folder of blueprints, from this file.
        folder: Option<Node<'a>> = BLUEPRINTS_KEY => custom(|| Shape::Text, Ok).optional(),
        /// Each position draws one unused room whose range holds it.
        rooms: Written<'a, Named<'a, Option<RoomKeys<'a>>>> = "rooms" =>
            named(nested().optional()).written(),
    }

    struct RoomKeys<'a> {
        /// What happens in it.
        kind: RoomType = "type" => word(TYPES),
        /// Where in the sequence it may stand.
        generation: Generation = "generation" => nested().and_then(GenerationKeys::check),
        /// How many doors open when it is complete. By default its blueprint's exits, or 2.
        doors: Option<u32> = "doors" => integer(1..=MAX_DOORS).optional(),
        /// A group in mobs.yml, or none. A COMBAT room has the first group by default.
        group: Option<Written<'a, String>> = "mobs" => text().written().optional(),
        /// A boss in mobs.yml, or none. A BOSS room has the first boss by default.
        boss: Option<Written<'a, String>> = "boss" => text().written().optional(),
        /// A room under the folder that pack names.
        blueprint: Option<Written<'a, String>> = "blueprint" => text().written().optional(),
    }

    struct GenerationKeys<'a> {
        /// Its first position, from 0.
        min: Written<'a, usize> = "min" => integer(0..=MAX_POSITION).written(),
        /// Its last position.
        max: usize = "max" => integer(0..=MAX_POSITION),
        /// Relative to the other rooms that could stand there. 0 leaves the room out.
        chance: f64 = "chance" => custom(|| Shape::Percent(1e9), read_chance),
    }
}

/// `blueprints` are the rooms of the folder that `pack:` names.
pub(super) fn read(
    file: &SettingsFile,
    roster: &Roster,
    blueprints: Option<&pack::Rooms>,
    faults: &mut Diagnostics,
) -> Vec<TowerRoom> {
    faults.extend(file.unknown_keys());
    let Some(TowerKeys { folder, rooms }) = TowerKeys::read(file.root(), faults) else {
        return Vec::new();
    };
    let Written { value: entries, node: section } = rooms;
    if !(1..=MAX_ROOMS).contains(&entries.len()) {
        let example = "a room is written as `lobby: {type: LOBBY, generation: {min: 0, max: 0, chance: 100}}`";
        faults
            .push(section.error(format!("a tower has from 1 to {MAX_ROOMS} rooms")).help(example));
        return Vec::new();
    }
    let first_blueprint = entries.iter().find_map(|(_, room)| room.as_ref()?.blueprint.as_ref());
    if let Some(unused) = first_blueprint.filter(|_| folder.is_none()) {
        let warning =
            unused.node.warning("blueprints are ignored, since no `pack:` says where they are");
        faults.push(warning.help("add `pack: FOLDER` at the top of this file"));
    }
    let rooms = entries
        .into_iter()
        .map(|(name, room)| Some(room?.into_room(&name, roster, blueprints, faults)));
    let rooms: Vec<Option<TowerRoom>> = rooms.collect();
    // A room that could not be read may be the one that fills a gap.
    let rooms: Vec<TowerRoom> = rooms.into_iter().collect::<Option<_>>().unwrap_or_default();
    faults.extend(gaps(&rooms, section));
    rooms
}

impl RoomKeys<'_> {
    fn into_room(
        self,
        name: &str,
        roster: &Roster,
        blueprints: Option<&pack::Rooms>,
        faults: &mut Diagnostics,
    ) -> TowerRoom {
        let kind = self.kind;
        let blueprint = self
            .blueprint
            .zip(blueprints)
            .and_then(|(name, all)| faults.keep(find_blueprint(&name, all)));
        let exits = blueprint.zip(blueprints).map_or(USUAL_DOORS, |(id, all)| {
            let exits = all[id].doors().len() - usize::from(kind.way_in(&all[id]).is_some());
            (exits as u32).clamp(1, MAX_DOORS)
        });

        let usual_group = (kind == RoomType::Combat && !roster.groups.is_empty()).then_some(0);
        let group = self
            .group
            .as_ref()
            .and_then(|name| faults.keep(roster.find_group(name)))
            .unwrap_or(usual_group);
        if let Some(unused) = self.group.filter(|_| kind == RoomType::Shop && group.is_some()) {
            faults.push(
                unused
                    .node
                    .warning("a shop spawns no mobs")
                    .help("remove `mobs`, or make this a COMBAT room"),
            );
        }
        let usual_boss = (!roster.bosses.is_empty()).then_some(0);
        let boss = self
            .boss
            .as_ref()
            .and_then(|name| faults.keep(roster.find_boss(name)))
            .unwrap_or(usual_boss);
        if let Some(unused) = self.boss.filter(|_| kind != RoomType::Boss) {
            let warning = unused.node.warning("only a BOSS room spawns a boss");
            faults.push(warning.help("remove `boss`, or change the `type`"));
        }
        TowerRoom {
            name: name.into(),
            kind,
            generation: self.generation,
            blueprint,
            doors: self.doors.unwrap_or(exits),
            group: group.filter(|_| kind != RoomType::Shop),
            boss: boss.filter(|_| kind == RoomType::Boss),
        }
    }
}

impl GenerationKeys<'_> {
    fn check(self, _: Node) -> Result<Generation, Diagnostic> {
        let GenerationKeys { min: Written { value: min, node }, max, chance } = self;
        if min > max {
            let error = node.error(format!("`min` is {min}, which is more than `max`, {max}"));
            return Err(error.help(format!("swap them: `min: {max}, max: {min}`")));
        }
        Ok(Generation { positions: min..=max, chance })
    }
}

fn read_chance(node: Node) -> Result<f64, Diagnostic> {
    node.as_percentage()
        .filter(|chance| *chance == 0.0 || (1e-9..=1e9).contains(chance))
        .ok_or_else(|| {
            node.expected("a number from 0 to a billion").help(
                "it weighs the room against the others that fit a position; 0 leaves the room out",
            )
        })
}

fn find_blueprint(
    written: &Written<String>,
    blueprints: &pack::Rooms,
) -> Result<RoomId, Diagnostic> {
    let name = pack::room_name(written.trim());
    let without_extension = name.rsplit_once('.').and_then(|(stem, _)| blueprints.find(stem));
    blueprints.find(&name).or(without_extension).ok_or_else(|| {
        written
            .node
            .error(format!(
                "there is no room `{name}` with doors under {}",
                blueprints.folder.display()
            ))
            .suggest(&name, blueprints.iter().map(|(_, room)| &*room.name))
            .help("give the room's path from that folder, without its extension")
    })
}

/// An error for each stretch of positions that no room can fill. It points at the room that starts
/// after the gap.
fn gaps(rooms: &[TowerRoom], section: Node) -> Vec<Diagnostic> {
    let Some(highest) = rooms.iter().max_by_key(|room| room.generation.positions.end()) else {
        return Vec::new();
    };
    let fills = |room: &TowerRoom, position| {
        room.generation.chance > 0.0 && room.generation.positions.contains(position)
    };
    let positions: Vec<usize> = (0..=*highest.generation.positions.end()).collect();
    let empty: Vec<usize> =
        positions.iter().filter(|at| !rooms.iter().any(|room| fills(room, at))).copied().collect();
    let fault = |gap: &[usize]| {
        let first = gap[0];
        let last = gap[gap.len() - 1];
        let span = if first == last {
            format!("position {first}")
        } else {
            format!("positions {first} to {last}")
        };
        let banned = rooms.iter().find(|room| room.generation.positions.contains(&first));
        let next = rooms.iter().find(|room| *room.generation.positions.start() == last + 1);
        let (room, key) = banned.map_or((next.unwrap_or(highest), "min"), |room| (room, "chance"));
        let node = section
            .get(&room.name)
            .and_then(|room| room.get("generation")?.get(key))
            .unwrap_or(section);
        node.error(format!("no room covers {span}, so the tower can never be created"))
            .help(format!("add a room with `min: {first}, max: {last}` and a `chance` above 0, or widen a neighbour"))
    };
    empty.chunk_by(|a, b| a + 1 == *b).map(fault).collect()
}
