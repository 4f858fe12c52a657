//! Rooms from above, at a pixel for each block.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::geometry::Pos;
use crate::plan::Plan;
use crate::render::data_url;
use crate::render::picture::colour::{Rgb, hex, mix};
use crate::render::picture::cutaway::{Cells, Column, Part, Survey};

/// Dark enough for a light page, and light enough for a dark one.
const WALL: Rgb = hex(0x3b4150);

/// The pictures that a page holds. Copies of a room share one.
pub struct Swatches {
    pub images: Vec<Image>,
    /// For each room of the plan, its images and where their corners lie.
    pub of_room: Vec<Vec<(usize, Pos)>>,
}

pub struct Image {
    pub size: Pos,
    pub data_url: String,
}

impl Swatches {
    /// The scene's first pieces are the plan's rooms, in order.
    pub fn of(plan: &Plan, survey: &Survey) -> Result<Swatches> {
        let mut known = FxHashMap::default();
        let mut originals = Vec::new();
        let mut of_room = vec![Vec::new(); plan.rooms.len()];
        for part in &survey.parts {
            let Some(room) = plan.rooms.get(part.piece as usize) else { break };
            let image = *known.entry((&room.name, room.rotation, part.bounds.min - room.origin)).or_insert_with(|| {
                originals.push(part);
                originals.len() - 1
            });
            of_room[part.piece as usize].push((image, part.bounds.min));
        }
        let images = originals.into_par_iter().map(|part| image(survey, part)).collect::<Result<_>>()?;
        Ok(Swatches { images, of_room })
    }
}

fn image(survey: &Survey, part: &Part) -> Result<Image> {
    let cells = survey.cells(part);
    let size = part.bounds.size;
    let pixel = |(foot, column)| match colour(survey, &cells, foot, column) {
        Some([red, green, blue]) => [red, green, blue, u8::MAX],
        None => [0; 4],
    };
    Ok(Image { size, data_url: data_url(size.x as usize, &Vec::from_iter(part.footprint().map(pixel)))? })
}

/// What lies on a column's floor, or on top of it if it has no roof.
fn colour(survey: &Survey, cells: &Cells, foot: Pos, column: Column) -> Option<Rgb> {
    let eye = match column {
        Column::Room { floor, .. } | Column::Doorway { floor } => floor.into(),
        Column::Wall | Column::Empty => cells.size.y,
    };
    let top = (0..=eye).rev().find_map(|y| survey.models[cells.get(Pos { y, ..foot })].solids.first())?;
    Some(if column == Column::Wall { mix(top.colour, WALL, 0.8) } else { mix(top.colour, [u8::MAX; 3], 0.24) })
}
