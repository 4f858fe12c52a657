//! Writes new chunks from a scene. They hold no light or heightmaps, which the game works out when
//! it loads them.

use std::sync::Arc;

use anyhow::Result;
use fastnbt::Tag;
use rustc_hash::FxHashMap;

use super::pack::{PackableId, PaletteEntries, push_biomes, push_blocks};
use super::raw::{ListWriter, ROOT, push_int, push_list, push_text};
use super::section::{CELLS, biome_cube};
use super::slice::numbers;
use super::{ChunkEncoder, ChunkPos, SceneSlice};
use crate::formats::nbt::{END, push_array_name, push_fields, push_name};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Sorted};
use crate::minecraft::{BUILD_HEIGHTS, BlockEntity, BlockState, DataVersion, Entity, Scene};

/// What the game assumes where a chunk names no biome. Unlike `the_void`, it has rain and mobs.
pub const DEFAULT_BIOME: &str = "minecraft:plains";

/// A scene made ready to be written, which threads share.
pub struct PreparedScene<'a> {
    scene: &'a Scene,
    entries: PaletteEntries,
    default_biomes: Vec<u8>,
}

impl<'a> PreparedScene<'a> {
    pub fn new(scene: &'a Scene) -> Result<PreparedScene<'a>> {
        let air = BlockState::air();
        let mut default_biomes = Vec::new();
        let states = [&air].into_iter().chain(&scene.blocks.palette()[1..]);
        push_biomes(&mut default_biomes, &[DEFAULT_BIOME]);
        Ok(PreparedScene {
            scene,
            entries: PaletteEntries::new(states, scene.version)?,
            default_biomes,
        })
    }

    pub fn whole(&self) -> SceneSlice<'a> {
        SceneSlice::of(self.scene, Pos::ZERO, &self.scene.block_entities, &self.scene.entities)
    }
}

/// Writes one chunk after another on one thread.
pub struct ChunkWriter<'a> {
    source: &'a PreparedScene<'a>,
    encoder: ChunkEncoder,
    /// The data that copies of a block entity share, by its address, encoded once.
    shared_data: FxHashMap<usize, Vec<u8>>,
}

impl<'a> ChunkWriter<'a> {
    pub fn new(source: &'a PreparedScene<'a>) -> ChunkWriter<'a> {
        ChunkWriter { source, encoder: ChunkEncoder::default(), shared_data: FxHashMap::default() }
    }

    /// A compressed chunk for `region/`, unless it would be empty.
    pub fn blocks(&mut self, pos: ChunkPos, slice: &SceneSlice<'a>) -> Result<Option<&[u8]>> {
        self.encoder.clear();
        push_head(
            &mut self.encoder.plain,
            pos,
            self.source.scene.version,
            BUILD_HEIGHTS.start() >> 4,
        );
        let has_sections = match self.source.entries.len() {
            ..=256 => self.push_sections::<u8>(pos, slice),
            _ => self.push_sections::<u16>(pos, slice),
        };
        let mut list = ListWriter::open(&mut self.encoder.plain, "block_entities", Tag::Compound);
        for one in &slice.block_entities {
            let out = list.item(&mut self.encoder.plain);
            push_block_entity_head(out, one);
            if Arc::strong_count(&one.data) == 1 {
                push_data(out, &one.data)?;
                continue;
            }
            let encoded = self.shared_data.entry(Arc::as_ptr(&one.data).addr()).or_default();
            if encoded.is_empty() {
                push_data(encoded, &one.data)?;
            }
            out.extend_from_slice(encoded);
        }
        if !slice.ticks.is_empty() {
            let mut list = ListWriter::open(&mut self.encoder.plain, "block_ticks", Tag::Compound);
            for (cell, tick) in &slice.ticks {
                push_data(list.item(&mut self.encoder.plain), &tick.to_nbt(*cell))?;
            }
        }
        self.encoder.plain.push(END);
        Ok(has_sections.then(|| self.encoder.compress()))
    }

    /// A compressed chunk for `entities/`, unless it would be empty.
    pub fn entities(&mut self, pos: ChunkPos, slice: &SceneSlice) -> Result<Option<&[u8]>> {
        if slice.entities.is_empty() {
            return Ok(None);
        }
        self.encoder.clear();
        let out = &mut self.encoder.plain;
        push_entities_head(out, pos, self.source.scene.version);
        let mut list = ListWriter::open(out, "Entities", Tag::Compound);
        slice.entities.iter().try_for_each(|one| push_entity(list.item(out), one))?;
        out.push(END);
        Ok(Some(self.encoder.compress()))
    }

    /// Gives whether it wrote any section.
    fn push_sections<I: PackableId>(&mut self, pos: ChunkPos, slice: &SceneSlice) -> bool {
        let PreparedScene { scene, entries, default_biomes } = self.source;
        let encoder = &mut self.encoder;
        let pieces = numbers(&slice.blocks);
        let mut any = false;
        let mut list = ListWriter::open(&mut encoder.plain, "sections", Tag::Compound);
        for level in slice.levels() {
            let window = pos.section(level);
            let mut cells = [I::default(); CELLS];
            scene.blocks.paint(&pieces, window, &mut cells);
            // A new world has no blocks to keep, so the background is written as air too.
            if scene.blocks.palette().get(1).is_some_and(BlockState::is_air) {
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = if *cell == I::of(1) { I::of(0) } else { *cell });
            }
            let has_biomes = slice.biomes.iter().any(|(_, bounds)| bounds.overlaps(window));
            if !has_biomes
                && cells.as_chunks::<64>().0.iter().all(|cells| *cells == [I::default(); 64])
            {
                continue;
            }
            any = true;
            push_level(list.item(&mut encoder.plain), level);
            push_blocks(encoder, &cells, entries);
            if has_biomes {
                push_biomes(&mut encoder.plain, &biome_cubes(scene, slice, window));
            } else {
                encoder.push_phrase(entries.len(), default_biomes);
            }
            encoder.plain.push(END);
        }
        any
    }
}

