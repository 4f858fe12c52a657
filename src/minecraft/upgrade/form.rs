//! The forms that the game demands of an item's data. It gives up on a whole stack for one value
//! that does not fit.
//!
//! A form covers every version's spelling, and only the fields in which a slip is likely. Text,
//! attributes and nested stacks are checked as they are converted.

use super::block_entity::PATTERNS;
use super::conversion::{Conversion, ConversionError, ConversionResult};
use super::names::DYES;
use super::registry::{self, Registry};
use crate::diagnostic::near_miss;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value};
use crate::minecraft::{facts, vanilla_name};
use Form::{Any, BannerPattern, Either, Id, Levels, List, Number, Record, Whole, Word, Words};

enum Form {
    Any,
    /// A switch is a number too.
    Number,
    /// Between two bounds.
    Whole(i32, i32),
    /// Any string.
    Words,
    /// One of these strings.
    Word(&'static [&'static str]),
    Id(&'static Registry),
    BannerPattern,
    /// Enchantments with their levels.
    Levels,
    List(&'static Form),
    /// A compound. A key that ends in `?` may be left out.
    Record(&'static [(&'static str, Form)]),
    /// The first of these whose type the value has.
    Either(&'static [Form]),
}

const COUNT: Form = Whole(0, i32::MAX);
const COMPOUND: Form = Record(&[]);
const INTEGER: Form = Whole(i32::MIN, i32::MAX);
const COLOUR: Form = Either(&[INTEGER, List(&Number)]);
const EFFECT: Form =
    Record(&[("id", Id(&registry::EFFECTS)), ("amplifier?", Number), ("duration?", Number)]);
const BOOK_TITLE: Form = Either(&[Words, Record(&[("raw", Words)])]);
const TRIM: Form = Record(&[
    ("material", Either(&[Id(&registry::TRIM_MATERIALS), COMPOUND])),
    ("pattern", Either(&[Id(&registry::TRIM_PATTERNS), COMPOUND])),
]);
const EXPLOSION: Form = Record(&[("shape", Word(&super::tag::EXPLOSION_SHAPES))]);
const SLOT_GROUPS: &[&str] = &[
    "any", "mainhand", "offhand", "hand", "feet", "legs", "chest", "head", "armor", "body",
    "saddle",
];
const MODIFIERS: Form =
    List(&Record(&[("type", Words), ("amount", Number), ("slot?", Word(SLOT_GROUPS))]));
const BLOCK_TEST: Form =
    Record(&[("blocks?", Either(&[Words, List(&Words)])), ("predicates?", List(&COMPOUND))]);
const STACK: Form = Record(&[("id", Words)]);

#[rustfmt::skip]
const COMPONENT_FORMS: &[(&[&str], Form)] = &[
    (&["damage", "repair_cost"], COUNT),
    (&["max_damage"], Whole(1, i32::MAX)),
    (&["max_stack_size"], Whole(1, 99)),
    (&["ominous_bottle_amplifier"], Whole(0, 4)),
    (&["map_id", "map_color", "additional_trade_cost"], INTEGER),
    (&["enchantment_glint_override", "minimum_attack_charge", "potion_duration_scale"], Number),
    (&["item_model", "tooltip_style", "note_block_sound", "damage_type"], Words),
    (&[
        "unbreakable", "glider", "fire_resistant", "hide_tooltip", "hide_additional_tooltip", "intangible_projectile",
        "block_state", "bucket_entity_data", "block_entity_data", "death_protection", "blocks_attacks", "weapon",
        "attack_range", "kinetic_weapon", "piercing_weapon", "swing_animation", "use_effects", "map_decorations",
    ], COMPOUND),
    (&["entity_data", "use_remainder"], STACK),
    (&["bundle_contents", "charged_projectiles"], List(&STACK)),
    (&["container"], List(&Record(&[("slot", Whole(0, 255)), ("item", STACK)]))),
    (&["container_loot"], Record(&[("loot_table", Words), ("seed?", Number)])),
    (&["enchantments", "stored_enchantments"], Levels),
    (&["lore"], List(&Any)),
    (&["rarity"], Word(&["common", "uncommon", "rare", "epic"])),
    (&[
        "base_color", "dye", "cat/collar", "wolf/collar", "sheep/color", "shulker/color", "tropical_fish/base_color",
        "tropical_fish/pattern_color",
    ], Word(DYES)),
    (&["dyed_color"], Either(&[COLOUR, Record(&[("rgb", INTEGER)])])),
    (&["trim"], TRIM),
    (&["provides_trim_material"], Either(&[Id(&registry::TRIM_MATERIALS), COMPOUND])),
    (&["instrument"], Either(&[Id(&registry::INSTRUMENTS), COMPOUND])),
    (&["jukebox_playable"], Either(&[Id(&registry::SONGS), Record(&[("song", Id(&registry::SONGS))])])),
    (&["attribute_modifiers"], Either(&[MODIFIERS, Record(&[("modifiers", MODIFIERS)])])),
    (&["can_break", "can_place_on"], Either(&[BLOCK_TEST, List(&BLOCK_TEST)])),
    (&["custom_model_data"], Either(&[Number, Record(&[("floats?", List(&Number)), ("strings?", List(&Words))])])),
    (&["tooltip_display"], Record(&[("hide_tooltip?", Number), ("hidden_components?", List(&Words))])),
    (&["food"], Record(&[("nutrition", COUNT), ("saturation", Number), ("can_always_eat?", Number)])),
    (&["consumable"], Record(&[
        ("consume_seconds?", Number),
        ("on_consume_effects?", List(&Record(&[
            ("type", Words), ("effects?", Either(&[Words, List(&Either(&[Id(&registry::EFFECTS), EFFECT]))])),
        ]))),
    ])),
    (&["potion_contents"], Either(&[Id(&registry::POTIONS), Record(&[
        ("potion?", Id(&registry::POTIONS)), ("custom_color?", INTEGER), ("custom_effects?", List(&EFFECT)),
    ])])),
    (&["suspicious_stew_effects"], List(&EFFECT)),
    (&["use_cooldown"], Record(&[("seconds", Number)])),
    (&["enchantable"], Record(&[("value", Whole(1, i32::MAX))])),
    (&["repairable"], Record(&[("items", Any)])),
    (&["damage_resistant"], Record(&[("types", Any)])),
    (&["tool"], Record(&[("rules", List(&Record(&[("blocks", Any)])))])),
    (&["equippable"], Record(&[("slot", Word(&super::equipment::SLOTS))])),
    (&["profile"], Either(&[Words, Record(&[("name?", Words), ("properties?", Any)])])),
    (&["firework_explosion"], EXPLOSION),
    (&["fireworks"], Record(&[("flight_duration?", Number), ("explosions?", List(&EXPLOSION))])),
    (&["banner_patterns"], List(&Record(&[("pattern", Either(&[BannerPattern, COMPOUND])), ("color", Word(DYES))]))),
    (&["writable_book_content"], Record(&[("pages?", List(&BOOK_TITLE))])),
    (&["written_book_content"], Record(&[
        ("title", BOOK_TITLE), ("author", Words), ("generation?", Whole(0, 3)), ("pages?", List(&Any)),
    ])),
    (&["lodestone_tracker"], Record(&[("target?", Record(&[("pos", Any), ("dimension", Words)]))])),
];

