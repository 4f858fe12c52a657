//! Finishes an edited dungeon: lays out what was rerolled, caps the new rooms, and checks the
//! whole.

use std::collections::BTreeSet;

use rand::RngExt;

use super::refit::FittedRooms;
use super::remains::{Remains, RoomEdit};
use super::{Edited, Edits};
use crate::layout::conform::{self, BrokenSetting};
use crate::layout::partial::PartialLayout;
use crate::layout::reach::Route;
use crate::layout::search::{Aims, FailedStage, Search};
use crate::layout::{Layout, Solver};
use crate::plan::{DoorAt, Plan, Role, Walk};
use crate::populate;
use crate::seed::Seed;

/// For this many attempts, a reroll must give as many rooms as it took, and not begin with the room
/// that it took.
const CHOOSY_ATTEMPTS: u64 = 16;
/// A result that a player cannot get through is kept only if this many more attempts give no
/// better.
const ATTEMPTS_FOR_WALKING: u64 = 16;

impl Solver<'_> {
    /// Fails with the setting that was missed, if any attempt got far enough to tell.
    pub(super) fn regrow(
        &self,
        remains: &Remains,
        fitting: &FittedRooms,
        edits: &Edits,
        seed: &Seed,
        attempts: u64,
    ) -> Result<(Layout, Edited), Option<BrokenSetting>> {
        if edits.keeps_rooms() {
            return Ok(self.finish(fitting.plan.clone(), remains, fitting, edits, seed));
        }
        conform::check_placing(&fitting.plan, &self.catalog)?;
        let mut first: Option<(u64, (Layout, Edited))> = None;
        let mut breach = None;
        for number in 0..attempts {
            if first.as_ref().is_some_and(|(found_at, _)| number > found_at + ATTEMPTS_FOR_WALKING)
            {
                break;
            }
            let Ok(plan) = self.grow_from(remains, fitting, seed, number) else { continue };
            if number < CHOOSY_ATTEMPTS.min(attempts / 2)
                && repeats_what_was_rerolled(&plan, remains, edits)
            {
                continue;
            }
            if let Err(missed) = conform::check(&plan, &self.catalog) {
                breach = breach.or(Some(missed));
                continue;
            }
            let (layout, edited) = self.finish(plan, remains, fitting, edits, seed);
            if layout.walk.is_sound() || layout.walk.is_passable() && !self.catalog.rules.walkable {
                return Ok((layout, edited));
            } else if self.catalog.rules.walkable {
                breach = layout
                    .obstacle(&self.catalog.pack.rooms)
                    .map(|fact| BrokenSetting { key: "requireWalkable", fact });
            } else {
                first = first.or(Some((number, (layout, edited))));
            }
        }
        first.map(|(_, found)| found).ok_or(breach)
    }

    /// One attempt, which gives bare rooms. Those of the fitting come first.
    fn grow_from(
        &self,
        remains: &Remains,
        fitting: &FittedRooms,
        seed: &Seed,
        number: u64,
    ) -> Result<Plan, FailedStage> {
        let FittedRooms { plan, sources, .. } = fitting;
        let rules = &self.catalog.rules;
        let route_end = remains.route_end.and_then(|end| sources.binary_search(&end).ok());
        let goal = route_end.or(plan.find(Role::Boss)).ok_or(FailedStage::Route)?;
        let is_free = |door: DoorAt| {
            let source = DoorAt(sources[door.room()] as u32, door.1);
            let was_to_bridge =
                || remains.links.iter().any(|link| link.from == source || link.to == source);
            remains.room_edits[source.room()] != RoomEdit::Kept
                || remains.freed.contains(&source)
                || was_to_bridge()
        };
        let partial =
            PartialLayout::of_plan(&self.catalog, self.stock.clone(), plan, goal, is_free);

        // The search counts every piece that stands, so the caps that are kept are added to its
        // aims.
        let caps = plan.rooms.iter().filter(|room| room.role == Role::Cap).count() as u32;
        let standing = partial.len() - caps;
        let before =
            remains.saved.rooms.iter().filter(|room| room.role != Role::Cap).count() as u32;
        let mut stream = seed.nth_stream("aims", number);
        let depth = plan.rooms[goal].depth.unwrap_or(0);
        let longer = Vec::from_iter(self.lengths.iter().copied().filter(|length| *length > depth));
        let length = match route_end {
            Some(_) if longer.is_empty() => return Err(FailedStage::Route),
            Some(_) => longer[stream.random_range(0..longer.len() as u32) as usize],
            None => depth,
        };
        let fewest = (*rules.rooms.start())
            .max(standing + u32::from(before > standing))
            .min(*rules.rooms.end());
        let is_choosy = number < CHOOSY_ATTEMPTS;
        let target = match is_choosy || before == standing {
            true => before.clamp(fewest, *rules.rooms.end()),
            false => stream.random_range(fewest..=*rules.rooms.end()),
        };
        let loops = rules.loops.as_ref().map_or(0, |asked| {
            if is_choosy {
                remains.loops.clamp(*asked.start(), *asked.end())
            } else {
                *asked.start()
            }
        });
        let aims = Aims {
            route: Route { length, sequence: None },
            target: target + caps,
            least: caps + if is_choosy { target } else { fewest },
            most: rules.rooms.end() + caps,
            loops: loops.saturating_sub(plan.loops()),
        };

        let mut search = Search::new(partial, aims, seed, number, u64::MAX);
        if let Some(end) = route_end {
            search.extend_route(self.reach(aims.route), end as u32)?;
        }
        self.add_branches_and_loops(&mut search)?;
        search.place_caps()?;
        Ok(search.partial.to_plan())
    }

    /// Gives the kept rooms their contents back and the others new ones, and seals and walks the
    /// whole.
    fn finish(
        &self,
        mut plan: Plan,
        remains: &Remains,
        fitting: &FittedRooms,
        edits: &Edits,
        seed: &Seed,
    ) -> (Layout, Edited) {
        let pack = self.catalog.pack;
        let source = |index: usize| {
            fitting
                .sources
                .get(index)
                .copied()
                .filter(|source| remains.room_edits[*source] == RoomEdit::Kept)
        };
        let mut edited = Edited::default();
        for (index, room) in plan.rooms.iter_mut().enumerate() {
            let old = source(index).map(|source| &remains.rooms[source]);
            if let Some(old) = old {
                room.contents = old.contents.clone();
                // A seal in a door that was freed, or whose neighbour is another now, must not
                // outlive its purpose.
                let hull = pack.rooms[room.id].hull();
                let relinked = fitting
                    .plan
                    .passages(index)
                    .iter()
                    .filter(|passage| source(passage.far.room()).is_none());
                let freed = remains.freed.iter().filter(|door| Some(door.room()) == source(index));
                for door in relinked.map(|passage| &passage.near).chain(freed) {
                    let opening = &hull.openings[door.door()];
                    let is_in_door =
                        |cell: &_| opening.cells.contains(cell) || opening.gaps.contains(cell);
                    room.contents
                        .edits
                        .iter_mut()
                        .for_each(|edit| edit.cells.retain(|cell| !is_in_door(cell)));
                }
            }
            *match old {
                None => &mut edited.new,
                Some(old) if old.pose() == room.pose() => &mut edited.kept,
                Some(_) => &mut edited.moved,
            } += u32::from(room.role != Role::Cap);
        }
        populate::fill(&mut plan, pack, seed, |index| edits.refill || source(index).is_none());
        plan.move_by(-remains.shift);

        let mut plan = remains.saved.without_rooms(plan);
        let stands_as_before = |index: usize| {
            source(index)
                .is_some_and(|old| remains.saved.rooms[old].origin == plan.rooms[index].origin)
        };
        if !plan.spawn_in_room(&pack.rooms).is_some_and(|(holder, _)| stands_as_before(holder)) {
            populate::place_spawn(&mut plan, &pack.rooms);
        }
        plan.renumber(&lasting_numbers(&plan, remains, &fitting.sources, edits));
        plan.seed = Some(seed.clone());
        plan.overrides.clone_from(&pack.config.overrides);
        plan.edited_from = Some(remains.saved.fingerprint());
        plan.data_version = Some(pack.rooms.version);
        if edits.refill || pack.config.overrides != remains.saved.set {
            plan.world.clone_from(&pack.config.world);
        }
        let (rooms, _) = populate::reseal(&mut plan, &pack.rooms);
        plan.settle_spawn(&pack.rooms);
        let walk = Walk::of(&plan, &rooms);
        (Layout::new(plan, walk), edited)
    }
}

