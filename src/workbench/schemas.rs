//! The JSON Schemas with which editors complete and check a pack's files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::diagnostic::Diagnostics;
use crate::files::source::Source;
use crate::files::{FileKind, Guard, scratch};

/// `room` serves a room's manifest and its side files. Each of the others has the name of its YAML file.
pub const NAMES: [&str; 6] = ["config", "room", "rooms", "mobs", "rewards", "party"];

/// The XXH3 of the schemas in packs that release 0.1.0 made, which hold no checksum.
const WITHOUT_CHECKSUM: [u64; 6] = [
    0x5eba_c3ba_e8b1_9dbb,
    0xd7dd_e5d6_6bd6_9da4,
    0xdd69_8b7d_ed1e_a129,
    0x75c7_2700_4909_e1ad,
    0xbe9a_4197_58dc_3ca1,
    0x957b_f82f_8eb0_6928,
];

pub fn file_name(name: &str) -> String {
    format!("{name}.schema.json")
}

/// A schema as it is printed and saved.
pub fn text(name: &str) -> Result<String> {
    let schema = Source::Starter.read_text(&Path::new("configs/schemas").join(file_name(name)))?;
    let fields = schema.trim_end().strip_suffix('}').unwrap_or(&schema).trim_end();
    Ok(FileKind::Schema.with_checksum(format!("{fields},\n")))
}

/// Writes some schemas into a folder, or none if one is refused. Gives their paths, and any warnings.
pub fn write(names: &[&str], folder: &Path, force: bool) -> Result<(Vec<PathBuf>, Diagnostics)> {
    let warnings = scratch::clear_leftovers(folder);
    let guard = Guard { inputs: Vec::new(), force, known: WITHOUT_CHECKSUM.into() };
    let paths = Vec::from_iter(names.iter().map(|name| folder.join(file_name(name))));
    guard.check_files(&Vec::from_iter(paths.iter().map(|path| (path.as_path(), FileKind::Schema))))?;
    for (name, path) in names.iter().zip(&paths) {
        guard.write(path, FileKind::Schema, text(name)?.as_bytes())?;
    }
    Ok((paths, warnings))
}
