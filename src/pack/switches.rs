//! Iron doors and trapdoors, and where a player must stand to open each.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::movement::Footing;
use crate::minecraft::{BlockState, Grid};

/// How far from their eyes a player can press a switch, in blocks.
const REACH: f64 = 4.5;
const EYE_HEIGHT: f64 = 1.62;
/// How far a player gets before a button or plate lets the door shut, in blocks.
const DASH: u32 = 10;
/// How many blocks of dust a signal passes.
const SIGNAL: u32 = 15;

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

/// The cells of a room's iron trapdoors that have a switch.
pub fn switched_trapdoors(blocks: &Grid<BlockState>) -> Vec<Pos> {
    let is_trapdoor = |block: &BlockState| block.name() == "iron_trapdoor";
    if !blocks.palette.iter().any(is_trapdoor) {
        return Vec::new();
    }
    let cells =
        IronDoors::of(blocks, &blocks.map(Footing::of)).doors.into_iter().map(|door| door.cell);
    cells.filter(|cell| blocks.get(*cell).is_some_and(is_trapdoor)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum CircuitPart {
    Other,
    /// Power passes through it to what is next to it.
    Conductor,
    Dust,
    Torch,
    /// A repeater or comparator, with the side on which its signal comes in.
    Diode(Facing),
    Plate,
    /// A button or lever, with the side on which it is fixed, and whether it is a lever.
    Handle(Facing, bool),
    /// With the side on which it is fixed.
    TripwireHook(Facing),
    Tripwire,
    /// With whether it is a door's upper half.
    IronDoor(bool),
}

impl CircuitPart {
    fn of(block: &BlockState) -> CircuitPart {
        /// Full blocks through which the game passes no power.
        #[rustfmt::skip]
        const INSULATORS: &[&str] = &[
            "glass", "glowstone", "sea_lantern", "observer", "redstone_block", "copper_bulb",
            "copper_grate", "leaves", "tnt", "beacon", "piston", "frosted_ice",
        ];
        let name = block.name();
        let facing = block.get("facing").and_then(Facing::from_word).unwrap_or(Facing::North);
        match name {
            _ if is_iron_door(block) => CircuitPart::IronDoor(block.get("half") == Some("upper")),
            _ if name == "lever" || name.ends_with("button") => {
                let back = match block.get("face") {
                    Some("floor") => Facing::Down,
                    Some("ceiling") => Facing::Up,
                    _ => facing.opposite(),
                };
                CircuitPart::Handle(back, name == "lever")
            }
            _ if name.ends_with("pressure_plate") => CircuitPart::Plate,
            "tripwire_hook" => CircuitPart::TripwireHook(facing.opposite()),
            "tripwire" => CircuitPart::Tripwire,
            "redstone_wire" => CircuitPart::Dust,
            "redstone_torch" | "redstone_wall_torch" => CircuitPart::Torch,
            "repeater" | "comparator" => CircuitPart::Diode(facing),
            _ if name == "ice" || INSULATORS.iter().any(|ending| name.ends_with(ending)) => {
                CircuitPart::Other
            }
            _ if Footing::of(block).shape.is_cube => CircuitPart::Conductor,
            _ => CircuitPart::Other,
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
            let (part, back) = match parts.get(switch) {
                Some(&part @ CircuitPart::Plate) => (part, Facing::Down),
                Some(&part @ (CircuitPart::Handle(back, _) | CircuitPart::TripwireHook(back))) => {
                    (part, back)
                }
                _ => continue,
            };
            let is_lever = matches!(part, CircuitPart::Handle(_, true));
            for (cell, is_delayed) in doors_powered_by(&parts, switch, back) {
                let stands = match part {
                    CircuitPart::Handle(..) => within_reach(footings, &parts, switch, back),
                    CircuitPart::TripwireHook(_) => {
                        let line = (1..).map(|far| switch - back.step() * far);
                        line.take_while(|cell| parts.get(*cell) == Some(&CircuitPart::Tripwire))
                            .collect()
                    }
                    _ => vec![switch],
                };
                let is_in_time =
                    |stand: &Pos| is_lever || is_delayed || stand.manhattan(cell) <= DASH;
                let door = found.add(&parts, cell);
                door.opened_from.extend(stands.into_iter().filter(is_in_time));
                door.stays_open |= is_lever;
            }
        }
        found
    }

    /// The place in `doors` of the one that fills a cell.
    pub fn at(&self, cell: Pos) -> Option<usize> {
        if self.doors.is_empty() { None } else { self.by_cell.get(&cell).copied() }
    }

    /// Takes away the door in a cell that is walled up.
    pub fn remove(&mut self, cell: Pos) {
        self.by_cell.remove(&cell);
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

/// The iron doors that a switch's signal gets to, each with whether a repeater or comparator may
/// hold it for longer. What torches and comparators compute is not followed.
fn doors_powered_by(parts: &Grid<CircuitPart>, switch: Pos, back: Facing) -> Vec<(Pos, bool)> {
    let backing =
        Some(switch + back.step()).filter(|cell| parts.get(*cell) == Some(&CircuitPart::Conductor));
    // Each live cell has the blocks of dust that its signal can still pass.
    let mut live =
        FxHashMap::from_iter(backing.into_iter().chain([switch]).map(|cell| (cell, SIGNAL)));
    let mut waiting = Vec::from_iter(backing.into_iter().chain([switch]).map(|cell| (cell, false)));
    let mut doors = Vec::new();
    while let Some((cell, is_delayed)) = waiting.pop() {
        let part = parts.get(cell).copied().unwrap_or(CircuitPart::Other);
        let mut steps = match part {
            CircuitPart::Diode(input) => vec![-input.step()],
            _ => Facing::ALL.map(Facing::step).to_vec(),
        };
        let beside = steps.len();
        if part == CircuitPart::Dust {
            // Dust also runs up and down steps.
            steps.extend(
                Facing::HORIZONTAL
                    .iter()
                    .flat_map(|side| [1, -1].map(|rise| side.step() + Pos::UP * rise)),
            );
        }
        for (index, step) in steps.into_iter().enumerate() {
            let next = cell + step;
            let signal = match parts.get(next) {
                Some(CircuitPart::Dust) => live[&cell].checked_sub(1),
                _ if index >= beside => None,
                Some(CircuitPart::IronDoor(_)) => {
                    doors.push((next, is_delayed));
                    None
                }
                Some(CircuitPart::Diode(input)) => (input.step() == -step).then_some(SIGNAL),
                Some(CircuitPart::Torch) => Some(SIGNAL),
                // A block that dust powers gives no power to other dust.
                Some(CircuitPart::Conductor) if part == CircuitPart::Dust => Some(0),
                Some(CircuitPart::Conductor)
                    if matches!(part, CircuitPart::Diode(_) | CircuitPart::Torch) =>
                {
                    Some(SIGNAL)
                }
                _ => None,
            };
            if let Some(signal) =
                signal.filter(|signal| live.get(&next).is_none_or(|known| known < signal))
            {
                live.insert(next, signal);
                waiting.push((next, is_delayed || matches!(part, CircuitPart::Diode(_))));
            }
        }
    }
    doors
}

/// The cells for a player's feet from which a handle is in sight and in reach.
fn within_reach(
    footings: &Grid<Footing>,
    parts: &Grid<CircuitPart>,
    handle: Pos,
    back: Facing,
) -> Vec<Pos> {
    const SAMPLES: u8 = 24;
    let is_clear = |cell: Pos| {
        footings.get(cell).is_some_and(|footing| footing.shape.top <= 8)
            && !matches!(parts.get(cell), Some(CircuitPart::IronDoor(_)))
    };
    let point = |cell: Pos| <[i32; 3]>::from(cell).map(f64::from);
    let target: [f64; 3] =
        std::array::from_fn(|axis| point(handle)[axis] + 0.5 + 0.4 * point(back.step())[axis]);
    let sees = |feet: &Pos| {
        let eye: [f64; 3] =
            std::array::from_fn(|axis| point(*feet)[axis] + [0.5, EYE_HEIGHT, 0.5][axis]);
        let line: [f64; 3] = std::array::from_fn(|axis| target[axis] - eye[axis]);
        let along =
            |part: f64| Pos::containing(std::array::from_fn(|axis| eye[axis] + line[axis] * part));
        line.iter().map(|length| length * length).sum::<f64>() <= REACH * REACH
            && (1..=SAMPLES).all(|sample| is_clear(along(f64::from(sample) / f64::from(SAMPLES))))
    };
    Bounds::new(handle - Pos::UP, Pos::ONE).grown(5).cells().filter(sees).collect()
}
