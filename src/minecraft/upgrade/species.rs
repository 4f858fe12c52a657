//! The changes that befell one kind of entity.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{CompoundEdit, numbered};
use super::entity::NO_SPLIT_POINTERS;
use super::item::COMPONENTS;
use super::tag::potion_contents;
use crate::minecraft::nbt::{Compound, Fields, Value, compound};
use crate::minecraft::{BlockEntity, BlockState, namespaced, vanilla_name};

const CATS: Since = 1904;
const VILLAGER_DATA: Since = 1918;
const SHULKERS_TURN: Since = 2535;
const NAMED_VARIANTS: Since = 3086;
const ARROWS_HOLD_ITEMS: Since = 3685;
const PACKS_COUNT_FROM_ZERO: Since = 3809;
const STURDY_WOLVES: Since = 3812;
const BOATS_BY_WOOD: Since = 4067;
const SHORTER_SIGHT: Since = 4187;
const POTIONS_BY_KIND: Since = 4306;

#[rustfmt::skip]
const CAT_COATS: &[&str] = &[
    "tabby", "black", "red", "siamese", "british_shorthair", "calico", "persian", "ragdoll", "white", "jellie",
    "all_black",
];

/// For each old profession, its careers from the first.
const CAREERS: &[&[&str]] = &[
    &["farmer", "fisherman", "shepherd", "fletcher"],
    &["librarian", "cartographer"],
    &["cleric"],
    &["armorer", "weaponsmith", "toolsmith"],
    &["butcher", "leatherworker"],
    &["nitwit"],
];

#[rustfmt::skip]
const NEW_PAINTINGS: &[(Since, &[&str])] = &[
    (3105, &["earth", "fire", "water", "wind"]),
    (3953, &[
        "backyard", "baroque", "bouquet", "cavebird", "changing", "cotan", "endboss", "fern", "finding", "humble",
        "lowmist", "meditative", "orb", "owlemons", "passage", "pond", "prairie_ride", "sunflowers", "tides", "unpacked",
    ]),
    (4438, &["dennis"]),
];

impl Conversion {
    /// The new id of an entity whose kinds have since been given an id each.
    pub fn split_kind(&self, id: &str, data: &mut Compound) -> Option<String> {
        match vanilla_name(id)? {
            "ocelot" if self.reaches(CATS) && matches!(data.int("CatType"), Some(1..=3)) => {
                Some("cat".to_owned())
            }
            kind @ ("boat" | "chest_boat") if self.reaches(BOATS_BY_WOOD) => {
                let wood = data.take_text("Type").unwrap_or_else(|| "oak".to_owned());
                Some(format!(
                    "{wood}_{}",
                    if wood == "bamboo" { kind.replace("boat", "raft") } else { kind.into() }
                ))
            }
            "potion" if self.reaches(POTIONS_BY_KIND) => {
                let item = data
                    .compound("Item")
                    .or_else(|| data.compound("Potion"))
                    .and_then(|item| item.text("id"));
                Some(
                    item.filter(|id| id.ends_with("lingering_potion"))
                        .unwrap_or("splash_potion")
                        .to_owned(),
                )
            }
            _ => None,
        }
    }

