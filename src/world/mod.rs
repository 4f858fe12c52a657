//! World folders: creating, reading, locking, pasting and restoring.

mod dimension;
mod read;
mod settings;
mod store;

use std::path::Path;

pub use dimension::Dimension;
pub use read::{Terrain, World};
pub use settings::{Difficulty, Settings, Weather};

use crate::formats::Stamp;
pub use crate::formats::anvil::ChunkPos;
use crate::minecraft::Scene;

/// Fills an empty folder with a void world that holds the scene.
pub fn create(_: &Scene, _: &Settings, _: &Stamp, _folder: &Path) -> anyhow::Result<()> {
    anyhow::bail!("worlds cannot be written yet")
}
