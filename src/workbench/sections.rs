//! Adds to and removes from a room's doors, chests, spawns and checkpoints.

use super::splice::quoted;
use super::{EditableRoom, Editor};
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::geometry::{Facing, Pos};
use crate::pack::manifest::entries_in;
use crate::pack::manifest::read_cell;
use crate::pack::{Chest, Door, Loot, Section, Shell};

/// Something to add to a manifest.
#[derive(Clone, Debug)]
pub enum ManifestEntry {
    /// A door, with the keys that are not at their defaults.
    Door {
        /// With none, it faces the way out.
        facing: Option<Facing>,
        /// Its `type`: only doors of one type join.
        kind: Option<String>,
        /// Its relative chance of being used.
        weight: Option<f64>,
    },
    /// Such as `50 DIAMOND 3`.
    Loot(String),
    /// The id of a table for the game to roll.
    LootTable(String),
    /// Where the player or the boss appears. It replaces any other.
    Spawn,
    /// A place that players return to.
    Checkpoint,
    /// A point at which mobs appear.
    Mob,
}

/// Which entries of a section to remove.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// From 0, in the order in which they are written.
    Number(usize),
    /// Those in this cell.
    At(Pos),
    /// Every one.
    All,
}

impl ManifestEntry {
    fn section(&self) -> Section {
        match self {
            ManifestEntry::Door { .. } => Section::Doors,
            ManifestEntry::Loot(_) | ManifestEntry::LootTable(_) => Section::Chests,
            ManifestEntry::Spawn => Section::Spawn,
            ManifestEntry::Checkpoint => Section::Checkpoint,
            ManifestEntry::Mob => Section::Mobs,
        }
    }
}

impl EditableRoom {
    /// With no cell, loot goes in every container, and anything else on the floor near the centre.
    /// Gives the cells.
    pub(super) fn add(
        &mut self,
        entry: &ManifestEntry,
        at: Option<Pos>,
    ) -> Result<Vec<Pos>, Diagnostic> {
        let cells =
            self.cells_for(entry, at).map_err(|fault| fault.in_file(&self.files.schematic))?;
        let section = entry.section();
        self.write_down_markers(section)?;
        for cell in &cells {
            let line = self.line(entry, *cell)?;
            let (editor, keys) = self.holder(section)?;
            if section == Section::Spawn {
                editor.set(&keys, &line)
            } else {
                editor.push(&keys, &line)
            }?;
        }
        Ok(cells)
    }

    /// Gives how many entries went.
    pub(super) fn remove(
        &mut self,
        section: Section,
        selection: Selection,
    ) -> Result<usize, Diagnostic> {
        self.write_down_markers(section)?;
        let size = self.volume.size();
        let (editor, keys) = self.holder(section)?;
        let is_selected = |(number, node): &(usize, Node)| match selection {
            Selection::Number(wanted) => *number == wanted,
            Selection::At(cell) => read_cell(*node, size) == Ok(cell),
            Selection::All => true,
        };
        let all = entries(editor, &keys);
        let selected = Vec::from_iter(
            all.iter().copied().enumerate().filter(is_selected).map(|(number, _)| number),
        );
        if selected.is_empty() {
            self.discard_edits();
            return Ok(0);
        } else if selected.len() == all.len() {
            return editor.set(&keys, "[]").map(|()| selected.len());
        }
        // A door's place in the list is its id, by which other rooms' `connect` rules may know it.
        let will_move =
            |number: &usize| section == Section::Doors && all[*number].get("id").is_none();
        let moving = Vec::from_iter(
            (selected[0]..all.len()).filter(|number| !selected.contains(number)).filter(will_move),
        );
        let under = |rest: &[String]| [&keys[..], rest].concat();
        for number in moving {
            editor.set(&under(&[number.to_string(), "id".to_owned()]), &number.to_string())?;
        }
        selected
            .iter()
            .rev()
            .try_for_each(|number| editor.remove(&under(&[number.to_string()])))?;
        Ok(selected.len())
    }

    fn cells_for(&self, entry: &ManifestEntry, at: Option<Pos>) -> Result<Vec<Pos>, Diagnostic> {
        let blocks = &self.volume.blocks;
        let is_container =
            |cell: &Pos| blocks.get(*cell).is_some_and(|block| Chest::slots_of(block).is_some());
        if let ManifestEntry::Loot(text) = entry {
            Loot::parse(text, self.volume.version)?;
        }
        match (entry.section(), at) {
            (_, Some(cell)) if !blocks.bounds().contains(cell) => {
                Err(Diagnostic::error(format!("{cell} is outside the room")).help(format!(
                    "positions count from its minimum corner, and end at {}",
                    blocks.bounds().max()
                )))
            }
            (Section::Chests, Some(cell)) if !is_container(&cell) => {
                Err(Diagnostic::error(format!("there is no container at {cell}"))
                    .help("leave --at out to fill every chest and barrel; `dg inspect` lists them"))
            }
            (_, Some(cell)) => Ok(vec![cell]),
            (Section::Chests, None) => {
                let holds_loot = blocks.per_cell(|block| {
                    let is_chest =
                        ["chest", "barrel"].iter().any(|ending| block.name().ends_with(ending));
                    // A double chest is filled once.
                    is_chest
                        && Chest::slots_of(block).is_some()
                        && block.get("type") != Some("right")
                });
                Ok(blocks
                    .bounds()
                    .cells()
                    .zip(holds_loot)
                    .filter_map(|(cell, holds)| holds.then_some(cell))
                    .collect())
            }
            (Section::Doors, None) => {
                Err(Diagnostic::error("a door needs a position")
                    .help("`dg doors detect` finds them"))
            }
            (_, None) => {
                Ok(vec![self.room(self.manifest(&mut Diagnostics::default())).ways().centre])
            }
        }
    }

