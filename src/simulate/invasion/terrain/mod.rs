//! Where the players stand: in a schematic, in a world, or in the starter landscape.

mod map;
mod site;
mod starter;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::{self, anvil::LegacyChunk};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::movement::{Body, Hold};
use crate::minecraft::{BUILD_HEIGHTS, BlockState, DataVersion, Grid, Volume, WORLD_BORDER};
use crate::source::Source;
use crate::world::{Dimension, World};
pub use map::Map;
use site::Draft;
pub use site::Site;

/// Kept around the cells that are sampled. No light comes from farther, and mobs may walk there.
const MARGIN: i32 = 16;
const MAX_SITE_CELLS: usize = 1 << 28;

/// `X,Y,Z`, or `X,Z` for the highest ground there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stand {
    x: i32,
    y: Option<i32>,
    z: i32,
}

impl From<Pos> for Stand {
    fn from(Pos { x, y, z }: Pos) -> Stand {
        Stand { x, y: Some(y), z }
    }
}

impl FromStr for Stand {
    type Err = &'static str;
    /// Takes the fractions and slashes of the game's debug screen too.
    fn from_str(text: &str) -> Result<Stand, &'static str> {
        let whole = |part: &str| part.parse::<f64>().ok().filter(|number| number.is_finite()).map(|n| n.floor() as i32);
        let parts = text.split([',', ' ', '/']).filter(|part| !part.is_empty());
        match parts.map(whole).collect::<Option<Vec<i32>>>().as_deref() {
            Some(&[x, y, z]) => Ok(Stand { x, y: Some(y), z }),
            Some(&[x, z]) => Ok(Stand { x, y: None, z }),
            _ => Err("give X,Y,Z, or X,Z to stand on the ground there"),
        }
    }
}

enum Ground {
    Starter,
    Blocks(Grid<BlockState>),
    World(World),
}

/// A terrain, and the place in it where every player stands.
pub struct Land {
    ground: Ground,
    at: Pos,
    /// The variants of a sweep mostly need the same blocks.
    last_site: Mutex<Option<Arc<Site>>>,
}

impl Land {
    /// Opens a schematic or a dimension of a world, or with no `path` the starter landscape.
    pub fn open(
        path: Option<&Path>,
        dimension: Dimension,
        at: Option<Stand>,
    ) -> Result<(Land, Diagnostics), Diagnostic> {
        let Some(path) = path else { return Land::settle(Ground::Starter, at) };
        let in_file = |fault: Diagnostic| fault.in_file(PathBuf::from(path));
        let ground = if path.is_dir() || path.ends_with("level.dat") {
            Ground::World(World::open(path)?.in_dimension(dimension))
        } else {
            Ground::Blocks(formats::open(&Source::Disk.read(path)?).map_err(in_file)?.volume.blocks)
        };
        let (land, warnings) = Land::settle(ground, at).map_err(in_file)?;
        Ok((land, warnings.into_iter().map(in_file).collect()))
    }

    /// Blocks under the open sky, counted from their minimum corner.
    pub fn of_blocks(blocks: Grid<BlockState>, at: Pos) -> Result<Land, Diagnostic> {
        Ok(Land::settle(Ground::Blocks(blocks), Some(at.into()))?.0)
    }

    /// The cell that holds the players' feet.
    pub fn at(&self) -> Pos {
        self.at
    }

    fn settle(ground: Ground, asked: Option<Stand>) -> Result<(Land, Diagnostics), Diagnostic> {
        let (stand, is_guess) = match (asked, &ground) {
            (Some(stand), _) => (stand, false),
            (None, Ground::Starter) => (starter::HOME.into(), false),
            (None, Ground::World(world)) if ground.column(world.spawn.into()).is_ok() => (world.spawn.into(), false),
            (None, _) => (ground.middle()?, true),
        };
        let (at, mut warnings) = (footing_near(&ground.column(stand)?, stand)?, Diagnostics::default());
        let cause = match stand.y {
            _ if is_guess => Some("no position is given".to_owned()),
            Some(y) if y != at.y && asked.is_some() => Some(format!("nobody can stand at {}", Pos { y, ..at })),
            _ => None,
        };
        warnings.extend(cause.map(|cause| {
            Diagnostic::warning(format!("{cause}, so the players stand at {at}"))
                .help("choose the place with --at X,Y,Z")
        }));
        Ok((Land { ground, at, last_site: Mutex::default() }, warnings))
    }

