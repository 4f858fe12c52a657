//! Takes an item's components back into the `tag` of before 1.20.5, for those that a tag can say exactly.

use super::change::{Change, Outcome};
use super::edit::Edit;
use super::item::COMPONENTS;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::vanilla_name;

impl Change {
    /// The tag still has to be rewritten as any other is: its text and ids are as the components had them.
    pub fn components_to_tag(&self, components: &Compound) -> Outcome<Compound> {
        let mut tag = Compound::new();
        let mut display = Compound::new();
        for (key, Sorted(value)) in Sorted(components).entries() {
            let name = vanilla_name(key).unwrap_or(key);
            match (name, value.clone()) {
                ("custom_name", text) => display.set("Name", text),
                ("item_name", text) => display.set_default("Name", text),
                ("lore", lines) => display.set("Lore", lines),
                ("dyed_color", Value::Compound(mut dye)) => display.extend(dye.extract(&[("rgb", "color")])),
                ("dyed_color", colour @ Value::Int(_)) => display.set("color", colour),
                ("damage", number) => tag.set("Damage", number),
                ("repair_cost", number) => tag.set("RepairCost", number),
                ("custom_model_data", number @ Value::Int(_)) => tag.set("CustomModelData", number),
                ("map_id", number) => tag.set("map", number),
                ("unbreakable", _) => tag.set("Unbreakable", true),
                ("trim", trim) => tag.set("Trim", trim),
                ("instrument", id @ Value::String(_)) => tag.set("instrument", id),
                ("custom_data", Value::Compound(fields)) => tag.extend(fields),
                ("enchantments", Value::Compound(levels)) => tag.set_compounds("Enchantments", listed(&levels)),
                ("stored_enchantments", Value::Compound(levels)) => {
                    tag.set_compounds("StoredEnchantments", listed(&levels));
                }
                ("potion_contents", id @ Value::String(_)) => tag.set("Potion", id),
                ("potion_contents", Value::Compound(mut contents)) => tag.extend(contents.extract(&[
                    ("potion", "Potion"),
                    ("custom_color", "CustomPotionColor"),
                    ("custom_effects", "custom_potion_effects"),
                ])),
                ("attribute_modifiers", Value::List(_)) if let Some(modifiers) = old_modifiers(value) => {
                    tag.set_compounds("AttributeModifiers", modifiers);
                }
                _ => self.require(COMPONENTS, name)?,
            }
        }
        tag.set_filled("display", display);
        Ok(tag)
    }
}

fn listed(levels: &Compound) -> Vec<Compound> {
    let entry = |(id, Sorted(level)): (&String, Sorted<Value>)| {
        compound([("id", id.as_str().into()), ("lvl", (level.as_i64().unwrap_or(1) as i16).into())])
    };
    Sorted(levels.compound("levels").unwrap_or(levels)).entries().map(entry).collect()
}

/// `None` if one applies to a group of slots, which a tag cannot name.
fn old_modifiers(modifiers: &Value) -> Option<Vec<Compound>> {
    let Value::List(modifiers) = modifiers else { return None };
    let old = |modifier: &Value| {
        let Value::Compound(mut modifier) = modifier.clone() else { return None };
        modifier.rename("type", "AttributeName");
        match modifier.take_text("slot").as_deref() {
            None | Some("any") => {}
            Some("hand" | "armor" | "body" | "saddle") => return None,
            Some(slot) => modifier.set("Slot", slot),
        }
        Some(modifier)
    };
    modifiers.iter().map(old).collect()
}
