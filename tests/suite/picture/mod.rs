//! Pictures, floor plans and the starter rooms.

mod cutaway;
mod floor_plan;
mod starter;
