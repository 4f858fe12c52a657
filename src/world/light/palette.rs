//! Numbers for the blocks of a tile, by what they do to light.

use rustc_hash::FxHashMap;

use crate::minecraft::light::Optics;
use crate::minecraft::{BlockState, facts};

/// The number of an opaque block, which also stands for a chunk that light cannot enter.
pub const OPAQUE: u16 = 0;
/// The number of air. The game tells air from a torch or from glass, since it keeps no light far
/// from any block.
pub const AIR: u16 = 1;
/// This many unknown states get a number each, which leaves room for every other kind of optics.
const MAX_UNKNOWN: usize = 1 << 15;

/// Known blocks that do the same to light share a number, so that swapping one for another changes
/// nothing.
pub struct OpticsPalette {
    pub optics: Vec<Optics>,
    /// Whether each is only a guess, for a block from a mod or from a later game.
    is_guess: Vec<bool>,
    known: FxHashMap<Optics, u16>,
    unknown: FxHashMap<BlockState, u16>,
}

impl OpticsPalette {
    pub fn new() -> OpticsPalette {
        OpticsPalette {
            optics: vec![Optics::OPAQUE, Optics::default()],
            is_guess: vec![false; 2],
            known: FxHashMap::from_iter([(Optics::OPAQUE, OPAQUE)]),
            unknown: FxHashMap::default(),
        }
    }

    pub fn number_of_state(&mut self, state: BlockState) -> u16 {
        if state.is_nothing() && !state.is_structure_void() {
            return AIR;
        }
        if let Some(number) = self.unknown.get(&state) {
            return *number;
        }
        let optics = Optics::of(&state);
        if facts::block(state.id()).is_some() || self.unknown.len() == MAX_UNKNOWN {
            return self.number_of_optics(optics);
        }
        let number = self.push(optics, true);
        self.unknown.insert(state, number);
        number
    }

    pub fn number_of_optics(&mut self, optics: Optics) -> u16 {
        if let Some(number) = self.known.get(&optics) {
            return *number;
        }
        let number = self.push(optics, false);
        self.known.insert(optics, number);
        number
    }

    pub fn is_guess(&self, number: u16) -> bool {
        self.is_guess[usize::from(number)]
    }

    fn push(&mut self, optics: Optics, is_guess: bool) -> u16 {
        self.optics.push(optics);
        self.is_guess.push(is_guess);
        (self.optics.len() - 1) as u16
    }
}
