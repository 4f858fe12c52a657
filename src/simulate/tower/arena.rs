//! What a run needs to know of a room's shape.

use crate::geometry::Pos;
use crate::pack::Rooms;
use crate::pack::tower::TowerRoom;

/// Blocks between the party and a mob, and across a room, where there is no blueprint to measure.
const PLAIN_REACH: f32 = 10.0;
const PLAIN_CROSSING: f32 = 20.0;
const PLAIN_POINTS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Arena {
    /// Never empty.
    pub mob_points: Vec<SpawnPoint>,
    pub boss_point: SpawnPoint,
    /// Blocks from the way in to the farthest way out.
    pub crossing: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SpawnPoint {
    /// In the blueprint, if there is one.
    pub cell: Option<Pos>,
    /// Blocks from the way in.
    pub distance: f32,
}

impl Arena {
    /// Distances count from the way in, or in a lobby from the spawn.
    pub fn of(room: &TowerRoom, blueprints: Option<&Rooms>) -> Arena {
        let Some(blueprint) = room.blueprint.zip(blueprints).map(|(id, rooms)| &rooms[id]) else {
            let point = SpawnPoint { cell: None, distance: PLAIN_REACH };
            return Arena {
                mob_points: vec![point; PLAIN_POINTS],
                boss_point: point,
                crossing: PLAIN_CROSSING,
            };
        };
        let mut exits: Vec<Pos> = blueprint.doors().iter().map(|door| door.cell).collect();
        let start = room
            .kind
            .way_in(blueprint)
            .map_or_else(|| blueprint.spawn(), |door| exits.remove(door));
        let distance =
            |cell| blueprint.ways().distance(start, cell).unwrap_or(start.manhattan(cell)) as f32;
        let point = |cell| SpawnPoint { cell: Some(cell), distance: distance(cell) };
        let boss_point = point(blueprint.spawn());
        let mob_points: Vec<SpawnPoint> =
            blueprint.manifest.mobs.iter().copied().map(point).collect();
        Arena {
            mob_points: if mob_points.is_empty() { vec![boss_point] } else { mob_points },
            boss_point,
            crossing: exits.into_iter().map(distance).fold(0.0, f32::max),
        }
    }
}
