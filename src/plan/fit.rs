//! Checks that the rooms of a saved dungeon fit together.

use std::collections::BTreeSet;

use super::resolve::how_to_replace;
use super::{BoxIndex, PlacedRoom, Plan, SavedPlan};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Pos, Pose};
use crate::pack::{Room, Rooms};

/// The most faults of one kind that are listed.
const MAX_FAULTS: usize = 20;

/// A cell in which two rooms both have a block, or air that they enclose.
pub(crate) fn shared_cell(
    (one, at_one): (&Room, Pose),
    (other, at_other): (&Room, Pose),
) -> Option<Pos> {
    let mut cells = at_one.bounds().intersection(at_other.bounds())?.cells();
    cells.find(|cell| {
        one.hull().claims(at_one.local(*cell)) && other.hull().claims(at_other.local(*cell))
    })
}

impl Plan {
    /// Fails for each door that is linked twice, is walled up or does not lead out, and for each
    /// pair of rooms that overlap.
    pub(super) fn check_fit(&self, saved: &SavedPlan, rooms: &Rooms) -> Result<(), Diagnostics> {
        rooms.explore(self.rooms.iter().map(|placed| placed.id));
        let mut faults = Diagnostics::default();
        // Doors that were recovered from the plan meet whatever has become of their room.
        let has_manifest =
            |placed: &PlacedRoom| rooms[placed.id].files.manifests().next().is_some();
        let unchecked = self.rooms.iter().enumerate().filter(|(_, placed)| !has_manifest(placed));
        faults.extend(
            unchecked.filter_map(|(index, placed)| saved.resized(index, placed)).take(MAX_FAULTS),
        );
        faults.extend(self.doors_used_twice(rooms).take(MAX_FAULTS));
        faults.extend(self.overlaps(saved, rooms));
        if !faults.has_errors() {
            let used = BTreeSet::from_iter(
                self.rooms.iter().filter(|placed| has_manifest(placed)).map(|placed| placed.id),
            );
            faults.extend(
                used.into_iter()
                    .flat_map(|id| rooms[id].door_faults())
                    .filter(Diagnostic::is_error),
            );
        }
        faults.into_warnings().map(drop)
    }

    fn doors_used_twice(&self, rooms: &Rooms) -> impl Iterator<Item = Diagnostic> {
        self.rooms.iter().enumerate().filter_map(|(index, placed)| {
            let openings = &rooms[placed.id].hull().openings;
            let passages = self.passages(index);
            let (first, second) = passages.iter().enumerate().find_map(|(number, one)| {
                let is_same = |door: usize| {
                    door == one.near.door() || openings[one.near.door()].twins.contains(&door)
                };
                Some((one, passages[number + 1..].iter().find(|other| is_same(other.near.door()))?))
            })?;
            let message = format!(
                "links {} and {} use the same opening of room {index} (`{}`)",
                first.link, second.link, placed.name
            );
            Some(Diagnostic::error(message).help("remove one of them"))
        })
    }

    fn overlaps(&self, saved: &SavedPlan, rooms: &Rooms) -> Vec<Diagnostic> {
        let space = BoxIndex::of(self.rooms.iter().map(PlacedRoom::bounds));
        let posed = |index: usize| (&rooms[self.rooms[index].id], self.rooms[index].pose());
        let overlap = |index: usize| {
            let (earlier, cell) = space.find(self.rooms[index].bounds(), |other| {
                Some((
                    other,
                    shared_cell(posed(index), posed(Some(other).filter(|other| *other < index)?))?,
                ))
            })?;
            let resized = [index, earlier]
                .into_iter()
                .find_map(|either| saved.resized(either, &self.rooms[either]));
            let [one, other] = [earlier, index]
                .map(|either| format!("room {either} (`{}`)", self.rooms[either].name));
            resized.or(Some(
                Diagnostic::error(format!("{one} and {other} overlap at {cell}"))
                    .help(how_to_replace(index)),
            ))
        };
        (0..self.rooms.len()).filter_map(overlap).take(MAX_FAULTS).collect()
    }
}
