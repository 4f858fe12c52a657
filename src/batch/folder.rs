//! A batch's folder: the record of what it holds, and the locks and scratch space of the processes
//! that fill it.
//!
//! A lock ends with its process. So if a shard's lock can be taken, nobody is using that shard's
//! scratch folder.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Seeds, manifest};
use crate::diagnostic::{Diagnostic, Place};
use crate::files::atomic::{PendingOutput, cannot_write};
use crate::files::owner::{create_folders, open_to_append};
use crate::files::source::Source;
use crate::json;
use crate::shard::Shard;

/// No seed's name has a dot, so this is never a plan's.
const RECORD: &str = "batch.meta.json";
const WORK: &str = ".dg-batch";
/// The version of the record and of the manifests' rows. Every later release reads every earlier
/// one.
const FORMAT: u32 = 1;

/// What a folder's outputs were made from, and which seeds it should hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BatchRecord {
    format: u32,
    /// Everything that decides an output's bytes, by name.
    pub recipe: BTreeMap<String, String>,
    pub requests: Vec<SeedRequest>,
}

/// The seeds that one command asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeedRequest {
    pub seeds: Seeds,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub take: Option<u64>,
}

impl BatchRecord {
    /// `None` if the folder holds no batch.
    pub fn read(folder: &Path) -> Result<Option<BatchRecord>, Diagnostic> {
        let path = folder.join(RECORD);
        if !path.exists() {
            return Ok(None);
        }
        let text = Source::Disk.read_long_text(&path)?;
        let damaged = |error: serde_json::Error| {
            Diagnostic::error(format!("the batch's record is damaged: {error}"))
                .at(Place::in_text(&path, &text, error.line(), error.column()))
                .help("restore it from a copy, or build into a new folder")
        };
        json::check_format(&path, &text, FORMAT)?;
        serde_json::from_str(&text).map_err(damaged)
    }

    /// Adds a request to a folder's record, unless the folder was filled from something else.
    pub fn join(
        shard_lock: &ShardLock,
        recipe: &BTreeMap<String, String>,
        request: SeedRequest,
    ) -> Result<()> {
        let folder = &shard_lock.folder;
        let lock = open_lock(&folder.join(WORK).join("record.lock"))?;
        lock.lock()?;
        let fresh = BatchRecord { format: FORMAT, recipe: recipe.clone(), requests: Vec::new() };
        let known = BatchRecord::read(folder)?;
        if let Some(foreign) = manifest::all_in(folder)?.first().filter(|_| known.is_none()) {
            let error = Diagnostic::error(format!(
                "this file is in the way, and no {RECORD} says that it is a batch's"
            ));
            return Err(error
                .in_file(foreign)
                .help("move it away, or build into a new folder")
                .into());
        }
        let mut record = known.unwrap_or(fresh);
        let names = record
            .recipe
            .keys()
            .chain(recipe.keys().filter(|name| !record.recipe.contains_key(*name)));
        let changes = Vec::from_iter(
            names.filter(|name| record.recipe.get(*name) != recipe.get(*name)).map(|name| {
                let [old, new] = [&record.recipe, recipe]
                    .map(|recipe| recipe.get(name).map_or("none", String::as_str));
                format!("{name}: was {old}, is now {new}")
            }),
        );
        if !changes.is_empty() {
            let error = Diagnostic::error(
                "this folder holds a batch made from another pack or with other options",
            );
            return Err(error
                .in_file(folder)
                .label(changes.join("\n"))
                .help("build into a new folder, or delete this one")
                .into());
        }
        if !record.requests.contains(&request) {
            record.requests.push(request);
            let write = |file: &mut _| Ok(serde_json::to_writer_pretty(file, &record)?);
            PendingOutput::file(&folder.join(RECORD), Some(&shard_lock.scratch), write)?
                .commit()?;
        }
        Ok(())
    }
}

/// One shard's hold on a folder: the right to write its manifest, and scratch space on the same
/// file system.
pub struct ShardLock {
    pub folder: PathBuf,
    pub scratch: PathBuf,
    _lock: File,
}

impl ShardLock {
    /// If another process has the same shard, asks `should_wait`, and gives `None` if not.
    pub fn open(
        folder: &Path,
        shard: Shard,
        should_wait: impl FnOnce() -> bool,
    ) -> Result<Option<ShardLock>> {
        let work = folder.join(WORK);
        let scratch = work.join(manifest::stem(shard));
        create_folders(&work).with_context(|| cannot_write(folder))?;
        let lock = open_lock(&scratch.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) if !should_wait() => return Ok(None),
            Err(_) => lock.lock().with_context(|| {
                format!("cannot lock {}; its file system must support locks", folder.display())
            })?,
            Ok(()) => {}
        }
        for other in fs::read_dir(&work)?
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| path.is_dir())
        {
            let theirs = open_lock(&other.with_extension("lock"))?;
            if other == scratch || theirs.try_lock().is_ok() {
                // Another process may be clearing it too.
                let _ = fs::remove_dir_all(other);
            }
        }
        create_folders(&scratch).with_context(|| cannot_write(folder))?;
        Ok(Some(ShardLock { folder: folder.to_owned(), scratch, _lock: lock }))
    }
}

impl Drop for ShardLock {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.scratch);
    }
}

fn open_lock(path: &Path) -> Result<File> {
    open_to_append(path).with_context(|| cannot_write(path))
}