    /// Loads and lights what a sampler with these ranges can look at.
    pub fn site(&self, range_xz: u32, range_y: u32) -> Result<Arc<Site>, Diagnostic> {
        let [across, up] = [range_xz, range_y].map(|range| range.min(1 << 16) as i32 + MARGIN);
        let reach = Pos::new(across, up, across);
        let bounds = self.ground.clip(Bounds::spanning(self.at - reach, self.at + reach));
        if bounds.size.cell_count() > MAX_SITE_CELLS {
            return Err(Diagnostic::error(format!("the spawn ranges cover more than {MAX_SITE_CELLS} blocks"))
                .help("lower the largest `rangeXZ` or `rangeY`"));
        }
        let mut last = self.last_site.lock().unwrap_or_else(PoisonError::into_inner);
        match last.as_ref().filter(|site| site.bounds == bounds) {
            Some(site) => Ok(site.clone()),
            None => Ok(last.insert(Arc::new(self.ground.read(bounds)?)).clone()),
        }
    }

    /// For a sentence. It names no file, since results must be the same wherever the terrain is kept.
    pub(super) fn describe(&self) -> String {
        match &self.ground {
            Ground::Starter => "the starter landscape".to_owned(),
            Ground::Blocks(blocks) => {
                format!("a schematic of {} x {} x {} blocks", blocks.size.x, blocks.size.y, blocks.size.z)
            }
            Ground::World(world) => format!("the world \"{}\" ({})", world.name, world.dimension),
        }
    }
}

/// The players fall from the air, and rise out of the ground. Over the void they stay where they are.
fn footing_near(column: &Site, Stand { x, y, z }: Stand) -> Result<Pos, Diagnostic> {
    let hold = |y| Body::PLAYER.stance(column, Pos::new(x, y, z)).map(|stance| stance.hold);
    let holds = |y: &i32| hold(*y).is_some_and(|hold| hold != Hold::Falling);
    let (bottom, top) = (column.bounds.min.y, column.bounds.max().y);
    let below = |y| (bottom..=y).rev().find(holds);
    let found = match y {
        None => below(top),
        Some(y) if hold(y).is_some() => (bottom..=y).rev().take_while(|y| hold(*y).is_some()).find(holds).or(Some(y)),
        // Rising through a roof would leave the place that was meant.
        Some(y) => (y..=top).find(holds).into_iter().chain(below(y)).min_by_key(|found| found.abs_diff(y)),
    };
    found.map(|y| Pos::new(x, y, z)).ok_or_else(|| {
        Diagnostic::error(format!("there is nowhere to stand at x {x}, z {z}")).help("choose the place with --at X,Y,Z")
    })
}

impl Ground {
    /// The box in which it may have blocks.
    fn extent(&self) -> Bounds {
        let between = |edge: i32, heights: std::ops::RangeInclusive<i32>| {
            Bounds::spanning(Pos::new(-edge, *heights.start(), -edge), Pos::new(edge, *heights.end(), edge))
        };
        match self {
            Ground::Starter => between(starter::EDGE, starter::HEIGHTS),
            Ground::Blocks(blocks) => blocks.bounds(),
            Ground::World(world) if is_numeric(world) => between(WORLD_BORDER, 0..=255),
            Ground::World(_) => between(WORLD_BORDER, BUILD_HEIGHTS),
        }
    }

    /// The part of a box that lies in the terrain, or in the air just over it.
    fn clip(&self, wanted: Bounds) -> Bounds {
        let Bounds { min, size } = self.extent();
        wanted.intersection(Bounds::new(min, size + Pos::UP * MARGIN)).unwrap_or(wanted)
    }

