//! The joints between a pack's doors, each worked out the first time that it is needed.

use std::sync::OnceLock;

use super::{FarDoor, Joint, RoomId, Rooms};
use crate::geometry::Rotation;

/// A table whose entries are filled by whichever thread needs one first.
type Lazy<T> = OnceLock<Box<[OnceLock<T>]>>;

/// The joints of one door.
#[derive(Debug, Default)]
pub(super) struct DoorJoints {
    sealed: OnceLock<Joint>,
    /// By the other room, and then by its door, its turn and whether it is a cap.
    with_others: Lazy<Box<[OnceLock<Box<Joint>>]>>,
}

/// A door of one of a pack's rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomDoor {
    pub room: RoomId,
    pub door: usize,
}

impl Rooms {
    /// What a door becomes with nothing beyond it.
    #[inline]
    pub(crate) fn sealed_joint(&self, near: RoomDoor) -> &Joint {
        self[near.room].joints[near.door]
            .sealed
            .get_or_init(|| Joint::sealed(&self[near.room], near.door))
    }

    /// What comes of two doors that face each other. `rotation` is the far room's, relative to the
    /// near one's.
    #[inline]
    pub(crate) fn joint(
        &self,
        near: RoomDoor,
        far: RoomDoor,
        rotation: Rotation,
        is_cap: bool,
    ) -> &Joint {
        let own = &self[near.room];
        let other = &self[far.room];
        let with_room =
            &own.joints[near.door].with_others.get_or_init(|| table(self.len()))[far.room.index()];
        // A door in a wall leaves no choice of turn.
        let turns = if own.doors()[near.door].facing.is_vertical() { 4 } else { 1 };
        let index = (far.door * turns + rotation.quarter_turns() % turns) * 2 + usize::from(is_cap);
        with_room.get_or_init(|| table(other.doors().len() * turns * 2))[index].get_or_init(|| {
            Box::new(Joint::between(
                own,
                near.door,
                FarDoor { room: other, door: far.door, rotation, is_cap },
            ))
        })
    }
}

fn table<T>(entries: usize) -> Box<[OnceLock<T>]> {
    std::iter::repeat_with(OnceLock::new).take(entries).collect()
}
