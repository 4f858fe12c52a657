//! Commands in command blocks and on signs, and how their coordinates follow a room.
//!
//! Only as much of the game's grammar is known here as it takes to find positions, directions and block states.

use super::nbt::{Compound, Fields, Value};
use super::{BlockState, entity, namespaced, snbt};
use crate::geometry::{Bounds, Pos, Rotation};

/// Why a part of a command does not follow its room, as the end of "the command at ... ".
pub type Obstacle = &'static str;

const FIXED_PLACE: Obstacle = "names a fixed place, which stays where it is";
const UNKNOWN_COORDINATES: Obstacle = "has coordinates whose meaning is not known, so they do not turn";
const OWN_DIRECTION: Obstacle = "uses `^` with no direction of its own, so it does not turn";
const SELECTOR_BOX: Obstacle = "selects with `dx` and `dz`, whose box lies one block off once it is turned";
const SELECTOR_YAW: Obstacle = "selects by `y_rotation`, which does not turn";
const CORNER: Obstacle = "depends on a block's north-west corner, which does not turn";
const FUNCTION: Obstacle = "runs a function or places a structure, whose own coordinates do not turn";

/// What is done to commands.
#[derive(Clone, Copy)]
pub(super) struct Rewrite {
    rotation: Rotation,
    /// The block that runs the command and the box of its room, in the world where they were built. Fixed places in
    /// that box are then written from the block, so that they go wherever the room goes.
    source: Option<(Pos, Bounds)>,
}

impl Rewrite {
    pub fn turning(rotation: Rotation) -> Rewrite {
        Rewrite { rotation, source: None }
    }

    pub fn making_relative(block: Pos, room: Bounds) -> Rewrite {
        Rewrite { rotation: Rotation::NONE, source: Some((block, room)) }
    }

    /// Rewrites the command of a command block or minecart, or those of a sign. Gives the first thing that could not
    /// be rewritten; all else is.
    pub fn commands_in(self, data: &mut Compound) -> Option<Obstacle> {
        let mut obstacles = Vec::new();
        let mut rewrite = |text: &mut String| obstacles.extend(self.command(text));
        if let Some(Value::String(command)) = data.get_mut("Command") {
            rewrite(command);
        } else {
            data.values_mut().for_each(|text| each_clicked(text, &mut rewrite));
        }
        obstacles.into_iter().min()
    }

    fn command(self, text: &mut String) -> Option<Obstacle> {
        let words = split(text);
        let mut cursor = Cursor { rewrite: self, words: words.clone(), next: 0, has_direction: false, obstacle: None };
        cursor.command();
        if cursor.words != words {
            *text = cursor.words.join(" ");
        }
        cursor.obstacle
    }
}

/// Whether a sign's text may run a command.
pub(super) fn is_clickable(text: &Value) -> bool {
    match text {
        Value::String(words) => words.contains("run_command"),
        Value::List(parts) => parts.iter().any(is_clickable),
        Value::Compound(fields) => fields.values().any(is_clickable),
        _ => false,
    }
}

/// Visits the commands of click events, in text that is NBT or JSON.
fn each_clicked(text: &mut Value, visit: &mut impl FnMut(&mut String)) {
    fn in_json(json: &mut serde_json::Value, visit: &mut impl FnMut(&mut String)) {
        use serde_json::Value as Json;
        let is_event = json["action"] == "run_command";
        match json {
            Json::Object(event) if is_event => {
                if let Some(Json::String(command)) = event.get_mut("value") {
                    visit(command);
                }
            }
            Json::Object(fields) => fields.values_mut().for_each(|inner| in_json(inner, visit)),
            Json::Array(parts) => parts.iter_mut().for_each(|inner| in_json(inner, visit)),
            _ => {}
        }
    }
    match text {
        Value::Compound(event) if event.text("action") == Some("run_command") => {
            if let Some(Value::String(command)) = event.get_mut("command") {
                visit(command);
            }
        }
        Value::Compound(fields) => fields.values_mut().for_each(|inner| each_clicked(inner, visit)),
        Value::List(parts) => parts.iter_mut().for_each(|inner| each_clicked(inner, visit)),
        Value::String(source) if let Ok(original) = serde_json::from_str::<serde_json::Value>(source) => {
            let mut json = original.clone();
            in_json(&mut json, visit);
            if json != original {
                *source = json.to_string();
            }
        }
        _ => {}
    }
}

