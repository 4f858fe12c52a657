//! Attributes such as maximum health, and the modifiers that mobs and items put on them.

use xxhash_rust::xxh3::xxh3_128;

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{CompoundEdit, numbered, paired};
use super::names::snake_case;
use super::uuid::{self, Uuid};
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{namespaced, vanilla_name};

const SNAKE_CASE: Since = 2523;
const ANY_MOB_JUMPS: Since = 3814;
const LOWER_CASE_KEYS: Since = 3945;
const NO_PREFIX: Since = 4055;

/// The release that brought some attributes, and the prefix that they had.
#[rustfmt::skip]
const ATTRIBUTES: &[(Since, &str, &[&str])] = &[
    (0, "generic", &[
        "armor", "armor_toughness", "attack_damage", "attack_knockback", "attack_speed", "flying_speed", "follow_range",
        "jump_strength", "knockback_resistance", "luck", "max_health", "movement_speed",
    ]),
    (0, "zombie", &["spawn_reinforcements"]),
    (3578, "generic", &["max_absorption"]),
    (3837, "generic", &["fall_damage_multiplier", "gravity", "safe_fall_distance", "scale", "step_height"]),
    (3837, "player", &["block_break_speed", "block_interaction_range", "entity_interaction_range"]),
    (3953, "generic", &[
        "burning_time", "explosion_knockback_resistance", "movement_efficiency", "oxygen_bonus",
        "water_movement_efficiency",
    ]),
    (3953, "player", &["mining_efficiency", "sneaking_speed", "submerged_mining_speed", "sweeping_damage_ratio"]),
    (4080, "", &["tempt_range"]),
    (4435, "", &["camera_distance", "waypoint_receive_range", "waypoint_transmit_range"]),
];

pub const OPERATIONS: [&str; 3] = ["add_value", "add_multiplied_base", "add_multiplied_total"];

/// The game finds these modifiers again by their ids, to show them or to take them off.
const OWN_MODIFIERS: &[(u128, &str)] = &[
    (0xcb3f55d3_645c_4f38_a497_9c13a33db5cf, "base_attack_damage"),
    (0xfa233e1c_4180_4865_b01b_bcce9785aca3, "base_attack_speed"),
    (0x845db27c_c624_495f_8c9f_6020a9a58b6b, "armor.boots"),
    (0xd8499b04_0e66_4726_ab29_64469d734e0d, "armor.leggings"),
    (0x9f3d476d_c118_4544_8365_64846904b48e, "armor.chestplate"),
    (0x2ad3f246_fee1_4e67_b886_69fd380bb150, "armor.helmet"),
    (0xc1c72771_8b8e_ba4a_ace0_81a93c8928b2, "armor.body"),
    (0xb9766b59_9566_4402_bc1f_2ee2a276d836, "baby"),
    (0x766bfa64_11f3_11ea_8d71_362b9e155667, "baby"),
    (0x7e0292f2_9434_48d5_a29f_9583af7df27f, "covered"),
    (0x6555be74_63b3_41f1_a245_77833b3c2562, "evil"),
    (0xeae29cf0_701e_4ed6_883a_96f798f3dab5, "effect.absorption"),
    (0xaf8b6e3f_3328_4c0a_aa36_5ba2bb9dbef3, "effect.haste"),
    (0x5d6f0ba2_1186_46ac_b896_c61c5cee99cc, "effect.health_boost"),
    (0xc0105bf3_aef8_46b0_9ebc_92943757ccbe, "effect.jump_boost"),
    (0x03c3c89d_7037_4b42_869f_b146bcb64d2e, "effect.luck"),
    (0x55fced67_e92a_486e_9800_b47f202c4386, "effect.mining_fatigue"),
    (0x7107de5e_7ce8_4030_940e_514c1f160890, "effect.slowness"),
    (0x91aeaa56_376b_4498_935b_2f7f68070635, "effect.speed"),
    (0x648d7064_6a60_4f59_8abe_c2c23a6dd7a9, "effect.strength"),
    (0xcc5af142_2bd2_4215_b636_2605aed11727, "effect.unluck"),
    (0x22653b89_116e_49dc_9b6b_9971489b5be5, "effect.weakness"),
];

