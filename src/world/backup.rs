//! The files that a paste replaced, kept in `dg-backups/N/` with a record that doubles as its
//! journal.
//!
//! The record says `finished: false` from before a paste or restore touches the world until it is
//! done. Whoever next holds the lock and finds it so takes the paste out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::staging::{owner_of, sync_folder};
use super::store::{Store, cannot_read, read_if_present};
use super::{Dimension, World};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::PendingOutput;
use crate::files::scratch::{SCRATCH_PREFIX, clear_leftovers};
use crate::files::source::Source;
use crate::formats::anvil::{ChunkPos, RegionPos};
use crate::geometry::Bounds;

const FOLDER: &str = "dg-backups";
const RECORD: &str = "paste.json";
const FORMAT: u32 = 1;
/// Where a forced restore keeps what it overwrites.
const PLAYED: &str = "played";

/// The XXH3 of a file, or of a chunk's NBT. `None` stands for one that does not exist.
pub type Digest = Option<u64>;

pub fn digest(content: Option<&[u8]>) -> Digest {
    content.map(xxhash_rust::xxh3::xxh3_64)
}

/// What one paste replaced.
pub struct Backup {
    /// Laid out as a dimension's folder is.
    pub folder: PathBuf,
    pub record: PasteRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PasteRecord {
    format: u32,
    pub finished: bool,
    pub dimension: Dimension,
    pub bounds: Bounds,
    /// The stores whose folders the paste made.
    new_stores: Vec<Store>,
    pub regions: Vec<RegionRecord>,
}

#[derive(Serialize, Deserialize)]
pub struct RegionRecord {
    pub store: Store,
    pub region: RegionPos,
    pub files: Vec<FileChange>,
    /// As the paste left them, but without their light, which a change nearby may alter. Chunks
    /// that were only relit are not among them.
    pub chunks: Vec<(ChunkPos, Digest)>,
}

#[derive(Serialize, Deserialize)]
pub struct FileChange {
    /// The oversized chunk whose file it is, or `None` for the region's own.
    pub chunk: Option<ChunkPos>,
    pub before: Digest,
    pub after: Digest,
}

impl Backup {
    /// Starts the next one, empty and unfinished.
    pub fn begin(world: &World, bounds: Bounds) -> Result<Backup> {
        let root = world.folder.join(FOLDER);
        let number = entries(&root)?.last().map_or(1, |(number, _)| u64::from(*number) + 1);
        let is_new = |store: &Store| !world.dimension_folder().join(store.folder()).exists();
        let dimension = world.dimension.clone();
        let new_stores = Store::ALL.into_iter().filter(is_new).collect();
        let record = PasteRecord {
            format: FORMAT,
            finished: false,
            dimension,
            bounds,
            new_stores,
            regions: Vec::new(),
        };
        let folder = root.join(number.to_string());
        let pending =
            PendingOutput::folder(&folder, None, |scratch| write_record(scratch, &record));
        pending.and_then(PendingOutput::commit).inspect_err(|_| drop(fs::remove_dir(&root)))?;
        // The files that are kept take the owner of their folder.
        if let Some(owner) = owner_of(&world.folder) {
            owner.give(&root);
            owner.give_all(&folder);
        }
        Ok(Backup { folder, record })
    }

    /// That of the last paste that has not been undone.
    pub fn latest(world: &Path) -> Result<Option<Backup>, Diagnostic> {
        let Some(folder) = live_folders(world)?.pop() else { return Ok(None) };
        Ok(Some(Backup { record: read_record(&folder)?, folder }))
    }

    /// Those of all pastes that have not been undone, oldest first. Damaged ones are left out.
    pub fn all(world: &Path) -> impl Iterator<Item = Backup> {
        let folders = live_folders(world).unwrap_or_default().into_iter();
        folders.filter_map(|folder| Some(Backup { record: read_record(&folder).ok()?, folder }))
    }

    /// Clears away one that was killed while it was being begun or discarded.
    pub fn tidy(world: &Path) {
        let root = world.join(FOLDER);
        clear_leftovers(&root);
        let _ = fs::remove_dir(root);
    }

    pub fn keep(&self, file: &Path, content: &[u8]) -> Result<()> {
        PendingOutput::durable(&self.folder.join(file), content)?.commit()
    }

