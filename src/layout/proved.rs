//! A plan with what has been proved of it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::pack::Rooms;
use crate::plan::{self, Plan, Role, RoomSet, SavedPlan, Walk};
use crate::populate;

/// A sealed plan, and where a player can get to in it.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The dungeon.
    pub plan: Plan,
    /// The dungeon in numbers.
    pub figures: Figures,
    /// It is empty for a list of placements.
    pub walk: Walk,
}

/// A dungeon in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    /// With the start and the boss, without caps.
    pub rooms: u32,
    /// The pieces that close spare doors.
    pub caps: u32,
    /// Doors crossed on the shortest route from the start to the boss.
    pub boss_distance: u32,
    /// Independent cycles.
    pub loops: u32,
    /// See [`Plan::levels`].
    pub levels: u32,
    /// Of the box around all the rooms.
    pub size: Pos,
    /// The containers that get loot.
    pub chests: u32,
    /// The items that were rolled.
    pub loot: u32,
    /// The openings, or parts of openings, that are walled up.
    pub seals: u32,
    /// Whether a player can get from the spawn to the boss.
    pub walkable: bool,
    /// The rooms in which a player can be stuck.
    pub traps: u32,
}

impl Layout {
    /// Proves a saved dungeon as a fresh one is proved, and gives the warnings. A list of
    /// placements is taken as it stands.
    pub fn open(saved: &SavedPlan, rooms: &Rooms) -> Result<(Layout, Diagnostics), Diagnostics> {
        let (mut plan, mut warnings) = saved.resolve(rooms)?;
        if !plan.is_dungeon() {
            plan.settle_spawn(rooms);
            return Ok((Layout::new(plan, Walk::default()), warnings));
        }
        if let Some(spawn) = plan.spawn.filter(|_| plan.spawn_in_room(rooms).is_none()) {
            return Err(plan::outside_every_room("spawn", spawn).into());
        }
        plan.settle_spawn(rooms);
        let (set, missing_seals) = populate::reseal(&mut plan, rooms);
        warnings.extend(missing_seals);
        let walk = Walk::of(&plan, &set);
        Ok((Layout::new(plan, walk), warnings))
    }

    pub(super) fn new(plan: Plan, walk: Walk) -> Layout {
        let mut figures = Figures {
            loops: plan.loops(),
            levels: plan.levels().len() as u32,
            size: plan.bounds.size,
            seals: plan.links.iter().map(|link| link.seals.len() as u32).sum(),
            walkable: walk.reaches_boss,
            traps: walk.traps.len() as u32,
            ..Figures::default()
        };
        for room in &plan.rooms {
            match room.role {
                Role::Cap => figures.caps += 1,
                _ => figures.rooms += 1,
            }
            if room.role == Role::Boss {
                figures.boss_distance = room.depth.unwrap_or(0);
            }
            figures.seals += (room.contents.seals.len() + room.contents.edits.len()) as u32;
            figures.chests += room.contents.chests.len() as u32;
            figures.loot += room
                .contents
                .chests
                .iter()
                .flat_map(|chest| &chest.items)
                .map(|stack| u32::from(stack.count))
                .sum::<u32>();
        }
        Layout { plan, figures, walk }
    }

    /// Moves the whole dungeon.
    pub fn move_by(&mut self, shift: Pos) {
        self.plan.move_by(shift);
        self.walk
            .traps
            .iter_mut()
            .chain(&mut self.walk.falls)
            .for_each(|spot| spot.at = spot.at + shift);
    }

    /// What keeps the walk from being sound, as a sentence that names the room. Its cells are the
    /// room's own.
    pub fn obstacle(&self, rooms: &Rooms) -> Option<String> {
        if self.walk.is_sound() || !self.plan.is_dungeon() {
            return None;
        }
        let (index, obstacle) = self.walk.obstacle(&self.plan, &RoomSet::of(&self.plan, rooms))?;
        Some(format!("in `{}`, {obstacle}", self.plan.rooms[index].name))
    }

    /// What the builder should know of the rooms that a dungeon uses.
    pub fn warnings(&self, rooms: &Rooms) -> Diagnostics {
        let placed = self.plan.rooms.iter().filter(|_| self.plan.is_dungeon());
        let set = RoomSet::unaltered(rooms);
        let entered =
            placed.clone().enumerate().filter(|(index, _)| set.is_enterable(&self.plan, *index));
        let mut warnings = Diagnostics::from_iter(
            BTreeSet::from_iter(entered.map(|(_, room)| room.id))
                .into_iter()
                .flat_map(|id| rooms[id].hazards()),
        );
        for (room, boss) in
            placed.filter_map(|room| Some((room, room.contents.boss.as_ref()?.mob().ok()?)))
        {
            if populate::boss_cell(&rooms[room.id], &boss).is_none() {
                let warning = Diagnostic::warning(format!(
                    "`{}` has no place large enough for the boss, `{}`",
                    room.name,
                    boss.name()
                ));
                warnings.push(
                    warning
                        .in_file(&rooms[room.id].files.schematic)
                        .help("it will suffocate: raise the ceiling, or choose a smaller mob"),
                );
            }
        }
        warnings
    }
}
