//! The large rooms, where the fighting is.

use super::super::design::{ARMS, LORE, PLAIN, RoomDesign};
use super::super::furniture::{BOOKS, BUNKS, CELLS, GREENERY, TOMBS, WORKSHOP};
use super::super::style::{CAVE, CHAPEL, CISTERN, CRYPT, FORGE, MOSSY, TEMPLE, TIMBER};

pub const DESIGNS: &[RoomDesign] = &[
    RoomDesign {
        name: "dungeon/halls/library",
        style: &TIMBER,
        ceiling: 8,
        plan: "
#%#####D#####%#
#.bbb.===.bbb.#
#b....===....b#
#b.ss.===.ss.b#
%..ss.===.ss..%
#..M..===..*..#
#=========....#
D======+==>i<.%
#=========>t<.#
#..*..===..M..#
%..ss.===.....%
#b.ss.===..e.b#
#b....===....b#
#Cbbb.===.bbbl#
#%#####D#####%#",
        props: BOOKS,
        loot: LORE,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/crypt",
        style: &CRYPT,
        plan: "
##%####D####%##
#w.....,.....w#
%.TU...,...UT.%
#......,......#
#kTU.O.,.O.UTk#
#...M..,..M...#
#.....,,,.....#
D,,,,,,Z,,,,,,V
#.....,,,.....#
#...M..,..M...#
#kTU.O.,.O.UTk#
#......,......#
%.TU...,...UT.%
#w.....,.....w#
##%####D####%##",
        props: TOMBS,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/forge",
        style: &FORGE,
        ceiling: 8,
        plan: "
##%#########%##
#ouu.cLLLc.uuo#
%o...cLLLc...C%
#....:jjj:....#
#.a.........a.#
#...M.,,,.M...#
#....,,,,,....#
D,,,,,,+,,,,,,D
#....,,,,,....#
#s....,,,....q#
#g..O..,..O..q#
#k.....,.....r#
%......,......%
#EB....,....rr#
##%####D####%##",
        props: WORKSHOP,
        loot: ARMS,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/cistern",
        style: &CISTERN,
        plan: "
##%####D####%##
#~~~~~:,:~~~~~#
%~l~~~:,:~~s~~%
#~~O~~:,:~~O~~#
#~~~s~:,:~~~l~#
#~~~~Y:,:Y~~~~#
#::::::,::::::#
D,,,,,,M,,,,,,D
#::::::,::::::#
#~~~~Y:,:Y~~~~#
#~l~~~:,:~s~~~#
#~~O~~:,:~~O~~#
%~~s~~:,:~~~l~%
#~~~~~:,:~~~~~#
##%####D####%##",
        props: &[
            (':', "$floor"),
            ('l', "-1: $trim water lily_pad"),
            ('s', "-1: sea_lantern water"),
        ],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/garden",
        style: &MOSSY,
        ceiling: 9,
        plan: "
   ##%#D#%##
 ###gg,,,gg###
 #aggg,,,ggga#
##gqqq,,,g~~g##
#ggqQq,,,~~l~g#
%ggqqq,,,g~~gg%
#,,,,,,,,,,,,,#
D,,,,,,Y,,,,,,D
#,,,,,,,,,M,,,#
%gggMg,,,gqqqg%
#gaggg,,,gqQqg#
##ggrg,,,gqqq##
 #gggg,,,ggga#
 ###gggCggg###
   ##%###%##",
        props: GREENERY,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/feast_hall",
        ceiling: 9,
        plan: "
##%####D####%##
#EB...===...BE#
#B....===.....#
%.....===.....%
#f>t<.===.>t<f#
W.>i<.=+=.>c<.W
#f>t<.===.>i<f#
%.>c<.===.>t<.%
#.>t<.===.>t<.#
#..M..===..M..#
#.....===....u#
#========....y#
D======+=....z#
#========....y#
#.....===....u#
#..M..===..M..#
#.>t<.===.>t<.#
%.>i<.===.>i<.%
#f>t<.===.>t<f#
W.>c<.=+=.>t<.W
#f>t<.===.>c<f#
%.....===.....%
#.....===....B#
#C....===...BE#
##%####D####%##",
        props: &[
            ('c', ". spruce_slab[type=top] cake"),
            ('u', "bricks*4 brick_slab"),
            ('y', "bricks smoker[facing=@,lit=true] bricks*5"),
            ('z', "bricks campfire . bricks*5"),
        ],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/prison",
        plan: "
#%#####D#####%#
#yk.I..,..I.wu#
#...d..,..d...#
#c..I..,..I.My#
%####..+..####%
#......,......#
#......,......#
D,,,,,,M......V
#......,......#
#......,......#
%####..+..####%
#uM.I..,..I..C#
#...d..,..d...#
#wyyI..,..Ik.c#
#%#####D#####%#",
        props: CELLS,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/barracks",
        style: &TIMBER,
        plan: "
#%#####D#####%#
#qQ...===...Uu#
#B....===....B#
#qQ...===...Uu#
%C....=+=....B%
#qQ...===...Uu#
#...M.===.M...#
%a.>i<===....y%
#g.>t<===...yz#
#%#####D#####%#",
        props: BUNKS,
        loot: ARMS,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/chapel",
        style: &CHAPEL,
        ceiling: 9,
        plan: "
    ##W#W##
  ###cgAgc###
 ##F1111111F##
##.....=.....##
%......=.....l%
#......+......#
#,,,,,,=,,,,,,#
D,,,,,,=M,,,,,V
#,,,,,,=,,,,,,#
%.nnnn===nnnn.%
W.....===.....W
#.nnnn=+=nnnn.#
%.....===.....%
#Cnnn.===.nnnp#
###%###D###%###",
        props: &[
            ('A', "$wall*2 gold_block amethyst_block amethyst_cluster"),
            ('g', "$wall*2 chiseled_quartz_block candle[candles=4,lit=true]"),
            ('c', "$wall*2 $post $lamp"),
            ('l', ". lectern[facing=@]"),
        ],
        loot: LORE,
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/grotto",
        style: &CAVE,
        plan: "
    ###D####
  ###m.,.gg###
 ##gg..,.rrr.##
##~~g..,.rRr.d#
#~s~~..,.rrr..#
#~~~g..,...m..#
#g~g..,,,.....#
D,,,,,,M,,,,,,D
#.....,,,..gg.#
#d.bbb.,..g~~g#
##.bBb.,..~s~~#
 #gbbb.,..g~~##
 ##mg..,..dg##
  ###C...####
    ######",
        props: &[
            (
                'g',
                "moss_block moss_carpet/fern/air ^ cave_vines[berries=true,age=25]/air moss_block",
            ),
            ('m', "mycelium red_mushroom/brown_mushroom"),
            ('r', "mycelium/podzol . . red_mushroom_block"),
            ('R', "mycelium mushroom_stem*2 shroomlight red_mushroom_block"),
            ('b', "mycelium/podzol . . brown_mushroom_block"),
            ('B', "mycelium mushroom_stem*2 shroomlight"),
            ('d', "dripstone_block*2 pointed_dripstone"),
            ('s', "-1: sea_lantern water"),
        ],
        ..PLAIN
    },
    RoomDesign {
        name: "dungeon/halls/cloister",
        style: &TEMPLE,
        plan: "
#%###%######D######%###%#
#a..........,..........a#
#.,,,,,,,,,,,,,,,,,,,,,.#
#.,.........M.........,.#
#.,.a...............a.,.#
%.,..##%###WWW###%##..,.%
#.,..#             #..,.#
#.,..%             %..,.#
#.,..#             #..,.#
#p,..#             #..,p#
#.,..#             #..,.#
#.,..W             W..,.#
D,,M.W             W.M,,D
#.,..W             W..,.#
#.,..#             #..,.#
#p,..#             #..,C#
#.,..#             #..,.#
#.,..%             %..,.#
#.,..#             #..,.#
%.,..##%###WWW###%##..,.%
#.,.a...............a.,.#
#.,.........M.........,.#
#.,,,,,,,,,,,,,,,,,,,,,.#
#a..........,..........a#
#%###%######D######%###%#",
        props: &[('a', "moss_block flowering_azalea")],
        ..PLAIN
    },
];
