//! Pending ticks: the work that blocks wait for. A schematic holds none, and the game schedules
//! none when it loads a chunk, so a clock would stand still and a pressed button would stay down.
//!
//! Fire, frosted ice, liquids, falling blocks and lit lamps get none. A tick would change the room
//! that was proved.

use rustc_hash::FxHashMap;

use super::nbt::{Compound, Fields, compound};
use super::{BlockState, Grid, Volume, facts};
use crate::geometry::{Facing, Pos};

/// A block that is due to be updated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    /// The block's cell.
    pub pos: Pos,
    /// Only its id matters: the game skips the tick if another block has taken the cell.
    pub block: BlockState,
    /// In game ticks from when the chunk is loaded.
    pub delay: i32,
}

impl Tick {
    /// As a chunk's `block_ticks` holds it, for its block at `cell`.
    pub fn to_nbt(&self, cell: Pos) -> Compound {
        let mut fields =
            compound([("i", self.block.id().into()), ("t", self.delay.into()), ("p", 0.into())]);
        fields.set_cell_at(["x", "y", "z"], cell);
        fields
    }
}

/// When a block of some state needs a tick.
#[derive(Clone, Copy)]
enum TickNeed {
    Never,
    /// After this delay.
    Always(i32),
    IfActive,
    IfInputDiffers,
    IfFacingAnObserver,
}

impl TickNeed {
    fn of(block: &BlockState) -> TickNeed {
        let is_on = |key| block.get(key) == Some("true");
        let differs = |key, resting| block.get(key).is_some_and(|value| value != resting);
        let when =
            |is_due: bool, delay| if is_due { TickNeed::Always(delay) } else { TickNeed::Never };
        match block.name() {
            _ if !block.is_vanilla() => TickNeed::Never,
            "repeating_command_block" => TickNeed::IfActive,
            "repeater" | "comparator" | "redstone_torch" | "redstone_wall_torch" => {
                TickNeed::IfInputDiffers
            }
            "observer" if !is_on("powered") => TickNeed::IfFacingAnObserver,
            "observer" => TickNeed::Always(2),
            "frogspawn" => TickNeed::Always(3600),
            "sniffer_egg" => TickNeed::Always(8000),
            "composter" => when(block.get("level") == Some("7"), 20),
            "big_dripleaf" => when(differs("tilt", "none"), 10),
            "sculk_catalyst" => when(is_on("bloom"), 8),
            "sculk_shrieker" => when(is_on("shrieking"), 90),
            "sculk_sensor" | "calibrated_sculk_sensor" => {
                when(differs("sculk_sensor_phase", "inactive"), 10)
            }
            "target" => when(differs("power", "0"), 8),
            "detector_rail" | "lectern" | "tripwire" => when(is_on("powered"), 10),
            name if ["_button", "pressure_plate", "lightning_rod"]
                .iter()
                .any(|end| name.ends_with(end)) =>
            {
                when(is_on("powered") || differs("power", "0"), 10)
            }
            _ => TickNeed::Never,
        }
    }
}

/// The ticks without which something in a volume would never start, or never stop.
pub fn pending(volume: &Volume) -> Vec<Tick> {
    let blocks = &volume.blocks;
    let needs = Vec::from_iter(blocks.palette.iter().map(TickNeed::of));
    if needs.iter().all(|need| matches!(need, TickNeed::Never)) {
        return Vec::new();
    }
    let records =
        volume.block_entities.iter().filter(|record| record.id == "minecraft:command_block");
    let records: FxHashMap<Pos, &Compound> =
        records.map(|record| (record.pos, &*record.data)).collect();
    let circuit = Circuit::of(blocks);
    let tick = |(index, id): (usize, &u16)| {
        let cell = || Pos::from_index(index, blocks.size);
        let delay = match needs[usize::from(*id)] {
            TickNeed::Never => None,
            TickNeed::Always(delay) => Some(delay),
            TickNeed::IfActive => {
                let is_set = |key: &&str| {
                    records
                        .get(&cell())
                        .and_then(|data| data.int(key))
                        .is_some_and(|flag| flag != 0)
                };
                ["auto", "powered"].iter().any(is_set).then_some(1)
            }
            TickNeed::IfInputDiffers => circuit.delay_until_switch(cell()),
            TickNeed::IfFacingAnObserver => circuit.starts_observer_clock(cell()).then_some(2),
        }?;
        Some(Tick { pos: cell(), block: blocks.palette[usize::from(*id)].clone(), delay })
    };
    blocks.cells.iter().enumerate().filter_map(tick).collect()
}

