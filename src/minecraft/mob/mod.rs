//! The one type for a mob: what it has in the game, and how it is written.

mod ready;
mod warnings;

use super::entity::with_passengers;
use super::nbt::{Compound, Fields, Value, compound, doubles};
use super::species::Species;
use super::{DataVersion, Entity, namespaced, upgrade, vanilla_name};
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;

/// Before 1.19.4 no effect is endless. This many ticks are three years.
const ENDLESS: u32 = i32::MAX as u32;

/// A mob, with its data in the spelling of any version from 1.12 on.
#[derive(Clone, Debug, PartialEq)]
pub struct Mob {
    /// Today's id.
    id: String,
    data: Compound,
}

/// A figure of a mob's that its data can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// The most health that it can have.
    MaxHealth,
    /// What its blow does with no weapon.
    AttackDamage,
    /// Armour points, besides those of what it wears.
    Armor,
    /// Toughness, besides that of what it wears.
    ArmorToughness,
    /// How fast it walks.
    MovementSpeed,
    /// How many times its usual size it is.
    Scale,
}

impl Attribute {
    const ALL: [Attribute; 6] = [
        Self::MaxHealth,
        Self::AttackDamage,
        Self::Armor,
        Self::ArmorToughness,
        Self::MovementSpeed,
        Self::Scale,
    ];

    /// Today's id, without its namespace.
    pub fn name(self) -> &'static str {
        ["max_health", "attack_damage", "armor", "armor_toughness", "movement_speed", "scale"]
            [self as usize]
    }

    /// The game lowers any greater value to this.
    pub const fn cap(self) -> f32 {
        [1024.0, 2048.0, 30.0, 20.0, 1024.0, 16.0][self as usize]
    }

    /// `generic.maxHealth`, `generic.max_health` and `max_health` are one.
    fn is_named_in(self, entry: &Compound) -> bool {
        let written = id_in(entry, &["Name", "id"], |_| None).replace('_', "");
        written.trim_start_matches("generic.") == self.name().replace('_', "")
    }
}

/// A status effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// In lower case, and without the game's own namespace.
    pub id: String,
    /// 0 is level I.
    pub amplifier: u8,
    /// In ticks, or `None` if it has no end.
    pub duration: Option<u32>,
}

/// Something that a mob holds or wears.
#[derive(Clone, Copy, Debug)]
pub struct Gear<'a>(&'a Compound);

impl Mob {
    /// A mob as a designer means it. The game readies a mob only when it spawns by itself, never
    /// when it is loaded or summoned with data, so this adds what the data leaves unsaid: its
    /// weapon, its health, and what keeps it in place. Its riders get the same.
    pub fn new(id: &str, data: Compound) -> Mob {
        let mut mob = Mob::as_saved(id, data);
        for rider in mob.data.compounds_mut("Passengers") {
            if let Some(id) = rider.text("id").map(str::to_owned) {
                *rider = Mob::new(&id, std::mem::take(rider)).data;
            }
        }
        mob.ready();
        mob
    }

    /// A mob exactly as its data has it, such as one that was saved with a room.
    pub fn as_saved(id: &str, data: Compound) -> Mob {
        Mob { id: upgrade::entity_id(&namespaced(id).replace(' ', "_")), data }
    }

    /// Today's id, whatever it was called in an older version or by a server.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id without the game's own namespace.
    pub fn name(&self) -> &str {
        vanilla_name(&self.id).unwrap_or(&self.id)
    }

    /// Its fields, in whatever spelling they came.
    pub fn data(&self) -> &Compound {
        &self.data
    }

    /// What the game gives its kind, if that is a hostile or neutral one of the game's own.
    pub fn species(&self) -> Option<Species> {
        Species::named(self.name())
    }

    /// A field that is a finite number.
    pub fn number(&self, key: &str) -> Option<f32> {
        number_in(&self.data, &[key])
    }

    /// Whether a field is present, and not 0.
    pub fn is_set(&self, key: &str) -> bool {
        self.number(key).is_some_and(|flag| flag != 0.0)
    }

    /// The base value that its data states, as the game limits it.
    pub fn attribute(&self, attribute: Attribute) -> Option<f32> {
        self.stated(attribute).map(|base| base.clamp(0.0, attribute.cap()))
    }

