//! A room's shape as a vessel: its doorways, and the air that it encloses once they are plugged.

use std::collections::{BTreeMap, BTreeSet};

use super::Door;
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::movement::Footing;
use crate::minecraft::{BlockState, Grid};

/// How high a doorway with no lintel is taken to be.
const OPEN_DOORWAY_HEIGHT: i32 = 3;
/// The layers above the box of a room with no roof that a player may need, to stand and to jump.
const SKY_HEIGHT: i32 = 3;

#[derive(Clone, Debug)]
pub struct Hull {
    size: Pos,
    cells: Vec<Cell>,
    /// One for each door.
    pub openings: Vec<Opening>,
    /// Whether the air behind a door reaches the void, as in a room with no roof. Its inside is then its whole box.
    pub is_open: bool,
    has_sky: bool,
}

/// The hole that a door stands for, in the door's own plane.
#[derive(Clone, Debug)]
pub struct Opening {
    /// None if the door is in solid wall.
    pub cells: Vec<Pos>,
    /// Cells beside it that are open to the void, as when a door is marked a block outside its wall. They are sealed
    /// whenever the door is used.
    pub gaps: Vec<Pos>,
    /// The other doors that lie in the same hole. Only one of them can be used.
    pub twins: Vec<usize>,
    /// The block of the surrounding wall.
    pub wall: BlockState,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    is_block: bool,
    is_passable: bool,
    /// Air flows through it.
    is_permeable: bool,
    is_outside: bool,
}

impl Hull {
    pub fn of(blocks: &Grid<BlockState>, doors: &[Door]) -> Hull {
        let cells = blocks.per_cell(|state| {
            let footing = Footing::of(state);
            let is_permeable = footing.is_passable() && !footing.opens;
            Cell { is_block: !state.is_blank(), is_passable: footing.is_passable(), is_permeable, is_outside: false }
        });
        let mut hull = Hull { size: blocks.size, cells, openings: Vec::new(), is_open: false, has_sky: false };
        let mut holes: Vec<Vec<Pos>> = doors.iter().map(|door| hull.hole_in_plane(door)).collect();
        hull.flood_outside(&holes);
        let is_enclosed = |hull: &Hull, cell| hull.cell(cell).is_some_and(|cell| !cell.is_outside && cell.is_passable);

        // A hole with no frame spreads over the air around the room. Only the part that leads inside is the doorway.
        let mut was_trimmed = false;
        for (door, hole) in doors.iter().zip(&mut holes).filter(|(door, hole)| hull.reaches_rim(door, hole)) {
            let leads_in = |cell: &&Pos| is_enclosed(&hull, **cell - door.facing.step());
            let doorway: Vec<Pos> = hole.iter().filter(leads_in).copied().collect();
            *hole = if doorway.is_empty() { hull.open_doorway(door, hole) } else { doorway };
            was_trimmed = true;
        }
        if was_trimmed {
            hull.flood_outside(&holes);
        }

        let leaks = |(door, hole): (&Door, &Vec<Pos>)| {
            hole.iter().any(|cell| hull.cell(*cell - door.facing.step()).is_none_or(|behind| behind.is_outside))
        };
        hull.is_open = doors.iter().zip(&holes).any(leaks);
        let has_blocks = hull.cells.iter().any(|cell| cell.is_block);
        if hull.is_open || !has_blocks {
            hull.cells.iter_mut().for_each(|cell| cell.is_outside = !has_blocks);
        }
        let top = &hull.cells[Pos::new(0, hull.size.y - 1, 0).index_in(hull.size)..];
        let is_roofless =
            top.iter().any(|cell| cell.is_permeable) && doors.iter().all(|door| door.facing != Facing::Up);
        hull.has_sky = hull.is_open && has_blocks && is_roofless;
        hull.openings = (0..doors.len()).map(|door| hull.opening(blocks, doors, &holes, door)).collect();
        hull
    }

