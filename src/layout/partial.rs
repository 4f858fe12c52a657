//! A layout in the making: the rooms placed so far, their links, and what is left in stock.

use std::collections::VecDeque;

use super::catalog::{Attachment, Catalog, DoorInfo};
use super::stock::Stock;
use crate::geometry::{Bounds, Facing, Pos, Pose, Rotation};
use crate::pack::{Part, RoomId};
use crate::plan::{BoxIndex, DoorAt, Link, PlacedRoom, Plan, Role};

/// Where the start room's minimum corner is.
pub const START: Pos = Pos::new(0, 64, 0);

/// The most rooms whose distance from the start one extra link may change, which keeps the work for
/// each link small.
const MAX_SHORTENED: usize = 64;

/// A room or cap as the search places it. It is cheap to copy, and becomes a [`PlacedRoom`] once
/// the search is over.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub room: RoomId,
    pub role: Role,
    pub rotation: Rotation,
    pub bounds: Bounds,
    /// The door by which it was attached.
    pub entry: Option<u32>,
    /// Doors from the start.
    pub depth: u32,
    /// At most this many doors from a shortest route to the boss.
    pub off_route: u32,
    /// Where its doors begin among all the layout's.
    pub first_door: u32,
}

/// Why a room cannot stand somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    Overlap,
    Spacing,
    Height,
    Walking,
}

/// Rooms are added and taken back like a stack, so that the search can backtrack.
pub struct PartialLayout<'a> {
    pub catalog: &'a Catalog<'a>,
    pub pieces: Vec<Piece>,
    links: Vec<(DoorAt, DoorAt)>,
    /// For each door of each piece, the piece beyond it.
    beyond: Vec<Option<u32>>,
    space: BoxIndex,
    pub stock: Stock<'a>,
}

impl Piece {
    pub fn pose(&self) -> Pose {
        Pose {
            size: self.rotation.size(self.bounds.size),
            rotation: self.rotation,
            origin: self.bounds.min,
        }
    }

    pub fn door_cell(&self, door_info: &DoorInfo) -> Pos {
        self.bounds.min + door_info.cells[self.rotation.quarter_turns()]
    }

    pub fn door_facing(&self, door_info: &DoorInfo) -> Facing {
        self.rotation.facing(door_info.facing)
    }

    /// The cell in which a door that meets this one must be.
    pub fn outside(&self, door_info: &DoorInfo) -> Pos {
        self.door_cell(door_info) + self.door_facing(door_info).step()
    }

    /// The branch room that an attachment would put at one of this room's doors.
    pub fn neighbour(&self, catalog: &Catalog, door: u32, next: Attachment) -> Piece {
        let door_info = catalog.door_info(self.room, door);
        let room_info = catalog.room_info(next.room);
        let rotation = catalog.rotation_for(next, self.door_facing(door_info), self.rotation);
        let origin = self.outside(door_info)
            - room_info.doors[next.door as usize].cells[rotation.quarter_turns()];
        Piece {
            room: next.room,
            role: Role::Room,
            rotation,
            bounds: Bounds::new(origin, rotation.size(room_info.size)),
            entry: Some(next.door),
            depth: self.depth + 1,
            off_route: self.off_route + 1,
            first_door: 0,
        }
    }
}

impl<'a> PartialLayout<'a> {
    pub fn new(catalog: &'a Catalog<'a>, stock: Stock<'a>, rooms: usize) -> PartialLayout<'a> {
        PartialLayout {
            catalog,
            pieces: Vec::with_capacity(rooms * 2),
            links: Vec::with_capacity(rooms * 2),
            beyond: Vec::with_capacity(rooms * 4),
            space: BoxIndex::new(rooms, catalog.usual_width, catalog.widest),
            stock,
        }
    }

    /// A plan's rooms, for a search to add to. The route runs to the room `goal`, and of the spare
    /// doors only those that are free may be used.
    pub fn of_plan(
        catalog: &'a Catalog<'a>,
        stock: Stock<'a>,
        plan: &Plan,
        goal: usize,
        is_free: impl Fn(DoorAt) -> bool,
    ) -> PartialLayout<'a> {
        let mut partial = PartialLayout::new(catalog, stock, plan.rooms.len() * 2);
        for ((index, room), off_route) in
            plan.rooms.iter().enumerate().zip(plan.distances_from_ways_to(goal))
        {
            partial.add(Piece {
                room: room.id,
                role: room.role,
                rotation: room.rotation,
                bounds: room.bounds(),
                entry: plan.way_back(index).map(|passage| passage.near.1),
                depth: room.depth.unwrap_or(0),
                off_route: off_route.unwrap_or(0),
                first_door: 0,
            });
        }
        plan.links.iter().for_each(|link| partial.bind(link.from, link.to));
        // A door that leads back into its own room is not spare, and so is left alone.
        for door in
            (0..partial.len()).flat_map(|piece| partial.spare_doors(piece)).collect::<Vec<_>>()
        {
            if !is_free(door) || plan.rooms[door.room()].role == Role::Cap {
                let number = partial.door_number(door);
                partial.beyond[number] = Some(door.0);
            }
        }
        partial
    }

