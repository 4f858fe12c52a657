//! Locks on folders, by which commands that read, change and save files take turns.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::atomic::follow_links;
use super::source::real_folder;

/// The sole right among `dg` processes to change the files in some folders, until it is dropped or
/// the process ends.
#[derive(Debug, Default)]
pub struct FolderLocks {
    _held: Vec<File>,
}

impl FolderLocks {
    /// Waits for the folders that hold these files, or that hold what they link to, and clears what
    /// a kill left there. A folder that cannot be locked is passed over.
    pub fn around<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> FolderLocks {
        let paths = files
            .into_iter()
            .flat_map(|file| [Some(file.clone()), follow_links(file).ok()])
            .flatten();
        let parents = BTreeSet::from_iter(paths.map(|path| path.with_file_name("any")));
        // Everyone locks in the same order, so no two wait for each other.
        let folders = BTreeSet::from_iter(parents.iter().filter_map(|file| real_folder(file)));
        allow_open_files(folders.len());
        let lock = |folder: &PathBuf| {
            let file = open(folder).ok().filter(|file| file.lock().is_ok())?;
            super::scratch::clear_files(folder);
            Some(file)
        };
        FolderLocks { _held: folders.iter().filter_map(lock).collect() }
    }

    /// Keeps writers out of one folder for a moment. `None` if one is at work there.
    pub(super) fn try_share(folder: &Path) -> Option<FolderLocks> {
        let Ok(file) = open(folder) else { return Some(FolderLocks::default()) };
        let is_taken = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        (!is_taken).then(|| FolderLocks { _held: vec![file] })
    }
}

/// The folder itself is locked, which leaves no file in a pack.
#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// A folder cannot be locked, so a file among the temporary ones stands for it.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    let hash = xxhash_rust::xxh3::xxh3_64(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    super::owner::open_to_append(&std::env::temp_dir().join(format!("dg-{hash:016x}.lock")))
}

/// Each lock is an open file, and the usual limit on those is as low as 256.
fn allow_open_files(locks: usize) {
    #[cfg(unix)]
    if locks > 64 {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current =
            limit.current.map(|now| (now + locks as u64).min(limit.maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(Resource::Nofile, limit);
    }
    #[cfg(not(unix))]
    let _ = locks;
}
