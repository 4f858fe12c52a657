//! Sorts an item's `tag` into components, in the forms that they first had. Later changes are in
//! `components`.

use super::block_entity::profile;
use super::conversion::{Conversion, ConversionResult};
use super::edit::{CompoundEdit, numbered};
use super::item::{block_entity_of, entity_of};
use super::names::dye;
use crate::minecraft::nbt::{Compound, Fields, Value, compound, int_array};
use crate::minecraft::{BlockState, facts, namespaced, vanilla_name};

/// The component that each bit of `HideFlags` hid, from the lowest.
#[rustfmt::skip]
pub const HIDDEN_BY_BIT: [&str; 8] = [
    "enchantments", "attribute_modifiers", "unbreakable", "can_break", "can_place_on", "stored_enchantments",
    "dyed_color", "trim",
];
pub const HIDE_ADDITIONAL: i32 = 1 << 5;

/// A firework's shapes, in the order of their numbers.
pub const EXPLOSION_SHAPES: [&str; 5] = ["small_ball", "large_ball", "star", "creeper", "burst"];
pub const EXPLOSION_FIELDS: [(&str, &str); 4] = [
    ("Colors", "colors"),
    ("FadeColors", "fade_colors"),
    ("Trail", "has_trail"),
    ("Flicker", "has_twinkle"),
];

#[rustfmt::skip]
const BUCKETED_FIELDS: [&str; 10] = [
    "Age", "BucketVariantTag", "Glowing", "Health", "HuntingCooldown", "Invulnerable", "NoAI", "NoGravity", "Silent",
    "Variant",
];

impl Conversion {
    /// The keys have no namespace yet. What the game does not know goes into `custom_data`.
    pub fn tag_to_components(&self, id: &str, mut tag: Compound) -> ConversionResult<Compound> {
        let mut components =
            tag.extract(&[("CustomModelData", "custom_model_data"), ("Trim", "trim")]);
        for (old, new) in [("Damage", "damage"), ("RepairCost", "repair_cost")] {
            components.extend(
                tag.take_int(old).filter(|number| *number > 0).map(|n| (new.to_owned(), n.into())),
            );
        }
        if tag.take_int("Unbreakable").is_some_and(|is_set| is_set != 0) {
            components.set("unbreakable", Value::Compound(Compound::new()));
        }
        if tag.holds("AttributeModifiers") {
            components.set_filled(
                "attribute_modifiers",
                tag.extract(&[("AttributeModifiers", "modifiers")]),
            );
        }
        for (old, new) in [("CanDestroy", "can_break"), ("CanPlaceOn", "can_place_on")] {
            let tests =
                Vec::from_iter(tag.list(old).iter().filter_map(Value::as_str).map(block_predicate));
            if tag.remove(old).is_some() && !tests.is_empty() {
                components.set_filled(new, compound([("predicates", Value::List(tests))]));
            }
        }
        if let Some(mut entity) = tag.take_compound("EntityTag") {
            entity.set_default("id", entity_of(id));
            components.set_filled("entity_data", entity);
        }
        if let Some(properties) = tag.take_compound("BlockStateTag") {
            components
                .set_filled("block_state", properties_as_text(&self.item_name(id), properties));
        }
        if let Some(block_entity) = tag.take_compound("BlockEntityTag") {
            split_block_entity(self, id, block_entity, &mut components)?;
        }
        enchantments(&mut tag, "Enchantments", "enchantments", &mut components);
        display(&mut tag, &mut components);
        self.own_fields(vanilla_name(id).unwrap_or_default(), &mut tag, &mut components)?;
        hide(tag.take_int("HideFlags").unwrap_or(0), &mut components);
        components.set_filled("custom_data", tag);
        Ok(components)
    }

