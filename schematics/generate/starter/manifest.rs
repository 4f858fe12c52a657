//! A room's manifests, laid out as a person would type it.

use dg::geometry::{Facing, Pos};

use super::design::RoomDesign;

/// The places that a manifest names.
#[derive(Default)]
pub struct ManifestPlaces {
    /// Each with its type.
    pub doors: Vec<(Pos, Facing, &'static str)>,
    pub spawn: Option<Pos>,
    pub checkpoint: Option<Pos>,
    pub chests: Vec<Pos>,
    pub mobs: Vec<Pos>,
}

impl ManifestPlaces {
    /// Each file's ending and text. `corner` is the room's minimum corner.
    pub fn files(&self, design: &RoomDesign, corner: Pos) -> Vec<(&'static str, String)> {
        let is_hall = design.name.contains("/halls/");
        let fields = |cell: &Pos| {
            let Pos { x, y, z } = *cell - corner;
            format!("x: {x}, y: {y}, z: {z}")
        };
        let doors = self.doors.iter().map(|(cell, facing, kind)| {
            let kind = if *kind == "default" { String::new() } else { format!(", type: {kind}") };
            // A passage always lies between two halls.
            let rule = if is_hall { ", connect: {deny: [{type: hall}]}" } else { "" };
            format!("{}, facing: {facing}{kind}{rule}", fields(cell))
        });
        let loot = self.chests.iter().flat_map(|cell| {
            let pos = <[i32; 3]>::from(*cell - corner);
            design.loot.iter().map(move |loot| format!("pos: {pos:?}, loot: {loot}"))
        });
        let single = |key: &str, cell: Option<Pos>| {
            cell.map(|cell| format!("{key}: {{{}}}\n", fields(&cell)))
        };
        let sections = [
            is_hall.then(|| "type: hall\n".to_owned()),
            single("spawn", self.spawn),
            single("checkpoint", self.checkpoint),
            list("chests", loot),
            list("mobs", self.mobs.iter().map(fields)),
        ];
        let rest = sections
            .into_iter()
            .flatten()
            .chain(design.notes.lines().map(|line| format!("{line}\n")));
        let files =
            [("_door.yml", list("doors", doors).unwrap_or_default()), (".yml", rest.collect())];
        files.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }
}

fn list(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = entries.map(|entry| format!("  - {{{entry}}}\n")).collect();
    (!lines.is_empty()).then(|| format!("{key}:\n{lines}"))
}
