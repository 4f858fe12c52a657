//! Tells a room's doorways from its other holes.

use serde::Serialize;

use crate::geometry::{Axis, Facing, Pos};
use crate::minecraft::movement::Medium;
use crate::minecraft::{BlockState, Grid, Volume};
use crate::pack::Door;
use crate::pack::markers::{final_state, jigsaw_front};
use crate::pack::{Hole, Shell};

/// The thickest wall in which a window is told from the start of a corridor.
const THICKEST_WALL: i32 = 3;
/// A hole of more cells in a floor or ceiling is a yard, or a missing roof.
const WIDEST_SHAFT: usize = 49;
/// A room is roofed if it encloses one part in this many of its box.
const ROOFED_SHARE: usize = 10;
/// A space with one way in is a niche if the room's largest is this many times its size.
const NICHE_RATIO: usize = 4;

/// A door that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Doorway {
    /// The door's position in the room.
    pub cell: Pos,
    /// Out of the room.
    #[serde(serialize_with = "serialize_facing")]
    pub facing: Facing,
    /// How it was found.
    pub evidence: Evidence,
    /// Across the opening, then up or along it.
    pub size: [i32; 2],
    /// How far it lies inside the room's box.
    pub recess: usize,
}

/// What shows that there is a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// A hole in the wall, floor or ceiling.
    Opening,
    /// A jigsaw block.
    Jigsaw,
    /// The room is a solid plate, which can only be a cap.
    Plate,
}

impl Doorway {
    /// As a room's door of some number, with the default type and weight.
    pub(crate) fn to_door(self, number: usize) -> Door {
        Door::new(self.cell, self.facing, number)
    }
}

/// A room's doors, in order of facing and position.
pub fn detect(volume: &Volume) -> Vec<Doorway> {
    let shell = Shell::of(&without_jigsaws(volume));
    let holes = shell.holes();
    let mut jigsaws = jigsaws(volume);
    let mut doors = Vec::new();
    for hole in doorways(&shell, &holes, jigsaws.is_empty()) {
        let frame = hole.bounds().grown(1);
        let near = Vec::from_iter(
            jigsaws.extract_if(.., |door| door.facing == hole.facing && frame.contains(door.cell)),
        );
        // A jigsaw in the frame marks this doorway, but a door there would be in the wall.
        let within = near
            .into_iter()
            .find(|door| hole.contains(door.cell) || hole.contains(door.cell + Pos::UP));
        doors.push(within.unwrap_or_else(|| anchor(&shell, hole)));
    }
    doors.extend(jigsaws);
    if doors.is_empty() {
        doors = plate(&shell);
    }
    doors.sort_by_key(|door| (door.facing, door.cell));
    doors
}

/// The air that lies behind some holes while all are closed.
struct AirSpace {
    cells: usize,
    reaches_void: bool,
    ways_in: usize,
}

fn doorways<'a>(shell: &Shell, holes: &'a [Hole], needs_one: bool) -> Vec<&'a Hole> {
    let usable = Vec::from_iter(holes.iter().filter(|hole| admits_player(shell, hole)));
    let (mut spaces, space_of) = spaces(shell, holes, &usable);
    let ways =
        Vec::from_iter(usable.iter().zip(&space_of).filter(|(hole, _)| is_way_in(shell, hole)));
    ways.iter().for_each(|(_, space)| spaces[**space].ways_in += 1);
    let enclosed =
        ways.iter().map(|(_, space)| &spaces[**space]).filter(|space| !space.reaches_void);
    let largest = enclosed.map(|space| space.cells).max().unwrap_or(0);
    let is_roofed = largest * ROOFED_SHARE >= shell.bounds().size.cell_count();
    let most = if is_roofed {
        largest
    } else {
        ways.iter().map(|(_, space)| spaces[**space].cells).max().unwrap_or(0)
    };
    let is_door = |hole: &Hole, space: usize| match spaces[space] {
        // Around a room with no roof, only the outer wall has doors.
        AirSpace { reaches_void: true, .. } => {
            !is_roofed && (hole.has_lintel || recess(shell, hole) == 0)
        }
        AirSpace { cells, ways_in, .. } => cells * NICHE_RATIO >= most || ways_in > 1,
    };
    let doors = Vec::from_iter(
        ways.iter().filter(|(hole, space)| is_door(hole, **space)).map(|(hole, _)| **hole),
    );
    if doors.is_empty() && needs_one {
        // A room must be entered somehow, if only by a drop.
        let best = usable
            .into_iter()
            .filter(|hole| hole.has_lintel)
            .max_by_key(|hole| (!hole.facing.is_vertical(), hole.cells.len()));
        return Vec::from_iter(best);
    }
    doors
}