    /// The fields that mean something on one kind of item only.
    fn own_fields(
        &self,
        name: &str,
        tag: &mut Compound,
        components: &mut Compound,
    ) -> ConversionResult {
        let mut carry = |old, new| components.extend(tag.extract(&[(old, new)]));
        match name {
            "bundle" => carry("Items", "bundle_contents"),
            "debug_stick" => carry("DebugProperty", "debug_stick_state"),
            "goat_horn" => carry("instrument", "instrument"),
            "knowledge_book" => carry("Recipes", "recipes"),
            "crossbow" => {
                carry("ChargedProjectiles", "charged_projectiles");
                tag.remove("Charged");
            }
            "filled_map" => {
                carry("map", "map_id");
                components.set_filled(
                    "map_decorations",
                    map_decorations(tag.take_compounds("Decorations")),
                );
            }
            "enchanted_book" => {
                enchantments(tag, "StoredEnchantments", "stored_enchantments", components)
            }
            "potion" | "splash_potion" | "lingering_potion" | "tipped_arrow" => {
                self.effects(tag, "CustomPotionEffects", "custom_potion_effects")?;
                let contents = potion_contents(tag, "CustomPotionColor", "custom_potion_effects");
                components.set_filled("potion_contents", contents);
            }
            "suspicious_stew" => {
                self.stew_effects(tag, "Effects", "effects")?;
                components.extend(tag.extract(&[("effects", "suspicious_stew_effects")]));
            }
            "writable_book" => components.set_filled("writable_book_content", pages(tag)),
            "written_book" => components.set_filled("written_book_content", written_book(tag)),
            "compass" => components
                .extend(lodestone(tag).map(|tracker| ("lodestone_tracker".to_owned(), tracker))),
            "player_head" => components
                .set_filled("profile", tag.remove("SkullOwner").map(profile).unwrap_or_default()),
            "firework_star" => {
                let explosion = tag.take_compound("Explosion").map(explosion);
                components.set_filled("firework_explosion", explosion.unwrap_or_default());
            }
            "firework_rocket" => {
                if let Some(mut rocket) = tag.take_compound("Fireworks") {
                    let mut new = compound([(
                        "flight_duration",
                        (rocket.int("Flight").unwrap_or(0) as i8).into(),
                    )]);
                    new.set_compounds(
                        "explosions",
                        rocket.take_compounds("Explosions").into_iter().map(explosion),
                    );
                    components.set_filled("fireworks", new);
                }
            }
            _ if name.strip_suffix("_bucket").is_some_and(|mob| facts::entity(mob).is_some()) => {
                components.set_filled(
                    "bucket_entity_data",
                    tag.extract(&BUCKETED_FIELDS.map(|key| (key, key))),
                );
            }
            _ => {}
        }
        Ok(())
    }
}

/// Gathers the potion of an item, an arrow or a cloud.
pub fn potion_contents(data: &mut Compound, colour: &str, effects: &str) -> Compound {
    let mut contents = data.extract(&[(colour, "custom_color"), (effects, "custom_effects")]);
    if let Some(potion) =
        data.take_text("Potion").map(|id| namespaced(&id)).filter(|id| id != "minecraft:empty")
    {
        contents.set("potion", potion);
    }
    contents
}

fn enchantments(tag: &mut Compound, old: &str, new: &str, components: &mut Compound) {
    let listed = tag.take_compounds(old);
    let level = |one: &Compound| {
        Some((one.text("id")?.to_owned(), one.int("lvl").filter(|lvl| *lvl > 0)?.min(255).into()))
    };
    let levels: Compound = listed.iter().filter_map(level).collect();
    if !levels.is_empty() {
        components.set_filled(new, compound([("levels", Value::Compound(levels))]));
    } else if !listed.is_empty() {
        // A list with no real enchantment was the way to make an item gleam.
        components.set("enchantment_glint_override", true);
    }
}

fn display(tag: &mut Compound, components: &mut Compound) {
    let Some(mut display) = tag.take_compound("display") else { return };
    components.extend(display.extract(&[
        ("Name", "custom_name"),
        ("Lore", "lore"),
        ("MapColor", "map_color"),
    ]));
    components.set_filled("dyed_color", display.extract(&[("color", "rgb")]));
    if let Some(key) = display.take_text("LocName") {
        components.set("item_name", serde_json::json!({ "translate": key }).to_string());
    }
    tag.set_filled("display", display);
}

fn hide(flags: i32, components: &mut Compound) {
    // An empty list keeps the item's own modifiers, and lets them be hidden.
    if flags & 2 != 0 {
        let none = compound([("modifiers", Value::List(Vec::new()))]);
        components.set_default("attribute_modifiers", Value::Compound(none));
    }
    for (_, key) in HIDDEN_BY_BIT.iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1) {
        if let Some(component) = components.compound_mut(key) {
            component.set("show_in_tooltip", false);
        }
    }
    if flags & HIDE_ADDITIONAL != 0 {
        components.set("hide_additional_tooltip", Value::Compound(Compound::new()));
    }
}

fn block_predicate(test: &str) -> Value {
    let (head, nbt) = test.split_at(test.find('{').unwrap_or(test.len()));
    let (block, properties) = head.split_once('[').unwrap_or((head, ""));
    let pairs = properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
    let mut predicate = compound([("blocks", block.trim().into())]);
    predicate.set_filled(
        "state",
        pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().into())).collect(),
    );
    if !nbt.is_empty() {
        predicate.set("nbt", nbt);
    }
    Value::Compound(predicate)
}

/// Numbers used to serve for both counts and switches.
fn properties_as_text(block: &str, properties: Compound) -> Compound {
    let is_switch = |key: &str| {
        facts::block(block)
            .is_some_and(|known| known.allows(&BlockState::new(block, [(key, "true")])))
    };
    let as_text = |(key, value): (String, Value)| match value.as_i64() {
        Some(number) if is_switch(&key) => (key, (number != 0).to_string().into()),
        Some(number) => (key, number.to_string().into()),
        None => (key, value),
    };
    properties.into_iter().map(as_text).collect()
}

