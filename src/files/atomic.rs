//! Outputs that appear whole or not at all: each is made under a scratch name and then renamed.
//!
//! As with a file that is written in place, a link is followed, and the owner and permissions stay.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use super::owner::{Owner, create_folders};
use super::scratch::{self, ScratchFolder};
use super::source::folder_of;

/// A finished file or folder that does not have its name yet. Dropping it deletes it.
#[must_use = "nothing appears until it is committed"]
pub struct PendingOutput {
    content: Unnamed,
    target: PathBuf,
}

enum Unnamed {
    /// The file stays open if it holds a lock.
    File {
        path: TempPath,
        _lock: Option<File>,
    },
    Folder(ScratchFolder),
}

/// Where an output goes, and where it is made.
struct Destination<'a> {
    /// With links followed.
    target: PathBuf,
    old: Option<Metadata>,
    /// `None` stands for the target's folder.
    private_folder: Option<&'a Path>,
}

impl<'a> Destination<'a> {
    fn of(path: &Path, private_folder: Option<&'a Path>) -> io::Result<Destination<'a>> {
        let old = path.symlink_metadata().ok();
        // What a link leads to may be on another file system.
        let destination = if old.as_ref().is_some_and(Metadata::is_symlink) {
            let target = follow_links(path)?;
            Destination { old: target.metadata().ok(), target, private_folder: None }
        } else {
            Destination { target: path.to_owned(), old, private_folder }
        };
        if destination.private_folder.is_none() {
            create_folders(folder_of(&destination.target))?;
        }
        Ok(destination)
    }

    fn write(
        &self,
        scratch: NamedTempFile,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<(File, TempPath)> {
        let (file, path) = scratch.into_parts();
        self.keep_access(&path);
        let mut file = BufWriter::with_capacity(1 << 16, file);
        write(&mut file)?;
        Ok((file.into_inner().map_err(io::IntoInnerError::into_error)?, path))
    }

    fn keep_access(&self, new: &Path) {
        if let Some(old) = &self.old {
            // Some file systems have no permissions to set.
            let _ = fs::set_permissions(new, old.permissions());
        }
        let owner =
            self.old.as_ref().map_or_else(|| Owner::for_new_in(folder_of(&self.target)), Owner::of);
        owner.into_iter().for_each(|owner| owner.give_all(new));
    }
}

impl PendingOutput {
    /// Writes a file beside `path`, making its folder if need be. If the caller has a
    /// `private_folder` on the same file system, which it locks and clears by itself, the file is
    /// written there.
    pub fn file(
        path: &Path,
        private_folder: Option<&Path>,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<PendingOutput> {
        let attempt = || -> Result<PendingOutput> {
            let destination = Destination::of(path, private_folder)?;
            let scratch = match destination.private_folder {
                Some(folder) => scratch::unlocked_file(folder)?,
                None => scratch::locked_file(folder_of(&destination.target))?,
            };
            let (file, path) = destination.write(scratch, write)?;
            Ok(PendingOutput {
                content: Unnamed::File { path, _lock: Some(file) },
                target: destination.target,
            })
        };
        attempt().with_context(|| cannot_write(path))
    }

    /// The new content of a file that cannot be made again, already on the disk. There may be
    /// thousands of these, so none stays open, and the caller must hold a lock on the folder or the
    /// world.
    pub fn durable(path: &Path, content: &[u8]) -> Result<PendingOutput> {
        let attempt = || -> Result<PendingOutput> {
            let destination = Destination::of(path, None)?;
            let scratch = scratch::unlocked_file(folder_of(&destination.target))?;
            let (file, path) = destination.write(scratch, |file| Ok(file.write_all(content)?))?;
            file.sync_all()?;
            Ok(PendingOutput {
                content: Unnamed::File { path, _lock: None },
                target: destination.target,
            })
        };
        attempt().with_context(|| cannot_write(path))
    }

    /// Fills a folder, in the same place as [`PendingOutput::file`] writes a file.
    pub fn folder(
        path: &Path,
        private_folder: Option<&Path>,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PendingOutput> {
        let attempt = || -> Result<PendingOutput> {
            let destination = Destination::of(path, private_folder)?;
            let scratch = match destination.private_folder {
                Some(folder) => ScratchFolder::unlocked(folder)?,
                None => ScratchFolder::new(folder_of(&destination.target))?,
            };
            fill(scratch.path())?;
            if destination.old.as_ref().is_none_or(Metadata::is_dir) {
                destination.keep_access(scratch.path());
            }
            Ok(PendingOutput { content: Unnamed::Folder(scratch), target: destination.target })
        };
        attempt().with_context(|| cannot_write(path))
    }

    /// Where it is until it is committed.
    pub fn scratch_path(&self) -> &Path {
        match &self.content {
            Unnamed::File { path, .. } => path,
            Unnamed::Folder(folder) => folder.path(),
        }
    }

    /// Gives the output its name, replacing whatever had it.
    pub fn commit(self) -> Result<()> {
        match self.content {
            Unnamed::File { path, _lock } => path.persist(&self.target).map_err(io::Error::from),
            Unnamed::Folder(folder) => folder.replace(&self.target),
        }
        .with_context(|| cannot_write(&self.target))
    }
}

/// Replaces a file in one step, without asking the guard: for files in a folder that is `dg`'s own.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    PendingOutput::file(path, None, |file| Ok(file.write_all(content)?))?.commit()
}

/// What a link leads to, even if nothing is there yet. Any other path stays as it is.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = PathBuf::from_iter(path.components());
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(next).components().collect();
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// The context of any failure to write.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
