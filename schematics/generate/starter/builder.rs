//! Raises a room from its plan: shell, vaulting, doorways, then furniture.

use dg::geometry::{Facing, Pos, Rotation};
use dg::minecraft::facts;

use super::GeneratedRoom;
use super::canvas::BlockCanvas;
use super::design::{FloorGrid, PROPS, RoomDesign};
use super::manifest::ManifestPlaces;

const CORBEL: &str = "$stairs[facing=!,half=top]";
/// Lower rooms have no space for a cornice or for hoods over their doors.
const LOWEST_VAULT: i32 = 6;
/// The height of the bridge from which a tower's ladder goes up.
const BRIDGE: i32 = 5;

pub fn build(design: &'static RoomDesign) -> GeneratedRoom {
    let plan = FloorGrid::of(design);
    let mut builder = RoomBuilder {
        design,
        plan: &plan,
        canvas: BlockCanvas::new(design),
        places: ManifestPlaces::default(),
    };
    for step in [RoomBuilder::shell, RoomBuilder::vault, RoomBuilder::fit, RoomBuilder::furnish] {
        plan.marks().for_each(|(cell, mark)| step(&mut builder, cell, mark));
    }
    builder.line_pits();
    builder.underpin();
    let RoomBuilder { canvas, mut places, .. } = builder;
    places.chests.extend(
        canvas.blocks.iter().filter(|(_, block)| block.name() == "chest").map(|(cell, _)| *cell),
    );
    GeneratedRoom {
        name: design.name,
        volume: canvas.to_volume(),
        manifests: places.files(design, canvas.bounds().min),
    }
}

struct RoomBuilder<'a> {
    design: &'static RoomDesign,
    plan: &'a FloorGrid,
    canvas: BlockCanvas,
    places: ManifestPlaces,
}

