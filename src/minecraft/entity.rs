//! Entities, and how their data follows a room that turns and moves.

use super::command::CommandEdit;
use super::namespaced;
use super::nbt::{Compound, Fields, Value, doubles, int_array};
use super::pointer::{self, PointerShift, Reference, TILE};
use super::turn::{BY_NUMBER, turn_numbered, turn_state};
use crate::geometry::{Bounds, Facing, Pos, Pose, Rotation};

/// A mob, frame or the like. `data` holds neither the id nor the position, always a `Rotation`, and
/// never a UUID: the game gives each copy its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Such as `minecraft:zombie`.
    pub id: String,
    /// The exact position of its feet.
    pub pos: [f64; 3],
    /// Its other fields, in the spelling of its volume's version.
    pub data: Compound,
}

/// Directions in the order of the numbers that paintings have for them.
const BY_PAINTING_NUMBER: [Facing; 4] = [Facing::South, Facing::West, Facing::North, Facing::East];

impl Entity {
    /// Takes the id, the position and every UUID of its own out of `data`.
    pub fn new(id: &str, pos: [f64; 3], mut data: Compound) -> Entity {
        data.retain(|key, _| !matches!(key.as_str(), "id" | "Id" | "Pos"));
        with_passengers(&mut data, &mut |data| {
            data.retain(|key, _| !matches!(key.as_str(), "UUID" | "UUIDMost" | "UUIDLeast"));
            turn_yaw(data, Rotation::NONE);
        });
        Entity { id: namespaced(id), pos, data }
    }

    /// Where and how it ends up when its room is placed.
    pub fn placed(&self, pose: Pose) -> Entity {
        let mut data = self.data.clone();
        PointerShift::with_room(pose).apply(&mut data);
        if pose.rotation != Rotation::NONE {
            CommandEdit::turning(pose.rotation).for_entity().commands_in(&mut data);
        }
        with_passengers(&mut data, &mut |data| {
            let id = data.text("id").map_or_else(|| self.id.clone(), namespaced);
            turn(&id, data, pose.rotation);
            if let Some(point) = data.point("Pos") {
                data.set("Pos", doubles(pose.point(point)));
            }
        });
        Entity { id: self.id.clone(), pos: pose.point(self.pos), data }
    }

    /// Makes the positions in its data count from the corner of `frame`, as `pos` must already.
    pub fn rebase_data(&mut self, frame: Bounds) {
        PointerShift::out_of(frame).apply(&mut self.data);
        with_passengers(&mut self.data, &mut |data| {
            // The game seats a passenger itself, once it is in the right chunk.
            if data.contains_key("Pos") {
                data.set("Pos", doubles(self.pos));
            }
        });
        // Not every file says where it was copied from, and the game drops what hangs far from its
        // block.
        if self.tile().is_some_and(|tile| tile.manhattan(Pos::containing(self.pos)) > 6) {
            let tile = self.tile_from_position();
            match self.data.get_mut("block_pos") {
                Some(array) => *array = int_array(tile),
                None => self.data.set_cell_at(TILE, tile),
            }
        }
    }

    /// A copy that counts from the corner of `frame`. It is kept inside, since FAWE may drop every
    /// entity otherwise.
    pub fn within(&self, frame: Bounds) -> Entity {
        let corner = frame.min.corner();
        let size = frame.size.corner();
        let pos = std::array::from_fn(|axis| {
            (self.pos[axis] - corner[axis]).clamp(0.0, size[axis] - 1.0 / 1024.0)
        });
        let mut entity = Entity { pos, ..self.clone() };
        entity.rebase_data(frame);
        entity
    }

    /// Says that the blocks within `area` that its data names are in a dimension.
    pub fn set_dimension(&mut self, area: Bounds, dimension: &str) {
        PointerShift { from: area, pose: Pose::shift(Pos::ZERO), dimension: Some(dimension) }
            .apply(&mut self.data);
    }

    /// The positions and maps that its data names.
    pub fn references(&self) -> Vec<Reference> {
        pointer::references(&mut self.data.clone())
    }

    /// For a frame or painting whose data still counts from the world that it was copied from:
    /// where the corner that `pos` counts from was in that world.
    pub fn source_corner(&self) -> Option<Pos> {
        self.tile().map(|tile| tile - self.tile_from_position())
    }

    /// The cell in which a frame or painting hangs.
    pub fn tile(&self) -> Option<Pos> {
        self.data.cell("block_pos").or_else(|| self.data.cell_at(TILE))
    }

    /// A painting's centre is half a block above and to the left of its tile's when its sides are
    /// even.
    fn tile_from_position(&self) -> Pos {
        let number = self.data.int("facing").or_else(|| self.data.int("Facing"));
        let Some(number) = number.filter(|_| self.id == "minecraft:painting") else {
            return Pos::containing(self.pos);
        };
        let left = Rotation::ALL[3].facing(BY_PAINTING_NUMBER[number.rem_euclid(4) as usize]);
        let bias = (left.step() + Pos::UP).corner();
        Pos::containing(std::array::from_fn(|axis| self.pos[axis] - bias[axis] / 4.0))
    }
}

