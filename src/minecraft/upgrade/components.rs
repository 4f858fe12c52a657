//! Item components, from 1.20.5 on.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{CompoundEdit, numbered};
use super::item::block_entity_of;
use super::names::dye;
use super::registry::{
    COMPONENT_TYPES, CONSUMABLES, SPEARS, TOOLTIP_DISPLAY, TWO_ANIMATIONS, VARIANT_COMPONENTS,
};
use super::text::translation_key;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::{namespaced, vanilla_name};

const MAX_TITLE: usize = 32;

const MODEL_DATA_LISTS: Since = 4175;
const EXPLORER_MAP_ITEMS: Since = 5008;

/// The components that could hide themselves, each with the field that is now all there is to it.
#[rustfmt::skip]
const SELF_HIDING: &[(&str, Option<&str>)] = &[
    ("can_break", Some("predicates")), ("can_place_on", Some("predicates")), ("trim", None), ("unbreakable", None),
    ("dyed_color", Some("rgb")), ("attribute_modifiers", Some("modifiers")), ("enchantments", Some("levels")),
    ("stored_enchantments", Some("levels")), ("jukebox_playable", Some("song")),
];

/// What `hide_additional_tooltip` hid.
#[rustfmt::skip]
const ADDITIONAL: &[&str] = &[
    "banner_patterns", "bees", "block_entity_data", "block_state", "bundle_contents", "charged_projectiles",
    "container", "container_loot", "firework_explosion", "fireworks", "instrument", "map_id", "painting/variant",
    "pot_decorations", "potion_contents", "tropical_fish/pattern", "written_book_content",
];

/// The mark on an explorer map, the end of the key of its name, and the item that it has become.
const EXPLORER_MAPS: &[(&str, &str, &str)] = &[
    ("jungle_temple", "explorer_jungle", "jungle_pyramid_map"),
    ("mansion", "mansion", "woodland_mansion_map"),
    ("monument", "monument", "ocean_monument_map"),
    ("red_x", "buried_treasure", "buried_treasure_map"),
    ("swamp_hut", "explorer_swamp", "swamp_hut_map"),
    ("trial_chambers", "trial_chambers", "buried_trial_chambers_map"),
    ("village_desert", "village_desert", "desert_village_map"),
    ("village_plains", "village_plains", "plains_village_map"),
    ("village_savanna", "village_savanna", "savanna_village_map"),
    ("village_snowy", "village_snowy", "snowy_village_map"),
    ("village_taiga", "village_taiga", "taiga_village_map"),
];

impl Conversion {
    /// `id` is that of the item or block entity that has them.
    pub fn components(&self, id: &str, components: &mut Compound) -> ConversionResult {
        let mut all = with_short_keys(components);
        self.older_forms(&mut all)?;
        self.standard_name(&mut all);
        self.held_data(id, &mut all)?;
        self.food(&mut all)?;
        self.variants(vanilla_name(id).unwrap_or_default(), &mut all);
        self.tooltips(&mut all);
        self.single_changes(&mut all)?;
        for (key, _) in Sorted(&all).entries() {
            self.require_registered(&COMPONENT_TYPES, key.trim_start_matches('!'))?;
        }
        let full = |key: String| match key.strip_prefix('!') {
            Some(removed) => format!("!{}", namespaced(removed)),
            None => namespaced(&key),
        };
        *components = Sorted(&all)
            .entries()
            .map(|(key, value)| (full(key.clone()), value.0.clone()))
            .collect();
        Ok(())
    }

