//! Positions in a room's manifest.

use crate::config::{
    KeySet, Keys, Node, Reader, Shape, Written, anything, custom, keys, read_each,
};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Axis, Bounds, Pos};

/// The key that may hold the three coordinates, beside an entry's other keys.
const HOLDER: &str = "pos";
/// What a server saves with a position.
const PLUGIN_KEYS: &[&str] = &["==", "world", "yaw", "pitch"];

keys! {
    /// A position as it is written, before it is known to lie in its room.
    pub(super) struct Coordinates<'a> where (any_case = true, server_only = PLUGIN_KEYS) {
        /// Blocks east of the schematic's minimum corner.
        x: Written<'a, f64> = "x" => coordinate(),
        /// Blocks above it.
        y: Written<'a, f64> = "y" => coordinate(),
        /// Blocks south of it.
        z: Written<'a, f64> = "z" => coordinate(),
    }
}

fn coordinate<'a>() -> impl Reader<'a, Value = Written<'a, f64>> {
    custom(|| Shape::Number(0.0, f64::from(u16::MAX)), Node::number).written()
}

/// `{x, y, z}`, `{pos: [x, y, z]}` or `[x, y, z]`.
pub(super) fn position<'a>() -> impl Reader<'a, Value = Coordinates<'a>> {
    let shape = |_| {
        let triple = || Shape::list(coordinate().shape());
        let mut keys = KeySet::new(Coordinates::OPTIONS).with::<Coordinates>();
        keys.name = Some("Position");
        keys.keys.iter_mut().for_each(|key| key.is_required = false);
        let holder = custom(|| Shape::Either(vec![triple(), Coordinates::shape()]), Ok);
        keys.add(HOLDER, "The position, in place of x, y and z.", holder.optional());
        Shape::Either(vec![triple(), Shape::Keys(keys)])
    };
    anything().wrapped(shape, |_, node, faults| {
        let holder = node.get(HOLDER).unwrap_or(node);
        match holder.as_list() {
            Some(items) if items.len() == 3 => {
                let [x, y, z] = read_each(&coordinate(), items, faults).try_into().ok()?;
                Some(Coordinates { x, y, z })
            }
            _ if holder.is_map() => Coordinates::read(holder, faults),
            _ => faults.keep(Err(holder.expected("a position, such as {x: 3, y: 1, z: 0}"))),
        }
    })
}

impl Coordinates<'_> {
    /// The cell that holds the position, which may be a player's exact one, in a room of this size.
    pub fn cell_in(&self, size: Pos) -> Result<Pos, Diagnostic> {
        let written = [self.x, self.y, self.z];
        let cell = Pos::containing(written.map(|coordinate| coordinate.value));
        match [Axis::X, Axis::Y, Axis::Z]
            .into_iter()
            .find(|axis| !(0..size[*axis]).contains(&cell[*axis]))
        {
            None => Ok(cell),
            Some(axis) => Err(written[axis as usize]
                .node
                .error(format!("{cell} is outside the room"))
                .help(format!(
                    "positions count from its minimum corner, and end at {}",
                    Bounds::of_size(size).max()
                ))),
        }
    }
}
