//! Finds a design's files, and applies the command line's changes to them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{mobs, settings, template};
use crate::config::{Node, Override, SettingsFile, Shape, Written, forge, json};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::pack::Request;

/// `onslaught.cfg`, and the two folders of templates.
pub(crate) struct InvasionFiles {
    pub(super) settings: SettingsFile,
    pub(super) invasions: TemplateFolder,
    pub(super) mobs: TemplateFolder,
}

/// The files of one folder, each of which maps ids to templates.
pub(super) struct TemplateFolder {
    /// The folder's name, with which the key of a change starts.
    name: &'static str,
    path: PathBuf,
    files: Vec<SettingsFile>,
}

/// The folder that holds `invasion` and `mob`.
pub(super) fn templates_folder(source: Source, design: &Path) -> Option<PathBuf> {
    [design.join("templates"), design.to_owned()]
        .into_iter()
        .find(|folder| source.is_folder(&folder.join("invasion")))
}

impl InvasionFiles {
    /// `None` if a file cannot be read at all, since whatever refers to its content would seem
    /// faulty too.
    pub fn open(request: &Request, faults: &mut Diagnostics) -> Option<InvasionFiles> {
        let folder = faults.keep(templates_folder(request.source, request.folder()).ok_or_else(|| {
            let exists = request.source.is_folder(request.folder());
            Diagnostic::error(if exists { "this folder has no invasion templates" } else { "there is no such folder" })
                .in_file(&request.path)
                .help("give the folder that holds invasion/ and mob/, such as a server's config/onslaught")
        }))?;
        let settings = faults.keep(settings::open(request));
        let invasions =
            TemplateFolder::load(request.source, &folder, "invasion", &template::SHAPE, faults);
        let mobs = TemplateFolder::load(request.source, &folder, "mob", &mobs::SHAPE, faults);
        let files = InvasionFiles { settings: settings?, invasions: invasions?, mobs: mobs? };
        if files.invasions.ids().next().is_none() {
            let help = "add a .json file that maps an id to an invasion";
            faults.push(
                Diagnostic::error("there are no invasions here")
                    .in_file(folder.join("invasion"))
                    .help(help),
            );
        }
        Some(files)
    }

    /// Whether or not `onslaught.cfg` is there.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.invasions
            .files
            .iter()
            .chain(&self.mobs.files)
            .chain([&self.settings])
            .map(SettingsFile::path)
    }

    /// The keys with which a change may start.
    pub fn key_names(&self) -> impl Iterator<Item = &'static str> {
        self.settings.key_names().chain([self.invasions.name, self.mobs.name])
    }

    /// Makes a change if it is meant for one of the files, and tells whether it was.
    pub fn apply(&mut self, change: &Override) -> Result<bool, Diagnostic> {
        let mut setting = change.clone();
        if let [first, .., last] = &change.keys[..]
            && first == "general"
            && !forge::PLAIN_CATEGORIES.contains(&last.as_str())
        {
            setting.keys.retain(|key| !forge::PLAIN_CATEGORIES.contains(&key.as_str()));
        }
        Ok(self.settings.apply(&setting)?
            || self.invasions.apply(change)?
            || self.mobs.apply(change)?)
    }

    /// Where a mob template names its entity.
    pub fn mob_id(&self, template: &str) -> Option<Node<'_>> {
        self.mobs.files.iter().find_map(|file| file.document().find(&[template, "id"]))
    }
}

impl TemplateFolder {
    fn load(
        source: Source,
        parent: &Path,
        name: &'static str,
        shape: &'static Shape,
        faults: &mut Diagnostics,
    ) -> Option<TemplateFolder> {
        let folder = parent.join(name);
        let files = if source.is_folder(&folder) {
            faults.keep(source.files_under(&folder))?
        } else {
            Vec::new()
        };
        let is_json = |file: &&PathBuf| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
        };
        let mut opened = Vec::new();
        for file in files.iter().filter(is_json) {
            let path = folder.join(file);
            if file.components().count() > 1 {
                let warning = Diagnostic::warning(
                    "the mod does not look in subfolders, so this file is skipped",
                );
                faults.push(warning.in_file(path).help(format!("move it straight into {name}/")));
                continue;
            }
            let help = r#"write it as {"an_id": {...}, "another_id": {...}}"#;
            let file = json::load(source, &path, faults).and_then(|document| {
                SettingsFile::new(name, document, shape).map_err(|fault| fault.help(help))
            });
            opened.push(faults.keep(file));
        }
        Some(TemplateFolder {
            name,
            path: folder,
            files: opened.into_iter().collect::<Option<_>>()?,
        })
    }

    fn ids(&self) -> impl Iterator<Item = String> {
        self.files.iter().flat_map(SettingsFile::names)
    }

    /// Each template's id and content, in the order of the ids, so that the names of the files do
    /// not matter.
    pub fn templates(&self, faults: &mut Diagnostics) -> Vec<(Written<'_, String>, Node<'_>)> {
        let mut by_id = BTreeMap::new();
        for file in &self.files {
            faults.extend(file.unknown_keys());
            for (key, content) in file.root().entries().unwrap_or_default() {
                let id = key.text().unwrap_or_default().into_owned();
                if let Some((first, ..)) = by_id.insert(id.clone(), (file, key, content)) {
                    let error = key
                        .error(format!("the id `{id}` is used in {} too", first.path().display()));
                    faults.push(error.help(
                        "an id must be unique among the folder's files: rename or remove one",
                    ));
                }
            }
        }
        by_id
            .into_iter()
            .map(|(value, (_, node, content))| (Written { value, node }, content))
            .collect()
    }

    /// Makes a change such as `mob.zombie.nbt.Health=40`, and tells whether it was meant for this
    /// folder.
    fn apply(&mut self, change: &Override) -> Result<bool, Diagnostic> {
        let [first, keys @ ..] = change.keys.as_slice() else { return Ok(false) };
        if first != self.name || keys.is_empty() {
            return Ok(false);
        }
        // An id may hold dots of its own.
        for id in (1..=keys.len()).rev().map(|length| keys[..length].join(".")) {
            if let Some(file) = self.files.iter_mut().find(|file| file.root().get(&id).is_some()) {
                return file.apply(change);
            }
        }
        let ids: Vec<String> = self.ids().collect();
        Err(change
            .no_such_key(&keys[0], &Vec::from_iter(ids.iter().map(String::as_str)))
            .in_file(&self.path))
    }
}
