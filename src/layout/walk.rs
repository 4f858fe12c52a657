//! Proves where a player can get to in a whole layout, on the zones that each room has worked out from its blocks.

use serde::Serialize;

use super::draft::Draft;
use super::joint::Side;
use crate::geometry::Pos;
use crate::plan::Role;

/// What a player who starts at the spawn can do, without breaking or placing a block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Walk {
    pub reaches_boss: bool,
    /// Places that a player can get to, and from which the boss is then out of reach: one for each room that has any.
    pub traps: Vec<Trap>,
    /// The rooms, by index in the plan and without caps, that cannot be entered.
    pub cut_off: Vec<u32>,
}

/// A place from which the boss cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Trap {
    /// Its index in the plan.
    pub room: u32,
    pub at: Pos,
}

impl Walk {
    /// Whether it meets `requireWalkable`.
    pub fn is_sound(&self) -> bool {
        self.reaches_boss && self.traps.is_empty() && self.cut_off.is_empty()
    }

    pub(super) fn of(draft: &Draft) -> Walk {
        let ways = |piece: usize| draft.catalog.pack.rooms[draft.pieces[piece].room].ways();
        let (mut firsts, mut moves) =
            (Vec::with_capacity(draft.pieces.len() + 1), Vec::with_capacity(draft.pieces.len() * 4));
        firsts.push(0);
        for piece in 0..draft.pieces.len() {
            let first: u32 = firsts[piece];
            moves.extend(ways(piece).drops.iter().map(|(from, to)| (first + from, first + to)));
            firsts.push(first + ways(piece).zones.len() as u32);
        }
        draft.for_each_side(|door, beyond, side: &Side| {
            let first_of = |is_across: bool| firsts[beyond.filter(|_| is_across).unwrap_or(door.0) as usize];
            moves.extend(
                side.crossings.iter().map(|way| (first_of(false) + way.from, first_of(way.is_across) + way.to)),
            );
        });

        let zones = firsts[draft.pieces.len()] as usize;
        let reached = spread(zones, ways(0).spawn_zone, moves.iter().copied());
        // A boss on a ledge is met wherever it can come down to.
        let boss = draft.pieces.iter().position(|piece| piece.role == Role::Boss).unwrap_or(0);
        let arena = spread(ways(boss).zones.len(), ways(boss).spawn_zone, ways(boss).drops.iter().copied());
        let arena = (firsts[boss]..).zip(arena).filter_map(|(zone, is_in)| is_in.then_some(zone));
        let leads_to_boss = spread(zones, arena, moves.iter().map(|(from, to)| (*to, *from)));

        let reaches_boss = ways(0).spawn_zone.is_some_and(|zone| leads_to_boss[zone as usize]);
        let mut walk = Walk { reaches_boss, ..Walk::default() };
        for (number, piece) in draft.pieces.iter().enumerate() {
            let (room, own) = (number as u32, firsts[number] as usize..firsts[number + 1] as usize);
            if piece.role != Role::Cap && !reached[own.clone()].contains(&true) {
                walk.cut_off.push(room);
            }
            let trap = own.into_iter().position(|zone| reaches_boss && reached[zone] && !leads_to_boss[zone]);
            walk.traps.extend(trap.map(|zone| Trap { room, at: piece.pose().cell(ways(number).zones[zone]) }));
        }
        walk
    }
}

/// Which zones the moves lead to from some first ones.
fn spread(zones: usize, firsts: impl IntoIterator<Item = u32>, moves: impl Iterator<Item = (u32, u32)>) -> Vec<bool> {
    const NONE: usize = usize::MAX;
    // Each zone's moves form a list, linked from the latest to the earliest.
    let mut latest = vec![NONE; zones];
    let linked =
        moves.enumerate().map(|(number, (from, to))| (to, std::mem::replace(&mut latest[from as usize], number)));
    let linked: Vec<(u32, usize)> = linked.collect();
    let (mut reached, mut pending) = (vec![false; zones], Vec::from_iter(firsts));
    while let Some(zone) = pending.pop() {
        if !std::mem::replace(&mut reached[zone as usize], true) {
            let own = std::iter::successors(linked.get(latest[zone as usize]), |(_, earlier)| linked.get(*earlier));
            pending.extend(own.map(|(to, _)| *to));
        }
    }
    reached
}