/// How the names end of the full blocks that pass no power on, apart from ice.
#[rustfmt::skip]
const INSULATORS: &[&str] = &[
    "beacon", "chorus_flower", "copper_bulb", "copper_grate", "glass", "glowstone", "leaves", "piston", "sea_lantern", "tnt",
];

/// What a block is to redstone.
#[derive(Clone, Copy, Default)]
struct RedstonePart {
    kind: RedstoneRole,
    is_on: bool,
    /// The side on which a diode or an observer takes its input, or on which a torch or switch is
    /// fixed.
    back: Option<Facing>,
    /// A repeater's delay, in game ticks.
    delay: i32,
    /// A bit for each horizontal side to which wire reaches.
    arms: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum RedstoneRole {
    #[default]
    Inert,
    Conductor,
    Wire,
    Torch,
    Repeater,
    Comparator,
    Observer,
    /// A lever, button, plate or block of redstone.
    Source,
}

impl RedstonePart {
    fn of(block: &BlockState) -> RedstonePart {
        let facing = block.get("facing").and_then(Facing::from_word).unwrap_or(Facing::North);
        let is_powered = block.get("powered") == Some("true")
            || block.get("power").is_some_and(|level| level != "0");
        let part =
            |kind, is_on, back| RedstonePart { kind, is_on, back, ..RedstonePart::default() };
        match block.name() {
            "redstone_wire" => {
                let reaches =
                    |side: &Facing| block.get(side.word()).is_some_and(|arm| arm != "none");
                let arms = Facing::HORIZONTAL
                    .into_iter()
                    .filter(reaches)
                    .map(|side| 1 << side as u8)
                    .sum();
                RedstonePart { arms, ..part(RedstoneRole::Wire, is_powered, Some(Facing::Down)) }
            }
            "redstone_torch" => {
                part(RedstoneRole::Torch, block.get("lit") != Some("false"), Some(Facing::Down))
            }
            "redstone_wall_torch" => part(
                RedstoneRole::Torch,
                block.get("lit") != Some("false"),
                Some(facing.opposite()),
            ),
            "repeater" => {
                let steps: i32 =
                    block.get("delay").and_then(|steps| steps.parse().ok()).unwrap_or(1);
                RedstonePart {
                    delay: 2 * steps.clamp(1, 4),
                    ..part(RedstoneRole::Repeater, is_powered, Some(facing))
                }
            }
            "comparator" => part(RedstoneRole::Comparator, is_powered, Some(facing)),
            "observer" => part(RedstoneRole::Observer, is_powered, Some(facing)),
            "redstone_block" => part(RedstoneRole::Source, true, None),
            name if name == "lever" || name.ends_with("_button") => {
                let back = match block.get("face") {
                    Some("floor") => Facing::Down,
                    Some("ceiling") => Facing::Up,
                    _ => facing.opposite(),
                };
                part(RedstoneRole::Source, is_powered, Some(back))
            }
            name if name.ends_with("pressure_plate") => {
                part(RedstoneRole::Source, is_powered, Some(Facing::Down))
            }
            "daylight_detector" => part(RedstoneRole::Source, is_powered, None),
            "ice" | "frosted_ice" => RedstonePart::default(),
            name if INSULATORS.iter().any(|end| name.ends_with(end)) => RedstonePart::default(),
            "soul_sand" | "mud" => part(RedstoneRole::Conductor, false, None),
            _ => part(
                if facts::shape(block).is_cube {
                    RedstoneRole::Conductor
                } else {
                    RedstoneRole::Inert
                },
                false,
                None,
            ),
        }
    }

