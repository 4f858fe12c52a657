//! A room's manifest: one file with every section, side files, or both.

use std::sync::{Arc, LazyLock};

use super::door::DoorKeys;
use super::loot::ChestKeys;
use super::part::UseKeys;
use super::position::{Coordinates, position};
use super::{Chest, Door, RoomFiles, Uses};
use crate::config::{
    Document, Keys, Node, Reader, Shape, Values, Written, keys, nested, read_each, text,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::geometry::Pos;
use crate::minecraft::Volume;

pub(crate) const MAX_DOORS: usize = 256;

/// Positions count from the schematic's minimum corner.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// Where other rooms join.
    pub doors: Vec<Door>,
    /// The player in a start room, the boss in a boss room.
    pub spawn: Option<Pos>,
    /// Where players respawn once they have passed them.
    pub checkpoints: Vec<Pos>,
    /// The containers that get loot.
    pub chests: Vec<Chest>,
    /// Where a tower's mobs appear.
    pub mobs: Vec<Pos>,
    /// Its `type`, for `connect` rules.
    pub kind: Option<String>,
    /// The parts that the room may play.
    pub uses: Uses,
}

/// A section that lists positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Where other rooms join.
    Doors,
    /// Where the player or the boss starts.
    Spawn,
    /// Where players respawn.
    Checkpoint,
    /// The containers that get loot.
    Chests,
    /// Where mobs appear.
    Mobs,
}

/// Where a value is written, for pointing at it later.
#[derive(Clone, Debug)]
pub struct Bookmark {
    /// The file that holds it.
    pub document: Arc<Document>,
    /// The keys and list indices that lead to it.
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
    /// In the order in which they are read.
    pub const ALL: [Section; 5] =
        [Section::Doors, Section::Spawn, Section::Checkpoint, Section::Chests, Section::Mobs];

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
        let keyed = root
            .get(self.key())
            .or_else(|| root.get("spawn").filter(|_| self == Section::Checkpoint));
        let is_bare = root.is_list() || ["x", "X", "pos"].iter().any(|key| root.get(key).is_some());
        match keyed {
            Some(content) => Ok(Some(content)),
            None if is_bare => Ok(Some(root)),
            None if root.entries()?.iter().all(|(_, value)| value.is_null()) => Ok(None),
            None => root.require(self.key()).map(Some),
        }
    }

    /// A warning for each key of its side file that does nothing.
    fn unknown_side_keys(self, root: Node, content: Node) -> Diagnostics {
        let mut faults =
            SHAPE.under(self.key()).map(|shape| shape.unknown_keys(content)).unwrap_or_default();
        let beside = if root.is(content) { Vec::new() } else { root.entries().unwrap_or_default() };
        for (key, _) in
            beside.into_iter().filter(|(_, value)| !value.is(content) && !value.is_anchored())
        {
            let warning = key
                .warning(format!("the key `{}` is ignored here", key.text().unwrap_or_default()));
            let help = format!(
                "this file gives only `{}`; the room's own .yml takes every section",
                self.key()
            );
            faults.push(warning.help(help));
        }
        faults
    }
}

