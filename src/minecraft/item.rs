//! Items, as `/give` writes them.

use std::fmt;
use std::str::FromStr;

use super::nbt::{Compound, Fields, Value, compound};
use super::{DataVersion, facts, loot_table, snbt, upgrade, vanilla_name};
use crate::diagnostic::Diagnostic;

/// An item in the spelling of any version: `bread`, `bow[enchantments={power:2}]` or
/// `bow{Damage:30}`.
#[derive(Clone, PartialEq)]
pub struct Item {
    id: String,
    /// What follows the id, as it was typed.
    details: String,
    /// The same as fields of a stack: its `components` or its `tag`.
    fields: Compound,
}

impl Item {
    /// Its id in a version. Bukkit's names are understood too.
    pub fn id(&self, version: DataVersion) -> String {
        upgrade::item_id(&self.id, version)
    }

    /// Its components in square brackets, its tag in braces, or nothing.
    pub fn details(&self) -> &str {
        &self.details
    }

    /// How many share a slot.
    pub fn stack_size(&self, version: DataVersion) -> u8 {
        let components = self.fields.compound("components");
        let stated = components
            .and_then(|all| all.int("max_stack_size").or(all.int("minecraft:max_stack_size")));
        let usual = || facts::item(&self.id(version)).map_or(64, |item| item.stack_size.max(1));
        stated.map_or_else(usual, |size| size.clamp(1, 99) as u8)
    }

    /// A stack as a version stores it, without its slot. It fails if the game could not read the
    /// details.
    pub fn stack(&self, count: u8, version: DataVersion) -> Result<Compound, Diagnostic> {
        Ok(upgrade::typed::stack(&self.id, &self.fields, count, version)?.data)
    }

    /// Its `components` or its `tag`, as fields of a stack.
    pub(super) fn into_fields(self) -> Compound {
        self.fields
    }

    /// A warning if a version has no such item, or lacks something that it holds or a loot table
    /// that it names.
    pub fn absence(&self, version: DataVersion) -> Option<Diagnostic> {
        self.own_absence(version).or_else(|| {
            let doubts = upgrade::typed::stack(&self.id, &self.fields, 1, version).ok()?.doubts;
            doubts.into_iter().chain(loot_table::absent_from_typed(&self.fields, version)).next()
        })
    }

    fn own_absence(&self, version: DataVersion) -> Option<Diagnostic> {
        let id = self.id(version);
        let name = vanilla_name(&id)?;
        let warning = Diagnostic::warning(format!(
            "Minecraft {version} has no item `{name}`, so the game will drop it"
        ));
        match facts::item(&id) {
            Some(item) if item.versions.contains(&version.release()) => None,
            Some(item) => {
                Some(warning.help(format!(
                    "it is in the game from {}; see --minecraft",
                    item.versions.start
                )))
            }
            None if version <= facts::KNOWN_UP_TO => {
                Some(warning.suggest(name, facts::item_names()))
            }
            None => Some(Diagnostic::warning(format!(
                "Minecraft {} has no item `{name}`",
                facts::KNOWN_UP_TO
            )))
            .map(|warning| warning.suggest(name, facts::item_names()))
            .filter(|warning| !warning.help.is_empty()),
        }
    }
}

impl FromStr for Item {
    type Err = String;

    fn from_str(text: &str) -> Result<Item, String> {
        let text = text.trim();
        let (id, details) = text.split_at(text.find(['[', '{']).unwrap_or(text.len()));
        if !super::is_id(id) {
            return Err(format!("`{id}` is not an item's id"));
        }
        let mut reader = snbt::SnbtReader::new(details);
        let fields = match details.chars().next() {
            None => Compound::new(),
            Some('{') => compound([("tag", reader.value()?)]),
            Some(_) => compound([("components", Value::Compound(components(&mut reader)?))]),
        };
        reader.finish()?;
        Ok(Item { id: id.to_owned(), details: details.to_owned(), fields })
    }
}

/// Leaves out the fields, whose order is random, since fingerprints are made from this.
impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Item({self})")
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.id, self.details)
    }
}

/// Reads `[name=value,!name]`. The second form takes away a component that the item has by default.
fn components(reader: &mut snbt::SnbtReader) -> Result<Compound, String> {
    reader.expect('[')?;
    let all = reader.items(']', |reader| {
        let is_removed = reader.eat('!');
        let name = reader.word("a component's name", |letter| {
            letter.is_ascii_alphanumeric() || "_-.:/".contains(letter)
        })?;
        if is_removed {
            return Ok((format!("!{name}"), Value::Compound(Compound::new())));
        }
        reader.expect('=')?;
        Ok((name.to_owned(), reader.value()?))
    })?;
    Ok(all.into_iter().collect())
}
