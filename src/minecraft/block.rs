//! Block states.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::nbt::{Compound, Fields, Value, compound, fits_a_string};
use super::{DataVersion, facts, is_id, namespaced};

const AIR: &str = "minecraft:air";
const STRUCTURE_VOID: &str = "minecraft:structure_void";

/// A block and its properties, held as `namespace:name[key=value,...]` with the keys in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BlockState(Arc<str>);

impl BlockState {
    /// Plain air.
    pub fn air() -> BlockState {
        BlockState(AIR.into())
    }

    /// The block that leaves whatever is in its cell untouched.
    pub fn structure_void() -> BlockState {
        BlockState(STRUCTURE_VOID.into())
    }

    /// Of two values for one key, the later holds.
    pub fn new<'a>(
        id: &str,
        properties: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> BlockState {
        let mut text = namespaced(id);
        let properties: BTreeMap<&str, &str> = properties.into_iter().collect();
        for (index, (key, value)) in properties.iter().enumerate() {
            text.extend([if index == 0 { "[" } else { "," }, key, "=", value]);
        }
        if !properties.is_empty() {
            text.push(']');
        }
        BlockState(text.into())
    }

    /// Reads `oak_stairs[facing=east]`, with or without a namespace.
    pub fn parse(text: &str) -> Result<BlockState, String> {
        let (id, rest) = text.split_once('[').unwrap_or((text, "]"));
        let properties =
            rest.trim_end().strip_suffix(']').filter(|_| is_id(id.trim())).and_then(|inside| {
                let pairs = inside.split(',').filter(|pair| !pair.trim().is_empty());
                pairs
                    .map(|pair| pair.split_once('=').map(|(key, value)| (key.trim(), value.trim())))
                    .collect()
            });
        let properties: Vec<_> =
            properties.ok_or_else(|| format!("`{text}` is not a block state"))?;
        let state = BlockState::new(id, properties);
        if fits_a_string(&state.0) {
            Ok(state)
        } else {
            Err("a block state is too long".to_owned())
        }
    }

    /// Reads a state as worlds, structures and Litematica files of any version hold it.
    pub fn from_nbt(value: &Value) -> Option<BlockState> {
        let Value::Compound(entry) = value else { return BlockState::parse(value.as_str()?).ok() };
        // A list of mixed types wraps each item that is not a compound.
        let id = ["Name", "id", ""].into_iter().find_map(|key| entry.text(key))?;
        let properties = entry
            .compound("Properties")
            .or_else(|| entry.compound("properties"))
            .into_iter()
            .flatten();
        let state = BlockState::new(
            id,
            properties.filter_map(|(key, value)| Some((key.as_str(), value.as_str()?))),
        );
        // A schematic holds it as text, which has to read back.
        BlockState::parse(state.as_str()).ok()
    }

    /// The state as an entry of a version's palettes.
    pub fn to_nbt(&self, version: DataVersion) -> Compound {
        let (id, list) = if version < DataVersion::SHORT_STATES {
            ("Name", "Properties")
        } else {
            ("id", "properties")
        };
        let mut entry = compound([(id, self.id().into())]);
        let properties: Compound =
            self.properties().map(|(key, value)| (key.to_owned(), value.into())).collect();
        if !properties.is_empty() {
            entry.set(list, Value::Compound(properties));
        }
        entry
    }

    /// The state as commands write it, with its namespace.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Such as `minecraft:oak_stairs`.
    pub fn id(&self) -> &str {
        split_at_byte(&self.0, b'[').map_or(&self.0, |(id, _)| id)
    }

    /// The id without its namespace.
    pub fn name(&self) -> &str {
        split_at_byte(self.id(), b':').map_or("", |(_, name)| name)
    }

    /// Whether it is in the game's own namespace. It need not exist.
    pub fn is_vanilla(&self) -> bool {
        self.0.starts_with("minecraft:")
    }

    /// The properties that are written out, in order.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest =
            split_at_byte(&self.0, b'[').map_or("", |(_, rest)| rest.trim_end_matches(']'));
        std::iter::from_fn(move || {
            let (key, after) = split_at_byte(rest, b'=')?;
            let value;
            (value, rest) = split_at_byte(after, b',').unwrap_or((after, ""));
            Some((key, value))
        })
    }

    /// A property, if it is written out.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.properties().find(|(written, _)| *written == key).map(|(_, value)| value)
    }

    /// A copy in which one property is set.
    pub fn with(&self, key: &str, value: &str) -> BlockState {
        BlockState::new(self.id(), self.properties().chain([(key, value)]))
    }

    /// The same state with every default of `version` written out.
    pub fn completed(&self, version: DataVersion) -> BlockState {
        let mut properties = Vec::new();
        properties.extend(
            facts::block_in(self.id(), version).into_iter().flat_map(facts::BlockFacts::defaults),
        );
        BlockState::new(self.id(), properties.iter().copied().chain(self.properties()))
    }

    /// Plain air, which unlike `cave_air` is no part of a build.
    pub fn is_air(&self) -> bool {
        &*self.0 == AIR
    }

    /// Whether it leaves whatever is in its cell untouched.
    pub fn is_structure_void(&self) -> bool {
        &*self.0 == STRUCTURE_VOID
    }

    /// Whether it leaves another room's block in its place.
    pub fn is_blank(&self) -> bool {
        self.is_air() || self.is_structure_void()
    }

    /// Whether there is nothing to see or touch: any air, or a structure void.
    pub fn is_nothing(&self) -> bool {
        self.is_blank() || matches!(&*self.0, "minecraft:cave_air" | "minecraft:void_air")
    }
}

impl fmt::Display for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for BlockState {
    type Error = String;
    fn try_from(text: String) -> Result<BlockState, String> {
        BlockState::parse(&text)
    }
}

impl From<BlockState> for String {
    fn from(state: BlockState) -> String {
        state.to_string()
    }
}

/// `str::split_once` takes longer to set up its search than this takes to scan a block's few bytes.
fn split_at_byte(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}
