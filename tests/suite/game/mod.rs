//! What the game receives: each case gives the value that the game's own rules call for.

mod block_entities;
mod commands;
mod first_join;
mod loot;
mod mobs;
mod positions;
mod snbt;
mod ticks;
mod tolerance;

use dg::formats::anvil::{ChunkPos, Region};
use dg::minecraft::nbt::{Compound, Value};

use crate::support::{Outcome, Project, Room, gunzip};

fn nbt(text: &str) -> Compound {
    dg::minecraft::snbt::parse(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// The value at the end of a path of keys and list indices.
#[track_caller]
fn at<'a>(data: &'a Compound, path: &str) -> &'a Value {
    let mut steps = path.split('.');
    let missing = || -> &Value { panic!("no `{path}` in {}", dg::minecraft::snbt::write(data)) };
    let first = data.get(steps.next().unwrap()).unwrap_or_else(missing);
    steps.fold(first, |value, step| match value {
        Value::Compound(fields) => fields.get(step).unwrap_or_else(missing),
        Value::List(items) => items.get(step.parse::<usize>().unwrap()).unwrap_or_else(missing),
        _ => missing(),
    })
}

#[track_caller]
fn assert_at(data: &Compound, path: &str, expected: &str) {
    assert_eq!(*at(data, path), nbt(&format!("{{it: {expected}}}"))["it"], "{path}");
}

/// A room that is longer than it is wide, so that a wrong turn shows. One turn takes (x, y, z) to
/// (8 - z, y, x).
fn hall() -> Room {
    Room::hollow([7, 5, 9])
}

/// A project whose plan has one room, turned once, at (0, 64, 0).
fn alone(room: &Room) -> Project {
    let project = Project::new();
    project.write("pack/only.schem", room.to_bytes(Default::default()));
    project.write(
        "plan.json",
        r#"{"rooms": [{"name": "only", "origin": [0, 64, 0], "rotation": 90}]}"#,
    );
    project
}

/// A pack of a start and a boss room.
fn pair(start: &Room, settings: &str) -> Project {
    let project = Project::new();
    project.room("start", start).room("boss", &Room::cell("x-"));
    project.config(&format!("minRoomAmount: 2; startToBossRoomAmmount: 1; {settings}"));
    project
}

impl Project {
    fn build_plan(&self, options: &str) -> Outcome {
        self.dg(&format!("build pack --from-plan plan.json {options}"))
    }

    fn nbt_file(&self, name: &str) -> Compound {
        fastnbt::from_bytes(&gunzip(&self.read(name))).unwrap()
    }

    /// The chunk at the origin, from a folder of region files.
    fn first_chunk(&self, folder: &str) -> Compound {
        let region = Region::new(self.read(&format!("{folder}/r.0.0.mca")));
        let stored = region.get(ChunkPos { x: 0, z: 0 }).unwrap().unwrap();
        fastnbt::from_bytes(&stored.unpack(|| unreachable!("the chunk is small")).unwrap()).unwrap()
    }
}
