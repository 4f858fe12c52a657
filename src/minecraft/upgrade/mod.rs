//! Brings data up to a newer version of the game.

use super::nbt::Compound;
use super::{DataVersion, Entity, Volume};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Rewrites a volume for `target`, which is no older than it. Each error names a cell.
pub fn volume(volume: &mut Volume, target: DataVersion) -> Result<(), Diagnostics> {
    if volume.version == target {
        return Ok(());
    }
    Err(Diagnostic::error(format!("cannot upgrade from {} to {target}", volume.version)).into())
}

/// A boss at the origin from what a person typed, which may be in the spelling of any version.
pub fn boss(id: &str, mut typed: Compound, _target: DataVersion) -> Result<Entity, Diagnostic> {
    typed.insert("PersistenceRequired".to_owned(), true.into());
    Ok(Entity::new(id, [0.0; 3], typed))
}

/// The id that an item, named as in any version, has in `target`.
pub fn item_id(id: &str, _target: DataVersion) -> String {
    super::namespaced(id)
}

/// A stack as `target` stores it, without its slot.
pub fn stack(id: &str, count: u8, target: DataVersion) -> Compound {
    let count = if target.0 < 3818 { ("Count", (count as i8).into()) } else { ("count", i32::from(count).into()) };
    super::nbt::compound([("id", id.into()), count])
}
