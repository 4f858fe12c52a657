//! NBT to and from bytes, within limits that keep a hostile file from exhausting the stack or the
//! memory.

use std::cell::Cell;
use std::io::{Read, Write};

use flate2::bufread::MultiGzDecoder;
use serde::Serialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::deflate::{self, Deflater};
use super::{Stamp, damaged};
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::{Compound, MAX_DEPTH};

const MAX_BYTES: u64 = 256 << 20;
/// Each name counts as one.
const MAX_TAGS: usize = 16_000_000;
/// A compound, or an array, takes far more memory than any other tag.
const MAX_COMPOUNDS: usize = 2_500_000;
const SPLIT: &str = "save it as several smaller files";

/// The byte that ends a compound.
pub const END: u8 = 0;

/// Reads a file's root compound, gzipped or not.
pub fn decode_file(bytes: &[u8]) -> Result<Compound, Diagnostic> {
    match bytes {
        [0x1f, 0x8b, ..] => decode(&unpack(MultiGzDecoder::new(bytes))?),
        [10, ..] => decode(bytes),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err(Diagnostic::error("this is a Git LFS pointer, not the file itself")
                .help("run `git lfs pull`"))
        }
        _ => Err(Diagnostic::error("this is not a Java Edition schematic or NBT file")
            .help("save it with WorldEdit's `//schem save`")),
    }
}

/// Reads a decompressor to its end.
pub fn unpack(decompressor: impl Read) -> Result<Vec<u8>, Diagnostic> {
    let mut plain = Vec::with_capacity(1 << 14);
    if decompressor.take(MAX_BYTES + 1).read_to_end(&mut plain).map_err(damaged)? as u64 > MAX_BYTES
    {
        let message =
            format!("this file unpacks to more than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Diagnostic::error(message).help(SPLIT));
    }
    Ok(plain)
}

/// Reads uncompressed NBT as a [`Compound`], or as any type that describes the part of it that is
/// wanted.
pub fn decode<'a, T: serde::Deserialize<'a>>(plain: &'a [u8]) -> Result<T, Diagnostic> {
    // The library's own limit on an array is below ours on cells.
    let options = || fastnbt::DeOpts::new().max_seq_len(MAX_BYTES as usize);
    let mut reader = fastnbt::de::Deserializer::from_bytes(plain, options());
    let scanner = NbtScanner { depth: 0, tags: &Cell::new(0), compounds: &Cell::new(0) };
    reader
        .deserialize_map(scanner)
        .and_then(|()| fastnbt::from_bytes_with_opts(plain, options()))
        .map_err(|error| {
            if scanner.tags.get() > MAX_TAGS || scanner.compounds.get() > MAX_COMPOUNDS {
                return Diagnostic::error(format!("this file is too large: {error}")).help(SPLIT);
            }
            // Some of the library's messages quote all the bytes at fault.
            damaged(error.to_string().chars().take(120).collect::<String>())
        })
}

/// Writes a value as a gzipped file with an unnamed root.
pub fn write_file(
    root: &impl Serialize,
    stamp: &Stamp,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    Ok(deflate::write_gzip([&Deflater::default().piece(&fastnbt::to_bytes(root)?, 0)], stamp, out)?)
}

/// Appends a value's fields to a compound that is open. With the two functions below, it lets a
/// writer splice ready-made or streamed parts into a document.
pub fn push_fields(out: &mut Vec<u8>, fields: &impl Serialize) -> anyhow::Result<()> {
    const ROOT_HEADER: usize = 3;
    let whole = fastnbt::to_bytes(fields)?;
    out.extend_from_slice(&whole[ROOT_HEADER..whole.len() - 1]);
    Ok(())
}

/// Starts a named tag, whose payload the caller appends.
pub fn push_name(out: &mut Vec<u8>, tag: fastnbt::Tag, name: &str) {
    out.push(tag as u8);
    out.extend((name.len() as u16).to_be_bytes());
    out.extend(name.bytes());
}

/// Starts an array of `length` items.
pub fn push_array_name(out: &mut Vec<u8>, tag: fastnbt::Tag, name: &str, length: u32) {
    push_name(out, tag, name);
    out.extend(length.to_be_bytes());
}

/// Walks a document without keeping any of it.
#[derive(Clone, Copy)]
struct NbtScanner<'a> {
    depth: usize,
    tags: &'a Cell<usize>,
    compounds: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for NbtScanner<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(D::Error::custom(format!("it nests deeper than the limit of {MAX_DEPTH}")));
        }
        if self.tags.replace(self.tags.get() + 1) >= MAX_TAGS {
            return Err(D::Error::custom(format!(
                "it has more than the limit of {MAX_TAGS} tags and names"
            )));
        }
        deserializer.deserialize_any(NbtScanner { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for NbtScanner<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("NBT")
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if self.compounds.replace(self.compounds.get() + 1) >= MAX_COMPOUNDS {
            return Err(A::Error::custom(format!(
                "it has more than the limit of {MAX_COMPOUNDS} compounds"
            )));
        }
        while entries.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }
}
