//! What `dg build` and `dg batch` build from: a dungeon or a tower, on disk or built in.

use std::path::PathBuf;

use crate::diagnostic::Diagnostics;
use crate::layout::{Planner, Solver};
use crate::minecraft::DataVersion;
use crate::pack::{Location, Pack, Target};
use crate::yaml::Override;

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
    Dungeon(Pack),
}

impl Arguments {
    pub fn location(&self) -> Location {
        self.dungeon.as_deref().map_or_else(Location::starter, Location::on_disk)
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
        Ok(Design::Dungeon(Pack::load(&self.location(), &self.set, self.target(at_least))?))
    }
}

impl Design {
    pub fn pack(&self) -> &Pack {
        match self {
            Design::Dungeon(pack) => pack,
        }
    }

    pub fn planner(&self) -> Result<Box<dyn Planner + '_>, Diagnostics> {
        match self {
            Design::Dungeon(pack) => Ok(Box::new(Solver::new(pack)?)),
        }
    }

    /// Changes whenever the content of any input does.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Design::Dungeon(pack) => pack.fingerprint(),
        }
    }

    /// The files that were read, none of which may be written over.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.pack()
            .rooms
            .files()
            .map(PathBuf::as_path)
            .chain([self.pack().config.document.path()])
            .map(PathBuf::from)
            .collect()
    }
}
