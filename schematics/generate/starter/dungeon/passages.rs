//! Corridors, junctions, and the ways between levels.

use super::super::design::{PLAIN, RoomDesign};
use super::super::furniture::{GREENERY, TOMBS};
use super::super::style::{CAVE, CISTERN, CRYPT, FORGE, MOSSY, TIMBER};

const PASSAGE: RoomDesign = RoomDesign { ceiling: 6, ..PLAIN };

pub const DESIGNS: &[RoomDesign] = &[
    RoomDesign {
        name: "dungeon/passages/arch",
        plan: "
###D###
#..,..#
%..,..%
#..,..#
###D###",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/gallery",
        plan: "
 ###D###
 #.===.#
 %.===.%
##.===.##
#Y.===.Y#
#p.===.p#
##.===.##
 %.===.%
 #.===.#
 ###D###",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/catacomb",
        style: &CRYPT,
        plan: "
 ###D###
 #..,.w#
##..,..##
#TU.,.UT#
##..,..##
 %..,..%
##..,..##
#bk.M..b#
##..,..##
 %..,..%
##..,..##
#TU.,.UT#
##..,..##
 #w.,..#
 ###D###",
        props: TOMBS,
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/bridge",
        style: &CISTERN,
        plan: "
####D####
#p.....B#
%~~rbr~~%
#~~rbr~~#
#~srbr~~#
#~~rbrs~#
#~~rbr~~#
%~~rbr~~%
#.......#
####D####",
        props: &[
            ('~', "-2: $trim water*2"),
            ('s', "-2: sea_lantern water*2"),
            ('b', "-2: $trim water spruce_planks"),
            ('r', "-2: $trim water stripped_spruce_log[axis=z] spruce_fence"),
        ],
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/mine",
        style: &CAVE,
        plan: "
 ###D###
 #.....#
 %..r..%
 #..r.w#
##..r..#
#o..r..%
#oo.r..##
#B..r..o#
##..r.Mo#
 %..r..##
 #..r..#
 #w.r.E#
 %..r..%
 #.....#
 ###D###",
        props: &[
            ('r', "spruce_planks rail"),
            ('o', ". raw_iron_block/copper_ore/gold_ore/coal_block"),
        ],
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/lava_channel",
        style: &FORGE,
        plan: "
  ###D###
###..,..###
#jjj.,.jjj#
%LLj.,.jLL%
#LLj.,.jLL#
#LLj.,.jLL#
%LLj.,.jLL%
#jjj.,.jjj#
###..,..###
  ###D###",
        props: &[('L', "-1: magma_block lava"), ('j', "$trim $post")],
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/corner",
        plan: "
###D###
#..,..#
%..,..%
#..,..#
#..,..##%##
#..,......#
#f.,......#
#..+,,,,,,D
#B........#
#EB.f.....#
######%####",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/overgrown_corner",
        style: &MOSSY,
        plan: "
 ###D###
 #g,,,g#
 %g,,,g%
##a,,,g#
#gg,,,g##%##
#~g,,,gggag#
#l~,,,,,,,,#
#~~,,,,,,,,D
##~g,,,,,,,#
 ##rggaggg.#
  ####%#####",
        props: GREENERY,
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/tee",
        style: &TIMBER,
        plan: "
    ###D###
    #.===.#
    %.===.%
    #.===.#
##%##.===.##%##
#.....===.....#
#=============#
D======+======D
#=============#
#...BE>i<.p...#
##%#########%##",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/passages/crossing",
        plan: "
    ###D###
    #..,..#
    %..,..%
   ##..,..##
##%#F..,..F#%##
#.....,,,.....#
#....,,:,,....#
D,,,,,:+:,,,,,D
#....,,:,,....#
#.....,,,.....#
##%#F..,..F#%##
   ##..,..##
    %..,..%
    #..,..#
    ###D###",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/levels/staircase",
        ceiling: 11,
        notes: "use: {inBranch: false}",
        plan: "
####D####
#5555555#
%5555555%
#5555555#
#5555555#
#a44444a#
#b33333b#
%c22222c%
#d11111d#
#F.===.F#
#..===..#
#..===..#
%..===..%
#p.===.B#
####D####",
        props: &[
            ('a', "$wall*5 $keystone $lamp"),
            ('b', "$wall*4 $post"),
            ('c', "$wall*3 $post"),
            ('d', "$wall*2 $post"),
        ],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/levels/shaft_head",
        plan: "
 ###D###
##..,..##
#...,...#
%..:::..%
#..:h:..#
%..:::..%
#B.....w#
##E...p##
 #######",
        ..PASSAGE
    },
    RoomDesign {
        name: "dungeon/levels/shaft_foot",
        style: &MOSSY,
        ceiling: 9,
        plan: "
 #######
##~~.gg##
#~l~..ga#
%~~...gg%
#g..H..g#
%g..,..g%
#a..,..g#
##..,..##
 ###D###",
        props: GREENERY,
        ..PLAIN
    },
];
