//! Weighted draws without replacement.

use rand::RngExt;

use crate::seed::Stream;

pub struct WeightedBag<T>(Vec<(T, f64)>);

impl<T> Default for WeightedBag<T> {
    fn default() -> WeightedBag<T> {
        WeightedBag(Vec::with_capacity(64))
    }
}

impl<T> WeightedBag<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// What has no weight is never drawn.
    pub fn add(&mut self, item: T, weight: f64) {
        if weight > 0.0 {
            self.0.push((item, weight));
        }
    }

    /// Makes the items from the `first`th on weigh `total` together.
    pub fn rescale(&mut self, first: usize, total: f64) {
        let factor = total / self.0[first..].iter().map(|(_, weight)| weight).sum::<f64>();
        self.0[first..].iter_mut().for_each(|(_, weight)| *weight *= factor);
    }

    /// Makes some items all but certain to be drawn before the rest.
    pub fn favour(&mut self, is_favoured: impl Fn(&T) -> bool) {
        self.0
            .iter_mut()
            .filter(|(item, _)| is_favoured(item))
            .for_each(|(_, weight)| *weight *= 1e40);
    }

    pub fn draw(&mut self, stream: &mut Stream) -> Option<T> {
        let last = self.0.len().checked_sub(1)?;
        let mut left =
            stream.random::<f64>() * self.0.iter().map(|(_, weight)| weight).sum::<f64>();
        let drawn = self.0.iter().position(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        Some(self.0.swap_remove(drawn.unwrap_or(last)).0)
    }
}
