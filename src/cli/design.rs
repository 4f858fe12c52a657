//! The arguments that `dg build` and `dg batch` share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::compile::PackOptions;
use crate::config::Override;
use crate::export::SchematicOptions;
use crate::formats::sponge;
use crate::minecraft::DataVersion;
use crate::pack::Outside;

#[derive(clap::Args, Clone)]
pub struct PackArguments {
    /// A folder that holds config.yml or a tower's rooms.yml, or a config file [default: the
    /// built-in starter]
    #[arg(value_name = "DUNGEON")]
    dungeon: Option<PathBuf>,
    /// Override a key under dungeonInstance with a YAML value; dots reach nested keys
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Override>,
    /// The game version to write for, such as 1.21.4 [default: the newest among the rooms]
    #[arg(long, value_name = "VERSION")]
    minecraft: Option<DataVersion>,
}

#[derive(clap::Args, Clone, Copy)]
pub struct SchematicArguments {
    /// The Sponge version of a .schem; WorldEdit before 7.3 needs 2
    #[arg(long, value_name = "VERSION", default_value = "3", value_parser = PossibleValuesParser::new(["2", "3"])
        .map(|version| if version == "2" { sponge::Version::V2 } else { sponge::Version::V3 }))]
    sponge: sponge::Version,
    /// What fills a schematic outside the rooms; a masked paste of structure_void spares the
    /// terrain
    #[arg(long, value_name = "BLOCK", default_value = "air", value_parser = PossibleValuesParser::new(["air", "structure_void"])
        .map(|block| if block == "air" { Outside::Air } else { Outside::StructureVoid }))]
    outside: Outside,
}

impl From<PackArguments> for PackOptions {
    fn from(PackArguments { dungeon, set, minecraft }: PackArguments) -> PackOptions {
        PackOptions { path: dungeon, overrides: set, minecraft }
    }
}

impl From<SchematicArguments> for SchematicOptions {
    fn from(SchematicArguments { sponge, outside }: SchematicArguments) -> SchematicOptions {
        SchematicOptions { sponge, outside }
    }
}
