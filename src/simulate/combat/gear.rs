//! The game's weapons and armour.

use super::plain_id;
use crate::simulate::Ticks;

/// A weapon in a player's hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    /// With the 1 that a bare hand deals.
    pub damage: f32,
    /// Full-strength swings a second.
    pub speed: f32,
}

impl Weapon {
    pub(crate) const FIST: Weapon = Weapon { damage: 1.0, speed: 4.0 };
    pub(crate) const IRON_SWORD: Weapon = Weapon { damage: 6.0, speed: 1.6 };

    /// By its item's id, or `fist`.
    pub fn named(id: &str) -> Option<Weapon> {
        let id = plain_id(id);
        let (damage, speed) = match (id.as_str(), id.split_once('_')) {
            ("fist" | "none", _) => return Some(Weapon::FIST),
            ("trident", _) => (9.0, 1.1),
            ("mace", _) => (6.0, 0.6),
            (_, Some((material, tool))) => {
                // The material's bonus, and its axe, which follows no rule.
                let (bonus, axe) = match material {
                    "wooden" => (0.0, (7.0, 0.8)),
                    "golden" => (0.0, (7.0, 1.0)),
                    "stone" | "copper" => (1.0, (9.0, 0.8)),
                    "iron" => (2.0, (9.0, 0.9)),
                    "diamond" => (3.0, (9.0, 1.0)),
                    "netherite" => (4.0, (10.0, 1.0)),
                    _ => return None,
                };
                match tool {
                    "sword" => (4.0 + bonus, 1.6),
                    "axe" => axe,
                    "pickaxe" => (2.0 + bonus, 1.2),
                    "shovel" => (2.5 + bonus, 1.0),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Weapon { damage, speed })
    }

    /// Until a swing is at full strength again.
    pub fn cooldown(self) -> Ticks {
        (20.0 / self.speed).ceil() as Ticks
    }
}

/// The damage that a level of Sharpness adds.
pub fn sharpness_bonus(level: f32) -> f32 {
    if level > 0.0 { 0.5 * level + 0.5 } else { 0.0 }
}

/// One piece of armour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Armor {
    pub points: f32,
    pub toughness: f32,
}

impl Armor {
    pub fn named(id: &str) -> Option<Armor> {
        let id = plain_id(id);
        let (material, piece) = id.split_once('_')?;
        let place = ["helmet", "chestplate", "leggings", "boots"]
            .iter()
            .position(|known| *known == piece)?;
        suit(material).get(place).copied()
    }
}

/// A material's pieces from head to foot; none if it is unknown.
pub(crate) fn suit(material: &str) -> Vec<Armor> {
    let (points, toughness): (&[f32], f32) = match plain_id(material).as_str() {
        "leather" => (&[1.0, 3.0, 2.0, 1.0], 0.0),
        "copper" => (&[2.0, 4.0, 3.0, 1.0], 0.0),
        "golden" | "gold" => (&[2.0, 5.0, 3.0, 1.0], 0.0),
        "chainmail" => (&[2.0, 5.0, 4.0, 1.0], 0.0),
        "iron" => (&[2.0, 6.0, 5.0, 2.0], 0.0),
        "diamond" => (&[3.0, 8.0, 6.0, 3.0], 2.0),
        "netherite" => (&[3.0, 8.0, 6.0, 3.0], 3.0),
        "turtle" => (&[2.0], 0.0),
        _ => (&[], 0.0),
    };
    points.iter().map(|&points| Armor { points, toughness }).collect()
}
