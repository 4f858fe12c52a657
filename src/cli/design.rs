//! What `dg build` and `dg batch` build from: a dungeon or a tower, on disk or built in.

use std::path::PathBuf;

use crate::config::Override;
use crate::diagnostic::Diagnostics;
use crate::layout::tower::Stitcher;
use crate::layout::{Planner, Solver};
use crate::minecraft::DataVersion;
use crate::pack::tower::{TowerPack, is_tower};
use crate::pack::{Location, Pack, Request, Target};

#[derive(clap::Args, Clone)]
#[group(id = "design")]
pub struct Arguments {
    /// A folder that holds config.yml or a tower's rooms.yml, or a config file [default: the built-in starter]
    #[arg(value_name = "DUNGEON")]
    pub dungeon: Option<PathBuf>,
    /// Override a key under dungeonInstance with a YAML value; dots reach nested keys
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Override>,
    /// The game version to write for, such as 1.21.4 [default: the newest among the rooms]
    #[arg(long, value_name = "VERSION")]
    pub minecraft: Option<DataVersion>,
}

pub enum Design {
    Dungeon(Box<Pack>),
    Tower(Box<TowerPack>),
}

impl Arguments {
    pub fn location(&self) -> Location {
        let tower_file = self.tower().and_then(|request| request.file("rooms"));
        tower_file.as_ref().or(self.dungeon.as_ref()).map_or_else(Location::starter, |path| Location::on_disk(path))
    }

    fn tower(&self) -> Option<Request> {
        let request = Request::new(Some(self.dungeon.as_deref()?), "tower");
        is_tower(&request).then(|| Request { changes: self.set.clone(), ..request })
    }

    /// Where the rooms are, as far as the files can be read.
    pub fn rooms_folder(&self) -> Option<PathBuf> {
        let location = self.location();
        location.rooms_folder(location.document().ok().as_ref()).ok()
    }

    /// `at_least` is the oldest version that the outputs can have.
    pub fn target(&self, at_least: Option<DataVersion>) -> Target {
        Target { exactly: self.minecraft, at_least }
    }

    pub fn load(&self, at_least: Option<DataVersion>) -> Result<Design, Diagnostics> {
        Ok(match self.tower() {
            Some(request) => Design::Tower(TowerPack::load(&request, self.target(at_least))?.into()),
            None => Design::Dungeon(Pack::load(&self.location(), &self.set, self.target(at_least))?.into()),
        })
    }
}

impl Design {
    pub fn pack(&self) -> &Pack {
        match self {
            Design::Dungeon(pack) => pack,
            Design::Tower(tower) => &tower.pack,
        }
    }

    pub fn planner(&self) -> Result<Box<dyn Planner + '_>, Diagnostics> {
        match self {
            Design::Dungeon(pack) => Ok(Box::new(Solver::new(pack)?)),
            Design::Tower(tower) => Ok(Box::new(Stitcher::new(tower))),
        }
    }

    /// Changes whenever the content of any input does.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Design::Dungeon(pack) => pack.fingerprint(),
            Design::Tower(tower) => tower.fingerprint(),
        }
    }

    /// The files that were read, none of which may be written over.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let own = match self {
            Design::Dungeon(pack) => vec![pack.config.document.path().to_owned()],
            Design::Tower(tower) => tower.files().collect(),
        };
        self.pack().rooms.files().cloned().chain(own).collect()
    }
}
