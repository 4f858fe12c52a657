//! The one combat model: the game's formulas, played by players who miss, dodge and drink by chance
//! and by rule.

mod fight;
pub mod gear;
mod stats;

use super::{Chance, Ticks};
use crate::minecraft::{Attack, plain_id};
pub use crate::world::Difficulty;
pub(crate) use fight::STALEMATE;
pub use fight::{Fight, Fighter, Incident};
use gear::{Armor, Weapon};
pub use stats::{Guesswork, MobStats};

/// Blocks a tick.
pub(crate) const WALKING_SPEED: f32 = 4.317 / 20.0;
const SPRINTING_SPEED: f32 = 5.612 / 20.0;

impl Difficulty {
    /// What a mob's damage becomes when it is dealt to a player.
    pub fn scale(self, damage: f32) -> f32 {
        match self {
            Difficulty::Peaceful => 0.0,
            Difficulty::Easy => damage.min(damage / 2.0 + 1.0),
            Difficulty::Normal => damage,
            Difficulty::Hard => damage * 1.5,
        }
    }
}

/// What stands between a blow and health.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Defence {
    /// Armour points, of which 30 count at most.
    pub armor: f32,
    /// It keeps heavy blows from piercing the armour.
    pub toughness: f32,
    /// Levels of Protection, over all pieces.
    pub protection: f32,
    /// The level of the Resistance effect. Five stop everything.
    pub resistance: f32,
}

impl Defence {
    pub(crate) fn wear(&mut self, piece: Armor) {
        self.armor += piece.points;
        self.toughness += piece.toughness;
    }

    /// The health that a blow costs. Heavy blows pierce armour, less so the tougher it is.
    #[inline]
    pub fn reduce(&self, damage: f32) -> f32 {
        let armor = self.armor.min(30.0);
        let points =
            (armor - damage / (2.0 + self.toughness.min(20.0) / 4.0)).max(armor * 0.2).min(20.0);
        damage
            * (1.0 - points * 0.04)
            * (1.0 - self.protection.min(20.0) * 0.04)
            * (1.0 - self.resistance.min(5.0) * 0.2)
    }
}

/// How well someone plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// That a swing lands.
    pub accuracy: Chance,
    /// That a hit is critical.
    pub critical: Chance,
    /// That an attack is dodged or blocked.
    pub dodge: Chance,
    /// The wait between a weapon's being ready and its swing.
    pub reaction: Ticks,
}

/// Accuracy, critical and dodge in percent, and reaction in ticks.
pub(crate) type Preset = [u8; 4];

impl Skill {
    pub(crate) const PRESETS: &[(&str, Preset)] = &[
        ("novice", [65, 5, 35, 8]),
        ("average", [80, 15, 55, 4]),
        ("skilled", [90, 35, 70, 2]),
        ("expert", [97, 60, 85, 0]),
    ];

    pub(crate) fn preset([accuracy, critical, dodge, reaction]: Preset) -> Skill {
        let [accuracy, critical, dodge] =
            [accuracy, critical, dodge].map(|percent| Chance::percent(percent.into()));
        Skill { accuracy, critical, dodge, reaction: reaction.into() }
    }
}

/// How a player gets health back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Healing {
    /// How many are left.
    pub potions: u32,
    /// The health in a potion.
    pub amount: f32,
    /// A player with less health than this drinks one.
    pub below: f32,
    /// Whether health comes back by itself, as it does on a full stomach.
    pub regenerates: bool,
}

/// A player's combat figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kit {
    /// The health of an unhurt player.
    pub max_health: f32,
    /// Of a hit that is not critical, without enchantments.
    pub damage: f32,
    /// From enchantments, which a critical hit does not multiply.
    pub bonus_damage: f32,
    /// Ticks until the weapon is at full strength again.
    pub cooldown: Ticks,
    /// What they wear.
    pub defence: Defence,
    /// How well they play.
    pub skill: Skill,
    /// How they get health back.
    pub healing: Healing,
}

impl Kit {
    /// The same player with no weapon, armour or potions.
    pub(crate) fn bare(self) -> Kit {
        let damage = Weapon::FIST.damage;
        let cooldown = Weapon::FIST.cooldown();
        Kit {
            damage,
            bonus_damage: 0.0,
            cooldown,
            defence: Defence::default(),
            ..self.with_potions(0)
        }
    }

    /// The same player with this many potions.
    pub fn with_potions(self, potions: u32) -> Kit {
        Kit { healing: Healing { potions, ..self.healing }, ..self }
    }

    /// The damage of a hit, before the mob's defence.
    #[inline]
    pub fn blow(&self, is_critical: bool) -> f32 {
        self.damage * if is_critical { 1.5 } else { 1.0 } + self.bonus_damage
    }
}
