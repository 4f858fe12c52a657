//! A room's shape as a vessel: its doorways, and the air that it encloses once they are plugged.

use std::collections::{BTreeMap, BTreeSet};

use super::holes::curtains;
use super::switches::switched_trapdoors;
use super::{Door, Hole, Shell};
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::movement::Footing;
use crate::minecraft::{BlockState, Grid};

/// How high a doorway with no lintel is taken to be.
const OPEN_DOORWAY_HEIGHT: i32 = 3;
/// The layers above the box of a room with no roof that a player may need, to stand and to jump.
const SKY_HEIGHT: i32 = 3;
/// A larger hole in the top of a room is no skylight: the room has no roof.
const MAX_SKYLIGHT: usize = 16;

/// Which cells of a room's box belong to it, and the opening of each door.
#[derive(Clone, Debug)]
pub struct Hull {
    size: Pos,
    cells: Vec<Cell>,
    /// One for each door.
    pub openings: Vec<Opening>,
    /// The windows and other framed holes that join its inside to the void and have no door.
    pub(crate) holes: Vec<Hole>,
    /// Whether the air behind a door reaches the void by some other way, as in a room with no roof.
    /// Its inside is then its whole box.
    pub is_open: bool,
    has_sky: bool,
}

/// The hole that a door stands for, in the door's own plane.
#[derive(Clone, Debug)]
pub struct Opening {
    /// None if the door is in solid wall.
    pub cells: Vec<Pos>,
    /// Cells beside it that are open to the void, as when a door is marked a block outside its
    /// wall. They are sealed whenever the door is used.
    pub gaps: Vec<Pos>,
    /// The other doors that lie in the same hole. Only one of them can be used.
    pub twins: Vec<usize>,
    /// The block of the surrounding wall.
    pub wall: BlockState,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    is_block: bool,
    /// Air, or something that a player gets through, such as a torch or a door.
    is_passable: bool,
    is_outside: bool,
}

impl Hull {
    pub(super) fn of(blocks: &Grid<BlockState>, doors: &[Door]) -> Hull {
        let mut cells = blocks.per_cell(|state| Cell {
            is_block: !state.is_blank(),
            is_passable: Footing::of(state).is_passable(),
            is_outside: false,
        });
        let hidden_gaps = [switched_trapdoors(blocks), curtains(blocks)].concat();
        hidden_gaps.iter().for_each(|cell| cells[cell.index_in(blocks.size)].is_passable = true);
        let mut hull = Hull {
            size: blocks.size,
            cells,
            openings: Vec::new(),
            holes: Vec::new(),
            is_open: false,
            has_sky: false,
        };
        let in_planes = Vec::from_iter(doors.iter().map(|door| hull.hole_in_plane(door)));
        let mut doorways = hull.enclose(doors, &in_planes);
        // One window must not make a hall part of the void, so the other holes are plugged too.
        if hull.leaks(doors, &doorways) {
            hull.holes = hull.holes_without_doors(
                &Shell::of(blocks).with_open(&hidden_gaps),
                doors,
                &doorways,
            );
            doorways = hull.enclose(doors, &in_planes);
        }

        // With no door to tell inside from outside by, it is safer to hollow out too much than too
        // little.
        hull.is_open = doors.is_empty() || hull.leaks(doors, &doorways);
        let has_blocks = hull.cells.iter().any(|cell| cell.is_block);
        if hull.is_open || !has_blocks {
            hull.cells.iter_mut().for_each(|cell| cell.is_outside = !has_blocks);
        }
        let top = &hull.cells[Pos::new(0, hull.size.y - 1, 0).index_in(hull.size)..];
        let is_roofless = top.iter().any(|cell| cell.is_passable)
            && doors.iter().all(|door| door.facing != Facing::Up);
        hull.has_sky = hull.is_open && has_blocks && is_roofless;
        hull.openings =
            (0..doors.len()).map(|door| hull.opening(blocks, doors, &doorways, door)).collect();
        hull
    }

    /// Marks the outside, with the doors and `holes` plugged. Gives the part of each door's hole
    /// that is a doorway.
    fn enclose(&mut self, doors: &[Door], in_planes: &[Vec<Pos>]) -> Vec<Vec<Pos>> {
        let mut doorways = in_planes.to_vec();
        self.flood_outside(&doorways);
        // A hole with no frame spreads over the air around the room. Only the part that leads
        // inside is the doorway.
        let mut was_trimmed = false;
        for (door, hole) in
            doors.iter().zip(&mut doorways).filter(|(door, hole)| self.reaches_rim(door, hole))
        {
            let is_enclosed =
                |cell| self.cell(cell).is_some_and(|cell| !cell.is_outside && cell.is_passable);
            let doorway = Vec::from_iter(
                hole.iter().copied().filter(|cell| is_enclosed(*cell - door.facing.step())),
            );
            *hole = if doorway.is_empty() { self.open_doorway(door, hole) } else { doorway };
            was_trimmed = true;
        }
        if was_trimmed {
            self.flood_outside(&doorways);
        }
        doorways
    }

