//! Says why a search ran out, and finds by trial a single change that would help.

use rayon::prelude::*;

use super::Solver;
use super::catalog::Catalog;
use super::feasible::ROUTE_KEY;
use super::search::FailedStage;
use super::solver::{Persistence, SearchFailure};
use crate::diagnostic::{Diagnostic, counted};
use crate::pack::{Pack, RoomId, Rules};
use crate::seed::Seed;

/// Each trial of a change takes this fraction of a search's steps.
const TRIAL_FRACTION: u64 = 32;

pub fn failure(solver: &Solver, seed: &Seed, failure: &SearchFailure) -> Diagnostic {
    let pack = solver.catalog.pack;
    let rules = &solver.catalog.rules;
    if let Some(error) = unwalkable(pack, seed) {
        return error.label(rejections(failure));
    }
    let stuck = failure.furthest.unwrap_or(FailedStage::Route);
    let (key, problem) = match stuck {
        FailedStage::Route => (
            ROUTE_KEY,
            format!(
                "no route of {} or more reached the boss",
                counted(rules.route.start(), "door")
            ),
        ),
        FailedStage::Loops => ("loops", "the loops could not be closed".to_owned()),
        FailedStage::Branches => (
            "minRoomAmount",
            format!("the branches gave out before {} rooms met every setting", rules.rooms.start()),
        ),
        FailedStage::Quota(quota) => {
            ("structureChoose", format!("the `count` of `{}` was not met", pack.quotas[quota].key))
        }
        FailedStage::Walking => {
            ("requireWalkable", "a player could not get everywhere, or could be trapped".to_owned())
        }
    };
    let error = Diagnostic::error(format!("no layout for seed {seed}: {problem}"))
        .label(rejections(failure));
    let works = |(_, rules): &(String, Rules)| {
        Solver::with_rules(pack, rules.clone()).is_ok_and(|eased| {
            eased.search(seed, None, Persistence::Fraction(TRIAL_FRACTION)).is_ok()
        })
    };
    let help = match changes(rules, stuck, failure.effort.most_rooms).into_par_iter().find_first(works) {
        Some((change, _)) => format!("this seed has a layout with `--set {change}`"),
        None if stuck == FailedStage::Walking => "`dg check` names the rooms that a player cannot cross".to_owned(),
        None => "no single setting helps; add rooms with more doors, or small corridors that turn both ways".to_owned(),
    };
    pack.config.point(key, error.help(help))
}

/// If there is a layout once `requireWalkable` is off, an error that names what a player meets in
/// it.
pub fn unwalkable(pack: &Pack, seed: &Seed) -> Option<Diagnostic> {
    let rules = Some(&pack.config.rules).filter(|rules| rules.walkable)?;
    let eased = Solver::with_rules(pack, Rules { walkable: false, ..rules.clone() }).ok()?;
    let obstacle = eased
        .search(seed, None, Persistence::Fraction(TRIAL_FRACTION))
        .ok()?
        .obstacle(&pack.rooms)?;
    let error = Diagnostic::error(format!("no layout can be walked: {obstacle}"))
        .help("mend that room, or give it weight 0; `dg check` names any others")
        .help("there is a layout with `--set requireWalkable=false`");
    Some(pack.config.point("requireWalkable", error))
}

pub fn sequence_failure(
    catalog: &Catalog,
    rooms: &[RoomId],
    failure: &SearchFailure,
) -> Diagnostic {
    let stuck_at = &catalog.pack.rooms
        [rooms[(failure.effort.most_rooms.max(1) as usize).min(rooms.len() - 1)]];
    Diagnostic::error(format!(
        "the rooms cannot be stitched in this order: `{}` found no place",
        stuck_at.name
    ))
    .in_file(&stuck_at.files.schematic)
    .label(rejections(failure))
    .help("give it, or the room before it, another door")
}

fn rejections(failure: &SearchFailure) -> String {
    const CAUSES: [&str; 4] = [
        "would overlap another",
        "came closer to another than `disconnectedRoomDistance`",
        "left the heights that they may have",
        "could not be walked into and out of",
    ];
    let attempts = counted(failure.attempts, "attempt");
    let most = counted(failure.effort.most_rooms.max(1), "room");
    let total: u64 = failure.effort.rejections.iter().sum();
    match failure
        .effort
        .rejections
        .iter()
        .zip(CAUSES)
        .max()
        .filter(|_| total > failure.attempts / 2)
    {
        Some((times, cause)) => {
            format!(
                "{attempts} placed at most {most}; {}% of the rooms rejected {cause}",
                times * 100 / total
            )
        }
        None => format!(
            "{attempts} placed at most {most}, and ran out of rooms whose doors and settings fit"
        ),
    }
}

/// Changes of one setting, as `--set` takes them: first those that give up least of what was asked
/// for.
fn changes(rules: &Rules, stuck: FailedStage, most_rooms: u32) -> Vec<(String, Rules)> {
    let least = *rules.rooms.start();
    let most = *rules.rooms.end();
    let shortest = *rules.route.start();
    let longest = *rules.route.end();
    let mut changes = Vec::new();
    let mut offer = |change: String, edit: &dyn Fn(&mut Rules)| {
        let mut eased = rules.clone();
        edit(&mut eased);
        if eased != *rules && changes.iter().all(|(_, known)| *known != eased) {
            changes.push((change, eased));
        }
    };
    if stuck != FailedStage::Route {
        for depth in [rules.branch_depth + 1, rules.branch_depth * 2 + 4] {
            offer(format!("dfsMaxDeep={depth}"), &|rules| rules.branch_depth = depth);
        }
    }
    offer("disconnectedRoomDistance=0".to_owned(), &|rules| rules.spacing = 0);
    offer("useAabb=false".to_owned(), &|rules| rules.boxes_apart = false);
    offer("allowRoomReuse=true".to_owned(), &|rules| rules.reuse = true);
    match stuck {
        FailedStage::Route => {
            for length in
                [most_rooms.saturating_sub(1).min(shortest - 1), shortest / 2, shortest / 8, 2]
                    .map(|length| length.max(1))
            {
                offer(format!("{ROUTE_KEY}={length}"), &|rules| rules.route = length..=length);
            }
        }
        FailedStage::Loops => {
            offer(format!("maxRoomAmount={}", most + most / 2), &|rules| {
                rules.rooms = least..=most + most / 2
            });
            let asked = rules.loops.as_ref().map_or(1, |loops| *loops.start());
            for loops in [asked.saturating_sub(1), asked / 2, 0] {
                offer(format!("loops={loops}"), &|rules| rules.loops = Some(loops..=loops));
            }
        }
        FailedStage::Quota(_) => {
            offer(format!("maxRoomAmount={}", most * 2), &|rules| rules.rooms = least..=most * 2)
        }
        FailedStage::Branches | FailedStage::Walking => {}
    }
    for fewer in [most_rooms.min(least - 1), least * 3 / 4, least / 2, 2].map(|fewer| fewer.max(2))
    {
        offer(format!("minRoomAmount={fewer}"), &|rules| rules.rooms = fewer..=most);
    }
    let further = (longest * 2).min(most - 1).max(shortest);
    offer(format!("{ROUTE_KEY}={shortest}..{further}"), &|rules| rules.route = shortest..=further);
    offer("requireWalkable=false".to_owned(), &|rules| rules.walkable = false);
    changes
}