    /// Runs after the attributes are rewritten, and before the stacks are.
    pub fn species(&self, name: &str, data: &mut Compound) -> ConversionResult {
        match name {
            "painting" => self.painting(data)?,
            "villager" | "zombie_villager" => self.villager(data)?,
            "arrow" | "spectral_arrow" | "trident" => self.arrow(name, data)?,
            "area_effect_cloud" => self.cloud(data)?,
            "donkey" | "mule" | "llama" | "trader_llama" => self.pack_slots(data)?,
            "wolf" => self.wolf(data)?,
            "cat" => self.cat(data)?,
            "mooshroom" => self.mooshroom_effects(data)?,
            "cow" | "pig" | "chicken" => self.require_variant(data, 4325, "temperate")?,
            "spawner_minecart" => self.spawner(data)?,
            "text_display" => self.text_field(data, "text")?,
            "command_block_minecart" => self.text_field(data, "LastOutput")?,
            "tnt" => self.respell(data, 3683, &[("Fuse", "fuse")]),
            "tnt_minecart" => self.respell(data, 4173, &[("TNTFuse", "fuse")]),
            "potion" | "splash_potion" | "lingering_potion" => {
                self.respell(data, 2511, &[("Potion", "Item")])
            }
            "falling_block"
                if let Some(state) = data.get("BlockState").and_then(BlockState::from_nbt) =>
            {
                self.held_block_entity(data, "TileEntityData", &BlockEntity::id_for(&state))?;
            }
            "ocelot"
                if self.reaches(CATS)
                    && data.take_int("CatType").is_some()
                    && data.holds("OwnerUUID") =>
            {
                data.set("Trusting", true);
            }
            "shulker" if self.crosses(SHULKERS_TURN) => {
                if let Some(Value::Float(yaw)) = data.list_mut("Rotation").first_mut() {
                    *yaw -= 180.0;
                }
            }
            "goat" if self.crosses(3093) => {
                ["HasLeftHorn", "HasRightHorn"].iter().for_each(|horn| data.set_default(horn, true))
            }
            "salmon" if self.crosses(4081) && data.text("type") != Some("large") => {
                data.set("type", "medium")
            }
            "vex" => {
                self.split_pointer(data, ["BoundX", "BoundY", "BoundZ"], "bound_pos");
                self.respell(data, NO_SPLIT_POINTERS, &[("LifeTicks", "life_ticks")]);
            }
            "phantom" => {
                self.split_pointer(data, ["AX", "AY", "AZ"], "anchor_pos");
                self.respell(data, NO_SPLIT_POINTERS, &[("Size", "size")]);
            }
            "turtle" => {
                self.split_pointer(data, ["HomePosX", "HomePosY", "HomePosZ"], "home_pos");
                self.respell(data, NO_SPLIT_POINTERS, &[("HasEgg", "has_egg")]);
                data.retain(|key, _| {
                    !(key.starts_with("TravelPos") && self.reaches(NO_SPLIT_POINTERS))
                });
            }
            _ => {}
        }
        self.usual_sight(name, data);
        Ok(())
    }

    /// A mob that was saved with its kind's usual follow range gets the new usual one.
    fn usual_sight(&self, name: &str, data: &mut Compound) {
        let mut replace = |since, old, new| {
            if self.crosses(since) && self.base_of(data, "follow_range") == Some(old) {
                self.set_base(data, "follow_range", new);
            }
        };
        match name {
            "villager" => {
                replace(2533, 16.0, 48.0);
                replace(SHORTER_SIGHT, 48.0, 16.0);
            }
            "allay" | "bee" => replace(SHORTER_SIGHT, 48.0, 16.0),
            "llama" => replace(SHORTER_SIGHT, 40.0, 16.0),
            "piglin_brute" => replace(SHORTER_SIGHT, 16.0, 12.0),
            "warden" => replace(SHORTER_SIGHT, 16.0, 24.0),
            _ => {}
        }
    }

    /// Before `since`, every one of the kind looked like `original`.
    fn require_variant(&self, data: &Compound, since: Since, original: &str) -> ConversionResult {
        let other = data.text("variant").filter(|variant| vanilla_name(variant) != Some(original));
        other.map_or(Ok(()), |variant| self.require(since, variant))
    }

    fn painting(&self, data: &mut Compound) -> ConversionResult {
        let name = data.text("variant").and_then(vanilla_name).unwrap_or_default();
        if let Some((since, _)) = NEW_PAINTINGS.iter().find(|(_, names)| names.contains(&name)) {
            self.require(*since, name)?;
        }
        self.respell(data, 3090, &[("Motive", "variant"), ("Facing", "facing")]);
        Ok(())
    }

    fn cat(&self, data: &mut Compound) -> ConversionResult {
        if !self.reaches(NAMED_VARIANTS) {
            return self.require_fields(data, &[(NAMED_VARIANTS, "variant")]);
        }
        if let Some(number) = data.take_int("CatType") {
            data.set_default("variant", namespaced(numbered(CAT_COATS, number).unwrap_or("tabby")));
        }
        Ok(())
    }

    fn wolf(&self, data: &mut Compound) -> ConversionResult {
        if self.crosses(STURDY_WOLVES) && self.base_of(data, "max_health") == Some(20.0) {
            self.set_base(data, "max_health", 40.0);
            if let Some(health) = data.float("Health") {
                data.set("Health", 2.0 * health as f32);
            }
        }
        self.require_variant(data, 3837, "pale")
    }

