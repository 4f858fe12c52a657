//! What in a room is not as its builder will expect, once it is part of a dungeon.

use super::Room;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Facing, Pos};
use crate::minecraft::BlockState;
use crate::minecraft::movement::{Footing, Medium};

impl Room {
    /// A warning for each opening that is sealed because no door is declared in it, for blocks that
    /// will fall out of the room, and for liquid that will run out of a door.
    pub fn hazards(&self) -> Diagnostics {
        let sealed = self.ways().patches.iter().map(|patch| {
            let message = format!(
                "`{}` has an opening at {} with no door in it, which is sealed",
                self.name, patch.cells[0]
            );
            Diagnostic::warning(message)
                .about("sealed openings")
                .help("a player could leave by it: give it a door, or close it")
        });
        Diagnostics::from_iter(sealed.chain(self.loose_floor()).chain(self.spill()))
            .in_file(&self.files.schematic)
    }

    /// A cell of an opening to the void that no player can leave by, and that dungeons therefore
    /// keep.
    pub(crate) fn window(&self) -> Option<Pos> {
        let is_sealed =
            |cell: &Pos| self.ways().patches.iter().any(|patch| patch.cells[0] == *cell);
        self.hull().holes.iter().map(|hole| hole.cells[0]).find(|cell| !is_sealed(cell))
    }

    fn loose_floor(&self) -> Option<Diagnostic> {
        let blocks = &self.volume.blocks;
        let falls = Vec::from_iter(blocks.palette.iter().map(can_fall));
        if !falls.contains(&true) {
            return None;
        }
        let hangs_over_nothing = |index: &usize| {
            let below = || blocks.get(Pos::from_index(*index, blocks.size) - Pos::UP);
            falls[usize::from(blocks.cells[*index])]
                && below().is_none_or(|block| {
                    block.is_nothing() || matches!(block.name(), "water" | "lava")
                })
        };
        let index = (0..blocks.cells.len()).find(hangs_over_nothing)?;
        let cell = Pos::from_index(index, blocks.size);
        let message = format!(
            "the `{}` at {cell} in `{}` lies over nothing",
            blocks.at_index(index).name(),
            self.name
        );
        Some(
            Diagnostic::warning(message)
                .about("loose floors")
                .help("it falls as soon as a block beside it changes: put a layer under it"),
        )
    }

    fn spill(&self) -> Option<Diagnostic> {
        let block = |cell: Pos| self.volume.blocks.get(cell);
        let liquid = |cell: Pos| running_liquid(block(cell)?);
        let (number, cell, name) =
            self.doors().iter().zip(&self.hull().openings).enumerate().find_map(
                |(number, (door, opening))| {
                    // Liquid does not rise, and a door or a sign in the opening holds it back.
                    let open_cells = opening.cells.iter().filter(|_| door.facing != Facing::Up);
                    let behind =
                        |cell: Pos| lets_liquid_in(block(cell)?).then(|| cell - door.facing.step());
                    let mut cells =
                        open_cells.flat_map(|cell| [Some(*cell), behind(*cell)]).flatten();
                    cells.find_map(|cell| Some((number, cell, liquid(cell)?)))
                },
            )?;
        let message = format!(
            "the {name} at {cell} in `{}` stands against door {number}, which is open",
            self.name
        );
        Some(Diagnostic::warning(message).about("spills").help(
            "it runs into the next room as soon as a block beside it changes: add a sill or a door",
        ))
    }
}

fn can_fall(block: &BlockState) -> bool {
    let name = block.name();
    name != "soul_sand"
        && ["sand", "gravel", "concrete_powder", "anvil", "dragon_egg", "carpet"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// The liquid that spreads sideways from a block, if any does.
fn running_liquid(block: &BlockState) -> Option<&'static str> {
    let footing = Footing::of(Some(block).filter(|block| !block.is_nothing())?);
    // Stairs and panels may turn a closed side to the door.
    let is_open = footing.shape.top < 16 && footing.shape.panels == 0;
    match block.name() {
        _ if block.get("level") == Some("7") => None,
        "lava" => Some("lava"),
        _ => (footing.medium == Medium::Water && is_open).then_some("water"),
    }
}

/// Liquid washes carpets and torches away. What can be waterlogged holds it back.
fn lets_liquid_in(block: &BlockState) -> bool {
    if block.is_nothing() {
        return true;
    }
    let shape = Footing::of(block).shape;
    shape.top <= 1
        && shape.panels == 0
        && block.get("waterlogged").is_none()
        && !block.name().ends_with("gate")
}
