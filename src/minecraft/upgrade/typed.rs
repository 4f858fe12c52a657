//! Mobs and items as a person typed them, in the spelling of any version. Nothing of theirs is dropped: a slip is an
//! error, since it can still be mended.

use super::change::{Change, Fault};
use super::edit::Edit;
use super::names;
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value};
use crate::minecraft::{DataVersion, facts, vanilla_name};

/// The components that the game has had. Those of mobs' variants have a `/`, and are not listed.
#[rustfmt::skip]
const COMPONENTS: &[&str] = &[
    "additional_trade_cost", "attack_animation", "attack_range", "attribute_modifiers", "banner_patterns", "base_color",
    "bees", "block_entity_data", "block_state", "blocks_attacks", "break_sound", "bucket_entity_data",
    "bundle_contents", "can_break", "can_place_on", "charged_projectiles", "consumable", "container", "container_loot",
    "custom_data", "custom_model_data", "custom_name", "damage", "damage_resistant", "damage_type", "death_protection",
    "debug_stick_state", "dye", "dyed_color", "enchantable", "enchantment_glint_override", "enchantments",
    "entity_data", "equippable", "fire_resistant", "firework_explosion", "fireworks", "food", "glider",
    "hide_additional_tooltip", "hide_tooltip", "instrument", "intangible_projectile", "interact_animation",
    "item_model", "item_name", "jukebox_playable", "kinetic_weapon", "lock", "lodestone_tracker", "lore", "map_color",
    "map_decorations", "map_id", "max_damage", "max_stack_size", "minimum_attack_charge", "note_block_sound",
    "ominous_bottle_amplifier", "piercing_weapon", "pot_decorations", "potion_contents", "potion_duration_scale",
    "profile", "provides_banner_patterns", "provides_trim_material", "rarity", "recipes", "repair_cost", "repairable",
    "stored_enchantments", "suspicious_stew_effects", "swing_animation", "tool", "tooltip_display", "tooltip_style",
    "trim", "unbreakable", "use_cooldown", "use_effects", "use_remainder", "weapon", "writable_book_content",
    "written_book_content",
];

#[rustfmt::skip]
const ENCHANTMENTS: &[&str] = &[
    "aqua_affinity", "bane_of_arthropods", "binding_curse", "blast_protection", "breach", "channeling", "density",
    "depth_strider", "efficiency", "feather_falling", "fire_aspect", "fire_protection", "flame", "fortune",
    "frost_walker", "impaling", "infinity", "knockback", "looting", "loyalty", "luck_of_the_sea", "lunge", "lure",
    "mending", "multishot", "piercing", "power", "projectile_protection", "protection", "punch", "quick_charge",
    "respiration", "riptide", "sharpness", "silk_touch", "smite", "soul_speed", "sweeping", "sweeping_edge",
    "swift_sneak", "thorns", "unbreaking", "vanishing_curse", "wind_burst",
];

#[rustfmt::skip]
const POTIONS: &[&str] = &[
    "awkward", "fire_resistance", "harming", "healing", "infested", "invisibility", "leaping", "long_fire_resistance",
    "long_invisibility", "long_leaping", "long_night_vision", "long_poison", "long_regeneration", "long_slow_falling",
    "long_slowness", "long_strength", "long_swiftness", "long_turtle_master", "long_water_breathing", "long_weakness",
    "luck", "mundane", "night_vision", "oozing", "poison", "regeneration", "slow_falling", "slowness", "strength",
    "strong_harming", "strong_healing", "strong_leaping", "strong_poison", "strong_regeneration", "strong_slowness",
    "strong_strength", "strong_swiftness", "strong_turtle_master", "swiftness", "thick", "turtle_master", "water",
    "water_breathing", "weakness", "weaving", "wind_charged",
];

/// The components that are a whole number, with its range.
const NUMBERS: &[(&str, i32, i32)] = &[
    ("damage", 0, i32::MAX),
    ("max_damage", 1, i32::MAX),
    ("max_stack_size", 1, 99),
    ("ominous_bottle_amplifier", 0, 4),
    ("repair_cost", 0, i32::MAX),
];

/// The id that an item, named as in any version or as Bukkit does, has in `target`.
pub fn item_id(id: &str, target: DataVersion) -> String {
    Change::from_any(target).item_name(&names::typed_item(id))
}

/// Today's id of an entity, from its name in any version or in Bukkit. An unknown one stays as it is.
pub(crate) fn entity_id(id: &str) -> String {
    Change::from_any(facts::KNOWN_UP_TO).entity_id(id).unwrap_or_else(|_| id.to_owned())
}

