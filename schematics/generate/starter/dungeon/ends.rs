//! Dead ends that are worth the walk, and the caps that close spare doors.

use super::super::design::{ARMS, LORE, PLAIN, RICHES, RoomDesign};
use super::super::furniture::{BOOKS, TOMBS, WORKSHOP};
use super::super::style::{CRYPT, FORGE, MOSSY, ROYAL, TEMPLE, TIMBER};

const CLOSET: RoomDesign = RoomDesign { ceiling: 6, ..PLAIN };
const CAP: RoomDesign = RoomDesign { ceiling: 5, ..PLAIN };

pub const DESIGNS: &[RoomDesign] = &[
    RoomDesign {
        name: "dungeon/treasure/vault",
        style: &ROYAL,
        plan: "
 ###%###
##AgCgA##
#gg...gg#
%C.,,,.C%
#e.,+,.g#
#g.,,,..#
#F..,..F#
####V####",
        props: &[
            ('A', ". gold_block raw_gold_block"),
            ('g', ". gold_block/raw_gold_block"),
            ('e', ". emerald_block"),
        ],
        loot: RICHES,
        ..CLOSET
    },
    RoomDesign {
        name: "dungeon/treasure/armoury",
        style: &FORGE,
        plan: "
##%###%##
#rsgCkaE#
#.......#
#f.,,,.f#
%a.,+,.q%
#..,,,..#
#B..,..B#
####D####",
        props: WORKSHOP,
        loot: ARMS,
        ..CLOSET
    },
    RoomDesign {
        name: "dungeon/treasure/study",
        style: &TIMBER,
        plan: "
 ##%#%##
##s.C.s##
#s.....s#
#s.=e=.u#
#l.===.i#
#r.===.t#
#..===..#
####D####",
        props: BOOKS,
        loot: LORE,
        ..CLOSET
    },
    RoomDesign {
        name: "dungeon/treasure/ossuary",
        style: &CRYPT,
        plan: "
  ##%##
 ##bCb##
##ks.sk##
#bs.T.sb#
%s..U..s%
#k..,..k#
#w..,..w#
####D####",
        props: TOMBS,
        loot: RICHES,
        ..CLOSET
    },
    RoomDesign {
        name: "dungeon/treasure/geode",
        style: &TEMPLE,
        plan: "
  #####
 ##AaA##
##a.C.a##
%A.,,,.A%
#a.,+,..#
#..,,,.a#
#p..,...#
####D####",
        props: &[
            (',', "amethyst_block"),
            ('+', "pearlescent_froglight"),
            ('a', "calcite amethyst_block amethyst_cluster"),
            ('A', "calcite amethyst_block*2 large_amethyst_bud"),
        ],
        loot: RICHES,
        ..CLOSET
    },
    RoomDesign {
        name: "dungeon/fallback/dry_well",
        style: &MOSSY,
        plan: "
#####
#k.r#
#.H.#
#...#
#####",
        props: &[('k', ". skeleton_skull[rotation=14]"), ('r', ". lantern")],
        ..CAP
    },
    RoomDesign {
        name: "dungeon/fallback/loft",
        style: &TIMBER,
        plan: "
#####
#E.r#
#.h.#
#w.B#
#####",
        props: &[('r', ". lantern")],
        ..CAP
    },
    RoomDesign {
        name: "dungeon/fallback/niche",
        plan: "
#####
#pYp#
##D##",
        ..CAP
    },
    RoomDesign {
        name: "dungeon/fallback/cave_in",
        style: &MOSSY,
        plan: "
#####
#Rrs#
##D##",
        props: &[
            ('R', ". cobblestone mossy_cobblestone cobblestone_slab"),
            ('r', ". mossy_cobblestone lantern"),
            ('s', ". cobblestone_slab . cobweb"),
        ],
        ..CAP
    },
];
