//! `dg simulate`.

use std::process::ExitCode;

use super::Console;

/// Play a design many times and report what players will meet
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: Console) -> anyhow::Result<ExitCode> {
    anyhow::bail!("no simulation is built yet")
}