    /// The column of a position, which must be in the terrain.
    fn column(&self, Stand { x, y, z }: Stand) -> Result<Site, Diagnostic> {
        let extent = self.extent();
        let place = y.map_or(format!("x {x}, z {z}"), |y| Pos::new(x, y, z).to_string());
        let outside = Diagnostic::error(format!("the position {place} is outside the terrain"));
        let is_on_top = y == Some(extent.end().y);
        if !extent.contains(Pos::new(x, y.filter(|_| !is_on_top).unwrap_or(extent.min.y), z)) {
            return Err(outside.help(format!("give --at a position from {} to {}", extent.min, extent.max())));
        }
        let site = self.read(Bounds::new(Pos::new(x, extent.min.y, z), Pos::new(1, extent.size.y + MARGIN, 1)))?;
        if site.column(x, z).is_some() {
            return Ok(site);
        }
        let Stand { x, z, .. } = self.middle()?;
        Err(outside.label("the game has not generated that chunk").help(format!("there is land around --at {x},{z}")))
    }

    /// A column in the thick of the terrain.
    fn middle(&self) -> Result<Stand, Diagnostic> {
        let median = |mut values: Vec<i32>| {
            values.sort_unstable();
            values.get(values.len() / 2).copied().unwrap_or(0)
        };
        let nearest = |columns: Vec<(i32, i32)>| {
            let (mid_x, mid_z) =
                (median(columns.iter().map(|at| at.0).collect()), median(columns.iter().map(|at| at.1).collect()));
            let mut columns = columns;
            columns.sort_by_cached_key(|&(x, z)| (x.abs_diff(mid_x) + z.abs_diff(mid_z), x, z));
            columns
        };
        let found = match self {
            Ground::Starter => Some((starter::HOME.x, starter::HOME.z)),
            Ground::Blocks(blocks) => {
                let is_built = |base: &Pos| {
                    (0..blocks.size.y).any(|y| blocks.get(Pos { y, ..*base }).is_some_and(|state| !state.is_nothing()))
                };
                let built = Bounds::of_size(Pos { y: 1, ..blocks.size }).cells().filter(is_built);
                nearest(built.map(|base| (base.x, base.z)).collect()).first().copied()
            }
            Ground::World(world) => {
                let centres = world.chunks()?.into_iter().map(|chunk| (chunk.x * 16 + 8, chunk.z * 16 + 8));
                let is_generated = |&(x, z): &(i32, i32)| {
                    self.read(Bounds::new(Pos::new(x, 0, z), Pos::ONE)).map(|site| site.column(x, z).is_some())
                };
                // The rim of a world is stored before it is finished.
                let mut tried = nearest(centres.collect()).into_iter().take(1024);
                tried.find_map(|at| is_generated(&at).map(|is| is.then_some(at)).transpose()).transpose()?
            }
        };
        let empty = Diagnostic::error("this terrain has no blocks").help("check --terrain and --dimension");
        found.map(|(x, z)| Stand { x, y: None, z }).ok_or(empty)
    }

    fn read(&self, bounds: Bounds) -> Result<Site, Diagnostic> {
        let is_skyless = |world: &World| matches!(world.dimension.id(), "minecraft:the_nether" | "minecraft:the_end");
        let mut draft = Draft::new(bounds, !matches!(self, Ground::World(world) if is_skyless(world)));
        let top = self.extent().max().y;
        // Whatever is overhead casts shade.
        let with_roof = Bounds::new(bounds.min, Pos { y: (top + 1 - bounds.min.y).max(1), ..bounds.size });
        match self {
            Ground::Starter => draft.paste(&starter::landscape(with_roof), bounds.min),
            Ground::Blocks(blocks) => draft.paste(blocks, Pos::ZERO),
            Ground::World(world) if is_numeric(world) => {
                for (pos, chunk) in world.map_chunks(bounds, |_, plain| LegacyChunk::read(plain))? {
                    let origin = pos.section(0).min;
                    draft.paste_light(&chunk.light, Bounds::new(origin, chunk.blocks.size));
                    draft.paste(&chunk.blocks, origin);
                }
            }
            Ground::World(world) => {
                for strip in strips(with_roof) {
                    let terrain = world.terrain(strip)?;
                    draft.paste(&terrain.blocks, strip.min);
                    terrain.ungenerated.iter().for_each(|chunk| draft.forget(chunk.section(0)));
                }
            }
        }
        Ok(draft.finish(top))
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
        Bounds::new(Pos { z, ..whole.min }, Pos { z: (depth as i32).min(whole.end().z - z), ..whole.size })
    })
}
