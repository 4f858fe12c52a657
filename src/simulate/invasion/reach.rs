//! Whether a mob can get from where it spawned to the player.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::terrain::Site;
use crate::geometry::{Facing, Pos};
use crate::minecraft::movement::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Walks,
    /// Walks, and goes up any wall.
    Climbs,
    Flies,
    /// Digs, blasts, teleports or floats through walls.
    Unhindered,
}

/// How a mob gets about. It opens no door and leaps no gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mover {
    gait: Gait,
    /// In sixteenths of a block.
    height: i32,
}

impl Mover {
    pub fn new(gait: Gait, height: f64) -> Mover {
        Mover { gait, height: (height * 16.0).ceil() as i32 }
    }

    /// The place in the search of a mob with its feet in `cell`. A flier's is the top of the air
    /// that it is in, which makes one place of many cells.
    fn place(self, site: &Site, cell: Pos) -> Option<Pos> {
        match self.gait {
            Gait::Flies => (cell.y..)
                .map(|y| Pos { y, ..cell })
                .take_while(|cell| self.hovers(site, *cell))
                .last(),
            _ => Some(cell),
        }
    }

    fn hovers(self, site: &Site, cell: Pos) -> bool {
        (0..(self.height + 15) / 16).all(|rise| site.material(cell + Pos::UP * rise).lets_fliers_by)
    }

    fn moves(self, site: &Site, from: Pos, visit: &mut impl FnMut(Pos)) {
        if self.gait == Gait::Flies {
            return self.flights(site, from, visit);
        }
        let body = Body { height: self.height, leap: 0, opens_doors: false, crawls: false };
        let Some(stance) = body.stance(site, from) else { return };
        body.moves(site, stance, |to| visit(to.cell));
        if self.gait != Gait::Climbs {
            return;
        }
        let is_wall = |cell| site.material(cell).footing.shape.top >= 16;
        let sides = Facing::HORIZONTAL.map(|facing| from + facing.step());
        let up = sides.into_iter().any(is_wall).then_some(from + Pos::UP);
        let over = sides.into_iter().filter(|side| is_wall(*side - Pos::UP));
        up.into_iter().chain(over).filter(|cell| self.hovers(site, *cell)).for_each(visit);
    }

    fn flights(self, site: &Site, top: Pos, visit: &mut impl FnMut(Pos)) {
        let depth =
            (0..).take_while(|drop| self.hovers(site, top - Pos::UP * *drop)).count() as i32;
        for facing in Facing::HORIZONTAL {
            let mut was_open = false;
            for cell in (0..depth).map(|drop| top + facing.step() - Pos::UP * drop) {
                let is_open = self.hovers(site, cell);
                if is_open && !was_open {
                    self.place(site, cell).into_iter().for_each(&mut *visit);
                }
                was_open = is_open;
            }
        }
    }
}

/// Searches toward the player, and remembers every place that a search settles.
pub struct ReachSearch<'a> {
    site: &'a Site,
    mover: Mover,
    player: Pos,
    reaches: FxHashMap<Pos, bool>,
}

impl<'a> ReachSearch<'a> {
    pub fn new(site: &'a Site, mover: Mover, player: Pos) -> ReachSearch<'a> {
        let beside = Facing::HORIZONTAL.map(|facing| player + facing.step());
        let within_reach =
            beside.into_iter().chain([player]).flat_map(|cell| [cell, cell + Pos::UP]);
        let reaches =
            within_reach.filter_map(|cell| Some((mover.place(site, cell)?, true))).collect();
        ReachSearch { site, mover, player, reaches }
    }

    pub fn reaches_player(&mut self, spawn: Pos) -> bool {
        if self.mover.gait == Gait::Unhindered {
            return true;
        }
        let Some(start) = self.mover.place(self.site, spawn) else { return false };
        self.reaches.get(&start).copied().unwrap_or_else(|| self.search(start))
    }

    fn search(&mut self, start: Pos) -> bool {
        // Moves are not all reversible. So each place keeps a chain of the moves into it: (from,
        // the move before).
        let mut moves: Vec<(Pos, Option<u32>)> = Vec::new();
        let mut last_move_into = FxHashMap::from_iter([(start, None)]);
        let mut nearest = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((_, from))) = nearest.pop() {
            let mut arrives = false;
            self.mover.moves(self.site, from, &mut |to| match self.reaches.get(&to) {
                Some(reaches) => arrives |= reaches,
                None => {
                    let before = last_move_into.insert(to, Some(moves.len() as u32));
                    moves.push((from, before.flatten()));
                    if before.is_none() {
                        nearest.push(Reverse((to.manhattan(self.player), to)));
                    }
                }
            });
            if !arrives {
                continue;
            }
            let mut leading = vec![from];
            while let Some(place) = leading.pop() {
                if self.reaches.insert(place, true).is_none() {
                    let chain =
                        std::iter::successors(last_move_into[&place], |at| moves[*at as usize].1);
                    leading.extend(chain.map(|at| moves[at as usize].0));
                }
            }
            return true;
        }
        self.reaches.extend(last_move_into.into_keys().map(|place| (place, false)));
        false
    }
}
