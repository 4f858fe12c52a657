//! Where a player, or a mob that moves like one, can get to from a cell.
//!
//! A place is the cell that holds the feet. Heights are sixteenths of a block.

use super::BlockState;
use super::facts::{self, Shape};
use crate::geometry::{Facing, Pos, Rotation};

const STEP: i32 = 9;
const JUMP: i32 = 20;
/// How far above the top of a vine a climb carries.
const CLIMB_OVERSHOOT: i32 = 3;
/// The room overhead that a running jump needs.
const LEAP_HEADROOM: i32 = 12;
/// A fall of this many blocks kills a player at full health, unless something breaks it.
const LETHAL_FALL: i32 = 23;
/// How far a fall is followed to see what it ends on.
const DEEPEST_FALL: i32 = 128;
/// The height of a player who swims or crawls.
const CRAWLING: i32 = 10;

/// What a block means for something that moves through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub shape: Shape,
    pub medium: Medium,
    /// A door, gate or trapdoor that opens by hand: it bears weight, but never bars the way.
    pub opens: bool,
    /// It hurts, holds or carries off whoever stays in it or on it, though one can pass.
    pub harms: bool,
    pub hindrance: Hindrance,
    /// A fall of any height onto it is survived.
    pub is_soft: bool,
}

/// How a block changes the moves of a body that is in it or on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hindrance {
    #[default]
    None,
    /// Honey: a jump from it rises no higher than a step.
    Sticky,
    /// A web, or the like: the same for a jump from within it, and a leap into it stops short.
    Clinging,
    /// A whirlpool, in which nobody swims up.
    Sinking,
    /// A trapdoor that shuts at the bottom of its cell. At head height, it makes a player crawl.
    Pressing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Air,
    Ladder,
    Water,
    Deadly,
}

impl Footing {
    pub const SOLID: Footing = Footing {
        shape: Shape::CUBE,
        medium: Medium::Air,
        opens: false,
        harms: false,
        hindrance: Hindrance::None,
        is_soft: false,
    };

    pub fn of(state: &BlockState) -> Footing {
        let name = state.name();
        let medium = match name {
            "lava" | "fire" | "soul_fire" => Medium::Deadly,
            "water" | "bubble_column" | "kelp" | "kelp_plant" | "seagrass" | "tall_seagrass" => {
                Medium::Water
            }
            _ if name.ends_with("ladder") || name.contains("vine") || name == "scaffolding" => {
                Medium::Ladder
            }
            _ if state.get("waterlogged") == Some("true") => Medium::Water,
            _ => Medium::Air,
        };
        let is_wooden_door =
            (name.ends_with("door") || name.ends_with("gate")) && !name.starts_with("iron_");
        let harms = match name {
            "magma_block" | "cactus" | "sweet_berry_bush" | "wither_rose" | "powder_snow"
            | "pointed_dripstone" => true,
            "nether_portal" | "end_portal" | "end_gateway" => true,
            _ => name.ends_with("campfire") && state.get("lit") != Some("false"),
        };
        let hindrance = match name {
            "honey_block" => Hindrance::Sticky,
            "cobweb" | "powder_snow" | "sweet_berry_bush" => Hindrance::Clinging,
            "bubble_column" if state.get("drag") != Some("false") => Hindrance::Sinking,
            _ if is_wooden_door && state.get("half") == Some("bottom") => Hindrance::Pressing,
            _ => Hindrance::None,
        };
        Footing {
            shape: facts::shape(state),
            medium,
            // A dripleaf tips over under whoever stays on it.
            opens: is_wooden_door || matches!(name, "scaffolding" | "big_dripleaf"),
            harms,
            hindrance,
            is_soft: hindrance == Hindrance::Clinging
                || matches!(name, "slime_block" | "hay_block" | "honey_block"),
        }
    }

    /// Whether a player can be in its cell, as with air, a torch, a carpet or a door.
    pub fn is_passable(self) -> bool {
        self.opens || self.shape.top <= 3
    }

    /// As it is in a room that is turned.
    pub fn turned(mut self, rotation: Rotation) -> Footing {
        let panels = self.shape.panels << rotation.quarter_turns();
        self.shape.panels = (panels | panels >> 4) & 15;
        self
    }

    fn holds_up(self) -> bool {
        matches!(self.medium, Medium::Ladder | Medium::Water)
    }
}

/// Blocks to move among.
pub trait Terrain {
    /// Whether a move is left out if it ends in a fall that kills.
    const HAS_LETHAL_FALLS: bool = true;

    /// What is in a cell.
    fn footing(&self, cell: Pos) -> Footing;
}

/// What moves.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub height: i32,
    /// The widest gap that it jumps across, in blocks.
    pub leap: i32,
    pub opens_doors: bool,
    /// Whether it swims through low gaps, and crawls where a trapdoor presses it down.
    pub crawls: bool,
}

