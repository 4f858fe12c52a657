//! Works out a room's doors from a saved dungeon, for when its manifest is gone. Each of them is
//! linked or sealed there.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::SavedPlan;
use crate::geometry::{Facing, Pos, Pose};
use crate::pack::{Door, Hole, MAX_DOORS, RoomId, Rooms, Shell};

impl SavedPlan {
    /// The doors that links name keep their numbers.
    pub(super) fn recover_doors(&self, rooms: &Rooms, id: RoomId) -> Vec<Door> {
        let room = &rooms[id];
        let is_copy =
            |index: usize| self.rooms.get(index).is_some_and(|saved| saved.name == room.name);
        let mut linked = BTreeMap::new();
        for link in
            self.links.iter().filter(|link| is_copy(link.from.room()) || is_copy(link.to.room()))
        {
            let Some((cell, facing)) =
                self.doorway(link.at, [link.from.room(), link.to.room()], rooms)
            else {
                continue;
            };
            for (end, cell, facing) in
                [(link.from, cell, facing), (link.to, cell + facing.step(), facing.opposite())]
            {
                let pose = self
                    .pose(end.room(), rooms)
                    .filter(|_| is_copy(end.room()) && end.door() < MAX_DOORS);
                if let Some(pose) = pose.filter(|pose| pose.bounds().contains(cell)) {
                    linked
                        .entry(end.door())
                        .or_insert((pose.local(cell), pose.rotation.inverse().facing(facing)));
                }
            }
        }

        // A number that no link names is filled with a twin of another door.
        let any = linked.values().next().copied();
        let numbers = 0..linked.keys().last().map_or(0, |last| last + 1);
        let mut doorways =
            Vec::from_iter(numbers.filter_map(|number| linked.get(&number).copied().or(any)));
        let shell = LazyCell::new(|| Shell::of(&room.volume.blocks));
        let holes = LazyCell::new(|| shell.holes());
        for pose in (0..self.rooms.len())
            .filter(|index| is_copy(*index))
            .filter_map(|index| self.pose(index, rooms))
        {
            for seal in self
                .seals
                .iter()
                .filter(|seal| seal.cells.iter().all(|cell| pose.bounds().contains(*cell)))
            {
                let cells = Vec::from_iter(seal.cells.iter().map(|cell| pose.local(*cell)));
                let Some(&cell) = cells.iter().min_by_key(|cell| (cell.y, **cell)) else {
                    continue;
                };
                // Part of a linked door's opening, or wall that someone added, is no door of its
                // own.
                let is_known = |(known, facing): &(Pos, Facing)| {
                    let is_in_plane = cell[facing.axis()] == known[facing.axis()];
                    // The mouth of an alcove belongs to the door that lies in it.
                    let is_its_hole = |hole: &Hole| {
                        is_in_plane && hole.contains(*known)
                            || shell.ray(*known, *facing).any(|ahead| hole.contains(ahead))
                    };
                    *known == cell
                        || holes.iter().any(|hole| hole.contains(cell) && is_its_hole(hole))
                };
                if doorways.len() < MAX_DOORS && !doorways.iter().any(is_known) {
                    let facing = shell.way_out(cell, &holes);
                    let is_flat =
                        cells.iter().all(|other| other[facing.axis()] == cell[facing.axis()]);
                    let leads_out = shell.is_passable(cell)
                        && shell.ray(cell, facing).all(|ahead| shell.is_passable(ahead));
                    // Where boxes interlock, a seal in the air around this room is a neighbour's.
                    let is_in_one_box = || {
                        let poses =
                            (0..self.rooms.len()).filter_map(|index| self.pose(index, rooms));
                        poses.filter(|other| other.bounds().contains(pose.cell(cell))).count() == 1
                    };
                    let is_in_wall = holes.iter().any(|hole| hole.contains(cell))
                        || shell.ray(cell, facing).next().is_none() && is_in_one_box();
                    doorways.extend((is_flat && leads_out && is_in_wall).then_some((cell, facing)));
                }
            }
        }
        doorways
            .into_iter()
            .enumerate()
            .map(|(number, (cell, facing))| Door::new(cell, facing, number))
            .collect()
    }

    /// A link's first cell, and the way from there into its second room.
    fn doorway(
        &self,
        at: Option<Pos>,
        [from, to]: [usize; 2],
        rooms: &Rooms,
    ) -> Option<(Pos, Facing)> {
        let near = self.pose(from, rooms)?;
        let far = self.pose(to, rooms)?;
        let cell = at.filter(|cell| near.bounds().contains(*cell))?;
        let into_far = Vec::from_iter(
            Facing::ALL.into_iter().filter(|facing| far.bounds().contains(cell + facing.step())),
        );
        // Where the two boxes overlap, only the blocks can tell.
        let by_blocks = || {
            let shell = Shell::of(&rooms[rooms.find(&self.rooms[from].name)?].volume.blocks);
            Some(near.rotation.facing(shell.way_out(near.local(cell), &shell.holes())))
        };
        Some((cell, if into_far.len() > 1 { by_blocks()? } else { *into_far.first()? }))
    }

    fn pose(&self, index: usize, rooms: &Rooms) -> Option<Pose> {
        let saved = self.rooms.get(index)?;
        Some(Pose {
            size: rooms[rooms.find(&saved.name)?].size(),
            rotation: saved.rotation,
            origin: saved.origin,
        })
    }
}
