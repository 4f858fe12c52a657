//! What is left of a saved dungeon once an edit has taken rooms out.

use super::Edits;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;
use crate::layout::partial::START;
use crate::pack::{Pack, room_name};
use crate::plan::{DoorAt, Link, PlacedRoom, Plan, Role, SavedPlan};

/// What becomes of a room of the saved plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEdit {
    Kept,
    /// The room that was asked for takes its place.
    Swapped,
    /// It was rerolled, and lies between rooms that are kept. Any room that joins them as it did
    /// may take its place.
    Bridged,
    Removed,
}

/// Rooms keep the indices that they have in the file.
pub struct Remains<'a> {
    pub saved: &'a SavedPlan,
    pub room_edits: Vec<RoomEdit>,
    /// Those that are kept have their contents. One that is swapped in stands where the old one
    /// did, until it is fitted.
    pub rooms: Vec<PlacedRoom>,
    /// The links of which neither room is removed. Only a door of a room that is kept has its final
    /// number.
    pub links: Vec<Link>,
    /// The doors of kept rooms whose neighbours are removed.
    pub freed: Vec<DoorAt>,
    /// If the boss room is removed, the room that the route came through last.
    pub route_end: Option<usize>,
    /// How many loops the saved plan has.
    pub loops: u32,
    /// What was added to every position, to put the start room at the height from which `y`
    /// settings count.
    pub shift: Pos,
}

impl<'a> Remains<'a> {
    /// `None` if the start room is rerolled, and so nothing is left.
    pub fn of(
        saved: &'a SavedPlan,
        edits: &Edits,
        pack: &Pack,
    ) -> Result<Option<Remains<'a>>, Diagnostics> {
        let outline = outline(saved, edits)?;
        let start = outline.find(Role::Start).unwrap_or_default();
        if edits.reroll.contains(&start) {
            return Ok(None);
        }
        let room_edits = room_edits(&outline, edits)?;
        let mut rooms = Vec::new();
        for (index, room_edit) in room_edits.iter().enumerate() {
            rooms.push(
                match (room_edit, edits.swap.iter().rfind(|(swapped, _)| *swapped == index)) {
                    (RoomEdit::Kept, _) => {
                        saved.placed_room(index, &saved.rooms[index].name, &pack.rooms)?
                    }
                    (_, Some((_, name))) => {
                        saved.placed_room(index, &room_name(name), &pack.rooms)?
                    }
                    _ => outline.rooms[index].clone(),
                },
            );
        }

        let mut links = Vec::new();
        let mut freed = Vec::new();
        for (number, link) in outline.links.iter().enumerate() {
            match [link.from, link.to].map(|end| room_edits[end.room()]) {
                [RoomEdit::Kept, RoomEdit::Kept] => {
                    links.push(saved.link(number, &rooms, &pack.rooms)?)
                }
                [RoomEdit::Kept, RoomEdit::Removed] => freed.push(link.from),
                [RoomEdit::Removed, RoomEdit::Kept] => freed.push(link.to),
                [RoomEdit::Removed, _] | [_, RoomEdit::Removed] => {}
                _ => links.push(link.clone()),
            }
        }
        let ends = links.iter().flat_map(|link| [link.from, link.to]).chain(freed.iter().copied());
        let mut kept_ends = ends.filter(|end| room_edits[end.room()] == RoomEdit::Kept);
        if let Some(end) =
            kept_ends.find(|end| end.door() >= pack.rooms[rooms[end.room()].id].doors().len())
        {
            let error = Diagnostic::error(format!(
                "room {} (`{}`) has no door {}",
                end.0,
                rooms[end.room()].name,
                end.1
            ));
            return Err(error.help(format!("add `--reroll {}`", end.0)).into());
        }

        // Only the rooms that are kept may take contents.
        let kept =
            Vec::from_iter((0..rooms.len()).filter(|index| room_edits[*index] == RoomEdit::Kept));
        let mut holders =
            Plan::new(kept.iter().map(|index| rooms[*index].clone()).collect(), Vec::new());
        saved.share_out(&mut holders, &pack.rooms, false)?;
        kept.into_iter().zip(holders.rooms).for_each(|(index, holder)| rooms[index] = holder);

