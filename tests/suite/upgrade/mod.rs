//! Moving content between versions of the game, and the Litematica and structure formats.

mod blocks;
mod entities;
mod files;
mod items;

use dg::diagnostic::{Diagnostic, Diagnostics};
use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Sorted};
use dg::minecraft::snbt;
use dg::minecraft::upgrade::Rewriter;
use dg::minecraft::{BlockEntity, DataVersion, Entity};

use crate::support::state;

fn version(name: &str) -> DataVersion {
    name.parse().unwrap()
}

fn nbt(text: &str) -> Compound {
    snbt::parse(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

#[track_caller]
fn assert_same(found: &Compound, expected: &Compound) {
    let shown = |data| serde_json::to_string(&Sorted(data)).unwrap();
    assert!(found == expected, "   found {}\nexpected {}", shown(found), shown(expected));
}

/// What a rewrite gives, and its warnings.
fn rewritten<T>(
    from: DataVersion,
    to: DataVersion,
    rewrite: impl FnOnce(&mut Rewriter) -> T,
) -> Result<(T, Diagnostics), Diagnostics> {
    let mut rewriter = Rewriter::between(from, to);
    let value = rewrite(&mut rewriter);
    Ok((value, rewriter.finish()?))
}

/// What a rewrite gives. A loss counts as a failure.
fn whole<T>(
    from: DataVersion,
    to: DataVersion,
    rewrite: impl FnOnce(&mut Rewriter) -> T,
) -> Result<T, Diagnostic> {
    match rewritten(from, to, rewrite) {
        Ok((value, warnings)) if warnings.is_empty() => Ok(value),
        Ok((_, faults)) | Err(faults) => Err(faults[0].clone()),
    }
}

fn block_entity(id: &str, data: &str, from: &str, to: &str) -> Result<Compound, Diagnostic> {
    let record = BlockEntity::new(id, Pos::new(1, 2, 3), nbt(data));
    let converted = whole(version(from), version(to), |rewriter| rewriter.block_entity(&record))?;
    Ok(Compound::clone(&converted.unwrap().data))
}

/// The new id and data, without the rotation that every entity is given.
fn entity(id: &str, data: &str, from: &str, to: &str) -> Result<(String, Compound), Diagnostic> {
    let entity = Entity::new(id, [1.5, 2.0, 3.5], nbt(data));
    let mut converted =
        whole(version(from), version(to), |rewriter| rewriter.entity(&entity))?.unwrap();
    converted.data.remove("Rotation");
    Ok((converted.id, converted.data))
}