/// An empty entry is the way to make an item gleam.
const OLD_ENCHANTMENTS: Form =
    List(&Record(&[("id?", Id(&registry::ENCHANTMENTS)), ("lvl?", Number)]));

/// The `tag` of before 1.20.5.
const TAG: &[(&str, Form)] = &[
    ("Enchantments?", OLD_ENCHANTMENTS),
    ("StoredEnchantments?", OLD_ENCHANTMENTS),
    ("AttributeModifiers?", List(&Record(&[("AttributeName", Words), ("Amount", Number)]))),
    ("CustomModelData?", Number),
    ("CustomPotionEffects?", List(&COMPOUND)),
    ("custom_potion_effects?", List(&COMPOUND)),
    ("Potion?", Id(&registry::POTIONS)),
    ("Trim?", TRIM),
    ("Unbreakable?", Number),
    ("display?", Record(&[("Name?", Any), ("Lore?", List(&Any)), ("color?", INTEGER)])),
];

/// How the names of the items that wear out end.
#[rustfmt::skip]
const DAMAGEABLE: &[&str] = &[
    "_sword", "_pickaxe", "_axe", "_shovel", "_hoe", "_spear", "_helmet", "_chestplate", "_leggings", "_boots", "bow",
    "trident", "mace", "shield", "elytra", "shears", "flint_and_steel", "fishing_rod", "_on_a_stick", "brush",
    "wolf_armor",
];

impl Form {
    /// Whether a value is of the right NBT type.
    fn suits(&self, value: &Value) -> bool {
        match self {
            Any => true,
            Number | Whole(..) => value.as_f64().is_some(),
            Words | Word(_) | Id(_) | BannerPattern => value.as_str().is_some(),
            Levels | Record(_) => matches!(value, Value::Compound(_)),
            List(_) => matches!(value, Value::List(_) | Value::IntArray(_)),
            Either(forms) => forms.iter().any(|form| form.suits(value)),
        }
    }

    /// The end of "it must be ...".
    fn describe(&self) -> String {
        match self {
            Any | Words => "text".to_owned(),
            Number => "a number, `true` or `false`".to_owned(),
            Whole(i32::MIN, _) => "a whole number".to_owned(),
            Whole(low, high) => format!("a whole number from {low} to {high}"),
            Word(words) => format!("one of {}", words.join(", ")),
            Id(_) | BannerPattern => "an id".to_owned(),
            Levels => "written as {sharpness:3}, with levels from 1 to 255".to_owned(),
            List(_) => "a list".to_owned(),
            Record(fields) => {
                let needed = fields
                    .iter()
                    .filter(|(key, _)| !key.ends_with('?'))
                    .map(|(key, _)| format!("{key}:..."));
                format!("written as {{{}}}", Vec::from_iter(needed).join(","))
            }
            Either(forms) => Vec::from_iter(forms.iter().map(Form::describe)).join(", or "),
        }
    }
}

