//! One attempt at a layout: what it aims for, its biases, and the steps that it may take.

use rand::{Rng, RngExt, SeedableRng};

use super::catalog::{Attachment, Catalog};
use super::partial::{PartialLayout, Piece, Rejection};
use super::reach::Route;
use super::weighted_bag::WeightedBag;
use crate::pack::RoomId;
use crate::plan::{DoorAt, Role};
use crate::seed::{Seed, Stream};

/// Attempts that follow the weights and nothing else, so that an easy pack's rooms appear just as
/// often as asked.
const PLAIN_ATTEMPTS: u64 = 4;

/// The state of one attempt. `route`, `loops`, `branch` and `cap` each add a stage to it.
pub struct Search<'a> {
    pub partial: PartialLayout<'a>,
    pub aims: Aims<'a>,
    /// How many doors may stay unlinked, if the pack is so tight that it matters.
    pub doors_to_spare: Option<u32>,
    pub heuristics: Heuristics,
    pub stream: Stream,
    pub bag: WeightedBag<(DoorAt, Attachment)>,
    /// The steps after which it gives up.
    pub budget: u64,
    /// In a large pack, a door at which this many rooms in a row do not fit is taken to be blocked.
    pub tries_per_fork: u32,
    pub effort: Effort,
}

/// What one attempt is to lay out.
#[derive(Clone, Copy)]
pub struct Aims<'a> {
    pub route: Route<'a>,
    /// The pieces that it aims for before caps are added, the fewest that it settles for, and the
    /// most that it may have.
    pub target: u32,
    pub least: u32,
    pub most: u32,
    /// The loops that it is to close.
    pub loops: u32,
}

/// Biases that make later attempts differ from the first, so that one of them suits whatever makes
/// a pack hard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristics {
    /// Works out again, after each room, what the rooms that are left can still do.
    pub looks_ahead: bool,
    /// Ignores the rooms' weights.
    ignores_weights: bool,
    /// How strongly it prefers rooms with many doors, or, below 0, with few.
    door_preference: i32,
    /// Places the rooms that a `count` requires as soon as it can.
    meets_quotas_first: bool,
    /// Closes every loop before any branch takes up space or stock.
    pub loops_first: bool,
}

/// Where an attempt gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailedStage {
    Route,
    Loops,
    Branches,
    Quota(usize),
    Walking,
}

/// What attempts spent, and what stood in their way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub steps: u64,
    /// By [`Rejection`].
    pub rejections: [u64; 4],
    /// The most rooms that stood at once.
    pub most_rooms: u32,
}

/// A point of choice that the search may come back to. Its options are drawn again from the seed
/// rather than kept.
#[derive(Clone, Copy)]
pub struct Fork {
    seed: u64,
    tried: u32,
}

impl Fork {
    pub fn is_tried(self) -> bool {
        self.tried > 0
    }
}

impl Heuristics {
    pub fn of_attempt(number: u64, stream: &mut Stream) -> Heuristics {
        match number {
            0..PLAIN_ATTEMPTS => Heuristics { looks_ahead: number > 0, ..Heuristics::default() },
            _ => Heuristics {
                looks_ahead: true,
                ignores_weights: stream.random_ratio(1, 3),
                door_preference: [0, 0, 0, 2, 2, 5, 5, -2][stream.random_range(0..8_u32) as usize],
                meets_quotas_first: stream.random_ratio(1, 2),
                loops_first: stream.random_ratio(1, 2),
            },
        }
    }
}

impl Effort {
    pub fn add(&mut self, other: Effort) {
        self.steps += other.steps;
        self.rejections =
            std::array::from_fn(|kind| self.rejections[kind] + other.rejections[kind]);
        self.most_rooms = self.most_rooms.max(other.most_rooms);
    }
}

