//! Draws by weight.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use crate::seed::Stream;

/// Drawing again when a barred entry comes up keeps the odds, and is quicker than summing the
/// weights of the rest.
const REDRAWS: usize = 3;

/// Entries, each as likely as its weight. One of weight 0 is left out.
#[derive(Clone, Debug)]
pub struct WeightedTable<T> {
    entries: Vec<T>,
    weights: Vec<f64>,
    /// `None` if there is no entry.
    odds: Option<WeightedIndex<f64>>,
}

impl<T> FromIterator<(T, f64)> for WeightedTable<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(weighted: I) -> WeightedTable<T> {
        let (entries, weights): (Vec<T>, Vec<f64>) =
            weighted.into_iter().filter(|(_, weight)| *weight > 0.0).unzip();
        WeightedTable { entries, odds: WeightedIndex::new(&weights).ok(), weights }
    }
}

impl<T> WeightedTable<T> {
    /// Those that can be drawn, in the order given.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    /// Takes one number from the stream, so that a changed weight moves no later roll.
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> Option<&T> {
        Some(&self.entries[self.odds.as_ref()?.sample(stream)])
    }

    /// Draws as if only the allowed entries were there.
    pub fn draw_among(&self, stream: &mut Stream, is_allowed: impl Fn(&T) -> bool) -> Option<&T> {
        (0..REDRAWS).filter_map(|_| self.draw(stream)).find(|entry| is_allowed(entry)).or_else(
            || {
                let all = self.entries.iter().zip(&self.weights);
                let odds = WeightedIndex::new(
                    all.map(|(entry, weight)| if is_allowed(entry) { *weight } else { 0.0 }),
                );
                Some(&self.entries[odds.ok()?.sample(stream)])
            },
        )
    }
}
