//! A deflate encoder for block data.
//!
//! A general one hashes every byte, and a dungeon's bytes are nearly all air. This one steps over
//! runs, and tries the row before, where a wall repeats, ahead of its hash table. Pieces are
//! compressed apart, in parallel, and joined.

mod bits;
mod huffman;

use std::io::{self, Write};

use crc32fast::Hasher;

use super::Stamp;
pub use bits::{BitWriter, Bits};

const MIN_MATCH: usize = 4;
pub const MAX_MATCH: usize = 258;
pub const MAX_DISTANCE: usize = 32_768;
pub const END_OF_BLOCK: usize = 256;
const HASH_BITS: u32 = 12;
/// A match this long is taken without asking the hash table for a better one.
const GOOD_MATCH: usize = 48;

/// An empty last block, which ends a stream of pieces.
pub const FINISH: [u8; 2] = [3, 0];

/// How deflate codes a length or a distance: by its size and `kept` bits after the leading one.
/// Gives that symbol's number among those of its kind, and how many lower bits follow as they are.
pub const fn bucket(value: u32, kept: u32) -> (usize, u32) {
    let extra = (value | 1 << kept).ilog2() - kept;
    (((extra << kept) + (value >> extra)) as usize, extra)
}

/// Some bytes as they are, then a copy of earlier ones. A length past `MAX_MATCH` is a multiple of
/// it.
#[derive(Clone, Copy)]
struct Token {
    literals: u32,
    length: u32,
    distance: u32,
}

/// Compressed bytes that any other piece may follow.
pub struct DeflatedPiece {
    packed: Vec<u8>,
    checksum: Hasher,
    pub plain_length: u64,
}

/// Holds buffers between calls. What it wrote before never affects what it writes next.
#[derive(Default)]
pub struct Deflater {
    recent: Vec<u32>,
    tokens: Vec<Token>,
}

impl Deflater {
    /// `row` is the distance at which the data tends to repeat, or 0.
    pub fn piece(&mut self, plain: &[u8], row: usize) -> DeflatedPiece {
        let mut piece = DeflatedPiece {
            packed: Vec::new(),
            checksum: Hasher::new(),
            plain_length: plain.len() as u64,
        };
        piece.checksum.update(plain);
        self.compress(plain, row, &mut piece.packed);
        piece
    }

    /// Appends deflate blocks that end on a byte boundary. The stream is whole once [`FINISH`]
    /// follows.
    pub fn compress(&mut self, plain: &[u8], row: usize, out: &mut Vec<u8>) {
        for block in plain.chunks(1 << 24) {
            self.find_matches(block, if row <= MAX_DISTANCE { row } else { 0 });
            huffman::write_block(block, &self.tokens, out);
        }
    }

    fn find_matches(&mut self, data: &[u8], row: usize) {
        self.tokens.clear();
        self.recent.clear();
        self.recent.resize(1 << HASH_BITS, 0);
        let mut at = 1;
        let mut coded = 0;
        while at + 8 <= data.len() {
            let ahead = word(data, at);
            let starts_like = |distance: usize| word(data, at - distance) as u32 == ahead as u32;
            let mut length = 0;
            let mut distance = 1;
            if starts_like(1) {
                length = run_length(&data[at..]);
            }
            if length >= MAX_MATCH {
                length -= length % MAX_MATCH;
            } else {
                if row != 0 && at >= row && starts_like(row) {
                    (length, distance) =
                        longer((length, distance), (match_length(data, at, row), row));
                }
                if length < GOOD_MATCH {
                    let slot = ((ahead << 16).wrapping_mul(0x9E37_79B1_85EB_CA87)
                        >> (64 - HASH_BITS)) as usize;
                    let back = at - std::mem::replace(&mut self.recent[slot], at as u32) as usize;
                    if back <= MAX_DISTANCE && starts_like(back) {
                        (length, distance) =
                            longer((length, distance), (match_length(data, at, back), back));
                    }
                }
            }
            if length < MIN_MATCH {
                at += 1;
                continue;
            }
            self.tokens.push(Token {
                literals: (at - coded) as u32,
                length: length as u32,
                distance: distance as u32,
            });
            at += length;
            coded = at;
        }
        self.tokens.push(Token { literals: (data.len() - coded) as u32, length: 0, distance: 0 });
    }
}

/// A farther match costs more bits, so it must win by a margin.
fn longer(best: (usize, usize), other: (usize, usize)) -> (usize, usize) {
    if other.0 > best.0 + 1 { other } else { best }
}

fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(data[at..at + 8].try_into().expect("the slice has eight bytes"))
}

fn run_length(data: &[u8]) -> usize {
    let same = |block: &&[u8; 32]| {
        block.iter().fold(0, |differences, byte| differences | (byte ^ data[0])) == 0
    };
    let mut length = data.as_chunks().0.iter().take_while(same).count() * 32;
    let pattern = u64::from_le_bytes([data[0]; 8]);
    for bytes in data[length..].as_chunks().0 {
        match u64::from_le_bytes(*bytes) ^ pattern {
            0 => length += 8,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    length
}

fn match_length(data: &[u8], at: usize, distance: usize) -> usize {
    let end = data.len().min(at + MAX_MATCH + 6);
    let mut length = 0;
    for (new, old) in data[at..end].as_chunks().0.iter().zip(data[at - distance..].as_chunks().0) {
        let difference = u64::from_le_bytes(*new) ^ u64::from_le_bytes(*old);
        if difference != 0 {
            length += difference.trailing_zeros() as usize / 8;
            break;
        }
        length += 8;
    }
    length.min(MAX_MATCH)
}

/// Joins pieces into one gzip member.
pub fn write_gzip<'a>(
    pieces: impl IntoIterator<Item = &'a DeflatedPiece>,
    stamp: &Stamp,
    out: &mut impl Write,
) -> io::Result<()> {
    // Deflate, with a comment, no time, and no operating system in particular.
    out.write_all(&[0x1f, 0x8b, 8, 0x10, 0, 0, 0, 0, 0, 0xff])?;
    write!(out, "{stamp}\0")?;
    let mut checksum = Hasher::new();
    let mut length = 0;
    for piece in pieces {
        out.write_all(&piece.packed)?;
        checksum.combine(&piece.checksum);
        length += piece.plain_length;
    }
    out.write_all(&FINISH)?;
    out.write_all(&checksum.finalize().to_le_bytes())?;
    out.write_all(&(length as u32).to_le_bytes())
}
