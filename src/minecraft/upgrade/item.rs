//! Stacks of items, and the `tag` that they had before components.

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::{CompoundEdit, values_in_order};
use super::registry::ENCHANTMENTS;
use super::text::literal;
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::{BlockEntity, BlockState, namespaced, vanilla_name};

const LORE_IS_JSON: Since = 1803;
const SWEEPING_EDGE: Since = 3803;
pub const COMPONENTS: Since = 3818;
const MAX_COUNT: i32 = 99;

impl Conversion {
    pub fn count_field(&self, count: i32) -> (&'static str, Value) {
        if self.reaches(COMPONENTS) {
            ("count", count.into())
        } else {
            ("Count", (count as i8).into())
        }
    }

    /// Rewrites the stack, or list of stacks, under `key`. Empty ones, which the game no longer
    /// reads, are left out.
    pub fn stacks(&self, holder: &mut Compound, key: &str) -> ConversionResult {
        holder.each(&[key], &mut |stack| self.stack(stack))?;
        let is_empty = |stack: &Value| matches!(stack, Value::Compound(stack) if stack.is_empty());
        match holder.get_mut(key).filter(|_| self.reaches(COMPONENTS)) {
            Some(Value::List(stacks)) => stacks.retain(|stack| !is_empty(stack)),
            Some(stack) if is_empty(stack) => drop(holder.remove(key)),
            _ => {}
        }
        Ok(())
    }

    /// A mod keeps its stacks under keys of its own, so they are told by their fields.
    pub fn stacks_anywhere(&self, data: &mut Compound) -> ConversionResult {
        fn search(conversion: &Conversion, value: &mut Value) -> ConversionResult {
            match value {
                Value::Compound(inner) if is_stack(inner) => conversion.stack(inner),
                Value::Compound(inner) => conversion.stacks_anywhere(inner),
                Value::List(items) => {
                    items.iter_mut().try_for_each(|item| search(conversion, item))
                }
                _ => Ok(()),
            }
        }
        fn is_stack(data: &Compound) -> bool {
            let is_counted = matches!(data.get("Count"), Some(Value::Byte(_)));
            let is_known =
                |id| data.int("count").is_some() && crate::minecraft::facts::item(id).is_some();
            data.text("id").is_some_and(|id| is_counted || is_known(id))
        }
        values_in_order(data).try_for_each(|value| search(self, value))
    }

    pub fn stack(&self, stack: &mut Compound) -> ConversionResult {
        let id = match (stack.int("id"), stack.text("id")) {
            (Some(number), _) => Err(ConversionError::new(format!(
                "an item has the numeric id {number}, from before 1.8"
            ))),
            (_, Some(id)) => self.item_id(id),
            _ => return Ok(()),
        };
        let Some(id) = self.or_drop(id)? else {
            stack.clear();
            return Ok(());
        };
        let count = [stack.take_int("count"), stack.take_int("Count")]
            .into_iter()
            .flatten()
            .next()
            .unwrap_or(1);
        if (count < 1 || id == "minecraft:air") && self.reaches(COMPONENTS) {
            stack.clear();
            return Ok(());
        }
        let most = if self.reaches(COMPONENTS) { MAX_COUNT } else { i8::MAX.into() };
        if count > most {
            self.tolerate(ConversionError::new(format!(
                "a stack of `{id}` has {} more than the limit of {most}",
                count - most
            )))?;
        }
        let (key, count) = self.count_field(count.min(most));
        stack.set(key, count);
        // Before 1.13 this told an item's kinds apart, and some editors still write a 0.
        if let Some(kind) = stack.take_int("Damage").filter(|kind| *kind != 0) {
            self.tolerate(ConversionError::new(format!(
                "`{id}` has the data value {kind}, from before 1.13"
            )))?;
        }
        let mut components = stack.take_compound("components").unwrap_or_default();
        let mut tag = stack.take_compound("tag");
        if self.is_typed {
            if let Some(tag) = &mut tag {
                self.mend_tag(tag, &mut components)?;
                self.check_tag(tag)?;
            }
            self.check_components(&id, &components)?;
        }
        if !components.is_empty() && !self.reaches(COMPONENTS) {
            tag.get_or_insert_default()
                .extend(self.components_to_tag(&std::mem::take(&mut components))?);
        }
        if let Some(mut tag) = tag {
            self.display(&mut tag);
            if self.reaches(COMPONENTS) {
                let stated = std::mem::replace(&mut components, self.tag_to_components(&id, tag)?);
                components.extend(stated);
            } else {
                self.tag(&id, &mut tag)?;
                stack.set_filled("tag", tag);
            }
        }
        if !components.is_empty() {
            self.components(&id, &mut components)?;
        }
        stack.set("id", self.explorer_map(&id, &mut components).unwrap_or(id));
        stack.set_filled("components", components);
        Ok(())
    }

