//! The starter rooms, each drawn as a floor plan that a mason raises in a style.

mod canvas;
mod design;
mod dungeon;
mod furniture;
mod joinery;
mod manifest;
mod mason;
mod style;
mod tower;

use dg::minecraft::Volume;

/// What is saved for one room.
pub struct Room {
    /// Its path under `schematics/`, with no extension.
    pub name: &'static str,
    pub volume: Volume,
    /// The text of each, after what follows the room's name in that of the file.
    pub manifests: Vec<(&'static str, String)>,
}

pub fn rooms() -> impl Iterator<Item = Room> {
    dungeon::DESIGNS.iter().copied().flatten().chain(tower::DESIGNS).map(mason::build)
}
