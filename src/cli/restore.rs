//! `dg restore`.

use std::process::ExitCode;

use super::Console;

/// Undo the last paste into a world
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: Console) -> anyhow::Result<ExitCode> {
    anyhow::bail!("pastes cannot be undone yet")
}
