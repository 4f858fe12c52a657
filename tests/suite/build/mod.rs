//! `dg build`: reading packs, turning rooms, and writing schematics and plans.

mod command;
mod content;
mod manifests;
mod outputs;
mod plans;
mod reading;
mod safety;
mod turning;
mod watch;

use dg::minecraft::Volume;

use crate::support::{Project, Room};

/// What `--from-plan` makes of one room at a turn.
fn built(room: &Room, degrees: i32) -> Volume {
    let project = Project::new();
    let plan = serde_json::json!({"rooms": [{"name": "only", "origin": [-17, 64, -513], "rotation": degrees}]});
    project
        .write("pack/only.schem", room.to_bytes(Default::default()))
        .write("plan.json", plan.to_string());
    project.dg("build pack --from-plan plan.json").succeeds();
    project.volume("dungeon.schem")
}
