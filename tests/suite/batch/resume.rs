//! The same command finishes what is missing, and nothing else.

use std::fs;

use super::{outputs, rows};
use crate::support::Project;

#[test]
fn a_batch_that_is_killed_again_and_again_ends_as_a_whole_one() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..60 --format schem,world -q -o";
    project.dg_with(line, &["whole"]).succeeds();
    let whole = outputs(&project, "whole");
    for seed in [3, 15, 30] {
        let mut child = project.command().args(line.split(' ')).arg("killed").spawn().unwrap();
        while !project.path(&format!("killed/{seed}.schem")).exists()
            && child.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(
            outputs(&project, "killed").iter().all(|(name, content)| whole[name] == *content),
            "a part has a final name"
        );
    }
    let totals = project.dg_with(line, &["killed", "--json"]).json();
    assert!(
        totals["kept"].as_u64() > Some(0)
            && outputs(&project, "killed") == whole
            && rows(&project, "killed") == rows(&project, "whole")
    );
    assert!(
        fs::read_dir(project.path("killed/.dg-batch"))
            .unwrap()
            .all(|entry| entry.unwrap().path().is_file())
    );
}

#[test]
fn verify_names_what_is_missing_or_damaged_and_the_same_command_mends_it() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..8 -o out --json";
    project.dg(line).succeeds();
    let whole = outputs(&project, "out");
    let manifest = project.text("out/manifest.jsonl");
    let mut flipped = project.read("out/5.schem");
    *flipped.last_mut().unwrap() ^= 1;
    fs::remove_file(project.path("out/2.schem")).unwrap();
    project
        .write("out/5.schem", flipped)
        .write("out/manifest.jsonl", &manifest[..manifest.len() - 20]);
    project.dg("verify out").says(&[
        "missing    2.schem",
        "damaged    5.schem",
        "not built  seed 8",
        "5 seeds whole",
    ]);
    let totals = project.dg(line).json();
    assert_eq!(
        (&totals["built"], &totals["kept"], rows(&project, "out").len()),
        (&3.into(), &5.into(), 8)
    );
    assert!(outputs(&project, "out") == whole && project.dg("verify out").code == Some(0));
}

#[test]
fn another_pack_or_other_options_are_refused_and_more_seeds_are_not() {
    let project = Project::grid_pack("");
    project.dg("batch pack --seeds 1..3 -o out").succeeds();
    assert_eq!(project.dg("batch pack --seeds 2..5 -o out --json").json()["built"], 2);
    project
        .dg("batch pack --seeds 1..3 -o out --set loops=1")
        .fails_with(&["set: was none, is now loops=1"]);
    project
        .dg("batch pack --seeds 1..3 -o out --format plan")
        .fails_with(&["format: was schem, is now plan"]);
    project
        .write("pack/cross.yml", "type: hub")
        .dg("batch pack --seeds 1..3 -o out")
        .fails_with(&["pack: was", "new folder"]);
    assert_eq!(rows(&project, "out").len(), 5);
}

#[test]
fn a_world_that_was_played_is_never_built_over() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..2 -o out --format world";
    project.dg(line).succeeds();
    project.write("out/1/session.lock", "☃").write("out/1/region/r.0.0.mca", "a player's work");
    project.dg(line).fails_with(&["seed 1 failed", "opened or changed"]);
    assert_eq!(project.text("out/1/region/r.0.0.mca"), "a player's work");
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_batch_and_loses_nothing() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..80 -q -o";
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {line} full");
    let mut shell = std::process::Command::new("sh");
    let limited = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_dg")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert!(
        limited.status.code() == Some(1)
            && String::from_utf8_lossy(&limited.stderr).contains("cannot write")
    );
    ["full", "whole"].iter().for_each(|folder| _ = project.dg_with(line, &[folder]).succeeds());
    assert!(
        outputs(&project, "full") == outputs(&project, "whole")
            && rows(&project, "full") == rows(&project, "whole")
    );
}

/// A folder in the first format, as users have it stored. It must open whole in every release.
#[test]
fn a_batch_of_format_1_is_verified() {
    let record = r#"{"format": 1, "recipe": {"dg": "0.1.0"}, "requests": [{"seeds": {"range": [1, 2]}}, {"seeds": {"list": ["a"]}, "take": 1}]}"#;
    let figures = r#""rooms":9,"caps":1,"bossDistance":4,"loops":0,"levels":1,"size":[7,5,7],"chests":0,"loot":0,"seals":0,"walkable":true,"traps":0"#;
    let manifest = [
        format!(
            r#"{{"seed":"1","status":"ok",{figures},"files":[{{"path":"1.schem","bytes":0,"xxh3":"2d06800538d394c2"}}],"pack":"0","dg":"0.1.0"}}"#
        ),
        format!(
            r#"{{"seed":"2","status":"filtered",{figures},"files":[],"pack":"0","dg":"0.1.0"}}"#
        ),
        r#"{"seed":"a","status":"failed","error":"no layout","files":[],"pack":"0","dg":"0.1.0"}"#
            .to_owned(),
    ];
    let project = Project::new();
    project
        .write("out/batch.meta.json", record)
        .write("out/manifest-0-of-1.jsonl", manifest.join("\n"))
        .write("out/1.schem", "");
    project.dg("verify out").says(&["seed a: no layout", "1 seed whole, 1 filtered out"]);
    assert_eq!(
        rows(&project, "out"),
        manifest.map(|line| serde_json::from_str::<serde_json::Value>(&line).unwrap())
    );
}

#[test]
fn outputs_that_were_cut_short_or_lost_files_are_rebuilt_and_edited_ones_are_not() {
    let project = Project::grid_pack("");
    let line = "batch pack --seeds 1..2 -o out --format schem,plan,world";
    project.dg(line).succeeds();
    let whole = outputs(&project, "out");
    let edited = project.text("out/2.json").replace("Dungeon", "Mine");
    project
        .write("out/1.json", &project.read("out/1.json")[..100])
        .write("out/1.schem", &project.read("out/1.schem")[..12]);
    fs::remove_file(project.path("out/1/level.dat")).unwrap();
    project.write("out/2.json", &edited).dg(line).fails_with(&["seed 2 failed", "edited"]);
    assert_eq!(project.text("out/2.json"), edited);
    project.dg_with(line, &["--force"]).succeeds();
    assert!(outputs(&project, "out") == whole);
}

#[test]
fn someone_elses_manifest_is_left_alone() {
    let project = Project::grid_pack("");
    project
        .write("out/manifest.jsonl", "{\"image\": \"cat.png\"}\n")
        .dg("batch pack --seeds 1..2 -o out")
        .fails_with(&["in the way"]);
    assert_eq!(project.text("out/manifest.jsonl"), "{\"image\": \"cat.png\"}\n");
}

#[test]
fn the_order_of_unrelated_overrides_does_not_matter() {
    let project = Project::grid_pack("");
    project.dg("batch pack --seeds 1..2 -o out --set loops=1 --set dfsMaxDeep=5").succeeds();
    assert_eq!(
        project.dg("batch pack --seeds 1..2 -o out --set dfsMaxDeep=5 --set loops=1 --json").json()
            ["kept"],
        2
    );
}
