//! Finds a tower's files, makes the command line's changes to them, and reads them.

use std::path::PathBuf;

use super::{
    BLUEPRINTS_KEY, MOBS_SHAPE, REWARDS_SHAPE, ROOMS_SHAPE, Rewards, Roster, TowerDesign, rooms,
};
use crate::config::{Document, Node, Override, SettingsFile};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::pack::{Location, Pack, Request, Target};

/// `rooms.yml`, `mobs.yml` and `rewards.yml`.
pub(crate) struct TowerFiles {
    source: Source,
    rooms: SettingsFile,
    mobs: SettingsFile,
    rewards: SettingsFile,
}

impl TowerFiles {
    /// A section that `mobs.yml` or `rewards.yml` lacks is the starter's.
    pub fn open(request: &Request) -> Result<TowerFiles, Diagnostics> {
        let main = Some(request.path.clone())
            .filter(|path| request.source.is_file(path))
            .or(request.file("rooms"));
        let main = main.ok_or_else(|| {
            Diagnostic::error("there is no tower here")
                .in_file(&request.path)
                .help("give a folder that holds rooms.yml")
        })?;
        let rooms = Document::load(request.source, &main)
            .and_then(|main| SettingsFile::new("rooms", main, &ROOMS_SHAPE));
        let starter = Request::new(None, "tower");
        let with_defaults =
            |name, shape| request.open(name, shape)?.with_defaults(&starter.open(name, shape)?);
        let files =
            [rooms, with_defaults("mobs", &MOBS_SHAPE), with_defaults("rewards", &REWARDS_SHAPE)];
        let mut faults = Diagnostics::default();
        match files.map(|file| faults.keep(file)) {
            [Some(rooms), Some(mobs), Some(rewards)] => {
                Ok(TowerFiles { source: request.source, rooms, mobs, rewards })
            }
            _ => Err(faults),
        }
    }

    fn all(&self) -> impl Iterator<Item = &SettingsFile> {
        [&self.rooms, &self.mobs, &self.rewards].into_iter()
    }

    /// Whether or not each is there. The first is `rooms.yml`.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.all().map(SettingsFile::path)
    }

    /// The keys that may stand at the top of any of them.
    pub fn key_names(&self) -> impl Iterator<Item = &'static str> {
        self.all().flat_map(SettingsFile::key_names)
    }

    /// Makes the changes, and gives back those that are meant for none of the files.
    pub fn apply(&mut self, changes: &[Override], faults: &mut Diagnostics) -> Vec<Override> {
        SettingsFile::apply_all(
            &mut [&mut self.rooms, &mut self.mobs, &mut self.rewards],
            changes,
            faults,
        )
    }

    /// The design, and its blueprints if it names any. `settings` are changes to the keys under
    /// `dungeonInstance`.
    pub fn read(
        &self,
        settings: &[Override],
        target: Target,
        faults: &mut Diagnostics,
    ) -> (TowerDesign, Option<Pack>) {
        let pack = self
            .rooms
            .root()
            .get(BLUEPRINTS_KEY)
            .and_then(|_| faults.keep(self.blueprints(settings, target)));
        faults.extend(pack.iter().flat_map(|pack| pack.warnings.iter().cloned()));
        let roster = Roster::read(&self.mobs, faults);
        let rooms =
            rooms::read(&self.rooms, &roster, pack.as_ref().map(|pack| &pack.rooms), faults);
        (TowerDesign { rooms, roster, rewards: Rewards::read(&self.rewards, faults) }, pack)
    }

    fn blueprints(&self, settings: &[Override], target: Target) -> Result<Pack, Diagnostics> {
        let document = self.rooms.document();
        let folder = Location { source: self.source, config: self.rooms.path() }
            .rooms_folder(Some(document))?;
        Pack::of_rooms(
            document.clone(),
            settings,
            self.source,
            &folder,
            target,
            Diagnostics::default(),
        )
    }

    /// An error for each thing that building needs and simulating does not.
    pub(super) fn missing_blueprints(&self, design: &TowerDesign) -> Diagnostics {
        let drawn = design.rooms.iter().filter(|room| room.generation.chance > 0.0);
        let entries = drawn.filter_map(|room| self.rooms.document().find(&["rooms", &room.name]));
        let needed = [self.rooms.root().require(BLUEPRINTS_KEY)].into_iter();
        needed
            .chain(entries.map(|entry| entry.require("blueprint")))
            .filter_map(Result::err)
            .collect()
    }

    /// Where one of the roster's kinds has its id.
    pub fn mob_id(&self, roster: &Roster, kind: usize) -> Node<'_> {
        let entry = self.mobs.document().find(&roster.keys_of(kind)).unwrap_or(self.mobs.root());
        entry.get("id").unwrap_or(entry)
    }
}
