//! As much of the grammar of commands as it takes to find their positions, directions and block
//! states.

mod data;
mod places;

use super::syntax::{Coordinate, is_uuid, split};
use super::{CommandEdit, TurnObstacle};
use crate::geometry::{Pos, Rotation};
use crate::minecraft::{BlockState, Item, entity, namespaced};

const FIXED_PLACE: TurnObstacle = "names a fixed place, which stays where it is";
const UNKNOWN_COORDINATES: TurnObstacle =
    "has coordinates whose meaning is not known, so they do not turn";
const OWN_DIRECTION: TurnObstacle = "uses `^` with no direction of its own, so it does not turn";
const SELECTOR_BOX: TurnObstacle =
    "selects with `dx` and `dz`, whose box lies one block off once it is turned";
const SELECTOR_YAW: TurnObstacle = "selects by `y_rotation`, which does not turn";
const CORNER: TurnObstacle = "depends on a block's north-west corner, which does not turn";
const FUNCTION: TurnObstacle =
    "runs a function or places a structure, whose own coordinates do not turn";
const NAMED_MOB: TurnObstacle = "names an entity by its UUID, which no copy of the room keeps";
const PART_OF_DIRECTION: TurnObstacle =
    "reads or sets a part of a position or direction, which does not turn";

/// The paths to one horizontal part of an entity's or a structure block's data.
#[rustfmt::skip]
const HORIZONTAL_PATHS: &[&str] = &[
    "Motion[0]", "Motion[2]", "Pos[0]", "Pos[2]", "Rotation[0]", "power[0]", "power[2]", "PushX", "PushZ", "posX", "posZ",
];

impl CommandEdit {
    /// Rewrites one command, and gives the first thing in it that could not be.
    pub(super) fn command(self, text: &mut String) -> Option<TurnObstacle> {
        let words = split(text);
        let mut cursor =
            ArgumentCursor { edit: self, words: words.clone(), next: 0, obstacle: None };
        cursor.command();
        if cursor.words != words {
            *text = cursor.words.join(" ");
        }
        cursor.obstacle
    }
}

/// Whether a path names one field that `turn` can rewrite by itself.
fn is_plain_key(path: &str) -> bool {
    path != "id"
        && !HORIZONTAL_PATHS.contains(&path)
        && path.chars().all(|letter| letter.is_alphabetic() || letter == '_')
}

/// Whether a position names a block or an exact point. A command runs from the centre of its block.
#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Block,
    Point,
}

/// A place among a command's arguments, which are rewritten as they are passed.
struct ArgumentCursor {
    edit: CommandEdit,
    words: Vec<String>,
    next: usize,
    obstacle: Option<TurnObstacle>,
}

impl ArgumentCursor {
    fn command(&mut self) {
        let mut name = self.name();
        while name == "execute" || name == "return" && self.peek(0) == "run" {
            self.clauses();
            name = self.name();
        }
        match name.as_str() {
            "say" | "me" | "teammsg" | "tm" => self.next = self.words.len(),
            "tellraw" | "title" | "msg" | "tell" | "w" => {
                self.argument();
                if name == "tellraw" && self.next < self.words.len() {
                    let text = self.words.split_off(self.next).join(" ");
                    self.words.push(text);
                    self.nested_commands();
                }
                self.next = self.words.len();
            }
            "function" | "schedule" | "place" => self.cannot(FUNCTION),
            "setblock" => {
                self.position(Precision::Block);
                self.block(BlockState::turned);
            }
            "fill" | "fillbiome" => {
                self.corners();
                self.block(BlockState::turned);
                self.filter();
            }
            "clone" => {
                self.box_and_corner();
                self.filter();
            }
            "tp" | "teleport" => self.teleport(),
            "summon" => {
                let id = namespaced(&self.take());
                self.summon(&id);
            }
            "particle" => self.particle(),
            "playsound" => {
                (0..3).for_each(|_| self.argument());
                self.position(Precision::Point);
            }
            "spawnpoint" | "setworldspawn" => {
                (0..usize::from(name == "spawnpoint")).for_each(|_| self.argument());
                self.position(Precision::Block);
                self.yaw();
            }
            "rotate" => {
                self.argument();
                self.direction();
            }
            "spreadplayers" => self.column(),
            "forceload" => {
                self.next += 1;
                (0..2).for_each(|_| self.column());
            }
            _ => {}
        }
        while self.next < self.words.len() {
            self.argument();
        }
    }

    fn name(&mut self) -> String {
        self.take().trim_start_matches('/').trim_start_matches("minecraft:").to_owned()
    }