impl Conversion {
    /// Refuses typed components of the item `id` that the game could not read.
    pub fn check_components(&self, id: &str, components: &Compound) -> ConversionResult {
        for (key, Sorted(value)) in Sorted(components).entries() {
            let Some(name) = vanilla_name(key.trim_start_matches('!')) else { continue };
            self.require_spelling(&registry::COMPONENT_TYPES, name)?;
            let form = COMPONENT_FORMS
                .iter()
                .find(|(names, _)| names.contains(&name) && !key.starts_with('!'));
            form.map_or(Ok(()), |(_, form)| self.check(name, value, form))?;
        }
        let find = |mark: &str, name: &str| {
            ["", "minecraft:"]
                .iter()
                .find_map(|space| components.get(&format!("{mark}{space}{name}")))
        };
        let usual_size = facts::item(id).map(|item| i64::from(item.stack_size));
        let is_stackable =
            find("", "max_stack_size").and_then(Value::as_i64).or(usual_size) > Some(1);
        let wears_out =
            usual_size == Some(1) && DAMAGEABLE.iter().any(|ending| id.ends_with(ending));
        let is_damageable =
            find("", "max_damage").is_some() || wears_out && find("!", "max_damage").is_none();
        if is_stackable && is_damageable && find("!", "max_stack_size").is_none() {
            return Err(ConversionError::new(
                "an item that wears out cannot stack: give it `max_stack_size=1` or `!max_damage`",
            ));
        }
        Ok(())
    }

    /// The same for a typed `tag`.
    pub fn check_tag(&self, tag: &Compound) -> ConversionResult {
        let mut enchantments =
            ["Enchantments", "StoredEnchantments"].into_iter().flat_map(|key| tag.list(key));
        if enchantments
            .any(|one| matches!(one, Value::Compound(one) if one.contains_key("id") != one.contains_key("lvl")))
        {
            return Err(ConversionError::new("each of its enchantments must be written as {id:sharpness,lvl:3}"));
        }
        self.check_fields("tag", tag, TAG)
    }

    /// `path` names the value in a message.
    fn check(&self, path: &str, value: &Value, form: &Form) -> ConversionResult {
        let misfit = || ConversionError::new(format!("its `{path}` must be {}", form.describe()));
        let is_within = |value: &Value, low: i32, high: i32| {
            value.as_i64().is_some_and(|number| (low.into()..=high.into()).contains(&number))
        };
        match (form, value) {
            // A list of mixed types wraps each item that is not a compound.
            (_, Value::Compound(wrapper)) if let Some(inner) = wrapper.get("") => {
                self.check(path, inner, form)
            }
            _ if !form.suits(value) => Err(misfit()),
            (Whole(low, high), _) if !is_within(value, *low, *high) => Err(misfit()),
            (Word(words), Value::String(word)) if !words.contains(&word.as_str()) => {
                Err(ConversionError { meant: near_miss(word, words.iter().copied()), ..misfit() })
            }
            (Id(registry), Value::String(id)) => self.require_registered(registry, id),
            (BannerPattern, Value::String(id)) => {
                let names = PATTERNS.iter().map(|(_, name)| *name).chain(["flow", "guster"]);
                self.require_listed("banner pattern", id, names)
            }
            (Levels, Value::Compound(levels)) => {
                Sorted(levels.compound("levels").unwrap_or(levels)).entries().try_for_each(
                    |(id, Sorted(level))| {
                        self.require_registered(&registry::ENCHANTMENTS, id)?;
                        if is_within(level, 1, 255) { Ok(()) } else { Err(misfit()) }
                    },
                )
            }
            (List(form), Value::List(items)) => {
                items.iter().try_for_each(|item| self.check(path, item, form))
            }
            (Record(fields), Value::Compound(data)) => self.check_fields(path, data, fields),
            (Either(forms), _) => forms
                .iter()
                .find(|form| form.suits(value))
                .map_or(Ok(()), |form| self.check(path, value, form)),
            _ => Ok(()),
        }
    }

    fn check_fields(
        &self,
        path: &str,
        data: &Compound,
        fields: &'static [(&'static str, Form)],
    ) -> ConversionResult {
        let is_unknown =
            |key: &&str| fields.iter().all(|(known, _)| known.trim_end_matches('?') != *key);
        for (marked, form) in fields {
            let key = marked.trim_end_matches('?');
            match data.get(key) {
                Some(value) => self.check(&format!("{path}.{key}"), value, form)?,
                // The game passes over a key that it does not know, so a misspelt one would do
                // nothing.
                None if let Some(typed) =
                    near_miss(key, data.keys().map(String::as_str).filter(is_unknown)) =>
                {
                    return Err(ConversionError {
                        meant: Some(key),
                        ..ConversionError::new(format!("its `{path}` has no field `{typed}`"))
                    });
                }
                None if key == *marked => {
                    return Err(ConversionError::new(format!("its `{path}` lacks `{key}`")));
                }
                None => {}
            }
        }
        Ok(())
    }
}
