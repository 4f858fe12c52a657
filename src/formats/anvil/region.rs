//! Region files: a table of 1,024 chunks, each of which takes whole sectors.

use std::borrow::Cow;
use std::io::{self, Seek, Write};

use crc32fast::Hasher;

use super::{ChunkPos, RegionPos, compression};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;

pub(super) const SECTOR: usize = 4096;
/// A sector of locations, then one of timestamps.
const HEADER: usize = 2 * SECTOR;
/// A length and a compression.
pub(super) const CHUNK_HEADER: usize = 5;
/// Added to the compression of a chunk that has a file of its own.
const EXTERNAL: u8 = 128;

/// A region file in memory. Chunks that are not replaced keep their bytes and their place, even
/// damaged ones.
#[derive(Clone, Default)]
pub struct Region {
    bytes: Vec<u8>,
}

/// A chunk as a region holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredChunk<'a> {
    compression: u8,
    packed: &'a [u8],
}

impl StoredChunk<'_> {
    /// Gives its NBT. `read_external` is asked for the file of a chunk that was too large for its
    /// region.
    pub fn unpack(
        self,
        read_external: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        let packed = if self.is_external() {
            Cow::Owned(read_external()?)
        } else {
            Cow::Borrowed(self.packed)
        };
        compression::decompress(self.compression & !EXTERNAL, &packed)
    }

    /// Whether it was too large for the region, and is in a file of its own.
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

    /// A chunk, still compressed, or `None` if the region lacks it. Fails if its entry is damaged.
    pub fn get(&self, chunk: ChunkPos) -> Result<Option<StoredChunk<'_>>, Diagnostic> {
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
            Some([compression, packed @ ..]) => {
                Ok(Some(StoredChunk { compression: *compression, packed }))
            }
            _ => Err(damaged("a chunk lies outside the file or its own sectors")),
        }
    }

    /// Stores a zlib stream as a chunk: in the old one's sectors if it fits them, and otherwise at
    /// the end.
    pub fn put(&mut self, chunk: ChunkPos, packed: &[u8]) -> Placement {
        let mut sectors = Vec::new();
        let placement = push_sectors(&mut sectors, packed);
        self.bytes.resize(self.bytes.len().next_multiple_of(SECTOR).max(HEADER), 0);
        let (mut start, room) = self.location(chunk);
        if room < sectors.len() || start < HEADER || start + room > self.bytes.len() {
            start = self.bytes.len();
            self.bytes.resize(start + sectors.len(), 0);
        }
        self.bytes[start..][..sectors.len()].copy_from_slice(&sectors);
        // Map renderers look for a new timestamp, and the clock must not decide any byte.
        let timestamp = self.word(SECTOR + 4 * chunk.slot()).wrapping_add(1);
        list(&mut self.bytes, chunk, start, sectors.len(), timestamp);
        placement
    }

    /// Takes a chunk out of the table.
    pub fn remove(&mut self, chunk: ChunkPos) {
        if self.bytes.len() >= HEADER {
            list(&mut self.bytes, chunk, 0, 0, 0);
        }
    }

    /// The content of its file.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The first byte of a chunk's sectors, and how many bytes they hold.
    fn location(&self, chunk: ChunkPos) -> (usize, usize) {
        let entry = self.word(4 * chunk.slot()) as usize;
        ((entry >> 8) * SECTOR, (entry & 255) * SECTOR)
    }

    fn word(&self, at: usize) -> u32 {
        self.bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |bytes| u32::from_be_bytes(*bytes))
    }
}

/// Where a chunk went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "an external chunk still has to be written"]
pub enum Placement {
    /// Into the region's own file.
    Inside,
    /// It is too large for a region, so the caller writes its stream to [`ChunkPos::file_name`].
    External,
}

/// Writes a new region file as its chunks come, through a buffer that stays in the processor's
/// cache.
pub struct RegionWriter<W> {
    out: W,
    header: Vec<u8>,
    buffer: Vec<u8>,
    flushed: usize,
    chunks_checksum: Hasher,
}

impl<W: Write + Seek> RegionWriter<W> {
    const BUFFER: usize = 16 * SECTOR;

    /// Starts a region that has no chunks.
    pub fn new(out: W) -> RegionWriter<W> {
        let mut buffer = Vec::with_capacity(Self::BUFFER + SECTOR);
        buffer.resize(HEADER, 0);
        RegionWriter {
            out,
            header: vec![0; HEADER],
            buffer,
            flushed: 0,
            chunks_checksum: Hasher::new(),
        }
    }

    /// Adds a chunk, given as a zlib stream.
    pub fn push(&mut self, chunk: ChunkPos, packed: &[u8]) -> io::Result<Placement> {
        if self.buffer.len() >= Self::BUFFER {
            self.out.write_all(&self.buffer)?;
            self.flushed += self.buffer.len();
            self.buffer.clear();
        }
        let start = self.buffer.len();
        let placement = push_sectors(&mut self.buffer, packed);
        self.chunks_checksum.update(&self.buffer[start..]);
        // Some readers take a chunk with a timestamp of 0 to be absent.
        list(&mut self.header, chunk, self.flushed + start, self.buffer.len() - start, 1);
        Ok(placement)
    }

    /// Gives the CRC-32 of the whole file.
    pub fn finish(mut self) -> io::Result<u32> {
        if self.flushed == 0 {
            self.buffer[..HEADER].copy_from_slice(&self.header);
        }
        self.out.write_all(&self.buffer)?;
        if self.flushed > 0 {
            self.out.rewind()?;
            self.out.write_all(&self.header)?;
        }
        let mut checksum = Hasher::new();
        checksum.update(&self.header);
        checksum.combine(&self.chunks_checksum);
        Ok(checksum.finalize())
    }
}

/// Appends a chunk's sectors to whole sectors.
fn push_sectors(out: &mut Vec<u8>, packed: &[u8]) -> Placement {
    let (placement, compression, inside) = match (CHUNK_HEADER + packed.len()).div_ceil(SECTOR) {
        ..256 => (Placement::Inside, compression::ZLIB, packed),
        _ => (Placement::External, compression::ZLIB | EXTERNAL, &[][..]),
    };
    out.extend((inside.len() as u32 + 1).to_be_bytes());
    out.push(compression);
    out.extend_from_slice(inside);
    out.resize(out.len().next_multiple_of(SECTOR), 0);
    placement
}

fn list(header: &mut [u8], chunk: ChunkPos, start: usize, length: usize, timestamp: u32) {
    let words = header.as_chunks_mut().0;
    let location = ((start / SECTOR) << 8 | (length / SECTOR)) as u32;
    words[chunk.slot()] = location.to_be_bytes();
    words[SECTOR / 4 + chunk.slot()] = timestamp.to_be_bytes();
}
