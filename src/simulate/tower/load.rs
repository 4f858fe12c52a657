//! Reads a tower's folder.

use std::path::PathBuf;

use super::habits::Habits;
use super::mobs::{self, Roster};
use super::rewards::{self, Rewards};
use super::{Room, Sequencer, Tower, rooms};
use crate::config::{Document, Node, Override};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::{Location, Pack, Target};
use crate::simulate::Simulation;
use crate::simulate::party::Party;
use crate::simulate::sheet::{self, Request, Sheet};

const MAX_PLAYERS: u32 = 1000;

/// A tower's files, with the command line's changes made.
pub(super) struct Sheets {
    pub rooms: Sheet,
    mobs: Sheet,
    rewards: Sheet,
    party: Sheet,
}

impl Tower {
    /// Whether `request` leads to a tower: a folder with `rooms.yml` and no `config.yml`, or that file itself.
    pub(crate) fn is_at(request: &Request) -> bool {
        let is_tower_file = request.path.file_stem().is_some_and(|stem| stem == "rooms");
        match request.source.is_file(&request.path) {
            true => is_tower_file,
            false => request.file("rooms").is_some() && request.file("config").is_none(),
        }
    }

    /// Gives the tower with its warnings, or every fault in its files.
    pub fn load(request: &Request) -> Result<(Tower, Diagnostics), Diagnostics> {
        let mut faults = Diagnostics::default();
        let mut sheets = Sheets::load(request)?;
        for change in sheets.apply(&request.changes, &mut faults) {
            faults.push(sheet::unclaimed(&change, &sheets.all()));
        }
        let pack = sheets.pack(request, &[], Target::default(), &mut faults);
        let tower = sheets.read(pack.as_ref(), &mut faults);
        Ok((tower, faults.into_warnings()?))
    }
}

/// Every fault in a tower's files, and the odds if creating it can fail: a warning, or an error if it must.
pub fn check(request: &Request) -> Diagnostics {
    let (tower, mut faults) = match Tower::load(request) {
        Ok(loaded) => loaded,
        Err(faults) => return faults,
    };
    let odds = tower.sequence_odds();
    let fault = if odds.exact && odds.failure_probability == 1.0 { Diagnostic::error } else { Diagnostic::warning };
    faults.extend(odds.dead_end.as_ref().map(|dead_end| {
        fault(format!("creating the tower fails {}: {}", odds.failure_rate(), dead_end.describe()))
            .in_file(request.file("rooms").unwrap_or_else(|| request.path.clone()))
            .help(dead_end.remedy())
    }));
    faults
}

impl Sheets {
    pub fn load(request: &Request) -> Result<Sheets, Diagnostics> {
        let main = Some(request.path.clone()).filter(|path| request.source.is_file(path)).or(request.file("rooms"));
        let main = main.ok_or_else(|| {
            Diagnostic::error("there is no tower here")
                .in_file(&request.path)
                .help("give a folder that holds rooms.yml")
        })?;
        let rooms = Document::load(request.source, &main).map(|document| Sheet::new("rooms", document, rooms::KEYS));
        let with_defaults = |name, keys| {
            let starter = Sheet::load(&Request::new(None, Tower::NAME), name, keys)?;
            Sheet::load(request, name, keys)?.with_sections_of(&starter)
        };
        let mut faults = Diagnostics::default();
        let (mobs, rewards) = (with_defaults("mobs", mobs::KEYS), with_defaults("rewards", rewards::KEYS));
        match [rooms, mobs, rewards, Party::sheet(request)].map(|sheet| faults.keep(sheet)) {
            [Some(rooms), Some(mobs), Some(rewards), Some(party)] => Ok(Sheets { rooms, mobs, rewards, party }),
            _ => Err(faults),
        }
    }

    fn all(&self) -> [&Sheet; 4] {
        [&self.rooms, &self.mobs, &self.rewards, &self.party]
    }

    /// Whether or not each is there.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.all().into_iter().map(Sheet::path)
    }

    /// Where a room is written.
    pub fn entry(&self, room: &Room) -> Option<Node<'_>> {
        self.rooms.get("rooms")?.get(&room.name)
    }

    /// Makes the changes, and gives back those that are meant for none of the files.
    pub fn apply(&mut self, changes: &[Override], faults: &mut Diagnostics) -> Vec<Override> {
        sheet::apply_all(&mut [&mut self.rooms, &mut self.mobs, &mut self.rewards, &mut self.party], changes, faults)
    }

    /// The rooms under the folder that `pack:` names. `changes` are to the keys under `dungeonInstance`.
    pub fn pack(
        &self,
        request: &Request,
        changes: &[Override],
        target: Target,
        faults: &mut Diagnostics,
    ) -> Option<Pack> {
        self.rooms.get("pack")?;
        let (location, document) =
            (Location { source: request.source, config: self.rooms.path() }, self.rooms.document());
        let (folder, document) = (faults.keep(location.rooms_folder(Some(document)))?, document.clone());
        let pack =
            faults.keep(Pack::of_rooms(document, changes, request.source, &folder, target, Diagnostics::default()))?;
        faults.extend(pack.warnings.iter().cloned());
        Some(pack)
    }

    pub fn read(&self, pack: Option<&Pack>, faults: &mut Diagnostics) -> Tower {
        [&self.rooms, &self.mobs, &self.rewards].iter().for_each(|sheet| faults.extend(sheet.stray_keys()));
        let roster = Roster::read(&self.mobs, faults);
        let rooms = rooms::read(&self.rooms, &roster, pack.map(|pack| &pack.rooms), faults);
        let unused = rooms.iter().find_map(|room| self.entry(room)?.get("blueprint"));
        if let Some(blueprint) = unused.filter(|_| self.rooms.get("pack").is_none()) {
            let warning = blueprint.warning("blueprints are ignored, since no `pack:` says where they are");
            faults.push(warning.help("add `pack: FOLDER` at the top of this file"));
        }
        let blueprints = pack.into_iter().flat_map(|pack| pack.rooms.files().cloned());
        Tower {
            inputs: self.files().chain(blueprints).collect(),
            sequencer: Sequencer::new(rooms.iter().map(|room| room.generation.clone()).collect()),
            rooms,
            roster,
            rewards: Rewards::read(&self.rewards, faults),
            party: Party::read(&self.party, 1, MAX_PLAYERS, faults),
            habits: Habits::read(&self.party, faults),
        }
    }
}
