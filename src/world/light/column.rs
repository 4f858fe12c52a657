//! A chunk's blocks and stored light, before and after a change.

use std::collections::{BTreeMap, BTreeSet};

use super::palette::{AIR, OpticsPalette};
use super::{BlockChange, Revision};
use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{CELLS, Chunk, ChunkPos, Section, StateCache, StoredLight};
use crate::minecraft::DataVersion;

/// Reads the chunks of a tile, and numbers their blocks in one palette.
pub struct TileChunkReader<'a> {
    pub palette: OpticsPalette,
    states: StateCache<'a, u16>,
}

/// A chunk as it is before or after the change. The default stands for a missing chunk.
#[derive(Default)]
pub struct Snapshot<'a> {
    /// Whether the game has placed all its blocks, and so lets light into it.
    pub takes_light: bool,
    /// The sections that hold more than air, by level.
    pub sections: BTreeMap<i32, Section<u16>>,
    pub light: StoredLight<'a>,
}

/// A chunk that changes, or that lies beside one.
pub struct TileChunk<'a> {
    change: &'a BlockChange,
    pub before: Snapshot<'a>,
    /// `None` if its blocks are kept.
    changed: Option<Snapshot<'a>>,
}

impl<'a> TileChunkReader<'a> {
    pub fn new() -> TileChunkReader<'a> {
        TileChunkReader { palette: OpticsPalette::new(), states: StateCache::default() }
    }

    pub fn read(
        &mut self,
        pos: ChunkPos,
        Revision { old, change }: &'a Revision,
    ) -> Result<TileChunk<'a>, Diagnostic> {
        let before = self.snapshot(pos, old.as_deref());
        let (before, changed) = match change {
            BlockChange::Kept => (before?, None),
            BlockChange::Pasted(new) => (before?, Some(self.snapshot(pos, Some(new))?)),
            // Damage to the chunk that is overwritten does no harm.
            BlockChange::Restored(new) => {
                (before.unwrap_or_default(), Some(self.snapshot(pos, new.as_deref())?))
            }
        };
        Ok(TileChunk { change, before, changed })
    }

    fn snapshot(
        &mut self,
        pos: ChunkPos,
        plain: Option<&'a [u8]>,
    ) -> Result<Snapshot<'a>, Diagnostic> {
        let chunk = plain.map(|plain| Chunk::read(plain, pos)).transpose()?;
        // One from before 1.18 has no status here, and is lit afresh when the game upgrades it.
        let Some(chunk) = chunk.filter(Chunk::takes_light) else { return Ok(Snapshot::default()) };
        if chunk.version > DataVersion::NEWEST {
            return Err(Diagnostic::error(format!("it is from {}", chunk.version)));
        }
        let sections = chunk
            .converted_sections(&mut self.states, |state| self.palette.number_of_state(state))?;
        let filled = sections
            .into_iter()
            .filter(|section| section.palette.iter().any(|number| *number != AIR));
        let sections = filled.map(|section| (section.y, section)).collect();
        Ok(Snapshot { takes_light: true, sections, light: StoredLight::read(&chunk)? })
    }
}

impl Snapshot<'_> {
    /// Each cell of a section, as an index into the tile's palette.
    pub fn blocks(&self, level: i32) -> Result<[u16; CELLS], Diagnostic> {
        let Some(section) = self.sections.get(&level) else { return Ok([AIR; CELLS]) };
        if section.palette.iter().all(|number| *number == section.palette[0]) {
            return Ok([section.palette[0]; CELLS]);
        }
        let mut cells = section.cells()?;
        cells.iter_mut().for_each(|cell| *cell = section.palette[usize::from(*cell)]);
        Ok(cells)
    }

    pub fn has_blocks_at(&self, level: i32) -> bool {
        self.sections.contains_key(&level)
    }
}

impl<'a> TileChunk<'a> {
    pub fn after(&self) -> &Snapshot<'a> {
        self.changed.as_ref().unwrap_or(&self.before)
    }

    /// The snapshot whose stored light the new chunk keeps, wherever it is still right.
    pub fn light_holder(&self) -> &Snapshot<'a> {
        if self.is_wholly_stale() { self.after() } else { &self.before }
    }

    pub fn is_kept(&self) -> bool {
        self.changed.is_none()
    }

    pub fn is_restored(&self) -> bool {
        matches!(self.change, BlockChange::Restored(_))
    }

    /// Whether its own lamps and sky shine.
    pub fn is_lit(&self) -> bool {
        self.light_holder().light.engine.is_some()
    }

    /// Whether all its light is worked out again, because what it stores need not match what its
    /// neighbours do.
    pub fn is_wholly_stale(&self) -> bool {
        !self.is_kept() && (self.is_restored() || self.before.light.engine.is_none())
    }

    /// The sections in which a block may have changed.
    pub fn changed_levels(&self) -> BTreeSet<i32> {
        let Some(after) = &self.changed else { return BTreeSet::new() };
        let levels = self.before.sections.keys().chain(after.sections.keys()).copied();
        levels
            .filter(|level| self.before.sections.get(level) != after.sections.get(level))
            .collect()
    }

    /// The sections that hold light, or that lie next to blocks and so may come to. Any other
    /// follows from these.
    pub fn levels_in_use(&self) -> impl Iterator<Item = i32> {
        [Some(&self.before), self.changed.as_ref()].into_iter().flatten().flat_map(|snapshot| {
            let beside_blocks = snapshot.sections.keys().flat_map(|level| [level - 1, level + 1]);
            beside_blocks.chain(snapshot.light.listed().map(|(level, _)| level))
        })
    }
}
