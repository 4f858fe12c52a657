//! Changes to a world's files that are all on the disk before any takes effect, so that a full disk changes nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::World;
use crate::files::atomic::{SCRATCH_PREFIX, Staged};

/// Dropping it discards them.
pub struct Staging {
    world: PathBuf,
    dimension: PathBuf,
    /// Each file, with what replaces it if it is not to go.
    steps: Vec<(PathBuf, Option<Staged>)>,
}

impl Staging {
    pub fn new(world: &World) -> Staging {
        Staging { world: world.folder.clone(), dimension: world.dimension_folder(), steps: Vec::new() }
    }

    /// `file` is a path within the dimension's folder.
    pub fn add(&mut self, file: &Path, content: Option<&[u8]>) -> Result<()> {
        let path = self.dimension.join(file);
        let staged = content.map(|content| Staged::replacement(&path, content)).transpose()?;
        self.steps.push((path, staged));
        Ok(())
    }

    /// Takes the steps in order. Each is one rename or one removal.
    pub fn commit(self) -> Result<()> {
        let mut folders = BTreeSet::new();
        for (path, staged) in self.steps {
            match staged {
                Some(staged) => staged.commit()?,
                None => fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?,
            }
            hand_over(&path, &self.world);
            folders.extend(path.parent().map(Path::to_owned));
        }
        folders.iter().for_each(|folder| sync_folder(folder));
        Ok(())
    }
}

/// The server must still be able to write what the superuser has pasted, so a file and its folders go to whoever owns
/// `level.dat`. For any other user this does nothing.
#[cfg(unix)]
fn hand_over(file: &Path, world: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    let Ok(level) = fs::metadata(world.join("level.dat")) else { return };
    for path in file.ancestors().take_while(|path| *path != world) {
        let _ = chown(path, Some(level.uid()), Some(level.gid()));
    }
}

/// A new file inherits its folder's access.
#[cfg(not(unix))]
fn hand_over(_: &Path, _: &Path) {}

/// Makes the names in a folder outlast a power cut. Where a folder cannot be synced, as on Windows, a journal does it.
pub fn sync_folder(folder: &Path) {
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes what a killed run was staging in a folder.
pub fn sweep(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(SCRATCH_PREFIX) {
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
    }
    Ok(())
}