/// A command's arguments. Spaces within brackets or quotes part nothing.
fn split(command: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut depth = 0_usize;
    let mut quote = None;
    let mut is_escaped = false;
    for letter in command.trim().chars() {
        match (letter, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', Some(_)) => is_escaped = true,
            (_, Some(opener)) => quote = (letter != opener).then_some(opener),
            // An apostrophe in a plain word opens nothing.
            ('"' | '\'', None) if depth > 0 || words.last().is_some_and(String::is_empty) => quote = Some(letter),
            ('[' | '{', None) => depth += 1,
            (']' | '}', None) => depth = depth.saturating_sub(1),
            (' ', None) if depth == 0 => {
                words.push(String::new());
                continue;
            }
            _ => {}
        }
        words.last_mut().into_iter().for_each(|word| word.push(letter));
    }
    words
}

/// One of the three numbers of a position.
#[derive(Clone, Copy, PartialEq)]
enum Coordinate {
    Fixed(f64),
    /// With `~`: from where the command runs.
    Relative(f64),
    /// With `^`: to the left, up or ahead.
    Local(f64),
}

impl Coordinate {
    fn parse(word: &str) -> Option<Coordinate> {
        let number = |digits: &str| {
            let is_plain = digits.bytes().all(|letter| letter.is_ascii_digit() || b"-.".contains(&letter));
            digits.parse().ok().filter(|_| is_plain)
        };
        match word.split_at_checked(1)? {
            ("~", "") => Some(Coordinate::Relative(0.0)),
            ("^", "") => Some(Coordinate::Local(0.0)),
            ("~", digits) => number(digits).map(Coordinate::Relative),
            ("^", digits) => number(digits).map(Coordinate::Local),
            _ => number(word).map(Coordinate::Fixed),
        }
    }
}

fn relative(offset: f64) -> String {
    // Rounding hides the error of a subtraction, and adding zero the sign of a negative zero.
    let offset = (offset * 1e6).round() / 1e6 + 0.0;
    if offset == 0.0 { "~".to_owned() } else { format!("~{offset}") }
}

/// Whether a position names a block or an exact point. A command runs from the centre of its block.
#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Block,
    Point,
}

/// A place among a command's arguments, which are rewritten as they are passed.
struct Cursor {
    rewrite: Rewrite,
    words: Vec<String>,
    next: usize,
    /// Whether `execute` has given the command a direction that follows the room.
    has_direction: bool,
    obstacle: Option<Obstacle>,
}

