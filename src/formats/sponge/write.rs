//! Writes a scene as Sponge v2 or v3, painting and compressing it in parallel, a slab at a time.
//!
//! The box is written as if it had been copied from the world's origin, so that the frames in which
//! WorldEdit, FAWE and the specification each read entity positions all agree.

use std::borrow::Cow;
use std::hash::Hash;
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;
use fastnbt::Tag;
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::Version;
use crate::diagnostic::Diagnostic;
use crate::formats::Stamp;
use crate::formats::deflate::{DeflatedPiece, Deflater, write_gzip};
use crate::formats::nbt::{END, push_array_name, push_fields, push_name};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound, doubles, int_array};
use crate::minecraft::{BlockEntity, Entity, Layer, PaintedId, Scene};

/// FAWE reads a side as a signed short.
const MAX_SIDE: i32 = i16::MAX as i32;
/// The cells in a slab: few enough to stay in a core's cache, and fewer in a small build, so that
/// threads share it. They never depend on the thread count, so nor do the bytes.
const SLAB_CELLS: RangeInclusive<usize> = 1 << 16..=1 << 18;

/// Writes a scene's whole box as a gzipped schematic, which is pasted from the spawn.
pub fn write(scene: &Scene, version: Version, stamp: &Stamp, out: &mut impl Write) -> Result<()> {
    let size = scene.bounds.size;
    if size.x.max(size.y).max(size.z) > MAX_SIDE || size.cell_count() > i32::MAX as usize {
        return Err(too_large(size).into());
    }
    let mut deflater = Deflater::default();
    let (head, blocks) = rayon::join(
        || head(scene, version).map(|head| deflater.piece(&head, 0)),
        || pack_layer(&scene.blocks, scene.bounds),
    );
    let mut pieces = vec![Arc::new(head?)];
    let mut append = |mut before: Vec<u8>, name, data: Vec<Arc<DeflatedPiece>>| {
        let length = i32::try_from(data.iter().map(|piece| piece.plain_length).sum::<u64>());
        push_array_name(
            &mut before,
            Tag::ByteArray,
            name,
            length.map_err(|_| too_large(size))? as u32,
        );
        pieces.push(Arc::new(deflater.piece(&before, 0)));
        pieces.extend(data);
        anyhow::Ok(())
    };
    append(Vec::new(), if version == Version::V3 { "Data" } else { "BlockData" }, blocks)?;

    if scene.biomes.pieces().len() > 0 {
        let mut before = Vec::new();
        let palette = SpongePalette(scene.biomes.palette().iter().map(|id| &**id).collect());
        if version == Version::V3 {
            before.push(END);
            push_name(&mut before, Tag::Compound, "Biomes");
            push_field(&mut before, "Palette", palette)?;
            append(before, "Data", pack_layer(&scene.biomes, scene.bounds))?;
        } else {
            push_field(&mut before, "BiomePaletteMax", palette.0.len() as i32)?;
            push_field(&mut before, "BiomePalette", palette)?;
            append(before, "BiomeData", vec![Arc::new(pack_biome_columns(scene))])?;
        }
    }
    pieces
        .push(Arc::new(deflater.piece(if version == Version::V3 { &[END; 3] } else { &[END] }, 0)));
    Ok(write_gzip(pieces.iter().map(Arc::as_ref), stamp, out)?)
}

fn too_large(size: Pos) -> Diagnostic {
    let limits = format!("a side is at most {MAX_SIDE} blocks, and the block data at most 2 GiB");
    crate::formats::too_large(size, "a schematic").label(limits)
}

