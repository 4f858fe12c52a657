//! The arguments that are block states, NBT and selectors.

use super::{
    ArgumentCursor, FIXED_PLACE, NAMED_MOB, PART_OF_DIRECTION, Precision, SELECTOR_BOX,
    SELECTOR_YAW, UNKNOWN_COORDINATES,
};
use crate::geometry::Rotation;
use crate::minecraft::command::CommandEdit;
use crate::minecraft::command::syntax::each_nested_command;
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::pointer::{Purpose, Reference};
use crate::minecraft::{BlockEntity, BlockState, block_entity, entity, pointer, snbt};

impl ArgumentCursor {
    /// The test that ends `fill ... replace` and `clone ... filtered`.
    pub(super) fn filter(&mut self) {
        self.next += usize::from(self.peek(0) == "strict");
        if matches!(self.peek(0), "replace" | "filtered") {
            self.next += 1;
            self.block(BlockState::with_written_turned);
        }
    }

    /// A block or a tag of blocks, perhaps with properties and data.
    pub(super) fn block(&mut self, turn: fn(&BlockState, Rotation) -> BlockState) {
        let word = self.peek(0).to_owned();
        let (head, data) = word.split_at(word.find('{').unwrap_or(word.len()));
        let Ok(state) = BlockState::parse(head.trim_start_matches('#')) else {
            return self.next += 1;
        };
        let turned = turn(&state, self.edit.rotation);
        let id = head.split('[').next().unwrap_or(head);
        let head = if turned == state {
            head.to_owned()
        } else {
            format!("{id}{}", &turned.as_str()[turned.id().len()..])
        };
        let index = self.next;
        self.words[index] = data.to_owned();
        self.data(|data, rotation| {
            block_entity::turn(&BlockEntity::id_for(&state), data, rotation)
        });
        self.words[index].insert_str(0, &head);
    }

    /// The place and the data of `summon`. What shows which way it looks is given a `Rotation` if
    /// it has none.
    pub(super) fn summon(&mut self, id: &str) {
        let needs_data =
            entity::shows_direction(id, &Compound::new()) && self.edit.rotation != Rotation::NONE;
        if needs_data && self.next == self.words.len() {
            self.words.extend(["~"; 3].map(String::from));
        }
        self.position(Precision::Point);
        if needs_data && self.next == self.words.len() {
            self.words.push("{}".to_owned());
        }
        self.data(|data, rotation| {
            // The command's own position overrides this one.
            data.remove("Pos");
            entity::turn_stated(id, data, rotation);
        });
    }

    /// The `KEY set value VALUE` of `data modify`, which is rewritten as `{KEY:VALUE}` would be.
    pub(super) fn assignment(&mut self, key: &str) {
        self.next += 3;
        let index = self.next;
        let Some(value) = self.words.get_mut(index) else { return };
        *value = format!("{{{key}:{value}}}");
        self.data(|data, rotation| entity::turn_stated("", data, rotation));
        let field = &self.words[index];
        self.words[index] =
            field.get(key.len() + 2..field.len() - 1).unwrap_or_default().to_owned();
    }

    /// An entity's or a block's data, which is written anew only if `turn` changes it.
    pub(super) fn data(&mut self, turn: impl Fn(&mut Compound, Rotation)) {
        let word = self.peek(0);
        match snbt::parse(word) {
            Ok(mut data) => {
                // With no rotation, `turn` only takes out what the game ignores.
                turn(&mut data, Rotation::NONE);
                self.check_places(&mut data);
                let mut turned = data.clone();
                turn(&mut turned, self.edit.rotation);
                if turned != data {
                    self.words[self.next] = snbt::write(&turned);
                } else if self.edit.rotation == Rotation::NONE
                    && ["Facing", "posX", "posZ"].iter().any(|key| data.contains_key(*key))
                {
                    // These turn only if it is known whose they are, which a trial shows.
                    turn(&mut turned, Rotation::ALL[1]);
                    if turned == data && data.int("Facing").is_none_or(|facing| facing > 1) {
                        self.cannot(PART_OF_DIRECTION);
                    }
                }
            }
            Err(_)
                if ["Motion", "Rotation", "acing", "Pos"].iter().any(|key| word.contains(key)) =>
            {
                self.cannot(UNKNOWN_COORDINATES);
            }
            Err(_) => {}
        }
        self.nested_commands();
        self.next += 1;
    }

    /// Data has no `~`, so any place in it is fixed.
    pub(super) fn check_places(&mut self, data: &mut Compound) {
        for reference in pointer::references(data) {
            match reference {
                Reference::Pointer(Purpose::Tile, _) | Reference::Map(_) => {}
                Reference::Pointer(..) => self.cannot(FIXED_PLACE),
                Reference::LeashHolder => self.cannot(NAMED_MOB),
            }
        }
        if data.point("Pos").is_some() {
            self.cannot(FIXED_PLACE);
        }
    }

    /// Rewrites the commands within the next argument: those of command blocks that it makes, and
    /// of its click events.
    pub(super) fn nested_commands(&mut self) {
        let Some(word) = self.words.get_mut(self.next) else { return };
        let mut obstacle = None;
        let is_readable = each_nested_command(word, &mut |command, is_click| {
            let edit = if is_click {
                self.edit.for_entity()
            } else {
                CommandEdit::turning(self.edit.rotation)
            };
            obstacle = obstacle.or(edit.command(command));
        });
        self.obstacle =
            self.obstacle.or(obstacle).or((!is_readable).then_some(UNKNOWN_COORDINATES));
    }

    pub(super) fn selector(&mut self) {
        let word = self.take();
        let Some((kind, tests)) = word.strip_suffix(']').and_then(|word| word.split_once('['))
        else {
            return;
        };
        if tests.contains("UUID:") {
            self.cannot(NAMED_MOB);
        }
        // By itself, `x=0` is the usual way to keep a selector to one dimension.
        let measures = |test: &str| {
            let test = test.replace(' ', "");
            test != "distance=0.."
                && ["distance=", "dx=", "dy=", "dz=", "sort="]
                    .iter()
                    .any(|key| test.starts_with(key))
        };
        let uses_place = matches!(kind, "@p" | "@n") || tests.split(',').any(measures);
        let mut reach = [0.0; 3];
        let mut kept = Vec::new();
        for test in tests.split(',') {
            match test.split_once('=').map(|(key, value)| (key.trim(), value.trim().parse())) {
                Some(("dx", Ok(length))) => reach[0] = length,
                Some(("dz", Ok(length))) => reach[2] = length,
                other => {
                    match other {
                        Some(("x" | "y" | "z", _)) if uses_place => self.cannot(FIXED_PLACE),
                        Some(("y_rotation", _)) => self.cannot(SELECTOR_YAW),
                        _ => {}
                    }
                    kept.push(test.to_owned());
                }
            }
        }
        if reach != [0.0; 3] {
            self.cannot(SELECTOR_BOX);
            if self.edit.rotation != Rotation::NONE {
                let [x, _, z] = self.turned(reach);
                kept.push(format!("dx={},dz={}", x + 0.0, z + 0.0));
                self.words[self.next - 1] = format!("{kind}[{}]", kept.join(","));
            }
        }
    }
}
