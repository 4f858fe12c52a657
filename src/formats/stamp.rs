//! The mark by which `dg` knows its own outputs.

use std::fmt;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::seed::Seed;

const OPENING: &str = "made by dg ";
const BEFORE_SEED: &str = " from seed ";

/// A line of plain ASCII that every output carries near its start, uncompressed: in a gzip header's comment, say.
/// A game or editor that saves the file again drops it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub seed: Option<Seed>,
}

impl Stamp {
    /// How many bytes into a file the stamp may lie.
    pub const REACH: usize = 1024;

    pub fn find(file: &[u8]) -> Option<Stamp> {
        let head = &file[..file.len().min(Stamp::REACH)];
        let line = &head[memchr::memmem::find(head, OPENING.as_bytes())?..];
        let line = line.split(|byte| !(byte.is_ascii_alphanumeric() || b" .%-_".contains(byte))).next()?;
        let seed = str::from_utf8(line).ok()?.split_once(BEFORE_SEED).and_then(|(_, rest)| rest.split(' ').next());
        Some(Stamp { seed: seed.map(|seed| Seed::new(&percent_decode(seed.as_bytes()).decode_utf8_lossy())) })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPENING}{}", env!("CARGO_PKG_VERSION"))?;
        self.seed
            .iter()
            .try_for_each(|seed| write!(f, "{BEFORE_SEED}{}", utf8_percent_encode(seed.as_str(), NON_ALPHANUMERIC)))
    }
}