        let shift = Pos::UP * (START.y - rooms[start].origin.y);
        rooms.iter_mut().for_each(|room| room.origin = room.origin + shift);
        let is_boss_removed =
            outline.find(Role::Boss).is_some_and(|boss| room_edits[boss] == RoomEdit::Removed);
        let route_end = outline
            .route()
            .into_iter()
            .find(|passage| is_boss_removed && room_edits[passage.far.room()] == RoomEdit::Removed);
        let route_end = route_end.map(|passage| passage.near.room());
        Ok(Some(Remains {
            saved,
            room_edits,
            rooms,
            links,
            freed,
            route_end,
            loops: outline.loops(),
            shift,
        }))
    }

    /// The rooms that are swapped in, with their indices.
    pub fn swapped(&self) -> impl Iterator<Item = (usize, &PlacedRoom)> {
        self.rooms
            .iter()
            .enumerate()
            .filter(|(index, _)| self.room_edits[*index] == RoomEdit::Swapped)
    }
}

/// The graph of the file as it was saved, which needs none of its rooms to exist still.
fn outline(saved: &SavedPlan, edits: &Edits) -> Result<Plan, Diagnostic> {
    if saved.links.is_empty() || saved.rooms.iter().all(|room| room.role != Role::Start) {
        return Err(Diagnostic::error(
            "only a dungeon can be edited, and this plan has no links or no start room",
        )
        .help("`dg build PACK -o plan.json` writes one"));
    }
    let asked = edits.reroll.iter().chain(edits.swap.iter().map(|(index, _)| index)).copied();
    let linked = saved.links.iter().flat_map(|link| [link.from.room(), link.to.room()]);
    if let Some(index) = asked.chain(linked).find(|index| *index >= saved.rooms.len()) {
        return Err(Diagnostic::error(format!(
            "the plan has no room {index}: its rooms are 0 to {}",
            saved.rooms.len() - 1
        ))
        .help("a floor plan (`-o plan.html`) shows each room's number"));
    }
    let rooms = saved.rooms.iter().map(|room| PlacedRoom {
        name: room.name.clone(),
        role: room.role,
        ..PlacedRoom::default()
    });
    let links = saved.links.iter().map(|link| Link {
        from: link.from,
        to: link.to,
        cell: Pos::ZERO,
        seals: Vec::new(),
    });
    Ok(Plan::new(rooms.collect(), links.collect()))
}

fn room_edits(outline: &Plan, edits: &Edits) -> Result<Vec<RoomEdit>, Diagnostic> {
    let reached =
        outline.distances(outline.find(Role::Start), |room| !edits.reroll.contains(&room));
    let mut room_edits = Vec::from_iter(
        reached
            .iter()
            .map(|depth| if depth.is_some() { RoomEdit::Kept } else { RoomEdit::Removed }),
    );
    for &(index, _) in &edits.swap {
        if room_edits[index] == RoomEdit::Removed {
            return Err(Diagnostic::error(format!(
                "room {index} cannot be swapped, since it is rerolled or cut off"
            ))
            .help("make the two edits one after the other"));
        }
        room_edits[index] = RoomEdit::Swapped;
    }
    // A new room has spare doors of its own, which get new caps.
    for link in &outline.links {
        for (owner, cap) in [(link.from.room(), link.to.room()), (link.to.room(), link.from.room())]
        {
            if room_edits[owner] == RoomEdit::Swapped
                && room_edits[cap] == RoomEdit::Kept
                && outline.rooms[cap].role == Role::Cap
            {
                room_edits[cap] = RoomEdit::Removed;
            }
        }
    }
    for &index in &edits.reroll {
        let staying = outline.passages(index).iter().filter(|passage| {
            matches!(room_edits[passage.far.room()], RoomEdit::Kept | RoomEdit::Swapped)
        });
        if staying.count() > 1 {
            room_edits[index] = RoomEdit::Bridged;
        }
    }
    Ok(room_edits)
}
