//! The seeds of a batch, and the file names that they give.

use std::fmt;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::files::source::Source;
use crate::seed::Seed;

const UNSAFE_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
/// File systems allow 255 bytes.
const MAX_STEM: usize = 200;

/// The seeds of a batch, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seeds {
    /// Both ends are included.
    Range(i64, i64),
    /// No seed is in it twice.
    List(Vec<Seed>),
}

impl Seeds {
    /// Reads `A..B`, or one integer. `None` if the text is neither.
    pub fn parse_range(text: &str) -> Option<Result<Seeds, String>> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let first: i64 = first.trim().parse().ok()?;
        let last = last.trim_start_matches('=').trim().parse().ok()?;
        Some(match first.abs_diff(last) {
            _ if first > last => Err(format!("the range runs backwards; write {last}..{first}")),
            u64::MAX => Err("the range is too long".to_owned()),
            _ => Ok(Seeds::Range(first, last)),
        })
    }

    /// Reads a file with a seed on each line. Blank lines, and lines that begin with `# `, are
    /// passed over.
    pub fn read(file: &Path) -> Result<Seeds, Diagnostic> {
        let text = Source::Disk.read_text(file).map_err(|fault| {
            fault.help("give a range, such as 1..100, or a file with a seed on each line")
        })?;
        let lines = text
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("# "));
        // A spreadsheet puts quotes around some cells.
        let seeds = lines.map(|line| {
            Seed::new(
                line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line),
            )
        });
        let mut seen = rustc_hash::FxHashSet::default();
        match Vec::from_iter(seeds.filter(|seed| seen.insert(seed.clone()))) {
            none if none.is_empty() => Err(Diagnostic::error("this file has no seeds")
                .in_file(file)
                .help("put one on each line")),
            seeds => Ok(Seeds::List(seeds)),
        }
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        match self {
            Seeds::Range(first, last) => first.abs_diff(*last) + 1,
            Seeds::List(seeds) => seeds.len() as u64,
        }
    }

    /// The seed at an index, which must be below the count.
    pub(super) fn get(&self, index: u64) -> Seed {
        match self {
            Seeds::Range(first, _) => Seed::from(first.wrapping_add_unsigned(index)),
            Seeds::List(seeds) => seeds[index as usize].clone(),
        }
    }

    /// The inverse of [`Seeds::get`].
    pub(super) fn indexer(&self) -> impl Fn(&Seed) -> Option<u64> + Sync {
        let listed = if let Seeds::List(seeds) = self { &seeds[..] } else { &[] };
        let listed: FxHashMap<&Seed, u64> = listed.iter().zip(0..).collect();
        move |seed| match *self {
            Seeds::Range(first, last) => seed
                .as_str()
                .parse::<i64>()
                .ok()
                .filter(|seed| (first..=last).contains(seed))
                .map(|seed| seed.abs_diff(first)),
            Seeds::List(_) => listed.get(seed).copied(),
        }
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Seeds::Range(first, last) => write!(f, "{first}..{last}"),
            Seeds::List(seeds) => write!(f, "a list of {}", seeds.len()),
        }
    }
}

/// A seed as a file name with no extension. It has no dot and no separator, so it stays inside its
/// folder.
pub fn stem(seed: &Seed) -> String {
    let mut stem = utf8_percent_encode(seed.as_str(), UNSAFE_IN_NAMES).to_string();
    let lower = stem.to_ascii_lowercase();
    let is_port = lower.len() == 4
        && (lower.starts_with("com") || lower.starts_with("lpt"))
        && lower.as_bytes()[3].is_ascii_digit();
    // Windows keeps some names for devices.
    if stem.len() > MAX_STEM
        || is_port
        || ["", "con", "prn", "aux", "nul"].contains(&lower.as_str())
    {
        stem.truncate(MAX_STEM - 17);
        stem += &format!("~{:016x}", xxhash_rust::xxh3::xxh3_64(seed.as_str().as_bytes()));
    }
    stem
}
