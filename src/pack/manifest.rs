//! A room's manifest: one file with every section, side files, or both.

use std::sync::Arc;

use super::{Chest, Door, RoomFiles, Uses, loot};
use crate::config::{Document, Node};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::geometry::{Axis, Bounds, Pos};
use crate::minecraft::Volume;

pub(crate) const MAX_DOORS: usize = 256;

/// Positions count from the schematic's minimum corner.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub doors: Vec<Door>,
    /// The player in a start room, the boss in a boss room.
    pub spawn: Option<Pos>,
    pub checkpoints: Vec<Pos>,
    pub chests: Vec<Chest>,
    /// Where a tower's mobs appear.
    pub mobs: Vec<Pos>,
    /// Its `type`, for `connect` rules.
    pub kind: Option<String>,
    pub uses: Uses,
}

/// A section that lists positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Doors,
    Spawn,
    Checkpoint,
    Chests,
    Mobs,
}

/// Where a value is written, for pointing at it later.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub document: Arc<Document>,
    pub path: Vec<String>,
}

impl Bookmark {
    /// Makes a diagnostic point at one key of the value, or at the value if it has no such key.
    pub fn point(&self, key: &str, diagnostic: Diagnostic) -> Diagnostic {
        let node = self.document.find(&self.path).unwrap_or(self.document.root());
        node.get(key).unwrap_or(node).point(diagnostic)
    }
}

impl Section {
    pub const ALL: [Section; 5] = [Section::Doors, Section::Spawn, Section::Checkpoint, Section::Chests, Section::Mobs];

    /// Its key in a manifest.
    pub fn key(self) -> &'static str {
        ["doors", "spawn", "checkpoint", "chests", "mobs"][self as usize]
    }

    /// What follows the room's name in that of its side file.
    pub fn suffix(self) -> Option<&'static str> {
        ["_door", "_spawn", "_checkpoint", "_chest"].get(self as usize).copied()
    }

    /// Its content in a side file: under its key, or at the root.
    pub fn in_side_file(self, root: Node<'_>) -> Result<Option<Node<'_>>, Diagnostic> {
        let keyed = root.get(self.key()).or_else(|| root.get("spawn").filter(|_| self == Section::Checkpoint));
        let is_bare = root.is_list() || ["x", "X", "pos"].iter().any(|key| root.get(key).is_some());
        match keyed {
            Some(content) => Ok(Some(content)),
            None if is_bare => Ok(Some(root)),
            None if root.entries()?.iter().all(|(_, value)| value.is_null()) => Ok(None),
            None => root.require(self.key()).map(Some),
        }
    }
}

impl Manifest {
    /// Reads a room's files over what its markers gave: a section that is written replaces the markers' own.
    /// Gives a hash of the files' text.
    pub(crate) fn read(&mut self, source: Source, files: &RoomFiles, volume: &Volume, faults: &mut Diagnostics) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        let mut load = |path, faults: &mut Diagnostics| {
            let document = faults.keep(Document::load(source, path))?;
            hasher.update(document.text().as_bytes());
            Some(Arc::new(document))
        };
        self.uses = Uses::of_path(&files.name);
        let main = files.manifest.as_ref().and_then(|path| load(path, faults));
        if let Some(root) = main.as_deref().map(Document::root) {
            faults.keep(root.entries());
            faults.extend(root.misspelt_keys(&["doors", "spawn", "checkpoint", "chests", "mobs", "type", "use"]));
            self.kind = root.get("type").and_then(|kind| faults.keep(kind.text())).map(String::from);
            self.uses = root.get("use").map_or(self.uses, |node| self.uses.with_written(node, faults));
        }
        for section in Section::ALL {
            let side_file = files.side_files.iter().find(|(held, _)| *held == section);
            if let Some((main, content)) = main.as_ref().and_then(|main| Some((main, main.root().get(section.key())?)))
            {
                self.read_section(section, main, content, volume, faults);
            } else if let Some(side) = side_file.and_then(|(_, path)| load(path, faults))
                && let Some(Some(content)) = faults.keep(section.in_side_file(side.root()))
            {
                self.read_section(section, &side, content, volume, faults);
            }
        }
        hasher.digest()
    }

    fn read_section(
        &mut self,
        section: Section,
        document: &Arc<Document>,
        content: Node,
        volume: &Volume,
        faults: &mut Diagnostics,
    ) {
        let placed = |node| Some((node, faults.keep(read_cell(node, volume.size()))?));
        let placed: Vec<(Node, Pos)> = entries_in(content).into_iter().filter_map(placed).collect();
        let cells = placed.iter().map(|(_, cell)| *cell);
        match section {
            Section::Spawn => self.spawn = cells.into_iter().next(),
            Section::Checkpoint => self.checkpoints = cells.collect(),
            Section::Mobs => self.mobs = cells.collect(),
            Section::Chests => {
                for (node, cell) in placed {
                    let outcome = loot::read_entry(node, cell, volume, &mut self.chests, faults);
                    faults.keep(outcome);
                }
            }
            Section::Doors if placed.len() > MAX_DOORS => {
                faults.push(content.error(format!("a room has at most {MAX_DOORS} doors")));
            }
            Section::Doors => {
                self.doors.clear();
                for (index, (node, cell)) in placed.into_iter().enumerate() {
                    let door = Door::read(node, cell, index, faults);
                    let written = Some(Bookmark { document: document.clone(), path: node.path() });
                    self.doors.extend(faults.keep(door).map(|door| Door { written, ..door }));
                }
            }
        }
    }
}

/// Whether a value stands where a list of such could. Three numbers are one position.
pub(crate) fn is_lone(node: Node) -> bool {
    node.as_list().is_none_or(|items| items.len() == 3 && items[0].as_number().is_some())
}

pub(crate) fn entries_in(section: Node) -> Vec<Node> {
    if is_lone(section) { vec![section] } else { section.one_or_many() }
}

/// Reads `{x, y, z}`, `{pos: [x, y, z]}` or `[x, y, z]`. The exact position of a player names the cell that holds it.
pub(crate) fn read_cell(node: Node, size: Pos) -> Result<Pos, Diagnostic> {
    let holder = node.get("pos").unwrap_or(node);
    let coordinate = |key: &str| holder.get(&key.to_uppercase()).map_or_else(|| holder.require(key), Ok);
    let coordinates = match holder.as_list().as_deref() {
        Some(&[x, y, z]) => [x, y, z],
        _ if holder.is_map() => [coordinate("x")?, coordinate("y")?, coordinate("z")?],
        _ => return Err(holder.expected("a position, such as {x: 3, y: 1, z: 0}")),
    };
    let cell = Pos::containing([coordinates[0].number()?, coordinates[1].number()?, coordinates[2].number()?]);
    match [Axis::X, Axis::Y, Axis::Z].into_iter().find(|axis| !(0..size[*axis]).contains(&cell[*axis])) {
        None => Ok(cell),
        Some(axis) => Err(coordinates[axis as usize]
            .error(format!("{cell} is outside the room"))
            .help(format!("positions count from its minimum corner, and end at {}", Bounds::of_size(size).max()))),
    }
}
