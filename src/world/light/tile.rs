//! Lights a few chunks of a region, and encodes those that change.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::arrays::ArrayChooser;
use super::column::{TileChunk, TileChunkReader};
use super::field::LightField;
use super::palette::OpticsPalette;
use super::{BlockChange, Relit, Revision};
use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkEncoder, ChunkPos, LightEngine, LightKind, NewArrays};

/// The chunks of a tile and its margin that could be read.
pub type TileChunks<'a> = BTreeMap<ChunkPos, TileChunk<'a>>;

/// A fault, and the chunk that has it.
pub type DamagedChunk = (ChunkPos, Diagnostic);

/// Chunks that are lit together.
pub struct LightTile<'a> {
    pub chunks: &'a [ChunkPos],
    /// Revisions of these chunks and of those around them. It may hold others too.
    pub revisions: &'a BTreeMap<ChunkPos, Revision>,
    pub may_have_sky: bool,
}

impl LightTile<'_> {
    pub fn relight(&self) -> Relit {
        let around = self.chunks.iter().flat_map(|chunk| chunk.with_neighbours());
        let revisions: BTreeMap<_, _> =
            around.filter_map(|pos| Some((pos, self.revisions.get(&pos)?))).collect();
        let mut relit = Relit::default();
        if revisions.values().all(|revision| revision.is_kept()) {
            return relit;
        }

        let mut reader = TileChunkReader::new();
        let mut columns = TileChunks::new();
        for (pos, revision) in revisions {
            match reader.read(pos, revision) {
                Ok(column) => drop(columns.insert(pos, column)),
                Err(fault) => relit.faults.push((pos, fault)),
            }
        }
        // Some damage shows only when a section is unpacked. The others are then lit without that
        // chunk.
        let mut new_arrays = loop {
            match self.compute(&columns, &mut reader.palette) {
                Ok(new_arrays) => break new_arrays,
                Err((pos, fault)) => {
                    columns.remove(&pos);
                    relit.faults.push((pos, fault));
                }
            }
        };

        let mut encoder = ChunkEncoder::default();
        for &pos in self.chunks {
            let arrays = new_arrays.remove(&pos).unwrap_or_default();
            let revision = &self.revisions[&pos];
            let plain = match &revision.change {
                BlockChange::Kept if arrays.is_empty() => continue,
                BlockChange::Kept => revision.old.as_ref(),
                BlockChange::Pasted(new) => Some(new),
                BlockChange::Restored(new) => new.as_ref(),
            };
            let pack = |plain: &Vec<u8>| {
                let column =
                    columns.get(&pos).filter(|column| !column.is_restored() || !arrays.is_empty());
                let encoded = column
                    .map(|column| column.light_holder().light.encode(&mut encoder, plain, &arrays));
                match encoded {
                    Some(Ok(())) => encoder.compress().to_vec(),
                    _ => ChunkEncoder::of(plain.clone()).compress().to_vec(),
                }
            };
            relit.chunks.insert(pos, plain.map(pack));
        }
        relit.faults.retain(|(pos, _)| self.chunks.contains(pos));
        relit
    }

    fn compute(
        &self,
        columns: &TileChunks,
        palette: &mut OpticsPalette,
    ) -> Result<BTreeMap<ChunkPos, NewArrays>, DamagedChunk> {
        let kinds = if self.has_sky(columns) { &LightKind::ALL[..] } else { &[LightKind::Block] };
        let Some(levels) = levels_to_light(columns, palette)? else { return Ok(BTreeMap::new()) };
        // Starlight draws light into a chunk when it lights it, and keeps none there before.
        let is_vanilla =
            |column: &TileChunk| column.light_holder().light.engine == Some(LightEngine::Vanilla);
        let mut field =
            LightField::new(columns, levels.clone(), kinds, columns.values().any(is_vanilla))?;
        field.update(palette);

        let mut all = BTreeMap::new();
        for (pos, column) in self.chunks.iter().filter_map(|pos| columns.get_key_value(pos)) {
            if field.admits_light(column) {
                let around = pos.with_neighbours().filter_map(|pos| columns.get(&pos)).collect();
                let chooser = ArrayChooser { column, around, levels: levels.clone() };
                all.insert(
                    *pos,
                    kinds
                        .iter()
                        .flat_map(|&it| chooser.choose(it, &field.arrays(*pos, it)))
                        .collect(),
                );
            }
        }
        Ok(all)
    }

    /// Whether the dimension has a sky is read from its chunks, since a data pack may have changed
    /// it. Under a sky, every lit chunk that has blocks stores sky light.
    fn has_sky(&self, columns: &TileChunks) -> bool {
        let lit = || columns.values().filter(|column| column.is_lit()).map(TileChunk::light_holder);
        lit().any(|chunk| chunk.light.listed().any(|(_, kind)| kind == LightKind::Sky))
            || self.may_have_sky && lit().all(|chunk| chunk.sections.is_empty())
    }
}

/// The sections in which light may change, or `None` if it changes in none.
fn levels_to_light(
    columns: &TileChunks,
    palette: &OpticsPalette,
) -> Result<Option<RangeInclusive<i32>>, DamagedChunk> {
    let Some(in_use) = span(columns.values().flat_map(TileChunk::levels_in_use)) else {
        return Ok(None);
    };
    let mut reached = Vec::new();
    for (pos, column) in columns {
        if !pos.with_neighbours().filter_map(|pos| columns.get(&pos)).any(TileChunk::is_lit) {
            continue;
        }
        if column.is_wholly_stale() {
            return Ok(Some(in_use));
        }
        if let Some(changed) = span(column.changed_levels().into_iter()) {
            let lowest = shaft_floor(column, *in_use.start()..=*changed.start(), palette);
            reached.extend([lowest.map_err(|fault| (*pos, fault))? - 1, changed.end() + 1]);
        }
    }
    Ok(span(reached.into_iter().map(|level| level.max(*in_use.start()))))
}

/// The lowest of `levels` to which the sky could shine straight down from the highest. A roof
/// shades it that far.
fn shaft_floor(
    column: &TileChunk,
    levels: RangeInclusive<i32>,
    palette: &OpticsPalette,
) -> Result<i32, Diagnostic> {
    let mut open: Vec<usize> = (0..16 * 16).collect();
    for level in (*levels.start()..*levels.end()).rev() {
        let blocks = column.before.blocks(level)?;
        let may_be_clear = |number: u16| {
            palette.optics[usize::from(number)].takes == 0 || palette.is_guess(number)
        };
        open.retain(|top| {
            blocks[*top..].iter().step_by(16 * 16).all(|number| may_be_clear(*number))
        });
        if open.is_empty() {
            return Ok(level);
        }
    }
    Ok(*levels.start())
}

fn span(levels: impl Iterator<Item = i32>) -> Option<RangeInclusive<i32>> {
    levels
        .map(|level| level..=level)
        .reduce(|all, one| *all.start().min(one.start())..=*all.end().max(one.end()))
}
