//! Doors that nothing meets, and rooms that no layout can hold.

use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::geometry::Rotation;
use crate::layout::Pairings;
use crate::pack::{Door, Pack, Room, RoomId};

pub fn faults(pack: &Pack) -> Diagnostics {
    let pairings = Pairings::new(pack);
    let is_reached = reached_from_starts(pack, &pairings);
    let mut faults = Diagnostics::default();
    for (id, room) in pack.rooms.iter() {
        if !room.manifest.uses.is_room() {
            faults.extend(unfit_cap(pack, &pairings, id));
        } else if pairings.is_wanted(id) {
            let doors = Vec::from_iter(
                (0..room.doors().len()).filter_map(|door| idle_door(pack, &pairings, id, door)),
            );
            let is_stranded = is_reached.contains(&true) && !is_reached[id.index()];
            faults.extend(doors);
            faults.extend(is_stranded.then(|| {
                Diagnostic::warning(format!(
                    "`{}` can never be placed: no row of rooms leads to it from a start",
                    room.name
                ))
                .in_file(&room.files.schematic)
                .help("give it a door of a type that the other rooms have, and a height that fits in the world")
            }));
        }
    }
    faults
}

/// Whether two faults point at one line of one file.
pub fn is_same_spot(one: &Diagnostic, other: &Diagnostic) -> bool {
    let line = |fault: &Diagnostic| {
        fault.place.as_ref().and_then(|place| Some((place.file.clone(), place.spot.as_ref()?.line)))
    };
    line(one).is_some() && line(one) == line(other)
}

/// By room. A branch does not grow on from a boss room or a second start.
fn reached_from_starts(pack: &Pack, pairings: &Pairings) -> Vec<bool> {
    let mut is_reached = Vec::from_iter(
        pack.rooms.iter().map(|(id, room)| room.manifest.uses.start && pairings.is_wanted(id)),
    );
    let mut pending =
        Vec::from_iter(pack.rooms.iter().map(|(id, _)| id).filter(|id| is_reached[id.index()]));
    while let Some(id) = pending.pop() {
        for (next, _) in
            (0..pack.rooms[id].doors().len()).flat_map(|door| pairings.partners(id, door))
        {
            if pairings.fits_in_world(next)
                && !std::mem::replace(&mut is_reached[next.index()], true)
            {
                pending.push(next);
            }
        }
    }
    is_reached
}

fn idle_door(pack: &Pack, pairings: &Pairings, id: RoomId, number: usize) -> Option<Diagnostic> {
    let room = &pack.rooms[id];
    let (door, name) = (&room.doors()[number], format!("door {number} of `{}`", room.name));
    if pack.config.rules.boxes_apart && room.volume.blocks.bounds().contains(door.outside()) {
        let warning = Diagnostic::warning(format!(
            "{name} lies inside the room's box, which no other room may enter"
        ));
        return Some(room.point_at_door(
            number,
            "x",
            warning.help("set `useAabb: false`, or move the door to the box's face"),
        ));
    }
    if door.weight == 0.0 || pairings.partners(id, number).next().is_some() {
        return None;
    }
    let others = pack.rooms.iter().filter(|(other, _)| *other != id && pairings.is_wanted(*other));
    let others = Vec::from_iter(others.flat_map(|(_, room)| room.doors()));
    let faces_it = |other: &Door| {
        if door.facing.is_vertical() {
            other.facing == door.facing.opposite()
        } else {
            !other.facing.is_vertical()
        }
    };
    let (key, help) = if !others.iter().any(|other| other.kind == door.kind) {
        let meant = near_miss(&door.kind, others.iter().map(|other| other.kind.as_str()));
        let meant = meant.map(|kind| format!("; did you mean \"{kind}\"?")).unwrap_or_default();
        ("type", format!("no other room has a door of type \"{}\"{meant}", door.kind))
    } else if !others.iter().any(|other| other.kind == door.kind && faces_it(other)) {
        let wanted = if door.facing.is_vertical() {
            format!("facing {}", door.facing.opposite())
        } else {
            "in a wall".to_owned()
        };
        ("facing", format!("no other room has a door of its type {wanted}"))
    } else {
        (
            "connect",
            "`connect` rules or a `weight` of 0 turn away every door of its type".to_owned(),
        )
    };
    Some(room.point_at_door(
        number,
        key,
        Diagnostic::warning(format!("{name} has no partner, so it is always closed")).help(help),
    ))
}

/// A cap that fits no door, or is smaller than every opening that it fits.
fn unfit_cap(pack: &Pack, pairings: &Pairings, id: RoomId) -> Option<Diagnostic> {
    let cap = &pack.rooms[id];
    let wanted = pack.rooms.iter().filter(|(other, _)| pairings.is_wanted(*other));
    let doors = wanted
        .flat_map(|(other, room)| (0..room.doors().len()).map(move |door| (other, room, door)));
    let joints = doors.flat_map(|(other, room, door)| {
        pairings
            .caps(other, door)
            .filter(|(cap, ..)| *cap == id)
            .map(move |(_, cap_door, rotation)| (room, door, cap_door, rotation))
    });
    let closes = |(room, door, cap_door, rotation): (&Room, usize, usize, Rotation)| {
        let Door { facing, .. } = room.doors()[door];
        let pose = cap.pose_at(cap_door, room.doors()[door].outside(), rotation);
        room.hull().openings[door]
            .cells
            .iter()
            .all(|cell| cap.hull().covers(pose.local(*cell + facing.step())))
    };
    let mut joints = joints.peekable();
    let (message, help) = match joints.peek().is_some() {
        false => (
            "fits no door of any room",
            "give its door the type `default`, and the facing that meets a room's door",
        ),
        // That it has no blocks at all is said elsewhere.
        true if cap.volume.blocks.palette.iter().all(|block| block.is_nothing()) => return None,
        true if joints.any(closes) => return None,
        true => (
            "closes none of the openings that it fits",
            "make it larger, or check its door's cell; the rest is sealed with plain wall",
        ),
    };
    Some(cap.point_at_door(
        0,
        "x",
        Diagnostic::warning(format!("the cap `{}` {message}", cap.name)).help(help),
    ))
}
