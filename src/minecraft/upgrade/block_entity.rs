//! The data of chests, spawners, banners, heads and the like.

use super::block::JIGSAW_ORIENTATION;
use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{CompoundEdit, paired};
use super::item::COMPONENTS;
use super::names::{dye, snake_case};
use super::text::translation_key;
use super::uuid;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::{BlockEntity, namespaced, vanilla_name};

const RECIPES_IN_A_COMPOUND: Since = 2501;
const SPAWN_DATA_IS_WRAPPED: Since = 2831;
const ARCHAEOLOGY: Since = 3438;
const TRIAL_CONFIGS: Since = 3825;
const SONG_TICKS: Since = 3945;
const LOCK_IS_A_PREDICATE: Since = 4068;
const FURNACE_TIMES: Since = 4181;
const SHERDS_ARE_STACKS: Since = 4996;

#[rustfmt::skip]
pub const PATTERNS: &[(&str, &str)] = &[
    ("b", "base"), ("bl", "square_bottom_left"), ("bo", "border"), ("br", "square_bottom_right"), ("bri", "bricks"),
    ("bs", "stripe_bottom"), ("bt", "triangle_bottom"), ("bts", "triangles_bottom"), ("cbo", "curly_border"),
    ("cr", "cross"), ("cre", "creeper"), ("cs", "stripe_center"), ("dls", "stripe_downleft"),
    ("drs", "stripe_downright"), ("flo", "flower"), ("glb", "globe"), ("gra", "gradient"), ("gru", "gradient_up"),
    ("hh", "half_horizontal"), ("hhb", "half_horizontal_bottom"), ("ld", "diagonal_left"), ("ls", "stripe_left"),
    ("lud", "diagonal_up_left"), ("mc", "circle"), ("moj", "mojang"), ("mr", "rhombus"), ("ms", "stripe_middle"),
    ("pig", "piglin"), ("rd", "diagonal_up_right"), ("rs", "stripe_right"), ("rud", "diagonal_right"),
    ("sc", "straight_cross"), ("sku", "skull"), ("ss", "small_stripes"), ("tl", "square_top_left"),
    ("tr", "square_top_right"), ("ts", "stripe_top"), ("tt", "triangle_top"), ("tts", "triangles_top"),
    ("vh", "half_vertical"), ("vhr", "half_vertical_right"),
];

#[rustfmt::skip]
const TRIAL_SETTINGS: [&str; 9] = [
    "spawn_range", "total_mobs", "simultaneous_mobs", "total_mobs_added_per_player", "ticks_between_spawn",
    "simultaneous_mobs_added_per_player", "spawn_potentials", "loot_tables_to_eject", "items_to_drop_when_ominous",
];

impl Conversion {
    pub fn placed_block_entity(&self, record: &BlockEntity) -> ConversionResult<BlockEntity> {
        let mut record = record.clone();
        let id = std::mem::take(&mut record.id);
        record.id = record.edit(|data| self.block_entity(&id, data))?;
        Ok(record)
    }

    /// Rewrites the block entity that an item or a falling block holds under `key`. `implied` is
    /// its id if it has none.
    pub fn held_block_entity(
        &self,
        holder: &mut Compound,
        key: &str,
        implied: &str,
    ) -> ConversionResult {
        let Some(data) = holder.compound_mut(key) else { return Ok(()) };
        let stated = data.take_text("id");
        let id = self.block_entity(&namespaced(stated.as_deref().unwrap_or(implied)), data)?;
        if !BlockEntity::exists_in(&id, self.to) {
            holder.remove(key);
        } else if stated.is_some() || self.reaches(COMPONENTS) {
            data.set("id", id);
        }
        Ok(())
    }

