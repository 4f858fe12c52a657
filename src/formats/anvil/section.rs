//! The blocks of a section, 16 on a side: a palette, and an index into it for each cell.

use fastnbt::Tag;

use super::raw::{RawCompound, RawValue};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::geometry::Pos;
use crate::minecraft::{BlockState, DataVersion, is_id};

/// The cells of a section, which is 16 blocks a side.
pub const CELLS: usize = 4096;
pub const MIN_BITS: u32 = 4;

/// A section's blocks, still packed. Its palette holds states, or what a reader has made of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Section<T = BlockState> {
    /// Section 0 starts at height 0.
    pub y: i32,
    /// What its packed cells index.
    pub palette: Vec<T>,
    longs: Vec<[u8; 8]>,
}

impl Section {
    /// `None` for a section that holds only light.
    pub(super) fn read(
        section: &RawCompound,
        version: DataVersion,
    ) -> Result<Option<Section>, Diagnostic> {
        Section::read_with(section, |entry| read_state(entry, version))
    }
}

impl<T> Section<T> {
    /// `read_entry` gives `None` for a palette entry that is damaged.
    pub(super) fn read_with<'a>(
        section: &RawCompound<'a>,
        read_entry: impl FnMut(RawValue<'a>) -> Option<T>,
    ) -> Result<Option<Section<T>>, Diagnostic> {
        let Some(y) = section.int("Y") else { return Ok(None) };
        let Some(states) = section.get("block_states") else { return Ok(None) };
        let states = states.record();
        let entries = states.get("palette").into_iter().flat_map(RawValue::items).take(CELLS + 1);
        let palette: Option<Vec<T>> = entries.map(read_entry).collect();
        let palette = palette
            .filter(|palette| (1..=CELLS).contains(&palette.len()) && i8::try_from(y).is_ok());
        let palette =
            palette.ok_or_else(|| damaged(format!("section {y} has no usable palette")))?;
        let mut longs = Vec::new();
        if palette.len() > 1 {
            longs.extend(
                states.get("data").map_or(&[][..], |data| data.array(Tag::LongArray)).as_chunks().0,
            );
            if longs.len() != CELLS.div_ceil(64 / bits_for(palette.len(), MIN_BITS) as usize) {
                return Err(damaged(format!("the blocks of section {y} do not fit its palette")));
            }
        }
        Ok(Some(Section { y, palette, longs }))
    }

    /// An index into the palette for each cell, in the order of [`crate::geometry::Pos::index_in`].
    pub fn cells(&self) -> Result<[u16; CELLS], Diagnostic> {
        let mut cells = [0; CELLS];
        let bits = bits_for(self.palette.len(), MIN_BITS);
        if bits == MIN_BITS {
            for (row, long) in cells.as_chunks_mut::<16>().0.iter_mut().zip(&self.longs) {
                *row = std::array::from_fn(|x| (u64::from_be_bytes(*long) >> (4 * x)) as u16 & 15);
            }
        } else {
            for (group, long) in cells.chunks_mut(64 / bits as usize).zip(&self.longs) {
                let mut long = u64::from_be_bytes(*long);
                for cell in group {
                    *cell = long as u16 & ((1 << bits) - 1);
                    long >>= bits;
                }
            }
        }
        if usize::from(cells.iter().copied().fold(0, u16::max)) >= self.palette.len() {
            return Err(damaged(format!("section {} has a block that its palette lacks", self.y)));
        }
        Ok(cells)
    }
}

pub(super) fn read_state(entry: RawValue, version: DataVersion) -> Option<BlockState> {
    let mut id = entry.text();
    let mut properties = None;
    for (key, value) in entry.fields() {
        match key {
            // A list of mixed types wraps each item that is not a compound.
            b"Name" | b"id" | b"" => id = value.text(),
            b"Properties" | b"properties" => properties = Some(value),
            _ => {}
        }
    }
    let pairs = properties.into_iter().flat_map(RawValue::fields);
    // A paste writes the palette again, and anything else would not come through unchanged.
    let pairs = pairs.filter_map(|(key, value)| str::from_utf8(key).ok().zip(value.text()));
    let pairs = pairs.map(|(key, value)| (is_id(key) && is_id(value)).then_some((key, value)));
    let state = BlockState::new(id.filter(|id| is_id(id))?, pairs.collect::<Option<Vec<_>>>()?);
    // From 26.3, a default state is saved as its id alone.
    Some(if properties.is_none() && version >= DataVersion::SHORT_STATES {
        state.completed(version)
    } else {
        state
    })
}

/// A section has one biome for each cube of 4 x 4 x 4 blocks. Gives the cube that holds a cell.
pub fn biome_cube(index: usize) -> usize {
    let Pos { x, y, z } = Pos::from_index(index, Pos::ONE * 16);
    Pos::new(x / 4, y / 4, z / 4).index_in(Pos::ONE * 4)
}

/// The biome of each cube.
pub fn read_biomes(biomes: RawValue<'_>) -> Result<[&str; 64], Diagnostic> {
    let biomes = biomes.record();
    let palette: Vec<&str> = biomes
        .get("palette")
        .into_iter()
        .flat_map(RawValue::items)
        .map_while(RawValue::text)
        .collect();
    let longs = biomes.get("data").map_or(&[][..], |data| data.array(Tag::LongArray)).as_chunks().0;
    let bits = bits_for(palette.len(), 1) as usize;
    let biome = |cube: usize| {
        let long =
            if palette.len() > 1 { u64::from_be_bytes(*longs.get(cube / (64 / bits))?) } else { 0 };
        palette.get((long >> (cube % (64 / bits) * bits)) as usize & ((1 << bits) - 1)).copied()
    };
    let cubes: Vec<&str> = (0..64).map_while(biome).collect();
    cubes.try_into().map_err(|_| damaged("the biomes of a section do not fit their palette"))
}

pub fn bits_for(entries: usize, least: u32) -> u32 {
    entries.next_power_of_two().ilog2().max(least)
}
