//! NBT left as the bytes that it is.
//!
//! An edited chunk must keep whatever a mod or a later game put in it, which a decoded value cannot promise: Java's
//! strings need not be Unicode. Stepping over a chunk's arrays is also far quicker than decoding them.

use fastnbt::Tag;

use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::formats::nbt::{self, END};
use crate::minecraft::nbt::{Compound, MAX_DEPTH};

/// The type and empty name with which a document starts.
pub const ROOT: [u8; 3] = [Tag::Compound as u8, 0, 0];

/// A value whose bytes are known to be well formed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raw<'a> {
    tag: Tag,
    pub payload: &'a [u8],
}

/// A compound's fields, in their stored order.
#[derive(Clone, Default)]
pub struct Record<'a>(Vec<(&'a [u8], Raw<'a>)>);

impl<'a> Raw<'a> {
    /// Takes one value from the front of `bytes`.
    fn take(tag: Tag, bytes: &mut &'a [u8], depth: usize) -> Option<Raw<'a>> {
        let start = *bytes;
        let skipped = match tag {
            Tag::End => return None,
            _ if depth > MAX_DEPTH => return None,
            Tag::Byte => 1,
            Tag::Short => 2,
            Tag::Int | Tag::Float => 4,
            Tag::Long | Tag::Double => 8,
            Tag::String => take_number::<2>(bytes)?,
            Tag::ByteArray => take_number::<4>(bytes)?,
            Tag::IntArray => take_number::<4>(bytes)?.checked_mul(4)?,
            Tag::LongArray => take_number::<4>(bytes)?.checked_mul(8)?,
            Tag::List => {
                let (item, count) = (take_tag(bytes)?, take_number::<4>(bytes)?);
                (0..count).try_for_each(|_| Raw::take(item, bytes, depth + 1).map(drop))?;
                0
            }
            Tag::Compound => {
                while *bytes.first()? != END {
                    take_field(bytes, depth + 1)?;
                }
                1
            }
        };
        bytes.split_off(..skipped)?;
        Some(Raw { tag, payload: &start[..start.len() - bytes.len()] })
    }

    /// A compound's fields, or none.
    pub fn fields(self) -> impl Iterator<Item = (&'a [u8], Raw<'a>)> {
        let mut rest = if self.tag == Tag::Compound { self.payload } else { &[] };
        std::iter::from_fn(move || take_field(&mut rest, 0))
    }

    pub fn record(self) -> Record<'a> {
        Record(self.fields().collect())
    }

    /// A list's items, or none.
    pub fn items(self) -> impl Iterator<Item = Raw<'a>> {
        let (tag, mut rest) = match self.tag {
            Tag::List => (Tag::try_from(self.payload[0]).ok(), &self.payload[5..]),
            _ => (None, self.payload),
        };
        std::iter::from_fn(move || Raw::take(tag?, &mut rest, 0))
    }

    pub fn is_compound(self) -> bool {
        self.tag == Tag::Compound
    }

    pub fn int(self) -> Option<i32> {
        match (self.tag, self.payload) {
            (Tag::Byte, &[byte]) => Some((byte as i8).into()),
            (Tag::Short, &[high, low]) => Some(i16::from_be_bytes([high, low]).into()),
            (Tag::Int, bytes) => bytes.try_into().ok().map(i32::from_be_bytes),
            _ => None,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        (self.tag == Tag::String).then(|| str::from_utf8(&self.payload[2..]).ok())?
    }

    /// The bytes of an array of the given type, or none.
    pub fn array(self, tag: Tag) -> &'a [u8] {
        if self.tag == tag { &self.payload[4..] } else { &[] }
    }

    pub fn decode(self) -> Result<Compound, Diagnostic> {
        nbt::decode(&[&ROOT, self.payload].concat())
    }
}

impl<'a> Record<'a> {
    /// The root of an uncompressed document.
    pub fn root(mut plain: &'a [u8]) -> Result<Record<'a>, Diagnostic> {
        let mut read = || {
            take_tag(&mut plain).filter(|tag| *tag == Tag::Compound)?;
            Raw::take(Tag::String, &mut plain, 0)?;
            let mut fields = Vec::new();
            while *plain.first()? != END {
                fields.push(take_field(&mut plain, 1)?);
            }
            Some(Record(fields))
        };
        read().ok_or_else(|| damaged("its NBT is cut short or malformed"))
    }

    /// Of two fields with one name the later holds, as in the game.
    pub fn get(&self, name: &str) -> Option<Raw<'a>> {
        self.0.iter().rfind(|(key, _)| *key == name.as_bytes()).map(|(_, value)| *value)
    }

    pub fn int(&self, name: &str) -> Option<i32> {
        self.get(name)?.int()
    }

    /// The compounds in a list.
    pub fn compounds(&self, name: &str) -> impl Iterator<Item = Raw<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(Raw::items).filter(|item| item.is_compound())
    }
}

fn take_field<'a>(bytes: &mut &'a [u8], depth: usize) -> Option<(&'a [u8], Raw<'a>)> {
    let (tag, length) = (take_tag(bytes)?, take_number::<2>(bytes)?);
    Some((bytes.split_off(..length)?, Raw::take(tag, bytes, depth)?))
}

fn take_tag(bytes: &mut &[u8]) -> Option<Tag> {
    Tag::try_from(*bytes.split_off_first()?).ok()
}

fn take_number<const BYTES: usize>(bytes: &mut &[u8]) -> Option<usize> {
    Some(bytes.split_off(..BYTES)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
}
