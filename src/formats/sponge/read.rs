//! Reads Sponge v1, v2 and v3 by the fields that are there, since real files often misstate their
//! version.

use crate::diagnostic::Diagnostic;
use crate::formats::{Opened, add_records, checked_size, damaged};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{Biome, BlockState, DataVersion, Grid, Volume, namespaced};

const CONVERT: &str =
    "load it in WorldEdit for Minecraft 1.13 or later, and save it again with `//schem save`";

pub(in crate::formats) fn read(mut root: Compound) -> Result<Opened, Diagnostic> {
    let mut root = root.take_compound("Schematic").unwrap_or(root);
    if matches!(root.get("Blocks"), Some(Value::ByteArray(_))) {
        return Err(Diagnostic::error(
            "this is MCEdit's legacy format, which has numeric block ids",
        )
        .help(CONVERT));
    }
    let size = size(&root)?;
    let mut blocks = root.take_compound("Blocks");
    let format = match root.int("Version") {
        _ if blocks.is_some() => "Sponge v3",
        Some(1) => "Sponge v1",
        None if root.contains_key("TileEntities") => "Sponge v1",
        _ => "Sponge v2",
    };
    let is_v3 = blocks.is_some();
    let holder = blocks.as_mut().unwrap_or(&mut root);
    let grid =
        grid(size, holder, "Palette", if is_v3 { "Data" } else { "BlockData" }, BlockState::parse)?;
    let mut block_entities = holder.take_compounds("BlockEntities");
    block_entities.extend(holder.take_compounds("TileEntities"));
    block_entities.extend(root.take_compounds("BlockEntities"));

    let mut volume =
        Volume::of_blocks(grid, root.int("DataVersion").map_or(DataVersion::UNSTATED, DataVersion));
    volume.biomes = biomes(size, &root)?;
    let entities = root.take_compounds("Entities");
    let source = Bounds::new(source_corner(&root, is_v3, &entities), size);

    let frame = entity_frame(&entities, source, is_v3, &root);
    let block_entities = block_entities.into_iter();
    let entities = entities.into_iter();
    let warnings = add_records(
        &mut volume,
        source,
        block_entities.map(block_entity),
        entities.map(|tag| entity(tag, frame)),
    );
    Ok(Opened { format, volume, player: player(&root, is_v3), warnings, unfit: None })
}

/// Writers that know of no player leave the offset at zero.
fn player(root: &Compound, is_v3: bool) -> Option<Pos> {
    let offset = match is_v3 {
        true => root.cell("Offset"),
        false => root.compound("Metadata")?.cell_at(["WEOffsetX", "WEOffsetY", "WEOffsetZ"]),
    };
    offset.filter(|offset| *offset != Pos::ZERO).map(|offset| -offset)
}

fn size(root: &Compound) -> Result<Pos, Diagnostic> {
    let side = |key| match root.get(key) {
        Some(Value::Short(side)) => Ok(i32::from(*side as u16)),
        _ => root.int(key).ok_or_else(|| {
            Diagnostic::error(format!("this NBT file is not a schematic: it has no `{key}`"))
                .help("save the build with WorldEdit's `//schem save`")
        }),
    };
    checked_size(Pos::new(side("Width")?, side("Height")?, side("Length")?))
}

