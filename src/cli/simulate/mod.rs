//! `dg simulate`.

mod invasion;
mod options;
#[allow(dead_code)]
mod outputs;
#[allow(dead_code)]
mod session;

use std::process::ExitCode;

use anyhow::Result;

use super::Console;
use crate::diagnostic::Diagnostic;
use crate::simulate::shards;
use options::{Merging, Options};

/// Play a design many times and report what players will meet
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    simulation: Simulation,
}

#[derive(clap::Subcommand)]
enum Simulation {
    Invasion(Box<invasion::Arguments>),
    Merge(Merging),
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    match arguments.simulation {
        Simulation::Invasion(arguments) => invasion::run(*arguments, console),
        Simulation::Merge(merging) => match shards::simulation_in(&merging.shards[0])?.as_str() {
            "invasion" => invasion::merge(&merging, console),
            other => {
                Err(Diagnostic::error(format!("there is no simulation `{other}`")).in_file(&merging.shards[0]).into())
            }
        },
    }?;
    Ok(ExitCode::SUCCESS)
}
