//! The kinds of file that `dg` writes, and the mark by which it knows that nobody has changed one
//! since.
//!
//! A mark shows the kind too, so that a report never replaces a floor plan of the same name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

/// How the line that names the release and the seed of an output begins.
pub const STAMP_OPENING: &str = "made by dg ";
/// How many bytes into a file that line may lie.
pub const STAMP_REACH: usize = 1024;

const DOORS_HEADING: &str =
    "# Found by `dg doors detect`, which leaves this file alone once you change it. Checksum: ";

/// What a file holds. The numbers seed the checksums in stored files, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Plan = 0,
    /// A Sponge, Litematica or structure file.
    Schematic = 1,
    Picture = 2,
    FloorPlan = 3,
    Schema = 4,
    /// A manifest of detected doors.
    Doors = 5,
    /// A simulation's HTML page.
    Report = 6,
    /// A simulation's JSON document, or a shard of it.
    Results = 7,
    RunTable = 8,
    EventLog = 9,
    WinCounts = 10,
}

/// Where a kind of file shows that it is unchanged.
enum Mark {
    /// A stamp in the gzip header, which a program that saves the file writes anew.
    GzipComment,
    /// A stamp, followed by nothing but pixels from our own encoder. Image editors keep the stamp.
    PngLayout,
    /// A checksum of the rest, in a comment on the first line.
    Heading,
    /// A checksum of what comes before it, between these two texts.
    Ending(&'static str, &'static str),
    /// A checksum in the last digits of the time of modification, for data in which other programs
    /// expect nothing else.
    ModifiedTime,
}

impl FileKind {
    fn mark(self) -> Mark {
        match self {
            FileKind::Schematic => Mark::GzipComment,
            FileKind::Picture => Mark::PngLayout,
            FileKind::Doors => Mark::Heading,
            FileKind::Plan => Mark::Ending("  \"checksum\": \"", "\"\n}\n"),
            FileKind::Schema => Mark::Ending("  \"$comment\": \"checksum ", "\"\n}\n"),
            FileKind::FloorPlan | FileKind::Report => Mark::Ending("\n<!-- checksum ", " -->\n"),
            FileKind::Results | FileKind::RunTable | FileKind::EventLog | FileKind::WinCounts => {
                Mark::ModifiedTime
            }
        }
    }

    /// Adds the checksum to the text of a kind that holds one. JSON is given without its closing
    /// brace, and ends with a comma and a line break.
    pub fn with_checksum(self, body: String) -> String {
        let line = self.checksum_line(body.as_bytes());
        if matches!(self.mark(), Mark::Heading) { line + &body } else { body + &line }
    }

    /// Whether content is exactly what [`FileKind::with_checksum`] gave.
    pub fn has_checksum(self, content: &[u8]) -> bool {
        let length = self.checksum_line(b"").len();
        let Some(body_length) = content.len().checked_sub(length) else { return false };
        match self.mark() {
            Mark::Heading => content.starts_with(self.checksum_line(&content[length..]).as_bytes()),
            Mark::Ending(..) => {
                content.ends_with(self.checksum_line(&content[..body_length]).as_bytes())
            }
            _ => false,
        }
    }

    fn checksum_line(self, body: &[u8]) -> String {
        match self.mark() {
            Mark::Heading => format!("{DOORS_HEADING}{:08x}\n", xxh3_64(body) as u32),
            Mark::Ending(before, after) => {
                format!("{before}{:016x}{after}", xxh3_64_with_seed(body, self as u64))
            }
            _ => String::new(),
        }
    }

    /// Marks a finished file of a kind whose content has no room for a mark.
    pub(super) fn mark_time(self, file: &File) -> io::Result<()> {
        if matches!(self.mark(), Mark::ModifiedTime) {
            // Where the time cannot be set, the file is still good. Replacing it will take --force.
            let _ = file.set_modified(self.marked_time(file)?);
        }
        Ok(())
    }

    /// The latest time, no later than the file's own, whose last 10 ms spell the checksum. Windows
    /// counts in 100 ns.
    fn marked_time(self, mut file: &File) -> io::Result<SystemTime> {
        const PERIOD: u64 = 10_000_000;
        let mut hasher = Xxh3::with_seed(self as u64);
        let mut buffer = vec![0; 1 << 16];
        file.rewind()?;
        while let length @ 1.. = file.read(&mut buffer)? {
            hasher.update(&buffer[..length]);
        }
        let wanted = hasher.digest() % PERIOD / 100 * 100;
        let modified = file.metadata()?.modified()?;
        let digits = u64::from(
            modified.duration_since(UNIX_EPOCH).map_err(io::Error::other)?.subsec_nanos(),
        );
        Ok(modified - Duration::from_nanos((digits + PERIOD - wanted) % PERIOD))
    }

    /// Whether `dg` wrote a file as this kind, and nobody has changed it since.
    pub(super) fn is_unchanged(self, path: &Path) -> io::Result<bool> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        let mut read = |limit: u64| (&file).take(limit).read_to_end(&mut bytes);
        Ok(match self.mark() {
            Mark::GzipComment => {
                read(STAMP_REACH as u64)?;
                bytes.starts_with(b"\x1f\x8b") && bytes.get(10..).is_some_and(is_stamp)
            }
            Mark::PngLayout => is_own_png(&mut file)?,
            Mark::Heading | Mark::Ending(..) => {
                read(u64::MAX)?;
                self.has_checksum(&bytes)
            }
            Mark::ModifiedTime => self.marked_time(&file)? == file.metadata()?.modified()?,
        })
    }
}

fn is_stamp(text: &[u8]) -> bool {
    text.starts_with(STAMP_OPENING.as_bytes())
}

/// Whether the chunks are the header, the stamp, one of pixels and the end, with nothing after
/// them.
fn is_own_png(file: &mut File) -> io::Result<bool> {
    const AFTER_HEADER: u64 = 33;
    /// A chunk's length, name and CRC.
    const FRAME: u64 = 12;
    /// The `png` crate's fast compression always opens with one Huffman table, which no editor
    /// uses.
    const PIXELS: &[u8] = b"IDAT\x78\x01\xed\xc0\x03";
    const TEXT: &[u8] = b"tEXtSoftware\0";
    let length = file.metadata()?.len();
    let mut chunk_at = |start: u64| -> io::Result<([u8; 32], u64)> {
        let mut size = [0; 4];
        let mut opening = [0; 32];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut size)?;
        file.read_exact(&mut opening)?;
        Ok((opening, start + FRAME + u64::from(u32::from_be_bytes(size))))
    };
    let (text, after_text) = chunk_at(AFTER_HEADER)?;
    let (pixels, after_pixels) = chunk_at(after_text)?;
    Ok(text.strip_prefix(TEXT).is_some_and(is_stamp)
        && pixels.starts_with(PIXELS)
        && after_pixels + FRAME == length)
}
