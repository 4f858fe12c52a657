//! The JSON Schemas with which editors complete and check a pack's files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{FileKind, Guard, scratch};
use crate::pack::{CONFIG_SHAPE, Manifest, tower};
use crate::simulate::party::PARTY_SHAPE;

/// `room` serves a room's manifest and its side files. Each of the others has the name of its YAML
/// file.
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

/// The name under which a schema is saved.
pub fn file_name(name: &str) -> String {
    format!("{name}.schema.json")
}

/// The schema of one of [`NAMES`], generated from the keys that `dg` reads.
pub fn text(name: &str) -> Result<String, Diagnostic> {
    let schema = match name {
        "config" => CONFIG_SHAPE.to_schema("dg: a pack's config.yml"),
        "room" => Manifest::shape().to_schema("dg: a room's manifest or side file"),
        "rooms" => tower::ROOMS_SHAPE.to_schema("dg: a tower's rooms.yml"),
        "mobs" => tower::MOBS_SHAPE.to_schema("dg: a tower's mobs.yml"),
        "rewards" => tower::REWARDS_SHAPE.to_schema("dg: a tower's rewards.yml"),
        "party" => PARTY_SHAPE.to_schema("dg: party.yml"),
        _ => {
            return Err(
                Diagnostic::error(format!("there is no schema `{name}`")).suggest(name, NAMES)
            );
        }
    };
    let text = format!("{schema:#}");
    let fields = text.strip_suffix("\n}").expect("a schema is an object with fields");
    Ok(FileKind::Schema.with_checksum(format!("{fields},\n")))
}

/// Writes some schemas into a folder, or none if one is refused. Gives their paths, and any
/// warnings.
pub fn write(names: &[&str], folder: &Path, force: bool) -> Result<(Vec<PathBuf>, Diagnostics)> {
    let warnings = scratch::clear_leftovers(folder);
    let guard = Guard { inputs: Vec::new(), force, known: WITHOUT_CHECKSUM.into() };
    let paths = Vec::from_iter(names.iter().map(|name| folder.join(file_name(name))));
    guard.check_files(&Vec::from_iter(
        paths.iter().map(|path| (path.as_path(), FileKind::Schema)),
    ))?;
    for (name, path) in names.iter().zip(&paths) {
        guard.write(path, FileKind::Schema, text(name)?.as_bytes())?;
    }
    Ok((paths, warnings))
}
