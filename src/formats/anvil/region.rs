//! Region files: a table of 1,024 chunks, each of which takes whole sectors.

use std::borrow::Cow;

use super::{ChunkPos, RegionPos, compression};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;

pub(super) const SECTOR: usize = 4096;
/// A sector of locations, then one of timestamps.
const HEADER: usize = 2 * SECTOR;
/// Added to the compression of a chunk that has a file of its own.
const EXTERNAL: u8 = 128;

/// A region file in memory. Chunks that are not replaced keep their bytes and their place, even damaged ones.
#[derive(Clone, Default)]
pub struct Region {
    bytes: Vec<u8>,
}

/// A chunk as a region holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored<'a> {
    compression: u8,
    packed: &'a [u8],
}

impl Stored<'_> {
    /// Gives its NBT. `read_external` is asked for the file of a chunk that was too large for its region.
    pub fn unpack(self, read_external: impl FnOnce() -> Result<Vec<u8>, Diagnostic>) -> Result<Vec<u8>, Diagnostic> {
        let packed = if self.is_external() { Cow::Owned(read_external()?) } else { Cow::Borrowed(self.packed) };
        compression::decompress(self.compression & !EXTERNAL, &packed)
    }

    pub fn is_external(self) -> bool {
        self.compression & EXTERNAL != 0
    }
}

impl Region {
    /// How much of a file [`Region::listed`] needs.
    pub const TABLE_BYTES: usize = SECTOR;

    /// The game leaves empty files, which hold no chunks, and Paper does not pad the last sector.
    pub fn new(bytes: Vec<u8>) -> Region {
        Region { bytes }
    }

    /// The chunks that its table lists.
    pub fn listed(&self, region: RegionPos) -> impl Iterator<Item = ChunkPos> {
        region.chunks().filter(|chunk| self.word(4 * chunk.slot()) != 0)
    }

    pub fn get(&self, chunk: ChunkPos) -> Result<Option<Stored<'_>>, Diagnostic> {
        if (1..HEADER).contains(&self.bytes.len()) {
            return Err(damaged("it ends inside its table of chunks"));
        }
        let (start, room) = self.location(chunk);
        if (start, room) == (0, 0) {
            return Ok(None);
        }
        let length = self.word(start) as usize;
        let content = self.bytes.get(start + 4..).and_then(|rest| rest.get(..length));
        match content.filter(|_| start >= HEADER && length + 4 <= room) {
            Some([compression, packed @ ..]) => Ok(Some(Stored { compression: *compression, packed })),
            _ => Err(damaged("a chunk lies outside the file or its own sectors")),
        }
    }

    /// The first byte of a chunk's sectors, and how many bytes they hold.
    fn location(&self, chunk: ChunkPos) -> (usize, usize) {
        let entry = self.word(4 * chunk.slot()) as usize;
        ((entry >> 8) * SECTOR, (entry & 255) * SECTOR)
    }

    fn word(&self, at: usize) -> u32 {
        self.bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u32::from_be_bytes(*bytes))
    }
}
