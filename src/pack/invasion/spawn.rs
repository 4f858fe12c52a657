//! Where a mob may appear.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::config::{Node, Reader, integer, keys, range, word};
use crate::diagnostic::Diagnostic;
use crate::minecraft::light::MAX_LEVEL;

/// The longest view distance. No chunk past it is loaded, so nothing can spawn there.
const MAX_RANGE_XZ: u32 = 512;
/// The height of the Overworld.
const MAX_RANGE_Y: u32 = 384;

const TYPES: &[(&str, SpawnType)] =
    &[("ground", SpawnType::Ground), ("air", SpawnType::Air), ("beneath", SpawnType::Beneath)];

/// Which cell of a pillar a mob takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpawnType {
    /// The highest floor in range.
    Ground,
    /// The highest air in range.
    Air,
    /// The lowest floor in range.
    Beneath,
}

/// A template's `spawn`. Both ends of `light` count, but only the far end of `range_xz`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SpawnRule {
    /// Which cell of a pillar the mob takes.
    #[serde(rename = "type")]
    pub kind: SpawnType,
    /// The least and the most light there.
    pub light: [u8; 2],
    /// The least and the most blocks from the player.
    #[serde(rename = "rangeXZ")]
    pub range_xz: [u32; 2],
    /// The most blocks above or below the player.
    pub range_y: u32,
    /// Blocks between two sample circles.
    pub step_radius: u32,
    /// Blocks between two samples on a circle.
    pub sample_distance: u32,
}

impl SpawnRule {
    /// The mod's default.
    pub const PRIMARY: SpawnRule = SpawnRule {
        kind: SpawnType::Ground,
        light: [0, 7],
        range_xz: [16, 128],
        range_y: 16,
        step_radius: 4,
        sample_distance: 2,
    };
    /// The mod's default for a secondary mob.
    pub const SECONDARY: SpawnRule =
        SpawnRule { kind: SpawnType::Air, ..SpawnRule::PRIMARY.in_any_light() };

    /// The rule of a forced spawn.
    pub const fn in_any_light(self) -> SpawnRule {
        SpawnRule { light: [0, MAX_LEVEL], ..self }
    }

    /// The radii of the sample circles, in the order in which they are tried.
    pub fn radii(self) -> impl Iterator<Item = u32> {
        (self.range_xz[0] + 1..=self.range_xz[1]).rev().step_by(self.step_radius.max(1) as usize)
    }
}

/// Declares the keys of a [`SpawnRule`], which a template and `onslaught.cfg` spell differently.
macro_rules! spawn_keys {
    ($name:ident: $kind:literal, $light:literal, $xz:literal, $y:literal, $step:literal, $distance:literal) => {
        keys! {
            pub(super) struct $name {
                kind: Option<SpawnType> = $kind => word(TYPES).optional(),
                light: Option<RangeInclusive<u8>> = $light => range(0..=MAX_LEVEL).optional(),
                range_xz: Option<[u32; 2]> = $xz =>
                    range(0..=MAX_RANGE_XZ).and_then(with_a_circle).optional(),
                range_y: Option<u32> = $y => integer(0..=MAX_RANGE_Y).optional(),
                step_radius: Option<u32> = $step => step().optional(),
                sample_distance: Option<u32> = $distance => step().optional(),
            }
        }

        impl $name {
            /// The `usual` rule, changed by the keys that are written.
            pub fn over(self, usual: SpawnRule) -> SpawnRule {
                SpawnRule {
                    kind: self.kind.unwrap_or(usual.kind),
                    light: self.light.map_or(usual.light, |light| light.into_inner().into()),
                    range_xz: self.range_xz.unwrap_or(usual.range_xz),
                    range_y: self.range_y.unwrap_or(usual.range_y),
                    step_radius: self.step_radius.unwrap_or(usual.step_radius),
                    sample_distance: self.sample_distance.unwrap_or(usual.sample_distance),
                }
            }
        }
    };
}

spawn_keys!(SpawnKeys: "type", "light", "rangeXZ", "rangeY", "stepRadius", "sampleDistance");
spawn_keys!(DefaultSpawnKeys: "DEFAULT_TYPE", "DEFAULT_LIGHT", "DEFAULT_RANGE_XZ", "DEFAULT_RANGE_Y",
    "DEFAULT_STEP_RADIUS", "DEFAULT_SAMPLE_DISTANCE");

fn with_a_circle(range: RangeInclusive<u32>, node: Node) -> Result<[u32; 2], Diagnostic> {
    let (min, max) = range.into_inner();
    if min < max {
        return Ok([min, max]);
    }
    Err(node
        .error("this range has no circles, so the mob could never spawn")
        .label("circles run from the maximum down while they are above the minimum")
        .help(format!("for one circle, write [{}, {}]", max.max(1) - 1, max.max(1))))
}

fn step<'a>() -> impl Reader<'a, Value = u32> {
    integer(1..=i32::MAX as u32)
        .help("write 1 or more: with a step of zero the sampler never moves on")
}
