//! SNBT, the notation in which commands spell NBT.
//!
//! The published parsers predate 1.21.5, which allowed lists of mixed types. Command generators now
//! write those for every styled name, so the notation is read here.

mod write;

use std::mem::discriminant;

use fastnbt::{ByteArray, IntArray, LongArray};

use super::nbt::{Compound, MAX_DEPTH, Value, compound};
pub use write::write;

/// Reads a compound, such as `{Health: 80f}`.
pub fn parse(text: &str) -> Result<Compound, String> {
    let mut reader = SnbtReader::new(text);
    let value = reader.value()?;
    reader.finish()?;
    match value {
        Value::Compound(fields) => Ok(fields),
        _ => Err("it must be wrapped in { and }".to_owned()),
    }
}

/// Makes a list that NBT can store. As the game does, it wraps the items of a list of mixed types
/// in compounds.
pub(crate) fn list_of(mut items: Vec<Value>) -> Value {
    if items.iter().any(|item| discriminant(item) != discriminant(&items[0])) {
        for item in items.iter_mut().filter(|item| !matches!(item, Value::Compound(_))) {
            *item = Value::Compound(compound([("", item.clone())]));
        }
    }
    Value::List(items)
}

/// A place in a text that holds SNBT values, perhaps among other things.
pub(crate) struct SnbtReader<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> SnbtReader<'a> {
    pub fn new(text: &'a str) -> SnbtReader<'a> {
        SnbtReader { text, rest: text, depth: 0 }
    }

    /// Steps over `mark` if it comes next.
    pub fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, mark: char) -> Result<(), String> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub fn finish(&mut self) -> Result<(), String> {
        self.rest = self.rest.trim_start();
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end")) }
    }

    /// The letters that come next and pass a test, of which there must be one.
    pub fn word(
        &mut self,
        what: &str,
        is_letter: impl Fn(char) -> bool,
    ) -> Result<&'a str, String> {
        self.rest = self.rest.trim_start();
        let (word, rest) = self
            .rest
            .split_at(self.rest.find(|letter| !is_letter(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        if word.is_empty() { Err(self.expected(what)) } else { Ok(word) }
    }

    /// Reads items that commas part, up to `closer`.
    pub fn items<T>(
        &mut self,
        closer: char,
        read: impl Fn(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep"));
        }
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(read(self)?);
            if !self.eat(',') && !self.rest.starts_with(closer) {
                let hint = if self.rest.starts_with(':') {
                    " (an id with a colon needs quotes)"
                } else {
                    ""
                };
                return Err(self.expected(&format!("`,` or `{closer}`")) + hint);
            }
        }
        self.depth -= 1;
        Ok(items)
    }

    pub fn value(&mut self) -> Result<Value, String> {
        if self.eat('{') {
            let fields = self.items('}', |reader| {
                let key = reader.key()?;
                reader.expect(':')?;
                Ok((key, reader.value()?))
            })?;
            return Ok(Value::Compound(fields.into_iter().collect()));
        }
        if self.eat('[') {
            return self.list();
        }
        match self.quoted()? {
            Some(text) => Ok(Value::String(text)),
            None => self.word("a value", is_bare).map(bare_value),
        }
    }

    fn key(&mut self) -> Result<String, String> {
        self.quoted()?.map_or_else(|| self.word("a key", is_bare).map(str::to_owned), Ok)
    }

    fn list(&mut self) -> Result<Value, String> {
        self.rest = self.rest.trim_start();
        let Some((kind @ ("B" | "I" | "L"), rest)) = self
            .rest
            .get(..2)
            .and_then(|head| head.strip_suffix(';').map(|kind| (kind, &self.rest[2..])))
        else {
            return self.items(']', Self::value).map(list_of);
        };
        self.rest = rest;
        Ok(match kind {
            "B" => Value::ByteArray(ByteArray::new(self.items(']', Self::whole)?)),
            "I" => Value::IntArray(IntArray::new(self.items(']', Self::whole)?)),
            _ => Value::LongArray(LongArray::new(self.items(']', Self::whole)?)),
        })
    }

    fn whole<T: TryFrom<i64>>(&mut self) -> Result<T, String> {
        let word = self.word("a whole number", is_bare)?;
        let number = match bare_value(word) {
            Value::Float(_) | Value::Double(_) => None,
            other => other.as_i64().and_then(|number| number.try_into().ok()),
        };
        number.ok_or_else(|| format!("`{word}` does not fit in its array"))
    }

    fn quoted(&mut self) -> Result<Option<String>, String> {
        let Some(quote) = ['"', '\''].into_iter().find(|quote| self.eat(*quote)) else {
            return Ok(None);
        };
        let mut text = String::new();
        loop {
            match self.next_letter() {
                None => return Err(self.expected(&format!("a closing {quote}"))),
                Some('\\') => text.push(
                    self.escaped().ok_or_else(|| self.expected("a known escape after `\\`"))?,
                ),
                Some(letter) if letter == quote => return Ok(Some(text)),
                Some(letter) => text.push(letter),
            }
        }
    }

    fn escaped(&mut self) -> Option<char> {
        let digits = match self.next_letter()? {
            letter @ ('\\' | '"' | '\'') => return Some(letter),
            'x' => 2,
            'u' => 4,
            'U' => 8,
            letter => {
                return "bfnrst"
                    .find(letter)
                    .and_then(|index| "\u{8}\u{c}\n\r \t".chars().nth(index));
            }
        };
        let (code, rest) = self.rest.split_at_checked(digits)?;
        self.rest = rest;
        char::from_u32(u32::from_str_radix(code, 16).ok()?)
    }

    fn next_letter(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|letter| self.rest = &self.rest[letter.len_utf8()..])
    }

    fn expected(&self, what: &str) -> String {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        format!("expected {what} at character {column}")
    }
}

fn is_bare(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-.+".contains(letter)
}

/// A word that is no number is a string.
fn bare_value(word: &str) -> Value {
    let (digits, suffix) = word.split_at(word.len() - 1);
    // Rust would take `inf` and `nan` for numbers.
    let is_numeric = word.starts_with(|first: char| !first.is_ascii_alphabetic());
    let number = match suffix {
        _ if word.eq_ignore_ascii_case("true") => Some(Value::Byte(1)),
        _ if word.eq_ignore_ascii_case("false") => Some(Value::Byte(0)),
        _ if !is_numeric => None,
        _ if let Some(hex) = word.strip_prefix("0x") => {
            i32::from_str_radix(hex, 16).ok().map(Value::Int)
        }
        "b" | "B" => digits.parse().ok().map(Value::Byte),
        "s" | "S" => digits.parse().ok().map(Value::Short),
        "l" | "L" => digits.parse().ok().map(Value::Long),
        "f" | "F" => digits.parse().ok().map(Value::Float),
        "d" | "D" => digits.parse().ok().map(Value::Double),
        _ if word.contains(['.', 'e', 'E']) => word.parse().ok().map(Value::Double),
        _ => word.parse().ok().map(Value::Int),
    };
    number
        .filter(|number| number.as_f64().is_some_and(f64::is_finite))
        .unwrap_or_else(|| word.into())
}
