//! Draws by weight.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use crate::seed::Stream;

/// Drawing again when a barred prize comes up keeps the odds, and is quicker than summing the weights of the rest.
const REDRAWS: usize = 3;

/// Prizes, each as likely as its weight. One of weight 0 is left out.
#[derive(Clone, Debug)]
pub struct Lottery<T> {
    prizes: Vec<T>,
    weights: Vec<f64>,
    /// `None` if there is no prize.
    odds: Option<WeightedIndex<f64>>,
}

impl<T> FromIterator<(T, f64)> for Lottery<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(weighted: I) -> Lottery<T> {
        let (prizes, weights): (Vec<T>, Vec<f64>) = weighted.into_iter().filter(|(_, weight)| *weight > 0.0).unzip();
        Lottery { prizes, odds: WeightedIndex::new(&weights).ok(), weights }
    }
}

impl<T> Lottery<T> {
    pub fn prizes(&self) -> &[T] {
        &self.prizes
    }

    /// Takes one number from the stream, so that a changed weight moves no later roll.
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> Option<&T> {
        Some(&self.prizes[self.odds.as_ref()?.sample(stream)])
    }

    /// Draws as if only the allowed prizes were there.
    pub fn draw_among(&self, stream: &mut Stream, is_allowed: impl Fn(&T) -> bool) -> Option<&T> {
        (0..REDRAWS).filter_map(|_| self.draw(stream)).find(|prize| is_allowed(prize)).or_else(|| {
            let all = self.prizes.iter().zip(&self.weights);
            let odds = WeightedIndex::new(all.map(|(prize, weight)| if is_allowed(prize) { *weight } else { 0.0 }));
            Some(&self.prizes[odds.ok()?.sample(stream)])
        })
    }
}
