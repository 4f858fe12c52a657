//! Drawing by weight.

use rand::RngExt;

use crate::seed::Stream;

/// Choices, each with the sum of the weights up to it. There is always one.
#[derive(Clone, Debug)]
pub struct Lottery<T>(Vec<(T, u64)>);

impl<T> Lottery<T> {
    /// `None` if nothing has any weight.
    pub fn new(weighted: impl IntoIterator<Item = (T, u32)>) -> Option<Lottery<T>> {
        let mut total = 0;
        let summed = weighted.into_iter().filter(|(_, weight)| *weight > 0).map(|(choice, weight)| {
            total += u64::from(weight);
            (choice, total)
        });
        Some(Lottery(summed.collect())).filter(|lottery| !lottery.0.is_empty())
    }

    pub fn choices(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(choice, _)| choice)
    }

    pub fn draw(&self, stream: &mut Stream) -> &T {
        self.holding(stream.random_range(0..self.total()))
    }

    /// Deals `count` choices in proportion to their weights, with no luck in it.
    pub fn deal(&self, count: u32) -> impl Iterator<Item = &T> {
        let ticket = move |place: u32| u128::from(self.total()) * u128::from(2 * place + 1) / u128::from(2 * count);
        (0..count).map(move |place| self.holding(ticket(place) as u64))
    }

    fn total(&self) -> u64 {
        self.0[self.0.len() - 1].1
    }

    fn holding(&self, ticket: u64) -> &T {
        &self.0[self.0.partition_point(|(_, sum)| *sum <= ticket)].0
    }
}
