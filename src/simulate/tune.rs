//! Searches for the value of one key at which a metric meets its target.

use std::str::FromStr;

use anyhow::Result;
use serde::Serialize;

use super::stats::Estimate;
use super::units::Unit;
use super::{DAY, Length, Logs, MINUTE, SECOND, Simulation, Study};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::seed::Seed;

/// Halvings of the range, which leave a millionth of it.
const MAX_STEPS: usize = 20;

/// `KEY=LOW..HIGH`.
#[derive(Clone, Debug, PartialEq)]
pub struct TuneRange {
    pub key: String,
    low: f64,
    high: f64,
}

impl FromStr for TuneRange {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<TuneRange, &'static str> {
        let usage = "write it as KEY=LOW..HIGH, such as dodge=20..80";
        let (key, range) = text.split_once('=').ok_or(usage)?;
        let end = |text: &str| text.trim().parse::<f64>().ok().filter(|end| end.is_finite());
        match range.split_once("..").and_then(|(low, high)| end(low).zip(end(high))).ok_or(usage)? {
            (low, high) if low < high => Ok(TuneRange { key: key.trim().to_owned(), low, high }),
            _ => Err("write the smaller end first"),
        }
    }
}

/// `METRIC=VALUE`. The value may end in `%`, or in `s`, `m`, `h` or `d` for seconds, minutes, hours
/// or game days.
#[derive(Clone, Debug, PartialEq)]
pub struct TuneTarget {
    metric: String,
    value: f64,
}

impl FromStr for TuneTarget {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<TuneTarget, &'static str> {
        let usage = "write it as METRIC=VALUE, such as winRate=60%";
        let (metric, value) = text.trim().split_once('=').ok_or(usage)?;
        let digits = value.trim_end_matches(['%', 's', 'm', 'h', 'd']);
        let number =
            digits.trim().parse::<f64>().ok().filter(|number| number.is_finite()).ok_or(usage)?;
        let value = match &value[digits.len()..] {
            "" => number,
            "%" => number / 100.0,
            "s" => number * SECOND as f64,
            "m" => number * MINUTE as f64,
            "h" => number * 60.0 * MINUTE as f64,
            "d" => number * DAY as f64,
            _ => return Err(usage),
        };
        Ok(TuneTarget { metric: metric.trim().to_owned(), value })
    }
}

/// A finished search.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    /// The key that was searched.
    pub key: String,
    /// The value that came closest.
    pub value: f64,
    /// The metric's name in `--target`.
    pub metric: &'static str,
    /// What that metric should come to.
    pub target: f64,
    /// What it comes to with the value that was found.
    pub achieved: Estimate,
    /// Whether the target lies in the interval of what was achieved. Whole numbers may step over
    /// it.
    pub met: bool,
    /// Every value tried, in order.
    pub trials: Vec<Trial>,
}

/// One value that tuning tried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trial {
    /// The key's value.
    pub value: f64,
    /// What the metric came to with it.
    pub result: Estimate,
}

impl TuneTarget {
    fn place<S: Simulation>(&self) -> Result<usize, Diagnostic> {
        let names = || S::METRICS.iter().map(|metric| metric.name);
        let place =
            names().position(|name| name.eq_ignore_ascii_case(&self.metric)).ok_or_else(|| {
                Diagnostic::error(format!("there is no metric `{}`", self.metric))
                    .suggest(&self.metric, names())
                    .help(format!("the metrics are {}", names().collect::<Vec<_>>().join(", ")))
            })?;
        if S::METRICS[place].unit == Unit::Rate && self.value > 1.0 {
            let help = format!("for a percentage, write {}={}%", self.metric, self.value);
            return Err(
                Diagnostic::error(format!("`{}` is a rate from 0 to 1", self.metric)).help(help)
            );
        }
        Ok(place)
    }
}

/// Halves the range, playing every value on the same streams so that chance does not mislead the
/// search. `load` gives the design with the key at a value.
pub fn search<S: Simulation>(
    range: &TuneRange,
    target: &TuneTarget,
    seed: &Seed,
    length: Length,
    mut load: impl FnMut(f64) -> Result<S, Diagnostics>,
    logs: &mut Logs,
) -> Result<Tuning> {
    let place = target.place::<S>()?;
    let metric = &S::METRICS[place];
    let mut trials = Vec::new();
    let takes_fractions =
        range.low.fract() != 0.0 || range.high.fract() != 0.0 || load(range.low + 0.5).is_ok();
    let mut attempt = |value: f64| {
        let sums = Study::new(seed.clone(), load(value)?).sums(length, logs)?;
        let trial = Trial { value, result: sums[0].estimate(place, metric.unit) };
        trials.push(trial);
        anyhow::Ok(trial)
    };
    let miss = |trial: Trial| trial.result.value - target.value;
    let meets = |trial: Trial| {
        miss(trial) == 0.0 || (trial.result.low..=trial.result.high).contains(&target.value)
    };
    let mut low = attempt(range.low)?;
    let mut high = attempt(range.high)?;
    let straddles = miss(low) * miss(high) < 0.0;
    if !straddles && !meets(low) && !meets(high) {
        let at =
            |trial: Trial| format!("{} at {}", metric.unit.show(trial.result.value), trial.value);
        let name = metric.name;
        let wanted = metric.unit.show(target.value);
        let message = format!(
            "`{name}` is {} and {}, so the range does not take in {wanted}",
            at(low),
            at(high)
        );
        return Err(Diagnostic::error(message).help("widen the range, or tune another key").into());
    }
    for _ in 0..if straddles { MAX_STEPS } else { 0 } {
        let value = round_middle(low.value, high.value);
        if !takes_fractions && value.fract() != 0.0 {
            break;
        }
        let middle = attempt(value)?;
        if miss(middle).abs() <= middle.result.width() / 4.0 {
            break;
        }
        *if miss(middle) * miss(low) > 0.0 { &mut low } else { &mut high } = middle;
    }
    let best =
        *trials.iter().min_by(|a, b| miss(**a).abs().total_cmp(&miss(**b).abs())).unwrap_or(&low);
    let key = range.key.clone();
    let met = meets(best);
    Ok(Tuning {
        key,
        value: best.value,
        metric: metric.name,
        target: target.value,
        achieved: best.result,
        met,
        trials,
    })
}

/// The number with the fewest decimals near the middle, since a person will copy the answer into a
/// file.
fn round_middle(low: f64, high: f64) -> f64 {
    let middle = low.midpoint(high);
    let rounded = (0..16)
        .map(|decimals| 10u64.pow(decimals) as f64)
        .map(|scale| (middle * scale).round() / scale);
    { rounded }.find(|value| (value - middle).abs() <= (high - low) / 5.0).unwrap_or(middle)
}
