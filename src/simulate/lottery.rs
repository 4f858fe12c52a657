//! Draws by weight.

use rand::RngExt;

use crate::seed::Stream;

/// Drawing again when a barred prize comes up keeps the odds, and is quicker than summing the weights of the rest.
const REDRAWS: usize = 3;

/// Prizes, each as likely as its weight. One of weight 0 is left out.
#[derive(Clone, Debug)]
pub struct Lottery<T> {
    prizes: Vec<T>,
    weights: Vec<f64>,
    /// The sum of the weights up to and including each prize.
    ceilings: Vec<f64>,
}

impl<T> FromIterator<(T, f64)> for Lottery<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(weighted: I) -> Lottery<T> {
        let (prizes, weights): (Vec<T>, Vec<f64>) = weighted.into_iter().filter(|(_, weight)| *weight > 0.0).unzip();
        let mut total = 0.0;
        let ceilings = weights.iter().map(|weight| {
            total += weight;
            total
        });
        Lottery { prizes, ceilings: ceilings.collect(), weights }
    }
}

impl<T> Lottery<T> {
    pub fn prizes(&self) -> &[T] {
        &self.prizes
    }

    /// Takes one number from the stream, so that a changed weight moves no later roll.
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> Option<&T> {
        let ticket = stream.random::<f64>() * self.ceilings.last()?;
        self.prizes.get(self.ceilings.partition_point(|ceiling| *ceiling <= ticket)).or(self.prizes.last())
    }

    /// Draws as if only the allowed prizes were there.
    pub fn draw_among(&self, stream: &mut Stream, is_allowed: impl Fn(&T) -> bool) -> Option<&T> {
        (0..REDRAWS).filter_map(|_| self.draw(stream)).find(|prize| is_allowed(prize)).or_else(|| {
            let allowed = || self.prizes.iter().zip(&self.weights).filter(|(prize, _)| is_allowed(prize));
            let mut ticket = stream.random::<f64>() * allowed().map(|(_, weight)| weight).sum::<f64>();
            let winner = allowed().find(|(_, weight)| {
                ticket -= *weight;
                ticket < 0.0
            });
            winner.or_else(|| allowed().next_back()).map(|(prize, _)| prize)
        })
    }
}
