//! A server's invasions, in the files of the Onslaught mod: `onslaught.cfg`, `invasion/` and
//! `mob/`.

mod files;
mod mobs;
mod selector;
mod settings;
mod spawn;
mod template;

use std::path::Path;

pub(crate) use files::InvasionFiles;
pub use selector::Selector;
pub use settings::{InvasionSettings, Messages};
pub use spawn::{SpawnRule, SpawnType};
pub use template::{EarlyEnd, Spawnable, SpawnableId, Squad, StagedCommands, Template, Wave};

use super::MobKind;
use crate::config::Written;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use settings::SettingKeys;
use template::TemplateBuilder;

/// What the mod's files say.
#[derive(Clone, Debug)]
pub struct InvasionDesign {
    /// From `onslaught.cfg`.
    pub settings: InvasionSettings,
    /// The invasions, in the order of their ids.
    pub templates: Vec<Template>,
    /// The mob templates, in the order of their ids.
    pub mobs: Vec<MobKind>,
    /// Every use of a mob by a wave.
    pub spawnables: Vec<Spawnable>,
    /// The place in `templates` of the invasion for a player whom no selector admits.
    pub fallback: Option<usize>,
}

/// Whether a folder holds invasion templates.
pub fn is_design(folder: &Path) -> bool {
    files::templates_folder(Source::Disk, folder).is_some()
}

impl InvasionDesign {
    pub(crate) fn read(files: &InvasionFiles, faults: &mut Diagnostics) -> InvasionDesign {
        let SettingKeys { settings, fallback, secondary_mob } = files.settings.read(faults);
        let mobs = files
            .mobs
            .templates(faults)
            .into_iter()
            .map(|(id, node)| mobs::read(&id, node, faults));
        let mobs: Vec<MobKind> = mobs.collect();
        let secondary_mob =
            secondary_mob.and_then(|id| faults.keep(template::named_mob(&id, &mobs))).flatten();
        let written = files.invasions.templates(faults);
        let mut builder = TemplateBuilder {
            settings: &settings,
            mobs: &mobs,
            secondary_mob,
            spawnables: Vec::new(),
            faults,
        };
        let templates = written
            .into_iter()
            .enumerate()
            .map(|(place, (id, node))| builder.template(place, id, node));
        let templates: Vec<Template> = templates.collect();
        let spawnables = builder.spawnables;
        let fallback =
            fallback.and_then(|id| faults.keep(find_fallback(&id, &templates))).flatten();
        InvasionDesign { settings, templates, mobs, spawnables, fallback }
    }
}

/// An empty name is no invasion.
fn find_fallback(
    written: &Written<String>,
    templates: &[Template],
) -> Result<Option<usize>, Diagnostic> {
    let Written { value: id, node } = written;
    match templates.iter().position(|template| template.id == *id) {
        None if !id.is_empty() => Err(node
            .error(format!("there is no invasion `{id}` to fall back on"))
            .suggest(id, templates.iter().map(|template| template.id.as_str()))
            .help("name one from invasion/, or leave the value empty")),
        found => Ok(found),
    }
}
