//! Infers from stored light what unknown blocks do, such as a mod's lamp.

use super::field::Lights;
use crate::formats::anvil::LightKind;
use crate::geometry::Facing;
use crate::minecraft::light::{LightVolume, MAX_LEVEL, Optics};

/// Blocks, and the light that the game worked out for them.
pub struct LightEvidence<'a> {
    pub scenery: LightVolume<'a>,
    pub lights: &'a Lights,
}

impl LightEvidence<'_> {
    /// A cell's level, if it has light that no neighbour is bright enough to have given it.
    pub fn peak(&self, kind: LightKind, index: usize) -> Option<u8> {
        let levels = &self.lights[kind as usize];
        let level = Some(levels[index]).filter(|level| *level > 0)?;
        let mut is_outshone = false;
        self.scenery
            .visit_neighbours(index as u32, |_, next| is_outshone |= levels[next as usize] > level);
        (!is_outshone).then_some(level)
    }

    /// What an unknown block does to light. The guess from its name stands wherever the light does
    /// not contradict it.
    pub fn optics(&self, index: usize) -> Optics {
        let guess = *self.scenery.optics(index);
        let [sky, block] = self.lights;
        let peak = self.peak(LightKind::Block, index);
        let mut is_under_open_sky = false;
        self.scenery.visit_neighbours(index as u32, |side, next| {
            let next = next as usize;
            is_under_open_sky |= side == Facing::Up
                && sky[next] == MAX_LEVEL
                && self.scenery.optics(next).is_clear();
        });
        let takes = match sky[index] {
            MAX_LEVEL => 0,
            0 if is_under_open_sky && guess.is_clear() => MAX_LEVEL,
            1.. if is_under_open_sky && guess.is_clear() => 1,
            0 if block[index] == 0 || peak.is_some() => guess.takes,
            _ => guess.takes.min(1),
        };
        guess.with_levels(peak.unwrap_or(guess.gives.min(block[index])), takes)
    }
}