fn grid<T>(
    size: Pos,
    holder: &Compound,
    palette_key: &str,
    data_key: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Grid<T>, Diagnostic> {
    let data = match holder.get(data_key) {
        Some(Value::ByteArray(data)) if !data.is_empty() => &data[..],
        _ => {
            return Err(Diagnostic::error("this schematic has no block data")
                .help("copy the build and save it again"));
        }
    };
    let Some(names) = holder.compound(palette_key).filter(|names| !names.is_empty()) else {
        return Err(
            Diagnostic::error("this schematic has numeric block ids and no palette").help(CONVERT)
        );
    };
    if names.len() > 1 << 16 {
        return Err(damaged("its palette has more than 65,536 entries"));
    }
    let mut entries: Vec<(i64, &String)> =
        names.iter().filter_map(|(name, id)| Some((id.as_i64()?, name))).collect();
    entries.sort_unstable();
    let palette =
        entries.iter().map(|(_, name)| parse(name)).collect::<Result<_, _>>().map_err(damaged)?;

    let is_gapless = entries.iter().zip(0..).all(|((id, _), index)| *id == index);
    let cells: Vec<u16> = if is_gapless
        && data.iter().all(|id| (0..entries.len() as i32).contains(&i32::from(*id)))
    {
        data.iter().map(|id| *id as u16).collect()
    } else {
        let index_of = |id: i64| match entries.get(id as usize) {
            Some((listed, _)) if *listed == id => Ok(id as usize),
            _ => entries.binary_search_by_key(&id, |(id, _)| *id),
        };
        let ids = data.split_inclusive(|byte| *byte >= 0).map(|bytes| {
            let id = bytes.iter().take(5).rev().fold(0, |id, byte| id << 7 | i64::from(byte & 127));
            index_of(id).map(|index| index as u16).map_err(|_| id)
        });
        ids.collect::<Result<_, _>>()
            .map_err(|id| damaged(format!("its palette lacks the id {id}")))?
    };
    if cells.len() != size.cell_count() {
        return Err(damaged(format!(
            "`{data_key}` has {} cells, and its size needs {}",
            cells.len(),
            size.cell_count()
        )));
    }
    Ok(Grid { size, palette, cells })
}

fn biomes(size: Pos, root: &Compound) -> Result<Option<Grid<Biome>>, Diagnostic> {
    let parse = |id: &str| Ok(Biome::from(namespaced(id)));
    let has_data = |holder: &Compound, key| matches!(holder.get(key), Some(Value::ByteArray(data)) if !data.is_empty());
    if let Some(biomes) = root.compound("Biomes").filter(|biomes| has_data(biomes, "Data")) {
        return grid(size, biomes, "Palette", "Data", parse).map(Some);
    }
    if !has_data(root, "BiomeData") {
        return Ok(None);
    }
    let columns = grid(Pos { y: 1, ..size }, root, "BiomePalette", "BiomeData", parse)?;
    Ok(Some(Grid { size, cells: columns.cells.repeat(size.y as usize), palette: columns.palette }))
}

/// Where the box was in the world that it was copied from. Positions inside entities' data count
/// from that world.
fn source_corner(root: &Compound, is_v3: bool, entities: &[Compound]) -> Pos {
    let offset = root.cell("Offset").unwrap_or_default();
    if !is_v3 {
        return offset;
    }
    // An entity shows it more surely than the metadata, which not every writer keeps.
    let shown = entities.iter().find_map(|tag| {
        let world = tag.compound("Data")?.point("Pos")?;
        let local = tag.point("Pos")?;
        Some(Pos::containing(std::array::from_fn(|axis| world[axis] - local[axis] + 0.5)))
    });
    let origin = root
        .compound("Metadata")
        .and_then(|metadata| metadata.compound("WorldEdit")?.cell("Origin"));
    shown.unwrap_or(offset + origin.unwrap_or_default())
}

/// What to subtract from an entity's `Pos`. Before v3, WorldEdit writes it in the world's frame and
/// others in the box's.
fn entity_frame(entities: &[Compound], source: Bounds, is_v3: bool, root: &Compound) -> Pos {
    let inside = |area: Bounds| {
        entities.iter().filter_map(|tag| tag.cell("Pos")).filter(|at| area.contains(*at)).count()
    };
    let is_from_world_edit =
        root.compound("Metadata").is_some_and(|metadata| metadata.contains_key("WEOffsetX"));
    let as_world = inside(source);
    let as_local = inside(Bounds::of_size(source.size));
    if !is_v3 && as_world + usize::from(is_from_world_edit) > as_local {
        source.min
    } else {
        Pos::ZERO
    }
}

/// A record's own fields, which v3 nests under `Data`, with its id among them.
fn unwrap_record(mut tag: Compound) -> Compound {
    let id = tag.remove("Id").or_else(|| tag.remove("id"));
    let is_wrapper = tag.keys().all(|key| key == "Pos" || key == "Data");
    let mut data = if is_wrapper { tag.take_compound("Data").unwrap_or(tag) } else { tag };
    data.extend(id.map(|id| ("id".to_owned(), id)));
    data.remove("ContentVersion");
    data
}

fn block_entity(tag: Compound) -> Option<(Pos, Compound)> {
    Some((tag.cell("Pos").or_else(|| tag.cell_at(["x", "y", "z"]))?, unwrap_record(tag)))
}

fn entity(tag: Compound, frame: Pos) -> Option<([f64; 3], Compound)> {
    let stated = tag.point("Pos")?;
    let frame = frame.corner();
    Some((std::array::from_fn(|axis| stated[axis] - frame[axis]), unwrap_record(tag)))
}
