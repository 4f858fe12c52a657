//! A saved dungeon is proved as a fresh one is.

use serde_json::{Value, json};

use super::{hall, one_way};
use crate::support::{Project, Room};

pub fn delete_manifests(project: &Project) {
    for file in walkdir::WalkDir::new(project.path("pack")).into_iter().flatten() {
        if file.path().extension().is_some_and(|ending| ending == "yml") {
            std::fs::remove_file(file.path()).unwrap();
        }
    }
}

/// Three rooms in a row, of which the hall has a spare door at (12, 65, 0).
fn saved() -> Project {
    let project = one_way(hall().door("z-", "type: spare"), "bossType: zombie");
    project.dg("build pack --seed 1 -o plan.json").succeeds();
    project
}

fn edited(change: impl FnOnce(&mut Value)) -> Project {
    let project = saved();
    let mut plan = project.json("plan.json");
    change(&mut plan);
    project.write("plan.json", serde_json::to_string_pretty(&plan).unwrap());
    project
}

const BUILD: &str = "build pack --from-plan plan.json";

#[test]
fn a_saved_dungeon_gets_the_figures_and_the_walk_of_a_fresh_one() {
    let project = Project::grid_pack("loops: 1; bossType: zombie");
    let without_files = |mut summary: Value| {
        summary.as_object_mut().map(|all| all.remove("files")).map(|_| summary)
    };
    let fresh = project.dg("build pack --seed 3 -o plan.json --json").json();
    assert_eq!(
        without_files(project.dg(&format!("{BUILD} -o again.json --json")).json()),
        without_files(fresh)
    );
    assert_eq!(project.text("again.json"), project.text("plan.json"));
    assert_eq!(project.json("plan.json")["rooms"][2]["depth"], 2);
}

#[test]
fn a_resized_room_is_an_error_that_points_to_swap_and_reroll() {
    for has_manifests in [true, false] {
        let project = saved();
        project.room(
            "hall",
            &Room::hollow([9, 6, 7])
                .door("z-", "type: spare")
                .door("x-", "type: in")
                .door("x+", "type: out"),
        );
        if !has_manifests {
            delete_manifests(&project);
        }
        project.dg(BUILD).fails_with(&[
            "plan.json",
            "room 1 (`hall`) is now 9 x 6 x 7",
            "`--swap 1=hall`",
            "`--reroll 1`",
        ]);
    }
}

#[test]
fn impossible_links_and_overlaps_are_errors() {
    type Change = fn(&mut Value);
    let cases: [(Change, &str); 6] = [
        (|plan| plan["links"][1]["to"] = json!([9, 0]), "link 1 names room 9"),
        (|plan| plan["links"][1]["to"] = json!([2, 5]), "has no such door"),
        (|plan| plan["rooms"][2]["origin"][0] = json!(19), "link 1 is impossible"),
        (|plan| plan["links"][1] = plan["links"][0].clone(), "use the same opening"),
        (|plan| plan["spawn"] = json!([3, 90, 3]), "the spawn at (3, 90, 3) is outside every room"),
        (
            |plan| {
                plan["rooms"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({"name": "boss", "origin": [9, 66, 2], "rotation": 0}))
            },
            "room 1 (`hall`) and room 3 (`boss`) overlap",
        ),
    ];
    for (change, phrase) in cases {
        let project = edited(change);
        project.dg(BUILD).fails_with(&["plan.json", phrase]);
        project.dg("check plan.json --pack pack").fails_with(&["plan.json", phrase]);
    }
    saved()
        .dg("check plan.json --pack pack --strict")
        .succeeds()
        .says(&["a plan of 3 rooms: no faults"]);
}

#[test]
fn a_depth_may_be_written_as_any_other_number() {
    let project = edited(|plan| {
        plan["rooms"][1]["depth"] = json!(1.0);
        plan["rooms"][2]["depth"] = json!("2");
    });
    assert_eq!(project.dg(BUILD).succeeds().stderr, "");
}

