//! Reads a pack, and the party that plays it.

use std::collections::BTreeSet;

use super::landmarks::{Enemy, Landmarks};
use super::{Dungeon, InventoryRules, PackSolver};
use crate::config::{Override, SettingsFile};
use crate::diagnostic::Diagnostics;
use crate::files::source::Source;
use crate::layout::Solver;
use crate::pack::tower::MAX_PARTY;
use crate::pack::{Config, Location, Pack, Request, SECTION, Target};
use crate::seed::Seed;
use crate::simulate::combat::Guesswork;
use crate::simulate::party::{PARTY_SHAPE, PartyKeys};

const USUAL_PLAYERS: u32 = 4;
/// A search that fails is slow, so a pack for which this many seeds in a row fail is not played.
const TRIAL_SEEDS: i64 = 8;

impl Dungeon {
    /// Gives the dungeon with its warnings, or every fault in its files. `party.yml` lies beside
    /// the config.
    pub fn load(request: &Request) -> Result<(Dungeon, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let location = match request.source {
            Source::Disk => Location::on_disk(&request.path),
            Source::Starter => Location::starter(),
        };
        let mut party_file = request.open("party", &PARTY_SHAPE)?;
        let (changes, others): (Vec<_>, Vec<_>) =
            request.changes.iter().cloned().partition(Config::takes);
        let changes = Vec::from_iter(changes.iter().map(|change| change.below(SECTION)));
        for change in SettingsFile::apply_all(&mut [&mut party_file], &others, &mut faults) {
            let known = Vec::from_iter(Config::key_names().chain(party_file.key_names()));
            faults.push(change.no_such_key(&change.keys[0], &known).in_file(&location.config));
        }
        let keys: PartyKeys = party_file.read(&mut faults);
        let mut party = keys.party(USUAL_PLAYERS, MAX_PARTY, &mut faults);
        let habits = keys.dungeon;
        let Some(pack) = faults.keep(Pack::load(&location, &changes, Target::default())) else {
            return Err(faults);
        };
        faults.extend(faults_for_playing(&pack, &changes));
        if pack.config.get("difficulty").is_some() {
            let overruled = party_file
                .root()
                .get("difficulty")
                .filter(|_| party.difficulty != pack.config.world.difficulty);
            faults.extend(
                overruled.map(|node| {
                    node.warning("this is ignored, since the config sets `difficulty`")
                }),
            );
            party.difficulty = pack.config.world.difficulty;
        }
        let settings = pack.config.run.clone();
        let inventory = InventoryRules {
            deep_clone: settings.deep_clone,
            keep_on_death: pack.config.world.keep_inventory,
        };
        let items = items(&pack);
        let mut enemies = bosses(&pack, &mut faults);
        let room_landmarks =
            pack.rooms.iter().map(|(_, room)| Landmarks::of(room, &mut enemies)).collect();
        let Some(solver) = faults.keep(PackSolver::try_new(pack, tried_solver)) else {
            return Err(faults);
        };
        let party_file = party_file.path();
        let dungeon = Dungeon {
            solver,
            settings,
            inventory,
            party,
            habits,
            room_landmarks,
            enemies,
            items,
            changes,
            party_file,
        };
        Ok((dungeon, faults.into_warnings()?))
    }
}

/// The pack's warnings. Two kinds that a build gets past are errors here: a faulty setting of the
/// run, and a change to a key that does nothing.
fn faults_for_playing(pack: &Pack, changes: &[Override]) -> Diagnostics {
    let refused = changes
        .iter()
        .filter_map(|change| Config::assignments(&pack.config.document, change).err());
    let errors = Vec::from_iter(refused.chain(pack.config.run_errors.iter().cloned()));
    let warnings = pack
        .warnings
        .iter()
        .filter(|warning| errors.iter().all(|error| error.message != warning.message));
    warnings.chain(&errors).cloned().collect()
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
    let loot =
        pack.rooms.iter().flat_map(|(_, room)| &room.manifest.chests).flat_map(|chest| &chest.loot);
    BTreeSet::from_iter(loot.map(|loot| &loot.id)).into_iter().cloned().collect()
}