    /// Replaces an attribute's base value. A new maximum health fills the mob up to it.
    pub fn set_attribute(&mut self, attribute: Attribute, base: f32) {
        let mut is_listed = false;
        for key in ["Attributes", "attributes"] {
            for entry in self.data.compounds_mut(key).filter(|entry| attribute.is_named_in(entry)) {
                entry.remove("Base");
                entry.set("base", f64::from(base));
                is_listed = true;
            }
        }
        if !is_listed {
            let mut entries = self.data.list("attributes").to_vec();
            entries.push(Value::Compound(compound([
                ("id", attribute.name().into()),
                ("base", f64::from(base).into()),
            ])));
            self.data.set("attributes", Value::List(entries));
        }
        if attribute == Attribute::MaxHealth {
            self.data.set("Health", self.modified_health(base));
        }
    }

    /// The most health that it can have, if its data or its kind says.
    pub fn max_health(&self) -> Option<f32> {
        let base = self.stated(Attribute::MaxHealth).or_else(|| self.usual_health())?;
        Some(self.modified_health(base).clamp(0.0, Attribute::MaxHealth.cap()))
    }

    /// The health that it has once the game has loaded it, if its data or its kind says.
    pub fn health(&self) -> Option<f32> {
        let most = self.max_health();
        Some(self.number("Health").or(most)?.min(most.unwrap_or(Attribute::MaxHealth.cap())))
    }

    /// Its width and its height in blocks, with its riders, if its kind is known.
    pub fn size(&self) -> Option<[f64; 2]> {
        /// The share of a mount's height at which its rider begins.
        const SEAT: f64 = 0.75;
        let kind = super::facts::entity(self.id())?;
        let scale =
            self.slime_size().unwrap_or(1.0) * self.attribute(Attribute::Scale).unwrap_or(1.0);
        let [width, height] = [kind.width, kind.height].map(|side| side * f64::from(scale));
        let riders = compounds(&self.data, &["Passengers"]);
        let riders =
            riders.filter_map(|rider| Mob::as_saved(rider.text("id")?, rider.clone()).size());
        Some([width, riders.map(|[_, rider]| height * SEAT + rider).fold(height, f64::max)])
    }

    /// How many times as wide as the smallest a slime or magma cube is.
    pub fn slime_size(&self) -> Option<f32> {
        matches!(self.name(), "slime" | "magma_cube")
            .then(|| self.number("Size").unwrap_or(0.0).clamp(0.0, 126.0) + 1.0)
    }

