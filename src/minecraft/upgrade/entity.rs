//! The fields that many kinds of entity share.

use super::conversion::{Conversion, ConversionResult, Since};
use super::edit::CompoundEdit;
use super::uuid::{self, Uuid};
use crate::minecraft::nbt::{Compound, Fields, Value, compound, int_array};
use crate::minecraft::{Entity, namespaced, vanilla_name};

const MEMORIES_ARE_WRAPPED: Since = 2505;
const POINTERS_ARE_ARRAYS: Since = 3813;
const FALLS_ARE_DOUBLES: Since = 4303;
pub const NO_SPLIT_POINTERS: Since = 4314;

#[rustfmt::skip]
const POINTERS: [(&str, &str); 6] = [
    ("BeamTarget", "beam_target"), ("FlowerPos", "flower_pos"), ("HivePos", "hive_pos"), ("Leash", "leash"),
    ("PatrolTarget", "patrol_target"), ("WanderTarget", "wander_target"),
];
const STACKS: [&str; 7] =
    ["Item", "item", "Items", "Inventory", "Trident", "FireworksItem", "weapon"];
const STATES: [&str; 5] =
    ["BlockState", "block_state", "carriedBlockState", "DisplayState", "inBlockState"];

impl Conversion {
    /// `None` if the game has no such entity.
    pub fn placed_entity(&self, entity: &Entity) -> ConversionResult<Option<Entity>> {
        let mut data = entity.data.clone();
        let id = self.or_drop(self.entity(&entity.id, &mut data))?;
        Ok(id.map(|id| Entity { id, pos: entity.pos, data }))
    }

    /// Rewrites an entity that has its id among its fields: a passenger, or one in a spawner or an
    /// item.
    pub fn held_entity(&self, data: &mut Compound) -> ConversionResult {
        if let Some(id) = data.take_text("id") {
            match if id.is_empty() { Some(id) } else { self.or_drop(self.entity(&id, data))? } {
                Some(id) => data.set("id", id),
                None => data.clear(),
            }
        }
        Ok(())
    }

    /// Gives its id in the target.
    pub fn entity(&self, id: &str, data: &mut Compound) -> ConversionResult<String> {
        let id = namespaced(id);
        let id = self.entity_id(&self.split_kind(&id, data).unwrap_or(id))?;
        let name = vanilla_name(&id).unwrap_or_default();
        self.attributes(data)?;
        self.species(name, data)?;
        if name.is_empty() {
            self.own_stacks(data)?;
        } else {
            STACKS.iter().try_for_each(|key| self.stacks(data, key))?;
            STATES.iter().try_for_each(|key| self.state_field(data, key))?;
        }
        self.equipment(name, data)?;
        data.each(&["Offers", "Recipes"], &mut |trade| {
            ["buy", "buyB", "sell"].iter().try_for_each(|key| self.stacks(trade, key))
        })?;
        if let Some(offers) = data.compound_mut("Offers") {
            offers.retain_compounds("Recipes", |trade| trade.holds("buy") && trade.holds("sell"));
        }
        self.effects(data, "ActiveEffects", "active_effects")?;
        self.text_field(data, "CustomName")?;
        self.uuids(data);
        self.places(data);
        data.each(&["Passengers"], &mut |passenger| self.held_entity(passenger))?;
        data.retain_compounds("Passengers", |passenger| !passenger.is_empty());
        Ok(id)
    }

    /// The stacks of a mod's entity, other than those that it keeps as every mob does.
    fn own_stacks(&self, data: &mut Compound) -> ConversionResult {
        #[rustfmt::skip]
        const SHARED: [&str; 9] = [
            "ArmorItem", "ArmorItems", "DecorItem", "HandItems", "Offers", "Passengers", "SaddleItem",
            "body_armor_item", "equipment",
        ];
        let shared = data.extract(&SHARED.map(|key| (key, key)));
        self.stacks_anywhere(data)?;
        data.extend(shared);
        Ok(())
    }

    fn uuids(&self, data: &mut Compound) {
        if !self.reaches(uuid::AS_INTS) || self.starts_after(uuid::AS_INTS) {
            return;
        }
        for key in ["UUID", "Owner", "Thrower", "LoveCause", "ConversionPlayer", "HurtBy"] {
            self.uuid_field(data, key, key);
        }
        self.uuid_field(data, "OwnerUUID", "Owner");
        self.uuid_field(data, "owner", "Owner");
        data.compound_mut("Leash")
            .into_iter()
            .for_each(|leash| self.uuid_field(leash, "UUID", "UUID"));
        data.compounds_mut("Gossips")
            .for_each(|gossip| self.uuid_field(gossip, "Target", "Target"));
        if let Some(Value::List(trusted)) = data.remove("TrustedUUIDs") {
            data.set(
                "Trusted",
                Value::List(trusted.iter().filter_map(Uuid::of).map(Uuid::to_ints).collect()),
            );
        }
    }

    /// Where it is tied, sleeps, hangs or remembers having been, and how far it has fallen.
    fn places(&self, data: &mut Compound) {
        POINTERS.iter().for_each(|(old, new)| self.pointer(data, old, new));
        self.split_pointer(data, ["SleepingX", "SleepingY", "SleepingZ"], "sleeping_pos");
        self.split_pointer(data, ["TileX", "TileY", "TileZ"], "block_pos");
        if let Some(memories) =
            data.compound_mut("Brain").and_then(|brain| brain.compound_mut("memories"))
        {
            for memory in memories.values_mut().filter(|_| self.crosses(MEMORIES_ARE_WRAPPED)) {
                if !matches!(memory, Value::Compound(fields) if fields.contains_key("value")) {
                    *memory = Value::Compound(compound([("value", memory.clone())]));
                }
            }
        }
        if let Some(fall) = data.remove("FallDistance").or_else(|| data.remove("fall_distance")) {
            let fall = fall.as_f64().unwrap_or_default();
            match self.reaches(FALLS_ARE_DOUBLES) {
                true => data.set("fall_distance", fall),
                false => data.set("FallDistance", fall as f32),
            }
        }
    }

    /// A block's position that was `{X, Y, Z}` and is now an array.
    pub fn pointer(&self, data: &mut Compound, old: &str, new: &str) {
        self.respell(data, POINTERS_ARE_ARRAYS, &[(old, new)]);
        if let Some(cell) = data.compound(new).and_then(|fields| fields.cell_at(["X", "Y", "Z"])) {
            data.set(new, int_array(cell));
        } else if let Some(cell) = data.cell(old) {
            data.set_filled(
                old,
                compound([("X", cell.x.into()), ("Y", cell.y.into()), ("Z", cell.z.into())]),
            );
        }
    }

    /// A block's position that was three fields and is now an array.
    pub fn split_pointer(&self, data: &mut Compound, old: [&str; 3], new: &str) {
        if self.reaches(NO_SPLIT_POINTERS) {
            if let Some(cell) = data.cell_at(old) {
                data.retain(|key, _| !old.contains(&key.as_str()));
                data.set_default(new, int_array(cell));
            }
        } else if let Some(cell) = data.cell(new) {
            data.remove(new);
            data.set_cell_at(old, cell);
        }
    }
}
