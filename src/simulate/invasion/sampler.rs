//! The mod's search for a place to spawn: circles from the outside in, and on each its points in
//! random order.
//!
//! The terrain never changes, so one [`Scan`] of it serves every spawn in that light. What is left
//! to chance is only the order of the points on the first circle that has any valid one.

use std::f64::consts::TAU;

use rand::RngExt;

use super::terrain::Site;
use crate::geometry::{Bounds, Pos};
use crate::pack::invasion::{SpawnRule, SpawnType};
use crate::seed::Stream;

/// The cells that a mob fills when it stands in the middle of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footprint {
    /// How many cells it reaches into on each side.
    overhang: i32,
    height: i32,
}

impl Footprint {
    /// From a size in blocks.
    pub fn new(width: f64, height: f64) -> Footprint {
        Footprint {
            overhang: ((width - 1.0) / 2.0).ceil().max(0.0) as i32,
            height: height.ceil().max(1.0) as i32,
        }
    }

    fn fits(self, site: &Site, feet: Pos) -> bool {
        let side = Pos::new(self.overhang, 0, self.overhang);
        let body = Bounds::spanning(feet - side, feet + side + Pos::UP * (self.height - 1));
        body.cells().all(|cell| site.material(cell).has_room)
    }
}

/// The offsets from the player, along x and z, of the points on a circle.
pub fn circle(radius: u32, sample_distance: u32) -> impl ExactSizeIterator<Item = (i32, i32)> {
    let radius = f64::from(radius);
    let distance = f64::from(sample_distance);
    let step = libm::acos(1.0 - distance * distance / (2.0 * radius * radius));
    // No two points of a small circle may be that far apart. The mod then tries only the first.
    let (step, count) =
        if step > 0.0 { (step, (TAU / step - 1e-9).ceil() as u32) } else { (0.0, 1) };
    (0..count).map(move |place| {
        let (sine, cosine) = libm::sincos(f64::from(place) * step);
        ((cosine * radius).floor() as i32, (sine * radius).floor() as i32)
    })
}

/// One rule's search, for one size of mob.
pub struct Sampler<'a> {
    site: &'a Site,
    at: Pos,
    rule: SpawnRule,
    footprint: Footprint,
    circles: Vec<Circle>,
}

struct Circle {
    points: u32,
    /// The columns of those points that lie on the terrain.
    columns: Vec<usize>,
}

/// What a sampler finds in one light.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scan {
    /// The points on the circles that have no valid cell, before the first that has.
    missed: u32,
    /// The points on that circle.
    points: u32,
    /// The first valid cell of each of its pillars that has one, and how many cells are looked at
    /// to find it.
    hits: Vec<(Pos, u32)>,
    /// The cells in a pillar.
    pillar: u32,
}

/// One search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// A place among [`Scan::cells`].
    pub hit: Option<usize>,
    /// The points tried.
    pub points: u64,
    /// The cells that the mod looks at.
    pub cells: u64,
}

impl<'a> Sampler<'a> {
    /// For a player who stands at `at`.
    pub fn new(site: &'a Site, at: Pos, rule: SpawnRule, footprint: Footprint) -> Sampler<'a> {
        let on_terrain = |radius| {
            let offsets = circle(radius, rule.sample_distance);
            let points = offsets.len() as u32;
            Circle {
                points,
                columns: offsets.filter_map(|(x, z)| site.column(at.x + x, at.z + z)).collect(),
            }
        };
        Sampler { site, at, rule, footprint, circles: rule.radii().map(on_terrain).collect() }
    }

    /// How many points lie on the terrain, and how many there are.
    pub(super) fn coverage(&self) -> (u64, u64) {
        let on_terrain = self.circles.iter().map(|circle| circle.columns.len() as u64).sum();
        (on_terrain, self.circles.iter().map(|circle| u64::from(circle.points)).sum())
    }

    /// Looks at the terrain when the sky has lost `darkness` of its light.
    pub fn scan(&self, darkness: u8) -> Scan {
        self.scan_for(self.rule.light, darkness)
    }

    /// The scan of a forced spawn.
    pub fn scan_in_any_light(&self) -> Scan {
        self.scan_for(self.rule.in_any_light().light, 0)
    }

    fn scan_for(&self, [least, most]: [u8; 2], darkness: u8) -> Scan {
        let Sampler { site, at, rule, footprint, .. } = *self;
        let Bounds { min, size } = site.bounds;
        let range = rule.range_y as i32;
        let heights = (at.y - range - min.y).max(0) as usize
            ..=(at.y + range - min.y).clamp(0, size.y - 1) as usize;
        let candidates = if rule.kind == SpawnType::Air { &site.air } else { &site.floors };
        let area = (size.x * size.z) as usize;
        let upward = rule.kind == SpawnType::Beneath;
        let first_y = if upward { at.y - range } else { at.y + range };
        let cell = |index| min + Pos::from_index(index, size);
        let hit = |&column: &usize| {
            let is_valid = |y: usize| {
                let index = y * area + column;
                (least..=most).contains(&site.light[index].level(darkness))
                    && footprint.fits(site, cell(index))
            };
            let found = cell(candidates.find(column, &heights, upward, is_valid)? * area + column);
            Some((found, found.y.abs_diff(first_y) + 1))
        };
        let mut scan =
            Scan { missed: 0, points: 0, hits: Vec::new(), pillar: 2 * rule.range_y + 1 };
        for circle in &self.circles {
            scan.hits.extend(circle.columns.iter().filter_map(hit));
            if !scan.hits.is_empty() {
                return Scan { points: circle.points, ..scan };
            }
            scan.missed += circle.points;
        }
        scan
    }
}

impl Scan {
    /// The cells that a search can end on, all equally likely. A cell that two points share is
    /// listed twice.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> {
        self.hits.iter().map(|(cell, _)| *cell)
    }

    /// Takes points at random, without putting them back, until one is valid.
    pub fn sample(&self, stream: &mut Stream) -> Sample {
        let mut untried = (1..=self.points).rev();
        let hit = untried
            .by_ref()
            .map(|left| stream.random_range(0..left) as usize)
            .find(|pick| *pick < self.hits.len());
        let points = u64::from(self.missed + self.points) - untried.count() as u64;
        let unseen = hit.map_or(0, |hit| self.pillar - self.hits[hit].1);
        Sample { hit, points, cells: points * u64::from(self.pillar) - u64::from(unseen) }
    }
}
