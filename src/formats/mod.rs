//! Bytes to and from volumes and scenes. Nothing here knows of dungeons or paths.

pub mod anvil;
mod deflate;
pub mod litematic;
pub mod nbt;
pub mod sponge;
mod stamp;
pub mod structure;

pub use stamp::Stamp;

use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{BlockEntity, BlockState, Entity, Grid, Volume};

/// The file name endings under which rooms are looked for. The format itself is told from the content.
pub const ROOM_EXTENSIONS: [&str; 4] = ["schem", "schematic", "litematic", "nbt"];

/// A file's content, and what was amiss in it.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Such as `Sponge v3`.
    pub format: &'static str,
    pub volume: Volume,
    /// Where the player stood when the build was copied, if the file says.
    pub player: Option<Pos>,
    pub warnings: Diagnostics,
}

/// Reads a Sponge, Litematica or structure file.
pub fn open(bytes: &[u8]) -> Result<Opened, Diagnostic> {
    let root = nbt::decode_file(bytes)?;
    let mut opened = if root.contains_key("Regions") {
        litematic::read(root)
    } else if root.contains_key("size") && root.contains_key("blocks") {
        structure::read(root)
    } else {
        sponge::read(root)
    }?;
    opened.volume.blocks.compact();
    opened.volume.biomes.iter_mut().for_each(Grid::compact);
    opened.warnings.extend(opened.volume.settle_version(opened.format == "Sponge v1"));
    Ok(opened)
}

/// Refuses a size that is empty or too large, before anything is allocated for it.
fn checked_size(size: Pos) -> Result<Pos, Diagnostic> {
    let described = format!("this file is {} x {} x {} blocks", size.x, size.y, size.z);
    if size.least(Pos::ONE) != Pos::ONE {
        Err(Diagnostic::error(described).help("select at least one block, and save it again"))
    } else if size.cell_count() > Volume::MAX_CELLS {
        Err(Diagnostic::error(format!("{described}, past the limit of {} in all", Volume::MAX_CELLS))
            .help("save it as several smaller files"))
    } else {
        Ok(size)
    }
}

fn too_large(size: Pos, format: &str) -> Diagnostic {
    Diagnostic::error(format!("{} x {} x {} blocks is too large for {format}", size.x, size.y, size.z))
        .help("write a world instead: give -o a name with no extension")
}

/// Reads a list of states that will follow `earlier` in one palette.
fn read_palette(entries: &[Value], earlier: &[BlockState]) -> Result<Vec<BlockState>, Diagnostic> {
    if earlier.len() + entries.len() > 1 << 16 {
        return Err(damaged("its palette has more than 65,536 entries"));
    }
    let states: Option<Vec<_>> = entries.iter().map(BlockState::from_nbt).collect();
    states.ok_or_else(|| damaged("its palette has an entry that is not a block state"))
}

/// Adds block entities and entities, each a position in the volume and its own fields, and warns of those that have no
/// place in it. Positions inside their data count from a world in which the volume filled `frame`.
fn add_records(
    volume: &mut Volume,
    frame: Bounds,
    block_entities: impl ExactSizeIterator<Item = Option<(Pos, Compound)>>,
    entities: impl ExactSizeIterator<Item = Option<([f64; 3], Compound)>>,
) -> Diagnostics {
    let expected = [volume.block_entities.len() + block_entities.len(), volume.entities.len() + entities.len()];
    volume.block_entities.extend(block_entities.flatten().filter_map(|(pos, mut data)| {
        let block = volume.blocks.get(pos)?;
        let id = data.take_text("id").unwrap_or_else(|| BlockEntity::id_for(block));
        let mut block_entity = BlockEntity::new(&id, pos, data);
        block_entity.rebase_data(frame);
        Some(block_entity)
    }));
    // One that stands on the roof, or hangs on an outer wall, is just outside the box.
    let reach = volume.blocks.bounds().grown(1);
    let entities = entities.flatten().filter(|(pos, _)| reach.contains(Pos::containing(*pos)));
    volume.entities.extend(entities.filter_map(|(pos, mut data)| {
        let mut entity = Entity::new(&data.take_text("id")?, pos, data);
        entity.rebase_data(frame);
        Some(entity)
    }));
    let dropped = |count: usize, noun| {
        let message = format!("dropped {} with no id, or no position inside the schematic", counted(count, noun));
        (count > 0).then(|| Diagnostic::warning(message).help("paste it in the game, check it, and save it again"))
    };
    let block_entities = dropped(expected[0] - volume.block_entities.len(), "block entity record");
    block_entities.into_iter().chain(dropped(expected[1] - volume.entities.len(), "entity record")).collect()
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this file is damaged: {cause}")).help("copy or save it again")
}