/// How a body is held in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Standing,
    /// On a ladder or in water.
    Hanging,
    Falling,
}

/// A body in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    pub cell: Pos,
    pub hold: Hold,
    feet: i32,
    /// The height that the first step onto it reaches.
    tread: i32,
    /// How far above its feet it can get from here.
    jump: i32,
    /// Whether there is no room for it to get up.
    is_crawling: bool,
}

impl Body {
    /// A player who stands upright.
    pub const PLAYER: Body = Body { height: 29, leap: 3, opens_doors: true, crawls: false };
    /// A player who crouches, swims or crawls wherever that gets them further.
    pub const EXPLORER: Body = Body { height: 24, crawls: true, ..Body::PLAYER };

    /// `None` if the body does not fit with its feet in `cell`.
    pub fn stance(self, terrain: &impl Terrain, cell: Pos) -> Option<Stance> {
        let here = terrain.footing(cell);
        let below = terrain.footing(cell - Pos::UP);
        let floor = cell.y * 16;
        let on = |base: i32, shape: Shape| {
            (Hold::Standing, base + i32::from(shape.top), base + i32::from(shape.tread))
        };
        let (hold, feet, tread) = match here.shape.top {
            16.. if !self.passes(here) => return None,
            1..16 => on(floor, here.shape),
            _ if below.shape.top == 16 || below.shape.top > 16 && !self.passes(below) => {
                on(floor - 16, below.shape)
            }
            _ if here.holds_up() || below.medium == Medium::Ladder => (Hold::Hanging, floor, floor),
            _ => (Hold::Falling, floor, floor),
        };
        // A ladder has a top edge to jump from, and a vine has none.
        let is_atop_vine =
            hold == Hold::Hanging && !here.holds_up() && below.shape.panels == 0 && !below.opens;
        let is_on_honey = below.hindrance == Hindrance::Sticky && here.shape.top <= 8;
        let jump = match (hold, here.hindrance) {
            (_, Hindrance::Clinging) | (Hold::Hanging, Hindrance::Sinking) => STEP,
            (Hold::Standing, Hindrance::Sticky) => STEP,
            (Hold::Standing, _) if is_on_honey => STEP,
            _ if is_atop_vine => CLIMB_OVERSHOOT,
            _ => JUMP,
        };
        let stance = Stance { cell, hold, feet, tread, jump, is_crawling: false };
        self.is_clear(terrain, cell, feet, feet + self.height).then_some(stance)
    }

    /// Calls `visit` with each place that is one move away. A fall takes a move for each block.
    pub fn moves(self, terrain: &impl Terrain, from: Stance, mut visit: impl FnMut(Stance)) {
        if !from.is_crawling {
            self.moves_at_own_height(terrain, from, &mut visit);
        }
        if self.crawls && (from.is_crawling || Body::can_lie_down(terrain, from)) {
            let low = Body { height: CRAWLING, leap: 0, ..self };
            low.moves_at_own_height(terrain, from, &mut |to: Stance| {
                visit(self.stance(terrain, to.cell).unwrap_or(Stance { is_crawling: true, ..to }));
            });
        }
    }

    /// Swimming begins with the head under water.
    fn can_lie_down(terrain: &impl Terrain, at: Stance) -> bool {
        let head = terrain.footing(at.cell + Pos::UP);
        head.medium == Medium::Water && terrain.footing(at.cell).medium == Medium::Water
            || head.hindrance == Hindrance::Pressing && at.hold == Hold::Standing
    }

    fn moves_at_own_height(
        self,
        terrain: &impl Terrain,
        from: Stance,
        visit: &mut impl FnMut(Stance),
    ) {
        let mut go = |to: Stance| {
            if from.hold == Hold::Falling
                || to.hold != Hold::Falling
                || !self.is_lethal(terrain, to.cell)
            {
                visit(to);
            }
        };
        // Standing in or on a trapdoor is no obstacle to opening it and going down.
        self.stance(terrain, from.cell - Pos::UP).into_iter().for_each(&mut go);
        if from.hold == Hold::Falling {
            return;
        }
        let climbs = terrain.footing(from.cell).holds_up();
        self.stance(terrain, from.cell + Pos::UP)
            .filter(|above| above.hold == Hold::Hanging || climbs && above.hold == Hold::Standing)
            .filter(|above| above.cell.y * 16 <= from.feet + from.jump)
            .into_iter()
            .for_each(&mut go);
        for facing in Facing::HORIZONTAL {
            self.walk(terrain, from, facing, &mut go);
        }
    }

