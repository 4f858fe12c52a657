//! The formats that a plan can be written in, and the names that ask for them.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::files::FileKind;
use crate::formats::sponge;
use crate::minecraft::DataVersion;
use crate::pack::Outside;

/// What an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A Sponge schematic, for WorldEdit and FAWE
    Schem,
    /// The plan, as JSON
    #[value(alias = "json")]
    Plan,
    /// A void world that holds the dungeon
    World,
    /// A schematic for Litematica
    Litematic,
    /// A vanilla structure
    Nbt,
    /// A cutaway picture
    Png,
    /// A page of floor plans
    Html,
}

/// The choices that change what a schematic holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SchematicOptions {
    /// The version of a `.schem`. The default is 3.
    pub sponge: sponge::Version,
    /// What fills its box outside the rooms. The default is air.
    pub outside: Outside,
}

impl Default for SchematicOptions {
    fn default() -> SchematicOptions {
        SchematicOptions { sponge: sponge::Version::V3, outside: Outside::Air }
    }
}

/// A file or a world to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// Missing folders are made, and a link is followed.
    pub path: PathBuf,
    /// What is written there, whatever the name's ending.
    pub format: Format,
}

impl Output {
    /// The output that a name asks for by its ending. No ending, or a closing `/`, asks for a
    /// world.
    pub fn new(path: impl AsRef<Path>) -> Result<Output, Diagnostic> {
        let path = path.as_ref();
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let suffix = path
            .extension()
            .filter(|_| !is_folder)
            .map(|ending| format!(".{}", ending.to_string_lossy()));
        let suffix = suffix.unwrap_or_default().to_ascii_lowercase();
        let all = Format::value_variants().iter().copied();
        let format = all.clone().find(|format| format.suffix() == suffix).ok_or_else(|| {
            let known = Vec::from_iter(all.map(Format::suffix).filter(|known| !known.is_empty()))
                .join(", ");
            Diagnostic::error(format!(
                "`{suffix}` is not one of {known}; for a world folder of this name, end it with /"
            ))
        })?;
        path.file_name()
            .ok_or_else(|| Diagnostic::error("give the name of a file or of a new folder"))?;
        Ok(Output { path: path.components().collect(), format })
    }
}

impl Format {
    /// What follows an output's name, with its dot. A world is a folder, and has none.
    pub fn suffix(self) -> &'static str {
        match self {
            Format::Schem => ".schem",
            Format::Plan => ".json",
            Format::World => "",
            Format::Litematic => ".litematic",
            Format::Nbt => ".nbt",
            Format::Png => ".png",
            Format::Html => ".html",
        }
    }

    /// Whether it is only to be looked at.
    pub fn is_picture(self) -> bool {
        matches!(self, Format::Png | Format::Html)
    }

    /// Whether an editor pastes it.
    pub fn is_schematic(self) -> bool {
        self.file_kind() == Some(FileKind::Schematic)
    }

    /// `None` for a world.
    pub(crate) fn file_kind(self) -> Option<FileKind> {
        match self {
            Format::Schem | Format::Litematic | Format::Nbt => Some(FileKind::Schematic),
            Format::Plan => Some(FileKind::Plan),
            Format::Png => Some(FileKind::Picture),
            Format::Html => Some(FileKind::FloorPlan),
            Format::World => None,
        }
    }

    /// The oldest game version that can be written in all of some formats.
    pub(crate) fn oldest_version(formats: impl IntoIterator<Item = Format>) -> Option<DataVersion> {
        formats.into_iter().any(|format| format == Format::World).then_some(DataVersion::V1_18)
    }
}
