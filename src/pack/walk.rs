//! Where a player can get to inside one room, and across the joint between two.
//!
//! A *zone* is a set of places that can all be reached from each other. A room has few, so a whole dungeon is proved
//! walkable on zones, without looking at its blocks again.

use std::collections::BTreeSet;

use petgraph::algo::{dijkstra, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Room;
use crate::geometry::{Bounds, Facing, Pos, Pose, Rotation};
use crate::minecraft::movement::{Body, Footing, Hold, Stance, Terrain};
use crate::minecraft::{BlockState, Grid};

const PLAYER: Body = Body::PLAYER;
/// How far behind an opening a neighbour's blocks can still change a move.
const THRESHOLD_DEPTH: i32 = 2;

/// A zone's number within its room.
pub type ZoneId = u32;

/// The ways through a room.
#[derive(Debug)]
pub struct Ways {
    footings: Grid<Footing>,
    /// Places where a player can stay, joined by moves whose weights are their lengths in blocks.
    places: DiGraph<Pos, u32>,
    place_at: FxHashMap<Pos, NodeIndex>,
    zone_of: Vec<ZoneId>,
    /// For each door, the cells in and just behind its opening.
    thresholds: Vec<Vec<Pos>>,
    /// For each door and then for the spawn, the doors that a player can get to from it.
    passes: Vec<Vec<bool>>,
    /// For each door, whether a player who comes in by it can end up where no door and no boss can be reached.
    pits: Vec<bool>,
    /// A cell of each zone.
    pub zones: Vec<Pos>,
    /// The one-way moves between zones.
    pub drops: Vec<(ZoneId, ZoneId)>,
    /// Where a player or boss that is put at the room's spawn ends up.
    pub spawn_zone: Option<ZoneId>,
    /// A free floor cell near the middle.
    pub centre: Pos,
}

/// A way from a zone of the room on one side of a joint, to a zone on the far side or on the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    pub from: ZoneId,
    pub to: ZoneId,
    pub is_across: bool,
}

/// A room alone. All is solid around it, except that its shafts carry on.
struct Alone<'a> {
    footings: &'a Grid<Footing>,
    shafts: FxHashSet<Pos>,
}

impl Terrain for Alone<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        let in_shaft = || {
            Some(Pos { y: cell.y.clamp(0, self.footings.size.y - 1), ..cell }).filter(|end| self.shafts.contains(end))
        };
        *self.footings.get(cell).or_else(|| self.footings.get(in_shaft()?)).unwrap_or(&Footing::SOLID)
    }
}

/// A room and its neighbour, in the frame of the first.
struct Joint<'a> {
    near: &'a Room,
    far: Option<(&'a Room, Pose)>,
    seals: &'a [Pos],
}

impl Terrain for Joint<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        match self.far {
            _ if self.seals.contains(&cell) => Footing::SOLID,
            _ if self.near.hull().claims(cell) => self.near.ways().footing(cell),
            Some((far, pose)) if far.hull().claims(pose.local(cell)) => {
                let mut footing = far.ways().footing(pose.local(cell));
                let panels = footing.shape.panels << pose.rotation.quarter_turns();
                footing.shape.panels = (panels | panels >> 4) & 15;
                footing
            }
            _ => Footing::SOLID,
        }
    }
}

