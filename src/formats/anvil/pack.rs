//! Writes the `block_states` and `biomes` of a section.

use std::hash::{BuildHasher, Hash};

use anyhow::Result;
use fastnbt::Tag;
use rustc_hash::FxBuildHasher;

use super::ChunkEncoder;
use super::raw::{ListWriter, push_text};
use super::section::{CELLS, MIN_BITS, bits_for};
use crate::formats::nbt::{END, push_array_name, push_fields, push_name};
use crate::minecraft::nbt::Sorted;
use crate::minecraft::{BlockState, DataVersion, PaintedId};

/// A painted cell that can be packed.
pub trait PackableId: PaintedId + Hash + Into<usize> {}

impl<I: PaintedId + Hash + Into<usize>> PackableId for I {}

/// Block states, each encoded once as the palette entry that it is in some version.
pub struct PaletteEntries(Vec<Vec<u8>>);

impl PaletteEntries {
    pub fn new<'a>(
        states: impl IntoIterator<Item = &'a BlockState>,
        version: DataVersion,
    ) -> Result<PaletteEntries> {
        let encode = |state: &BlockState| {
            let mut entry = Vec::new();
            push_fields(&mut entry, &Sorted(&state.to_nbt(version)))?;
            entry.push(END);
            Ok(entry)
        };
        states.into_iter().map(encode).collect::<Result<_>>().map(PaletteEntries)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// Appends `block_states` to a section. Each of `cells` is an index into `entries`, and is its
/// entry's phrase key.
pub fn push_blocks<I: PackableId>(
    encoder: &mut ChunkEncoder,
    cells: &[I; CELLS],
    entries: &PaletteEntries,
) {
    // A table that a byte cannot overrun spares the bounds checks.
    if size_of::<I>() == 1 {
        push_blocks_through(&mut [0; 256], encoder, cells, entries);
    } else {
        push_blocks_through(&mut vec![0; entries.len()], encoder, cells, entries);
    }
}

/// `places` starts as zeros, and comes to hold each entry's place in the section's own palette.
#[inline(always)]
fn push_blocks_through<I: PackableId>(
    places: &mut [u16],
    encoder: &mut ChunkEncoder,
    cells: &[I; CELLS],
    entries: &PaletteEntries,
) {
    let rows = cells.as_chunks::<16>().0;
    for (index, row) in rows.iter().enumerate() {
        if !(index >= 1 && *row == rows[index - 1] || index >= 16 && *row == rows[index - 16]) {
            row.iter().for_each(|cell| places[(*cell).into()] = 1);
        }
    }
    push_name(&mut encoder.plain, Tag::Compound, "block_states");
    let mut palette = ListWriter::open(&mut encoder.plain, "palette", Tag::Compound);
    let mut count = 0;
    for (id, (place, entry)) in
        places.iter_mut().zip(&entries.0).enumerate().filter(|(_, (place, _))| **place != 0)
    {
        palette.item(&mut encoder.plain);
        encoder.push_phrase(id, entry);
        *place = count;
        count += 1;
    }
    match bits_for(count.into(), MIN_BITS) {
        _ if count == 1 => {}
        4 => push_data::<I, 4, 16>(encoder, cells, places),
        5 => push_data::<I, 5, 12>(encoder, cells, places),
        6 => push_data::<I, 6, 10>(encoder, cells, places),
        7 => push_data::<I, 7, 9>(encoder, cells, places),
        8 => push_data::<I, 8, 8>(encoder, cells, places),
        9 => push_data::<I, 9, 7>(encoder, cells, places),
        10 => push_data::<I, 10, 6>(encoder, cells, places),
        11 => push_data::<I, 11, 5>(encoder, cells, places),
        _ => push_data::<I, 12, 5>(encoder, cells, places),
    }
    encoder.plain.push(END);
}

/// A group of cells that came before is neither packed nor compressed again.
#[inline(always)]
fn push_data<I: PackableId, const BITS: usize, const PER_LONG: usize>(
    encoder: &mut ChunkEncoder,
    cells: &[I; CELLS],
    places: &[u16],
) {
    let pack = |group: &[I]| pack_long(group.iter().map(|cell| places[(*cell).into()]), BITS);
    let (groups, rest) = cells.as_chunks::<PER_LONG>();
    let count = CELLS.div_ceil(PER_LONG);
    push_array_name(&mut encoder.plain, Tag::LongArray, "data", count as u32);
    let start = encoder.plain.len();
    let mut plain = std::mem::take(&mut encoder.plain);
    plain.resize(start + 8 * count, 0);
    let longs = plain[start..].as_chunks_mut::<8>().0;
    let mut last_seen = [0_u16; 256];
    let mut at = 0;
    while let Some(group) = groups.get(at) {
        let slot = &mut last_seen[FxBuildHasher.hash_one(group) as usize % 256];
        let first = at;
        let distance = at - usize::from(std::mem::replace(slot, at as u16));
        while distance > 0 && at < groups.len() && groups[at] == groups[at - distance] {
            longs[at] = longs[at - distance];
            at += 1;
        }
        if at > first {
            encoder.note_repeat(start + 8 * first, 8 * (at - first), 8 * distance);
        } else {
            longs[at] = pack(group);
            at += 1;
        }
    }
    if !rest.is_empty() {
        longs[at] = pack(rest);
    }
    encoder.plain = plain;
}

/// Appends `biomes` to a section, given one for each cube of 4 x 4 x 4 blocks, or one for them all.
pub fn push_biomes(out: &mut Vec<u8>, cubes: &[&str]) {
    let mut names = cubes.to_vec();
    names.sort_unstable();
    names.dedup();
    push_name(out, Tag::Compound, "biomes");
    let mut palette = ListWriter::open(out, "palette", Tag::String);
    names.iter().for_each(|name| push_text(palette.item(out), name));
    if names.len() > 1 {
        let bits = bits_for(names.len(), 1) as usize;
        push_array_name(out, Tag::LongArray, "data", cubes.len().div_ceil(64 / bits) as u32);
        for group in cubes.chunks(64 / bits) {
            out.extend(pack_long(
                group.iter().map(|name| names.partition_point(|known| known < name) as u16),
                bits,
            ));
        }
    }
    out.push(END);
}

#[inline(always)]
fn pack_long(places: impl Iterator<Item = u16>, bits: usize) -> [u8; 8] {
    places
        .enumerate()
        .fold(0, |long, (at, place)| long | u64::from(place) << (at * bits))
        .to_be_bytes()
}
