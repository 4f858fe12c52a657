//! Blocks, items and mobs that the game will not know, and marked cells in which nobody fits.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::upgrade;
use crate::pack::Room;

pub fn faults(room: &Room) -> Diagnostics {
    let marked = |what: &'static str| move |cell: &Pos| (what, *cell);
    let cells = room
        .manifest
        .checkpoints
        .iter()
        .map(marked("checkpoint"))
        .chain(room.manifest.mobs.iter().map(marked("mob point")));
    // Some builders mark the floor block itself.
    let buried =
        cells.filter(|(_, cell)| room.hull().blocks(*cell + Pos::UP)).map(|(what, cell)| {
            Diagnostic::warning(format!("the {what} at {cell} in `{}` has no headroom", room.name))
                .help("move it to a free cell")
        });
    let faults = upgrade::unknown_content(&room.volume).into_iter().chain(buried);
    faults.map(|fault| fault.in_file(&room.files.schematic)).collect()
}
