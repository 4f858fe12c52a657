//! The places in a room where a player can stay, and the moves between them.

use petgraph::algo::{dijkstra, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Room;
use super::switches::IronDoors;
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::Grid;
use crate::minecraft::movement::{Body, Footing, Hold, Stance, Terrain};

/// How far from an iron door a move can begin and still depend on it.
const DOOR_INFLUENCE: i32 = 2;

/// A room alone, with its iron doors shut. All is solid around it, except for the sky if it has no
/// roof, and for its shafts, which carry on.
#[derive(Debug)]
pub struct RoomTerrain {
    footings: Grid<Footing>,
    pub iron_doors: IronDoors,
    shafts: FxHashSet<Pos>,
    /// The cells above holes in the floor. What happens to a player there depends on what is put
    /// under them.
    brinks: FxHashSet<Pos>,
}

/// The same with one iron door open.
struct Unlocked<'a> {
    ground: &'a RoomTerrain,
    door: usize,
}

/// Each move's weight is its length in blocks.
#[derive(Debug, Default)]
pub struct Places {
    pub graph: DiGraph<Stance, u32>,
    at: FxHashMap<Pos, NodeIndex>,
    /// The iron doors that a player at a place near to them can open.
    pub unlocked: FxHashSet<(NodeIndex, usize)>,
    /// The places before this have had their moves added.
    explored: usize,
}

impl Terrain for RoomTerrain {
    #[inline]
    fn footing(&self, cell: Pos) -> Footing {
        self.footings.get(cell).copied().unwrap_or_else(|| self.footing_outside(cell))
    }
}

impl Terrain for Unlocked<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        let footing = self.ground.footing(cell);
        Footing {
            opens: footing.opens || self.ground.iron_doors.at(cell) == Some(self.door),
            ..footing
        }
    }
}

impl RoomTerrain {
    /// `footings` are those of the room's own blocks, and `sealed` the cells that are walled up in
    /// every dungeon.
    pub fn new(
        room: &Room,
        mut footings: Grid<Footing>,
        mut iron_doors: IronDoors,
        sealed: impl Iterator<Item = Pos>,
    ) -> RoomTerrain {
        let hull = room.hull();
        let solid = footings.palette.len() as u16;
        let sky = solid + 1;
        footings.palette.extend([Footing::SOLID, Footing::default()]);
        // The air around the room is no place to walk, or a recessed door would lead out into it.
        let cells = footings.cells.iter_mut().zip(hull.outside_air());
        cells.filter(|(_, is_outside)| *is_outside).for_each(|(id, _)| *id = solid);
        for cell in sealed {
            footings.cells[cell.index_in(footings.size)] = solid;
            iron_doors.remove(cell);
        }
        footings.size.y += hull.sky_height();
        footings.cells.resize(footings.size.cell_count(), sky);

        let holes = |facing: Facing| {
            let openings = room
                .doors()
                .iter()
                .zip(&hull.openings)
                .filter(move |(door, _)| door.facing == facing);
            openings.flat_map(|(_, opening)| opening.cells.iter().copied())
        };
        let shafts = holes(Facing::Up).chain(holes(Facing::Down)).collect();
        RoomTerrain {
            footings,
            iron_doors,
            shafts,
            brinks: holes(Facing::Down).map(|cell| cell + Pos::UP).collect(),
        }
    }

    #[cold]
    fn footing_outside(&self, cell: Pos) -> Footing {
        let end = || Pos { y: cell.y.clamp(0, self.footings.size.y - 1), ..cell };
        let in_shaft = || self.footings.get(Some(end()).filter(|end| self.shafts.contains(end))?);
        in_shaft().copied().unwrap_or(Footing::SOLID)
    }

    /// Where a player who is put in a cell ends up.
    pub fn landing(&self, cell: Pos) -> Option<Stance> {
        self.fall(self, Body::EXPLORER.stance(self, cell)?)
    }

