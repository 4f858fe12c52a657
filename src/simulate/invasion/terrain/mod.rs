//! Where the players stand: in a schematic, in a world, or in the starter landscape.

mod ground;
mod map;
mod site;
mod starter;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::movement::{Body, Hold};
use crate::minecraft::{BlockState, Grid};
use crate::world::Dimension;
use ground::Ground;
pub use map::Map;
pub use site::Site;

/// Kept around the cells that are sampled. No light comes from farther, and mobs may walk there.
const MARGIN: i32 = 16;
const MAX_SITE_CELLS: usize = 1 << 28;
const CHOOSE: &str = "choose the place with --at X,Y,Z";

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
        let whole = |part: &str| {
            part.parse::<f64>().ok().filter(|number| number.is_finite()).map(|n| n.floor() as i32)
        };
        let parts = text.split([',', ' ', '/']).filter(|part| !part.is_empty());
        match parts.map(whole).collect::<Option<Vec<i32>>>().as_deref() {
            Some(&[x, y, z]) => Ok(Stand { x, y: Some(y), z }),
            Some(&[x, z]) => Ok(Stand { x, y: None, z }),
            _ => Err("give X,Y,Z, or X,Z to stand on the ground there"),
        }
    }
}

impl fmt::Display for Stand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Stand { x, y: Some(y), z } => Pos::new(x, y, z).fmt(f),
            Stand { x, z, .. } => write!(f, "x {x}, z {z}"),
        }
    }
}

/// A terrain, and the place in it where every player stands.
pub struct Land {
    ground: Ground,
    at: Pos,
    pub(super) path: Option<PathBuf>,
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
        let Some(path) = path else {
            return Land::settle(Ground::Starter, at, Some(starter::HOME));
        };
        let opened = Ground::open(path, dimension);
        let settled = opened.and_then(|(ground, spawn)| Land::settle(ground, at, spawn));
        let (land, warnings) = settled.map_err(|fault| fault.in_file(path))?;
        Ok((Land { path: Some(path.to_owned()), ..land }, warnings))
    }

    /// Blocks under the open sky, counted from their minimum corner.
    pub fn of_blocks(blocks: Grid<BlockState>, at: Pos) -> Result<Land, Diagnostic> {
        Ok(Land::settle(Ground::Blocks(blocks), Some(at.into()), None)?.0)
    }

    /// The cell that holds the players' feet.
    pub fn at(&self) -> Pos {
        self.at
    }

    fn settle(
        ground: Ground,
        asked: Option<Stand>,
        spawn: Option<Pos>,
    ) -> Result<(Land, Diagnostics), Diagnostic> {
        let place = |stand| {
            Ok::<_, Diagnostic>(
                ground.column(stand)?.map(|column| footing(&column, stand, ground.ceiling())),
            )
        };
        let at_spawn =
            spawn.filter(|_| asked.is_none()).map(|spawn| place(spawn.into())).transpose()?;
        let (at, surprise) = match at_spawn.flatten().flatten() {
            Some(at) => (at, None),
            None => {
                let stand = asked.map_or_else(|| ground.middle(), Ok)?;
                let nowhere =
                    Diagnostic::error(format!("there is nowhere to stand at {stand}")).help(CHOOSE);
                let at = place(stand)?.ok_or_else(|| ground.refuse(stand))?.ok_or(nowhere)?;
                let moved = stand
                    .y
                    .is_some_and(|y| y != at.y)
                    .then(|| format!("nobody can stand at {stand}"));
                let unasked = spawn.map_or("no position is given".to_owned(), |spawn| {
                    format!("no position is given, and there is no ground at the spawn, {spawn}")
                });
                (at, asked.map_or(Some(unasked), |_| moved))
            }
        };
        let warning = surprise.map(|cause| {
            Diagnostic::warning(format!("{cause}, so the players stand at {at}")).help(CHOOSE)
        });
        Ok((
            Land { ground, at, path: None, last_site: Mutex::default() },
            warning.into_iter().collect(),
        ))
    }

    /// Loads and lights what a sampler with these ranges can look at.
    pub fn site(&self, range_xz: u32, range_y: u32) -> Result<Arc<Site>, Diagnostic> {
        let [across, up] = [range_xz, range_y].map(|range| range.min(1 << 16) as i32 + MARGIN);
        let reach = Pos::new(across, up, across);
        let bounds = self.ground.clip(Bounds::spanning(self.at - reach, self.at + reach));
        if bounds.size.cell_count() > MAX_SITE_CELLS {
            return Err(Diagnostic::error(format!(
                "the spawn ranges cover more than {MAX_SITE_CELLS} blocks"
            ))
            .help("lower the largest `rangeXZ` or `rangeY`"));
        }
        let mut last = self.last_site.lock().unwrap_or_else(PoisonError::into_inner);
        match last.as_ref().filter(|site| site.bounds == bounds) {
            Some(site) => Ok(site.clone()),
            None => Ok(last.insert(Arc::new(self.ground.read(bounds)?)).clone()),
        }
    }

    pub(super) fn describe(&self) -> String {
        self.ground.describe()
    }
}

/// The players fall from the air, and step out of a wall. Over the void they stay where they are.
/// With no height given, they stand under a tree rather than on it.
fn footing(column: &Site, Stand { x, y, z }: Stand, ceiling: i32) -> Option<Pos> {
    let hold = |y| Body::PLAYER.stance(column, Pos::new(x, y, z)).map(|stance| stance.hold);
    let holds = |y: &i32| hold(*y).is_some_and(|hold| hold != Hold::Falling);
    let down_from = |y| (column.bounds.min.y..=y).rev();
    let is_treetop = |y: &i32| {
        column.block(Pos::new(x, y - 1, z)).is_some_and(|state| state.name().ends_with("leaves"))
    };
    let found = match y {
        None => {
            let is_solid = |y: &i32| column.material(Pos::new(x, *y, z)).has_solid_top;
            let open_air = down_from(ceiling).skip_while(is_solid).take_while(|y| !is_solid(y));
            open_air.filter(holds).min_by_key(is_treetop).or_else(|| down_from(ceiling).find(holds))
        }
        Some(y) if hold(y).is_some() => {
            down_from(y).take_while(|y| hold(*y).is_some()).find(holds).or(Some(y))
        }
        Some(y) => {
            down_from(column.bounds.max().y).filter(holds).min_by_key(|found| found.abs_diff(y))
        }
    };
    found.map(|y| Pos::new(x, y, z))
}
