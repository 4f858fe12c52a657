//! A room's manifest, laid out as a person would type it.

use dg::geometry::{Facing, Pos};

use super::design::Design;

/// The places that a manifest names.
#[derive(Default)]
pub struct Places {
    /// Each with its type.
    pub doors: Vec<(Pos, Facing, &'static str)>,
    pub spawn: Option<Pos>,
    pub checkpoint: Option<Pos>,
    pub chests: Vec<Pos>,
    pub mobs: Vec<Pos>,
}

impl Places {
    /// `corner` is the room's minimum corner.
    pub fn to_yaml(&self, design: &Design, corner: Pos) -> String {
        let fields = |cell: &Pos| {
            let Pos { x, y, z } = *cell - corner;
            format!("x: {x}, y: {y}, z: {z}")
        };
        let doors = self.doors.iter().map(|(cell, facing, kind)| match *kind {
            "default" => format!("{}, facing: {facing}", fields(cell)),
            kind => format!("{}, facing: {facing}, type: {kind}", fields(cell)),
        });
        let loot = self.chests.iter().flat_map(|cell| {
            let pos = <[i32; 3]>::from(*cell - corner);
            design.loot.iter().map(move |loot| format!("pos: {pos:?}, loot: {loot}"))
        });
        let single = |key: &str, cell: Option<Pos>| cell.map(|cell| format!("{key}: {{{}}}\n", fields(&cell)));
        let sections = [
            list("doors", doors),
            single("spawn", self.spawn),
            single("checkpoint", self.checkpoint),
            list("chests", loot),
            list("mobs", self.mobs.iter().map(fields)),
        ];
        sections.into_iter().flatten().chain(design.notes.lines().map(|line| format!("{line}\n"))).collect()
    }
}

fn list(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = entries.map(|entry| format!("  - {{{entry}}}\n")).collect();
    (!lines.is_empty()).then(|| format!("{key}:\n{lines}"))
}
