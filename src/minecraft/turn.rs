//! How block states turn. The rules go by property names, so they hold for most modded blocks too.

use std::borrow::Cow;

use super::nbt::{Compound, Fields, Value};
use super::turn_rules::BUILT_IN;
use super::{BlockState, DataVersion, TurnRules, facts};
use crate::geometry::{Facing, Rotation};

/// Directions in the order of the game's numbers for them.
pub(super) const BY_NUMBER: [Facing; 6] =
    [Facing::Down, Facing::Up, Facing::North, Facing::South, Facing::West, Facing::East];

impl BlockState {
    /// The state in a room that is turned.
    pub fn turned(&self, rotation: Rotation) -> BlockState {
        self.turned_by(&TurnRules::default(), rotation)
    }

    /// The same, with a pack's own rules for mods' blocks on top of the built-in ones.
    pub fn turned_by(&self, rules: &TurnRules, rotation: Rotation) -> BlockState {
        if rotation == Rotation::NONE {
            return self.clone();
        }
        if self.is_vanilla() {
            return self.with_defaults_turned(rotation);
        }
        (0..rotation.quarter_turns()).fold(self.clone(), |before, _| {
            let by_name = before.with_written_turned(Rotation::ALL[1]);
            let mut by_rule = BUILT_IN.changes(&before).chain(rules.changes(&before)).peekable();
            match by_rule.peek() {
                Some(_) => BlockState::new(self.id(), by_name.properties().chain(by_rule)),
                None => by_name,
            }
        })
    }

    /// Turns only the properties that are written out, as suits a test for which any other may have
    /// any value.
    pub(super) fn with_written_turned(&self, rotation: Rotation) -> BlockState {
        let turned = Vec::from_iter(
            self.properties().map(|(key, value)| turn_property(key, value, rotation)),
        );
        BlockState::new(self.id(), turned.iter().map(|(key, value)| (*key, value.as_ref())))
    }

    fn with_defaults_turned(&self, rotation: Rotation) -> BlockState {
        // An omitted property means its default, which turns as well.
        let defaults: Vec<_> =
            facts::block(self.id()).into_iter().flat_map(facts::BlockFacts::defaults).collect();
        let omitted = defaults.iter().filter(|(key, _)| self.get(key).is_none());
        let mut turned: Vec<_> =
            omitted.map(|(key, value)| turn_property(key, value, rotation)).collect();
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
            let mut words: Vec<&str> =
                value.split('_').map(|word| turn_word(word, rotation)).collect();
            // A rail names its ends in a fixed order: north_east, never east_north.
            if key == "shape" {
                words.sort_by_key(|word| {
                    ["north", "south", "east", "west"].iter().position(|end| end == word)
                });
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

/// Turns a field that gives a direction by its place in `order`.
pub(super) fn turn_numbered(data: &mut Compound, key: &str, order: &[Facing], rotation: Rotation) {
    let Some(facing) = data.int(key).and_then(|number| order.get(number as usize)) else { return };
    let number =
        order.iter().position(|other| *other == rotation.facing(*facing)).unwrap_or_default();
    match data.get_mut(key) {
        Some(Value::Int(old)) => *old = number as i32,
        _ => data.set(key, number as i8),
    }
}

/// Turns a field that holds a block state.
pub(super) fn turn_state(data: &mut Compound, key: &str, rotation: Rotation) {
    let Some(value) = data.get_mut(key) else { return };
    let Some(state) = BlockState::from_nbt(value) else { return };
    let turned = state.turned(rotation);
    *value = match value {
        _ if turned == state => return,
        Value::Compound(entry) if entry.contains_key("Name") => {
            Value::Compound(turned.to_nbt(DataVersion::V1_13))
        }
        Value::Compound(_) => Value::Compound(turned.to_nbt(DataVersion::NEWEST)),
        _ => turned.as_str().into(),
    };
}
