//! As much of the grammar of commands as it takes to find their positions, directions and block states.

use super::syntax::{Coordinate, each_nested_command, is_uuid, relative, split};
use super::{CommandEdit, TurnObstacle};
use crate::geometry::{Pos, Rotation};
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::pointer::{self, Purpose, Reference};
use crate::minecraft::{BlockEntity, BlockState, Item, block_entity, entity, namespaced, snbt};

const FIXED_PLACE: TurnObstacle = "names a fixed place, which stays where it is";
const UNKNOWN_COORDINATES: TurnObstacle = "has coordinates whose meaning is not known, so they do not turn";
const OWN_DIRECTION: TurnObstacle = "uses `^` with no direction of its own, so it does not turn";
const SELECTOR_BOX: TurnObstacle = "selects with `dx` and `dz`, whose box lies one block off once it is turned";
const SELECTOR_YAW: TurnObstacle = "selects by `y_rotation`, which does not turn";
const CORNER: TurnObstacle = "depends on a block's north-west corner, which does not turn";
const FUNCTION: TurnObstacle = "runs a function or places a structure, whose own coordinates do not turn";
const NAMED_MOB: TurnObstacle = "names an entity by its UUID, which no copy of the room keeps";
const PART_OF_DIRECTION: TurnObstacle = "reads or sets a part of a position or direction, which does not turn";

/// The paths to one horizontal part of an entity's or a structure block's data.
#[rustfmt::skip]
const HORIZONTAL_PATHS: &[&str] = &[
    "Motion[0]", "Motion[2]", "Pos[0]", "Pos[2]", "Rotation[0]", "power[0]", "power[2]", "PushX", "PushZ", "posX", "posZ",
];

impl CommandEdit {
    /// Rewrites one command, and gives the first thing in it that could not be.
    pub(super) fn command(self, text: &mut String) -> Option<TurnObstacle> {
        let words = split(text);
        let mut cursor = ArgumentCursor { edit: self, words: words.clone(), next: 0, obstacle: None };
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
                    self.edit.is_centred &= offset.is_some_and(|[x, _, z]| x.fract() == 0.0 && z.fract() == 0.0);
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
            let [x, _, z] = self.turned([x, 0.0, z]).map(|part| if self.peek(4) == "0" { part } else { part.abs() });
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
        if matches!(word.as_str(), "block" | "biome" | "loaded" | "insert" | "mine" | "at" | "spawn") {
            self.next += 1;
            self.position(if matches!(word.as_str(), "at" | "spawn") { Precision::Point } else { Precision::Block });
        } else if word.starts_with('@') {
            self.selector();
        } else if word.starts_with('{') {
            self.data(|data, rotation| entity::turn_stated("", data, rotation));
        } else if self.peek(1) == "set" && self.peek(2) == "value" && is_plain_key(&word) {
            self.assignment(&word);
        } else if !word.starts_with(['~', '^']) || self.position(Precision::Point).is_none() {
            // `attribute` names its modifiers by UUIDs too.
            if is_uuid(&word) && !self.words[..self.next].iter().any(|earlier| earlier == "modifier") {
                self.cannot(NAMED_MOB);
            } else if HORIZONTAL_PATHS.contains(&word.as_str()) {
                self.cannot(PART_OF_DIRECTION);
            } else if word.ends_with([']', '}']) {
                word.parse().into_iter().for_each(|item: Item| self.check_places(&mut item.into_fields()));
                self.nested_commands();
            }
            if matches!(Coordinate::parse(&word), Some(Coordinate::Relative(_) | Coordinate::Local(_))) {
                self.cannot(UNKNOWN_COORDINATES);
            }
            self.next += 1;
        }
    }

