//! What a block looks like, as a few boxes.

use super::colour::{Rgb, colour, hex};
use super::texture::Texture;
use crate::geometry::{Bounds, Facing, Pos, Rotation};
use crate::minecraft::light::Optics;
use crate::minecraft::{BlockState, facts};

const CELL: Pos = Pos::new(16, 16, 16);
const IRON: Rgb = hex(0x3d414b);
const WOOD: Rgb = hex(0x6b4e2c);
const LEAF: Rgb = hex(0x4a8530);
const FLAME: Rgb = hex(0xffd873);

/// A box within a cell, in sixteenths.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub bounds: Bounds,
    pub colour: Rgb,
    pub texture: Texture,
    /// It is drawn at full brightness.
    pub glows: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// None for a block that cannot be seen.
    pub solids: Vec<Solid>,
    /// It fills its cell, so it hides its neighbours' faces.
    pub is_cube: bool,
    /// It can be part of a floor, wall or roof.
    pub is_masonry: bool,
    pub optics: Optics,
}

impl Model {
    pub fn of(state: &BlockState) -> Model {
        let name = state.name();
        let optics = Optics::of(state);
        if state.is_nothing() || matches!(name, "barrier" | "light" | "moving_piston") {
            return Model { optics, ..Model::default() };
        }
        let texture = Texture::of(name);
        let body = Solid {
            bounds: Bounds::of_size(CELL),
            colour: colour(state.id()),
            texture,
            glows: optics.gives > 9,
        };
        let is_fluid = matches!(name, "water" | "lava" | "bubble_column" | "powder_snow");
        let is_cube = is_fluid || facts::shape(state).is_cube;
        let sketch = ModelBuilder { state, body };
        let solids = if is_cube { vec![body] } else { sketch.solids() };
        let is_shaped_masonry =
            ["_stairs", "_slab", "_pane", "_bars"].iter().any(|ending| name.ends_with(ending));
        Model {
            solids,
            is_cube,
            is_masonry: is_cube && !name.ends_with("leaves") || is_shaped_masonry,
            optics,
        }
    }
}

/// Boxes are given as `[west, bottom, north, east, top, south]`, for a block that faces north.
struct ModelBuilder<'a> {
    state: &'a BlockState,
    body: Solid,
}

