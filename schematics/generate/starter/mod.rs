//! The starter rooms, each drawn as a floor plan that is then built up in a set of materials.

mod builder;
mod canvas;
mod design;
mod dungeon;
mod furniture;
mod joinery;
mod manifest;
mod style;
mod tower;

use dg::minecraft::Volume;

/// What is saved for one room.
pub struct GeneratedRoom {
    /// Its path under `schematics/`, with no extension.
    pub name: &'static str,
    pub volume: Volume,
    /// The text of each, after what follows the room's name in that of the file.
    pub manifests: Vec<(&'static str, String)>,
}

pub fn rooms() -> impl Iterator<Item = GeneratedRoom> {
    dungeon::DESIGNS.iter().copied().flatten().chain(tower::DESIGNS).map(builder::build)
}
