//! Adds to a typed mob what the game gives only to one that spawns by itself.

use super::{Attribute, ENDLESS, Mob, number_in};
use crate::minecraft::nbt::{Compound, Fields, Value, compound};
use crate::minecraft::{namespaced, plain_id, vanilla_name};

/// The `Size` of the largest slime that spawns by itself. With none, the game makes the harmless
/// smallest.
const LARGE_SLIME: i32 = 3;

/// The maximum health that the game gives back to a wild wolf whenever it loads one.
const WILD_WOLF_HEALTH: f32 = 8.0;

impl Mob {
    /// Sets only what the data leaves unsaid.
    pub(super) fn ready(&mut self) {
        let is_baby = self.is_set("IsBaby");
        let mut unless_stated =
            |key: &str, value: Value| _ = self.data.entry(key.to_owned()).or_insert(value);
        unless_stated("PersistenceRequired", true.into());
        match vanilla_name(&self.id).unwrap_or_default() {
            "piglin" | "piglin_brute" | "hoglin" => {
                unless_stated("IsImmuneToZombification", true.into())
            }
            "slime" | "magma_cube" => unless_stated("Size", LARGE_SLIME.into()),
            "warden" => self.keep_above_ground(),
            _ => {}
        }
        // An effect with no duration would be over at once.
        for key in ["ActiveEffects", "active_effects"] {
            for effect in
                self.data.compounds_mut(key).filter(|effect| !effect.contains_key("Duration"))
            {
                effect.entry("duration".to_owned()).or_insert(Value::Int(ENDLESS as i32));
            }
        }
        let Some(species) = self.species() else { return self.fill_health() };
        if let Some(weapon) = species
            .weapon
            .filter(|_| self.hand().is_none() && !(is_baby && self.name() == "piglin"))
        {
            self.hold(weapon);
        }
        // The kind's own figure is 2, and the game raises it only at a natural spawn.
        if self.name() == "wither_skeleton" && self.stated(Attribute::AttackDamage).is_none() {
            self.set_attribute(Attribute::AttackDamage, species.damage);
        }
        self.fill_health();
    }

    /// The game lowers health to the maximum, and before 1.21.5 never raises it to a maximum that
    /// the data gives.
    fn fill_health(&mut self) {
        if let Some(health) =
            self.data.text("Health").and_then(|quoted| quoted.trim().parse::<f32>().ok())
        {
            self.data.set("Health", health);
        }
        // The game takes the base of a listed attribute for 0 if none is given.
        let usual =
            self.usual_health().filter(|_| self.entries(Attribute::MaxHealth).next().is_some());
        let base = self.stated(Attribute::MaxHealth);
        match self.number("Health") {
            Some(health) if base.is_none_or(|base| self.modified_health(base) < health) => {
                let (added, factor) = self.health_modifiers();
                self.set_attribute(
                    Attribute::MaxHealth,
                    if factor > 0.0 { health / factor - added } else { health },
                );
                self.data.set("Health", health);
            }
            _ if self.data.contains_key("Health") => {}
            _ if let Some(usual) = usual.filter(|_| base.is_none()) => {
                self.set_attribute(Attribute::MaxHealth, usual)
            }
            _ if base.is_some() || self.slime_size().is_some() => {
                self.data.extend(self.max_health().map(|most| ("Health".to_owned(), most.into())));
            }
            _ => {}
        }
    }

    /// A warden that lacks this memory digs away at once. One that is persistent renews it on every
    /// tick.
    fn keep_above_ground(&mut self) {
        let mut brain = self.data.take_compound("Brain").unwrap_or_default();
        let mut memories = brain.take_compound("memories").unwrap_or_default();
        if !memories.keys().any(|key| key.ends_with("dig_cooldown")) {
            let memory =
                compound([("value", Value::Compound(Compound::new())), ("ttl", Value::Long(1200))]);
            memories.set("minecraft:dig_cooldown", Value::Compound(memory));
        }
        brain.set("memories", Value::Compound(memories));
        self.data.set("Brain", Value::Compound(brain));
    }

    fn hold(&mut self, weapon: &str) {
        let mut slots = self.data.take_compound("equipment").unwrap_or_default();
        slots.set(
            "mainhand",
            Value::Compound(compound([("id", namespaced(weapon).into()), ("count", 1.into())])),
        );
        self.data.set("equipment", Value::Compound(slots));
    }
}

/// Loading a wolf resets the base of its maximum health, so whatever differs from that goes into a
/// modifier.
pub(super) fn keep_wolf_health(data: &mut Compound) {
    if data.text("id").is_none_or(|id| plain_id(id) != "wolf") {
        return;
    }
    for key in ["Attributes", "attributes"] {
        for entry in data.compounds_mut(key).filter(|entry| Attribute::MaxHealth.is_named_in(entry))
        {
            let Some(base) =
                number_in(entry, &["Base", "base"]).filter(|base| *base != WILD_WOLF_HEALTH)
            else {
                continue;
            };
            let extra = compound([
                ("id", "dg:health".into()),
                ("amount", (base - WILD_WOLF_HEALTH).into()),
            ]);
            let modifiers =
                [entry.take_compounds("Modifiers"), entry.take_compounds("modifiers"), vec![extra]]
                    .concat();
            entry.remove("Base");
            entry.set("base", WILD_WOLF_HEALTH);
            entry.set(
                "modifiers",
                Value::List(modifiers.into_iter().map(Value::Compound).collect()),
            );
        }
    }
}
