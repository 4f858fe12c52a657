//! Decides whether an output may take the place of what is there.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::output::Format;
use crate::diagnostic::Diagnostic;
use crate::formats::Stamp;
use crate::world;

pub struct Guard {
    pub inputs: Vec<PathBuf>,
    pub force: bool,
}

impl Guard {
    /// Gives the stamp of what is replaced, if `dg` made it.
    pub fn allows(&self, path: &Path, format: Format) -> Result<Option<Stamp>, Diagnostic> {
        let Ok(old) = fs::metadata(path) else { return Ok(None) };
        let refusal = |message: &str, help: &str| Err(Diagnostic::error(message).in_file(path).help(help));
        if self.holds_an_input(path) {
            return refusal("this output would overwrite one of the inputs", "give it another name");
        }
        match format {
            Format::World if !old.is_dir() => {
                refusal("a world is a folder, and this is a file", "give it another name")
            }
            Format::World if fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) => Ok(None),
            Format::World if !path.join("level.dat").is_file() => {
                refusal("this folder is not a world, and is not empty", "give the world a folder of its own")
            }
            Format::World => match world::stamp_if_unplayed(path) {
                None if !self.force => refusal(
                    "this world was not made by `dg`, or has been opened or changed since",
                    "give another name, paste into it with --into, or pass --force to delete it",
                ),
                stamp => world::check_closed(path).map(|()| stamp),
            },
            _ if !old.is_file() => refusal("this is not a plain file", "give the output another name"),
            _ => match own_stamp(path, format) {
                None if !self.force && old.len() > 0 => refusal(
                    "this file was not made by `dg`, or has been edited since",
                    "give the output another name, or pass --force to replace it",
                ),
                stamp => Ok(stamp),
            },
        }
    }

    fn holds_an_input(&self, path: &Path) -> bool {
        let Ok(output) = path.canonicalize() else { return false };
        let could_be =
            |input: &&PathBuf| output.is_dir() || input.extension() == output.extension() || input.is_symlink();
        self.inputs
            .iter()
            .filter(could_be)
            .any(|input| input.canonicalize().is_ok_and(|input| input.starts_with(&output)))
    }
}

/// Whether a file is the beginning of `content`.
pub fn is_remnant(file: &Path, content: &[u8]) -> bool {
    let is_shorter = fs::metadata(file).is_ok_and(|old| old.is_file() && old.len() <= content.len() as u64);
    is_shorter && fs::read(file).is_ok_and(|old| content.starts_with(&old))
}

/// Whether each file in a folder is the beginning of its namesake in another.
pub fn is_remnant_of_folder(old: &Path, new: &Path) -> bool {
    let namesake = |file: &Path| fs::read(new.join(file.strip_prefix(old).ok()?)).ok();
    let is_kept = |entry: DirEntry| {
        entry.file_type().is_dir() || namesake(entry.path()).is_some_and(|new| is_remnant(entry.path(), &new))
    };
    old.is_dir() && WalkDir::new(old).into_iter().all(|entry| entry.is_ok_and(is_kept))
}

fn own_stamp(path: &Path, format: Format) -> Option<Stamp> {
    let mut head = Vec::new();
    let limit = if format == Format::Plan { u64::MAX } else { Stamp::REACH as u64 };
    File::open(path).ok()?.take(limit).read_to_end(&mut head).ok()?;
    Stamp::find(&head).filter(|_| format != Format::Plan || crate::plan::SavedPlan::is_unedited(&head))
}
