//! What mobs and armour stands wear and hold, and how likely they are to drop it.

use super::conversion::{Conversion, ConversionResult, Since};
use super::edit::CompoundEdit;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};

const BODY_SLOT: Since = 3808;
const ONE_COMPOUND: Since = 4301;

const USUAL_CHANCE: f32 = 0.085;
/// A chance above 1 drops the item always, and undamaged.
const ALWAYS: f32 = 2.0;

pub const SLOTS: [&str; 8] =
    ["feet", "legs", "chest", "head", "mainhand", "offhand", "body", "saddle"];

/// The old lists of stacks and of chances, with the slots that they held.
const LISTS: [(&str, &str, &[&str]); 2] = [
    ("ArmorItems", "ArmorDropChances", &["feet", "legs", "chest", "head"]),
    ("HandItems", "HandDropChances", &["mainhand", "offhand"]),
];

impl Conversion {
    pub fn equipment(&self, name: &str, mob: &mut Compound) -> ConversionResult {
        for slots in ["equipment", "drop_chances"]
            .iter()
            .filter_map(|key| mob.compound(key))
            .filter(|_| self.is_typed)
        {
            Sorted(slots)
                .entries()
                .try_for_each(|(slot, _)| self.require_listed("slot", slot, SLOTS.into_iter()))?;
        }
        if self.reaches(BODY_SLOT) {
            move_to_body_slot(mob);
        }
        if self.reaches(ONE_COMPOUND) {
            gather(name, mob);
        } else {
            self.scatter(mob)?;
        }
        self.require_fields(mob, &[(BODY_SLOT, "body_armor_item")])?;
        for (stacks, ..) in LISTS {
            mob.each(&[stacks], &mut |stack| self.stack(stack))?;
        }
        ["ArmorItem", "DecorItem", "SaddleItem", "body_armor_item"]
            .iter()
            .try_for_each(|key| self.stacks(mob, key))?;
        mob.each(&["equipment"], &mut |slots| {
            SLOTS.iter().try_for_each(|slot| self.stacks(slots, slot))
        })
    }

    fn scatter(&self, mob: &mut Compound) -> ConversionResult {
        if let Some(mut worn) = mob.take_compound("equipment") {
            self.require_fields(&worn, &[(ONE_COMPOUND, "saddle")])?;
            mob.extend(worn.extract(&[("body", "body_armor_item")]));
            for (stacks, _, slots) in LISTS {
                if slots.iter().any(|slot| worn.holds(slot)) {
                    // People who are unsure of the spelling use both.
                    let listed = mob
                        .take_compounds(stacks)
                        .into_iter()
                        .chain(std::iter::repeat_with(Compound::new));
                    let merged = slots
                        .iter()
                        .zip(listed)
                        .map(|(slot, old)| worn.take_compound(slot).unwrap_or(old));
                    mob.set_compounds(stacks, merged);
                }
            }
        }
        if let Some(mut chances) = mob.take_compound("drop_chances") {
            mob.extend(chances.extract(&[("body", "body_armor_drop_chance")]));
            for (_, list, slots) in LISTS {
                let chance = |slot: &&str| {
                    chances.float(slot).map_or(USUAL_CHANCE, |chance| chance as f32).into()
                };
                mob.set(list, Value::List(slots.iter().map(chance).collect()));
            }
        }
        Ok(())
    }
}

/// A horse's armour and a llama's carpet.
fn move_to_body_slot(mob: &mut Compound) {
    // The horse also wore a copy on its chest.
    if mob.holds("ArmorItem") {
        if let Some(copy) =
            mob.list_mut("ArmorItems").get_mut(2).filter(|copy| matches!(copy, Value::Compound(_)))
        {
            *copy = Value::Compound(Compound::new());
        }
        if let Some(Value::Float(chance)) = mob.list_mut("ArmorDropChances").get_mut(2) {
            *chance = USUAL_CHANCE;
        }
    }
    if let Some(stack) = mob.remove("ArmorItem").or_else(|| mob.remove("DecorItem")) {
        mob.set("body_armor_item", stack);
        mob.set("body_armor_drop_chance", ALWAYS);
    }
}

fn gather(name: &str, mob: &mut Compound) {
    let mut worn = mob.extract(&[("body_armor_item", "body"), ("SaddleItem", "saddle")]);
    if matches!(name, "pig" | "strider")
        && mob.take_int("Saddle").is_some_and(|is_saddled| is_saddled != 0)
    {
        worn.set_filled("saddle", compound([("id", "minecraft:saddle".into())]));
    }
    let mut chances = mob.extract(&[("body_armor_drop_chance", "body")]);
    if worn.holds("saddle") {
        chances.set("saddle", ALWAYS);
    }
    for (stacks, list, slots) in LISTS {
        for (slot, stack) in
            slots.iter().zip(mob.take_compounds(stacks)).filter(|(_, stack)| stack.holds("id"))
        {
            worn.set_filled(slot, stack);
        }
        for (slot, chance) in slots.iter().zip(mob.list(list)) {
            chances.set(slot, chance.as_f64().map_or(USUAL_CHANCE, |chance| chance as f32));
        }
        mob.remove(list);
    }
    chances.retain(|_, chance| *chance != Value::Float(USUAL_CHANCE));
    for (key, mut gathered) in [("equipment", worn), ("drop_chances", chances)] {
        gathered.extend(mob.take_compound(key).unwrap_or_default());
        mob.set_filled(key, gathered);
    }
}
