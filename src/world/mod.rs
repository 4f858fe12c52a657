//! World folders: creating, reading, locking, pasting and restoring.

mod backup;
mod create;
mod dimension;
mod generator;
mod level;
mod light;
mod lock;
mod paste;
mod read;
mod restore;
mod settings;
mod staging;
mod store;

pub use create::{create, stamp_if_unplayed};
pub use dimension::Dimension;
pub use paste::{Paste, Pasted, paste};
pub use read::{World, WorldBlocks};
pub use restore::{Restored, restore};
pub use settings::{Difficulty, Settings, Weather};

pub use crate::formats::anvil::{ChunkPos, PasteCounts};

/// Fails if a game or a server has the world open.
pub fn check_closed(folder: &std::path::Path) -> Result<(), crate::diagnostic::Diagnostic> {
    lock::Lock::share(folder).map(drop)
}
