//! Takes an item's components back into the `tag` of before 1.20.5, for those that a tag can say
//! exactly.

use super::block_entity::PATTERNS;
use super::conversion::{Conversion, ConversionResult};
use super::edit::CompoundEdit;
use super::item::COMPONENTS;
use super::names::DYES;
use super::registry::COMPONENT_TYPES;
use super::tag::{EXPLOSION_FIELDS, EXPLOSION_SHAPES, HIDDEN_BY_BIT, HIDE_ADDITIONAL};
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::{namespaced, vanilla_name};

/// The components whose value a tag holds as it is, each with its place there.
#[rustfmt::skip]
const UNCHANGED: &[(&str, &str)] = &[
    ("bees", "BlockEntityTag.Bees"), ("block_state", "BlockStateTag"), ("bundle_contents", "Items"),
    ("custom_name", "display.Name"), ("damage", "Damage"), ("debug_stick_state", "DebugProperty"),
    ("entity_data", "EntityTag"), ("lore", "display.Lore"), ("map_color", "display.MapColor"), ("map_id", "map"),
    ("note_block_sound", "BlockEntityTag.note_block_sound"), ("recipes", "Recipes"), ("repair_cost", "RepairCost"),
    ("suspicious_stew_effects", "effects"), ("trim", "Trim"),
];

impl Conversion {
    /// The tag still has to be rewritten as any other is: its text, ids and stacks are as the
    /// components had them.
    pub fn components_to_tag(&self, components: &Compound) -> ConversionResult<Compound> {
        let mut components = super::components::with_short_keys(components);
        self.older_forms(&mut components)?;
        let mut tag = Compound::new();
        let mut flags = if components.remove("hide_additional_tooltip").is_some() {
            HIDE_ADDITIONAL
        } else {
            0
        };
        for (bit, key) in HIDDEN_BY_BIT.iter().enumerate() {
            let is_shown = components
                .compound_mut(key)
                .and_then(|component| component.take_int("show_in_tooltip"));
            flags |= i32::from(is_shown == Some(0)) << bit;
        }
        if flags != 0 {
            tag.set("HideFlags", flags);
        }
        for (name, Sorted(value)) in Sorted(&components).entries() {
            if put_component(&mut tag, name, value.clone()).is_none() {
                self.require(COMPONENT_TYPES.since(name).unwrap_or(0).max(COMPONENTS), name)?;
            }
        }
        Ok(tag)
    }
}

