//! The light that a chunk stores, as the game saves it and as Paper's light engine, Starlight,
//! does.
//!
//! Both keep a `SkyLight` and a `BlockLight` array in a section. Starlight saves `isLightOn`
//! cleared so that the game does not trust them, has a flag of its own, and reads an array only if
//! a state beside it says that there is one.

use std::collections::BTreeMap;

use fastnbt::Tag;

use super::raw::{ListWriter, ROOT, RawCompound, RawValue, push_field, push_int};
use super::section::CELLS;
use super::write::push_level;
use super::{Chunk, ChunkEncoder};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::formats::nbt::{END, push_array_name};

/// One kind of light in a section: half a byte for each cell, the low half first.
pub type LightArray = [u8; CELLS / 2];

/// A section with no light.
pub const DARK: LightArray = [0; CELLS / 2];

const STARLIGHT_ALL_DARK: i32 = 1;
const STARLIGHT_HAS_ARRAY: i32 = 2;

/// What has lit a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightEngine {
    /// The game's own engine.
    Vanilla,
    /// The engine of Paper and of some mods, which stores a state with each array.
    Starlight,
}

/// The two lights that the game keeps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightKind {
    /// What comes from the sky, before the night dims it.
    Sky,
    /// What lamps and fires give.
    Block,
}

impl LightKind {
    /// In the order in which they index arrays.
    pub const ALL: [LightKind; 2] = [LightKind::Sky, LightKind::Block];

    /// The names of its array and of Starlight's state for it.
    fn tags(self) -> [&'static str; 2] {
        match self {
            LightKind::Sky => ["SkyLight", "starlight.skylight_state"],
            LightKind::Block => ["BlockLight", "starlight.blocklight_state"],
        }
    }
}

/// Arrays to store in a chunk, by their section's level and their kind.
pub type NewArrays = BTreeMap<(i32, LightKind), Box<LightArray>>;

/// A view of the light in a chunk.
#[derive(Default)]
pub struct StoredLight<'a> {
    /// `None` if the game has yet to light the chunk. Its arrays then hold what lit neighbours have
    /// shone into it.
    pub engine: Option<LightEngine>,
    arrays: BTreeMap<(i32, LightKind), &'a LightArray>,
    /// The chunk's own tags that say it is lit.
    flags: Vec<(&'a [u8], RawValue<'a>)>,
    sections: BTreeMap<i32, RawCompound<'a>>,
}

impl<'a> StoredLight<'a> {
    /// Finds the light arrays of a chunk, and fails if one has the wrong size.
    pub fn read(chunk: &Chunk<'a>) -> Result<StoredLight<'a>, Diagnostic> {
        let is_late_enough =
            matches!(chunk.status(), Some("light" | "spawn" | "heightmaps" | "full"));
        let engine = match chunk.root.int("isLightOn").filter(|_| is_late_enough) {
            Some(_) if chunk.root.get("starlight.light_version").is_some() => {
                Some(LightEngine::Starlight)
            }
            Some(0) | None => None,
            Some(_) => Some(LightEngine::Vanilla),
        };
        let sections = sections_by_level(&chunk.root);
        let mut arrays = BTreeMap::new();
        for (&level, section) in &sections {
            let unfit = || damaged(format!("the light of section {level} does not fit it"));
            for kind in LightKind::ALL {
                let [name, state] = kind.tags();
                let array = match section.get(name) {
                    Some(array) => array.array(Tag::ByteArray).try_into().map_err(|_| unfit())?,
                    None if section.int(state) == Some(STARLIGHT_ALL_DARK) => &DARK,
                    None => continue,
                };
                i8::try_from(level).map_err(|_| unfit())?;
                arrays.insert((level, kind), array);
            }
        }
        let flags =
            chunk.root.fields().filter(|(name, _)| engine.is_some() && is_light(name)).collect();
        Ok(StoredLight { engine, arrays, flags, sections })
    }

    /// `None` if the section leaves it out.
    pub fn array(&self, level: i32, kind: LightKind) -> Option<&'a LightArray> {
        self.arrays.get(&(level, kind)).copied()
    }