    pub fn keep_played(&self, file: &Path, content: &[u8]) -> Result<()> {
        self.keep(&Path::new(PLAYED).join(file), content)
    }

    /// A file as it was before the paste.
    pub fn kept(&self, file: &Path, expected: Digest) -> Result<Option<Vec<u8>>, Diagnostic> {
        let path = self.folder.join(file);
        let content = read_if_present(&path)?;
        if digest(content.as_deref()) != expected {
            return Err(
                damaged(&self.folder, "a file in it is missing or has changed").in_file(path)
            );
        }
        Ok(content)
    }

    /// Once this returns, the record and every file kept so far outlast a power cut.
    pub fn save(&mut self, finished: bool) -> Result<()> {
        self.record.finished = finished;
        if !finished {
            let places = [self.folder.clone(), self.folder.join(PLAYED)];
            places
                .iter()
                .flat_map(|it| Store::ALL.map(|store| it.join(store.folder())))
                .for_each(|it| sync_folder(&it));
        }
        write_record(&self.folder, &self.record)?;
        self.folder.ancestors().take(3).for_each(sync_folder);
        Ok(())
    }

    /// Ends it, once the world is as it was. Gives the folder of what a forced restore overwrote,
    /// which stays.
    pub fn discard(self, world: &World) -> Result<Option<PathBuf>> {
        for store in Store::ALL {
            let folder = world.dimension_folder().join(store.folder());
            clear_leftovers(&folder);
            if self.record.new_stores.contains(&store) {
                let _ = fs::remove_dir(folder);
            }
        }
        let has_played = self.folder.join(PLAYED).exists();
        let name = self.folder.file_name().unwrap_or_default().display();
        let name =
            if has_played { format!("{name}-undone") } else { format!("{SCRATCH_PREFIX}{name}") };
        let aside = self.folder.with_file_name(name);
        fs::rename(&self.folder, &aside)
            .with_context(|| format!("cannot remove {}", self.folder.display()))?;
        Backup::tidy(&world.folder);
        Ok(has_played.then(|| aside.join(PLAYED)))
    }
}

/// The folders of the pastes that have not been undone, oldest first.
fn live_folders(world: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let all = entries(&world.join(FOLDER))?.into_iter();
    Ok(all
        .filter(|(number, path)| path.ends_with(number.to_string()))
        .map(|(_, path)| path)
        .collect())
}

/// Every backup's number and folder, oldest first, undone or not.
fn entries(root: &Path) -> Result<Vec<(u32, PathBuf)>, Diagnostic> {
    let listing =
        root.exists().then(|| fs::read_dir(root)?.collect::<Result<Vec<_>, _>>()).transpose();
    let numbered = |entry: fs::DirEntry| {
        Some((entry.file_name().to_str()?.trim_end_matches("-undone").parse().ok()?, entry.path()))
    };
    let listing = listing.map_err(|error| cannot_read(root, error))?;
    let mut entries: Vec<_> = listing.into_iter().flatten().filter_map(numbered).collect();
    entries.sort();
    Ok(entries)
}

fn write_record(folder: &Path, record: &PasteRecord) -> Result<()> {
    PendingOutput::durable(&folder.join(RECORD), &serde_json::to_vec(record)?)?.commit()
}

fn read_record(folder: &Path) -> Result<PasteRecord, Diagnostic> {
    let path = folder.join(RECORD);
    let text = Source::Disk
        .read_long_text(&path)
        .map_err(|fault| damaged(folder, fault.message).in_file(&path))?;
    crate::json::check_format(&path, &text, FORMAT)?;
    let record: PasteRecord =
        serde_json::from_str(&text).map_err(|error| damaged(folder, error).in_file(&path))?;
    let is_sound = |it: &RegionRecord| {
        RegionPos::from_file_name(&it.region.file_name()).is_some()
            && it.chunks.iter().all(|(chunk, _)| chunk.region() == it.region)
    };
    if !record.regions.iter().all(is_sound) {
        return Err(damaged(folder, "it lists a chunk outside its region").in_file(path));
    }
    Ok(record)
}

fn damaged(folder: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the backup of the last paste is damaged: {cause}")).help(format!(
        "to keep the world as it is and go on, move {} out of the world",
        folder.display()
    ))
}
