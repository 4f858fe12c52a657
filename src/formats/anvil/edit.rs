//! Lays a scene over a chunk that exists, in that chunk's own version, and keeps whatever else the
//! chunk holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fastnbt::Tag;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::light::{is_light, push_unlit_section};
use super::pack::{PaletteEntries, push_biomes, push_blocks};
use super::raw::{ListWriter, ROOT, RawCompound, RawValue, push_list};
use super::section::{CELLS, biome_cube, read_biomes};
use super::write::{
    DEFAULT_BIOME, push_block_entity_head, push_data, push_entities_head, push_entity,
    push_finished_status, push_head, push_level,
};
use super::{Chunk, ChunkEncoder, ChunkOverlay, ChunkPos, Overlay, SceneSlice, Section};
use crate::diagnostic::Diagnostics;
use crate::formats::nbt::{self, END};
use crate::geometry::{Pos, Pose};
use crate::minecraft::nbt::{Compound, Fields, Value};
use crate::minecraft::upgrade::Rewriter;
use crate::minecraft::{BlockEntity, BlockState, DataVersion};

/// What a paste changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PasteCounts {
    /// Cells that come to hold another state.
    pub blocks: usize,
    /// The scene's records that are written.
    pub block_entities_added: usize,
    /// The world's records that go, since their blocks are covered.
    pub block_entities_removed: usize,
    /// The scene's entities that are written.
    pub entities_added: usize,
}

impl std::ops::AddAssign for PasteCounts {
    fn add_assign(&mut self, other: PasteCounts) {
        self.blocks += other.blocks;
        self.block_entities_added += other.block_entities_added;
        self.block_entities_removed += other.block_entities_removed;
        self.entities_added += other.entities_added;
    }
}

/// Edits one chunk after another on one thread. Each method leaves its chunk in `encoder`.
pub struct ChunkEditor<'a> {
    overlay: &'a Overlay<'a>,
    /// Holds the chunk that was edited last.
    pub encoder: ChunkEncoder,
    /// The scene's states, by their place in its palette, as each version spells them.
    states: FxHashMap<(DataVersion, u16), BlockState>,
}

