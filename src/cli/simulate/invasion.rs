//! `dg simulate invasion`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Console, Options, session};
use crate::simulate::invasion::{Land, MAX_DAYS, Server, Stand};
use crate::world::Dimension;

/// Play a server's Onslaught invasions on its own terrain
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg simulate invasion --players 50 --days 365 --html report.html
  dg simulate invasion config/onslaught --terrain world --at 120,68,-340
  dg simulate invasion config/onslaught --players 60 --sweep MAX_CONCURRENT_INVASIONS=5,10,15")]
pub struct Arguments {
    /// How many game days a run lasts [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DAYS)))]
    days: Option<u32>,
    /// A schematic, or the folder of a world from 1.12.2 or from 1.18 on [default: the starter
    /// landscape]
    #[arg(long, value_name = "SCHEMATIC|WORLD")]
    terrain: Option<PathBuf>,
    /// Where the players stand; X,Z is on the ground there [default: a world's spawn, or the
    /// middle]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    at: Option<Stand>,
    /// The world's dimension: overworld, nether, end, or an id [default: overworld]
    #[arg(long, requires = "terrain")]
    dimension: Option<Dimension>,
    #[command(flatten)]
    options: Options,
}

pub fn run(
    Arguments { days, terrain, at, dimension, mut options }: Arguments,
    console: Console,
) -> Result<()> {
    let (land, warnings) = Land::open(terrain.as_deref(), dimension.unwrap_or_default(), at)?;
    console.diagnose(&warnings);
    options.changes.extend(days.map(|days| session::change("server.days", days)).transpose()?);
    session::run(&options, &[], console, |request| Server::load(request, &land)).map(drop)
}
