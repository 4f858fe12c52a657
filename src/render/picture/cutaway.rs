//! Takes the roof off a room, and lowers each wall that would hide a floor.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::model::Model;
use crate::geometry::{Bounds, Facing, Pos};
use crate::minecraft::{BlockState, Layer};

/// A larger piece is handled in parts of this many columns a side, which bounds the memory in use.
const PART_SIDE: i32 = 128;
/// How far in front of a floor a wall can hide it.
const REACH: i32 = 12;
/// How much of a free-standing pillar is left.
const PILLAR_STUMP: i32 = 4;
/// How far a column can be from bare floor and still be taken for furniture.
const FURNITURE: Pos = Pos::new(2, 0, 2);
/// The side of the squares by which parts are looked up.
const DISTRICT: i32 = 32;

/// A scene's pieces, with what is known of each before any is drawn.
pub struct SceneParts<'a> {
    blocks: &'a Layer<BlockState>,
    /// One for each entry of the palette.
    pub models: Vec<Model>,
    pub parts: Vec<DrawnPart>,
    districts: FxHashMap<(i32, i32), Vec<usize>>,
}

pub struct DrawnPart {
    pub piece: u32,
    pub bounds: Bounds,
    /// One for each column, with x varying fastest.
    columns: Vec<CutColumn>,
    /// For each column, the lowest floor near it, which is the true one where furniture stands.
    grounds: Vec<Option<u16>>,
}

/// Heights count from the bottom of the part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutColumn {
    /// An empty column, or one whose blocks hold up no roof.
    Empty,
    Wall,
    /// A wall with a way through it.
    Doorway {
        floor: u16,
    },
    /// The lowest free cell of its top storey, and the lowest cell of its roof.
    Room {
        floor: u16,
        roof: u16,
    },
}

/// The blocks of a part, as entries of the palette.
pub struct Cells {
    pub size: Pos,
    pub ids: Vec<u16>,
}

impl Cells {
    /// Gives the background for a cell outside the box.
    pub fn get(&self, cell: Pos) -> usize {
        if Bounds::of_size(self.size).contains(cell) {
            self.ids[cell.index_in(self.size)].into()
        } else {
            0
        }
    }
}

impl DrawnPart {
    /// The cell at the foot of each column, counted from the part's corner.
    pub fn footprint(&self) -> impl Iterator<Item = (Pos, CutColumn)> {
        Bounds::of_size(Pos { y: 1, ..self.bounds.size }).cells().zip(self.columns.iter().copied())
    }

    fn column(&self, foot: Pos) -> Option<CutColumn> {
        Bounds::of_size(self.bounds.size)
            .contains(foot)
            .then(|| self.columns[foot.index_in(self.bounds.size)])
    }

    fn floor(&self, foot: Pos) -> Option<u16> {
        if let CutColumn::Room { floor, .. } = self.column(foot)? { Some(floor) } else { None }
    }

    pub fn ground(&self, foot: Pos) -> Option<i32> {
        self.grounds[foot.index_in(self.bounds.size)].map(i32::from)
    }

    /// Whether a cell is in a room's wall, above the floor.
    pub fn is_wall(&self, cell: Pos) -> bool {
        let foot = Pos { y: 0, ..cell };
        matches!(self.column(foot), Some(CutColumn::Wall | CutColumn::Doorway { .. }))
            && self.ground(foot).is_some_and(|ground| cell.y >= ground)
            && !self.is_pillar(foot)
    }

    fn is_pillar(&self, foot: Pos) -> bool {
        Facing::HORIZONTAL.iter().filter(|side| self.floor(foot + side.step()).is_some()).count()
            > 2
    }
}

