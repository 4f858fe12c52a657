//! Pointers: the positions that data holds at any depth, such as a leash's fence, a villager's bed
//! or the lodestone of a compass in a barrel.

use super::nbt::{Compound, Fields, Value, doubles, int_array};
use crate::geometry::{Bounds, Pos, Pose};

/// The dimension of a new world, and so of every pointer until a paste says otherwise.
pub(super) const OVERWORLD: &str = "minecraft:overworld";

/// The three fields that give the cell of a frame or painting before 1.21.5.
pub(super) const TILE: [&str; 3] = ["TileX", "TileY", "TileZ"];

/// Pointers that the game once spread over three fields.
const SPLIT: [([&str; 3], Purpose); 6] = [
    (TILE, Purpose::Tile),
    (["SleepingX", "SleepingY", "SleepingZ"], Purpose::Memory),
    (["HomePosX", "HomePosY", "HomePosZ"], Purpose::Memory),
    (["BoundX", "BoundY", "BoundZ"], Purpose::Memory),
    (["AX", "AY", "AZ"], Purpose::Memory),
    (["APX", "APY", "APZ"], Purpose::Tile),
];

/// What a pointer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// The cell in which an entity hangs or clings.
    Tile,
    /// The fence to which a mob is tied.
    Leash,
    /// A place that a mob knows, and finds again if it is gone.
    Memory,
    /// The block that drives one of Create's belts or shafts.
    Drive,
    /// What a compass points to.
    Lodestone,
    /// Where a gateway leads.
    Exit,
    /// Where an end crystal's beam ends.
    Beam,
    /// Where a spawner puts its mobs.
    SpawnPoint,
}

impl Purpose {
    fn of_key(key: &str) -> Option<Purpose> {
        Some(match key {
            "block_pos" => Purpose::Tile,
            "leash" | "Leash" => Purpose::Leash,
            "LodestonePos" => Purpose::Lodestone,
            "exit_portal" | "ExitPortal" => Purpose::Exit,
            "beam_target" | "BeamTarget" => Purpose::Beam,
            "home_pos" | "sleeping_pos" | "hive_pos" | "HivePos" | "flower_pos" | "FlowerPos"
            | "patrol_target" | "PatrolTarget" | "wander_target" | "WanderTarget" | "bound_pos"
            | "anchor_pos" => Purpose::Memory,
            "Controller" | "Source" => Purpose::Drive,
            _ => return None,
        })
    }

    /// Whether something stays broken if it is wrong after a schematic is pasted. Editors move
    /// tiles and leashes.
    pub fn is_lost_in_schematics(self) -> bool {
        !matches!(self, Purpose::Tile | Purpose::Leash | Purpose::Memory)
    }

    /// What its holder does with the position, for a message.
    pub fn verb(self) -> &'static str {
        match self {
            Purpose::Tile => "hangs at",
            Purpose::Leash => "is tied to",
            Purpose::Memory => "remembers",
            Purpose::Drive => "is driven from",
            Purpose::Lodestone => "holds a compass that points to",
            Purpose::Exit => "leads to",
            Purpose::Beam => "aims its beam at",
            Purpose::SpawnPoint => "puts its mobs at",
        }
    }
}

/// Something in a record's data that names a thing outside the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reference {
    /// A position.
    Pointer(Purpose, Pos),
    /// A filled map's picture, which its world keeps in a file of its own.
    Map(i32),
    /// The entity that holds a leash, by a UUID that it does not keep.
    LeashHolder,
}

/// Moves the pointers that lead into a box, or next to it. Others, such as a gateway's far exit,
/// stay as they are.
#[derive(Clone, Copy)]
pub(super) struct PointerShift<'a> {
    pub from: Bounds,
    pub pose: Pose,
    /// The dimension that they then lie in, if it changes.
    pub dimension: Option<&'a str>,
}

impl PointerShift<'_> {
    /// Makes positions count from the corner of `frame`.
    pub fn out_of(frame: Bounds) -> PointerShift<'static> {
        PointerShift { from: frame, pose: Pose::shift(-frame.min), dimension: Some(OVERWORLD) }
    }

    /// Takes positions along with a room.
    pub fn with_room(pose: Pose) -> PointerShift<'static> {
        PointerShift { from: Bounds::of_size(pose.size), pose, dimension: None }
    }

    pub fn apply(self, data: &mut Compound) {
        PointerWalker { movement: Some(self), found: Vec::new() }.compound(data);
    }

    fn follows(self, cell: Pos) -> bool {
        self.from.grown(1).contains(cell)
    }
}

/// Every reference in some data, in a fixed order. The data is not changed.
pub(super) fn references(data: &mut Compound) -> Vec<Reference> {
    let mut walker = PointerWalker { movement: None, found: Vec::new() };
    walker.compound(data);
    walker.found.sort_unstable();
    walker.found
}

/// Walks data once. With a `movement` it moves the pointers; without, it lists the references.
struct PointerWalker<'a> {
    movement: Option<PointerShift<'a>>,
    found: Vec<Reference>,
}

