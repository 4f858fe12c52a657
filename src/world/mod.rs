//! World folders: creating, reading, locking, pasting and restoring.

mod create;
mod dimension;
mod level;
mod read;
mod settings;
mod store;

pub use create::{create, stamp_if_unplayed};
pub use dimension::Dimension;
pub use read::{Terrain, World};
pub use settings::{Difficulty, Settings, Weather};

pub use crate::formats::anvil::ChunkPos;
