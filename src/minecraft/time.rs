//! Game time.

/// Game time. A tick is a twentieth of a second.
pub type Ticks = u64;
/// A second of real time.
pub const SECOND: Ticks = 20;
/// A minute of real time.
pub const MINUTE: Ticks = 60 * SECOND;
/// A day in the game, which lasts twenty minutes.
pub const DAY: Ticks = 24_000;
