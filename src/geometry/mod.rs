//! Positions, facings, quarter turns and boxes, on Minecraft's axes: x is east, y is up and z is
//! south.

mod bounds;
mod direction;
mod pos;

pub use bounds::{Bounds, Pose};
pub use direction::{Facing, Rotation};
pub use pos::{Axis, Pos};
