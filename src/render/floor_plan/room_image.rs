//! Rooms from above, at a pixel for each block.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::geometry::Pos;
use crate::plan::Plan;
use crate::render::data_url;
use crate::render::picture::colour::{Rgb, hex, mix};
use crate::render::picture::cutaway::{Cells, CutColumn, DrawnPart, SceneParts};

/// Dark enough for a light page, and light enough for a dark one.
const WALL: Rgb = hex(0x3b4150);

/// The pictures that a page holds. Copies of a room share one.
pub struct RoomImages {
    pub images: Vec<Image>,
    /// For each room of the plan, its images and where their corners lie.
    pub of_room: Vec<Vec<(usize, Pos)>>,
}

pub struct Image {
    pub size: Pos,
    pub data_url: String,
}

impl RoomImages {
    /// The scene's first pieces are the plan's rooms, in order.
    pub fn of(plan: &Plan, scene_parts: &SceneParts) -> Result<RoomImages> {
        let mut known = FxHashMap::default();
        let mut originals = Vec::new();
        let mut of_room = vec![Vec::new(); plan.rooms.len()];
        for part in &scene_parts.parts {
            let Some(room) = plan.rooms.get(part.piece as usize) else { break };
            let image = *known
                .entry((&room.name, room.rotation, part.bounds.min - room.origin))
                .or_insert_with(|| {
                    originals.push(part);
                    originals.len() - 1
                });
            of_room[part.piece as usize].push((image, part.bounds.min));
        }
        let images = originals
            .into_par_iter()
            .map(|part| image(scene_parts, part))
            .collect::<Result<_>>()?;
        Ok(RoomImages { images, of_room })
    }
}

fn image(scene_parts: &SceneParts, part: &DrawnPart) -> Result<Image> {
    let cells = scene_parts.cells(part);
    let size = part.bounds.size;
    let pixel = |(foot, column)| match colour(scene_parts, &cells, foot, column) {
        Some([red, green, blue]) => [red, green, blue, u8::MAX],
        None => [0; 4],
    };
    Ok(Image {
        size,
        data_url: data_url(size.x as usize, &Vec::from_iter(part.footprint().map(pixel)))?,
    })
}

/// What lies on a column's floor, or on top of it if it has no roof.
fn colour(scene_parts: &SceneParts, cells: &Cells, foot: Pos, column: CutColumn) -> Option<Rgb> {
    let eye = match column {
        CutColumn::Room { floor, .. } | CutColumn::Doorway { floor } => floor.into(),
        CutColumn::Wall | CutColumn::Empty => cells.size.y,
    };
    let top = (0..=eye)
        .rev()
        .find_map(|y| scene_parts.models[cells.get(Pos { y, ..foot })].solids.first())?;
    Some(if column == CutColumn::Wall {
        mix(top.colour, WALL, 0.8)
    } else {
        mix(top.colour, [u8::MAX; 3], 0.24)
    })
}
