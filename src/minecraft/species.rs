//! The figures of the game's hostile and neutral mobs, on normal difficulty.

use Attack::{Blast, Melee, Ranged};

/// How a mob fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// Strikes what it can reach.
    Melee,
    /// Shoots from afar, so a player must run to it.
    Ranged,
    /// Explodes once, and dies of it.
    Blast,
}

/// What every mob of one kind has, unless its data says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Species {
    /// When it is unhurt.
    pub health: f32,
    /// Unarmed, or the mean of its missile.
    pub damage: f32,
    /// Armour points.
    pub armor: f32,
    /// The `movement_speed` attribute.
    pub speed: f32,
    /// How it fights with its usual weapon.
    pub attack: Attack,
    /// Ticks between attacks.
    pub interval: u8,
    /// What it holds when it spawns by itself.
    pub weapon: Option<&'static str>,
}

const fn species(
    health: f32,
    damage: f32,
    armor: f32,
    speed: f32,
    attack: Attack,
    interval: u8,
) -> Species {
    Species { health, damage, armor, speed, attack, interval, weapon: None }
}

const fn armed(weapon: &'static str, species: Species) -> Species {
    Species { weapon: Some(weapon), ..species }
}

impl Species {
    /// Stands in for any mob that is not listed.
    pub const UNKNOWN: Species = species(20.0, 3.0, 0.0, 0.25, Melee, 20);

    /// Whether a kind fights only when it is provoked.
    pub fn is_neutral(name: &str) -> bool {
        ["bee", "enderman", "iron_golem", "polar_bear", "wolf", "zombified_piglin"].contains(&name)
    }

    /// A hostile or neutral mob of the game's own, by its id without the namespace.
    pub fn named(name: &str) -> Option<Species> {
        Some(match name {
            "zombie" | "husk" | "drowned" | "zombie_villager" => {
                species(20.0, 3.0, 2.0, 0.23, Melee, 20)
            }
            "zombified_piglin" => armed("golden_sword", species(20.0, 5.0, 2.0, 0.23, Melee, 20)),
            "skeleton" | "stray" => armed("bow", species(20.0, 4.0, 0.0, 0.25, Ranged, 60)),
            "bogged" | "parched" => armed("bow", species(16.0, 4.0, 0.0, 0.25, Ranged, 90)),
            "wither_skeleton" => armed("stone_sword", species(20.0, 4.0, 0.0, 0.25, Melee, 20)),
            "creaking" => species(1.0, 3.0, 0.0, 0.4, Melee, 40),
            "creeper" => species(20.0, 0.0, 0.0, 0.25, Blast, 30),
            "spider" => species(16.0, 2.0, 0.0, 0.3, Melee, 20),
            "cave_spider" => species(12.0, 2.0, 0.0, 0.3, Melee, 20),
            "enderman" => species(40.0, 7.0, 0.0, 0.3, Melee, 20),
            "endermite" => species(8.0, 2.0, 0.0, 0.25, Melee, 20),
            "silverfish" => species(8.0, 1.0, 0.0, 0.25, Melee, 20),
            "witch" => species(26.0, 6.0, 0.0, 0.25, Ranged, 60),
            "slime" => species(16.0, 4.0, 0.0, 0.25, Melee, 20),
            "magma_cube" => species(16.0, 6.0, 12.0, 0.25, Melee, 20),
            "blaze" => species(20.0, 5.0, 0.0, 0.23, Ranged, 60),
            "breeze" => species(30.0, 1.0, 0.0, 0.4, Ranged, 30),
            "ghast" => species(10.0, 12.0, 0.0, 0.25, Ranged, 60),
            "phantom" => species(20.0, 2.0, 0.0, 0.35, Melee, 160),
            "vex" => armed("iron_sword", species(14.0, 4.0, 0.0, 0.35, Melee, 40)),
            "vindicator" => armed("iron_axe", species(24.0, 5.0, 0.0, 0.35, Melee, 20)),
            "evoker" => species(24.0, 6.0, 0.0, 0.3, Ranged, 100),
            "illusioner" => armed("bow", species(32.0, 4.0, 0.0, 0.3, Ranged, 40)),
            "pillager" => armed("crossbow", species(24.0, 4.0, 0.0, 0.35, Ranged, 60)),
            "ravager" => species(100.0, 12.0, 0.0, 0.3, Melee, 40),
            "piglin" => armed("golden_sword", species(16.0, 5.0, 0.0, 0.35, Melee, 20)),
            "piglin_brute" => armed("golden_axe", species(50.0, 7.0, 0.0, 0.35, Melee, 20)),
            "hoglin" | "zoglin" => species(40.0, 6.0, 0.0, 0.3, Melee, 40),
            "guardian" => species(30.0, 6.0, 0.0, 0.25, Ranged, 90),
            "elder_guardian" => species(80.0, 8.0, 0.0, 0.25, Ranged, 70),
            "shulker" => species(30.0, 4.0, 0.0, 0.0, Ranged, 65),
            "giant" => species(100.0, 0.0, 0.0, 0.0, Melee, 20),
            "iron_golem" => species(100.0, 15.0, 0.0, 0.25, Melee, 20),
            "wolf" => species(8.0, 4.0, 0.0, 0.3, Melee, 20),
            "polar_bear" => species(30.0, 6.0, 0.0, 0.25, Melee, 20),
            "bee" => species(10.0, 2.0, 0.0, 0.3, Melee, 20),
            "warden" => species(500.0, 30.0, 0.0, 0.3, Melee, 18),
            "wither" => species(300.0, 8.0, 4.0, 0.35, Ranged, 40),
            "ender_dragon" => species(200.0, 10.0, 0.0, 0.4, Melee, 100),
            _ => return None,
        })
    }
}