    fn leaks(&self, doors: &[Door], doorways: &[Vec<Pos>]) -> bool {
        behind(doors, doorways).any(|cell| self.cell(cell).is_none_or(|behind| behind.is_outside))
    }

    /// The framed holes, other than doorways, at which the air behind the doors ends.
    fn holes_without_doors(
        &self,
        shell: &Shell,
        doors: &[Door],
        doorways: &[Vec<Pos>],
    ) -> Vec<Hole> {
        let is_a_doors = |hole: &Hole| {
            doors.iter().zip(doorways).any(|(door, cells)| {
                // The mouth of an alcove that a door lies in is that door's too.
                let porch = cells
                    .iter()
                    .flat_map(|cell| shell.ray(*cell, door.facing))
                    .filter(|_| door.facing == hole.facing);
                cells.iter().copied().chain(porch).any(|cell| hole.contains(cell))
            })
        };
        let mut holes = shell.holes();
        holes.retain(|hole| {
            hole.has_lintel
                && (hole.facing != Facing::Up || hole.cells.len() <= MAX_SKYLIGHT)
                && !is_a_doors(hole)
        });

        let plugs = doorways.iter().chain(holes.iter().map(|hole| &hole.cells)).flatten().copied();
        let is_inside = self.flood(behind(doors, doorways), plugs);
        let borders_inside = |cell: &Pos| {
            let mut around = Facing::ALL.into_iter().map(|side| *cell + side.step());
            around.any(|next| self.cell(next).is_some() && is_inside[next.index_in(self.size)])
        };
        holes.retain(|hole| hole.cells.iter().any(borders_inside));
        holes
    }

