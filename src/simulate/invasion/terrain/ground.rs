//! Where blocks come from.

use std::ops::RangeInclusive;
use std::path::Path;

use super::site::{Site, SiteBuilder};
use super::{MARGIN, Stand, starter};
use crate::diagnostic::Diagnostic;
use crate::files::source::Source;
use crate::formats::anvil::LegacyChunk;
use crate::formats::{self, Opened};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::{BUILD_HEIGHTS, BlockState, DataVersion, Grid, Volume, WORLD_BORDER};
use crate::world::{ChunkPos, Dimension, World};

/// How far around the median of its chunks a world is searched for finished land, in blocks.
const SEARCH: i32 = 256;
/// Just under the Nether's ceiling.
const NETHER_TOP: i32 = 120;

pub enum Ground {
    Starter,
    Blocks(Grid<BlockState>),
    World(World),
}

impl Ground {
    /// Also gives the place where its players begin, if it has one.
    pub fn open(path: &Path, dimension: Dimension) -> Result<(Ground, Option<Pos>), Diagnostic> {
        if path.is_dir() || path.ends_with("level.dat") {
            let world = World::open(path)?;
            let spawn = Some(world.spawn).filter(|_| dimension == world.dimension);
            return Ok((Ground::World(world.in_dimension(dimension)), spawn));
        }
        let Opened { volume, player, .. } = formats::open(&Source::Disk.read(path)?)?;
        Ok((Ground::Blocks(volume.blocks), player))
    }

    /// For a sentence. It names no file, since results must be the same wherever the terrain is
    /// kept.
    pub fn describe(&self) -> String {
        match self {
            Ground::Starter => "the starter landscape".to_owned(),
            Ground::Blocks(Grid { size, .. }) => {
                format!("a schematic of {} x {} x {} blocks", size.x, size.y, size.z)
            }
            Ground::World(world) => format!("the world \"{}\" ({})", world.name, world.dimension),
        }
    }

    /// The box in which it may have blocks.
    fn extent(&self) -> Bounds {
        let between = |edge: i32, heights: RangeInclusive<i32>| {
            Bounds::spanning(
                Pos::new(-edge, *heights.start(), -edge),
                Pos::new(edge, *heights.end(), edge),
            )
        };
        match self {
            Ground::Starter => between(starter::EDGE, starter::HEIGHTS),
            Ground::Blocks(blocks) => blocks.bounds(),
            Ground::World(world) if is_numeric(world) => between(WORLD_BORDER, 0..=255),
            Ground::World(_) => between(WORLD_BORDER, BUILD_HEIGHTS),
        }
    }

    fn is_dimension(&self, id: &str) -> bool {
        matches!(self, Ground::World(world) if world.dimension.id() == id)
    }

    /// The height from which to look down for the ground.
    pub fn ceiling(&self) -> i32 {
        if self.is_dimension("minecraft:the_nether") { NETHER_TOP } else { self.extent().end().y }
    }

    /// The part of a box that lies in the terrain, or in the air just over it.
    pub fn clip(&self, wanted: Bounds) -> Bounds {
        let Bounds { min, size } = self.extent();
        wanted.intersection(Bounds::new(min, size + Pos::UP * MARGIN)).unwrap_or(wanted)
    }

    /// The column of a position, unless that is outside the terrain. The top of a schematic is
    /// inside.
    pub fn column(&self, Stand { x, y, z }: Stand) -> Result<Option<Site>, Diagnostic> {
        let Bounds { min, size } = self.extent();
        if !Bounds::new(min, size + Pos::UP).contains(Pos::new(x, y.unwrap_or(min.y), z)) {
            return Ok(None);
        }
        let site =
            self.read(Bounds::new(Pos::new(x, min.y, z), Pos::new(1, size.y + MARGIN, 1)))?;
        Ok(site.column(x, z).map(|_| site))
    }

    /// The error for a position that is outside the terrain.
    pub fn refuse(&self, stand: Stand) -> Diagnostic {
        let outside = Diagnostic::error(format!("the position {stand} is outside the terrain"));
        let extent = self.extent();
        match self {
            Ground::World(_)
                if extent.contains(Pos::new(stand.x, stand.y.unwrap_or(0), stand.z)) =>
            {
                self.middle().map_or_else(
                    |fault| fault,
                    |Stand { x, z, .. }| {
                        outside
                            .label("the game has not generated that chunk")
                            .help(format!("there is land at --at {x},{z}"))
                    },
                )
            }
            _ => outside.help(format!(
                "give --at a position from {} to {}",
                extent.min,
                extent.max()
            )),
        }
    }

