//! Light: what each block gives and takes, how it spreads, and how the sky dims at night.

mod faces;
mod optics;
mod spread;

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

pub use optics::Optics;
pub use spread::LightVolume;
pub(crate) use spread::StaleCell;

/// The brightest that any light is.
pub const MAX_LEVEL: u8 = 15;
/// What the sky loses at midnight.
pub const MAX_DARKNESS: u8 = 11;

/// The light in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light(u8);

impl Light {
    /// Under the open sky.
    pub const DAY: Light = Light::new(MAX_LEVEL, 0);

    /// From two levels, each up to [`MAX_LEVEL`].
    pub const fn new(sky: u8, block: u8) -> Light {
        Light(sky << 4 | block & 15)
    }

    /// The level that comes from the sky, by day.
    pub fn sky(self) -> u8 {
        self.0 >> 4
    }

    /// The level that comes from lamps and fires.
    pub fn block(self) -> u8 {
        self.0 & 15
    }

    /// What a mob meets when the sky has lost `darkness`.
    pub fn level(self, darkness: u8) -> u8 {
        self.block().max(self.sky().saturating_sub(darkness))
    }
}

/// The light that a clear sky has lost at a time, in ticks from 06:00.
pub fn darkness(time: u64) -> u8 {
    let from_noon = ((time + 18_000) % 24_000) as f64 / 24_000.0;
    let sun = from_noon + ((1.0 - libm::cos(PI * from_noon)) / 2.0 - from_noon) / 3.0;
    let brightness = (2.0 * libm::cos(TAU * sun) + 0.5).clamp(0.0, 1.0);
    (f64::from(MAX_DARKNESS) * (1.0 - brightness)) as u8
}

/// [`darkness`] at each whole second of the day.
pub static DARKNESS_BY_SECOND: LazyLock<[u8; 1200]> =
    LazyLock::new(|| std::array::from_fn(|second| darkness(20 * second as u64)));