impl ModelBuilder<'_> {
    fn solids(&self) -> Vec<Solid> {
        let name = self.state.name();
        let is_on_wall = name.contains("wall_");
        let upper = [0, 8, 0, 16, 16, 16];
        let lower = [0, 0, 0, 16, 8, 16];
        match name.rsplit('_').next().unwrap_or(name) {
            "stairs" => self.stairs(),
            "slab" => self.of(&[if self.is("type", "top") { upper } else { lower }]),
            "fence" => self.railing(2, &[[7, 6, 0, 9, 9, 8], [7, 12, 0, 9, 15, 8]]),
            "wall" => self.railing(4, &[[5, 0, 0, 11, 14, 8]]),
            "pane" => self.railing(1, &[[7, 0, 0, 9, 16, 8]]),
            "bars" => self.railing(1, &[[7, 0, 2, 9, 16, 3], [7, 14, 0, 9, 16, 8]]),
            "gate" => self.of(&[[0, 5, 7, 16, 15, 9]]),
            "trapdoor" if !self.is("open", "true") && self.is("half", "top") => {
                self.of(&[[0, 13, 0, 16, 16, 16]])
            }
            "trapdoor" if !self.is("open", "true") => self.of(&[[0, 0, 0, 16, 3, 16]]),
            "door" | "trapdoor" => self.of(&[[0, 0, 13, 16, 16, 16]]),
            "ladder" => self.of(&[
                [2, 0, 14, 4, 16, 16],
                [12, 0, 14, 14, 16, 16],
                [2, 3, 14, 14, 5, 16],
                [2, 11, 14, 14, 13, 16],
            ]),
            "banner" if is_on_wall => {
                vec![
                    self.part([1, 0, 14, 15, 14, 16]),
                    self.of_colour([0, 14, 13, 16, 16, 16], WOOD),
                ]
            }
            "sign" if is_on_wall => self.of(&[[0, 4, 14, 16, 12, 16]]),
            "banner" | "sign" => self.of(&[[7, 0, 7, 9, 8, 9], [1, 7, 7, 15, 16, 9]]),
            "vine" | "lichen" | "vein" => self.creeper(),
            "button" | "lever" | "hook" if !self.is("face", "floor") => {
                self.of(&[[5, 6, 14, 11, 10, 16]])
            }
            "carpet" | "rail" | "plate" | "wire" | "petals" | "litter" => {
                self.of(&[[0, 0, 0, 16, 1, 16]])
            }
            "pad" | "tripwire" | "button" => self.of(&[[3, 0, 3, 13, 1, 13]]),
            "chain" | "rod" => self.of(&[[7, 0, 7, 9, 16, 9]]),
            "portal" => vec![self.body],
            kind => self
                .light_source(kind, is_on_wall)
                .or_else(|| self.furniture(kind))
                .unwrap_or_else(|| self.other()),
        }
    }

    fn light_source(&self, kind: &str, is_on_wall: bool) -> Option<Vec<Solid>> {
        let flame = |corners| Solid { glows: true, ..self.of_colour(corners, FLAME) };
        Some(match kind {
            "lantern" => {
                let (rise, hook) = if self.is("hanging", "true") { (2, 16) } else { (0, 11) };
                let cap = self.of_colour([6, rise + 8, 6, 10, rise + 10, 10], IRON);
                vec![
                    self.part([5, rise, 5, 11, rise + 8, 11]),
                    cap,
                    self.of_colour([7, 10, 7, 9, hook, 9], IRON),
                ]
            }
            "torch" if is_on_wall => {
                vec![
                    self.of_colour([7, 3, 13, 9, 10, 15], WOOD),
                    self.part([6, 10, 12, 10, 14, 16]),
                ]
            }
            "torch" => {
                vec![self.of_colour([7, 0, 7, 9, 8, 9], WOOD), self.part([6, 8, 6, 10, 12, 10])]
            }
            "candle" => vec![self.part([6, 0, 6, 10, 6, 10]), flame([7, 6, 7, 9, 9, 9])],
            "campfire" if self.is("lit", "false") => {
                vec![self.of_colour([1, 0, 1, 15, 4, 15], WOOD)]
            }
            "campfire" | "fire" => {
                let flames =
                    self.of(&[[3, 3, 3, 13, 8, 13], [5, 8, 5, 11, 12, 11], [7, 12, 7, 9, 16, 9]]);
                flames.into_iter().chain([self.of_colour([1, 0, 1, 15, 3, 15], WOOD)]).collect()
            }
            _ => return None,
        })
    }

    fn furniture(&self, kind: &str) -> Option<Vec<Solid>> {
        Some(match kind {
            "chest" => {
                let seam = self.of_colour([1, 8, 1, 15, 10, 15], hex(0x4a3216));
                let latch = self.of_colour([6, 6, 0, 10, 11, 1], hex(0xe6e6e6));
                vec![
                    self.part([1, 0, 1, 15, 8, 15]),
                    seam,
                    self.part([1, 10, 1, 15, 14, 15]),
                    latch,
                ]
            }
            "bed" => {
                let pillow = self.of_colour([1, 8, 1, 15, 10, 8], hex(0xf0f0ec));
                let frame =
                    [self.of_colour([0, 0, 0, 16, 4, 16], WOOD), self.part([0, 4, 0, 16, 8, 16])];
                frame.into_iter().chain(self.is("part", "head").then_some(pillow)).collect()
            }
            "anvil" => {
                self.of(&[[2, 0, 2, 14, 4, 14], [6, 4, 5, 10, 10, 11], [3, 10, 0, 13, 16, 16]])
            }
            "cauldron" | "composter" | "hopper" => {
                let content =
                    self.state.name().strip_suffix("_cauldron").map_or(hex(0x1c1c21), colour);
                let sides = [
                    [0, 0, 0, 16, 16, 2],
                    [0, 0, 14, 16, 16, 16],
                    [0, 0, 0, 2, 16, 16],
                    [14, 0, 0, 16, 16, 16],
                ];
                let metal = if kind == "composter" { WOOD } else { IRON };
                let sides = sides.map(|side| self.of_colour(side, metal));
                sides.into_iter().chain([self.of_colour([2, 0, 2, 14, 14, 14], content)]).collect()
            }
            "pot" if self.state.name() == "decorated_pot" => {
                self.of(&[[2, 0, 2, 14, 12, 14], [5, 12, 5, 11, 16, 11]])
            }
            "skull" | "head" => self.of(&[[4, 0, 4, 12, 8, 12]]),
            "lectern" => {
                self.of(&[[2, 0, 2, 14, 2, 14], [5, 2, 5, 11, 12, 11], [1, 12, 2, 15, 15, 14]])
            }
            "stand" => self.of(&[[2, 0, 2, 14, 2, 14], [7, 2, 7, 9, 14, 9]]),
            "cobweb" => self.of(&[[0, 7, 7, 16, 8, 8], [7, 0, 7, 8, 16, 8], [7, 7, 0, 8, 8, 16]]),
            "cluster" | "bud" | "dripstone" => {
                self.of(&[[4, 0, 4, 12, 5, 12], [6, 5, 6, 10, 11, 10]])
            }
            _ => return None,
        })
    }

    /// A block that bars the way fills the heights at which it does so. One that does not is taken
    /// for a plant.
    fn other(&self) -> Vec<Solid> {
        let shape = facts::shape(self.state);
        if self.state.name().starts_with("potted_") {
            vec![
                self.of_colour([5, 0, 5, 11, 6, 11], colour("flower_pot")),
                self.part([6, 6, 6, 10, 12, 10]),
            ]
        } else if shape.top > 0 || self.state.name() == "snow" {
            let inset = i32::from(shape.top < 14 && self.state.name() == "cake");
            self.of(&[[
                inset,
                shape.bottom.into(),
                inset,
                16 - inset,
                shape.top.clamp(2, 16).into(),
                16 - inset,
            ]])
        } else {
            let stalks = [[3, 4, 6], [10, 6, 9], [6, 11, 7]].into_iter().flat_map(|[x, z, top]| {
                [
                    self.of_colour([x, 0, z, x + 2, top - 3, z + 2], LEAF),
                    self.part([x, top - 3, z, x + 3, top, z + 3]),
                ]
            });
            stalks.collect()
        }
    }

    fn stairs(&self) -> Vec<Solid> {
        let (base, step) = if self.is("half", "top") { (8, 0) } else { (0, 8) };
        let quarter = |west: i32, north: i32| [west, step, north, west + 8, step + 8, north + 8];
        let quarters: &[(i32, i32)] = match self.state.get("shape") {
            Some("outer_left") => &[(0, 0)],
            Some("outer_right") => &[(8, 0)],
            Some("inner_left") => &[(0, 0), (8, 0), (0, 8)],
            Some("inner_right") => &[(0, 0), (8, 0), (8, 8)],
            _ => &[(0, 0), (8, 0)],
        };
        let steps = quarters.iter().map(|(west, north)| quarter(*west, *north));
        steps.chain([[0, base, 0, 16, base + 8, 16]]).map(|corners| self.part(corners)).collect()
    }

    /// A post, with `arm` toward each side that it joins.
    fn railing(&self, radius: i32, arm: &[[i32; 6]]) -> Vec<Solid> {
        let arms = self
            .joined_sides()
            .flat_map(|side| arm.iter().map(move |corners| self.facing(*corners, side)));
        arms.chain([self.part([8 - radius, 0, 8 - radius, 8 + radius, 16, 8 + radius])]).collect()
    }

    fn creeper(&self) -> Vec<Solid> {
        let strands = [[1, 4, 0, 5, 16, 1], [7, 0, 0, 10, 16, 1], [12, 7, 0, 15, 16, 1]];
        self.joined_sides()
            .flat_map(|side| strands.map(|corners| self.facing(corners, side)))
            .collect()
    }

    fn joined_sides(&self) -> impl Iterator<Item = Facing> {
        Facing::HORIZONTAL
            .into_iter()
            .filter(|side| matches!(self.state.get(side.word()), Some("true" | "low" | "tall")))
    }

    fn is(&self, key: &str, value: &str) -> bool {
        self.state.get(key) == Some(value)
    }

    fn of(&self, boxes: &[[i32; 6]]) -> Vec<Solid> {
        boxes.iter().map(|corners| self.part(*corners)).collect()
    }

    fn of_colour(&self, corners: [i32; 6], colour: Rgb) -> Solid {
        Solid { colour, texture: Texture::Plain, glows: false, ..self.part(corners) }
    }

    fn part(&self, corners: [i32; 6]) -> Solid {
        let facing = self
            .state
            .get("facing")
            .and_then(Facing::from_word)
            .filter(|facing| !facing.is_vertical());
        self.facing(corners, facing.unwrap_or(Facing::North))
    }

    fn facing(&self, [west, bottom, north, east, top, south]: [i32; 6], facing: Facing) -> Solid {
        let turn = |corner| Rotation::between(Facing::North, facing).cell(corner, CELL);
        let first = Pos::new(west, bottom, north);
        let last = Pos::new(east, top, south) - Pos::ONE;
        Solid { bounds: Bounds::spanning(turn(first), turn(last)), ..self.body }
    }
}
