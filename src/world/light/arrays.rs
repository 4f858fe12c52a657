//! What a light array that is left out stands for, and so which arrays a chunk needs.
//!
//! The game keeps light only in a section that holds blocks or touches one that does, even by a
//! corner. It leaves out an array that no light has entered. Anywhere else, the sky's light is that
//! of the lowest cells above.

use std::ops::RangeInclusive;

use super::column::{Snapshot, TileChunk};
use crate::formats::anvil::{CELLS, DARK, LightArray, LightKind, NewArrays};

const OPEN_SKY: LightArray = [u8::MAX; CELLS / 2];
/// The bytes of one height in an array.
const LAYER: usize = 16 * 16 / 2;

/// The light that a chunk has in some sections, from the lowest up, whether it stores their arrays
/// or not.
pub fn read(chunk: &Snapshot, kind: LightKind, levels: RangeInclusive<i32>) -> Vec<LightArray> {
    if kind == LightKind::Block {
        return levels.map(|level| *chunk.light.array(level, kind).unwrap_or(&DARK)).collect();
    }
    let stored = chunk.light.listed().map(|(level, _)| level);
    let top = stored.chain(chunk.sections.keys().copied()).fold(*levels.end(), i32::max);
    let mut arrays = Vec::new();
    let mut array = if chunk.light.engine.is_some() { OPEN_SKY } else { DARK };
    for level in (*levels.start()..=top).rev() {
        array = match chunk.light.array(level, kind) {
            Some(stored) => *stored,
            None if is_in_or_under_blocks(chunk, level) => DARK,
            None => continued_down(&array),
        };
        if levels.contains(&level) {
            arrays.push(array);
        }
    }
    arrays.reverse();
    arrays
}

fn is_in_or_under_blocks(chunk: &Snapshot, level: i32) -> bool {
    chunk.has_blocks_at(level) || chunk.has_blocks_at(level + 1)
}

/// The lowest layer of an array, repeated through the section under it.
fn continued_down(above: &LightArray) -> LightArray {
    let mut array = DARK;
    array
        .as_chunks_mut::<LAYER>()
        .0
        .iter_mut()
        .for_each(|layer| layer.copy_from_slice(&above[..LAYER]));
    array
}

/// A chunk whose light has been worked out for some sections.
pub struct ArrayChooser<'a> {
    pub column: &'a TileChunk<'a>,
    /// This chunk, and those of its eight neighbours that could be read.
    pub around: Vec<&'a TileChunk<'a>>,
    pub levels: RangeInclusive<i32>,
}

impl ArrayChooser<'_> {
    /// The arrays that must be written for the chunk to have `computed`, which holds one for each
    /// level.
    pub fn choose(&self, kind: LightKind, computed: &[LightArray]) -> NewArrays {
        let holder = self.column.light_holder();
        let stored = read(holder, kind, *self.levels.start()..=self.levels.end() + 1);
        let mut arrays = NewArrays::new();
        for (at, (level, new)) in self.levels.clone().zip(computed).enumerate() {
            let old = &stored[at];
            let is_needed = if kind == LightKind::Block || holder.light.array(level, kind).is_some()
            {
                new != old
            } else {
                let old_above = &stored[at + 1];
                self.needs_sky_array(
                    level,
                    [old, new],
                    [old_above, computed.get(at + 1).unwrap_or(old_above)],
                )
            };
            // A section's level is stored in a byte.
            if is_needed && i8::try_from(level).is_ok() {
                arrays.insert((level, kind), Box::new(*new));
            }
        }
        arrays
    }

    /// Decides on an array for a section that stores none, from its light and that of the section
    /// above, before and after.
    fn needs_sky_array(
        &self,
        level: i32,
        [old, new]: [&LightArray; 2],
        [old_above, above]: [&LightArray; 2],
    ) -> bool {
        let is_above_kept = old_above[..LAYER] == above[..LAYER];
        let has_filled_or_emptied = |it: &TileChunk, level| {
            it.before.has_blocks_at(level) != it.after().has_blocks_at(level)
        };
        if new == old && is_above_kept && !self.any_touching(level, has_filled_or_emptied) {
            return false;
        }
        let follows_above = *new == continued_down(above);
        if !self.any_touching(level, |it, level| it.after().has_blocks_at(level)) {
            // The game would never update an array here. One that was dark may touch blocks that
            // are out of sight.
            return self.column.is_lit() && (!follows_above || *old == DARK && *new != DARK);
        }
        let stays_dark =
            *old == DARK && is_above_kept && is_in_or_under_blocks(self.column.after(), level);
        *new != DARK || !(follows_above || stays_dark)
    }

    /// Whether `test` holds for a section or for one of the 26 around it.
    fn any_touching(&self, level: i32, test: impl Fn(&TileChunk, i32) -> bool) -> bool {
        self.around.iter().any(|column| (level - 1..=level + 1).any(|level| test(column, level)))
    }
}
