//! A box of blocks with everything in it: what a schematic file holds.

use std::sync::Arc;

use super::{BlockEntity, BlockState, DataVersion, Entity, Grid, facts};
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;

/// The blocks of 1.12 whose names went out of use in 1.13, and that a build is likely to hold.
#[rustfmt::skip]
const OLD_NAMES: &[&str] = &[
    "bed", "brick_block", "carpet", "concrete", "concrete_powder", "deadbush", "double_plant", "double_stone_slab",
    "double_stone_slab2", "double_wooden_slab", "end_bricks", "fence", "fence_gate", "flowing_lava", "flowing_water",
    "golden_rail", "hardened_clay", "leaves", "leaves2", "lit_furnace", "lit_pumpkin", "lit_redstone_lamp", "log",
    "log2", "magma", "melon_block", "mob_spawner", "monster_egg", "nether_brick", "noteblock", "planks", "portal",
    "powered_comparator", "powered_repeater", "quartz_ore", "red_flower", "red_nether_brick", "reeds", "sapling",
    "skull", "slime", "snow_layer", "stained_glass", "stained_glass_pane", "stained_hardened_clay", "standing_banner",
    "standing_sign", "stone_slab2", "stonebrick", "tallgrass", "trapdoor", "unlit_redstone_torch",
    "unpowered_comparator", "unpowered_repeater", "wall_banner", "waterlily", "web", "wooden_button", "wooden_door",
    "wooden_pressure_plate", "wooden_slab", "wool", "yellow_flower",
];

/// The snapshot of 1.13 in which blocks got today's names.
const NEW_NAMES: DataVersion = DataVersion(1451);

/// A biome's id.
pub type Biome = Arc<str>;

/// Every position counts from the box's minimum corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    /// The version in whose spelling all of its content is.
    pub version: DataVersion,
    /// A state for each cell.
    pub blocks: Grid<BlockState>,
    /// The records of its chests, signs and the like.
    pub block_entities: Vec<BlockEntity>,
    /// Its mobs, frames and the like.
    pub entities: Vec<Entity>,
    /// One for each block.
    pub biomes: Option<Grid<Biome>>,
}

impl Volume {
    /// The most cells that a file may hold: 512 x 512 x 512.
    pub const MAX_CELLS: usize = 1 << 27;

    /// A volume with no records and no biomes.
    pub fn of_blocks(blocks: Grid<BlockState>, version: DataVersion) -> Volume {
        Volume { version, blocks, block_entities: Vec::new(), entities: Vec::new(), biomes: None }
    }

    /// How many blocks it has on each axis.
    pub fn size(&self) -> Pos {
        self.blocks.size
    }

    /// Why the blocks are taken for those of 1.12 or before, if they are. Some of those have
    /// today's names and other meanings, so they cannot be read as they stand. If the version is
    /// not to be trusted, only the blocks can tell.
    pub(crate) fn predates_block_names(&self, trusts_version: bool) -> Option<Diagnostic> {
        let palette = &self.blocks.palette;
        if self.version >= NEW_NAMES
            || palette.iter().any(|state| facts::first_version(state) > Some(DataVersion::V1_13))
        {
            return None;
        }
        let is_old = |state: &&BlockState| {
            // A file that states no version may have today's blocks with a leftover such as
            // `stone[variant=stone]`.
            let is_stated = self.version != DataVersion::UNSTATED;
            let has_variant =
                state.get("variant").is_some_and(|variant| is_stated || variant != state.name());
            state.is_vanilla() && (OLD_NAMES.contains(&state.name()) || has_variant)
        };
        let evidence = match palette.iter().find(is_old) {
            Some(state) => format!("it holds `{state}`"),
            None if trusts_version && self.version != DataVersion::UNSTATED => {
                format!("it states {}", self.version)
            }
            None => return None,
        };
        let error = Diagnostic::error(
            "this file is from Minecraft 1.12 or before, whose blocks have other names",
        );
        Some(error.label(evidence).help(
            "place it in a 1.12 world, open that in 1.13 or later, and save the room again there",
        ))
    }

    /// Replaces a version that is missing, or older than the blocks, with the oldest that has them
    /// all.
    ///
    /// `stone_slab` names one block in 1.13 and another since. It is the later one unless the
    /// format `is_of_1_13`.
    pub fn settle_version(&mut self, is_of_1_13: bool) -> Option<Diagnostic> {
        let stated = self.version;
        let first_versions = self
            .blocks
            .palette
            .iter()
            .filter_map(|state| Some((facts::first_version(state)?, state)));
        let newest_block = first_versions.max();
        let needed = newest_block.map_or(DataVersion::V1_13, |(version, _)| version);
        if stated >= DataVersion::V1_13 && stated.release() >= needed {
            return None;
        }
        let has_new_slab = !is_of_1_13
            && self.blocks.palette.iter().any(|state| state.id() == "minecraft:stone_slab");
        self.version =
            needed.max(if has_new_slab { DataVersion::V1_14 } else { DataVersion::V1_13_2 });
        let cause = match newest_block {
            _ if stated == DataVersion::UNSTATED => "states no Minecraft version".to_owned(),
            Some((since, block)) if since > DataVersion::V1_13 => {
                format!("says that it is from {stated}, which has no `{block}`")
            }
            _ if stated >= NEW_NAMES => format!("is from a snapshot of 1.13 ({stated})"),
            _ => format!("says that it is from {stated}, before blocks had today's names"),
        };
        super::upgrade::settle_data(self);
        let message = format!(
            "this file {cause}, so it is read as {}, the oldest with all its content",
            self.version
        );
        Some(
            Diagnostic::warning(message)
                .about("guessed versions")
                .help("save it again with WorldEdit to record its version"),
        )
    }
}