impl<'a> ChunkEditor<'a> {
    /// An editor that lays `overlay` over the chunks that it is given.
    pub fn new(overlay: &'a Overlay<'a>) -> ChunkEditor<'a> {
        ChunkEditor { overlay, encoder: ChunkEncoder::default(), states: FxHashMap::default() }
    }

    /// A chunk for `region/`. It comes out finished, and without light or heightmaps.
    pub fn blocks(
        &mut self,
        old: &Chunk,
        cover: &ChunkOverlay,
        slice: &SceneSlice,
    ) -> Result<PasteCounts, Diagnostics> {
        const REWRITTEN: [&str; 7] = [
            "Status",
            "Heightmaps",
            "sections",
            "block_entities",
            "block_ticks",
            "fluid_ticks",
            "PostProcessing",
        ];
        let mut tally = PasteCounts::default();
        let mut faults = Diagnostics::default();
        self.encoder.clear();
        self.encoder.plain.extend(ROOT);
        let is_kept =
            |name: &[u8]| !is_light(name) && REWRITTEN.iter().all(|other| other.as_bytes() != name);
        old.root.push_kept(&mut self.encoder.plain, is_kept);
        push_finished_status(&mut self.encoder.plain, old.version);
        push_pending_work(&mut self.encoder.plain, &old.root, cover, slice)
            .map_err(Diagnostics::from)?;

        let stored = old.root.compounds("sections").map(RawValue::record);
        let mut sections: BTreeMap<i32, Option<RawCompound>> =
            cover.levels().map(|level| (level, None)).collect();
        sections.extend(stored.map(|section| (section.int("Y").unwrap_or(0), Some(section))));
        let mut list = ListWriter::open(&mut self.encoder.plain, "sections", Tag::Compound);
        for (level, section) in sections {
            let section = section.unwrap_or_default();
            if cover.sections.contains_key(&level) {
                list.item(&mut self.encoder.plain);
                let site = PastedSection { cover, slice, level, version: old.version };
                tally.blocks += faults.keep(self.push_section(&section, &site)).unwrap_or(0);
            } else {
                push_unlit_section(&mut self.encoder.plain, &mut list, &section);
            }
        }
        tally += faults.keep(self.push_block_entities(old, cover, slice)).unwrap_or_default();
        self.encoder.plain.push(END);
        faults.into_warnings().map(|_| tally)
    }

    /// A chunk for `entities/`, which is made in `version` if there is none. Those that are there
    /// stay.
    pub fn entities(
        &mut self,
        old: Option<&[u8]>,
        pos: ChunkPos,
        slice: &SceneSlice,
        version: DataVersion,
    ) -> Result<PasteCounts, Diagnostics> {
        let mut blank = Vec::new();
        push_entities_head(&mut blank, pos, version);
        blank.push(END);
        let old = Chunk::read(old.unwrap_or(&blank), pos)?;
        let present: Vec<&[u8]> =
            old.root.compounds("Entities").map(|entity| entity.payload).collect();
        let mut added = Vec::new();
        let mut faults = Diagnostics::default();
        for one in &slice.entities {
            let converted = self.overlay.convert(*one, old.version, Rewriter::entity);
            let Some(one) = faults.keep(converted).flatten() else { continue };
            let mut encoded = Vec::new();
            push_entity(&mut encoded, &one)?;
            // An entity that an earlier paste left here is not added again.
            added.extend(Some(encoded).filter(|encoded| !present.contains(&encoded.as_slice())));
        }
        self.encoder.clear();
        let out = &mut self.encoder.plain;
        out.extend(ROOT);
        old.root.push_kept(out, |name| name != b"Entities");
        push_list(
            out,
            "Entities",
            Tag::Compound,
            present.iter().copied().chain(added.iter().map(Vec::as_slice)),
        );
        out.push(END);
        faults
            .into_warnings()
            .map(|_| PasteCounts { entities_added: added.len(), ..PasteCounts::default() })
    }

    /// A chunk for `poi/`, and whether it differs. The game looks through an invalid section for
    /// new beds and portals, but only if it may have some, so those that are covered go now.
    pub fn points_of_interest(
        &mut self,
        old: &[u8],
        cover: &ChunkOverlay,
    ) -> Result<bool, Diagnostics> {
        let before: Compound = nbt::decode(old)?;
        let mut root = before.clone();
        for level in cover.levels() {
            let Some(section) =
                root.compound_mut("Sections").and_then(|all| all.compound_mut(&level.to_string()))
            else {
                continue;
            };
            let mut points = section.take_compounds("Records");
            points.retain(|point| !point.cell("pos").is_some_and(|cell| cover.contains(cell)));
            section.set("Records", Value::List(points.into_iter().map(Value::Compound).collect()));
            section.set("Valid", false);
        }
        self.encoder.clear();
        self.encoder.plain.extend(ROOT);
        push_data(&mut self.encoder.plain, &root)?;
        Ok(root != before)
    }

    /// Gives the number of cells that change.
    fn push_section(
        &mut self,
        old: &RawCompound,
        site: &PastedSection,
    ) -> Result<usize, Diagnostics> {
        let (mut cells, mut palette) = match Section::read(old, site.version)? {
            Some(section) => (section.cells()?, section.palette),
            None => ([0; CELLS], vec![BlockState::air()]),
        };
        let changed = self.lay_blocks(site, &mut cells, &mut palette)?;
        let has_biomes = site
            .slice
            .biomes
            .iter()
            .any(|(_, area)| area.overlaps(site.cover.pos.section(site.level)));
        let keeps_biomes = !has_biomes && old.get("biomes").is_some();
        let is_kept = |name: &[u8]| match name {
            b"Y" | b"block_states" | b"biomes" => false,
            _ => !is_light(name),
        };
        push_level(&mut self.encoder.plain, site.level);
        old.push_kept(&mut self.encoder.plain, is_kept);
        self.encoder.forget_phrases();
        push_blocks(&mut self.encoder, &cells, &PaletteEntries::new(&palette, site.version)?);
        if keeps_biomes {
            old.push_kept(&mut self.encoder.plain, |name| name == b"biomes");
        } else {
            self.push_biomes(old, site)?;
        }
        self.encoder.plain.push(END);
        Ok(changed)
    }

    fn lay_blocks(
        &mut self,
        site: &PastedSection,
        cells: &mut [u16; CELLS],
        palette: &mut Vec<BlockState>,
    ) -> Result<usize, Diagnostics> {
        let mut known: FxHashMap<BlockState, u16> = palette.iter().cloned().zip(0..).collect();
        let mut places = vec![None; self.overlay.scene.blocks.palette().len()];
        let mut changed = 0;
        let mut faults = Diagnostics::default();
        for (index, id) in site.painted() {
            let place = *places[usize::from(id)].get_or_insert_with(|| {
                let at_cell = |faults: Diagnostics| {
                    let label = format!("it would go at {}", site.cell(index));
                    Diagnostics::from_iter(faults.into_iter().map(|fault| fault.label(&label)))
                };
                let Some(state) = faults.keep(self.state(id, site.version).map_err(at_cell)) else {
                    return 0;
                };
                *known.entry(state).or_insert_with_key(|state| {
                    palette.push(state.clone());
                    palette.len() as u16 - 1
                })
            });
            changed += usize::from(std::mem::replace(&mut cells[index], place) != place);
        }
        faults.into_warnings().map(|_| changed)
    }

    fn state(&mut self, id: u16, version: DataVersion) -> Result<BlockState, Diagnostics> {
        if let Some(state) = self.states.get(&(version, id)) {
            return Ok(state.clone());
        }
        let state = self.overlay.convert(
            &self.overlay.scene.blocks.palette()[usize::from(id)],
            version,
            Rewriter::block_state,
        )?;
        Ok(self.states.entry((version, id)).or_insert(state).clone())
    }

    /// A cube takes the biome of a room that has one and covers any of it.
    fn push_biomes(&mut self, old: &RawCompound, site: &PastedSection) -> Result<(), Diagnostics> {
        let scene = self.overlay.scene;
        let ids = self.overlay.paint(
            &scene.biomes,
            &site.slice.biomes,
            site.cover.pos.section(site.level),
        );
        let named = site.painted().filter(|(index, _)| ids[*index] != 0);
        let by_cube: BTreeMap<usize, u16> =
            named.map(|(index, _)| (biome_cube(index), ids[index])).collect();
        let convert = |(cube, id): (usize, u16)| {
            Ok((
                cube,
                self.overlay.convert(
                    &scene.biomes.palette()[usize::from(id)],
                    site.version,
                    Rewriter::biome,
                )?,
            ))
        };
        let laid: Vec<_> = by_cube.into_iter().map(convert).collect::<Result<_, Diagnostics>>()?;
        let mut cubes = old.get("biomes").map_or(Ok([DEFAULT_BIOME; 64]), read_biomes)?;
        laid.iter().for_each(|(cube, biome)| cubes[*cube] = biome);
        push_biomes(&mut self.encoder.plain, &cubes);
        Ok(())
    }

    fn push_block_entities(
        &mut self,
        old: &Chunk,
        cover: &ChunkOverlay,
        slice: &SceneSlice,
    ) -> Result<PasteCounts, Diagnostics> {
        let mut tally = PasteCounts::default();
        let mut faults = Diagnostics::default();
        let mut added = Vec::new();
        for one in slice.block_entities.iter().filter(|one| cover.contains(one.pos)) {
            added.extend(
                faults
                    .keep(self.overlay.convert(*one, old.version, Rewriter::block_entity))
                    .flatten(),
            );
        }
        added.extend(self.older_block_entities(cover, old.version));
        let out = &mut self.encoder.plain;
        let mut list = ListWriter::open(out, "block_entities", Tag::Compound);
        for one in old.root.compounds("block_entities") {
            if is_covered(one, cover) {
                tally.block_entities_removed += 1;
            } else {
                list.item(out).extend_from_slice(one.payload);
            }
        }
        for one in &added {
            push_block_entity_head(list.item(out), one);
            push_data(out, &one.data)?;
        }
        tally.block_entities_added = added.len();
        faults.into_warnings().map(|_| tally)
    }

    /// Empty records for the blocks that need one in a chunk's version, and no longer do in the
    /// scene's.
    fn older_block_entities(&self, cover: &ChunkOverlay, version: DataVersion) -> Vec<BlockEntity> {
        let scene = self.overlay.scene;
        if version >= scene.version {
            return Vec::new();
        }
        let blank = |block| {
            BlockEntity::empty_for(block, Pos::ZERO, version)
                .filter(|it| !BlockEntity::exists_in(&it.id, scene.version))
        };
        let blanks = Vec::from_iter(scene.blocks.palette().iter().map(blank));
        let mut records = Vec::new();
        for (level, ids) in &cover.sections {
            let cells = cover.pos.section(*level).cells().zip(ids.iter());
            records.extend(cells.filter_map(|(cell, id)| {
                Some(blanks[usize::from(*id)].as_ref()?.placed(Pose::shift(cell)))
            }));
        }
        records
    }
}