/// `None` if a tag cannot say it. Components come in the order of their names.
fn put_component(tag: &mut Compound, name: &str, value: Value) -> Option<()> {
    match (name, value) {
        (_, value) if let Some(path) = super::edit::paired(UNCHANGED, name) => {
            put(tag, path, value)
        }
        ("item_name", text) => inner(tag, "display").set_default("Name", text),
        ("dyed_color", Value::Compound(mut dye)) => put(tag, "display.color", dye.remove("rgb")?),
        ("dyed_color", colour @ Value::Int(_)) => put(tag, "display.color", colour),
        ("custom_model_data", number @ Value::Int(_)) => tag.set("CustomModelData", number),
        ("unbreakable", _) => tag.set("Unbreakable", true),
        ("instrument", id @ Value::String(_)) => tag.set("instrument", id),
        ("lock", key @ Value::String(_)) => put(tag, "BlockEntityTag.Lock", key),
        ("pot_decorations", sherds @ Value::List(_)) => put(tag, "BlockEntityTag.sherds", sherds),
        ("custom_data" | "bucket_entity_data", Value::Compound(fields)) => tag.extend(fields),
        ("block_entity_data", Value::Compound(fields)) => {
            inner(tag, "BlockEntityTag").extend(fields)
        }
        ("enchantment_glint_override", Value::Byte(1)) => {
            tag.set_compounds("Enchantments", [Compound::new()])
        }
        ("enchantments", Value::Compound(levels)) => {
            tag.set_compounds("Enchantments", listed(&levels))
        }
        ("stored_enchantments", Value::Compound(levels)) => {
            tag.set_compounds("StoredEnchantments", listed(&levels))
        }
        ("potion_contents", id @ Value::String(_)) => tag.set("Potion", id),
        ("potion_contents", Value::Compound(mut contents)) => tag.extend(contents.extract(&[
            ("potion", "Potion"),
            ("custom_color", "CustomPotionColor"),
            ("custom_effects", "custom_potion_effects"),
        ])),
        // This form is there only to be hidden, and keeps the item's own modifiers.
        ("attribute_modifiers", Value::Compound(wrapper)) if !wrapper.holds("modifiers") => {}
        ("attribute_modifiers", Value::Compound(mut wrapper)) => {
            put_component(tag, name, wrapper.remove("modifiers")?)?
        }
        ("attribute_modifiers", modifiers) => {
            tag.set("AttributeModifiers", map_compounds(modifiers, old_modifier)?)
        }
        ("can_break", Value::Compound(tests)) => tag.set("CanDestroy", block_tests(tests)?),
        ("can_place_on", Value::Compound(tests)) => tag.set("CanPlaceOn", block_tests(tests)?),
        ("charged_projectiles", stacks @ Value::List(_)) => {
            tag.set("ChargedProjectiles", stacks);
            tag.set("Charged", tag.holds("ChargedProjectiles"));
        }
        ("container", slots) => {
            put(tag, "BlockEntityTag.Items", map_compounds(slots, slotted_stack)?)
        }
        ("container_loot", Value::Compound(mut loot)) => {
            inner(tag, "BlockEntityTag")
                .extend(loot.extract(&[("loot_table", "LootTable"), ("seed", "LootTableSeed")]));
        }
        ("base_color", colour) => put(tag, "BlockEntityTag.Base", dye_number(&colour)?),
        ("banner_patterns", layers) => {
            put(tag, "BlockEntityTag.Patterns", map_compounds(layers, banner_layer)?)
        }
        ("profile", name @ Value::String(_)) => tag.set("SkullOwner", name),
        ("profile", Value::Compound(profile)) => {
            tag.set_filled("SkullOwner", skull_owner(profile)?)
        }
        ("writable_book_content" | "written_book_content", Value::Compound(mut book)) => {
            book.list_mut("pages").iter_mut().for_each(unfiltered);
            book.get_mut("title").into_iter().for_each(unfiltered);
            tag.extend(book);
        }
        ("firework_explosion", Value::Compound(star)) => {
            tag.set_filled("Explosion", old_explosion(star)?)
        }
        ("fireworks", Value::Compound(mut rocket)) => {
            put(tag, "Fireworks.Flight", (rocket.int("flight_duration").unwrap_or(0) as i8).into());
            if let Some(stars) = rocket.remove("explosions") {
                put(tag, "Fireworks.Explosions", map_compounds(stars, old_explosion)?);
            }
        }
        ("lodestone_tracker", Value::Compound(mut tracker)) => {
            tag.set("LodestoneTracked", tracker.flag("tracked").unwrap_or(true));
            if let Some(mut target) = tracker.take_compound("target") {
                inner(tag, "LodestonePos").set_cell_at(["X", "Y", "Z"], target.cell("pos")?);
                tag.extend(target.extract(&[("dimension", "LodestoneDimension")]));
            }
        }
        _ => return None,
    }
    Some(())
}

/// Sets `key` or `outer.key`.
fn put(tag: &mut Compound, path: &str, value: Value) {
    match path.split_once('.') {
        Some((outer, key)) => inner(tag, outer).set(key, value),
        None => tag.set(path, value),
    }
}

/// The compound under `key`, which is made if there is none.
fn inner<'a>(tag: &'a mut Compound, key: &str) -> &'a mut Compound {
    if tag.compound(key).is_none() {
        tag.set(key, Value::Compound(Compound::new()));
    }
    tag.compound_mut(key).expect("it has just been made")
}

fn map_compounds(list: Value, convert: fn(Compound) -> Option<Compound>) -> Option<Value> {
    let Value::List(items) = list else { return None };
    let converted = |item| {
        if let Value::Compound(fields) = item { convert(fields).map(Value::Compound) } else { None }
    };
    items.into_iter().map(converted).collect::<Option<_>>().map(Value::List)
}

