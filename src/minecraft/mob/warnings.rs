//! Finds where the game will not do what a mob's data asks.

use super::{Attribute, Mob, compounds};
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Fields, Sorted};
use crate::minecraft::{DataVersion, loot_table, upgrade, vanilla_name};

/// The fields that designers set most. The game passes over a misspelt one without a word.
#[rustfmt::skip]
const USUAL_FIELDS: &[&str] = &[
    "ActiveEffects", "ArmorDropChances", "ArmorItems", "ArmorItem", "Attributes", "CustomName", "CustomNameVisible",
    "DeathLootTable", "Glowing", "HandDropChances", "HandItems", "Health", "Invulnerable", "IsBaby", "NoAI",
    "Passengers", "PersistenceRequired", "Silent", "active_effects", "attributes", "drop_chances", "equipment",
];

impl Mob {
    /// Where the game of a version will not do what the data asks.
    pub fn warnings(&self, version: DataVersion) -> Vec<Diagnostic> {
        let mut warnings = self.warnings_in_any_version();
        warnings.extend(
            upgrade::typed::entity(&self.id, &self.data, version)
                .into_iter()
                .flat_map(|mob| mob.doubts),
        );
        warnings.extend(loot_table::absent_from_typed(&self.data, version));
        warnings
    }

    /// For it and for its riders.
    fn warnings_in_any_version(&self) -> Vec<Diagnostic> {
        let name = self.name();
        let capped = Attribute::ALL.into_iter().filter_map(|attribute| {
            let base = self.stated(attribute)?;
            let asked =
                if attribute == Attribute::MaxHealth { self.modified_health(base) } else { base };
            let asked = Some(asked).filter(|asked| *asked > attribute.cap())?;
            let what = if attribute == Attribute::MaxHealth { "health" } else { attribute.name() };
            let message =
                format!("the game caps the {what} of `{name}` at {}, not {asked}", attribute.cap());
            Some(
                Diagnostic::warning(message)
                    .help("to make it tougher, give it armour or the Resistance effect"),
            )
        });
        let idle = match name {
            "giant" => Some("a giant never moves or attacks"),
            "ender_dragon" => {
                Some("the ender dragon only hovers outside the End, and passes through walls")
            }
            _ => None,
        };
        let mut warnings = Vec::from_iter(capped);
        warnings.extend(idle.map(|fact| Diagnostic::warning(fact).help("choose another mob")));
        for (key, _) in
            Sorted(&self.data).entries().filter(|(key, _)| !USUAL_FIELDS.contains(&key.as_str()))
        {
            let warning =
                Diagnostic::warning(format!("the game ignores the field `{key}` of `{name}`"));
            let warning = warning.suggest(key, USUAL_FIELDS.iter().copied());
            warnings
                .extend(Some(warning).filter(|warning| {
                    !warning.help.is_empty() && vanilla_name(&self.id).is_some()
                }));
        }
        let riders = compounds(&self.data, &["Passengers"]);
        warnings.extend(riders.flat_map(|rider| {
            Mob::as_saved(rider.text("id").unwrap_or(""), rider.clone()).warnings_in_any_version()
        }));
        warnings
    }
}