    /// Passes a position, if one comes next. Gives its offset from the command once it is turned, if it has one.
    fn position(&mut self, precision: Precision) -> Option<Option<[f64; 3]>> {
        let mut parts = self.coordinates::<3>(0)?;
        self.make_relative(&mut parts, precision);
        let offset = match parts {
            [Coordinate::Relative(x), y, Coordinate::Relative(z)] => {
                // Half a block from the centre is an edge, which belongs to the block to its south or east.
                let is_block = precision == Precision::Block && self.edit.is_centred;
                let [x, z] = [x, z].map(|offset| if is_block { (offset + 0.5).floor() } else { offset });
                let [x, _, z] = self.turned([x, 0.0, z]);
                if self.edit.rotation != Rotation::NONE {
                    self.words[self.next] = relative(x);
                    self.words[self.next + 2] = relative(z);
                }
                match y {
                    Coordinate::Relative(y) => Some([x, y, z]),
                    _ => self.cannot_with(FIXED_PLACE),
                }
            }
            [Coordinate::Local(0.0), _, Coordinate::Local(0.0)] => None,
            [Coordinate::Local(_), ..] if self.edit.has_direction => None,
            [Coordinate::Local(_), ..] => self.cannot_with(OWN_DIRECTION),
            _ => self.cannot_with(FIXED_PLACE),
        };
        self.next += 3;
        Some(offset)
    }

    /// Writes a fixed place in the room as an offset from the block that runs the command.
    fn make_relative(&mut self, parts: &mut [Coordinate; 3], precision: Precision) {
        let Some((block, room)) = self.edit.source else { return };
        let centre = block.corner().map(|corner| corner + 0.5);
        let mut point = centre;
        for (axis, part) in parts.iter().enumerate() {
            // The game takes a whole x or z for the middle of its block.
            let is_centred = precision == Precision::Block || axis != 1 && !self.peek(axis).contains('.');
            match *part {
                Coordinate::Fixed(value) => point[axis] = value + if is_centred { 0.5 } else { 0.0 },
                Coordinate::Relative(offset) => point[axis] += offset,
                Coordinate::Local(_) => return,
            }
        }
        for (axis, part) in parts.iter_mut().enumerate() {
            if matches!(part, Coordinate::Fixed(_)) && room.grown(1).contains(Pos::containing(point)) {
                *part = Coordinate::Relative(point[axis] - centre[axis]);
                self.words[self.next + axis] = relative(point[axis] - centre[axis]);
            }
        }
    }

    /// The x and z of `spreadplayers` and `forceload`.
    fn column(&mut self) {
        match self.coordinates::<2>(0) {
            Some([Coordinate::Relative(x), Coordinate::Relative(z)]) => {
                let [x, _, z] = self.turned([x, 0.0, z]);
                self.words[self.next] = relative(x);
                self.words[self.next + 1] = relative(z);
            }
            Some(_) => self.cannot(FIXED_PLACE),
            None => return,
        }
        self.next += 2;
    }

    /// Passes two corners of a box, and rewrites both or neither. Gives their offsets, if they have them.
    fn corners(&mut self) -> Option<([f64; 3], [f64; 3])> {
        let start = self.next;
        let original = self.words.clone();
        let first = self.position(Precision::Block).flatten();
        let second = self.position(Precision::Block).flatten();
        let stays = |index: usize| {
            let is_fixed = matches!(Coordinate::parse(&self.words[index]), Some(Coordinate::Fixed(_)));
            // A fixed height does not keep a box from turning.
            is_fixed && (self.edit.source.is_some() || (index - start) % 3 != 1)
        };
        if (start..self.next).any(stays) {
            self.words = original;
            return None;
        }
        first.zip(second)
    }

    /// Passes the `from` or `to` of `clone`. A fixed place in a named dimension may not be in the room.
    fn dimension(&mut self, keyword: &str) {
        if self.peek(0) == keyword {
            self.next += 2;
            self.edit.source = None;
        }
    }

    /// Two corners of a box, and the least corner of a second box of that size. Once turned, another corner is least.
    fn box_and_corner(&mut self) {
        self.dimension("from");
        let corners = self.corners();
        self.dimension("to");
        let Some(((first, second), corner)) = corners.zip(self.position(Precision::Block).flatten()) else { return };
        let turned_reach: [f64; 3] = std::array::from_fn(|axis| (first[axis] - second[axis]).abs());
        let directions = self.turned([1.0, 1.0, 1.0]);
        for axis in [0, 2].into_iter().filter(|axis| directions[*axis] < 0.0) {
            self.words[self.next - 3 + axis] = relative(corner[axis] - turned_reach[axis]);
        }
    }

    /// Where something is to look: at a place, at an entity, or by two angles.
    fn direction(&mut self) {
        if self.peek(0) == "facing" {
            self.next += 1;
            self.position(Precision::Point);
        } else if self.coordinates::<2>(0).is_some() {
            self.yaw();
        }
    }

