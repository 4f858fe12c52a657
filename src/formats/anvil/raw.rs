//! NBT left as the bytes that it is.
//!
//! An edited chunk must keep whatever a mod or a later game put in it, which a decoded value cannot
//! promise: Java's strings need not be Unicode. Stepping over a chunk's arrays is also far quicker
//! than decoding them.

use fastnbt::Tag;

use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::formats::nbt::{self, END, push_name};
use crate::geometry::Pos;
use crate::minecraft::nbt::{Compound, MAX_DEPTH};

/// The type and empty name with which a document starts.
pub const ROOT: [u8; 3] = [Tag::Compound as u8, 0, 0];

/// A value whose bytes are known to be well formed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawValue<'a> {
    tag: Tag,
    pub payload: &'a [u8],
}

/// A compound's fields, in their stored order.
#[derive(Clone, Default)]
pub struct RawCompound<'a>(Vec<(&'a [u8], RawValue<'a>)>);

impl<'a> RawValue<'a> {
    /// Takes one value from the front of `bytes`.
    fn take(tag: Tag, bytes: &mut &'a [u8], depth: usize) -> Option<RawValue<'a>> {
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
                let item = take_tag(bytes)?;
                let count = take_number::<4>(bytes)?;
                (0..count).try_for_each(|_| RawValue::take(item, bytes, depth + 1).map(drop))?;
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
        Some(RawValue { tag, payload: &start[..start.len() - bytes.len()] })
    }

    /// A compound's fields, or none.
    pub fn fields(self) -> impl Iterator<Item = (&'a [u8], RawValue<'a>)> {
        let mut rest = if self.tag == Tag::Compound { self.payload } else { &[] };
        std::iter::from_fn(move || take_field(&mut rest, 0))
    }

    pub fn record(self) -> RawCompound<'a> {
        RawCompound(self.fields().collect())
    }

    /// A list's items, or none.
    pub fn items(self) -> impl Iterator<Item = RawValue<'a>> {
        let (tag, mut rest) = match self.tag {
            Tag::List => (Tag::try_from(self.payload[0]).ok(), &self.payload[5..]),
            _ => (None, self.payload),
        };
        std::iter::from_fn(move || RawValue::take(tag?, &mut rest, 0))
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

impl<'a> RawCompound<'a> {
    /// The root of an uncompressed document.
    pub fn root(mut plain: &'a [u8]) -> Result<RawCompound<'a>, Diagnostic> {
        let mut read = || {
            take_tag(&mut plain).filter(|tag| *tag == Tag::Compound)?;
            RawValue::take(Tag::String, &mut plain, 0)?;
            let mut fields = Vec::new();
            while *plain.first()? != END {
                fields.push(take_field(&mut plain, 1)?);
            }
            Some(RawCompound(fields))
        };
        read().ok_or_else(|| damaged("its NBT is cut short or malformed"))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'a [u8], RawValue<'a>)> {
        self.0.iter().copied()
    }

    /// Of two fields with one name the later holds, as in the game.
    pub fn get(&self, name: &str) -> Option<RawValue<'a>> {
        self.0.iter().rfind(|(key, _)| *key == name.as_bytes()).map(|(_, value)| *value)
    }

    pub fn int(&self, name: &str) -> Option<i32> {
        self.get(name)?.int()
    }

    /// The compounds in a list.
    pub fn compounds(&self, name: &str) -> impl Iterator<Item = RawValue<'a>> + use<'a> {
        self.get(name).into_iter().flat_map(RawValue::items).filter(|item| item.is_compound())
    }

    /// The cell that a block entity or a pending tick belongs to.
    pub fn cell(&self) -> Option<Pos> {
        Some(Pos::new(self.int("x")?, self.int("y")?, self.int("z")?))
    }

    /// Appends the fields whose names `keep` accepts to a compound that is open.
    pub fn push_kept(&self, out: &mut Vec<u8>, keep: impl Fn(&[u8]) -> bool) {
        self.fields()
            .filter(|(name, _)| keep(name))
            .for_each(|(name, value)| push_field(out, name, value));
    }
}

pub fn push_field(out: &mut Vec<u8>, name: &[u8], value: RawValue) {
    out.push(value.tag as u8);
    out.extend((name.len() as u16).to_be_bytes());
    out.extend_from_slice(name);
    out.extend_from_slice(value.payload);
}

fn take_field<'a>(bytes: &mut &'a [u8], depth: usize) -> Option<(&'a [u8], RawValue<'a>)> {
    let tag = take_tag(bytes)?;
    let length = take_number::<2>(bytes)?;
    Some((bytes.split_off(..length)?, RawValue::take(tag, bytes, depth)?))
}

fn take_tag(bytes: &mut &[u8]) -> Option<Tag> {
    Tag::try_from(*bytes.split_off_first()?).ok()
}

fn take_number<const BYTES: usize>(bytes: &mut &[u8]) -> Option<usize> {
    Some(bytes.split_off(..BYTES)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
}

pub fn push_int(out: &mut Vec<u8>, name: &str, value: i32) {
    push_name(out, Tag::Int, name);
    out.extend(value.to_be_bytes());
}

/// Appends a string's payload. It is an id, and so is ASCII, which Java spells as everyone does.
pub fn push_text(out: &mut Vec<u8>, id: &str) {
    out.extend((id.len() as u16).to_be_bytes());
    out.extend_from_slice(id.as_bytes());
}

/// Appends a list whose items are encoded already.
pub fn push_list(
    out: &mut Vec<u8>,
    name: &str,
    tag: Tag,
    items: impl IntoIterator<Item = impl AsRef<[u8]>>,
) {
    let mut list = ListWriter::open(out, name, tag);
    items.into_iter().for_each(|item| list.item(out).extend_from_slice(item.as_ref()));
}

/// A list that is being appended to, whose length is not known beforehand.
pub struct ListWriter {
    count_at: usize,
    count: u32,
}

impl ListWriter {
    pub fn open(out: &mut Vec<u8>, name: &str, tag: Tag) -> ListWriter {
        push_name(out, Tag::List, name);
        ListWriter::unnamed(out, tag)
    }

    /// One that is an item of another.
    pub fn unnamed(out: &mut Vec<u8>, tag: Tag) -> ListWriter {
        out.extend([tag as u8, 0, 0, 0, 0]);
        ListWriter { count_at: out.len() - 4, count: 0 }
    }

    /// Counts one more item, which the caller appends.
    pub fn item<'a>(&mut self, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
        self.count += 1;
        out[self.count_at..][..4].copy_from_slice(&self.count.to_be_bytes());
        out
    }
}
