//! Random packs that are built around a layout, so that one is known to exist: every room is
//! needed, none may be reused, the route has one length, and a single ante-room leads to the boss.

use dg::geometry::{Bounds, Facing, Pos, Rotation};
use dg::seed::{Seed, Stream};
use rand::RngExt;

use super::layouts;
use crate::support::{Project, Room};

const KINDS: [&str; 3] = ["default", "arch", "grate"];
const BRANCH_DEPTH: u32 = 3;

struct Planted {
    bounds: Bounds,
    doors: Vec<(Pos, Facing, &'static str)>,
    off_route: u32,
}

/// A cell of one side of a box, clear of its edges.
fn cell_on(side: Facing, size: Pos, stream: &mut Stream) -> Pos {
    let mut cell = Pos::new(
        stream.random_range(1..size.x - 1),
        stream.random_range(1..size.y - 2),
        stream.random_range(1..size.z - 1),
    );
    cell[side.axis()] = side.step()[side.axis()].max(0) * (size[side.axis()] - 1);
    cell
}

fn any_size(stream: &mut Stream) -> Pos {
    Pos::new(stream.random_range(5..14), stream.random_range(4..9), stream.random_range(5..14))
}

/// Tries once to put a new room against a side of `parent`.
fn attach(
    rooms: &mut Vec<Planted>,
    parent: usize,
    kind: &'static str,
    off_route: u32,
    stream: &mut Stream,
) -> bool {
    let side = Facing::ALL[stream.random_range(0..6)];
    let size = any_size(stream);
    let from = rooms[parent].bounds;
    let exit = cell_on(side, from.size, stream);
    let entry = cell_on(side.opposite(), size, stream);
    let bounds = Bounds::new(from.min + exit + side.step() - entry, size);
    let fits = rooms.iter().all(|other| !other.bounds.overlaps(bounds));
    if fits {
        rooms[parent].doors.push((exit, side, kind));
        rooms.push(Planted { bounds, doors: vec![(entry, side.opposite(), kind)], off_route });
    }
    fits
}

fn plant(count: usize, route: usize, stream: &mut Stream) -> Option<Vec<Planted>> {
    let mut rooms = vec![Planted {
        bounds: Bounds::new(Pos::new(0, 64, 0), any_size(stream)),
        doors: Vec::new(),
        off_route: 0,
    }];
    for _ in 0..2000 {
        let next = rooms.len();
        let kind = KINDS[stream.random_range(0..KINDS.len())];
        let parent = if next <= route { next - 1 } else { stream.random_range(0..next) };
        let off_route = if next <= route { 0 } else { rooms[parent].off_route + 1 };
        if next < count && parent != route && off_route <= BRANCH_DEPTH {
            attach(
                &mut rooms,
                parent,
                if next == route { "gate" } else { kind },
                off_route,
                stream,
            );
        }
    }
    (rooms.len() == count).then_some(rooms)
}

pub fn pack(number: i64, count: usize, route: usize) -> Project {
    let project = Project::new();
    let mut stream = Seed::from(number).stream("planted");
    let rooms =
        std::iter::repeat_with(|| plant(count, route, &mut stream)).flatten().next().unwrap();
    for (index, planted) in rooms.iter().enumerate() {
        let size = planted.bounds.size;
        let turn = Rotation::ALL[if index == 0 { 0 } else { stream.random_range(0..4) }];
        let room = planted.doors.iter().fold(
            Room::hollow(turn.size(size).into()),
            |room, (cell, side, kind)| {
                room.door_at(
                    turn.cell(*cell, size).into(),
                    turn.facing(*side).sign(),
                    &format!("type: {kind}"),
                )
            },
        );
        let part = if index == 0 {
            "start"
        } else if index == route {
            "boss"
        } else {
            "room"
        };
        project.room(&format!("{part}{}", stream.random::<u32>()), &room);
    }
    let sizes =
        format!("minRoomAmount: {count}; maxRoomAmount: {count}; startToBossRoomAmmount: {route}");
    project.config(&format!("{sizes}; dfsMaxDeep: {BRANCH_DEPTH}"));
    project
}

#[test]
fn twenty_irregular_rooms_with_a_route_of_fourteen_are_always_solved() {
    (0..8).for_each(|number| _ = layouts(&pack(number, 20, 14), 0..4));
}

#[test]
fn packs_of_any_proportions_around_a_known_layout_are_always_solved() {
    let mut stream = Seed::from(0).stream("proportions");
    for number in 100..140 {
        let count = stream.random_range(3..22);
        layouts(&pack(number, count, stream.random_range(count / 3 + 1..count)), 0..2);
    }
}