impl Ways {
    pub(super) fn of(room: &Room) -> Ways {
        let mut footings = footings(&room.volume.blocks);
        // The air around the room is no place to walk, or a recessed door would lead out into it.
        let solid = footings.palette.len() as u16;
        footings.palette.push(Footing::SOLID);
        let cells = footings.bounds().cells().zip(&mut footings.cells);
        cells.filter(|(cell, _)| !room.hull().claims(*cell)).for_each(|(_, id)| *id = solid);
        let doors = || room.doors().iter().zip(&room.hull().openings);
        let cells_of = |wanted: fn(Facing) -> bool| {
            doors().filter(move |(door, _)| wanted(door.facing)).flat_map(|(_, opening)| &opening.cells)
        };
        let terrain = Alone { footings: &footings, shafts: cells_of(Facing::is_vertical).copied().collect() };
        // What happens to a player above a hole in the floor depends on what is put under it.
        let brinks: FxHashSet<Pos> = cells_of(|facing| facing == Facing::Down).map(|cell| *cell + Pos::UP).collect();
        let thresholds: Vec<Vec<Pos>> = doors().map(|(door, opening)| threshold(door.facing, &opening.cells)).collect();

        let land = |mut stance: Stance| {
            while stance.hold == Hold::Falling && !brinks.contains(&stance.cell) && stance.cell.y >= 0 {
                stance = PLAYER.stance(&terrain, stance.cell - Pos::UP)?;
            }
            footings.bounds().contains(stance.cell).then_some(stance)
        };
        let land_at = |cell: &Pos| land(PLAYER.stance(&terrain, *cell)?);
        let (mut places, mut place_at, mut stances) = (DiGraph::new(), FxHashMap::default(), Vec::new());
        let mut place_of = |stance: Stance, places: &mut DiGraph<Pos, u32>, stances: &mut Vec<Stance>| {
            *place_at.entry(stance.cell).or_insert_with(|| places.add_node(stances.push_mut(stance).cell))
        };
        let entrances: Vec<Vec<NodeIndex>> = doors()
            .map(|(_, opening)| opening.cells.iter().flat_map(|cell| [*cell, *cell + Pos::UP]))
            .map(|cells| {
                cells
                    .filter_map(|cell| land_at(&cell))
                    .map(|stance| place_of(stance, &mut places, &mut stances))
                    .collect()
            })
            .collect();
        let spawn = room.manifest.spawn.and_then(|cell| land_at(&cell).or_else(|| land_at(&(cell + Pos::UP))));
        for stance in thresholds.iter().flatten().filter_map(land_at).chain(spawn) {
            place_of(stance, &mut places, &mut stances);
        }
        let mut next = 0;
        while let Some(&from) = stances.get(next) {
            PLAYER.moves(&terrain, from, |to| {
                if let Some(to) = land(to).filter(|to| to.cell != from.cell) {
                    let (length, to) = (from.cell.manhattan(to.cell), place_of(to, &mut places, &mut stances));
                    places.add_edge(NodeIndex::new(next), to, length);
                }
            });
            next += 1;
        }

        let (mut zone_of, mut zones, mut sizes) = (vec![0; stances.len()], Vec::new(), Vec::new());
        for members in kosaraju_scc(&places) {
            members.iter().for_each(|place| zone_of[place.index()] = zones.len() as ZoneId);
            zones.extend(members.iter().map(|place| places[*place]).min());
            sizes.push(members.len());
        }
        let moves =
            places.raw_edges().iter().map(|edge| (zone_of[edge.source().index()], zone_of[edge.target().index()]));
        let drops = Vec::from_iter(BTreeSet::from_iter(moves.filter(|(from, to)| from != to)));

        let is_free = |cell| room.volume.blocks.get(cell).is_some_and(BlockState::is_nothing);
        let middle = Pos::new(room.size().x / 2, 0, room.size().z / 2);
        let centre = stances.iter().zip(&zone_of).min_by_key(|(stance, zone)| {
            let is_floor = stance.hold == Hold::Standing && is_free(stance.cell) && is_free(stance.cell + Pos::UP);
            (!is_floor, std::cmp::Reverse(sizes[**zone as usize]), stance.cell.manhattan(middle), stance.cell)
        });
        let centre = centre.map(|(stance, _)| *stance);
        let spawn = if room.manifest.spawn.is_some() { spawn } else { centre };

        let zones_at =
            |cells: &mut dyn Iterator<Item = NodeIndex>| BTreeSet::from_iter(cells.map(|place| zone_of[place.index()]));
        let exits =
            thresholds.iter().map(|cells| zones_at(&mut cells.iter().filter_map(|cell| place_at.get(cell).copied())));
        let exits: Vec<BTreeSet<ZoneId>> = exits.collect();
        let spawn_zone = spawn.map(|stance| zone_of[place_at[&stance.cell].index()]);
        let firsts = entrances.iter().zip(&exits).map(|(entrance, own)| &zones_at(&mut entrance.iter().copied()) | own);
        // Zones are numbered so that every drop leads to a lower number.
        let reached = Vec::from_iter(firsts.chain([BTreeSet::from_iter(spawn_zone)]).map(|mut reached| {
            drops.iter().rev().for_each(|(from, to)| _ = reached.contains(from) && reached.insert(*to));
            reached
        }));
        let mut safe = BTreeSet::from_iter(exits.iter().flatten().copied());
        safe.extend(reached[exits.len()].iter().filter(|_| room.manifest.uses.boss));
        drops.iter().for_each(|(from, to)| _ = safe.contains(to) && safe.insert(*from));
        Ways {
            passes: reached.iter().map(|zones| exits.iter().map(|exit| !exit.is_disjoint(zones)).collect()).collect(),
            pits: reached.iter().map(|zones| !zones.is_subset(&safe)).collect(),
            spawn_zone,
            centre: centre.map_or(Pos { y: 1.min(room.size().y - 1), ..middle }, |stance| stance.cell),
            footings,
            places,
            place_at,
            zone_of,
            thresholds,
            zones,
            drops,
        }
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
        let nearest = |cell: Pos| self.places.node_indices().min_by_key(|place| self.places[*place].manhattan(cell));
        let goal = nearest(to)?;
        dijkstra(&self.places, nearest(from)?, Some(goal), |edge| *edge.weight()).get(&goal).copied()
    }

