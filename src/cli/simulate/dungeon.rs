//! `dg simulate dungeon`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Console, Options, session};
use crate::config;
use crate::files::FileKind;
use crate::simulate::dungeon::Dungeon;

const STATS_OPENING: &str = "# Win counts from dg simulate dungeon\n";

/// Play fresh layouts of a dungeon: win rate, time, loot and the pack's health
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg simulate dungeon --html dungeon.html
  dg simulate dungeon my-pack --mode single --sweep time=300,600,900
  dg simulate dungeon my-pack --set quitChance=2 --stats wins.yml")]
pub struct Arguments {
    #[command(flatten)]
    options: Options,
    /// Who enters: one player, those who sneak beside them too, or everyone [default: party]
    #[arg(long, value_parser = ["single", "multi", "party"], ignore_case = true)]
    mode: Option<String>,
    /// Write each player's count of wins, as YAML
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "shard", "sweep"])]
    stats: Option<PathBuf>,
}

pub fn run(Arguments { mut options, mode, stats }: Arguments, console: Console) -> Result<()> {
    options.changes.extend(mode.map(|mode| session::change("dungeon.mode", mode)).transpose()?);
    let own = (stats.as_deref(), FileKind::WinCounts);
    let results = session::run(&options, &[own], console, Dungeon::load)?;
    let Some((path, results)) = stats.zip(results) else { return Ok(()) };
    let wins = results
        .main
        .summary
        .wins
        .iter()
        .enumerate()
        .map(|(at, wins)| (format!("player{at}"), (*wins).into()));
    let document =
        serde_json::json!({"runs": results.main.runs, "wins": serde_json::Map::from_iter(wins)});
    options.reports.write(
        &path,
        FileKind::WinCounts,
        STATS_OPENING.to_owned() + &config::to_text(&document)?,
    )
}
