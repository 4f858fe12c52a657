//! Closes loops. Trees of trial rooms grow from spare doors until two of their doors happen to meet, and the two
//! chains that lead there are then placed for good. Meeting in the middle finds a chain of 6 for the cost of two of 3.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::DoorAt;
use super::catalog::{Move, Part};
use super::draft::Piece;
use super::search::{Search, Stuck};
use super::urn::Urn;
use crate::geometry::Pos;

/// The trees of one try start from this many doors, near to each other.
const MAX_ROOTS: usize = 24;
/// The most rooms on either side of the meeting.
const MAX_CHAIN: u32 = 5;
/// The trial rooms of the first try. Each later try for the same loop has twice as many, up to the limit.
const FIRST_TRIALS: usize = 256;
const MAX_TRIALS: usize = 1 << 16;

/// A placed room that trial rooms grow from, or a trial room.
#[derive(Clone, Copy)]
struct Node {
    piece: Piece,
    /// The node and door that it hangs from.
    parent: Option<(usize, u32, Move)>,
    /// The placed room at the foot of its tree.
    root: u32,
    /// The trial rooms from there to here.
    length: u32,
}

/// A node's number, and one of its doors.
type Tip = (usize, u32);

#[derive(Default)]
struct Forest {
    nodes: Vec<Node>,
    /// Doors that trial rooms are still to be put at, shortest chains first.
    tips: std::collections::VecDeque<Tip>,
    /// By a door's cell and the cell outside it.
    doors: FxHashMap<(Pos, Pos), Vec<Tip>>,
}

