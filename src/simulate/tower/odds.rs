//! How likely each room is at each position, and how likely it is that no sequence comes out.
//!
//! All that a draw needs of the past is which of the rooms that could still come up are used.
//! Sequences that agree on that share a state, and so do sequences that differ only in rooms with
//! the same range and chance.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::layout::tower::{DeadEnd, Sequencer};
use crate::seed::Seed;
use crate::simulate::stats::{Estimate, share};

/// Steps between states, past which the odds are estimated.
const MAX_STEPS: usize = 3_000_000;
/// Rooms drawn for an estimate.
const SAMPLED_ROOMS: usize = 2_000_000;

/// The odds of the sequence, with rooms known by their places in `rooms.yml`.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// That creation fails.
    pub failure: f64,
    /// `positions[i][room]` is the room's probability at position `i`, among the sequences that
    /// succeed.
    pub positions: Vec<Vec<f64>>,
    /// The likeliest one, or when estimating, the first that came up.
    pub dead_end: Option<DeadEnd>,
    /// If the odds are estimated: from how many sequences, and the interval of `failure`.
    pub sample: Option<(u64, Estimate)>,
}

/// The states before one position is drawn.
struct OddsLayer {
    /// The probability of each.
    reach: Vec<f64>,
    /// The probability of the likeliest way to each, and that way's last step in the layer before.
    likeliest: Vec<(f64, usize)>,
    /// From these states to those of the next layer.
    steps: Vec<OddsStep>,
}

struct OddsStep {
    from: u32,
    to: u32,
    /// It stands for each of its unused twins too.
    room: u32,
    probability: f64,
}

/// The likeliest dead end so far.
#[derive(Clone, Copy)]
struct LikeliestDeadEnd {
    probability: f64,
    position: usize,
    state: usize,
}

impl Odds {
    /// Exact, unless there are too many states.
    pub fn of(sequencer: &Sequencer) -> Odds {
        Odds::exact(sequencer).unwrap_or_else(|| {
            Odds::sampled(sequencer, (SAMPLED_ROOMS / sequencer.positions.len()) as u64)
        })
    }

    fn exact(sequencer: &Sequencer) -> Option<Odds> {
        let first_twin = |room| sequencer.rooms.iter().position(|other| other == room);
        let first_twins: Vec<usize> = sequencer.rooms.iter().filter_map(first_twin).collect();
        let mut layers =
            vec![OddsLayer { reach: vec![1.0], likeliest: vec![(1.0, 0)], steps: Vec::new() }];
        let mut states = vec![FixedBitSet::with_capacity(sequencer.rooms.len())];
        let mut failure = 0.0;
        let mut trap = None::<LikeliestDeadEnd>;
        let mut work = 0;
        for position in 0..sequencer.positions.len() {
            let mut fitting = sequencer.positions[position].entries().to_vec();
            fitting.sort_by_key(|&room| first_twins[room]);
            let twins: Vec<&[usize]> =
                fitting.chunk_by(|&a, &b| first_twins[a] == first_twins[b]).collect();
            // A wider state takes longer to copy and to hash.
            work += states.len() * twins.len() * sequencer.rooms.len().div_ceil(128);
            if work > MAX_STEPS {
                return None;
            }
            let layer = &mut layers[position];
            let stuck = |state: &usize| fitting.iter().all(|&room| states[*state][room]);
            for state in (0..states.len()).filter(stuck) {
                failure += layer.reach[state];
                let found =
                    LikeliestDeadEnd { probability: layer.likeliest[state].0, position, state };
                trap = trap.filter(|known| known.probability >= found.probability).or(Some(found));
            }
            (layer.steps, states) = Odds::steps_from(sequencer, &states, position, &twins);
            let next = layer.next(states.len());
            layers.push(next);
        }
        Some(Odds {
            failure: if states.is_empty() { 1.0 } else { failure },
            positions: given_success(&layers, &first_twins),
            dead_end: trap.map(|trap| trap.retrace(&layers)),
            sample: None,
        })
    }

