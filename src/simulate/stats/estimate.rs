//! Rates, means and differences, with their 95% intervals.

use serde::Serialize;

use super::{mergeable, share};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A value with its 95% interval. What the runs cannot tell is NaN, and `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure that was measured.
    pub value: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

impl Estimate {
    const UNKNOWN: Estimate = Estimate { value: f64::NAN, low: f64::NAN, high: f64::NAN };

    /// A rate over independent trials, with its Wilson interval.
    pub fn rate(hits: u64, trials: u64) -> Estimate {
        if trials == 0 {
            Estimate::UNKNOWN
        } else {
            Estimate::wilson(share(hits, trials), trials as f64)
        }
    }

    fn wilson(rate: f64, trials: f64) -> Estimate {
        let pull = Z * Z / trials;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((rate * (1.0 - rate) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        Estimate {
            value: rate,
            low: (centre - margin).min(rate).max(0.0),
            high: (centre + margin).min(1.0).max(rate),
        }
    }

    /// `squares` is the sum over runs of each one's squared pull on the value.
    fn student(value: f64, squares: f64, runs: u64) -> Estimate {
        let margin = student_t(runs.saturating_sub(1))
            * (squares.max(0.0) * runs as f64 / (runs as f64 - 1.0)).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// Of the interval, from end to end.
    pub fn width(self) -> f64 {
        self.high - self.low
    }
}

/// The 97.5th percentile of Student's t. Past the table, its expansion in 1/n is good to 0.1%.
fn student_t(freedom: u64) -> f64 {
    let table = [f64::NAN, 12.706, 4.303, 3.182, 2.776, 2.571];
    let n = freedom as f64;
    table
        .get(freedom as usize)
        .copied()
        .unwrap_or(Z + (2.372_27 + (2.822_5 + 2.555_85 / n) / n) / n)
}

mergeable! {
    /// One sum over runs divided by another, with the squares that tell how much the runs differ.
    #[derive(Copy)]
    pub struct Ratio {
        /// Runs that added anything below the line.
        runs: u64,
        above: u128,
        below: u128,
        above_squared: u128,
        below_squared: u128,
        product: u128,
    }
}

fn times(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

impl Ratio {
    /// Takes in one run.
    #[inline]
    pub fn add(&mut self, (above, below): (u64, u64)) {
        self.runs += u64::from(below > 0);
        self.above += u128::from(above);
        self.below += u128::from(below);
        self.above_squared += times(above, above);
        self.below_squared += times(below, below);
        self.product += times(above, below);
    }

    fn value(&self) -> f64 {
        self.above as f64 / self.below as f64
    }

    /// The delta method: a run pulls the ratio by `(above - value x below) / total below`.
    fn squares(&self) -> f64 {
        let value = self.value();
        let total = self.below as f64;
        let misses = self.above_squared as f64 - 2.0 * value * self.product as f64
            + value * value * self.below_squared as f64;
        misses / (total * total)
    }

    /// With Student's interval, which is cut off at 0.
    pub fn mean(&self) -> Estimate {
        if self.below == 0 {
            return Estimate::UNKNOWN;
        }
        let mean = Estimate::student(self.value(), self.squares(), self.runs);
        Estimate { low: if mean.low < 0.0 { 0.0 } else { mean.low }, ..mean }
    }

    /// The Wilson interval. Trials within a run may depend on each other, so where a run holds
    /// several, they count only as the number of independent ones that would vary as much.
    pub fn rate(&self) -> Estimate {
        if self.below == 0 {
            return Estimate::UNKNOWN;
        }
        let rate = self.value();
        let mut trials = self.below as f64;
        let margin = Estimate::student(rate, self.squares(), self.runs).width() / 2.0;
        if self.below_squared > self.below && margin > 0.0 {
            trials = trials.min(rate * (1.0 - rate) * Z * Z / (margin * margin));
        }
        Estimate::wilson(rate, trials)
    }
}

mergeable! {
    /// How two ratios moved together over the same runs.
    #[derive(Copy)]
    pub struct Pairing {
        above_above: u128,
        above_below: u128,
        below_above: u128,
        below_below: u128,
    }
}

impl Pairing {
    /// Takes in what one run added to each ratio.
    pub fn add(&mut self, first: (u64, u64), second: (u64, u64)) {
        self.above_above += times(first.0, second.0);
        self.above_below += times(first.0, second.1);
        self.below_above += times(first.1, second.0);
        self.below_below += times(first.1, second.1);
    }

    /// The second ratio less the first. Noise that the two share cancels, which narrows the
    /// interval.
    pub fn difference(&self, first: &Ratio, second: &Ratio) -> Estimate {
        if first.below == 0 || second.below == 0 {
            return Estimate::UNKNOWN;
        }
        let a = first.value();
        let b = second.value();
        let shared =
            self.above_above as f64 - b * self.above_below as f64 - a * self.below_above as f64
                + a * b * self.below_below as f64;
        let squares = first.squares() + second.squares()
            - 2.0 * shared / (first.below as f64 * second.below as f64);
        // Rounding leaves a trace where the two are the same in every run.
        let squares = if squares < 1e-12 * first.squares() { 0.0 } else { squares };
        Estimate::student(b - a, squares, first.runs.min(second.runs))
    }
}
