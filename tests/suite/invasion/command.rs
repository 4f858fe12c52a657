//! Through the binary.

use dg::geometry::{Bounds, Pos};
use serde_json::json;

use super::fixture::{Setup, field, field_with_pocket, picky_wave, schematic, state, wave};
use crate::support::Project;

const SMALL: &str = "simulate invasion pack --terrain field.schem --at 12,1,12 --seed 3";

fn project(setup: Setup) -> Project {
    setup.project.write("field.schem", schematic(field()));
    setup.project
}

#[test]
fn the_starter_needs_no_files_and_uses_every_template() {
    let outcome = Project::new().dg("simulate invasion --seed 1 --runs 4 --json");
    let summary = outcome.json();
    assert_eq!(outcome.stderr, "");
    assert!(summary["metrics"]["completionRate"]["value"].as_f64().unwrap() > 0.95);
    assert!(
        summary["templates"]
            .as_array()
            .unwrap()
            .iter()
            .all(|template| template["completed"].as_u64() > Some(0))
    );
}

#[test]
fn the_summary_leads_with_the_stall_and_its_coordinates() {
    let project = project(Setup::of_wave(picky_wave("zombie", 1, [0, 0])));
    project.write("field.schem", schematic(field_with_pocket()));
    let text = project.dg(&format!("{SMALL} --days 3 --runs 2")).succeeds().stdout.clone();
    let first = text.lines().nth(2).unwrap();
    assert!(
        first.starts_with("problem  100% of invasions stall") && first.ends_with("at (22, 1, 12)."),
        "{text}"
    );
    let replay = project.dg(&format!("{SMALL} --days 3 --replay 1"));
    assert!(
        replay
            .succeeds()
            .stdout
            .contains("Player 0 is stalled in raid: zombie cannot reach the player")
    );
}

#[test]
fn a_mob_that_stalls_in_one_place_is_listed_once_whatever_its_group() {
    let group = picky_wave("zombie", 1, [0, 0])["groups"][0].take();
    let setup = Setup::of_wave(json!({"groups": [group, group]})).on(field_with_pocket());
    let summary = setup.set("players=20").set("MAX_CONCURRENT_INVASIONS=20").days(2).play().summary;
    assert_eq!(summary["stalls"].as_array().unwrap().len(), 1);
    assert_eq!(summary["stalls"][0]["count"], 20);
}

#[test]
fn results_are_the_same_on_any_threads_in_shards_and_with_events() {
    let project = project(Setup::of_wave(picky_wave("zombie", 3, [0, 7])));
    let line = format!("{SMALL} --days 6 --players 7 --runs 9");
    let whole = project.dg(&format!("{line} --threads 1 --json --html whole.html")).json();
    assert_eq!(
        whole,
        project
            .dg(&format!("{line} --threads 4 --json --events events.jsonl --csv runs.csv"))
            .json()
    );
    assert_eq!(whole["invasions"]["started"], 9 * 6 * 5);
    assert_eq!(
        project.text("runs.csv").lines().filter(|row| row.contains(",30,30,0,0,")).count(),
        9
    );
    assert_eq!(project.text("events.jsonl").matches("\"MobSpawn\"").count(), 9 * 6 * 5 * 3);
    for shard in 0..2 {
        project.dg(&format!("{line} --shard {shard}/2 -o {shard}.json")).succeeds();
    }
    assert_eq!(whole, project.dg("simulate merge 1.json 0.json --json --html merged.html").json());
    assert_eq!(project.text("whole.html"), project.text("merged.html"));
}

#[test]
fn a_sweep_of_the_limit_shows_the_wait_falling() {
    let project = project(Setup::of_wave(wave("zombie", 1)));
    let line = format!(
        "{SMALL} --days 9 --players 6 --runs 3 --json --sweep MAX_CONCURRENT_INVASIONS=2,6"
    );
    let more = &project.dg(&line).json()["sweep"]["results"][1];
    assert_eq!(more["invasions"]["started"], 3 * 9 * 6);
    assert!(more["differences"]["queueWait"]["high"].as_f64().unwrap() < -24_000.0);
}

#[test]
fn commands_are_logged_and_never_run() {
    let project = project(Setup::new(
        json!({"commands": {"start": ["touch ran"]}, "waves": [wave("zombie", 1)]}),
    ));
    project.dg(&format!("{SMALL} --runs 1 --events events.jsonl")).succeeds();
    assert!(
        project
            .text("events.jsonl")
            .contains(r#""event":"Command","kind":"start","command":"touch ran""#)
    );
    assert!(!project.path("ran").exists());
}

#[test]
fn a_position_outside_the_terrain_is_refused() {
    let project = project(Setup::of_wave(wave("zombie", 1)));
    for at in ["25,1,12", "-1,1,12", "12,9,12", "12,-2147483648,2147483647", "1e30,0"] {
        let outcome =
            project.dg(&format!("simulate invasion pack --terrain field.schem --at {at}"));
        outcome.fails_with(&[
            "is outside the terrain",
            "field.schem",
            "from (0, 0, 0) to (24, 7, 24)",
        ]);
    }
    assert_eq!(project.dg("simulate invasion pack --at here").code, Some(2));
}

#[test]
fn a_position_with_no_height_is_under_the_leaves_and_over_the_caves() {
    let project = project(Setup::of_wave(wave("zombie", 1)));
    let mut blocks = field();
    for (height, block) in [(3, "stone"), (6, "oak_leaves")] {
        blocks.fill(Bounds::new(Pos::UP * height, Pos::new(25, 1, 25)), state(block));
    }
    blocks.fill(Bounds::new(Pos::new(5, 4, 5), Pos::new(1, 2, 1)), state("oak_log"));
    project.write("field.schem", schematic(blocks));
    let stand = |at| {
        project
            .dg(&format!("simulate invasion pack --terrain field.schem --at {at} --runs 1 --json"))
            .json()["at"]
            .take()
    };
    assert_eq!(["12,12", "5,5"].map(stand), [json!([12, 4, 12]), json!([5, 7, 5])]);
}

#[test]
fn a_terrain_smaller_than_the_circles_is_pointed_out() {
    let project = project(Setup::of_wave(json!({"groups": [{"mobs": [{"id": "zombie"}]}]})));
    let outcome = project.dg("simulate invasion pack --terrain field.schem --runs 1");
    outcome.succeeds().mentions(&[
        "so the players stand at (12, 1, 12)",
        "100% of a mob's sample points lie off",
    ]);
}

#[test]
fn no_output_replaces_the_terrain() {
    let project = project(Setup::of_wave(wave("zombie", 1)));
    project.dg(&format!("{SMALL} --html field.schem --force")).fails_with(&["among the inputs"]);
    assert_eq!(project.read("field.schem"), schematic(field()));
}

#[test]
fn players_in_a_built_dungeon_stand_at_its_spawn() {
    let project = project(Setup::of_wave(wave("zombie", 1)));
    project
        .dg("build --seed 1 --set minRoomAmount=8 --set maxRoomAmount=12 -o d.schem -o plan.json")
        .succeeds();
    let plan: serde_json::Value = serde_json::from_str(&project.text("plan.json")).unwrap();
    let spawn = [0, 1, 2].map(|axis| {
        plan["spawn"][axis].as_i64().unwrap() - plan["bounds"]["min"][axis].as_i64().unwrap()
    });
    assert_eq!(
        project.dg("simulate invasion pack --terrain d.schem --runs 1 --json").json()["at"],
        json!(spawn)
    );
}
