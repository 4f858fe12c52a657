//! What a world's settings say about the ground that a dimension has yet to make.

use std::ops::RangeInclusive;

use super::World;
use super::read::read_level;
use super::store::read_if_present;
use crate::diagnostic::Diagnostic;
use crate::formats::nbt::decode_file;
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{BUILD_HEIGHTS, BlockState, DataVersion, namespaced, vanilla_name};

/// Shortly before 1.21.9. The game drops the light of every older chunk.
const END_HAS_SKY: DataVersion = DataVersion(4537);

pub struct Generator {
    /// The sections that the dimension has, if it is of one of the game's own types.
    pub levels: Option<RangeInclusive<i32>>,
    /// Its one biome, if it makes nothing but air.
    pub void_biome: Option<String>,
    /// False if it is of one of the game's own types that has no light from the sky.
    pub may_have_sky: bool,
}

impl Generator {
    pub fn of(world: &World) -> Result<Generator, Diagnostic> {
        let settings = read_settings(world)?;
        let dimension = settings
            .as_ref()
            .and_then(|it| it.compound("dimensions")?.compound(world.dimension.id()));
        let kind = dimension.map_or(Some(world.dimension.id()), |dimension| dimension.text("type"));
        let levels = match kind.and_then(vanilla_name) {
            Some("overworld" | "overworld_caves") => {
                Some(BUILD_HEIGHTS.start() >> 4..=BUILD_HEIGHTS.end() >> 4)
            }
            Some("the_nether" | "the_end") => Some(0..=15),
            _ => None,
        };
        let may_have_sky = match kind.and_then(vanilla_name) {
            Some("the_nether") => false,
            Some("the_end") => world.version >= END_HAS_SKY,
            _ => true,
        };
        let void_biome = dimension.and_then(|it| void_biome(it.compound("generator")?));
        Ok(Generator { levels, void_biome, may_have_sky })
    }
}

fn read_settings(world: &World) -> Result<Option<Compound>, Diagnostic> {
    // Paper keeps one for each dimension.
    for folder in [world.dimension_folder(), world.folder.clone()] {
        let path = folder.join("data/minecraft/world_gen_settings.dat");
        if let Some(bytes) = read_if_present(&path)? {
            return Ok(decode_file(&bytes)
                .map_err(|fault| fault.in_file(path))?
                .take_compound("data"));
        }
    }
    Ok(read_level(&world.folder)?.take_compound("WorldGenSettings"))
}

fn void_biome(generator: &Compound) -> Option<String> {
    let is_flat = generator.text("type").and_then(vanilla_name) == Some("flat");
    let settings = generator.compound("settings").filter(|_| is_flat)?;
    let is_air = |layer: &Value| match layer {
        Value::Compound(layer) => {
            layer.text("block").is_none_or(|id| BlockState::new(id, []).is_nothing())
        }
        _ => false,
    };
    settings
        .list("layers")
        .iter()
        .all(is_air)
        .then(|| namespaced(settings.text("biome").unwrap_or("plains")))
}
