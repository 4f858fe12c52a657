//! What a plan's links add up to: each room's neighbours and depth, the route, the loops and the
//! levels.

use super::{DoorAt, Link, PlacedRoom, Plan, Role};
use crate::geometry::Pos;

/// Floors that are less than this far apart count as one level.
const STOREY: i32 = 4;

/// A link, as it is seen from one of its rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The room's own door.
    pub near: DoorAt,
    /// The door that it meets.
    pub far: DoorAt,
    /// The link's index in the plan.
    pub link: u32,
}

/// Each room's passages, in one list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Graph {
    passages: Vec<Passage>,
    /// Where each room's begin, and where the last room's end.
    starts: Vec<u32>,
}

impl Graph {
    pub fn new(rooms: usize, links: &[Link]) -> Graph {
        let mut starts = vec![0_u32; rooms + 1];
        links.iter().flat_map(|link| [link.from, link.to]).for_each(|end| starts[end.room()] += 1);
        (1..=rooms).for_each(|room| starts[room] += starts[room - 1]);
        // Each room's entry is now where its passages end. Filling them from the back takes it to
        // where they begin.
        let mut passages = vec![Passage::default(); 2 * links.len()];
        for (number, link) in (0..).zip(links) {
            for (near, far) in [(link.from, link.to), (link.to, link.from)] {
                starts[near.room()] -= 1;
                passages[starts[near.room()] as usize] = Passage { near, far, link: number };
            }
        }
        for own in starts.windows(2).filter(|own| own[1] - own[0] > 1) {
            passages[own[0] as usize..own[1] as usize].sort_unstable_by_key(|passage| passage.near);
        }
        Graph { passages, starts }
    }

    fn of(&self, room: usize) -> &[Passage] {
        self.starts
            .get(room..room + 2)
            .map_or(&[], |own| &self.passages[own[0] as usize..own[1] as usize])
    }

    /// For each room, the doors crossed from the nearest of some first ones, through the rooms that
    /// may be entered.
    pub fn distances(
        &self,
        firsts: impl IntoIterator<Item = usize>,
        may_enter: impl Fn(usize) -> bool,
    ) -> Vec<Option<u32>> {
        const UNSEEN: u32 = u32::MAX;
        let rooms = self.starts.len().saturating_sub(1);
        let mut distances = vec![UNSEEN; rooms];
        let mut queue = vec![0; rooms + 1];
        // It has no branches, since they could not be predicted: a room that is not new is written
        // past the queue's end.
        let visit =
            |room: usize, distance, distances: &mut [u32], queue: &mut [usize], end: usize| {
                let is_new = (distances[room] == UNSEEN) & may_enter(room);
                distances[room] =
                    std::hint::select_unpredictable(is_new, distance, distances[room]);
                queue[end] = room;
                end + usize::from(is_new)
            };
        let mut end =
            firsts.into_iter().fold(0, |end, room| visit(room, 0, &mut distances, &mut queue, end));
        let mut next = 0;
        while next < end {
            let distance = distances[queue[next]] + 1;
            for passage in self.of(queue[next]) {
                end = visit(passage.far.room(), distance, &mut distances, &mut queue, end);
            }
            next += 1;
        }
        distances.into_iter().map(|distance| (distance != UNSEEN).then_some(distance)).collect()
    }
}

impl Plan {
    /// A room's linked doors, in their order. Those with caps are among them.
    pub fn passages(&self, room: usize) -> &[Passage] {
        self.graph.of(room)
    }

    /// For each room, the doors crossed from the nearest of some first ones, through the rooms that
    /// may be entered.
    pub fn distances(
        &self,
        firsts: impl IntoIterator<Item = usize>,
        may_enter: impl Fn(usize) -> bool,
    ) -> Vec<Option<u32>> {
        self.graph.distances(firsts, may_enter)
    }

    /// Whether a link joins two rooms, rather than a room and its cap.
    pub fn joins_rooms(&self, link: &Link) -> bool {
        [link.from, link.to].iter().all(|end| self.rooms[end.room()].role != Role::Cap)
    }

