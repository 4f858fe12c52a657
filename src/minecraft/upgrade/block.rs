//! Block states.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{BlockState, facts};

const WALL_HEIGHTS: Since = 2503;
pub const JIGSAW_ORIENTATION: Since = 2518;
const WIRE_SHOWS_ITS_REACH: Since = 2531;
const CAULDRON_SPLIT: Since = 2679;
const HEART_IS_ACTIVE: Since = 4173;
const HEART_HAS_STATE: Since = 4294;

const SIDES: [&str; 4] = ["north", "east", "south", "west"];

impl Conversion {
    pub fn block_state(&self, state: &BlockState) -> ConversionResult<BlockState> {
        if !state.is_vanilla() {
            return Ok(state.clone());
        }
        let Some(id) = self.or_drop(self.block_id(state.id()))? else {
            return Ok(BlockState::air());
        };
        let renamed = BlockState::new(&id, state.properties());
        self.fit_properties(self.reshape(renamed), state)
    }

    /// Rewrites a field that holds a state as a compound.
    pub fn state_field(&self, data: &mut Compound, key: &str) -> ConversionResult {
        if let Some(state) = data.get(key).and_then(BlockState::from_nbt) {
            data.set(key, Value::Compound(self.block_state(&state)?.to_nbt(self.to)));
        }
        Ok(())
    }

    /// Rewrites a state in the notation of commands. Tags, and any NBT that follows the state, stay
    /// as they are.
    pub fn state_text(&self, value: &mut Value) -> ConversionResult {
        let Value::String(text) = value else { return Ok(()) };
        let (head, rest) = text.split_at(text.find('{').unwrap_or(text.len()));
        if let Ok(state) = BlockState::parse(head) {
            *text = format!("{}{rest}", self.block_state(&state)?);
        }
        Ok(())
    }

    fn reshape(&self, state: BlockState) -> BlockState {
        match state.name() {
            name if name.ends_with("_wall") && self.reaches(WALL_HEIGHTS) => {
                let with_height = |(key, value)| match value {
                    "true" if SIDES.contains(&key) => (key, "low"),
                    "false" if SIDES.contains(&key) => (key, "none"),
                    _ => (key, value),
                };
                BlockState::new(state.id(), state.properties().map(with_height))
            }
            "jigsaw" if self.reaches(JIGSAW_ORIENTATION) && state.get("orientation").is_none() => {
                let orientation = match state.get("facing") {
                    None if !self.crosses(JIGSAW_ORIENTATION) => return state,
                    None | Some("up") => "up_north".to_owned(),
                    Some("down") => "down_south".to_owned(),
                    Some(side) => format!("{side}_up"),
                };
                without(&state, "facing").with("orientation", &orientation)
            }
            "redstone_wire" if self.crosses(WIRE_SHOWS_ITS_REACH) => extend_wire(&state),
            "cauldron" if self.reaches(CAULDRON_SPLIT) => match state.get("level") {
                None | Some("0") => without(&state, "level"),
                Some(level) => BlockState::new("water_cauldron", [("level", level)]),
            },
            "creaking_heart" => self.creaking_heart(state),
            "torchflower_crop" if self.reaches(3463) && state.get("age") == Some("2") => {
                BlockState::new("torchflower", [])
            }
            _ => state,
        }
    }

    fn creaking_heart(&self, mut state: BlockState) -> BlockState {
        if let Some(creaking) = state.get("creaking").filter(|_| self.reaches(HEART_IS_ACTIVE)) {
            state = without(&state, "creaking")
                .with("active", if creaking == "disabled" { "false" } else { "true" });
        }
        if let Some(active) = state.get("active").filter(|_| self.reaches(HEART_HAS_STATE)) {
            let heart = if active == "true" { "awake" } else { "uprooted" };
            state = without(&state, "active").with("creaking_heart_state", heart);
        }
        state
    }

    /// Leaves out a property that the target lacks. Only one that a later version has, and that is
    /// not at its default, is refused.
    fn fit_properties(
        &self,
        state: BlockState,
        original: &BlockState,
    ) -> ConversionResult<BlockState> {
        let Some(block) =
            facts::block_in(state.id(), self.to).filter(|block| !block.allows(&state))
        else {
            return Ok(state);
        };
        let eras = || facts::block_eras(original.id()).chain(facts::block_eras(state.id()));
        let mut kept = Vec::new();
        for property @ (key, value) in state.properties() {
            let alone = BlockState::new(state.id(), [property]);
            let is_absent = block.properties().all(|known| known.key != key);
            if block.allows(&alone) {
                kept.push(property);
            } else if !(is_absent
                && eras().any(|era| era.defaults().any(|default| default == property)))
            {
                let later = eras().filter(|era| era.versions.start > self.to && era.allows(&alone));
                let needs = later.map(|era| era.versions.start).min();
                self.tolerate(ConversionError {
                    needs,
                    ..ConversionError::new(format!("`{}` has no `{key}={value}` there", state.id()))
                })?;
            }
        }
        Ok(BlockState::new(state.id(), kept))
    }
}

fn without(state: &BlockState, unwanted: &str) -> BlockState {
    BlockState::new(state.id(), state.properties().filter(|(key, _)| *key != unwanted))
}

/// Old wire powered both ends of its line, or all four sides if it joined nothing. New wire must
/// say so.
fn extend_wire(state: &BlockState) -> BlockState {
    let is_joined = |side: usize| state.get(SIDES[side % 4]).is_some_and(|value| value != "none");
    let reached =
        (0..4).filter(|side| !is_joined(*side) && !is_joined(side + 1) && !is_joined(side + 3));
    BlockState::new(state.id(), state.properties().chain(reached.map(|side| (SIDES[side], "side"))))
}
