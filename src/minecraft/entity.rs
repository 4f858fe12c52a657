//! Block entities and entities, and how their data follows a room that turns and moves.

use std::borrow::Cow;
use std::sync::Arc;

use super::nbt::{Compound, Fields, Value, doubles, int_array};
use super::{BlockState, DataVersion, namespaced};
use crate::geometry::{Bounds, Facing, Pos, Pose, Rotation};

/// The data of a chest, sign or the like. `data` holds neither the id nor the position.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    pub id: String,
    pub pos: Pos,
    /// Copies of a room share it, until one is changed through [`BlockEntity::data_mut`].
    pub data: Arc<Compound>,
}

/// A mob, frame or the like. `data` holds neither the id nor the position, always a `Rotation`, and never a UUID:
/// the game gives each copy its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub id: String,
    pub pos: [f64; 3],
    pub data: Compound,
}

/// Directions in the order of the game's numbers for them.
const BY_NUMBER: [Facing; 6] = [Facing::Down, Facing::Up, Facing::North, Facing::South, Facing::West, Facing::East];
const BY_PAINTING_NUMBER: [Facing; 4] = [Facing::South, Facing::West, Facing::North, Facing::East];

/// Fields that name a block, in the three forms that the game has used.
#[rustfmt::skip]
const ARRAY_POINTERS: &[&str] = &[
    "block_pos", "leash", "home_pos", "sleeping_pos", "hive_pos", "flower_pos", "beam_target", "exit_portal",
    "patrol_target", "wander_target", "bound_pos", "anchor_pos",
];
const COMPOUND_POINTERS: &[&str] =
    &["Leash", "HivePos", "FlowerPos", "BeamTarget", "ExitPortal", "PatrolTarget", "WanderTarget"];
const TILE: [&str; 3] = ["TileX", "TileY", "TileZ"];
const SPLIT_POINTERS: &[[&str; 3]] = &[
    TILE,
    ["SleepingX", "SleepingY", "SleepingZ"],
    ["HomePosX", "HomePosY", "HomePosZ"],
    ["BoundX", "BoundY", "BoundZ"],
    ["AX", "AY", "AZ"],
    ["APX", "APY", "APZ"],
];

impl BlockEntity {
    pub fn new(id: &str, pos: Pos, mut data: Compound) -> BlockEntity {
        data.retain(|key, _| !matches!(key.as_str(), "id" | "Id" | "Pos" | "x" | "y" | "z"));
        BlockEntity { id: namespaced(id), pos, data: Arc::new(data) }
    }

    pub fn data_mut(&mut self) -> &mut Compound {
        Arc::make_mut(&mut self.data)
    }

    /// Where and how it ends up when its room is placed.
    pub fn placed(&self, pose: Pose) -> BlockEntity {
        let mut placed = BlockEntity { pos: pose.cell(self.pos), ..self.clone() };
        if self.has_pointers() {
            move_pointers(placed.data_mut(), Bounds::of_size(pose.size), &|cell| pose.cell(cell));
        }
        match self.id.as_str() {
            _ if pose.rotation == Rotation::NONE => {}
            "minecraft:structure_block" => turn_structure_block(placed.data_mut(), pose.rotation),
            "minecraft:jigsaw" => turn_state(placed.data_mut(), "final_state", pose.rotation),
            "minecraft:piston" => {
                turn_numbered(placed.data_mut(), "facing", &BY_NUMBER, pose.rotation);
                turn_state(placed.data_mut(), "blockState", pose.rotation);
            }
            _ => {}
        }
        placed
    }

    /// Makes the blocks that its data names count from the corner of `frame`, if they lie in it. `pos` is not changed.
    pub fn rebase_data(&mut self, frame: Bounds) {
        if let Cow::Owned(data) = self.data_within(frame) {
            self.data = Arc::new(data);
        }
    }