impl Cursor {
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
                self.next = self.words.len();
            }
            "function" | "schedule" | "place" => self.cannot(FUNCTION),
            "setblock" => {
                self.position(Precision::Block);
                self.block(BlockState::turned);
            }
            "fill" | "fillbiome" => {
                self.position(Precision::Block);
                self.position(Precision::Block);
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
                self.position(Precision::Point);
                self.entity_data(&id);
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
                    self.has_direction |= self.take() == "at";
                    self.rewrite.source = None;
                }
                ("positioned", _) => {
                    self.next += 1;
                    self.position(Precision::Point);
                    self.rewrite.source = None;
                }
                ("rotated", _) | ("facing", _) => {
                    self.next += usize::from(self.peek(0) == "rotated");
                    self.has_direction |= !self.peek(0).starts_with('~');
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
            if self.rewrite.rotation != Rotation::NONE {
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
            self.entity_data("");
        } else if !word.starts_with(['~', '^']) || self.position(Precision::Point).is_none() {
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
                let [x, _, z] = self.turned([x, 0.0, z]);
                if self.rewrite.rotation != Rotation::NONE {
                    self.words[self.next] = relative(x);
                    self.words[self.next + 2] = relative(z);
                }
                match y {
                    Coordinate::Relative(y) => Some([x, y, z]),
                    _ => self.cannot_with(FIXED_PLACE),
                }
            }
            [Coordinate::Local(0.0), _, Coordinate::Local(0.0)] => None,
            [Coordinate::Local(_), ..] if self.has_direction => None,
            [Coordinate::Local(_), ..] => self.cannot_with(OWN_DIRECTION),
            _ => self.cannot_with(FIXED_PLACE),
        };
        self.next += 3;
        Some(offset)
    }

    /// Writes a fixed place in the room as an offset from the block that runs the command.
    fn make_relative(&mut self, parts: &mut [Coordinate; 3], precision: Precision) {
        let Some((block, room)) = self.rewrite.source else { return };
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

    /// Two corners of a box, and the least corner of a second box of that size. Once turned, another corner is least.
    fn box_and_corner(&mut self) {
        let [first, second, corner] = std::array::from_fn(|_| self.position(Precision::Block).flatten());
        let Some(((first, second), corner)) = first.zip(second).zip(corner) else { return };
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
        if let Some([Coordinate::Fixed(yaw)]) = self.coordinates(0).filter(|_| self.rewrite.rotation != Rotation::NONE)
        {
            let turned = (yaw + f64::from(self.rewrite.rotation.degrees()) + 180.0).rem_euclid(360.0) - 180.0;
            self.words[self.next] = turned.to_string();
        }
        self.next += (0..2).take_while(|ahead| self.coordinates::<1>(*ahead).is_some()).count();
    }

    /// The test that ends `fill ... replace` and `clone ... filtered`.
    fn filter(&mut self) {
        if matches!(self.peek(0), "replace" | "filtered") {
            self.next += 1;
            self.block(BlockState::with_written_turned);
        }
    }

    /// A block or a tag of blocks, perhaps with properties and data.
    fn block(&mut self, turn: fn(&BlockState, Rotation) -> BlockState) {
        let word = self.take();
        let (head, data) = word.split_at(word.find('{').unwrap_or(word.len()));
        if data.contains('~') {
            self.cannot(UNKNOWN_COORDINATES);
        }
        let Ok(state) = BlockState::parse(head.trim_start_matches('#')) else { return };
        let turned = turn(&state, self.rewrite.rotation);
        if turned != state {
            let id = head.split('[').next().unwrap_or(head);
            self.words[self.next - 1] = format!("{id}{}{data}", &turned.as_str()[turned.id().len()..]);
        }
    }

    /// The data of `summon` or `data merge`, which is written anew only if it says which way something faces or moves.
    fn entity_data(&mut self, id: &str) {
        let word = self.take();
        if word.contains('~') {
            self.cannot(UNKNOWN_COORDINATES);
        }
        if ["Motion", "Rotation", "acing", "AttachFace"].iter().any(|key| word.contains(key)) {
            let Ok(original) = snbt::parse(&word) else { return self.cannot(UNKNOWN_COORDINATES) };
            let mut data = original.clone();
            entity::turn(id, &mut data, self.rewrite.rotation);
            data.retain(|key, _| original.contains_key(key));
            if data != original {
                self.words[self.next - 1] = snbt::write(&data);
            }
        }
    }

    fn selector(&mut self) {
        let word = self.take();
        let Some((kind, tests)) = word.strip_suffix(']').and_then(|word| word.split_once('[')) else { return };
        let mut reach = [0.0; 3];
        let mut kept = Vec::new();
        for test in tests.split(',') {
            match test.split_once('=').map(|(key, value)| (key.trim(), value.trim().parse())) {
                Some(("dx", Ok(length))) => reach[0] = length,
                Some(("dz", Ok(length))) => reach[2] = length,
                other => {
                    match other {
                        Some(("x" | "y" | "z", _)) => self.cannot(FIXED_PLACE),
                        Some(("y_rotation", _)) => self.cannot(SELECTOR_YAW),
                        _ => {}
                    }
                    kept.push(test.to_owned());
                }
            }
        }
        if reach != [0.0; 3] {
            self.cannot(SELECTOR_BOX);
            if self.rewrite.rotation != Rotation::NONE {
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
        self.rewrite.rotation.point(vector, Pos::ZERO)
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

    fn cannot(&mut self, obstacle: Obstacle) {
        self.obstacle.get_or_insert(obstacle);
    }

    fn cannot_with<T>(&mut self, obstacle: Obstacle) -> Option<T> {
        self.cannot(obstacle);
        None
    }
}