/// Each room's new number. A room that stays keeps its own, and what stands in the place of a
/// rerolled room takes that one's, so that the same command tries the same wing again.
fn lasting_numbers(plan: &Plan, remains: &Remains, sources: &[usize], edits: &Edits) -> Vec<usize> {
    let count = plan.rooms.len();
    let mut numbers = Vec::from_iter(
        (0..count).map(|index| sources.get(index).copied().filter(|old| *old < count)),
    );
    for &rerolled in edits.reroll.iter().filter(|index| **index < count) {
        let old_links = remains
            .saved
            .links
            .iter()
            .flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
        let at_same_door =
            old_links.filter(|(_, far)| far.room() == rerolled).find_map(|(near, _)| {
                let passages = plan.passages(sources.binary_search(&near.room()).ok()?);
                Some(passages.iter().find(|passage| passage.near.1 == near.1)?.far.room())
            });
        let is_new = |index: &usize| *index >= sources.len() && numbers[*index].is_none();
        let successor = at_same_door.into_iter().chain(0..count).find(is_new);
        if let Some(successor) = successor.filter(|_| !numbers.contains(&Some(rerolled))) {
            numbers[successor] = Some(rerolled);
        }
    }
    let taken = BTreeSet::from_iter(numbers.iter().flatten().copied());
    let mut free = (0..count).filter(|number| !taken.contains(number));
    numbers.into_iter().filter_map(|number| number.or_else(|| free.next())).collect()
}

/// Whether a room that was rerolled stands just as it did, which would look as if nothing had
/// happened.
fn repeats_what_was_rerolled(plan: &Plan, remains: &Remains, edits: &Edits) -> bool {
    let removed =
        edits.reroll.iter().filter(|index| remains.room_edits[**index] == RoomEdit::Removed);
    removed.map(|index| &remains.saved.rooms[*index]).any(|old| {
        plan.rooms.iter().any(|new| {
            (&new.name, new.origin, new.rotation)
                == (&old.name, old.origin + remains.shift, old.rotation)
        })
    })
}