    /// The names that the game itself gives to banners and maps are no longer custom ones.
    fn standard_name(&self, all: &mut Compound) {
        let is_ominous = |key: &str| key == "block.minecraft.ominous_banner";
        let name = |all: &Compound, key| all.get(key).and_then(translation_key).unwrap_or_default();
        let custom = name(all, "custom_name");
        if !self.starts_after(3825) && (is_ominous(&custom) || custom.starts_with("filled_map.")) {
            all.rename("custom_name", "item_name");
        }
        if self.crosses(4054) && is_ominous(&name(all, "item_name")) {
            all.set("rarity", "uncommon");
            all.set("item_name", r#"{"translate":"block.minecraft.ominous_banner"}"#);
        }
    }

    /// Rewrites the text, stacks, entities and ids inside components.
    fn held_data(&self, id: &str, all: &mut Compound) -> ConversionResult {
        self.text_field(all, "custom_name")?;
        self.text_field(all, "item_name")?;
        self.text_list(all, "lore")?;
        all.each(&["written_book_content"], &mut |book| self.pages(book))?;
        ["bundle_contents", "charged_projectiles", "use_remainder"]
            .iter()
            .try_for_each(|key| self.stacks(all, key))?;
        all.each(&["container"], &mut |slot| self.stacks(slot, "item"))?;
        all.retain_compounds("container", |slot| slot.contains_key("item"));
        all.each(&["entity_data"], &mut |entity| {
            if id.ends_with("_boat") || id.ends_with("_raft") {
                let wood = id
                    .trim_start_matches("minecraft:")
                    .trim_end_matches("_boat")
                    .trim_end_matches("_raft");
                entity.set_default("Type", wood.trim_end_matches("_chest"));
            }
            self.held_entity(entity)
        })?;
        self.held_block_entity(all, "block_entity_data", &block_entity_of(id))?;
        self.bees(all, "bees")?;
        self.sherds(all, "pot_decorations")?;
        self.lock(all, "lock", "lock")?;
        let is_wrapped = all.compound("attribute_modifiers").is_some();
        let path: &[&str] = if is_wrapped {
            &["attribute_modifiers", "modifiers"]
        } else {
            &["attribute_modifiers"]
        };
        all.each(path, &mut |modifier| self.item_modifier(modifier, true))?;
        for key in ["enchantments", "stored_enchantments"] {
            let is_wrapped = all.compound(key).is_some_and(|inner| inner.contains_key("levels"));
            all.each(&[key, "levels"][..1 + usize::from(is_wrapped)], &mut |levels| {
                let level = |(id, Sorted(level)): (&String, Sorted<Value>)| {
                    Ok((self.enchantment_id(id)?, level.clone()))
                };
                *levels = Sorted(&*levels).entries().map(level).collect::<ConversionResult<_>>()?;
                Ok(())
            })?;
        }
        for key in ["can_break", "can_place_on"] {
            all.each(&[key], &mut |test| self.tested_blocks(test))?;
            all.each(&[key, "predicates"], &mut |test| self.tested_blocks(test))?;
        }
        all.each(&["tool", "rules"], &mut |rule| self.tested_blocks(rule))
    }

    fn tested_blocks(&self, test: &mut Compound) -> ConversionResult {
        match test.get_mut("blocks") {
            Some(Value::List(blocks)) => {
                blocks.iter_mut().try_for_each(|block| self.block_test(block))
            }
            block => block.map_or(Ok(()), |block| self.block_test(block)),
        }
    }

    /// A page is text, or a compound of its raw and its filtered text.
    fn pages(&self, book: &mut Compound) -> ConversionResult {
        for page in book.list_mut("pages") {
            if !matches!(page, Value::Compound(fields) if fields.contains_key("raw")) {
                *page = Value::Compound(compound([("raw", page.clone())]));
            }
        }
        book.each(&["pages"], &mut |page| {
            ["raw", "filtered"].iter().try_for_each(|key| self.text_field(page, key))
        })
    }

    /// Eating became a component of its own.
    fn food(&self, all: &mut Compound) -> ConversionResult {
        let Some(food) = all.compound_mut("food").filter(|_| self.reaches(CONSUMABLES)) else {
            return Ok(());
        };
        let mut consumable = food.extract(&[("eat_seconds", "consume_seconds")]);
        let effects = Vec::from_iter(food.take_compounds("effects").into_iter().map(|mut old| {
            let mut new = old.extract(&[("probability", "probability")]);
            new.set("type", "minecraft:apply_effects");
            new.set_compounds("effects", old.take_compound("effect"));
            new
        }));
        let mut remainder = food.extract(&[("using_converts_to", "use_remainder")]);
        if self.crosses(CONSUMABLES) || !consumable.is_empty() || !effects.is_empty() {
            consumable.set_default("consume_seconds", 1.6_f32);
            consumable.set_compounds("on_consume_effects", effects);
            all.set_default("consumable", Value::Compound(consumable));
        }
        self.stacks(&mut remainder, "use_remainder")?;
        all.extend(remainder);
        Ok(())
    }

    /// The looks of bucketed mobs and of paintings became components.
    fn variants(&self, item: &str, all: &mut Compound) {
        const FISH: [[&str; 6]; 2] = [
            ["kob", "sunstreak", "snooper", "dasher", "brinely", "spotty"],
            ["flopper", "stripey", "glitter", "blockfish", "betty", "clayfish"],
        ];
        let holder = if item == "painting" { "entity_data" } else { "bucket_entity_data" };
        let Some(data) = all.compound_mut(holder).filter(|_| self.reaches(VARIANT_COMPONENTS))
        else {
            return;
        };
        let mut moved = Compound::new();
        match item {
            "painting" => moved = data.extract(&[("variant", "painting/variant")]),
            "salmon_bucket" => moved = data.extract(&[("type", "salmon/size")]),
            "axolotl_bucket" if let Some(number) = data.take_int("Variant") => {
                moved.set(
                    "axolotl/variant",
                    numbered(&["lucy", "wild", "gold", "cyan", "blue"], number).unwrap_or("lucy"),
                );
            }
            "tropical_fish_bucket" if let Some(packed) = data.take_int("BucketVariantTag") => {
                let [size, pattern, base, marks] = packed.to_le_bytes().map(i32::from);
                let pattern =
                    numbered(&FISH, size).and_then(|patterns| numbered(&patterns, pattern));
                moved.set("tropical_fish/pattern", pattern.unwrap_or("kob"));
                moved.set("tropical_fish/base_color", dye(base));
                moved.set("tropical_fish/pattern_color", dye(marks));
            }
            _ => {}
        }
        if item == "painting" && data.keys().all(|key| key == "id") {
            all.remove(holder);
        }
        all.extend(moved);
    }

    /// What is hidden from a tooltip is now said in one place.
    fn tooltips(&self, all: &mut Compound) {
        if !self.reaches(TOOLTIP_DISPLAY) {
            return;
        }
        let mut hidden = Vec::new();
        for (key, field) in SELF_HIDING {
            let Some(component) = all.compound_mut(key) else { continue };
            hidden.extend((component.take_int("show_in_tooltip") == Some(0)).then_some(key));
            match field.and_then(|field| component.remove(field)) {
                // An empty list would now take away the item's own modifiers.
                Some(Value::List(items)) if items.is_empty() && *key == "attribute_modifiers" => {
                    drop(all.remove(*key))
                }
                Some(inner) => all.set(key, inner),
                None => {}
            }
        }
        if all.remove("hide_additional_tooltip").is_some() {
            hidden.extend(ADDITIONAL.iter().filter(|key| all.contains_key(**key)));
        }
        let hides_all = all.remove("hide_tooltip").is_some();
        if hides_all || !hidden.is_empty() {
            let hidden =
                Value::List(hidden.into_iter().map(|key| namespaced(key).into()).collect());
            all.set_filled(
                "tooltip_display",
                compound([("hide_tooltip", hides_all.into()), ("hidden_components", hidden)]),
            );
        }
    }

    /// Gives components the forms that they had, for a target that does not read today's.
    pub fn older_forms(&self, all: &mut Compound) -> ConversionResult {
        if let Some(lists) =
            all.compound("custom_model_data").filter(|_| !self.reaches(MODEL_DATA_LISTS))
        {
            let is_alone = lists.keys().all(|key| key == "floats" || !lists.holds(key));
            match Vec::from_iter(lists.list("floats").iter().filter_map(Value::as_f64))[..] {
                [number] if is_alone && number.fract() == 0.0 => {
                    all.set("custom_model_data", number as i32)
                }
                _ => self.require(MODEL_DATA_LISTS, "custom_model_data")?,
            }
        }
        if self.reaches(TOOLTIP_DISPLAY) {
            return Ok(());
        }
        let display = all.take_compound("tooltip_display").unwrap_or_default();
        let mut hidden = Vec::from_iter(
            display.list("hidden_components").iter().filter_map(|id| vanilla_name(id.as_str()?)),
        );
        if hidden.contains(&"attribute_modifiers") {
            all.set_default("attribute_modifiers", Value::List(Vec::new()));
        }
        hidden.retain(|key| all.contains_key(*key));
        for (key, field) in SELF_HIDING {
            let Some(component) = all.get_mut(*key) else { continue };
            // Older versions read the short forms of the other components too.
            let is_unread = matches!(
                (*key, &*component),
                ("can_break" | "can_place_on", Value::List(_))
                    | ("jukebox_playable", Value::String(_))
            );
            if is_unread || hidden.contains(key) {
                field.iter().for_each(|field| wrap(component, field));
            }
            if let Some(component) = all.compound_mut(key).filter(|_| hidden.contains(key)) {
                component.set("show_in_tooltip", false);
            }
        }
        for key in hidden.iter().filter(|key| SELF_HIDING.iter().all(|(known, _)| known != *key)) {
            if !ADDITIONAL.contains(key) {
                self.require(TOOLTIP_DISPLAY, "tooltip_display")?;
            }
            all.set("hide_additional_tooltip", Value::Compound(Compound::new()));
        }
        if display.flag("hide_tooltip") == Some(true) {
            all.set("hide_tooltip", Value::Compound(Compound::new()));
        }
        Ok(())
    }

    fn single_changes(&self, all: &mut Compound) -> ConversionResult {
        if self.reaches(CONSUMABLES) && all.remove("fire_resistant").is_some() {
            all.set_filled("damage_resistant", compound([("types", "#minecraft:is_fire".into())]));
        }
        if let Some(number) =
            all.float("custom_model_data").filter(|_| self.reaches(MODEL_DATA_LISTS))
        {
            all.set_filled(
                "custom_model_data",
                compound([("floats", Value::List(vec![(number as f32).into()]))]),
            );
        }
        if let Some(equippable) = all.compound_mut("equippable") {
            self.respell(equippable, MODEL_DATA_LISTS, &[("model", "asset_id")]);
        }
        if let Some(consumable) = all.compound_mut("consumable")
            && self.crosses(SPEARS)
            && consumable.text("animation") == Some("spear")
        {
            consumable.set("animation", "trident");
        }
        if self.reaches(TWO_ANIMATIONS)
            && let Some(swing) = all.remove("swing_animation")
        {
            all.set("attack_animation", swing.clone());
            all.set("interact_animation", swing);
        }
        if self.reaches(EXPLORER_MAP_ITEMS) {
            all.remove("map_color");
        }
        all.each(&["written_book_content", "title"], &mut |title| {
            let Some(words) =
                title.text("raw").filter(|words| words.encode_utf16().count() > MAX_TITLE)
            else {
                return Ok(());
            };
            self.tolerate(ConversionError::new(format!(
                "the title `{words}` has an end past the limit of {MAX_TITLE} letters"
            )))?;
            let start = Vec::from_iter(words.encode_utf16().take(MAX_TITLE));
            title.set("raw", String::from_utf16_lossy(&start));
            Ok(())
        })
    }

    /// The item that a map with an explorer's mark has become, which needs no name of its own.
    pub fn explorer_map(&self, id: &str, components: &mut Compound) -> Option<String> {
        if id != "minecraft:filled_map" || !self.crosses(EXPLORER_MAP_ITEMS) {
            return None;
        }
        let mark = vanilla_name(
            components.compound("minecraft:map_decorations")?.compound("+")?.text("type")?,
        )?;
        let (_, name, item) = EXPLORER_MAPS.iter().find(|(known, ..)| *known == mark)?;
        if components.get("minecraft:item_name").and_then(translation_key)
            == Some(format!("filled_map.{name}"))
        {
            components.remove("minecraft:item_name");
        }
        Some(namespaced(item))
    }
}

/// The components under keys without the game's namespace, which people may leave out.
pub fn with_short_keys(components: &Compound) -> Compound {
    let short = |(key, Sorted(value)): (&String, Sorted<Value>)| {
        (vanilla_name(key).unwrap_or(key).to_owned(), value.clone())
    };
    Sorted(components).entries().map(short).collect()
}

/// Puts a component's short form under the `field` of its long one.
fn wrap(component: &mut Value, field: &str) {
    let inner = match component.clone() {
        Value::Compound(long) if long.contains_key(field) => return,
        single @ Value::Compound(_) if field == "predicates" => Value::List(vec![single]),
        short => short,
    };
    *component = Value::Compound(compound([(field, inner)]));
}
