//! The game's rules: block states and entities, how they turn and are upgraded, and how players
//! move among them.

mod block;
mod block_entity;
mod command;
mod entity;
pub mod facts;
mod grid;
mod item;
mod layer;
pub mod light;
pub(crate) mod loot_table;
mod mob;
pub(crate) mod movement;
pub mod nbt;
mod pointer;
mod scene;
pub mod snbt;
pub mod spawn;
mod species;
mod stray;
pub mod tick;
mod time;
mod turn;
mod turn_rules;
pub mod upgrade;
mod version;
mod volume;

pub use block::BlockState;
pub use block_entity::BlockEntity;
pub use entity::Entity;
pub use grid::Grid;
pub use item::Item;
pub(crate) use layer::PaintedId;
pub use layer::{Layer, TileId};
pub use mob::{Attribute, Effect, Gear, Mob};
pub use pointer::{Purpose, Reference};
pub use scene::Scene;
pub use species::{Attack, Species};
pub(crate) use stray::StrayWarnings;
pub use time::{DAY, MINUTE, SECOND, Ticks};
pub use turn_rules::TurnRules;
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

/// An id as people say it: in lower case, and without the game's own namespace.
pub(crate) fn plain_id(id: &str) -> String {
    let id = namespaced(id).replace(' ', "_");
    vanilla_name(&id).unwrap_or(&id).to_owned()
}

/// Whether a text could be an id, or the key or value of a block's property, in any letter case.
pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, b'_' | b'-' | b'.' | b'/' | b':'))
}

/// The part after `minecraft:`, or `None` for a mod's id.
pub fn vanilla_name(id: &str) -> Option<&str> {
    id.strip_prefix("minecraft:").or_else(|| (!id.contains(':')).then_some(id))
}
