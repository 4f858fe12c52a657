//! How a new world is set up.

use serde::{Deserialize, Serialize};

use crate::config::any_case;
use crate::json::whole;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// What the game's list of worlds shows.
    pub name: String,
    /// In ticks; 6,000 is noon.
    #[serde(deserialize_with = "whole")]
    pub time_of_day: u32,
    pub advance_time: bool,
    #[serde(deserialize_with = "any_case")]
    pub weather: Weather,
    #[serde(deserialize_with = "any_case")]
    pub difficulty: Difficulty,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    Clear,
    Rain,
    Thunder,
}

/// In the order of the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Peaceful,
    Easy,
    Normal,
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
