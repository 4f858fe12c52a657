//! Finds the rooms in a folder, and the manifests that belong to each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

use super::Section;
use crate::config::Document;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::formats::{ROOM_EXTENSIONS, Stamp};

/// The files of one room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomFiles {
    /// The path from the rooms folder, with `/` and no extension.
    pub name: String,
    /// Its blocks, in any format that `dg` reads.
    pub schematic: PathBuf,
    /// `<room>.yml`.
    pub manifest: Option<PathBuf>,
    /// `<room>_door.yml` and the like.
    pub side_files: Vec<(Section, PathBuf)>,
    /// The sections that can have no side file, since its name is that of another room's manifest:
    /// the doors of `hall`, if there is a room `hall_door`.
    pub(crate) shadowed: Vec<Section>,
}

impl RoomFiles {
    /// A schematic with no manifests.
    pub fn bare(name: String, schematic: PathBuf) -> RoomFiles {
        RoomFiles { name, schematic, manifest: None, side_files: Vec::new(), shadowed: Vec::new() }
    }

    /// Whether the schematic, which has this content, is no room but a dungeon that was built into
    /// the pack's folder.
    pub(crate) fn is_output(&self, content: &[u8]) -> bool {
        self.manifests().next().is_none()
            && Stamp::find(content).is_some_and(|stamp| stamp.seed.is_some())
    }

    /// Its own manifest, if it has one, and then its side files.
    pub fn manifests(&self) -> impl Iterator<Item = &PathBuf> {
        self.manifest.iter().chain(self.side_files.iter().map(|(_, file)| file))
    }
}

/// A room's name as every system spells it. Windows parts folders with `\`, and macOS may store `é`
/// as two characters.
pub fn room_name(typed: &str) -> String {
    typed.replace('\\', "/").trim_start_matches("./").trim_matches('/').nfc().collect()
}

/// Every schematic under `folder`, in order of name.
pub fn discover(source: Source, folder: &Path, faults: &mut Diagnostics) -> Vec<RoomFiles> {
    let rooms =
        rooms_among(faults.keep(source.files_under(folder)).unwrap_or_default(), folder, faults);
    for room in rooms.iter().filter(|room| room.manifest.is_none()) {
        faults.extend(
            room.shadowed
                .iter()
                .filter_map(|section| ambiguous_manifest(source, room, *section, &rooms)),
        );
    }
    rooms
}

/// A warning if the manifest of `hall_door` holds only doors, and so may have been meant as the
/// side file of `hall`.
fn ambiguous_manifest(
    source: Source,
    room: &RoomFiles,
    section: Section,
    all: &[RoomFiles],
) -> Option<Diagnostic> {
    let suffix = section.suffix()?;
    let name = format!("{}{suffix}", room.name).to_lowercase();
    let owner = all.iter().find(|other| other.name.to_lowercase() == name)?;
    let file = owner.manifest.as_ref()?;
    let document = Document::load(source, file).ok()?;
    let root = document.root();
    let holds_only_section = root.get(section.key()).is_some() && root.entries().ok()?.len() == 1;
    let warning =
        Diagnostic::warning(format!("this file is read as the manifest of `{}`", owner.name))
            .label(format!("its name could also mean the `{}` of `{}`", section.key(), room.name))
            .help(format!(
                "rename it to {}.yml or {}{suffix}.yml, after the room that it is for",
                room.name, owner.name
            ));
    holds_only_section.then(|| warning.in_file(file))
}

