//! Reads a world's light as the game would, with none of `dg`'s own code.

use std::collections::{BTreeMap, BTreeSet};

use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Fields, Value};

use crate::world::fixture::{Column, Save, records};

/// The names of an array and of Paper's state for it, for the sky and then for blocks.
pub const TAGS: [[&str; 2]; 2] =
    [["SkyLight", "starlight.skylight_state"], ["BlockLight", "starlight.blocklight_state"]];

/// Some chunks of a world.
pub struct Stored {
    pub chunks: BTreeMap<Column, Compound>,
    filled: BTreeSet<Pos>,
}

impl Stored {
    pub fn read(save: &Save, folder: &str, columns: impl IntoIterator<Item = Column>) -> Stored {
        let present = columns.into_iter().filter(|column| save.stored(folder, *column).is_some());
        let chunks: BTreeMap<_, _> =
            present.map(|column| (column, save.chunk(folder, column))).collect();
        let mut filled = BTreeSet::new();
        for (&(x, z), chunk) in &chunks {
            for section in records(chunk, "sections") {
                let palette = section
                    .compound("block_states")
                    .map(|it| records(it, "palette"))
                    .unwrap_or_default();
                let is_air = |entry: &&Compound| {
                    entry
                        .text("Name")
                        .is_some_and(|it| it.ends_with(":air") || it.ends_with("_air"))
                };
                if !palette.iter().all(is_air) {
                    filled.insert(Pos::new(x, section.int("Y").unwrap(), z));
                }
            }
        }
        Stored { chunks, filled }
    }

    pub fn is_lit(&self, column: Column) -> bool {
        self.chunks.get(&column).is_some_and(|chunk| chunk.contains_key("isLightOn"))
    }

    /// The sky's light and block light in a cell.
    pub fn at(&self, cell: Pos) -> [u8; 2] {
        let index = Pos::new(cell.x & 15, cell.y & 15, cell.z & 15).index_in(Pos::ONE * 16);
        [0, 1]
            .map(|kind| self.section(Pos::new(cell.x >> 4, cell.y >> 4, cell.z >> 4), kind)[index])
    }

    /// One kind of light in each cell of a section.
    pub fn section(&self, place: Pos, kind: usize) -> Vec<u8> {
        let chunk = &self.chunks[&(place.x, place.z)];
        let section =
            records(chunk, "sections").into_iter().find(|it| it.int("Y") == Some(place.y));
        let [array, state] = TAGS[kind].map(|tag| section.and_then(|it| it.get(tag)));
        let is_paper = chunk.contains_key("starlight.light_version");
        if let Some(Value::ByteArray(bytes)) = array {
            assert_eq!(
                state.is_some_and(|it| [Value::Int(2), Value::Int(3)].contains(it)),
                is_paper,
                "{place}"
            );
            return bytes.iter().flat_map(|pair| [*pair as u8 & 15, *pair as u8 >> 4]).collect();
        }
        assert!(state.is_none_or(|it| *it == Value::Int(1)), "Paper refuses the state of {place}");
        let is_dark = if is_paper { state.is_some() } else { touches(&self.filled, place) };
        if kind == 1 || is_dark {
            vec![0; 4096]
        } else if place.y > 20 {
            vec![15 * u8::from(self.is_lit((place.x, place.z))); 4096]
        } else {
            self.section(place + Pos::UP, kind)[..256].repeat(16)
        }
    }
}

/// Whether a section or one of the 26 around it holds blocks, which is where the game keeps light.
pub fn touches(filled: &BTreeSet<Pos>, place: Pos) -> bool {
    (0..27).any(|step| {
        filled.contains(&(place + Pos::new(step % 3, step / 3 % 3, step / 9) - Pos::ONE))
    })
}