    /// A column in the thick of the terrain.
    pub fn middle(&self) -> Result<Stand, Diagnostic> {
        let found = match self {
            Ground::Starter => Some(starter::HOME),
            Ground::Blocks(blocks) => {
                let is_block = |cell| blocks.get(cell).is_some_and(|state| !state.is_nothing());
                let mut columns =
                    Vec::from_iter(Bounds::of_size(Pos { y: 1, ..blocks.size }).cells());
                columns.sort_by_cached_key(|base| {
                    base.manhattan(Pos::new(blocks.size.x / 2, 0, blocks.size.z / 2))
                });
                columns
                    .into_iter()
                    .find(|base| (0..blocks.size.y).any(|y| is_block(Pos { y, ..*base })))
            }
            Ground::World(world) => self.heartland(world.chunks()?)?,
        };
        let empty =
            Diagnostic::error("this terrain has no blocks").help("check --terrain and --dimension");
        found.map(|Pos { x, z, .. }| Stand { x, y: None, z }).ok_or(empty)
    }

    /// The middle of the chunk that lies farthest from any unfinished one. A world stores a wide
    /// rim of those.
    fn heartland(&self, stored: Vec<ChunkPos>) -> Result<Option<Pos>, Diagnostic> {
        let centre = |chunk: &ChunkPos| chunk.section(0).min + Pos::new(8, 0, 8);
        // Chunks come sorted by row, so the median is the middle of the middle row.
        let row =
            Vec::from_iter(stored.iter().filter(|chunk| chunk.z == stored[stored.len() / 2].z));
        let Some(median) = row.get(row.len() / 2).map(|chunk| centre(chunk)) else {
            return Ok(None);
        };
        let reach = Pos::new(SEARCH, 0, SEARCH);
        let site = self.read(Bounds::spanning(median - reach, median + reach))?;
        let centres = ChunkPos::under(site.bounds.grown(16)).map(|chunk| centre(&chunk));
        let (land, rim): (Vec<Pos>, Vec<Pos>) =
            centres.partition(|at| site.column(at.x, at.z).is_some());
        let squared = |Pos { x, z, .. }| x * x + z * z;
        Ok(land.into_iter().max_by_key(|at| rim.iter().map(|edge| squared(*edge - *at)).min()))
    }

    pub fn read(&self, bounds: Bounds) -> Result<Site, Diagnostic> {
        let has_sky =
            !self.is_dimension("minecraft:the_nether") && !self.is_dimension("minecraft:the_end");
        let mut builder = SiteBuilder::new(bounds, has_sky);
        let top = self.extent().max().y;
        // Whatever is overhead casts shade.
        let with_roof =
            Bounds::new(bounds.min, Pos { y: (top + 1 - bounds.min.y).max(1), ..bounds.size });
        match self {
            Ground::Starter => builder.paste(&starter::landscape(with_roof), bounds.min),
            Ground::Blocks(blocks) => builder.paste(blocks, Pos::ZERO),
            Ground::World(world) if is_numeric(world) => {
                for (pos, chunk) in world.map_chunks(bounds, |_, plain| LegacyChunk::read(plain))? {
                    builder.paste_lit(&chunk.blocks, &chunk.light, pos.section(0).min);
                }
            }
            Ground::World(world) => {
                for strip in strips(with_roof) {
                    let terrain = world.terrain(strip)?;
                    builder.paste(&terrain.blocks, strip.min);
                    terrain.ungenerated.iter().for_each(|chunk| builder.forget(chunk.section(0)));
                }
            }
        }
        Ok(builder.finish(top))
    }
}

/// Whether its blocks are numbers, as before 1.13.
fn is_numeric(world: &World) -> bool {
    world.version < DataVersion::V1_13
}

/// Cuts a box into parts that can each be read at once.
fn strips(whole: Bounds) -> impl Iterator<Item = Bounds> {
    let depth = (Volume::MAX_CELLS / Pos { z: 1, ..whole.size }.cell_count()).clamp(1, 1 << 16);
    (whole.min.z..whole.end().z).step_by(depth).map(move |z| {
        Bounds::new(
            Pos { z, ..whole.min },
            Pos { z: (depth as i32).min(whole.end().z - z), ..whole.size },
        )
    })
}
