//! The three folders of region files that a dimension has.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkPos, Region, RegionPos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Blocks,
    Entities,
}

impl Store {
    pub fn folder(self) -> &'static str {
        match self {
            Store::Blocks => "region",
            Store::Entities => "entities",
        }
    }
}

/// A region file, read whole. One that does not exist holds no chunks.
pub struct RegionFile {
    pub path: PathBuf,
    pub region: Region,
}

impl RegionFile {
    pub fn read(dimension: &Path, store: Store, pos: RegionPos) -> Result<RegionFile, Diagnostic> {
        let path = dimension.join(store.folder()).join(pos.file_name());
        Ok(RegionFile { region: Region::new(read_if_present(&path)?.unwrap_or_default()), path })
    }

    /// Hands a chunk's uncompressed NBT to `read`, and names the chunk and the file in any fault.
    pub fn with_chunk<T>(
        &self,
        chunk: ChunkPos,
        read: impl FnOnce(&[u8]) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        let read_external = || {
            let path = self.path.with_file_name(chunk.file_name());
            fs::read(&path).map_err(|error| cannot_read(&path, error))
        };
        let outcome = self.region.get(chunk).and_then(|stored| {
            stored.map(|stored| stored.unpack(read_external).and_then(|plain| read(&plain))).transpose()
        });
        outcome
            .map_err(|fault| if fault.label.is_none() { fault.label(format!("in {chunk}")) } else { fault })
            .map_err(|fault| fault.in_file(&self.path))
    }
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(|error| cannot_read(path, error)),
    }
}

pub fn cannot_read(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read this: {error}")).in_file(path)
}