    fn footing(&self, cell: Pos) -> Footing {
        *self.footings.get(cell).unwrap_or(&Footing::SOLID)
    }

    fn zone_at(&self, cell: Pos) -> Option<ZoneId> {
        self.place_at.get(&cell).map(|place| self.zone_of[place.index()])
    }
}

impl Room {
    /// Where a player gets to from the places at one of this room's doors. `far` is the room beyond it, with its door
    /// and its turn relative to this one, and `seals` are the cells that close what is left of the openings.
    pub fn crossings(&self, door: usize, far: Option<(&Room, usize, Pose)>, seals: &[Pos]) -> Vec<Crossing> {
        let terrain = Joint { near: self, far: far.map(|(room, _, pose)| (room, pose)), seals };
        let ways = self.ways();
        let mut band: FxHashSet<Pos> = ways.thresholds[door].iter().copied().collect();
        band.extend(
            far.iter().flat_map(|(room, door, pose)| room.ways().thresholds[*door].iter().map(|cell| pose.cell(*cell))),
        );
        let mut starts =
            Vec::from_iter(ways.thresholds[door].iter().filter_map(|cell| Some((ways.zone_at(*cell)?, *cell))));
        starts.sort();

        let mut crossings = BTreeSet::new();
        for group in starts.chunk_by(|a, b| a.0 == b.0) {
            let from = group[0].0;
            let mut seen: FxHashSet<Pos> = group.iter().map(|(_, cell)| *cell).collect();
            let mut pending = Vec::from_iter(group.iter().filter_map(|(_, cell)| PLAYER.stance(&terrain, *cell)));
            while let Some(stance) = pending.pop() {
                let beyond = far.and_then(|(room, _, pose)| room.ways().zone_at(pose.local(stance.cell)));
                let zone = beyond.or_else(|| ways.zone_at(stance.cell));
                crossings.extend(zone.map(|to| Crossing { from, to, is_across: beyond.is_some() }));
                // From a place on the far side, that room's own ways take over.
                if beyond.is_none() && (band.contains(&stance.cell) || zone.is_none() && stance.hold == Hold::Falling) {
                    PLAYER.moves(&terrain, stance, |to| pending.extend(seen.insert(to.cell).then_some(to)));
                }
            }
        }
        crossings.into_iter().filter(|crossing| crossing.is_across || crossing.from != crossing.to).collect()
    }

    /// Where this room stands, in the frame of another, when its door meets one that ends at `outside`.
    pub fn pose_at(&self, door: usize, outside: Pos, rotation: Rotation) -> Pose {
        Pose { size: self.size(), rotation, origin: outside - rotation.cell(self.doors()[door].cell, self.size()) }
    }
}

/// An iron door counts as one that opens if the room has something to open it with.
fn footings(blocks: &Grid<BlockState>) -> Grid<Footing> {
    let is_switch =
        |state: &BlockState| ["button", "lever", "pressure_plate"].iter().any(|end| state.name().ends_with(end));
    let has_switch = blocks.palette.iter().any(is_switch);
    blocks.map(|state| {
        let footing = Footing::of(state);
        Footing { opens: footing.opens || has_switch && state.name().ends_with("door"), ..footing }
    })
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
