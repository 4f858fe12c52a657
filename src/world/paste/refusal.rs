//! Why chunks cannot take a paste, gathered into a few messages however many chunks there are.

use std::ops::RangeInclusive;

use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::formats::anvil::ChunkPos;
use crate::geometry::Bounds;
use crate::world::World;
use crate::world::store::{RegionFile, Store};

const MAX_SHOWN: usize = 20;

pub enum Refusal {
    Ungenerated(ChunkPos),
    /// The sections that the chunk has, which the paste goes past.
    Heights(RangeInclusive<i32>),
    Faults(Diagnostics),
}

impl<T: Into<Diagnostics>> From<T> for Refusal {
    fn from(faults: T) -> Refusal {
        Refusal::Faults(faults.into())
    }
}

impl Refusal {
    /// Names the chunk and the file in its faults.
    pub fn located(self, file: &RegionFile, chunk: ChunkPos) -> Refusal {
        match self {
            Refusal::Faults(faults) => {
                Refusal::Faults(faults.into_iter().map(|it| file.locate(chunk, it)).collect())
            }
            other => other,
        }
    }
}

#[derive(Default)]
pub struct Refusals {
    ungenerated: Vec<ChunkPos>,
    levels: Option<RangeInclusive<i32>>,
    faults: Diagnostics,
}

impl Refusals {
    pub fn keep<T>(&mut self, outcome: Result<T, Refusal>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(Refusal::Ungenerated(chunk)) => self.ungenerated.push(chunk),
            Err(Refusal::Heights(levels)) => self.levels = Some(levels),
            Err(Refusal::Faults(faults)) => faults.into_iter().for_each(|fault| self.add(fault)),
        }
        None
    }

    /// A cause is shown once, however many states and cells it applies to.
    pub fn add(&mut self, fault: Diagnostic) {
        let cause = |fault: &Diagnostic| fault.message.rsplit(": ").next().map(str::to_owned);
        let shown = Vec::from_iter(
            self.faults.iter().filter(|known| known.severity == fault.severity).map(cause),
        );
        if shown.len() < MAX_SHOWN && !shown.contains(&cause(&fault)) {
            self.faults.push(fault);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.ungenerated.is_empty() || self.levels.is_some() || self.faults.has_errors()
    }

    pub fn report(self, world: &World, bounds: Bounds, chunks: usize) -> Diagnostics {
        let ungenerated = self.ungenerated.first().map(|first| {
            let missing = self.ungenerated.len();
            let all = counted(chunks, "chunk");
            let error = Diagnostic::error(format!(
                "the ground is not generated yet in {missing} of the dungeon's {all}"
            ));
            error
                .in_file(&world.folder)
                .label(format!("one is {first}"))
                .help(how_to_generate(world, bounds))
        });
        let heights = self.levels.map(|levels| too_tall(world, bounds, levels));
        ungenerated.into_iter().chain(heights).chain(self.faults).collect()
    }
}

fn how_to_generate(world: &World, bounds: Bounds) -> String {
    if !world.dimension_folder().join(Store::Blocks.folder()).exists() {
        return format!(
            "nobody has been to {} here; Spigot and Paper may keep a dimension in a folder of its own, as in \
             `--into world_nether --dimension nether`",
            world.dimension
        );
    }
    let min = bounds.min;
    let max = bounds.max();
    format!(
        "fly over x {} to {}, z {} to {} in the game or pregenerate it, or move --at",
        min.x, max.x, min.z, max.z
    )
}

fn too_tall(world: &World, bounds: Bounds, levels: RangeInclusive<i32>) -> Diagnostic {
    let bottom = i64::from(*levels.start()) * 16;
    let top = i64::from(*levels.end()) * 16 + 15;
    let low = bounds.min.y;
    let high = bounds.max().y;
    let highest_corner = top + 1 - i64::from(bounds.size.y);
    let message = format!(
        "the dungeon would span heights {low} to {high}, and {} has {bottom} to {top}",
        world.dimension
    );
    Diagnostic::error(message).in_file(&world.folder).help(match highest_corner < bottom {
        true => "build a flatter dungeon".to_owned(),
        false => format!("give --at a height from {bottom} to {highest_corner}"),
    })
}
