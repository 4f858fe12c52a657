//! A chunk's NBT as it is written, and its zlib stream.
//!
//! A chunk takes whole sectors, so packing it tighter than one gains nothing. Its writer already
//! knows which palette entries and rows it has written before, and coding those repeats with
//! deflate's fixed codes (RFC 1951, section 3.2.6) nearly always suffices. Only a chunk that still
//! overflows pays for a search.

use super::region::{CHUNK_HEADER, SECTOR};
use crate::formats::deflate::{
    BitWriter, Bits, Deflater, END_OF_BLOCK, FINISH, MAX_DISTANCE, MAX_MATCH, bucket,
};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// What a sector has room for, between zlib's header and its checksum.
const ROOM: usize = SECTOR - CHUNK_HEADER - ZLIB_HEADER.len() - 4;

/// Collects one chunk's NBT with the repeats in it, and compresses it. Its buffers are kept from
/// chunk to chunk.
#[derive(Default)]
pub struct ChunkEncoder {
    pub(super) plain: Vec<u8>,
    repeats: Vec<Repeat>,
    /// Where each phrase was last written, or 0.
    phrases: Vec<usize>,
    deflater: Deflater,
    packed: Vec<u8>,
}

/// Bytes that equal those `distance` before them.
struct Repeat {
    start: usize,
    length: usize,
    distance: usize,
}

impl ChunkEncoder {
    /// Starts with a finished chunk, in which no repeats are known.
    pub fn of(plain: Vec<u8>) -> ChunkEncoder {
        ChunkEncoder { plain, ..ChunkEncoder::default() }
    }

    /// The chunk's NBT.
    pub fn plain(&self) -> &[u8] {
        &self.plain
    }

    pub(super) fn clear(&mut self) {
        self.plain.clear();
        self.repeats.clear();
        self.forget_phrases();
    }

    /// Frees every key to stand for another phrase.
    pub(super) fn forget_phrases(&mut self) {
        self.phrases.clear();
    }

    /// Appends bytes that a chunk may hold many times. One `key` stands for one phrase.
    pub(super) fn push_phrase(&mut self, key: usize, phrase: &[u8]) {
        if self.phrases.len() <= key {
            self.phrases.resize(key + 64, 0);
        }
        let start = self.plain.len();
        self.plain.extend_from_slice(phrase);
        match std::mem::replace(&mut self.phrases[key], start) {
            0 => {}
            earlier => self.note_repeat(start, phrase.len(), start - earlier),
        }
    }

    /// Repeats are noted in order, and are at least 3 bytes long.
    pub(super) fn note_repeat(&mut self, start: usize, length: usize, distance: usize) {
        match self.repeats.last_mut() {
            Some(last) if last.start + last.length == start && last.distance == distance => {
                last.length += length
            }
            _ if distance <= MAX_DISTANCE => self.repeats.push(Repeat { start, length, distance }),
            _ => {}
        }
    }

    /// The chunk as a zlib stream.
    pub fn compress(&mut self) -> &[u8] {
        self.packed.clear();
        self.packed.extend(ZLIB_HEADER);
        let mut buffer = [0; ROOM + BitWriter::SLACK];
        if let Some(length) =
            self.code_repeats(BitWriter::new(&mut buffer)).filter(|length| *length <= ROOM)
        {
            self.packed.extend_from_slice(&buffer[..length]);
        } else {
            self.deflater.compress(&self.plain, 0, &mut self.packed);
            self.packed.extend(FINISH);
        }
        self.packed.extend(simd_adler32::adler32(&self.plain.as_slice()).to_be_bytes());
        &self.packed
    }

    /// Gives the number of bytes written, or `None` once the buffer is full.
    fn code_repeats(&self, mut bits: BitWriter) -> Option<usize> {
        const LAST_BLOCK_WITH_FIXED_CODES: Bits = Bits { value: 0b011, count: 3 };
        bits.put([LAST_BLOCK_WITH_FIXED_CODES])?;
        let mut coded = 0;
        for &Repeat { start, mut length, distance } in &self.repeats {
            bits.put_literals::<4>(&self.plain[coded..start], &SYMBOLS)?;
            coded = start + length;
            let distance = distance_code(distance);
            while length > MAX_MATCH {
                let part = MAX_MATCH.min(length - 3);
                bits.put([LENGTHS[part], distance])?;
                length -= part;
            }
            bits.put([LENGTHS[length], distance])?;
        }
        bits.put_literals::<4>(&self.plain[coded..], &SYMBOLS)?;
        bits.put([SYMBOLS[END_OF_BLOCK]])?;
        Some(bits.finish())
    }
}

/// Deflate's fixed codes for literals and lengths.
static SYMBOLS: [Bits; 286] = {
    let mut codes = [Bits { value: 0, count: 0 }; 286];
    let mut symbol = 0;
    while symbol < codes.len() {
        codes[symbol] = match symbol {
            0..144 => Bits::of_word(0x30 + symbol, 8),
            144..256 => Bits::of_word(0x190 + symbol - 144, 9),
            256..280 => Bits::of_word(symbol - 256, 7),
            _ => Bits::of_word(0xc0 + symbol - 280, 8),
        };
        symbol += 1;
    }
    codes
};

/// The code and the extra bits of each length.
static LENGTHS: [Bits; MAX_MATCH + 1] = {
    let mut codes = [SYMBOLS[285]; MAX_MATCH + 1];
    let mut past_three = 0_usize;
    while past_three + 3 < MAX_MATCH {
        let (number, extra) = bucket(past_three as u32, 2);
        codes[past_three + 3] = SYMBOLS[257 + number].then(Bits::new(past_three, extra));
        past_three += 1;
    }
    codes
};

fn distance_code(distance: usize) -> Bits {
    const WORDS: [u8; 30] = {
        let mut words = [0; 30];
        let mut symbol = 0;
        while symbol < words.len() {
            words[symbol] = Bits::of_word(symbol, 5).value as u8;
            symbol += 1;
        }
        words
    };
    let (number, extra) = bucket(distance as u32 - 1, 1);
    Bits { value: WORDS[number].into(), count: 5 }.then(Bits::new(distance - 1, extra))
}
