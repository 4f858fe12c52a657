//! How block states turn. The rules go by property names, so they hold for modded blocks too.

use std::borrow::Cow;

use super::{BlockState, facts};
use crate::geometry::{Facing, Rotation};

impl BlockState {
    pub fn turned(&self, rotation: Rotation) -> BlockState {
        if rotation == Rotation::NONE {
            return self.clone();
        }
        // An omitted property means its default, which turns as well.
        let defaults: Vec<_> = facts::block(self.id()).into_iter().flat_map(facts::Block::defaults).collect();
        let omitted = defaults.iter().filter(|(key, _)| self.get(key).is_none());
        let mut turned: Vec<_> = omitted.map(|(key, value)| turn_property(key, value, rotation)).collect();
        turned.retain(|(key, value)| !defaults.contains(&(key, value)));
        turned.extend(self.properties().map(|(key, value)| turn_property(key, value, rotation)));
        BlockState::new(self.id(), turned.iter().map(|(key, value)| (*key, value.as_ref())))
    }
}

fn turn_property<'a>(key: &'a str, value: &'a str, rotation: Rotation) -> (&'a str, Cow<'a, str>) {
    let is_odd = rotation.quarter_turns() % 2 == 1;
    let value = match (key, value) {
        (_, "x") if is_odd && key.ends_with("axis") => "z".into(),
        (_, "z") if is_odd && key.ends_with("axis") => "x".into(),
        ("rotation", _) if let Ok(sixteenths @ 0..16) = value.parse::<usize>() => {
            ((sixteenths + 4 * rotation.quarter_turns()) % 16).to_string().into()
        }
        _ if value.split('_').any(|word| Facing::from_word(word).is_some()) => {
            let mut words: Vec<&str> = value.split('_').map(|word| turn_word(word, rotation)).collect();
            // A rail names its ends in a fixed order: north_east, never east_north.
            if key == "shape" {
                words.sort_by_key(|word| ["north", "south", "east", "west"].iter().position(|end| end == word));
            }
            words.join("_").into()
        }
        _ => value.into(),
    };
    (turn_word(key, rotation), value)
}

fn turn_word(word: &str, rotation: Rotation) -> &str {
    Facing::from_word(word).map_or(word, |facing| rotation.facing(facing).word())
}
