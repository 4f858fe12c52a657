//! Making and maintaining packs: detection, markers, edits, checks, and the help that goes with them.

mod check;
mod detect;
mod edit;
mod init;
mod inspect;
mod manual;
mod markers;
mod schemas;

use dg::formats::{Stamp, sponge};
use dg::geometry::Bounds;
use dg::minecraft::nbt::parse_snbt;
use dg::minecraft::{BlockEntity, BlockState, DataVersion, Grid, Scene, Volume};

use crate::support::Project;

/// A room that is made block by block, since these tests are about its shape.
#[derive(Clone)]
struct Sketch(Volume);

impl Sketch {
    fn of(block: &str, size: [i32; 3]) -> Sketch {
        Sketch(Volume::of_blocks(Grid::filled(size.into(), BlockState::parse(block).unwrap()), DataVersion::V1_21_1))
    }

    /// A closed box of 9 x 6 x 9.
    fn hollow() -> Sketch {
        Sketch::of("stone_bricks", [9, 6, 9]).air([1, 1, 1], [7, 4, 7])
    }

    /// A box with a doorway of 3 x 3 at (4, 1, 0).
    fn dead_end() -> Sketch {
        Sketch::hollow().air([3, 1, 0], [5, 3, 0])
    }

    /// A box with doorways at (4, 1, 0) and (4, 1, 8).
    fn hall() -> Sketch {
        Sketch::dead_end().air([3, 1, 8], [5, 3, 8])
    }

    fn fill(mut self, block: &str, from: [i32; 3], to: [i32; 3]) -> Sketch {
        self.0.blocks.fill(Bounds::spanning(from.into(), to.into()), BlockState::parse(block).unwrap());
        self
    }

    fn air(self, from: [i32; 3], to: [i32; 3]) -> Sketch {
        self.fill("air", from, to)
    }

    fn with_data(self, block: &str, at: [i32; 3], data: &str) -> Sketch {
        let mut sketch = self.fill(block, at, at);
        let id = BlockEntity::id_for(&BlockState::parse(block).unwrap());
        sketch.0.block_entities.push(BlockEntity::new(&id, at.into(), parse_snbt(data).unwrap()));
        sketch
    }

    fn save(&self, project: &Project, name: &str) {
        let mut bytes = Vec::new();
        sponge::write(&Scene::of_volume(&self.0).unwrap(), sponge::Version::V3, &Stamp::default(), &mut bytes).unwrap();
        project.write(&format!("{name}.schem"), bytes);
    }
}

const NORTH_DOOR: &str = "doors:\n  - {x: 4, y: 1, z: 0, facing: z-}\n";
const HALL_DOORS: &str = "doors:\n  - {x: 4, y: 1, z: 0, facing: z-}\n  - {x: 4, y: 1, z: 8, facing: z+}\n";
const CONFIG: &str = "dungeonInstance:\n  minRoomAmount: 3\n  maxRoomAmount: 3\n  startToBossRoomAmmount: 2\n";

/// `pack/`, with a start, a hall and a boss room, and no fault.
fn small_pack() -> Project {
    let project = Project::new();
    for (name, room, doors) in [
        ("start", Sketch::dead_end(), NORTH_DOOR),
        ("hall", Sketch::hall(), HALL_DOORS),
        ("boss", Sketch::dead_end(), NORTH_DOOR),
    ] {
        room.save(&project, &format!("pack/{name}"));
        project.write(&format!("pack/{name}_door.yml"), doors);
    }
    project.write("pack/config.yml", CONFIG);
    project
}
