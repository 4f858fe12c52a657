//! A plan's spawn: the room that holds it, and a cell in which the game leaves the player.

use super::{Plan, Seal};
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;
use crate::minecraft::movement::{Footing, Terrain};
use crate::minecraft::spawn;
use crate::pack::Rooms;

/// A plan's blocks, looked up one at a time.
struct PlannedBlocks<'a> {
    plan: &'a Plan,
    rooms: &'a Rooms,
    seals: Vec<Seal>,
}

impl Terrain for PlannedBlocks<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        if let Some(seal) = self.seals.iter().rfind(|seal| seal.cells.contains(&cell)) {
            return Footing::of(&seal.block);
        }
        let mut around =
            self.plan.rooms.iter().rev().filter(|placed| placed.bounds().contains(cell));
        let footing = around.find_map(|placed| {
            let block = self.rooms[placed.id].volume.blocks.get(placed.pose().local(cell))?;
            (!block.is_blank()).then(|| Footing::of(block).turned(placed.rotation))
        });
        footing.unwrap_or_default()
    }
}

impl Plan {
    /// The index of the room that the spawn is in or just above, and its cell there.
    pub(crate) fn spawn_in_room(&self, rooms: &Rooms) -> Option<(usize, Pos)> {
        let spawn = self.spawn?;
        let holds =
            |(index, cell): &(usize, Pos)| rooms[self.rooms[*index].id].hull().covers(*cell);
        let near = self
            .rooms
            .iter()
            .enumerate()
            .filter(|(_, placed)| placed.bounds().grown(1).contains(spawn));
        near.map(|(index, placed)| (index, placed.pose().local(spawn))).find(holds)
    }

    /// A warning if the game will not leave a new player at the spawn.
    pub fn unkept_spawn(&self, rooms: &Rooms) -> Option<Diagnostic> {
        let cell = self.spawn.filter(|cell| !spawn::is_kept(&self.blocks(rooms), *cell))?;
        let message = format!(
            "the game will move a new player away from the spawn at {cell}, and from every cell near it"
        );
        let warning = Diagnostic::warning(message)
            .help("leave a floor block there with two cells of plain air above it");
        let holder = self.rooms.iter().find(|placed| placed.bounds().contains(cell));
        Some(
            holder.into_iter().fold(warning, |warning, placed| {
                warning.in_file(&rooms[placed.id].files.schematic)
            }),
        )
    }

    /// Moves the spawn to the nearest cell on foot that the game keeps. If there is none, it stays.
    pub(crate) fn settle_spawn(&mut self, rooms: &Rooms) {
        self.spawn = self
            .spawn
            .map(|wanted| spawn::nearest_kept(&self.blocks(rooms), wanted).unwrap_or(wanted));
    }

    /// Puts the spawn on the kept cell of a room that is nearest to the middle of its floor.
    pub(super) fn spawn_in_middle_of(&mut self, index: usize, rooms: &Rooms) {
        let bounds = self.rooms[index].bounds();
        let middle = bounds.min + Pos::new(bounds.size.x / 2, 0, bounds.size.z / 2);
        let blocks = self.blocks(rooms);
        // Columns are tried in rings, since a landscape has far too many cells to try them all.
        let ring = |radius: i32| {
            let square = (-radius..=radius)
                .flat_map(move |z| (-radius..=radius).map(move |x| Pos::new(x, 0, z)));
            square.filter(move |offset| offset.x.abs().max(offset.z.abs()) == radius)
        };
        let room = &rooms[self.rooms[index].id];
        let is_empty = |cell| {
            room.volume
                .blocks
                .get(self.rooms[index].pose().local(cell))
                .is_none_or(|it| it.is_nothing())
        };
        let lowest_kept = |offset: Pos| {
            let column = (1..=bounds.size.y).map(|y| middle + offset + Pos::UP * y);
            column
                .filter(|cell| is_empty(*cell) && !is_empty(*cell - Pos::UP))
                .find(|cell| spawn::is_kept(&blocks, *cell))
        };
        let rings = (0..=bounds.size.x.max(bounds.size.z) / 2)
            .step_by(3)
            .map(|inner| (inner..inner + 3).flat_map(ring));
        let mut best = rings.filter_map(|offsets| {
            offsets
                .filter_map(lowest_kept)
                .min_by_key(|cell| cell.manhattan(middle) + (cell.y - middle.y) as u32)
        });
        self.spawn = Some(best.next().unwrap_or(middle));
    }

    fn blocks<'a>(&'a self, rooms: &'a Rooms) -> PlannedBlocks<'a> {
        PlannedBlocks { plan: self, rooms, seals: self.seals().collect() }
    }
}