/// Changes an entity's data, and that of all who ride it.
pub(super) fn with_passengers(data: &mut Compound, change: &mut impl FnMut(&mut Compound)) {
    change(data);
    data.compounds_mut("Passengers").for_each(|passenger| with_passengers(passenger, change));
}

/// Whether an entity keeps looking the way in which it was made, so that its yaw is a part of the
/// build.
pub(super) fn shows_direction(id: &str, data: &Compound) -> bool {
    let is_still = ["armor_stand", "_display", "mannequin", "boat", "_raft"]
        .iter()
        .any(|ending| id.ends_with(ending));
    is_still || data.int("NoAI").is_some_and(|flag| flag != 0)
}

/// Turns an entity and its riders as a command or a spawner states them. `id` is empty if the data
/// has it, or if it is not known. A missing `Rotation` is added only where it shows.
pub(super) fn turn_stated(id: &str, data: &mut Compound, rotation: Rotation) {
    with_passengers(data, &mut |data| {
        let id = data.text("id").map_or_else(|| id.to_owned(), namespaced);
        let keeps_yaw =
            data.contains_key("Rotation") || !id.is_empty() && shows_direction(&id, data);
        turn(&id, data, rotation);
        if !keeps_yaw {
            data.remove("Rotation");
        }
    });
}

/// Turns the entities that a spawner of any kind or version makes.
pub(super) fn turn_spawned(spawner: &mut Compound, rotation: Rotation) {
    fn search(value: &mut Value, rotation: Rotation) {
        match value {
            Value::Compound(entity) if entity.contains_key("id") => {
                turn_stated("", entity, rotation)
            }
            Value::Compound(fields) => {
                fields.values_mut().for_each(|inner| search(inner, rotation))
            }
            Value::List(items) => items.iter_mut().for_each(|item| search(item, rotation)),
            _ => {}
        }
    }
    for key in ["SpawnData", "SpawnPotentials", "spawn_data", "normal_config", "ominous_config"] {
        spawner.get_mut(key).into_iter().for_each(|value| search(value, rotation));
    }
}

/// Turns the way that one entity looks, moves and hangs.
fn turn(id: &str, data: &mut Compound, rotation: Rotation) {
    if rotation == Rotation::NONE {
        return;
    }
    turn_yaw(data, rotation);
    // A fireball had the last two before 1.21.
    for key in ["Motion", "power", "direction"] {
        if let Some(vector) = data.point(key) {
            data.set(key, doubles(rotation.point(vector, Pos::ZERO)));
        }
    }
    if let Some((x, z)) = data.float("PushX").zip(data.float("PushZ")) {
        let [x, _, z] = rotation.point([x, 0.0, z], Pos::ZERO);
        data.set("PushX", x);
        data.set("PushZ", z);
    }
    match id {
        "minecraft:painting" => {
            turn_numbered(data, "facing", &BY_PAINTING_NUMBER, rotation);
            turn_numbered(data, "Facing", &BY_PAINTING_NUMBER, rotation);
        }
        "minecraft:item_frame" | "minecraft:glow_item_frame" => {
            turn_numbered(data, "Facing", &BY_NUMBER, rotation);
            turn_framed_item(data, rotation);
        }
        "minecraft:shulker" => turn_numbered(data, "AttachFace", &BY_NUMBER, rotation),
        "minecraft:falling_block" => turn_state(data, "BlockState", rotation),
        "minecraft:spawner_minecart" => turn_spawned(data, rotation),
        _ => {}
    }
}

fn turn_yaw(data: &mut Compound, rotation: Rotation) {
    let angle =
        |index: usize| data.list("Rotation").get(index).and_then(Value::as_f64).unwrap_or(0.0);
    let yaw = if rotation == Rotation::NONE {
        angle(0)
    } else {
        (angle(0) + f64::from(rotation.degrees())) % 360.0
    };
    data.set(
        "Rotation",
        Value::List(vec![Value::Float(yaw as f32), Value::Float(angle(1) as f32)]),
    );
}

/// A frame on a floor or ceiling has no sideways facing to turn, so its item turns instead.
fn turn_framed_item(data: &mut Compound, rotation: Rotation) {
    let direction = match data.int("Facing") {
        Some(0) => -1,
        Some(1) => 1,
        _ => return,
    };
    let Some(item) = data.compound("Item") else { return };
    let steps_in_a_circle =
        if item.text("id").is_some_and(|id| id.ends_with("filled_map")) { 4 } else { 8 };
    let steps = direction * rotation.quarter_turns() as i32 * steps_in_a_circle / 4;
    let turned = (data.int("ItemRotation").unwrap_or(0) % 8 + steps).rem_euclid(steps_in_a_circle);
    data.set("ItemRotation", turned as i8);
}