    /// What is in its main hand.
    pub fn held(&self) -> Option<Gear<'_>> {
        self.hand().filter(|stack| stack.contains_key("id")).map(Gear)
    }

    /// Its pieces of armour.
    pub fn worn(&self) -> impl Iterator<Item = Gear<'_>> {
        let slots =
            ["head", "chest", "legs", "feet"].into_iter().filter_map(|slot| self.slot(slot));
        compounds(&self.data, &["ArmorItems"]).chain(slots).map(Gear)
    }

    /// The status effects in its data.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        compounds(&self.data, &["ActiveEffects", "active_effects"]).map(|effect| Effect {
            id: id_in(effect, &["Id", "id"], upgrade::numbered_effect),
            amplifier: number_in(effect, &["Amplifier", "amplifier"]).unwrap_or(0.0) as u8,
            duration: ["Duration", "duration"]
                .iter()
                .find_map(|key| effect.int(key)?.try_into().ok())
                .filter(|ticks| *ticks < ENDLESS),
        })
    }

    /// Gives it a status effect.
    pub fn add_effect(&mut self, effect: &Effect) {
        let ticks = effect.duration.unwrap_or(ENDLESS).min(ENDLESS) as i32;
        let fields =
            [("id", namespaced(&effect.id).into()), ("amplifier", (effect.amplifier as i8).into())];
        let mut entry = compound(fields);
        entry.set("duration", ticks);
        let key = if self.data.contains_key("ActiveEffects") {
            "ActiveEffects"
        } else {
            "active_effects"
        };
        let entries = self.data.list(key).iter().cloned().chain([Value::Compound(entry)]);
        self.data.set(key, Value::List(entries.collect()));
    }

    /// The mob standing in a cell, as a version stores it.
    pub fn to_entity(&self, cell: Pos, version: DataVersion) -> Result<Entity, Diagnostic> {
        if self.data.contains_key("Health")
            && self.number("Health").is_none_or(|health| health <= 0.0)
        {
            return Err(Diagnostic::error(format!(
                "the `Health` of `{}` is not a number above 0",
                self.name()
            ))
            .help("write it as in `{Health: 80f}`, or leave it out"));
        }
        let mut data = self.data.clone();
        data.set("id", self.id.as_str());
        with_passengers(&mut data, &mut ready::keep_wolf_health);
        let mut data = upgrade::typed::entity(&self.id, &data, version)?.data;
        let id = data.take_text("id").unwrap_or_default();
        let [x, y, z] = cell.corner();
        let pos = [x + 0.5, y, z + 0.5];
        with_passengers(&mut data, &mut |data| {
            // A rider with no place of its own would be loaded at the world's origin, and never be
            // ticked.
            data.set("Pos", doubles(pos));
            if let Some(health) = number_in(data, &["Health"]) {
                data.set("Health", health.min(Attribute::MaxHealth.cap()));
            }
        });
        Ok(Entity::new(&id, pos, data))
    }

    /// The maximum health of its kind and size.
    fn usual_health(&self) -> Option<f32> {
        self.slime_size().map(|size| size * size).or(self.species().map(|species| species.health))
    }

    /// The maximum health that its modifiers make of a base.
    fn modified_health(&self, base: f32) -> f32 {
        let (added, factor) = self.health_modifiers();
        (base + added) * factor
    }

    /// What its modifiers add to its maximum health, and by what they then multiply it.
    fn health_modifiers(&self) -> (f32, f32) {
        let amounts = |operation: usize| {
            let all = self
                .entries(Attribute::MaxHealth)
                .flat_map(|entry| compounds(entry, &["Modifiers", "modifiers"]));
            let chosen = all.filter(move |modifier| match modifier.text("operation") {
                Some(name) => name == upgrade::OPERATIONS[operation],
                None => {
                    number_in(modifier, &["Operation", "operation"]).unwrap_or(0.0)
                        == operation as f32
                }
            });
            chosen.filter_map(|modifier| number_in(modifier, &["Amount", "amount"]))
        };
        let factor =
            (1.0 + amounts(1).sum::<f32>()) * amounts(2).map(|share| 1.0 + share).product::<f32>();
        (amounts(0).sum(), factor)
    }

    /// The stack in its main hand. An empty one says that the hand is meant to be empty, unless it
    /// only fills the place before the other hand's stack, as command generators write it.
    fn hand(&self) -> Option<&Compound> {
        static EMPTY: std::sync::LazyLock<Compound> = std::sync::LazyLock::new(Compound::new);
        let mut listed = self.data.compounds("HandItems");
        let main = listed.next().unwrap_or(&EMPTY);
        let is_filler = !main.contains_key("id") && listed.any(|other| other.contains_key("id"));
        self.slot("mainhand")
            .or((self.data.contains_key("HandItems") && !is_filler).then_some(main))
    }

    fn slot(&self, name: &str) -> Option<&Compound> {
        self.data.compound("equipment")?.compound(name)
    }

    /// The game reads the last that is listed.
    fn stated(&self, attribute: Attribute) -> Option<f32> {
        self.entries(attribute).filter_map(|entry| number_in(entry, &["Base", "base"])).last()
    }

    fn entries(&self, attribute: Attribute) -> impl Iterator<Item = &Compound> {
        compounds(&self.data, &["Attributes", "attributes"])
            .filter(move |entry| attribute.is_named_in(entry))
    }
}

impl<'a> Gear<'a> {
    /// The item's id, as it is written.
    pub fn id(self) -> &'a str {
        self.0.text("id").unwrap_or_default()
    }

    /// The level of an enchantment such as `sharpness`, or 0.
    pub fn enchantment(self, name: &str) -> f32 {
        let mut listed = self
            .0
            .compound("tag")
            .into_iter()
            .flat_map(|tag| compounds(tag, &["ench", "Enchantments"]));
        let old = listed.find(|entry| id_in(entry, &["id"], upgrade::numbered_enchantment) == name);
        let level = old.and_then(|entry| number_in(entry, &["lvl"])).or_else(|| {
            let mut holders =
                ["components", "tag"].into_iter().filter_map(|key| self.0.compound(key));
            let all = holders.find_map(|it| {
                it.compound("minecraft:enchantments").or(it.compound("enchantments"))
            })?;
            number_in(all.compound("levels").unwrap_or(all), &[name, &namespaced(name)])
        });
        level.unwrap_or(0.0).clamp(0.0, 255.0)
    }
}

fn compounds<'a>(data: &'a Compound, keys: &'a [&str]) -> impl Iterator<Item = &'a Compound> {
    keys.iter().flat_map(|key| data.compounds(key))
}

fn number_in(data: &Compound, keys: &[&str]) -> Option<f32> {
    keys.iter()
        .find_map(|key| data.float(key))
        .map(|number| number as f32)
        .filter(|number| number.is_finite())
}

/// An id from its name or its old number, in lower case and without the game's own namespace.
fn id_in(data: &Compound, keys: &[&str], name_of: fn(i32) -> Option<&'static str>) -> String {
    let numbered = |key| name_of(data.int(key)?);
    super::plain_id(
        keys.iter().find_map(|key| data.text(key).or_else(|| numbered(key))).unwrap_or_default(),
    )
}