fn split_block_entity(
    conversion: &Conversion,
    item: &str,
    mut data: Compound,
    components: &mut Compound,
) -> ConversionResult {
    let id = data.take_text("id").map_or_else(|| block_entity_of(item), |id| namespaced(&id));
    if let Some(name) = vanilla_name(&id) {
        conversion.name_patterns(&mut data)?;
        data.rename("Bees", "bees");
        data.rename("shards", "sherds");
        let same = ["bees", "note_block_sound"].map(|key| (key, key));
        components.extend(data.extract(&same));
        components.extend(data.extract(&[
            ("Lock", "lock"),
            ("patterns", "banner_patterns"),
            ("sherds", "pot_decorations"),
        ]));
        components
            .extend(data.take_int("Base").map(|base| ("base_color".to_owned(), dye(base).into())));
        if data.contains_key("LootTable") && name != "brushable_block" {
            components.set_filled(
                "container_loot",
                data.extract(&[("LootTable", "loot_table"), ("LootTableSeed", "seed")]),
            );
        }
        let mut stacks = data.take_compounds("Items");
        stacks.extend(if name == "decorated_pot" { data.take_compound("item") } else { None });
        let slot = |mut stack: Compound| {
            compound([
                ("slot", (stack.take_int("Slot").unwrap_or(0) & 255).into()),
                ("item", Value::Compound(stack)),
            ])
        };
        if !stacks.is_empty() {
            components.set_compounds("container", stacks.into_iter().map(slot));
        }
    }
    if !data.is_empty() {
        data.set("id", id);
        components.set_filled("block_entity_data", data);
    }
    Ok(())
}

fn pages(tag: &mut Compound) -> Compound {
    let mut book = Compound::new();
    tag.remove("filtered_pages");
    if let Some(Value::List(pages)) = tag.remove("pages") {
        book.set_compounds("pages", pages.into_iter().map(|page| compound([("raw", page)])));
    }
    book
}

fn written_book(tag: &mut Compound) -> Compound {
    let mut book = pages(tag);
    book.extend(tag.extract(&["author", "generation", "resolved"].map(|key| (key, key))));
    book.set_default("author", "");
    tag.remove("filtered_title");
    book.set_filled(
        "title",
        compound([("raw", tag.take_text("title").unwrap_or_default().into())]),
    );
    book
}

fn lodestone(tag: &mut Compound) -> Option<Value> {
    let mut target = tag.extract(&[("LodestonePos", "pos"), ("LodestoneDimension", "dimension")]);
    let is_tracked = tag.take_int("LodestoneTracked") != Some(0);
    if target.is_empty() {
        return None;
    }
    if let Some(cell) = target.compound("pos").and_then(|pos| pos.cell_at(["X", "Y", "Z"])) {
        target.set("pos", int_array(cell));
    }
    let mut tracker =
        Compound::from_iter((!is_tracked).then(|| ("tracked".to_owned(), false.into())));
    if target.len() == 2 {
        tracker.set_filled("target", target);
    }
    Some(Value::Compound(tracker))
}

fn explosion(mut old: Compound) -> Compound {
    let mut new = old.extract(&EXPLOSION_FIELDS);
    new.set(
        "shape",
        numbered(&EXPLOSION_SHAPES, old.int("Type").unwrap_or(0)).unwrap_or(EXPLOSION_SHAPES[0]),
    );
    new
}

fn map_decorations(marks: Vec<Compound>) -> Compound {
    #[rustfmt::skip]
    const BEFORE_BANNERS: &[&str] = &[
        "player", "frame", "red_marker", "blue_marker", "target_x", "target_point", "player_off_map",
        "player_off_limits", "mansion", "monument",
    ];
    #[rustfmt::skip]
    const AFTER_BANNERS: &[&str] = &[
        "red_x", "village_desert", "village_plains", "village_savanna", "village_snowy", "village_taiga",
        "jungle_temple", "swamp_hut",
    ];
    let decoration = |mark: &Compound| {
        let kind = match mark.int("type").unwrap_or(0) {
            number @ 10..26 => format!("banner_{}", dye(number - 10)),
            number @ 26.. => numbered(AFTER_BANNERS, number - 26).unwrap_or("player").to_owned(),
            number => numbered(BEFORE_BANNERS, number).unwrap_or("player").to_owned(),
        };
        let [x, z, angle] = ["x", "z", "rot"].map(|key| mark.float(key).unwrap_or(0.0));
        let fields = [
            ("type", kind.into()),
            ("x", x.into()),
            ("z", z.into()),
            ("rotation", (angle as f32).into()),
        ];
        (mark.text("id").unwrap_or_default().to_owned(), Value::Compound(compound(fields)))
    };
    marks.iter().rev().map(decoration).collect()
}