    /// Its data as [`BlockEntity::rebase_data`] would leave it.
    pub fn data_within(&self, frame: Bounds) -> Cow<'_, Compound> {
        let mut data = Cow::Borrowed(&*self.data);
        if self.has_pointers() {
            move_pointers(data.to_mut(), frame, &|cell| cell - frame.min);
        }
        data
    }

    fn has_pointers(&self) -> bool {
        self.data.keys().any(|key| matches!(key.as_str(), "flower_pos" | "exit_portal" | "FlowerPos" | "ExitPortal"))
    }

    /// The id of the block entity that a block has, for files that leave it out.
    pub fn id_for(block: &BlockState) -> String {
        #[rustfmt::skip]
        const BY_ENDING: &[(&str, &str)] = &[
            ("hanging_sign", "hanging_sign"), ("sign", "sign"), ("banner", "banner"), ("_bed", "bed"),
            ("shulker_box", "shulker_box"), ("_head", "skull"), ("_skull", "skull"), ("spawner", "mob_spawner"),
            ("command_block", "command_block"), ("campfire", "campfire"), ("bee_nest", "beehive"),
            ("moving_piston", "piston"), ("suspicious_sand", "brushable_block"),
            ("suspicious_gravel", "brushable_block"), ("copper_chest", "chest"), ("_shelf", "shelf"),
            ("copper_golem_statue", "copper_golem_statue"),
        ];
        let shared = BY_ENDING.iter().find(|(ending, _)| block.name().ends_with(ending));
        let shared = shared.filter(|_| block.is_vanilla() && block.name() != "trial_spawner");
        namespaced(shared.map_or(block.id(), |(_, id)| id))
    }
}

impl Entity {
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
        with_passengers(&mut data, &mut |data| {
            let id = data.text("id").map_or_else(|| self.id.clone(), namespaced);
            move_pointers(data, Bounds::of_size(pose.size), &|cell| pose.cell(cell));
            turn_entity(&id, data, pose.rotation);
            if let Some(point) = data.point("Pos") {
                data.set("Pos", doubles(pose.point(point)));
            }
        });
        Entity { id: self.id.clone(), pos: pose.point(self.pos), data }
    }

    /// Makes the positions in its data count from the corner of `frame`, as `pos` must already.
    pub fn rebase_data(&mut self, frame: Bounds) {
        with_passengers(&mut self.data, &mut |data| {
            move_pointers(data, frame, &|cell| cell - frame.min);
            // The game seats a passenger itself, once it is in the right chunk.
            if data.contains_key("Pos") {
                data.set("Pos", doubles(self.pos));
            }
        });
        // Not every file says where it was copied from, and the game drops what hangs far from its block.
        if self.tile().is_some_and(|tile| tile.manhattan(Pos::containing(self.pos)) > 6) {
            let tile = self.tile_from_position();
            match self.data.get_mut("block_pos") {
                Some(array) => *array = int_array(tile),
                None => self.data.set_cell_at(TILE, tile),
            }
        }
    }

    /// A copy that counts from the corner of `frame`. It is kept inside, since FAWE may drop every entity otherwise.
    pub fn within(&self, frame: Bounds) -> Entity {
        let (corner, size) = (frame.min.corner(), frame.size.corner());
        let pos = std::array::from_fn(|axis| (self.pos[axis] - corner[axis]).clamp(0.0, size[axis] - 1.0 / 1024.0));
        let mut entity = Entity { pos, ..self.clone() };
        entity.rebase_data(frame);
        entity
    }

    /// The cell in which a frame or painting hangs.
    pub fn tile(&self) -> Option<Pos> {
        self.data.cell("block_pos").or_else(|| self.data.cell_at(TILE))
    }

    /// A painting's centre is half a block above and to the left of its tile's when its sides are even.
    fn tile_from_position(&self) -> Pos {
        let number = self.data.int("facing").or_else(|| self.data.int("Facing"));
        let Some(number) = number.filter(|_| self.id == "minecraft:painting") else { return Pos::containing(self.pos) };
        let left = Rotation::ALL[3].facing(BY_PAINTING_NUMBER[number.rem_euclid(4) as usize]);
        let bias = (left.step() + Pos::UP).corner();
        Pos::containing(std::array::from_fn(|axis| self.pos[axis] - bias[axis] / 4.0))
    }
}

fn with_passengers(data: &mut Compound, change: &mut impl FnMut(&mut Compound)) {
    change(data);
    data.compounds_mut("Passengers").for_each(|passenger| with_passengers(passenger, change));
}