    fn fall(&self, terrain: &impl Terrain, mut stance: Stance) -> Option<Stance> {
        while stance.hold == Hold::Falling
            && !self.brinks.contains(&stance.cell)
            && stance.cell.y >= 0
        {
            stance = Body::EXPLORER.stance(terrain, stance.cell - Pos::UP)?;
        }
        Bounds::of_size(self.footings.size).contains(stance.cell).then_some(stance)
    }
}

impl Places {
    /// Every place that can be reached from some first ones.
    pub fn explore(ground: &RoomTerrain, firsts: impl Iterator<Item = Stance>) -> Places {
        let mut places = Places::default();
        firsts.for_each(|stance| _ = places.add(stance));
        places.spread(ground);
        // Each door that opens may bring a player to the switch of another.
        while !ground.iron_doors.doors.is_empty() && places.open_iron_doors(ground) {}
        places
    }

    fn spread(&mut self, ground: &RoomTerrain) {
        while self.explored < self.graph.node_count() {
            self.add_moves(ground, ground, NodeIndex::new(self.explored));
            self.explored += 1;
        }
    }

    fn add_moves(&mut self, ground: &RoomTerrain, terrain: &impl Terrain, place: NodeIndex) {
        let from = self.graph[place];
        Body::EXPLORER.moves(terrain, from, |to| {
            if let Some(to) = ground.fall(terrain, to).filter(|to| to.cell != from.cell) {
                let next = self.add(to);
                self.graph.add_edge(place, next, from.cell.manhattan(to.cell));
            }
        });
    }

    /// Opens each door from every side on which a player can walk to its switch and back. Says
    /// whether any opened.
    fn open_iron_doors(&mut self, ground: &RoomTerrain) -> bool {
        let unlocked_before = self.unlocked.len();
        let mut zone_of = vec![0; self.graph.node_count()];
        for (zone, members) in kosaraju_scc(&self.graph).into_iter().enumerate() {
            members.into_iter().for_each(|place| zone_of[place.index()] = zone);
        }
        for (number, door) in ground.iron_doors.doors.iter().enumerate() {
            let zone_at = |cell: &Pos| zone_of.get(self.at(*cell)?.index()).copied();
            let switch_zones = FxHashSet::from_iter(door.opened_from.iter().filter_map(zone_at));
            let known_places = self.graph.node_count();
            let has_switch = |place: NodeIndex| {
                zone_of.get(place.index()).is_some_and(|zone| switch_zones.contains(zone))
            };
            self.open_from(ground, number, has_switch);
            // What lies behind a lever's door, and can be entered no other way, is left through the
            // open door.
            if door.stays_open {
                self.open_from(ground, number, |place| place.index() >= known_places);
            }
        }
        self.unlocked.len() > unlocked_before
    }

    fn open_from(
        &mut self,
        ground: &RoomTerrain,
        door: usize,
        may_open: impl Fn(NodeIndex) -> bool,
    ) {
        for cell in
            Bounds::new(ground.iron_doors.doors[door].cell, Pos::ONE).grown(DOOR_INFLUENCE).cells()
        {
            if let Some(place) = self.at(cell).filter(|place| may_open(*place))
                && self.unlocked.insert((place, door))
            {
                self.add_moves(ground, &Unlocked { ground, door }, place);
            }
        }
        self.spread(ground);
    }

    fn add(&mut self, stance: Stance) -> NodeIndex {
        *self.at.entry(stance.cell).or_insert_with(|| self.graph.add_node(stance))
    }

    pub fn at(&self, cell: Pos) -> Option<NodeIndex> {
        self.at.get(&cell).copied()
    }

    /// The length in blocks of the shortest walk between the places nearest to two cells.
    pub fn distance(&self, from: Pos, to: Pos) -> Option<u32> {
        let nearest = |cell: Pos| {
            self.graph.node_indices().min_by_key(|place| self.graph[*place].cell.manhattan(cell))
        };
        let goal = nearest(to)?;
        dijkstra(&self.graph, nearest(from)?, Some(goal), |edge| *edge.weight()).get(&goal).copied()
    }
}
