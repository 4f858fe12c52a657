//! The options that every simulation takes.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::config::Override;
use crate::seed::Seed;
use crate::shard::Shard;
use crate::simulate::tune::{TuneRange, TuneTarget};

const MAX_RUNS: u64 = 1_000_000_000_000;
const MAX_SWEPT_VALUES: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// The design's folder [default: the starter that is built in]
    #[arg(value_name = "DIR")]
    pub design: Option<PathBuf>,
    /// How many runs to play
    #[arg(long, value_name = "N", value_parser = run_count)]
    pub runs: Option<u64>,
    /// Play until the headline rate's 95% interval is this narrow, such as 0.5%
    #[arg(long, value_name = "WIDTH", value_parser = width, conflicts_with = "runs")]
    pub precision: Option<f64>,
    /// The size of the party, or of the server
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub players: Option<u32>,
    /// An integer or any text [default: a new one, which is printed]
    #[arg(long, allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// Change a key of the design's files; dots reach nested keys
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub changes: Vec<Override>,
    /// Compare values of a key on the same random draws
    #[arg(long, value_name = "KEY=A,B,C")]
    pub sweep: Option<Swept>,
    /// Search a range for the value of a key that meets --target
    #[arg(long, value_name = "KEY=LOW..HIGH", requires = "target", conflicts_with = "sweep")]
    pub tune: Option<TuneRange>,
    /// What --tune aims at, such as winRate=60%
    #[arg(long, value_name = "METRIC=VALUE", requires = "tune")]
    pub target: Option<TuneTarget>,
    /// Tell one run in words; runs count from 0. It is of a sweep's first value, or of the tuned
    /// one
    #[arg(long, value_name = "RUN", conflicts_with_all = ["shard", "html", "csv", "events"])]
    pub replay: Option<u64>,
    /// Play one share of the runs, from 0, and print it for `dg simulate merge`; auto reads a Slurm
    /// job array
    #[arg(long, value_name = "I/N|auto", requires = "seed", conflicts_with_all = ["precision", "tune", "html"])]
    pub shard: Option<Shard>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    #[command(flatten)]
    pub reports: Reports,
}

/// Where the results go, besides the terminal.
#[derive(clap::Args)]
pub struct Reports {
    /// Write a self-contained report with plots
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the JSON document, or the shard, to a file
    #[arg(long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(json_path))]
    pub output: Option<PathBuf>,
    /// Replace files that dg did not make, or that have been changed since
    #[arg(long)]
    pub force: bool,
}

/// Join the shards of a simulation into the summary that one run of it gives
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg simulate tower --seed 7 --shard 0/2 -o part0.json
  dg simulate tower --seed 7 --shard 1/2 -o part1.json
  dg simulate merge part0.json part1.json --html tower.html")]
pub struct Merging {
    /// What `dg simulate ... --shard I/N` wrote, in any order
    #[arg(required = true, value_name = "SHARD")]
    pub shards: Vec<PathBuf>,
    #[command(flatten)]
    pub reports: Reports,
}

/// `KEY=A,B,C`, as a change for each value.
#[derive(Clone)]
pub struct Swept {
    pub first: Override,
    pub others: Vec<Override>,
}

impl FromStr for Swept {
    type Err = String;
    fn from_str(text: &str) -> Result<Swept, String> {
        let (key, values) =
            text.split_once('=').ok_or("write it as KEY=A,B,C, such as players=1,2,4")?;
        // A comma inside brackets belongs to its value.
        let mut depth = 0;
        let values = values.split(|letter| {
            depth +=
                i32::from(matches!(letter, '[' | '{')) - i32::from(matches!(letter, ']' | '}'));
            letter == ',' && depth == 0
        });
        let values = values.map(str::trim).filter(|value| !value.is_empty());
        let mut others =
            values.map(|value| format!("{key}={value}").parse()).collect::<Result<Vec<_>, _>>()?;
        if !(1..=MAX_SWEPT_VALUES).contains(&others.len()) {
            return Err(format!("give from 1 to {MAX_SWEPT_VALUES} values"));
        }
        Ok(Swept { first: others.remove(0), others })
    }
}

/// `dg build -o` picks the format by the name, which invites the same here.
fn json_path(path: PathBuf) -> Result<PathBuf, String> {
    let option = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html" | "htm") => "html",
        Some("csv") => "csv",
        Some("jsonl") => "events",
        _ => return Ok(path),
    };
    Err(format!("this option writes one JSON document; use --{option} for such a file"))
}

/// Takes `100,000`, `100_000` and `1e5`.
fn run_count(text: &str) -> Result<u64, String> {
    let count =
        text.replace([',', '_'], "").parse::<f64>().ok().filter(|count| count.fract() == 0.0);
    let count = count.map(|count| count as u64).filter(|count| (1..=MAX_RUNS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_RUNS}"))
}

fn width(text: &str) -> Result<f64, &'static str> {
    let width = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        // A bare 0.5 is far likelier a slip for 0.5% than a wish for 50%.
        None => text.trim().parse().ok().filter(|share| *share <= 0.1),
    };
    width
        .filter(|width| (0.0001..=1.0).contains(width))
        .ok_or("give a percentage from 0.01% to 100%, with its % sign")
}
