//! The game's rules: block states and entities, how they turn and are upgraded, and how players move among them.

mod block;
mod entity;
pub mod facts;
mod grid;
pub mod light;
pub mod movement;
pub mod nbt;
mod scene;
mod turn;
pub mod upgrade;
mod version;
mod volume;

pub use block::BlockState;
pub use entity::{BlockEntity, Entity};
pub use grid::Grid;
pub use scene::{Ink, Layer, Scene, TileId};
pub use version::DataVersion;
pub use volume::{Biome, Volume};

/// The heights at which the Overworld holds blocks.
pub const BUILD_HEIGHTS: std::ops::RangeInclusive<i32> = -64..=319;

/// No coordinate in a world is larger than this.
pub const WORLD_BORDER: i32 = 29_999_984;

/// An id as the game stores it: lower case, with its namespace.
pub fn namespaced(id: &str) -> String {
    let id = id.trim().to_ascii_lowercase();
    if id.contains(':') { id } else { format!("minecraft:{id}") }
}

/// Whether a text could be an id, or the key or value of a block's property, in any letter case.
pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'-' | b'.' | b'/' | b':'))
}

/// The part after `minecraft:`, or `None` for a mod's id.
pub fn vanilla_name(id: &str) -> Option<&str> {
    id.strip_prefix("minecraft:").or_else(|| (!id.contains(':')).then_some(id))
}
