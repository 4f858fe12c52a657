//! `dg simulate invasion`.

use anyhow::{Result, bail};

use super::{Console, Merging, Options};

/// Play a server's invasions
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    options: Options,
}

pub fn run(_: Arguments, _: Console) -> Result<()> {
    bail!("invasions cannot be simulated yet")
}

pub fn merge(_: &Merging, _: Console) -> Result<()> {
    bail!("invasions cannot be simulated yet")
}
