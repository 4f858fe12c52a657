//! Seeds, and the random streams that derive from them.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The generator behind every random choice: xoshiro256++, which is the same on every platform.
pub type Stream = rand_xoshiro::Xoshiro256PlusPlus;

/// An integer or any text. Integers are equal however they are written: `007` is 7.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "serde_json::Value", into = "String")]
pub struct Seed {
    text: String,
    hash: u64,
}

impl Seed {
    /// From what a user typed.
    pub fn new(text: &str) -> Seed {
        let text = text
            .trim()
            .parse::<i128>()
            .map_or_else(|_| text.to_owned(), |number| number.to_string());
        Seed { hash: xxh3_64_with_seed(text.as_bytes(), 0), text }
    }

    /// A fresh seed that is short enough to type again.
    pub fn random() -> anyhow::Result<Seed> {
        let number = getrandom::u32()
            .map_err(|error| anyhow::anyhow!("cannot pick a seed ({error}); give --seed"))?;
        Ok(Seed::from(i64::from(number)))
    }

    /// The seed as it is shown and stored.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// A stream of its own for one purpose, so that a change to one kind of roll never moves
    /// another.
    pub fn stream(&self, purpose: &str) -> Stream {
        self.nth_stream(purpose, 0)
    }

    /// One of many independent streams for a purpose: a run, an attempt or a chest.
    pub fn nth_stream(&self, purpose: &str, index: u64) -> Stream {
        let purpose = xxh3_64_with_seed(purpose.as_bytes(), self.hash);
        Stream::seed_from_u64(xxh3_64_with_seed(&index.to_le_bytes(), purpose))
    }
}

impl From<i64> for Seed {
    fn from(number: i64) -> Seed {
        Seed::new(&number.to_string())
    }
}

impl From<serde_json::Value> for Seed {
    fn from(value: serde_json::Value) -> Seed {
        value.as_str().map_or_else(|| Seed::new(&value.to_string()), Seed::new)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.text
    }
}

impl FromStr for Seed {
    type Err = Infallible;
    fn from_str(text: &str) -> Result<Seed, Infallible> {
        Ok(Seed::new(text))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
