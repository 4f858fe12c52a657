//! Sets of props that several rooms share.

type Props = &'static [(char, &'static str)];

pub const BOOKS: Props = &[
    ('b', ". bookshelf*4 spruce_slab"),
    ('s', ". bookshelf*2 spruce_slab"),
    ('e', "obsidian enchanting_table"),
    ('l', ". bookshelf lantern"),
    ('r', ". lectern[facing=@]"),
    ('u', ". polished_andesite brewing_stand"),
];

pub const TOMBS: Props = &[
    ('T', "$trim chiseled_quartz_block candle[candles=2,lit=true]"),
    ('U', "$trim smooth_quartz_slab"),
    ('k', ". bone_block skeleton_skull[rotation=6]"),
    ('b', ". bone_block bone_block[axis=x] skeleton_skull[rotation=10]"),
    ('s', "soul_soil"),
    // Empty spawn rules let it work in any light.
    (
        'Z',
        "$keystone spawner{SpawnData:{entity:{id:\"minecraft:skeleton\"},custom_spawn_rules:{}}} $slab",
    ),
];

pub const WORKSHOP: Props = &[
    ('L', "-1: magma_block lava . . . $trim bricks*3"),
    ('c', "$trim*2 $post*2 $trim $slab"),
    ('j', "$trim iron_bars . . $stairs[facing=north]"),
    ('u', ". blast_furnace[facing=@,lit=true] bricks $post"),
    ('o', ". coal_block"),
    ('a', "$trim anvil[facing=north]"),
    ('s', ". smithing_table"),
    ('g', ". grindstone[face=floor,facing=north]"),
    ('k', ". crafting_table lantern"),
    ('q', ". water_cauldron[level=3]"),
    ('r', ". raw_iron_block/raw_copper_block"),
];

pub const GREENERY: Props = &[
    ('g', "moss_block short_grass/fern/moss_carpet/air/azure_bluet/poppy/allium/cornflower"),
    ('M', "moss_block"),
    ('a', "moss_block flowering_azalea"),
    (
        'q',
        "moss_block moss_carpet/air . azalea_leaves[persistent=true] flowering_azalea_leaves[persistent=true]/air",
    ),
    ('Q', "rooted_dirt oak_log*3 shroomlight flowering_azalea_leaves[persistent=true]"),
    ('l', "-1: sea_lantern water lily_pad"),
    ('r', "moss_block mossy_cobblestone lantern"),
];

pub const CELLS: Props = &[
    ('I', "$trim iron_bars*3 $wall*3"),
    ('d', "$trim air air iron_bars $wall*3"),
    ('y', ". hay_block"),
    ('k', ". skeleton_skull[rotation=3]"),
    ('c', ". ^ chain*4"),
    ('u', ". cauldron"),
];

pub const BUNKS: Props = &[
    ('q', ". red_bed[facing=west,part=head]"),
    ('Q', ". red_bed[facing=west,part=foot]"),
    ('u', ". blue_bed[facing=east,part=head]"),
    ('U', ". blue_bed[facing=east,part=foot]"),
    ('a', ". anvil[facing=north]"),
    ('g', ". fletching_table"),
    ('y', ". hay_block"),
    ('z', ". hay_block target"),
];