    /// The passage by which a room is first entered on a shortest way from the start, as it is seen
    /// from that room.
    pub fn way_back(&self, room: usize) -> Option<Passage> {
        let is_nearer =
            |passage: &&Passage| self.rooms[passage.far.room()].depth < self.rooms[room].depth;
        // Of two ways that are as short, the one that was laid first has the earlier links.
        self.passages(room).iter().filter(is_nearer).min_by_key(|passage| passage.link).copied()
    }

    /// A shortest way from the start to a room.
    pub fn way_to(&self, room: usize) -> Vec<Passage> {
        let back =
            std::iter::successors(self.way_back(room), |passage| self.way_back(passage.far.room()));
        let mut way = Vec::from_iter(back.map(|Passage { near, far, link }| Passage {
            near: far,
            far: near,
            link,
        }));
        way.reverse();
        way
    }

    /// A shortest way from the start to the boss room. It is empty if there is none.
    pub fn route(&self) -> Vec<Passage> {
        self.find(Role::Boss).map_or_else(Vec::new, |boss| self.way_to(boss))
    }

    /// For each room, the doors between it and the nearest room of any shortest way from the start
    /// to `goal`.
    pub(crate) fn distances_from_ways_to(&self, goal: usize) -> Vec<Option<u32>> {
        let left = self.distances([goal], |_| true);
        let length = |room: usize| Some(self.rooms[room].depth? + left[room]?);
        self.distances(
            (0..self.rooms.len())
                .filter(|room| length(*room).is_some() && length(*room) == length(goal)),
            |_| true,
        )
    }

    /// How many independent cycles there are among the rooms that can be reached from the start.
    pub fn loops(&self) -> u32 {
        let rooms = self.rooms.iter().filter(|room| room.depth.is_some()).count();
        let links =
            self.links.iter().filter(|link| self.rooms[link.from.room()].depth.is_some()).count();
        (links + 1).saturating_sub(rooms.max(1)) as u32
    }

    /// For each link, whether it is part of a loop.
    pub fn links_in_loops(&self) -> Vec<bool> {
        let mut is_in_loop = vec![false; self.links.len()];
        let is_on_a_way_back = |number: u32, link: &Link| {
            [link.from, link.to]
                .iter()
                .any(|end| self.way_back(end.room()).is_some_and(|back| back.link == number))
        };
        // Any other link closes a loop, whose two sides are the ways back from its ends as far as
        // where they meet.
        for (number, link) in
            (0..).zip(&self.links).filter(|(number, link)| !is_on_a_way_back(*number, link))
        {
            let mut ends = [link.from.room(), link.to.room()];
            is_in_loop[number as usize] = self.rooms[ends[0]].depth.is_some();
            while ends[0] != ends[1] {
                let deeper = usize::from(self.rooms[ends[1]].depth > self.rooms[ends[0]].depth);
                let Some(back) = self.way_back(ends[deeper]) else { break };
                is_in_loop[back.link as usize] = true;
                ends[deeper] = back.far.room();
            }
        }
        is_in_loop
    }

    /// The height at which a player stands on each level, lowest first.
    ///
    /// A room is on the levels of its doorways. One that is entered only from above or below is on
    /// that of its floor.
    pub fn levels(&self) -> Vec<i32> {
        let mut heights = Vec::with_capacity(16);
        let mut has_doorway = vec![false; self.rooms.len()];
        for link in &self.links {
            let height = self.rooms[link.from.room()].origin.y + link.cell.y;
            let PlacedRoom { origin, size: Pos { y: rise, .. }, .. } = self.rooms[link.to.room()];
            if (origin.y..origin.y + rise).contains(&height) {
                heights.extend(
                    Some(height)
                        .filter(|_| self.joins_rooms(link) && heights.last() != Some(&height)),
                );
                has_doorway[link.from.room()] = true;
                has_doorway[link.to.room()] = true;
            }
        }
        let others = self
            .rooms
            .iter()
            .zip(has_doorway)
            .filter(|(room, has_doorway)| !has_doorway && room.role != Role::Cap);
        heights.extend(others.map(|(room, _)| room.origin.y + 1));
        heights.sort_unstable();
        heights.dedup_by(|higher, level| *higher - *level < STOREY);
        heights
    }
}
