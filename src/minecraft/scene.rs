//! A whole build as a list of placed tiles, which writers paint a window at a time.
//!
//! A large dungeon's bounding box is nearly all air, so it is never held in memory.

use super::tick::{self, Tick};
use super::{Biome, BlockEntity, BlockState, DataVersion, Entity, Layer, Volume};
use crate::geometry::{Bounds, Pos};

const VOID_BIOME: &str = "minecraft:the_void";

/// Everything that a writer needs. Positions are those of the world.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The version in whose spelling all of its content is.
    pub version: DataVersion,
    /// The box that a schematic of it has.
    pub bounds: Bounds,
    /// The cell in which the player stands.
    pub spawn: Pos,
    /// The background is air, or a structure void when what lies outside the rooms is to be spared.
    pub blocks: Layer<BlockState>,
    /// The background is `the_void`, which stands for no biome in particular.
    pub biomes: Layer<Biome>,
    /// The records of its chests, signs and the like.
    pub block_entities: Vec<BlockEntity>,
    /// Its mobs, frames and the like.
    pub entities: Vec<Entity>,
    /// For the formats that can hold them.
    pub ticks: Vec<Tick>,
}

impl Scene {
    /// A scene with nothing placed yet, whose spawn is its minimum corner.
    pub fn empty(version: DataVersion, bounds: Bounds, background: BlockState) -> Scene {
        Scene {
            version,
            bounds,
            spawn: bounds.min,
            blocks: Layer::new(background, BlockState::air()),
            biomes: Layer::new(VOID_BIOME.into(), VOID_BIOME.into()),
            block_entities: Vec::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
        }
    }

    /// One volume at the origin, exactly as it is.
    pub fn of_volume(volume: &Volume) -> anyhow::Result<Scene> {
        let has_voids = volume.blocks.palette.iter().any(BlockState::is_structure_void);
        let background = if has_voids { BlockState::structure_void() } else { BlockState::air() };
        let mut scene = Scene::empty(volume.version, volume.blocks.bounds(), background);
        let tile = scene.blocks.add_tile(&volume.blocks)?;
        scene.blocks.place(tile, Pos::ZERO);
        if let Some(biomes) = &volume.biomes {
            let tile = scene.biomes.add_tile(biomes)?;
            scene.biomes.place(tile, Pos::ZERO);
        }
        scene.block_entities.clone_from(&volume.block_entities);
        scene.entities.clone_from(&volume.entities);
        scene.ticks = tick::pending(volume);
        Ok(scene)
    }
}