/// These had a random UUID and a fixed name.
const NAMED_MODIFIERS: &[(&str, &str)] = &[
    ("Leader zombie bonus", "leader_zombie_bonus"),
    ("Random spawn bonus", "random_spawn_bonus"),
    ("Random zombie-spawn bonus", "zombie_random_spawn_bonus"),
    ("Zombie reinforcement callee charge", "reinforcement_callee_charge"),
    ("Zombie reinforcement caller charge", "reinforcement_caller_charge"),
];

impl Conversion {
    /// The target's keys for a mob's list of attributes, and for an attribute's id, base and
    /// modifiers.
    fn attribute_keys(&self) -> [&'static str; 4] {
        if self.reaches(LOWER_CASE_KEYS) {
            ["attributes", "id", "base", "modifiers"]
        } else {
            ["Attributes", "Name", "Base", "Modifiers"]
        }
    }

    pub fn attributes(&self, mob: &mut Compound) -> ConversionResult {
        if !mob.contains_key("Attributes") && !mob.contains_key("attributes") {
            return Ok(());
        }
        let [list, id, base, modifiers] = self.attribute_keys();
        // People who are unsure of the spelling type both lists.
        let mut attributes = mob.take_compounds("Attributes");
        attributes.extend(mob.take_compounds("attributes"));
        for attribute in &mut attributes {
            self.respell(
                attribute,
                LOWER_CASE_KEYS,
                &[("Name", "id"), ("Base", "base"), ("Modifiers", "modifiers")],
            );
            self.attribute_field(attribute, id)?;
            if let Some(number) = attribute.float(base) {
                attribute.set(base, number);
            }
            if attribute.holds(modifiers) {
                let rewritten = self.mob_modifiers(attribute.take_compounds(modifiers))?;
                attribute.set_compounds(modifiers, rewritten);
            }
        }
        mob.set_compounds(list, attributes);
        Ok(())
    }

    /// The base value of an attribute of a mob that has been rewritten. The game reads the last
    /// that is listed.
    pub fn base_of(&self, mob: &mut Compound, name: &str) -> Option<f64> {
        let base = self.attribute_keys()[2];
        self.attribute_mut(mob, name)?.float(base)
    }

    pub fn set_base(&self, mob: &mut Compound, name: &str, value: f64) {
        let [list, id, base, _] = self.attribute_keys();
        if let Some(attribute) = self.attribute_mut(mob, name) {
            return attribute.set(base, value);
        }
        let mut attributes = mob.take_compounds(list);
        let added = attributes.push_mut(Compound::new());
        added.set(id, self.attribute_id(name).unwrap_or_default());
        added.set(base, value);
        mob.set_compounds(list, attributes);
    }