    /// Passes a yaw, and the pitch after it.
    fn yaw(&mut self) {
        if let Some([Coordinate::Fixed(yaw)]) = self.coordinates(0).filter(|_| self.edit.rotation != Rotation::NONE) {
            let turned = (yaw + f64::from(self.edit.rotation.degrees()) + 180.0).rem_euclid(360.0) - 180.0;
            self.words[self.next] = turned.to_string();
        }
        self.next += (0..2).take_while(|ahead| self.coordinates::<1>(*ahead).is_some()).count();
    }

    /// The test that ends `fill ... replace` and `clone ... filtered`.
    fn filter(&mut self) {
        self.next += usize::from(self.peek(0) == "strict");
        if matches!(self.peek(0), "replace" | "filtered") {
            self.next += 1;
            self.block(BlockState::with_written_turned);
        }
    }

    /// A block or a tag of blocks, perhaps with properties and data.
    fn block(&mut self, turn: fn(&BlockState, Rotation) -> BlockState) {
        let word = self.peek(0).to_owned();
        let (head, data) = word.split_at(word.find('{').unwrap_or(word.len()));
        let Ok(state) = BlockState::parse(head.trim_start_matches('#')) else { return self.next += 1 };
        let turned = turn(&state, self.edit.rotation);
        let id = head.split('[').next().unwrap_or(head);
        let head =
            if turned == state { head.to_owned() } else { format!("{id}{}", &turned.as_str()[turned.id().len()..]) };
        let index = self.next;
        self.words[index] = data.to_owned();
        self.data(|data, rotation| block_entity::turn(&BlockEntity::id_for(&state), data, rotation));
        self.words[index].insert_str(0, &head);
    }

    /// The place and the data of `summon`. What shows which way it looks is given a `Rotation` if it has none.
    fn summon(&mut self, id: &str) {
        let needs_data = entity::shows_direction(id, &Compound::new()) && self.edit.rotation != Rotation::NONE;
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
    fn assignment(&mut self, key: &str) {
        self.next += 3;
        let index = self.next;
        let Some(value) = self.words.get_mut(index) else { return };
        *value = format!("{{{key}:{value}}}");
        self.data(|data, rotation| entity::turn_stated("", data, rotation));
        let field = &self.words[index];
        self.words[index] = field.get(key.len() + 2..field.len() - 1).unwrap_or_default().to_owned();
    }

    /// An entity's or a block's data, which is written anew only if `turn` changes it.
    fn data(&mut self, turn: impl Fn(&mut Compound, Rotation)) {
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
            Err(_) if ["Motion", "Rotation", "acing", "Pos"].iter().any(|key| word.contains(key)) => {
                self.cannot(UNKNOWN_COORDINATES);
            }
            Err(_) => {}
        }
        self.nested_commands();
        self.next += 1;
    }

    /// Data has no `~`, so any place in it is fixed.
    fn check_places(&mut self, data: &mut Compound) {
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

    /// Rewrites the commands within the next argument: those of command blocks that it makes, and of its click events.
    fn nested_commands(&mut self) {
        let Some(word) = self.words.get_mut(self.next) else { return };
        let mut obstacle = None;
        let is_readable = each_nested_command(word, &mut |command, is_click| {
            let edit = if is_click { self.edit.for_entity() } else { CommandEdit::turning(self.edit.rotation) };
            obstacle = obstacle.or(edit.command(command));
        });
        self.obstacle = self.obstacle.or(obstacle).or((!is_readable).then_some(UNKNOWN_COORDINATES));
    }

    fn selector(&mut self) {
        let word = self.take();
        let Some((kind, tests)) = word.strip_suffix(']').and_then(|word| word.split_once('[')) else { return };
        if tests.contains("UUID:") {
            self.cannot(NAMED_MOB);
        }
        // By itself, `x=0` is the usual way to keep a selector to one dimension.
        let measures = |test: &str| {
            let test = test.replace(' ', "");
            test != "distance=0.."
                && ["distance=", "dx=", "dy=", "dz=", "sort="].iter().any(|key| test.starts_with(key))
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

    fn coordinates<const N: usize>(&self, ahead: usize) -> Option<[Coordinate; N]> {
        let parts: Option<Vec<_>> = (0..N).map(|index| Coordinate::parse(self.peek(ahead + index))).collect();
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
