//! The scratch names under which outputs are made, and clearing those that a killed run left.
//!
//! A run keeps a lock on each scratch file, and the lock ends with the process. A scratch folder
//! cannot be locked everywhere, so it is named after such a file: `.dg-partial-X.new` is being
//! filled or deleted, and `.dg-partial-X.old` holds a folder that has stepped aside for its
//! replacement.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::atomic::follow_links;
use super::lock::FolderLocks;
use super::source::folder_of;
use crate::diagnostic::{Diagnostic, Diagnostics};

/// How every scratch file or folder's name begins.
pub const SCRATCH_PREFIX: &str = ".dg-partial-";
const NEW: &str = "new";
const OLD: &str = "old";

/// A new empty file that nobody has locked, for a folder that is guarded by some other lock.
pub(super) fn unlocked_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opening it by hand keeps the user's usual permissions, which a temporary file would narrow.
    Builder::new().prefix(SCRATCH_PREFIX).make_in(folder, |path| File::create_new(path))
}

/// A new empty file that no other run clears while it is open.
pub(super) fn locked_file(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let file = unlocked_file(folder)?;
        // Another run may have cleared it before the lock. Where there are no locks, nothing is
        // cleared.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

/// An empty folder under a scratch name. Dropping it deletes whatever has that name.
#[derive(Debug)]
pub struct ScratchFolder {
    path: PathBuf,
    _lock: Option<NamedTempFile>,
}

impl ScratchFolder {
    /// Makes one that no other run clears.
    pub fn new(parent: &Path) -> io::Result<ScratchFolder> {
        let lock = locked_file(parent)?;
        let path = lock.path().with_extension(NEW);
        fs::create_dir(&path)?;
        Ok(ScratchFolder { path, _lock: Some(lock) })
    }

    /// Makes one in a folder that is guarded by some other lock.
    pub(super) fn unlocked(parent: &Path) -> io::Result<ScratchFolder> {
        Ok(ScratchFolder {
            path: Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent)?.keep(),
            _lock: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives it the name `target`, and deletes any folder that had the name.
    pub(super) fn replace(self, target: &Path) -> io::Result<()> {
        match fs::rename(&self.path, target) {
            Err(_) if target.is_dir() => {
                exchange(&self.path, target).or_else(|_| self.replace_in_two_steps(target))
            }
            outcome => outcome,
        }
    }

    /// After a kill between the two renames, [`clear_leftovers`] puts the old folder back.
    fn replace_in_two_steps(&self, target: &Path) -> io::Result<()> {
        let bin = ScratchFolder::new(folder_of(target))?;
        let aside = bin.path.with_extension(OLD);
        let old = aside.join(target.file_name().unwrap_or_default());
        fs::create_dir(&aside)?;
        let outcome = fs::rename(target, &old).and_then(|()| fs::rename(&self.path, target));
        match outcome {
            // It leaves its place first, so that a folder which is half deleted is never put back.
            Ok(()) => _ = fs::rename(&old, bin.path.join(NEW)),
            Err(_) => _ = fs::rename(&old, target),
        }
        let _ = fs::remove_dir(aside);
        outcome
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Swaps two folders in one step, where the system and the file system can.
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    {
        let _ = (one, other);
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Clears the folders that these outputs go to.
pub fn clear_leftovers_beside<'a>(outputs: impl IntoIterator<Item = &'a Path>) -> Diagnostics {
    let real = outputs.into_iter().filter_map(|path| follow_links(path).ok());
    let folders =
        std::collections::BTreeSet::from_iter(real.map(|path| folder_of(&path).to_owned()));
    folders.iter().flat_map(|folder| clear_leftovers(folder)).collect()
}

/// Deletes what killed runs were making in a folder, and puts back, with a warning, any world that
/// one had moved aside.
pub fn clear_leftovers(folder: &Path) -> Diagnostics {
    let mut warnings = Diagnostics::default();
    let leftovers = scratch_paths(folder);
    // An edit locks the folder, and not each of its many scratch files.
    let Some(_no_edit) = (!leftovers.is_empty()).then(|| FolderLocks::try_share(folder)).flatten()
    else {
        return warnings;
    };
    for path in leftovers {
        let Some(_unused) = lock_if_abandoned(&path) else { continue };
        let mut is_empty = true;
        for (old, name) in set_aside_in(&path) {
            let outcome = put_back(&old, &folder.join(name));
            is_empty &= outcome.is_ok();
            warnings.extend(outcome.ok());
        }
        if is_empty {
            let _ = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        }
    }
    warnings
}

/// Deletes the abandoned scratch files in a folder that the caller has locked.
pub(super) fn clear_files(folder: &Path) {
    for path in scratch_paths(folder) {
        if let Some(_unused) = lock_if_abandoned(&path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn scratch_paths(folder: &Path) -> Vec<PathBuf> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_scratch =
        |name: &OsString| name.as_encoded_bytes().starts_with(SCRATCH_PREFIX.as_bytes());
    names
        .filter(is_scratch)
        .map(|name| folder.join(name))
        .filter(|path| !path.is_symlink())
        .collect()
}

/// `None` if the run that made it may be alive. Otherwise its lock file, if that is still there.
fn lock_if_abandoned(scratch: &Path) -> Option<Option<File>> {
    let lock = scratch.with_extension("");
    if !lock.is_file() {
        return Some(None);
    }
    File::open(lock).ok().filter(|file| file.try_lock_shared().is_ok()).map(Some)
}

/// The folders that were moved aside into a scratch folder, each with the name that it had.
fn set_aside_in(scratch: &Path) -> Vec<(PathBuf, OsString)> {
    match scratch.extension() {
        Some(ending) if ending == OLD => {
            let entries = fs::read_dir(scratch).into_iter().flatten().flatten();
            entries.map(|entry| (entry.path(), entry.file_name())).collect()
        }
        // Release 0.1.0 did not record the name.
        None if scratch.join(OLD).is_dir() => vec![(scratch.join(OLD), "recovered-world".into())],
        _ => Vec::new(),
    }
}

/// If the name has been taken since, it gets a number.
fn put_back(old: &Path, wanted: &Path) -> io::Result<Diagnostic> {
    let mut path = wanted.to_owned();
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = wanted.to_owned();
        path.as_mut_os_string().push(format!("-{number}"));
    }
    fs::rename(old, &path)?;
    let message =
        "a run was stopped while it replaced a world, and the old world has been put back here";
    Ok(Diagnostic::warning(message).in_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_replaced_where_two_cannot_be_exchanged() {
        let parent = tempfile::tempdir().unwrap();
        let target = parent.path().join("world");
        fs::create_dir_all(target.join("before")).unwrap();
        let new = ScratchFolder::new(parent.path()).unwrap();
        fs::create_dir(new.path().join("after")).unwrap();
        assert!(clear_leftovers(parent.path()).is_empty());
        new.replace_in_two_steps(&target).unwrap();
        drop(new);
        assert!(target.join("after").exists() && !target.join("before").exists());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);
    }
}
