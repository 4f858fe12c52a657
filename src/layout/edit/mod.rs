//! Changes part of a saved dungeon, and keeps the rest with its loot.
//!
//! The rooms that go are taken out first, so a plan that they no longer fit can still be mended.
//! Rooms that are swapped in are fitted between their neighbours, and the search then carries on
//! from the doors that were freed.

mod refit;
mod regrow;
mod remains;

use serde::Serialize;

use super::conform::BrokenSetting;
use super::partial::START;
use super::{Layout, Solver};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::plan::{Role, SavedPlan};
use crate::seed::Seed;
use remains::Remains;

/// The most ways of fitting the new rooms in that are finished and checked.
const MAX_FITTINGS: usize = 48;

/// What to change. Rooms go by their index in the plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// Each is laid out again, with all that can be reached only through it.
    pub reroll: Vec<usize>,
    /// Each is replaced with the room of a name, turned to fit.
    pub swap: Vec<(usize, String)>,
    /// Whether the rooms that stay get new contents too.
    pub refill: bool,
}

/// What an edit did, in rooms other than caps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Edited {
    /// Those that stay where they were.
    pub kept: u32,
    /// Those that stay, but had to shift to meet a room of another shape.
    pub moved: u32,
    /// Those that were not there before.
    pub new: u32,
}

impl Edits {
    /// Whether there is nothing to change.
    pub fn is_empty(&self) -> bool {
        self.keeps_rooms() && !self.refill
    }

    fn keeps_rooms(&self) -> bool {
        self.reroll.is_empty() && self.swap.is_empty()
    }
}

impl Solver<'_> {
    /// The edited dungeon. If any room changes, it meets every setting.
    pub fn edit(
        &self,
        saved: &SavedPlan,
        edits: &Edits,
        seed: &Seed,
    ) -> Result<(Layout, Edited), Diagnostics> {
        let Some(remains) = Remains::of(saved, edits, self.catalog.pack)? else {
            let mut layout = self.solve(seed)?;
            let start = saved.rooms.iter().find(|room| room.role == Role::Start);
            layout.move_by(start.map_or(Pos::ZERO, |room| room.origin - START));
            layout.plan.edited_from = Some(saved.fingerprint());
            let edited = Edited { new: layout.figures.rooms, ..Edited::default() };
            return Ok((layout, edited));
        };
        let mut best: Option<(Layout, Edited)> = None;
        let mut breach = None;
        let fittings = remains.fittings(&self.catalog, seed);
        let attempts = if edits.reroll.is_empty() {
            8
        } else {
            (1024 / fittings.len().clamp(1, MAX_FITTINGS)) as u64
        };
        for fitting in fittings.iter().take(MAX_FITTINGS) {
            match self.regrow(&remains, fitting, edits, seed, attempts) {
                Ok(found) if found.0.walk.is_passable() => return Ok(found),
                Ok(found) => best = best.or(Some(found)),
                Err(found) => breach = breach.or(found),
            }
        }
        best.ok_or_else(|| self.failed_edit(&remains, fittings.is_empty(), breach).into())
    }

    fn failed_edit(
        &self,
        remains: &Remains,
        has_no_fitting: bool,
        breach: Option<BrokenSetting>,
    ) -> Diagnostic {
        // Rooms may not share cells whatever `useAabb` says.
        let breach =
            breach.filter(|broken| broken.key != "useAabb" || self.catalog.rules.boxes_apart);
        match (breach, remains.swapped().next()) {
            (_, Some((index, room))) if has_no_fitting => {
                Diagnostic::error(format!("`{}` does not fit in the place of room {index}", room.name))
                    .label("it needs a door for each of that room's neighbours, of a type that they join, and where a loop meets it")
                    .help(format!("try another room, or `--reroll {index}`"))
            }
            (Some(BrokenSetting { key, fact }), _) => {
                let error = Diagnostic::error(format!("this edit cannot meet `{key}`: {fact}"));
                self.catalog.pack.config.point(key, error.help("ease that with `--set`, or reroll a room nearer to the start"))
            }
            (None, _) => Diagnostic::error("no new rooms fit among those that are kept and meet every setting")
                .help("try another `--seed`, ease a setting with `--set`, or reroll a room nearer to the start"),
        }
    }
}