    fn display(&self, tag: &mut Compound) {
        let Some(display) = tag.compound_mut("display") else { return };
        for line in display.list_mut("Lore").iter_mut().filter(|_| self.crosses(LORE_IS_JSON)) {
            // A file that states no version may be read as older than its lore.
            if let Some(words) = line.as_str().filter(|words| !words.contains("\"text\":")) {
                *line = literal(words);
            }
        }
        if let Some(Value::String(name)) = display.get_mut("Name").filter(|_| self.reaches(1948)) {
            *name =
                name.replace("block.minecraft.illager_banner", "block.minecraft.ominous_banner");
        }
    }

    /// Rewrites a `tag` that stays one.
    fn tag(&self, id: &str, tag: &mut Compound) -> ConversionResult {
        if let Some(display) = tag.compound_mut("display") {
            self.text_field(display, "Name")?;
            if self.reaches(LORE_IS_JSON) {
                self.text_list(display, "Lore")?;
            }
        }
        for key in ["Enchantments", "StoredEnchantments"] {
            tag.each(&[key], &mut |enchantment| {
                if let Some(id) = enchantment.text("id") {
                    enchantment.set("id", self.enchantment_id(id)?);
                }
                Ok(())
            })?;
        }
        for key in ["CanDestroy", "CanPlaceOn"] {
            tag.list_mut(key).iter_mut().try_for_each(|block| self.block_test(block))?;
        }
        tag.each(&["AttributeModifiers"], &mut |modifier| self.item_modifier(modifier, false))?;
        self.effects(tag, "CustomPotionEffects", "custom_potion_effects")?;
        self.skull_owner(tag);
        match vanilla_name(id) {
            Some("suspicious_stew") => self.stew_effects(tag, "Effects", "effects")?,
            Some("written_book") => self.text_list(tag, "pages")?,
            Some("crossbow") => self.stacks(tag, "ChargedProjectiles")?,
            Some("bundle") => self.stacks(tag, "Items")?,
            _ => {}
        }
        self.held_block_entity(tag, "BlockEntityTag", &block_entity_of(id))?;
        tag.each(&["EntityTag"], &mut |entity| match entity.text("id") {
            Some(_) => self.held_entity(entity),
            None => self.entity(&entity_of(id), entity).map(drop),
        })
    }

    pub fn enchantment_id(&self, id: &str) -> ConversionResult<String> {
        let id = namespaced(id);
        let name = vanilla_name(&id).unwrap_or_default();
        self.require_registered(&ENCHANTMENTS, &id)?;
        Ok(match name {
            "sweeping" if self.reaches(SWEEPING_EDGE) => namespaced("sweeping_edge"),
            "sweeping_edge" if !self.reaches(SWEEPING_EDGE) => namespaced("sweeping"),
            _ => id,
        })
    }

    /// Renames the block in a test such as `grass[...]`, which may also name a tag.
    pub fn block_test(&self, test: &mut Value) -> ConversionResult {
        if let Value::String(text) = test
            && !text.starts_with('#')
        {
            let (id, rest) = text.split_at(text.find(['[', '{']).unwrap_or(text.len()));
            // A test for a block that does not exist is one that nothing passes.
            if let Some(id) = self.or_drop(self.block_id(id))? {
                *text = format!("{id}{rest}");
            }
        }
        Ok(())
    }
}

/// The block entity whose data an item may carry.
pub fn block_entity_of(item: &str) -> String {
    BlockEntity::id_for(&BlockState::new(
        if item == "minecraft:shield" { "white_banner" } else { item },
        [],
    ))
}

/// The entity that an item places.
pub fn entity_of(item: &str) -> String {
    let is_boat = item.ends_with("_boat") || item.ends_with("_raft");
    match item.strip_suffix("_spawn_egg").or_else(|| item.strip_suffix("_bucket")) {
        Some(mob) => mob.to_owned(),
        None if is_boat => namespaced(if item.contains("_chest_") { "chest_boat" } else { "boat" }),
        None => item.to_owned(),
    }
}