    /// Of twins, the earliest unused one is always the one taken, so that equal states look alike.
    fn steps_from(
        sequencer: &Sequencer,
        states: &[FixedBitSet],
        position: usize,
        twins: &[&[usize]],
    ) -> (Vec<OddsStep>, Vec<FixedBitSet>) {
        let mut lasting = FixedBitSet::with_capacity(sequencer.rooms.len());
        lasting.extend(
            (0..sequencer.rooms.len())
                .filter(|&room| *sequencer.rooms[room].positions.end() > position),
        );
        let mut steps = Vec::new();
        let mut numbers = FxHashMap::<FixedBitSet, u32>::default();
        let mut next = lasting.clone();
        let mut options = Vec::new();
        for (from, used) in (0..).zip(states) {
            options.clear();
            options.extend(twins.iter().filter_map(|twins| {
                let unused = &twins[twins.partition_point(|&room| used[room])..];
                unused
                    .first()
                    .map(|&room| (room, sequencer.rooms[room].chance * unused.len() as f64))
            }));
            let total: f64 = options.iter().map(|(_, chance)| chance).sum();
            for &(room, chance) in &options {
                next.clone_from(used);
                next.insert(room);
                next.intersect_with(&lasting);
                let known = numbers.get(&next).copied();
                let fresh = numbers.len() as u32;
                let to = known.unwrap_or_else(|| *numbers.entry(next.clone()).or_insert(fresh));
                steps.push(OddsStep { from, to, room: room as u32, probability: chance / total });
            }
        }
        let mut numbered = Vec::from_iter(numbers);
        numbered.sort_unstable_by_key(|(_, number)| *number);
        (steps, numbered.into_iter().map(|(state, _)| state).collect())
    }

    /// Estimates the odds by drawing sequences. They describe the design, so no seed of a study
    /// changes them.
    pub fn sampled(sequencer: &Sequencer, sequences: u64) -> Odds {
        let mut stream = Seed::from(0).stream("odds");
        let mut counts = vec![vec![0; sequencer.rooms.len()]; sequencer.positions.len()];
        let mut failures = 0;
        let mut dead_end = None;
        for _ in 0..sequences {
            match sequencer.draw(&mut stream) {
                Ok(sequence) => sequence
                    .into_iter()
                    .zip(&mut counts)
                    .for_each(|(room, counts)| counts[room] += 1),
                Err(found) => (failures, dead_end) = (failures + 1, dead_end.or(Some(found))),
            }
        }
        let shares = |counts: Vec<u64>| {
            counts.into_iter().map(|count| share(count, sequences - failures)).collect()
        };
        Odds {
            failure: share(failures, sequences),
            positions: counts.into_iter().map(shares).collect(),
            dead_end,
            sample: Some((sequences, Estimate::rate(failures, sequences))),
        }
    }
}

impl OddsLayer {
    fn next(&self, states: usize) -> OddsLayer {
        let mut next = OddsLayer {
            reach: vec![0.0; states],
            likeliest: vec![(-1.0, 0); states],
            steps: Vec::new(),
        };
        for (index, step) in self.steps.iter().enumerate() {
            let from = step.from as usize;
            let to = step.to as usize;
            next.reach[to] += self.reach[from] * step.probability;
            let way = self.likeliest[from].0 * step.probability;
            if way > next.likeliest[to].0 {
                next.likeliest[to] = (way, index);
            }
        }
        next
    }
}

impl LikeliestDeadEnd {
    fn retrace(self, layers: &[OddsLayer]) -> DeadEnd {
        let mut rooms = vec![0; self.position];
        let mut state = self.state;
        for position in (0..self.position).rev() {
            let step = &layers[position].steps[layers[position + 1].likeliest[state].1];
            rooms[position] = step.room as usize;
            state = step.from as usize;
        }
        DeadEnd(rooms)
    }
}

/// Works back from the last position, weighing each step by the chance that the rest of the
/// sequence succeeds.
fn given_success(layers: &[OddsLayer], first_twins: &[usize]) -> Vec<Vec<f64>> {
    let mut twin_counts = vec![0.0; first_twins.len()];
    first_twins.iter().for_each(|&first| twin_counts[first] += 1.0);
    let Some((last, earlier)) = layers.split_last() else { return Vec::new() };
    let mut success = vec![1.0; last.reach.len()];
    let odds_at = |layer: &OddsLayer| {
        let mut before = vec![0.0; layer.reach.len()];
        let mut through = vec![0.0; first_twins.len()];
        for step in &layer.steps {
            let onward = step.probability * success[step.to as usize];
            before[step.from as usize] += onward;
            through[first_twins[step.room as usize]] += layer.reach[step.from as usize] * onward;
        }
        success = before;
        let total = through.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        first_twins.iter().map(|&first| through[first] / twin_counts[first] / total).collect()
    };
    let mut positions: Vec<Vec<f64>> = earlier.iter().rev().map(odds_at).collect();
    positions.reverse();
    positions
}