impl<'a> SceneParts<'a> {
    pub fn of(blocks: &'a Layer<BlockState>) -> SceneParts<'a> {
        let models = blocks.palette().par_iter().map(Model::of).collect();
        let mut scene_parts =
            SceneParts { blocks, models, parts: Vec::new(), districts: FxHashMap::default() };
        let split = |(piece, whole): (u32, Bounds)| {
            let count =
                Pos::new((whole.size.x - 1) / PART_SIDE + 1, 1, (whole.size.z - 1) / PART_SIDE + 1);
            let size = Pos::new(PART_SIDE, whole.size.y, PART_SIDE);
            let parts = Bounds::of_size(count)
                .cells()
                .map(move |at| Bounds::new(whole.min + at * PART_SIDE, size));
            parts.filter_map(move |part| Some((piece, whole, part.intersection(whole)?)))
        };
        let parts: Vec<_> = (0..).zip(blocks.pieces()).flat_map(split).collect();
        scene_parts.parts = parts
            .into_par_iter()
            .map(|(piece, whole, bounds)| scene_parts.part(piece, whole, bounds))
            .collect();
        for (number, part) in scene_parts.parts.iter().enumerate() {
            districts(part.bounds).for_each(|district| {
                scene_parts.districts.entry(district).or_default().push(number)
            });
        }
        scene_parts
    }

    /// The parts over or under a box, and perhaps some beside it, in order.
    pub fn parts_near(&self, bounds: Bounds) -> impl Iterator<Item = &DrawnPart> {
        let near = districts(bounds).filter_map(|district| self.districts.get(&district)).flatten();
        BTreeSet::from_iter(near).into_iter().map(|number| &self.parts[*number])
    }

    pub fn cells(&self, part: &DrawnPart) -> Cells {
        let mut ids = vec![0; part.bounds.size.cell_count()];
        self.blocks.paint(&[part.piece], part.bounds, &mut ids);
        Cells { size: part.bounds.size, ids }
    }

    /// Removes what stands between the camera and the floors.
    pub fn cut(&self, part: &DrawnPart, cells: &mut Cells) {
        let floors = Floors::behind(part, self);
        let height = cells.size.y;
        let mut tops = Vec::from_iter(part.footprint().map(|(foot, column)| {
            let above_ground = |rise: i32| part.ground(foot).map_or(0, |ground| ground + rise);
            let is_masonry = |y: i32| self.models[cells.get(Pos { y, ..foot })].is_masonry;
            match column {
                CutColumn::Room { roof, .. } => roof.into(),
                CutColumn::Empty => height,
                // A hollow column is a shaft, with perhaps a ladder in it.
                CutColumn::Wall if part.is_pillar(foot) => {
                    Some(above_ground(PILLAR_STUMP)).filter(|y| is_masonry(*y)).unwrap_or(height)
                }
                CutColumn::Wall | CutColumn::Doorway { .. } => {
                    floors.hidden_above(foot).max(above_ground(1))
                }
            }
        }));
        self.strip_lowered_walls(part, cells, &mut tops);
        for ((foot, _), top) in part.footprint().zip(&tops) {
            (*top..height)
                .for_each(|y| cells.ids[Pos { y, ..foot }.index_in(part.bounds.size)] = 0);
        }
        if tops.iter().any(|top| *top < height) {
            self.drop_unsupported(cells);
        }
    }

    /// Beside a wall that is lowered, only what stands on the floor is left.
    fn strip_lowered_walls(&self, part: &DrawnPart, cells: &Cells, tops: &mut [i32]) {
        for (index, (foot, _)) in
            part.footprint().enumerate().filter(|(_, (foot, _))| part.floor(*foot).is_some())
        {
            let is_lowered_wall = |side: &Facing| {
                let near = foot + side.step();
                part.is_wall(near + Pos::UP * tops[index])
                    && tops[near.index_in(cells.size)] < tops[index]
            };
            if let Some(ground) =
                part.ground(foot).filter(|_| Facing::HORIZONTAL.iter().any(is_lowered_wall))
            {
                let is_gap =
                    |y: &i32| self.models[cells.get(Pos { y: *y, ..foot })].solids.is_empty();
                tops[index] = (ground..tops[index]).find(is_gap).unwrap_or(tops[index]);
            }
        }
    }

    fn part(&self, piece: u32, whole: Bounds, bounds: Bounds) -> DrawnPart {
        let mut part = DrawnPart { piece, bounds, columns: Vec::new(), grounds: Vec::new() };
        let cells = self.cells(&part);
        let feet = || Bounds::of_size(Pos { y: 1, ..bounds.size }).cells();
        let is_masonry = |cell: Pos| self.models[cells.get(cell)].is_masonry;
        part.columns =
            feet().map(|foot| column(bounds.size.y, |y| is_masonry(Pos { y, ..foot }))).collect();
        let is_outside = |foot: Pos| {
            !whole.contains(bounds.min + foot) || part.column(foot) == Some(CutColumn::Empty)
        };
        let columns = part.footprint().map(|(foot, column)| match column {
            // On the rim of a room, what is overhead is wall if it is thicker than a roof's edge.
            CutColumn::Room { floor, roof }
                if is_masonry(Pos { y: i32::from(roof) + 1, ..foot })
                    && Facing::HORIZONTAL.iter().any(|side| is_outside(foot + side.step())) =>
            {
                CutColumn::Doorway { floor }
            }
            other => other,
        });
        part.columns = columns.collect();
        let around = |foot: Pos| Bounds::spanning(foot - FURNITURE, foot + FURNITURE).cells();
        part.grounds =
            feet().map(|foot| around(foot).filter_map(|near| part.floor(near)).min()).collect();
        part
    }

    /// Removes the lamps and mouldings that hung from what was cut.
    fn drop_unsupported(&self, cells: &mut Cells) {
        let size = cells.size;
        let layer = (cells.size.x * cells.size.z) as usize;
        let mut is_loose: Vec<bool> =
            cells.ids.iter().map(|id| !self.models[usize::from(*id)].solids.is_empty()).collect();
        let lowest = (0..layer).filter_map(|foot| {
            (foot..is_loose.len()).step_by(layer).find(|index| is_loose[*index])
        });
        let mut held: Vec<Pos> = lowest.map(|index| Pos::from_index(index, size)).collect();
        while let Some(cell) = held.pop() {
            if std::mem::take(&mut is_loose[cell.index_in(size)]) {
                let around = Facing::ALL.into_iter().map(|side| cell + side.step());
                held.extend(around.filter(|near| {
                    Bounds::of_size(size).contains(*near) && is_loose[near.index_in(size)]
                }));
            }
        }
        cells
            .ids
            .iter_mut()
            .zip(is_loose)
            .filter(|(_, is_loose)| *is_loose)
            .for_each(|(id, _)| *id = 0);
    }
}

/// Reads a column from the top. Its storey is the first gap that is high enough for a room, or else
/// the highest one.
fn column(height: i32, is_masonry: impl Fn(i32) -> bool) -> CutColumn {
    const ROOM_HEIGHT: i32 = 4;
    let next = |from: i32, wanted: bool| (0..from).rev().find(|y| is_masonry(*y) == wanted);
    let Some(mut solid) = next(height, true) else { return CutColumn::Empty };
    let mut roof = None;
    let mut best = (1, 0);
    while let Some((gap, ground)) = next(solid, false).and_then(|gap| Some((gap, next(gap, true)?)))
    {
        roof.get_or_insert(gap + 1);
        best = best.max((gap - ground, ground + 1));
        solid = if best.0 >= ROOM_HEIGHT { 0 } else { ground };
    }
    match roof {
        Some(roof) => CutColumn::Room {
            floor: if best.1 > 0 { best.1 } else { roof - 1 } as u16,
            roof: roof as u16,
        },
        None => CutColumn::Wall,
    }
}

fn districts(bounds: Bounds) -> impl Iterator<Item = (i32, i32)> {
    let span = |min: i32, max: i32| min.div_euclid(DISTRICT)..=max.div_euclid(DISTRICT);
    span(bounds.min.x, bounds.max().x)
        .flat_map(move |x| span(bounds.min.z, bounds.max().z).map(move |z| (x, z)))
}

/// The heights of the floors in and behind a part, in its frame.
struct Floors {
    area: Bounds,
    heights: Vec<i32>,
}

impl Floors {
    const NONE: i32 = i32::MAX / 2;