    fn line(&mut self, entry: &ManifestEntry, cell: Pos) -> Result<String, Diagnostic> {
        let pos = format!("pos: [{}, {}, {}]", cell.x, cell.y, cell.z);
        Ok(match entry {
            ManifestEntry::Loot(text) => format!("{{{pos}, loot: {}}}", quoted(text)),
            ManifestEntry::LootTable(id) => format!("{{{pos}, lootTable: {}}}", quoted(id)),
            ManifestEntry::Spawn | ManifestEntry::Checkpoint | ManifestEntry::Mob => {
                point_line(cell)
            }
            ManifestEntry::Door { facing, kind, weight } => {
                let shell = Shell::of(&self.volume.blocks);
                let facing = facing.unwrap_or_else(|| shell.way_out(cell, &shell.holes()));
                let size = self.volume.size();
                let (editor, keys) = self.holder(Section::Doors)?;
                let others = entries(editor, &keys);
                let faces = |door: &Node| {
                    door.get("facing").and_then(|node| Facing::parse(&node.text().ok()?))
                };
                if let Some(twin) = others
                    .iter()
                    .find(|door| read_cell(**door, size) == Ok(cell) && faces(door) == Some(facing))
                {
                    return Err(twin.error(format!("there is a door at {cell} already")));
                }
                let written_id = |door: &Node| door.get("id")?.as_number().map(|id| id as i64);
                let plain = Door::new(cell, facing, others.len());
                let id =
                    others.iter().filter_map(written_id).map(|id| id + 1).fold(plain.id, i64::max);
                let kind = kind.clone().unwrap_or(plain.kind.clone());
                door_line(
                    &Door { kind, weight: weight.unwrap_or(plain.weight), id, ..plain },
                    others.len(),
                )
            }
        })
    }

    /// A section that is written replaces the markers of its kind, so it must start with what they
    /// say.
    fn write_down_markers(&mut self, section: Section) -> Result<(), Diagnostic> {
        let marked = &self.marked;
        let lines: Vec<String> = match section {
            Section::Doors => marked
                .doors
                .iter()
                .enumerate()
                .map(|(number, door)| door_line(door, number))
                .collect(),
            Section::Spawn => marked.spawn.into_iter().map(point_line).collect(),
            Section::Checkpoint => marked.checkpoints.iter().copied().map(point_line).collect(),
            Section::Mobs => marked.mobs.iter().copied().map(point_line).collect(),
            Section::Chests => Vec::new(),
        };
        let (editor, keys) = self.holder(section)?;
        if editor.document().find(&keys).is_none() {
            lines.iter().try_for_each(|line| editor.push(&keys, line))?;
        }
        Ok(())
    }
}

impl Selection {
    /// The error for a removal that found nothing in any of its rooms. Removing all of none is no
    /// error.
    pub(super) fn missed(self, section: Section, rooms: usize) -> Option<Diagnostic> {
        let which = match self {
            Selection::Number(number) => format!("entry {number}"),
            Selection::At(cell) => format!("entry at {cell}"),
            Selection::All => return None,
        };
        let message =
            format!("`{}` has no {which} in the {} given", section.key(), counted(rooms, "room"));
        Some(Diagnostic::error(message).help("`dg edit list` shows what there is"))
    }
}

fn entries<'a>(editor: &'a Editor, keys: &[String]) -> Vec<Node<'a>> {
    editor.document().find(keys).map_or(Vec::new(), entries_in)
}

fn point_line(Pos { x, y, z }: Pos) -> String {
    format!("{{x: {x}, y: {y}, z: {z}}}")
}

/// The `number`th door of a room, without the keys that are at their defaults.
pub(super) fn door_line(door: &Door, number: usize) -> String {
    let Pos { x, y, z } = door.cell;
    let plain = Door::new(door.cell, door.facing, number);
    let kind = (door.kind != plain.kind).then(|| format!(", type: {}", quoted(&door.kind)));
    let weight = (door.weight != plain.weight).then(|| format!(", weight: {}", door.weight));
    let id = (door.id != plain.id).then(|| format!(", id: {}", door.id));
    let more: String = [kind, weight, id].into_iter().flatten().collect();
    format!("{{x: {x}, y: {y}, z: {z}, facing: {}{more}}}", door.facing)
}
