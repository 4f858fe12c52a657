//! What every build proves, of a fresh dungeon and of a saved one.

mod damage;
mod moves;
mod openings;
mod plans;
mod walker;
mod walking;

use serde_json::Value;

use crate::support::{Project, Room};

/// A start, one hall and a boss room, which only join in that order.
fn corridor(hall: &Room, settings: &str) -> Project {
    let project = Project::new();
    project.room("start", &Room::cell("x+")).room("hall", hall).room("boss", &Room::cell("x-"));
    project.config(&format!("minRoomAmount: 3; startToBossRoomAmmount: 2; {settings}"));
    project
}

/// A hall of 11 x 6 x 7 that the start meets at x = 0, and the boss room at x = 10.
fn one_way(hall: Room, settings: &str) -> Project {
    let project = corridor(&hall.door("x-", "type: in").door("x+", "type: out"), settings);
    let end = |side, kind| Room::hollow([7, 5, 7]).door(side, kind);
    project.room("start", &end("x+", "type: in")).room("boss", &end("x-", "type: out"));
    project
}

fn hall() -> Room {
    Room::hollow([11, 6, 7])
}

fn walk(project: &Project) -> Value {
    project.dg("build pack --seed 1 --json").json()["walk"].clone()
}
