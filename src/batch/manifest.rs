//! The JSON Lines files that record what became of each seed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::layout::Figures;
use crate::seed::Seed;
use crate::shard::Shard;

/// One line of a manifest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestRow {
    /// The seed that it tells of.
    pub seed: Seed,
    /// What became of the seed.
    pub status: Status,
    /// Its layout in numbers, if it has one.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Every file that was written for it.
    #[serde(default)]
    pub files: Vec<FileRecord>,
    /// The hash of the pack's content.
    pub pack: String,
    /// The release that made it.
    pub dg: String,
}

/// What became of a seed, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has no layout, or an output was refused.
    Failed,
    /// It has a layout, which a filter turned down.
    Filtered,
    /// Its outputs were written.
    Ok,
}

/// A file as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    /// From the batch's folder, with `/`.
    pub path: String,
    /// Its length.
    pub bytes: u64,
    /// The 64-bit XXH3 of its content, in hexadecimal.
    pub xxh3: String,
}

/// How a file differs from its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Damage {
    /// It is gone.
    Missing,
    /// It has another length or checksum.
    #[serde(rename = "damaged")]
    Changed,
}

impl FileRecord {
    pub(super) fn of(path: String, content: &[u8]) -> FileRecord {
        FileRecord { path, bytes: content.len() as u64, xxh3: checksum(content) }
    }

    pub(super) fn damage(&self, folder: &Path) -> Option<Damage> {
        let is_inside =
            Path::new(&self.path).components().all(|part| matches!(part, Component::Normal(_)));
        let path = folder.join(&self.path);
        let is_whole = || fs::read(&path).is_ok_and(|content| checksum(&content) == self.xxh3);
        match fs::metadata(&path) {
            Ok(file) if is_inside => {
                (file.len() != self.bytes || !is_whole()).then_some(Damage::Changed)
            }
            _ => Some(Damage::Missing),
        }
    }
}

impl ManifestRow {
    pub(super) fn to_line(&self) -> Vec<u8> {
        let mut line = Vec::with_capacity(384);
        serde_json::to_writer(&mut line, self).expect("every key is text");
        line.push(b'\n');
        line
    }
}

fn checksum(content: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(content))
}

/// The name of a shard's manifest, without its extension.
pub fn stem(shard: Shard) -> String {
    match shard {
        Shard::WHOLE => "manifest".to_owned(),
        _ => format!("manifest-{}-of-{}", shard.index(), shard.count()),
    }
}

pub fn path(folder: &Path, shard: Shard) -> PathBuf {
    folder.join(stem(shard) + ".jsonl")
}

/// Every manifest in a folder, in order of name.
pub fn all_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let is_shard = |name: &str| Shard::try_from(name.replace("-of-", "/")).is_ok();
    let is_stem =
        |stem: &str| stem == "manifest" || stem.strip_prefix("manifest-").is_some_and(is_shard);
    let is_manifest = |name: &str| name.strip_suffix(".jsonl").is_some_and(is_stem);
    let names = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| is_manifest(name));
    let mut files = Vec::from_iter(names.map(|name| folder.join(name)));
    files.sort();
    Ok(files)
}

/// Hands over a manifest's rows some at a time. A line that a crash cut short is no row.
pub fn read(path: &Path, mut visit: impl FnMut(Vec<ManifestRow>) -> Result<()>) -> Result<()> {
    const AT_A_TIME: usize = 512;
    let cannot_read = || format!("cannot read {}", path.display());
    let mut rows = Vec::new();
    for line in BufReader::new(File::open(path).with_context(cannot_read)?).split(b'\n') {
        let line = line.with_context(cannot_read)?;
        rows.extend(
            serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line)).ok(),
        );
        if rows.len() == AT_A_TIME {
            visit(std::mem::take(&mut rows))?;
        }
    }
    visit(rows)
}