impl Search<'_> {
    /// Adds one loop, with at most `spare` new rooms.
    pub fn close_loop(&mut self, spare: u32) -> Result<(), Stuck> {
        let mut trials = FIRST_TRIALS;
        while !self.is_spent() {
            let roots = self.choose_roots();
            let (has_all_roots, mut forest) = (roots.len() < MAX_ROOTS, Forest::default());
            if self.plant(&mut forest, &roots, spare) || self.spread(&mut forest, trials, spare) {
                return Ok(());
            }
            if has_all_roots && forest.nodes.len() < trials / 2 {
                break;
            }
            trials = MAX_TRIALS.min(trials * 2);
        }
        Err(Stuck::Loops)
    }

    /// A random spare door, and those nearest to it.
    fn choose_roots(&mut self) -> Vec<DoorAt> {
        let draft = &self.draft;
        let spare = (0..draft.len()).flat_map(|piece| draft.spare_doors(piece));
        let mut doors = Vec::from_iter(spare.filter(|door| draft.port(*door).weight > 0.0 && self.can_branch(*door)));
        if !doors.is_empty() {
            let cell = |door: &DoorAt| draft.pieces[door.room()].door_cell(draft.port(*door));
            let centre = cell(&doors[self.stream.random_range(0..doors.len() as u32) as usize]);
            let nearness = |door: &DoorAt| (cell(door).manhattan(centre), *door);
            if doors.len() > MAX_ROOTS {
                doors.select_nth_unstable_by_key(MAX_ROOTS, nearness);
                doors.truncate(MAX_ROOTS);
            }
            doors.sort_unstable_by_key(nearness);
        }
        self.charge(self.draft.pieces.len());
        doors
    }

    fn plant(&mut self, forest: &mut Forest, roots: &[DoorAt], spare: u32) -> bool {
        roots.iter().any(|door| {
            forest.nodes.push(Node { piece: self.draft.pieces[door.room()], parent: None, root: door.0, length: 0 });
            self.add_tip(forest, (forest.nodes.len() - 1, door.1), spare)
        })
    }

    /// Grows the forest by up to `trials` rooms, and says whether a loop was closed.
    fn spread(&mut self, forest: &mut Forest, trials: usize, spare: u32) -> bool {
        let (catalog, mut urn) = (self.catalog(), Urn::default());
        // Few moves at each door make for deep trees, and many for thorough ones.
        let breadth = trials.ilog2().saturating_sub(6).pow(2).max(3);
        while let Some((parent, door)) =
            forest.tips.pop_front().filter(|_| forest.nodes.len() < trials && !self.is_spent())
        {
            let from = forest.nodes[parent];
            let moves = &catalog.classes[catalog.port(from.piece.room, door).class].moves;
            urn.clear();
            for &next in moves.iter().filter(|next| catalog.kit(next.room).ports.len() > 1 && self.has_left(next.room))
            {
                urn.add(next, self.lean(next, catalog.weight(next.room, Part::Branch, from.piece.depth + 1)));
            }
            self.charge(moves.len());
            for _ in 0..breadth {
                let Some(next) = urn.draw(&mut self.stream) else { break };
                self.effort.steps += 1;
                let piece = from.piece.neighbour(catalog, door, next);
                let is_in_own_way = |own: &Node| {
                    self.draft.collide(&own.piece, &piece) || !catalog.rules.reuse && own.piece.room == next.room
                };
                if self.draft.obstacle(&piece, [from.root; 2]).is_some() || forest.chain(parent).any(is_in_own_way) {
                    continue;
                }
                forest.nodes.push(Node { piece, parent: Some((parent, door, next)), length: from.length + 1, ..from });
                let exits = (0..).zip(&catalog.kit(next.room).ports);
                let mut exits = exits.filter(|(exit, port)| *exit != next.door && port.weight > 0.0);
                if exits.any(|(exit, _)| self.add_tip(forest, (forest.nodes.len() - 1, exit), spare)) {
                    return true;
                }
            }
        }
        false
    }

    /// Records a door, and says whether it met one with which it closed a loop.
    fn add_tip(&mut self, forest: &mut Forest, tip: Tip, spare: u32) -> bool {
        let (catalog, node) = (self.catalog(), forest.nodes[tip.0]);
        let port = catalog.port(node.piece.room, tip.1);
        let (cell, outside) = (node.piece.door_cell(port), node.piece.outside(port));
        let facing = forest.doors.get(&(outside, cell)).into_iter().flatten();
        if facing.take(8).any(|other| self.join(forest, [tip, *other], spare)) {
            return true;
        }
        forest.doors.entry((cell, outside)).or_default().push(tip);
        // A chain that runs beside the route is itself a shortest route, so the branch depth does not bind it.
        let is_shallow = node.piece.off_route < catalog.rules.branch_depth || node.piece.off_route == node.length;
        if node.length < MAX_CHAIN.min(spare.div_ceil(2)) && is_shallow {
            forest.tips.push_back(tip);
        }
        false
    }

    /// Places the chains that lead to two facing doors and links them, or leaves the draft as it was.
    fn join(&mut self, forest: &Forest, tips: [Tip; 2], spare: u32) -> bool {
        let ends = tips.map(|tip| forest.nodes[tip.0]);
        let ([a, b], added) = (ends.map(|end| self.draft.pieces[end.root as usize]), ends[0].length + ends[1].length);
        let is_beside_route = a.off_route + b.off_route == 0 && a.depth.abs_diff(b.depth) == added + 1;
        let is_too_deep = ends.iter().any(|end| end.piece.off_route > self.catalog().rules.branch_depth);
        // Two doors between the same two rooms are no other way round.
        let are_neighbours = self.draft.doors(ends[0].root).any(|door| self.draft.beyond(door) == Some(ends[1].root));
        let is_trivial = if ends[0].root == ends[1].root { added < 2 } else { added == 0 && are_neighbours };
        let is_shortcut = a.off_route + b.off_route == 0 && a.depth.abs_diff(b.depth) > added + 1;
        if added > spare || is_trivial || is_shortcut || is_too_deep && !is_beside_route {
            return false;
        }
        self.effort.steps += u64::from(added);
        let before = self.draft.len();
        let first = self.place_chain(forest, tips[0], ends[1].root, tips[1].0);
        let second = first.and_then(|first| self.place_chain(forest, tips[1], first.0, usize::MAX));
        let Some(_) = first.zip(second).filter(|(first, second)| self.draft.link(*first, *second)) else {
            (before..self.draft.len()).for_each(|_| self.draft.detach());
            return false;
        };
        if is_beside_route {
            self.draft.pieces[before as usize..].iter_mut().for_each(|piece| piece.off_route = 0);
        }
        true
    }

    /// Gives the tip as a door of the draft. Its room may touch `partner`, unless a room of `other`'s comes between.
    fn place_chain(&mut self, forest: &Forest, tip: Tip, partner: u32, other: usize) -> Option<DoorAt> {
        let is_direct = forest.nodes.get(other).is_none_or(|node| node.length == 0);
        let mut last = forest.nodes[tip.0].root;
        for node in Vec::from_iter(forest.chain(tip.0)).into_iter().rev() {
            let (_, door, next) = node.parent?;
            let (door, is_tip) = (DoorAt(last, door), node.length == forest.nodes[tip.0].length);
            let partner = if is_tip && is_direct { partner } else { last };
            let is_usable = self.draft.beyond(door).is_none() && self.has_left(next.room) && self.can_branch(door);
            if !is_usable || !self.try_attach(door, next, node.piece, partner) {
                return None;
            }
            last = self.draft.len() - 1;
        }
        Some(DoorAt(last, tip.1)).filter(|door| self.draft.beyond(*door).is_none() && self.can_branch(*door))
    }

    /// Links the spare doors that happen to face each other, for a config that says nothing of loops.
    pub fn link_facing_doors(&mut self) {
        for piece in 0..self.draft.len() {
            for door in self.draft.doors(piece) {
                let facing = self.draft.beyond(door).is_none().then(|| self.draft.facing_door(door)).flatten();
                facing.filter(|other| other.0 > piece).into_iter().for_each(|other| _ = self.draft.link(door, other));
            }
        }
    }
}

impl Forest {
    /// The trial rooms from a node back to the foot of its tree.
    fn chain(&self, node: usize) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(&self.nodes[node]), |node| node.parent.map(|(parent, ..)| &self.nodes[parent]))
            .filter(|node| node.parent.is_some())
    }
}
