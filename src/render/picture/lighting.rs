//! Lamplight, and the shade that gathers in corners.

use super::cutaway::Cells;
use super::model::Model;
use super::sprite::Face;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::light::{Light, LightVolume};

/// The strength of red, green and blue, where 128 leaves a colour as it is.
pub type Tint = [u8; 3];

const UNLIT: [f32; 3] = [122.0, 124.0, 138.0];
const FULLY_LIT: [f32; 3] = [196.0, 174.0, 142.0];
/// For a build that has no lamps.
const DAYLIGHT: [f32; 3] = [140.0, 140.0, 140.0];

/// The light in each cell of a part.
pub struct Lighting {
    levels: Vec<Light>,
    tints: [[f32; 3]; 16],
}

impl Lighting {
    /// `is_lamplit` is whether anything in the whole picture gives light.
    pub fn of(cells: &Cells, models: &[Model], is_lamplit: bool) -> Lighting {
        let palette = Vec::from_iter(models.iter().map(|model| model.optics));
        let sees_sky = vec![false; (cells.size.x * cells.size.z) as usize];
        let levels =
            LightVolume { size: cells.size, cells: &cells.ids, palette: &palette }.light(&sees_sky);
        let tint = |level: usize| {
            let strength = (level * level) as f32 / 225.0;
            [0, 1, 2]
                .map(|channel| UNLIT[channel] + (FULLY_LIT[channel] - UNLIT[channel]) * strength)
        };
        Lighting {
            levels,
            tints: std::array::from_fn(|level| if is_lamplit { tint(level) } else { DAYLIGHT }),
        }
    }

    /// The light at each corner of a face that looks into the cell `front`.
    pub fn corners(
        &self,
        cells: &Cells,
        models: &[Model],
        front: Pos,
        face: &Face,
        brightness: f32,
    ) -> [Tint; 4] {
        let open_level = |cell: Pos| match Bounds::of_size(cells.size).contains(cell) {
            true => Some(cell.index_in(cells.size))
                .filter(|index| !models[usize::from(cells.ids[*index])].is_cube)
                .map(|index| self.levels[index].block()),
            false => Some(0),
        };
        let steps = [-1, 0, 1];
        let around =
            steps.map(|v| steps.map(|u| open_level(front + face.across * u + face.along * v)));
        let own = around[1][1].unwrap_or(0);
        [(0, 0), (2, 0), (0, 2), (2, 2)].map(|(u, v)| {
            let sides = [around[1][u], around[v][1], around[v][u]];
            let shade = brightness
                * (1.0 - 0.13 * sides.iter().filter(|side| side.is_none()).count() as f32);
            // Outside the part no light is known, and the rim of a floor should not be dark for
            // that.
            let levels = sides.map(|side| side.filter(|level| *level > 0).unwrap_or(own));
            let sum = |channel: usize| {
                levels
                    .iter()
                    .chain([&own])
                    .map(|level| self.tints[usize::from(*level)][channel])
                    .sum::<f32>()
            };
            [0, 1, 2].map(|channel| (sum(channel) / 4.0 * shade) as u8)
        })
    }
}
