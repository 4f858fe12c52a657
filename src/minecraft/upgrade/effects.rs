//! Status effects, which had numbers before they had names.

use super::change::{Change, Fault, Outcome, Since};
use super::edit::{Edit, numbered};
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{namespaced, vanilla_name};

const NAMED: Since = 3568;
/// The release of the first effects that never had a number.
const TRIAL_EFFECTS: Since = 3837;

/// In the order of their numbers, from 1.
#[rustfmt::skip]
const EFFECTS: &[&str] = &[
    "speed", "slowness", "haste", "mining_fatigue", "strength", "instant_health", "instant_damage", "jump_boost",
    "nausea", "regeneration", "resistance", "fire_resistance", "water_breathing", "invisibility", "blindness",
    "night_vision", "hunger", "weakness", "poison", "wither", "health_boost", "absorption", "saturation", "glowing",
    "levitation", "luck", "unluck", "slow_falling", "conduit_power", "dolphins_grace", "bad_omen",
    "hero_of_the_village", "darkness",
];

#[rustfmt::skip]
const FIELDS: &[(&str, &str)] = &[
    ("Ambient", "ambient"), ("Amplifier", "amplifier"), ("Duration", "duration"), ("ShowParticles", "show_particles"),
    ("ShowIcon", "show_icon"), ("HiddenEffect", "hidden_effect"), ("FactorCalculationData", "factor_calculation_data"),
];

impl Change {
    /// Rewrites a list of effects that is under either of its names.
    pub fn effects(&self, data: &mut Compound, old: &str, new: &str) -> Outcome {
        self.respell(data, NAMED, &[(old, new)]);
        data.each(&[if self.reaches(NAMED) { new } else { old }], &mut |effect| self.effect(effect))?;
        self.drop_nameless(data, new);
        Ok(())
    }

    /// An effect whose number was not known has lost it.
    fn drop_nameless(&self, data: &mut Compound, key: &str) {
        if self.reaches(NAMED) {
            data.retain_compounds(key, |effect| effect.contains_key("id"));
        }
    }

    fn effect(&self, effect: &mut Compound) -> Outcome {
        self.effect_id(effect, "Id", "id")?;
        self.respell(effect, NAMED, FIELDS);
        ["HiddenEffect", "hidden_effect"].iter().try_for_each(|key| effect.each(&[key], &mut |next| self.effect(next)))
    }

    /// The effects of a suspicious stew, or of the mooshroom that will give one.
    pub fn stew_effects(&self, data: &mut Compound, old: &str, new: &str) -> Outcome {
        self.respell(data, NAMED, &[(old, new)]);
        data.each(&[if self.reaches(NAMED) { new } else { old }], &mut |effect| {
            self.respell(effect, NAMED, &[("EffectDuration", "duration")]);
            self.effect_id(effect, "EffectId", "id")
        })?;
        self.drop_nameless(data, new);
        Ok(())
    }

    pub fn mooshroom_effects(&self, data: &mut Compound) -> Outcome {
        if self.reaches(NAMED) && data.contains_key("EffectId") {
            let effect = data.extract(&[("EffectId", "EffectId"), ("EffectDuration", "EffectDuration")]);
            data.set_compounds("stew_effects", [effect]);
            self.stew_effects(data, "Effects", "stew_effects")?;
        }
        self.require_fields(data, &[(NAMED, "stew_effects")])
    }

    /// Turns a number into a name, or back. A number below 1 stands for no effect.
    pub fn effect_id(&self, data: &mut Compound, old: &str, new: &str) -> Outcome {
        if self.reaches(NAMED) {
            if let Some(number) = data.take_int(old).filter(|number| *number > 0) {
                let unknown = || Fault::new(format!("effect number {number} is not one of the game's own"));
                if let Some(name) = self.or_drop(numbered(EFFECTS, number - 1).ok_or_else(unknown))? {
                    data.set(new, namespaced(name));
                }
            }
        } else if let Some(id) = data.take_text(new) {
            match EFFECTS.iter().position(|name| Some(*name) == vanilla_name(&id)) {
                Some(index) => data.set(old, index as i32 + 1),
                None => self.require(TRIAL_EFFECTS, &id)?,
            }
        }
        Ok(())
    }
}
