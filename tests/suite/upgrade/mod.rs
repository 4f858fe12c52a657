//! Moving content between versions of the game, and the Litematica and structure formats.

mod blocks;
mod entities;
mod files;
mod items;

use dg::diagnostic::Diagnostic;
use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Sorted, parse_snbt};
use dg::minecraft::{BlockEntity, DataVersion, Entity, upgrade};

use crate::support::state;

fn version(name: &str) -> DataVersion {
    name.parse().unwrap()
}

fn nbt(text: &str) -> Compound {
    parse_snbt(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[track_caller]
fn assert_same(found: &Compound, expected: &Compound) {
    let shown = |data| serde_json::to_string(&Sorted(data)).unwrap();
    assert!(found == expected, "   found {}\nexpected {}", shown(found), shown(expected));
}

fn block_entity(id: &str, data: &str, from: &str, to: &str) -> Result<Compound, Diagnostic> {
    let record = BlockEntity::new(id, Pos::new(1, 2, 3), nbt(data));
    let converted = upgrade::block_entity(&record, version(from), version(to))?;
    Ok(Compound::clone(&converted.unwrap().data))
}

/// The new id and data, without the rotation that every entity is given.
fn entity(id: &str, data: &str, from: &str, to: &str) -> Result<(String, Compound), Diagnostic> {
    let mut converted = upgrade::entity(&Entity::new(id, [1.5, 2.0, 3.5], nbt(data)), version(from), version(to))?;
    converted.data.remove("Rotation");
    Ok((converted.id, converted.data))
}
