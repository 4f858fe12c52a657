//! Closes loops. Trees of trial rooms grow from spare doors toward each other until two of their
//! doors happen to meet, and the two chains that lead there are then placed for good. Meeting in
//! the middle finds a chain of six rooms for the cost of two chains of three.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::catalog::Attachment;
use super::forest::{TrialDoor, TrialForest, TrialRoom};
use super::search::{FailedStage, Search};
use crate::pack::Part;
use crate::plan::DoorAt;

/// The trees of one try start from this many doors, near to each other.
const MAX_ROOTS: usize = 16;
/// The most rooms on either side of the meeting.
const MAX_CHAIN: u32 = 5;
/// The trial rooms of the first try. Each later try for the same loop has twice as many, up to the
/// limit.
const FIRST_TRIALS: usize = 128;
const MAX_TRIALS: usize = 1 << 16;
/// The most facing doors that are tried for each new one.
const MAX_MEETINGS: usize = 4;

/// The attachments that a chain may make at doors of one class and depth, if there are any, with
/// their weights.
type WeightedAttachments = Option<(Vec<Attachment>, WeightedIndex<f64>)>;

impl Search<'_> {
    /// Adds one loop, with at most `spare` new rooms, in about `steps` steps.
    pub fn close_loop(&mut self, spare: u32, steps: u64) -> Result<(), FailedStage> {
        let mut trials = FIRST_TRIALS;
        let deadline = self.budget.min(self.effort.steps + steps);
        while self.effort.steps < deadline {
            let roots = self.choose_roots();
            let mut forest = TrialForest::new(&self.partial, &roots);
            if (0..).zip(&roots).any(|(node, door)| {
                self.add_tip(&mut forest, TrialDoor { node, door: door.1 }, spare)
            }) || self.spread(&mut forest, trials, spare)
            {
                return Ok(());
            }
            if roots.len() < MAX_ROOTS && forest.nodes.len() < trials / 4 {
                break;
            }
            trials = MAX_TRIALS.min(trials * 2);
        }
        Err(FailedStage::Loops)
    }

    /// A random spare door, and those nearest to it.
    fn choose_roots(&mut self) -> Vec<DoorAt> {
        let partial = &self.partial;
        let spare = (0..partial.len()).flat_map(|piece| partial.spare_doors(piece));
        let mut doors = Vec::from_iter(
            spare.filter(|door| partial.door_info(*door).weight > 0.0 && self.can_branch(*door)),
        );
        if !doors.is_empty() {
            let cell =
                |door: &DoorAt| partial.pieces[door.room()].door_cell(partial.door_info(*door));
            let centre = cell(&doors[self.stream.random_range(0..doors.len() as u32) as usize]);
            let nearness = |door: &DoorAt| (cell(door).manhattan(centre), *door);
            if doors.len() > MAX_ROOTS {
                doors.select_nth_unstable_by_key(MAX_ROOTS, nearness);
                doors.truncate(MAX_ROOTS);
            }
            doors.sort_unstable_by_key(nearness);
        }
        self.charge(self.partial.pieces.len());
        doors
    }

    /// Grows the forest by up to `trials` rooms, and says whether a loop was closed.
    fn spread(&mut self, forest: &mut TrialForest, trials: usize, spare: u32) -> bool {
        let catalog = self.catalog();
        let last_step = self.budget.min(self.effort.steps + 2 * trials as u64);
        let (mut known_options, mut drawn): (Vec<((usize, u32), WeightedAttachments)>, _) =
            (Vec::new(), Vec::new());
        // Few attachments at each door make for deep trees, and many for thorough ones.
        let breadth = (4 * trials / FIRST_TRIALS).ilog2().pow(2);
        while let Some(tip) = forest.next_tip().filter(|_| self.effort.steps < last_step) {
            let from = forest.nodes[tip.node as usize];
            let key = (
                catalog.door_info(from.piece.room, tip.door).class,
                catalog.deepest_change.min(from.piece.depth + 1),
            );
            let options = match known_options.iter().position(|(known, _)| *known == key) {
                Some(known) => &known_options[known].1,
                None => &known_options.push_mut((key, self.options(key))).1,
            };
            let Some((attachments, weights)) = options else { continue };
            drawn.clear();
            drawn.extend((0..breadth).map(|_| self.stream.sample(weights)));
            drawn.sort_unstable();
            drawn.dedup();
            // The options are in order of name, which must favour no room.
            let first = self.stream.random_range(0..drawn.len() as u32);
            drawn.rotate_left(first as usize);
            if drawn.iter().any(|index| self.try_room(forest, tip, attachments[*index], spare)) {
                return true;
            }
        }
        false
    }

    fn options(&mut self, (class, depth): (usize, u32)) -> WeightedAttachments {
        let catalog = self.catalog();
        let attachments = &catalog.classes[class].attachments;
        self.charge(attachments.len());
        let usable = attachments.iter().filter(|next| {
            catalog.room_info(next.room).doors.len() > 1 && self.has_left(next.room)
        });
        let weighed = usable.map(|next| {
            (*next, self.biased_weight(*next, catalog.weight(next.room, Part::Branch, depth)))
        });
        let (attachments, weights): (Vec<Attachment>, Vec<f64>) = weighed.unzip();
        Some((attachments, WeightedIndex::new(weights).ok()?))
    }

    /// Puts a trial room at a tip if it fits, and says whether one of its doors closed a loop.
    fn try_room(
        &mut self,
        forest: &mut TrialForest,
        tip: TrialDoor,
        next: Attachment,
        spare: u32,
    ) -> bool {
        let catalog = self.catalog();
        let from = forest.nodes[tip.node as usize];
        self.effort.steps += 1;
        let piece = from.piece.neighbour(catalog, tip.door, next);
        let is_in_own_way = |own: &TrialRoom| {
            self.partial.collide(&own.piece, &piece)
                || !catalog.rules.reuse && own.piece.room == next.room
        };
        if self.partial.rejection(&piece, [from.root; 2]).is_some()
            || forest.chain(tip.node).any(is_in_own_way)
        {
            return false;
        }
        let node = forest.nodes.len() as u32;
        forest.nodes.push(TrialRoom {
            piece,
            parent: Some((tip, next)),
            length: from.length + 1,
            ..from
        });
        let mut exits = (0..)
            .zip(&catalog.room_info(next.room).doors)
            .filter(|(exit, door_info)| *exit != next.door && door_info.weight > 0.0);
        exits.any(|(door, _)| self.add_tip(forest, TrialDoor { node, door }, spare))
    }

    /// Records a door, and says whether it met one with which it closed a loop.
    fn add_tip(&mut self, forest: &mut TrialForest, tip: TrialDoor, spare: u32) -> bool {
        let catalog = self.catalog();
        let node = forest.nodes[tip.node as usize];
        let door_info = catalog.door_info(node.piece.room, tip.door);
        let cell = node.piece.door_cell(door_info);
        let outside = node.piece.outside(door_info);
        let may_close =
            |other: &TrialDoor| self.may_close([&node, &forest.nodes[other.node as usize]], spare);
        let facing = Vec::from_iter(
            forest
                .doors_at(outside, cell)
                .take(4 * MAX_MEETINGS)
                .filter(may_close)
                .take(MAX_MEETINGS),
        );
        if facing.into_iter().any(|other| self.join(forest, [tip, other])) {
            return true;
        }
        // A chain that runs beside the route is itself a shortest route, so the branch depth does
        // not bind it.
        let is_shallow = node.piece.off_route < catalog.rules.branch_depth
            || node.piece.off_route == node.length;
        forest.add_door(
            tip,
            cell,
            outside,
            node.length < MAX_CHAIN.min(spare.div_ceil(2)) && is_shallow,
        );
        false
    }

    /// Whether two chains would make a route as short as the one that is there.
    fn is_beside_route(&self, ends: [&TrialRoom; 2]) -> bool {
        let [a, b] = ends.map(|end| &self.partial.pieces[end.root as usize]);
        a.off_route + b.off_route == 0
            && a.depth.abs_diff(b.depth) == ends[0].length + ends[1].length + 1
    }

    /// What can be told of a meeting without placing any room.
    fn may_close(&self, ends: [&TrialRoom; 2], spare: u32) -> bool {
        let ([a, b], added) = (
            ends.map(|end| &self.partial.pieces[end.root as usize]),
            ends[0].length + ends[1].length,
        );
        let is_too_deep =
            ends.iter().any(|end| end.piece.off_route > self.catalog().rules.branch_depth);
        // Two doors between the same two rooms are no other way round.
        let are_linked = || {
            self.partial
                .doors(ends[0].root)
                .any(|door| self.partial.beyond(door) == Some(ends[1].root))
        };
        let is_trivial =
            if ends[0].root == ends[1].root { added < 2 } else { added == 0 && are_linked() };
        let is_shortcut = a.off_route + b.off_route == 0 && a.depth.abs_diff(b.depth) > added + 1;
        let is_barred = is_trivial || is_shortcut || is_too_deep && !self.is_beside_route(ends);
        added <= spare && ends[0].tree != ends[1].tree && !is_barred
    }

    /// Places the chains that lead to two facing doors and links them, or leaves the layout as it
    /// was.
    fn join(&mut self, forest: &TrialForest, tips: [TrialDoor; 2]) -> bool {
        let ends = tips.map(|tip| &forest.nodes[tip.node as usize]);
        let before = self.partial.len();
        let is_beside_route = self.is_beside_route(ends);
        self.effort.steps += u64::from(ends[0].length + ends[1].length);
        let first =
            self.place_chain(forest, tips[0], Some(ends[1].root).filter(|_| ends[1].length == 0));
        let doors = first
            .and_then(|first| Some((first, self.place_chain(forest, tips[1], Some(first.0))?)));
        if !doors.is_some_and(|(first, second)| self.partial.link(first, second)) {
            (before..self.partial.len()).for_each(|_| self.partial.detach());
            return false;
        }
        if is_beside_route {
            self.partial.pieces[before as usize..].iter_mut().for_each(|piece| piece.off_route = 0);
        }
        true
    }

    /// Gives the tip as a door of the layout. Its room is about to be linked with `partner`, if
    /// that is placed.
    fn place_chain(
        &mut self,
        forest: &TrialForest,
        tip: TrialDoor,
        partner: Option<u32>,
    ) -> Option<DoorAt> {
        let end = &forest.nodes[tip.node as usize];
        let mut last = end.root;
        for node in Vec::from_iter(forest.chain(tip.node)).into_iter().rev() {
            let (TrialDoor { door, .. }, next) = node.parent?;
            let door = DoorAt(last, door);
            let partner = partner.filter(|_| node.length == end.length).unwrap_or(last);
            if !(self.has_left(next.room)
                && self.can_branch(door)
                && self.try_attach(door, next, node.piece, partner))
            {
                return None;
            }
            last = self.partial.len() - 1;
        }
        Some(DoorAt(last, tip.door)).filter(|door| self.can_branch(*door))
    }

    /// Links the spare doors that happen to face each other, for a config that says nothing of
    /// loops.
    pub fn link_facing_doors(&mut self) {
        for piece in 0..self.partial.len() {
            for door in self.partial.doors(piece) {
                let facing = self
                    .partial
                    .beyond(door)
                    .is_none()
                    .then(|| self.partial.facing_door(door))
                    .flatten();
                facing
                    .filter(|other| other.0 > piece)
                    .into_iter()
                    .for_each(|other| _ = self.partial.link(door, other));
            }
        }
    }
}