impl RoomBuilder<'_> {
    fn shell(&mut self, cell: Pos, mark: char) {
        let above_plinth = self.design.ceiling - 2;
        let is_edge = self.plan.open_sides(cell).count() < 4;
        let stack = match mark {
            '%' => format!("$trim*2 $pillar*{above_plinth} $trim"),
            'W' => format!("$trim*2 $wall $glass*{} $keystone $wall $trim", above_plinth - 3),
            _ if self.plan.is_wall(cell) => format!("$trim*2 $wall*{above_plinth} $trim"),
            _ if is_edge => format!("$trim air*{} $wall", above_plinth + 1),
            _ => format!("$floor air*{} $wall", above_plinth + 1),
        };
        self.canvas.put(cell, &stack);
    }

    /// A cornice runs around the walls, and a rib crosses the ceiling from each pilaster.
    fn vault(&mut self, cell: Pos, _: char) {
        if !self.plan.is_floor(cell) || self.design.ceiling < LOWEST_VAULT {
            return;
        }
        let faces_pilaster = |side: &Facing| {
            let end = (1..).map(|far| cell + side.step() * far).find(|at| !self.plan.is_floor(*at));
            end.is_some_and(|end| self.plan.at(end) == '%')
        };
        if self.plan.open_sides(cell).count() < 4 {
            self.canvas.stack(cell, self.plan.toward_wall(cell), &format!("^ {CORBEL}"));
        } else if Facing::HORIZONTAL.iter().any(faces_pilaster) {
            self.canvas.put(cell, "^ $slab[type=top]");
        }
    }

    fn fit(&mut self, cell: Pos, mark: char) {
        match mark {
            'D' => self.doorway(cell, "default", 1, "$keystone"),
            'V' => self.doorway(cell, "vault", 1, "gold_block"),
            'G' => self.doorway(cell, "gate", 2, "crying_obsidian"),
            'H' => self.ladder_up(cell, 1),
            '_' => self.bridge(cell),
            'X' => {
                self.ladder_down(cell);
                self.bridge_end(cell);
            }
            'x' => self.bridge_end(cell),
            'h' => self.ladder_down(cell),
            '%' => self.sconces(cell),
            '1'..='9' => self.platform(cell),
            'O' => self.column(cell),
            _ => {}
        }
    }

    fn furnish(&mut self, cell: Pos, mark: char) {
        let stack = self
            .design
            .props
            .iter()
            .chain(PROPS)
            .find(|(known, _)| *known == mark)
            .map(|(_, stack)| stack);
        let is_fitted = self.plan.is_wall(cell) || mark.is_ascii_digit() || "HhXxO_".contains(mark);
        assert!(is_fitted || stack.is_some(), "{}: `{mark}` stands for nothing", self.design.name);
        if let Some(stack) = stack {
            self.canvas.stack(cell, self.plan.toward_wall(cell), stack);
        }
        let standing = || {
            (1..self.design.ceiling).map(|y| Pos { y, ..cell }).find(|at| self.canvas.is_air(*at))
        };
        match mark {
            'S' => self.places.spawn = standing(),
            'K' => self.places.checkpoint = standing(),
            'M' => self.places.mobs.extend(standing()),
            _ => {}
        }
    }

    /// The hole is a plain rectangle, so that a seal closes it whole. The arch stands just inside it.
    fn doorway(&mut self, cell: Pos, kind: &'static str, reach: i32, keystone: &str) {
        let inward = self.plan.open_sides(cell).next().expect("a door has floor behind it");
        let sill = cell + Pos::UP * self.plan.level(cell + inward.step());
        let along = Rotation::ALL[1].facing(inward);
        let height = reach + 2;
        for offset in -reach - 1..=reach + 1 {
            let base = sill + along.step() * offset;
            let (frame, arch) = match offset.abs() {
                0 => (
                    format!("$trim air*{height} {keystone}"),
                    format!("{}: $slab[type=top]", height + 1),
                ),
                far if far < reach => (
                    format!("$trim air*{height} $trim"),
                    format!("{}: $slab[type=top]", height + 1),
                ),
                far if far == reach => {
                    (format!("$trim air*{height} $trim"), format!("{}: {CORBEL}", height + 1))
                }
                _ => (
                    format!("$trim*2 $pillar*{} $trim", height - 1),
                    format!("{height}: {CORBEL} $trim"),
                ),
            };
            self.canvas.put(base, &frame);
            if self.design.ceiling >= LOWEST_VAULT && self.plan.is_floor(base + inward.step()) {
                let outward = if offset < 0 { along.opposite() } else { along };
                let back = if offset.abs() > reach { inward.opposite() } else { outward };
                self.canvas.stack(base + inward.step(), back, &arch);
            }
        }
        self.places.doors.push((sill + Pos::UP, inward.opposite(), kind));
    }

    /// The ladder is fixed to a pier on its north side.
    fn ladder_up(&mut self, cell: Pos, foot: i32) {
        let rungs = self.design.ceiling - foot + 1;
        self.canvas.put(cell + Facing::North.step(), &format!("{foot}: $pillar*{rungs}"));
        self.canvas.put(cell, &format!("{foot}: ladder[facing=south]*{rungs}"));
        self.places.doors.push((Pos { y: self.design.ceiling, ..cell }, Facing::Up, "shaft"));
    }

    fn ladder_down(&mut self, cell: Pos) {
        self.canvas.put(cell, "ladder[facing=south]");
        self.places.doors.push((cell, Facing::Down, "shaft"));
    }

    /// One span of a bridge that runs east and west, with a rail on each side.
    fn bridge(&mut self, cell: Pos) {
        self.canvas.put(cell, &format!("{BRIDGE}: spruce_slab[type=top]"));
        for side in [Facing::North, Facing::South] {
            self.canvas
                .put(cell + side.step(), &format!("{BRIDGE}: spruce_slab[type=top] spruce_fence"));
        }
    }

    fn bridge_end(&mut self, cell: Pos) {
        self.bridge(cell);
        self.canvas.put(
            cell + Facing::West.step(),
            &format!("{BRIDGE}: spruce_slab[type=top] spruce_fence $lamp"),
        );
        self.ladder_up(cell, BRIDGE + 1);
    }

    fn sconces(&mut self, cell: Pos) {
        for side in self.plan.open_sides(cell) {
            let floor = cell + side.step() + Pos::UP * self.plan.level(cell + side.step());
            // Climbing a stair takes more headroom.
            let base = floor + Pos::UP * i32::from(self.step_down(cell + side.step()).is_some());
            if self.canvas.is_air(base + Pos::UP * 4) {
                self.canvas.stack(base, side.opposite(), "3: $lamp[hanging=true] $post");
            }
        }
    }

    /// The side on which a raised cell meets the level below.
    fn step_down(&self, cell: Pos) -> Option<Facing> {
        let level = self.plan.level(cell);
        let is_step_down = |side: &Facing| {
            let below = cell + side.step();
            self.plan.level(below) == level - 1
                && (level > 1 || ".,:=".contains(self.plan.at(below)))
        };
        self.plan.open_sides(cell).find(is_step_down)
    }

    fn platform(&mut self, cell: Pos) {
        let level = self.plan.level(cell);
        match self.step_down(cell) {
            Some(down) => {
                self.canvas.stack(cell, down, &format!("$wall*{level} $stairs[facing=@]"))
            }
            None => self.canvas.put(cell, &format!("$wall*{level} $floor")),
        }
    }

    fn column(&mut self, cell: Pos) {
        self.canvas
            .put(cell, &format!("$trim*2 $pillar*{} $keystone $trim", self.design.ceiling - 4));
        for side in self.plan.open_sides(cell) {
            self.canvas.stack(cell + side.step(), side.opposite(), &format!("^ {CORBEL}"));
        }
    }

    /// Closes whatever is sunk into the floor, from the sides and from below.
    fn line_pits(&mut self) {
        let is_door = |cell: Pos| self.places.doors.iter().any(|(door, ..)| *door == cell);
        let sunk = self
            .canvas
            .blocks
            .iter()
            .filter(|(cell, block)| cell.y <= 0 && !facts::shape(block).is_cube);
        let sunk = sunk.map(|(cell, _)| *cell).filter(|cell| !is_door(*cell));
        for cell in Vec::from_iter(sunk.flat_map(|cell| Facing::ALL.map(|side| cell + side.step())))
        {
            if !self.canvas.blocks.contains_key(&cell) {
                self.canvas.put(cell, "$trim");
            }
        }
    }

    /// A door in the floor must lie in the lowest layer, so a room that has pits stands on a full foundation.
    fn underpin(&mut self) {
        let depth = -self.canvas.bounds().min.y;
        let Some((door, ..)) =
            self.places.doors.iter_mut().find(|(_, facing, _)| *facing == Facing::Down)
        else {
            return;
        };
        for cell in self
            .plan
            .marks()
            .flat_map(|(cell, _)| (1..=depth).map(move |down| cell - Pos::UP * down))
        {
            if !self.canvas.blocks.contains_key(&cell) {
                self.canvas.put(cell, "$trim");
            }
        }
        door.y = -depth;
        self.canvas.put(*door, &format!("ladder[facing=south]*{depth}"));
    }
}
