//! A mob's combat figures, from its kind, its data and its effects.

use super::gear::{Armor, Weapon, sharpness_bonus};
use super::{Defence, bestiary, plain_id, species_name};
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::simulate::Ticks;
use crate::simulate::units::listed;

/// The game's ceiling on the health attribute.
pub const MAX_HEALTH: f32 = 1024.0;
/// How far from a creeper a player stands when it goes off.
const BLAST_DISTANCE: f32 = 3.0;
/// The level of Resistance that stops everything.
const FULL_RESISTANCE: f32 = 5.0;

/// How a mob fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Melee,
    /// Shoots from afar, so a player must run to it.
    Ranged,
    /// Explodes once, and dies of it.
    Blast,
}

/// A mob's combat figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mob {
    pub health: f32,
    /// On normal difficulty.
    pub damage: f32,
    pub defence: Defence,
    /// The `movement_speed` attribute.
    pub speed: f32,
    pub attack: Attack,
    /// Between attacks, or the length of the fuse.
    pub interval: Ticks,
    /// How long after it appears nothing can hurt it.
    pub grace: Ticks,
}

/// A status effect. It is taken to outlast the fight, unless it stops all damage and so would keep the fight from ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub id: String,
    /// 0 is level I.
    pub amplifier: u8,
    /// `None` if it has no end.
    pub duration: Option<Ticks>,
}

/// Which of a mob's figures are defaults, because its kind is unknown and its data does not give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guesswork {
    pub health: bool,
    pub damage: bool,
}

impl Guesswork {
    /// For the mob that [`Mob::new`] makes of the same id and data.
    pub fn of(id: &str, data: &Compound) -> Guesswork {
        let is_unknown = bestiary::find(&species_name(id)).is_none();
        let lacks = |wanted: &str| is_unknown && attributes(data).all(|(name, _)| name != wanted);
        Guesswork {
            health: lacks("maxhealth") && number_in(data, &["Health"]).is_none(),
            damage: lacks("attackdamage"),
        }
    }

    /// What to tell the user, if anything is guessed.
    pub fn warning(self, id: &str) -> Option<Diagnostic> {
        let bestiary::Species { health, damage, .. } = bestiary::UNKNOWN;
        let guesses = [
            self.health.then(|| (format!("{health} health"), "`Health`")),
            self.damage.then(|| (format!("{damage} melee damage"), "an `attack_damage` attribute")),
        ];
        let (figures, tags): (Vec<_>, Vec<_>) = guesses.into_iter().flatten().unzip();
        let message = format!("the mob `{id}` is unknown, so it fights with {}", listed(figures)?);
        Some(Diagnostic::warning(message).help(format!("give it {} in its NBT", listed(tags)?)))
    }
}

impl Mob {
    /// Reads data of any version from 1.12 on. A kind that is not known takes default figures: see [`Guesswork`].
    pub fn new(id: &str, data: &Compound, effects: &[Effect]) -> Mob {
        let id = species_name(id);
        let species = bestiary::find(&id).unwrap_or(bestiary::UNKNOWN);
        let mut mob = Mob {
            health: species.health,
            damage: species.damage,
            defence: Defence { armor: species.armor, ..Defence::default() },
            speed: species.speed,
            attack: species.attack,
            interval: species.interval.into(),
            grace: 0,
        };
        mob.take_form(&id, data);
        mob.take_attributes(data);
        mob.take_equipment(&id, species.weapon, data);
        let own = compounds(data, &["ActiveEffects", "active_effects"]).map(|effect| Effect {
            id: id_in(effect, &["Id", "id"], EFFECT_NUMBERS),
            amplifier: number_in(effect, &["Amplifier", "amplifier"]).unwrap_or(0.0) as u8,
            duration: ["Duration", "duration"].iter().find_map(|key| effect.int(key)?.try_into().ok()),
        });
        own.chain(effects.iter().cloned()).for_each(|effect| mob.take_effect(&effect));
        if is_set(data, "Invulnerable") {
            mob.defence.resistance = FULL_RESISTANCE;
        }
        if is_set(data, "NoAI") {
            (mob.damage, mob.speed, mob.attack) = (0.0, 0.0, Attack::Melee);
        }
        mob
    }

    /// Whether it is known to attack players on sight.
    pub(crate) fn is_hostile(id: &str, data: &Compound) -> bool {
        let id = species_name(id);
        bestiary::find(&id).is_some() && !bestiary::NEUTRAL.contains(&id.as_str()) && !is_set(data, "NoAI")
    }

    /// The attribute scales both how hard a mob pushes and how fast that is, hence the square.
    pub(crate) fn blocks_per_tick(&self) -> f32 {
        2.16 * self.speed * self.speed
    }

    fn take_form(&mut self, id: &str, data: &Compound) {
        if self.attack == Attack::Blast {
            let power =
                number_in(data, &["ExplosionRadius"]).unwrap_or(3.0) * if is_set(data, "powered") { 2.0 } else { 1.0 };
            let impact = 1.0 - BLAST_DISTANCE / (2.0 * power);
            self.damage =
                if power > 0.0 && impact > 0.0 { (impact * impact + impact) * 7.0 * power + 1.0 } else { 0.0 };
            self.interval = number_in(data, &["Fuse"]).map_or(self.interval, |fuse| fuse.clamp(1.0, 32767.0) as Ticks);
        }
        if let ("slime" | "magma_cube", Some(size)) = (id, number_in(data, &["Size"])) {
            let size = size.clamp(0.0, 126.0) + 1.0;
            self.health = size * size;
            (self.damage, self.defence.armor) = match id {
                "slime" => (if size > 1.0 { size } else { 0.0 }, 0.0),
                _ => (size + 2.0, size * 3.0),
            };
        }
    }