    /// Gives its id in the target.
    fn block_entity(&self, id: &str, data: &mut Compound) -> ConversionResult<String> {
        let Some(name) = vanilla_name(id) else {
            self.text_field(data, "CustomName")?;
            self.stacks_anywhere(data)?;
            return Ok(id.to_owned());
        };
        let name = match name {
            "suspicious_sand" | "brushable_block" if self.reaches(ARCHAEOLOGY) => "brushable_block",
            "brushable_block" => "suspicious_sand",
            _ => name,
        };
        match name {
            "sign" | "hanging_sign" => self.sign(data)?,
            "mob_spawner" => self.spawner(data)?,
            "trial_spawner" => self.trial_spawner(data)?,
            "banner" => self.banner(data)?,
            "skull" => self.skull(data)?,
            "beehive" => self.beehive(data)?,
            "furnace" | "blast_furnace" | "smoker" => self.furnace(data),
            "jigsaw" => self.jigsaw(data)?,
            "jukebox" => self.jukebox(data),
            "beacon" => {
                self.effect_id(data, "Primary", "primary_effect")?;
                self.effect_id(data, "Secondary", "secondary_effect")?;
            }
            "brushable_block" => {
                data.rename("loot_table", "LootTable");
                data.rename("loot_table_seed", "LootTableSeed");
            }
            "decorated_pot" => {
                self.respell(data, ARCHAEOLOGY, &[("shards", "sherds")]);
                self.sherds(data, "sherds")?;
                self.require_fields(data, &[(3698, "item"), (3698, "LootTable")])?;
            }
            "vault" => {
                data.each(&["config"], &mut |config| self.stacks(config, "key_item"))?;
                data.each(&["server_data"], &mut |server| self.stacks(server, "items_to_eject"))?;
                data.each(&["shared_data"], &mut |shared| self.stacks(shared, "display_item"))?;
            }
            "command_block" => self.text_field(data, "LastOutput")?,
            "conduit" => self.uuid_field(data, "target_uuid", "Target"),
            "end_gateway" => self.pointer(data, "ExitPortal", "exit_portal"),
            "piston" => self.state_field(data, "blockState")?,
            _ => {}
        }
        if self.reaches(1914)
            && data.text("LootTable") == Some("minecraft:chests/village_blacksmith")
        {
            data.set("LootTable", "minecraft:chests/village/village_weaponsmith");
        }
        ["Items", "Book", "RecordItem", "item"]
            .iter()
            .try_for_each(|key| self.stacks(data, key))?;
        self.text_field(data, "CustomName")?;
        self.lock(data, "Lock", "lock")?;
        self.require_fields(data, &[(COMPONENTS, "components")])?;
        data.each(&["components"], &mut |components| self.components(id, components))?;
        Ok(namespaced(name))
    }

    /// A lock was the name that its key had to have, and is now a test on the key's components.
    pub fn lock(&self, data: &mut Compound, old: &str, new: &str) -> ConversionResult {
        if !self.reaches(LOCK_IS_A_PREDICATE) {
            let is_predicate = data.compound(new).is_some();
            return if is_predicate { self.require(LOCK_IS_A_PREDICATE, new) } else { Ok(()) };
        }
        data.each(&[new, "components"], &mut |components| self.components("", components))?;
        if let Some(name) = data.take_text(old).filter(|name| !name.is_empty()) {
            let mut name = Value::String(serde_json::Value::String(name).to_string());
            Conversion::from_any(self.to).text(&mut name)?;
            let components = compound([("minecraft:custom_name", name)]);
            data.set_filled(new, compound([("components", Value::Compound(components))]));
        }
        Ok(())
    }

    pub fn spawner(&self, data: &mut Compound) -> ConversionResult {
        // Servers and editors carried this field along from before 1.9.
        if let Some(id) = data.take_text("EntityId") {
            data.set_default(
                "SpawnData",
                Value::Compound(compound([("id", snake_case(&id).into())])),
            );
        }
        let wrap = |entity| compound([("entity", Value::Compound(entity))]);
        let is_wrapped = |spawn: &Compound| spawn.contains_key("entity");
        if !self.reaches(SPAWN_DATA_IS_WRAPPED) {
            let has_new_list =
                data.compounds_mut("SpawnPotentials").any(|choice| choice.contains_key("data"));
            if has_new_list || data.compound("SpawnData").is_some_and(is_wrapped) {
                self.require(SPAWN_DATA_IS_WRAPPED, "SpawnData")?;
            }
            data.each(&["SpawnData"], &mut |entity| self.held_entity(entity))?;
            return data
                .each(&["SpawnPotentials", "Entity"], &mut |entity| self.held_entity(entity));
        }
        if let Some(spawn) = data.compound_mut("SpawnData").filter(|spawn| !is_wrapped(spawn)) {
            *spawn = wrap(std::mem::take(spawn));
        }
        for choice in data.compounds_mut("SpawnPotentials") {
            if let Some(entity) = choice.take_compound("Entity") {
                let weight = choice.take_int("Weight").unwrap_or(1);
                choice.set("weight", weight);
                choice.set_filled("data", wrap(entity));
            }
        }
        data.each(&["SpawnData", "entity"], &mut |entity| self.held_entity(entity))?;
        data.each(&["SpawnPotentials", "data", "entity"], &mut |entity| self.held_entity(entity))
    }

