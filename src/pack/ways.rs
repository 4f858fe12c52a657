//! Where a player can get to inside one room.
//!
//! A *zone* is a set of places that can all be reached from each other. A room has few, so a whole
//! dungeon is proved walkable on zones, without looking at its blocks again.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;

use super::escape::Escapes;
use super::holes::curtains;
use super::hull::wall_block;
use super::places::{Places, RoomTerrain};
use super::switches::IronDoors;
use super::{Hole, Room};
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::BlockState;
use crate::minecraft::movement::{Footing, Hold, Terrain};

/// How far behind an opening a neighbour's blocks can still change a move.
const THRESHOLD_DEPTH: i32 = 2;

/// A zone's number within its room. Every drop leads to a lower number.
pub type ZoneId = u32;
type Zones = BTreeSet<ZoneId>;

/// The ways through a room.
#[derive(Debug)]
pub struct Ways {
    pub(super) ground: RoomTerrain,
    places: Places,
    zone_of: Vec<ZoneId>,
    /// For each door, the cells in and just behind its opening.
    pub(super) thresholds: Vec<Vec<Pos>>,
    /// For each door and then for the spawn, the doors that a player can get to from it.
    passes: Vec<Vec<bool>>,
    /// For each door, whether a player who comes in by it can end up where no door and no boss can
    /// be reached.
    pits: Vec<bool>,
    /// The iron doors that a player in a zone can open.
    unlocked: BTreeSet<(ZoneId, usize)>,
    /// The openings that have no door and that a player could leave by. Every dungeon seals them.
    pub patches: Vec<Patch>,
    /// For each zone that has one, a cell from which a player can fall out of the room.
    pub edges: Vec<(ZoneId, Pos)>,
    /// A cell of each zone.
    pub zones: Vec<Pos>,
    /// The one-way moves between zones, in order.
    pub drops: Vec<(ZoneId, ZoneId)>,
    /// Where a player or boss that is put at the room's spawn ends up.
    pub spawn_zone: Option<ZoneId>,
    /// A free floor cell near the middle.
    pub centre: Pos,
}

/// Wall for an opening that has no door.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The block around the opening.
    pub block: BlockState,
    /// In order. Never empty.
    pub cells: Vec<Pos>,
}

impl Ways {
    pub(super) fn of(room: &Room) -> Ways {
        let blocks = &room.volume.blocks;
        let doors = room.doors().iter().zip(&room.hull().openings);
        let thresholds =
            Vec::from_iter(doors.map(|(door, opening)| threshold(door.facing, &opening.cells)));

        // Seal the ways out that have no door, since they change the ways within.
        let mut footings = blocks.map(Footing::of);
        let air = footings.palette.len() as u16;
        footings.palette.push(Footing::default());
        for cell in curtains(blocks) {
            footings.cells[cell.index_in(blocks.size)] = air;
        }
        let iron_doors = IronDoors::of(blocks, &footings);
        let marked = room.manifest.spawn.into_iter().flat_map(|cell| [cell, cell + Pos::UP]);
        let starts = Vec::from_iter(thresholds.iter().flatten().copied().chain(marked.clone()));
        let escapes = Escapes::find(room, &footings, &iron_doors, &starts);
        let holes = escapes.holes.iter().map(|number| &room.hull().holes[*number]);
        let patch = |hole: &Hole| Patch {
            block: wall_block(blocks, hole.facing, &hole.cells),
            cells: hole.cells.clone(),
        };
        let patches = Vec::from_iter(holes.map(patch));
        let ground = RoomTerrain::new(
            room,
            footings,
            iron_doors,
            patches.iter().flat_map(|patch| patch.cells.iter().copied()),
        );

        // Explore, and group the places into zones.
        let spawn = marked.into_iter().find_map(|cell| ground.landing(cell));
        let firsts = thresholds.iter().flatten().filter_map(|cell| ground.landing(*cell));
        let places = Places::explore(&ground, firsts.chain(spawn));
        let groups = kosaraju_scc(&places.graph);
        let mut zone_of = vec![0; places.graph.node_count()];
        for (zone, members) in (0..).zip(&groups) {
            members.iter().for_each(|place| zone_of[place.index()] = zone);
        }
        let moves = places
            .graph
            .raw_edges()
            .iter()
            .map(|edge| (zone_of[edge.source().index()], zone_of[edge.target().index()]));
        let centre = centre(room, &places, zone_of.iter().map(|zone| groups[*zone as usize].len()));

        let mut ways = Ways {
            zones: groups
                .iter()
                .filter_map(|members| members.iter().map(|place| places.graph[*place].cell).min())
                .collect(),
            drops: Vec::from_iter(BTreeSet::from_iter(moves.filter(|(from, to)| from != to))),
            unlocked: places
                .unlocked
                .iter()
                .map(|(place, door)| (zone_of[place.index()], *door))
                .collect(),
            passes: Vec::new(),
            pits: Vec::new(),
            edges: Vec::new(),
            spawn_zone: None,
            ground,
            places,
            zone_of,
            thresholds,
            patches,
            centre,
        };
        ways.spawn_zone =
            ways.zone_at(spawn.map_or(room.manifest.spawn.unwrap_or(centre), |stance| stance.cell));
        ways.edges = escapes
            .edges
            .iter()
            .filter_map(|cell| Some((ways.zone_nearest(*cell)?, *cell)))
            .collect();
        ways.edges.sort_unstable();
        ways.edges.dedup_by_key(|(zone, _)| *zone);
        (ways.passes, ways.pits) = ways.passes_and_pits(room);
        ways
    }

