//! Why one room can never be placed.

use super::rooms_for;
use crate::diagnostic::{Diagnostic, near_miss};
use crate::layout::catalog::Catalog;
use crate::layout::partial::START;
use crate::minecraft::BUILD_HEIGHTS;
use crate::pack::{Part, RoomId};

/// Why no room can be the start, or the boss room.
pub fn end_faults(catalog: &Catalog, part: Part) -> Vec<Diagnostic> {
    let word = part.word();
    let key = part.key();
    let faults: Option<Vec<Diagnostic>> =
        rooms_for(catalog, part).map(|room| room_fault(catalog, room, part)).collect();
    match faults {
        Some(none) if none.is_empty() => vec![
            Diagnostic::error(format!("the pack has no {word} room"))
                .in_file(&catalog.pack.rooms.folder)
                .help(format!("put a room in a folder named `{word}`, or give its manifest `use: {{{key}: true}}`")),
        ],
        faults => faults.unwrap_or_default(),
    }
}

/// Why a room can never be placed, for a reason of its own.
pub fn room_fault(catalog: &Catalog, id: RoomId, part: Part) -> Option<Diagnostic> {
    let room = &catalog.pack.rooms[id];
    let room_info = catalog.room_info(id);
    let name = &room.name;
    let height = room_info.size.y;
    if room_info.floors.is_empty() || part == Part::Start && !room_info.floors.contains(START.y) {
        let floors = &catalog.pack.choices[id.index()].floor;
        let lowest = if part == Part::Start { START.y } else { *floors.start() };
        let top = BUILD_HEIGHTS.end();
        return Some(match lowest + height - 1 > *top {
            true => Diagnostic::error(format!(
                "`{name}` is {height} blocks tall, so from y {lowest} it ends above {top}"
            ))
            .in_file(&room.files.schematic)
            .help(format!("make it at most {} blocks tall", top + 1 - lowest)),
            false => catalog.pack.config.point(
                "structureChoose",
                Diagnostic::error(format!(
                    "the start room stands at y {lowest}, outside the `y` of `{name}`"
                ))
                .help("remove that `y`, or widen it"),
            ),
        });
    }
    let choice = &catalog.pack.choices[id.index()];
    let is_counted_out =
        choice.quotas.iter().any(|quota| *catalog.pack.quotas[*quota].count.end() == 0);
    if is_counted_out || part == Part::Start && catalog.weight(id, part, 0) == 0.0 {
        let cause = if is_counted_out {
            "its `count` is 0"
        } else {
            "the start is at depth 0, which its `depth` or `weight` rules out"
        };
        let error = Diagnostic::error(format!("`{name}` is needed and cannot be placed: {cause}"))
            .help("remove that limit");
        return Some(catalog.pack.config.point("structureChoose", error));
    }
    let neighbours = match part {
        Part::Start => &[Part::Route, Part::Boss][..],
        Part::Boss => &[Part::Route, Part::Start],
        _ => &[Part::Start, Part::Route, Part::Boss, Part::Branch],
    };
    let is_partner = |other: RoomId| {
        (other != id || catalog.rules.reuse)
            && neighbours.iter().any(|part| catalog.can_play(other, *part))
    };
    if room_info.doors.iter().any(|door_info| {
        door_info.weight > 0.0
            && catalog.classes[door_info.class].attachments.iter().any(|next| is_partner(next.room))
    }) {
        return None;
    }
    let message = match part {
        Part::Start => "no room can follow the start".to_owned(),
        Part::Boss => "no room can lead to the boss".to_owned(),
        _ => format!("no room can lead to `{name}`"),
    };
    Some(unmatched_door(catalog, id, Diagnostic::error(message)))
}

/// Points at a room's first door, and says why nothing meets it.
fn unmatched_door(catalog: &Catalog, id: RoomId, error: Diagnostic) -> Diagnostic {
    let room = &catalog.pack.rooms[id];
    let door = &room.doors()[0];
    let others = catalog
        .pack
        .rooms
        .iter()
        .filter(|(other, room)| *other != id && room.manifest.uses.is_room());
    let others = Vec::from_iter(
        others.flat_map(|(_, room)| room.doors().iter().map(move |door| (room, door))),
    );
    let same_kind = Vec::from_iter(others.iter().filter(|(_, other)| other.kind == door.kind));
    let faces_it = |facing: crate::geometry::Facing| match door.facing.is_vertical() {
        true => facing == door.facing.opposite(),
        false => !facing.is_vertical(),
    };
    if same_kind.is_empty() {
        let similar = near_miss(&door.kind, others.iter().map(|(_, other)| other.kind.as_str()));
        let example =
            others.iter().find(|(_, other)| similar.is_none_or(|kind| kind == other.kind));
        let help = example.map_or("add rooms to the pack".to_owned(), |(room, other)| {
            format!(
                "{} has a door of type \"{}\"; doors join only when their types are equal",
                room.name, other.kind
            )
        });
        room.point_at_door(
            0,
            "type",
            error.label(format!("no other room has a door of type \"{}\"", door.kind)).help(help),
        )
    } else if !same_kind.iter().any(|(_, other)| faces_it(other.facing)) {
        let wanted =
            if door.facing.is_vertical() { door.facing.opposite().sign() } else { "sideways" };
        let error =
            error.label(format!("no other room has a door of this type that faces {wanted}"));
        room.point_at_door(0, "facing", error.help("add a room with such a door"))
    } else {
        let error = error.label(
            "every door of this type is ruled out, by a `connect` rule, a `use` or a weight of 0",
        );
        room.point_at_door(0, "connect", error.help("loosen one of them; both doors must agree"))
    }
}
