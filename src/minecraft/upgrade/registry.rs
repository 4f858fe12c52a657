//! The game's short lists of names, such as its enchantments and effects, with the version that
//! brought each name.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use crate::diagnostic::near_miss;
use crate::minecraft::{facts, vanilla_name};

/// All the names of one kind.
pub struct Registry {
    kind: &'static str,
    rows: &'static [(Since, &'static [&'static str])],
}

pub const CONSUMABLES: Since = 4059;
pub const VARIANT_COMPONENTS: Since = 4299;
pub const TOOLTIP_DISPLAY: Since = 4307;
pub const SPEARS: Since = 4649;
pub const TWO_ANIMATIONS: Since = 5007;

/// The first row is as old as components are.
#[rustfmt::skip]
pub const COMPONENT_TYPES: Registry = Registry { kind: "component", rows: &[
    (0, &[
        "attribute_modifiers", "banner_patterns", "base_color", "bees", "block_entity_data", "block_state",
        "bucket_entity_data", "bundle_contents", "can_break", "can_place_on", "charged_projectiles", "container",
        "container_loot", "custom_data", "custom_model_data", "custom_name", "damage", "debug_stick_state",
        "dyed_color", "enchantment_glint_override", "enchantments", "entity_data", "fire_resistant",
        "firework_explosion", "fireworks", "food", "hide_additional_tooltip", "hide_tooltip", "instrument",
        "intangible_projectile", "item_name", "lock", "lodestone_tracker", "lore", "map_color", "map_decorations",
        "map_id", "max_damage", "max_stack_size", "note_block_sound", "ominous_bottle_amplifier", "pot_decorations",
        "potion_contents", "profile", "rarity", "recipes", "repair_cost", "stored_enchantments",
        "suspicious_stew_effects", "tool", "trim", "unbreakable", "writable_book_content", "written_book_content",
    ]),
    (3953, &["jukebox_playable"]),
    (CONSUMABLES, &[
        "consumable", "damage_resistant", "death_protection", "enchantable", "equippable", "glider", "item_model",
        "repairable", "tooltip_style", "use_cooldown", "use_remainder",
    ]),
    (VARIANT_COMPONENTS, &[
        "axolotl/variant", "cat/collar", "cat/variant", "chicken/variant", "cow/variant", "fox/variant", "frog/variant",
        "horse/variant", "llama/variant", "mooshroom/variant", "painting/variant", "parrot/variant", "pig/variant",
        "rabbit/variant", "salmon/size", "sheep/color", "shulker/color", "tropical_fish/base_color",
        "tropical_fish/pattern", "tropical_fish/pattern_color", "villager/variant", "wolf/collar", "wolf/sound_variant",
        "wolf/variant",
    ]),
    (TOOLTIP_DISPLAY, &[
        "blocks_attacks", "break_sound", "potion_duration_scale", "provides_banner_patterns", "provides_trim_material",
        "tooltip_display", "weapon",
    ]),
    (SPEARS, &[
        "attack_range", "damage_type", "kinetic_weapon", "minimum_attack_charge", "piercing_weapon", "swing_animation",
        "use_effects", "zombie_nautilus/variant",
    ]),
    (4786, &[
        "additional_trade_cost", "cat/sound_variant", "chicken/sound_variant", "cow/sound_variant", "dye",
        "pig/sound_variant",
    ]),
    (TWO_ANIMATIONS, &["attack_animation", "interact_animation"]),
] };

/// The enchantments of 1.12, in runs of consecutive numbers, each with its first number.
#[rustfmt::skip]
const NUMBERED_ENCHANTMENTS: [(i32, &[&str]); 7] = [
    (0, &[
        "protection", "fire_protection", "feather_falling", "blast_protection", "projectile_protection", "respiration",
        "aqua_affinity", "thorns", "depth_strider", "frost_walker", "binding_curse",
    ]),
    (16, &["sharpness", "smite", "bane_of_arthropods", "knockback", "fire_aspect", "looting", "sweeping"]),
    (32, &["efficiency", "silk_touch", "unbreaking", "fortune"]),
    (48, &["power", "punch", "flame", "infinity"]),
    (61, &["luck_of_the_sea", "lure"]),
    (65, &["loyalty", "impaling", "riptide", "channeling"]),
    (70, &["mending", "vanishing_curse"]),
];

#[rustfmt::skip]
pub const ENCHANTMENTS: Registry = Registry { kind: "enchantment", rows: &[
    (0, NUMBERED_ENCHANTMENTS[0].1), (0, NUMBERED_ENCHANTMENTS[1].1), (0, NUMBERED_ENCHANTMENTS[2].1),
    (0, NUMBERED_ENCHANTMENTS[3].1), (0, NUMBERED_ENCHANTMENTS[4].1), (0, NUMBERED_ENCHANTMENTS[5].1),
    (0, NUMBERED_ENCHANTMENTS[6].1), (0, &["sweeping_edge"]),
    (1952, &["multishot", "piercing", "quick_charge"]), (2566, &["soul_speed"]), (3105, &["swift_sneak"]),
    (3953, &["breach", "density", "wind_burst"]), (4671, &["lunge"]),
] };

/// In the order of the numbers that they had, from 1.
#[rustfmt::skip]
pub const EFFECTS: Registry = Registry { kind: "effect", rows: &[
    (0, &[
        "speed", "slowness", "haste", "mining_fatigue", "strength", "instant_health", "instant_damage", "jump_boost",
        "nausea", "regeneration", "resistance", "fire_resistance", "water_breathing", "invisibility", "blindness",
        "night_vision", "hunger", "weakness", "poison", "wither", "health_boost", "absorption", "saturation", "glowing",
        "levitation", "luck", "unluck", "slow_falling", "conduit_power", "dolphins_grace",
    ]),
    (1952, &["bad_omen", "hero_of_the_village"]),
    (3105, &["darkness"]),
    (3837, &["trial_omen", "raid_omen", "wind_charged", "weaving", "oozing", "infested"]),
    (4671, &["breath_of_the_nautilus"]),
] };
const LAST_EFFECT_NUMBER: i32 = 33;

#[rustfmt::skip]
pub const POTIONS: Registry = Registry { kind: "potion", rows: &[
    (0, &[
        "awkward", "fire_resistance", "harming", "healing", "invisibility", "leaping", "long_fire_resistance",
        "long_invisibility", "long_leaping", "long_night_vision", "long_poison", "long_regeneration",
        "long_slow_falling", "long_slowness", "long_strength", "long_swiftness", "long_turtle_master",
        "long_water_breathing", "long_weakness", "luck", "mundane", "night_vision", "poison", "regeneration",
        "slow_falling", "slowness", "strength", "strong_harming", "strong_healing", "strong_leaping", "strong_poison",
        "strong_regeneration", "strong_slowness", "strong_strength", "strong_swiftness", "strong_turtle_master",
        "swiftness", "thick", "turtle_master", "water", "water_breathing", "weakness",
    ]),
    (3953, &["infested", "oozing", "weaving", "wind_charged"]),
] };

#[rustfmt::skip]
pub const TRIM_MATERIALS: Registry = Registry { kind: "trim material", rows: &[
    (3463, &["amethyst", "copper", "diamond", "emerald", "gold", "iron", "lapis", "netherite", "quartz", "redstone"]),
    (4189, &["resin"]),
] };

#[rustfmt::skip]
pub const TRIM_PATTERNS: Registry = Registry { kind: "trim pattern", rows: &[
    (3463, &[
        "coast", "dune", "eye", "host", "raiser", "rib", "sentry", "shaper", "silence", "snout", "spire", "tide", "vex",
        "ward", "wayfinder", "wild",
    ]),
    (3953, &["bolt", "flow"]),
] };

#[rustfmt::skip]
pub const INSTRUMENTS: Registry = Registry { kind: "instrument", rows: &[(3105, &[
    "admire_goat_horn", "call_goat_horn", "dream_goat_horn", "feel_goat_horn", "ponder_goat_horn", "seek_goat_horn",
    "sing_goat_horn", "yearn_goat_horn",
])] };

#[rustfmt::skip]
pub const SONGS: Registry = Registry { kind: "song", rows: &[
    (3953, &[
        "11", "13", "5", "blocks", "cat", "chirp", "creator", "creator_music_box", "far", "mall", "mellohi",
        "otherside", "pigstep", "precipice", "relic", "stal", "strad", "wait", "ward",
    ]),
    (4435, &["tears"]),
    (4438, &["lava_chicken"]),
] };

impl Registry {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.rows.iter().flat_map(|(_, names)| names.iter().copied())
    }

