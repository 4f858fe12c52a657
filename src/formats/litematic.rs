//! Litematica files: named regions, each with a palette and cells that are packed across longs.

use std::io::Write;

use anyhow::Result;
use fastnbt::Tag;
use rayon::prelude::*;

use super::deflate::{DeflatedPiece, Deflater, write_gzip};
use super::nbt::{END, push_array_name, push_fields, push_name};
use super::{Opened, Stamp, add_records, checked_size, damaged, read_palette, too_large};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos, Pose};
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound, doubles};
use crate::minecraft::{BlockState, DataVersion, Entity, Grid, Scene, Volume};

const AXES: [&str; 3] = ["x", "y", "z"];
/// Any 64 rows fill a whole number of longs, so slabs of a multiple of that can be packed apart.
const ROW_GROUP: usize = 64;
const SLAB_CELLS: usize = 1 << 18;

struct LitematicRegion {
    /// The corner that was picked first, from which entities count.
    position: Pos,
    bounds: Bounds,
    tag: Compound,
}

/// Joins the regions into one box. What lies between them is a structure void.
pub(super) fn read(mut root: Compound) -> Result<Opened, Diagnostic> {
    let mut regions = root.take_compound("Regions").unwrap_or_default();
    let mut names = Vec::from_iter(regions.keys().cloned());
    names.sort_unstable();
    let regions =
        names.iter().filter_map(|name| regions.take_compound(name)).map(LitematicRegion::new);
    let regions = regions.collect::<Result<Vec<_>, _>>()?;
    let whole =
        regions.iter().map(|region| region.bounds).reduce(Bounds::union).unwrap_or_default();
    let mut blocks = Grid::filled(checked_size(whole.size)?, BlockState::structure_void());
    regions.iter().try_for_each(|region| region.paint(&mut blocks, whole.min))?;

    let version = root.int("MinecraftDataVersion").map_or(DataVersion::UNSTATED, DataVersion);
    let mut volume = Volume::of_blocks(blocks, version);
    let mut warnings = Diagnostics::default();
    let shown_corner = regions.iter().find_map(|region| region.source_corner(whole.min));
    for mut region in regions {
        let block_entities = region.tag.take_compounds("TileEntities").into_iter();
        let block_entities = block_entities
            .map(|tag| Some((tag.cell_at(AXES)? + region.bounds.min - whole.min, tag)));
        let entities = region.tag.take_compounds("Entities").into_iter();
        let entities = entities.map(|tag| Some((region.point_of(&tag, whole.min)?, tag)));
        let frame = Bounds::new(shown_corner.unwrap_or(whole.min - region.position), whole.size);
        warnings.extend(add_records(&mut volume, frame, block_entities, entities));
    }
    Ok(Opened { format: "Litematica", volume, player: None, warnings, unfit: None })
}

impl LitematicRegion {
    fn new(tag: Compound) -> Result<LitematicRegion, Diagnostic> {
        let vector = |key| tag.compound(key).and_then(|vector| vector.cell_at(AXES));
        let (position, size) = vector("Position")
            .zip(vector("Size"))
            .ok_or_else(|| damaged("a region has no position or size"))?;
        // A negative size reaches back from the position.
        let min = position + (size + Pos::ONE).least(Pos::ZERO);
        Ok(LitematicRegion {
            position,
            bounds: Bounds::new(min, checked_size(size.greatest(-size))?),
            tag,
        })
    }

    /// Where an entity is, counted from `corner` of the whole file.
    fn point_of(&self, entity: &Compound, corner: Pos) -> Option<[f64; 3]> {
        entity.point("Pos").map(|stated| Pose::shift(self.position - corner).point(stated))
    }

    /// The file does not say where it was copied from, but a frame or painting may still name its
    /// cell in that world.
    fn source_corner(&self, corner: Pos) -> Option<Pos> {
        let mut shown = self.tag.list("Entities").iter().filter_map(|tag| {
            let Value::Compound(tag) = tag else { return None };
            Entity::new(tag.text("id")?, self.point_of(tag, corner)?, tag.clone()).source_corner()
        });
        shown.find(|shown| *shown != corner - self.position)
    }

