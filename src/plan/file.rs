//! A plan as a JSON file, with every position in the world's frame.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DoorAt, FilledChest, PlacedBoss, Plan, Role, Seal};
use crate::config::any_case;
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::files::FileKind;
use crate::files::source::Source;
use crate::formats::Stamp;
use crate::geometry::{Bounds, Pos, Rotation};
use crate::minecraft::DataVersion;
use crate::seed::Seed;
use crate::{json, pack, world};

/// The keys that a plan's file has around those of [`SavedPlan`].
const ENVELOPE: [&str; 3] = ["format", "generator", "checksum"];

/// The keys that a misspelt one may be meant for.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "seed", "set", "editedFrom", "dataVersion", "spawn", "bounds", "rooms", "links", "seals", "chests", "boss", "checkpoints", "world",
    "name", "role", "origin", "rotation", "size", "depth", "from", "block", "cells", "items", "lootTable", "slot", "with",
    "count", "timeOfDay", "advanceTime", "weather", "difficulty", "keepInventory", "spawnMobs",
];

/// A plan as its file has it. Only `rooms` is needed there. See [`Plan`] for what the fields mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedPlan {
    /// The seed of the latest layout or edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The `--set` overrides that it was laid out with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    /// If a reroll, swap or refill made it, the fingerprint of the plan that it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edited_from: Option<String>,
    /// The version whose spelling `seals` use, and the oldest that an output may have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_version: Option<DataVersion>,
    /// The cell in which the player stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawn: Option<Pos>,
    /// It follows from the rooms, so what a file says is not used.
    #[serde(default)]
    pub bounds: Bounds,
    /// A later room's blocks cover an earlier one's.
    pub rooms: Vec<SavedRoom>,
    /// With none, it is a list of placements.
    #[serde(default)]
    pub links: Vec<SavedLink>,
    /// Blocks that go over those of the rooms.
    #[serde(default)]
    pub seals: Vec<Seal>,
    /// The containers that get loot.
    #[serde(default)]
    pub chests: Vec<FilledChest>,
    /// The mob in the boss room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boss: Option<PlacedBoss>,
    /// Where players come back after a death.
    #[serde(default)]
    pub checkpoints: Vec<Pos>,
    /// How a new world is set up.
    #[serde(default)]
    pub world: world::Settings,
    /// Whether its file is exactly as `dg` wrote it.
    #[serde(skip)]
    pub has_checksum: bool,
}

/// One entry of a file's `rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRoom {
    /// Its path in the pack, without the extension.
    #[serde(deserialize_with = "typed_name")]
    pub name: Arc<str>,
    /// What it is there for.
    #[serde(default, deserialize_with = "any_case")]
    pub role: Role,
    /// The minimum corner of the turned box.
    pub origin: Pos,
    /// Clockwise from above.
    pub rotation: Rotation,
    /// Of the turned box when the plan was saved. It serves only to say that a schematic has been
    /// resized.
    #[serde(default)]
    pub size: Pos,
    /// It follows from the links, so what a file says is not used.
    #[serde(default, deserialize_with = "json::whole_if_any")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
}

/// One entry of a file's `links`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLink {
    /// The door that was there first.
    pub from: DoorAt,
    /// The door that was joined to it.
    pub to: DoorAt,
    /// The cell of the `from` door.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Pos>,
}

impl SavedPlan {
    /// The version of the file's layout. Every later release reads every earlier one.
    pub const FORMAT: u32 = 1;

    /// What a plan's file holds.
    pub fn of(plan: &Plan) -> SavedPlan {
        let rooms = plan.rooms.iter().map(|room| SavedRoom {
            name: room.name.clone(),
            role: room.role,
            origin: room.origin,
            rotation: room.rotation,
            size: room.size,
            depth: room.depth.filter(|_| plan.is_dungeon()),
        });
        SavedPlan {
            seed: plan.seed.clone(),
            set: plan.overrides.clone(),
            edited_from: plan.edited_from.clone(),
            data_version: plan.data_version,
            spawn: plan.spawn,
            bounds: plan.bounds,
            rooms: rooms.collect(),
            links: plan
                .links
                .iter()
                .map(|link| SavedLink {
                    from: link.from,
                    to: link.to,
                    at: Some(plan.cell_of(link)),
                })
                .collect(),
            seals: plan.seals().collect(),
            chests: plan
                .chests()
                .map(|(pos, chest)| FilledChest { pos, ..chest.clone() })
                .collect(),
            boss: plan.boss().map(|(pos, boss)| PlacedBoss { pos, ..boss.clone() }),
            checkpoints: plan.checkpoints().collect(),
            world: plan.world.clone(),
            has_checksum: true,
        }
    }

