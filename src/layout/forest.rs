//! Trees of trial rooms, which grow from spare doors in search of a loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::catalog::Attachment;
use super::partial::{PartialLayout, Piece};
use crate::geometry::Pos;
use crate::plan::DoorAt;

/// Most loops close before a forest has this many rooms or doors.
const USUAL_SIZE: usize = 128;

/// A placed room that a tree grows from, or a trial room.
#[derive(Clone, Copy)]
pub struct TrialRoom {
    pub piece: Piece,
    pub parent: Option<(TrialDoor, Attachment)>,
    /// The number of its tree, which is that of the tree's first node, and the placed room at its
    /// foot.
    pub tree: u32,
    pub root: u32,
    /// The trial rooms from there to here.
    pub length: u32,
}

/// A door of a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TrialDoor {
    pub node: u32,
    pub door: u32,
}

pub struct TrialForest {
    pub nodes: Vec<TrialRoom>,
    /// For each tree, the cell outside the door that it grows from.
    feet: Vec<Pos>,
    /// The doors that are still to get trial rooms, by how long a loop through them would at least
    /// be.
    growing: BinaryHeap<Reverse<(u32, TrialDoor)>>,
    /// The latest of the doors with a cell and a cell outside it. Each door names the one before
    /// it.
    latest: FxHashMap<(Pos, Pos), usize>,
    doors: Vec<(TrialDoor, Option<usize>)>,
    /// What a room adds to the length of a loop, in blocks.
    stride: u32,
}

impl TrialForest {
    pub fn new(partial: &PartialLayout, roots: &[DoorAt]) -> TrialForest {
        let piece = |door: &DoorAt| partial.pieces[door.room()];
        let mut nodes = Vec::with_capacity(USUAL_SIZE);
        nodes.extend((0..).zip(roots).map(|(tree, door)| TrialRoom {
            piece: piece(door),
            parent: None,
            tree,
            root: door.0,
            length: 0,
        }));
        TrialForest {
            nodes,
            feet: roots.iter().map(|door| piece(door).outside(partial.door_info(*door))).collect(),
            growing: BinaryHeap::with_capacity(USUAL_SIZE),
            latest: FxHashMap::with_capacity_and_hasher(USUAL_SIZE, FxBuildHasher),
            doors: Vec::with_capacity(USUAL_SIZE),
            stride: partial.catalog.usual_width as u32 * 3 / 4,
        }
    }

    pub fn add_door(&mut self, tip: TrialDoor, cell: Pos, outside: Pos, may_grow: bool) {
        let earlier = self.latest.insert((cell, outside), self.doors.len());
        self.doors.push((tip, earlier));
        let TrialRoom { tree, length, .. } = self.nodes[tip.node as usize];
        let others = (0..).zip(&self.feet).filter(|(other, _)| may_grow && *other != tree);
        let nearest = others.map(|(_, foot)| foot.manhattan(outside)).min();
        self.growing
            .extend(nearest.map(|distance| Reverse((length * self.stride + distance, tip))));
    }

    pub fn next_tip(&mut self) -> Option<TrialDoor> {
        self.growing.pop().map(|Reverse((_, tip))| tip)
    }

    pub fn doors_at(&self, cell: Pos, outside: Pos) -> impl Iterator<Item = TrialDoor> {
        let latest = self.latest.get(&(cell, outside)).copied();
        std::iter::successors(latest, |later| self.doors[*later].1).map(|at| self.doors[at].0)
    }

    /// The trial rooms from a node back to the foot of its tree.
    pub fn chain(&self, node: u32) -> impl Iterator<Item = &TrialRoom> {
        let parent = |node: &&TrialRoom| node.parent.map(|(tip, _)| &self.nodes[tip.node as usize]);
        std::iter::successors(Some(&self.nodes[node as usize]), parent)
            .filter(|node| node.parent.is_some())
    }
}
