//! The formats that a plan can be written in.

use std::cell::OnceCell;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use crate::formats::{litematic, sponge, structure};
use crate::minecraft::{DataVersion, Scene};
use crate::pack::{Outside, Rooms};
use crate::plan::Plan;
use crate::render::{floor_plan, picture};
use crate::{assemble, world};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Schem,
    #[value(alias = "json")]
    Plan,
    World,
    Litematic,
    Nbt,
    Png,
    Html,
}

/// The options that change what a format holds.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Style {
    /// The Sponge version of a .schem; WorldEdit before 7.3 needs 2
    #[arg(long, value_name = "VERSION", default_value = "3", value_parser = PossibleValuesParser::new(["2", "3"])
        .map(|version| if version == "2" { sponge::Version::V2 } else { sponge::Version::V3 }))]
    pub sponge: sponge::Version,
    /// What fills a schematic outside the rooms; a masked paste of structure_void spares the terrain
    #[arg(long, value_name = "BLOCK", default_value = "air", value_parser = PossibleValuesParser::new(["air", "structure_void"])
        .map(|block| if block == "air" { Outside::Air } else { Outside::StructureVoid }))]
    pub outside: Outside,
}

impl Format {
    /// What follows the name, with its dot. A world is a folder.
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

    /// The format that a name asks for. A closing `/` makes a world of any name.
    pub fn of_path(path: &Path) -> Result<Format, String> {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let suffix = path.extension().filter(|_| !is_folder).map(|ending| format!(".{}", ending.to_string_lossy()));
        let suffix = suffix.unwrap_or_default().to_ascii_lowercase();
        Format::value_variants().iter().copied().find(|format| format.suffix() == suffix).ok_or_else(|| {
            let known = Format::value_variants().iter().map(|format| format.suffix()).filter(|known| !known.is_empty());
            format!(
                "`{suffix}` is not one of {}; for a world folder of this name, end it with /",
                Vec::from_iter(known).join(", ")
            )
        })
    }

    /// The oldest game version that can be written in all of some formats.
    pub fn oldest_version(formats: impl IntoIterator<Item = Format>) -> Option<DataVersion> {
        formats.into_iter().any(|format| format == Format::World).then_some(DataVersion::V1_18)
    }
}

/// Writes one plan in any number of formats, and assembles its blocks only if one needs them.
pub struct Writer<'a> {
    plan: &'a Plan,
    rooms: &'a Rooms,
    style: Style,
    scenes: [OnceCell<Scene>; 2],
}

impl<'a> Writer<'a> {
    pub fn new(plan: &'a Plan, rooms: &'a Rooms, style: Style) -> Writer<'a> {
        Writer { plan, rooms, style, scenes: Default::default() }
    }

    pub fn scene(&self, outside: Outside) -> Result<&Scene> {
        match self.scenes[outside as usize].get() {
            Some(scene) => Ok(scene),
            None => {
                let scene = assemble::scene(self.plan, self.rooms, outside)?;
                Ok(self.scenes[outside as usize].get_or_init(|| scene))
            }
        }
    }

    /// Writes any format but a world.
    pub fn file(&self, format: Format, out: &mut impl Write) -> Result<()> {
        let (stamp, scene) = (&self.plan.stamp(), || self.scene(self.style.outside));
        match format {
            Format::Plan => Ok(out.write_all(self.plan.to_json().as_bytes())?),
            Format::Schem => sponge::write(scene()?, self.style.sponge, stamp, out),
            Format::Litematic => litematic::write(scene()?, stamp, out),
            Format::Nbt => structure::write(scene()?, stamp, out),
            Format::Png => picture::write(self.scene(Outside::Air)?, &picture::landmarks(self.plan), stamp, out),
            Format::Html => floor_plan::write(self.plan, self.scene(Outside::Air)?, out),
            Format::World => unreachable!("a world is a folder"),
        }
    }

    /// Fills an empty folder.
    pub fn world(&self, folder: &Path) -> Result<()> {
        world::create(self.scene(Outside::Air)?, &self.plan.world, &self.plan.stamp(), folder)
    }
}
