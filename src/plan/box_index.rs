//! Finds the boxes near a place. Boxes leave in the reverse of the order in which they came, as a
//! search backtracks.

use crate::geometry::{Bounds, Pos};

const NONE: u32 = u32::MAX;
/// Up to this many rooms, looking at every box is faster than hashing.
const FEW: usize = 48;

pub struct BoxIndex {
    boxes: Vec<Bounds>,
    /// For each box, its lower limits and its negated upper ones, so that one comparison of vectors
    /// tests for overlap.
    limits: Vec<[i32; 8]>,
    /// A bucket is this power of two blocks wide.
    shift: u32,
    /// The latest entry of each bucket. Empty while there are few rooms.
    heads: Vec<u32>,
    entries: Vec<IndexedBox>,
}

struct IndexedBox {
    number: u32,
    earlier: u32,
}

impl BoxIndex {
    /// For about `rooms` boxes, of which none is wider than `widest`.
    pub fn new(rooms: usize, usual_width: i32, widest: i32) -> BoxIndex {
        let shift =
            ((usual_width * 3 / 2).max(widest / 8).max(4) as u32).next_power_of_two().ilog2();
        let heads =
            if rooms <= FEW { Vec::new() } else { vec![NONE; (rooms * 4).next_power_of_two()] };
        BoxIndex {
            boxes: Vec::with_capacity(rooms * 2),
            limits: Vec::with_capacity(rooms * 2),
            shift,
            heads,
            entries: Vec::new(),
        }
    }

    /// For boxes that are all known already.
    pub fn of(boxes: impl ExactSizeIterator<Item = Bounds> + Clone) -> BoxIndex {
        let mut widths = Vec::from_iter(
            boxes.clone().map(|bounds| bounds.size.x.max(bounds.size.z).max(bounds.size.y / 2)),
        );
        widths.sort_unstable();
        let width_at = |index: usize| widths.get(index).copied().unwrap_or(1);
        let mut space = BoxIndex::new(
            widths.len(),
            width_at(widths.len() / 2),
            width_at(widths.len().saturating_sub(1)),
        );
        boxes.for_each(|bounds| space.push(bounds));
        space
    }

    pub fn push(&mut self, bounds: Bounds) {
        for bucket in self.buckets(bounds) {
            let earlier = std::mem::replace(&mut self.heads[bucket], self.entries.len() as u32);
            self.entries.push(IndexedBox { number: self.boxes.len() as u32, earlier });
        }
        self.boxes.push(bounds);
        self.limits.push(limits(bounds.min, bounds.end(), 0));
    }

    pub fn pop(&mut self) {
        let Some(bounds) = self.boxes.pop() else { return };
        self.limits.pop();
        let mut removed = 0;
        for bucket in self.buckets(bounds) {
            self.heads[bucket] = self.entries[self.heads[bucket] as usize].earlier;
            removed += 1;
        }
        self.entries.truncate(self.entries.len() - removed);
    }

    /// The first answer that `test` gives for the number of a box that overlaps `area`. It may be
    /// asked twice.
    pub fn find<T>(&self, area: Bounds, mut test: impl FnMut(usize) -> Option<T>) -> Option<T> {
        let beyond = limits(area.end(), area.min, 1);
        let overlaps = |own: &[i32; 8]| {
            own.iter().zip(beyond).fold(true, |all, (own, beyond)| all & (*own < beyond))
        };
        let mut visit =
            |number: usize| if overlaps(&self.limits[number]) { test(number) } else { None };
        if self.heads.is_empty() {
            return (0..self.boxes.len()).rev().find_map(visit);
        }
        self.buckets(area).find_map(|bucket| {
            let entry = |at: u32| self.entries.get(at as usize);
            let mut chain =
                std::iter::successors(entry(self.heads[bucket]), |later| entry(later.earlier));
            chain.find_map(|entry| visit(entry.number as usize))
        })
    }

    fn buckets(&self, area: Bounds) -> impl Iterator<Item = usize> + use<> {
        let coarse =
            |cell: Pos| Pos::new(cell.x >> self.shift, cell.y >> self.shift, cell.z >> self.shift);
        let count = self.heads.len();
        let cells = Bounds::spanning(coarse(area.min), coarse(area.max()));
        // Buckets along x stay next to each other in memory.
        let hash = |cell: Pos| {
            cell.x
                .wrapping_add(cell.z.wrapping_mul(0x2F0B_4C47))
                .wrapping_add(cell.y.wrapping_mul(0x1D8E_4E27))
        };
        (if count == 0 { Bounds::default() } else { cells })
            .cells()
            .map(move |cell| hash(cell) as u32 as usize & (count - 1))
    }
}

fn limits(first: Pos, second: Pos, padding: i32) -> [i32; 8] {
    [first.x, first.y, first.z, padding, -second.x, -second.y, -second.z, padding]
}
