//! Data versions, and the releases that they stand for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The number with which the game marks what it saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DataVersion(#[serde(deserialize_with = "crate::json::whole")] pub i32);

/// Each series, with the data versions of its .0, .1, .2 and so on.
const SERIES: &[(&str, &[i32])] = &[
    ("1.13", &[1519, 1628, 1631]),
    ("1.14", &[1952, 1957, 1963, 1968, 1976]),
    ("1.15", &[2225, 2227, 2230]),
    ("1.16", &[2566, 2567, 2578, 2580, 2584, 2586]),
    ("1.17", &[2724, 2730]),
    ("1.18", &[2860, 2865, 2975]),
    ("1.19", &[3105, 3117, 3120, 3218, 3337]),
    ("1.20", &[3463, 3465, 3578, 3698, 3700, 3837, 3839]),
    ("1.21", &[3953, 3955, 4080, 4082, 4189, 4325, 4435, 4438, 4440, 4554, 4556, 4671]),
    ("26.1", &[4786, 4788, 4790]),
    ("26.2", &[4903]),
    ("26.3", &[5023]),
];

impl DataVersion {
    /// Stands for the version of a file that states none.
    pub const UNSTATED: DataVersion = DataVersion(0);
    /// The first release in which blocks have names and properties.
    pub const V1_13: DataVersion = DataVersion(1519);
    /// The last release of 1.13, for which the first Sponge files were written.
    pub const V1_13_2: DataVersion = DataVersion(1631);
    /// The release in which `stone_slab` became another block.
    pub const V1_14: DataVersion = DataVersion(1952);
    /// The oldest release for which worlds are written.
    pub const V1_18: DataVersion = DataVersion(2860);
    /// The version of an output when nothing else decides it.
    pub const V1_21_1: DataVersion = DataVersion(3955);
    /// From here on, a state in NBT is `{id, properties}` rather than `{Name, Properties}`, or a
    /// bare id if it is the default.
    pub(crate) const SHORT_STATES: DataVersion = DataVersion(5006);
    /// The newest release whose formats are known.
    pub const NEWEST: DataVersion = DataVersion(5023);

    /// Every release, oldest first.
    pub fn releases() -> impl Iterator<Item = DataVersion> {
        SERIES.iter().flat_map(|(_, patches)| patches.iter().copied().map(DataVersion))
    }

    /// The release that a snapshot led to; a release is its own.
    pub fn release(self) -> DataVersion {
        DataVersion::releases().find(|release| *release >= self).unwrap_or(self)
    }

    /// A release's name, such as `1.21.1`.
    pub fn name(self) -> Option<String> {
        SERIES.iter().find_map(|(series, patches)| {
            match patches.iter().position(|patch| *patch == self.0)? {
                0 => Some(series.to_string()),
                patch => Some(format!("{series}.{patch}")),
            }
        })
    }
}

impl fmt::Display for DataVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name().unwrap_or_else(|| format!("data version {}", self.0)))
    }
}

impl FromStr for DataVersion {
    type Err = String;

    /// Reads a release's name or a data version.
    fn from_str(text: &str) -> Result<DataVersion, String> {
        let name = text.trim().trim_end_matches(".0");
        let numbered = name
            .parse()
            .ok()
            .filter(|number| (DataVersion::V1_13.0..100_000).contains(number))
            .map(DataVersion);
        numbered
            .or_else(|| DataVersion::releases().find(|release| release.to_string() == name))
            .ok_or_else(|| {
                format!(
                    "give a release from 1.13 to {}, such as 1.21.4, or a data version",
                    DataVersion::NEWEST
                )
            })
    }
}