    fn trial_spawner(&self, data: &mut Compound) -> ConversionResult {
        if self.reaches(TRIAL_CONFIGS) {
            let loose = data.extract(&TRIAL_SETTINGS.map(|key| (key, key)));
            data.set_filled("normal_config", loose);
        }
        for key in ["normal_config", "ominous_config"] {
            self.require_fields(
                data,
                &[(if data.text(key).is_some() { 4061 } else { TRIAL_CONFIGS }, key)],
            )?;
            data.each(&[key, "spawn_potentials", "data", "entity"], &mut |entity| {
                self.held_entity(entity)
            })?;
        }
        data.each(&["spawn_data", "entity"], &mut |entity| self.held_entity(entity))
    }

    fn banner(&self, data: &mut Compound) -> ConversionResult {
        if let Some(Value::String(name)) = data.get_mut("CustomName").filter(|_| self.reaches(1953))
        {
            *name =
                name.replace("block.minecraft.illager_banner", "block.minecraft.ominous_banner");
        }
        if !self.reaches(COMPONENTS) {
            return self.require_fields(data, &[(COMPONENTS, "patterns")]);
        }
        self.name_patterns(data)?;
        if data
            .get("CustomName")
            .and_then(translation_key)
            .is_some_and(|key| key.ends_with(".ominous_banner"))
        {
            let mut components = data.take_compound("components").unwrap_or_default();
            components.extend(data.extract(&[("CustomName", "minecraft:item_name")]));
            components.set("minecraft:hide_additional_tooltip", Value::Compound(Compound::new()));
            data.set_filled("components", components);
        }
        Ok(())
    }

    fn skull(&self, data: &mut Compound) -> ConversionResult {
        self.respell(data, uuid::AS_INTS, &[("Owner", "SkullOwner")]);
        self.skull_owner(data);
        if self.reaches(COMPONENTS)
            && let Some(owner) =
                [data.remove("SkullOwner"), data.remove("ExtraType")].into_iter().flatten().next()
        {
            data.set_filled("profile", profile(owner));
        }
        self.require_fields(data, &[(COMPONENTS, "profile"), (COMPONENTS, "custom_name")])?;
        self.text_field(data, "custom_name")
    }

    pub fn skull_owner(&self, holder: &mut Compound) {
        if let Some(owner) = holder.compound_mut("SkullOwner") {
            self.uuid_field(owner, "Id", "Id");
        }
    }

    fn beehive(&self, data: &mut Compound) -> ConversionResult {
        self.pointer(data, "FlowerPos", "flower_pos");
        self.respell(data, COMPONENTS, &[("Bees", "bees")]);
        self.bees(data, if self.reaches(COMPONENTS) { "bees" } else { "Bees" })
    }

    pub fn bees(&self, holder: &mut Compound, key: &str) -> ConversionResult {
        let times = [("TicksInHive", "ticks_in_hive"), ("MinOccupationTicks", "min_ticks_in_hive")];
        holder.each(&[key], &mut |bee| {
            self.respell(bee, COMPONENTS, &times);
            self.respell(bee, COMPONENTS, &[("EntityData", "entity_data")]);
            ["EntityData", "entity_data"]
                .iter()
                .try_for_each(|key| bee.each(&[key], &mut |bee| self.held_entity(bee)))
        })
    }

    fn furnace(&self, data: &mut Compound) {
        if self.reaches(RECIPES_IN_A_COMPOUND)
            && let Some(count) = data.take_int("RecipesUsedSize")
        {
            let used = (0..count).map_while(|index| {
                Some((
                    data.take_text(&format!("RecipeLocation{index}"))?,
                    data.remove(&format!("RecipeAmount{index}"))?,
                ))
            });
            let used = used.collect();
            data.set_filled("RecipesUsed", used);
        }
        if let Some(time) = data.get("BurnTime").filter(|_| self.reaches(FURNACE_TIMES)) {
            data.set_default("lit_total_time", time.clone());
        }
        let cooking = [("CookTime", "cooking_time_spent"), ("CookTimeTotal", "cooking_total_time")];
        self.respell(data, FURNACE_TIMES, &cooking);
        self.respell(data, FURNACE_TIMES, &[("BurnTime", "lit_time_remaining")]);
    }

