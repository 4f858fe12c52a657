//! Making and maintaining packs: detection, markers, edits, checks, and the help that goes with
//! them.

mod check;
mod detect;
mod edit;
mod init;
mod inspect;
mod manual;
mod markers;
mod schemas;

use dg::formats::sponge;

use crate::support::{Project, Room};

/// Rooms with no manifest, since these tests write or find their own.
trait Bare {
    /// A closed box of 9 x 6 x 9.
    fn closed() -> Room {
        Room::hollow([9, 6, 9])
    }

    /// That box with a doorway of 3 x 3 at (4, 1, 0).
    fn dead_end() -> Room {
        Room::closed().air([3, 1, 0], [5, 3, 0])
    }

    /// That box with doorways at (4, 1, 0) and (4, 1, 8).
    fn hall() -> Room {
        Room::dead_end().air([3, 1, 8], [5, 3, 8])
    }

    fn air(self, from: [i32; 3], to: [i32; 3]) -> Room;
    fn save(&self, project: &Project, name: &str);
}

impl Bare for Room {
    fn air(self, from: [i32; 3], to: [i32; 3]) -> Room {
        self.fill(from, to, "air")
    }

    fn save(&self, project: &Project, name: &str) {
        project.write(&format!("{name}.schem"), self.to_bytes(sponge::Version::V3));
    }
}

const NORTH_DOOR: &str = "doors:\n  - {x: 4, y: 1, z: 0, facing: z-}\n";
const HALL_DOORS: &str =
    "doors:\n  - {x: 4, y: 1, z: 0, facing: z-}\n  - {x: 4, y: 1, z: 8, facing: z+}\n";
const CONFIG: &str =
    "dungeonInstance:\n  minRoomAmount: 3\n  maxRoomAmount: 3\n  startToBossRoomAmmount: 2\n";

/// `pack/`, with a start, a hall and a boss room, and no fault.
fn small_pack() -> Project {
    let project = Project::new();
    for (name, room, doors) in [
        ("start", Room::dead_end(), NORTH_DOOR),
        ("hall", Room::hall(), HALL_DOORS),
        ("boss", Room::dead_end(), NORTH_DOOR),
    ] {
        room.save(&project, &format!("pack/{name}"));
        project.write(&format!("pack/{name}_door.yml"), doors);
    }
    project.write("pack/config.yml", CONFIG);
    project
}
