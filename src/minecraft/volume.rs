//! A box of blocks with everything in it: what a schematic file holds.

use std::sync::Arc;

use super::{BlockEntity, BlockState, DataVersion, Entity, Grid, facts};
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;

/// A biome's id.
pub type Biome = Arc<str>;

/// Every position counts from the box's minimum corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    pub version: DataVersion,
    pub blocks: Grid<BlockState>,
    pub block_entities: Vec<BlockEntity>,
    pub entities: Vec<Entity>,
    /// One for each block.
    pub biomes: Option<Grid<Biome>>,
}

impl Volume {
    /// The most cells that a file may hold: 512 x 512 x 512.
    pub const MAX_CELLS: usize = 1 << 27;

    pub fn of_blocks(blocks: Grid<BlockState>, version: DataVersion) -> Volume {
        Volume { version, blocks, block_entities: Vec::new(), entities: Vec::new(), biomes: None }
    }

    pub fn size(&self) -> Pos {
        self.blocks.size
    }

    /// Replaces a version that is missing, or older than the blocks, with the oldest that has them all.
    ///
    /// `stone_slab` names one block in 1.13 and another since. It is the later one unless the format `is_of_1_13`.
    pub fn settle_version(&mut self, is_of_1_13: bool) -> Option<Diagnostic> {
        let stated = self.version;
        let first_versions = self.blocks.palette.iter().filter_map(|state| Some((facts::first_version(state)?, state)));
        let newest_block = first_versions.max();
        let needed = newest_block.map_or(DataVersion::V1_13, |(version, _)| version);
        if stated >= DataVersion::V1_13 && stated.release() >= needed {
            return None;
        }
        let has_new_slab = !is_of_1_13 && self.blocks.palette.iter().any(|state| state.id() == "minecraft:stone_slab");
        self.version = needed.max(if has_new_slab { DataVersion::V1_14 } else { DataVersion::V1_13_2 });
        let cause = match newest_block {
            _ if stated == DataVersion::UNSTATED => "states no Minecraft version".to_owned(),
            Some((_, block)) => format!("says that it is from {stated}, which has no `{block}`"),
            None => format!("says that it is from {stated}, before blocks had states"),
        };
        super::upgrade::settle_data(self);
        let message = format!("this file {cause}, so it is read as {}, the oldest with all its content", self.version);
        Some(Diagnostic::warning(message).help("save it again with WorldEdit to record its version"))
    }
}
