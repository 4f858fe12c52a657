//! Distributions of whole numbers, in memory that does not grow with their count.

use serde::{Deserialize, Serialize};

use super::{Merge, slot};

/// Each doubling has 2^7 buckets, so values under 256 are exact and the rest are within 0.4%.
const PRECISION_BITS: u32 = 7;
const MAX_BINS: u64 = 32;

pub(super) fn bucket_of(value: u64) -> usize {
    let shift = (value | 1 << PRECISION_BITS).ilog2() - PRECISION_BITS;
    ((shift as usize) << PRECISION_BITS) + (value >> shift) as usize
}

/// A bucket's least value, and how many values it spans.
fn span_of(bucket: usize) -> (u64, u64) {
    let shift = (bucket >> PRECISION_BITS).saturating_sub(1);
    (((bucket - (shift << PRECISION_BITS)) as u64) << shift, 1 << shift)
}

/// Counts of values, in buckets that widen as the values grow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    buckets: Vec<u64>,
    sum: u128,
    min: u64,
    max: u64,
}

impl Default for Histogram {
    fn default() -> Histogram {
        Histogram { buckets: Vec::new(), sum: 0, min: u64::MAX, max: 0 }
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: Histogram) {
        self.buckets.merge(other.buckets);
        self.sum.merge(other.sum);
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }
}

/// What a histogram tells. With no values, every figure is 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Distribution {
    /// How many values there were.
    pub count: u64,
    /// Their average.
    pub mean: f64,
    /// The least.
    pub min: u64,
    /// The 5th percentile.
    pub p5: u64,
    /// The lower quartile.
    pub p25: u64,
    /// The median.
    pub p50: u64,
    /// The upper quartile.
    pub p75: u64,
    /// The 95th percentile.
    pub p95: u64,
    /// The 99th percentile.
    pub p99: u64,
    /// The greatest.
    pub max: u64,
    /// Equal steps from `min` on, for drawing. A long tail is left out.
    #[serde(skip)]
    pub bins: Vec<Bin>,
}

/// How many values lie in `from..to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// Where it starts.
    pub from: u64,
    /// Where it ends.
    pub to: u64,
    /// How many values fall in it.
    pub count: f64,
}

impl Histogram {
    /// Counts one value.
    #[inline]
    pub fn add(&mut self, value: u64) {
        *slot(&mut self.buckets, bucket_of(value)) += 1;
        self.sum += u128::from(value);
        self.min = self.min.min(value);
        self.max = self.max.max(value);
    }

    /// How many values were added.
    pub fn count(&self) -> u64 {
        self.buckets.iter().sum()
    }

    /// The least value that this many thousandths of all values do not exceed.
    fn quantile(&self, thousandths: u64) -> u64 {
        let rank = (self.count() * thousandths).div_ceil(1000).max(1);
        let mut seen = 0;
        let reaches_rank = |count: &u64| {
            seen += count;
            seen >= rank
        };
        let (least, width) = span_of(self.buckets.iter().position(reaches_rank).unwrap_or(0));
        (least + width / 2).max(self.min).min(self.max)
    }

    /// Its mean, percentiles and bins.
    pub fn distribution(&self) -> Distribution {
        let count = self.count();
        if count == 0 {
            return Distribution::default();
        }
        let [p5, p25, p50, p75, p95, p99] =
            [50, 250, 500, 750, 950, 990].map(|rank| self.quantile(rank));
        let mean = self.sum as f64 / count as f64;
        Distribution {
            count,
            mean,
            min: self.min,
            p5,
            p25,
            p50,
            p75,
            p95,
            p99,
            max: self.max,
            bins: self.bins(),
        }
    }

    /// A bucket is shared among the bins that it overlaps; putting it in one would draw false
    /// peaks.
    fn bins(&self) -> Vec<Bin> {
        let span = self.quantile(999).saturating_sub(self.min) + 1;
        let step = span.div_ceil(MAX_BINS);
        let bin = |index: u64| {
            let from = self.min + index * step;
            let to = self.min + (index + 1) * step;
            let part = |bucket: usize| {
                let (least, width) = span_of(bucket);
                let start = least.max(self.min);
                let end = (least + width).min(self.max + 1);
                let overlap = end.min(to).saturating_sub(start.max(from));
                self.buckets.get(bucket).map_or(0.0, |&count| {
                    count as f64 * super::share(overlap, end.saturating_sub(start))
                })
            };
            Bin { from, to, count: (bucket_of(from)..=bucket_of(to - 1)).map(part).sum() }
        };
        (0..span.div_ceil(step)).map(bin).collect()
    }
}