impl Manifest {
    /// Reads a room's files over what its markers gave: a section that is written replaces the
    /// markers' own. Gives a hash of the files' text.
    pub(crate) fn read(
        &mut self,
        source: Source,
        files: &RoomFiles,
        volume: &Volume,
        faults: &mut Diagnostics,
    ) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        let mut load = |path, faults: &mut Diagnostics| {
            let document = faults.keep(Document::load(source, path))?;
            hasher.update(document.text().as_bytes());
            Some(Arc::new(document))
        };
        self.uses = Uses::of_path(&files.name);
        let mut in_main = [false; Section::ALL.len()];
        if let Some(main) = files.manifest.as_ref().and_then(|path| load(path, faults)) {
            faults.extend(SHAPE.unknown_keys(main.root()));
            self.take(
                ManifestKeys::read_or_defaults(Some(main.root()), faults),
                &main,
                volume,
                faults,
            );
            in_main = Section::ALL.map(|section| main.root().get(section.key()).is_some());
        }
        for section in Section::ALL.into_iter().filter(|section| !in_main[*section as usize]) {
            let side_file = files.side_files.iter().find(|(held, _)| *held == section);
            if let Some(side) = side_file.and_then(|(_, path)| load(path, faults))
                && let Some(Some(content)) = faults.keep(section.in_side_file(side.root()))
                && let Some(keys) =
                    ManifestKeys::from_values(Values::Only(section.key(), content), faults)
            {
                faults.extend(section.unknown_side_keys(side.root(), content));
                self.take(keys, &side, volume, faults);
            }
        }
        hasher.digest()
    }

    /// Takes in what one file says.
    fn take(
        &mut self,
        keys: ManifestKeys,
        document: &Arc<Document>,
        volume: &Volume,
        faults: &mut Diagnostics,
    ) {
        let mut cells = |written: Vec<Coordinates>| {
            Vec::from_iter(written.iter().filter_map(|one| faults.keep(one.cell_in(volume.size()))))
        };
        if let Some(spawns) = keys.spawns.map(&mut cells) {
            self.spawn = spawns.first().copied();
        }
        if let Some(checkpoints) = keys.checkpoints.map(&mut cells) {
            self.checkpoints = checkpoints;
        }
        if let Some(mobs) = keys.mobs.map(&mut cells) {
            self.mobs = mobs;
        }
        if let Some(doors) = keys.doors {
            let door = |(index, Written { value, node }): (usize, Written<DoorKeys>)| {
                let door = faults.keep(value.into_door(index, volume.size()))?;
                Some(Door {
                    written: Some(Bookmark { document: document.clone(), path: node.path() }),
                    ..door
                })
            };
            self.doors = doors.into_iter().enumerate().filter_map(door).collect();
        }
        for chest in keys.chests {
            let outcome = chest.value.add_to(&mut self.chests, chest.node, volume, faults);
            faults.keep(outcome);
        }
        self.kind = keys.kind.or(self.kind.take());
        self.uses = keys.uses.over(self.uses);
    }

    /// What a manifest or a side file may hold, for their one schema.
    pub(crate) fn shape() -> Shape {
        let entry = Shape::Either(vec![DoorKeys::shape(), ChestKeys::shape(), position().shape()]);
        Shape::Either(vec![SHAPE.clone(), Shape::one_or_many(entry)])
    }
}

static SHAPE: LazyLock<Shape> = LazyLock::new(ManifestKeys::shape);

keys! {
    struct ManifestKeys<'a> {
        /// Where other rooms join.
        doors: Option<Vec<Written<'a, DoorKeys<'a>>>> = Section::Doors.key() =>
            entries(nested().written()).and_then(within_limit).optional(),
        /// The player in a start room, or the boss in a boss room.
        spawns: Option<Vec<Coordinates<'a>>> = Section::Spawn.key() =>
            entries(position()).optional(),
        /// Where players respawn once they have passed it.
        checkpoints: Option<Vec<Coordinates<'a>>> = Section::Checkpoint.key() =>
            entries(position()).optional(),
        /// Loot. Entries may share a cell, and roll independently.
        chests: Vec<Written<'a, ChestKeys<'a>>> = Section::Chests.key() =>
            entries(nested().written()).or_empty(),
        /// Where a tower's mobs appear.
        mobs: Option<Vec<Coordinates<'a>>> = Section::Mobs.key() => entries(position()).optional(),
        /// Free text, for connect rules.
        kind: Option<String> = "type" => text().optional(),
        /// The parts that it may play. A key that is left out follows the room's path.
        uses: UseKeys = "use" => nested(),
    }
}

/// A section's list, or one entry by itself.
fn entries<'a, R: Reader<'a>>(entry: R) -> impl Reader<'a, Value = Vec<R::Value>> {
    entry.wrapped(Shape::one_or_many, |entry, node, faults| {
        Some(read_each(entry, entries_in(node), faults))
    })
}

fn within_limit<T>(doors: Vec<T>, node: Node) -> Result<Vec<T>, Diagnostic> {
    if doors.len() > MAX_DOORS {
        Err(node.error(format!("a room has at most {MAX_DOORS} doors")))
    } else {
        Ok(doors)
    }
}

/// Whether a value stands where a list of such could. Three numbers are one position.
pub(crate) fn is_lone(node: Node) -> bool {
    node.as_list().is_none_or(|items| items.len() == 3 && items[0].as_number().is_some())
}

/// The entries of a section, which may be one by itself.
pub(crate) fn entries_in(section: Node) -> Vec<Node> {
    if is_lone(section) { vec![section] } else { section.one_or_many() }
}

/// The cell of one entry of a section, in a room of this size.
pub(crate) fn read_cell(entry: Node, size: Pos) -> Result<Pos, Diagnostics> {
    let mut faults = Diagnostics::default();
    position().read(entry, &mut faults).ok_or(faults)?.cell_in(size).map_err(Diagnostics::from)
}