/// Everything before the block data, with the compounds that will hold it left open.
fn head(scene: &Scene, version: Version) -> Result<Vec<u8>> {
    let size = scene.bounds.size;
    let from_player = scene.bounds.min - scene.spawn;
    let mut fields = compound([
        ("Version", Value::Int(if version == Version::V3 { 3 } else { 2 })),
        ("DataVersion", scene.version.0.into()),
        ("Width", Value::Short(size.x as i16)),
        ("Height", Value::Short(size.y as i16)),
        ("Length", Value::Short(size.z as i16)),
    ]);
    let mut metadata = Compound::new();
    let mut out = Vec::new();
    if version == Version::V3 {
        push_name(&mut out, Tag::Compound, "");
        fields.set("Offset", int_array(from_player));
        metadata.set("WorldEdit", Value::Compound(compound([("Origin", int_array(-from_player))])));
    } else {
        fields.set("Offset", int_array(Pos::ZERO));
        fields.set("PaletteMax", scene.blocks.palette().len() as i32);
        metadata.set_cell_at(["WEOffsetX", "WEOffsetY", "WEOffsetZ"], from_player);
    }
    fields.set("Metadata", Value::Compound(metadata));
    push_name(&mut out, Tag::Compound, "Schematic");
    // FAWE reads as it goes, and must meet the version first.
    push_field(&mut out, "Version", fields.remove("Version"))?;
    push_fields(&mut out, &Sorted(&fields))?;

    let entities = scene.entities.iter().map(|entity| entity_record(entity, scene.bounds, version));
    if !scene.entities.is_empty() {
        push_field(&mut out, "Entities", entities.collect::<Vec<_>>())?;
    }
    if version == Version::V3 {
        push_name(&mut out, Tag::Compound, "Blocks");
    }
    push_field(
        &mut out,
        "Palette",
        SpongePalette(scene.blocks.palette().iter().map(|state| state.as_str()).collect()),
    )?;
    let block_entities =
        scene.block_entities.iter().map(|one| block_entity_record(one, scene.bounds, version));
    // FAWE 2.11.1 to 2.15.1 reads past the end of an empty list, and then finds no blocks.
    if !scene.block_entities.is_empty() {
        push_field(&mut out, "BlockEntities", block_entities.collect::<Vec<_>>())?;
    }
    Ok(out)
}

fn push_field(out: &mut Vec<u8>, name: &str, value: impl Serialize) -> Result<()> {
    push_fields(out, &std::collections::BTreeMap::from([(name, value)]))
}

struct SpongePalette<'a>(Vec<&'a str>);

impl Serialize for SpongePalette<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(0_i32..))
    }
}

/// A block entity or entity. Its own fields are nested in v3, and inline in v2.
struct SpongeRecord<'a> {
    version: Version,
    id: &'a str,
    pos: Value,
    data: Cow<'a, Compound>,
}

impl Serialize for SpongeRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("Id", self.id)?;
        map.serialize_entry("Pos", &self.pos)?;
        match self.version {
            Version::V3 => map.serialize_entry("Data", &Sorted(self.data.as_ref()))?,
            Version::V2 => Sorted(self.data.as_ref())
                .entries()
                .try_for_each(|(key, value)| map.serialize_entry(key, &value))?,
        }
        map.end()
    }
}

fn block_entity_record(
    block_entity: &BlockEntity,
    frame: Bounds,
    version: Version,
) -> SpongeRecord<'_> {
    let pos = int_array(block_entity.pos - frame.min);
    SpongeRecord { version, id: &block_entity.id, pos, data: block_entity.data_within(frame) }
}

fn entity_record(entity: &Entity, frame: Bounds, version: Version) -> SpongeRecord<'_> {
    let Entity { pos, mut data, .. } = entity.within(frame);
    if version == Version::V3 {
        data.set("Pos", doubles(pos));
    }
    SpongeRecord { version, id: &entity.id, pos: doubles(pos), data: Cow::Owned(data) }
}

