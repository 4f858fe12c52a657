//! What a run needs to know of a room's shape.

use super::RoomType;
use crate::geometry::{Facing, Pos};
use crate::pack;

/// Blocks between the party and a mob, and across a room, where there is no blueprint to measure.
const PLAIN_REACH: f32 = 10.0;
const PLAIN_CROSSING: f32 = 20.0;
const PLAIN_POINTS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// Those that lead on.
    pub doors: u32,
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

impl Stage {
    pub fn plain() -> Stage {
        let point = SpawnPoint { cell: None, distance: PLAIN_REACH };
        Stage { doors: 2, mob_points: vec![point; PLAIN_POINTS], boss_point: point, crossing: PLAIN_CROSSING }
    }

    /// The party comes in by a door in the floor, or else by the first door. In a lobby it starts at the spawn.
    pub fn of(blueprint: &pack::Room, kind: RoomType) -> Stage {
        let mut exits: Vec<Pos> = blueprint.doors().iter().map(|door| door.cell).collect();
        let way_in = blueprint.doors().iter().position(|door| door.facing == Facing::Down).unwrap_or(0);
        let start = if kind == RoomType::Lobby { blueprint.spawn() } else { exits.remove(way_in) };
        let distance = |cell| blueprint.ways().distance(start, cell).unwrap_or(start.manhattan(cell)) as f32;
        let point = |cell| SpawnPoint { cell: Some(cell), distance: distance(cell) };
        let boss_point = point(blueprint.spawn());
        let mob_points: Vec<SpawnPoint> = blueprint.manifest.mobs.iter().copied().map(point).collect();
        Stage {
            doors: exits.len().clamp(1, u64::BITS as usize) as u32,
            mob_points: if mob_points.is_empty() { vec![boss_point] } else { mob_points },
            boss_point,
            crossing: exits.into_iter().map(distance).fold(0.0, f32::max),
        }
    }
}
