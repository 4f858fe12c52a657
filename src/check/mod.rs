//! Lints: what is wrong with a pack, a tower or an invasion, found before anyone plays it.
//!
//! An error means that a build fails or that its dungeon is broken. A warning means that something
//! the builder made goes unused, or does not work as it seems meant to.

mod contents;
mod fit;
mod shell;

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use crate::assemble;
use crate::compile::{PackOptions, open_plan};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::layout::tower::Stitcher;
use crate::layout::{Planner, Solver};
use crate::pack::Request;
use crate::pack::invasion::is_design;
use crate::pack::tower::{TowerPack, is_tower};
use crate::pack::{Location, Outside, Pack, Room, Rooms, Target};
use crate::seed::Seed;
use crate::simulate::invasion;
use crate::simulate::tower::{self, Tower};

/// How many seeds are laid out, to find the settings that no proof rules out and no search meets.
const TRIAL_SEEDS: u32 = 3;

/// What was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A dungeon's config and rooms.
    Pack,
    /// A tower's files, and its blueprints if it has any.
    Tower,
    /// An invasion's templates and settings.
    Invasion,
    /// A saved plan, with the rooms that it names.
    Plan,
}

/// What a check found.
#[derive(Clone, Debug)]
pub struct CheckReport {
    /// What the path turned out to be.
    pub subject: Subject,
    /// How many rooms were looked into.
    pub rooms: usize,
    /// Errors and warnings.
    pub faults: Diagnostics,
}

/// Checks whatever a folder or config file is.
pub fn check(path: &Path) -> CheckReport {
    let location = Location::on_disk(path);
    let as_tower = Request::new(Some(path), "tower");
    if is_tower(&as_tower) {
        tower(&as_tower)
    } else if !location.config.is_file() && is_design(path) {
        CheckReport {
            subject: Subject::Invasion,
            rooms: 0,
            faults: invasion::check(&Request::new(Some(path), "invasion")),
        }
    } else {
        pack(&location)
    }
}

/// Checks a dungeon's pack.
pub fn pack(location: &Location) -> CheckReport {
    let (rooms, faults) = match Pack::load(location, &[], Target::default()) {
        Ok(pack) => {
            let mut faults = pack.warnings.clone();
            let (own, settings) = rayon::join(|| rooms(&pack.rooms), || trial(&pack));
            // A warning about a room says more than one about a dungeon that uses it.
            let settings = Vec::from_iter(
                settings.into_iter().filter(|fault| fault.is_error() || own.is_empty()),
            );
            faults.extend(own);
            // The solver's own account of a door or room says more.
            let is_new = |fault: &_| !settings.iter().any(|known| fit::is_same_spot(known, fault));
            faults.extend(fit::faults(&pack).into_iter().filter(is_new));
            // A wrong door stops the solver too, and has been named already.
            let new = Vec::from_iter(settings.into_iter().filter(|fault| !faults.contains(fault)));
            faults.extend(new);
            (pack.rooms.len(), faults)
        }
        // One bad file must not hide the faults of the other rooms.
        Err(mut faults) => {
            let folder =
                location.document().and_then(|document| location.rooms_folder(Some(&document)));
            let load = |folder: &Path| {
                Rooms::load(location.source, folder, Target::default(), &mut Diagnostics::default())
            };
            let loaded = folder.ok().map(|folder| load(&folder));
            let is_whole = |room: &&Room| {
                let errors = faults
                    .iter()
                    .filter(|fault| fault.is_error())
                    .filter_map(|fault| fault.place.as_ref());
                !errors
                    .into_iter()
                    .any(|place| room.files.manifests().any(|file| *file == place.file))
            };
            let whole = Vec::from_iter(
                loaded.iter().flat_map(Rooms::iter).map(|(_, room)| room).filter(is_whole),
            );
            faults.extend(each_room(&whole));
            (whole.len(), faults)
        }
    };
    CheckReport { subject: Subject::Pack, rooms, faults }
}

/// Checks a saved plan against the pack that its rooms are in, as building it would.
pub fn plan(file: &Path, pack: &PackOptions) -> CheckReport {
    let mut faults = Diagnostics::default();
    let mut count = 0;
    match open_plan(file, pack, None, Outside::Air, &mut faults) {
        Ok((layout, rooms)) => {
            count = layout.figures.rooms as usize;
            faults.extend(layout.warnings(&rooms));
            faults.extend(layout.plan.unkept_spawn(&rooms));
            faults.extend(
                assemble::scene(&layout.plan, &rooms, Outside::Air)
                    .err()
                    .map(Diagnostics::from)
                    .unwrap_or_default(),
            );
            let remedy = "`--swap` or `--reroll` replaces the room";
            faults.extend(
                layout.obstacle(&rooms).map(|obstacle| Diagnostic::warning(obstacle).help(remedy)),
            );
        }
        Err(errors) => faults.extend(errors),
    }
    CheckReport { subject: Subject::Plan, rooms: count, faults: faults.in_file(file) }
}

fn tower(request: &Request) -> CheckReport {
    let mut report =
        CheckReport { subject: Subject::Tower, rooms: 0, faults: tower::check(request) };
    // A tower that is only simulated needs no blueprints.
    if let Ok(blueprints) = TowerPack::load(request, Target::default()) {
        report.rooms = blueprints.pack.rooms.len();
        report.faults.extend(rooms(&blueprints.pack.rooms));
        // A seed whose sequence fails would only repeat that warning, as an error.
        if Tower::load(request).is_ok_and(|(tower, _)| tower.sequence_odds().dead_end.is_none()) {
            report.faults.extend(first_fault(&Stitcher::new(&blueprints), &blueprints.pack.rooms));
        }
    }
    report
}

fn rooms(rooms: &Rooms) -> Diagnostics {
    each_room(&Vec::from_iter(rooms.iter().map(|(_, room)| room)))
}

/// The faults that each room has by itself.
fn each_room(rooms: &[&Room]) -> Diagnostics {
    let faults = |room: &&Room| {
        let mut faults = room.door_faults();
        // A wrong door would show again as a hole, and as a room that cannot be crossed.
        if !faults.has_errors() {
            faults.extend(shell::faults(room));
            faults.extend(room.hazards());
        }
        faults.extend(contents::faults(room));
        faults
    };
    rooms.par_iter().map(faults).collect::<Vec<_>>().into_iter().flatten().collect()
}

/// Why the settings cannot be met, by proof or on the first few seeds, or else a warning if one of
/// those cannot be walked.
pub(crate) fn trial(pack: &Pack) -> Diagnostics {
    Solver::new(pack).map_or_else(
        |proofs| proofs,
        |solver| first_fault(&solver, &pack.rooms).into_iter().collect(),
    )
}

fn first_fault(planner: &impl Planner, rooms: &Rooms) -> Option<Diagnostic> {
    let layouts = (1..=TRIAL_SEEDS).map(|seed| planner.plan(&Seed::new(&seed.to_string())));
    let layouts = match layouts.collect::<Result<Vec<_>, _>>() {
        Ok(layouts) => layouts,
        Err(error) => return Some(error),
    };
    let (seed, obstacle) =
        (1..).zip(&layouts).find_map(|(seed, layout)| Some((seed, layout.obstacle(rooms)?)))?;
    let warning =
        Diagnostic::warning(format!("the dungeon of seed {seed} cannot be walked: {obstacle}"));
    Some(warning.in_file(&rooms.folder).help("mend that room, or give it weight 0"))
}
