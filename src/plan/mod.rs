//! A dungeon with every choice made: a graph of placed rooms.
//!
//! A room owns its contents, in its own frame, and a link owns its seals, so a room can be moved or
//! replaced without touching the others. [`SavedPlan`] is the same thing as a JSON file, with every
//! position in the world's frame.

mod box_index;
mod file;
mod fit;
mod graph;
mod load;
mod recover;
mod resolve;
mod room_set;
mod spawn;
mod walk;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use box_index::BoxIndex;
pub use file::{SavedLink, SavedPlan, SavedRoom};
pub(crate) use fit::shared_cell;
pub use graph::Passage;
pub(crate) use resolve::outside_every_room;
pub(crate) use room_set::RoomSet;
pub use walk::{RoomCell, Walk};

use crate::diagnostic::Diagnostic;
use crate::formats::Stamp;
use crate::geometry::{Bounds, Pos, Pose, Rotation};
use crate::json::whole;
use crate::minecraft::{BlockState, DataVersion, Item, Mob, snbt};
use crate::pack::{RoomId, Rooms};
use crate::seed::Seed;
use crate::world;
use graph::Graph;

/// A plan with links is a dungeon. One without is a list of placements, about which nothing is
/// proved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The seed of the latest layout or edit.
    pub seed: Option<Seed>,
    /// The `--set` overrides that it was laid out with. An edit keeps to them.
    pub overrides: Vec<String>,
    /// If a reroll, swap or refill made it, the fingerprint of the plan that it was made from.
    pub edited_from: Option<String>,
    /// The version whose spelling its seals use, and the oldest that an output may have.
    pub data_version: Option<DataVersion>,
    /// The cell of the world in which the player stands.
    pub spawn: Option<Pos>,
    /// The box around all the rooms.
    pub bounds: Bounds,
    /// A later room's blocks cover an earlier one's.
    pub rooms: Vec<PlacedRoom>,
    /// They are fixed when the plan is made, since the graph is built from them.
    pub links: Vec<Link>,
    /// How a new world is set up.
    pub world: world::Settings,
    graph: Graph,
}

/// One copy of a room.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlacedRoom {
    /// Its place among the rooms that the plan was made or opened with.
    pub id: RoomId,
    /// Its path in the pack, without the extension.
    pub name: Arc<str>,
    /// What it is there for.
    pub role: Role,
    /// The minimum corner of the turned box.
    pub origin: Pos,
    /// Clockwise from above.
    pub rotation: Rotation,
    /// Of the turned box.
    pub size: Pos,
    /// Doors from the start, unless no links lead to it.
    pub depth: Option<u32>,
    /// What the plan adds to its blocks.
    pub contents: Contents,
}

/// What a room holds besides its schematic. Positions count from the schematic's own minimum
/// corner, before it is turned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// Blocks that someone wrote into a plan's `seals` and that close no opening.
    pub edits: Vec<Seal>,
    /// Of its spare doors, and of its openings that have no door.
    pub seals: Vec<Seal>,
    /// The containers that get loot.
    pub chests: Vec<FilledChest>,
    /// Only a boss room has one.
    pub boss: Option<Box<PlacedBoss>>,
    /// Where players come back after a death.
    pub checkpoints: Vec<Pos>,
}

/// What a room is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Players begin in it.
    Start,
    /// It ends the route.
    Boss,
    /// Any other that players are meant to enter.
    #[default]
    Room,
    /// It closes a spare door.
    Cap,
}

/// Two doors that meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The door that was there first.
    pub from: DoorAt,
    /// The door that was joined to it.
    pub to: DoorAt,
    /// The cell of the `from` door, in its room's frame.
    pub cell: Pos,
    /// What closes the parts of the two openings that do not line up, in the frame of the `from`
    /// room.
    pub seals: Vec<Seal>,
}

/// A room's index in the plan, and a door's index in that room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DoorAt(
    #[serde(deserialize_with = "whole")] pub u32,
    #[serde(deserialize_with = "whole")] pub u32,
);

/// Wall that closes an opening, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    /// As it is written to an output, already turned.
    pub block: BlockState,
    /// The cells that it fills.
    pub cells: Vec<Pos>,
}

/// The loot of one container.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FilledChest {
    /// The container's cell.
    pub pos: Pos,
    /// They join what the builder left in it.
    #[serde(default)]
    pub items: Vec<Stack>,
    /// The game rolls this in place of any items.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loot_table: Option<LootTable>,
}

/// What one slot of a container holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// From 0.
    #[serde(deserialize_with = "whole")]
    pub slot: u8,
    /// The item's id.
    pub id: String,
    /// What follows the id in `/give`: components in square brackets, or a tag in braces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub with: String,
    /// From 1 to 99.
    #[serde(deserialize_with = "whole")]
    pub count: u8,
}

/// A table for the game to roll when the container is first opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LootTable {
    /// Such as `minecraft:chests/simple_dungeon`.
    pub id: String,
    /// With 0, the game picks one.
    #[serde(default, deserialize_with = "whole")]
    pub seed: u32,
}

/// The boss, as a designer wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedBoss {
    /// The mob's id.
    pub id: String,
    /// SNBT, in the spelling of any version.
    #[serde(default)]
    pub nbt: String,
    /// The cell of its feet.
    pub pos: Pos,
}

impl DoorAt {
    /// The room's index in the plan.
    pub fn room(self) -> usize {
        self.0 as usize
    }

    /// The door's index in the room.
    pub fn door(self) -> usize {
        self.1 as usize
    }
}