    fn attribute_mut<'a>(&self, mob: &'a mut Compound, name: &str) -> Option<&'a mut Compound> {
        let [list, key, ..] = self.attribute_keys();
        let id = self.attribute_id(name).ok()?;
        mob.compounds_mut(list).filter(|attribute| attribute.text(key) == Some(&id)).last()
    }

    fn attribute_field(&self, data: &mut Compound, key: &str) -> ConversionResult {
        if let Some(id) = data.text(key) {
            data.set(key, self.attribute_id(id)?);
        }
        Ok(())
    }

    /// An id that the game never had, such as a mod's, stays as it is.
    fn attribute_id(&self, id: &str) -> ConversionResult<String> {
        let Some(written) = vanilla_name(id) else { return Ok(id.to_owned()) };
        let written = snake_case(written);
        let prefixes = ["generic.", "generic_", "horse.", "player.", "zombie."];
        let name =
            prefixes.iter().find_map(|prefix| written.strip_prefix(prefix)).unwrap_or(&written);
        let name = name.trim_end_matches("_chance");
        let Some((since, prefix, _)) =
            ATTRIBUTES.iter().find(|(_, _, names)| names.contains(&name))
        else {
            self.require_listed(
                "attribute",
                name,
                ATTRIBUTES.iter().flat_map(|(.., names)| names.iter().copied()),
            )?;
            return Ok(id.to_owned());
        };
        self.require(*since, name)?;
        let prefix =
            if name == "jump_strength" && !self.reaches(ANY_MOB_JUMPS) { "horse" } else { prefix };
        Ok(match name.split_once('_') {
            _ if self.reaches(NO_PREFIX) => namespaced(name),
            _ if self.reaches(SNAKE_CASE) => format!("minecraft:{prefix}.{name}"),
            Some((first, second)) => {
                format!("{prefix}.{first}{}{}", second[..1].to_ascii_uppercase(), &second[1..])
            }
            None => format!("{prefix}.{name}"),
        })
    }

    fn mob_modifiers(&self, modifiers: Vec<Compound>) -> ConversionResult<Vec<Compound>> {
        let mut kept: Vec<Compound> = Vec::new();
        for mut modifier in modifiers {
            self.modifier(&mut modifier, self.reaches(LOWER_CASE_KEYS))?;
            // Each reinforcement used to add a modifier of its own, and now they share an id.
            let id = modifier.text("id").and_then(vanilla_name);
            let is_shared = NAMED_MODIFIERS.iter().any(|(_, shared)| Some(*shared) == id);
            match kept
                .iter_mut()
                .find(|earlier| is_shared && earlier.get("id") == modifier.get("id"))
            {
                Some(earlier) => {
                    let sum: f64 =
                        [&*earlier, &modifier].iter().filter_map(|one| one.float("amount")).sum();
                    earlier.set("amount", sum);
                }
                None => kept.push(modifier),
            }
        }
        Ok(kept)
    }

    /// A modifier on an item, in a component or else in a `tag`.
    pub fn item_modifier(&self, modifier: &mut Compound, is_component: bool) -> ConversionResult {
        if is_component {
            modifier.rename("AttributeName", "type");
            modifier.rename("Slot", "slot");
            // An empty slot used to mean any.
            modifier.retain(|key, value| key != "slot" || *value != "");
        }
        self.modifier(modifier, is_component)?;
        self.attribute_field(modifier, if is_component { "type" } else { "AttributeName" })
    }

    fn modifier(&self, modifier: &mut Compound, is_lower_case: bool) -> ConversionResult {
        if let Some(typed) =
            modifier.text("operation").filter(|typed| self.is_typed && !OPERATIONS.contains(typed))
        {
            return Err(ConversionError::new(format!(
                "the operation `{typed}` is not one of {}",
                OPERATIONS.join(", ")
            )));
        }
        let uuid = Uuid::take(modifier, "UUID").or_else(|| Uuid::take(modifier, "uuid"));
        let name = modifier.take_text("Name").or_else(|| modifier.take_text("name"));
        let id = modifier
            .take_text("id")
            .unwrap_or_else(|| modifier_id(uuid, name.as_deref().unwrap_or_default()));
        let amount = modifier.remove("Amount").or_else(|| modifier.remove("amount"));
        let named = modifier
            .take_text("operation")
            .and_then(|name| OPERATIONS.iter().position(|known| *known == name));
        let number = modifier.take_int("Operation").or_else(|| modifier.take_int("operation"));
        let operation = number.or(named.map(|index| index as i32)).unwrap_or(0);

        let amount = amount.and_then(|amount| amount.as_f64()).unwrap_or(0.0);
        if is_lower_case {
            modifier.set("amount", amount);
            modifier.set("operation", numbered(&OPERATIONS, operation).unwrap_or(OPERATIONS[0]));
        } else {
            modifier.set("Amount", amount);
            modifier.set("Operation", operation);
        }
        if self.reaches(LOWER_CASE_KEYS) {
            modifier.set("id", id);
            return Ok(());
        }
        let uuid = uuid.unwrap_or_else(|| modifier_uuid(&id));
        modifier.set(if is_lower_case { "name" } else { "Name" }, name.unwrap_or(id));
        if self.reaches(uuid::AS_INTS) {
            modifier.set(if is_lower_case { "uuid" } else { "UUID" }, uuid.to_ints());
        } else {
            modifier.set("UUIDMost", (uuid.0 >> 64) as i64);
            modifier.set("UUIDLeast", uuid.0 as i64);
        }
        Ok(())
    }
}

fn modifier_id(uuid: Option<Uuid>, name: &str) -> String {
    let own = OWN_MODIFIERS.iter().find(|(known, _)| Some(Uuid(*known)) == uuid).map(|(_, id)| *id);
    match own.or_else(|| paired(NAMED_MODIFIERS, name)) {
        Some(id) => namespaced(id),
        None => namespaced(&uuid.unwrap_or_else(|| modifier_uuid(name)).to_text()),
    }
}

fn modifier_uuid(id: &str) -> Uuid {
    let name = vanilla_name(id).unwrap_or(id);
    let own = OWN_MODIFIERS.iter().find(|(_, known)| *known == name).map(|(uuid, _)| Uuid(*uuid));
    own.or_else(|| Uuid::parse(name)).unwrap_or_else(|| Uuid(xxh3_128(name.as_bytes())))
}
