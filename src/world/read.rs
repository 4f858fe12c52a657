//! Opens a world, and reads boxes of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Dimension;
use super::store::{RegionFile, Store, cannot_read, open, read_if_present};
use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{self, Chunk, ChunkPos, Region, RegionPos, Section};
use crate::formats::nbt::decode_file;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::nbt::{Compound, Fields};
use crate::minecraft::{BUILD_HEIGHTS, BlockState, DataVersion, Grid, Volume, WORLD_BORDER};

/// One dimension of a world folder. Reading takes no lock and changes nothing.
#[derive(Clone, Debug)]
pub struct World {
    /// The folder that holds its `level.dat`.
    pub folder: PathBuf,
    /// What the list of worlds calls it.
    pub name: String,
    /// The version of the game that last opened it. A chunk may be older.
    pub version: DataVersion,
    /// Where new players appear.
    pub spawn: Pos,
    /// The one that is read or pasted into.
    pub dimension: Dimension,
}

/// The blocks in a box of a world.
#[derive(Clone, Debug)]
pub struct WorldBlocks {
    /// The box that was read.
    pub bounds: Bounds,
    /// Cells count from the corner of `bounds`. States are spelt as their chunks spell them.
    pub blocks: Grid<BlockState>,
    /// The chunks under the box that the game has not made or not finished. They read as air.
    pub ungenerated: BTreeSet<ChunkPos>,
}

impl World {
    /// Opens the Overworld of a world of any version, given its folder or its `level.dat`.
    pub fn open(path: &Path) -> Result<World, Diagnostic> {
        let folder = if path.ends_with("level.dat") { path.parent().unwrap_or(path) } else { path };
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let level = read_level(folder)?;
        let spawn = level.compound("spawn").and_then(|spawn| spawn.cell("pos"));
        Ok(World {
            folder: folder.to_owned(),
            name: level.text("LevelName").unwrap_or_default().to_owned(),
            version: DataVersion(level.int("DataVersion").unwrap_or(0)),
            spawn: spawn
                .or_else(|| level.cell_at(["SpawnX", "SpawnY", "SpawnZ"]))
                .unwrap_or_default(),
            dimension: Dimension::default(),
        })
    }

    /// The same world, for reading or pasting in another dimension.
    pub fn in_dimension(self, dimension: Dimension) -> World {
        World { dimension, ..self }
    }

    pub(super) fn dimension_folder(&self) -> PathBuf {
        self.folder.join(self.dimension.folder(self.version))
    }

    /// Every chunk that is stored, finished or not. Only the regions' tables are read.
    pub fn chunks(&self) -> Result<Vec<ChunkPos>, Diagnostic> {
        let mut chunks = Vec::new();
        for entry in fs::read_dir(self.dimension_folder().join(Store::Blocks.folder()))
            .into_iter()
            .flatten()
            .flatten()
        {
            let Some(region) = entry.file_name().to_str().and_then(RegionPos::from_file_name)
            else {
                continue;
            };
            let mut table = Vec::with_capacity(Region::TABLE_BYTES);
            (open(&entry.path())
                .and_then(|file| file.take(Region::TABLE_BYTES as u64).read_to_end(&mut table)))
            .map_err(|error| cannot_read(&entry.path(), error))?;
            chunks.extend(Region::new(table).listed(region));
        }
        chunks.sort_unstable();
        Ok(chunks)
    }

    /// The box around every stored chunk, over the Overworld's heights.
    pub fn extent(&self) -> Result<Option<Bounds>, Diagnostic> {
        let bottom = BUILD_HEIGHTS.start() >> 4;
        let top = BUILD_HEIGHTS.end() >> 4;
        let columns =
            self.chunks()?.into_iter().map(|chunk| chunk.section(bottom).union(chunk.section(top)));
        Ok(columns.reduce(Bounds::union))
    }

    /// Hands the uncompressed NBT of each stored chunk under `area` to `read`, in parallel. It may
    /// be of any version.
    pub fn map_chunks<T: Send>(
        &self,
        area: Bounds,
        read: impl Fn(ChunkPos, &[u8]) -> Result<T, Diagnostic> + Sync,
    ) -> Result<Vec<(ChunkPos, T)>, Diagnostic> {
        self.map_store(Store::Blocks, area, read)
    }

    fn map_store<T: Send>(
        &self,
        store: Store,
        area: Bounds,
        read: impl Fn(ChunkPos, &[u8]) -> Result<T, Diagnostic> + Sync,
    ) -> Result<Vec<(ChunkPos, T)>, Diagnostic> {
        let mut regions: BTreeMap<RegionPos, Vec<ChunkPos>> = BTreeMap::new();
        ChunkPos::under(area)
            .for_each(|chunk| regions.entry(chunk.region()).or_default().push(chunk));
        let mut all = Vec::new();
        for (region, chunks) in regions {
            let file = RegionFile::read(&self.dimension_folder(), store, region)?;
            let outcomes: Vec<_> = chunks
                .par_iter()
                .map(|chunk| file.with_chunk(*chunk, |plain| read(*chunk, plain)))
                .collect();
            for (chunk, outcome) in chunks.into_iter().zip(outcomes) {
                all.extend(outcome?.map(|value| (chunk, value)));
            }
        }
        Ok(all)
    }

