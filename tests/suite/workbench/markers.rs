//! Signs and jigsaw blocks in place of a manifest.

use dg::geometry::Pos;
use dg::minecraft::BlockState;
use serde_json::{Value, json};

use super::{Bare, small_pack};
use crate::support::{Project, Room};

fn sign(room: Room, at: [i32; 3], lines: &[&str]) -> Room {
    let lines = Vec::from_iter(lines.iter().map(|line| format!("'{}'", json!({"text": line}))));
    room.block_with(
        at,
        "oak_sign",
        &format!("{{front_text: {{messages: [{}]}}}}", lines.join(", ")),
    )
}

fn listed(room: Room) -> Value {
    let project = Project::new();
    room.save(&project, "room");
    project.dg("edit list room.schem --json").json()["rooms"][0].take()
}

#[test]
fn signs_stand_in_for_a_manifest_and_leave_no_trace() {
    let project = small_pack();
    let start = sign(sign(Room::dead_end(), [4, 1, 0], &["[door]"]), [2, 1, 6], &["", " [Spawn] "]);
    sign(sign(start, [6, 1, 6], &["[checkpoint]"]), [1, 1, 1], &["Welcome"])
        .save(&project, "pack/start");
    std::fs::remove_file(project.path("pack/start_door.yml")).unwrap();
    project.dg("build pack --seed 1 -o out.schem -o plan.json").succeeds();

    let plan: Value = serde_json::from_str(&project.text("plan.json")).unwrap();
    assert_eq!((&plan["spawn"], &plan["checkpoints"]), (&json!([2, 65, 6]), &json!([[6, 65, 6]])));
    let built = dg::formats::open(&project.read("out.schem")).unwrap().volume;
    let signs = built
        .blocks
        .per_cell(|block| block.name() == "oak_sign")
        .into_iter()
        .filter(|is_sign| *is_sign);
    assert_eq!((signs.count(), built.block_entities.len()), (1, 1));
}

#[test]
fn a_door_sign_faces_out_of_its_opening_and_may_give_a_type_and_weight() {
    let room = Room::dead_end().air([0, 1, 1], [0, 2, 1]).air([6, 0, 6], [6, 0, 6]);
    let room = sign(sign(room, [0, 1, 1], &["[door]", "arch", "weight=2"]), [6, 0, 6], &["[door]"]);
    let doors = listed(sign(room, [4, 1, 0], &["[DOOR]", "up"]))["doors"].take();
    assert_eq!(
        doors[0],
        json!({"cell": [0, 1, 1], "facing": "x-", "type": "arch", "weight": 2.0, "id": 0})
    );
    assert_eq!((&doors[1]["facing"], &doors[2]["facing"]), (&json!("y+"), &json!("y-")));
}

#[test]
fn a_sign_of_any_version_is_read() {
    let forms = [
        r#"{Text1: '{"extra":[{"text":"[mob]"}],"text":""}'}"#,
        r#"{front_text: {messages: ['"[mob]"']}}"#,
        r#"{back_text: {messages: ["[mob]"]}}"#,
        r#"{front_text: {messages: [{text: "[mob]", bold: 1b}]}}"#,
    ];
    for data in forms {
        assert_eq!(
            listed(Room::hall().block_with([2, 1, 2], "oak_wall_sign", data))["mobs"],
            json!([[2, 1, 2]]),
            "{data}"
        );
    }
}

#[test]
fn only_jigsaws_named_dg_door_are_doors_and_become_their_final_state() {
    let project = small_pack();
    let own = r#"{name: "dg:door", target: "dg:default", final_state: "minecraft:red_carpet"}"#;
    let start = Room::dead_end().block_with([4, 1, 0], "jigsaw[orientation=north_up]", own);
    start
        .block_with([1, 1, 1], "jigsaw", r#"{name: "minecraft:statue"}"#)
        .save(&project, "pack/start");
    std::fs::remove_file(project.path("pack/start_door.yml")).unwrap();
    let pack = dg::pack::Pack::open(project.path("pack")).unwrap();
    let room = &pack.rooms[pack.rooms.find("start").unwrap()];
    assert_eq!(
        Vec::from_iter(room.doors().iter().map(|door| (door.facing.sign(), &*door.kind))),
        [("z-", "default")]
    );
    let blocks = [[4, 1, 0], [1, 1, 1]]
        .map(|cell| room.volume.blocks.get(Pos::from(cell)).map(BlockState::name));
    assert_eq!(blocks, [Some("red_carpet"), Some("jigsaw")]);
}

#[test]
fn a_marker_that_is_unclear_is_reported_with_its_cell() {
    let project = small_pack();
    let twice = sign(sign(Room::dead_end(), [2, 1, 2], &["[spawn]"]), [3, 1, 3], &["[spawn]"]);
    sign(sign(twice, [4, 1, 0], &["[door]", "big", "arch"]), [5, 1, 5], &["[chekpoint]"])
        .save(&project, "pack/start");
    project.dg("build pack").fails_with(&[
        "another at (3, 1, 3)",
        "(4, 1, 0) has the line `arch`",
        "did you mean `checkpoint`",
    ]);
}

#[test]
fn adding_a_door_to_a_marked_room_keeps_the_marked_ones() {
    let project = Project::new();
    sign(Room::hall(), [4, 1, 0], &["[door]"]).save(&project, "room");
    assert_eq!(project.dg("doors detect . --json").json()["rooms"][0]["outcome"], "kept");
    project.dg("edit add door room --at 4,1,8").succeeds();
    assert_eq!(project.text("room_door.yml"), super::HALL_DOORS);
}