    fn jigsaw(&self, data: &mut Compound) -> ConversionResult {
        if self.reaches(JIGSAW_ORIENTATION) {
            // The game misspelt this key.
            if let Some(kind) = data.remove("attachement_type") {
                data.set("name", kind.clone());
                data.set("target", kind);
            }
            data.rename("target_pool", "pool");
        }
        self.require_fields(data, &[(JIGSAW_ORIENTATION, "pool")])?;
        data.get_mut("final_state").map_or(Ok(()), |state| self.state_text(state))
    }

    fn jukebox(&self, data: &mut Compound) {
        if !self.reaches(SONG_TICKS) {
            return;
        }
        let [now, start] = ["TickCount", "RecordStartTick"]
            .map(|key| data.remove(key).and_then(|tick| tick.as_i64()));
        if data.take_int("IsPlaying").is_some_and(|is_playing| is_playing != 0) {
            data.set(
                "ticks_since_song_started",
                now.unwrap_or(0).saturating_sub(start.unwrap_or(0)).max(0),
            );
        }
    }

    /// A pot's sides were a list of ids, and are now a stack for each side.
    pub fn sherds(&self, holder: &mut Compound, key: &str) -> ConversionResult {
        if let Some(sides) = holder.compound_mut(key) {
            self.require(SHERDS_ARE_STACKS, key)?;
            return ["back", "left", "right", "front"]
                .iter()
                .try_for_each(|side| self.stacks(sides, side));
        }
        for sherd in holder.list_mut(key) {
            let id = self.or_drop(self.item_id(sherd.as_str().unwrap_or("brick")))?;
            *sherd = id.unwrap_or_else(|| namespaced("brick")).into();
        }
        if self.reaches(SHERDS_ARE_STACKS) && holder.holds(key) {
            let ids =
                holder.list(key).iter().cloned().chain(std::iter::repeat("minecraft:brick".into()));
            let stacks = ids.map(|id| Value::Compound(compound([("id", id)])));
            holder.set_filled(
                key,
                ["back", "left", "right", "front"]
                    .map(str::to_owned)
                    .into_iter()
                    .zip(stacks)
                    .collect(),
            );
        }
        Ok(())
    }

    /// Replaces the codes and dye numbers of a banner's layers with names.
    pub fn name_patterns(&self, banner: &mut Compound) -> ConversionResult {
        banner.rename("Patterns", "patterns");
        banner.each(&["patterns"], &mut |layer| {
            let Some(code) = layer.take_text("Pattern") else { return Ok(()) };
            let unknown = || {
                ConversionError::new(format!(
                    "the banner pattern `{code}` is not one of the game's own"
                ))
            };
            if let Some(name) = self.or_drop(paired(PATTERNS, &code).ok_or_else(unknown))? {
                let colour = dye(layer.take_int("Color").unwrap_or(0));
                layer.set("pattern", namespaced(name));
                layer.set("color", colour);
            }
            Ok(())
        })?;
        banner.retain_compounds("patterns", |layer| layer.contains_key("pattern"));
        Ok(())
    }
}

/// A head's owner as a profile. A name that no player could have is left out, or the game would
/// drop the skin too.
pub fn profile(owner: Value) -> Compound {
    let mut owner =
        if let Value::Compound(owner) = owner { owner } else { compound([("Name", owner)]) };
    let mut profile = Compound::new();
    let is_valid = |name: &String| {
        (1..=16).contains(&name.len()) && name.bytes().all(|c| c.is_ascii_graphic())
    };
    profile.extend(
        owner.take_text("Name").filter(is_valid).map(|name| ("name".to_owned(), name.into())),
    );
    profile.extend(uuid::Uuid::take(&mut owner, "Id").map(|id| ("id".to_owned(), id.to_ints())));
    let mut old = owner.take_compound("Properties").unwrap_or_default();
    let mut properties = Vec::new();
    for name in Vec::from_iter(Sorted(&old).entries().map(|(name, _)| name.clone())) {
        for mut property in old.take_compounds(&name) {
            let property = properties
                .push_mut(property.extract(&[("Value", "value"), ("Signature", "signature")]));
            property.set("name", name.as_str());
        }
    }
    if !properties.is_empty() {
        profile.set_compounds("properties", properties);
    }
    profile
}
