//! Packs codes into bytes, lowest bit first, as deflate stores them.

/// Up to 32 bits, lowest first.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    pub value: u32,
    pub count: u32,
}

impl Bits {
    /// The lowest `count` bits of a number.
    pub const fn new(value: usize, count: u32) -> Bits {
        Bits { value: value as u32 & ((1 << count) - 1), count }
    }

    /// A Huffman code's word, which is stored highest bit first.
    pub const fn of_word(word: usize, count: u32) -> Bits {
        Bits { value: (word as u32).reverse_bits() >> (32 - count), count }
    }

    /// These bits, followed by `next`.
    pub const fn then(self, next: Bits) -> Bits {
        Bits { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

/// Writes into a buffer of fixed size. Its methods give `None` once fewer than [`BitWriter::SLACK`]
/// bytes are left.
pub struct BitWriter<'a> {
    buffer: &'a mut [u8],
    /// How many bytes are complete.
    length: usize,
    pending: u64,
    pending_count: u32,
}

impl<'a> BitWriter<'a> {
    /// Eight bytes are stored at a time, so a buffer needs this many more than it is to hold.
    pub const SLACK: usize = 8;

    pub fn new(buffer: &'a mut [u8]) -> BitWriter<'a> {
        BitWriter { buffer, length: 0, pending: 0, pending_count: 0 }
    }

    /// Takes up to 56 bits.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, codes: [Bits; N]) -> Option<()> {
        for code in codes {
            self.pending |= u64::from(code.value) << self.pending_count;
            self.pending_count += code.count;
        }
        self.buffer
            .get_mut(self.length..self.length + Self::SLACK)?
            .copy_from_slice(&self.pending.to_le_bytes());
        self.length += self.pending_count as usize / 8;
        self.pending >>= self.pending_count & !7;
        self.pending_count &= 7;
        Some(())
    }

    /// Writes the code of each byte, `N` at a time. Any `N` of the codes must fit in 56 bits.
    #[inline(always)]
    pub fn put_literals<const N: usize>(
        &mut self,
        literals: &[u8],
        codes: &[Bits; 286],
    ) -> Option<()> {
        let (groups, rest) = literals.as_chunks::<N>();
        groups.iter().try_for_each(|group| self.put(group.map(|byte| codes[usize::from(byte)])))?;
        rest.iter().try_for_each(|byte| self.put([codes[usize::from(*byte)]]))
    }

    /// Pads to a whole byte, and gives the number of bytes written.
    pub fn finish(self) -> usize {
        self.length + usize::from(self.pending_count > 0)
    }
}
