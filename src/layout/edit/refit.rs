//! Fits new rooms in between the rooms that an edit keeps.
//!
//! The kept rooms form wings, which stay rigid. A wing that hangs from a new room alone moves to
//! meet its door.

use super::remains::{Remains, RoomEdit};
use crate::geometry::{Bounds, Facing, Pos, Rotation};
use crate::layout::catalog::Catalog;
use crate::layout::weighted_bag::WeightedBag;
use crate::pack::{Part, RoomId};
use crate::plan::{DoorAt, Link, PlacedRoom, Plan, Role};
use crate::seed::Seed;

/// The most choices of a door and a turn that are tried for one set of rooms.
const MAX_STEPS: u32 = 200_000;
/// The most rooms that are tried in the place of a rerolled one.
const MAX_BRIDGES: usize = 64;

/// The kept and the new rooms, placed and linked.
pub struct FittedRooms {
    /// Its rooms are in the order of the file.
    pub plan: Plan,
    /// For each of its rooms, the index in the file.
    pub sources: Vec<usize>,
    /// How many kept rooms are not where they were.
    pub moved: usize,
}

/// A turn about the world's origin, and then a shift.
#[derive(Clone, Copy, Default, PartialEq)]
struct Motion {
    rotation: Rotation,
    shift: Pos,
}

impl Motion {
    fn cell(self, cell: Pos) -> Pos {
        self.rotation.vector(cell) + self.shift
    }

    fn room(self, room: &PlacedRoom) -> PlacedRoom {
        let Bounds { min, size } =
            Bounds::spanning(self.cell(room.origin), self.cell(room.bounds().max()));
        PlacedRoom {
            origin: min,
            size,
            rotation: room.rotation.then(self.rotation),
            ..room.clone()
        }
    }
}

/// A depth-first search over the links that have a new room at either end.
struct FitSearch<'a> {
    remains: &'a Remains<'a>,
    catalog: &'a Catalog<'a>,
    rooms: Vec<PlacedRoom>,
    links: Vec<Link>,
    /// For each room, the first room of its wing. A new room is a wing by itself.
    wings: Vec<usize>,
    /// By wing, once it is placed.
    motions: Vec<Option<Motion>>,
    /// The links whose doors are still to be chosen.
    open: Vec<usize>,
    steps: u32,
    found: Vec<FittedRooms>,
}

impl Remains<'_> {
    /// Every way found, best first: those that move the fewest rooms, and then those that differ
    /// from what was there.
    pub fn fittings(&self, catalog: &Catalog, seed: &Seed) -> Vec<FittedRooms> {
        let bridged = Vec::from_iter(
            (0..self.rooms.len()).filter(|index| self.room_edits[*index] == RoomEdit::Bridged),
        );
        let mut stream = seed.stream("bridge");
        let mut orders = Vec::new();
        for index in &bridged {
            let parts: &[Part] = if self.rooms[*index].role == Role::Boss {
                &[Part::Boss]
            } else {
                &[Part::Route, Part::Branch]
            };
            let mut bag = WeightedBag::default();
            for room in catalog
                .room_ids()
                .filter(|room| catalog.pack.rooms[*room].name != self.rooms[*index].name)
            {
                bag.add(room, f64::from(parts.iter().any(|part| catalog.can_play(room, *part))));
            }
            let others = std::iter::from_fn(|| bag.draw(&mut stream)).take(MAX_BRIDGES);
            orders.push(Vec::from_iter(
                others.chain(catalog.pack.rooms.find(&self.rooms[*index].name)),
            ));
        }

        // Each bridged room takes its candidates in turn, while the others keep the room that is
        // sure to fit.
        let fallback = Vec::from_iter(orders.iter().map(|order| order.last().copied()));
        let mut choices = Vec::new();
        for (place, order) in orders.iter().enumerate() {
            choices.extend(order.iter().map(|room| {
                let mut choice = fallback.clone();
                choice[place] = Some(*room);
                choice
            }));
        }
        choices.retain(|choice| *choice != fallback);
        choices.push(fallback);
        // As a last resort, the loops through those rooms are given up.
        choices.extend((!bridged.is_empty()).then(|| vec![None; bridged.len()]));
        let mut fittings = Vec::new();
        for choice in choices {
            let mut found =
                FitSearch::new(self, catalog, bridged.iter().copied().zip(choice)).run();
            found.sort_by_key(|fitting| fitting.moved);
            fittings.extend(found.into_iter().take(if bridged.is_empty() {
                usize::MAX
            } else {
                2
            }));
        }
        fittings
    }
}

impl<'a> FitSearch<'a> {
    /// `bridges` gives the room, if any, for each index that is to be bridged.
    fn new(
        remains: &'a Remains,
        catalog: &'a Catalog,
        bridges: impl Iterator<Item = (usize, Option<RoomId>)>,
    ) -> FitSearch<'a> {
        let mut rooms = remains.rooms.clone();
        let mut links = remains.links.clone();
        for (index, id) in bridges {
            match id {
                Some(id) => {
                    rooms[index] = PlacedRoom::new(
                        &catalog.pack.rooms,
                        id,
                        rooms[index].role,
                        Pos::ZERO,
                        Rotation::NONE,
                    )
                }
                None => links.retain(|link| link.from.room() != index && link.to.room() != index),
            }
        }
        let is_kept = |end: DoorAt| remains.room_edits[end.room()] == RoomEdit::Kept;
        let mut wings = petgraph::unionfind::UnionFind::new(rooms.len());
        links
            .iter()
            .filter(|link| is_kept(link.from) && is_kept(link.to))
            .for_each(|link| _ = wings.union(link.from.room(), link.to.room()));
        let wings = wings.into_labeling();
        let open = (0..links.len())
            .filter(|number| !is_kept(links[*number].from) || !is_kept(links[*number].to))
            .collect();

