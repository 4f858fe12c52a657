//! Which doors can meet, for those who ask about a pack rather than lay it out.

use super::catalog::Catalog;
use crate::geometry::Rotation;
use crate::pack::{Pack, Part, RoomId};

const PARTS: [Part; 4] = [Part::Start, Part::Route, Part::Boss, Part::Branch];

pub struct Pairings<'a>(Catalog<'a>);

impl<'a> Pairings<'a> {
    pub fn new(pack: &'a Pack) -> Pairings<'a> {
        Pairings(Catalog::new(pack, pack.config.rules.clone(), false))
    }

    /// Whether its roles and weight let it be anything but a cap.
    pub fn is_wanted(&self, room: RoomId) -> bool {
        PARTS.iter().any(|part| self.0.can_play(room, *part))
    }

    pub fn fits_in_world(&self, room: RoomId) -> bool {
        !self.0.room_info(room).floors.is_empty()
    }

    /// The rooms that can be linked to a door, each with its own door.
    pub fn partners(&self, room: RoomId, door: usize) -> impl Iterator<Item = (RoomId, usize)> {
        let may_repeat = self.0.rules.reuse
            && [Part::Route, Part::Branch].iter().any(|part| self.0.can_play(room, *part));
        let attachments =
            self.0.classes[self.0.door_info(room, door as u32).class].attachments.iter();
        attachments
            .filter(move |next| self.is_wanted(next.room) && (next.room != room || may_repeat))
            .map(|next| (next.room, next.door as usize))
    }

    /// The caps that fit a door of an unturned room, each with its own door and its turn.
    pub fn caps(
        &self,
        room: RoomId,
        door: usize,
    ) -> impl Iterator<Item = (RoomId, usize, Rotation)> {
        let door_info = self.0.door_info(room, door as u32);
        let caps = self.0.classes[door_info.class].caps.iter();
        caps.map(|cap| {
            (
                cap.room,
                cap.door as usize,
                self.0.rotation_for(*cap, door_info.facing, Rotation::NONE),
            )
        })
    }
}
