//! What the links of a plan add up to: each room's depth, the route to the boss, and the loops.

use std::collections::VecDeque;

use crate::layout::{Link, Plan, Role};

pub struct Network {
    /// The links between two rooms that exist and are not caps.
    pub passages: Vec<Passage>,
    /// For each room, the doors crossed on the shortest way from the start, if there is one.
    pub depths: Vec<Option<u32>>,
    /// The rooms from the start to the boss. Empty if nothing leads there.
    pub route: Vec<usize>,
    /// Independent cycles.
    pub loops: usize,
}

pub struct Passage {
    pub link: Link,
    pub is_on_route: bool,
    pub is_in_loop: bool,
}

/// How a breadth-first search came to a room.
#[derive(Clone, Copy)]
struct Visit {
    root: usize,
    depth: u32,
    /// The room before it, and the passage between them.
    parent: Option<(usize, usize)>,
}

impl Passage {
    pub fn rooms(&self) -> [usize; 2] {
        [self.link.from.room(), self.link.to.room()]
    }
}

impl Network {
    pub fn of(plan: &Plan) -> Network {
        let is_room = |room: &usize| plan.rooms.get(*room).is_some_and(|room| room.role != Role::Cap);
        let passages = plan.links.iter().map(|link| Passage { link: *link, is_on_route: false, is_in_loop: false });
        let mut passages: Vec<Passage> = passages.filter(|passage| passage.rooms().iter().all(is_room)).collect();
        let find = |role: Role| plan.rooms.iter().position(|room| room.role == role);
        let start = find(Role::Start);
        let visits = search(plan.rooms.len(), start, &passages);
        let depths: Vec<_> = visits.iter().map(|visit| (Some(visit.root) == start).then_some(visit.depth)).collect();

        let mut route = Vec::from_iter(find(Role::Boss).filter(|boss| depths[*boss].is_some()));
        while let Some((room, passage)) = route.last().and_then(|room| visits[*room].parent) {
            passages[passage].is_on_route = true;
            route.push(room);
        }
        route.reverse();

        // Each passage that the search did not take closes a loop with the ways back from its two ends.
        let mut loops = 0;
        for closing in 0..passages.len() {
            let mut ends = passages[closing].rooms();
            if ends.iter().any(|room| visits[*room].parent.is_some_and(|(_, passage)| passage == closing)) {
                continue;
            }
            loops += 1;
            passages[closing].is_in_loop = true;
            while ends[0] != ends[1] {
                ends.sort_by_key(|room| visits[*room].depth);
                let (room, passage) = visits[ends[1]].parent.expect("linked rooms share a root");
                passages[passage].is_in_loop = true;
                ends[1] = room;
            }
        }
        Network { passages, depths, route, loops }
    }
}

/// Visits every room, beginning with those that `start` leads to.
fn search(rooms: usize, start: Option<usize>, passages: &[Passage]) -> Vec<Visit> {
    let mut exits = vec![Vec::new(); rooms];
    for (number, [from, to]) in passages.iter().map(Passage::rooms).enumerate() {
        exits[from].push((to, number));
        exits[to].push((from, number));
    }
    let mut visits = vec![None; rooms];
    for root in start.into_iter().chain(0..rooms) {
        let mut pending = VecDeque::from([(root, Visit { root, depth: 0, parent: None })]);
        while let Some((room, visit)) = pending.pop_front() {
            if visits[room].is_none() {
                visits[room] = Some(visit);
                let onward = |passage| Visit { root, depth: visit.depth + 1, parent: Some((room, passage)) };
                pending.extend(exits[room].iter().map(|(next, passage)| (*next, onward(*passage))));
            }
        }
    }
    visits.into_iter().flatten().collect()
}