        // The start's wing stays where it is. If the start is swapped, the first wing that is kept
        // does.
        let start = rooms.iter().position(|room| room.role == Role::Start).unwrap_or_default();
        let anchor = [start]
            .into_iter()
            .chain(0..rooms.len())
            .find(|index| remains.room_edits[*index] == RoomEdit::Kept);
        let mut motions = vec![None; rooms.len()];
        motions[wings[anchor.unwrap_or(start)]] = Some(Motion::default());
        FitSearch {
            remains,
            catalog,
            rooms,
            links,
            wings,
            motions,
            open,
            steps: 0,
            found: Vec::new(),
        }
    }

    fn run(mut self) -> Vec<FittedRooms> {
        self.join_next();
        self.found
    }

    fn join_next(&mut self) {
        let is_placed = |end: DoorAt| self.motions[self.wings[end.room()]].is_some();
        let Some(place) = self.open.iter().position(|number| {
            is_placed(self.links[*number].from) || is_placed(self.links[*number].to)
        }) else {
            return self.found.push(self.fitting());
        };
        let number = self.open.remove(place);
        let Link { from, to, .. } = self.links[number];
        for (from, to) in self
            .choices(from)
            .into_iter()
            .flat_map(|from| self.choices(to).into_iter().map(move |to| (from, to)))
            .collect::<Vec<_>>()
        {
            self.steps += 1;
            if self.steps < MAX_STEPS && self.may_join(from, to) {
                let cell =
                    self.catalog.pack.rooms[self.rooms[from.room()].id].doors()[from.door()].cell;
                self.links[number] = Link { from, to, cell, seals: Vec::new() };
                self.join(from, to);
            }
        }
        self.open.insert(place, number);
    }

    /// Goes on with each way of making two doors meet.
    fn join(&mut self, from: DoorAt, to: DoorAt) {
        let (fixed, loose) =
            if self.motions[self.wings[from.room()]].is_some() { (from, to) } else { (to, from) };
        let wing = self.wings[loose.room()];
        let placed = self.motions[self.wings[fixed.room()]].unwrap_or_default();
        let (cell, facing) = self.door(fixed);
        let facing = placed.rotation.facing(facing);
        let target = placed.cell(cell) + facing.step();
        let (cell, loose_facing) = self.door(loose);
        let before = self.motions[wing];
        for rotation in Rotation::ALL
            .into_iter()
            .filter(|rotation| rotation.facing(loose_facing) == facing.opposite())
        {
            let motion = Motion { rotation, shift: target - rotation.vector(cell) };
            if before.is_none_or(|before| before == motion) {
                self.motions[wing] = Some(motion);
                self.join_next();
            }
        }
        self.motions[wing] = before;
    }

    /// A door's cell and facing, before its wing moves.
    fn door(&self, at: DoorAt) -> (Pos, Facing) {
        let room = &self.rooms[at.room()];
        let door = &self.catalog.pack.rooms[room.id].doors()[at.door()];
        (room.pose().cell(door.cell), room.rotation.facing(door.facing))
    }

    /// The doors that an end of a link may be: its own in a kept room, and any that is still free
    /// in a new one.
    fn choices(&self, end: DoorAt) -> Vec<DoorAt> {
        if self.remains.room_edits[end.room()] == RoomEdit::Kept {
            return vec![end];
        }
        let chosen =
            self.links.iter().enumerate().filter(|(number, _)| !self.open.contains(number));
        let ends =
            chosen.flat_map(|(_, link)| [link.from, link.to]).filter(|other| other.0 == end.0);
        let mut taken = Vec::from_iter(ends.map(DoorAt::door));
        // The link that is being joined is no longer open, and still names the door that it had.
        taken.iter().position(|door| *door == end.door()).map(|own| taken.swap_remove(own));
        let openings =
            self.catalog.pack.rooms[self.rooms[end.room()].id].hull().openings.iter().enumerate();
        let free = openings.filter(|(door, opening)| {
            !taken.iter().any(|taken| taken == door || opening.twins.contains(taken))
        });
        free.map(|(door, _)| DoorAt(end.0, door as u32)).collect()
    }

    fn may_join(&self, from: DoorAt, to: DoorAt) -> bool {
        let far = &self.rooms[to.room()];
        self.catalog.may_join((self.rooms[from.room()].id, from.1), (far.id, to.1), far.role)
    }

    fn fitting(&self) -> FittedRooms {
        let motion = |index: usize| self.motions[self.wings[index]];
        let sources =
            Vec::from_iter((0..self.rooms.len()).filter(|index| motion(*index).is_some()));
        let renumbered = |end: DoorAt| {
            DoorAt(sources.partition_point(|source| *source < end.room()) as u32, end.1)
        };
        let rooms = sources
            .iter()
            .map(|index| motion(*index).unwrap_or_default().room(&self.rooms[*index]));
        let links = self.links.iter().map(|link| Link {
            from: renumbered(link.from),
            to: renumbered(link.to),
            ..link.clone()
        });
        let has_moved = |index: &&usize| {
            self.remains.room_edits[**index] == RoomEdit::Kept
                && motion(**index) != Some(Motion::default())
        };
        FittedRooms {
            plan: Plan::new(rooms.collect(), links.collect()),
            moved: sources.iter().filter(has_moved).count(),
            sources,
        }
    }
}
