//! How a room is written down.
//!
//! A plan is drawn from above with north at the top, a character for each column.
//!
//! | Mark | Meaning |
//! |---|---|
//! | `#`, `%`, `W` | Wall, pilaster with a lamp, window |
//! | `D`, `V`, `G` | The middle of a doorway: ordinary, to a vault, or the boss's gate |
//! | `H`, `h` | A ladder through the ceiling, or through the floor |
//! | `x`, `X` | A ladder from a bridge through the ceiling; `X` also has one through the floor |
//! | `_`, `O` | A bridge overhead, a column |
//! | `1` to `9` | Raised floor, with a stair where it meets the level below |
//! | `S`, `K`, `M` | Spawn, checkpoint, mob |
//! | Any other | A stack from the room's own `props`, or else from [`PROPS`] |
//!
//! A stack lists blocks from the floor up, or from `N:` blocks above it. `.` leaves a cell alone, `a/b` is a mix,
//! `a*3` repeats, and what follows `^` hangs from the ceiling. `$name` is one of the style's materials. As a facing,
//! `@` is away from the nearest wall and `!` is toward it.

use dg::geometry::{Facing, Pos};

use super::style::{self, Materials};

pub struct RoomDesign {
    pub name: &'static str,
    pub style: &'static Materials,
    /// The height of the ceiling above the floor.
    pub ceiling: i32,
    pub plan: &'static str,
    pub props: &'static [(char, &'static str)],
    /// What each chest may hold.
    pub loot: &'static [&'static str],
    /// More lines for the manifest.
    pub notes: &'static str,
}

pub const PLAIN: RoomDesign = RoomDesign {
    name: "",
    style: &style::KEEP,
    ceiling: 7,
    plan: "",
    props: &[],
    loot: SUPPLIES,
    notes: "",
};

pub const SUPPLIES: &[&str] = &["80 BREAD 4", "60 TORCH 8", "40 ARROW 12", "15 IRON_INGOT 2"];
pub const ARMS: &[&str] = &["70 IRON_SWORD", "50 SHIELD", "40 IRON_CHESTPLATE", "60 ARROW 16"];
pub const LORE: &[&str] = &["80 BOOK 3", "60 EXPERIENCE_BOTTLE 4", "50 LAPIS_LAZULI 9"];
pub const RICHES: &[&str] =
    &["100 GOLD_INGOT 6", "60 EMERALD 5", "50 DIAMOND 2", "25 GOLDEN_APPLE"];

pub const PROPS: &[(char, &str)] = &[
    ('.', "."),
    (',', "$inlay"),
    (':', "$trim"),
    ('=', "$inlay $carpet"),
    ('S', "$keystone"),
    ('K', "lodestone"),
    ('M', "."),
    ('C', "$trim chest[facing=@]"),
    ('B', ". barrel[facing=up]"),
    ('E', ". barrel[facing=up] barrel[facing=@]"),
    ('F', "$trim $keystone $fire"),
    ('*', ". ^ $lamp[hanging=true] chain"),
    ('+', "$inlay ^ $lamp[hanging=true] chain"),
    ('w', ". ^ cobweb ."),
    ('I', "$trim iron_bars*4"),
    ('t', ". spruce_slab[type=top]"),
    ('i', ". spruce_slab[type=top] candle[candles=3,lit=true]"),
    ('<', ". spruce_stairs[facing=east]"),
    ('>', ". spruce_stairs[facing=west]"),
    ('n', ". spruce_stairs[facing=south]"),
    ('v', ". spruce_stairs[facing=north]"),
    ('p', ". decorated_pot"),
    ('f', "3: $banner[facing=@]"),
    ('~', "-1: $trim water"),
    ('Y', "$trim $keystone $post $post $lamp"),
];

/// A design's plan, read into cells at floor level.
pub struct FloorGrid(Vec<Vec<char>>);

impl FloorGrid {
    pub fn of(design: &RoomDesign) -> FloorGrid {
        FloorGrid(design.plan.lines().skip(1).map(|row| row.chars().collect()).collect())
    }

    pub fn marks(&self) -> impl Iterator<Item = (Pos, char)> {
        let rows = (0..).zip(&self.0);
        let cells = rows
            .flat_map(|(z, row)| (0..).zip(row).map(move |(x, mark)| (Pos::new(x, 0, z), *mark)));
        cells.filter(|(_, mark)| *mark != ' ')
    }

    pub fn at(&self, cell: Pos) -> char {
        self.0.get(cell.z as usize).and_then(|row| row.get(cell.x as usize)).copied().unwrap_or(' ')
    }

    pub fn is_wall(&self, cell: Pos) -> bool {
        "#%WDVG".contains(self.at(cell))
    }

    pub fn is_floor(&self, cell: Pos) -> bool {
        self.at(cell) != ' ' && !self.is_wall(cell)
    }

    /// How far the floor is raised.
    pub fn level(&self, cell: Pos) -> i32 {
        self.at(cell).to_digit(10).unwrap_or(0) as i32
    }

    /// The direction of the nearest wall, preferring one that has open floor opposite.
    pub fn toward_wall(&self, cell: Pos) -> Facing {
        let distance = |side: Facing| (1..).find(|far| !self.is_floor(cell + side.step() * *far));
        let is_cramped = |side: Facing| !".,:=*+MK".contains(self.at(cell - side.step()));
        Facing::HORIZONTAL
            .into_iter()
            .min_by_key(|side| (distance(*side), is_cramped(*side)))
            .unwrap()
    }

    /// The sides of a cell on which there is floor.
    pub fn open_sides(&self, cell: Pos) -> impl Iterator<Item = Facing> {
        Facing::HORIZONTAL.into_iter().filter(move |side| self.is_floor(cell + side.step()))
    }
}
