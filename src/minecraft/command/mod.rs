//! Finds the commands in a record's data, so that their coordinates follow its room.

mod grammar;
mod syntax;

use super::nbt::{Compound, Fields, Value};
use crate::geometry::{Bounds, Pos, Rotation};

/// Why a part of a command does not follow its room, as the end of "the command at ... ".
pub type TurnObstacle = &'static str;

/// What is done to commands, and what is known of the place from which they run.
#[derive(Clone, Copy)]
pub(super) struct CommandEdit {
    rotation: Rotation,
    /// The block that runs the command and the box of its room, in the world where they were built.
    /// Fixed places in that box are then written from the block, so that they go wherever the room
    /// goes.
    source: Option<(Pos, Bounds)>,
    /// Whether the command runs from the centre of a block.
    is_centred: bool,
    /// Whether the command looks in a direction that follows the room.
    has_direction: bool,
}

impl CommandEdit {
    /// Turns the commands of a block.
    pub fn turning(rotation: Rotation) -> CommandEdit {
        CommandEdit { rotation, source: None, is_centred: true, has_direction: false }
    }

    /// Writes fixed places from the block, if its place and its room's are known.
    pub fn making_relative(source: Option<(Pos, Bounds)>, has_direction: bool) -> CommandEdit {
        CommandEdit { source, has_direction, ..CommandEdit::turning(Rotation::NONE) }
    }

    /// The same edit for a command that a player or a minecart runs, wherever it may be and look.
    pub fn for_entity(self) -> CommandEdit {
        CommandEdit { source: None, is_centred: false, has_direction: true, ..self }
    }

    /// Rewrites the commands of a command block, a sign, a book or a minecart, at any depth. Gives
    /// the first thing that could not be rewritten; all else is.
    pub fn commands_in(self, data: &mut Compound) -> Option<TurnObstacle> {
        let is_click = data.text("action") == Some("run_command");
        let rewrite = |(key, value): (&String, &mut Value)| match (key.as_str(), value) {
            ("Command", Value::String(command)) => self.command(command),
            ("command" | "value", Value::String(command)) if is_click => self.command(command),
            (key, value) if HOLDER_KEYS.contains(&key) => self.for_entity().in_value(value),
            (_, value) => self.in_value(value),
        };
        data.iter_mut().filter_map(rewrite).min()
    }

    fn in_value(self, value: &mut Value) -> Option<TurnObstacle> {
        match value {
            Value::Compound(fields) => self.commands_in(fields),
            Value::List(parts) => parts.iter_mut().filter_map(|part| self.in_value(part)).min(),
            Value::String(source) if source.contains("run_command") => {
                let original: serde_json::Value = serde_json::from_str(source).ok()?;
                let mut json = original.clone();
                let obstacle = self.in_json(&mut json);
                if json != original {
                    *source = json.to_string();
                }
                obstacle
            }
            _ => None,
        }
    }

    fn in_json(self, json: &mut serde_json::Value) -> Option<TurnObstacle> {
        use serde_json::Value as Json;
        let is_click = json["action"] == "run_command";
        match json {
            Json::Object(event) if is_click => match event.get_mut("value")? {
                Json::String(command) => self.command(command),
                _ => None,
            },
            Json::Object(fields) => {
                fields.values_mut().filter_map(|inner| self.in_json(inner)).min()
            }
            Json::Array(parts) => parts.iter_mut().filter_map(|inner| self.in_json(inner)).min(),
            _ => None,
        }
    }
}

/// The fields of a block that hold items or entities, whose commands do not run from that block.
const HOLDER_KEYS: [&str; 8] = [
    "Book",
    "Items",
    "item",
    "SpawnData",
    "SpawnPotentials",
    "spawn_data",
    "normal_config",
    "ominous_config",
];

/// Whether data may hold a command, at any depth.
pub(super) fn holds_commands(data: &Compound) -> bool {
    fn search(value: &Value) -> bool {
        match value {
            Value::String(words) => words.contains("run_command"),
            Value::List(parts) => parts.iter().any(search),
            Value::Compound(fields) => holds_commands(fields),
            _ => false,
        }
    }
    data.iter().any(|(key, value)| key == "Command" || search(value))
}
