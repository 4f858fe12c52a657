//! `dg simulate`.

mod dungeon;
mod invasion;
mod options;
mod outputs;
mod session;

use std::process::ExitCode;

use anyhow::Result;

use super::Console;
use crate::diagnostic::Diagnostic;
use crate::simulate::dungeon::Dungeon;
use crate::simulate::invasion::Server;
use crate::simulate::tower::Tower;
use crate::simulate::{Simulation as _, shards};
use options::{Merging, Options};

/// Play a design many times and report what players will meet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg simulate tower --runs 10000
  dg simulate invasion my-invasion --days 30
  dg simulate dungeon my-pack --html report.html")]
pub struct Arguments {
    #[command(subcommand)]
    simulation: Simulation,
}

#[derive(clap::Subcommand)]
enum Simulation {
    /// Play a tower: win rate, room odds, deaths and rewards
    #[command(after_help = "Examples:
  dg simulate tower --html tower.html
  dg simulate tower my-tower --sweep players=1,2,4 --precision 1%
  dg simulate tower my-tower --tune scaling.damage.perRoom=0..1 --target winRate=50%
  dg simulate tower my-tower --seed 7 --replay 12")]
    Tower(Box<Options>),
    Invasion(Box<invasion::Arguments>),
    Dungeon(Box<dungeon::Arguments>),
    Merge(Merging),
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    match arguments.simulation {
        Simulation::Tower(options) => session::run(&options, &[], console, Tower::load).map(drop),
        Simulation::Invasion(arguments) => invasion::run(*arguments, console),
        Simulation::Dungeon(arguments) => dungeon::run(*arguments, console),
        Simulation::Merge(merging) => match shards::simulation_in(&merging.shards[0])?.as_str() {
            Tower::NAME => session::merge::<Tower>(&merging, console),
            Server::NAME => session::merge::<Server>(&merging, console),
            Dungeon::NAME => session::merge::<Dungeon>(&merging, console),
            other => Err(Diagnostic::error(format!("there is no simulation `{other}`"))
                .in_file(&merging.shards[0])
                .into()),
        },
    }?;
    Ok(ExitCode::SUCCESS)
}