    fn walk(
        self,
        terrain: &impl Terrain,
        from: Stance,
        facing: Facing,
        go: &mut impl FnMut(Stance),
    ) {
        let ahead = from.cell + facing.step();
        for rise in 0..=2 {
            let reach = from.feet + from.jump;
            if (ahead.y + rise) * 16 > reach {
                break;
            }
            let Some(to) = self.stance(terrain, ahead + Pos::UP * rise) else { continue };
            let level = from.feet.max(to.feet);
            // Stairs are climbed in two steps, and only the first is taken under the ceiling
            // behind.
            let behind = if to.tread - from.feet <= STEP { from.feet.max(to.tread) } else { level };
            let is_open = (rise == 0 || to.hold != Hold::Falling)
                && to.feet <= reach
                && self.is_clear(terrain, from.cell, from.feet, behind + self.height)
                && self.is_clear(terrain, ahead, to.feet, level + self.height)
                && self.crosses(terrain, from.cell, facing, level);
            if is_open {
                go(to);
                if to.hold == Hold::Falling && from.hold == Hold::Standing {
                    self.leap(terrain, from, facing, go);
                }
            }
        }
        // A channel of lava that is level with the floor is a gap too.
        if from.hold == Hold::Standing && terrain.footing(ahead - Pos::UP).medium == Medium::Deadly
        {
            self.leap(terrain, from, facing, go);
        }
    }

    fn leap(
        self,
        terrain: &impl Terrain,
        from: Stance,
        facing: Facing,
        go: &mut impl FnMut(Stance),
    ) {
        let is_free = |cell: Pos, height: i32| {
            self.is_clear(terrain, cell, from.feet, from.feet + height)
                && terrain.footing(cell).hindrance != Hindrance::Clinging
        };
        let mut land = |cell: Pos, rises: std::ops::RangeInclusive<i32>| {
            for to in rises.filter_map(|rise| self.stance(terrain, cell + Pos::UP * rise)) {
                let ceiling = to.feet.max(from.feet) + self.height;
                let in_reach = to.hold != Hold::Falling && to.feet <= from.feet + JUMP;
                if in_reach && self.is_clear(terrain, to.cell, to.feet, ceiling) {
                    go(to);
                }
            }
        };
        let upright = Body::PLAYER.height;
        let has_headroom = is_free(from.cell, upright + LEAP_HEADROOM);
        for gap in (1..=self.leap).take_while(|_| from.jump == JUMP) {
            let over = from.cell + facing.step() * gap;
            if !has_headroom || !is_free(over, upright + LEAP_HEADROOM) {
                // A sprint carries over a gap of one block with no jump at all.
                if gap == 1
                    && is_free(over, upright)
                    && self.crosses(terrain, over, facing, from.feet)
                {
                    land(over + facing.step(), 0..=0);
                }
                return;
            }
            // A ledge that is higher or to one side can be reached across a narrower gap only.
            let is_narrow = gap < self.leap;
            let sides = Facing::HORIZONTAL.into_iter().filter(|side| side.axis() != facing.axis());
            for side in
                sides.filter(|side| is_narrow && self.crosses(terrain, over, *side, from.feet))
            {
                land(over + side.step(), 0..=1);
            }
            if !self.crosses(terrain, over, facing, from.feet) {
                return;
            }
            land(over + facing.step(), -2..=i32::from(is_narrow));
        }
    }

    fn is_lethal<T: Terrain>(self, terrain: &T, top: Pos) -> bool {
        let is_gentle = |footing: Footing| footing.holds_up() || footing.is_soft;
        let mut below =
            (1..=DEEPEST_FALL).map(|depth| (depth, terrain.footing(top - Pos::UP * depth)));
        T::HAS_LETHAL_FALLS
            && below
                .find(|(_, footing)| footing.shape.top > 0 || is_gentle(*footing))
                .is_none_or(|(depth, footing)| depth > LETHAL_FALL && !is_gentle(footing))
    }

    fn passes(self, footing: Footing) -> bool {
        footing.opens && self.opens_doors
    }

    /// Whether nothing is in the way between two heights, in the column of `cell`.
    fn is_clear(self, terrain: &impl Terrain, cell: Pos, low: i32, high: i32) -> bool {
        (low.div_euclid(16)..=(high - 1).div_euclid(16)).all(|y| {
            let footing = terrain.footing(Pos { y, ..cell });
            let bottom = y * 16 + i32::from(footing.shape.bottom);
            let top = y * 16 + i32::from(footing.shape.top);
            footing.medium != Medium::Deadly
                && (footing.shape.top == 0 || top <= low || bottom >= high || self.passes(footing))
        })
    }

    /// Whether no panel parts the column of `cell` from the next, for a body with its feet at
    /// `level`.
    fn crosses(self, terrain: &impl Terrain, cell: Pos, facing: Facing, level: i32) -> bool {
        let is_closed = |cell, side: Facing| {
            let footing = terrain.footing(cell);
            footing.shape.panels & 1 << side as u8 != 0 && !self.passes(footing)
        };
        (level.div_euclid(16)..=(level + self.height - 1).div_euclid(16))
            .map(|y| Pos { y, ..cell })
            .all(|cell| {
                !is_closed(cell, facing) && !is_closed(cell + facing.step(), facing.opposite())
            })
    }
}
