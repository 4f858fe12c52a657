//! Holes to the void, and rooms that a player cannot get through.

use std::collections::VecDeque;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Facing, Pos};
use crate::minecraft::BlockState;
use crate::pack::{Room, Shell};

pub fn faults(room: &Room) -> Diagnostics {
    let faults = [leak(room), crossing(room), pit(room), spawn(room)];
    faults.into_iter().flatten().map(|fault| fault.in_file(&room.files.schematic)).collect()
}

fn leak(room: &Room) -> Option<Diagnostic> {
    let name = &room.name;
    if !room.manifest.uses.is_room()
        && room.volume.blocks.palette.iter().all(BlockState::is_nothing)
    {
        return Some(
            Diagnostic::warning(format!("the cap `{name}` is all air, so it closes nothing")).help(
                "copy it again with its blocks; until then, its doors are sealed with plain wall",
            ),
        );
    }
    if let Some((_, cell)) = room.ways().edges.first().filter(|_| room.manifest.uses.is_room()) {
        let warning = Diagnostic::warning(format!("a player can fall out of `{name}` at {cell}"));
        return Some(warning.help(
            "give that edge a wall or a fence; `requireWalkable` leaves the room out until then",
        ));
    }
    let exit = if room.hull().is_open { nearest_exit(room) } else { room.window() }?;
    Some(match room.manifest.uses.is_room() {
        true => Diagnostic::warning(format!("`{name}` is open to the void at {exit}"))
            .help("close the hole, or give it a door; a room that is meant to be open to the sky can stay so"),
        false => {
            Diagnostic::warning(format!("the cap `{name}` does not close its door: it is open to the void at {exit}"))
                .help("close the hole")
        }
    })
}

/// Follows the air from the doors to the edge of the box, and gives the last cell on the way that
/// is between blocks.
fn nearest_exit(room: &Room) -> Option<Pos> {
    let shell = Shell::of(&room.volume.blocks);
    let bounds = shell.bounds();
    let doors = || room.doors().iter().zip(&room.hull().openings);
    let mut is_seen = vec![false; bounds.size.cell_count()];
    doors()
        .flat_map(|(_, opening)| &opening.cells)
        .for_each(|cell| is_seen[cell.index_in(bounds.size)] = true);
    let behind = doors().flat_map(|(door, opening)| {
        opening.cells.iter().map(|cell| (*cell - door.facing.step(), *cell))
    });
    let mut pending = VecDeque::from_iter(behind);
    while let Some((cell, narrows)) = pending.pop_front() {
        if !bounds.contains(cell) {
            return Some(narrows);
        }
        if shell.is_passable(cell)
            && !std::mem::replace(&mut is_seen[cell.index_in(bounds.size)], true)
        {
            let walls =
                Facing::ALL.iter().filter(|side| !shell.is_passable(cell + side.step())).count();
            let is_last = Facing::ALL.iter().any(|side| !bounds.contains(cell + side.step()));
            let narrows =
                if walls >= 2 || is_last && narrows.manhattan(cell) > 3 { cell } else { narrows };
            pending.extend(Facing::ALL.map(|side| (cell + side.step(), narrows)));
        }
    }
    None
}

/// A drop may make a room one-way, but two doors with no way between them in either direction are a
/// fault.
fn crossing(room: &Room) -> Option<Diagnostic> {
    let ways = room.manifest.uses.is_room().then(|| room.ways())?;
    let doors = 0..room.doors().len();
    let joins = |a: usize, b: usize| a != b && (ways.passes(Some(a), b) || ways.passes(Some(b), a));
    let cut_off = Vec::from_iter(
        doors
            .clone()
            .filter(|door| doors.len() > 1 && !doors.clone().any(|other| joins(*door, other))),
    );
    let message = match cut_off[..] {
        [] => return None,
        _ if cut_off.len() == doors.len() => {
            format!("`{}` cannot be crossed: a player gets from no door to another", room.name)
        }
        _ => format!(
            "a player cannot get between {} of `{}` and its other doors",
            listed(&cut_off),
            room.name
        ),
    };
    let other = doors.clone().find(|door| *door != cut_off[0])?;
    let warning =
        Diagnostic::warning(message).label(room.obstacle_between(Some(cut_off[0]), other));
    Some(room.point_at_door(cut_off[0], "x", warning.help("`dg inspect -o` draws the room")))
}

/// A door by which a player comes in, and can then get to where there is no way on.
fn pit(room: &Room) -> Option<Diagnostic> {
    let door = (0..room.doors().len())
        .find(|door| room.manifest.uses.is_room() && room.ways().has_pit(*door))?;
    let message =
        format!("a player who enters `{}` by door {door} can be trapped in it", room.name);
    Some(
        Diagnostic::warning(message)
            .help("give each pit a way out; `requireWalkable` does not use that door until then"),
    )
}

fn listed(doors: &[usize]) -> String {
    let numbers = Vec::from_iter(doors.iter().map(usize::to_string));
    format!("door{} {}", if doors.len() == 1 { "" } else { "s" }, numbers.join(", "))
}

fn spawn(room: &Room) -> Option<Diagnostic> {
    let uses = room.manifest.uses;
    let cell = (uses.start || uses.boss).then(|| room.spawn())?;
    let name = &room.name;
    let warning = if room.ways().spawn_zone.is_none() {
        Diagnostic::warning(format!("nobody can stand at the spawn of `{name}`, {cell}"))
    } else if uses.start && !(0..room.doors().len()).any(|door| room.ways().passes(None, door)) {
        Diagnostic::warning(format!(
            "a player cannot get from the spawn of `{name}`, {cell}, to any door"
        ))
        .label(room.obstacle_between(None, 0))
    } else {
        return None;
    };
    Some(warning.help("`dg edit add spawn ROOM` moves it to the floor near the centre"))
}
