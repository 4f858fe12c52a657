//! Suggests the parts that a folder of bare rooms could play.

use super::EditableRoom;
use crate::diagnostic::Diagnostics;
use crate::pack::{Part, Room, Uses};

const START_WORDS: [&str; 5] = ["spawn", "entrance", "entry", "lobby", "begin"];
const BOSS_WORDS: [&str; 5] = ["boss", "throne", "arena", "lair", "final"];
/// A room with one door that is no deeper than this may also close a spare door.
const DEEPEST_CAP: i32 = 5;

/// What was made of a folder of rooms. Each is named as in the pack.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    /// Rooms in which a dungeon may begin.
    pub starts: Vec<String>,
    /// Rooms that may hold the boss.
    pub bosses: Vec<String>,
    /// Rooms that may close a spare door.
    pub caps: Vec<String>,
    /// Rooms that are open to the void in a pack whose other rooms are closed.
    pub leaky: Vec<String>,
    /// Whether a door lies inside its room's box, so that boxes must be allowed to interlock.
    pub has_recessed_doors: bool,
}

/// Gives out the roles that no room has yet. The rooms' doors must be saved already.
pub fn propose(editables: &mut [EditableRoom], faults: &mut Diagnostics) -> Proposal {
    let room =
        |editable: &EditableRoom| editable.room(editable.manifest(&mut Diagnostics::default()));
    let mut rooms = Vec::from_iter(editables.iter_mut().map(|editable| (room(editable), editable)));
    rooms.retain(|(room, _)| !room.doors().is_empty());
    let mut give = |(room, editable): &mut (Room, &mut EditableRoom), roles: &[Part]| {
        faults.keep(editable.set_roles(roles));
        room.manifest.uses = Uses::of(|part| roles.contains(&part));
    };
    let is_ordinary = |room: &Room| {
        room.manifest.uses == Uses::of(|part| [Part::Route, Part::Branch].contains(&part))
    };

    if !rooms.iter().any(|(room, _)| room.manifest.uses.cap) {
        for entry in rooms.iter_mut().filter(|(room, _)| is_ordinary(room)) {
            match depth_if_dead_end(&entry.0) {
                Some(..=2) => give(entry, &[Part::Cap]),
                Some(..=DEEPEST_CAP) => give(entry, &[Part::Branch, Part::Cap]),
                _ => {}
            }
        }
    }
    for (role, words) in [(Part::Boss, BOSS_WORDS), (Part::Start, START_WORDS)] {
        let merit = |room: &Room| {
            let is_named = words.iter().any(|word| room.name.to_lowercase().contains(word));
            (can_be_an_end(room), is_named, room.size().x * room.size().z)
        };
        if !rooms.iter().any(|(room, _)| role.is_in(room.manifest.uses)) {
            let best = rooms
                .iter_mut()
                .filter(|(room, _)| is_ordinary(room))
                .max_by_key(|(room, _)| merit(room));
            best.into_iter().for_each(|entry| give(entry, &[role]));
        }
    }

    let named = |test: &dyn Fn(&Room) -> bool| {
        Vec::from_iter(
            rooms.iter().filter(|(room, _)| test(room)).map(|(room, _)| room.name.to_string()),
        )
    };
    let leaky =
        named(&|room| is_ordinary(room) && (room.hull().is_open || room.window().is_some()));
    let is_recessed = |room: &Room| {
        room.doors().iter().any(|door| room.volume.blocks.bounds().contains(door.outside()))
    };
    Proposal {
        starts: named(&|room| room.manifest.uses.start),
        bosses: named(&|room| room.manifest.uses.boss),
        caps: named(&|room| room.manifest.uses.cap),
        leaky: if 2 * leaky.len() < named(&is_ordinary).len() { leaky } else { Vec::new() },
        has_recessed_doors: !named(&is_recessed).is_empty(),
    }
}

/// How far it reaches behind its door, if all its doors are in one cell.
fn depth_if_dead_end(room: &Room) -> Option<i32> {
    let first = room.doors().first()?;
    room.doors()
        .iter()
        .all(|door| door.cell == first.cell)
        .then(|| room.size()[first.facing.axis()])
}

/// Whether it is closed, and a player can walk between its middle and a door in its wall.
fn can_be_an_end(room: &Room) -> bool {
    let is_way_out =
        |door: usize| !room.doors()[door].facing.is_vertical() && room.ways().passes(None, door);
    !room.hull().is_open && (0..room.doors().len()).any(is_way_out)
}