/// A block well outside the room, such as a gateway's far exit, stays where it is.
fn move_pointers(data: &mut Compound, room: Bounds, moved: &dyn Fn(Pos) -> Pos) {
    let follow = |cell: Option<Pos>| cell.filter(|cell| room.grown(1).contains(*cell)).map(moved);
    let mut has_split_pointer = false;
    for (key, value) in data.iter_mut() {
        match value {
            Value::IntArray(array) if ARRAY_POINTERS.contains(&key.as_str()) => {
                if let Some(cell) = follow(<[i32; 3]>::try_from(&array[..]).ok().map(Pos::from)) {
                    *value = int_array(cell);
                }
            }
            Value::Compound(inner) if COMPOUND_POINTERS.contains(&key.as_str()) => {
                if let Some(cell) = follow(inner.cell_at(["X", "Y", "Z"])) {
                    inner.set_cell_at(["X", "Y", "Z"], cell);
                }
            }
            _ => has_split_pointer |= key.ends_with('X'),
        }
    }
    for keys in SPLIT_POINTERS.iter().filter(|_| has_split_pointer) {
        if let Some(cell) = follow(data.cell_at(*keys)) {
            data.set_cell_at(*keys, cell);
        }
    }
}

fn turn_entity(id: &str, data: &mut Compound, rotation: Rotation) {
    if rotation == Rotation::NONE {
        return;
    }
    turn_yaw(data, rotation);
    if let Some(motion) = data.point("Motion") {
        data.set("Motion", doubles(rotation.point(motion, Pos::ZERO)));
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
        _ => {}
    }
}

fn turn_yaw(data: &mut Compound, rotation: Rotation) {
    let angle = |index: usize| data.list("Rotation").get(index).and_then(Value::as_f64).unwrap_or(0.0);
    let yaw = if rotation == Rotation::NONE { angle(0) } else { (angle(0) + f64::from(rotation.degrees())) % 360.0 };
    data.set("Rotation", Value::List(vec![Value::Float(yaw as f32), Value::Float(angle(1) as f32)]));
}

/// A frame on a floor or ceiling has no sideways facing to turn, so its item turns instead.
fn turn_framed_item(data: &mut Compound, rotation: Rotation) {
    let direction = match data.int("Facing") {
        Some(0) => -1,
        Some(1) => 1,
        _ => return,
    };
    let Some(item) = data.compound("Item") else { return };
    let steps_in_a_circle = if item.text("id").is_some_and(|id| id.ends_with("filled_map")) { 4 } else { 8 };
    let steps = direction * rotation.quarter_turns() as i32 * steps_in_a_circle / 4;
    let turned = (data.int("ItemRotation").unwrap_or(0) % 8 + steps).rem_euclid(steps_in_a_circle);
    data.set("ItemRotation", turned as i8);
}

fn turn_numbered(data: &mut Compound, key: &str, order: &[Facing], rotation: Rotation) {
    let Some(facing) = data.int(key).and_then(|number| order.get(number as usize)) else { return };
    let number = order.iter().position(|other| *other == rotation.facing(*facing)).unwrap_or_default();
    match data.get_mut(key) {
        Some(Value::Int(old)) => *old = number as i32,
        _ => data.set(key, number as i8),
    }
}

fn turn_state(data: &mut Compound, key: &str, rotation: Rotation) {
    let Some(value) = data.get_mut(key) else { return };
    let Some(state) = BlockState::from_nbt(value) else { return };
    let turned = state.turned(rotation);
    *value = match value {
        _ if turned == state => return,
        Value::Compound(entry) if entry.contains_key("Name") => Value::Compound(turned.to_nbt(DataVersion::V1_13)),
        Value::Compound(_) => Value::Compound(turned.to_nbt(DataVersion::NEWEST)),
        _ => turned.as_str().into(),
    };
}

fn turn_structure_block(data: &mut Compound, rotation: Rotation) {
    const NAMES: [&str; 4] = ["NONE", "CLOCKWISE_90", "CLOCKWISE_180", "COUNTERCLOCKWISE_90"];
    const OFFSET: [&str; 3] = ["posX", "posY", "posZ"];
    if let Some(offset) = data.cell_at(OFFSET) {
        data.set_cell_at(OFFSET, rotation.vector(offset));
    }
    let turns = NAMES.iter().position(|name| data.text("rotation") == Some(name)).unwrap_or(0);
    data.set("rotation", NAMES[Rotation::ALL[turns].then(rotation).quarter_turns()]);
}
