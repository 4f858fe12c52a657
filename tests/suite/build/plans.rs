//! `--from-plan`.

use dg::geometry::Pos;
use serde_json::{Value, json};

use crate::support::{Project, Room};

#[test]
fn a_saved_plan_gives_every_output_again_byte_for_byte() {
    let project = Project::new();
    let outputs = |name: &str| {
        ["schem", "json", "litematic", "nbt", "png", "html"]
            .map(|ending| format!("{name}.{ending}"))
    };
    project
        .dg(&format!("build --seed 11 --minecraft 1.21.5 -o {}", outputs("a").join(" -o ")))
        .succeeds();
    project.dg(&format!("build --from-plan a.json -o {}", outputs("b").join(" -o "))).succeeds();
    for (first, second) in outputs("a").iter().zip(outputs("b")) {
        assert!(project.read(first) == project.read(&second), "{second}");
    }
}

/// A plan in the first format, as users have it stored. It must open whole in every release.
const FORMAT_1: &str = r#"{
  "format": 1, "generator": "made by dg 0.1.0 from seed 7", "seed": "7", "dataVersion": 3955, "spawn": [3,65,3],
  "bounds": {"min": [0,64,0], "size": [14,5,7]},
  "rooms": [
    {"name": "start", "role": "start", "origin": [0,64,0], "rotation": 0, "size": [7,5,7]},
    {"name": "boss", "role": "boss", "origin": [7,64,0], "rotation": 0, "size": [7,5,7]}
  ],
  "links": [{"from": [0,0], "to": [1,0], "at": [6,65,3]}],
  "seals": [{"block": "minecraft:bricks", "cells": [[3,65,6],[3,66,6]]}],
  "chests": [
    {"pos": [12,65,5], "items": [{"slot": 4, "id": "minecraft:diamond", "count": 3}]},
    {"pos": [12,65,1], "items": [], "lootTable": {"id": "minecraft:chests/simple_dungeon", "seed": 9}}
  ],
  "boss": {"id": "minecraft:zombie", "nbt": "{Health: 80f}", "pos": [10,65,3]},
  "checkpoints": [[8,65,3]],
  "world": {"name": "Keep", "timeOfDay": 1200, "advanceTime": true, "weather": "rain", "difficulty": "hard", "keepInventory": true, "spawnMobs": false},
  "checksum": "0"
}"#;

fn stored(plan: &str) -> Project {
    let project = Project::grid_pack("");
    project
        .room("boss", &Room::cell("x-").block([5, 1, 5], "chest").block([5, 1, 1], "barrel"))
        .write("plan.json", plan);
    project
}

#[test]
fn a_plan_of_format_1_opens_whole() {
    let project = stored(FORMAT_1);
    project.dg("build pack --from-plan plan.json -o a.schem -o a.json").succeeds();
    let old = project.json("plan.json");
    let mut new = project.json("a.json");
    for (room, depth) in new["rooms"].as_array_mut().unwrap().iter_mut().zip(0..) {
        assert_eq!(room.as_object_mut().unwrap().remove("depth"), Some(depth.into()));
    }
    for (key, value) in old
        .as_object()
        .unwrap()
        .iter()
        .filter(|(key, _)| !["checksum", "generator"].contains(&key.as_str()))
    {
        assert_eq!(&new[key], value, "{key}");
    }
    let volume = project.volume("a.schem");
    assert_eq!((volume.block_entities.len(), volume.entities.len()), (2, 1));
    assert_eq!(volume.blocks.get(Pos::new(3, 2, 6)).unwrap().name(), "bricks");
}

#[test]
fn a_plan_as_people_save_it_gives_the_same_bytes() {
    let typed = FORMAT_1
        .replace("\"seed\": \"7\"", "\"seed\": 7")
        .replace("[7,64,0], \"rotation\": 0", "[\"7\",64.0,0], \"rotation\": \"360\"");
    let [clean, typed] = [FORMAT_1.to_owned(), format!("\u{feff}{}", typed.replace('\n', "\r\n"))]
        .map(|plan| {
            let project = stored(&plan);
            project.dg("build pack --from-plan plan.json").succeeds();
            project.read("dungeon.schem")
        });
    assert!(clean == typed);
}

#[test]
fn a_faulty_plan_is_refused_with_its_cause() {
    for (old, new, phrase) in [
        ("\"name\": \"boss\"", "\"name\": \"bosss\"", "did you mean `boss`"),
        ("[7,64,0], \"rotation\": 0", "[7,64,0], \"rotation\": 45", "plan.json:6"),
        ("[7,64,0]", "[2147483647,64,0]", "border"),
        ("\"format\": 1", "\"format\": 2", "newer"),
        ("[3,66,6]", "[3,660,6]", "outside every room"),
        ("[12,65,5]", "[11,65,5]", "where there is none"),
        ("\"slot\": 4", "\"slot\": 40", "from 0 to 26"),
        ("{Health: 80f}", "{Health", "SNBT"),
    ] {
        stored(&FORMAT_1.replace(old, new))
            .dg("build pack --from-plan plan.json")
            .fails_with(&[phrase]);
    }
    stored("{\"rooms\": []}").dg("build pack --from-plan plan.json").fails_with(&["no rooms"]);
}

#[test]
fn air_erases_nothing_and_a_block_that_is_replaced_loses_its_data() {
    let project = Project::new();
    let chests = Room::solid([3, 1, 1]).block_with([0, 0, 0], "chest", "{Lock: a}").block_with(
        [1, 0, 0],
        "chest",
        "{Lock: b}",
    );
    let later = Room::solid([3, 1, 1]).block([0, 0, 0], "air").block([2, 0, 0], "structure_void");
    project
        .write("pack/a.schem", chests.to_bytes(Default::default()))
        .write("pack/b.schem", later.to_bytes(Default::default()));
    let rooms: [Value; 2] =
        ["a", "b"].map(|name| json!({"name": name, "origin": [0, 0, 0], "rotation": 0}));
    project
        .write("plan.json", json!({"rooms": rooms}).to_string())
        .dg("build pack --from-plan plan.json")
        .succeeds();
    let volume = project.volume("dungeon.schem");
    assert_eq!([0, 1, 2].map(|x| volume.blocks.at_index(x).name()), ["chest", "stone", "stone"]);
    assert_eq!(Vec::from_iter(volume.block_entities.iter().map(|one| one.pos)), [Pos::ZERO]);
}
