//! Summaries and pictures of single files.

use serde_json::json;

use super::{Bare, small_pack};
use crate::support::Room;

#[test]
fn a_room_is_summarised_with_its_own_doors_or_else_detected_ones() {
    let project = small_pack();
    Room::hall().block_with([1, 1, 2], "chest", "{}").save(&project, "bare");
    let bare = project.dg("inspect bare.schem --json").json();
    let known = project.dg("inspect pack/start.schem --json").json();
    assert_eq!(
        bare["contents"]["blocks"],
        json!({"minecraft:chest": 1, "minecraft:stone": 9 * 6 * 9 - 7 * 4 * 7 - 18})
    );
    assert_eq!(bare["contents"]["containers"], json!([[1, 1, 2]]));
    assert_eq!(
        (&bare["doorsDetected"], &bare["room"]["doors"][1]["cell"]),
        (&json!(true), &json!([4, 1, 8]))
    );
    assert_eq!(
        (&known["doorsDetected"], &known["room"]["roles"]),
        (&json!(false), &json!(["start"]))
    );
}

#[test]
fn every_output_of_one_dungeon_holds_the_same_and_can_be_drawn() {
    let project = small_pack();
    project
        .dg("build pack --seed 5 -o d.schem -o d.litematic -o d.nbt -o World -o d.json")
        .succeeds();
    let blocks = project.dg("inspect d.schem --json").json()["contents"]["blocks"].take();
    assert_eq!(blocks, json!({"minecraft:stone": 3 * (9 * 6 * 9 - 7 * 4 * 7) - 4 * 9}));
    for file in ["d.litematic", "d.nbt", "World"] {
        let summary = project.dg(&format!("inspect {file} -o picture.png --json")).json();
        assert_eq!(
            (&summary["contents"]["blocks"], &summary["seed"]),
            (&blocks, &json!("5")),
            "{file}"
        );
        assert!(project.read("picture.png").starts_with(b"\x89PNG"));
    }
    assert_eq!(
        project.dg("inspect d.json --json").json()["rooms"],
        json!({"boss": 1, "hall": 1, "start": 1})
    );
    project.dg("inspect d.json -o plan.html").fails_with(&["--pack"]);
    project.dg("inspect d.json --pack pack -o plan.html").succeeds();
    assert!(project.text("plan.html").contains("hall"));
}

#[test]
fn a_picture_shows_the_doors_numbers() {
    let project = small_pack();
    project.dg("inspect pack/hall.schem -o both.png").succeeds();
    project.dg("edit remove door pack/hall --number 1").succeeds();
    project.dg("inspect pack/hall.schem -o one.png").succeeds();
    assert!(project.read("both.png") != project.read("one.png"));
}

#[test]
fn a_picture_that_someone_else_made_is_not_replaced() {
    let project = small_pack();
    project
        .write("mine.png", "mine")
        .dg("inspect pack/hall.schem -o mine.png")
        .fails_with(&["--force"]);
    assert_eq!(project.text("mine.png"), "mine");
}

#[test]
fn what_cannot_be_inspected_is_told_apart() {
    let project = small_pack();
    project.dg("inspect pack").fails_with(&["dg edit list"]);
    project.dg("inspect pack/config.yml").fails_with(&["not a Java Edition schematic"]);
}
