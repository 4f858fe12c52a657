//! Takes the light out of a chunk, so that the game works it out afresh.
//!
//! Clearing the flag is not enough: Paper always saves it cleared, and trusts tags of its own.

use fastnbt::Tag;

use super::Draft;
use super::raw::{List, ROOT, Raw, Record, push_field};
use crate::diagnostic::Diagnostic;
use crate::formats::nbt::{END, push_name};

pub(super) fn is_light(name: &[u8]) -> bool {
    matches!(name, b"isLightOn" | b"SkyLight" | b"BlockLight") || name.starts_with(b"starlight.")
}

/// Drafts a chunk of any version without its light, and tells whether it had any.
pub fn draft_unlit(draft: &mut Draft, plain: &[u8]) -> Result<bool, Diagnostic> {
    draft.clear();
    draft.plain.extend(ROOT);
    push_unlit(&mut draft.plain, &Record::root(plain)?);
    Ok(draft.plain.len() < plain.len())
}

fn push_unlit(out: &mut Vec<u8>, chunk: &Record) {
    for (name, value) in chunk.fields().filter(|(name, _)| !is_light(name)) {
        match str::from_utf8(name) {
            // The layout of before 1.18. The game relights one that has no flag in any case.
            Ok("Level") if value.record().get("isLightOn").is_some() => {
                push_name(out, Tag::Compound, "Level");
                push_unlit(out, &value.record());
            }
            Ok(name @ ("sections" | "Sections")) if value.items().next().is_some_and(Raw::is_compound) => {
                let mut list = List::open(out, name, Tag::Compound);
                value.items().for_each(|section| push_unlit_section(out, &mut list, &section.record()));
            }
            _ => push_field(out, name, value),
        }
    }
    out.push(END);
}

/// Leaves out a section that held nothing else.
pub(super) fn push_unlit_section(out: &mut Vec<u8>, sections: &mut List, section: &Record) {
    if section.fields().any(|(name, _)| name != b"Y" && !is_light(name)) {
        section.push_kept(sections.item(out), |name| !is_light(name));
        out.push(END);
    }
}
