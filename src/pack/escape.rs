//! The ways by which a player could leave a room other than its doors.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Room;
use super::switches::IronDoors;
use crate::geometry::{Facing, Pos};
use crate::minecraft::Grid;
use crate::minecraft::movement::{Body, Footing, Hold, Stance, Terrain};

/// The cells above a room's box that a player can get to, standing on its highest block and
/// jumping.
const HEADROOM: i32 = 3;

/// How a player could get out of a room.
#[derive(Debug, Default)]
pub struct Escapes {
    /// The holes that have to be sealed, by their place in [`Hull::holes`](super::Hull::holes).
    pub holes: Vec<usize>,
    /// With those sealed, the last places inside from which a player still gets out.
    pub edges: Vec<Pos>,
}

/// A room in the void, with its doors shut from outside.
struct RoomInVoid<'a> {
    footings: &'a Grid<Footing>,
    iron_doors: &'a IronDoors,
    walled: FxHashSet<Pos>,
}

impl Terrain for RoomInVoid<'_> {
    // A fall out of the room counts however deep it is.
    const HAS_LETHAL_FALLS: bool = false;

    fn footing(&self, cell: Pos) -> Footing {
        match self.footings.get(cell) {
            _ if self.walled.contains(&cell) => Footing::SOLID,
            Some(footing) => {
                Footing { opens: footing.opens || self.iron_doors.at(cell).is_some(), ..*footing }
            }
            None => Footing::default(),
        }
    }
}

/// How a player came to a place.
#[derive(Clone, Copy)]
struct EscapeStep {
    stance: Stance,
    /// The latest hole that they went through.
    hole: Option<usize>,
    /// Where they last had a hold.
    last_hold: Pos,
}

impl Escapes {
    /// `starts` are the cells in which a player may come into the room.
    pub(super) fn find(
        room: &Room,
        footings: &Grid<Footing>,
        iron_doors: &IronDoors,
        starts: &[Pos],
    ) -> Escapes {
        let hull = room.hull();
        let mut escapes = Escapes::default();
        if !hull.is_open && hull.holes.is_empty() {
            return escapes;
        }
        let mut terrain = RoomInVoid { footings, iron_doors, walled: FxHashSet::default() };
        for (door, opening) in room.doors().iter().zip(&hull.openings) {
            terrain.walled.extend(opening.cells.iter().map(|cell| *cell + door.facing.step()));
            terrain.walled.extend(&opening.gaps);
            // A shaft's hole is walked over when it is sealed, and leads into another room when it
            // is not.
            terrain.walled.extend(opening.cells.iter().filter(|_| door.facing == Facing::Down));
        }
        let numbered = hull.holes.iter().enumerate();
        let holes = numbered
            .flat_map(|(number, hole)| hole.cells.iter().map(move |cell| (*cell, number)))
            .collect();
        let starts = Vec::from_iter(starts.iter().copied().filter(|cell| hull.claims(*cell)));

        // Sealing one hole may bring a player to another, or give them a floor to cross.
        loop {
            let exits = terrain.exits(&starts, &holes);
            let mut used = Vec::from_iter(exits.iter().filter_map(|exit| exit.hole));
            used.sort_unstable();
            used.dedup();
            if used.is_empty() {
                escapes.edges = exits.into_iter().map(|exit| exit.last_hold).collect();
                return escapes;
            }
            terrain.walled.extend(used.iter().flat_map(|number| &hull.holes[*number].cells));
            escapes.holes.extend(used);
        }
    }
}

impl RoomInVoid<'_> {
    /// Each move that takes a player out of the room's box, sideways or downward.
    fn exits(&self, starts: &[Pos], holes: &FxHashMap<Pos, usize>) -> Vec<EscapeStep> {
        let mut space = self.footings.bounds();
        space.size.y += HEADROOM;
        let stances = starts.iter().filter_map(|cell| Body::EXPLORER.stance(self, *cell));
        let mut waiting = VecDeque::from_iter(stances.map(|stance| EscapeStep {
            stance,
            hole: None,
            last_hold: stance.cell,
        }));
        let mut seen =
            FxHashSet::from_iter(waiting.iter().map(|step_taken| step_taken.stance.cell));
        let mut exits = Vec::new();
        while let Some(from) = waiting.pop_front() {
            Body::EXPLORER.moves(self, from.stance, |stance| {
                let hole = [stance.cell, stance.cell + Pos::UP]
                    .iter()
                    .find_map(|cell| holes.get(cell).copied());
                let mut step_taken = EscapeStep { stance, hole: hole.or(from.hole), ..from };
                if !space.contains(stance.cell) {
                    exits.push(step_taken);
                } else if seen.insert(stance.cell) {
                    step_taken.last_hold =
                        if stance.hold == Hold::Falling { from.last_hold } else { stance.cell };
                    waiting.push_back(step_taken);
                }
            });
        }
        exits
    }
}
