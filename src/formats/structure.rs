//! The game's own structure files, which list their cells one by one and leave the others
//! untouched.

use std::io::Write;

use anyhow::Result;
use fastnbt::Tag;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::deflate::{DeflatedPiece, Deflater, write_gzip};
use super::nbt::{END, push_fields, push_name};
use super::{Opened, Stamp, add_records, checked_size, damaged, read_palette, too_large};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound, doubles};
use crate::minecraft::{BlockEntity, BlockState, DataVersion, Entity, Grid, Scene, Volume};

const WINDOW: Pos = Pos::new(32, 16, 32);
/// The length of a cell's record when it has no block entity.
const RECORD_BYTES: usize = 36;

/// A cell that is not listed is a structure void, as it was when the file was saved.
pub(super) fn read(mut root: Compound) -> Result<Opened, Diagnostic> {
    let size =
        checked_size(root.cell("size").ok_or_else(|| damaged("its size is not three numbers"))?)?;
    let mut warnings = Diagnostics::default();
    if root.list("palettes").len() > 1 {
        let message = format!(
            "this structure has {} palettes, and only the first is used",
            root.list("palettes").len()
        );
        warnings.push(
            Diagnostic::warning(message).help("to use another, place it in the game and save that"),
        );
    }
    let entries = match root.list("palettes") {
        [Value::List(first), ..] => first,
        _ => root.list("palette"),
    };
    let mut blocks = Grid::filled(size, BlockState::structure_void());
    blocks.palette.extend(read_palette(entries, &blocks.palette)?);

    let mut block_entities = Vec::new();
    for mut block in root.take_compounds("blocks") {
        let cell = block.cell("pos").filter(|cell| blocks.bounds().contains(*cell));
        let cell = cell.ok_or_else(|| damaged("it has a block outside its size"))?;
        let id = block.int("state").filter(|id| (0..blocks.palette.len() as i32 - 1).contains(id));
        let id = id.ok_or_else(|| damaged(format!("its palette lacks the block at {cell}")))?;
        blocks.cells[cell.index_in(size)] = id as u16 + 1;
        block_entities.extend(block.take_compound("nbt").map(|data| Some((cell, data))));
    }

    let entities = root.take_compounds("entities");
    // An entity's own data still counts from the world that it was saved in.
    let corner = entities.iter().find_map(|tag| {
        let world = tag.compound("nbt")?.point("Pos")?;
        let local = tag.point("pos")?;
        Some(Pos::containing(std::array::from_fn(|axis| world[axis] - local[axis] + 0.5)))
    });
    let entities =
        entities.into_iter().map(|mut tag| tag.point("pos").zip(tag.take_compound("nbt")));
    let mut volume = Volume::of_blocks(
        blocks,
        root.int("DataVersion").map_or(DataVersion::UNSTATED, DataVersion),
    );
    let frame = Bounds::new(corner.unwrap_or_default(), size);
    warnings.extend(add_records(&mut volume, frame, block_entities.into_iter(), entities));
    Ok(Opened { format: "structure", volume, player: None, warnings, unfit: None })
}

