//! The blocks and light of a tile and its margin, unpacked into one box.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::arrays;
use super::column::{Snapshot, TileChunk};
use super::frame::TileFrame;
use super::palette::{OPAQUE, OpticsPalette};
use super::tile::{DamagedChunk, TileChunks};
use super::unknown::LightEvidence;
use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkPos, DARK, LightArray, LightKind};
use crate::geometry::{Facing, Pos};
use crate::minecraft::light::{LightVolume, MAX_LEVEL, StaleCell};

/// A level for each cell, for each [`LightKind`] in order.
pub type Lights = [Vec<u8>; 2];

/// A box of cells that starts with the new blocks and the old light.
pub struct LightField<'a> {
    columns: &'a TileChunks<'a>,
    frame: TileFrame,
    /// The kinds of light that the dimension has.
    kinds: &'a [LightKind],
    unlit_chunks_store_light: bool,
    blocks: Vec<u16>,
    lights: Lights,
    /// The cells that hold another block than before.
    replaced: FixedBitSet,
}

impl<'a> LightField<'a> {
    /// There must be at least one column.
    pub fn new(
        columns: &'a TileChunks<'a>,
        levels: RangeInclusive<i32>,
        kinds: &'a [LightKind],
        unlit_chunks_store_light: bool,
    ) -> Result<LightField<'a>, DamagedChunk> {
        let frame = TileFrame::around(columns.keys().copied(), levels);
        let count = frame.size().cell_count();
        let mut field = LightField {
            columns,
            frame,
            kinds,
            unlit_chunks_store_light,
            blocks: vec![OPAQUE; count],
            lights: [vec![0; count], vec![0; count]],
            replaced: FixedBitSet::with_capacity(count),
        };
        for (pos, column) in columns {
            if field.admits_light(column) {
                field.unpack_blocks(*pos, column).map_err(|fault| (*pos, fault))?;
                unpack_light(&mut field.lights, frame, *pos, &column.before, kinds);
            }
        }
        Ok(field)
    }

    /// Whether light enters a chunk and is stored there.
    pub fn admits_light(&self, column: &TileChunk) -> bool {
        column.is_lit() || self.unlit_chunks_store_light && column.after().takes_light
    }

    fn unpack_blocks(&mut self, pos: ChunkPos, column: &TileChunk) -> Result<(), Diagnostic> {
        for level in self.frame.levels() {
            let blocks = column.after().blocks(level)?;
            for (start, row) in self.frame.rows(pos, level).zip(blocks.as_chunks::<16>().0) {
                self.blocks[start..start + 16].copy_from_slice(row);
            }
        }
        for &level in column.changed_levels().range(self.frame.levels()) {
            let blocks = column.before.blocks(level)?;
            for (start, old) in self.frame.rows(pos, level).zip(blocks.as_chunks::<16>().0) {
                let new = &self.blocks[start..start + 16];
                if new != old {
                    (0..16)
                        .filter(|x| new[*x] != old[*x])
                        .for_each(|x| self.replaced.insert(start + x));
                }
            }
        }
        Ok(())
    }

    /// Makes the light match the blocks.
    pub fn update(&mut self, palette: &mut OpticsPalette) {
        self.learn_unknown_blocks(palette);
        let area = self.frame.area();
        let mut shines = vec![false; area];
        self.lit_columns()
            .flat_map(|(pos, _)| self.frame.floor(pos))
            .for_each(|column| shines[column] = true);
        for &kind in self.kinds {
            let scenery = LightVolume {
                size: self.frame.size(),
                cells: &self.blocks,
                palette: &palette.optics,
            };
            let inflows = self.inflows(scenery, kind);
            let inflow = |index| inflows.get(&index).copied().unwrap_or(0);
            let mut stale = self.stale_cells(kind);
            if kind == LightKind::Block {
                let lamp = |index: usize| match scenery.optics(index).gives {
                    gives if gives > 0 && shines[index % area] => gives,
                    _ => 0,
                };
                scenery.update(&mut self.lights[kind as usize], stale, |index| {
                    lamp(index).max(inflow(index))
                });
            } else {
                let floors = self.find_sky(scenery, &mut stale);
                let source = |index| {
                    if index / area >= floors[index % area] { MAX_LEVEL } else { inflow(index) }
                };
                scenery.update(&mut self.lights[kind as usize], stale, source);
            }
        }
    }

    /// One kind of a chunk's light, from the lowest section up.
    pub fn arrays(&self, pos: ChunkPos, kind: LightKind) -> Vec<LightArray> {
        let pack = |level| {
            let mut array = DARK;
            for (start, row) in self.frame.rows(pos, level).zip(array.as_chunks_mut::<8>().0) {
                let pairs = self.lights[kind as usize][start..start + 16].as_chunks::<2>().0;
                *row = std::array::from_fn(|at| pairs[at][0] | pairs[at][1] << 4);
            }
            array
        };
        self.frame.levels().map(pack).collect()
    }

    fn lit_columns(&self) -> impl Iterator<Item = (ChunkPos, &'a TileChunk<'a>)> + use<'a> {
        self.columns
            .iter()
            .filter(|(_, column)| column.is_lit())
            .map(|(pos, column)| (*pos, column))
    }

    /// The cells whose light must be computed again, apart from those that gain or lose the sky.
    fn stale_cells(&self, kind: LightKind) -> Vec<StaleCell> {
        let levels = &self.lights[kind as usize];
        let as_stored = |index: usize| StaleCell { index: index as u32, level: levels[index] };
        let mut stale: Vec<StaleCell> = self.replaced.ones().map(as_stored).collect();
        // Any light beside such a chunk may have come from it, except the sky's full light, which
        // comes from above.
        let brightest = MAX_LEVEL + u8::from(kind == LightKind::Block);
        for (&pos, column) in self.columns.iter().filter(|(_, column)| column.is_wholly_stale()) {
            let walls = Facing::HORIZONTAL.into_iter().filter(|side| {
                self.columns.get(&beside(pos, *side)).is_some_and(|other| !other.is_wholly_stale())
            });
            let walls = walls.flat_map(|side| self.frame.wall(pos, side));
            stale.extend(walls.map(|index| StaleCell { index: index as u32, level: brightest }));
            let rows = self.frame.levels().flat_map(|level| self.frame.rows(pos, level));
            let rows = rows
                .map(|start| start..start + 16)
                .filter(|row| column.is_lit() || levels[row.clone()] != [0; 16]);
            stale.extend(rows.flatten().map(as_stored));
        }
        stale
    }

    /// Gives the sky's floor in each column of a changed chunk, and adds the cells that gain or
    /// lose its full light.
    fn find_sky(&self, scenery: LightVolume, stale: &mut Vec<StaleCell>) -> Vec<usize> {
        let levels = &self.lights[LightKind::Sky as usize];
        let area = self.frame.area();
        let mut sees_sky = vec![false; area];
        for (pos, column) in self.lit_columns().filter(|(_, column)| !column.is_kept()) {
            for top in self.frame.floor(pos) {
                // The box ends above all blocks for a restored chunk, and well above those that
                // change for any other.
                sees_sky[top] =
                    column.is_restored() || levels[levels.len() - area + top] == MAX_LEVEL;
            }
        }
        let floors = scenery.sky_floors(&sees_sky);
        for (top, &floor) in floors.iter().enumerate().filter(|(top, _)| sees_sky[*top]) {
            let index = |y: usize| y * area + top;
            let has_full_light = |y: &usize| levels[index(*y)] == MAX_LEVEL;
            let shaded = (0..floor).rev().take_while(has_full_light);
            let opened = (floor..scenery.size.y as usize).take_while(|y| !has_full_light(y));
            stale.extend(
                shaded
                    .chain(opened)
                    .map(|y| StaleCell { index: index(y) as u32, level: levels[index(y)] }),
            );
        }
        floors
    }

    /// The light that has come in from chunks that cannot be read, by the cell where it enters.
    fn inflows(&self, scenery: LightVolume, kind: LightKind) -> FxHashMap<usize, u8> {
        let evidence = LightEvidence { scenery, lights: &self.lights };
        let is_unseen =
            |pos| self.columns.get(&pos).is_none_or(|it| it.is_kept() && !it.before.takes_light);
        let is_changed = |pos| self.columns.get(&pos).is_some_and(|column| !column.is_kept());
        let is_hidden_source =
            |pos: ChunkPos| is_unseen(pos) && pos.with_neighbours().any(is_changed);
        let mut inflows = FxHashMap::default();
        for (pos, _) in self.lit_columns() {
            let sides =
                Facing::HORIZONTAL.into_iter().filter(|side| is_hidden_source(beside(pos, *side)));
            let cells = sides
                .flat_map(|side| self.frame.wall(pos, side))
                .filter(|index| !self.replaced[*index]);
            // Full light has not come in from the side.
            let cells = cells.filter(|index| self.lights[kind as usize][*index] < MAX_LEVEL);
            let cells = cells.filter(|index| scenery.optics(*index).takes < MAX_LEVEL);
            inflows.extend(cells.filter_map(|index| Some((index, evidence.peak(kind, index)?))));
        }
        inflows
    }

    /// Replaces the guess for each unknown block by what the light that was stored with it shows.
    fn learn_unknown_blocks(&mut self, palette: &mut OpticsPalette) {
        let mut learnt = Vec::new();
        let mut earlier_lights = None;
        let scenery =
            LightVolume { size: self.frame.size(), cells: &self.blocks, palette: &palette.optics };
        for (pos, column) in self.lit_columns() {
            for (&level, section) in column.after().sections.range(self.frame.levels()) {
                if !section.palette.iter().any(|number| palette.is_guess(*number)) {
                    continue;
                }
                let lights = match column.is_restored() {
                    true => earlier_lights.get_or_insert_with(|| self.lights_of_restored_chunks()),
                    false => &self.lights,
                };
                let evidence = LightEvidence { scenery, lights };
                let cells = self.frame.rows(pos, level).flat_map(|start| start..start + 16);
                let cells = cells.filter(|index| palette.is_guess(self.blocks[*index]));
                let cells = cells.filter(|index| column.is_restored() || !self.replaced[*index]);
                learnt.extend(cells.map(|index| (index, evidence.optics(index))));
            }
        }
        for (index, optics) in learnt {
            self.blocks[index] = palette.number_of_optics(optics);
        }
    }

    /// The light with that of each restored chunk as its backup has it.
    fn lights_of_restored_chunks(&self) -> Lights {
        let mut lights = self.lights.clone();
        for (pos, column) in self.lit_columns().filter(|(_, column)| column.is_restored()) {
            unpack_light(&mut lights, self.frame, pos, column.after(), self.kinds);
        }
        lights
    }
}

fn beside(pos: ChunkPos, side: Facing) -> ChunkPos {
    let Pos { x, z, .. } = side.step();
    ChunkPos { x: pos.x + x, z: pos.z + z }
}

fn unpack_light(
    lights: &mut Lights,
    frame: TileFrame,
    pos: ChunkPos,
    chunk: &Snapshot,
    kinds: &[LightKind],
) {
    for &kind in kinds {
        for (level, array) in frame.levels().zip(arrays::read(chunk, kind, frame.levels())) {
            for (start, row) in frame.rows(pos, level).zip(array.as_chunks::<8>().0) {
                let pairs = row.map(|pair| [pair & 15, pair >> 4]);
                lights[kind as usize][start..start + 16].copy_from_slice(pairs.as_flattened());
            }
        }
    }
}
