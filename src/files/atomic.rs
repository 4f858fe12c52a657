//! Outputs that appear whole or not at all: each is made under a scratch name and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{Builder, TempDir, TempPath};

/// How every scratch file or folder's name begins.
pub const SCRATCH_PREFIX: &str = ".dg-partial-";

/// A finished file or folder that does not have its name yet. Dropping it deletes it.
#[must_use = "nothing appears until it is committed"]
pub struct Staged {
    scratch: Scratch,
    target: PathBuf,
}

enum Scratch {
    File(TempPath),
    Folder(TempDir),
}

impl Staged {
    /// Writes a file beside `target`, making its folder if need be.
    pub fn file(target: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<Staged> {
        Staged::file_in(folder_for(target).with_context(|| cannot_write(target))?, target, write)
    }

    /// Writes it in another folder of the same file system.
    pub fn file_in(
        parent: &Path,
        target: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<Staged> {
        // `File::create_new` keeps the user's usual permissions, which a temporary file would narrow.
        let made = Builder::new().prefix(SCRATCH_PREFIX).make_in(parent, |path| File::create_new(path));
        let (file, scratch) = made.with_context(|| cannot_write(target))?.into_parts();
        let mut file = BufWriter::with_capacity(1 << 16, file);
        write(&mut file).and_then(|()| Ok(file.flush()?)).with_context(|| cannot_write(target))?;
        Ok(Staged { scratch: Scratch::File(scratch), target: target.to_owned() })
    }

    /// The new content of a file that cannot be made again: it keeps its permissions, and is on the disk already.
    pub fn replacement(target: &Path, content: &[u8]) -> Result<Staged> {
        // A link is followed, as an editor would, rather than replaced.
        let target = &target.canonicalize().unwrap_or_else(|_| target.to_owned());
        Staged::file(target, |file| {
            file.write_all(content)?;
            file.flush()?;
            if let Ok(old) = fs::metadata(target) {
                file.get_ref().set_permissions(old.permissions())?;
            }
            Ok(file.get_ref().sync_all()?)
        })
    }

    /// Fills a folder beside `target`.
    pub fn folder(target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<Staged> {
        Staged::folder_in(folder_for(target).with_context(|| cannot_write(target))?, target, fill)
    }

    /// Fills it in another folder of the same file system.
    pub fn folder_in(parent: &Path, target: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<Staged> {
        let scratch = scratch_folder(parent).with_context(|| cannot_write(target))?;
        fill(scratch.path()).with_context(|| cannot_write(target))?;
        Ok(Staged { scratch: Scratch::Folder(scratch), target: target.to_owned() })
    }

    /// Gives the output its name, replacing whatever had it.
    pub fn commit(self) -> Result<()> {
        match self.scratch {
            Scratch::File(file) => file.persist(&self.target).map_err(io::Error::from),
            Scratch::Folder(folder) => replace_folder(folder, &self.target),
        }
        .with_context(|| cannot_write(&self.target))
    }
}

/// Replaces a file in one step.
pub fn write(target: &Path, content: &[u8]) -> Result<()> {
    Staged::file(target, |file| Ok(file.write_all(content)?))?.commit()
}

/// Replaces a file that cannot be made again: it keeps its permissions, and is on the disk before it takes the name.
pub fn write_durably(target: &Path, content: &[u8]) -> Result<()> {
    Staged::replacement(target, content)?.commit()
}

/// No portable call replaces a folder that has content, so the old one steps aside first.
fn replace_folder(new: TempDir, target: &Path) -> io::Result<()> {
    if target.exists() {
        let aside = scratch_folder(folder_for(new.path())?)?;
        let old = aside.path().join("old");
        fs::rename(target, &old)?;
        if let Err(error) = fs::rename(new.path(), target) {
            if fs::rename(&old, target).is_err() {
                let _ = aside.keep();
            }
            return Err(error);
        }
    } else {
        fs::rename(new.path(), target)?;
    }
    let _ = new.keep();
    Ok(())
}

fn scratch_folder(parent: &Path) -> io::Result<TempDir> {
    Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(parent)
}

fn folder_for(target: &Path) -> io::Result<&Path> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    Ok(folder)
}

fn cannot_write(target: &Path) -> String {
    format!("cannot write {}", target.display())
}
