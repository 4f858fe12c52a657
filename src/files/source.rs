//! Where input files come from: the disk, or the starter files built into the program.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, Place};

static CONFIGS: DirEntry = DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/configs"));
static DUNGEON_ROOMS: DirEntry =
    DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/schematics/dungeon"));
static TOWER_ROOMS: DirEntry = DirEntry::Dir(include_dir!("$CARGO_MANIFEST_DIR/schematics/tower"));

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: u64 = 8 << 20;
const MAX_FILES: usize = 200_000;

/// A tree of input files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The file system. Relative paths count from the current folder.
    Disk,
    /// The repository's `configs`, `schematics/dungeon` and `schematics/tower` folders, under those
    /// names.
    Starter,
}

impl Source {
    /// Whether a file, or a link to one, has this path.
    pub fn is_file(self, path: &Path) -> bool {
        match self {
            Source::Disk => path.is_file(),
            Source::Starter => matches!(embedded(path), Some(DirEntry::File(_))),
        }
    }

    /// Whether a folder has this path. An empty path is the current folder.
    pub fn is_folder(self, path: &Path) -> bool {
        match self {
            Source::Disk => or_current(path).is_dir(),
            Source::Starter => matches!(embedded(path), Some(DirEntry::Dir(_))),
        }
    }

    /// Reads a file of up to 256 MiB.
    pub fn read(self, path: &Path) -> Result<Cow<'static, [u8]>, Diagnostic> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    /// Reads UTF-8, or the encoding that a byte-order mark names.
    pub fn read_text(self, path: &Path) -> Result<String, Diagnostic> {
        Source::decode(path, &self.read_at_most(path, MAX_TEXT_BYTES)?)
    }

    /// The same for text that a program wrote, which may be as large as any other file.
    pub fn read_long_text(self, path: &Path) -> Result<String, Diagnostic> {
        Source::decode(path, &self.read(path)?)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<String, Diagnostic> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if !malformed {
            return Ok(text.into_owned());
        }
        let line =
            text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0)
                + 1;
        Err(Diagnostic::error("this file is not UTF-8 text")
            .at(Place::in_text(path, &text, line, 1))
            .help("save it again with the encoding set to UTF-8"))
    }

    fn read_at_most(self, path: &Path, limit: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let bytes = match self {
            Source::Disk => read_file(path, limit).map(Cow::Owned),
            Source::Starter => match embedded(path) {
                Some(DirEntry::File(file)) => Ok(Cow::Borrowed(file.contents())),
                _ => Err(io::ErrorKind::NotFound.into()),
            },
        };
        bytes.map_err(|error| {
            Diagnostic::error(format!("cannot read this file: {error}")).in_file(path)
        })
    }

    /// Every file under `folder`, relative to it and sorted. Hidden files, and the litter that
    /// archives from macOS carry, are left out.
    pub fn files_under(self, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut files = Vec::new();
        match (self, embedded(folder)) {
            (Source::Disk, _) => files = disk_files(or_current(folder))?,
            (Source::Starter, Some(DirEntry::Dir(dir))) => {
                embedded_files(dir, dir.path(), &mut files)
            }
            (Source::Starter, _) => {
                return Err(Diagnostic::error("there is no such folder").in_file(folder));
            }
        }
        files.sort();
        Ok(files)
    }
}

/// A relative path as our records spell it on every system.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The folder that holds a file, with links resolved, whether or not the file exists.
pub(crate) fn real_folder(file: &Path) -> Option<PathBuf> {
    Path::new(".").join(file).parent()?.canonicalize().ok()
}

fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe states no length, so the limit holds while reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// The folder that a path is in, which for a bare name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    or_current(path.parent().unwrap_or(path))
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn disk_files(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let is_litter =
        |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let mut files = Vec::new();
    for (seen, entry) in
        walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name())).enumerate()
    {
        if seen >= MAX_FILES {
            return Err(Diagnostic::error(format!(
                "this folder holds more than {MAX_FILES} files"
            ))
            .in_file(folder)
            .help("keep the inputs in a folder of their own"));
        }
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
            }
            Ok(_) => {}
            // A link back to a parent leads only to files that are listed already.
            Err(error) if error.loop_ancestor().is_some() => {}
            // A broken link to a file matters only if the file is wanted, and reading it says so
            // then.
            Err(error)
                if error
                    .path()
                    .is_some_and(|path| path.is_symlink() && path.extension().is_some()) =>
            {
                files.extend(
                    error
                        .path()
                        .and_then(|path| path.strip_prefix(folder).ok())
                        .map(Path::to_owned),
                );
            }
            Err(error) => {
                let cause =
                    error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                let place = error.path().unwrap_or(folder);
                return Err(
                    Diagnostic::error(format!("cannot read this path: {cause}")).in_file(place)
                );
            }
        }
    }
    Ok(files)
}

/// A file or folder that is built in. Its own path counts from the root that holds it.
fn embedded(path: &Path) -> Option<&'static DirEntry<'static>> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    let roots = [
        ("configs", &CONFIGS),
        ("schematics/dungeon", &DUNGEON_ROOMS),
        ("schematics/tower", &TOWER_ROOMS),
    ];
    let (root, rest) =
        roots.into_iter().find_map(|(name, root)| Some((root, plain.strip_prefix(name).ok()?)))?;
    if rest.as_os_str().is_empty() {
        return Some(root);
    }
    root.as_dir()?.get_entry(rest)
}

fn embedded_files(dir: &Dir, root: &Path, files: &mut Vec<PathBuf>) {
    files.extend(
        dir.files().filter_map(|file| file.path().strip_prefix(root).ok()).map(Path::to_owned),
    );
    dir.dirs().for_each(|inner| embedded_files(inner, root, files));
}
