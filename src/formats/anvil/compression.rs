//! The four ways in which a region may hold a chunk.

use flate2::bufread::{GzDecoder, ZlibDecoder};

use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::formats::nbt::unpack;

const GZIP: u8 = 1;
pub const ZLIB: u8 = 2;
const NONE: u8 = 3;
const LZ4: u8 = 4;

pub fn decompress(compression: u8, packed: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    match compression {
        GZIP => unpack(GzDecoder::new(packed)),
        ZLIB => unpack(ZlibDecoder::new(packed)),
        NONE => Ok(packed.to_vec()),
        LZ4 => decompress_lz4(packed).ok_or_else(|| damaged("its LZ4 data is corrupt")),
        _ => Err(Diagnostic::error(format!("a chunk has compression {compression}, which the game does not define"))
            .help("if a mod or server chose it, save the world again with `region-file-compression=deflate`")),
    }
}

/// Reads the block stream of lz4-java, which is not LZ4's frame format.
fn decompress_lz4(mut packed: &[u8]) -> Option<Vec<u8>> {
    const MAX_BLOCK: usize = 1 << 25;
    const MAX_CHUNK: usize = 1 << 28;
    const CHECKSUM_SEED: u32 = 0x9747_b28c;
    let mut plain = Vec::new();
    loop {
        let (token, numbers) = packed.split_off(..21)?.strip_prefix(b"LZ4Block")?.split_first()?;
        let [packed_length, length, checksum] =
            [0, 1, 2].map(|at| u32::from_le_bytes(numbers.as_chunks().0[at]));
        let block = packed.split_off(..packed_length as usize)?;
        let start = plain.len();
        let length = length as usize;
        match token & 0xf0 {
            _ if length == 0 => return Some(plain),
            _ if length > MAX_BLOCK || start + length > MAX_CHUNK => return None,
            0x10 => plain.extend_from_slice(block),
            0x20 => plain.extend(lz4_flex::block::decompress(block, length).ok()?),
            _ => return None,
        }
        // The library keeps only 28 bits of the hash.
        if (xxhash_rust::xxh32::xxh32(&plain[start..], CHECKSUM_SEED) ^ checksum) << 4 != 0 {
            return None;
        }
    }
}
