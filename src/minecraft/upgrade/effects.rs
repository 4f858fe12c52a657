//! Status effects, which had numbers before they had names.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::CompoundEdit;
use super::registry::{EFFECTS, numbered_effect};
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{namespaced, vanilla_name};

const NAMED: Since = 3568;
/// From here on, a duration of -1 has no end. Before, such an effect is over at once.
const ENDLESS: Since = 3337;

#[rustfmt::skip]
const FIELDS: &[(&str, &str)] = &[
    ("Ambient", "ambient"), ("Amplifier", "amplifier"), ("Duration", "duration"), ("ShowParticles", "show_particles"),
    ("ShowIcon", "show_icon"), ("HiddenEffect", "hidden_effect"), ("FactorCalculationData", "factor_calculation_data"),
];

impl Conversion {
    /// Rewrites a list of effects that is under either of its names.
    pub fn effects(&self, data: &mut Compound, old: &str, new: &str) -> ConversionResult {
        self.respell(data, NAMED, &[(old, new)]);
        data.each(&[if self.reaches(NAMED) { new } else { old }], &mut |effect| {
            self.effect(effect)
        })?;
        self.drop_nameless(data, new);
        Ok(())
    }

    /// An effect whose number was not known has lost it.
    fn drop_nameless(&self, data: &mut Compound, key: &str) {
        if self.reaches(NAMED) {
            data.retain_compounds(key, |effect| effect.contains_key("id"));
        }
    }

    fn effect(&self, effect: &mut Compound) -> ConversionResult {
        self.effect_id(effect, "Id", "id")?;
        self.respell(effect, NAMED, FIELDS);
        if !self.reaches(ENDLESS) && effect.int("Duration") == Some(-1) {
            effect.set("Duration", i32::MAX);
        }
        ["HiddenEffect", "hidden_effect"]
            .iter()
            .try_for_each(|key| effect.each(&[key], &mut |next| self.effect(next)))
    }

    /// The effects of a suspicious stew, or of the mooshroom that will give one.
    pub fn stew_effects(&self, data: &mut Compound, old: &str, new: &str) -> ConversionResult {
        self.respell(data, NAMED, &[(old, new)]);
        data.each(&[if self.reaches(NAMED) { new } else { old }], &mut |effect| {
            self.respell(effect, NAMED, &[("EffectDuration", "duration")]);
            self.effect_id(effect, "EffectId", "id")
        })?;
        self.drop_nameless(data, new);
        Ok(())
    }

    pub fn mooshroom_effects(&self, data: &mut Compound) -> ConversionResult {
        if self.reaches(NAMED) && data.contains_key("EffectId") {
            let effect =
                data.extract(&[("EffectId", "EffectId"), ("EffectDuration", "EffectDuration")]);
            data.set_compounds("stew_effects", [effect]);
            self.stew_effects(data, "Effects", "stew_effects")?;
        }
        self.require_fields(data, &[(NAMED, "stew_effects")])
    }

    /// Turns a number into a name, or back. A number below 1 stands for no effect.
    pub fn effect_id(&self, data: &mut Compound, old: &str, new: &str) -> ConversionResult {
        // People mix the old key with a name, and the new one with a number.
        if data.text(old).is_some() {
            data.rename(old, new);
        } else if data.int(new).is_some() {
            data.rename(new, old);
        }
        data.text(new).map_or(Ok(()), |id| self.require_registered(&EFFECTS, id))?;
        if self.reaches(NAMED) {
            if let Some(number) = data.take_int(old).filter(|number| *number > 0) {
                let unknown = || {
                    ConversionError::new(format!(
                        "effect number {number} is not one of the game's own"
                    ))
                };
                if let Some(name) = self.or_drop(numbered_effect(number).ok_or_else(unknown))? {
                    data.set(new, namespaced(name));
                }
            }
        } else if let Some(id) = data.take_text(new) {
            match EFFECTS.names().position(|name| Some(name) == vanilla_name(&id)) {
                Some(index) => data.set(old, index as i32 + 1),
                None => self.require(NAMED, &id)?,
            }
        }
        Ok(())
    }
}
