//! A pack and a seed to a plan, with every random choice made. Nothing here touches a file.
//!
//! A [`Solver`] first proves what it can from the pack alone. Each attempt then lays the route, closes loops, grows
//! branches, caps the spare doors and walks the result. `docs/layout.md` describes the search.

mod branch;
mod cap;
mod capacity;
mod catalog;
mod draft;
mod explain;
mod forest;
mod furnish;
mod joint;
mod loops;
mod pairings;
mod prove;
mod reach;
mod route;
mod search;
mod solver;
mod space;
mod spawn;
mod stock;
mod supply;
pub mod tower;
mod urn;
mod walk;

use serde::{Deserialize, Serialize};

pub(crate) use pairings::Pairings;
pub use solver::Solver;
pub use walk::{Trap, Walk};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::pack::{Pack, RoomId};
use crate::plan::{PlacedRoom, Plan, Role};
use crate::seed::Seed;

/// Floors that are less than this far apart count as one level.
const STOREY: i32 = 4;

/// The plan for one seed. For many seeds, keep a [`Solver`].
pub fn solve(pack: &Pack, seed: &Seed) -> Result<Plan, Diagnostics> {
    Ok(Solver::new(pack)?.solve(seed)?.plan)
}

/// Something that turns seeds into layouts: a dungeon's solver, or a tower.
pub trait Planner: Sync {
    /// The same seed always gives the same layout.
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic>;
}

/// A plan, with what the solver knows of it.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Its first rooms are a shortest route from the start to the boss, in order, and its first links join them.
    pub plan: Plan,
    /// For each room of the plan.
    pub room_ids: Vec<RoomId>,
    pub figures: Figures,
    pub walk: Walk,
}

/// A dungeon in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    /// With the start and the boss, without caps.
    pub rooms: u32,
    pub caps: u32,
    /// Doors crossed on the shortest route from the start to the boss.
    pub boss_distance: u32,
    pub loops: u32,
    pub levels: u32,
    pub size: Pos,
    pub chests: u32,
    /// The items that were rolled.
    pub loot: u32,
    pub seals: u32,
    /// Whether a player can get from the spawn to the boss.
    pub walkable: bool,
    /// The rooms in which a player can be stuck.
    pub traps: u32,
}

impl Layout {
    fn new(draft: &draft::Draft, walk: Walk, seed: &Seed) -> Layout {
        let plan = draft.to_plan(seed);
        let rooms = plan.rooms.iter().filter(|room| room.role != Role::Cap).count() as u32;
        let figures = Figures {
            rooms,
            caps: draft.len() - rooms,
            boss_distance: draft.pieces.iter().find(|piece| piece.role == Role::Boss).map_or(0, |boss| boss.depth),
            loops: plan.links.len() as u32 + 1 - draft.len(),
            levels: plan.levels().len() as u32,
            size: plan.bounds.size,
            chests: plan.chests.len() as u32,
            loot: plan.chests.iter().flat_map(|chest| &chest.items).map(|stack| u32::from(stack.count)).sum(),
            seals: plan.seals.len() as u32,
            walkable: walk.reaches_boss,
            traps: walk.traps.len() as u32,
        };
        Layout { room_ids: draft.pieces.iter().map(|piece| piece.room).collect(), plan, figures, walk }
    }
}

impl Plan {
    /// The height at which a player stands on each level, lowest first.
    ///
    /// A room is on the levels of its doorways. One that is entered only from above or below is on that of its floor.
    pub fn levels(&self) -> Vec<i32> {
        let (mut heights, mut has_doorway) = (Vec::with_capacity(self.rooms.len()), vec![false; self.rooms.len()]);
        for link in &self.links {
            let ends = self.rooms.get(link.from.room()).zip(self.rooms.get(link.to.room()));
            let is_in = |room: &PlacedRoom, at: Pos| (room.origin.y..room.bounds().end().y).contains(&at.y);
            if let Some(((from, to), at)) = ends.zip(link.at).filter(|((_, to), at)| is_in(to, *at)) {
                heights.extend((from.role != Role::Cap && to.role != Role::Cap).then_some(at.y));
                has_doorway[link.from.room()] = true;
                has_doorway[link.to.room()] = true;
            }
        }
        let others =
            self.rooms.iter().zip(has_doorway).filter(|(room, has_doorway)| !has_doorway && room.role != Role::Cap);
        heights.extend(others.map(|(room, _)| room.origin.y + 1));
        heights.sort_unstable();
        heights.dedup_by(|higher, level| *higher - *level < STOREY);
        heights
    }
}