    /// Where regions overlap, air gives way to a block.
    fn paint(&self, blocks: &mut Grid<BlockState>, corner: Pos) -> Result<(), Diagnostic> {
        let palette = read_palette(self.tag.list("BlockStatePalette"), &blocks.palette)?;
        let first_id = blocks.palette.len();
        let bits = bits_for(palette.len());
        let longs = match self.tag.get("BlockStates") {
            Some(Value::LongArray(longs))
                if longs.len() >= (self.bounds.size.cell_count() * bits).div_ceil(64) =>
            {
                longs
            }
            _ => return Err(damaged("a region has fewer blocks than its size needs")),
        };
        let is_air = Vec::from_iter(palette.iter().map(BlockState::is_air));
        for (index, cell) in self.bounds.moved(-corner).cells().enumerate() {
            let long = |at: usize| u128::from(longs.get(at).map_or(0, |long| *long as u64));
            let at = index * bits / 64;
            let shift = index * bits % 64;
            let id = ((long(at) | long(at + 1) << 64) >> shift) as usize & ((1 << bits) - 1);
            let is_air = *is_air
                .get(id)
                .ok_or_else(|| damaged(format!("a region's palette lacks the id {id}")))?;
            let old = &mut blocks.cells[cell.index_in(blocks.size)];
            if !is_air || *old == 0 {
                *old = (first_id + id) as u16;
            }
        }
        blocks.palette.extend(palette);
        Ok(())
    }
}

fn bits_for(entries: usize) -> usize {
    entries.next_power_of_two().ilog2().max(2) as usize
}

/// Writes one region, placed so that the file's origin is the spawn.
pub fn write(scene: &Scene, stamp: &Stamp, out: &mut impl Write) -> Result<()> {
    let size = scene.bounds.size;
    let volume =
        i32::try_from(size.cell_count()).map_err(|_| too_large(size, "a Litematica file"))?;
    // Litematica takes entry 0 for air, whatever the file says.
    let mut palette = scene.blocks.palette().to_vec();
    let air = palette.iter().position(BlockState::is_air).unwrap_or_default();
    palette.swap(0, air);
    let bits = bits_for(palette.len());
    let slabs = pack_slabs(scene, air as u16, bits);

    let metadata = compound([
        ("Name", "Dungeon".into()),
        ("Author", "dg".into()),
        ("Description", "".into()),
        ("EnclosingSize", vector(size)),
        ("RegionCount", Value::Int(1)),
        ("TotalVolume", volume.into()),
        ("TotalBlocks", Value::Int(slabs.iter().map(|(_, filled)| *filled as i32).sum())),
        ("TimeCreated", Value::Long(0)),
        ("TimeModified", Value::Long(0)),
    ]);
    let root = compound([
        ("Version", format_version(scene.version).into()),
        ("SubVersion", Value::Int(1)),
        ("MinecraftDataVersion", scene.version.0.into()),
        ("Metadata", Value::Compound(metadata)),
    ]);
    let mut head = Vec::new();
    push_name(&mut head, Tag::Compound, "");
    push_fields(&mut head, &Sorted(&root))?;
    push_name(&mut head, Tag::Compound, "Regions");
    push_name(&mut head, Tag::Compound, "Dungeon");
    push_fields(&mut head, &Sorted(&region_fields(scene, &palette)))?;
    push_array_name(
        &mut head,
        Tag::LongArray,
        "BlockStates",
        (size.cell_count() * bits).div_ceil(64) as u32,
    );

    let [head, tail] = [&head[..], &[END; 3]].map(|bytes| Deflater::default().piece(bytes, 0));
    Ok(write_gzip(
        [&head].into_iter().chain(slabs.iter().map(|(piece, _)| piece)).chain([&tail]),
        stamp,
        out,
    )?)
}

/// The format that Litematica wrote at the time: it refuses any later one.
fn format_version(version: DataVersion) -> i32 {
    match version.0 {
        ..2860 => 5,
        2860..3837 => 6,
        _ => 7,
    }
}

fn vector(pos: Pos) -> Value {
    let mut fields = Compound::new();
    fields.set_cell_at(AXES, pos);
    Value::Compound(fields)
}