/// Pairs the schematics among `files`, which are relative to `folder`, with their manifests.
pub(crate) fn rooms_among(
    files: Vec<PathBuf>,
    folder: &Path,
    faults: &mut Diagnostics,
) -> Vec<RoomFiles> {
    let mut schematics = Vec::new();
    let mut manifests = BTreeMap::new();
    for file in files {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let name = room_name(&file.with_extension("").to_string_lossy());
        if let Some(rank) = ROOM_EXTENSIONS.iter().position(|known| extension == *known) {
            schematics.push((name, rank, folder.join(file)));
        } else if extension == "yml" || extension == "yaml" {
            let file = folder.join(file);
            let kept: &PathBuf = manifests.entry(name).or_insert_with(|| file.clone());
            faults.extend((*kept != file).then(|| has_namesake(&file, kept)));
        }
    }
    schematics.sort();
    schematics.dedup_by(|(name, _, spare), (kept_name, _, kept)| {
        if name == kept_name {
            faults.push(has_namesake(spare, kept));
        }
        name == kept_name
    });

    // Packs come from Windows, where `Hall.schem` and `hall_door.yml` belong together.
    let mut any_case: BTreeMap<String, String> =
        manifests.keys().map(|name| (name.to_lowercase(), name.clone())).collect();
    // Where two schematics differ only in case, each keeps to its own spelling.
    let mut lowercase_names = BTreeSet::new();
    for name in schematics.iter().map(|(name, ..)| name.to_lowercase()) {
        if let Some(twin) = lowercase_names.replace(name) {
            any_case.retain(|name, _| !name.starts_with(&twin));
        }
    }
    let mut take = |name: String| {
        manifests.remove(&name).or_else(|| manifests.remove(any_case.get(&name.to_lowercase())?))
    };
    // A room's own manifest comes before another room's side file of the same name.
    let main_files: Vec<_> = schematics.iter().map(|(name, ..)| take(name.clone())).collect();
    let rooms = schematics.into_iter().zip(main_files).map(|((name, _, schematic), manifest)| {
        let side_file =
            |section: Section| Some((section, take(format!("{name}{}", section.suffix()?))?));
        let side_files = Section::ALL.into_iter().filter_map(side_file).collect();
        let is_shadowed = |section: &Section| {
            section
                .suffix()
                .is_some_and(|suffix| lowercase_names.contains(&(name.to_lowercase() + suffix)))
        };
        let shadowed = Section::ALL.into_iter().filter(is_shadowed).collect();
        RoomFiles { name, schematic, manifest, side_files, shadowed }
    });
    let rooms: Vec<RoomFiles> = rooms.collect();

    for (name, file) in &manifests {
        if let Some(room) =
            Section::ALL.iter().find_map(|section| name.strip_suffix(section.suffix()?))
        {
            let warning = Diagnostic::warning(format!(
                "this manifest is skipped: there is no schematic named `{room}`"
            ));
            faults.push(
                warning.in_file(file).suggest(room, rooms.iter().map(|room| room.name.as_str())),
            );
        }
    }
    rooms
}

fn has_namesake(spare: &Path, kept: &Path) -> Diagnostic {
    Diagnostic::warning(format!("this file is skipped, since {} has the same name", kept.display()))
        .in_file(spare)
        .help("rename or remove one of them")
}

/// Finds rooms by name. It lists a folder only when the usual file name is not there, and never
/// twice.
pub(super) struct Finder<'a> {
    source: Source,
    folder: &'a Path,
    /// By the path from `folder`.
    listings: BTreeMap<&'a str, OnceLock<Vec<RoomFiles>>>,
}

impl<'a> Finder<'a> {
    pub fn new(
        source: Source,
        folder: &'a Path,
        names: impl Iterator<Item = &'a str>,
    ) -> Finder<'a> {
        let parents = names.map(|name| parent_and_file(name).0).chain([""]);
        Finder {
            source,
            folder,
            listings: parents.map(|parent| (parent, OnceLock::new())).collect(),
        }
    }

    /// `name` is one of those that it was made with.
    pub fn find(&self, name: &str, with_manifests: bool) -> Result<RoomFiles, Diagnostic> {
        let is_inside =
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let bare = |schematic| RoomFiles::bare(name.to_owned(), schematic);
        let usual = self.folder.join(format!("{name}.{}", ROOM_EXTENSIONS[0]));
        if is_inside && !with_manifests && self.source.is_file(&usual) {
            return Ok(bare(usual));
        }
        let look = |(parent, name)| self.listing(parent).iter().find(|files| files.name == name);
        // The disk may spell its folder's accents another way, which only the whole pack's listing
        // shows.
        let found =
            is_inside.then(|| look(parent_and_file(name))).flatten().or_else(|| look(("", name)));
        let files = found.ok_or_else(|| {
            let error = Diagnostic::error(format!(
                "the plan names the room `{name}`, which is not in this folder"
            ));
            error
                .in_file(self.folder)
                .suggest(name, self.listing("").iter().map(|files| files.name.as_str()))
        })?;
        Ok(if with_manifests {
            RoomFiles { name: name.to_owned(), ..files.clone() }
        } else {
            bare(files.schematic.clone())
        })
    }

    fn listing(&self, parent: &str) -> &[RoomFiles] {
        self.listings[parent].get_or_init(|| {
            discover(self.source, &self.folder.join(parent), &mut Diagnostics::default())
        })
    }
}

fn parent_and_file(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}
