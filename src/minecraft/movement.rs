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
/// A fall of this many blocks kills a player at full health.
const LETHAL_FALL: i32 = 23;

/// What a block means for something that moves through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub shape: Shape,
    pub medium: Medium,
    /// A door, gate or trapdoor that opens by hand: it bears weight, but never bars the way.
    pub opens: bool,
    /// It hurts, holds or carries off whoever stays in it or on it, though one can pass.
    pub harms: bool,
    /// Honey, from which a jump rises no higher than a step.
    pub is_sticky: bool,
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
        is_sticky: false,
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
        Footing {
            shape: facts::shape(state),
            medium,
            opens: is_wooden_door || name == "scaffolding",
            harms,
            is_sticky: name == "honey_block",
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
}

impl Body {
    pub const PLAYER: Body = Body { height: 29, leap: 3, opens_doors: true };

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
        let jump = match hold {
            Hold::Standing if here.is_sticky || below.is_sticky && here.shape.top < 8 => STEP,
            _ if is_atop_vine => CLIMB_OVERSHOOT,
            _ => JUMP,
        };
        self.is_clear(terrain, cell, feet, feet + self.height).then_some(Stance {
            cell,
            hold,
            feet,
            tread,
            jump,
        })
    }

    /// Calls `visit` with each place that is one move away. A fall takes a move for each block.
    pub fn moves(self, terrain: &impl Terrain, from: Stance, mut visit: impl FnMut(Stance)) {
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
        let is_free =
            |cell| self.is_clear(terrain, cell, from.feet, from.feet + self.height + LEAP_HEADROOM);
        for gap in (1..=self.leap).take_while(|_| from.jump == JUMP && is_free(from.cell)) {
            let over = from.cell + facing.step() * gap;
            if !is_free(over) || !self.crosses(terrain, over, facing, from.feet) {
                return;
            }
            // A ledge one block higher can be reached across a narrower gap only.
            let landings =
                (-2..=i32::from(gap < self.leap)).map(|rise| over + facing.step() + Pos::UP * rise);
            for to in landings.filter_map(|cell| self.stance(terrain, cell)) {
                let ceiling = to.feet.max(from.feet) + self.height;
                let in_reach = to.hold != Hold::Falling && to.feet <= from.feet + JUMP;
                if in_reach && self.is_clear(terrain, to.cell, to.feet, ceiling) {
                    go(to);
                }
            }
        }
    }

    fn is_lethal<T: Terrain>(self, terrain: &T, top: Pos) -> bool {
        let breaks_fall = |footing: Footing| footing.shape.top > 0 || footing.holds_up();
        T::HAS_LETHAL_FALLS
            && !(1..=LETHAL_FALL).any(|depth| breaks_fall(terrain.footing(top - Pos::UP * depth)))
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
