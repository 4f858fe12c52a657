//! Block entities: which blocks have one, and how its data follows a room that turns and moves.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::command::{CommandEdit, holds_commands};
use super::nbt::{Compound, Fields};
use super::pointer::{self, PointerShift, Reference};
use super::turn::{BY_NUMBER, turn_numbered, turn_state};
use super::{BlockState, DataVersion, Volume, entity, facts, namespaced, vanilla_name};
use crate::geometry::{Bounds, Pos, Pose, Rotation};

/// From 26.2, a bed is drawn like any other block.
const BEDS_ARE_PLAIN: DataVersion = DataVersion(4885);

/// The blocks whose block entity has their own name.
#[rustfmt::skip]
const NAMESAKES: &[&str] = &[
    "barrel", "beacon", "beehive", "bell", "blast_furnace", "brewing_stand", "calibrated_sculk_sensor",
    "chiseled_bookshelf", "comparator", "conduit", "crafter", "creaking_heart", "daylight_detector", "decorated_pot",
    "dispenser", "dropper", "enchanting_table", "end_gateway", "end_portal", "ender_chest", "furnace", "hopper",
    "jigsaw", "jukebox", "lectern", "potent_sulfur", "sculk_catalyst", "sculk_sensor", "sculk_shrieker", "smoker",
    "structure_block", "test_block", "test_instance_block", "trapped_chest", "trial_spawner", "vault",
];

/// The other block entities, by how the names of their blocks end. The first that matches holds.
#[rustfmt::skip]
const BY_ENDING: &[(&str, &str)] = &[
    ("chest", "chest"), ("hanging_sign", "hanging_sign"), ("sign", "sign"), ("banner", "banner"), ("_bed", "bed"),
    ("shulker_box", "shulker_box"), ("_head", "skull"), ("_skull", "skull"), ("spawner", "mob_spawner"),
    ("command_block", "command_block"), ("campfire", "campfire"), ("bee_nest", "beehive"), ("moving_piston", "piston"),
    ("suspicious_sand", "brushable_block"), ("suspicious_gravel", "brushable_block"), ("_shelf", "shelf"),
    ("copper_golem_statue", "copper_golem_statue"),
];

/// Block entities that read the same fields, so that an editor which swaps one's block for
/// another's keeps the data.
const FAMILIES: &[&[&str]] = &[
    &["chest", "trapped_chest", "barrel", "shulker_box"],
    &["dispenser", "dropper"],
    &["furnace", "blast_furnace", "smoker"],
    &["sign", "hanging_sign"],
    &["sculk_sensor", "calibrated_sculk_sensor"],
];

/// The data of a chest, sign or the like. `data` holds neither the id nor the position.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    /// Such as `minecraft:chest`.
    pub id: String,
    /// The cell of its block.
    pub pos: Pos,
    /// Copies of a room share it, until one is changed through [`BlockEntity::edit`].
    pub data: Arc<Compound>,
    /// Few have any, and the others are placed without a look at their data.
    has_references: bool,
    has_commands: bool,
    /// Whether it is a spawner whose entities look or move in some direction.
    spawns_turned: bool,
}

impl BlockEntity {
    /// Takes the id and the position out of `data`, if they are in it.
    pub fn new(id: &str, pos: Pos, mut data: Compound) -> BlockEntity {
        data.retain(|key, _| !matches!(key.as_str(), "id" | "Id" | "Pos" | "x" | "y" | "z"));
        let data = Arc::new(data);
        let mut record = BlockEntity {
            id: namespaced(id),
            pos,
            data,
            has_references: false,
            has_commands: false,
            spawns_turned: false,
        };
        record.edit(|_| ());
        record
    }

