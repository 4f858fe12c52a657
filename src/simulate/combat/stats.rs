//! A mob's combat figures, from its kind, its data and its effects.

use super::Defence;
use super::gear::{Armor, Weapon, sharpness_bonus};
use crate::diagnostic::Diagnostic;
use crate::minecraft::{Attack, Attribute, Effect, Mob, Species, plain_id};
use crate::pack::MobKind;
use crate::pack::tower::Scale;
use crate::simulate::Ticks;
use crate::simulate::units::listed;

/// How far from a creeper a player stands when it goes off.
const BLAST_DISTANCE: f32 = 3.0;
/// The level of Resistance that stops everything.
const FULL_RESISTANCE: f32 = 5.0;

/// A mob's combat figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MobStats {
    /// With any absorption.
    pub health: f32,
    /// On normal difficulty.
    pub damage: f32,
    /// Its armour and resistance.
    pub defence: Defence,
    /// The `movement_speed` attribute.
    pub speed: f32,
    /// How it attacks.
    pub attack: Attack,
    /// Between attacks, or the length of the fuse.
    pub interval: Ticks,
    /// How long after it appears nothing can hurt it.
    pub grace: Ticks,
}

/// Which of a mob's figures are defaults, because its kind is unknown and its data does not give
/// them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guesswork {
    /// Whether its health is a default.
    pub health: bool,
    /// Whether its damage is a default.
    pub damage: bool,
}

impl Guesswork {
    /// For the figures that [`MobStats::of`] gives the same mob.
    pub fn of(mob: &Mob) -> Guesswork {
        let damage = mob.species().is_none() && mob.attribute(Attribute::AttackDamage).is_none();
        Guesswork { health: mob.health().is_none(), damage }
    }

    /// What to tell the user, if anything is guessed.
    pub fn warning(self, id: &str) -> Option<Diagnostic> {
        let Species { health, damage, .. } = Species::UNKNOWN;
        let guesses = [
            self.health.then(|| (format!("{health} health"), "`Health`")),
            self.damage.then(|| (format!("{damage} melee damage"), "an `attack_damage` attribute")),
        ];
        let (figures, tags): (Vec<_>, Vec<_>) = guesses.into_iter().flatten().unzip();
        let message = format!("the mob `{id}` is unknown, so it fights with {}", listed(figures)?);
        Some(Diagnostic::warning(message).help(format!("give it {} in its NBT", listed(tags)?)))
    }
}

impl MobStats {
    /// A kind that is not known takes default figures: see [`Guesswork`]. An effect is taken to
    /// outlast the fight, unless it stops all damage and so would keep the fight from ending.
    pub fn of(mob: &Mob) -> MobStats {
        let species = mob.species().unwrap_or(Species::UNKNOWN);
        let absorption = mob.number("AbsorptionAmount").unwrap_or(0.0).clamp(0.0, 2048.0);
        let mut stats = MobStats {
            health: mob.health().unwrap_or(species.health).max(1.0) + absorption,
            damage: species.damage,
            defence: Defence { armor: species.armor, ..Defence::default() },
            speed: species.speed,
            attack: species.attack,
            interval: species.interval.into(),
            grace: 0,
        };
        stats.take_form(mob);
        stats.take_attributes(mob);
        stats.take_equipment(mob);
        mob.effects().for_each(|effect| stats.take_effect(&effect));
        if mob.is_set("Invulnerable") {
            stats.defence.resistance = FULL_RESISTANCE;
        }
        if mob.is_set("NoAI") {
            stats.damage = 0.0;
            stats.speed = 0.0;
            stats.attack = Attack::Melee;
        }
        stats
    }

    /// The same for a designer's mob, whose stated figures replace those that its data gives.
    pub(crate) fn of_kind(kind: &MobKind) -> MobStats {
        let mut stats = MobStats::of(&kind.mob);
        stats.health = kind.figures.health.unwrap_or(stats.health);
        stats.damage = kind.figures.damage.unwrap_or(stats.damage);
        stats.defence.armor = kind.figures.armor.unwrap_or(stats.defence.armor);
        stats.speed = kind.figures.speed.unwrap_or(stats.speed);
        stats
    }

