//! A study split among machines: each saves its sums, and merging them gives what one machine would
//! have.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::results::{Setup, Sums};
use super::stats::Merge;
use super::{Logs, Results, Simulation, Study, fingerprint};
use crate::diagnostic::{Diagnostic, counted};
use crate::files::source::Source;
use crate::shard::Shard;

const FORMAT: u32 = 1;

/// One shard's share of a study. It saves as JSON.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", rename_all = "camelCase")]
pub struct ShardSums<S: Simulation> {
    simulation: String,
    format: u32,
    version: String,
    shard: Shard,
    total_runs: u64,
    setup: Setup<S::Facts>,
    sums: Vec<Sums<S::Tally>>,
    /// Of all the rest, which the summary takes on trust.
    checksum: String,
}

impl<S: Simulation> Study<S> {
    /// Plays one shard's share of `total_runs`.
    pub(crate) fn part(
        &self,
        shard: Shard,
        total_runs: u64,
        logs: &mut Logs,
    ) -> anyhow::Result<ShardSums<S>> {
        let sums = self.play_shard(shard, total_runs, logs)?;
        let simulation = S::NAME.to_owned();
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let setup = self.setup();
        let checksum = String::new();
        let part = ShardSums {
            simulation,
            format: FORMAT,
            version,
            shard,
            total_runs,
            setup,
            sums,
            checksum,
        };
        Ok(ShardSums { checksum: part.digest(), ..part })
    }
}

impl<S: Simulation> ShardSums<S> {
    fn load(file: &Path) -> Result<ShardSums<S>, Diagnostic> {
        let simulation = simulation_in(file)?;
        if simulation != S::NAME {
            let message = format!(
                "this is a shard of `dg simulate {simulation}`, not of `dg simulate {}`",
                S::NAME
            );
            return Err(Diagnostic::error(message)
                .in_file(file)
                .help("merge the shards of one study at a time"));
        }
        let part: ShardSums<S> = parse(file)?;
        if part.checksum != part.digest() {
            return Err(Diagnostic::error("this shard has been changed or damaged")
                .in_file(file)
                .help("run it again"));
        }
        Ok(part)
    }

    fn digest(&self) -> String {
        let content = (&self.version, self.shard, self.total_runs, &self.setup, &self.sums);
        fingerprint(&serde_json::to_string(&content).ok())
    }

    /// What sets another shard's study apart from this one's.
    fn mismatch(&self, other: &ShardSums<S>) -> Option<&'static str> {
        let designs = |part: &ShardSums<S>| -> Vec<_> {
            part.setup
                .variants
                .iter()
                .map(|variant| (variant.value.clone(), variant.basis.clone()))
                .collect()
        };
        let differences = [
            (self.version != other.version, "version of dg"),
            (self.setup.seed != other.setup.seed, "seed"),
            (self.total_runs != other.total_runs, "number of runs"),
            (self.shard.count() != other.shard.count(), "number of shards"),
            (
                self.setup.swept_key != other.setup.swept_key || designs(self) != designs(other),
                "design or options",
            ),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

fn parse<T: DeserializeOwned>(file: &Path) -> Result<T, Diagnostic> {
    serde_json::from_str(&Source::Disk.read_long_text(file)?).map_err(|error| {
        Diagnostic::error(format!("this is not a whole shard of a simulation: {error}"))
            .in_file(file)
            .help("make shards with `dg simulate ... --shard I/N -o FILE`")
    })
}

/// The name of the simulation that a shard belongs to.
pub fn simulation_in(file: &Path) -> Result<String, Diagnostic> {
    #[derive(Deserialize)]
    struct Heading {
        simulation: String,
        format: u32,
    }
    match parse(file)? {
        Heading { simulation, format: ..=FORMAT } => Ok(simulation),
        _ => Err(Diagnostic::error("a newer dg made this shard")
            .in_file(file)
            .help("merge with that version")),
    }
}

/// Joins every shard of one study. They may come in any order.
pub fn merge<S: Simulation>(files: &[PathBuf]) -> Result<Results<S>, Diagnostic> {
    let [first, others @ ..] = files else {
        return Err(Diagnostic::error("there are no shards to merge"));
    };
    let mut whole = ShardSums::<S>::load(first)?;
    let mut seen = std::collections::BTreeMap::from([(whole.shard.index(), first)]);
    for file in others {
        let part = ShardSums::<S>::load(file)?;
        if let Some(what) = whole.mismatch(&part) {
            return Err(Diagnostic::error(format!(
                "this shard differs from {} in its {what}",
                first.display()
            ))
            .in_file(file)
            .help("run every shard with the same files and options, apart from --shard"));
        }
        if let Some(twin) = seen.insert(part.shard.index(), file) {
            let message =
                format!("shard {} is given twice; {} holds it too", part.shard, twin.display());
            return Err(Diagnostic::error(message).in_file(file).help("leave one of them out"));
        }
        whole.sums.merge(part.sums);
    }
    let count = whole.shard.count();
    let missing = (0..count).filter(|index| !seen.contains_key(index)).take(10);
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        let message = format!(
            "the study lacks {} of its {count}",
            counted(count as usize - seen.len(), "shard")
        );
        return Err(
            Diagnostic::error(message).help(format!("run and add --shard {}", missing.join(", ")))
        );
    }
    Ok(Results::new(&whole.setup, &whole.sums))
}
