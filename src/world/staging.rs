//! Changes to a world's files that are all on the disk before any takes effect, so that a full disk changes nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::World;
use crate::atomic::{SCRATCH_PREFIX, Staged};

/// Dropping it discards them.
pub struct Staging {
    dimension: PathBuf,
    level: PathBuf,
    /// Each file, with what replaces it if it is not to go.
    steps: Vec<(PathBuf, Option<Staged>)>,
}

impl Staging {
    pub fn new(world: &World) -> Staging {
        Staging { dimension: world.dimension_folder(), level: world.folder.join("level.dat"), steps: Vec::new() }
    }

    /// `file` is a path within the dimension's folder.
    pub fn add(&mut self, file: &Path, content: Option<&[u8]>) -> Result<()> {
        let path = self.dimension.join(file);
        let staged = content.map(|content| self.stage(&path, content)).transpose()?;
        self.steps.push((path, staged));
        Ok(())
    }

    /// The server must still be able to write what an administrator has pasted, so owners and permissions carry over.
    fn stage(&self, path: &Path, content: &[u8]) -> Result<Staged> {
        let model = fs::metadata(path).or_else(|_| fs::metadata(&self.level))?;
        let new_folders: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        Staged::file(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), |file| {
            file.write_all(content)?;
            file.flush()?;
            hand_over(file.get_ref(), &new_folders, &model);
            // Some file systems have no permissions to set.
            let _ = file.get_ref().set_permissions(model.permissions());
            Ok(file.get_ref().sync_all()?)
        })
    }

    /// Takes the steps in order. Each is one rename or one removal.
    pub fn commit(self) -> Result<()> {
        let mut folders: Vec<PathBuf> = Vec::new();
        for (path, staged) in self.steps {
            match staged {
                Some(staged) => staged.commit()?,
                None => fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?,
            }
            folders.extend(path.parent().filter(|new| folders.iter().all(|known| known != new)).map(Path::to_owned));
        }
        folders.iter().for_each(|folder| sync_folder(folder));
        Ok(())
    }
}

/// Only the superuser may give files away.
#[cfg(unix)]
fn hand_over(file: &fs::File, folders: &[&Path], model: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, chown, fchown};
    let _ = fchown(file, Some(model.uid()), Some(model.gid()));
    for folder in folders {
        let _ = chown(folder, Some(model.uid()), Some(model.gid()));
    }
}

/// A new file inherits its folder's access.
#[cfg(not(unix))]
fn hand_over(_: &fs::File, _: &[&Path], _: &fs::Metadata) {}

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