    fn behind(part: &DrawnPart, scene_parts: &SceneParts) -> Floors {
        let reach =
            Bounds::new(part.bounds.min - Pos::ONE * REACH, part.bounds.size + Pos::ONE * REACH);
        let area = Bounds::new(Pos::new(-REACH, 0, -REACH), Pos { y: 1, ..reach.size });
        let mut heights = vec![Floors::NONE; area.size.cell_count()];
        for other in scene_parts.parts_near(reach) {
            let Some(shared) = other.bounds.intersection(reach) else { continue };
            let shift = other.bounds.min - part.bounds.min;
            let feet = Bounds::new(
                Pos { y: 0, ..shared.min - other.bounds.min },
                Pos { y: 1, ..shared.size },
            );
            for foot in feet.cells().filter(|foot| other.floor(*foot).is_some()) {
                let height =
                    &mut heights[(Pos { y: 0, ..foot + shift } - area.min).index_in(area.size)];
                *height =
                    other.ground(foot).map_or(*height, |ground| (ground + shift.y).min(*height));
            }
        }
        Floors { area, heights }
    }

    /// The height from which a column hides a floor.
    fn hidden_above(&self, foot: Pos) -> i32 {
        let height = |at: Pos| self.heights[(at - self.area.min).index_in(self.area.size)];
        let sight_line = (1..=REACH).flat_map(|far| {
            [(far, far), (far - 1, far), (far, far - 1)]
                .map(|(west, north)| height(foot - Pos::new(west, 0, north)) + far)
        });
        sight_line.min().unwrap_or(Floors::NONE)
    }
}