    fn opening(&self, blocks: &Grid<BlockState>, doors: &[Door], holes: &[Vec<Pos>], number: usize) -> Opening {
        let (door, cells) = (&doors[number], holes[number].clone());
        let own = BTreeSet::from_iter(cells.iter().copied());
        let beside =
            BTreeSet::from_iter(cells.iter().flat_map(|cell| door.facing.sideways().map(|side| *cell + side.step())));
        let is_gap = |cell: &&Pos| self.cell(**cell).is_some_and(|cell| cell.is_outside && !cell.is_block);
        let is_twin = |other: &usize| {
            *other != number
                && doors[*other].facing == door.facing
                && holes[*other].iter().any(|cell| own.contains(cell))
        };
        Opening {
            gaps: beside.difference(&own).filter(is_gap).copied().collect(),
            twins: (0..doors.len()).filter(is_twin).collect(),
            wall: wall_block(blocks, door, &cells),
            cells,
        }
    }

    pub(super) fn sky_height(&self) -> i32 {
        if self.has_sky { SKY_HEIGHT } else { 0 }
    }

    /// Whether a cell is just above a room that has no roof.
    pub(super) fn is_sky(&self, cell: Pos) -> bool {
        Bounds::new(Pos::UP * self.size.y, Pos { y: self.sky_height(), ..self.size }).contains(cell)
    }

    /// For each cell, whether it is air that the room does not enclose.
    pub(super) fn outside_air(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().map(|cell| cell.is_outside && !cell.is_block)
    }

    /// Whether a cell holds one of the room's blocks, or air that it encloses.
    pub fn claims(&self, cell: Pos) -> bool {
        self.cell(cell).is_some_and(|cell| cell.is_block || !cell.is_outside)
    }

    /// Whether a neighbour's opening may give onto a cell without reaching the void.
    pub fn covers(&self, cell: Pos) -> bool {
        let is_over_air = || self.is_sky(cell) && self.is_passable(Pos { y: self.size.y - 1, ..cell });
        self.cell(cell).map_or_else(is_over_air, |cell| !cell.is_outside)
    }

    /// Whether a cell holds a block that stops a player.
    pub fn blocks(&self, cell: Pos) -> bool {
        self.cell(cell).is_some_and(|cell| !cell.is_passable)
    }

    pub(super) fn with_void_outside(&self, blocks: &Grid<BlockState>) -> Grid<BlockState> {
        let mut blocks = blocks.clone();
        let void = blocks.palette.len() as u16;
        blocks.palette.push(BlockState::structure_void());
        blocks
            .cells
            .iter_mut()
            .zip(self.outside_air())
            .filter(|(_, is_outside)| *is_outside)
            .for_each(|(id, _)| *id = void);
        blocks
    }

    fn cell(&self, cell: Pos) -> Option<Cell> {
        Bounds::of_size(self.size).contains(cell).then(|| self.cells[cell.index_in(self.size)])
    }

    fn is_passable(&self, cell: Pos) -> bool {
        self.cell(cell).is_some_and(|cell| cell.is_passable)
    }

    fn hole_in_plane(&self, door: &Door) -> Vec<Pos> {
        // Some builders mark the sill rather than the air above it.
        let rise = Pos::UP * i32::from(!door.facing.is_vertical());
        if let Some(start) = [door.cell, door.cell + rise].into_iter().find(|cell| self.is_passable(*cell)) {
            return self.spread_in_plane(door, vec![start]);
        }
        // A post, a pole or a step may stand in the very cell. The framed holes next to it are then the opening.
        let near = door.facing.sideways().map(|side| door.cell + side.step()).chain([door.cell + rise * 2]);
        let near = near.flat_map(|cell| [cell, cell + rise]).filter(|cell| self.is_passable(*cell));
        let holes =
            near.map(|start| self.spread_in_plane(door, vec![start])).filter(|hole| !self.reaches_rim(door, hole));
        Vec::from_iter(BTreeSet::from_iter(holes.flatten()))
    }

    fn spread_in_plane(&self, door: &Door, mut hole: Vec<Pos>) -> Vec<Pos> {
        let mut seen: rustc_hash::FxHashSet<Pos> = hole.iter().copied().collect();
        let mut next = 0;
        while let Some(&cell) = hole.get(next) {
            let around = door.facing.sideways().map(|side| cell + side.step());
            hole.extend(around.filter(|near| self.is_passable(*near) && seen.insert(*near)));
            next += 1;
        }
        hole.sort();
        hole
    }

