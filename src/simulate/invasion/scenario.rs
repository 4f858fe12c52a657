//! A design with the players who meet it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::body::MobBody;
use crate::config::{Reader, SettingsFile, integer, keys};
use crate::diagnostic::Diagnostics;
use crate::minecraft::{facts, vanilla_name};
use crate::pack::invasion::{InvasionDesign, InvasionFiles};
use crate::pack::tower::MAX_PLAYERS;
use crate::pack::{MobKind, Request};
use crate::simulate::Chance;
use crate::simulate::combat::Guesswork;
use crate::simulate::party::{PARTY_SHAPE, Party, PartyKeys, Schedule};
use crate::simulate::run::chance_or;
use crate::weighted::WeightedTable;

const USUAL_PLAYERS: u32 = 10;
pub const MAX_DAYS: u32 = 100_000;

/// The mod's files and `party.yml`: all that a run needs but the terrain.
#[derive(Clone, Debug)]
pub(super) struct Scenario {
    pub design: InvasionDesign,
    /// For each of the design's mobs.
    pub bodies: Vec<MobBody>,
    pub party: Party,
    pub habits: ServerHabits,
    /// For each of the party's schedules, the templates that its players can meet.
    pub menus: Vec<WeightedTable<usize>>,
}

keys! {
    #[derive(Clone, Copy, Debug)]
    pub(in crate::simulate) struct ServerHabits {
        /// Game days in a run.
        pub days: u32 = "days" => integer(1..=MAX_DAYS).or(100),
        /// The chance that the server sleeps through a night.
        pub sleep: Chance = "sleepChance" => chance_or(0.0),
        /// The cells that the spawner may look at in a tick.
        pub spawn_budget: u64 = "spawnBudget" => integer(1..=1 << 50).or(1_000_000),
    }
}

impl Scenario {
    /// The scenario and the files that it came from, unless one of them cannot be read at all.
    pub fn load(request: &Request, faults: &mut Diagnostics) -> Option<(Scenario, Vec<PathBuf>)> {
        let files = InvasionFiles::open(request, faults);
        let (mut files, mut party_file) =
            files.zip(faults.keep(request.open("party", &PARTY_SHAPE)))?;
        for change in SettingsFile::apply_all(&mut [&mut party_file], &request.changes, faults) {
            if faults.keep(files.apply(&change)) == Some(false) {
                let known = Vec::from_iter(files.key_names().chain(party_file.key_names()));
                faults.push(change.no_such_key(&change.keys[0], &known));
            }
        }
        let keys: PartyKeys = party_file.read(faults);
        let party = keys.party(USUAL_PLAYERS, MAX_PLAYERS, faults);
        let design = InvasionDesign::read(&files, faults);

        let mut seen = BTreeSet::new();
        // An id that the game lacks has its error already.
        let exists = |kind: &&MobKind| {
            vanilla_name(kind.mob.id()).is_none() || facts::entity(kind.mob.id()).is_some()
        };
        for kind in
            design.spawnables.iter().map(|spawnable| &design.mobs[spawnable.mob]).filter(exists)
        {
            let warning = Guesswork::of(&kind.mob)
                .warning(&kind.id)
                .filter(|new| seen.insert(new.message.clone()));
            faults
                .extend(warning.and_then(|warning| Some(files.mob_id(&kind.name)?.point(warning))));
        }
        let scenario = Scenario {
            bodies: design.mobs.iter().map(MobBody::of).collect(),
            menus: party.schedules.iter().map(|schedule| menu(schedule, &design)).collect(),
            design,
            party,
            habits: keys.server,
        };
        Some((scenario, files.paths().chain([party_file.path()]).collect()))
    }

    /// The place among the party's schedules of each player's own. They are dealt in proportion,
    /// not by chance.
    pub fn schedules(&self) -> Vec<usize> {
        let players = u64::from(self.party.players);
        let weights = self.party.schedules.iter().map(|own| u64::from(own.weight));
        let total: u64 = weights.clone().sum();
        let mut sum = 0;
        let mut dealt = Vec::new();
        for (place, weight) in weights.enumerate() {
            sum += weight;
            dealt.resize(((players * sum + total / 2) / total) as usize, place);
        }
        dealt
    }
}

fn menu(player: &Schedule, design: &InvasionDesign) -> WeightedTable<usize> {
    let selectors = design.templates.iter().map(|template| &template.selector).enumerate();
    let admitted =
        selectors.filter(|(_, selector)| selector.admits(player.dimension, &player.stages));
    let menu: WeightedTable<usize> =
        admitted.map(|(place, selector)| (place, selector.weight)).collect();
    if menu.entries().is_empty() {
        design.fallback.into_iter().map(|place| (place, 1.0)).collect()
    } else {
        menu
    }
}