    fn opening(
        &self,
        blocks: &Grid<BlockState>,
        doors: &[Door],
        holes: &[Vec<Pos>],
        number: usize,
    ) -> Opening {
        let door = &doors[number];
        let cells = holes[number].clone();
        let own = BTreeSet::from_iter(cells.iter().copied());
        let beside = BTreeSet::from_iter(
            cells.iter().flat_map(|cell| door.facing.sideways().map(|side| *cell + side.step())),
        );
        let is_gap =
            |cell: &&Pos| self.cell(**cell).is_some_and(|cell| cell.is_outside && !cell.is_block);
        let is_twin = |other: &usize| {
            *other != number
                && doors[*other].facing == door.facing
                && holes[*other].iter().any(|cell| own.contains(cell))
        };
        Opening {
            gaps: beside.difference(&own).filter(is_gap).copied().collect(),
            twins: (0..doors.len()).filter(is_twin).collect(),
            wall: wall_block(blocks, door.facing, &cells),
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
        let is_over_air =
            || self.is_sky(cell) && self.is_passable(Pos { y: self.size.y - 1, ..cell });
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

    pub(super) fn is_passable(&self, cell: Pos) -> bool {
        self.cell(cell).is_some_and(|cell| cell.is_passable)
    }

    fn hole_in_plane(&self, door: &Door) -> Vec<Pos> {
        // Some builders mark the sill rather than the air above it.
        let rise = Pos::UP * i32::from(!door.facing.is_vertical());
        if let Some(start) =
            [door.cell, door.cell + rise].into_iter().find(|cell| self.is_passable(*cell))
        {
            return self.spread_in_plane(door, vec![start]);
        }
        // A post, a pole or a step may stand in the very cell. The framed holes next to it are then
        // the opening.
        let near = door
            .facing
            .sideways()
            .map(|side| door.cell + side.step())
            .chain([door.cell + rise * 2]);
        let near = near.flat_map(|cell| [cell, cell + rise]).filter(|cell| self.is_passable(*cell));
        let holes = near
            .map(|start| self.spread_in_plane(door, vec![start]))
            .filter(|hole| !self.reaches_rim(door, hole));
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
        hole.iter()
            .any(|cell| door.facing.sideways().any(|side| self.cell(*cell + side.step()).is_none()))
    }

    /// In the open air, a doorway is as wide as the gap that the door stands in, and as high as the
    /// walls beside it.
    fn open_doorway(&self, door: &Door, hole: &[Pos]) -> Vec<Pos> {
        if door.facing.is_vertical() {
            return hole.to_vec();
        }
        let row = |middle: Pos| {
            let outward = |side: Facing| (1..).map(move |far| middle + side.step() * far);
            let arms = door.facing.sideways().filter(|side| !side.is_vertical());
            Vec::from_iter(
                arms.flat_map(|side| outward(side).take_while(|cell| self.is_passable(*cell)))
                    .chain([middle]),
            )
        };
        let middles = (0..self.size.y).map(|rise| (rise, door.cell + Pos::UP * rise));
        let rows = middles
            .filter(|(_, middle)| hole.binary_search(middle).is_ok())
            .map(|(rise, middle)| (rise, row(middle)));
        rows.take_while(|(rise, row)| *rise < OPEN_DOORWAY_HEIGHT || !self.reaches_rim(door, row))
            .flat_map(|(_, row)| row)
            .collect()
    }

    /// Marks the air that the void reaches while the doorways and `holes` are closed.
    fn flood_outside(&mut self, doorways: &[Vec<Pos>]) {
        let size = self.size;
        let faces = Facing::ALL.into_iter().flat_map(|facing| {
            let mut face = Bounds::of_size(size);
            face.min[facing.axis()] =
                facing.step()[facing.axis()].max(0) * (size[facing.axis()] - 1);
            face.size[facing.axis()] = 1;
            face.cells()
        });
        let plugs =
            doorways.iter().chain(self.holes.iter().map(|hole| &hole.cells)).flatten().copied();
        let is_outside = self.flood(faces, plugs);
        self.cells
            .iter_mut()
            .zip(is_outside)
            .for_each(|(cell, is_outside)| cell.is_outside = is_outside);
    }

    /// For each cell, whether air gets to it from some first ones.
    fn flood(
        &self,
        firsts: impl Iterator<Item = Pos>,
        plugs: impl Iterator<Item = Pos>,
    ) -> Vec<bool> {
        let size = self.size;
        let mut is_unvisited = Vec::from_iter(self.cells.iter().map(|cell| cell.is_passable));
        plugs.for_each(|cell| is_unvisited[cell.index_in(size)] = false);
        let mut is_reached = vec![false; self.cells.len()];
        let mut pending = Vec::new();
        let mut visit = |cell: Pos, pending: &mut Vec<Pos>| {
            if Bounds::of_size(size).contains(cell)
                && std::mem::take(&mut is_unvisited[cell.index_in(size)])
            {
                is_reached[cell.index_in(size)] = true;
                pending.push(cell);
            }
        };
        firsts.for_each(|cell| visit(cell, &mut pending));
        while let Some(cell) = pending.pop() {
            Facing::ALL.into_iter().for_each(|facing| visit(cell + facing.step(), &mut pending));
        }
        is_reached
    }
}

/// The cells just inside each doorway.
fn behind<'a>(doors: &'a [Door], doorways: &'a [Vec<Pos>]) -> impl Iterator<Item = Pos> + 'a {
    doors
        .iter()
        .zip(doorways)
        .flat_map(|(door, cells)| cells.iter().map(|cell| *cell - door.facing.step()))
}

/// The commonest plain cube around an opening, or failing that in the room. The floor counts for
/// less than the jambs.
pub(super) fn wall_block(blocks: &Grid<BlockState>, facing: Facing, opening: &[Pos]) -> BlockState {
    let mut votes: BTreeMap<&BlockState, u32> = BTreeMap::new();
    for (cell, side) in
        opening.iter().flat_map(|cell| facing.sideways().map(move |side| (*cell, side)))
    {
        if let Some(block) = blocks.get(cell + side.step()) {
            *votes.entry(block).or_default() += if side == Facing::Down { 1 } else { 3 };
        }
    }
    let around =
        votes.into_iter().filter(|(block, _)| can_seal(block)).max_by_key(|(_, votes)| *votes);
    let anywhere = || blocks.palette.iter().find(|block| can_seal(block));
    around
        .map(|(block, _)| block)
        .or_else(anywhere)
        .cloned()
        .unwrap_or_else(|| BlockState::new("stone_bricks", []))
}

/// A seal must not fall, decay, melt or need data of its own.
fn can_seal(block: &BlockState) -> bool {
    #[rustfmt::skip]
    const UNFIT_ENDINGS: &[&str] = &[
        "sand", "gravel", "powder", "leaves", "tnt", "spawner", "barrel", "shulker_box", "furnace", "smoker", "jigsaw",
        "dispenser", "dropper", "command_block", "structure_block", "jukebox", "beacon", "vault", "crafter",
        "frosted_ice", "redstone_block",
    ];
    let name = block.name();
    Footing::of(block).shape.is_cube
        && name != "ice"
        && !UNFIT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
