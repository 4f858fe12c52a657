//! Reads a tower's folder, with the party that climbs it.

use super::Tower;
use super::arena::Arena;
use crate::config::SettingsFile;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::layout::tower::Sequencer;
use crate::pack::tower::{MAX_PARTY, TowerFiles};
use crate::pack::{Request, Target};
use crate::simulate::combat::{Guesswork, MobStats};
use crate::simulate::party::{PARTY_SHAPE, PartyKeys};

impl Tower {
    /// Gives the tower with its warnings, or every fault in its files.
    pub fn load(request: &Request) -> Result<(Tower, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let files = faults.keep(TowerFiles::open(request));
        let party_file = faults.keep(request.open("party", &PARTY_SHAPE));
        let Some((mut files, mut party_file)) = files.zip(party_file) else { return Err(faults) };
        let others = files.apply(&request.changes, &mut faults);
        for change in SettingsFile::apply_all(&mut [&mut party_file], &others, &mut faults) {
            let known = Vec::from_iter(files.key_names().chain(party_file.key_names()));
            faults.push(
                files
                    .paths()
                    .fold(change.no_such_key(&change.keys[0], &known), Diagnostic::in_file),
            );
        }
        let (design, pack) = files.read(&[], Target::default(), &mut faults);
        for (index, kind) in design.roster.kinds.iter().enumerate() {
            let warning = Guesswork::of(&kind.mob).warning(kind.mob.name());
            let warning =
                warning.map(|warning| warning.help("or give it `health` and `damage` here"));
            faults
                .extend(warning.map(|warning| files.mob_id(&design.roster, index).point(warning)));
        }
        let keys: PartyKeys = party_file.read(&mut faults);
        let blueprints = pack.as_ref().map(|pack| &pack.rooms);
        let blueprint_files = blueprints.into_iter().flat_map(|rooms| rooms.files().cloned());
        let tower = Tower {
            inputs: files.paths().chain([party_file.path()]).chain(blueprint_files).collect(),
            sequencer: Sequencer::of(&design),
            arenas: design.rooms.iter().map(|room| Arena::of(room, blueprints)).collect(),
            mobs: design.roster.kinds.iter().map(MobStats::of_kind).collect(),
            design,
            party: keys.party(1, MAX_PARTY, &mut faults),
            habits: keys.tower,
        };
        Ok((tower, faults.into_warnings()?))
    }
}

/// Every fault in a tower's files, and the odds if creating it can fail: a warning, or an error if
/// it must.
pub fn check(request: &Request) -> Diagnostics {
    let (tower, mut faults) = match Tower::load(request) {
        Ok(loaded) => loaded,
        Err(faults) => return faults,
    };
    let odds = tower.sequence_odds();
    let fault = if odds.exact && odds.failure_probability == 1.0 {
        Diagnostic::error
    } else {
        Diagnostic::warning
    };
    faults.extend(odds.dead_end.as_ref().map(|dead_end| {
        fault(format!("creating the tower fails {}: {}", odds.failure_rate(), dead_end.describe()))
            .in_file(request.file("rooms").unwrap_or_else(|| request.path.clone()))
            .help(dead_end.remedy())
    }));
    faults
}
