//! How a new world is set up.

use serde::{Deserialize, Serialize};

use crate::config::any_case;
use crate::json::whole;

/// The game rules and the state in which a new world starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// What the game's list of worlds shows.
    pub name: String,
    /// In ticks; 6,000 is noon.
    #[serde(deserialize_with = "whole")]
    pub time_of_day: u32,
    /// Whether day and night follow each other.
    pub advance_time: bool,
    /// The weather when it is first opened.
    #[serde(deserialize_with = "any_case")]
    pub weather: Weather,
    /// How hard its mobs hit.
    #[serde(deserialize_with = "any_case")]
    pub difficulty: Difficulty,
    /// Whether players keep their items when they die.
    pub keep_inventory: bool,
    /// Whether mobs appear by themselves in the dark.
    pub spawn_mobs: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            name: "Dungeon".to_owned(),
            time_of_day: 6000,
            advance_time: false,
            weather: Weather::Clear,
            difficulty: Difficulty::Normal,
            keep_inventory: false,
            spawn_mobs: true,
        }
    }
}

/// What falls from a world's sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    /// Nothing falls.
    Clear,
    /// Rain, or snow where it is cold.
    Rain,
    /// Rain with lightning, dark enough for mobs to spawn by day.
    Thunder,
}

/// In the order of the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Hostile mobs vanish, a boss too.
    Peaceful,
    /// Mobs do about half of their damage.
    Easy,
    /// Mobs do their stated damage.
    Normal,
    /// Mobs do one and a half times their damage.
    Hard,
}

impl Difficulty {
    pub(crate) const NAMES: &[(&str, Difficulty)] = &[
        ("peaceful", Difficulty::Peaceful),
        ("easy", Difficulty::Easy),
        ("normal", Difficulty::Normal),
        ("hard", Difficulty::Hard),
    ];

    pub(crate) fn name(self) -> &'static str {
        Difficulty::NAMES[self as usize].0
    }
}
