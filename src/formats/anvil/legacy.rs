//! Chunks of 1.12.2 and before, whose blocks are numbers. They are read as terrain only: each
//! number becomes a block of today that is shaped like it, and nothing is ever written back.

use fastnbt::Tag;
use rustc_hash::FxHashMap;

use super::raw::{RawCompound, RawValue};
use crate::diagnostic::Diagnostic;
use crate::formats::damaged;
use crate::geometry::Pos;
use crate::minecraft::light::Light;
use crate::minecraft::{BlockState, Grid};

const SECTION_CELLS: usize = 4096;
/// A number that the game itself never used, and for which a mod's block is solid.
const UNKNOWN: u32 = 253;

/// By number, ten to each line or pair of lines.
const NAMES: &str = "
    air stone grass_block dirt cobblestone oak_planks oak_sapling bedrock water water
    lava lava sand gravel gold_ore iron_ore coal_ore oak_log oak_leaves sponge
    glass lapis_ore lapis_block dispenser sandstone note_block red_bed powered_rail detector_rail sticky_piston
    cobweb fern dead_bush piston piston_head white_wool moving_piston dandelion poppy brown_mushroom
    red_mushroom gold_block iron_block smooth_stone stone_slab bricks tnt bookshelf mossy_cobblestone obsidian
    torch fire spawner oak_stairs chest redstone_wire diamond_ore diamond_block crafting_table wheat
    farmland furnace furnace oak_sign oak_door ladder rail cobblestone_stairs oak_wall_sign lever
    stone_pressure_plate iron_door oak_pressure_plate redstone_ore redstone_ore
        redstone_torch redstone_torch stone_button snow ice
    snow_block cactus clay sugar_cane jukebox oak_fence pumpkin netherrack soul_sand glowstone
    nether_portal jack_o_lantern cake repeater repeater
        white_stained_glass oak_trapdoor infested_stone stone_bricks brown_mushroom_block
    red_mushroom_block iron_bars glass_pane melon pumpkin_stem
        melon_stem vine oak_fence_gate brick_stairs stone_brick_stairs
    mycelium lily_pad nether_bricks nether_brick_fence nether_brick_stairs
        nether_wart enchanting_table brewing_stand cauldron end_portal
    end_portal_frame end_stone dragon_egg redstone_lamp redstone_lamp
        oak_planks oak_slab cocoa sandstone_stairs emerald_ore
    ender_chest tripwire_hook tripwire emerald_block spruce_stairs
        birch_stairs jungle_stairs command_block beacon cobblestone_wall
    flower_pot carrots potatoes oak_button skeleton_skull
        anvil trapped_chest light_weighted_pressure_plate heavy_weighted_pressure_plate comparator
    comparator daylight_detector redstone_block nether_quartz_ore hopper
        quartz_block quartz_stairs activator_rail dropper white_terracotta
    white_stained_glass_pane acacia_leaves acacia_log acacia_stairs dark_oak_stairs
        slime_block barrier iron_trapdoor prismarine sea_lantern
    hay_block white_carpet terracotta coal_block packed_ice
        large_fern white_banner white_wall_banner daylight_detector red_sandstone
    red_sandstone_stairs red_sandstone red_sandstone_slab spruce_fence_gate birch_fence_gate
        jungle_fence_gate dark_oak_fence_gate acacia_fence_gate spruce_fence birch_fence
    jungle_fence dark_oak_fence acacia_fence spruce_door birch_door
        jungle_door acacia_door dark_oak_door end_rod chorus_plant
    chorus_flower purpur_block purpur_pillar purpur_stairs purpur_block
        purpur_slab end_stone_bricks beetroots dirt_path end_gateway
    repeating_command_block chain_command_block frosted_ice magma_block nether_wart_block
        red_nether_bricks bone_block structure_void observer white_shulker_box";

/// The blocks and the stored light of a chunk, from height 0 to the top of its highest section.
pub struct LegacyChunk {
    /// 16 wide and 16 long.
    pub blocks: Grid<BlockState>,
    /// One for each block.
    pub light: Vec<Light>,
}