    fn villager(&self, data: &mut Compound) -> ConversionResult {
        if self.reaches(VILLAGER_DATA)
            && let Some(profession) = data.take_int("Profession")
        {
            let careers = numbered(CAREERS, profession).unwrap_or(&["none"]);
            let career = numbered(careers, data.take_int("Career").unwrap_or(1).saturating_sub(1))
                .unwrap_or(careers[0]);
            // A villager learns two trades at each level, and with no experience would give them
            // all up.
            let trades =
                data.compound("Offers").map_or(0, |offers| offers.list("Recipes").len() as i32);
            let level = data
                .take_int("CareerLevel")
                .filter(|level| *level > 1)
                .unwrap_or(trades / 2)
                .clamp(1, 5);
            let kind = [
                ("type", "minecraft:plains".into()),
                ("profession", namespaced(career).into()),
                ("level", level.into()),
            ];
            data.set_filled("VillagerData", compound(kind));
            data.set_default("Xp", numbered(&[0, 10, 50, 100, 150], level - 1).unwrap_or(0));
        }
        if self.crosses(4763) {
            data.set_default("VillagerDataFinalized", true);
        }
        self.require_fields(data, &[(VILLAGER_DATA, "VillagerData")])
    }

    /// The first two slots used to be the saddle's and the armour's.
    fn pack_slots(&self, data: &mut Compound) -> ConversionResult {
        let shift = 2
            * (i32::from(self.undoes(PACKS_COUNT_FROM_ZERO))
                - i32::from(self.crosses(PACKS_COUNT_FROM_ZERO)));
        data.each(&["Items"], &mut |stack| {
            // A stack in the new spelling is in its new slot already.
            if let Some(slot) =
                stack.int("Slot").filter(|_| shift > 0 || !stack.contains_key("count"))
            {
                stack.set("Slot", slot.wrapping_add(shift) as i8);
            }
            Ok(())
        })
    }

    fn arrow(&self, name: &str, data: &mut Compound) -> ConversionResult {
        if self.reaches(2702)
            && let Some(is_players) = data.flag("player")
        {
            data.remove("player");
            data.set_default("pickup", is_players);
        }
        self.effects(data, "CustomPotionEffects", "custom_potion_effects")?;
        if name == "trident" {
            self.respell(data, ARROWS_HOLD_ITEMS, &[("Trident", "item")]);
        } else if self.reaches(ARROWS_HOLD_ITEMS) {
            let is_tipped = data.text("Potion").is_some_and(|potion| !potion.ends_with("empty"));
            let id = if is_tipped { "tipped_arrow" } else { name };
            data.set_default("item", Value::Compound(compound([("id", id.into())])));
        }
        if self.reaches(COMPONENTS) {
            let contents = potion_contents(data, "Color", "custom_potion_effects");
            if let Some(item) = data.compound_mut("item").filter(|_| !contents.is_empty()) {
                item.set_filled(
                    "components",
                    compound([("potion_contents", Value::Compound(contents))]),
                );
            }
        }
        Ok(())
    }

    fn cloud(&self, data: &mut Compound) -> ConversionResult {
        self.effects(data, "Effects", "effects")?;
        if !self.reaches(COMPONENTS) {
            return self.require_fields(data, &[(COMPONENTS, "potion_contents")]);
        }
        let contents = potion_contents(data, "Color", "effects");
        data.set_filled("potion_contents", contents);
        if let Some(particle) = data.take_text("Particle") {
            data.set_filled(
                "Particle",
                self.or_drop(particle_from_command(&particle))?.unwrap_or_default(),
            );
        }
        data.each(&["Particle"], &mut |particle| self.state_field(particle, "block_state"))?;
        self.respell(data, 4420, &[("Particle", "custom_particle")]);
        if self.crosses(4296) {
            data.set_default("potion_duration_scale", 0.25_f32);
        }
        Ok(())
    }
}

/// Empty for the swirls that take their colour from the potion, which a cloud has unless it says
/// otherwise.
fn particle_from_command(command: &str) -> ConversionResult<Compound> {
    let (id, arguments) = command.trim().split_once(' ').unwrap_or((command, ""));
    let numbers: Vec<f32> = arguments.split(' ').filter_map(|number| number.parse().ok()).collect();
    let mut particle = compound([("type", namespaced(id).into())]);
    match (vanilla_name(id).unwrap_or_default(), &numbers[..]) {
        ("entity_effect" | "ambient_entity_effect", _) => particle.clear(),
        ("block" | "block_marker" | "falling_dust", _) => particle.set("block_state", arguments),
        ("dust", [colour @ .., scale]) if colour.len() == 3 => {
            particle.set("color", Value::List(colour.iter().map(Value::from).collect()));
            particle.set("scale", *scale);
        }
        _ if arguments.is_empty() => {}
        _ => {
            return Err(ConversionError::new(format!(
                "the settings of its particle `{command}` have no known new form"
            )));
        }
    }
    Ok(particle)
}
