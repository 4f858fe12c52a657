//! The site from above.

use serde::{Deserialize, Serialize};

use super::Site;
use crate::geometry::Pos;

/// A larger area is drawn with several blocks to a pixel.
const MAX_SIDE: i32 = 320;
/// Drawn beyond the outermost circle.
const BORDER: i32 = 6;

/// A square around the players, row by row from the north-west.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    /// The blocks from the players to each edge.
    pub radius: i32,
    /// The pixels along each edge.
    pub side: i32,
    /// Block ids. The first is empty, and stands where there is nothing to see.
    pub palette: Vec<String>,
    /// An index into `palette`, and a height over the players.
    pub pixels: Vec<(u16, i16)>,
    /// Blocks above this height are left out. If the players are deep under a roof, it is that of
    /// their heads.
    pub top: i32,
}

impl Map {
    pub fn new(site: &Site, at: Pos, range: u32) -> Map {
        let radius = range as i32 + BORDER;
        let width = 2 * radius + 1;
        let is_cut = site.light(at).is_some_and(|light| light.sky() == 0);
        let top = if is_cut { at.y + 1 } else { site.bounds.max().y };
        let mut map = Map {
            radius,
            side: width.min(MAX_SIDE),
            palette: vec![String::new()],
            top,
            ..Map::default()
        };
        let mut places = rustc_hash::FxHashMap::default();
        for pixel in 0..map.side * map.side {
            let [x, z] =
                [pixel % map.side, pixel / map.side].map(|step| step * width / map.side - radius);
            let column = site
                .column(at.x + x, at.z + z)
                .into_iter()
                .flat_map(|_| (site.bounds.min.y..=top).rev());
            let mut cells = column.map(|y| Pos::new(at.x + x, y, at.z + z));
            let seen = cells
                .find(|cell| !site.material(*cell).has_room)
                .and_then(|cell| Some((site.block(cell)?, cell.y)));
            map.pixels.push(seen.map_or((0, 0), |(state, y)| {
                let place = places.entry(state).or_insert_with(|| {
                    map.palette.push(state.id().to_owned());
                    (map.palette.len() - 1) as u16
                });
                (*place, (y - at.y) as i16)
            }));
        }
        map
    }
}
