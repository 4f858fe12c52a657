//! What dungeons are built from: a pack or a tower, on disk or built in. No other part of a build
//! or a batch tells the two apart.

use std::path::PathBuf;

use crate::config::Override;
use crate::diagnostic::Diagnostics;
use crate::layout::tower::Stitcher;
use crate::layout::{Planner, Solver};
use crate::minecraft::DataVersion;
use crate::pack::tower::{TowerPack, is_tower};
use crate::pack::{Location, Pack, Request, Target};

/// Which pack or tower to load, and how. The default is the built-in starter as it stands.
#[derive(Clone, Debug, Default)]
pub struct PackOptions {
    /// A folder that holds `config.yml` or a tower's `rooms.yml`, or a config file.
    pub path: Option<PathBuf>,
    /// Settings that replace those in its files.
    pub overrides: Vec<Override>,
    /// The game version to write for. The default is the newest among the rooms.
    pub minecraft: Option<DataVersion>,
}

/// A pack or a tower, loaded.
pub(crate) enum LoadedPack {
    Dungeon(Box<Pack>),
    Tower(Box<TowerPack>),
}

impl PackOptions {
    /// The pack or tower at a path, as it stands.
    pub fn at(path: impl Into<PathBuf>) -> PackOptions {
        PackOptions { path: Some(path.into()), ..PackOptions::default() }
    }

    /// Its main file.
    pub(crate) fn location(&self) -> Location {
        let tower_file = self.tower().and_then(|request| request.file("rooms"));
        tower_file
            .as_ref()
            .or(self.path.as_ref())
            .map_or_else(Location::starter, |path| Location::on_disk(path))
    }

    fn tower(&self) -> Option<Request> {
        let request = Request::new(Some(self.path.as_deref()?), "tower");
        is_tower(&request).then(|| Request { changes: self.overrides.clone(), ..request })
    }

    /// Where the rooms are, as far as the files can be read.
    pub(crate) fn rooms_folder(&self) -> Option<PathBuf> {
        let location = self.location();
        location.rooms_folder(location.document().ok().as_ref()).ok()
    }

    /// `at_least` is the oldest version that the outputs can have.
    pub(super) fn target(&self, at_least: Option<DataVersion>) -> Target {
        Target { exactly: self.minecraft, at_least }
    }

    pub(crate) fn load(&self, at_least: Option<DataVersion>) -> Result<LoadedPack, Diagnostics> {
        Ok(match self.tower() {
            Some(request) => {
                LoadedPack::Tower(TowerPack::load(&request, self.target(at_least))?.into())
            }
            None => LoadedPack::Dungeon(
                Pack::load(&self.location(), &self.overrides, self.target(at_least))?.into(),
            ),
        })
    }
}

impl LoadedPack {
    pub fn pack(&self) -> &Pack {
        match self {
            LoadedPack::Dungeon(pack) => pack,
            LoadedPack::Tower(tower) => &tower.pack,
        }
    }

    pub fn planner(&self) -> Result<Box<dyn Planner + '_>, Diagnostics> {
        match self {
            LoadedPack::Dungeon(pack) => Ok(Box::new(Solver::new(pack)?)),
            LoadedPack::Tower(tower) => Ok(Box::new(Stitcher::new(tower))),
        }
    }

    /// Changes whenever the content of any input does.
    pub fn fingerprint(&self) -> u64 {
        match self {
            LoadedPack::Dungeon(pack) => pack.fingerprint(),
            LoadedPack::Tower(tower) => tower.fingerprint(),
        }
    }

    /// The files that were read, none of which may be written over.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let own = match self {
            LoadedPack::Dungeon(pack) => vec![pack.config.document.path().to_owned()],
            LoadedPack::Tower(tower) => tower.files().collect(),
        };
        self.pack().rooms.files().cloned().chain(own).collect()
    }
}
