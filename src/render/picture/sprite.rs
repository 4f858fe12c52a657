//! A model as the camera sees it, worked out once for each block state.

use super::camera::Camera;
use super::colour::{Rgb, scaled};
use super::model::{Model, Solid};
use crate::geometry::Pos;

/// The faces that the camera sees, each with the two directions that lie in it.
pub const FACES: [Face; 3] = [
    Face { normal: Pos::UP, across: Pos::new(1, 0, 0), along: Pos::new(0, 0, 1), shade: 1.0 },
    Face { normal: Pos::new(0, 0, 1), across: Pos::new(1, 0, 0), along: Pos::UP, shade: 0.82 },
    Face { normal: Pos::new(1, 0, 0), across: Pos::new(0, 0, 1), along: Pos::UP, shade: 0.64 },
];

pub struct Face {
    pub normal: Pos,
    pub across: Pos,
    pub along: Pos,
    shade: f32,
}

/// One pixel of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    /// From the pixel of the cell's minimum corner.
    pub offset: [i8; 2],
    pub colour: Rgb,
    pub glows: bool,
    /// How near it is to each corner of its face, out of 64 in all.
    pub nearness: [u8; 4],
}

/// The dots of each of [`FACES`].
pub type Sprite = [Vec<Dot>; 3];

pub fn sprite(model: &Model, camera: &Camera) -> Sprite {
    let (half_width, rise) = camera.block_size();
    let mut sprite = Sprite::default();
    // The ray through a pixel, in sixteenths: from where it crosses the cell's floor, toward the
    // camera.
    let toward_camera = [1.0, half_width as f32 / rise as f32, 1.0];
    for (down, right) in (-rise..half_width)
        .flat_map(|down| (-half_width..half_width).map(move |right| (down, right)))
    {
        let [difference, half_sum] =
            [right, down].map(|pixel| (pixel as f32 + 0.5) * 16.0 / half_width as f32);
        let start = [half_sum + difference / 2.0, 0.0, half_sum - difference / 2.0];
        let hits = model
            .solids
            .iter()
            .filter_map(|solid| Some((leaves(solid, start, toward_camera)?, solid)));
        if let Some(((distance, face), solid)) = hits.max_by(|a, b| a.0.0.total_cmp(&b.0.0)) {
            let point = [0, 1, 2].map(|axis| start[axis] + toward_camera[axis] * distance);
            sprite[face].push(dot(solid, face, point, [right as i8, down as i8], half_width));
        }
    }
    sprite
}

/// How far along a ray it comes out of a box, and through which face.
fn leaves(solid: &Solid, start: [f32; 3], direction: [f32; 3]) -> Option<(f32, usize)> {
    let distances = |corner: Pos| {
        let corner = <[i32; 3]>::from(corner);
        [1, 2, 0].map(|axis| (corner[axis] as f32 - start[axis]) / direction[axis])
    };
    let entry = distances(solid.bounds.min).into_iter().fold(f32::MIN, f32::max);
    let exits = distances(solid.bounds.end()).into_iter().zip(0..);
    exits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(exit, _)| *exit > entry)
}

/// Black blocks must stand out from the background, and white ones must leave room for lamplight.
fn toned(colour: Rgb) -> Rgb {
    let brightness = f32::from(colour.into_iter().max().unwrap_or(0)) / 255.0;
    scaled(colour, 1.1 - 0.38 * brightness).map(|channel| channel + 12)
}

fn dot(solid: &Solid, face: usize, [x, y, z]: [f32; 3], offset: [i8; 2], half_width: i64) -> Dot {
    let (u, v) = [(x, z), (x, y), (z, y)][face];
    let [u, v] = [u, v].map(|sixteenths| (sixteenths as u8 / 2).min(7));
    let base = if solid.glows { solid.colour } else { toned(solid.colour) };
    // A pattern on fewer pixels is only noise.
    let colour = if half_width < 6 {
        base
    } else {
        solid.texture.paint(base, face == 0, u.into(), v.into())
    };
    let shade = if solid.glows { FACES[face].shade.midpoint(1.2) } else { FACES[face].shade };
    let nearness = [(8 - u) * (8 - v), u * (8 - v), (8 - u) * v, u * v];
    Dot { offset, colour: scaled(colour, shade), glows: solid.glows, nearness }
}
