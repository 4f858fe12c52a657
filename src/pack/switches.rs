//! Iron doors and trapdoors, and where a player must stand to open each.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Facing, Pos};
use crate::minecraft::movement::Footing;
use crate::minecraft::{BlockState, Grid};

/// How far a player reaches to press a switch, counted through the air in steps of a block.
const REACH: u32 = 4;

/// A room's iron doors and trapdoors that have a switch.
#[derive(Debug, Default)]
pub struct IronDoors {
    pub doors: Vec<IronDoor>,
    /// Each cell's place in `doors`.
    by_cell: FxHashMap<Pos, usize>,
}

/// One door, with both of its halves.
#[derive(Debug)]
pub struct IronDoor {
    /// Of its lower half.
    pub cell: Pos,
    /// The cells in which a player's feet can be while they work one of its switches.
    pub opened_from: FxHashSet<Pos>,
    /// Whether a lever holds it open.
    pub stays_open: bool,
}

/// Whether a block opens only by redstone.
pub fn is_iron_door(block: &BlockState) -> bool {
    block.name().starts_with("iron_") && block.name().ends_with("door")
}

#[derive(Clone, Copy, PartialEq)]
enum CircuitPart {
    Other,
    /// Power passes through it to what is next to it.
    Solid,
    Wiring,
    Plate,
    /// A button or lever, with the side on which it is fixed.
    Handle(Facing, bool),
    /// With whether it is a door's upper half.
    IronDoor(bool),
}

impl CircuitPart {
    fn of(block: &BlockState) -> CircuitPart {
        let name = block.name();
        if is_iron_door(block) {
            CircuitPart::IronDoor(block.get("half") == Some("upper"))
        } else if name == "lever" || name.ends_with("button") {
            let facing = block.get("facing").and_then(Facing::from_word).unwrap_or(Facing::North);
            let back = match block.get("face") {
                Some("floor") => Facing::Down,
                Some("ceiling") => Facing::Up,
                _ => facing.opposite(),
            };
            CircuitPart::Handle(back, name == "lever")
        } else if name.ends_with("pressure_plate") {
            CircuitPart::Plate
        } else if matches!(
            name,
            "redstone_wire" | "repeater" | "comparator" | "redstone_torch" | "redstone_wall_torch"
        ) {
            CircuitPart::Wiring
        } else if Footing::of(block).shape.is_cube {
            CircuitPart::Solid
        } else {
            CircuitPart::Other
        }
    }
}

impl IronDoors {
    pub fn of(blocks: &Grid<BlockState>, footings: &Grid<Footing>) -> IronDoors {
        let mut found = IronDoors::default();
        if !blocks.palette.iter().any(is_iron_door) {
            return found;
        }
        let parts = blocks.map(CircuitPart::of);
        for switch in blocks.bounds().cells() {
            let (back, is_lever, stands) = match parts.get(switch) {
                Some(CircuitPart::Plate) => (Facing::Down, false, vec![switch]),
                Some(&CircuitPart::Handle(back, is_lever)) => {
                    (back, is_lever, within_reach(footings, &parts, switch))
                }
                _ => continue,
            };
            for cell in doors_powered_by(&parts, switch, back) {
                let door = found.add(&parts, cell);
                door.opened_from.extend(&stands);
                door.stays_open |= is_lever;
            }
        }
        found
    }

    /// The place in `doors` of the one that fills a cell.
    pub fn at(&self, cell: Pos) -> Option<usize> {
        if self.doors.is_empty() { None } else { self.by_cell.get(&cell).copied() }
    }

    fn add(&mut self, parts: &Grid<CircuitPart>, half: Pos) -> &mut IronDoor {
        let is_upper = |cell| parts.get(cell) == Some(&CircuitPart::IronDoor(true));
        let cell = if is_upper(half) { half - Pos::UP } else { half };
        let number = *self.by_cell.entry(cell).or_insert(self.doors.len());
        if number == self.doors.len() {
            self.by_cell.extend(is_upper(cell + Pos::UP).then_some((cell + Pos::UP, number)));
            self.doors.push(IronDoor {
                cell,
                opened_from: FxHashSet::default(),
                stays_open: false,
            });
        }
        &mut self.doors[number]
    }
}

/// The iron doors that a switch is joined to, directly or by wiring. What the wiring computes is
/// not followed.
fn doors_powered_by(parts: &Grid<CircuitPart>, switch: Pos, back: Facing) -> Vec<Pos> {
    let mut live = FxHashSet::from_iter([switch, switch + back.step()]);
    let mut waiting = vec![switch, switch + back.step()];
    let mut doors = Vec::new();
    while let Some(cell) = waiting.pop() {
        let is_wiring = parts.get(cell) == Some(&CircuitPart::Wiring);
        let beside = Facing::ALL.into_iter().map(|side| (cell + side.step(), true));
        // Wire also runs up and down steps.
        let steps = Facing::HORIZONTAL
            .into_iter()
            .flat_map(|side| [1, -1].map(|rise| cell + side.step() + Pos::UP * rise));
        for (next, is_beside) in beside.chain(steps.filter(|_| is_wiring).map(|step| (step, false)))
        {
            match parts.get(next) {
                Some(CircuitPart::IronDoor(_)) if is_beside => doors.push(next),
                Some(CircuitPart::Wiring) if live.insert(next) => waiting.push(next),
                Some(CircuitPart::Solid) if is_wiring && is_beside && live.insert(next) => {
                    waiting.push(next)
                }
                _ => {}
            }
        }
    }
    doors
}

/// The cells for a player's feet from which a handle can be touched, with no wall or shut door
/// between.
fn within_reach(footings: &Grid<Footing>, parts: &Grid<CircuitPart>, handle: Pos) -> Vec<Pos> {
    let is_clear = |cell: Pos| {
        footings.get(cell).is_some_and(|footing| footing.shape.top <= 8)
            && !matches!(parts.get(cell), Some(CircuitPart::IronDoor(_)))
    };
    let mut cells = vec![handle];
    let mut seen = FxHashSet::from_iter([handle]);
    let mut first_unvisited = 0;
    for _ in 0..REACH {
        for index in std::mem::replace(&mut first_unvisited, cells.len())..cells.len() {
            let around = Facing::ALL.map(|side| cells[index] + side.step());
            cells.extend(around.into_iter().filter(|next| is_clear(*next) && seen.insert(*next)));
        }
    }
    // The hand is at the height of the head.
    cells.into_iter().flat_map(|cell| [cell, cell - Pos::UP]).collect()
}