/// The spaces, and which of them is behind each of `wanted`.
fn spaces(shell: &Shell, holes: &[Hole], wanted: &[&Hole]) -> (Vec<AirSpace>, Vec<usize>) {
    const UNSEEN: u32 = u32::MAX;
    let bounds = shell.bounds();
    let mut closed_sides = vec![0_u8; bounds.size.cell_count()];
    for hole in holes.iter().filter(|hole| hole.has_lintel) {
        hole.cells
            .iter()
            .for_each(|cell| closed_sides[cell.index_in(bounds.size)] |= 1 << hole.facing as u8);
    }
    let is_closed =
        |cell: Pos, side: Facing| closed_sides[cell.index_in(bounds.size)] & 1 << side as u8 != 0;
    let mut spaces = Vec::new();
    let mut space_at = vec![UNSEEN; bounds.size.cell_count()];
    let space_of = wanted.iter().map(|hole| {
        let start = hole.cells[0].index_in(bounds.size);
        if space_at[start] == UNSEEN {
            let mut space = AirSpace { cells: 0, reaches_void: false, ways_in: 0 };
            let mut pending = vec![hole.cells[0]];
            space_at[start] = spaces.len() as u32;
            while let Some(cell) = pending.pop() {
                space.cells += 1;
                for side in Facing::ALL.into_iter().filter(|side| !is_closed(cell, *side)) {
                    let near = cell + side.step();
                    if !bounds.contains(near) {
                        space.reaches_void = true;
                    } else if shell.is_passable(near) && !is_closed(near, side.opposite()) {
                        let was = std::mem::replace(
                            &mut space_at[near.index_in(bounds.size)],
                            spaces.len() as u32,
                        );
                        pending.extend((was == UNSEEN).then_some(near));
                    }
                }
            }
            spaces.push(space);
        }
        space_at[start] as usize
    });
    let space_of = space_of.collect();
    (spaces, space_of)
}

fn admits_player(shell: &Shell, hole: &Hole) -> bool {
    let is_safe = |cell: &&Pos| shell.footing(**cell).medium != Medium::Deadly;
    hole.cells
        .iter()
        .filter(is_safe)
        .any(|cell| hole.facing.is_vertical() || hole.contains(*cell + Pos::UP))
}

/// A window has a drop behind its sill, and a skylight nothing to climb.
fn is_way_in(shell: &Shell, hole: &Hole) -> bool {
    match hole.facing {
        Facing::Up | Facing::Down if hole.cells.len() > WIDEST_SHAFT => false,
        Facing::Down => true,
        Facing::Up => hole.cells.iter().any(|cell| {
            let has_ladder = [*cell, *cell - Pos::UP]
                .iter()
                .any(|at| shell.footing(*at).medium == Medium::Ladder);
            has_ladder || (1..16).contains(&shell.footing(*cell - Pos::UP).shape.tread)
        }),
        _ => floor_goes_on(shell, hole),
    }
}

fn floor_goes_on(shell: &Shell, hole: &Hole) -> bool {
    let sill = sill(hole);
    let across = across(hole.facing).step();
    let jambs = [sill[0] - across, sill[sill.len() - 1] + across];
    let inward = |cell: Pos, far: i32| cell - hole.facing.step() * far;
    let is_wall = |far: &i32| jambs.iter().all(|jamb| !shell.is_passable(inward(*jamb, *far)));
    let thickness = 1 + (1..=THICKEST_WALL).take_while(is_wall).count() as i32;
    let is_floored = |cell: &Pos| {
        for at in (1..=thickness.min(THICKEST_WALL)).map(|far| inward(*cell, far)) {
            let here = shell.footing(at);
            let below = shell.footing(at - Pos::UP);
            let is_step = (1..16).contains(&below.shape.tread) || below.medium == Medium::Ladder;
            if !shell.bounds().contains(at) || !here.is_passable() || is_step {
                return true;
            } else if below.shape.top == 0 && below.medium != Medium::Water {
                return false;
            }
        }
        true
    };
    sill.iter().any(is_floored)
}

