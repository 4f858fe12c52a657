//! Shares a scene out among regions, and then among their chunks.

use std::collections::BTreeMap;

use super::{ChunkPos, RegionPos};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::tick::Tick;
use crate::minecraft::{BlockEntity, Entity, Scene};

/// The part of a scene that lies in one region or chunk, in the scene's order.
#[derive(Default)]
pub struct SceneSlice<'a> {
    /// The pieces of the block layer, each with its number and its box in the world.
    pub blocks: Vec<(u32, Bounds)>,
    pub biomes: Vec<(u32, Bounds)>,
    pub block_entities: Vec<&'a BlockEntity>,
    pub entities: Vec<&'a Entity>,
    /// Each with its cell in the world.
    pub ticks: Vec<(Pos, &'a Tick)>,
}

impl<'a> SceneSlice<'a> {
    /// All of a scene, with its pieces moved by `shift`. The block entities and entities must have
    /// been moved already.
    pub(super) fn of(
        scene: &'a Scene,
        shift: Pos,
        block_entities: &'a [BlockEntity],
        entities: &'a [Entity],
    ) -> SceneSlice<'a> {
        let moved = |bounds: Bounds| bounds.moved(shift);
        SceneSlice {
            blocks: (0..).zip(scene.blocks.pieces().map(moved)).collect(),
            biomes: (0..).zip(scene.biomes.pieces().map(moved)).collect(),
            block_entities: block_entities.iter().collect(),
            entities: entities.iter().collect(),
            ticks: scene.ticks.iter().map(|tick| (tick.pos + shift, tick)).collect(),
        }
    }

    pub fn by_region(&self) -> Vec<(RegionPos, SceneSlice<'a>)> {
        let mut regions: BTreeMap<RegionPos, SceneSlice> = BTreeMap::new();
        self.share_out(9, |x, z, give| give(regions.entry(RegionPos { x, z }).or_default()));
        regions.into_iter().collect()
    }

    /// The chunks of one region, in the order of its table.
    pub fn by_chunk(&self, region: RegionPos) -> Vec<(ChunkPos, SceneSlice<'a>)> {
        let mut chunks = Vec::new();
        let mut places = [None; 1024];
        self.share_out(4, |x, z, give| {
            let pos = ChunkPos { x, z };
            if pos.region() == region {
                let place = *places[pos.slot()].get_or_insert_with(|| {
                    chunks.push((pos, SceneSlice::default()));
                    chunks.len() as u16 - 1
                });
                give(&mut chunks[usize::from(place)].1);
            }
        });
        chunks.sort_unstable_by_key(|(pos, _)| *pos);
        chunks
    }

    /// Calls `square` with each square, `1 << shift` blocks wide, that each thing reaches.
    fn share_out(
        &self,
        shift: u32,
        mut square: impl FnMut(i32, i32, &dyn Fn(&mut SceneSlice<'a>)),
    ) {
        let mut cover = |min: Pos, max: Pos, give: &dyn Fn(&mut SceneSlice<'a>)| {
            for z in min.z >> shift..=max.z >> shift {
                (min.x >> shift..=max.x >> shift).for_each(|x| square(x, z, give));
            }
        };
        for piece in &self.blocks {
            cover(piece.1.min, piece.1.max(), &|slice| slice.blocks.push(*piece));
        }
        for piece in &self.biomes {
            cover(piece.1.min, piece.1.max(), &|slice| slice.biomes.push(*piece));
        }
        for one in &self.block_entities {
            cover(one.pos, one.pos, &|slice| slice.block_entities.push(one));
        }
        for one in &self.entities {
            cover(Pos::containing(one.pos), Pos::containing(one.pos), &|slice| {
                slice.entities.push(one)
            });
        }
        for tick in &self.ticks {
            cover(tick.0, tick.0, &|slice| slice.ticks.push(*tick));
        }
    }

    /// The sections that its pieces reach, from the lowest up.
    pub fn levels(&self) -> Vec<i32> {
        let pieces = self.blocks.iter().chain(&self.biomes);
        let mut levels: Vec<i32> =
            pieces.flat_map(|(_, bounds)| bounds.min.y >> 4..=bounds.max().y >> 4).collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }
}

/// The numbers of some pieces, as [`crate::minecraft::Layer::paint`] takes them.
pub fn numbers(pieces: &[(u32, Bounds)]) -> Vec<u32> {
    pieces.iter().map(|(number, _)| *number).collect()
}