    /// The record that a block needs in a version, with nothing in it. A mod's block is not known
    /// to need one.
    pub fn empty_for(block: &BlockState, pos: Pos, version: DataVersion) -> Option<BlockEntity> {
        let name = kind_of(block).filter(|name| BlockEntity::exists_in(name, version))?;
        // These were tried out in 1.19.4 under the name of the only block that had one.
        let name =
            if name == "brushable_block" && version.0 < 3438 { "suspicious_sand" } else { name };
        Some(BlockEntity::new(name, pos, Compound::new()))
    }

    /// Whether a version still has a kind of block entity.
    pub fn exists_in(id: &str, version: DataVersion) -> bool {
        vanilla_name(id) != Some("bed") || version < BEDS_ARE_PLAIN
    }

    /// The id of the block entity that a block has. For a mod's block it is a guess.
    pub fn id_for(block: &BlockState) -> String {
        namespaced(kind_of(block).unwrap_or(block.id()))
    }

    /// The id under which a block takes a record that calls itself `id`, unless the record is
    /// another block's.
    pub fn id_on(block: &BlockState, id: &str) -> Option<String> {
        let id = namespaced(id);
        let Some(own) = kind_of(block) else {
            let is_known_to_have_none = block.is_nothing() || facts::block(block.id()).is_some();
            return (!is_known_to_have_none).then_some(id);
        };
        let Some(stated) = vanilla_name(&id).filter(|stated| *stated != own) else {
            return Some(id);
        };
        // Some writers give the block's id, or one from before 1.11. Only a real kind shows a
        // record to be misplaced.
        let is_a_kind =
            NAMESAKES.contains(&stated) || BY_ENDING.iter().any(|(_, kind)| *kind == stated);
        let are_related =
            FAMILIES.iter().any(|family| family.contains(&own) && family.contains(&stated));
        match stated {
            "suspicious_sand" => Some(id),
            _ => (!is_a_kind || are_related).then(|| namespaced(own)),
        }
    }

    /// Changes the data of this copy alone.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Compound) -> T) -> T {
        let data = Arc::make_mut(&mut self.data);
        let outcome = change(data);
        self.has_references = !pointer::references(data).is_empty();
        self.has_commands = holds_commands(data);
        self.spawns_turned = ["SpawnData", "SpawnPotentials", "normal_config"]
            .iter()
            .any(|key| data.contains_key(*key))
            && {
                let mut turned = data.clone();
                entity::turn_spawned(&mut turned, Rotation::ALL[1]);
                turned != *data
            };
        outcome
    }

    /// The positions and maps that its data names.
    pub fn references(&self) -> Vec<Reference> {
        if self.has_references {
            pointer::references(&mut Compound::clone(&self.data))
        } else {
            Vec::new()
        }
    }

    /// Where and how it ends up when its room is placed.
    pub fn placed(&self, pose: Pose) -> BlockEntity {
        let mut placed = BlockEntity { pos: pose.cell(self.pos), ..self.clone() };
        placed.move_pointers(PointerShift::with_room(pose));
        if pose.rotation == Rotation::NONE {
            return placed;
        }
        if self.spawns_turned
            || matches!(vanilla_name(&self.id), Some("structure_block" | "jigsaw" | "piston"))
        {
            turn(&self.id, Arc::make_mut(&mut placed.data), pose.rotation);
        }
        if self.has_commands {
            CommandEdit::turning(pose.rotation).commands_in(Arc::make_mut(&mut placed.data));
        }
        placed
    }

    /// Whether it may run a command, or hold something that does.
    pub(super) fn has_commands(&self) -> bool {
        self.has_commands
    }

    /// Makes the blocks that its data names count from the corner of `frame`, if they lie in it.
    /// `pos` is not changed.
    pub fn rebase_data(&mut self, frame: Bounds) {
        self.move_pointers(PointerShift::out_of(frame));
    }

    /// Its data as [`BlockEntity::rebase_data`] would leave it.
    pub fn data_within(&self, frame: Bounds) -> Cow<'_, Compound> {
        let mut data = Cow::Borrowed(&*self.data);
        if self.has_references {
            PointerShift::out_of(frame).apply(data.to_mut());
        }
        data
    }

    /// Says that the blocks within `area` that its data names are in a dimension.
    pub fn set_dimension(&mut self, area: Bounds, dimension: &str) {
        self.move_pointers(PointerShift {
            from: area,
            pose: Pose::shift(Pos::ZERO),
            dimension: Some(dimension),
        });
    }

    fn move_pointers(&mut self, movement: PointerShift) {
        if self.has_references {
            movement.apply(Arc::make_mut(&mut self.data));
        }
    }
}

