//! One room that is being edited: its blocks, and its manifest as files that can be changed.

use std::path::PathBuf;

use rayon::prelude::*;

use super::Editor;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::source::Source;
use crate::formats;
use crate::minecraft::Volume;
use crate::pack::{Manifest, Part, Room, RoomFiles, Section, Uses, markers};

/// A room whose manifests can be changed. Unlike a [`Room`], it may have a manifest with faults,
/// which an edit may be about to mend.
pub struct EditableRoom {
    /// Where it is on the disk.
    pub files: RoomFiles,
    /// Its blocks, without its markers.
    pub volume: Volume,
    /// What its markers say.
    pub(super) marked: Manifest,
    pub(super) editors: Vec<Editor>,
}

impl EditableRoom {
    /// Opens rooms in parallel. A dungeon that was built into a pack's folder is passed over.
    pub(super) fn open_all(rooms: Vec<RoomFiles>, faults: &mut Diagnostics) -> Vec<EditableRoom> {
        let open = |files: RoomFiles| {
            let bytes = Source::Disk.read(&files.schematic)?;
            if files.is_output(&bytes) {
                return Ok(None);
            }
            let opened = formats::open(&bytes).map_err(|fault| fault.in_file(&files.schematic))?;
            EditableRoom::new(files, opened.volume).map(Some)
        };
        let opened: Vec<Result<_, Diagnostics>> = rooms.into_par_iter().map(open).collect();
        opened.into_iter().filter_map(|room| faults.keep(room).flatten()).collect()
    }

    /// Takes the markers out of a room that has been read already.
    pub(crate) fn new(files: RoomFiles, mut volume: Volume) -> Result<EditableRoom, Diagnostics> {
        let mut faults = Diagnostics::default();
        let marked = markers::take(&mut volume, &mut faults);
        faults
            .into_iter()
            .map(|fault| fault.in_file(&files.schematic))
            .collect::<Diagnostics>()
            .into_warnings()?;
        Ok(EditableRoom { files, volume, marked, editors: Vec::new() })
    }

    /// The manifest as it is on the disk, with whatever is at fault left out.
    pub fn manifest(&self, faults: &mut Diagnostics) -> Manifest {
        let mut manifest = self.marked.clone();
        manifest.read(Source::Disk, &self.files, &self.volume, faults);
        manifest
    }

    pub(super) fn room(&self, manifest: Manifest) -> Room {
        Room::new(self.files.clone(), self.volume.clone(), manifest)
    }

    /// The files that edits have touched.
    pub(super) fn editors(&self) -> &[Editor] {
        &self.editors
    }

    /// Forgets the changes that are not saved.
    pub(super) fn discard_edits(&mut self) {
        self.editors.clear();
    }

    /// After a save, adds the manifests that it made to [`EditableRoom::files`].
    pub(super) fn adopt_saved_files(&mut self) {
        for editor in std::mem::take(&mut self.editors).iter().filter(|editor| editor.is_changed())
        {
            let path = editor.path().to_owned();
            let is_side_file = |suffix| self.beside(suffix) == path;
            match Section::ALL
                .into_iter()
                .find(|section| section.suffix().is_some_and(is_side_file))
            {
                _ if self.files.manifests().any(|known| *known == path) => {}
                Some(section) => self.files.side_files.push((section, path)),
                None => self.files.manifest = Some(path),
            }
        }
    }

    /// Gives it these roles and no others. Only what its path does not say already is written.
    pub(super) fn set_roles(&mut self, roles: &[Part]) -> Result<(), Diagnostic> {
        let by_path = Uses::of_path(&self.files.name);
        let editor = self.editor(self.main_file())?;
        for role in Part::ALL {
            let keys = ["use", role.key()].map(String::from);
            let is_wanted = roles.contains(&role);
            if is_wanted != role.is_in(by_path) || editor.document().find(&keys).is_some() {
                editor.set(&keys, &is_wanted.to_string())?;
            }
        }
        Ok(())
    }

    /// The file that holds a section, or should, and the keys that lead to it there.
    pub(super) fn holder(
        &mut self,
        section: Section,
    ) -> Result<(&mut Editor, Vec<String>), Diagnostic> {
        let key = vec![section.key().to_owned()];
        let main = self.editor(self.main_file())?.document().root();
        let is_in_main = main.get(section.key()).is_some();
        let keeps_one_file = Section::ALL.iter().any(|other| main.get(other.key()).is_some());
        let existing = self
            .files
            .side_files
            .iter()
            .find(|(held, _)| *held == section)
            .map(|(_, file)| file.clone());
        let is_shadowed = self.files.shadowed.contains(&section);
        let new = section
            .suffix()
            .filter(|_| !keeps_one_file && !is_shadowed)
            .map(|suffix| self.beside(suffix));
        let Some(side_file) = existing.or(new).filter(|_| !is_in_main) else {
            return Ok((self.editor(self.main_file())?, key));
        };
        let editor = self.editor(side_file)?;
        let keys =
            section.in_side_file(editor.document().root())?.map_or(key, |content| content.path());
        Ok((editor, keys))
    }

    fn main_file(&self) -> PathBuf {
        self.files.manifest.clone().unwrap_or_else(|| self.beside(""))
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.files.schematic.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{suffix}.yml"));
        self.files.schematic.with_file_name(name)
    }

    fn editor(&mut self, path: PathBuf) -> Result<&mut Editor, Diagnostic> {
        Ok(match self.editors.iter().position(|editor| editor.path() == path) {
            Some(index) => &mut self.editors[index],
            None => self.editors.push_mut(Editor::open(&path)?),
        })
    }
}
