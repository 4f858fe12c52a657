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
use crate::minecraft::{BlockEntity, BlockState, Entity, Grid, StrayWarnings, Volume};

/// The file name endings under which rooms are looked for. The format itself is told from the
/// content.
pub const ROOM_EXTENSIONS: [&str; 4] = ["schem", "schematic", "litematic", "nbt"];

/// A file's content, and what was amiss in it.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Such as `Sponge v3`.
    pub format: &'static str,
    /// Its blocks and records, which count from its minimum corner.
    pub volume: Volume,
    /// Where the player stood when the build was copied, if the file says.
    pub player: Option<Pos>,
    /// What was dropped or guessed in reading it. They name no file.
    pub warnings: Diagnostics,
    /// Why it can be looked at, but cannot be built with.
    pub unfit: Option<Diagnostic>,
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
    // The game's own files state their version truly. The programs that write Sponge files often do
    // not.
    let is_sponge = opened.format.starts_with("Sponge");
    match opened.volume.predates_block_names(!is_sponge) {
        Some(refusal) if !is_sponge => return Err(refusal),
        // Whatever else could be said of it would mislead.
        Some(refusal) => {
            opened.unfit = Some(refusal);
            opened.warnings = Diagnostics::default();
        }
        None => opened.warnings.extend(opened.volume.settle_version(opened.format == "Sponge v1")),
    }
    Ok(opened)
}

/// Refuses a size that is empty or too large, before anything is allocated for it.
fn checked_size(size: Pos) -> Result<Pos, Diagnostic> {
    let described = format!("this file is {} x {} x {} blocks", size.x, size.y, size.z);
    if size.least(Pos::ONE) != Pos::ONE {
        Err(Diagnostic::error(described).help("select at least one block, and save it again"))
    } else if size.cell_count() > Volume::MAX_CELLS {
        Err(Diagnostic::error(format!(
            "{described}, past the limit of {} in all",
            Volume::MAX_CELLS
        ))
        .help("save it as several smaller files"))
    } else {
        Ok(size)
    }
}

fn too_large(size: Pos, format: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "{} x {} x {} blocks is too large for {format}",
        size.x, size.y, size.z
    ))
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

/// Adds block entities and entities, each a position in the volume and its own fields, and warns of
/// those that have no place in it. Positions inside their data count from a world in which the
/// volume filled `frame`.
fn add_records(
    volume: &mut Volume,
    frame: Bounds,
    block_entities: impl ExactSizeIterator<Item = Option<(Pos, Compound)>>,
    entities: impl ExactSizeIterator<Item = Option<([f64; 3], Compound)>>,
) -> Diagnostics {
    let mut strays = StrayWarnings::default();
    let mut lost_block_entities = block_entities.len();
    let mut misplaced = Diagnostics::default();
    for (pos, mut data) in block_entities.flatten() {
        let Some(block) = volume.blocks.get(pos) else { continue };
        lost_block_entities -= 1;
        let stated = data.take_text("id").unwrap_or_else(|| BlockEntity::id_for(block));
        match BlockEntity::id_on(block, &stated) {
            Some(id) => {
                let record = volume.block_entities.push_mut(BlockEntity::new(&id, pos, data));
                strays.adopt_block_entity(record, block, volume.version, frame);
            }
            None => misplaced.push(misplaced_record(&stated, pos, block)),
        }
    }
    // One that stands on the roof, or hangs on an outer wall, is just outside the box.
    let reach = volume.blocks.bounds().grown(1);
    let mut lost_entities = entities.len();
    for (pos, mut data) in
        entities.flatten().filter(|(pos, _)| reach.contains(Pos::containing(*pos)))
    {
        let Some(id) = data.take_text("id") else { continue };
        lost_entities -= 1;
        strays.adopt_entity(volume.entities.push_mut(Entity::new(&id, pos, data)), frame);
    }
    let dropped = |count: usize, noun| {
        let message = format!(
            "dropped {} with no id, or no position inside the schematic",
            counted(count, noun)
        );
        (count > 0).then(|| {
            Diagnostic::warning(message).help("paste it in the game, check it, and save it again")
        })
    };
    let lost = [
        dropped(lost_block_entities, "block entity record"),
        dropped(lost_entities, "entity record"),
    ];
    lost.into_iter().flatten().chain(misplaced).chain(strays.into_warnings()).collect()
}

/// Editors leave a record behind when they replace its block. The game logs an error for it, and
/// some versions crash.
fn misplaced_record(id: &str, cell: Pos, block: &BlockState) -> Diagnostic {
    Diagnostic::warning(format!(
        "dropped the `{id}` record at {cell}, since the block there is `{}`",
        block.name()
    ))
    .about(id)
    .help("if something is missing there, place it again and save the room")
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this file is damaged: {cause}")).help("copy or save it again")
}