    fn take_attributes(&mut self, data: &Compound) {
        for (name, base) in attributes(data) {
            let figure = match name.as_str() {
                "maxhealth" => &mut self.health,
                "attackdamage" if self.attack == Attack::Melee => &mut self.damage,
                "armor" => &mut self.defence.armor,
                "armortoughness" => &mut self.defence.toughness,
                "movementspeed" => &mut self.speed,
                _ => continue,
            };
            *figure = base.clamp(0.0, 2048.0);
        }
        let health = number_in(data, &["Health"]).unwrap_or(self.health).clamp(1.0, MAX_HEALTH);
        self.health = health + number_in(data, &["AbsorptionAmount"]).unwrap_or(0.0).clamp(0.0, 2048.0);
        if is_set(data, "IsBaby") {
            self.speed *= 1.5;
        }
    }

    fn take_equipment(&mut self, id: &str, usual_weapon: Option<&str>, data: &Compound) {
        let slot = |name| data.compound("equipment")?.compound(name);
        for item in
            compounds(data, &["ArmorItems"]).chain(["head", "chest", "legs", "feet"].into_iter().filter_map(slot))
        {
            if let Some(piece) = item.text("id").and_then(Armor::named) {
                self.defence.wear(piece);
            }
            self.defence.protection += enchantment(item, "protection");
        }
        let held = slot("mainhand").or_else(|| compounds(data, &["HandItems"]).next());
        let level = |name| held.map_or(0.0, |item| enchantment(item, name));
        let weapon = held.map_or(usual_weapon, |item| item.text("id")).and_then(Weapon::named);
        if weapon.is_some() && matches!(id, "skeleton" | "stray" | "bogged" | "parched") {
            // Without its bow, a skeleton closes in.
            (self.attack, self.damage, self.interval) = (Attack::Melee, 2.0, 20);
        }
        match self.attack {
            Attack::Melee => {
                self.damage += weapon.map_or(0.0, |weapon| weapon.damage - 1.0) + sharpness_bonus(level("sharpness"))
            }
            // Power adds to an arrow's base of 2 what Sharpness adds to a blade.
            Attack::Ranged => self.damage *= 1.0 + sharpness_bonus(level("power")) / 2.0,
            Attack::Blast => {}
        }
    }

    fn take_effect(&mut self, effect: &Effect) {
        let level = f32::from(effect.amplifier) + 1.0;
        match plain_id(&effect.id).as_str() {
            "strength" if self.attack == Attack::Melee => self.damage += 3.0 * level,
            "weakness" if self.attack == Attack::Melee => self.damage = (self.damage - 4.0 * level).max(0.0),
            "speed" => self.speed *= 1.0 + 0.2 * level,
            "slowness" => self.speed *= (1.0 - 0.15 * level).max(0.0),
            "resistance" => match effect.duration.filter(|_| level >= FULL_RESISTANCE) {
                Some(ticks) => self.grace = self.grace.max(ticks),
                None => self.defence.resistance = self.defence.resistance.max(level),
            },
            "absorption" => self.health += 4.0 * level,
            _ => {}
        }
    }
}

/// The numbers that older versions save in place of names.
const EFFECT_NUMBERS: &[(i32, &str)] =
    &[(1, "speed"), (2, "slowness"), (5, "strength"), (11, "resistance"), (18, "weakness"), (22, "absorption")];
const ENCHANTMENT_NUMBERS: &[(i32, &str)] = &[(0, "protection"), (16, "sharpness"), (48, "power")];

/// Each name and base value. `generic.maxHealth`, `generic.max_health` and `max_health` are all `maxhealth`.
fn attributes(data: &Compound) -> impl Iterator<Item = (String, f32)> {
    compounds(data, &["Attributes", "attributes"]).filter_map(|attribute| {
        let name = id_in(attribute, &["Name", "id"], &[]).replace('_', "");
        Some((name.trim_start_matches("generic.").to_owned(), number_in(attribute, &["Base", "base"])?))
    })
}

fn enchantment(item: &Compound, name: &str) -> f32 {
    let mut listed = item.compound("tag").into_iter().flat_map(|tag| compounds(tag, &["ench", "Enchantments"]));
    let old = listed.find(|entry| id_in(entry, &["id"], ENCHANTMENT_NUMBERS) == name);
    let level = old.and_then(|entry| number_in(entry, &["lvl"])).or_else(|| {
        let components = item.compound("components")?;
        let all = components.compound("minecraft:enchantments").or(components.compound("enchantments"))?;
        number_in(all.compound("levels").unwrap_or(all), &[name, &format!("minecraft:{name}")])
    });
    level.unwrap_or(0.0).clamp(0.0, 255.0)
}

fn compounds<'a>(data: &'a Compound, keys: &'a [&str]) -> impl Iterator<Item = &'a Compound> {
    let items = keys.iter().flat_map(|key| data.list(key));
    items.filter_map(|item| if let Value::Compound(compound) = item { Some(compound) } else { None })
}

fn number_in(data: &Compound, keys: &[&str]) -> Option<f32> {
    keys.iter().find_map(|key| data.float(key)).map(|number| number as f32).filter(|number| number.is_finite())
}

fn is_set(data: &Compound, key: &str) -> bool {
    number_in(data, &[key]).is_some_and(|flag| flag != 0.0)
}

fn id_in(data: &Compound, keys: &[&str], numbers: &[(i32, &'static str)]) -> String {
    let numbered = |key| numbers.iter().find(|(number, _)| Some(*number) == data.int(key)).map(|(_, name)| *name);
    plain_id(keys.iter().find_map(|key| data.text(key).or_else(|| numbered(key))).unwrap_or_default())
}
