//! Finds a design's files, and applies the command line's changes to them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{cfg, json, mobs, template};
use crate::config::{Document, Node, Override};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::simulate::party::Party;
use crate::simulate::sheet::{Request, Sheet, no_such_key};

pub struct Files {
    pub party: Sheet,
    pub config: Sheet,
    pub invasions: Shelf,
    pub mobs: Shelf,
}

/// The files of one folder, each of which maps ids to templates.
pub struct Shelf {
    /// The folder's name, with which the key of a change starts.
    name: &'static str,
    sheets: Vec<Sheet>,
}

/// The folder that holds `invasion` and `mob`.
pub fn templates_folder(source: Source, design: &Path) -> Option<PathBuf> {
    [design.join("templates"), design.to_owned()].into_iter().find(|folder| source.is_folder(&folder.join("invasion")))
}

impl Files {
    /// `None` if a file cannot be read at all, since whatever refers to its content would seem faulty too.
    pub fn load(request: &Request, faults: &mut Diagnostics) -> Option<Files> {
        let folder = faults.keep(templates_folder(request.source, request.folder()).ok_or_else(|| {
            let exists = request.source.is_folder(request.folder());
            Diagnostic::error(if exists { "this folder has no invasion templates" } else { "there is no such folder" })
                .in_file(&request.path)
                .help("give the folder that holds invasion/ and mob/, such as a server's config/onslaught")
        }))?;
        let (party, config) = (faults.keep(Party::sheet(request)), faults.keep(Settings::sheet(request)));
        let invasions = Shelf::load(request.source, &folder, "invasion", template::KEYS, faults);
        let mobs = Shelf::load(request.source, &folder, "mob", mobs::KEYS, faults);
        let mut files = Files { party: party?, config: config?, invasions: invasions?, mobs: mobs? };
        for change in &request.changes {
            faults.keep(files.apply(change));
        }
        if files.invasions.ids().next().is_none() {
            let help = "add a .json file that maps an id to an invasion";
            faults.push(Diagnostic::error("there are no invasions here").in_file(folder.join("invasion")).help(help));
        }
        Some(files)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let templates = self.invasions.sheets.iter().chain(&self.mobs.sheets);
        templates.chain([&self.party, &self.config]).map(Sheet::path).collect()
    }

    fn apply(&mut self, change: &Override) -> Result<(), Diagnostic> {
        let mut setting = change.clone();
        if change.keys[0] == "general" {
            setting.keys.retain(|key| !cfg::PLAIN_CATEGORIES.contains(&key.as_str()));
        }
        let is_applied = self.party.apply(change)?
            || self.config.apply(&setting)?
            || self.invasions.apply(change)?
            || self.mobs.apply(change)?;
        if is_applied {
            return Ok(());
        }
        let known = [self.config.sections(), self.party.sections(), vec![self.invasions.name, self.mobs.name]];
        Err(no_such_key(change, &change.keys[0], known.concat()))
    }
}

impl Shelf {
    fn load(
        source: Source,
        parent: &Path,
        name: &'static str,
        keys: &[&'static str],
        faults: &mut Diagnostics,
    ) -> Option<Shelf> {
        let folder = parent.join(name);
        let files = if source.is_folder(&folder) { faults.keep(source.files_under(&folder))? } else { Vec::new() };
        let is_json = |file: &&PathBuf| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let mut sheets = Vec::new();
        for file in files.iter().filter(is_json) {
            let path = folder.join(file);
            if file.components().count() > 1 {
                let warning = Diagnostic::warning("the mod does not look in subfolders, so this file is skipped");
                faults.push(warning.in_file(path).help(format!("move it straight into {name}/")));
                continue;
            }
            let document = json::load(source, &path, faults).and_then(of_templates);
            sheets.push(faults.keep(document).map(|document| Sheet::new(name, document, keys)));
        }
        Some(Shelf { name, sheets: sheets.into_iter().collect::<Option<_>>()? })
    }

    /// Each template's key, id and content.
    fn all(&self) -> impl Iterator<Item = (Node<'_>, String, Node<'_>)> {
        let entries = self.sheets.iter().flat_map(|sheet| sheet.root().entries().unwrap_or_default());
        entries.map(|(key, content)| (key, key.text().unwrap_or_default().into_owned(), content))
    }

    fn ids(&self) -> impl Iterator<Item = String> {
        self.all().map(|(_, id, _)| id)
    }

    /// Each template's key, id and content, in the order of the ids, so that the names of the files do not matter.
    pub fn templates(&self, faults: &mut Diagnostics) -> Vec<(Node<'_>, String, Node<'_>)> {
        faults.extend(self.sheets.iter().flat_map(Sheet::stray_keys));
        let mut by_id = BTreeMap::new();
        for (key, id, content) in self.all() {
            if let Some((first, ..)) = by_id.insert(id.clone(), (key, id.clone(), content)) {
                let file = first.error("").place.map(|place| place.file).unwrap_or_default();
                let error = key.error(format!("the id `{id}` is used in {} too", file.display()));
                faults.push(error.help("an id must be unique among the folder's files: rename or remove one"));
            }
        }
        by_id.into_values().collect()
    }

    /// Makes a change such as `mob.zombie.nbt.Health=40`, and tells whether it was meant for this folder.
    fn apply(&mut self, change: &Override) -> Result<bool, Diagnostic> {
        let [first, keys @ ..] = change.keys.as_slice() else { return Ok(false) };
        if first != self.name || keys.is_empty() {
            return Ok(false);
        }
        // An id may hold dots of its own.
        for length in (1..=keys.len()).rev() {
            let id = keys[..length].join(".");
            if let Some(sheet) = self.sheets.iter_mut().find(|sheet| sheet.root().get(&id).is_some()) {
                let mut change = change.clone();
                change.keys.splice(1..=length, [id]);
                return sheet.apply(&change);
            }
        }
        let ids: Vec<String> = self.ids().collect();
        Err(no_such_key(change, &keys[0], ids.iter().map(String::as_str).collect()))
    }
}

fn of_templates(document: Document) -> Result<Document, Diagnostic> {
    let help = r#"write it as {"an_id": {...}, "another_id": {...}}"#;
    document.root().entries().map_err(|fault| fault.help(help))?;
    Ok(document)
}
