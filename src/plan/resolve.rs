//! Turns a plan's file into a plan: finds its rooms, and gives each the contents that lie in it.

use std::collections::BTreeSet;

use super::{
    BoxIndex, DoorAt, FilledChest, Link, PlacedBoss, PlacedRoom, Plan, SavedLink, SavedPlan, Seal,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::upgrade::Rewriter;
use crate::minecraft::{WORLD_BORDER, loot_table};
use crate::pack::{Chest, Room, Rooms};

impl SavedPlan {
    /// The plan, with a warning for each thing in it that will not work in the game. Every seal is
    /// still among some room's `edits`: sealing a dungeon gives them their places.
    pub(crate) fn resolve(&self, rooms: &Rooms) -> Result<(Plan, Diagnostics), Diagnostics> {
        let placed = self.placed_rooms(rooms)?;
        let mut faults = Diagnostics::default();
        let links = (0..self.links.len())
            .filter_map(|number| faults.keep(self.link(number, &placed, rooms)));
        let links = Vec::from_iter(links);
        faults.into_warnings()?;

        let mut plan = Plan {
            data_version: Some(rooms.version),
            ..self.without_rooms(Plan::new(placed, links))
        };
        if plan.is_dungeon() {
            plan.check_fit(self, rooms)?;
        }
        let mut warnings = self.share_out(&mut plan, rooms, true)?;
        let first = self.spawn_room().unwrap_or_default();
        match self.spawn.or(rooms[plan.rooms[first].id]
            .manifest
            .spawn
            .map(|cell| plan.rooms[first].pose().cell(cell)))
        {
            Some(spawn) if !is_in_world(spawn) => {
                return Err(outside_every_room("spawn", spawn).into());
            }
            Some(spawn) => plan.spawn = Some(spawn),
            None => plan.spawn_in_middle_of(first, rooms),
        }
        warnings.extend(unworkable_contents(&plan, rooms)?);
        Ok((plan, warnings))
    }

    /// `plan` with the fields that belong to no room taken from this.
    pub(crate) fn without_rooms(&self, plan: Plan) -> Plan {
        Plan {
            seed: self.seed.clone(),
            overrides: self.set.clone(),
            edited_from: self.edited_from.clone(),
            spawn: self.spawn,
            world: self.world.clone(),
            ..plan
        }
    }

    fn placed_rooms(&self, rooms: &Rooms) -> Result<Vec<PlacedRoom>, Diagnostic> {
        if self.rooms.is_empty() {
            return Err(
                Diagnostic::error("this plan has no rooms").help("list at least one under `rooms`")
            );
        }
        (0..self.rooms.len())
            .map(|index| self.placed_room(index, &self.rooms[index].name, rooms))
            .collect()
    }

    /// The room of some name, where the plan's room `index` stands.
    pub(crate) fn placed_room(
        &self,
        index: usize,
        name: &str,
        rooms: &Rooms,
    ) -> Result<PlacedRoom, Diagnostic> {
        let saved = &self.rooms[index];
        let id = rooms.find(name).ok_or_else(|| {
            Diagnostic::error(format!("the pack has no room named `{name}`"))
                .suggest(name, rooms.iter().map(|(_, room)| &*room.name))
                .help("`dg edit list` names its rooms")
        })?;
        if !is_in_world(saved.origin) {
            return Err(Diagnostic::error(format!(
                "`{name}` is at {}, past the world's border",
                saved.origin
            ))
            .help(format!("keep each coordinate within {WORLD_BORDER} of 0")));
        }
        Ok(PlacedRoom::new(rooms, id, saved.role, saved.origin, saved.rotation))
    }

    /// A link whose doors exist and meet. `placed` has an entry for each of the file's rooms.
    pub(crate) fn link(
        &self,
        number: usize,
        placed: &[PlacedRoom],
        rooms: &Rooms,
    ) -> Result<Link, Diagnostic> {
        let SavedLink { from, to, at } = self.links[number];
        if let Some(end) = [from, to].iter().find(|end| end.room() >= placed.len()) {
            let message = format!(
                "link {number} names room {}, and the plan has {} rooms",
                end.room(),
                placed.len()
            );
            return Err(Diagnostic::error(message)
                .help("rooms count from 0; when you remove one, renumber the links"));
        }
        let joined = |[from, to]: [DoorAt; 2]| {
            let [near, far] = [from, to].map(|end| {
                Some((&placed[end.room()], rooms[placed[end.room()].id].doors().get(end.door())?))
            });
            let ((near, door), (far, far_door)) =
                near.zip(far).filter(|_| from.room() != to.room())?;
            let meets = near.pose().cell(door.outside()) == far.pose().cell(far_door.cell)
                && far.pose().cell(far_door.outside()) == near.pose().cell(door.cell);
            meets.then(|| Link { from, to, cell: door.cell, seals: Vec::new() })
        };
        // If the plan is as it was written, a door's number may have changed in its manifest since.
        let renumbered = || {
            let doors = |end: DoorAt| {
                (0..rooms[placed[end.room()].id].doors().len() as u32)
                    .map(move |door| DoorAt(end.0, door))
            };
            let mut links =
                doors(from).flat_map(|from| doors(to).filter_map(move |to| joined([from, to])));
            links.find(|link| {
                self.has_checksum && Some(placed[from.room()].pose().cell(link.cell)) == at
            })
        };
        joined([from, to])
            .or_else(renumbered)
            .ok_or_else(|| self.broken_link(number, placed, rooms))
    }

    fn broken_link(&self, number: usize, placed: &[PlacedRoom], rooms: &Rooms) -> Diagnostic {
        let SavedLink { from, to, .. } = self.links[number];
        if let Some(resized) =
            [from, to].iter().find_map(|end| self.resized(end.room(), &placed[end.room()]))
        {
            return resized;
        }
        let describe = |end: DoorAt| {
            format!("door {} of room {} (`{}`)", end.door(), end.room(), placed[end.room()].name)
        };
        let is_missing = |end: &DoorAt| end.door() >= rooms[placed[end.room()].id].doors().len();
        let (culprit, message) = match [from, to].into_iter().find(is_missing) {
            Some(end) => {
                (end, format!("link {number} names {}, which has no such door", describe(end)))
            }
            None => (
                to,
                format!(
                    "link {number} is impossible: {} does not meet {}",
                    describe(from),
                    describe(to)
                ),
            ),
        };
        Diagnostic::error(message).help(how_to_replace(culprit.room()))
    }

    /// An error if a room's schematic has another size than it had when the plan was saved.
    pub(super) fn resized(&self, index: usize, placed: &PlacedRoom) -> Option<Diagnostic> {
        let sides = |size: Pos| format!("{} x {} x {}", size.x, size.y, size.z);
        let then = Some(self.rooms[index].size)
            .filter(|then| *then != Pos::ZERO && *then != placed.size)?;
        let message = format!(
            "room {index} (`{}`) is now {}, and the plan was made for {}",
            placed.name,
            sides(placed.size),
            sides(then)
        );
        Some(Diagnostic::error(message).help(format!(
            "`--swap {index}={}` fits it in again, and `--reroll {index}` lays that part out anew",
            placed.name
        )))
    }

    /// Gives each seal, chest, checkpoint and the boss to the room of `plan` that it lies in. What
    /// lies in none is an error if `is_whole`, and otherwise belonged to a room that has been taken
    /// out.
    pub(crate) fn share_out(
        &self,
        plan: &mut Plan,
        rooms: &Rooms,
        is_whole: bool,
    ) -> Result<Diagnostics, Diagnostics> {
        if self.seals.is_empty()
            && self.chests.is_empty()
            && self.checkpoints.is_empty()
            && self.boss.is_none()
        {
            return Ok(Diagnostics::default());
        }
        let space = BoxIndex::of(plan.rooms.iter().map(PlacedRoom::bounds));
        let is_list = is_whole && !plan.is_dungeon();
        // The topmost room whose cell passes a test, and that cell in its frame.
        let owner = |placed: &[PlacedRoom], cell: Pos, test: &dyn Fn(&Room, Pos) -> bool| {
            let mut topmost = None;
            space.find(Bounds::new(cell, Pos::ONE).grown(1), |index| {
                let local = placed[index].pose().local(cell);
                topmost =
                    topmost.max(test(&rooms[placed[index].id], local).then_some((index, local)));
                None::<()>
            });
            topmost
        };
        // A list of placements has no insides, and may put things between its rooms.
        let bounds = plan.bounds;
        let holder = |placed: &[PlacedRoom], what: &str, cell: Pos| {
            let found = match is_list {
                _ if !is_in_world(cell) => None,
                true => (bounds.contains(cell) || what == "checkpoint")
                    .then(|| (0, placed[0].pose().local(cell))),
                false => {
                    owner(placed, cell, &|room, local| room.hull().claims(local)).or_else(|| {
                        owner(placed, cell, &|room, local| {
                            room.hull().covers(local) || room.volume.blocks.bounds().contains(local)
                        })
                    })
                }
            };
            if found.is_none() && is_whole {
                Err(outside_every_room(what, cell))
            } else {
                Ok(found)
            }
        };

        let mut rewriter = Rewriter::between(
            self.data_version.unwrap_or(rooms.version).min(rooms.version),
            rooms.version,
        );
        for seal in &self.seals {
            let block = rewriter.block_state(&seal.block);
            for cell in &seal.cells {
                let Some((index, local)) = holder(&plan.rooms, "seal", *cell)? else { continue };
                let edits = &mut plan.rooms[index].contents.edits;
                match edits.last_mut().filter(|last| last.block == block && seal.cells[0] != *cell)
                {
                    Some(last) => last.cells.push(local),
                    None => edits.push(Seal { block: block.clone(), cells: vec![local] }),
                }
            }
        }
        for chest in &self.chests {
            let is_container = |room: &Room, local| {
                room.volume.blocks.get(local).and_then(Chest::slots_of).is_some()
            };
            match is_in_world(chest.pos)
                .then(|| owner(&plan.rooms, chest.pos, &is_container))
                .flatten()
            {
                Some((index, pos)) => {
                    plan.rooms[index].contents.chests.push(FilledChest { pos, ..chest.clone() })
                }
                None if is_whole => {
                    let error = Diagnostic::error(format!(
                        "the plan fills a chest at {}, where there is none",
                        chest.pos
                    ));
                    return Err(error
                        .help("move the entry along with its room, or remove it; `--refill` draws all loot anew")
                        .into());
                }
                None => {}
            }
        }
        for cell in &self.checkpoints {
            if let Some((index, local)) = holder(&plan.rooms, "checkpoint", *cell)? {
                plan.rooms[index].contents.checkpoints.push(local);
            }
        }
        if let Some(boss) = &self.boss
            && let Some((index, pos)) = holder(&plan.rooms, "boss", boss.pos)?
        {
            plan.rooms[index].contents.boss = Some(Box::new(PlacedBoss { pos, ..boss.clone() }));
        }
        rewriter.finish()
    }
}

fn unworkable_contents(plan: &Plan, rooms: &Rooms) -> Result<Diagnostics, Diagnostic> {
    let mut warnings = Diagnostics::default();
    let mut seen = BTreeSet::new();
    for stack in
        plan.chests().flat_map(|(_, chest)| &chest.items).filter(|stack| seen.insert(&stack.id))
    {
        warnings.extend(stack.item()?.absence(rooms.version));
    }
    let tables = BTreeSet::from_iter(
        plan.chests().filter_map(|(_, chest)| Some(&chest.loot_table.as_ref()?.id)),
    );
    warnings
        .extend(tables.into_iter().filter_map(|id| loot_table::absence(id, rooms.version, None)));
    if let Some((_, boss)) = plan.boss() {
        warnings.extend(boss.mob()?.warnings(rooms.version));
    }
    Ok(warnings)
}

fn is_in_world(cell: Pos) -> bool {
    Bounds::default().grown(WORLD_BORDER).contains(cell)
}

pub(crate) fn outside_every_room(what: &str, cell: Pos) -> Diagnostic {
    Diagnostic::error(format!("the {what} at {cell} is outside every room"))
        .help("move it along with its room, or remove it")
}

pub(super) fn how_to_replace(index: usize) -> String {
    format!(
        "`--swap {index}=ROOM` puts a room there that is turned to fit, and `--reroll {index}` lays that part out anew"
    )
}
