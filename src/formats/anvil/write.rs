//! Writes new chunks from a scene. They hold no light or heightmaps, which the game works out when it loads them.

use std::sync::Arc;

use anyhow::Result;
use fastnbt::Tag;
use rustc_hash::FxHashMap;

use super::pack::{Cell, Entries, push_biomes, push_blocks};
use super::parcel::numbers;
use super::raw::{List, ROOT, push_int, push_list, push_text};
use super::section::{CELLS, biome_cube};
use super::{ChunkPos, Draft, Parcel};
use crate::formats::nbt::{END, push_array_name, push_fields, push_name};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Sorted};
use crate::minecraft::{BUILD_HEIGHTS, BlockEntity, BlockState, DataVersion, Entity, Scene};

/// What the game assumes where a chunk names no biome. Unlike `the_void`, it has rain and mobs.
pub const DEFAULT_BIOME: &str = "minecraft:plains";

/// A scene made ready to be written, which threads share.
pub struct Source<'a> {
    scene: &'a Scene,
    entries: Entries,
    default_biomes: Vec<u8>,
}

impl<'a> Source<'a> {
    pub fn new(scene: &'a Scene) -> Result<Source<'a>> {
        let air = BlockState::air();
        let mut default_biomes = Vec::new();
        let states = [&air].into_iter().chain(&scene.blocks.palette()[1..]);
        push_biomes(&mut default_biomes, &[DEFAULT_BIOME]);
        Ok(Source { scene, entries: Entries::new(states, scene.version)?, default_biomes })
    }

    pub fn whole(&self) -> Parcel<'a> {
        Parcel::of(self.scene, Pos::ZERO, &self.scene.block_entities, &self.scene.entities)
    }
}

/// Writes one chunk after another on one thread.
pub struct ChunkWriter<'a> {
    source: &'a Source<'a>,
    draft: Draft,
    /// The data that copies of a block entity share, by its address, encoded once.
    shared_data: FxHashMap<usize, Vec<u8>>,
}

impl<'a> ChunkWriter<'a> {
    pub fn new(source: &'a Source<'a>) -> ChunkWriter<'a> {
        ChunkWriter { source, draft: Draft::default(), shared_data: FxHashMap::default() }
    }

    /// A compressed chunk for `region/`, unless it would be empty.
    pub fn blocks(&mut self, pos: ChunkPos, parcel: &Parcel<'a>) -> Result<Option<&[u8]>> {
        self.draft.clear();
        push_head(&mut self.draft.plain, pos, self.source.scene.version, BUILD_HEIGHTS.start() >> 4);
        let has_sections = match self.source.entries.len() {
            ..=256 => self.push_sections::<u8>(pos, parcel),
            _ => self.push_sections::<u16>(pos, parcel),
        };
        let mut list = List::open(&mut self.draft.plain, "block_entities", Tag::Compound);
        for one in &parcel.block_entities {
            let out = list.item(&mut self.draft.plain);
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
        if !parcel.ticks.is_empty() {
            let mut list = List::open(&mut self.draft.plain, "block_ticks", Tag::Compound);
            for (cell, tick) in &parcel.ticks {
                push_data(list.item(&mut self.draft.plain), &tick.to_nbt(*cell))?;
            }
        }
        self.draft.plain.push(END);
        Ok(has_sections.then(|| self.draft.compress()))
    }

    /// A compressed chunk for `entities/`, unless it would be empty.
    pub fn entities(&mut self, pos: ChunkPos, parcel: &Parcel) -> Result<Option<&[u8]>> {
        if parcel.entities.is_empty() {
            return Ok(None);
        }
        self.draft.clear();
        let out = &mut self.draft.plain;
        push_entities_head(out, pos, self.source.scene.version);
        let mut list = List::open(out, "Entities", Tag::Compound);
        parcel.entities.iter().try_for_each(|one| push_entity(list.item(out), one))?;
        out.push(END);
        Ok(Some(self.draft.compress()))
    }

    /// Gives whether it wrote any section.
    fn push_sections<I: Cell>(&mut self, pos: ChunkPos, parcel: &Parcel) -> bool {
        let Source { scene, entries, default_biomes } = self.source;
        let draft = &mut self.draft;
        let pieces = numbers(&parcel.blocks);
        let mut any = false;
        let mut list = List::open(&mut draft.plain, "sections", Tag::Compound);
        for level in parcel.levels() {
            let window = pos.section(level);
            let mut cells = [I::default(); CELLS];
            scene.blocks.paint(&pieces, window, &mut cells);
            // A new world has no blocks to keep, so the background is written as air too.
            if scene.blocks.palette().get(1).is_some_and(BlockState::is_air) {
                cells.iter_mut().for_each(|cell| *cell = if *cell == I::of(1) { I::of(0) } else { *cell });
            }
            let has_biomes = parcel.biomes.iter().any(|(_, bounds)| bounds.overlaps(window));
            if !has_biomes && cells.as_chunks::<64>().0.iter().all(|cells| *cells == [I::default(); 64]) {
                continue;
            }
            any = true;
            push_level(list.item(&mut draft.plain), level);
            push_blocks(draft, &cells, entries);
            if has_biomes {
                push_biomes(&mut draft.plain, &biome_cubes(scene, parcel, window));
            } else {
                draft.push_phrase(entries.len(), default_biomes);
            }
            draft.plain.push(END);
        }
        any
    }
}

/// A cube that a room reaches takes the room's biome.
fn biome_cubes<'a>(scene: &'a Scene, parcel: &Parcel, window: Bounds) -> [&'a str; 64] {
    let mut cells = [0_u16; CELLS];
    let mut cubes = [DEFAULT_BIOME; 64];
    scene.biomes.paint(&numbers(&parcel.biomes), window, &mut cells);
    for (index, id) in cells.into_iter().enumerate().filter(|(_, id)| *id != 0) {
        cubes[biome_cube(index)] = &scene.biomes.palette()[usize::from(id)];
    }
    cubes
}

/// Opens a chunk for `region/`, with everything but its sections and block entities.
pub(super) fn push_head(out: &mut Vec<u8>, pos: ChunkPos, version: DataVersion, lowest_level: i32) {
    out.extend(ROOT);
    for (name, value) in [("DataVersion", version.0), ("xPos", pos.x), ("yPos", lowest_level), ("zPos", pos.z)] {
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
    ["x", "y", "z"].into_iter().zip(<[i32; 3]>::from(one.pos)).for_each(|(name, value)| push_int(out, name, value));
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
