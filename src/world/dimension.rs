//! Dimensions, and where a world keeps each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::near_miss;
use crate::minecraft::{DataVersion, namespaced};

/// From 26.1, the game's own dimensions lie under `dimensions/` too, and settings have left
/// `level.dat`.
pub(super) const SPLIT_LAYOUT: DataVersion = DataVersion(4772);

/// A dimension's id, which is safe to use as a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Dimension(String);

impl Dimension {
    /// Such as `minecraft:the_nether`.
    pub fn id(&self) -> &str {
        &self.0
    }

    /// Its folder within a world, as a prefix: empty, or ending in `/`.
    pub(super) fn folder(&self, version: DataVersion) -> String {
        match self.id() {
            "minecraft:overworld" if version < SPLIT_LAYOUT => String::new(),
            "minecraft:the_nether" if version < SPLIT_LAYOUT => "DIM-1/".to_owned(),
            "minecraft:the_end" if version < SPLIT_LAYOUT => "DIM1/".to_owned(),
            id => format!("dimensions/{}/", id.replace(':', "/")),
        }
    }
}

impl Default for Dimension {
    fn default() -> Dimension {
        Dimension("minecraft:overworld".to_owned())
    }
}

impl FromStr for Dimension {
    type Err = String;

    /// Reads `overworld`, `nether`, `end`, or an id such as `mypack:mines`.
    fn from_str(text: &str) -> Result<Dimension, String> {
        let id = namespaced(text);
        let is_name = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.bytes().all(|c| c.is_ascii_alphanumeric() || b"_-.".contains(&c))
        };
        match id.split_once(':') {
            Some(("minecraft", name @ ("nether" | "end"))) => {
                Ok(Dimension(format!("minecraft:the_{name}")))
            }
            Some(("minecraft", "overworld" | "the_nether" | "the_end")) => Ok(Dimension(id)),
            Some((space, path))
                if text.contains(':') && is_name(space) && path.split('/').all(is_name) =>
            {
                Ok(Dimension(id))
            }
            _ => Err(match near_miss(text, ["overworld", "nether", "the_nether", "the_end"]) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    "give overworld, nether, end, or an id with its namespace, such as mypack:mines"
                        .to_owned()
                }
            }),
        }
    }
}

impl TryFrom<String> for Dimension {
    type Error = String;
    fn try_from(text: String) -> Result<Dimension, String> {
        text.parse()
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(crate::minecraft::vanilla_name(&self.0).unwrap_or(&self.0))
    }
}
