//! What the JSON files that users store have in common.

use std::path::Path;

use serde::{Deserialize, Deserializer};

use crate::diagnostic::Diagnostic;

/// A number that is read by [`whole`].
#[derive(Deserialize)]
pub struct Whole(#[serde(deserialize_with = "whole")] pub i32);

/// Reads a whole number as people and programs write it: `3`, `3.0` or `"3"`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let whole = number
        .filter(|number| number.fract() == 0.0)
        .and_then(|number| T::try_from(number as i64).ok());
    whole.ok_or_else(|| serde::de::Error::custom(format!("{value} is not a whole number in range")))
}

/// The same for a count that may be `null`.
pub fn whole_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    #[derive(Deserialize)]
    struct Count(#[serde(deserialize_with = "whole")] u32);
    Ok(Option::<Count>::deserialize(deserializer)?.map(|count| count.0))
}

/// Refuses a file whose `format` is past the one that this release knows, before its other fields
/// are misread.
pub fn check_format(path: &Path, text: &str, known: u32) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(deserialize_with = "whole")]
        format: u32,
    }
    match serde_json::from_str(text) {
        Ok(Header { format }) if format > known => {
            let message = format!("this file has format {format}, and comes from a newer `dg`");
            Err(Diagnostic::error(message)
                .in_file(path)
                .help("install that release or a later one"))
        }
        _ => Ok(()),
    }
}