    #[inline]
    pub(crate) fn scaled(mut self, scale: Scale) -> MobStats {
        self.health *= scale.health;
        self.damage *= scale.damage;
        self.defence.armor *= scale.armor;
        self.speed *= scale.speed;
        self
    }

    /// Whether a mob is known to attack players on sight.
    pub(crate) fn is_hostile(mob: &Mob) -> bool {
        mob.species().is_some() && !Species::is_neutral(mob.name()) && !mob.is_set("NoAI")
    }

    /// The attribute scales both how hard a mob pushes and how fast that is, hence the square.
    pub(crate) fn blocks_per_tick(&self) -> f32 {
        2.16 * self.speed * self.speed
    }

    fn take_form(&mut self, mob: &Mob) {
        if self.attack == Attack::Blast {
            let power = mob.number("ExplosionRadius").unwrap_or(3.0)
                * if mob.is_set("powered") { 2.0 } else { 1.0 };
            let impact = 1.0 - BLAST_DISTANCE / (2.0 * power);
            self.damage = if power > 0.0 && impact > 0.0 {
                (impact * impact + impact) * 7.0 * power + 1.0
            } else {
                0.0
            };
            self.interval =
                mob.number("Fuse").map_or(self.interval, |fuse| fuse.clamp(1.0, 32767.0) as Ticks);
        }
        if let Some(size) = mob.slime_size() {
            (self.damage, self.defence.armor) = match mob.name() {
                "slime" => (if size > 1.0 { size } else { 0.0 }, 0.0),
                _ => (size + 2.0, size * 3.0),
            };
        }
        let is_skeleton = matches!(mob.name(), "skeleton" | "stray" | "bogged" | "parched");
        if is_skeleton && mob.held().is_none_or(|item| plain_id(item.id()) != "bow") {
            // Without its bow, a skeleton closes in.
            self.attack = Attack::Melee;
            self.damage = 2.0;
            self.interval = 20;
        }
    }

    fn take_attributes(&mut self, mob: &Mob) {
        if self.attack == Attack::Melee {
            self.damage = mob.attribute(Attribute::AttackDamage).unwrap_or(self.damage);
        }
        self.defence.armor = mob.attribute(Attribute::Armor).unwrap_or(self.defence.armor);
        self.defence.toughness = mob.attribute(Attribute::ArmorToughness).unwrap_or(0.0);
        self.speed = mob.attribute(Attribute::MovementSpeed).unwrap_or(self.speed);
        if mob.is_set("IsBaby") {
            self.speed *= 1.5;
        }
    }

    fn take_equipment(&mut self, mob: &Mob) {
        for item in mob.worn() {
            if let Some(piece) = Armor::named(item.id()) {
                self.defence.wear(piece);
            }
            self.defence.protection += item.enchantment("protection");
        }
        let level = |name| mob.held().map_or(0.0, |item| item.enchantment(name));
        let weapon = mob.held().and_then(|item| Weapon::named(item.id()));
        match self.attack {
            Attack::Melee => {
                self.damage += weapon.map_or(0.0, |weapon| weapon.damage - 1.0)
                    + sharpness_bonus(level("sharpness"))
            }
            // Power adds to an arrow's base of 2 what Sharpness adds to a blade.
            Attack::Ranged => self.damage *= 1.0 + sharpness_bonus(level("power")) / 2.0,
            Attack::Blast => {}
        }
    }

    fn take_effect(&mut self, effect: &Effect) {
        let level = f32::from(effect.amplifier) + 1.0;
        match effect.id.as_str() {
            "strength" if self.attack == Attack::Melee => self.damage += 3.0 * level,
            "weakness" if self.attack == Attack::Melee => {
                self.damage = (self.damage - 4.0 * level).max(0.0)
            }
            "speed" => self.speed *= 1.0 + 0.2 * level,
            "slowness" => self.speed *= (1.0 - 0.15 * level).max(0.0),
            "resistance" => match effect.duration.filter(|_| level >= FULL_RESISTANCE) {
                Some(ticks) => self.grace = self.grace.max(ticks.into()),
                None => self.defence.resistance = self.defence.resistance.max(level),
            },
            "absorption" => self.health += 4.0 * level,
            _ => {}
        }
    }
}
