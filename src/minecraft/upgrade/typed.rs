//! Mobs and items as a person typed them, in the spelling of any version. Nothing of theirs is
//! dropped: a slip is an error, since it can still be mended.

use super::conversion::{Conversion, ConversionError, ConversionResult};
use super::edit::CompoundEdit;
use super::{names, registry};
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{DataVersion, facts, vanilla_name};

/// The components that people put in a tag's braces by mistake, and whose names nobody takes for
/// data of their own.
#[rustfmt::skip]
const MISPLACED_COMPONENTS: &[&str] = &[
    "attribute_modifiers", "can_break", "can_place_on", "custom_data", "custom_model_data", "custom_name", "dyed_color",
    "enchantment_glint_override", "enchantments", "item_name", "lore", "max_damage", "max_stack_size",
    "potion_contents", "stored_enchantments", "tooltip_display", "trim", "unbreakable", "written_book_content",
];

/// The id that an item, named as in any version or as Bukkit does, has in `target`.
pub fn item_id(id: &str, target: DataVersion) -> String {
    Conversion::from_any(target).item_name(&names::typed_item(id))
}

/// Today's id of an entity, from its name in any version or in Bukkit. An unknown one stays as it
/// is.
pub(crate) fn entity_id(id: &str) -> String {
    Conversion::from_any(facts::KNOWN_UP_TO).entity_id(id).unwrap_or_else(|_| id.to_owned())
}

/// What typed data has become in a version.
pub(in crate::minecraft) struct Converted {
    /// An entity's fields with its `id`, or a stack without its slot.
    pub data: Compound,
    /// Warnings of names that may be slips.
    pub doubts: Vec<Diagnostic>,
}

/// An entity as `target` stores it.
pub(in crate::minecraft) fn entity(
    id: &str,
    data: &Compound,
    target: DataVersion,
) -> Result<Converted, Diagnostic> {
    if Conversion::of_typed(target).entity_id(id).is_err_and(|fault| fault.needs.is_none()) {
        let name = vanilla_name(id).unwrap_or(id);
        return Err(Diagnostic::error(format!("{target} has no entity `{name}`"))
            .suggest(name, facts::entity_names())
            .help("give a mob's id, such as `zombie`; a mod's needs its namespace"));
    }
    convert(format_args!("the mob `{id}`"), target, |conversion| {
        let mut data = data.clone();
        let id = conversion.entity(&conversion.entity_id(id)?, &mut data)?;
        data.set("id", id);
        Ok(data)
    })
}

/// A stack as `target` stores it. `details` holds its `components`, its `tag`, or nothing.
pub(in crate::minecraft) fn stack(
    id: &str,
    details: &Compound,
    count: u8,
    target: DataVersion,
) -> Result<Converted, Diagnostic> {
    let rewrite = |conversion: &Conversion| {
        let mut stack = details.clone();
        stack.set("id", item_id(id, conversion.to));
        let (key, count) = conversion.count_field(count.into());
        stack.set(key, count);
        if !details.is_empty() {
            conversion.stack(&mut stack)?;
        }
        Ok(stack)
    };
    convert(format_args!("the item `{id}`"), target, rewrite)
}

fn convert(
    subject: impl std::fmt::Display,
    target: DataVersion,
    rewrite: impl Fn(&Conversion) -> ConversionResult<Compound>,
) -> Result<Converted, Diagnostic> {
    let conversion = Conversion::of_typed(target);
    let mut fault = match rewrite(&conversion) {
        Ok(data) => return Ok(Converted { data, doubts: conversion.doubts.take() }),
        Err(fault) => fault,
    };
    // The version that the error recommends has to hold all of the data, and not only the first
    // part that was refused.
    while let Some(needed) = fault.needs
        && let Err(next) = rewrite(&Conversion::of_typed(needed))
        && next.needs.is_none_or(|later| later > needed)
    {
        fault = next;
    }
    Err(conversion.report(&subject.to_string(), fault))
}

impl Conversion {
    /// Mends a typed tag in which the game would find nothing: one from 1.12, or one that holds
    /// components.
    pub(super) fn mend_tag(
        &self,
        tag: &mut Compound,
        components: &mut Compound,
    ) -> ConversionResult {
        let is_misplaced = |key: &str| {
            MISPLACED_COMPONENTS.contains(&key)
                || key.contains(':') && registry::COMPONENT_TYPES.since(key).is_some()
        };
        components.extend(tag.extract_if(|key, _| is_misplaced(key)));
        tag.rename("ench", "Enchantments");
        for key in ["Enchantments", "StoredEnchantments"] {
            tag.each(&[key], &mut |enchantment| {
                if let Some(number) = enchantment.int("id") {
                    let unknown = || {
                        ConversionError::new(format!("the game has no enchantment number {number}"))
                    };
                    enchantment
                        .set("id", registry::numbered_enchantment(number).ok_or_else(unknown)?);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