/// Lists the cells of the scene's pieces. The space between them, which is most of a dungeon's box,
/// is left out.
pub fn write(scene: &Scene, stamp: &Stamp, out: &mut impl Write) -> Result<()> {
    let mut windows = Vec::from_iter(scene.blocks.cut(scene.bounds.min, WINDOW));
    windows.sort_unstable_by_key(|(at, _)| *at);
    let lister = CellLister {
        scene,
        boxes: scene.blocks.pieces().collect(),
        block_entities: scene.block_entities.iter().map(|record| (record.pos, record)).collect(),
    };
    let list = |deflater: &mut Deflater, (at, pieces): &(Pos, Vec<u32>)| {
        let corner = scene.bounds.min + Pos::new(at.x * WINDOW.x, at.y * WINDOW.y, at.z * WINDOW.z);
        let (records, count) = lister.records(Bounds::new(corner, WINDOW), pieces)?;
        Ok((deflater.piece(&records, RECORD_BYTES), count))
    };
    let lists: Vec<(DeflatedPiece, usize)> =
        windows.par_iter().map_init(Deflater::default, list).collect::<Result<_>>()?;
    let count = i32::try_from(lists.iter().map(|(_, count)| count).sum::<usize>());
    let count = count.map_err(|_| too_large(scene.bounds.size, "a structure file"))?;

    let palette =
        scene.blocks.palette().iter().map(|state| Value::Compound(state.to_nbt(scene.version)));
    let fields = compound([
        ("DataVersion", scene.version.0.into()),
        ("size", int_list(scene.bounds.size)),
        ("palette", Value::List(palette.collect())),
        (
            "entities",
            Value::List(
                scene.entities.iter().map(|entity| entity_record(entity, scene.bounds)).collect(),
            ),
        ),
    ]);
    let mut head = Vec::new();
    push_name(&mut head, Tag::Compound, "");
    push_fields(&mut head, &Sorted(&fields))?;
    push_list_name(&mut head, "blocks", Tag::Compound, count);
    let [head, tail] = [&head[..], &[END]].map(|bytes| Deflater::default().piece(bytes, 0));
    Ok(write_gzip(
        [&head].into_iter().chain(lists.iter().map(|(piece, _)| piece)).chain([&tail]),
        stamp,
        out,
    )?)
}

struct CellLister<'a> {
    scene: &'a Scene,
    boxes: Vec<Bounds>,
    block_entities: FxHashMap<Pos, &'a BlockEntity>,
}

impl CellLister<'_> {
    /// The records of a window's cells, and how many they are.
    fn records(&self, window: Bounds, pieces: &[u32]) -> Result<(Vec<u8>, usize)> {
        let Scene { blocks, bounds, .. } = self.scene;
        let mut ids = vec![0_u16; WINDOW.cell_count()];
        let mut is_listed = vec![false; WINDOW.cell_count()];
        blocks.paint(pieces, window, &mut ids);
        let void =
            blocks.palette().iter().position(BlockState::is_structure_void).map(|id| id as u16);
        let shared =
            |piece: &u32| self.boxes[*piece as usize].intersection(window)?.intersection(*bounds);
        let mut out = Vec::new();
        let mut count = 0;
        for cell in pieces.iter().filter_map(shared).flat_map(Bounds::cells) {
            let index = (cell - window.min).index_in(WINDOW);
            if std::mem::replace(&mut is_listed[index], true) || Some(ids[index]) == void {
                continue;
            }
            push_list_name(&mut out, "pos", Tag::Int, 3);
            out.extend(<[i32; 3]>::from(cell - bounds.min).map(i32::to_be_bytes).as_flattened());
            push_name(&mut out, Tag::Int, "state");
            out.extend(i32::from(ids[index]).to_be_bytes());
            if let Some(record) = self.block_entities.get(&cell) {
                let mut data = record.data_within(*bounds).into_owned();
                data.set("id", record.id.as_str());
                push_fields(&mut out, &Sorted(&compound([("nbt", Value::Compound(data))])))?;
            }
            out.push(END);
            count += 1;
        }
        Ok((out, count))
    }
}

fn push_list_name(out: &mut Vec<u8>, name: &str, item: Tag, length: i32) {
    push_name(out, Tag::List, name);
    out.push(item as u8);
    out.extend(length.to_be_bytes());
}

fn int_list(pos: Pos) -> Value {
    Value::List(<[i32; 3]>::from(pos).map(Value::Int).into())
}

fn entity_record(entity: &Entity, frame: Bounds) -> Value {
    let mut entity = entity.within(frame);
    let cell = entity.tile().unwrap_or(Pos::containing(entity.pos));
    entity.data.set("id", entity.id);
    entity.data.set("Pos", doubles(entity.pos));
    let fields = [
        ("pos", doubles(entity.pos)),
        ("blockPos", int_list(cell)),
        ("nbt", Value::Compound(entity.data)),
    ];
    Value::Compound(compound(fields))
}
