//! The framed holes that can be seen from outside a room, whether doorways, windows or niches.

use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::movement::Footing;
use crate::minecraft::{BlockState, Grid};

/// A gap in one plane, with blocks all around it.
#[derive(Clone, Debug)]
pub struct Hole {
    /// Out of the room.
    pub facing: Facing,
    /// In order. Never empty.
    pub cells: Vec<Pos>,
    /// False for a gap in a wall that runs up to the top of the box.
    pub has_lintel: bool,
}

impl Hole {
    pub fn bounds(&self) -> Bounds {
        self.cells.iter().fold(Bounds::new(self.cells[0], Pos::ONE), |all, cell| {
            all.union(Bounds::new(*cell, Pos::ONE))
        })
    }

    pub fn contains(&self, cell: Pos) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

/// A room's blocks as a player meets them, with every door taken to open.
pub struct Shell {
    footings: Grid<Footing>,
    is_passable: Vec<bool>,
}

impl Shell {
    pub fn of(blocks: &Grid<BlockState>) -> Shell {
        let footings = blocks.map(|state| {
            let footing = Footing::of(state);
            Footing { opens: footing.opens || state.name().ends_with("_door"), ..footing }
        });
        Shell { is_passable: footings.per_cell(|footing| footing.is_passable()), footings }
    }

    /// With some more cells taken to open.
    pub fn with_open(mut self, cells: &[Pos]) -> Shell {
        cells.iter().for_each(|cell| self.is_passable[cell.index_in(self.footings.size)] = true);
        self
    }

    pub fn bounds(&self) -> Bounds {
        self.footings.bounds()
    }

    /// Air outside the box.
    pub fn footing(&self, cell: Pos) -> Footing {
        self.footings.get(cell).copied().unwrap_or_default()
    }

    pub fn is_passable(&self, cell: Pos) -> bool {
        !self.bounds().contains(cell) || self.is_passable[cell.index_in(self.footings.size)]
    }

    /// The cells that follow `cell` in a direction, up to the edge of the box.
    pub fn ray(&self, cell: Pos, facing: Facing) -> impl Iterator<Item = Pos> + Clone + use<> {
        let bounds = self.bounds();
        (1..)
            .map(move |far| cell + facing.step() * far)
            .take_while(move |cell| bounds.contains(*cell))
    }

    /// The outermost hole along each line of sight.
    pub fn holes(&self) -> Vec<Hole> {
        Facing::ALL.into_iter().flat_map(|facing| self.holes_facing(facing)).collect()
    }

    /// Looks in from one side, a plane at a time, along the lines of sight that nothing has ended
    /// yet.
    fn holes_facing(&self, facing: Facing) -> Vec<Hole> {
        let axis = facing.axis();
        let size = self.footings.size;
        let mut plane = self.bounds();
        plane.size[axis] = 1;
        plane.min[axis] = if facing.step()[axis] > 0 { size[axis] - 1 } else { 0 };
        let mut holes = Vec::new();
        let mut sights = Vec::from_iter(plane.cells());
        // A wall with no lintel shows the same gap in each of its planes.
        let mut was_gap = vec![false; plane.size.cell_count()];
        while !sights.is_empty() && self.bounds().contains(plane.min) {
            sights.retain(|cell| self.is_passable(*cell));
            let index = |cell: Pos| (cell - plane.min).index_in(plane.size);
            let mut is_in_sight = vec![false; plane.size.cell_count()];
            let mut is_seen = vec![false; plane.size.cell_count()];
            sights.iter().for_each(|cell| is_in_sight[index(*cell)] = true);
            for start in &sights {
                let Some(hole) = self.gap(*start, facing, plane, &mut is_seen) else { continue };
                let in_sight = hole.cells.iter().filter(|cell| is_in_sight[index(**cell)]).count();
                if self.ends_sight(&hole) {
                    hole.cells.iter().for_each(|cell| is_in_sight[index(*cell)] = false);
                }
                let is_repeat =
                    !hole.has_lintel && hole.cells.iter().any(|cell| was_gap[index(*cell)]);
                if 2 * in_sight >= hole.cells.len() && !is_repeat {
                    hole.cells.iter().for_each(|cell| was_gap[index(*cell)] = true);
                    holes.push(hole);
                }
            }
            sights.retain(|cell| is_in_sight[index(*cell)]);
            sights.iter_mut().for_each(|cell| *cell = *cell - facing.step());
            plane = plane.moved(-facing.step());
        }
        holes
    }

    /// A doorway may still lie at the back of a yard, and a hatch within a parapet.
    fn ends_sight(&self, hole: &Hole) -> bool {
        let goes_on =
            hole.cells.iter().filter(|cell| self.is_passable(**cell - hole.facing.step())).count();
        hole.has_lintel && (!hole.facing.is_vertical() || 2 * goes_on >= hole.cells.len())
    }

    /// The passable cells of a plane that join `start`, unless they were seen before or are the air
    /// around the room.
    fn gap(&self, start: Pos, facing: Facing, plane: Bounds, is_seen: &mut [bool]) -> Option<Hole> {
        let mut is_new = |cell: Pos| {
            !std::mem::replace(&mut is_seen[(cell - plane.min).index_in(plane.size)], true)
        };
        let mut cells = vec![Some(start).filter(|start| is_new(*start))?];
        let mut has_lintel = true;
        let mut has_sides = true;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            for side in facing.sideways() {
                match cell + side.step() {
                    near if plane.contains(near) => {
                        cells.extend((self.is_passable(near) && is_new(near)).then_some(near))
                    }
                    _ if side == Facing::Up => has_lintel = false,
                    _ => has_sides = false,
                }
            }
            next += 1;
        }
        has_sides.then(|| {
            cells.sort_unstable();
            Hole { facing, cells, has_lintel }
        })
    }

    /// Which way a door in this cell leads out: as the hole that it is in does, or else by the
    /// shortest clear line.
    pub fn way_out(&self, cell: Pos, holes: &[Hole]) -> Facing {
        let is_framed =
            |facing| holes.iter().any(|hole| hole.facing == facing && hole.contains(cell));
        let rank = |facing: &Facing| {
            let is_blocked = self.ray(cell, *facing).any(|ahead| !self.is_passable(ahead));
            (!is_framed(*facing), is_blocked, self.ray(cell, *facing).count())
        };
        Facing::ALL.into_iter().min_by_key(rank).unwrap_or(Facing::North)
    }
}

/// The cells of chains that hang side by side. A player fits between two of them, though not
/// between one and a wall.
pub(super) fn curtains(blocks: &Grid<BlockState>) -> Vec<Pos> {
    let hangs = |block: &BlockState| {
        block.name().ends_with("chain") && block.get("axis").is_none_or(|axis| axis == "y")
    };
    if !blocks.palette.iter().any(hangs) {
        return Vec::new();
    }
    let chains = blocks.map(hangs);
    let is_chain = |cell: Pos| chains.get(cell) == Some(&true);
    let has_neighbour =
        |cell: &Pos| Facing::HORIZONTAL.iter().any(|side| is_chain(*cell + side.step()));
    blocks.bounds().cells().filter(|cell| is_chain(*cell)).filter(has_neighbour).collect()
}
