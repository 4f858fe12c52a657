//! Draws the order of a tower's rooms.

use fixedbitset::FixedBitSet;

use super::Generation;
use crate::seed::Stream;
use crate::simulate::lottery::Lottery;

/// The rule by which rooms, known by their places in `rooms.yml`, are put in order.
#[derive(Clone, Debug)]
pub struct Sequencer {
    pub(super) rooms: Vec<Generation>,
    /// The rooms that fit each position.
    pub(super) positions: Vec<Lottery<usize>>,
}

/// The rooms that were drawn before a position for which none was left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd(pub Vec<usize>);

impl Sequencer {
    /// The highest position among the rooms is the last.
    pub fn new(rooms: Vec<Generation>) -> Sequencer {
        let length = rooms.iter().map(|room| room.positions.end() + 1).max().unwrap_or(0);
        let fitting = |position| {
            let fit = rooms.iter().enumerate().filter(|(_, room)| room.positions.contains(&position));
            fit.map(|(index, room)| (index, room.chance)).collect()
        };
        Sequencer { positions: (0..length).map(fitting).collect(), rooms }
    }

    /// A room for each position, drawn by chance among the unused ones that fit it.
    pub fn draw(&self, stream: &mut Stream) -> Result<Vec<usize>, DeadEnd> {
        let mut sequence = Vec::with_capacity(self.positions.len());
        let mut used = FixedBitSet::with_capacity(self.rooms.len());
        for fitting in &self.positions {
            let Some(&room) = fitting.draw_among(stream, |&room| !used[room]) else { return Err(DeadEnd(sequence)) };
            used.insert(room);
            sequence.push(room);
        }
        Ok(sequence)
    }
}