    /// Whether it powers what lies on one side of it. `through` asks whether a solid block there
    /// passes the power on.
    fn powers(self, side: Facing, through: bool) -> bool {
        self.is_on
            && match self.kind {
                RedstoneRole::Wire if through => {
                    side == Facing::Down || self.arms & 1 << side as u8 != 0
                }
                RedstoneRole::Wire => side != Facing::Up,
                RedstoneRole::Torch if through => side == Facing::Up,
                RedstoneRole::Torch => Some(side) != self.back,
                RedstoneRole::Repeater | RedstoneRole::Comparator | RedstoneRole::Observer => {
                    Some(side.opposite()) == self.back
                }
                RedstoneRole::Source => !through || Some(side) == self.back,
                RedstoneRole::Inert | RedstoneRole::Conductor => false,
            }
    }
}

/// A volume's redstone, as it stood when it was saved.
struct Circuit<'a> {
    blocks: &'a Grid<BlockState>,
    /// One for each entry of the palette.
    parts: Vec<RedstonePart>,
}

impl Circuit<'_> {
    fn of(blocks: &Grid<BlockState>) -> Circuit<'_> {
        Circuit { blocks, parts: blocks.palette.iter().map(RedstonePart::of).collect() }
    }

    fn part(&self, cell: Pos) -> RedstonePart {
        let id = self
            .blocks
            .bounds()
            .contains(cell)
            .then(|| self.blocks.cells[cell.index_in(self.blocks.size)]);
        id.map_or_else(RedstonePart::default, |id| self.parts[usize::from(id)])
    }

    /// Whether power comes into a cell from one side.
    fn is_fed(&self, cell: Pos, side: Facing) -> bool {
        let beside = cell + side.step();
        let feeds_block =
            |from: Facing| self.part(beside + from.step()).powers(from.opposite(), true);
        match self.part(beside) {
            RedstonePart { kind: RedstoneRole::Conductor, .. } => {
                Facing::ALL.into_iter().any(feeds_block)
            }
            part => part.powers(side.opposite(), false),
        }
    }

    /// For a repeater, comparator or torch that was saved between a change of its input and its
    /// own.
    fn delay_until_switch(&self, cell: Pos) -> Option<i32> {
        let part = self.part(cell);
        let is_fed = self.is_fed(cell, part.back?);
        match part.kind {
            // A tick on a repeater that is at rest would make it give a pulse.
            RedstoneRole::Repeater => (is_fed != part.is_on).then_some(part.delay),
            RedstoneRole::Torch => (is_fed == part.is_on).then_some(2),
            // A comparator weighs levels, which are not followed here. It takes no harm from a
            // needless tick.
            _ => (is_fed || part.is_on || self.is_fed_from_beside(cell, part.back?)).then_some(2),
        }
    }

    fn is_fed_from_beside(&self, cell: Pos, back: Facing) -> bool {
        let mut sides = back.sideways().filter(|side| !side.is_vertical());
        sides.any(|side| self.part(cell + side.step()).powers(side.opposite(), false))
    }

    /// Two observers that watch each other are a clock. If both are off, one of them is due.
    fn starts_observer_clock(&self, cell: Pos) -> bool {
        let Some(watched) = self.part(cell).back else { return false };
        let other = self.part(cell + watched.step());
        let is_first_of_pair = matches!(watched, Facing::East | Facing::Up | Facing::South);
        other.kind == RedstoneRole::Observer
            && other.back == Some(watched.opposite())
            && !other.is_on
            && is_first_of_pair
    }
}