    /// The version that brought a name, if it is one of the game's own.
    pub fn since(&self, id: &str) -> Option<Since> {
        let name = vanilla_name(id)?;
        self.rows.iter().find(|(_, names)| names.contains(&name)).map(|(since, _)| *since)
    }
}

/// The enchantment that had a number before 1.13.
pub fn numbered_enchantment(number: i32) -> Option<&'static str> {
    let (first, names) = NUMBERED_ENCHANTMENTS.iter().rfind(|(first, _)| *first <= number)?;
    names.get((number - first) as usize).copied()
}

/// The effect that had a number before 1.20.2.
pub fn numbered_effect(number: i32) -> Option<&'static str> {
    (1..=LAST_EFFECT_NUMBER).contains(&number).then(|| EFFECTS.names().nth(number as usize - 1))?
}

impl Conversion {
    /// Refuses a name that came after the target and, in typed data, one that the game never had.
    pub fn require_registered(&self, registry: &Registry, id: &str) -> ConversionResult {
        match registry.since(id) {
            Some(since) => self.require(since, vanilla_name(id).unwrap_or(id)),
            None => self.require_spelling(registry, id),
        }
    }

    /// Refuses a typed name that the game never had.
    pub fn require_spelling(&self, registry: &Registry, id: &str) -> ConversionResult {
        self.require_listed(registry.kind, id, registry.names())
    }

    /// The same for any list. A mod's names pass, as does all but a near miss in a version newer
    /// than the lists.
    pub fn require_listed(
        &self,
        kind: &str,
        id: &str,
        known: impl Iterator<Item = &'static str> + Clone,
    ) -> ConversionResult {
        let Some(name) =
            vanilla_name(id).filter(|name| self.is_typed && !known.clone().any(|it| it == *name))
        else {
            return Ok(());
        };
        let meant = near_miss(name, known);
        if meant.is_none() && self.to > facts::KNOWN_UP_TO {
            return Ok(());
        }
        Err(ConversionError {
            meant,
            ..ConversionError::new(format!("the game has no {kind} `{name}`"))
        })
    }
}