fn across(facing: Facing) -> Facing {
    if facing.axis() == Axis::X { Facing::South } else { Facing::East }
}

/// The lowest row of a hole in a wall, in order.
fn sill(hole: &Hole) -> Vec<Pos> {
    let lowest = hole.bounds().min.y;
    hole.cells.iter().copied().filter(|cell| cell.y == lowest).collect()
}

fn recess(shell: &Shell, hole: &Hole) -> usize {
    shell.ray(hole.cells[0], hole.facing).count()
}

/// A wall's door is at the bottom centre of its hole. A shaft's is at its ladder, so that ladders
/// meet.
fn anchor(shell: &Shell, hole: &Hole) -> Doorway {
    let bounds = hole.bounds();
    let (cell, size) = if hole.facing.is_vertical() {
        let has_ladder = |cell: Pos| shell.footing(cell).medium == Medium::Ladder;
        let rank = |cell: &&Pos| {
            let off_centre = (**cell * 2).manhattan(bounds.min + bounds.max());
            (!has_ladder(**cell), !has_ladder(**cell - hole.facing.step()), off_centre)
        };
        (*hole.cells.iter().min_by_key(rank).unwrap_or(&bounds.min), [bounds.size.x, bounds.size.z])
    } else {
        let sill = sill(hole);
        let size = [bounds.size[across(hole.facing).axis()], bounds.size.y];
        (sill[(sill.len() - 1) / 2], size)
    };
    Doorway {
        cell,
        facing: hole.facing,
        evidence: Evidence::Opening,
        size,
        recess: recess(shell, hole),
    }
}

/// The blocks as the game would leave them, since a jigsaw often stands in a doorway.
fn without_jigsaws(volume: &Volume) -> Grid<BlockState> {
    let mut blocks = volume
        .blocks
        .map(|state| if jigsaw_front(state).is_some() { BlockState::air() } else { state.clone() });
    for record in volume.block_entities.iter().filter(|record| record.id == "minecraft:jigsaw") {
        blocks.set(record.pos, final_state(record));
    }
    blocks
}

/// Those that point out of the box, lowest first; the others place furniture and mobs. Of a stack,
/// the lowest counts.
fn jigsaws(volume: &Volume) -> Vec<Doorway> {
    let front = |cell: Pos| jigsaw_front(volume.blocks.get(cell)?);
    let door = |cell: Pos| {
        let facing = front(cell).filter(|facing| front(cell - Pos::UP) != Some(*facing))?;
        let door = Doorway { cell, facing, evidence: Evidence::Jigsaw, size: [1, 1], recess: 0 };
        volume.blocks.get(cell + facing.step()).is_none().then_some(door)
    };
    let has_any = volume.blocks.palette.iter().any(|state| jigsaw_front(state).is_some());
    if has_any { volume.blocks.bounds().cells().filter_map(door).collect() } else { Vec::new() }
}

fn plate(shell: &Shell) -> Vec<Doorway> {
    let size = shell.bounds().size;
    // A wall that is higher than a doorway has a row of floor.
    let cell = Pos::new((size.x - 1) / 2, i32::from(size.y > 3), (size.z - 1) / 2);
    let (facings, size): (&[Facing], _) = match size {
        _ if shell.is_passable(cell) => return Vec::new(),
        Pos { x, y: 1, z } => (&[Facing::Up, Facing::Down], [x, z]),
        Pos { x: 1, y, z } => (&[Facing::West], [z, y]),
        Pos { x, y, z: 1 } => (&[Facing::North], [x, y]),
        _ => return Vec::new(),
    };
    facings
        .iter()
        .map(|&facing| Doorway { cell, facing, evidence: Evidence::Plate, size, recess: 0 })
        .collect()
}

/// Writes a facing as a manifest does.
fn serialize_facing<S: serde::Serializer>(
    facing: &Facing,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(facing.sign())
}
