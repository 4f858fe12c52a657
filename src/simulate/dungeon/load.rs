//! Reads a pack, and the party that plays it.

use std::collections::BTreeSet;

use super::settings::{Habits, Settings};
use super::survey::{Enemy, Survey};
use super::{Builder, Dungeon};
use crate::config::Override;
use crate::diagnostic::Diagnostics;
use crate::files::source::Source;
use crate::layout::Solver;
use crate::pack::{CONFIG_KEYS, Location, Pack, SECTION, Target};
use crate::seed::Seed;
use crate::simulate::combat::Guesswork;
use crate::simulate::party::Party;
use crate::simulate::sheet::{self, Request, is_for_config};

const USUAL_PLAYERS: u32 = 4;
const MAX_PLAYERS: u32 = 1000;
/// A search that fails is slow, so a pack for which this many seeds in a row fail is not played.
const TRIAL_SEEDS: i64 = 8;

impl Dungeon {
    /// Gives the dungeon with its warnings, or every fault in its files. `party.yml` lies beside the config.
    pub fn load(request: &Request) -> Result<(Dungeon, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let location = match request.source {
            Source::Disk => Location::on_disk(&request.path),
            Source::Starter => Location::starter(),
        };
        let mut sheet = Party::sheet(request)?;
        let (changes, others): (Vec<_>, Vec<_>) = request.changes.iter().map(within_section).partition(is_for_config);
        for change in sheet::apply_all(&mut [&mut sheet], &others, &mut faults) {
            let known = [CONFIG_KEYS, &sheet.sections()].concat();
            faults.push(sheet::no_such_key(&change, &change.keys[0], known).in_file(&location.config));
        }
        let mut party = Party::read(&sheet, USUAL_PLAYERS, MAX_PLAYERS, &mut faults);
        let habits = Habits::read(&sheet, &mut faults);
        let Some(pack) = faults.keep(Pack::load(&location, &changes, Target::default())) else { return Err(faults) };
        faults.extend(pack.warnings.iter().cloned());
        if pack.config.get("difficulty").is_some() {
            let overruled = sheet.get("difficulty").filter(|_| party.difficulty != pack.config.world.difficulty);
            faults.extend(overruled.map(|node| node.warning("this is ignored, since the config sets `difficulty`")));
            party.difficulty = pack.config.world.difficulty;
        }
        let (settings, items) = (Settings::read(&pack.config, &mut faults), items(&pack));
        let mut enemies = bosses(&pack, &mut faults);
        let surveys = pack.rooms.iter().map(|(_, room)| Survey::of(room, &mut enemies)).collect();
        let Some(builder) = faults.keep(Builder::try_new(pack, tried_solver)) else { return Err(faults) };
        let party_file = sheet.path();
        let dungeon = Dungeon { builder, settings, party, habits, surveys, enemies, items, changes, party_file };
        Ok((dungeon, faults.into_warnings()?))
    }
}

/// A key may be written with or without the config's section before it.
fn within_section(change: &Override) -> Override {
    let mut change = change.clone();
    if change.keys.len() > 1 && change.keys[0] == SECTION {
        change.keys.remove(0);
    }
    change
}

fn tried_solver(pack: &Pack) -> Result<Solver<'_>, Diagnostics> {
    let solver = Solver::new(pack)?;
    let solve = |seed| solver.solve(&Seed::from(seed));
    match solve(0) {
        Err(fault) if (1..TRIAL_SEEDS).all(|seed| solve(seed).is_err()) => Err(fault.into()),
        _ => Ok(solver),
    }
}

fn bosses(pack: &Pack, faults: &mut Diagnostics) -> Vec<Enemy> {
    let bosses = pack.config.bosses.iter().map(|boss| {
        let warning = Guesswork::of(&boss.mob).warning(&boss.id);
        faults.extend(warning.map(|warning| pack.config.point("bossType", warning)));
        Enemy::new(&boss.mob)
    });
    bosses.collect()
}

fn items(pack: &Pack) -> Vec<String> {
    let loot = pack.rooms.iter().flat_map(|(_, room)| &room.manifest.chests).flat_map(|chest| &chest.loot);
    BTreeSet::from_iter(loot.map(|loot| &loot.id)).into_iter().cloned().collect()
}