    /// Reads a plan's file, and adds its warnings to `warnings`.
    pub(crate) fn read(file: &Path, warnings: &mut Diagnostics) -> Result<SavedPlan, Diagnostic> {
        let (plan, unknown_keys) = SavedPlan::parse(file, &Source::Disk.read_long_text(file)?)?;
        warnings.extend(unknown_keys);
        Ok(plan)
    }

    /// Reads `text`, naming it `path` in diagnostics. Gives a warning for each key that means
    /// nothing.
    pub fn parse(path: &Path, text: &str) -> Result<(SavedPlan, Diagnostics), Diagnostic> {
        json::check_format(path, text, SavedPlan::FORMAT)?;
        let malformed = |error: serde_json::Error| {
            let cause = error.to_string();
            Diagnostic::error(format!("this is not a plan: {}", cause.split(" at line ").next().unwrap_or_default()))
                .at(Place::in_text(path, text, error.line(), error.column()))
                .help("a plan is JSON with a list of `rooms`, each with a `name`, an `origin` and a `rotation`")
        };
        let mut unknown: Vec<(String, String)> = Vec::new();
        let mut reader = serde_json::Deserializer::from_str(text);
        let plan: SavedPlan = serde_ignored::deserialize(&mut reader, |place| {
            let place = place.to_string().replace(".?", "");
            let key = place.rsplit('.').next().unwrap_or_default().to_owned();
            if !ENVELOPE.contains(&place.as_str())
                && unknown.len() < 20
                && unknown.iter().all(|(known, _)| *known != key)
            {
                unknown.push((key, place));
            }
        })
        .map_err(malformed)?;
        reader.end().map_err(malformed)?;

        let warning = |(key, place): (String, String)| {
            let warning = Diagnostic::warning(format!("the key `{place}` is unknown and ignored"))
                .suggest(&key, KEYS.iter().copied());
            let mut lines = (1..).zip(text.lines());
            match lines.find_map(|(number, line)| {
                Some((number, line[..line.find(&format!("\"{key}\""))?].chars().count()))
            }) {
                Some((line, before)) => warning.at(Place::in_text(path, text, line, before + 1)),
                None => warning.in_file(path),
            }
        };
        let has_checksum = FileKind::Plan.has_checksum(text.as_bytes());
        Ok((SavedPlan { has_checksum, ..plan }, unknown.into_iter().map(warning).collect()))
    }

    /// Tells one plan from another, however their files are laid out.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(self.to_json().as_bytes()))
    }

    /// The file's text, with a line for each room, link, seal and chest.
    pub fn to_json(&self) -> String {
        let stamp = Stamp { seed: self.seed.clone() };
        const USUAL_LINE: usize = 128;
        let lines = self.rooms.len() + self.links.len() + self.seals.len() + 2 * self.chests.len();
        let mut text = Vec::with_capacity(USUAL_LINE * (lines + 8));
        let format = SavedPlan::FORMAT;
        text.extend(
            format!("{{\n  \"format\": {format},\n  \"generator\": \"{stamp}\",\n").bytes(),
        );
        let mut serializer =
            serde_json::Serializer::with_formatter(&mut text, LinePerEntry::default());
        self.serialize(&mut serializer).expect("every key is text");
        FileKind::Plan.with_checksum(String::from_utf8(text).expect("JSON is UTF-8"))
    }
}

fn typed_name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<str>, D::Error> {
    String::deserialize(deserializer).map(|typed| pack::room_name(&typed).into())
}

/// Writes the fields of the outermost object without its braces, a line each, and a line for each
/// object in a list.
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

    fn begin_object_key<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
        first: bool,
    ) -> std::io::Result<()> {
        out.write_all(match (self.objects, first) {
            (1, true) => b"  ",
            (1, false) => b",\n  ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn begin_object_value<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
    ) -> std::io::Result<()> {
        out.write_all(b": ")
    }

    fn begin_array<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.lists += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + std::io::Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        self.lists -= 1;
        out.write_all(if self.lists == 0 && std::mem::take(&mut self.is_broken) {
            b"\n  ]"
        } else {
            b"]"
        })
    }
}
