//! Intervals cover what they claim to, and sums merge in any order.

use dg::seed::{Seed, Stream};
use dg::simulate::stats::{Distinct, Estimate, Histogram, Merge, Pairing, Rank, Ranking, Ratio};
use proptest::prelude::*;
use rand::{Rng, RngExt};

use super::assert_near;

/// Of 2,000 intervals, 95% should hold the truth, give or take three standard errors and a little
/// for whole counts.
#[track_caller]
fn assert_covers(truth: f64, mut estimate: impl FnMut(&mut Stream) -> Estimate) {
    let mut stream = Seed::from(1).stream("coverage");
    let covering = (0..2000)
        .map(|_| estimate(&mut stream))
        .filter(|found| (found.low..=found.high).contains(&truth));
    assert_near(covering.count() as f64 / 2000.0, 0.95, 0.02);
}

#[test]
fn the_wilson_interval_matches_worked_examples() {
    let some = Estimate::rate(81, 263);
    let none = Estimate::rate(0, 20);
    assert_near(some.low, 0.2553, 1e-4);
    assert_near(some.high, 0.3662, 1e-4);
    assert_eq!(none.low, 0.0);
    assert_near(none.high, 0.1611, 1e-4);
}

#[test]
fn a_rates_interval_covers_the_truth_at_its_stated_rate() {
    for truth in [0.05, 0.5] {
        assert_covers(truth, |stream| {
            Estimate::rate((0..200).filter(|_| stream.random_bool(truth)).count() as u64, 200)
        });
    }
}

#[test]
fn a_means_interval_covers_the_truth_even_for_few_runs() {
    assert_covers(100.0, |stream| {
        let mut ratio = Ratio::default();
        (0..8).for_each(|_| {
            ratio.add((stream.random_range(0..=100) + stream.random_range(0..=100), 1))
        });
        ratio.mean()
    });
}

#[test]
fn a_rates_interval_allows_for_trials_that_go_together() {
    assert_covers(0.3, |stream| {
        let mut ratio = Ratio::default();
        (0..100).for_each(|_| ratio.add((10 * u64::from(stream.random_bool(0.3)), 10)));
        ratio.rate()
    });
}

#[test]
fn a_paired_difference_covers_the_truth_and_is_narrower_than_either_rate() {
    assert_covers(0.15, |stream| {
        let (mut first, mut second, mut pairing) = <(Ratio, Ratio, Pairing)>::default();
        for _ in 0..300 {
            let luck = stream.random::<f64>();
            let [one, other] = [0.4, 0.55].map(|rate| (u64::from(luck < rate), 1));
            first.add(one);
            second.add(other);
            pairing.add(one, other);
        }
        let difference = pairing.difference(&first, &second);
        assert!(difference.width() < second.rate().width());
        difference
    });
}

#[test]
fn distinct_things_are_counted_exactly_when_few_and_closely_when_many() {
    let count = |different: usize| {
        let mut distinct = Distinct::default();
        let mut stream = Seed::from(1).stream("hashes");
        (0..different)
            .map(|_| stream.next_u64())
            .flat_map(|hash| [hash; 2])
            .for_each(|hash| distinct.add(hash));
        (distinct.count(), distinct.is_exact())
    };
    assert_eq!(count(700), (700, true));
    assert_near(count(50_000).0 as f64, 50_000.0, 2500.0);
}

#[test]
fn the_worst_median_and_best_runs_are_found() {
    let mut ranking = Ranking::default();
    let ranks = [(1, -40), (0, 9), (1, -30), (0, 2), (1, -50)];
    (0..).zip(ranks).for_each(|(run, (tier, points))| ranking.add(run, Rank { tier, points }));
    let notable = ranking.notable().unwrap();
    assert_eq!((notable.worst, notable.median, notable.best), (3, 4, 2));
}

proptest! {
    #![proptest_config(crate::support::seeded(64))]

    #[test]
    fn percentiles_are_within_half_a_percent_however_the_values_are_split(
        mut values in prop::collection::vec(0..10_000_000u64, 1..200),
        split in 0..200usize,
    ) {
        let histogram = |values: &[u64]| {
            let mut histogram = Histogram::default();
            values.iter().for_each(|value| histogram.add(*value));
            histogram
        };
        let (earlier, later) = values.split_at(split % values.len());
        let mut merged = histogram(later);
        merged.merge(histogram(earlier));
        prop_assert_eq!(&merged, &histogram(&values));
        values.sort_unstable();
        let found = merged.distribution();
        for (percent, value) in [(5, found.p5), (50, found.p50), (95, found.p95)] {
            let exact = values[(values.len() * percent).div_ceil(100) - 1];
            prop_assert!(value.abs_diff(exact) <= exact / 200);
        }
    }
}
