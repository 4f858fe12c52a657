//! The starter dungeon's rooms.
//!
//! Doors that a route passes through lie on a lattice of five blocks, so that passages meet again and close loops.

mod ends;
mod halls;
mod landmarks;
mod passages;

use super::design::RoomDesign;

pub const DESIGNS: &[&[RoomDesign]] =
    &[landmarks::DESIGNS, halls::DESIGNS, passages::DESIGNS, ends::DESIGNS];
