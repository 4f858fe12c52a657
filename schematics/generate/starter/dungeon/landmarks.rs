//! The rooms that every run passes: the start, a place to rest, and the boss.

use super::super::design::{PLAIN, RICHES, RoomDesign};
use super::super::style::{ROYAL, TEMPLE, TIMBER};

pub const DESIGNS: &[RoomDesign] = &[
    RoomDesign {
        name: "dungeon/start/gatehouse",
        ceiling: 8,
        plan: "
  ##%##D##%##
 ##f..===..f##
##F...===...F##
#E....===....B#
%...O.===.O...%
#.....===.....#
#======+======#
D=====+S+=====D
#======+======#
#.....===.....#
%...O.===.O...%
#C....===....p#
##F...===...F##
 ##B..III..p##
  ##%#####%##",
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/rest/shrine",
        style: &TEMPLE,
        plan: "
  ####D####
 ##...,...##
##a...,...a##
%..Y..,..Y..%
#.....,.....#
#~~..,,,..~~#
#~l.,,:,,.l~#
W~~.,:K:,.~~W
#~l.,,:,,.l~#
#~~..,,,..~~#
#.....,.....#
%..Y..,..Y..%
##a...,...a##
 ##...,...##
  ####D####",
        props: &[('a', "moss_block flowering_azalea"), ('l', "-1: sea_lantern water lily_pad")],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/rest/camp",
        style: &TIMBER,
        plan: "
##%####D####%##
#EB.........Cw#
%B............%
#qQ...ggg.....#
#....g:c:g....#
#qQ..g:::.....#
#.....gg......#
#u......K.....D
#k............#
%.....>i<.....%
#yy..........p#
##%#########%##",
        props: &[
            ('c', "cobblestone campfire"),
            ('g', ". stripped_spruce_wood"),
            ('q', ". green_bed[facing=west,part=head]"),
            ('Q', ". green_bed[facing=west,part=foot]"),
            ('u', ". water_cauldron[level=3]"),
            ('k', ". crafting_table"),
            ('y', ". hay_block"),
            (':', "cobblestone/andesite"),
        ],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/antechamber",
        style: &ROYAL,
        ceiling: 8,
        plan: "
#####G#####
#F.=====.F#
#..=====..#
%f..===..f%
#.O.===.O.#
#...=K=...#
%f..===..f%
#C..===..p#
#...===...#
#####D#####",
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/boss/throne_hall",
        style: &ROYAL,
        ceiling: 12,
        plan: "
     ##%##W#W#W##%##
   ###gg333bUb333gg###
  ##g33c333aTa333c33g##
 ##LL3R33333r33333R3LL##
 #LLL222222222222222LLL#
##LLL111111111111111LLL##
%:::::....=====....:::::%
#.........=====.........#
W..O..F...=====...F..O..W
#.........=====.........#
%..LL....,,,,,,,....LL..%
#..LL...,,:::::,,...LL..#
W..LL...,::+:+::,...LL..W
#..O..M.,:::S:::,.M..O..#
W..LL...,::+:+::,...LL..W
#..LL...,,:::::,,...LL..#
%..LL....,,,,,,,....LL..%
#.........=====.........#
W..O..F...=====...F..O..W
#f........=====........f#
%.....M...=====...M.....%
##Y.......=====.......Y##
 ##.......=====.......##
  ###..Y..=====..Y..###
    ###%####G####%###",
        props: &[
            ('L', "-1: magma_block lava"),
            ('g', "$wall*4 gold_block/raw_gold_block"),
            ('c', "$wall*4 chest[facing=south]"),
            ('r', "$wall*3 $stairs[facing=north]"),
            ('R', "$wall*4 $keystone $fire"),
            ('T', "$wall*3 gold_block quartz_stairs[facing=north]"),
            ('U', "$wall*4 gold_block redstone_block*2 gold_block lightning_rod"),
            ('a', "$wall*4 gold_block"),
            ('b', "$wall*4 gold_block*2 $post $lamp"),
        ],
        loot: RICHES,
        ..PLAIN
    },
];