    /// It errs toward a way being there, since a whole layout is walked again once its joints are
    /// known.
    fn passes_and_pits(&self, room: &Room) -> (Vec<Vec<bool>>, Vec<bool>) {
        let exits =
            Vec::from_iter(self.thresholds.iter().map(|cells| {
                Zones::from_iter(cells.iter().filter_map(|cell| self.zone_at(*cell)))
            }));
        let entrances = room.hull().openings.iter().zip(&exits).map(|(opening, own)| {
            let landings = opening
                .cells
                .iter()
                .filter_map(|cell| self.zone_at(self.ground.landing(*cell)?.cell));
            Zones::from_iter(landings.chain(own.iter().copied()))
        });
        // A hole in the floor may be sealed, and a player then walks over it.
        let holes = Vec::from_iter(
            room.doors()
                .iter()
                .zip(&exits)
                .filter(|(door, _)| door.facing == Facing::Down)
                .map(|(_, zones)| zones),
        );
        let reached = Vec::from_iter(entrances.chain([Zones::from_iter(self.spawn_zone)]).map(
            |mut reached| {
                for hole in std::iter::repeat_n(&holes, holes.len()).flatten() {
                    reached = self.with_drops(reached);
                    reached.extend(
                        if hole.is_disjoint(&reached) { None } else { Some(*hole) }
                            .into_iter()
                            .flatten(),
                    );
                }
                self.with_drops(reached)
            },
        ));

        let mut safe = Zones::from_iter(exits.iter().flatten().copied());
        safe.extend(reached[exits.len()].iter().filter(|_| room.manifest.uses.boss));
        let safe = self.with_drops_into(safe);
        let passes =
            reached.iter().map(|zones| exits.iter().map(|exit| !exit.is_disjoint(zones)).collect());
        (passes.collect(), reached.iter().map(|zones| !zones.is_subset(&safe)).collect())
    }

    /// Adds the zones that drops lead to from these.
    pub(crate) fn with_drops(&self, mut zones: Zones) -> Zones {
        for (from, to) in self.drops.iter().rev() {
            if zones.contains(from) {
                zones.insert(*to);
            }
        }
        zones
    }

    /// Adds the zones from which drops lead to these.
    fn with_drops_into(&self, mut zones: Zones) -> Zones {
        for (from, to) in &self.drops {
            if zones.contains(to) {
                zones.insert(*from);
            }
        }
        zones
    }

    /// Whether a player at one door, or else at the spawn, can get to another. Whether the joint
    /// there can be crossed is another matter.
    pub fn passes(&self, from_door: Option<usize>, to_door: usize) -> bool {
        self.passes[from_door.unwrap_or(self.passes.len() - 1)][to_door]
    }

    /// Whether a player who comes in by a door can end up with no way to any.
    pub fn has_pit(&self, door: usize) -> bool {
        self.pits[door]
    }

    /// The length in blocks of the shortest walk between the places nearest to two cells.
    pub fn distance(&self, from: Pos, to: Pos) -> Option<u32> {
        self.places.distance(from, to)
    }

    /// The zone in which a player who is put in a cell, or on it, ends up.
    pub(crate) fn zone_from(&self, cell: Pos) -> Option<ZoneId> {
        self.zone_at(cell).or_else(|| {
            self.zone_at(
                self.ground.landing(cell).or_else(|| self.ground.landing(cell + Pos::UP))?.cell,
            )
        })
    }

