//! A dungeon with every choice made, and its form as a JSON file.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::config::any_case;
use crate::diagnostic::{Diagnostic, Place};
use crate::files::FileKind;
use crate::formats::Stamp;
use crate::geometry::{Bounds, Pos, Pose, Rotation};
use crate::json::{self, whole};
use crate::minecraft::{BlockState, DataVersion};
use crate::seed::Seed;
use crate::{pack, world};

/// Positions are those of the world. Only `rooms` is needed in a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The version whose spelling `seals` use, and the oldest that an output may have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_version: Option<DataVersion>,
    /// The cell in which the player stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawn: Option<Pos>,
    /// It follows from the rooms, so what a file says is not used.
    #[serde(default)]
    pub bounds: Bounds,
    pub rooms: Vec<PlacedRoom>,
    #[serde(default)]
    pub links: Vec<Link>,
    #[serde(default)]
    pub seals: Vec<Seal>,
    #[serde(default)]
    pub chests: Vec<FilledChest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boss: Option<PlacedBoss>,
    #[serde(default)]
    pub checkpoints: Vec<Pos>,
    #[serde(default)]
    pub world: world::Settings,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedRoom {
    #[serde(deserialize_with = "typed_name")]
    pub name: Arc<str>,
    #[serde(default, deserialize_with = "any_case")]
    pub role: Role,
    /// The minimum corner of the turned box.
    pub origin: Pos,
    pub rotation: Rotation,
    /// Of the turned box. It follows from the schematic, so what a file says is not used.
    #[serde(default)]
    pub size: Pos,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Start,
    Boss,
    #[default]
    Room,
    Cap,
}

/// Two doors that meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub from: DoorAt,
    pub to: DoorAt,
    /// The cell of the `from` door.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Pos>,
}

/// A room's index in the plan, and a door's index in that room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DoorAt(#[serde(deserialize_with = "whole")] pub u32, #[serde(deserialize_with = "whole")] pub u32);

/// Wall that closes an opening, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub block: BlockState,
    pub cells: Vec<Pos>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FilledChest {
    pub pos: Pos,
    /// They join what the builder left in it.
    #[serde(default)]
    pub items: Vec<Stack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loot_table: Option<LootTable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    #[serde(deserialize_with = "whole")]
    pub slot: u8,
    pub id: String,
    /// What follows the id in `/give`: components in square brackets, or a tag in braces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub with: String,
    #[serde(deserialize_with = "whole")]
    pub count: u8,
}

/// A table for the game to roll when the container is first opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LootTable {
    pub id: String,
    /// With 0, the game picks one.
    #[serde(default, deserialize_with = "whole")]
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedBoss {
    pub id: String,
    /// SNBT, in the spelling of any version.
    #[serde(default)]
    pub nbt: String,
    pub pos: Pos,
}

impl DoorAt {
    pub fn room(self) -> usize {
        self.0 as usize
    }

    pub fn door(self) -> usize {
        self.1 as usize
    }
}

impl PlacedRoom {
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.origin, self.size)
    }

    pub fn pose(&self) -> Pose {
        Pose { size: self.rotation.size(self.size), rotation: self.rotation, origin: self.origin }
    }
}

impl Plan {
    /// The version of the file's layout. Every later release reads every earlier one.
    pub const FORMAT: u32 = 1;

    /// Reads `text`, naming it `path` in diagnostics.
    pub fn parse(path: &Path, text: &str) -> Result<Plan, Diagnostic> {
        json::check_format(path, text, Plan::FORMAT)?;
        let malformed = |error: serde_json::Error| {
            let cause = error.to_string();
            Diagnostic::error(format!("this is not a plan: {}", cause.split(" at line ").next().unwrap_or_default()))
                .at(Place::in_text(path, text, error.line(), error.column()))
                .help("a plan is JSON with a list of `rooms`, each with a `name`, an `origin` and a `rotation`")
        };
        serde_json::from_str(text).map_err(malformed)
    }

    /// The file's text, with a line for each room, link, seal and chest.
    pub fn to_json(&self) -> String {
        let mut text = format!("{{\n  \"format\": {},\n  \"generator\": \"{}\",\n", Plan::FORMAT, self.stamp());
        let mut fields = Vec::new();
        let mut serializer = serde_json::Serializer::with_formatter(&mut fields, LinePerEntry::default());
        self.serialize(&mut serializer).expect("every key is text");
        text.push_str(str::from_utf8(&fields).expect("JSON is UTF-8"));
        FileKind::Plan.with_checksum(text)
    }

    /// Moves everything in it.
    pub fn move_by(&mut self, offset: Pos) {
        let rooms = self.rooms.iter_mut().map(|room| &mut room.origin);
        let links = self.links.iter_mut().filter_map(|link| link.at.as_mut());
        let seals = self.seals.iter_mut().flat_map(|seal| &mut seal.cells);
        let chests = self.chests.iter_mut().map(|chest| &mut chest.pos);
        let boss = self.boss.iter_mut().map(|boss| &mut boss.pos);
        let points = self.checkpoints.iter_mut().chain(&mut self.spawn).chain([&mut self.bounds.min]);
        rooms.chain(links).chain(seals).chain(chests).chain(boss).chain(points).for_each(|pos| *pos = *pos + offset);
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { seed: self.seed.clone() }
    }

    pub fn room_names(&self) -> BTreeSet<&str> {
        self.rooms.iter().map(|room| &*room.name).collect()
    }
}

fn typed_name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<str>, D::Error> {
    String::deserialize(deserializer).map(|typed| pack::room_name(&typed).into())
}

/// Writes the fields of the outermost object without its braces, a line each, and a line for each object in a list.
#[derive(Default)]
struct LinePerEntry {
    objects: u32,
    lists: u32,
    is_broken: bool,
}

impl serde_json::ser::Formatter for LinePerEntry {
    fn begin_object<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.objects += 1;
        let is_entry = (self.objects, self.lists) == (2, 1);
        self.is_broken |= is_entry;
        out.write_all(if is_entry { b"\n    {" } else { &b"{"[usize::from(self.objects == 1)..] })
    }

    fn end_object<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.objects -= 1;
        out.write_all(if self.objects == 0 { b",\n" } else { b"}" })
    }

    fn begin_object_key<W: ?Sized + std::io::Write>(&mut self, out: &mut W, first: bool) -> std::io::Result<()> {
        out.write_all(match (self.objects, first) {
            (1, true) => b"  ",
            (1, false) => b",\n  ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn begin_object_value<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        out.write_all(b": ")
    }

    fn begin_array<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.lists += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.lists -= 1;
        out.write_all(if self.lists == 0 && std::mem::take(&mut self.is_broken) { b"\n  ]" } else { b"]" })
    }
}
