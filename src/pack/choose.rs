//! `structureChoose`: how likely each room is, where it may stand, and how often.

use std::ops::RangeInclusive;

use super::{MAX_ROOMS, RoomId, Rooms, room_name};
use crate::config::{Named, Reader, keys, one_or_many, range, weight};
use crate::diagnostic::Diagnostics;
use crate::minecraft::BUILD_HEIGHTS;

const DEFAULT_WEIGHT: f64 = 50.0;

/// What the settings say of one room.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// By doors from the start; the last holds for all that follow.
    weights: Vec<f64>,
    /// Doors from the start.
    pub depth: RangeInclusive<u32>,
    /// The height of its lowest layer.
    pub floor: RangeInclusive<i32>,
    /// The quotas that it counts toward.
    pub quotas: Vec<usize>,
}

/// How many times the rooms under one key appear, taken together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quota {
    /// As it is written under `structureChoose`.
    pub key: String,
    /// The fewest and the most.
    pub count: RangeInclusive<u32>,
    /// Those that the key names.
    pub rooms: Vec<RoomId>,
}

impl Choice {
    /// Its relative chance at this many doors from the start.
    pub fn weight_at(&self, depth: u32) -> f64 {
        self.weights[(depth as usize).min(self.weights.len() - 1)]
    }

    /// Whether its weight is 0 at every depth.
    pub fn is_banned(&self) -> bool {
        self.weights.iter().all(|weight| *weight == 0.0)
    }

    /// The depth from which on nothing about it changes.
    pub fn deepest_change(&self) -> u32 {
        let past_range =
            if *self.depth.end() == MAX_ROOMS { *self.depth.start() } else { self.depth.end() + 1 };
        past_range.max(self.weights.len() as u32 - 1)
    }
}

keys! {
    pub(super) struct ChoiceKeys where (shorthand = Some("weight")) {
        /// Relative chance; a list gives one for each depth. 0 bans a room. By default 50.
        weights: Option<Vec<f64>> = "weight" => weights_by_depth().optional(),
        /// How many times these rooms appear, taken together.
        count: Option<RangeInclusive<u32>> = "count" => range(0..=MAX_ROOMS).optional(),
        /// Doors from the start.
        depth: Option<RangeInclusive<u32>> = "depth" => range(0..=MAX_ROOMS).optional(),
        /// The height of the room's lowest layer.
        floor: Option<RangeInclusive<i32>> = "y" => range(BUILD_HEIGHTS).optional(),
    }
}

fn weights_by_depth<'a>() -> impl Reader<'a, Value = Vec<f64>> {
    one_or_many(weight()).checked(|weights, node, faults| {
        faults.extend(node.one_or_many().is_empty().then(|| node.expected("at least one number")));
        (!weights.is_empty()).then_some(weights)
    })
}

/// One key of `structureChoose`, with the rooms that it names.
struct Entry {
    key: String,
    rooms: Vec<RoomId>,
    says: ChoiceKeys,
}

pub(super) fn read(
    written: Named<ChoiceKeys>,
    rooms: &Rooms,
    faults: &mut Diagnostics,
) -> (Vec<Choice>, Vec<Quota>) {
    let mut entries = Vec::new();
    for (name, says) in written {
        let key = room_name(&name);
        let entry = Entry { rooms: rooms_under(&key, rooms), key, says };
        if entry.rooms.is_empty() && !faults.has_errors() {
            let names =
                rooms.iter().flat_map(|(_, room)| room.name.split('/').chain([&*room.name]));
            let message = format!("no room or folder is named `{}`", entry.key);
            let is_required = entry.says.count.as_ref().is_some_and(|count| *count.start() > 0);
            faults.push(
                if is_required { name.node.error(message) } else { name.node.warning(message) }
                    .suggest(&entry.key, names),
            );
        }
        entries.push(entry);
    }

    // The longest key that says something of a room holds, so those are applied last.
    entries.sort_by(|a, b| (a.key.len(), &a.key).cmp(&(b.key.len(), &b.key)));
    let plain = Choice {
        weights: vec![DEFAULT_WEIGHT],
        depth: 0..=MAX_ROOMS,
        floor: BUILD_HEIGHTS,
        quotas: Vec::new(),
    };
    let mut choices = vec![plain; rooms.len()];
    let mut quotas = Vec::new();
    let mut weighed_by = vec![None; rooms.len()];
    for (number, entry) in entries.iter().enumerate() {
        for room in &entry.rooms {
            let choice = &mut choices[room.index()];
            choice.depth = entry.says.depth.clone().unwrap_or(choice.depth.clone());
            choice.floor = entry.says.floor.clone().unwrap_or(choice.floor.clone());
            choice.quotas.extend(entry.says.count.is_some().then_some(quotas.len()));
            weighed_by[room.index()] =
                entry.says.weights.as_ref().map(|_| number).or(weighed_by[room.index()]);
        }
        quotas.extend(entry.says.count.clone().map(|count| Quota {
            key: entry.key.clone(),
            count,
            rooms: entry.rooms.clone(),
        }));
    }
    for (number, entry) in entries.iter().enumerate() {
        let sharers = Vec::from_iter(
            entry.rooms.iter().filter(|room| weighed_by[room.index()] == Some(number)),
        );
        for room in &sharers {
            choices[room.index()].weights =
                entry.says.weights.iter().flatten().map(|all| all / sharers.len() as f64).collect();
        }
    }
    (choices, quotas)
}

/// A key is a path from the top of the pack. Failing that, it may be a folder or room at any depth,
/// in any letter case.
fn rooms_under(key: &str, rooms: &Rooms) -> Vec<RoomId> {
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<RoomId> {
        rooms.iter().filter(|(_, room)| test(&room.name)).map(|(id, _)| id).collect()
    };
    let exact = matching(&|name| {
        name.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    });
    let part = format!("/{key}/").to_lowercase();
    if exact.is_empty() {
        matching(&|name| format!("/{name}/").to_lowercase().contains(&part))
    } else {
        exact
    }
}
