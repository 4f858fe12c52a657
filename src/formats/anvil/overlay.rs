//! A scene moved to where it is to be pasted, and the cells that it covers there.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::section::CELLS;
use super::slice::numbers;
use super::{ChunkPos, SceneSlice};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos, Pose, Rotation};
use crate::minecraft::upgrade::Rewriter;
use crate::minecraft::{BlockEntity, DataVersion, Entity, Layer, Scene, loot_table};

/// A scene at the place where it is to be pasted, which threads share.
pub struct Overlay<'a> {
    pub(super) scene: &'a Scene,
    shift: Pos,
    block_entities: Vec<BlockEntity>,
    entities: Vec<Entity>,
    warnings: Mutex<Vec<Diagnostic>>,
}

impl<'a> Overlay<'a> {
    /// `at` is where the scene's minimum corner goes.
    pub fn new(scene: &'a Scene, at: Pos) -> Overlay<'a> {
        let frame = scene.bounds;
        let pose = Pose { size: scene.bounds.size, rotation: Rotation::NONE, origin: at };
        let moved = |one: &BlockEntity| {
            let mut local = one.clone();
            local.pos = one.pos - frame.min;
            local.rebase_data(frame);
            local.placed(pose)
        };
        Overlay {
            scene,
            shift: at - frame.min,
            warnings: Mutex::default(),
            block_entities: scene.block_entities.iter().map(moved).collect(),
            entities: scene.entities.iter().map(|one| one.within(frame).placed(pose)).collect(),
        }
    }

    /// Makes compasses and memories that lead into the scene name the dimension that it goes to.
    pub fn in_dimension(mut self, id: &str) -> Overlay<'a> {
        let area = self.scene.bounds.moved(self.shift);
        self.block_entities.iter_mut().for_each(|one| one.set_dimension(area, id));
        self.entities.iter_mut().for_each(|one| one.set_dimension(area, id));
        self
    }

    /// Converts a state or a record of the scene to a chunk's version.
    pub(super) fn convert<T: Clone, U: From<T>>(
        &self,
        value: &T,
        version: DataVersion,
        rewrite: impl FnOnce(&mut Rewriter, &T) -> U,
    ) -> Result<U, Diagnostics> {
        if version == self.scene.version {
            return Ok(value.clone().into());
        }
        let mut rewriter = Rewriter::between(self.scene.version, version);
        let rewritten = rewrite(&mut rewriter, value);
        let warnings = rewriter.finish()?;
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings);
        Ok(rewritten)
    }

    /// A warning for each loot table that the scene's version has and an older world's lacks.
    pub fn absent_loot_tables(&self, world: DataVersion) -> Vec<Diagnostic> {
        let named = loot_table::named_in(&self.block_entities, &self.entities).into_iter();
        let known =
            named.filter(|(id, _)| loot_table::absence(id, self.scene.version, None).is_none());
        known.filter_map(|(id, cell)| loot_table::absence(id, world, Some(cell))).collect()
    }

    /// What had to be left out in bringing the scene to the versions of the chunks so far.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings =
            std::mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.sort_by(|one, other| one.message.cmp(&other.message));
        warnings.dedup();
        warnings
    }

    /// All that it holds, to be shared out among regions and chunks.
    pub fn whole(&self) -> SceneSlice<'_> {
        SceneSlice::of(self.scene, self.shift, &self.block_entities, &self.entities)
    }

    /// Paints the pieces that lie in one chunk.
    pub fn cover(&self, pos: ChunkPos, slice: &SceneSlice) -> ChunkOverlay {
        let painted = |level| {
            (level, Box::new(self.paint(&self.scene.blocks, &slice.blocks, pos.section(level))))
        };
        let sections =
            slice.levels().into_iter().map(painted).filter(|(_, cells)| **cells != [0; CELLS]);
        ChunkOverlay { pos, sections: sections.collect() }
    }

    pub(super) fn paint<T>(
        &self,
        layer: &Layer<T>,
        pieces: &[(u32, Bounds)],
        section: Bounds,
    ) -> [u16; CELLS]
    where
        T: Clone + Eq + std::hash::Hash,
    {
        let mut cells = [0; CELLS];
        layer.paint(&numbers(pieces), section.moved(-self.shift), &mut cells);
        cells
    }
}

/// What an overlay puts in one chunk.
pub struct ChunkOverlay {
    /// The chunk that is covered.
    pub pos: ChunkPos,
    /// By level, each cell's place in the scene's palette. Where that is 0, the world keeps its own
    /// block.
    pub(super) sections: BTreeMap<i32, Box<[u16; CELLS]>>,
}

impl ChunkOverlay {
    /// The sections in which it covers anything, from the lowest up.
    pub fn levels(&self) -> impl Iterator<Item = i32> {
        self.sections.keys().copied()
    }

    pub(super) fn contains(&self, cell: Pos) -> bool {
        let cube = self.pos.section(cell.y >> 4);
        let cells = self.sections.get(&(cell.y >> 4)).filter(|_| cube.contains(cell));
        cells.is_some_and(|cells| cells[(cell - cube.min).index_in(cube.size)] != 0)
    }
}
