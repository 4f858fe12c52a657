//! What comes of putting two doors together: which cells must be sealed, and whether a player gets through.

use crate::geometry::{Pos, Pose, Rotation};
use crate::pack::{Crossing, Room};

#[derive(Default)]
pub struct Joint {
    pub near: Side,
    pub far: Side,
}

/// In the frame of that side's own room.
#[derive(Default)]
pub struct Side {
    pub seals: Vec<Pos>,
    pub crossings: Vec<Crossing>,
}

impl Side {
    pub fn leads_across(&self) -> bool {
        self.crossings.iter().any(|crossing| crossing.is_across)
    }
}

impl Joint {
    /// A door with nothing beyond it.
    pub fn sealed(room: &Room, door: usize) -> Joint {
        let seals = room.hull().openings[door].cells.clone();
        Joint { near: Side { crossings: room.crossings(door, None, &seals), seals }, far: Side::default() }
    }

    /// The far room comes with its door, and its turn relative to the near one.
    pub fn between(
        near: &Room,
        door: usize,
        (far, far_door, rotation): (&Room, usize, Rotation),
        is_cap: bool,
    ) -> Joint {
        let far_pose = far.pose_at(far_door, near.doors()[door].outside(), rotation);
        let near_pose = near.pose_at(door, far.doors()[far_door].outside(), rotation.inverse());
        // A room may be open to the sky, but a cap that holds no air in closes only what its blocks stand before.
        let is_leaky = is_cap && far.hull().is_open;
        let near_seals = uncovered(near, door, far_pose, |cell| match is_leaky {
            true => far.hull().blocks(cell),
            false => far.hull().covers(cell),
        });
        let far_seals = uncovered(far, far_door, near_pose, |cell| is_leaky || near.hull().covers(cell));

        let side = |room: &Room, door, own: &[Pos], beyond: (&Room, usize, Pose), theirs: &[Pos]| {
            let both = Vec::from_iter(own.iter().copied().chain(theirs.iter().map(|cell| beyond.2.cell(*cell))));
            Side { seals: own.to_vec(), crossings: room.crossings(door, Some(beyond), &both) }
        };
        Joint {
            near: side(near, door, &near_seals, (far, far_door, far_pose), &far_seals),
            far: side(far, far_door, &far_seals, (near, door, near_pose), &near_seals),
        }
    }
}

/// The cells of an opening that give onto nothing which the neighbour at `pose` covers.
fn uncovered(room: &Room, door: usize, pose: Pose, covers: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let (step, opening) = (room.doors()[door].facing.step(), &room.hull().openings[door]);
    opening.cells.iter().filter(|cell| !covers(pose.local(**cell + step))).chain(&opening.gaps).copied().collect()
}
