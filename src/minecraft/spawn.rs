//! Where the game leaves a player who joins a world in adventure mode.
//!
//! It lifts the player by whole blocks until they touch nothing, and then lowers them until they
//! would. So a carpet under a low ceiling sends a player through the roof. From 1.21.2 any liquid
//! is an obstacle too.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::movement::{Body, Hold, Medium, Terrain};
use crate::geometry::{Bounds, Pos};

/// The most places that are tried around a spawn that the game would not keep.
const MAX_PLACES: usize = 20_000;
/// A spawn over nothing would otherwise be followed down for ever.
const MAX_DESCENT: i32 = 384;

/// Whether every version leaves a player in this very cell, just above something that bears them.
pub fn is_kept(terrain: &impl Terrain, cell: Pos) -> bool {
    let column = [cell - Pos::UP, cell, cell + Pos::UP].map(|cell| terrain.footing(cell));
    let [below, feet, head] = column;
    let fits = below.shape.top <= 16
        && feet.shape.top == 0
        && (head.shape.top == 0 || 16 + i32::from(head.shape.bottom) >= Body::PLAYER.height);
    let is_dry =
        [feet, head].iter().all(|footing| matches!(footing.medium, Medium::Air | Medium::Ladder));
    fits && is_dry && below.shape.top > 0 && column.iter().all(|footing| !footing.harms)
}

/// The cell nearest to `wanted`, on foot, in which the game leaves a player. If nobody fits at
/// `wanted`, the walk begins at the nearest place that has a floor.
pub fn nearest_kept(terrain: &impl Terrain, wanted: Pos) -> Option<Pos> {
    let stance = |cell| Body::PLAYER.stance(terrain, cell);
    let beside = || {
        let around =
            Bounds::new(wanted - Pos::new(3, 0, 3), Pos::new(7, 2, 7)).cells().filter_map(stance);
        around
            .filter(|near| near.hold == Hold::Standing)
            .min_by_key(|near| near.cell.manhattan(wanted))
    };
    // Some builders mark the floor block itself.
    let first = stance(wanted).or_else(|| stance(wanted + Pos::UP)).or_else(beside)?;
    let mut seen = FxHashSet::from_iter([first.cell]);
    let mut waiting = VecDeque::from([first]);
    while let Some(stance) = waiting.pop_front().filter(|_| seen.len() < MAX_PLACES) {
        // On a carpet or a slab, the cell above is the one in which the player touches nothing.
        let kept =
            [stance.cell, stance.cell + Pos::UP].into_iter().find(|cell| is_kept(terrain, *cell));
        if kept.is_some() && stance.hold == Hold::Standing {
            return kept;
        }
        if stance.cell.y < wanted.y - MAX_DESCENT {
            continue;
        }
        Body::PLAYER
            .moves(terrain, stance, |next| waiting.extend(seen.insert(next.cell).then_some(next)));
    }
    None
}