fn listed(levels: &Compound) -> Vec<Compound> {
    let entry = |(id, Sorted(level)): (&String, Sorted<Value>)| {
        compound([("id", id.as_str().into()), ("lvl", (level.as_i64().unwrap_or(1) as i16).into())])
    };
    Sorted(levels.compound("levels").unwrap_or(levels)).entries().map(entry).collect()
}

/// `None` if it applies to a group of slots, which a tag cannot name.
fn old_modifier(mut modifier: Compound) -> Option<Compound> {
    modifier.rename("type", "AttributeName");
    match modifier.take_text("slot").as_deref() {
        None | Some("any") => {}
        Some("hand" | "armor" | "body" | "saddle") => return None,
        Some(slot) => modifier.set("Slot", slot),
    }
    Some(modifier)
}

/// Tests such as `lever[face=wall]`. `None` if one asks for a range of values, or for any block at
/// all.
fn block_tests(mut component: Compound) -> Option<Value> {
    let predicates = if component.holds("predicates") {
        component.take_compounds("predicates")
    } else {
        vec![component]
    };
    let mut tests = Vec::new();
    for mut predicate in predicates {
        let state = predicate.take_compound("state").unwrap_or_default();
        let pairs = Sorted(&state)
            .entries()
            .map(|(key, value)| Some(format!("{key}={}", value.0.as_str()?)));
        let pairs = pairs.collect::<Option<Vec<_>>>()?.join(",");
        let state = if pairs.is_empty() { pairs } else { format!("[{pairs}]") };
        let data = predicate.take_compound("nbt").map(|data| crate::minecraft::snbt::write(&data));
        let data = data.or_else(|| predicate.take_text("nbt")).unwrap_or_default();
        let blocks = match predicate.remove("blocks").filter(|_| predicate.is_empty())? {
            Value::List(blocks) => blocks,
            block => vec![block],
        };
        for block in blocks {
            tests.push(format!("{}{state}{data}", block.as_str()?).into());
        }
    }
    Some(Value::List(tests))
}

fn slotted_stack(mut slot: Compound) -> Option<Compound> {
    let mut stack = slot.take_compound("item")?;
    stack.set("Slot", slot.int("slot")? as i8);
    Some(stack)
}

fn dye_number(colour: &Value) -> Option<Value> {
    DYES.iter().position(|dye| colour == *dye).map(|number| (number as i32).into())
}

fn banner_layer(layer: Compound) -> Option<Compound> {
    let pattern = namespaced(layer.text("pattern")?);
    let (code, _) = PATTERNS.iter().find(|(_, name)| vanilla_name(&pattern) == Some(name))?;
    Some(compound([("Pattern", (*code).into()), ("Color", dye_number(layer.get("color")?)?)]))
}

/// `None` if it names a texture of a resource pack.
fn skull_owner(mut profile: Compound) -> Option<Compound> {
    let mut owner = profile.extract(&[("name", "Name"), ("id", "Id")]);
    for mut property in profile.take_compounds("properties") {
        let name = property.take_text("name")?;
        let properties = inner(&mut owner, "Properties");
        let mut values = properties.take_compounds(&name);
        values.push(property.extract(&[("value", "Value"), ("signature", "Signature")]));
        properties.set_compounds(&name, values);
    }
    profile.is_empty().then_some(owner)
}

/// Takes a page or a title out of the compound that pairs it with its filtered form, or that wraps
/// it in a mixed list.
fn unfiltered(text: &mut Value) {
    if let Value::Compound(pair) = text
        && let Some(raw) = pair.remove("raw").or_else(|| pair.remove(""))
    {
        *text = raw;
    }
}

fn old_explosion(mut star: Compound) -> Option<Compound> {
    let mut old = star.extract(&EXPLOSION_FIELDS.map(|(old, new)| (new, old)));
    for key in ["Colors", "FadeColors"] {
        if let Some(Value::List(colours)) = old.get(key) {
            let colours = colours
                .iter()
                .map(|colour| Some(colour.as_i64()? as i32))
                .collect::<Option<_>>()?;
            old.set(key, Value::IntArray(fastnbt::IntArray::new(colours)));
        }
    }
    old.set(
        "Type",
        EXPLOSION_SHAPES.iter().position(|shape| star.text("shape") == Some(shape))? as i8,
    );
    Some(old)
}
