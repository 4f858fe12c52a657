//! The starter tower's floors.
//!
//! Each is entered and left at its very centre, so they stack in any order and under any turn. The way up is a stair
//! along the east wall, then a bridge to a ladder that hangs over the one from below.

use super::design::{ARMS, LORE, PLAIN, RICHES, RoomDesign};
use super::furniture::{BOOKS, BUNKS, CELLS, GREENERY, TOMBS, WORKSHOP};
use super::style::{CRYPT, FORGE, MOSSY, ROYAL, TEMPLE, TIMBER};

const FLOOR: RoomDesign = RoomDesign { ceiling: 9, ..PLAIN };

pub const DESIGNS: &[RoomDesign] = &[
    RoomDesign {
        name: "tower/lobby",
        plan: "
  ##%##W#W##%##
 ##F..f...f..F##
##.............##
#E.....===......#
%B..Y..===..Y..1%
#......===.....2#
#....=======...3#
W....=======...4W
#C...===x______5#
W....=======....W
#....=======....#
#......===......#
%...Y..=S=..Y...%
#p.....===.....p#
##.....===.....##
 ##F...III...F##
  ##%#######%##",
        notes: "use: {inStart: true, inMainPath: false, inBranch: false}",
        ..FLOOR
    },
    RoomDesign {
        name: "tower/crypt",
        style: &CRYPT,
        plan: "
  ##%##W#W##%##
 ##b.T..T..T.b##
##...U..U..U...##
#k..............#
%...M.......M..1%
#TU.....,......2#
#......,,,.....3#
W.....,:::,....4W
#TU..,,:X______5#
W.....,:::,.....W
#......,,,......#
#TU.....,.....UT#
%...M.......M...%
#k.............C#
##...U..U..U...##
 ##b.T..T..T.b##
  ##%##W#W##%##",
        props: TOMBS,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/barracks",
        style: &TIMBER,
        plan: "
  ##%##W#W##%##
 ##EB.g...a.yz##
##............y##
#qQ.............#
%B..M.......M..1%
#qQ...=====....2#
#.....=====....3#
WqQ...=:::=....4W
#C....=:X______5#
WqQ...=:::=.....W
#.....=====...Uu#
#qQ...=====....B#
%B..M.......M.Uu%
#.....vvvvv.....#
##....titit....##
 ##B..nnnnn..E##
  ##%##W#W##%##",
        props: BUNKS,
        loot: ARMS,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/library",
        style: &TIMBER,
        plan: "
  ##%##W#W##%##
 ##b.bb.l.bb.b##
##.............##
#b..ss.....ss...#
%...ss..M..ss..1%
#b.............2#
#b....=====....3#
W.....=:::=....4W
#l.e.M=:X______5#
W.....=:::=.....W
#b....=====..M.b#
#b.............b#
%...ss..M..>i<..%
#b..ss.....>t<.C#
##.............##
 ##b.bb.r.bb.b##
  ##%##W#W##%##",
        props: BOOKS,
        loot: LORE,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/forge",
        style: &FORGE,
        plan: "
  ##%#######%##
 ##o.ucLLLcu.o##
##....cLLLc....##
#r....:jjj:.....#
%r..a.......a..1%
#....M.....M...2#
#s.....,,,.....3#
W.....,:::,....4W
#g...,,:X______5#
W.....,:::,.....W
#k.....,,,.....q#
#....M.....M...q#
%...a.......a...%
#C.............B#
##.............##
 ##EB.uu.uu.rr##
  ##%##W#W##%##",
        props: WORKSHOP,
        loot: ARMS,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/garden",
        style: &MOSSY,
        plan: "
  ##%##W#W##%##
 ##agggg,gggga##
##gqqqgg,gg~~g.##
#ggqQqgg,g~l~g,.#
%ggqqqgM,gg~~g,1%
#ggggggg,ggggg,2#
#agggg,,,,,gMg,3#
Wggggg,:::,ggg,4W
#r,,,,,:X______5#
WgggMg,:::,gggggW
#agggg,,,,,gggga#
#gg~~ggg,ggqqqgg#
%g~l~~gg,MgqQqgg%
#gg~~ggg,ggqqqgg#
##gggggg,gggggg##
 ##agggrCrggga##
  ##%##W#W##%##",
        props: GREENERY,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/prison",
        plan: "
  ##%##W#W##%##
 ##yk.I.c.I.u.##
##....I.M.I....##
#IIdIIIIdII.....#
%..............1%
#IIII...,......2#
#u..I..,,,..M..3#
W.M.d.,:::,....4W
#y..I,,:X______5#
Wy.cI.,:::,.....W
#IIII..,,,..M...#
#.......,......C#
%...............%
#IIdIIIIdIIIIdII#
##....I.M.I....##
 ##u.yI..kI.yy##
  ##%##W#W##%##",
        props: CELLS,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/market",
        style: &TIMBER,
        plan: "
  ##%##W#W##%##
 ##B.aaaa.EB.p##
##...PrrP......##
#E..............#
%..............1%
#bQ.....,......2#
#bs....,,,.....3#
Wbs...,:::,....4W
#bQ..,,:X______5#
W.....,:::,.....W
#y.....,,,.....m#
#yy.....,.....mm#
%...............%
#C..RuuR...>i<..#
##..cccc.......##
 ##B.......EBp##
  ##%##W#W##%##",
        props: &[
            ('a', "4: red_wool/white_wool"),
            ('P', ". spruce_fence*3 red_wool"),
            ('r', ". barrel[facing=up] cake/potted_poppy . white_wool"),
            ('b', "4: yellow_wool/white_wool"),
            ('Q', ". spruce_fence*3 yellow_wool"),
            ('s', ". smithing_table/fletching_table lantern/air . white_wool"),
            ('c', "4: blue_wool/white_wool"),
            ('R', ". spruce_fence*3 blue_wool"),
            ('u', ". bookshelf brewing_stand . white_wool"),
            ('y', ". hay_block"),
            ('m', ". melon/pumpkin"),
        ],
        ..FLOOR
    },
    RoomDesign {
        name: "tower/shrine",
        style: &TEMPLE,
        plan: "
  ##%##W#W##%##
 ##a..p.A.p..a##
##.....,,,.....##
#..~~...,...~...#
%..~l...,......1%
#....Y..,..Y...2#
#......,,,.....3#
W..M..,:::,....4W
#C,,,,,:X______5#
W.....,:::,..M..W
#......,,,......#
#....Y..,..Y....#
%..~l...,...l~..%
#..~~...M...~~..#
##......,......##
 ##a..p.K.p..a##
  ##%##W#W##%##",
        props: &[
            ('a', "moss_block flowering_azalea"),
            ('l', "-1: sea_lantern water lily_pad"),
            ('A', "$trim gold_block amethyst_block amethyst_cluster"),
        ],
        loot: LORE,
        ..FLOOR
    },
    RoomDesign {
        name: "tower/throne",
        style: &ROYAL,
        ceiling: 11,
        plan: "
  ##%##W#W##%##
 ##gc22bUb22cg##
##F2222aTa2222F##
#..11111111111..#
%......=S=......%
#f.O...===...O.f#
#......,,,......#
W..M..,:::,..M..W
#....,,:h:,,....#
W.....,:::,.....W
#......,,,......#
#f.O...===...O.f#
%...M..===..M...%
#......===......#
##F....===....F##
 ##..Y.===.Y..##
  ##%##W#W##%##",
        props: &[
            ('g', "$wall*3 gold_block"),
            ('c', "$wall*3 chest[facing=south]"),
            ('T', "$wall*2 gold_block quartz_stairs[facing=north]"),
            ('U', "$wall*3 gold_block redstone_block gold_block lightning_rod"),
            ('a', "$wall*3 gold_block"),
            ('b', "$wall*3 gold_block*2 $lamp"),
        ],
        loot: RICHES,
        notes: "use: {inBoss: true, inMainPath: false, inBranch: false}",
    },
];