/// A layer's cells as varints, in pieces. Slabs of pure background share one.
fn pack_layer<T: Clone + Eq + Hash + Sync>(
    layer: &Layer<T>,
    bounds: Bounds,
) -> Vec<Arc<DeflatedPiece>> {
    let cells = (bounds.size.cell_count() / 16).clamp(*SLAB_CELLS.start(), *SLAB_CELLS.end());
    let rows = (cells / bounds.size.x as usize).max(1) as i32;
    let slab = Pos::new(bounds.size.x, (rows / bounds.size.z).max(1), rows.min(bounds.size.z));
    let counts = Pos::new(1, (bounds.size.y - 1) / slab.y + 1, (bounds.size.z - 1) / slab.z + 1);
    let window = |at: Pos| {
        let corner = bounds.min + Pos::new(0, at.y * slab.y, at.z * slab.z);
        Bounds::new(corner, slab.least(bounds.end() - corner))
    };
    let occupied = layer.cut(bounds.min, slab);
    let slabs: Vec<Pos> = Bounds::of_size(counts).cells().collect();
    let packed: Vec<Option<DeflatedPiece>> = (slabs.par_iter())
        .map_init(SlabBuffers::default, |buffers, at| {
            Some(buffers.pack(layer, occupied.get(at)?, window(*at)))
        })
        .collect();

    let mut blanks: Vec<Arc<DeflatedPiece>> = Vec::new();
    let mut blank = |cells: usize| {
        let known = blanks.iter().find(|piece| piece.plain_length == cells as u64).cloned();
        known.unwrap_or_else(|| {
            blanks.push_mut(Arc::new(Deflater::default().piece(&vec![0; cells], 0))).clone()
        })
    };
    let or_blank = |(piece, at): (Option<DeflatedPiece>, Pos)| {
        piece.map_or_else(|| blank(window(at).size.cell_count()), Arc::new)
    };
    packed.into_iter().zip(slabs).map(or_blank).collect()
}

/// The buffers in which one thread paints and compresses.
#[derive(Default)]
struct SlabBuffers {
    bytes: Vec<u8>,
    wide: Vec<u16>,
    deflater: Deflater,
}

impl SlabBuffers {
    fn pack<T: Clone + Eq + Hash>(
        &mut self,
        layer: &Layer<T>,
        pieces: &[u32],
        window: Bounds,
    ) -> DeflatedPiece {
        // Below 128, an id is its own varint.
        if layer.palette().len() <= 128 {
            layer.paint(pieces, window, blank_canvas(&mut self.bytes, window));
        } else {
            layer.paint(pieces, window, blank_canvas(&mut self.wide, window));
            write_varints(&self.wide, &mut self.bytes);
        }
        self.deflater.piece(&self.bytes, window.size.x as usize)
    }
}

fn blank_canvas<I: PaintedId>(buffer: &mut Vec<I>, window: Bounds) -> &mut [I] {
    buffer.clear();
    buffer.resize(window.size.cell_count(), I::default());
    buffer
}

fn write_varints(ids: &[u16], out: &mut Vec<u8>) {
    out.clear();
    let push = |out: &mut Vec<u8>, id: u16| match id {
        0..0x80 => out.push(id as u8),
        0x80..0x4000 => out.extend([id as u8 | 0x80, (id >> 7) as u8]),
        _ => out.extend([id as u8 | 0x80, (id >> 7) as u8 | 0x80, (id >> 14) as u8]),
    };
    let (groups, rest) = ids.as_chunks::<16>();
    for group in groups {
        if group.iter().fold(0, |all, id| all | id) < 0x80 {
            out.extend_from_slice(&group.map(|id| id as u8));
        } else {
            group.iter().for_each(|id| push(out, *id));
        }
    }
    rest.iter().for_each(|id| push(out, *id));
}

/// Version 2 has one biome for each column: here, that of the highest room in it.
fn pack_biome_columns(scene: &Scene) -> DeflatedPiece {
    let mut buffers = SlabBuffers::default();
    let floor = Bounds::new(scene.bounds.min, Pos { y: 1, ..scene.bounds.size });
    let canvas = blank_canvas(&mut buffers.wide, floor);
    let levels = scene.biomes.cut(floor.min, floor.size);
    for level in (0..scene.bounds.size.y).map(|y| Pos::UP * y) {
        scene.biomes.paint(
            levels.get(&level).map_or(&[], Vec::as_slice),
            floor.moved(level),
            canvas,
        );
    }
    write_varints(&buffers.wide, &mut buffers.bytes);
    buffers.deflater.piece(&buffers.bytes, floor.size.x as usize)
}
