//! Puts a cap on each spare door that has room for one.

use super::catalog::Attachment;
use super::partial::Piece;
use super::search::{FailedStage, Search};
use super::weighted_bag::WeightedBag;
use crate::pack::Part;
use crate::plan::{DoorAt, Role};

impl Search<'_> {
    pub fn place_caps(&mut self) -> Result<(), FailedStage> {
        let mut bag = WeightedBag::default();
        for piece in 0..self.partial.len() {
            for door in self.partial.doors(piece) {
                if self.partial.beyond(door).is_none() {
                    // A cap that was made for this type of door comes before one that fits any.
                    _ = self.place_cap(door, true, &mut bag)
                        || self.place_cap(door, false, &mut bag);
                }
            }
        }
        let mut quotas =
            (0..self.catalog().pack.quotas.len()).filter(|_| self.aims.route.sequence.is_none());
        quotas
            .find(|quota| self.partial.stock.lack(*quota) > 0)
            .map_or(Ok(()), |quota| Err(FailedStage::Quota(quota)))
    }

    fn place_cap(
        &mut self,
        door: DoorAt,
        is_same_kind: bool,
        bag: &mut WeightedBag<Attachment>,
    ) -> bool {
        let catalog = self.catalog();
        let owner = self.partial.pieces[door.room()];
        bag.clear();
        for &cap in &catalog.classes[self.partial.door_info(door).class].caps {
            if cap.is_same_kind == is_same_kind && self.partial.stock.is_under_quota(cap.room) {
                bag.add(cap, cap.share * catalog.weight(cap.room, Part::Cap, owner.depth + 1));
            }
        }
        bag.favour(|cap| self.partial.stock.is_owed(cap.room));
        while let Some(cap) = bag.draw(&mut self.stream) {
            let piece = Piece { role: Role::Cap, ..owner.neighbour(catalog, door.1, cap) };
            let is_trap = || {
                let joint = catalog.joint(owner.room, door.1, cap, Role::Cap);
                joint.near.leads_across()
                    && !self.can_cross(owner.room, door.1, cap, Role::Cap, true)
            };
            if self.partial.rejection(&piece, [door.0; 2]).is_none()
                && !(catalog.rules.walkable && is_trap())
            {
                self.partial.attach(door, cap, piece);
                return true;
            }
        }
        false
    }
}
