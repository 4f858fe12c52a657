//! Puts a cap on each spare door that has room for one.

use super::catalog::Move;
use super::draft::Piece;
use super::search::{Search, Stuck};
use super::urn::Urn;
use crate::pack::Part;
use crate::plan::{DoorAt, Role};

impl Search<'_> {
    pub fn place_caps(&mut self) -> Result<(), Stuck> {
        let mut urn = Urn::default();
        for piece in 0..self.draft.len() {
            for door in self.draft.doors(piece) {
                if self.draft.beyond(door).is_none() {
                    // A cap that was made for this type of door comes before one that fits any.
                    _ = self.place_cap(door, true, &mut urn) || self.place_cap(door, false, &mut urn);
                }
            }
        }
        let mut quotas = (0..self.catalog().pack.quotas.len()).filter(|_| self.aims.route.sequence.is_none());
        quotas.find(|quota| self.draft.stock.lack(*quota) > 0).map_or(Ok(()), |quota| Err(Stuck::Quota(quota)))
    }

    fn place_cap(&mut self, door: DoorAt, is_same_kind: bool, urn: &mut Urn<Move>) -> bool {
        let (catalog, owner) = (self.catalog(), self.draft.pieces[door.room()]);
        urn.clear();
        for &cap in &catalog.classes[self.draft.port(door).class].caps {
            if cap.is_same_kind == is_same_kind && self.draft.stock.is_under_quota(cap.room) {
                urn.add(cap, cap.share * catalog.weight(cap.room, Part::Cap, owner.depth + 1));
            }
        }
        urn.favour(|cap| self.draft.stock.is_owed(cap.room));
        while let Some(cap) = urn.draw(&mut self.stream) {
            let piece = Piece { role: Role::Cap, ..owner.neighbour(catalog, door.1, cap) };
            let is_trap = || {
                let joint = catalog.joint(owner.room, door.1, cap, Role::Cap);
                joint.near.leads_across() && !self.can_cross(owner.room, door.1, cap, Role::Cap, true)
            };
            if self.draft.obstacle(&piece, [door.0; 2]).is_none() && !(catalog.rules.walkable && is_trap()) {
                self.draft.attach(door, cap, piece);
                return true;
            }
        }
        false
    }
}