    /// The rooms and their links, with no seals and no contents yet.
    pub fn to_plan(&self) -> Plan {
        let rooms = &self.catalog.pack.rooms;
        let placed = |piece: &Piece| {
            PlacedRoom::new(rooms, piece.room, piece.role, piece.bounds.min, piece.rotation)
        };
        let link = |&(from, to): &(DoorAt, DoorAt)| Link {
            from,
            to,
            cell: self.door_info(from).cells[0],
            seals: Vec::new(),
        };
        Plan::new(self.pieces.iter().map(placed).collect(), self.links.iter().map(link).collect())
    }

    pub fn len(&self) -> u32 {
        self.pieces.len() as u32
    }

    pub fn door_info(&self, at: DoorAt) -> &'a DoorInfo {
        self.catalog.door_info(self.pieces[at.room()].room, at.1)
    }

    pub fn door_number(&self, at: DoorAt) -> usize {
        self.pieces[at.room()].first_door as usize + at.door()
    }

    pub fn doors(&self, piece: u32) -> impl Iterator<Item = DoorAt> + use<> {
        (0..self.catalog.room_info(self.pieces[piece as usize].room).doors.len() as u32)
            .map(move |door| DoorAt(piece, door))
    }

    pub fn beyond(&self, at: DoorAt) -> Option<u32> {
        self.beyond[self.door_number(at)]
    }

    pub fn spare_doors(&self, piece: u32) -> impl Iterator<Item = DoorAt> {
        self.doors(piece).filter(|at| self.beyond(*at).is_none())
    }

    /// What keeps a piece from standing where it is, if it is to be linked with the pieces in
    /// `partners`.
    pub fn rejection(&self, piece: &Piece, partners: [u32; 2]) -> Option<Rejection> {
        if !self.catalog.room_info(piece.room).floors.contains(piece.bounds.min.y) {
            return Some(Rejection::Height);
        }
        let spacing = if piece.role == Role::Cap { 0 } else { self.catalog.rules.spacing };
        self.space.find(piece.bounds.grown(spacing), |number| {
            match self.collide(piece, &self.pieces[number]) {
                true => Some(Rejection::Overlap),
                false => (spacing > 0 && !partners.contains(&(number as u32)))
                    .then_some(Rejection::Spacing),
            }
        })
    }

    pub fn collide(&self, a: &Piece, b: &Piece) -> bool {
        a.bounds.overlaps(b.bounds)
            && self.catalog.collide((a.room, a.role, a.pose()), (b.room, b.role, b.pose()))
    }

    /// A spare door of another piece that faces this one.
    pub fn facing_door(&self, at: DoorAt) -> Option<DoorAt> {
        let piece = &self.pieces[at.room()];
        let door_info = self.door_info(at);
        let cell = piece.door_cell(door_info);
        let outside = piece.outside(door_info);
        self.space.find(Bounds::new(outside, Pos::ONE), |number| {
            let other = &self.pieces[number];
            let number = Some(number as u32).filter(|number| *number != at.0)?;
            let meets = |door_info: &DoorInfo| {
                other.door_cell(door_info) == outside && other.outside(door_info) == cell
            };
            self.spare_doors(number).find(|door| meets(self.door_info(*door)))
        })
    }

    pub fn place_start(&mut self, room: RoomId) {
        let role = Role::Start;
        let bounds = Bounds::new(START, self.catalog.room_info(room).size);
        self.add(Piece {
            room,
            role,
            rotation: Rotation::NONE,
            bounds,
            entry: None,
            depth: 0,
            off_route: 0,
            first_door: 0,
        });
    }

    pub fn attach(&mut self, from: DoorAt, by: Attachment, piece: Piece) {
        self.add(piece);
        self.bind(from, DoorAt(self.len() - 1, by.door));
    }

    /// Takes back the latest [`PartialLayout::attach`].
    pub fn detach(&mut self) {
        let (Some(piece), Some((from, _))) = (self.pieces.pop(), self.links.pop()) else { return };
        self.set_beyond(from, None);
        self.beyond.truncate(piece.first_door as usize);
        self.space.pop();
        self.stock.put_back(piece.room);
    }

    fn add(&mut self, piece: Piece) {
        self.pieces.push(Piece { first_door: self.beyond.len() as u32, ..piece });
        self.beyond
            .resize(self.beyond.len() + self.catalog.room_info(piece.room).doors.len(), None);
        self.space.push(piece.bounds);
        self.stock.take(piece.room);
    }

    fn bind(&mut self, from: DoorAt, to: DoorAt) {
        self.set_beyond(from, Some(to.0));
        self.set_beyond(to, Some(from.0));
        self.links.push((from, to));
    }

    /// Doors that share an opening are used up together, or the seal of one would wall up the
    /// other.
    fn set_beyond(&mut self, at: DoorAt, piece: Option<u32>) {
        let twins =
            &self.catalog.pack.rooms[self.pieces[at.room()].room].hull().openings[at.door()].twins;
        let first = self.door_number(DoorAt(at.0, 0));
        twins.iter().chain([&at.door()]).for_each(|door| self.beyond[first + door] = piece);
    }

    /// Whether another room's box stands right in front of it.
    pub fn is_blocked(&self, at: DoorAt) -> bool {
        let outside = Bounds::new(self.pieces[at.room()].outside(self.door_info(at)), Pos::ONE);
        self.catalog.rules.boxes_apart && self.space.find(outside, Some).is_some()
    }

    /// Links two placed doors that face each other, if they may join and every room keeps to its
    /// depth.
    pub fn link(&mut self, from: DoorAt, to: DoorAt) -> bool {
        let near = self.pieces[from.room()];
        let far = self.pieces[to.room()];
        let door_info = self.door_info(from);
        let is_it = |next: &&Attachment| {
            (next.room, next.door) == (far.room, to.1)
                && self.catalog.rotation_for(**next, near.door_facing(door_info), near.rotation)
                    == far.rotation
        };
        let Some(&by) = self.catalog.classes[door_info.class].attachments.iter().find(is_it) else {
            return false;
        };
        let is_closed = || {
            let joint = self.catalog.joint(near.room, from.1, by, Role::Room);
            !joint.near.leads_across() || !joint.far.leads_across()
        };
        if door_info.weight == 0.0 || self.catalog.rules.walkable && is_closed() {
            return false;
        }
        let (deeper, depth) =
            if near.depth < far.depth { (to.0, near.depth + 1) } else { (from.0, far.depth + 1) };
        let is_allowed = self.shorten(deeper, depth);
        if is_allowed {
            self.bind(from, to);
        }
        is_allowed
    }

    /// Lowers the depths that follow from a way to one piece of this length. Changes nothing, and
    /// says so, if it would be a shortcut on the route, or take a room out of its own range of
    /// depths.
    fn shorten(&mut self, piece: u32, depth: u32) -> bool {
        // A way as short as the route would put its rooms on the route, which some rooms may not
        // be.
        let margin = u32::from(self.catalog.has_branch_only_rooms);
        let mut pending = VecDeque::from([(piece, depth)]);
        let mut before = Vec::new();
        while let Some((number, depth)) = pending.pop_front() {
            let piece = &mut self.pieces[number as usize];
            if depth >= piece.depth + margin {
                continue;
            }
            let is_barred =
                piece.off_route == 0 || self.catalog.weight(piece.room, Part::Branch, depth) == 0.0;
            if is_barred || before.len() >= MAX_SHORTENED {
                before.into_iter().rev().for_each(|(number, depth): (u32, u32)| {
                    self.pieces[number as usize].depth = depth
                });
                return false;
            }
            before.push((number, std::mem::replace(&mut piece.depth, depth)));
            pending.extend(
                self.doors(number).filter_map(|door| Some((self.beyond(door)?, depth + 1))),
            );
        }
        true
    }
}
