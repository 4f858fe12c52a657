//! Where a player can get to across the joint between two rooms.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Room, ZoneId};
use crate::geometry::{Pos, Pose, Rotation};
use crate::minecraft::movement::{Body, Footing, Hold, Terrain};

/// A way from a zone of the room on one side of a joint, to a zone on the far side or on the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    pub from: ZoneId,
    pub to: ZoneId,
    pub is_across: bool,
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
            _ if self.near.hull().claims(cell) => self.near.ways().ground.footing(cell),
            Some((far, pose)) if far.hull().claims(pose.local(cell)) => {
                let mut footing = far.ways().ground.footing(pose.local(cell));
                let panels = footing.shape.panels << pose.rotation.quarter_turns();
                footing.shape.panels = (panels | panels >> 4) & 15;
                footing
            }
            _ if self.near.hull().is_sky(cell) => Footing::default(),
            Some((far, pose)) if far.hull().is_sky(pose.local(cell)) => Footing::default(),
            _ => Footing::SOLID,
        }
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
            let mut pending = Vec::from_iter(group.iter().filter_map(|(_, cell)| Body::PLAYER.stance(&terrain, *cell)));
            while let Some(stance) = pending.pop() {
                let beyond = far.and_then(|(room, _, pose)| room.ways().zone_at(pose.local(stance.cell)));
                let zone = beyond.or_else(|| ways.zone_at(stance.cell));
                crossings.extend(zone.map(|to| Crossing { from, to, is_across: beyond.is_some() }));
                // From a place on the far side, that room's own ways take over.
                if beyond.is_none() && (band.contains(&stance.cell) || zone.is_none() && stance.hold == Hold::Falling) {
                    Body::PLAYER.moves(&terrain, stance, |to| pending.extend(seen.insert(to.cell).then_some(to)));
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
