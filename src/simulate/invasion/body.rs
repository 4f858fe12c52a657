//! What the simulation needs of a mob template: how it fights, how large it is and how it moves.

use super::reach::{Gait, Mover};
use super::sampler::Footprint;
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{Mob, facts};
use crate::pack::MobKind;
use crate::simulate::combat::MobStats;

/// The mod's AI tasks with which a mob gets past any wall.
const WALL_BREAKERS: [&str; 3] = ["Mining", "OffscreenTeleport", "ExplodeWhenStuck"];
/// A zombie's width and height, for a mod's mob.
const USUAL_SIZE: (f64, f64) = (0.6, 1.95);

#[derive(Clone, Debug)]
pub struct MobBody {
    pub figures: MobStats,
    pub footprint: Footprint,
    pub mover: Mover,
}

impl MobBody {
    pub fn of(kind: &MobKind) -> MobBody {
        let (width, height) = size(&kind.mob);
        MobBody {
            figures: MobStats::of_kind(kind),
            footprint: Footprint::new(width, height),
            mover: Mover::new(gait(kind.mob.name(), kind.mob.data()), height),
        }
    }
}

fn size(mob: &Mob) -> (f64, f64) {
    let (width, height) =
        facts::entity(mob.id()).map_or(USUAL_SIZE, |kind| (kind.width, kind.height));
    let scale = mob.slime_size().map_or(if mob.is_set("IsBaby") { 0.5 } else { 1.0 }, f64::from);
    (width * scale, height * scale)
}

fn gait(name: &str, data: &Compound) -> Gait {
    let tasks = ["ForgeData", "Onslaught", "CustomAI"]
        .into_iter()
        .try_fold(data, |data, key| data.compound(key));
    match name {
        _ if tasks
            .is_some_and(|tasks| WALL_BREAKERS.iter().any(|task| tasks.contains_key(*task))) =>
        {
            Gait::Unhindered
        }
        "vex" | "ender_dragon" => Gait::Unhindered,
        "blaze" | "ghast" | "wither" | "phantom" | "bat" | "bee" | "parrot" | "allay" => {
            Gait::Flies
        }
        // Mods name their kinds of spider so too.
        _ if name.ends_with("spider") => Gait::Climbs,
        _ => Gait::Walks,
    }
}
