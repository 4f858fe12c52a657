//! What a run needs to know of each room: what stands in it, and how far apart things are.

use std::sync::{Arc, OnceLock};

use crate::geometry::Pos;
use crate::minecraft::Mob;
use crate::minecraft::nbt::{Compound, Fields};
use crate::pack::Room;
use crate::simulate::combat::MobStats;

/// What a spawner releases before the party breaks it, if its data does not say.
const SPAWN_COUNT: i32 = 4;
const MAX_SPAWN_COUNT: i32 = 64;

/// A mob with its name.
#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub name: Arc<str>,
    pub mob: MobStats,
}

/// A place in a room that the party walks to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Spawn,
    Door(usize),
    /// The room's checkpoints and then its chests, in the order in which the party visits them.
    Stop(usize),
}

#[derive(Debug)]
pub(super) struct Landmarks {
    /// Places among the dungeon's enemies, with where each stands.
    pub guards: Vec<(usize, Pos)>,
    pub stops: Vec<Pos>,
    /// From each spot to each, in blocks. A walk is measured when it is first made.
    walks: Vec<OnceLock<Box<[OnceLock<u32>]>>>,
}

impl Landmarks {
    /// Adds the room's hostile mobs, and those of its spawners, to `enemies`.
    pub fn of(room: &Room, enemies: &mut Vec<Enemy>) -> Landmarks {
        let standing = room
            .volume
            .entities
            .iter()
            .map(|one| (Mob::as_saved(&one.id, one.data.clone()), Pos::containing(one.pos), 1));
        let spawners = room.volume.block_entities.iter().filter_map(|spawner| {
            Some((
                spawned_by(&spawner.data)?,
                spawner.pos,
                spawner.data.int("SpawnCount").unwrap_or(SPAWN_COUNT),
            ))
        });
        let mut guards = Vec::new();
        for (mob, cell, count) in
            standing.chain(spawners).filter(|(mob, ..)| MobStats::is_hostile(mob))
        {
            guards.extend((0..count.min(MAX_SPAWN_COUNT)).map(|_| (enemies.len(), cell)));
            enemies.push(Enemy::new(&mob));
        }
        let chests = room.manifest.chests.iter().map(|chest| chest.cell);
        let stops: Vec<Pos> = room.manifest.checkpoints.iter().copied().chain(chests).collect();
        Landmarks {
            guards,
            walks: (0..1 + room.doors().len() + stops.len()).map(|_| OnceLock::new()).collect(),
            stops,
        }
    }

    pub fn cell(&self, room: &Room, spot: Spot) -> Pos {
        match spot {
            Spot::Spawn => room.spawn(),
            Spot::Door(door) => room.doors()[door].cell,
            Spot::Stop(stop) => self.stops[stop],
        }
    }

    /// Where there is no way on foot, the party digs or builds its way along the axes.
    pub fn blocks(&self, room: &Room, from: Spot, to: Spot) -> u32 {
        let number = |spot| match spot {
            Spot::Spawn => 0,
            Spot::Door(door) => 1 + door,
            Spot::Stop(stop) => 1 + room.doors().len() + stop,
        };
        let walks = self.walks[number(from)]
            .get_or_init(|| self.walks.iter().map(|_| OnceLock::new()).collect());
        *walks[number(to)].get_or_init(|| {
            let from = self.cell(room, from);
            let to = self.cell(room, to);
            room.ways().distance(from, to).unwrap_or(from.manhattan(to))
        })
    }
}

impl Enemy {
    pub fn new(mob: &Mob) -> Enemy {
        Enemy { name: mob.name().into(), mob: MobStats::of(mob) }
    }
}

fn spawned_by(spawner: &Compound) -> Option<Mob> {
    let next = spawner.compound("SpawnData")?;
    let entity = next.compound("entity").unwrap_or(next);
    // A spawner readies its mobs, as a natural spawn does, only if their data is an id and nothing
    // more.
    let make = if entity.len() == 1 { Mob::new } else { Mob::as_saved };
    Some(make(entity.text("id")?, entity.clone()))
}
