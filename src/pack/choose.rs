//! `structureChoose`: how likely each room is, where it may stand, and how often.

use std::ops::RangeInclusive;

use super::{Config, MAX_ROOMS, RoomId, Rooms, room_name};
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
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
    pub key: String,
    pub count: RangeInclusive<u32>,
    pub rooms: Vec<RoomId>,
}

impl Choice {
    pub fn weight_at(&self, depth: u32) -> f64 {
        self.weights[(depth as usize).min(self.weights.len() - 1)]
    }

    pub fn is_banned(&self) -> bool {
        self.weights.iter().all(|weight| *weight == 0.0)
    }

    /// The depth from which on nothing about it changes.
    pub fn deepest_change(&self) -> u32 {
        let past_range = if *self.depth.end() == MAX_ROOMS { *self.depth.start() } else { self.depth.end() + 1 };
        past_range.max(self.weights.len() as u32 - 1)
    }
}

struct Entry {
    key: String,
    rooms: Vec<RoomId>,
    weights: Option<Vec<f64>>,
    count: Option<RangeInclusive<u32>>,
    depth: Option<RangeInclusive<u32>>,
    floor: Option<RangeInclusive<i32>>,
}

pub(super) fn read(config: &Config, rooms: &Rooms, faults: &mut Diagnostics) -> (Vec<Choice>, Vec<Quota>) {
    let written = config.get("structureChoose").and_then(|node| faults.keep(node.entries())).unwrap_or_default();
    let mut entries = Vec::new();
    for (key, value) in written {
        faults.extend(value.misspelt_keys(&["weight", "count", "depth", "y"]));
        let Some(entry) = faults.keep(entry(key, value, rooms)) else { continue };
        if entry.rooms.is_empty() && !faults.has_errors() {
            let names = rooms.iter().flat_map(|(_, room)| room.name.split('/').chain([&*room.name]));
            let message = format!("no room or folder is named `{}`", entry.key);
            let is_required = entry.count.as_ref().is_some_and(|count| *count.start() > 0);
            faults.push(if is_required { key.error(message) } else { key.warning(message) }.suggest(&entry.key, names));
        }
        entries.push(entry);
    }

    // The longest key that says something of a room holds, so those are applied last.
    entries.sort_by(|a, b| (a.key.len(), &a.key).cmp(&(b.key.len(), &b.key)));
    let plain =
        Choice { weights: vec![DEFAULT_WEIGHT], depth: 0..=MAX_ROOMS, floor: BUILD_HEIGHTS, quotas: Vec::new() };
    let (mut choices, mut quotas) = (vec![plain; rooms.len()], Vec::new());
    let mut weighed_by = vec![None; rooms.len()];
    for (number, entry) in entries.iter().enumerate() {
        for room in &entry.rooms {
            let choice = &mut choices[room.index()];
            choice.depth = entry.depth.clone().unwrap_or(choice.depth.clone());
            choice.floor = entry.floor.clone().unwrap_or(choice.floor.clone());
            choice.quotas.extend(entry.count.is_some().then_some(quotas.len()));
            weighed_by[room.index()] = entry.weights.as_ref().map(|_| number).or(weighed_by[room.index()]);
        }
        quotas.extend(entry.count.clone().map(|count| Quota {
            key: entry.key.clone(),
            count,
            rooms: entry.rooms.clone(),
        }));
    }
    for (number, entry) in entries.iter().enumerate() {
        let sharers = Vec::from_iter(entry.rooms.iter().filter(|room| weighed_by[room.index()] == Some(number)));
        for room in &sharers {
            choices[room.index()].weights =
                entry.weights.iter().flatten().map(|all| all / sharers.len() as f64).collect();
        }
    }
    (choices, quotas)
}

fn entry(key: Node, value: Node, rooms: &Rooms) -> Result<Entry, Diagnostic> {
    let key = room_name(&key.text()?);
    let weight = if value.is_map() { value.get("weight") } else { Some(value).filter(|value| !value.is_null()) };
    let weights = weight.map(|weight| match weight.one_or_many() {
        list if list.is_empty() => Err(weight.expected("at least one number")),
        list => list.into_iter().map(|weight| weight.number_in(0.0..=1e9)).collect(),
    });
    let range = |key| value.get(key).map(|node| node.range_in(0..=MAX_ROOMS)).transpose();
    Ok(Entry {
        rooms: rooms_under(&key, rooms),
        weights: weights.transpose()?,
        count: range("count")?,
        depth: range("depth")?,
        floor: value.get("y").map(|node| node.range_in(BUILD_HEIGHTS)).transpose()?,
        key,
    })
}

/// A key is a path from the top of the pack. Failing that, it may be a folder or room at any depth, in any letter case.
fn rooms_under(key: &str, rooms: &Rooms) -> Vec<RoomId> {
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<RoomId> {
        rooms.iter().filter(|(_, room)| test(&room.name)).map(|(id, _)| id).collect()
    };
    let exact = matching(&|name| name.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('/')));
    let part = format!("/{key}/").to_lowercase();
    if exact.is_empty() { matching(&|name| format!("/{name}/").to_lowercase().contains(&part)) } else { exact }
}
