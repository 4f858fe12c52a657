//! Pictures and pages for people.

pub mod floor_plan;
pub mod picture;
pub mod report;
