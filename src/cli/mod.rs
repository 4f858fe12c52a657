//! The command line: arguments, progress and printing, with a file for each command.

mod batch;
mod build;
mod check;
mod completions;
mod console;
mod design;
mod doors;
mod edit;
mod init;
mod inspect;
mod labels;
mod paste;
mod restore;
mod schema;
mod simulate;
mod verify;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use console::Console;

/// Compiles hand-built Minecraft rooms into dungeons, and simulates how they play.
#[derive(Parser)]
#[command(name = "dg", version, max_term_width = 120)]
#[command(after_help = "Examples:
  dg build -o dungeon.schem -o dungeon.png
  dg init my-pack --from my-schematics
  dg check my-pack
  dg simulate tower --runs 10000")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: Console,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Init(init::Arguments),
    Doors(doors::Arguments),
    Edit(edit::Arguments),
    Check(check::Arguments),
    Inspect(inspect::Arguments),
    Batch(batch::Arguments),
    Verify(verify::Arguments),
    Restore(restore::Arguments),
    Simulate(simulate::Arguments),
    Schema(schema::Arguments),
    Completions(completions::Arguments),
}

/// Runs `dg` on the process's arguments. Exit 0 is success, 1 is bad input or no layout, and 2 is
/// bad usage.
pub fn run() -> ExitCode {
    let Arguments { command, console } = Arguments::parse();
    dispatch(command, console).unwrap_or_else(|error| match error.downcast::<clap::Error>() {
        Ok(usage) => usage.exit(),
        Err(error) => {
            console.fail(&error.into());
            ExitCode::FAILURE
        }
    })
}

fn dispatch(command: Command, console: Console) -> Result<ExitCode> {
    // With this thread in the pool, a short command starts one thread fewer and never waits for a
    // handover.
    let threads = console.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    match command {
        Command::Build(arguments) => build::run(arguments, console),
        Command::Init(arguments) => init::run(arguments, console),
        Command::Doors(arguments) => doors::run(arguments, console),
        Command::Edit(arguments) => edit::run(arguments, console),
        Command::Check(arguments) => check::run(arguments, console),
        Command::Inspect(arguments) => inspect::run(arguments, console),
        Command::Schema(arguments) => schema::run(arguments, console),
        Command::Completions(arguments) => completions::run(arguments, console),
        Command::Batch(arguments) => batch::run(arguments, console),
        Command::Verify(arguments) => verify::run(arguments, console),
        Command::Restore(arguments) => restore::run(arguments, console),
        Command::Simulate(arguments) => simulate::run(arguments, console),
    }
}
