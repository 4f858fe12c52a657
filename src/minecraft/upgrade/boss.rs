//! A boss, from what a person typed in a config.

use super::change::Change;
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{DataVersion, Entity, facts, vanilla_name};

/// A boss at the origin from what a person typed, which may be in the spelling of any version.
pub fn boss(id: &str, mut typed: Compound, target: DataVersion) -> Result<Entity, Diagnostic> {
    let change = Change::from_any(target);
    let subject = format!("the boss `{}`", id.trim());
    let known = change.entity_id(id).map_err(|fault| match fault.needs {
        Some(_) => change.report(&subject, fault),
        None => Diagnostic::error(format!("{target} has no entity `{}`", id.trim()))
            .suggest(vanilla_name(&id.trim().to_ascii_lowercase()).unwrap_or(id), facts::entity_names())
            .help("give a mob's id, such as `zombie`; a mod's needs its namespace"),
    })?;
    let id = change.entity(&known, &mut typed).map_err(|fault| change.report(&subject, fault))?;
    if let Some(stated) = typed.get("Health") {
        let number = stated.as_f64().or_else(|| stated.as_str()?.trim().parse().ok()).map(|health| health as f32);
        let health = number.filter(|health| *health > 0.0 && health.is_finite()).ok_or_else(|| {
            Diagnostic::error(format!("the `Health` of {subject} is not a number above 0"))
                .help("write it as in `{Health: 80f}`, or leave it out")
        })?;
        typed.set("Health", health);
        // The game lowers health to the maximum as it loads the mob.
        if change.base_of(&mut typed, "max_health").is_none_or(|most| most < health.into()) {
            change.set_base(&mut typed, "max_health", health.into());
        }
    }
    typed.set("PersistenceRequired", true);
    Ok(Entity::new(&id, [0.0; 3], typed))
}
