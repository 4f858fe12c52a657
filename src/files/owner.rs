//! Keeps files with their owners. What the superuser writes for someone else, such as a server,
//! must stay theirs to change: a replacement takes the owner of the old file, and anything new
//! takes that of its folder.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::source::folder_of;

/// A user and a group. Where files inherit access from their folders, as on Windows, there is never
/// one to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    user: u32,
    group: u32,
}

impl Owner {
    /// That of a file, unless a new file would have the same.
    #[cfg(unix)]
    pub fn of(file: &Metadata) -> Option<Owner> {
        use std::os::unix::fs::MetadataExt;
        let owner = Owner { user: file.uid(), group: file.gid() };
        (owner != Owner::current()).then_some(owner)
    }

    #[cfg(not(unix))]
    pub fn of(_: &Metadata) -> Option<Owner> {
        None
    }

    /// Who should own something new in a folder, if not whoever makes it.
    pub fn for_new_in(folder: &Path) -> Option<Owner> {
        is_superuser().then(|| Owner::of(&fs::metadata(folder).ok()?))?
    }

    #[cfg(unix)]
    fn current() -> Owner {
        use rustix::process::{getegid, geteuid};
        static CURRENT: std::sync::OnceLock<Owner> = std::sync::OnceLock::new();
        *CURRENT.get_or_init(|| Owner { user: geteuid().as_raw(), group: getegid().as_raw() })
    }

    /// Follows no link. An ordinary user can only set the group, and some file systems have no
    /// owners, so a failure is no error.
    pub fn give(self, path: &Path) {
        #[cfg(unix)]
        let _ =
            std::os::unix::fs::lchown(path, is_superuser().then_some(self.user), Some(self.group));
        #[cfg(not(unix))]
        let _ = (self.user, self.group, path);
    }

    /// Gives a file, or a folder with all that is in it.
    pub fn give_all(self, path: &Path) {
        let entries = WalkDir::new(path).follow_root_links(false).contents_first(true);
        entries.into_iter().flatten().for_each(|entry| self.give(entry.path()));
    }
}

fn is_superuser() -> bool {
    #[cfg(unix)]
    return Owner::current().user == 0;
    #[cfg(not(unix))]
    false
}

/// Gives something new the owner of the folder that it is in.
pub fn inherit(path: &Path) {
    Owner::for_new_in(folder_of(path)).into_iter().for_each(|owner| owner.give(path));
}

/// Makes a folder and those above it, where they are missing.
pub fn create_folders(folder: &Path) -> io::Result<()> {
    let is_missing = |above: &&Path| !above.as_os_str().is_empty() && !above.is_dir();
    let missing = Vec::from_iter(folder.ancestors().take_while(is_missing));
    if !missing.is_empty() {
        fs::create_dir_all(folder)?;
    }
    missing.into_iter().rev().for_each(inherit);
    Ok(())
}

/// Opens a file to add to, and makes it if it is missing.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    let is_new = !path.exists();
    let file = File::options().create(true).append(true).read(true).open(path)?;
    if is_new {
        inherit(path);
    }
    Ok(file)
}
