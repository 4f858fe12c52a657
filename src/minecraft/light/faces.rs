//! The few blocks, such as slabs and stairs, that stop light by their shape.

use crate::geometry::{Axis, Bounds, Facing, Pos, Rotation};
use crate::minecraft::BlockState;

/// Shapes are measured in sixteenths of a block.
const CELL: Bounds = Bounds::of_size(Pos::new(16, 16, 16));

/// For each [`Facing`], a bit for each of the 4 x 4 squares of that face that a block covers whole.
///
/// Two blocks may seal a face between them, as a top slab beside a bottom slab does. No pair of the
/// game's shapes needs a finer grid to decide that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faces([u16; 6]);

impl Faces {
    pub const OPEN: Faces = Faces([0; 6]);

    pub fn of(state: &BlockState) -> Faces {
        let boxes = boxes(state);
        Faces(Facing::ALL.map(|side| {
            boxes.iter().fold(0, |squares, part| squares | covered_squares(*part, side))
        }))
    }

    /// Whether these and a neighbour's leave no gap on the side where they meet.
    pub fn seal(&self, side: Facing, neighbour: &Faces) -> bool {
        self.0[side as usize] | neighbour.0[side.opposite() as usize] == u16::MAX
    }
}

/// The parts of a block that touch its faces.
fn boxes(state: &BlockState) -> Vec<Bounds> {
    let front = || state.get("facing").and_then(Facing::from_word).unwrap_or(Facing::North);
    let half =
        |key| plate(if state.get(key) == Some("top") { Facing::Up } else { Facing::Down }, 8);
    let floor = |height| vec![plate(Facing::Down, height)];
    match state.name() {
        name if name.ends_with("_slab") => vec![half("type")],
        name if name.ends_with("_stairs") => {
            [vec![half("half")], steps(front(), state.get("shape"))].concat()
        }
        name if name.ends_with("_shelf") && state.is_vanilla() => {
            let back = front().opposite();
            let ledges =
                [Facing::Up, Facing::Down].map(|side| plate(side, 4).intersection(plate(back, 5)));
            ledges.into_iter().flatten().chain([plate(back, 3)]).collect()
        }
        "piston" | "sticky_piston" if state.get("extended") == Some("true") => {
            vec![plate(front().opposite(), 12)]
        }
        "piston_head" => vec![plate(front(), 4)],
        "snow" => floor(
            2 * state.get("layers").and_then(|layers| layers.parse().ok()).unwrap_or(1).clamp(1, 8),
        ),
        "farmland" | "dirt_path" | "grass_path" => floor(15),
        "end_portal_frame" => floor(13),
        "enchanting_table" => floor(12),
        "stonecutter" => floor(9),
        "sculk_sensor" | "calibrated_sculk_sensor" | "sculk_shrieker" => floor(8),
        "daylight_detector" => floor(6),
        "lectern" => floor(2),
        _ => Vec::new(),
    }
}

/// The parts of stairs that reach from the floor to the ceiling.
fn steps(front: Facing, shape: Option<&str>) -> Vec<Bounds> {
    let step = plate(front, 8);
    let Some((corner, hand)) = shape.and_then(|shape| shape.split_once('_')) else {
        return vec![step];
    };
    let right = Rotation::ALL[1].facing(front);
    let side_step = plate(if hand == "left" { right.opposite() } else { right }, 8);
    if corner == "inner" {
        vec![step, side_step]
    } else {
        step.intersection(side_step).into_iter().collect()
    }
}

/// The part of the cell that is within `thickness` of one side.
fn plate(side: Facing, thickness: i32) -> Bounds {
    let outward = side.step() * (16 - thickness);
    Bounds::spanning(CELL.min.greatest(outward), CELL.max().least(CELL.max() + outward))
}

/// Opposite faces number their squares alike.
fn covered_squares(part: Bounds, side: Facing) -> u16 {
    let Some(touching) = part.intersection(plate(side, 1)) else { return 0 };
    let flatten = |Pos { x, y, z }| match side.axis() {
        Axis::X => [y, z],
        Axis::Y => [x, z],
        Axis::Z => [x, y],
    };
    let min = flatten(touching.min);
    let end = flatten(touching.end());
    let spans =
        |axis: usize, quarter: i32| min[axis] <= 4 * quarter && 4 * quarter + 4 <= end[axis];
    (0..16)
        .filter(|square| spans(0, square % 4) && spans(1, square / 4))
        .map(|square| 1 << square)
        .sum()
}
