//! What comes of putting two doors together: which cells must be sealed, and where a player gets
//! to.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Room, ZoneId};
use crate::geometry::{Pos, Pose, Rotation};
use crate::minecraft::movement::{Body, Footing, Hold, Terrain};

/// Two doors that meet, or one with nothing beyond it.
#[derive(Clone, Debug, Default)]
pub struct Joint {
    pub near: Side,
    pub far: Side,
}

/// One room's half of a joint, in that room's frame.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// The cells of its opening that would be open to the void.
    pub seals: Vec<Pos>,
    pub crossings: Vec<Crossing>,
}

/// A way from a zone of the room on one side of a joint, to a zone on the far side or on the same
/// side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    pub from: ZoneId,
    pub to: ZoneId,
    pub is_across: bool,
}

/// The door that meets another.
#[derive(Clone, Copy)]
pub struct FarDoor<'a> {
    pub room: &'a Room,
    pub door: usize,
    /// The room's turn, relative to the room that it meets.
    pub rotation: Rotation,
    pub is_cap: bool,
}

/// A room beyond a door, in the frame of the room before it.
#[derive(Clone, Copy)]
struct Neighbour<'a> {
    room: &'a Room,
    door: usize,
    pose: Pose,
}

impl Side {
    /// Whether a player gets into the other room.
    pub fn leads_across(&self) -> bool {
        self.crossings.iter().any(|crossing| crossing.is_across)
    }
}

impl Joint {
    /// A door with nothing beyond it.
    pub fn sealed(room: &Room, door: usize) -> Joint {
        let opening = &room.hull().openings[door];
        let seals = opening.cells.clone();
        Joint {
            near: Side { crossings: crossings(room, door, None, &seals), seals },
            far: Side::default(),
        }
    }

    pub fn between(near: &Room, door: usize, meeting: FarDoor) -> Joint {
        let FarDoor { room: far, door: far_door, rotation, is_cap } = meeting;
        let far_pose = far.pose_at(far_door, near.doors()[door].outside(), rotation);
        let near_pose = near.pose_at(door, far.doors()[far_door].outside(), rotation.inverse());
        // A room may be open to the sky, but a cap that holds no air in closes only what its blocks
        // stand before.
        let is_leaky = is_cap && far.hull().is_open;
        let near_seals = uncovered(near, door, far_pose, |cell| match is_leaky {
            true => far.hull().blocks(cell),
            false => far.hull().covers(cell),
        });
        let far_seals =
            uncovered(far, far_door, near_pose, |cell| is_leaky || near.hull().covers(cell));

        let side = |room: &Room, door, own: &[Pos], beyond: Neighbour, theirs: &[Pos]| {
            let both = Vec::from_iter(
                own.iter().copied().chain(theirs.iter().map(|cell| beyond.pose.cell(*cell))),
            );
            Side { seals: own.to_vec(), crossings: crossings(room, door, Some(beyond), &both) }
        };
        Joint {
            near: side(
                near,
                door,
                &near_seals,
                Neighbour { room: far, door: far_door, pose: far_pose },
                &far_seals,
            ),
            far: side(
                far,
                far_door,
                &far_seals,
                Neighbour { room: near, door, pose: near_pose },
                &near_seals,
            ),
        }
    }
}

impl Room {
    /// Where this room stands, in the frame of another, when its door meets one that ends at
    /// `outside`.
    pub(crate) fn pose_at(&self, door: usize, outside: Pos, rotation: Rotation) -> Pose {
        Pose {
            size: self.size(),
            rotation,
            origin: outside - rotation.cell(self.doors()[door].cell, self.size()),
        }
    }
}

/// The cells of an opening that give onto nothing which the neighbour at `pose` covers.
fn uncovered(room: &Room, door: usize, pose: Pose, covers: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let step = room.doors()[door].facing.step();
    let opening = &room.hull().openings[door];
    opening
        .cells
        .iter()
        .filter(|cell| !covers(pose.local(**cell + step)))
        .chain(&opening.gaps)
        .copied()
        .collect()
}

/// A room and its neighbour, in the frame of the first, as a player in one of its zones finds them.
struct JoinedRooms<'a> {
    near: &'a Room,
    zone: ZoneId,
    beyond: Option<Neighbour<'a>>,
    seals: &'a [Pos],
}

impl Terrain for JoinedRooms<'_> {
    fn footing(&self, cell: Pos) -> Footing {
        match self.beyond {
            _ if self.seals.contains(&cell) => Footing::SOLID,
            _ if self.near.hull().claims(cell) => self.near.ways().footing_for(self.zone, cell),
            // The far room's switches are on the far side, so its iron doors are shut.
            Some(Neighbour { room, pose, .. }) if room.hull().claims(pose.local(cell)) => {
                room.ways().ground.footing(pose.local(cell)).turned(pose.rotation)
            }
            _ if self.near.hull().is_sky(cell) => Footing::default(),
            Some(Neighbour { room, pose, .. }) if room.hull().is_sky(pose.local(cell)) => {
                Footing::default()
            }
            _ => Footing::SOLID,
        }
    }
}

/// Where a player gets to from the places at one of a room's doors. `seals` close what is left of
/// the openings.
fn crossings(near: &Room, door: usize, beyond: Option<Neighbour>, seals: &[Pos]) -> Vec<Crossing> {
    let ways = near.ways();
    let mut thresholds: FxHashSet<Pos> = ways.thresholds[door].iter().copied().collect();
    if let Some(Neighbour { room, door, pose }) = beyond {
        thresholds.extend(room.ways().thresholds[door].iter().map(|cell| pose.cell(*cell)));
    }
    let mut starts = Vec::from_iter(
        ways.thresholds[door].iter().filter_map(|cell| Some((ways.zone_at(*cell)?, *cell))),
    );
    starts.sort();

    let mut crossings = BTreeSet::new();
    for group in starts.chunk_by(|one, next| one.0 == next.0) {
        let from = group[0].0;
        let terrain = JoinedRooms { near, zone: from, beyond, seals };
        let mut seen: FxHashSet<Pos> = group.iter().map(|(_, cell)| *cell).collect();
        let mut pending = Vec::from_iter(
            group.iter().filter_map(|(_, cell)| Body::EXPLORER.stance(&terrain, *cell)),
        );
        while let Some(stance) = pending.pop() {
            let far_zone = beyond.and_then(|Neighbour { room, pose, .. }| {
                room.ways().zone_at(pose.local(stance.cell))
            });
            let zone = far_zone.or_else(|| ways.zone_at(stance.cell));
            crossings.extend(zone.map(|to| Crossing { from, to, is_across: far_zone.is_some() }));
            // From a place on the far side, that room's own ways take over.
            let is_in_joint =
                thresholds.contains(&stance.cell) || zone.is_none() && stance.hold == Hold::Falling;
            if far_zone.is_none() && is_in_joint {
                Body::EXPLORER.moves(&terrain, stance, |to| {
                    pending.extend(seen.insert(to.cell).then_some(to))
                });
            }
        }
    }
    crossings
        .into_iter()
        .filter(|crossing| crossing.is_across || crossing.from != crossing.to)
        .collect()
}
