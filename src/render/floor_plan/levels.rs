//! Sorts rooms into levels by the heights of their floors.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::plan::{Plan, Role};
use crate::render::picture::cutaway::SceneParts;

pub struct Levels {
    /// The height at which a player stands on each, from the top down.
    pub heights: Vec<i32>,
    pub of_room: Vec<usize>,
}

impl Levels {
    pub fn of(plan: &Plan, scene_parts: &SceneParts) -> Levels {
        let mut votes = vec![BTreeMap::<i32, u32>::new(); plan.rooms.len()];
        for part in &scene_parts.parts {
            let Some(votes) = votes.get_mut(part.piece as usize) else { break };
            for ground in part.footprint().filter_map(|(foot, _)| part.ground(foot)) {
                *votes.entry(part.bounds.min.y + ground).or_default() += 1;
            }
        }
        let commonest =
            |votes: BTreeMap<i32, u32>| votes.into_iter().rev().max_by_key(|(_, count)| *count);
        let floors = votes.into_iter().map(commonest).zip(&plan.rooms);
        let mut floors: Vec<i32> =
            floors.map(|(floor, room)| floor.map_or(room.origin.y, |(y, _)| y)).collect();
        // A cap goes with the room that it closes, even from above or below.
        for [from, to] in plan.links.iter().map(|link| [link.from.room(), link.to.room()]) {
            for [cap, room] in [[from, to], [to, from]] {
                if plan.rooms.get(cap).is_some_and(|cap| cap.role == Role::Cap)
                    && room < floors.len()
                {
                    floors[cap] = floors[room];
                }
            }
        }
        // Each of the plan's levels that is the nearest to some room gets a drawing, named for its
        // lowest floor.
        let levels = plan.levels();
        let nearest =
            |floor: &i32| Reverse(levels.iter().min_by_key(|level| level.abs_diff(*floor)));
        let mut lowest = BTreeMap::new();
        for floor in &floors {
            lowest
                .entry(nearest(floor))
                .and_modify(|lowest: &mut i32| *lowest = *floor.min(lowest))
                .or_insert(*floor);
        }
        let heights: Vec<i32> = lowest.into_values().collect();
        let of_room =
            floors.iter().map(|floor| heights.partition_point(|height| height > floor)).collect();
        Levels { heights, of_room }
    }
}
