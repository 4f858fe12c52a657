//! A shaded isometric cutaway of a scene, as a PNG.
//!
//! Each piece is cut open and lit by itself, and its exposed faces are stamped into one depth
//! buffer. So the work follows the rooms' blocks, and never the bounding box.

mod camera;
mod canvas;
pub(super) mod colour;
pub(super) mod cutaway;
mod label;
mod lighting;
mod model;
mod sprite;
mod texture;

use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use camera::Camera;
use canvas::Canvas;
pub use colour::{Rgb, colour, known_colour};
use cutaway::{DrawnPart, SceneParts};
pub use label::Label;
pub(crate) use label::landmarks;
use lighting::{Lighting, Tint};
use sprite::{FACES, Sprite};

use crate::formats::Stamp;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::Scene;

const BACKGROUND: Rgb = colour::hex(0x14161d);
/// The tops of walls share a colour, which outlines each room.
const COPING: Rgb = colour::hex(0xe6dfd0);
/// The rows that one thread paints.
const BAND: usize = 64;
/// Parts are drawn in batches of about this many cells.
const BATCH_CELLS: usize = 1 << 20;

/// One face of a block, ready to be stamped.
struct FacePatch {
    pixel: [i32; 2],
    /// Larger is nearer, and 0 is the background.
    depth: u32,
    block: u16,
    face: u8,
    corners: [Tint; 4],
    is_coping: bool,
}

/// Writes the PNG, with `stamp` in its text.
pub fn write(scene: &Scene, labels: &[Label], stamp: &Stamp, out: &mut impl Write) -> Result<()> {
    let scene_parts = SceneParts::of(&scene.blocks);
    let camera = Camera::framing(&Vec::from_iter(scene.blocks.pieces()));
    let painter = Painter {
        sprites: scene_parts
            .models
            .par_iter()
            .map(|model| sprite::sprite(model, &camera))
            .collect(),
        is_lamplit: scene_parts.models.iter().any(|model| model.optics.gives > 0),
        farthest: scene.blocks.pieces().reduce(Bounds::union).unwrap_or_default().min,
        scene_parts,
        camera,
    };
    let mut canvas = painter.paint();
    labels.iter().for_each(|label| label.draw(&camera, &mut canvas));
    canvas.crop(BACKGROUND, camera::MARGIN as usize);
    canvas.write_png(stamp, out)
}

struct Painter<'a> {
    scene_parts: SceneParts<'a>,
    camera: Camera,
    sprites: Vec<Sprite>,
    is_lamplit: bool,
    farthest: Pos,
}

impl Painter<'_> {
    fn paint(&self) -> Canvas {
        let Camera { width, height, .. } = self.camera;
        let mut canvas = Canvas::new(width, height, BACKGROUND);
        let mut depths = vec![0; width * height];
        let mut cells_so_far = 0;
        let is_same_batch = |part: &DrawnPart, _: &DrawnPart| {
            let batch = cells_so_far / BATCH_CELLS;
            cells_so_far += part.bounds.size.cell_count();
            batch == cells_so_far / BATCH_CELLS
        };
        for batch in self.scene_parts.parts.chunk_by(is_same_batch) {
            let patches: Vec<Vec<FacePatch>> =
                batch.par_iter().map(|part| self.patches(part)).collect();
            let bands =
                canvas.pixels.par_chunks_mut(BAND * width).zip(depths.par_chunks_mut(BAND * width));
            bands.enumerate().for_each(|(band, (pixels, depths))| {
                let top = (band * BAND) as i32;
                let (half_width, rise) = self.camera.block_size();
                for patches in &patches {
                    let first =
                        patches.partition_point(|patch| patch.pixel[1] + half_width as i32 <= top);
                    let end = patches.partition_point(|patch| {
                        patch.pixel[1] - (rise as i32) < top + BAND as i32
                    });
                    patches[first..end]
                        .iter()
                        .for_each(|patch| self.stamp(patch, top, pixels, depths));
                }
            });
        }
        canvas
    }

    /// The faces of a part that no cube covers, from the top of the picture down.
    fn patches(&self, part: &DrawnPart) -> Vec<FacePatch> {
        let models = &self.scene_parts.models;
        let mut cells = self.scene_parts.cells(part);
        let lighting = Lighting::of(&cells, models, self.is_lamplit);
        self.scene_parts.cut(part, &mut cells);
        let mut patches = Vec::new();
        let blocks = Bounds::of_size(cells.size).cells().zip(&cells.ids);
        for (cell, &block) in
            blocks.filter(|(_, block)| !models[usize::from(**block)].solids.is_empty())
        {
            let is_cube = models[usize::from(block)].is_cube;
            let at = part.bounds.min + cell;
            for (number, face) in (0..).zip(&FACES) {
                if is_cube && models[cells.get(cell + face.normal)].is_cube {
                    continue;
                }
                // No two blocks of a wall are quite alike.
                let brightness = 0.97
                    + f32::from(texture::scramble(cell.index_in(cells.size) as u32))
                        * (0.06 / 255.0);
                let front = if is_cube { cell + face.normal } else { cell };
                patches.push(FacePatch {
                    pixel: self.camera.project(at).map(|coordinate| coordinate as i32),
                    depth: at.manhattan(self.farthest) + 1,
                    block,
                    face: number,
                    corners: lighting.corners(&cells, models, front, face, brightness),
                    is_coping: is_cube && face.normal == Pos::UP && part.is_wall(cell),
                });
            }
        }
        patches.sort_by_key(|patch| patch.pixel[1]);
        patches
    }

    /// Draws the share of a patch that lies in the band which starts at row `top`.
    fn stamp(&self, patch: &FacePatch, top: i32, pixels: &mut [Rgb], depths: &mut [u32]) {
        let width = self.camera.width as i32;
        let origin = (patch.pixel[1] - top) * width + patch.pixel[0];
        for dot in &self.sprites[usize::from(patch.block)][usize::from(patch.face)] {
            let index =
                (origin + i32::from(dot.offset[1]) * width + i32::from(dot.offset[0])) as usize;
            let Some(depth) = depths.get_mut(index).filter(|depth| **depth <= patch.depth) else {
                continue;
            };
            *depth = patch.depth;
            let lit = |channel: usize| {
                let shares = patch.corners.iter().zip(dot.nearness);
                let light: u32 =
                    shares.map(|(tint, share)| u32::from(tint[channel]) * u32::from(share)).sum();
                (u32::from(dot.colour[channel]) * light / (64 * 128)).min(255) as u8
            };
            let colour = if dot.glows { dot.colour } else { [lit(0), lit(1), lit(2)] };
            pixels[index] =
                if patch.is_coping { colour::mix(colour, COPING, 0.62) } else { colour };
        }
    }
}
