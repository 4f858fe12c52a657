//! All that runs need to know of the terrain, worked out once: where each mob can spawn in each
//! light, and whether it gets to the player from there.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::reach::{Mover, ReachSearch};
use super::sampler::{Footprint, Sampler, Scan};
use super::scenario::Scenario;
use super::terrain::Site;
use crate::diagnostic::Diagnostic;
use crate::geometry::Pos;
use crate::minecraft::light::MAX_DARKNESS;
use crate::pack::invasion::{SpawnRule, Spawnable, SpawnableId};
use crate::simulate::stats::share;
use crate::simulate::units::percent;

/// A cell that gets less of the sky's light than this is in a cave or a building, not just under a
/// tree.
const COVERED: u8 = 8;

/// A cell where mobs appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot {
    pub pos: Pos,
    /// Whether they get to the player. A cell is two spots if some do and some do not.
    pub leads_in: bool,
    pub is_covered: bool,
}

/// A place in [`SpawnMap::spots`].
pub type SpotId = u32;

/// A scan, with the spot of each of its cells.
#[derive(Hash)]
pub struct ScannedSpots {
    pub scan: Scan,
    pub spots: Vec<SpotId>,
}

/// What one rule offers one kind of mob.
#[derive(Hash)]
pub struct RuleScans {
    pub by_darkness: Vec<ScannedSpots>,
    pub in_any_light: ScannedSpots,
    /// The sample points that lie on the terrain, and all of them.
    coverage: (u64, u64),
}

#[derive(Hash)]
pub struct SpawnMap {
    pub at: Pos,
    pub spots: Vec<Spot>,
    all_scans: Vec<RuleScans>,
    /// A place in `all_scans` for each spawnable.
    scans_of: Vec<usize>,
}

impl SpawnMap {
    pub fn new(scenario: &Scenario, site: &Site, at: Pos) -> SpawnMap {
        let need = |spawnable: &Spawnable| {
            (
                scenario.bodies[spawnable.mob].mover,
                (spawnable.rule, scenario.bodies[spawnable.mob].footprint),
            )
        };
        let mut needs: BTreeMap<Mover, BTreeSet<(SpawnRule, Footprint)>> = BTreeMap::new();
        scenario
            .design
            .spawnables
            .iter()
            .map(need)
            .for_each(|(mover, search)| _ = needs.entry(mover).or_default().insert(search));
        let explored: Vec<_> =
            needs.par_iter().map(|(mover, searches)| explore(site, at, *mover, searches)).collect();

        let mut spots = Vec::new();
        let mut ids = FxHashMap::default();
        let mut scanned = |(scan, own): (Scan, Vec<Spot>)| {
            let intern = |spot| {
                *ids.entry(spot).or_insert_with(|| {
                    spots.push(spot);
                    (spots.len() - 1) as SpotId
                })
            };
            ScannedSpots { scan, spots: own.into_iter().map(intern).collect() }
        };
        let scans = |Explored { by_darkness, in_any_light, coverage }| RuleScans {
            by_darkness: by_darkness.into_iter().map(&mut scanned).collect(),
            in_any_light: scanned(in_any_light),
            coverage,
        };
        let all_scans = explored.into_iter().flatten().map(scans).collect();
        let order: Vec<_> = needs
            .iter()
            .flat_map(|(mover, all)| all.iter().map(|search| (*mover, *search)))
            .collect();
        let scans_of = scenario
            .design
            .spawnables
            .iter()
            .map(|spawnable| order.partition_point(|key| *key < need(spawnable)))
            .collect();
        SpawnMap { at, spots, all_scans, scans_of }
    }

    pub fn scans(&self, spawnable: SpawnableId) -> &RuleScans {
        &self.all_scans[self.scans_of[spawnable]]
    }

    /// What to tell the user, if the terrain is too small for circles of up to this radius.
    pub fn warning(&self, radius: u32) -> Option<Diagnostic> {
        let off_terrain = self
            .all_scans
            .iter()
            .map(|RuleScans { coverage: (on, all), .. }| share(all - on, *all));
        let most = percent(off_terrain.reduce(f64::max).filter(|share| *share > 0.0)?);
        let message = format!(
            "up to {most} of a mob's sample points lie off the terrain, where nothing spawns"
        );
        let help = format!(
            "for a full picture, use terrain that reaches {radius} blocks each way from {}",
            self.at
        );
        Some(Diagnostic::warning(message).help(help))
    }

    /// In a straight line.
    pub fn distance(&self, spot: SpotId) -> f32 {
        let Pos { x, y, z } = self.spots[spot as usize].pos - self.at;
        ((x * x + y * y + z * z) as f32).sqrt()
    }
}

/// Scans whose spots have no ids yet.
struct Explored {
    by_darkness: Vec<(Scan, Vec<Spot>)>,
    in_any_light: (Scan, Vec<Spot>),
    coverage: (u64, u64),
}

/// Mobs that move alike share what their searches for the player find.
fn explore(
    site: &Site,
    at: Pos,
    mover: Mover,
    searches: &BTreeSet<(SpawnRule, Footprint)>,
) -> Vec<Explored> {
    let mut reach = ReachSearch::new(site, mover, at);
    let mut follow = |scan: Scan| {
        let is_covered = |pos| site.light(pos).is_some_and(|light| light.sky() < COVERED);
        let spots = scan.cells().map(|pos| Spot {
            pos,
            leads_in: reach.reaches_player(pos),
            is_covered: is_covered(pos),
        });
        let spots = spots.collect();
        (scan, spots)
    };
    let search = |&(rule, footprint): &(SpawnRule, Footprint)| {
        let sampler = Sampler::new(site, at, rule, footprint);
        Explored {
            by_darkness: (0..=MAX_DARKNESS)
                .map(|darkness| follow(sampler.scan(darkness)))
                .collect(),
            in_any_light: follow(sampler.scan_in_any_light()),
            coverage: sampler.coverage(),
        }
    };
    searches.iter().map(search).collect()
}
