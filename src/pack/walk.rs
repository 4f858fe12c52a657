//! Where a player can get to inside one room.
//!
//! A *zone* is a set of places that can all be reached from each other. A room has few, so a whole dungeon is proved
//! walkable on zones, without looking at its blocks again.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;

use super::Room;
use super::places::{Ground, Places};
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::BlockState;
use crate::minecraft::movement::Hold;

/// How far behind an opening a neighbour's blocks can still change a move.
const THRESHOLD_DEPTH: i32 = 2;

/// A zone's number within its room. Every drop leads to a lower number.
pub type ZoneId = u32;
type Zones = BTreeSet<ZoneId>;

/// The ways through a room.
#[derive(Debug)]
pub struct Ways {
    pub(super) ground: Ground,
    places: Places,
    zone_of: Vec<ZoneId>,
    /// For each door, the cells in and just behind its opening.
    pub(super) thresholds: Vec<Vec<Pos>>,
    /// For each door and then for the spawn, the doors that a player can get to from it.
    passes: Vec<Vec<bool>>,
    /// For each door, whether a player who comes in by it can end up where no door and no boss can be reached.
    pits: Vec<bool>,
    /// A cell of each zone.
    pub zones: Vec<Pos>,
    /// The one-way moves between zones, in order.
    pub drops: Vec<(ZoneId, ZoneId)>,
    /// Where a player or boss that is put at the room's spawn ends up.
    pub spawn_zone: Option<ZoneId>,
    /// A free floor cell near the middle.
    pub centre: Pos,
}

impl Ways {
    pub(super) fn of(room: &Room) -> Ways {
        let (ground, doors) = (Ground::of(room), room.doors().iter().zip(&room.hull().openings));
        let thresholds = Vec::from_iter(doors.map(|(door, opening)| threshold(door.facing, &opening.cells)));
        let spawn =
            room.manifest.spawn.and_then(|cell| ground.landing(cell).or_else(|| ground.landing(cell + Pos::UP)));
        let firsts = thresholds.iter().flatten().filter_map(|cell| ground.landing(*cell));
        let places = Places::explore(&ground, firsts.chain(spawn));

        let (mut zone_of, mut zones, mut sizes) = (vec![0; places.graph.node_count()], Vec::new(), Vec::new());
        for members in kosaraju_scc(&places.graph) {
            members.iter().for_each(|place| zone_of[place.index()] = zones.len() as ZoneId);
            zones.extend(members.iter().map(|place| places.graph[*place].cell).min());
            sizes.push(members.len());
        }
        let moves = places
            .graph
            .raw_edges()
            .iter()
            .map(|edge| (zone_of[edge.source().index()], zone_of[edge.target().index()]));
        let drops = Vec::from_iter(BTreeSet::from_iter(moves.filter(|(from, to)| from != to)));
        let centre = centre(room, &places, zone_of.iter().map(|zone| sizes[*zone as usize]));

        let (passes, pits, spawn_zone) = Default::default();
        let mut ways = Ways { ground, places, zone_of, thresholds, passes, pits, zones, drops, spawn_zone, centre };
        ways.spawn_zone = ways.zone_at(spawn.map_or(room.manifest.spawn.unwrap_or(centre), |stance| stance.cell));
        (ways.passes, ways.pits) = ways.passes_and_pits(room);
        ways
    }

    /// It errs toward a way being there, since a whole layout is walked again once its joints are known.
    fn passes_and_pits(&self, room: &Room) -> (Vec<Vec<bool>>, Vec<bool>) {
        let exits = Vec::from_iter(
            self.thresholds.iter().map(|cells| Zones::from_iter(cells.iter().filter_map(|cell| self.zone_at(*cell)))),
        );
        let entrances = room.hull().openings.iter().zip(&exits).map(|(opening, own)| {
            let landings = opening.cells.iter().filter_map(|cell| self.zone_at(self.ground.landing(*cell)?.cell));
            Zones::from_iter(landings.chain(own.iter().copied()))
        });
        // A hole in the floor may be sealed, and a player then walks over it.
        let holes = Vec::from_iter(
            room.doors().iter().zip(&exits).filter(|(door, _)| door.facing == Facing::Down).map(|(_, zones)| zones),
        );
        let reached = Vec::from_iter(entrances.chain([Zones::from_iter(self.spawn_zone)]).map(|mut reached| {
            for hole in std::iter::repeat_n(&holes, holes.len()).flatten() {
                reached = self.with_drops(reached);
                reached.extend(if hole.is_disjoint(&reached) { None } else { Some(*hole) }.into_iter().flatten());
            }
            self.with_drops(reached)
        }));

        let mut safe = Zones::from_iter(exits.iter().flatten().copied());
        safe.extend(reached[exits.len()].iter().filter(|_| room.manifest.uses.boss));
        self.drops.iter().for_each(|(from, to)| _ = safe.contains(to) && safe.insert(*from));
        let passes = reached.iter().map(|zones| exits.iter().map(|exit| !exit.is_disjoint(zones)).collect());
        (passes.collect(), reached.iter().map(|zones| !zones.is_subset(&safe)).collect())
    }

    fn with_drops(&self, mut zones: Zones) -> Zones {
        self.drops.iter().rev().for_each(|(from, to)| _ = zones.contains(from) && zones.insert(*to));
        zones
    }

    /// Whether a player at one door, or else at the spawn, can get to another. Whether the joint there can be crossed
    /// is another matter.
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

    pub(super) fn zone_at(&self, cell: Pos) -> Option<ZoneId> {
        self.places.at(cell).map(|place| self.zone_of[place.index()])
    }
}

/// The free floor cell nearest to the middle, in the largest zone that has one.
fn centre(room: &Room, places: &Places, zone_sizes: impl Iterator<Item = usize>) -> Pos {
    let is_free = |cell| room.volume.blocks.get(cell).map_or(room.hull().is_sky(cell), BlockState::is_nothing);
    let middle = Pos::new(room.size().x / 2, 0, room.size().z / 2);
    let best = places.graph.node_weights().zip(zone_sizes).min_by_key(|(stance, zone_size)| {
        let is_floor = stance.hold == Hold::Standing && is_free(stance.cell) && is_free(stance.cell + Pos::UP);
        (stance.cell.y >= room.size().y, !is_floor, Reverse(*zone_size), stance.cell.manhattan(middle), stance.cell)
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