impl Seal {
    /// The same blocks in another frame.
    pub(crate) fn moved(&self, move_cell: impl Fn(Pos) -> Pos) -> Seal {
        Seal {
            block: self.block.clone(),
            cells: self.cells.iter().copied().map(move_cell).collect(),
        }
    }
}

impl Stack {
    /// Fails if someone has mistyped it in a plan's file.
    pub fn item(&self) -> Result<Item, Diagnostic> {
        let text = format!("{}{}", self.id.trim().replace(' ', "_"), self.with.trim());
        text.parse().map_err(|cause| {
            Diagnostic::error(format!("`{text}` is not an item: {cause}"))
                .help("write it as for /give")
        })
    }
}

impl PlacedBoss {
    /// Fails if someone has mistyped it in a plan's file.
    pub fn mob(&self) -> Result<Mob, Diagnostic> {
        let typed = snbt::parse(if self.nbt.trim().is_empty() { "{}" } else { &self.nbt })
            .map_err(|cause| Diagnostic::error(format!("the boss's `nbt` is not SNBT: {cause}")))?;
        Ok(Mob::new(&self.id, typed))
    }
}

impl PlacedRoom {
    /// An empty copy of one of `rooms`.
    pub fn new(
        rooms: &Rooms,
        id: RoomId,
        role: Role,
        origin: Pos,
        rotation: Rotation,
    ) -> PlacedRoom {
        let name = rooms[id].name.clone();
        let size = rotation.size(rooms[id].size());
        PlacedRoom {
            id,
            name,
            role,
            origin,
            rotation,
            size,
            depth: None,
            contents: Contents::default(),
        }
    }

    /// Its turned box in the world.
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.origin, self.size)
    }

    /// What takes a cell of its schematic to the world.
    pub fn pose(&self) -> Pose {
        Pose { size: self.rotation.size(self.size), rotation: self.rotation, origin: self.origin }
    }
}

impl Plan {
    /// Works out the bounds, the graph and each room's depth. Every link must name rooms that
    /// exist.
    pub fn new(mut rooms: Vec<PlacedRoom>, links: Vec<Link>) -> Plan {
        let graph = Graph::new(rooms.len(), &links);
        let start = rooms.iter().position(|room| room.role == Role::Start);
        for (depth, room) in graph.distances(start, |_| true).into_iter().zip(&mut rooms) {
            room.depth = depth;
        }
        let bounds = rooms.iter().map(PlacedRoom::bounds).reduce(Bounds::union).unwrap_or_default();
        Plan { bounds, rooms, links, graph, ..Plan::default() }
    }

    /// Whether it is proved when it is built.
    pub fn is_dungeon(&self) -> bool {
        !self.links.is_empty()
    }

    /// The index of the first room that has a role.
    pub fn find(&self, role: Role) -> Option<usize> {
        self.rooms.iter().position(|room| room.role == role)
    }

    /// Every seal, in the world's frame.
    pub fn seals(&self) -> impl Iterator<Item = Seal> {
        let edits = self.rooms.iter().map(|room| (room, &room.contents.edits));
        let of_links = self.links.iter().map(|link| (&self.rooms[link.from.room()], &link.seals));
        let of_rooms = self.rooms.iter().map(|room| (room, &room.contents.seals));
        let owned = edits.chain(of_links).chain(of_rooms);
        owned.flat_map(|(room, seals)| {
            seals.iter().map(|seal| seal.moved(|cell| room.pose().cell(cell)))
        })
    }

    /// Every filled container, with its cell in the world.
    pub fn chests(&self) -> impl Iterator<Item = (Pos, &FilledChest)> {
        self.rooms.iter().flat_map(|room| {
            room.contents.chests.iter().map(|chest| (room.pose().cell(chest.pos), chest))
        })
    }

    /// The boss, with its cell in the world.
    pub fn boss(&self) -> Option<(Pos, &PlacedBoss)> {
        self.rooms.iter().find_map(|room| {
            room.contents.boss.as_deref().map(|boss| (room.pose().cell(boss.pos), boss))
        })
    }

    /// Every checkpoint's cell in the world.
    pub fn checkpoints(&self) -> impl Iterator<Item = Pos> {
        self.rooms
            .iter()
            .flat_map(|room| room.contents.checkpoints.iter().map(|cell| room.pose().cell(*cell)))
    }

    /// The cell of a link's `from` door in the world.
    pub fn cell_of(&self, link: &Link) -> Pos {
        self.rooms[link.from.room()].pose().cell(link.cell)
    }

    /// Moves the whole dungeon.
    pub fn move_by(&mut self, shift: Pos) {
        self.rooms.iter_mut().for_each(|room| room.origin = room.origin + shift);
        self.spawn = self.spawn.map(|spawn| spawn + shift);
        self.bounds = self.bounds.moved(shift);
    }

    /// Gives each room the index that `numbers` has at its present one.
    pub(crate) fn renumber(&mut self, numbers: &[usize]) {
        let mut rooms = Vec::from_iter(numbers.iter().zip(std::mem::take(&mut self.rooms)));
        rooms.sort_by_key(|(number, _)| **number);
        let mut links = std::mem::take(&mut self.links);
        for end in links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]) {
            end.0 = numbers[end.room()] as u32;
        }
        let Plan { rooms, links, graph, .. } =
            Plan::new(rooms.into_iter().map(|(_, room)| room).collect(), links);
        *self = Plan { rooms, links, graph, ..std::mem::take(self) };
    }

    /// The mark that its outputs carry.
    pub fn stamp(&self) -> Stamp {
        Stamp { seed: self.seed.clone() }
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        SavedPlan::of(self).to_json()
    }
}
