//! The three folders of region files that a dimension has.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::formats::anvil::{ChunkPos, Placement, Region, RegionPos, StoredChunk};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Store {
    Blocks,
    Entities,
    /// Points of interest: beds, work stations, portals.
    Poi,
}

impl Store {
    pub const ALL: [Store; 3] = [Store::Blocks, Store::Entities, Store::Poi];

    pub fn folder(self) -> &'static str {
        match self {
            Store::Blocks => "region",
            Store::Entities => "entities",
            Store::Poi => "poi",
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
        let path = dimension.join(file_path(store, pos, None));
        Ok(RegionFile { region: Region::new(read_if_present(&path)?.unwrap_or_default()), path })
    }

    /// A chunk's uncompressed NBT.
    pub fn chunk(&self, chunk: ChunkPos) -> Result<Option<Vec<u8>>, Diagnostic> {
        let read_external = || {
            let path = self.path.with_file_name(chunk.file_name());
            read(&path).map_err(|error| cannot_read(&path, error))
        };
        let plain = self
            .region
            .get(chunk)
            .and_then(|stored| stored.map(|it| it.unpack(read_external)).transpose());
        plain.map_err(|fault| self.locate(chunk, fault))
    }

    /// Hands a chunk's uncompressed NBT to `read`.
    pub fn with_chunk<T>(
        &self,
        chunk: ChunkPos,
        read: impl FnOnce(&[u8]) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.chunk(chunk)?
            .map(|plain| read(&plain).map_err(|fault| self.locate(chunk, fault)))
            .transpose()
    }

    /// Names the chunk and the file in a fault.
    pub fn locate(&self, chunk: ChunkPos, fault: Diagnostic) -> Diagnostic {
        if fault.label.is_none() { fault.label(format!("in {chunk}")) } else { fault }
            .in_file(&self.path)
    }

    /// What its files must become for each of `chunks` to hold a zlib stream, or nothing. In the
    /// order given, the region never names a file that is not there.
    pub fn rewritten(
        mut self,
        chunks: impl IntoIterator<Item = (ChunkPos, Option<Vec<u8>>)>,
    ) -> Vec<NewFile> {
        let mut written = Vec::new();
        let mut removed = Vec::new();
        for (chunk, packed) in chunks {
            let was_external = self
                .region
                .get(chunk)
                .is_ok_and(|stored| stored.is_some_and(StoredChunk::is_external));
            let placement = packed.as_ref().map(|packed| self.region.put(chunk, packed));
            if placement.is_none() {
                self.region.remove(chunk);
            }
            if placement == Some(Placement::External) {
                written.push(NewFile { chunk: Some(chunk), content: packed });
            } else if was_external {
                removed.push(NewFile { chunk: Some(chunk), content: None });
            }
        }
        written.push(NewFile { chunk: None, content: Some(self.region.into_bytes()) });
        written.extend(removed);
        written
    }
}

/// What a file is to hold, or that it is to go.
pub struct NewFile {
    /// The oversized chunk whose file it is, or `None` for the region's own.
    pub chunk: Option<ChunkPos>,
    pub content: Option<Vec<u8>>,
}

/// A file of a region, within its dimension's folder.
pub fn file_path(store: Store, region: RegionPos, chunk: Option<ChunkPos>) -> PathBuf {
    Path::new(store.folder()).join(chunk.map_or_else(|| region.file_name(), ChunkPos::file_name))
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(|error| cannot_read(path, error)),
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

/// A pipe would be waited on for ever, and a device may never end.
pub fn open(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a plain file"))
    }
}

pub fn cannot_read(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read this: {error}")).in_file(path)
}