impl LegacyChunk {
    /// Reads an uncompressed chunk from `region/`.
    pub fn read(plain: &[u8]) -> Result<LegacyChunk, Diagnostic> {
        let level = RawCompound::root(plain)?
            .get("Level")
            .ok_or_else(|| damaged("a chunk has no `Level`"))?
            .record();
        let placed = |section: RawCompound<'_>| section.int("Y").filter(|y| (0..16).contains(y));
        let sections = || level.compounds("Sections").map(RawValue::record);
        let height = sections().filter_map(placed).max().unwrap_or(0) + 1;
        let mut blocks = Grid::filled(Pos::new(16, 16 * height, 16), BlockState::air());
        // A section that is left out is air under the open sky, if the dimension has one.
        let has_sky = sections().all(|section| section.get("SkyLight").is_some());
        let mut light =
            vec![if has_sky { Light::DAY } else { Light::default() }; blocks.cells.len()];
        let mut ids = FxHashMap::from_iter([(0, 0)]);
        for (y, section) in
            sections().filter_map(|section| Some((placed(section.clone())?, section)))
        {
            let span = y as usize * SECTION_CELLS..(y as usize + 1) * SECTION_CELLS;
            let mut last = (0, 0);
            for (cell, number) in blocks.cells[span.clone()].iter_mut().zip(numbers(&section)?) {
                if number != last.0 {
                    let id = ids.entry(number).or_insert_with(|| {
                        blocks.palette.push(state(number >> 4, number as u8 & 15));
                        (blocks.palette.len() - 1) as u16
                    });
                    last = (number, *id);
                }
                *cell = last.1;
            }
            let sky = bytes(&section, "SkyLight");
            let block = bytes(&section, "BlockLight");
            for (index, cell) in light[span].iter_mut().enumerate() {
                *cell = Light::new(nibble(sky, index), nibble(block, index));
            }
        }
        Ok(LegacyChunk { blocks, light })
    }
}

fn bytes<'a>(section: &RawCompound<'a>, name: &str) -> &'a [u8] {
    section.get(name).map_or(&[], |array| array.array(Tag::ByteArray))
}

/// An array that is left out holds zeros.
fn nibble(array: &[u8], index: usize) -> u8 {
    array.get(index / 2).map_or(0, |pair| pair >> (index % 2 * 4) & 15)
}

/// Each cell's block number times 16, plus its data value.
fn numbers(section: &RawCompound) -> Result<impl Iterator<Item = u32>, Diagnostic> {
    let low = bytes(section, "Blocks");
    let high = bytes(section, "Add");
    let data = bytes(section, "Data");
    if low.len() != SECTION_CELLS {
        return Err(damaged("a section does not hold 4,096 numbered blocks"));
    }
    // JustEnoughIDs, which large modpacks need, makes the two arrays an index into a list of such
    // numbers.
    let (listed, _) =
        section.get("Palette").map_or(&[][..], |list| list.array(Tag::IntArray)).as_chunks();
    Ok(low.iter().enumerate().map(move |(index, low)| {
        let stored = u32::from(*low) << 4 | u32::from(nibble(data, index));
        let number = match listed {
            [] => u32::from(nibble(high, index)) << 12 | stored,
            _ => listed.get(stored as usize).map_or(u32::MAX, |number| u32::from_be_bytes(*number)),
        };
        number.min(UNKNOWN << 4)
    }))
}

/// Only what shapes a block is taken from its data value. The numbers past the list are all cubes.
fn state(number: u32, data: u8) -> BlockState {
    let name = NAMES.split_ascii_whitespace().nth(number as usize).unwrap_or("stone");
    let pick = |bit: u8, set, unset| if data & bit != 0 { set } else { unset };
    let facing = |order: [&'static str; 4]| ("facing", order[usize::from(data & 3)]);
    let open = ("open", pick(4, "true", "false"));
    let properties = match name.rsplit('_').next().unwrap_or(name) {
        "slab" => vec![("type", pick(8, "top", "bottom"))],
        "stairs" => {
            vec![facing(["east", "west", "south", "north"]), ("half", pick(4, "top", "bottom"))]
        }
        // A door's upper half does not say how it stands, and the lower half bars the way by
        // itself.
        "door" if data & 8 != 0 => return BlockState::air(),
        "door" => vec![facing(["east", "south", "west", "north"]), open],
        "gate" => vec![facing(["south", "west", "north", "east"]), open],
        "trapdoor" => vec![
            facing(["north", "south", "west", "east"]),
            open,
            ("half", pick(8, "top", "bottom")),
        ],
        "ladder" => vec![facing(["west", "east", "north", "south"])],
        "snow" => vec![("layers", ["1", "2", "3", "4", "5", "6", "7", "8"][usize::from(data & 7)])],
        _ => Vec::new(),
    };
    BlockState::new(name, properties)
}