    fn reaches_rim(&self, door: &Door, hole: &[Pos]) -> bool {
        hole.iter().any(|cell| door.facing.sideways().any(|side| self.cell(*cell + side.step()).is_none()))
    }

    /// In the open air, a doorway is as wide as the gap that the door stands in, and as high as the walls beside it.
    fn open_doorway(&self, door: &Door, hole: &[Pos]) -> Vec<Pos> {
        if door.facing.is_vertical() {
            return hole.to_vec();
        }
        let row = |middle: Pos| {
            let outward = |side: Facing| (1..).map(move |far| middle + side.step() * far);
            let arms = door.facing.sideways().filter(|side| !side.is_vertical());
            Vec::from_iter(
                arms.flat_map(|side| outward(side).take_while(|cell| self.is_passable(*cell))).chain([middle]),
            )
        };
        let middles = (0..self.size.y).map(|rise| (rise, door.cell + Pos::UP * rise));
        let rows =
            middles.filter(|(_, middle)| hole.binary_search(middle).is_ok()).map(|(rise, middle)| (rise, row(middle)));
        rows.take_while(|(rise, row)| *rise < OPEN_DOORWAY_HEIGHT || !self.reaches_rim(door, row))
            .flat_map(|(_, row)| row)
            .collect()
    }

    /// Marks the air that the void reaches while `plugs` are closed.
    fn flood_outside(&mut self, plugs: &[Vec<Pos>]) {
        let size = self.size;
        let mut unvisited: Vec<bool> = self.cells.iter().map(|cell| cell.is_permeable).collect();
        plugs.iter().flatten().for_each(|cell| unvisited[cell.index_in(size)] = false);
        self.cells.iter_mut().for_each(|cell| cell.is_outside = false);
        let mut pending = Vec::new();
        let mut visit = |cell: Pos, pending: &mut Vec<Pos>| {
            if Bounds::of_size(size).contains(cell) && std::mem::take(&mut unvisited[cell.index_in(size)]) {
                self.cells[cell.index_in(size)].is_outside = true;
                pending.push(cell);
            }
        };
        for facing in Facing::ALL {
            let mut face = Bounds::of_size(size);
            face.min[facing.axis()] = facing.step()[facing.axis()].max(0) * (size[facing.axis()] - 1);
            face.size[facing.axis()] = 1;
            face.cells().for_each(|cell| visit(cell, &mut pending));
        }
        while let Some(cell) = pending.pop() {
            Facing::ALL.into_iter().for_each(|facing| visit(cell + facing.step(), &mut pending));
        }
    }
}

/// The commonest plain cube around an opening, or failing that in the room. The floor counts for less than the jambs.
fn wall_block(blocks: &Grid<BlockState>, door: &Door, opening: &[Pos]) -> BlockState {
    let mut votes: BTreeMap<&BlockState, u32> = BTreeMap::new();
    for (cell, side) in opening.iter().flat_map(|cell| door.facing.sideways().map(move |side| (*cell, side))) {
        if let Some(block) = blocks.get(cell + side.step()) {
            *votes.entry(block).or_default() += if side == Facing::Down { 1 } else { 3 };
        }
    }
    let around = votes.into_iter().filter(|(block, _)| can_seal(block)).max_by_key(|(_, votes)| *votes);
    let anywhere = || blocks.palette.iter().find(|block| can_seal(block));
    around.map(|(block, _)| block).or_else(anywhere).cloned().unwrap_or_else(|| BlockState::new("stone_bricks", []))
}

/// A seal must not fall, decay, melt or need data of its own.
fn can_seal(block: &BlockState) -> bool {
    #[rustfmt::skip]
    const UNFIT_ENDINGS: &[&str] = &[
        "sand", "gravel", "powder", "leaves", "tnt", "spawner", "barrel", "shulker_box", "furnace", "smoker", "jigsaw",
        "dispenser", "dropper", "command_block", "structure_block", "jukebox", "beacon", "vault", "crafter",
    ];
    let name = block.name();
    Footing::of(block).shape.is_cube && name != "ice" && !UNFIT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