/// Spells an entity's data as `target` does, and gives its id there.
pub(in crate::minecraft) fn entity(id: &str, data: &mut Compound, target: DataVersion) -> Result<String, Diagnostic> {
    let change = Change::from_any(target);
    let subject = format!("the mob `{id}`");
    let known = change.entity_id(id).map_err(|fault| match fault.needs {
        Some(_) => change.report(&subject, fault),
        None => Diagnostic::error(format!("{target} has no entity `{}`", vanilla_name(id).unwrap_or(id)))
            .suggest(vanilla_name(id).unwrap_or(id), facts::entity_names())
            .help("give a mob's id, such as `zombie`; a mod's needs its namespace"),
    })?;
    change.entity(&known, data).map_err(|fault| change.report(&subject, fault))
}

/// A stack as `target` stores it, without its slot. `details` holds its `components`, its `tag`, or nothing.
pub(in crate::minecraft) fn stack(
    id: &str,
    details: &Compound,
    count: u8,
    target: DataVersion,
) -> Result<Compound, Diagnostic> {
    let change = Change::from_any(target);
    let mut stack = details.clone();
    stack.set("id", item_id(id, target));
    let (key, count) = change.count_field(count.into());
    stack.set(key, count);
    if !details.is_empty() {
        change.stack(&mut stack).map_err(|fault| change.report(&format!("the item `{id}`"), fault))?;
    }
    Ok(stack)
}

impl Change {
    /// The game gives up on a whole stack for one name or number that it does not know.
    pub(super) fn check_typed_components(&self, components: &Compound) -> Result<(), Fault> {
        for (key, Sorted(value)) in Sorted(components).entries() {
            let Some(name) = vanilla_name(key.trim_start_matches('!')) else { continue };
            if !name.contains('/') {
                self.require_listed("component", name, COMPONENTS)?;
            }
            let expected = |what: &str| Err(Fault::new(format!("its `{name}` must be {what}")));
            match (name, value) {
                _ if key.starts_with('!') => {}
                ("enchantments" | "stored_enchantments", Value::Compound(levels)) => {
                    for (id, Sorted(level)) in Sorted(levels.compound("levels").unwrap_or(levels)).entries() {
                        self.require_listed("enchantment", id, ENCHANTMENTS)?;
                        if !level.as_i64().is_some_and(|level| (1..=255).contains(&level)) {
                            return expected("levels from 1 to 255");
                        }
                    }
                }
                ("enchantments" | "stored_enchantments", _) => return expected("written as {sharpness:3}"),
                ("potion_contents", Value::String(id)) => self.require_listed("potion", id, POTIONS)?,
                ("potion_contents", Value::Compound(contents)) => {
                    contents.text("potion").map_or(Ok(()), |id| self.require_listed("potion", id, POTIONS))?;
                }
                ("lore", Value::List(_)) | ("unbreakable", Value::Compound(_)) => {}
                ("lore", _) => return expected("a list of lines"),
                ("unbreakable", _) => return expected("{}"),
                _ => match NUMBERS.iter().find(|(known, ..)| *known == name) {
                    Some((_, low, high)) if !components.int(key).is_some_and(|it| (*low..=*high).contains(&it)) => {
                        return expected(&format!("a whole number from {low} to {high}"));
                    }
                    _ => {}
                },
            }
        }
        Ok(())
    }

    /// The same for the `tag` of before 1.20.5.
    pub(super) fn check_typed_tag(&self, tag: &mut Compound) -> Result<(), Fault> {
        for key in ["Enchantments", "StoredEnchantments"] {
            tag.each(&[key], &mut |one| {
                one.text("id").map_or(Ok(()), |id| self.require_listed("enchantment", id, ENCHANTMENTS))
            })?;
        }
        tag.text("Potion").map_or(Ok(()), |id| self.require_listed("potion", id, POTIONS))
    }

    /// A mod's names pass. So does any but a near miss in a version that is newer than the lists.
    fn require_listed(&self, kind: &str, id: &str, known: &[&'static str]) -> Result<(), Fault> {
        let Some(name) = vanilla_name(id).filter(|name| !known.contains(name)) else { return Ok(()) };
        let meant = crate::diagnostic::near_miss(name, known.iter().copied());
        if meant.is_none() && self.to > facts::KNOWN_UP_TO {
            return Ok(());
        }
        Err(Fault { meant, ..Fault::new(format!("the game has no {kind} `{name}`")) })
    }
}