impl Volume {
    /// Gives an empty record to each block that needs one and has none. The game makes none when it
    /// loads a chunk, and does not draw a chest, bed or head without it.
    pub fn add_missing_block_entities(&mut self) {
        let needed = |block| BlockEntity::empty_for(block, Pos::ZERO, self.version);
        let blanks = Vec::from_iter(self.blocks.palette.iter().map(needed));
        if blanks.iter().all(Option::is_none) {
            return;
        }
        let size = self.size();
        let present = FxHashSet::from_iter(
            self.block_entities.iter().map(|record| record.pos.index_in(size)),
        );
        for (index, id) in self.blocks.cells.iter().enumerate() {
            if let Some(blank) =
                blanks[usize::from(*id)].as_ref().filter(|_| !present.contains(&index))
            {
                self.block_entities
                    .push(BlockEntity { pos: Pos::from_index(index, size), ..blank.clone() });
            }
        }
        // A crafter comes to rest when its record has counted down. A pending tick would make it
        // craft again.
        for crafter in
            self.block_entities.iter_mut().filter(|record| record.id == "minecraft:crafter")
        {
            let is_crafting = self
                .blocks
                .get(crafter.pos)
                .is_some_and(|block| block.get("crafting") == Some("true"));
            if is_crafting && crafter.data.int("crafting_ticks_remaining") < Some(1) {
                crafter.edit(|data| data.set("crafting_ticks_remaining", 1));
            }
        }
    }
}

/// The name of the block entity that a vanilla block has, or once had.
fn kind_of(block: &BlockState) -> Option<&'static str> {
    let name = vanilla_name(block.id()).filter(|name| *name != "piston_head")?;
    match NAMESAKES.binary_search(&name) {
        Ok(index) => Some(NAMESAKES[index]),
        Err(_) => {
            BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| *kind)
        }
    }
}

/// Turns the directions, offsets and states in the data of the block entity `id`.
pub(super) fn turn(id: &str, data: &mut Compound, rotation: Rotation) {
    match id {
        _ if rotation == Rotation::NONE => {}
        "minecraft:structure_block" => turn_structure_block(data, rotation),
        "minecraft:jigsaw" => turn_state(data, "final_state", rotation),
        "minecraft:piston" => {
            turn_numbered(data, "facing", &BY_NUMBER, rotation);
            turn_state(data, "blockState", rotation);
        }
        _ => entity::turn_spawned(data, rotation),
    }
}

fn turn_structure_block(data: &mut Compound, rotation: Rotation) {
    const NAMES: [&str; 4] = ["NONE", "CLOCKWISE_90", "CLOCKWISE_180", "COUNTERCLOCKWISE_90"];
    if data.contains_key("posX") || data.contains_key("posZ") {
        // The game keeps the offset within 48 blocks.
        let [x, z] = ["posX", "posZ"].map(|key| data.int(key).unwrap_or(0).clamp(-48, 48));
        let offset = rotation.vector(Pos::new(x, 0, z));
        data.set("posX", offset.x);
        data.set("posZ", offset.z);
    }
    let turns = NAMES.iter().position(|name| data.text("rotation") == Some(name)).unwrap_or(0);
    data.set("rotation", NAMES[Rotation::ALL[turns].then(rotation).quarter_turns()]);
}
