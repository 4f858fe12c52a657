//! `dg batch` and `dg verify`.

mod resume;

use std::collections::BTreeMap;
use std::path::PathBuf;

use dg::files::source::Source;
use serde_json::{Value, json};

use crate::support::{Project, Room};

/// Every output in a folder, without the batch's own records.
fn outputs(project: &Project, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = Source::Disk.files_under(&project.path(folder)).unwrap().into_iter();
    let is_record = |file: &PathBuf| {
        ["manifest", "batch."].iter().any(|start| file.to_str().unwrap().starts_with(start))
    };
    files
        .filter(|file| !is_record(file))
        .map(|file| (file.clone(), std::fs::read(project.path(folder).join(file)).unwrap()))
        .collect()
}

fn rows(project: &Project, folder: &str) -> Vec<Value> {
    project
        .text(&format!("{folder}/manifest.jsonl"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn each_output_is_what_build_gives_for_its_seed() {
    let project = Project::grid_pack("bossType: zombie");
    project
        .dg("batch pack --seeds -1..2 -o out --format schem,plan,world,png --sponge 2")
        .succeeds();
    for seed in -1..=2 {
        project.dg(&format!("build pack --seed {seed} --sponge 2 -o one/{seed}.schem -o one/{seed}.json -o one/{seed}.png -o one/{seed}")).succeeds();
    }
    assert!(outputs(&project, "out") == outputs(&project, "one"));
}

#[test]
fn a_row_has_the_figures_of_its_build_and_the_checksums_of_its_files() {
    let project = Project::grid_pack("");
    project.dg("batch pack --seeds 5..9 -o out").succeeds();
    let rows = rows(&project, "out");
    let built = project.dg("build pack --seed 6 --json").json();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row["seed"].as_str().unwrap())),
        ["5", "6", "7", "8", "9"]
    );
    for key in ["rooms", "bossDistance", "loops", "levels", "size", "loot"] {
        assert!(rows[1][key] == built[key] && !built[key].is_null(), "{key}");
    }
    let file = project.read("out/6.schem");
    let checksum = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&file));
    assert_eq!(
        rows[1]["files"],
        json!([{"path": "6.schem", "bytes": file.len(), "xxh3": checksum}])
    );
    assert_eq!(
        (&rows[1]["status"], &rows[1]["dg"]),
        (&json!("ok"), &json!(env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn text_seeds_stay_inside_the_folder_and_apart_from_each_other() {
    let project = Project::grid_pack("");
    let long = "x".repeat(400);
    let seeds = [
        "../escape",
        "/root",
        "a\\b",
        "..",
        "nul",
        "batch.meta",
        "7",
        "007",
        "地牢",
        &long,
        &format!("{long}y"),
    ];
    project.write("seeds.txt", format!("\u{feff}# the best\r\n\r\n{}", seeds.join("\r\n")));
    assert_eq!(
        project.dg("batch pack --seeds seeds.txt -o deep/out --format plan --json").json()["built"],
        10
    );
    assert_eq!(
        (
            outputs(&project, "deep").keys().filter(|file| !file.starts_with("out")).count(),
            outputs(&project, "deep/out").len()
        ),
        (0, 10)
    );
    project.dg("verify deep/out").succeeds();
}

#[test]
fn filters_build_only_what_matches_and_take_stops_at_the_first_matches() {
    let project = Project::grid_pack("");
    project.dg("batch pack --seeds 1..60 -o all --format plan").succeeds();
    let is_match = |row: &Value| row["rooms"].as_u64() >= Some(16) && row["bossDistance"] != 5;
    let matches = Vec::from_iter(
        rows(&project, "all").into_iter().filter(is_match).map(|row| row["seed"].clone()),
    );
    let built = |folder: &str, more: &str| {
        project
            .dg_with(
                &format!("batch pack -o {folder} {more} --where boss_distance!=5 --where"),
                &["rooms >= 16"],
            )
            .succeeds();
        project.dg(&format!("verify {folder}")).succeeds();
        let built = Vec::from_iter(
            rows(&project, folder)
                .into_iter()
                .filter(|row| row["status"] == "ok")
                .map(|row| row["seed"].clone()),
        );
        assert_eq!(built.len(), outputs(&project, folder).len());
        built
    };
    assert_eq!(built("some", "--seeds 1..60"), matches);
    assert_eq!(built("first", "--seeds 1..999999999999 --take 4"), matches[..4]);
    assert_eq!(built("first", "--seeds 1..999999999999 --take 6"), matches[..6]);
}

#[test]
fn bad_usage_names_the_way_out() {
    for (line, phrase) in [
        ("--seeds 9..1", "write 1..9"),
        ("--seeds 1..9 --where lops>1", "did you mean `loops`"),
        ("--seeds 1..9 --where rooms", "such as 'loops >= 2'"),
        ("--seeds 1..9 --take 1 --shard 0/2", "cannot be used with"),
        ("--seeds 1..9 --shard 2/2", "count from 0"),
    ] {
        let outcome = Project::new().dg(&format!("batch -o out {line}"));
        outcome.mentions(&[phrase]);
        assert_eq!(outcome.code, Some(2));
    }
}

#[test]
fn a_failed_seed_is_recorded_and_stops_no_other() {
    let project = Project::grid_pack("");
    let house = Room::cell("").to_bytes(Default::default());
    project
        .write("out/2.schem", &house)
        .dg("batch pack --seeds 1..4 -o out")
        .fails_with(&["seed 2 failed", "not made by `dg`"]);
    assert_eq!(
        Vec::from_iter(rows(&project, "out").iter().map(|row| row["status"].clone())),
        ["ok", "failed", "ok", "ok"]
    );
    assert!(project.read("out/2.schem") == house && project.dg("verify out").code == Some(1));
    assert_eq!(project.dg("batch pack --seeds 1..4 -o out --force --json").json()["built"], 1);
}

#[test]
fn shards_that_share_a_folder_give_the_files_and_manifest_of_a_whole_run() {
    let project = Project::grid_pack("");
    project.dg("batch pack --seeds 1..40 -o whole").succeeds();
    let task = |id: u32| {
        let array = [("ID", id), ("COUNT", 3), ("MIN", 1), ("MAX", 3)]
            .map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value.to_string()));
        project
            .command()
            .args("batch pack --seeds 1..40 -o parts --shard auto -q".split(' '))
            .envs(array)
            .spawn()
            .unwrap()
    };
    assert!([1, 3, 3].map(task).iter_mut().all(|task| task.wait().unwrap().success()));
    let unfinished = project.dg("verify parts");
    unfinished.says(&["not built  seeds 14..26"]);
    assert_eq!(unfinished.code, Some(1));
    assert!(task(2).wait().unwrap().success());
    project.dg("verify parts").succeeds();
    assert!(
        outputs(&project, "parts") == outputs(&project, "whole")
            && rows(&project, "parts") == rows(&project, "whole")
    );
}
