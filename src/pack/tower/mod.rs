//! A tower's `rooms.yml`, `mobs.yml` and `rewards.yml`, by the rules of the AstralTower plugin.

mod files;
mod mobs;
mod rewards;
mod rooms;

use std::path::PathBuf;
use std::sync::LazyLock;

pub(crate) use files::TowerFiles;
pub(crate) use mobs::MOBS_SHAPE;
pub use mobs::{Growth, MobGroup, Roster, Scale, Scaling};
pub(crate) use rewards::REWARDS_SHAPE;
pub use rewards::{Boon, CoinDrop, EndChests, Perk, PerkTable, Rewards};
pub(crate) use rooms::{BLUEPRINTS_KEY, ROOMS_SHAPE};
pub use rooms::{Generation, RoomType, TowerRoom};

use super::{Config, Pack, Request, Target};
use crate::config::{Keys, Reader, SettingsFile, Shape, Written, integer, keys};
use crate::diagnostic::Diagnostics;

/// The largest party that may climb a tower or enter a dungeon.
pub(crate) const MAX_PARTY: u32 = 1000;
/// The most players that any simulation takes.
pub(crate) const MAX_PLAYERS: u32 = 100_000;

/// What a tower's three files say.
#[derive(Clone, Debug)]
pub struct TowerDesign {
    /// In the order of `rooms.yml`.
    pub rooms: Vec<TowerRoom>,
    /// What spawns in them.
    pub roster: Roster,
    /// What the party gets.
    pub rewards: Rewards,
}

/// A tower that can be built: every room that can be drawn has a blueprint.
pub struct TowerPack {
    /// Its rules.
    pub design: TowerDesign,
    /// The rooms under the folder that `pack:` names. Its warnings take in those of the tower.
    pub pack: Pack,
    /// The size of the party that its mobs are scaled for, from `party.yml`.
    pub players: u32,
    files: Vec<PathBuf>,
    fingerprint: u64,
}

keys! {
    /// The one key of `party.yml` that changes what is built.
    pub(crate) struct PartySize<'a> {
        /// How many play. By default 1 in a tower, 4 in a dungeon and 10 on a server.
        players: Option<Written<'a, u32>> = "players" =>
            integer(1..=MAX_PLAYERS).written().optional(),
    }
}

static PARTY_SIZE_SHAPE: LazyLock<Shape> = LazyLock::new(PartySize::shape);

impl PartySize<'_> {
    /// The count that is written, which may be up to `most`, or else `usual`.
    pub(crate) fn count(&self, usual: u32, most: u32, faults: &mut Diagnostics) -> u32 {
        self.players
            .and_then(|players| integer(1..=most).read(players.node, faults))
            .unwrap_or(usual)
    }
}

/// Whether `request` leads to a tower: a folder with `rooms.yml` and no `config.yml`, or that file
/// itself.
pub fn is_tower(request: &Request) -> bool {
    match request.source.is_file(&request.path) {
        true => request.path.file_stem().is_some_and(|stem| stem == "rooms"),
        false => request.file("rooms").is_some() && request.file("config").is_none(),
    }
}

impl TowerPack {
    /// Gives the tower, or every fault in its files.
    ///
    /// A change is to a key under `dungeonInstance`, unless only one of the tower's files has that
    /// key.
    pub fn load(request: &Request, target: Target) -> Result<TowerPack, Diagnostics> {
        let mut faults = Diagnostics::default();
        let party = faults.keep(request.open("party", &PARTY_SIZE_SHAPE));
        let Some((mut files, mut party)) = faults.keep(TowerFiles::open(request)).zip(party) else {
            return Err(faults);
        };
        let (mut settings, others): (Vec<_>, Vec<_>) =
            request.changes.iter().cloned().partition(Config::takes);
        let others = files.apply(&others, &mut faults);
        settings.extend(SettingsFile::apply_all(&mut [&mut party], &others, &mut faults));
        let (design, pack) = files.read(&settings, target, &mut faults);
        faults.extend(files.missing_blueprints(&design));
        let players = PartySize::read_or_defaults(Some(party.root()), &mut faults).count(
            1,
            MAX_PARTY,
            &mut faults,
        );
        let Some(pack) = pack else { return Err(faults) };
        let own = format!("{design:?} {players}");
        Ok(TowerPack {
            fingerprint: xxhash_rust::xxh3::xxh3_64_with_seed(own.as_bytes(), pack.fingerprint()),
            pack: Pack { warnings: faults.into_warnings()?, ..pack },
            design,
            players,
            files: files.paths().chain([party.path()]).collect(),
        })
    }

    /// Changes whenever the content of any input does.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The tower's own files, whether or not each is there.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().cloned()
    }
}