#[test]
fn an_unknown_key_gets_a_warning_at_its_line() {
    let project = edited(|plan| plan["rooms"][1]["rotaton"] = json!(90));
    let line =
        1 + project.text("plan.json").lines().position(|line| line.contains("rotaton")).unwrap();
    project.dg(BUILD).succeeds().mentions(&[
        "`rooms.1.rotaton`",
        &format!("plan.json:{line}"),
        "did you mean `rotation`",
    ]);
}

#[test]
fn a_missing_seal_is_put_back_and_a_seals_own_block_is_kept() {
    for seals in [json!([]), json!([{"block": "torch", "cells": [[12, 65, 0], [12, 66, 0]]}])] {
        let project = edited(|plan| plan["seals"] = seals);
        project
            .dg(&format!("{BUILD} -o b.json"))
            .succeeds()
            .mentions(&["leaves `hall` open to the void at (12, 65, 0)"]);
        assert_eq!(
            project.json("b.json")["seals"],
            json!([{"block": "minecraft:stone", "cells": [[12, 65, 0], [12, 66, 0]]}])
        );
    }
    let project = edited(|plan| plan["seals"][0]["block"] = json!("minecraft:glass"));
    assert_eq!(project.dg(&format!("{BUILD} -o b.json")).succeeds().stderr, "");
    assert_eq!(project.json("b.json")["seals"][0]["block"], "minecraft:glass");
}

#[test]
fn the_walk_is_on_the_blocks_that_are_written() {
    let walled = edited(|plan| {
        plan["seals"]
            .as_array_mut()
            .unwrap()
            .push(json!({"block": "stone", "cells": [[17, 65, 3], [17, 66, 3]]}))
    });
    walled.dg(BUILD).succeeds().says(&["CANNOT be reached"]);
    let unlinked = edited(|plan| _ = plan["links"].as_array_mut().unwrap().pop());
    unlinked.dg(BUILD).succeeds().says(&["CANNOT be reached", "no link leads to it"]);
}

#[test]
fn a_plan_outlives_the_renumbering_of_doors() {
    let project = saved();
    project.dg(&format!("{BUILD} -o a.schem")).succeeds();
    project.room(
        "hall",
        &hall().door("x+", "type: out").door("z-", "type: spare").door("x-", "type: in"),
    );
    project.dg(&format!("{BUILD} -o b.schem")).succeeds();
    assert_eq!(project.read("a.schem"), project.read("b.schem"));
}

#[test]
fn a_rooms_inside_is_the_same_without_its_manifest() {
    let project = Project::grid_pack("structureChoose: {halls/notched: 300}");
    let notched =
        Room::cell("x- x+").fill([0, 0, 0], [2, 4, 1], "stone").fill([0, 0, 0], [1, 4, 0], "air");
    project
        .room("halls/notched", &notched)
        .room("fallback/niche", &Room::hollow([3, 4, 3]).door("x-", ""));
    project
        .dg("build pack --seed 2 --outside structure_void -o fresh.schem -o plan.json")
        .succeeds();
    let mut list = project.json("plan.json");
    list["links"] = json!([]);
    project.write("list.json", list.to_string());
    let build = |plan: &str| {
        assert_eq!(
            project
                .dg(&format!("build pack --from-plan {plan} --outside structure_void -o a.schem"))
                .succeeds()
                .stderr,
            ""
        );
        project.volume("a.schem")
    };
    let with_manifests = [build("plan.json"), build("list.json")];
    delete_manifests(&project);
    assert_eq!([build("plan.json"), build("list.json")], with_manifests);
    assert_eq!(with_manifests[0], project.volume("fresh.schem"));
    let spawn = serde_json::from_value::<dg::geometry::Pos>(list["spawn"].clone()).unwrap()
        - serde_json::from_value(list["bounds"]["min"].clone()).unwrap();
    assert!(with_manifests[1].blocks.get(spawn).unwrap().is_air());
}
