//! The one place that decides whether an output may replace what has its name.
//!
//! Without `force`, it may only if nothing is lost: what is there is an unchanged output of the
//! same kind, or holds nothing that the new one lacks. Inputs, open worlds and folders of other
//! things are never replaced.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

use super::FileKind;
use super::atomic::{PendingOutput, follow_links};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// What one command may replace.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    /// The files that the command reads, and any folder that it reads as a whole.
    pub inputs: Vec<PathBuf>,
    /// Whether to replace files and worlds that are someone's work.
    pub force: bool,
    /// The XXH3 of files that `dg` is known to have written, whatever their marks say.
    pub known: HashSet<u64>,
}

impl Guard {
    pub fn new(inputs: Vec<PathBuf>, force: bool) -> Guard {
        Guard { inputs, force, known: HashSet::new() }
    }

    /// Refuses outputs that would replace each other: two with one name, or one in another's
    /// folder.
    pub fn check_apart<'a>(outputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Diagnostic> {
        let outputs = Vec::from_iter(outputs);
        if outputs.len() < 2 {
            return Ok(());
        }
        let real = Vec::from_iter(outputs.iter().map(|path| real_path(path)));
        for (index, path) in outputs.iter().enumerate() {
            if real[..index].contains(&real[index]) {
                return refuse(path, "two outputs have this name", "give each its own");
            }
            if real.iter().any(|other| *other != real[index] && real[index].starts_with(other)) {
                return refuse(
                    path,
                    "this output lies inside a world that is being written",
                    "put it beside the world",
                );
            }
        }
        Ok(())
    }

    /// Whether a file may be written. `content` is the new one, if it is known yet.
    pub fn check_file(
        &self,
        path: &Path,
        kind: FileKind,
        content: Option<&[u8]>,
    ) -> Result<(), Diagnostic> {
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        self.check_not_input(path)?;
        if !old.is_file() {
            return refuse(path, "this is not a plain file", "give the output another name");
        }
        let is_known = || {
            !self.known.is_empty()
                && fs::read(path).is_ok_and(|old| self.known.contains(&xxh3_64(&old)))
        };
        if kind.is_unchanged(path).unwrap_or(false)
            || is_start_of(path, content.unwrap_or_default())
            || is_known()
        {
            return Ok(());
        }
        let real = real_path(path);
        if self.real_inputs(|input| input.is_dir()).any(|folder| real.starts_with(folder)) {
            return refuse_input(path);
        }
        if self.force {
            return Ok(());
        }
        Err(Diagnostic::error("this file is not one that this option wrote")
            .in_file(path)
            .label("it was not made by `dg`, is another kind of output, or has been edited since")
            .help("give the output another name, or pass --force to replace it"))
    }

    /// Whether the world in the folder `new` may take the name `path`. `is_unplayed` says that `dg`
    /// made the old one and nobody has changed it.
    pub fn check_world(
        &self,
        path: &Path,
        new: &Path,
        is_unplayed: bool,
    ) -> Result<(), Diagnostic> {
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        self.check_not_input(path)?;
        if !old.is_dir() {
            return refuse(path, "a world is a folder, and this is a file", "give it another name");
        }
        let is_world = path.join("level.dat").is_file();
        if is_world && (is_unplayed || self.force) || is_part_of(path, new) {
            Ok(())
        } else if is_world {
            let message = "this world was not made by `dg`, or has been opened or changed since";
            refuse(
                path,
                message,
                "give another name, paste into it with --into, or pass --force to delete it",
            )
        } else {
            refuse(
                path,
                "this folder is not a world, and is not empty",
                "give the world a folder of its own",
            )
        }
    }

    /// Refuses a name that anything has, for a command that replaces nothing.
    pub fn check_vacant(path: &Path) -> Result<(), Diagnostic> {
        match path.symlink_metadata() {
            Ok(_) => refuse(
                path,
                "this is in the way, and `dg init` replaces nothing",
                "give a new folder",
            ),
            Err(_) => Ok(()),
        }
    }

    /// Checks files before the work that makes them, and reports every refusal.
    pub fn check_files(&self, files: &[(&Path, FileKind)]) -> Result<(), Diagnostics> {
        let mut faults = Diagnostics::default();
        faults.keep(Guard::check_apart(files.iter().map(|(path, _)| *path)));
        faults.extend(
            files.iter().filter_map(|(path, kind)| self.check_file(path, *kind, None).err()),
        );
        faults.into_warnings().map(drop)
    }

    /// Replaces a file, if it may. Its content holds any checksum already.
    pub fn write(&self, path: &Path, kind: FileKind, content: &[u8]) -> Result<()> {
        self.check_file(path, kind, Some(content))?;
        marked(path, kind, |file| Ok(file.write_all(content)?))?.commit()
    }

    /// The same for a file that is too large to hold. It is checked last, as someone may edit the
    /// old one meanwhile.
    pub fn stream(
        &self,
        path: &Path,
        kind: FileKind,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let pending = marked(path, kind, write)?;
        self.check_file(path, kind, None)?;
        pending.commit()
    }

    /// Refuses an output that is an input or holds one.
    fn check_not_input(&self, path: &Path) -> Result<(), Diagnostic> {
        let output = real_path(path);
        let is_folder = output.is_dir();
        // Resolving a path is slow, and a pack has many files.
        let could_be = |input: &Path| {
            is_folder || input.extension() == output.extension() || input.is_symlink()
        };
        if self.real_inputs(could_be).any(|input| input.starts_with(&output)) {
            return refuse_input(path);
        }
        Ok(())
    }

    fn real_inputs(&self, is_wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
        self.inputs
            .iter()
            .filter(move |input| is_wanted(input))
            .filter_map(|input| input.canonicalize().ok())
    }
}

fn refuse_input(path: &Path) -> Result<(), Diagnostic> {
    refuse(
        path,
        "this is among the inputs",
        "give the output another name; not even --force replaces one of the inputs",
    )
}

fn refuse(path: &Path, message: &str, help: &str) -> Result<(), Diagnostic> {
    Err(Diagnostic::error(message).in_file(path).help(help))
}

fn marked(
    path: &Path,
    kind: FileKind,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
) -> Result<PendingOutput> {
    PendingOutput::file(path, None, |file| {
        write(file)?;
        file.flush()?;
        Ok(kind.mark_time(file.get_ref())?)
    })
}

/// An absolute path with every link resolved, whether or not its last parts exist.
fn real_path(path: &Path) -> PathBuf {
    let path = follow_links(path).and_then(std::path::absolute).unwrap_or_else(|_| path.to_owned());
    let resolve =
        |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolve).map_or(path.clone(), |real| real.components().collect())
}

/// Whether a file is empty, or is `content` whole or cut short.
fn is_start_of(file: &Path, content: &[u8]) -> bool {
    let fits =
        fs::metadata(file).is_ok_and(|old| old.is_file() && old.len() <= content.len() as u64);
    fits && fs::read(file).is_ok_and(|old| content.starts_with(&old))
}

/// Whether each file in the folder `old` is the start of the one with its name in `new`.
fn is_part_of(old: &Path, new: &Path) -> bool {
    let new_content = |file: &Path| fs::read(new.join(file.strip_prefix(old).ok()?)).ok();
    let is_kept = |entry: DirEntry| {
        entry.path().is_dir() && (entry.depth() == 0 || !entry.path_is_symlink())
            || new_content(entry.path()).is_some_and(|new| is_start_of(entry.path(), &new))
    };
    WalkDir::new(old).into_iter().all(|entry| entry.is_ok_and(is_kept))
}
