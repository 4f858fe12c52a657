//! Reads a chunk's NBT.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::raw::{RawCompound, RawValue};
use super::section::read_state;
use super::{ChunkPos, Section};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::minecraft::nbt::Fields;
use crate::minecraft::{BlockEntity, BlockState, DataVersion, Entity, vanilla_name};

/// A view of an uncompressed chunk from `region/`.
pub struct Chunk<'a> {
    /// That of the game that last saved this chunk.
    pub version: DataVersion,
    pub(super) root: RawCompound<'a>,
}

/// What has been made of palette entries, by their bytes. Chunks that lie together repeat the same
/// few.
#[derive(Default)]
pub struct StateCache<'a, T>(FxHashMap<&'a [u8], Option<T>>);

impl<'a> Chunk<'a> {
    /// Reads the NBT of the chunk that a region stores at `pos`.
    pub fn read(plain: &'a [u8], pos: ChunkPos) -> Result<Chunk<'a>, Diagnostic> {
        let root = RawCompound::root(plain)?;
        if root.int("xPos").zip(root.int("zPos")).is_some_and(|stated| stated != (pos.x, pos.z)) {
            return Err(damaged("a chunk is stored in the place of another"));
        }
        Ok(Chunk { version: DataVersion(root.int("DataVersion").unwrap_or(0)), root })
    }

    /// Refuses the layout of before 1.18, which stays in a newer world until someone comes near.
    pub fn require_current_layout(&self) -> Result<(), Diagnostic> {
        match self.root.get("Level") {
            None => Ok(()),
            Some(_) => Err(Diagnostic::error(
                "this part of the world was last saved before Minecraft 1.18",
            )
            .help(
                "visit it in 1.18 or later, or use Optimize World (`--forceUpgrade` on a server)",
            )),
        }
    }

    /// Whether the game has finished making it. Around the land that players have seen lies a rim
    /// that it has not.
    pub fn is_generated(&self) -> bool {
        self.status() == Some("full")
    }

    /// Whether the game has placed all its blocks, after which it lets light in from the chunks
    /// around.
    pub fn takes_light(&self) -> bool {
        matches!(
            self.status(),
            Some("initialize_light" | "light" | "spawn" | "heightmaps" | "full")
        )
    }

    /// The last step that the game has taken in making it.
    pub(super) fn status(&self) -> Option<&'a str> {
        self.root
            .get("Status")
            .or_else(|| self.root.get("status"))
            .and_then(RawValue::text)
            .and_then(vanilla_name)
    }

    /// The sections that its dimension has, given those that it usually has. A data pack may have
    /// changed them, and the game saves them all, but other programs leave out the empty ones.
    pub fn levels(&self, usual: Option<RangeInclusive<i32>>) -> Option<RangeInclusive<i32>> {
        let usual = usual
            .filter(|usual| self.root.int("yPos").is_none_or(|lowest| lowest == *usual.start()));
        let stored = self
            .root
            .compounds("sections")
            .map(RawValue::record)
            .filter(|it| it.get("block_states").is_some());
        let levels: Vec<i32> = stored
            .filter_map(|it| it.int("Y"))
            .chain(usual.into_iter().flat_map(|it| [*it.start(), *it.end()]))
            .collect();
        Some(*levels.iter().min()?..=*levels.iter().max()?)
    }

    /// The sections that hold blocks, of those in `wanted`.
    pub fn sections(&self, wanted: RangeInclusive<i32>) -> Result<Vec<Section>, Diagnostic> {
        let records = self.root.compounds("sections").map(RawValue::record);
        let records =
            records.filter(|section| section.int("Y").is_some_and(|y| wanted.contains(&y)));
        records.filter_map(|section| Section::read(&section, self.version).transpose()).collect()
    }

    /// The sections that hold blocks, with what `convert` makes of each state. It sees only states
    /// new to `cache`.
    pub fn converted_sections<T: Copy>(
        &self,
        cache: &mut StateCache<'a, T>,
        mut convert: impl FnMut(BlockState) -> T,
    ) -> Result<Vec<Section<T>>, Diagnostic> {
        let mut read_entry = |entry: RawValue<'a>| {
            *cache
                .0
                .entry(entry.payload)
                .or_insert_with(|| read_state(entry, self.version).map(&mut convert))
        };
        let records = self.root.compounds("sections").map(RawValue::record);
        records
            .filter_map(|section| Section::read_with(&section, &mut read_entry).transpose())
            .collect()
    }

    /// Its block entities, with positions in the world.
    pub fn block_entities(&self) -> Result<Vec<BlockEntity>, Diagnostic> {
        let mut all = Vec::new();
        for data in self.root.compounds("block_entities").map(RawValue::decode) {
            let mut data = data?;
            let place = data.take_text("id").zip(data.cell_at(["x", "y", "z"]));
            all.extend(place.map(|(id, cell)| BlockEntity::new(&id, cell, data)));
        }
        Ok(all)
    }
}

/// The entities of an uncompressed chunk from `entities/`.
pub fn entities_of(plain: &[u8]) -> Result<Vec<Entity>, Diagnostic> {
    let mut all = Vec::new();
    for data in RawCompound::root(plain)?.compounds("Entities").map(RawValue::decode) {
        let mut data = data?;
        all.extend(
            data.take_text("id")
                .zip(data.point("Pos"))
                .map(|(id, pos)| Entity::new(&id, pos, data)),
        );
    }
    Ok(all)
}
