//! Passes over a pack and a plan, which give bare rooms their seals and their contents.

mod fill;
mod seal;

pub(crate) use fill::{boss_cell, fill, place_spawn};
pub(crate) use seal::{reseal, seal};