impl PointerWalker<'_> {
    fn compound(&mut self, data: &mut Compound) {
        let mut may_have_split_pointer = false;
        for (key, value) in data.iter_mut() {
            match value {
                Value::Int(number)
                    if matches!(key.as_str(), "map" | "map_id" | "minecraft:map_id") =>
                {
                    self.found.push(Reference::Map(*number));
                }
                Value::Int(_) => may_have_split_pointer |= key.ends_with('X'),
                Value::Compound(_) | Value::List(_) | Value::IntArray(_) => self.field(key, value),
                _ => {}
            }
        }
        for (keys, purpose) in SPLIT.iter().filter(|_| may_have_split_pointer) {
            if let Some(moved) = data.cell_at(*keys).and_then(|cell| self.pointer(*purpose, cell)) {
                data.set_cell_at(*keys, moved);
            }
        }
        // An old compass keeps the dimension beside the position.
        if let Some(PointerShift { pose, from, dimension: Some(dimension) }) = self.movement
            && let Some(cell) =
                data.compound("LodestonePos").and_then(|pos| pos.cell_at(["X", "Y", "Z"]))
            && from.grown(1).moved(pose.origin).contains(cell)
        {
            data.set("LodestoneDimension", dimension);
        }
    }

    fn field(&mut self, key: &str, value: &mut Value) {
        if let Some(purpose) = Purpose::of_key(key)
            && let Some(cell) = cell_of(value)
        {
            self.pointer(purpose, cell).into_iter().for_each(|moved| set_cell(value, moved));
            return;
        }
        match value {
            // What data packs and plugins store means nothing to the game.
            _ if key.ends_with("custom_data") || key.ends_with("BukkitValues") => {}
            Value::Compound(holder)
                if key.eq_ignore_ascii_case("leash")
                    && holder.keys().any(|key| key.starts_with("UUID")) =>
            {
                self.found.push(Reference::LeashHolder);
            }
            Value::List(items) => items.iter_mut().for_each(|item| self.field(key, item)),
            Value::Compound(inner) if inner.len() == 2 && inner.contains_key("dimension") => {
                self.global(key, inner)
            }
            Value::Compound(inner) => {
                if matches!(key, "entity" | "Entity" | "SpawnData") {
                    self.spawn_point(inner);
                }
                self.compound(inner);
            }
            _ => {}
        }
    }

    /// A position with its dimension, as compasses and brains keep them.
    fn global(&mut self, key: &str, fields: &mut Compound) {
        let purpose = if key == "target" { Purpose::Lodestone } else { Purpose::Memory };
        let Some(pos) = fields.get_mut("pos") else { return };
        let Some(moved) = cell_of(pos).and_then(|cell| self.pointer(purpose, cell)) else { return };
        set_cell(pos, moved);
        if let Some(dimension) = self.movement.and_then(|movement| movement.dimension) {
            fields.set("dimension", dimension);
        }
    }

    fn spawn_point(&mut self, entity: &mut Compound) {
        if let Some(point) = entity.point("Pos")
            && self.pointer(Purpose::SpawnPoint, Pos::containing(point)).is_some()
            && let Some(movement) = self.movement
        {
            entity.set("Pos", doubles(movement.pose.point(point)));
        }
    }

    /// Gives its new cell, if it moves.
    fn pointer(&mut self, purpose: Purpose, cell: Pos) -> Option<Pos> {
        let Some(movement) = self.movement else {
            self.found.push(Reference::Pointer(purpose, cell));
            return None;
        };
        movement.follows(cell).then(|| movement.pose.cell(cell))
    }
}

/// Reads a position in any of the forms that the game has used for one field.
fn cell_of(value: &Value) -> Option<Pos> {
    match value {
        Value::IntArray(numbers) => <[i32; 3]>::try_from(&numbers[..]).ok().map(Pos::from),
        Value::List(numbers) => match numbers[..] {
            [Value::Int(x), Value::Int(y), Value::Int(z)] => Some(Pos::new(x, y, z)),
            _ => None,
        },
        Value::Compound(fields) => fields.cell_at(["X", "Y", "Z"]),
        _ => None,
    }
}

fn set_cell(value: &mut Value, cell: Pos) {
    match value {
        Value::Compound(fields) => fields.set_cell_at(["X", "Y", "Z"], cell),
        _ => *value = int_array(cell),
    }
}

/// The first position within `area` that a mod keeps under a key of its own, with that key.
pub(super) fn unknown_pointer(data: &Compound, area: Bounds) -> Option<(&str, Pos)> {
    fn search<'a>(key: &'a str, value: &'a Value, area: Bounds) -> Option<(&'a str, Pos)> {
        match value {
            // Create sees from this one that it has been moved, and sets itself up afresh.
            _ if key == "LastKnownPos" || Purpose::of_key(key).is_some() => None,
            _ if let Some(cell) = cell_of(value) => area.contains(cell).then_some((key, cell)),
            Value::Compound(inner) if !inner.contains_key("dimension") => {
                unknown_pointer(inner, area)
            }
            Value::List(items) => items.iter().find_map(|item| search(key, item, area)),
            _ => None,
        }
    }
    data.iter().filter_map(|(key, value)| search(key, value, area)).min()
}
