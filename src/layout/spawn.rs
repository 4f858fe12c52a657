//! Moves a plan's spawn to a cell in which the game leaves the player.

use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;
use crate::minecraft::movement::{Footing, Terrain};
use crate::minecraft::spawn;
use crate::pack::Rooms;
use crate::plan::Plan;

/// A plan's blocks, looked up one at a time.
struct PlannedBlocks<'a> {
    plan: &'a Plan,
    rooms: &'a Rooms,
}

impl Terrain for PlannedBlocks<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        let sealed = self.plan.seals.iter().rfind(|seal| seal.cells.contains(&cell)).map(|seal| &seal.block);
        let mut around = self.plan.rooms.iter().rev().filter(|placed| placed.bounds().contains(cell));
        let block = sealed.cloned().or_else(|| {
            around.find_map(|placed| {
                let block = self.rooms[self.rooms.find(&placed.name)?].volume.blocks.get(placed.pose().local(cell))?;
                (!block.is_blank()).then(|| block.turned(placed.rotation))
            })
        });
        block.map_or_else(Footing::default, |block| Footing::of(&block))
    }
}

impl Plan {
    /// A warning if the game will not leave a new player at the spawn.
    pub fn unkept_spawn(&self, rooms: &Rooms) -> Option<Diagnostic> {
        let cell = self.spawn.filter(|cell| !spawn::is_kept(&PlannedBlocks { plan: self, rooms }, *cell))?;
        let message =
            format!("the game will move a new player away from the spawn at {cell}, and from every cell near it");
        Some(Diagnostic::warning(message).help("leave a floor block there with two cells of plain air above it"))
    }

    /// Takes the nearest cell on foot that the game keeps. If there is none, the spawn stays.
    pub(crate) fn settle_spawn(&mut self, rooms: &Rooms) {
        let blocks = PlannedBlocks { plan: self, rooms };
        self.spawn = self.spawn.map(|wanted| spawn::nearest_kept(&blocks, wanted).unwrap_or(wanted));
    }
}