    /// The place nearest to `cell` at which something of a size, in blocks, stands clear of every
    /// block.
    pub(crate) fn room_for(&self, width: f64, height: f64, cell: Pos) -> Option<Pos> {
        let reach = (width / 2.0 - 0.5).ceil().max(0.0) as i32;
        let fits = |feet: &Pos| {
            let corner = *feet - Pos::new(reach, 0, reach);
            let body =
                Bounds::new(corner, Pos::new(2 * reach + 1, height.ceil() as i32, 2 * reach + 1));
            body.cells().all(|cell| self.ground.footing(cell).shape.top <= 3)
        };
        Some(cell).filter(fits).or_else(|| {
            let zone = self.zone_from(cell).or(self.spawn_zone);
            let mut cells =
                Vec::from_iter(self.cells_in(|other| zone.is_none_or(|zone| zone == other)));
            cells.sort_by_key(|other| other.manhattan(cell));
            cells.into_iter().find(fits)
        })
    }

    /// A cell as a player in a zone finds it, with the iron doors open that they can open.
    pub(super) fn footing_for(&self, zone: ZoneId, cell: Pos) -> Footing {
        let footing = self.ground.footing(cell);
        let is_unlocked = self
            .ground
            .iron_doors
            .at(cell)
            .is_some_and(|door| self.unlocked.contains(&(zone, door)));
        Footing { opens: footing.opens || is_unlocked, ..footing }
    }

    /// The cells in and just behind a door's opening.
    pub(crate) fn threshold(&self, door: usize) -> &[Pos] {
        &self.thresholds[door]
    }

    pub(super) fn cells_in(&self, is_wanted: impl Fn(ZoneId) -> bool) -> impl Iterator<Item = Pos> {
        let zoned = self.places.graph.node_weights().zip(&self.zone_of);
        zoned.filter(move |(_, zone)| is_wanted(**zone)).map(|(stance, _)| stance.cell)
    }

    /// The zones from which one of some cells can be reached.
    pub(super) fn zones_leading_to(&self, cells: &[Pos]) -> Zones {
        self.with_drops_into(cells.iter().filter_map(|cell| self.zone_at(*cell)).collect())
    }

    fn zone_nearest(&self, cell: Pos) -> Option<ZoneId> {
        self.zone_at(cell).or_else(|| {
            self.zone_at(self.cells_in(|_| true).min_by_key(|other| other.manhattan(cell))?)
        })
    }

    pub(crate) fn zone_at(&self, cell: Pos) -> Option<ZoneId> {
        self.places.at(cell).map(|place| self.zone_of[place.index()])
    }
}

/// The free floor cell nearest to the middle, in the largest zone that has one.
fn centre(room: &Room, places: &Places, zone_sizes: impl Iterator<Item = usize>) -> Pos {
    let is_free = |cell| {
        room.volume.blocks.get(cell).map_or(room.hull().is_sky(cell), BlockState::is_nothing)
    };
    let middle = Pos::new(room.size().x / 2, 0, room.size().z / 2);
    let best = places.graph.node_weights().zip(zone_sizes).min_by_key(|(stance, zone_size)| {
        let is_floor =
            stance.hold == Hold::Standing && is_free(stance.cell) && is_free(stance.cell + Pos::UP);
        (
            stance.cell.y >= room.size().y,
            !is_floor,
            Reverse(*zone_size),
            stance.cell.manhattan(middle),
            stance.cell,
        )
    });
    let lowest = Pos { y: 1.min(room.size().y - 1), ..middle };
    best.map(|(stance, _)| stance.cell).filter(|cell| cell.y < room.size().y).unwrap_or(lowest)
}

fn threshold(facing: Facing, opening: &[Pos]) -> Vec<Pos> {
    let reach = if facing.is_vertical() { Pos::new(1, 0, 1) } else { Pos::ZERO };
    let depth = if facing.is_vertical() { THRESHOLD_DEPTH } else { 0 };
    let behind = |cell: &Pos| {
        let far_end = *cell - facing.step() * depth;
        Bounds::spanning(*cell - reach, *cell + reach).union(Bounds::new(far_end, Pos::ONE)).cells()
    };
    Vec::from_iter(BTreeSet::from_iter(opening.iter().flat_map(behind)))
}