fn region_fields(scene: &Scene, palette: &[BlockState]) -> Compound {
    let block_entities = scene.block_entities.iter().map(|record| {
        let mut data = record.data_within(scene.bounds).into_owned();
        data.set("id", record.id.as_str());
        data.set_cell_at(AXES, record.pos - scene.bounds.min);
        Value::Compound(data)
    });
    let entities = scene.entities.iter().map(|entity| {
        let mut entity = entity.within(scene.bounds);
        entity.data.set("id", entity.id);
        entity.data.set("Pos", doubles(entity.pos));
        Value::Compound(entity.data)
    });
    let ticks = scene.ticks.iter().zip(0_i64..).map(|(tick, order)| {
        let mut fields = compound([
            ("Block", tick.block.id().into()),
            ("Priority", 0.into()),
            ("SubTick", order.into()),
            ("Time", tick.delay.into()),
        ]);
        fields.set_cell_at(AXES, tick.pos - scene.bounds.min);
        Value::Compound(fields)
    });
    let palette = palette.iter().map(|state| Value::Compound(state.to_nbt(scene.version)));
    compound([
        ("Position", vector(scene.bounds.min - scene.spawn)),
        ("Size", vector(scene.bounds.size)),
        ("BlockStatePalette", Value::List(palette.collect())),
        ("TileEntities", Value::List(block_entities.collect())),
        ("Entities", Value::List(entities.collect())),
        ("PendingBlockTicks", Value::List(ticks.collect())),
        ("PendingFluidTicks", Value::List(Vec::new())),
    ])
}

/// The cells as longs, a slab of rows at a time, with how many of each slab's are not air. `air`
/// trades ids with 0.
fn pack_slabs(scene: &Scene, air: u16, bits: usize) -> Vec<(DeflatedPiece, usize)> {
    let Bounds { min, size } = scene.bounds;
    let width = size.x as usize;
    let length = size.z as usize;
    let all_rows = size.y as usize * length;
    let slab_rows = (SLAB_CELLS / width + 1).next_multiple_of(ROW_GROUP);
    let levels = scene.blocks.cut(min, Pos { y: 1, ..size });
    let pack = |(deflater, cells): &mut (Deflater, Vec<u16>), first: usize| {
        let end = all_rows.min(first + slab_rows);
        cells.clear();
        cells.resize((end - first) * width, 0);
        for y in first / length..end.div_ceil(length) {
            let rows = first.max(y * length)..end.min((y + 1) * length);
            let corner = min + Pos::new(0, y as i32, (rows.start % length) as i32);
            let window = Bounds::new(corner, Pos::new(size.x, 1, rows.len() as i32));
            let pieces = levels.get(&(Pos::UP * y as i32)).map_or(&[][..], Vec::as_slice);
            scene.blocks.paint(pieces, window, &mut cells[(rows.start - first) * width..]);
        }
        if air != 0 {
            cells.iter_mut().filter(|id| [0, air].contains(id)).for_each(|id| *id ^= air);
        }
        (deflater.piece(&pack_longs(cells, bits), 0), cells.iter().filter(|id| **id != 0).count())
    };
    (0..all_rows).into_par_iter().step_by(slab_rows).map_init(Default::default, pack).collect()
}

fn pack_longs(cells: &[u16], bits: usize) -> Vec<u8> {
    let mut longs = vec![[0; 8]; (cells.len() * bits).div_ceil(64)];
    for (group, longs) in cells.chunks(64).zip(longs.chunks_mut(bits)) {
        if group.iter().fold(0, |all, id| all | id) == 0 {
            continue;
        }
        let mut packed = [0_u64; 17];
        for (index, id) in group.iter().enumerate() {
            let shifted = u128::from(*id) << (index * bits % 64);
            packed[index * bits / 64] |= shifted as u64;
            packed[index * bits / 64 + 1] |= (shifted >> 64) as u64;
        }
        longs.iter_mut().zip(packed).for_each(|(bytes, long)| *bytes = long.to_be_bytes());
    }
    longs.into_flattened()
}
