//! Doors that are not where an opening is, or that face the wrong way.

use std::cell::LazyCell;

use super::detect::{Doorway, detect};
use super::{Door, Room, Shell};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Facing, Pos};

impl Room {
    /// Whether a door has an opening, and does not lead out of the room through it.
    pub(crate) fn is_misdirected(&self, door: usize) -> bool {
        let opening = &self.hull().openings[door].cells;
        !opening.is_empty() && leads_nowhere(self, &self.doors()[door], opening)
    }

    /// An error for each door that is walled up or does not lead out, and a warning for each that
    /// is listed twice.
    pub fn door_faults(&self) -> Diagnostics {
        // A cap's door is in its wall by design, and leads nowhere.
        if self.manifest.uses.is_room() { faults(self) } else { Diagnostics::default() }
    }
}

fn faults(room: &Room) -> Diagnostics {
    let found = LazyCell::new(|| detect(&room.volume));
    let faults = room.doors().iter().enumerate().filter_map(|(number, door)| {
        let name = format!("door {number} of `{}`", room.name);
        let opening = &room.hull().openings[number].cells;
        let is_twin = |other: &Door| {
            (other.cell, other.facing, &other.kind) == (door.cell, door.facing, &door.kind)
        };
        let (key, fault) = if opening.is_empty() {
            ("x", walled_up(room, door, &name, &found))
        } else if room.is_misdirected(number) {
            ("facing", misdirected(room, door, &name))
        } else {
            let twin = room.doors()[..number].iter().position(is_twin)?;
            (
                "x",
                Diagnostic::warning(format!("{name} is the same as door {twin}"))
                    .help("remove one of them"),
            )
        };
        Some(room.point_at_door(number, key, fault))
    });
    faults.collect()
}

fn walled_up(room: &Room, door: &Door, name: &str, found: &[Doorway]) -> Diagnostic {
    let block = room.volume.blocks.get(door.cell).map_or("", |block| block.name());
    let is_free = |doorway: &&Doorway| {
        !room.hull().openings.iter().any(|opening| opening.cells.contains(&doorway.cell))
    };
    let nearest =
        found.iter().filter(is_free).min_by_key(|doorway| doorway.cell.manhattan(door.cell));
    let message = format!("{name} is walled up: the block at {} is `{block}`", door.cell);
    match nearest {
        // A jigsaw structure may join a piece through its wall. That opens nothing to the void.
        _ if block == "jigsaw" => Diagnostic::warning(message)
            .help("name the jigsaw `dg:door`, and it is replaced with its final state")
            .help("or `dg edit remove door` takes the door away"),
        Some(doorway) => Diagnostic::error(message).help(format!(
            "the nearest opening with no door is at {}, facing {}",
            doorway.cell, doorway.facing
        )),
        None => Diagnostic::error(message).help("open the wall there, or remove the door"),
    }
}

/// Whether the room's own blocks stand in front of it, or the way out is behind it.
fn leads_nowhere(room: &Room, door: &Door, opening: &[Pos]) -> bool {
    let bounds = room.volume.blocks.bounds();
    let clear_line = |cell: Pos, facing: Facing| {
        let ray =
            (1..).map(|far| cell + facing.step() * far).take_while(|ahead| bounds.contains(*ahead));
        ray.clone().all(|ahead| room.hull().is_passable(ahead)).then(|| ray.count())
    };
    let shortest = |facing| opening.iter().filter_map(|cell| clear_line(*cell, facing)).min();
    // In the wrong plane, the opening is a slice of the whole room, which reaches some other door.
    let own = if room.hull().is_passable(door.cell) { door.cell } else { door.cell + Pos::UP };
    let is_on_another_face =
        bounds.contains(door.outside()) && clear_line(own, door.facing).is_none();
    match (shortest(door.facing), shortest(door.facing.opposite())) {
        // Across a notch or a courtyard, the room's other wing may stand in front of it.
        _ if !room.hull().claims(door.outside()) => false,
        (Some(ahead), behind) => is_on_another_face || behind.is_some_and(|behind| behind < ahead),
        (None, _) => true,
    }
}

fn misdirected(room: &Room, door: &Door, name: &str) -> Diagnostic {
    let shell = Shell::of(&room.volume.blocks);
    let out = shell.way_out(door.cell, &shell.holes());
    if out == door.facing || shell.ray(door.cell, out).any(|ahead| !shell.is_passable(ahead)) {
        return Diagnostic::error(format!("{name} is inside the room, with blocks between it and the outside"))
            .help("move it to the outer face of the wall; `dg doors detect --dry-run` shows where the openings are");
    }
    let way = if out == door.facing.opposite() { "into the room" } else { "along the wall" };
    Diagnostic::error(format!("{name} faces {way}"))
        .help(format!("a door faces out of its room: write `facing: {out}`"))
        .help("if `dg doors detect` wrote it, run that again")
}