/// A cube that a room reaches takes the room's biome.
fn biome_cubes<'a>(scene: &'a Scene, slice: &SceneSlice, window: Bounds) -> [&'a str; 64] {
    let mut cells = [0_u16; CELLS];
    let mut cubes = [DEFAULT_BIOME; 64];
    scene.biomes.paint(&numbers(&slice.biomes), window, &mut cells);
    for (index, id) in cells.into_iter().enumerate().filter(|(_, id)| *id != 0) {
        cubes[biome_cube(index)] = &scene.biomes.palette()[usize::from(id)];
    }
    cubes
}

/// Opens a chunk for `region/`, with everything but its sections and block entities.
pub(super) fn push_head(out: &mut Vec<u8>, pos: ChunkPos, version: DataVersion, lowest_level: i32) {
    out.extend(ROOT);
    for (name, value) in
        [("DataVersion", version.0), ("xPos", pos.x), ("yPos", lowest_level), ("zPos", pos.z)]
    {
        push_int(out, name, value);
    }
    push_finished_status(out, version);
    for name in ["LastUpdate", "InhabitedTime"] {
        push_name(out, Tag::Long, name);
        out.extend([0; 8]);
    }
}

pub(super) fn push_finished_status(out: &mut Vec<u8>, version: DataVersion) {
    const NAMESPACED_STATUS: DataVersion = DataVersion(3463);
    push_name(out, Tag::String, "Status");
    push_text(out, if version < NAMESPACED_STATUS { "full" } else { "minecraft:full" });
}

pub(super) fn push_level(out: &mut Vec<u8>, level: i32) {
    push_name(out, Tag::Byte, "Y");
    out.push(level as u8);
}

pub(super) fn push_block_entity_head(out: &mut Vec<u8>, one: &BlockEntity) {
    push_name(out, Tag::String, "id");
    push_text(out, &one.id);
    ["x", "y", "z"]
        .into_iter()
        .zip(<[i32; 3]>::from(one.pos))
        .for_each(|(name, value)| push_int(out, name, value));
}

/// Opens a chunk for `entities/`.
pub(super) fn push_entities_head(out: &mut Vec<u8>, pos: ChunkPos, version: DataVersion) {
    out.extend(ROOT);
    push_int(out, "DataVersion", version.0);
    push_array_name(out, Tag::IntArray, "Position", 2);
    out.extend([pos.x, pos.z].into_iter().flat_map(i32::to_be_bytes));
}

pub(super) fn push_entity(out: &mut Vec<u8>, one: &Entity) -> Result<()> {
    push_name(out, Tag::String, "id");
    push_text(out, &one.id);
    push_list(out, "Pos", Tag::Double, one.pos.map(f64::to_be_bytes));
    push_data(out, &one.data)
}

/// Appends the fields that close a compound.
pub(super) fn push_data(out: &mut Vec<u8>, data: &Compound) -> Result<()> {
    push_fields(out, &Sorted(data))?;
    out.push(END);
    Ok(())
}