    /// The clauses of `execute`, up to and with `run`.
    fn clauses(&mut self) {
        while self.next < self.words.len() {
            match (self.peek(0), self.peek(1)) {
                ("run", _) => return self.next += 1,
                ("at", _) | ("positioned", "as" | "over") | ("in", _) => {
                    self.edit.has_direction |= self.take() == "at";
                    self.edit.source = None;
                    self.edit.is_centred = false;
                }
                ("positioned", _) => {
                    self.next += 1;
                    let offset = self.position(Precision::Point).flatten();
                    self.edit.source = None;
                    self.edit.is_centred &=
                        offset.is_some_and(|[x, _, z]| x.fract() == 0.0 && z.fract() == 0.0);
                }
                ("rotated", _) | ("facing", _) => {
                    self.next += usize::from(self.peek(0) == "rotated");
                    self.edit.has_direction |= !self.peek(0).starts_with('~');
                    self.direction();
                }
                ("align", axes) if axes.contains(['x', 'z']) => {
                    self.cannot(CORNER);
                    self.next += 2;
                }
                ("if" | "unless", "function") => {
                    self.cannot(FUNCTION);
                    self.next += 3;
                }
                ("if" | "unless", "block") => {
                    self.next += 2;
                    self.position(Precision::Block);
                    self.block(BlockState::with_written_turned);
                }
                ("if" | "unless", "blocks") => {
                    self.next += 2;
                    self.box_and_corner();
                }
                _ => self.argument(),
            }
        }
    }

    fn teleport(&mut self) {
        if self.coordinates::<3>(0).is_none() {
            self.argument();
        }
        if self.position(Precision::Point).is_some() {
            self.direction();
        }
    }

    fn particle(&mut self) {
        // Before 1.20.5, a particle's settings were arguments of their own.
        self.next += 1 + match self.peek(0).trim_start_matches("minecraft:") {
            "dust" => 4,
            "dust_color_transition" => 7,
            "block" | "block_marker" | "falling_dust" | "item" | "sculk_charge" | "shriek" => 1,
            _ => 0,
        };
        self.position(Precision::Point);
        // With a count of 0, the spread is a direction instead.
        if let Some([Coordinate::Fixed(x), _, Coordinate::Fixed(z)]) = self.coordinates(0) {
            let [x, _, z] = self
                .turned([x, 0.0, z])
                .map(|part| if self.peek(4) == "0" { part } else { part.abs() });
            if self.edit.rotation != Rotation::NONE {
                self.words[self.next] = (x + 0.0).to_string();
                self.words[self.next + 2] = (z + 0.0).to_string();
            }
            self.next += 3;
        }
    }

    /// An argument of a command whose grammar is not known here.
    fn argument(&mut self) {
        let word = self.peek(0).to_owned();
        if matches!(
            word.as_str(),
            "block" | "biome" | "loaded" | "insert" | "mine" | "at" | "spawn"
        ) {
            self.next += 1;
            self.position(if matches!(word.as_str(), "at" | "spawn") {
                Precision::Point
            } else {
                Precision::Block
            });
        } else if word.starts_with('@') {
            self.selector();
        } else if word.starts_with('{') {
            self.data(|data, rotation| entity::turn_stated("", data, rotation));
        } else if self.peek(1) == "set" && self.peek(2) == "value" && is_plain_key(&word) {
            self.assignment(&word);
        } else if !word.starts_with(['~', '^']) || self.position(Precision::Point).is_none() {
            // `attribute` names its modifiers by UUIDs too.
            if is_uuid(&word)
                && !self.words[..self.next].iter().any(|earlier| earlier == "modifier")
            {
                self.cannot(NAMED_MOB);
            } else if HORIZONTAL_PATHS.contains(&word.as_str()) {
                self.cannot(PART_OF_DIRECTION);
            } else if word.ends_with([']', '}']) {
                word.parse()
                    .into_iter()
                    .for_each(|item: Item| self.check_places(&mut item.into_fields()));
                self.nested_commands();
            }
            if matches!(
                Coordinate::parse(&word),
                Some(Coordinate::Relative(_) | Coordinate::Local(_))
            ) {
                self.cannot(UNKNOWN_COORDINATES);
            }
            self.next += 1;
        }
    }

    fn coordinates<const N: usize>(&self, ahead: usize) -> Option<[Coordinate; N]> {
        let parts: Option<Vec<_>> =
            (0..N).map(|index| Coordinate::parse(self.peek(ahead + index))).collect();
        parts?.try_into().ok()
    }

    fn turned(&self, vector: [f64; 3]) -> [f64; 3] {
        self.edit.rotation.point(vector, Pos::ZERO)
    }

    /// Empty past the end.
    fn peek(&self, ahead: usize) -> &str {
        self.words.get(self.next + ahead).map_or("", String::as_str)
    }

    fn take(&mut self) -> String {
        let word = self.peek(0).to_owned();
        self.next += 1;
        word
    }

    fn cannot(&mut self, obstacle: TurnObstacle) {
        self.obstacle.get_or_insert(obstacle);
    }

    fn cannot_with<T>(&mut self, obstacle: TurnObstacle) -> Option<T> {
        self.cannot(obstacle);
        None
    }
}