    /// Reads the blocks in a box. Its chunks must be from 1.18 or later.
    pub fn terrain(&self, bounds: Bounds) -> Result<WorldBlocks, Diagnostic> {
        check_readable(bounds)?;
        let levels = bounds.min.y >> 4..=bounds.max().y >> 4;
        let chunks = self.map_chunks(bounds, |pos, plain| {
            let chunk = Chunk::read(plain, pos)?;
            chunk.require_current_layout()?;
            chunk.is_generated().then(|| chunk.sections(levels.clone())).transpose()
        })?;

        let mut blocks = Grid::filled(bounds.size, BlockState::air());
        let mut ungenerated: BTreeSet<ChunkPos> = ChunkPos::under(bounds).collect();
        let mut ids = FxHashMap::from_iter([(BlockState::air(), 0)]);
        let mut by_level: Vec<Vec<_>> = levels.clone().map(|_| Vec::new()).collect();
        for (pos, sections) in
            chunks.iter().filter_map(|(pos, sections)| Some((*pos, sections.as_ref()?)))
        {
            ungenerated.remove(&pos);
            for section in sections {
                let intern = |state: &BlockState| {
                    *ids.entry(state.clone()).or_insert_with(|| {
                        blocks.palette.push(state.clone());
                        (blocks.palette.len() - 1) as u16
                    })
                };
                let shared_ids: Vec<u16> = section.palette.iter().map(intern).collect();
                if shared_ids != [0] {
                    by_level[(section.y - levels.start()) as usize]
                        .push((pos, section, shared_ids));
                }
            }
        }
        if blocks.palette.len() > 1 << 16 {
            return Err(Diagnostic::error("this area holds more than 65,536 block states")
                .help("read a smaller one"));
        }

        let mut rest = blocks.cells.as_mut_slice();
        let mut slabs = Vec::new();
        for (level, sections) in levels.zip(by_level) {
            let bottom = bounds.min.y.max(level * 16);
            let top = bounds.end().y.min(level * 16 + 16);
            let slab = Bounds::new(
                Pos { y: bottom, ..bounds.min },
                Pos { y: top - bottom, ..bounds.size },
            );
            slabs.extend(
                rest.split_off_mut(..slab.size.cell_count()).map(|cells| (slab, cells, sections)),
            );
        }
        let outcomes = slabs.into_par_iter().with_max_len(1).map(|(slab, cells, sections)| {
            sections
                .into_iter()
                .try_for_each(|(pos, section, ids)| copy_section(pos, section, &ids, slab, cells))
        });
        outcomes
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<(), _>>()
            .map_err(|fault| fault.in_file(&self.folder))?;
        Ok(WorldBlocks { bounds, blocks, ungenerated })
    }

    /// Reads a box with its block entities and entities, which count from its corner.
    pub fn volume(&self, bounds: Bounds) -> Result<Volume, Diagnostic> {
        let mut volume = Volume::of_blocks(self.terrain(bounds)?.blocks, self.version);
        let block_entities =
            self.map_chunks(bounds, |pos, plain| Chunk::read(plain, pos)?.block_entities())?;
        for mut one in block_entities
            .into_iter()
            .flat_map(|(_, all)| all)
            .filter(|one| bounds.contains(one.pos))
        {
            one.pos = one.pos - bounds.min;
            one.rebase_data(bounds);
            volume.block_entities.push(one);
        }
        let entities =
            self.map_store(Store::Entities, bounds, |_, plain| anvil::entities_of(plain))?;
        let inside = entities
            .iter()
            .flat_map(|(_, all)| all)
            .filter(|one| bounds.contains(Pos::containing(one.pos)));
        volume.entities.extend(inside.map(|one| one.within(bounds)));
        Ok(volume)
    }
}

/// The `Data` of a world's `level.dat`.
pub(super) fn read_level(folder: &Path) -> Result<Compound, Diagnostic> {
    let path = folder.join("level.dat");
    let Some(bytes) = folder.is_dir().then(|| read_if_present(&path)).transpose()?.flatten() else {
        let cause = if folder.is_dir() { "it has no level.dat" } else { "there is no such folder" };
        return Err(Diagnostic::error(format!("this is not a world: {cause}"))
            .in_file(folder)
            .help(
                "give the folder that holds level.dat, such as saves/MyWorld or a server's world/",
            ));
    };
    let data = decode_file(&bytes).ok().and_then(|mut root| root.take_compound("Data"));
    data.ok_or_else(|| {
        Diagnostic::error("this is damaged, or is not from Java Edition")
            .in_file(path)
            .help("the game keeps the one before as level.dat_old")
    })
}

fn check_readable(bounds: Bounds) -> Result<(), Diagnostic> {
    let Bounds { min, size } = bounds;
    let is_near = |pos: Pos| {
        <[i32; 3]>::from(pos).iter().all(|value| value.unsigned_abs() <= 2 * WORLD_BORDER as u32)
    };
    if size.least(Pos::ONE) == Pos::ONE
        && size.cell_count() <= Volume::MAX_CELLS
        && is_near(min)
        && is_near(size)
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "cannot read {} x {} x {} blocks at {min}",
        size.x, size.y, size.z
    ))
    .help(format!(
        "a box lies inside the world border, and holds 1 to {} blocks",
        Volume::MAX_CELLS
    )))
}

fn copy_section(
    pos: ChunkPos,
    section: &Section,
    ids: &[u16],
    slab: Bounds,
    out: &mut [u16],
) -> Result<(), Diagnostic> {
    let cells = section.cells().map_err(|fault| fault.label(format!("in {pos}")))?;
    let cube = pos.section(section.y);
    let Some(shared) = cube.intersection(slab) else { return Ok(()) };
    for start in Bounds::new(shared.min, Pos { x: 1, ..shared.size }).cells() {
        let from = &cells[(start - cube.min).index_in(cube.size)..][..shared.size.x as usize];
        let to = &mut out[(start - slab.min).index_in(slab.size)..];
        to.iter_mut().zip(from).for_each(|(cell, index)| *cell = ids[usize::from(*index)]);
    }
    Ok(())
}
