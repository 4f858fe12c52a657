//! Changes to a world's files that are all on the disk before any takes effect, so that a full disk
//! changes nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::World;
use crate::files::atomic::PendingOutput;
use crate::files::owner::Owner;

/// Files of one dimension to replace or remove. Dropping it discards the changes.
pub struct PendingChanges {
    world: PathBuf,
    dimension: PathBuf,
    /// Each file, with what replaces it if it is not to go.
    steps: Vec<(PathBuf, Option<PendingOutput>)>,
}

impl PendingChanges {
    pub fn new(world: &World) -> PendingChanges {
        PendingChanges {
            world: world.folder.clone(),
            dimension: world.dimension_folder(),
            steps: Vec::new(),
        }
    }

    /// `file` is a path within the dimension's folder.
    pub fn add(&mut self, file: &Path, content: Option<&[u8]>) -> Result<()> {
        let path = self.dimension.join(file);
        let pending = content.map(|content| PendingOutput::durable(&path, content)).transpose()?;
        self.steps.push((path, pending));
        Ok(())
    }

    /// Takes the steps in order. Each is one rename or one removal.
    pub fn commit(self) -> Result<()> {
        let owner = owner_of(&self.world);
        let mut folders = BTreeSet::new();
        for (path, pending) in self.steps {
            match pending {
                Some(pending) => pending.commit()?,
                None => fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?,
            }
            if let Some(owner) = owner {
                path.ancestors()
                    .take_while(|above| *above != self.world)
                    .for_each(|path| owner.give(path));
            }
            folders.extend(path.parent().map(Path::to_owned));
        }
        folders.iter().for_each(|folder| sync_folder(folder));
        Ok(())
    }
}

/// The server must still be able to write what the superuser has pasted, so all of it goes to
/// whoever owns `level.dat`.
pub fn owner_of(world: &Path) -> Option<Owner> {
    Owner::of(&fs::metadata(world.join("level.dat")).ok()?)
}

/// Makes the names in a folder outlast a power cut. Where a folder cannot be synced, as on Windows,
/// a journal does it.
pub fn sync_folder(folder: &Path) {
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}
