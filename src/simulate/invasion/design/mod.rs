//! The mod's files and `party.yml`, read into a design that cannot be wrong.

mod cfg;
mod files;
mod json;
mod mobs;
mod selector;
mod settings;
mod spawn;
mod template;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::simulate::Chance;
use crate::simulate::lottery::Lottery;
use crate::simulate::party::{Party, Schedule};
use crate::simulate::sheet::{Request, chance, optional};
use files::Files;
use mobs::MobTemplate;
use settings::Settings;
pub use spawn::{SpawnRule, SpawnType};
use template::Reader;
pub use template::{Role, RoleId, Template};

const MAX_PLAYERS: u32 = 100_000;
pub const MAX_DAYS: u32 = 100_000;

#[derive(Clone, Debug)]
pub struct Design {
    pub settings: Settings,
    /// In the order of their ids, as are the mobs.
    pub templates: Vec<Template>,
    pub mobs: Vec<MobTemplate>,
    pub roles: Vec<Role>,
    pub party: Party,
    /// For each of the party's schedules, the templates that its players can meet.
    pub menus: Vec<Lottery<usize>>,
    pub days: u32,
    /// That the server sleeps through a night.
    pub sleep: Chance,
    /// The cells that the spawner may look at in a tick.
    pub spawn_budget: u64,
}

/// Whether a folder holds invasion templates.
pub fn is_design(folder: &Path) -> bool {
    files::templates_folder(Source::Disk, folder).is_some()
}

impl Design {
    /// The design and the files that it came from, unless one of them cannot be read at all.
    pub fn load(request: &Request, faults: &mut Diagnostics) -> Option<(Design, Vec<PathBuf>)> {
        Files::load(request, faults).map(|files| (Design::read(&files, faults), files.paths()))
    }

    fn read(files: &Files, faults: &mut Diagnostics) -> Design {
        let party = Party::read(&files.party, 10, MAX_PLAYERS, faults);
        let settings = Settings::read(&files.config, faults);
        let mob_nodes = files.mobs.templates(faults);
        let mobs: Vec<_> = mob_nodes.iter().map(|(_, id, node)| MobTemplate::read(id.clone(), *node, faults)).collect();
        let secondary_mob =
            optional(files.config.get(settings::SECONDARY_MOB), None, faults, |id| template::named_mob(id, &mobs));
        let nodes = files.invasions.templates(faults);
        let (templates, roles) = (Vec::new(), Vec::new());
        let mut reader = Reader { settings: &settings, mobs: &mobs, secondary_mob, templates, roles, faults };
        nodes.into_iter().for_each(|(key, id, node)| reader.read(key, id, node));
        let Reader { templates, roles, .. } = reader;

        let mut seen = BTreeSet::new();
        for mob in roles.iter().map(|role| role.mob) {
            let MobTemplate { entity, guessed, .. } = &mobs[mob];
            let warning = guessed.warning(entity).filter(|warning| seen.insert(warning.message.clone()));
            faults.extend(warning.zip(mob_nodes[mob].2.get("id")).map(|(warning, place)| place.point(warning)));
        }
        let fallback = optional(files.config.get(settings::FALLBACK), None, faults, |id| fallback(id, &templates));
        let server = |key| files.party.get("server")?.get(key);
        Design {
            menus: party.schedules.iter().map(|schedule| menu(schedule, &templates, fallback)).collect(),
            days: optional(server("days"), 100, faults, |node| node.int_in(1..=MAX_DAYS)),
            sleep: optional(server("sleepChance"), Chance::default(), faults, chance),
            spawn_budget: optional(server("spawnBudget"), 1_000_000, faults, |node| node.int_in(1..=1 << 50)),
            settings,
            templates,
            mobs,
            roles,
            party,
        }
    }

    /// The place among the party's schedules of each player's own. They are dealt in proportion, with no luck in it.
    pub fn schedules(&self) -> Vec<usize> {
        let (players, weights) =
            (u64::from(self.party.players), self.party.schedules.iter().map(|own| u64::from(own.weight)));
        let (total, mut sum, mut dealt) = (weights.clone().sum::<u64>(), 0, Vec::new());
        for (place, weight) in weights.enumerate() {
            sum += weight;
            dealt.resize(((players * sum + total / 2) / total) as usize, place);
        }
        dealt
    }
}

fn fallback(node: Node, templates: &[Template]) -> Result<Option<usize>, Diagnostic> {
    let id = node.text()?;
    match templates.iter().position(|template| template.id == id) {
        None if !id.is_empty() => Err(node
            .error(format!("there is no invasion `{id}` to fall back on"))
            .suggest(&id, templates.iter().map(|template| template.id.as_str()))
            .help("name one from invasion/, or leave the value empty")),
        found => Ok(found),
    }
}

fn menu(player: &Schedule, templates: &[Template], fallback: Option<usize>) -> Lottery<usize> {
    let admitted = templates.iter().enumerate().filter(|(_, template)| template.selector.admits(player));
    let menu: Lottery<usize> = admitted.map(|(place, template)| (place, template.selector.weight)).collect();
    if menu.prizes().is_empty() { fallback.into_iter().map(|place| (place, 1.0)).collect() } else { menu }
}
