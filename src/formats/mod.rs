//! Bytes to and from volumes and scenes. Nothing here knows of dungeons or paths.

pub mod anvil;
pub mod deflate;
pub mod litematic;
pub mod nbt;
pub mod sponge;
mod stamp;
pub mod structure;

pub use stamp::Stamp;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::minecraft::Volume;

/// The file name endings under which rooms are looked for. The format itself is told from the content.
pub const ROOM_EXTENSIONS: [&str; 4] = ["schem", "schematic", "litematic", "nbt"];

/// A file's content, and what was amiss in it.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Such as `Sponge v3`.
    pub format: &'static str,
    pub volume: Volume,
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
    opened.warnings.extend(opened.volume.settle_version());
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

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this file is damaged: {cause}")).help("copy or save it again")
}
