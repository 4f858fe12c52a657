//! Where a mob may appear.

use serde::{Deserialize, Serialize};

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::light::MAX_LEVEL;
use crate::simulate::sheet::optional;

/// The longest view distance. No chunk past it is loaded, so nothing can spawn there.
const MAX_RANGE_XZ: u32 = 512;
/// The height of the Overworld.
const MAX_RANGE_Y: u32 = 384;

/// How a template and `onslaught.cfg` spell the fields of a [`SpawnRule`].
pub type Keys = [&'static str; 6];
pub const TEMPLATE_KEYS: Keys = ["type", "light", "rangeXZ", "rangeY", "stepRadius", "sampleDistance"];
pub const CONFIG_KEYS: Keys = [
    "DEFAULT_TYPE",
    "DEFAULT_LIGHT",
    "DEFAULT_RANGE_XZ",
    "DEFAULT_RANGE_Y",
    "DEFAULT_STEP_RADIUS",
    "DEFAULT_SAMPLE_DISTANCE",
];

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
    #[serde(rename = "type")]
    pub kind: SpawnType,
    pub light: [u8; 2],
    #[serde(rename = "rangeXZ")]
    pub range_xz: [u32; 2],
    pub range_y: u32,
    pub step_radius: u32,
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
    pub const SECONDARY: SpawnRule = SpawnRule { kind: SpawnType::Air, ..SpawnRule::PRIMARY.in_any_light() };

    /// The rule of a forced spawn.
    pub const fn in_any_light(self) -> SpawnRule {
        SpawnRule { light: [0, MAX_LEVEL], ..self }
    }

    /// The radii of the sample circles, in the order in which they are tried.
    pub fn radii(self) -> impl Iterator<Item = u32> {
        (self.range_xz[0] + 1..=self.range_xz[1]).rev().step_by(self.step_radius.max(1) as usize)
    }

    /// This rule with whatever `node` says instead.
    pub(super) fn amended(self, node: Option<Node>, keys: Keys, faults: &mut Diagnostics) -> SpawnRule {
        let [kind, light, range_xz, range_y, step, distance] = keys.map(|key| node?.get(key));
        let kinds = [("ground", SpawnType::Ground), ("air", SpawnType::Air), ("beneath", SpawnType::Beneath)];
        SpawnRule {
            kind: optional(kind, self.kind, faults, |node| node.choice(&kinds)),
            light: optional(light, self.light, faults, |node| Ok(node.range_in(0..=MAX_LEVEL)?.into_inner().into())),
            range_xz: optional(range_xz, self.range_xz, faults, read_range),
            range_y: optional(range_y, self.range_y, faults, |node| node.int_in(0..=MAX_RANGE_Y)),
            step_radius: optional(step, self.step_radius, faults, read_step),
            sample_distance: optional(distance, self.sample_distance, faults, read_step),
        }
    }
}

fn read_range(node: Node) -> Result<[u32; 2], Diagnostic> {
    let range = node.range_in(0..=MAX_RANGE_XZ)?;
    let (min, max) = range.into_inner();
    if min < max {
        return Ok([min, max]);
    }
    Err(node
        .error("this range has no circles, so the mob could never spawn")
        .label("circles run from the maximum down while they are above the minimum")
        .help(format!("for one circle, write [{}, {}]", max.max(1) - 1, max.max(1))))
}

fn read_step(node: Node) -> Result<u32, Diagnostic> {
    let step = node.int_in(1..=i32::MAX as u32);
    step.map_err(|fault| fault.help("write 1 or more: with a step of zero the sampler never moves on"))
}
