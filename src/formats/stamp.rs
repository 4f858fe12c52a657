//! The line in an output that names the release and the seed that made it.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::files::{STAMP_OPENING, STAMP_REACH};
use crate::seed::Seed;

const BEFORE_SEED: &str = " from seed ";

/// A line of plain ASCII that every output carries near its start, uncompressed: in a gzip header's
/// comment, say. A game or editor that saves a schematic again drops it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// `None` for an output that was not laid out, such as a picture of one room.
    pub seed: Option<Seed>,
}

impl Stamp {
    /// That of a plain file on the disk.
    pub(crate) fn of_file(path: &Path) -> Option<Stamp> {
        let mut head = Vec::new();
        File::open(path).ok()?.take(STAMP_REACH as u64).read_to_end(&mut head).ok()?;
        Stamp::find(&head)
    }

    /// The stamp near the start of a file's content, if it has one.
    pub fn find(file: &[u8]) -> Option<Stamp> {
        let head = &file[..file.len().min(STAMP_REACH)];
        let line = &head[memchr::memmem::find(head, STAMP_OPENING.as_bytes())?..];
        let line =
            line.split(|byte| !(byte.is_ascii_alphanumeric() || b" .%-_".contains(byte))).next()?;
        let seed = str::from_utf8(line)
            .ok()?
            .split_once(BEFORE_SEED)
            .and_then(|(_, rest)| rest.split(' ').next());
        Some(Stamp {
            seed: seed.map(|seed| Seed::new(&percent_decode(seed.as_bytes()).decode_utf8_lossy())),
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{STAMP_OPENING}{}", env!("CARGO_PKG_VERSION"))?;
        self.seed.iter().try_for_each(|seed| {
            write!(f, "{BEFORE_SEED}{}", utf8_percent_encode(seed.as_str(), NON_ALPHANUMERIC))
        })
    }
}