/// A section that is being pasted into.
struct PastedSection<'a> {
    cover: &'a ChunkOverlay,
    slice: &'a SceneSlice<'a>,
    level: i32,
    version: DataVersion,
}

impl PastedSection<'_> {
    /// The index of each covered cell, with its place in the scene's palette.
    fn painted(&self) -> impl Iterator<Item = (usize, u16)> {
        self.cover.sections[&self.level].iter().copied().enumerate().filter(|(_, id)| *id != 0)
    }

    fn cell(&self, index: usize) -> Pos {
        let cube = self.cover.pos.section(self.level);
        cube.min + Pos::from_index(index, cube.size)
    }
}

fn is_covered(record: RawValue, cover: &ChunkOverlay) -> bool {
    record.record().cell().is_some_and(|cell| cover.contains(cell))
}

/// Copies the ticks and shape updates that wait in a chunk, except those for blocks that are gone,
/// and adds the scene's.
fn push_pending_work(
    out: &mut Vec<u8>,
    old: &RawCompound,
    cover: &ChunkOverlay,
    slice: &SceneSlice,
) -> anyhow::Result<()> {
    for (name, added) in [("block_ticks", &slice.ticks[..]), ("fluid_ticks", &[])] {
        if old.get(name).is_none() && added.is_empty() {
            continue;
        }
        let mut list = ListWriter::open(out, name, Tag::Compound);
        for kept in old.compounds(name).filter(|tick| !is_covered(*tick, cover)) {
            list.item(out).extend_from_slice(kept.payload);
        }
        added.iter().try_for_each(|(cell, tick)| push_data(list.item(out), &tick.to_nbt(*cell)))?;
    }
    let Some(by_level) = old.get("PostProcessing") else { return Ok(()) };
    let lowest = old.int("yPos").unwrap_or(0).clamp(i8::MIN.into(), i8::MAX.into());
    let mut lists = ListWriter::open(out, "PostProcessing", Tag::List);
    for (level, places) in (lowest..).zip(by_level.items()) {
        let mut list = ListWriter::unnamed(lists.item(out), Tag::Short);
        for packed in places.items().filter_map(RawValue::int) {
            let cell = Pos::new(packed & 15, packed >> 4 & 15, packed >> 8 & 15);
            if cover
                .sections
                .get(&level)
                .is_none_or(|cells| cells[cell.index_in(Pos::ONE * 16)] == 0)
            {
                list.item(out).extend((packed as i16).to_be_bytes());
            }
        }
    }
    Ok(())
}

/// The NBT of a chunk of air, as a void world would make it.
pub fn void_chunk(
    pos: ChunkPos,
    version: DataVersion,
    levels: RangeInclusive<i32>,
    biome: &str,
) -> anyhow::Result<Vec<u8>> {
    let mut section = ChunkEncoder::default();
    let mut plain = Vec::new();
    push_blocks(&mut section, &[0_u8; CELLS], &PaletteEntries::new([&BlockState::air()], version)?);
    push_biomes(&mut section.plain, &[biome]);
    section.plain.push(END);
    push_head(&mut plain, pos, version, *levels.start());
    let mut list = ListWriter::open(&mut plain, "sections", Tag::Compound);
    for level in levels {
        push_level(list.item(&mut plain), level);
        plain.extend_from_slice(&section.plain);
    }
    plain.push(END);
    Ok(plain)
}
