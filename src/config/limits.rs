//! Refuses the texts that would cost the parser time or memory out of all proportion to their
//! length.

use std::cell::Cell;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// The parser looks at every open bracket for each token, and checks the depth only after the last.
const MAX_OPEN_BRACKETS: usize = 1024;
/// What aliases may add to a document.
const MAX_REPEATED_BYTES: usize = 8 << 20;
/// What a value counts for, beside its text.
const VALUE_BYTES: usize = 8;

pub(super) fn check(text: &str) -> serde_yaml::Result<()> {
    let still_open = |open: usize, byte| match byte {
        b'[' | b'{' => Some(open + 1).filter(|open| *open <= MAX_OPEN_BRACKETS),
        b']' | b'}' => Some(open.saturating_sub(1)),
        _ => Some(open),
    };
    if text.bytes().try_fold(0, still_open).is_none() {
        return Err(Error::custom(format!(
            "it has more than the limit of {MAX_OPEN_BRACKETS} open brackets"
        )));
    }
    if !(text.contains('&') && text.contains('*')) {
        return Ok(());
    }
    // Without aliases, no byte of the text comes to more than one value.
    let allowance = Cell::new(text.len() * (VALUE_BYTES + 1) + MAX_REPEATED_BYTES);
    AliasCounter(&allowance).deserialize(serde_yaml::Deserializer::from_str(text))
}

/// Follows every alias without keeping anything, until its allowance is spent.
#[derive(Clone, Copy)]
struct AliasCounter<'a>(&'a Cell<usize>);

impl AliasCounter<'_> {
    fn spend<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(
            self.0
                .get()
                .checked_sub(bytes)
                .ok_or_else(|| E::custom("repetition limit exceeded"))?,
        );
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for AliasCounter<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.spend(VALUE_BYTES).and_then(|()| deserializer.deserialize_any(self))
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for AliasCounter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number of at most 64 bits")
    }

    accept!(
        visit_none(),
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64)
    );

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        tagged.variant_seed(self)?.1.newtype_variant_seed(self)
    }
}
