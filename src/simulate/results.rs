//! A study's results, in the shape that `--json` prints.

use serde::{Deserialize, Serialize, Serializer};

use super::stats::{Estimate, Merge, NotableRuns, Pairing, Ranking, Ratio};
use super::tune::Tuning;
use super::{Basis, Finding, Simulation, Unit};
use crate::seed::Seed;

/// What a study came to.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Results<S: Simulation> {
    /// The word after `dg simulate`.
    pub simulation: &'static str,
    /// The release of `dg` that played it.
    pub version: &'static str,
    /// With this, the same design gives the same results.
    pub seed: Seed,
    /// The only design, the first of a sweep, or the one that tuning chose.
    #[serde(flatten)]
    pub main: Variant<S>,
    /// The results for each value of `--sweep`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep<S>>,
    /// What `--tune` found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tune: Option<Tuning>,
}

/// What the runs of one design came to.
#[derive(Serialize)]
#[serde(bound = "", rename_all = "camelCase")]
pub struct Variant<S: Simulation> {
    /// How many runs were played.
    pub runs: u64,
    /// What the designer should know first.
    pub findings: Vec<Finding>,
    /// In the order of [`Simulation::METRICS`].
    #[serde(serialize_with = "by_metric::<S, _>")]
    pub metrics: Vec<Estimate>,
    /// The simulation's own figures.
    #[serde(flatten)]
    pub summary: S::Summary,
    /// The runs that are worth a replay.
    pub notable_runs: Option<NotableRuns>,
    /// What the result rests on.
    #[serde(flatten)]
    pub basis: Basis,
}

/// The results for each value of one key.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Sweep<S: Simulation> {
    /// The key that was varied.
    pub key: String,
    /// In the order in which the values were given.
    pub results: Vec<SweptValue<S>>,
}

/// One value of a sweep, as it was typed, and what it came to.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct SweptValue<S: Simulation> {
    /// As it was typed.
    pub value: String,
    /// Each metric less the first value's. The first value has none.
    #[serde(serialize_with = "by_metric::<S, _>")]
    pub differences: Vec<Estimate>,
    /// What the design came to with it.
    #[serde(flatten)]
    pub variant: Variant<S>,
}

/// What a study's results need besides its sums.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Setup<Facts> {
    pub seed: Seed,
    pub swept_key: Option<String>,
    pub variants: Vec<VariantSetup<Facts>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct VariantSetup<Facts> {
    pub value: Option<String>,
    pub basis: Basis,
    pub facts: Facts,
}

/// All that is kept of one variant's runs.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Sums<Tally> {
    pub runs: u64,
    pub tally: Tally,
    pub metrics: Vec<Ratio>,
    /// Each metric against the first variant's.
    pub pairings: Vec<Pairing>,
    pub ranking: Ranking,
}

impl<Tally: Merge> Merge for Sums<Tally> {
    fn merge(&mut self, other: Self) {
        self.runs.merge(other.runs);
        self.tally.merge(other.tally);
        self.metrics.merge(other.metrics);
        self.pairings.merge(other.pairings);
        self.ranking.merge(other.ranking);
    }
}

impl<Tally> Sums<Tally> {
    pub fn ratio(&self, metric: usize) -> Ratio {
        self.metrics.get(metric).copied().unwrap_or_default()
    }

    pub fn estimate(&self, metric: usize, unit: Unit) -> Estimate {
        if unit == Unit::Rate { self.ratio(metric).rate() } else { self.ratio(metric).mean() }
    }
}

fn by_metric<S: Simulation, Out: Serializer>(
    estimates: &[Estimate],
    out: Out,
) -> Result<Out::Ok, Out::Error> {
    out.collect_map(S::METRICS.iter().map(|metric| metric.name).zip(estimates))
}

impl<S: Simulation> Results<S> {
    pub(super) fn new(setup: &Setup<S::Facts>, sums: &[Sums<S::Tally>]) -> Results<S> {
        let swept = |(variant, own): (&VariantSetup<S::Facts>, &Sums<S::Tally>)| {
            let pairings = own.pairings.iter().enumerate();
            SweptValue {
                value: variant.value.clone().unwrap_or_default(),
                differences: pairings
                    .map(|(at, pair)| pair.difference(&sums[0].ratio(at), &own.ratio(at)))
                    .collect(),
                variant: Variant::new(variant, own),
            }
        };
        let sweep =
            |key| Sweep { key, results: setup.variants.iter().zip(sums).map(swept).collect() };
        Results {
            simulation: S::NAME,
            version: env!("CARGO_PKG_VERSION"),
            seed: setup.seed.clone(),
            main: Variant::new(&setup.variants[0], &sums[0]),
            sweep: setup.swept_key.clone().map(sweep),
            tune: None,
        }
    }
}

impl<S: Simulation> Variant<S> {
    fn new(setup: &VariantSetup<S::Facts>, sums: &Sums<S::Tally>) -> Variant<S> {
        let summary = S::summarize(&setup.facts, &sums.tally);
        let mut findings = S::findings(&summary);
        findings.sort_by_key(|finding| finding.level);
        Variant {
            runs: sums.runs,
            findings,
            metrics: S::METRICS
                .iter()
                .enumerate()
                .map(|(at, metric)| sums.estimate(at, metric.unit))
                .collect(),
            summary,
            notable_runs: sums.ranking.notable(),
            basis: setup.basis.clone(),
        }
    }
}
