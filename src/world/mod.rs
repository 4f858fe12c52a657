//! World folders: creating, reading, locking, pasting and restoring.

mod settings;

use std::path::Path;

pub use settings::{Difficulty, Settings, Weather};

use crate::formats::Stamp;
use crate::minecraft::Scene;

/// Fills an empty folder with a void world that holds the scene.
pub fn create(_: &Scene, _: &Settings, _: &Stamp, _folder: &Path) -> anyhow::Result<()> {
    anyhow::bail!("worlds cannot be written yet")
}
