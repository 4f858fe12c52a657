//! The outputs of one seed, on their way into a batch's folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::manifest::FileRecord;
use crate::files::atomic::Staged;
use crate::files::source::{Source, with_slashes};

/// Each output is named after the seed, and appears whole or not at all.
pub struct Delivery<'a> {
    pub(super) folder: &'a Path,
    pub(super) scratch: &'a Path,
    pub(super) stem: String,
    pub(super) staged: Vec<Staged>,
    pub(super) files: Vec<FileRecord>,
}

impl Delivery<'_> {
    /// Where the output with this ending goes, such as `.schem`.
    pub fn path(&self, suffix: &str) -> PathBuf {
        self.folder.join(self.stem.clone() + suffix)
    }

    pub fn file(&mut self, suffix: &str, content: &[u8]) -> Result<()> {
        self.staged.push(Staged::file_in(self.scratch, &self.path(suffix), |file| Ok(file.write_all(content)?))?);
        self.files.push(FileRecord::of(self.stem.clone() + suffix, content));
        Ok(())
    }

    /// A folder with the seed's own name, which `fill` is given empty.
    pub fn folder(&mut self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let staged = Staged::folder_in(self.scratch, &self.path(""), |folder| {
            fill(folder)?;
            for file in Source::Disk.files_under(folder)? {
                let name = format!("{}/{}", self.stem, with_slashes(&file));
                self.files.push(FileRecord::of(name, &fs::read(folder.join(file))?));
            }
            Ok(())
        });
        self.staged.push(staged?);
        Ok(())
    }
}
