//! What a designer wrote, validated: a dungeon's config and rooms, a [`tower`], or a server's
//! [`invasion`]s.
//!
//! Loading reports every fault at once. What it returns needs no further checking.

mod boss;
mod choose;
mod config;
mod detect;
mod discover;
mod door;
mod door_faults;
mod escape;
mod hazard;
mod holes;
mod hull;
pub mod invasion;
mod joint;
mod joints;
mod loot;
pub(crate) mod manifest;
pub(crate) mod markers;
mod mob;
mod obstacle;
mod part;
mod places;
mod position;
mod request;
mod room;
mod rooms;
mod rules;
mod run;
mod switches;
pub mod tower;
mod ways;

use std::path::{Path, PathBuf};

pub use boss::Boss;
pub use choose::{Choice, Quota};
pub(crate) use config::CONFIG_SHAPE;
pub use config::{Config, SECTION};
pub use detect::{Doorway, Evidence, detect};
pub(crate) use discover::rooms_among;
pub use discover::{RoomFiles, discover, room_name};
pub use door::{Connect, Door};
pub(crate) use holes::{Hole, Shell};
pub use hull::{Hull, Opening};
pub(crate) use joint::{FarDoor, Joint, Side};
pub(crate) use joints::RoomDoor;
pub use loot::{Chest, Loot};
pub(crate) use manifest::MAX_DOORS;
pub use manifest::{Bookmark, Manifest, Section};
pub use mob::{MobFigures, MobKind};
pub use part::{Part, Uses};
pub use request::Request;
pub use room::{Outside, Room};
pub use rooms::{RoomId, Rooms, Target};
pub use rules::{MAX_ROOMS, Rules};
pub(crate) use run::MAX_SECONDS;
pub use run::{Bounty, Respawn, RunSettings, WinRewards};
pub(crate) use ways::{Ways, ZoneId};

use crate::config::{Document, Keys, Override};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;

/// A config file, and the tree that it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The disk, or the files that are built in.
    pub source: Source,
    /// The file itself, which need not exist.
    pub config: PathBuf,
}

impl Location {
    /// The dungeon that is built into the program.
    pub fn starter() -> Location {
        Location { source: Source::Starter, config: "configs/dungeon/config.yml".into() }
    }

    /// A config file, or the folder that holds `config.yml`.
    pub fn on_disk(path: &Path) -> Location {
        let usual = path.join("config.yml");
        let is_config = |file: &PathBuf| {
            file.file_name().is_some_and(|name| {
                ["config.yml", "config.yaml"].iter().any(|known| name.eq_ignore_ascii_case(known))
            })
        };
        let spelt_otherwise =
            || path.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_config).min();
        let config = match path.is_dir() {
            false => path.to_owned(),
            true if usual.is_file() => usual,
            true => spelt_otherwise().unwrap_or(usual),
        };
        Location { source: Source::Disk, config }
    }

    /// The folder that holds the config.
    pub fn folder(&self) -> &Path {
        self.config.parent().unwrap_or(Path::new(""))
    }

    /// Reads the config.
    pub fn document(&self) -> Result<Document, Diagnostic> {
        if !self.source.is_file(&self.config) {
            return Err(Diagnostic::error("there is no such file or folder")
                .in_file(&self.config)
                .help("give a folder that holds config.yml; `dg init DIR` makes one"));
        }
        Document::load(self.source, &self.config)
    }

    /// The folder that the config's `rooms:` or a tower's `pack:` names, else `rooms/`, else the
    /// config's own.
    pub fn rooms_folder(&self, document: Option<&Document>) -> Result<PathBuf, Diagnostic> {
        let root = document.map(Document::root).filter(|root| root.is_map());
        let of_config =
            || config::FolderKeys::read_or_defaults(root, &mut Diagnostics::default()).folder;
        let Some(node) = root.and_then(|root| root.get(tower::BLUEPRINTS_KEY)).or_else(of_config)
        else {
            let usual = self.folder().join("rooms");
            return Ok(if self.source.is_folder(&usual) {
                usual
            } else {
                self.folder().to_owned()
            });
        };
        let folder = self.folder().join(node.text()?.replace('\\', "/"));
        if !self.source.is_folder(&folder) {
            return Err(node
                .error("there is no such folder of rooms")
                .help("give its path from this file"));
        }
        Ok(folder)
    }
}

/// Everything that a layout is drawn from.
#[derive(Debug)]
pub struct Pack {
    /// Its settings.
    pub config: Config,
    /// Every room that has a door.
    pub rooms: Rooms,
    /// What `structureChoose` says of each room, by [`RoomId`].
    pub choices: Vec<Choice>,
    /// The `count`s of `structureChoose`.
    pub quotas: Vec<Quota>,
    /// The faults that did not keep it from loading.
    pub warnings: Diagnostics,
}

impl Pack {
    /// Loads the pack in a folder as it stands.
    pub fn open(path: impl AsRef<Path>) -> Result<Pack, Diagnostics> {
        Pack::load(&Location::on_disk(path.as_ref()), &[], Target::default())
    }

    /// Loads a pack with some keys under `dungeonInstance` replaced.
    pub fn load(
        location: &Location,
        overrides: &[Override],
        target: Target,
    ) -> Result<Pack, Diagnostics> {
        let document = location.document()?;
        let folder = location.rooms_folder(Some(&document))?;
        let mut faults = Diagnostics::default();
        if document
            .root()
            .entries()?
            .iter()
            .all(|(key, _)| key.text().is_ok_and(|key| key != SECTION))
        {
            faults.keep(document.root().require(SECTION));
        }
        faults.extend(CONFIG_SHAPE.unknown_keys(document.root()));
        Pack::of_rooms(document, overrides, location.source, &folder, target, faults)
    }

    /// Loads the rooms under `folder`, and reads `document` as their config. `faults` are those
    /// found so far.
    pub fn of_rooms(
        mut document: Document,
        overrides: &[Override],
        source: Source,
        folder: &Path,
        target: Target,
        mut faults: Diagnostics,
    ) -> Result<Pack, Diagnostics> {
        config::apply(&mut document, overrides, &mut faults);
        let mut keys = config::DungeonKeys::of(&document, &mut faults);
        let mut rooms = Rooms::load(source, folder, target, &mut faults);
        rooms.read_turn_rules(&document, &mut faults);
        let written_choices = std::mem::take(&mut keys.choices);
        let config = keys.into_config(&document, overrides, rooms.version, &mut faults);
        let (choices, quotas) = choose::read(written_choices, &rooms, &mut faults);
        Ok(Pack { config, rooms, choices, quotas, warnings: faults.into_warnings()? })
    }

    /// Changes whenever the content of the config or of any room does.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(
            self.config.document.text().as_bytes(),
            self.rooms.fingerprint(),
        )
    }
}
