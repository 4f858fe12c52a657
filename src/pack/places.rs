//! The places in a room where a player can stay, and the moves between them.

use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Room;
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::movement::{Body, Footing, Hold, Stance, Terrain};
use crate::minecraft::{BlockState, Grid};

/// A room alone. All is solid around it, except for the sky if it has no roof, and for its shafts, which carry on.
#[derive(Debug)]
pub struct Ground {
    footings: Grid<Footing>,
    shafts: FxHashSet<Pos>,
    /// The cells above holes in the floor. What happens to a player there depends on what is put under them.
    brinks: FxHashSet<Pos>,
}

/// Each move's weight is its length in blocks.
#[derive(Debug, Default)]
pub struct Places {
    pub graph: DiGraph<Stance, u32>,
    at: FxHashMap<Pos, NodeIndex>,
}

impl Terrain for Ground {
    fn footing(&self, cell: Pos) -> Footing {
        let end = || Pos { y: cell.y.clamp(0, self.footings.size.y - 1), ..cell };
        let in_shaft = || self.footings.get(Some(end()).filter(|end| self.shafts.contains(end))?);
        *self.footings.get(cell).or_else(in_shaft).unwrap_or(&Footing::SOLID)
    }
}

impl Ground {
    pub fn of(room: &Room) -> Ground {
        let (blocks, hull) = (&room.volume.blocks, room.hull());
        // An iron door counts as one that opens if the room has something to open it with.
        let is_switch =
            |state: &BlockState| ["button", "lever", "pressure_plate"].iter().any(|end| state.name().ends_with(end));
        let has_switch = blocks.palette.iter().any(is_switch);
        let mut footings = blocks.map(|state| {
            let footing = Footing::of(state);
            Footing { opens: footing.opens || has_switch && state.name().ends_with("door"), ..footing }
        });
        // The air around the room is no place to walk, or a recessed door would lead out into it.
        let (solid, sky) = (footings.palette.len() as u16, (footings.palette.len() + 1) as u16);
        footings.palette.extend([Footing::SOLID, Footing::default()]);
        footings
            .cells
            .iter_mut()
            .zip(hull.outside_air())
            .filter(|(_, is_outside)| *is_outside)
            .for_each(|(id, _)| *id = solid);
        footings.size.y += hull.sky_height();
        footings.cells.resize(footings.size.cell_count(), sky);

        let holes = |facing: Facing| {
            let openings = room.doors().iter().zip(&hull.openings).filter(move |(door, _)| door.facing == facing);
            openings.flat_map(|(_, opening)| opening.cells.iter().copied())
        };
        let shafts = holes(Facing::Up).chain(holes(Facing::Down)).collect();
        Ground { footings, shafts, brinks: holes(Facing::Down).map(|cell| cell + Pos::UP).collect() }
    }

    /// Where a player who is put in a cell ends up.
    pub fn landing(&self, cell: Pos) -> Option<Stance> {
        self.fall(Body::PLAYER.stance(self, cell)?)
    }

    fn fall(&self, mut stance: Stance) -> Option<Stance> {
        while stance.hold == Hold::Falling && !self.brinks.contains(&stance.cell) && stance.cell.y >= 0 {
            stance = Body::PLAYER.stance(self, stance.cell - Pos::UP)?;
        }
        Bounds::of_size(self.footings.size).contains(stance.cell).then_some(stance)
    }
}

impl Places {
    /// Every place that can be reached from some first ones.
    pub fn explore(ground: &Ground, firsts: impl Iterator<Item = Stance>) -> Places {
        let mut places = Places::default();
        firsts.for_each(|stance| _ = places.add(stance));
        for next in (0..).map(NodeIndex::new) {
            let Some(&from) = places.graph.node_weight(next) else { break };
            Body::PLAYER.moves(ground, from, |to| {
                if let Some(to) = ground.fall(to).filter(|to| to.cell != from.cell) {
                    let place = places.add(to);
                    places.graph.add_edge(next, place, from.cell.manhattan(to.cell));
                }
            });
        }
        places
    }

    fn add(&mut self, stance: Stance) -> NodeIndex {
        *self.at.entry(stance.cell).or_insert_with(|| self.graph.add_node(stance))
    }

    pub fn at(&self, cell: Pos) -> Option<NodeIndex> {
        self.at.get(&cell).copied()
    }

    /// The length in blocks of the shortest walk between the places nearest to two cells.
    pub fn distance(&self, from: Pos, to: Pos) -> Option<u32> {
        let nearest = |cell: Pos| self.graph.node_indices().min_by_key(|place| self.graph[*place].cell.manhattan(cell));
        let goal = nearest(to)?;
        dijkstra(&self.graph, nearest(from)?, Some(goal), |edge| *edge.weight()).get(&goal).copied()
    }
}