impl<'a> Search<'a> {
    /// A seed's attempt of some number, which may take at most `most_steps`.
    pub fn new(
        partial: PartialLayout<'a>,
        aims: Aims<'a>,
        seed: &Seed,
        number: u64,
        most_steps: u64,
    ) -> Search<'a> {
        let mut stream = seed.nth_stream("layout", number);
        // Most attempts are short, and every other one is twice as long: 1, 2, 1, 4, 1, 2, 1, 8 and
        // so on.
        let stretch = 1 << (number + 1).trailing_zeros().min(8);
        let per_room = 30 + 2 * partial.catalog.pack.rooms.len() as u64;
        let usual = 300 + u64::from(aims.target) * per_room + u64::from(aims.loops) * 1_500;
        Search {
            partial,
            aims,
            doors_to_spare: None,
            heuristics: Heuristics::of_attempt(number, &mut stream),
            stream,
            bag: WeightedBag::default(),
            tries_per_fork: 32 * stretch as u32,
            budget: most_steps.min(usual * stretch),
            effort: Effort { steps: 8 + u64::from(aims.target) / 16, ..Effort::default() },
        }
    }

    pub fn catalog(&self) -> &'a Catalog<'a> {
        self.partial.catalog
    }

    pub fn is_spent(&self) -> bool {
        self.effort.steps > self.budget
    }

    /// Counts the attachments that were weighed. About sixteen cost as much as trying one.
    pub fn charge(&mut self, weighed: usize) {
        self.effort.steps += 1 + weighed as u64 / 16;
    }

    pub fn fork(&mut self) -> Fork {
        Fork { seed: self.stream.next_u64(), tried: 0 }
    }

    pub fn has_left(&self, room: RoomId) -> bool {
        self.aims.route.sequence.is_some() || self.partial.stock.has(room)
    }

    /// Whether a door is spare and worth trying rooms at.
    pub fn is_clear(&mut self, door: DoorAt) -> bool {
        let is_spare = self.partial.beyond(door).is_none();
        let is_blocked = is_spare && self.partial.is_blocked(door);
        self.effort.rejections[Rejection::Overlap as usize] += u64::from(is_blocked);
        is_spare && !is_blocked
    }

    /// Whether placing a room can leave none of its kind.
    pub fn is_stock_scarce(&self) -> bool {
        self.aims.route.sequence.is_none()
            && (!self.catalog().rules.reuse || !self.catalog().pack.quotas.is_empty())
    }

    /// An attachment's weight after this attempt's biases.
    pub fn biased_weight(&self, next: Attachment, weight: f64) -> f64 {
        let doors = || self.catalog().room_info(next.room).doors.len() as f64;
        let weight =
            next.share * if self.heuristics.ignores_weights && weight > 0.0 { 1.0 } else { weight };
        (0..self.heuristics.door_preference.abs()).fold(weight, |weight, _| {
            if self.heuristics.door_preference > 0 { weight * doors() } else { weight / doors() }
        })
    }

    /// Places the next of the bag's options that fits, after those that the fork has tried before.
    pub fn take_fork(&mut self, fork: &mut Fork, role: Role, is_on_route: bool) -> bool {
        let mut stream = Stream::seed_from_u64(fork.seed);
        // Required rooms are spread over the slots that are left.
        let slots = self.aims.target.saturating_sub(self.partial.len()).max(1);
        if self.partial.stock.owed() > 0
            && (self.heuristics.meets_quotas_first
                || stream.random_range(0..slots) < self.partial.stock.owed())
        {
            self.bag.favour(|(_, next)| self.partial.stock.is_owed(next.room));
        }
        self.charge(self.bag.len() * (1 + fork.tried as usize / 8));
        (0..fork.tried).for_each(|_| _ = self.bag.draw(&mut stream));
        let last_try = fork.tried + self.tries_per_fork;
        while let Some((door, next)) = self.bag.draw(&mut stream).filter(|_| fork.tried < last_try)
        {
            fork.tried += 1;
            self.effort.steps += 1 + self.bag.len() as u64 / 128;
            let piece = self.partial.pieces[door.room()].neighbour(self.catalog(), door.1, next);
            let piece =
                Piece { role, off_route: if is_on_route { 0 } else { piece.off_route }, ..piece };
            if self.try_attach(door, next, piece, door.0) {
                return true;
            }
        }
        false
    }

    /// `partner` is another piece that it is about to be linked with.
    pub fn try_attach(
        &mut self,
        door: DoorAt,
        next: Attachment,
        piece: Piece,
        partner: u32,
    ) -> bool {
        let rejection = self.partial.rejection(&piece, [door.0, partner]);
        let is_barred = || {
            !self.can_cross(
                self.partial.pieces[door.room()].room,
                door.1,
                next,
                piece.role,
                piece.off_route > 0,
            )
        };
        match rejection.or_else(|| is_barred().then_some(Rejection::Walking)) {
            Some(rejection) => self.effort.rejections[rejection as usize] += 1,
            None => {
                self.partial.attach(door, next, piece);
                self.effort.most_rooms = self.effort.most_rooms.max(self.partial.len());
                return true;
            }
        }
        false
    }

    /// Whether a joint is as walkable as the rules ask. A player must be able to come back from a
    /// branch.
    pub fn can_cross(
        &self,
        room: RoomId,
        door: u32,
        next: Attachment,
        role: Role,
        is_branch: bool,
    ) -> bool {
        let catalog = self.catalog();
        !catalog.rules.walkable || {
            let joint = catalog.joint(room, door, next, role);
            let ways = catalog.pack.rooms[next.room].ways();
            joint.near.leads_across()
                && (!is_branch || joint.far.leads_across())
                && !ways.has_pit(next.door as usize)
        }
    }
}
