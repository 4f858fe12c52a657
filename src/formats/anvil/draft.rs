//! A chunk's NBT as it is written, and its zlib stream.
//!
//! A chunk takes whole sectors, so packing it tighter than one gains nothing. Its writer already knows which palette
//! entries and rows it has written before, and coding those repeats with deflate's fixed codes (RFC 1951, section
//! 3.2.6) nearly always suffices. Only a chunk that still overflows pays for a search.

use super::region::{CHUNK_HEADER, SECTOR};
use crate::formats::deflate::{Deflater, FINISH, bucket};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const MAX_LENGTH: usize = 258;
const MAX_DISTANCE: usize = 32_768;
const END_OF_BLOCK: usize = 256;
/// What a sector has room for, between zlib's header and its checksum.
const ROOM: usize = SECTOR - CHUNK_HEADER - ZLIB_HEADER.len() - 4;

/// Holds buffers between chunks.
#[derive(Default)]
pub struct Draft {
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

impl Draft {
    /// One that holds a chunk as it is.
    pub fn of(plain: Vec<u8>) -> Draft {
        Draft { plain, ..Draft::default() }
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
            Some(last) if last.start + last.length == start && last.distance == distance => last.length += length,
            _ if distance <= MAX_DISTANCE => self.repeats.push(Repeat { start, length, distance }),
            _ => {}
        }
    }

    /// The chunk as a zlib stream.
    pub fn compress(&mut self) -> &[u8] {
        self.packed.clear();
        self.packed.extend(ZLIB_HEADER);
        let mut bits = BitWriter { bytes: [0; ROOM + 8], length: 0, pending: 0, count: 0 };
        if self.code_repeats(&mut bits).is_some() {
            self.packed.extend_from_slice(&bits.bytes[..bits.length]);
        } else {
            self.deflater.compress(&self.plain, 0, &mut self.packed);
            self.packed.extend(FINISH);
        }
        self.packed.extend(simd_adler32::adler32(&self.plain.as_slice()).to_be_bytes());
        &self.packed
    }

    /// `None` once it overflows the sector.
    fn code_repeats(&self, bits: &mut BitWriter) -> Option<()> {
        const LAST_BLOCK_WITH_FIXED_CODES: Code = Code { value: 0b011, count: 3 };
        bits.put([LAST_BLOCK_WITH_FIXED_CODES])?;
        let mut coded = 0;
        for &Repeat { start, mut length, distance } in &self.repeats {
            bits.put_literals(&self.plain[coded..start])?;
            coded = start + length;
            let distance = distance_code(distance);
            while length > MAX_LENGTH {
                let part = MAX_LENGTH.min(length - 3);
                bits.put([LENGTHS[part], distance])?;
                length -= part;
            }
            bits.put([LENGTHS[length], distance])?;
        }
        bits.put_literals(&self.plain[coded..])?;
        let padding = Code { value: 0, count: 7 };
        bits.put([SYMBOLS[END_OF_BLOCK], padding]).filter(|()| bits.length <= ROOM)
    }
}

/// Some bits, lowest first.
#[derive(Clone, Copy)]
struct Code {
    value: u32,
    count: u32,
}

impl Code {
    const fn of_word(word: usize, count: u32) -> Code {
        Code { value: (word as u32).reverse_bits() >> (32 - count), count }
    }

    /// Adds the lowest bits of `extra`.
    const fn then(self, extra: usize, count: u32) -> Code {
        Code { value: self.value | (extra as u32 & ((1 << count) - 1)) << self.count, count: self.count + count }
    }
}

static SYMBOLS: [Code; 286] = {
    let (mut codes, mut symbol) = ([Code { value: 0, count: 0 }; 286], 0);
    while symbol < codes.len() {
        codes[symbol] = match symbol {
            0..144 => Code::of_word(0x30 + symbol, 8),
            144..256 => Code::of_word(0x190 + symbol - 144, 9),
            256..280 => Code::of_word(symbol - 256, 7),
            _ => Code::of_word(0xc0 + symbol - 280, 8),
        };
        symbol += 1;
    }
    codes
};

static LENGTHS: [Code; MAX_LENGTH + 1] = {
    let (mut codes, mut past_three) = ([SYMBOLS[285]; MAX_LENGTH + 1], 0_usize);
    while past_three + 3 < MAX_LENGTH {
        let (number, extra) = bucket(past_three as u32, 2);
        codes[past_three + 3] = SYMBOLS[257 + number].then(past_three, extra);
        past_three += 1;
    }
    codes
};

fn distance_code(distance: usize) -> Code {
    const WORDS: [u8; 30] = {
        let (mut words, mut symbol) = ([0; 30], 0);
        while symbol < words.len() {
            words[symbol] = Code::of_word(symbol, 5).value as u8;
            symbol += 1;
        }
        words
    };
    let (number, extra) = bucket(distance as u32 - 1, 1);
    Code { value: WORDS[number].into(), count: 5 }.then(distance - 1, extra)
}

struct BitWriter {
    bytes: [u8; ROOM + 8],
    length: usize,
    pending: u64,
    count: u32,
}

impl BitWriter {
    /// Takes up to 56 bits.
    #[inline(always)]
    fn put<const N: usize>(&mut self, codes: [Code; N]) -> Option<()> {
        for code in codes {
            self.pending |= u64::from(code.value) << self.count;
            self.count += code.count;
        }
        self.bytes.get_mut(self.length..self.length + 8)?.copy_from_slice(&self.pending.to_le_bytes());
        self.length += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count &= 7;
        Some(())
    }

    #[inline(always)]
    fn put_literals(&mut self, literals: &[u8]) -> Option<()> {
        let (fours, rest) = literals.as_chunks::<4>();
        fours.iter().try_for_each(|four| self.put(four.map(|byte| SYMBOLS[usize::from(byte)])))?;
        rest.iter().try_for_each(|byte| self.put([SYMBOLS[usize::from(*byte)]]))
    }
}
