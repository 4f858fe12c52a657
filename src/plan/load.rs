//! Loads just the rooms that a saved plan names. Their pack needs no config and no manifests.

use std::collections::BTreeSet;

use super::{Role, SavedPlan};
use crate::diagnostic::Diagnostics;
use crate::pack::{Location, Outside, RoomId, Rooms, Target, detect};

impl SavedPlan {
    /// Its rooms, with their warnings.
    ///
    /// A room's inside never depends on whether its manifest is found. A dungeon's doors are
    /// recovered from the plan if need be, and a list of placements always takes those that the
    /// blocks show.
    pub fn load_rooms(
        &self,
        location: &Location,
        target: Target,
        outside: Outside,
    ) -> Result<(Rooms, Diagnostics), Diagnostics> {
        let is_dungeon = !self.links.is_empty();
        let gives_spawn = self
            .spawn_room()
            .filter(|_| self.spawn.is_none())
            .map(|index| &*self.rooms[index].name);
        let target = Target { at_least: target.at_least.max(self.data_version), ..target };
        let names = BTreeSet::from_iter(self.rooms.iter().map(|room| &*room.name));
        let (mut rooms, warnings) = Rooms::load_named(
            location,
            names,
            |name| is_dungeon || Some(name) == gives_spawn,
            target,
        )?;

        let ids: Vec<RoomId> = rooms.iter().map(|(id, _)| id).collect();
        for id in ids {
            let doors = if is_dungeon && rooms[id].doors().is_empty() {
                self.recover_doors(&rooms, id)
            } else if !is_dungeon && outside != Outside::Air {
                let found = detect(&rooms[id].volume).into_iter().enumerate();
                found.map(|(index, doorway)| doorway.to_door(index)).collect()
            } else {
                continue;
            };
            rooms[id] = rooms[id].altered(|_, manifest| manifest.doors = doors);
        }
        Ok((rooms, warnings))
    }

    /// The start room, or else the first.
    pub(super) fn spawn_room(&self) -> Option<usize> {
        self.rooms
            .iter()
            .position(|room| room.role == Role::Start)
            .or((!self.rooms.is_empty()).then_some(0))
    }
}
