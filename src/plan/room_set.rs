//! The blocks and joints of each room of a plan, as they are written.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{DoorAt, Link, Plan, Role};
use crate::geometry::{Bounds, Pos};
use crate::pack::{FarDoor, Joint, Room, RoomDoor, Rooms};

/// Nearly every room of a plan is one of the pack's as it stands, and what is known of that serves.
/// One that a plan's file has changed is copied, and is explored afresh.
pub(crate) struct RoomSet<'a> {
    pub rooms: &'a Rooms,
    /// By index in the plan.
    altered: FxHashMap<usize, Room>,
}

impl<'a> RoomSet<'a> {
    /// For a plan whose rooms are all as the pack has them.
    pub fn unaltered(rooms: &'a Rooms) -> RoomSet<'a> {
        RoomSet { rooms, altered: FxHashMap::default() }
    }

    /// Takes in the blocks that were added by hand, and a spawn or boss that was put where no door
    /// leads.
    pub fn of(plan: &Plan, rooms: &'a Rooms) -> RoomSet<'a> {
        let mut set = RoomSet::unaltered(rooms);
        let spawn = plan.spawn_in_room(rooms);
        for (index, placed) in plan.rooms.iter().enumerate() {
            let room = &rooms[placed.id];
            let own_spawn = spawn.filter(|(holder, _)| *holder == index).map(|(_, cell)| cell);
            let standing = own_spawn.or(placed.contents.boss.as_ref().map(|boss| boss.pos));
            let is_unexplored = standing.is_some_and(|cell| room.ways().zone_from(cell).is_none());
            if is_unexplored || !placed.contents.edits.is_empty() {
                let altered = room.altered(|volume, manifest| {
                    manifest.spawn = standing.or(manifest.spawn);
                    for edit in placed.contents.edits.iter().filter(|edit| !edit.block.is_blank()) {
                        let block = edit.block.turned(placed.rotation.inverse());
                        edit.cells.iter().for_each(|cell| {
                            volume.blocks.fill(Bounds::new(*cell, Pos::ONE), block.clone())
                        });
                    }
                });
                set.altered.insert(index, altered);
            }
        }
        set
    }

    #[inline]
    pub fn get(&self, plan: &Plan, index: usize) -> &Room {
        self.altered_room(index).unwrap_or(&self.rooms[plan.rooms[index].id])
    }

    fn altered_room(&self, index: usize) -> Option<&Room> {
        if self.altered.is_empty() { None } else { self.altered.get(&index) }
    }

    /// Its near side is that of the link's `from` door.
    #[inline]
    pub fn joint(&self, plan: &Plan, link: &Link) -> Cow<'a, Joint> {
        let [near, far] = [link.from, link.to].map(|end| &plan.rooms[end.room()]);
        let rotation = far.rotation.then(near.rotation.inverse());
        let is_cap = far.role == Role::Cap;
        if self.altered_room(link.from.room()).or(self.altered_room(link.to.room())).is_none() {
            return Cow::Borrowed(self.rooms.joint(
                door_of(plan, link.from),
                door_of(plan, link.to),
                rotation,
                is_cap,
            ));
        }
        let meeting = FarDoor {
            room: self.get(plan, link.to.room()),
            door: link.to.door(),
            rotation,
            is_cap,
        };
        Cow::Owned(Joint::between(self.get(plan, link.from.room()), link.from.door(), meeting))
    }

    /// Visits each door of a room that no link uses, with what it becomes when it is sealed.
    #[inline]
    pub fn for_each_spare_door(
        &self,
        plan: &Plan,
        index: usize,
        mut visit: impl FnMut(usize, &Joint),
    ) {
        let room = self.get(plan, index);
        let passages = plan.passages(index);
        if passages.len() == room.doors().len() || !self.is_enterable(plan, index) {
            return;
        }
        for (door, opening) in room.hull().openings.iter().enumerate() {
            // Doors that share an opening are used up together, or the seal of one would wall up
            // the other.
            if !passages.iter().any(|passage| {
                passage.near.door() == door || opening.twins.contains(&passage.near.door())
            }) {
                match self.altered_room(index) {
                    Some(room) => visit(door, &Joint::sealed(room, door)),
                    None => visit(
                        door,
                        self.rooms.sealed_joint(door_of(plan, DoorAt(index as u32, door as u32))),
                    ),
                }
            }
        }
    }

    /// False for a cap that holds no air in. It is sealed off at its room's door, so its own
    /// openings do not matter.
    #[inline]
    pub fn is_enterable(&self, plan: &Plan, index: usize) -> bool {
        plan.rooms[index].role != Role::Cap || !self.get(plan, index).hull().is_open
    }
}

fn door_of(plan: &Plan, at: DoorAt) -> RoomDoor {
    RoomDoor { room: plan.rooms[at.room()].id, door: at.door() }
}
