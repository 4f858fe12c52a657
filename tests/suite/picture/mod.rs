//! Pictures, floor plans and the starter rooms.

mod cutaway;
mod starter;
