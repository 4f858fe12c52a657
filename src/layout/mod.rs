//! A pack and a seed to a plan, with every random choice made. Nothing here touches a file.
//!
//! A [`Solver`] first proves what it can from the pack alone. Each attempt then lays the route,
//! closes loops, grows branches, caps the spare doors and walks the result. `docs/layout.md`
//! describes the search.

mod branch;
mod cap;
mod capacity;
mod catalog;
mod conform;
mod edit;
mod explain;
mod feasible;
mod forest;
mod loops;
mod pairings;
mod partial;
mod proved;
mod reach;
mod route;
mod search;
mod solver;
mod stock;
mod supply;
pub mod tower;
mod weighted_bag;

pub use edit::{Edited, Edits};
pub(crate) use pairings::Pairings;
pub use proved::{Figures, Layout};
pub use solver::Solver;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::Pack;
use crate::plan::Plan;
use crate::seed::Seed;

/// The plan for one seed. For many seeds, keep a [`Solver`].
pub fn solve(pack: &Pack, seed: &Seed) -> Result<Plan, Diagnostics> {
    Ok(Solver::new(pack)?.solve(seed)?.plan)
}

/// Something that turns seeds into layouts: a dungeon's solver, or a tower.
pub trait Planner: Sync {
    /// The same seed always gives the same layout.
    fn plan(&self, seed: &Seed) -> Result<Layout, Diagnostic>;
}
