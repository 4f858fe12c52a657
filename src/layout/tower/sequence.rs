//! Draws the order of a tower's rooms.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::pack::tower::{Generation, TowerDesign};
use crate::seed::{Seed, Stream};
use crate::weighted::WeightedTable;

/// The rule by which rooms, known by their places in `rooms.yml`, are put in order.
#[derive(Clone, Debug)]
pub struct Sequencer {
    pub(crate) rooms: Vec<Generation>,
    /// The rooms that fit each position.
    pub(crate) positions: Vec<WeightedTable<usize>>,
}

/// The rooms that were drawn before a position for which none was left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd(pub Vec<usize>);

/// A dead end as people read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedDeadEnd {
    /// The rooms that were drawn, in order.
    pub rooms: Vec<Arc<str>>,
    /// The position for which none was left.
    pub position: usize,
}

impl DeadEnd {
    /// The same with the names that the tower gives its rooms.
    pub fn named(&self, tower: &TowerDesign) -> NamedDeadEnd {
        let rooms = self.0.iter().map(|&room| tower.rooms[room].name.clone()).collect();
        NamedDeadEnd { rooms, position: self.0.len() }
    }
}

impl NamedDeadEnd {
    pub(crate) fn describe(&self) -> String {
        format!("after {}, no unused room fits position {}", self.rooms.join(", "), self.position)
    }

    pub(crate) fn remedy(&self) -> String {
        format!(
            "add a room whose range holds position {}, or widen a range to take it in",
            self.position
        )
    }
}

impl Sequencer {
    /// The highest position among the rooms is the last.
    pub fn new(rooms: Vec<Generation>) -> Sequencer {
        let length = rooms.iter().map(|room| room.positions.end() + 1).max().unwrap_or(0);
        let fitting = |position| {
            let fit =
                rooms.iter().enumerate().filter(|(_, room)| room.positions.contains(&position));
            fit.map(|(index, room)| (index, room.chance)).collect()
        };
        Sequencer { positions: (0..length).map(fitting).collect(), rooms }
    }

    /// The rule of one tower.
    pub fn of(tower: &TowerDesign) -> Sequencer {
        Sequencer::new(tower.rooms.iter().map(|room| room.generation.clone()).collect())
    }

    /// The rooms of one of a seed's runs, counted from 0.
    pub fn draw_for_run(&self, seed: &Seed, run: u64) -> Result<Vec<usize>, DeadEnd> {
        self.draw(&mut seed.nth_stream("sequence", run))
    }

    /// A room for each position, drawn by chance among the unused ones that fit it.
    pub fn draw(&self, stream: &mut Stream) -> Result<Vec<usize>, DeadEnd> {
        let mut sequence = Vec::with_capacity(self.positions.len());
        let mut used = FixedBitSet::with_capacity(self.rooms.len());
        for fitting in &self.positions {
            let Some(&room) = fitting.draw_among(stream, |&room| !used[room]) else {
                return Err(DeadEnd(sequence));
            };
            used.insert(room);
            sequence.push(room);
        }
        Ok(sequence)
    }
}
