//! Brings a world's light up to date with chunks that are pasted into or put back.
//!
//! The game lights a chunk once, from the chunk's own lamps and sky, and spreads that light into
//! the chunks around, lit or not. It never draws light in. So here too only a lit chunk shines, an
//! unlit one stores what reaches it, and each chunk stays lit or unlit as it was. The game adds the
//! rest when it comes to an unlit one.
//!
//! Work goes by regions, and within a region by tiles, each with a margin of one chunk. Light
//! carries less far than that, so a tile needs nothing from another and memory does not grow with
//! the paste.

mod arrays;
mod column;
mod field;
mod frame;
mod palette;
mod tile;
mod unknown;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkPos, RegionPos};
use tile::LightTile;

/// The side of a tile, in chunks. It divides that of a region.
const TILE_SIDE: i32 = 8;

/// A chunk as the world has it, and what becomes of it. Chunks are uncompressed NBT.
#[derive(Default)]
pub struct Revision {
    /// `None` if it is missing or cannot be read.
    pub old: Option<Vec<u8>>,
    pub change: BlockChange,
}

/// What becomes of a chunk's blocks.
#[derive(Default)]
pub enum BlockChange {
    #[default]
    Kept,
    /// The new chunk has no light, and takes over that of the old one.
    Pasted(Vec<u8>),
    /// The new chunk has the light of an earlier time. `None` removes the chunk.
    Restored(Option<Vec<u8>>),
}

impl Revision {
    /// The revision of a chunk whose blocks do not change.
    pub fn kept(old: Option<Vec<u8>>) -> Revision {
        Revision { old, change: BlockChange::Kept }
    }

    pub fn is_kept(&self) -> bool {
        matches!(self.change, BlockChange::Kept)
    }
}

/// What is to be written to a region.
#[derive(Default)]
pub struct Relit {
    /// Each chunk whose blocks or light change, as a zlib stream. `None` removes it.
    pub chunks: BTreeMap<ChunkPos, Option<Vec<u8>>>,
    /// Chunks that are too damaged to light. A pasted one comes out unlit, and any other keeps the
    /// light that it has.
    pub faults: Vec<(ChunkPos, Diagnostic)>,
}

/// The chunks whose light a change to some chunks may reach: those, and the eight around each.
pub struct LightReach(BTreeMap<RegionPos, BTreeSet<ChunkPos>>);

impl LightReach {
    pub fn of(changed: impl Iterator<Item = ChunkPos>) -> LightReach {
        LightReach(by_region(changed.flat_map(ChunkPos::with_neighbours)))
    }

    pub fn regions(&self) -> impl Iterator<Item = RegionPos> {
        self.0.keys().copied()
    }

    /// The chunks that [`relight`] needs for a region, by the region that holds them.
    pub fn needed_for(&self, region: RegionPos) -> BTreeMap<RegionPos, BTreeSet<ChunkPos>> {
        let is_reached =
            |chunk: &ChunkPos| self.0.get(&chunk.region()).is_some_and(|all| all.contains(chunk));
        let own = self.0.get(&region).into_iter().flatten();
        by_region(own.flat_map(|chunk| chunk.with_neighbours()).filter(is_reached))
    }
}

fn by_region(chunks: impl Iterator<Item = ChunkPos>) -> BTreeMap<RegionPos, BTreeSet<ChunkPos>> {
    let mut regions: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for chunk in chunks {
        regions.entry(chunk.region()).or_default().insert(chunk);
    }
    regions
}

/// Lights the chunks of one region, given a revision of each that [`LightReach::needed_for`] names.
///
/// `may_have_sky` decides only where no chunk shows whether the dimension has one.
pub fn relight(
    region: RegionPos,
    revisions: &BTreeMap<ChunkPos, Revision>,
    may_have_sky: bool,
) -> Relit {
    let mut tiles: BTreeMap<(i32, i32), Vec<ChunkPos>> = BTreeMap::new();
    for chunk in revisions.keys().filter(|chunk| chunk.region() == region) {
        tiles
            .entry((chunk.z.div_euclid(TILE_SIDE), chunk.x.div_euclid(TILE_SIDE)))
            .or_default()
            .push(*chunk);
    }
    let tiles = Vec::from_iter(tiles.into_values());
    let light = |chunks: &Vec<ChunkPos>| LightTile { chunks, revisions, may_have_sky }.relight();
    let mut all = Relit::default();
    for relit in tiles.par_iter().with_max_len(1).map(light).collect::<Vec<_>>() {
        all.chunks.extend(relit.chunks);
        all.faults.extend(relit.faults);
    }
    all
}