    /// The level and kind of each array, from the lowest up.
    pub fn listed(&self) -> impl DoubleEndedIterator<Item = (i32, LightKind)> {
        self.arrays.keys().copied()
    }

    /// Encodes the chunk `plain` with this light in place of its own, and with `new_arrays` in
    /// place of some of these.
    pub fn encode(
        &self,
        encoder: &mut ChunkEncoder,
        plain: &[u8],
        new_arrays: &NewArrays,
    ) -> Result<(), Diagnostic> {
        let chunk = RawCompound::root(plain)?;
        encoder.clear();
        let out = &mut encoder.plain;
        out.extend(ROOT);
        for (name, value) in chunk.fields().filter(|(name, _)| !is_light(name)) {
            match name {
                b"sections" => self.push_sections(out, &chunk, new_arrays),
                _ => push_field(out, name, value),
            }
        }
        if chunk.get("sections").is_none() {
            self.push_sections(out, &chunk, new_arrays);
        }
        self.flags.iter().for_each(|(name, value)| push_field(out, name, *value));
        out.push(END);
        Ok(())
    }

    fn push_sections(&self, out: &mut Vec<u8>, chunk: &RawCompound, new_arrays: &NewArrays) {
        let mut sections = sections_by_level(chunk);
        for (level, _) in self.listed().chain(new_arrays.keys().copied()) {
            sections.entry(level).or_default();
        }
        let mut list = ListWriter::open(out, "sections", Tag::Compound);
        for (level, section) in sections {
            list.item(out);
            if section.get("Y").is_none() {
                push_level(out, level);
            }
            section.push_kept(out, |name| !is_light(name));
            for kind in LightKind::ALL {
                match (new_arrays.get(&(level, kind)), self.sections.get(&level)) {
                    (Some(array), _) => self.push_array(out, kind, array),
                    (None, Some(old)) => {
                        old.push_kept(out, |name| kind.tags().map(str::as_bytes).contains(&name))
                    }
                    (None, None) => {}
                }
            }
            out.push(END);
        }
    }

    fn push_array(&self, out: &mut Vec<u8>, kind: LightKind, array: &LightArray) {
        let [name, state] = kind.tags();
        // A sky array that is left out may be taken from the section above, so even a dark one is
        // written.
        let is_needed = kind == LightKind::Sky || *array != DARK;
        if is_needed {
            push_array_name(out, Tag::ByteArray, name, array.len() as u32);
            out.extend_from_slice(array);
        }
        if self.engine == Some(LightEngine::Starlight) {
            push_int(out, state, if is_needed { STARLIGHT_HAS_ARRAY } else { STARLIGHT_ALL_DARK });
        }
    }
}

fn sections_by_level<'a>(chunk: &RawCompound<'a>) -> BTreeMap<i32, RawCompound<'a>> {
    chunk
        .compounds("sections")
        .map(RawValue::record)
        .map(|section| (section.int("Y").unwrap_or(0), section))
        .collect()
}

pub(super) fn is_light(name: &[u8]) -> bool {
    matches!(name, b"isLightOn" | b"SkyLight" | b"BlockLight") || name.starts_with(b"starlight.")
}

/// Encodes a chunk without its light, so that chunks can be compared by all else that they hold.
pub fn encode_unlit(encoder: &mut ChunkEncoder, plain: &[u8]) -> Result<(), Diagnostic> {
    encoder.clear();
    let out = &mut encoder.plain;
    out.extend(ROOT);
    for (name, value) in RawCompound::root(plain)?.fields().filter(|(name, _)| !is_light(name)) {
        if name == b"sections" && value.items().next().is_some_and(RawValue::is_compound) {
            let mut list = ListWriter::open(out, "sections", Tag::Compound);
            value.items().for_each(|section| push_unlit_section(out, &mut list, &section.record()));
        } else {
            push_field(out, name, value);
        }
    }
    out.push(END);
    Ok(())
}

/// Leaves out a section that held nothing else.
pub(super) fn push_unlit_section(
    out: &mut Vec<u8>,
    sections: &mut ListWriter,
    section: &RawCompound,
) {
    if section.fields().any(|(name, _)| name != b"Y" && !is_light(name)) {
        section.push_kept(sections.item(out), |name| !is_light(name));
        out.push(END);
    }
}
