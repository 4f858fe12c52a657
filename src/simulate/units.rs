//! Figures as people read them.

use super::{DAY, SECOND};
use crate::seed::Seed;

/// What a figure measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1, shown as a percentage.
    Rate,
    /// Shown as real time.
    Ticks,
    /// Ticks too, shown as game days.
    Days,
    /// A plain number.
    Count,
}

impl Unit {
    /// The figure as a person reads it.
    pub fn show(self, value: f64) -> String {
        match self {
            _ if value.is_nan() => "unknown".to_owned(),
            _ if value < 0.0 => format!("-{}", self.show(-value)),
            Unit::Rate => percent(value),
            Unit::Ticks => duration(value),
            Unit::Days => format!("{} days", number(value / DAY as f64)),
            Unit::Count => number(value),
        }
    }
}

/// A share that never rounds to all or nothing unless it is.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".to_owned(),
        100.0 => "100%".to_owned(),
        rare if rare < 0.005 => "<0.01%".to_owned(),
        usual if usual > 99.995 && usual < 100.0 => ">99.99%".to_owned(),
        extreme if !(1.0..=99.0).contains(&extreme) => format!("{extreme:.2}%"),
        plain => format!("{plain:.1}%"),
    }
}

/// Ticks as real time: `4.5s`, `3m 20s`, `1h 05m`.
pub fn duration(ticks: f64) -> String {
    let seconds = ticks / SECOND as f64;
    match seconds.round() as u64 {
        0..10 => format!("{}s", (seconds * 10.0).round() / 10.0),
        whole @ 10..60 => format!("{whole}s"),
        whole @ 60..3600 => format!("{}m {:02}s", whole / 60, whole % 60),
        whole => format!("{}h {:02}m", whole / 3600, whole / 60 % 60),
    }
}

/// About three significant digits, but every digit before the point: `0.25`, `12.5`, `1,250`.
pub fn number(value: f64) -> String {
    match value {
        ..10.0 => ((value * 100.0).round() / 100.0).to_string(),
        ..100.0 => ((value * 10.0).round() / 10.0).to_string(),
        _ => count(value.round() as u64),
    }
}

/// A whole number with its thousands set apart.
pub fn count(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// The word by which JSON knows a plain variant of an enum.
pub fn word(variant: &impl serde::Serialize) -> String {
    serde_json::to_value(variant)
        .ok()
        .and_then(|value| value.as_str().map(str::to_owned))
        .unwrap_or_default()
}

/// The first few names, for a sentence: `a, b, c and 7 more`. Nothing if there are none.
pub fn listed(names: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    const SHOWN: usize = 5;
    let mut names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    let last = if names.len() > SHOWN + 1 {
        format!("{} more", names.drain(SHOWN..).len())
    } else {
        names.pop()?
    };
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}

/// `--seed 7`, for a reader to copy. A seed that a shell might take for more than text is not put
/// in a command.
pub fn seed_option(seed: &Seed) -> String {
    let is_plain =
        seed.as_str().chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    if is_plain && !seed.as_str().is_empty() {
        format!("--seed {seed}")
    } else {
        format!("the seed “{seed}”")
    }
}
