//! The options that every simulation takes, tried on a tower whose odds are known.

use serde_json::Value;

use super::{assert_finds, assert_near, events_of, told, tower_of};
use crate::support::Project;

/// One room, in which the player quits with the given chance and otherwise wins.
fn coin_toss(quit_chance: u32) -> Project {
    let project = tower_of(&["a: LOBBY"]);
    project.write("t/party.yml", format!("quitChance: {quit_chance}"));
    project
}

fn figure(estimate: &Value, key: &str) -> f64 {
    estimate[key].as_f64().unwrap()
}

#[test]
fn results_and_logs_do_not_depend_on_the_thread_count() {
    let project = Project::new();
    for simulation in ["tower --runs 300", "dungeon --runs 110"] {
        let outputs = |threads: u32| {
            let line = format!(
                "simulate {simulation} --seed 5 --threads {threads} --csv a.csv --events a.jsonl --html a.html"
            );
            (
                project.dg(&format!("{line} --json")).json(),
                ["a.csv", "a.jsonl", "a.html"].map(|file| project.read(file)),
            )
        };
        let (results, files) = outputs(1);
        assert!((results.clone(), files) == outputs(3));
        assert_eq!(
            project.dg(&format!("simulate {simulation} --seed 5 --json")).json(),
            results,
            "nobody listening"
        );
    }
}

#[test]
fn a_study_without_a_seed_records_one_that_repeats_it() {
    let project = coin_toss(50);
    let first = project.dg("simulate tower t --runs 50 --json").json();
    assert_eq!(
        project
            .dg_with("simulate tower t --runs 50 --json --seed", &[first["seed"].as_str().unwrap()])
            .json(),
        first
    );
    assert_eq!(first["version"], env!("CARGO_PKG_VERSION"));
    assert!(
        first["assumptions"][0].as_str().unwrap().contains("not been checked against real players")
    );
}

#[test]
fn precision_plays_until_the_interval_is_that_narrow_and_little_longer() {
    let results = coin_toss(30).dg("simulate tower t --precision 3% --seed 1 --json").json();
    let rate = &results["metrics"]["winRate"];
    assert!((0.027..=0.03).contains(&(figure(rate, "high") - figure(rate, "low"))), "{rate}");
    assert_near(figure(rate, "value"), 0.7, 0.025);
}

#[test]
fn a_sweep_pairs_its_values_on_the_same_luck() {
    let project = coin_toss(0);
    let results = project
        .dg("simulate tower t --runs 2000 --seed 1 --sweep quitChance=50,52,50 --json")
        .json();
    let [first, second, same] = &results["sweep"]["results"].as_array().unwrap()[..] else {
        panic!()
    };
    // Unpaired, the interval would be six points wide.
    let difference = &second["differences"]["winRate"];
    assert!(
        -0.035 < figure(difference, "low") && figure(difference, "high") < -0.005,
        "{difference}"
    );
    assert_eq!(
        same["differences"]["winRate"],
        serde_json::json!({"value": 0.0, "low": 0.0, "high": 0.0})
    );
    let alone =
        project.dg("simulate tower t --runs 2000 --seed 1 --set quitChance=50 --json").json();
    assert_eq!(first["outcomes"], alone["outcomes"]);
}

#[test]
fn one_kind_of_roll_moves_no_other() {
    let project = Project::new();
    let drawn = |more: &str| {
        let events = events_of(&project, &format!("tower --runs 5 --set dodge=100 {more}"));
        [
            told(&events, "InstanceCreate", &["rooms"]),
            told(&events, "MobSpawn", &["mob"]),
            told(&events, "DoorsOpen", &["rewards"]),
        ]
    };
    assert_eq!(
        drawn("--set artifacts= --set shop.offers=0"),
        drawn("--set accuracy=50 --set artifacts= --set shop.offers=1 --set tower.shop=never")
    );
}

#[test]
fn a_key_that_does_not_exist_is_an_error() {
    let project = tower_of(&["crypt: LOBBY"]);
    let sweep = |key: &str| project.dg(&format!("simulate tower t --sweep {key}=1,2"));
    sweep("rooms.cyrpt.doors").fails_with(&[
        "no key `rooms.cyrpt.doors`",
        "rooms.yml:2",
        "did you mean `crypt`",
    ]);
    sweep("scaling.health.perroom").fails_with(&["mobs.yml", "did you mean `perRoom`"]);
    sweep("playrs").fails_with(&["no key `playrs`", "did you mean `players`"]);
    sweep("skill").fails_with(&["one of novice", "was set on the command line"]);
    project.dg("simulate dungeon --sweep tme=1,2").fails_with(&["no key `tme`", "config.yml"]);
}

#[test]
fn tuning_finds_the_value_that_meets_the_target() {
    let project = coin_toss(0);
    let tune = |more: &str| {
        project.dg(&format!("simulate tower t --runs 1500 --seed 1 --json --tune {more}"))
    };
    let results = tune("quitChance=0..100 --target winRate=35%").json();
    assert_near(figure(&results["tune"], "value"), 65.0, 4.0);
    assert_eq!(results["tune"]["met"], true);
    assert_eq!(results["metrics"]["winRate"], results["tune"]["achieved"]);
    tune("quitChance=0..10 --target winRate=35%")
        .fails_with(&["does not take in 35.0%", "widen the range"]);
    tune("quitChance=0..10 --target winrat=35%").fails_with(&["did you mean `winRate`"]);
    tune("quitChance=0..10 --target winRate=35").fails_with(&["write winRate=35%"]);
}

#[test]
fn tuning_a_whole_number_keeps_it_whole() {
    let results = coin_toss(20)
        .dg("simulate tower t --runs 300 --seed 1 --json --tune players=1..9 --target winRate=41%")
        .json();
    assert_eq!(results["tune"]["value"], 4.0);
}

#[test]
fn a_replay_tells_the_same_run_as_the_log_and_the_table() {
    let project = Project::new();
    let results = project.dg("simulate tower --runs 40 --seed 1 --csv runs.csv --json").json();
    let events = events_of(&project, "tower --runs 40");
    let rows = project.text("runs.csv");
    assert_eq!(rows.lines().count(), 41);
    for (which, outcome, words) in
        [("worst", "death", "ends: DEATH"), ("best", "completed", "ends: COMPLETED")]
    {
        let run = &results["notableRuns"][which];
        let replay = |more| project.dg(&format!("simulate tower --seed 1 --replay {run} {more}"));
        assert_eq!(
            replay("--json").json()["events"],
            Value::from_iter(events.iter().filter(|event| event["run"] == *run).cloned())
        );
        assert!(replay("").succeeds().stdout.contains(words));
        assert!(rows.contains(&format!("\n{run},{outcome},")));
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let project = tower_of(&[r#""=1+1,<b>\e[31m": LOBBY"#]);
    let outcome =
        project.dg_with("simulate tower t --runs 1 --csv a.csv --html a.html --seed", &["a; rm b"]);
    assert!(outcome.succeeds().stdout.contains("=1+1,<b>\u{fffd}[31m"));
    assert!(!outcome.stdout.contains("--seed a;"));
    assert!(project.text("a.csv").contains(",\"'=1+1,<b>"));
    assert!(
        project.text("a.html").contains("=1+1,&lt;b&gt;")
            && !project.text("a.html").contains(",<b>")
    );
}

#[test]
fn an_output_replaces_only_what_dg_made() {
    let project = coin_toss(0);
    project.write("notes.csv", "mine");
    let simulate = |more: &str| project.dg(&format!("simulate tower t --runs 1 {more}"));
    simulate("--csv notes.csv").fails_with(&["is not one that this option", "--force"]);
    simulate("--html t/rooms.yml --force").fails_with(&["among the inputs"]);
    simulate("--csv a --events a").fails_with(&["two outputs have this name"]);
    assert_eq!(project.text("notes.csv"), "mine");
    simulate("--csv notes.csv --force").succeeds();
    simulate("--csv notes.csv --sweep players=1,2").succeeds();
    project.dg("simulate dungeon --runs 1 --csv notes.csv").succeeds();
    project.write("times.csv", "run,seconds\n1,93\n");
    simulate("--csv times.csv").fails_with(&["--force"]);
    for _ in 0..2 {
        simulate("-o saved.json --events events.jsonl --html report.html").succeeds();
    }
}

#[test]
fn force_replaces_no_file_that_the_design_reads_and_any_other() {
    let project = Project::grid_pack("");
    project.write("pack/party.yml", "players: 2").write("pack/notes.csv", "mine");
    let simulate = |more: &str| project.dg(&format!("simulate dungeon {more} --runs 1 --force"));
    simulate("pack/config.yml --stats pack/party.yml").fails_with(&["among the inputs"]);
    simulate("pack --csv pack/notes.csv").succeeds();
    assert_eq!(project.text("pack/party.yml"), "players: 2");
}

#[test]
fn json_is_not_written_under_the_name_of_a_page_or_a_table() {
    for (name, option) in [("report.HTML", "--html"), ("runs.csv", "--csv")] {
        let outcome = Project::new().dg(&format!("simulate tower --runs 1 -o {name}"));
        assert_eq!(outcome.code, Some(2));
        outcome.mentions(&[&format!("use {option}")]);
    }
}

#[test]
fn a_design_of_another_kind_names_its_command() {
    let project = coin_toss(0);
    project.dg("simulate dungeon t").fails_with(&["no dungeon here", "dg simulate tower"]);
    project
        .dg("simulate invasion t/rooms.yml")
        .fails_with(&["no invasion here", "dg simulate tower"]);
    project.write("t/config.yml", "").dg("simulate tower t --runs 1").succeeds();
    project.dg("simulate tower t/config.yml").fails_with(&["dg simulate dungeon"]);
}

#[test]
fn the_advice_to_add_replay_holds_after_a_sweep_and_after_tuning() {
    let project = coin_toss(0);
    for study in ["--sweep quitChance=50,0", "--tune quitChance=0..100 --target winRate=50%"] {
        let simulate =
            |more: &str| project.dg(&format!("simulate tower t --runs 40 --seed 1 {study} {more}"));
        let runs = simulate("--json").json()["notableRuns"].take();
        simulate(&format!("--replay {}", runs["worst"])).succeeds().says(&["ends: PLAYER_QUIT"]);
        simulate(&format!("--replay {}", runs["best"])).succeeds().says(&["ends: COMPLETED"]);
    }
}

#[test]
fn merged_shards_give_the_summary_of_one_run() {
    let project = Project::new();
    for study in [
        "tower --runs 100",
        "tower --runs 2 --sweep players=1,2",
        "dungeon --runs 20 --set quitChance=5",
    ] {
        for shard in 0..2 {
            project
                .dg(&format!("simulate {study} --seed 3 --shard {shard}/3 -o {shard}.json"))
                .succeeds();
        }
        project.write(
            "2.json",
            &project.dg(&format!("simulate {study} --seed 3 --shard 2/3")).succeeds().stdout,
        );
        for format in ["--json", ""] {
            let whole =
                project.dg(&format!("simulate {study} --seed 3 {format} --html whole.html"));
            let merged = project
                .dg(&format!("simulate merge 2.json 0.json 1.json {format} --html merged.html"));
            assert_eq!(merged.succeeds().stdout, whole.succeeds().stdout);
        }
        assert_eq!(project.text("merged.html"), project.text("whole.html"));
    }
}

#[test]
fn shards_that_do_not_make_one_study_are_refused() {
    let project = coin_toss(50);
    let shard =
        |more: &str| _ = project.dg(&format!("simulate tower t --runs 10 {more}")).succeeds();
    shard("--seed 1 --shard 0/2 -o a.json");
    shard("--seed 2 --shard 1/2 -o seed.json");
    shard("--seed 1 --shard 1/2 -o design.json --set quitChance=51");
    project.write("cut.json", &project.read("a.json")[..200]);
    project.write("edited.json", project.text("a.json").replace("\"death\":0", "\"death\":9"));
    let merge = |files: &str| project.dg(&format!("simulate merge a.json {files}"));
    merge("").fails_with(&["lacks 1 shard", "--shard 1/2"]);
    merge("a.json").fails_with(&["given twice"]);
    merge("seed.json").fails_with(&["in its seed"]);
    merge("design.json").fails_with(&["in its design or options"]);
    merge("edited.json").fails_with(&["edited.json", "has been changed or damaged"]);
    merge("cut.json").fails_with(&["cut.json", "not a whole shard"]);
    assert_eq!(project.dg("simulate tower t --shard 0/2").code, Some(2), "shards need a seed");
}

#[test]
fn a_shard_finds_its_place_in_a_slurm_array() {
    let project = coin_toss(50);
    let array = [("ID", "15"), ("MIN", "5"), ("MAX", "25"), ("STEP", "10"), ("COUNT", "3")];
    let mut command = project.command();
    command.args("simulate tower t --runs 9 --seed 1 --shard auto".split(' '));
    let output = command
        .envs(array.map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value)))
        .output()
        .unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["shard"], "1/3");
}

#[test]
fn ten_times_the_runs_keep_sums_of_about_the_same_size() {
    let project = tower_of(&["a: LOBBY", "b: COMBAT, mobs: none"]);
    let numbers = |runs| {
        project
            .dg(&format!("simulate tower t --seed 1 --shard 0/1 --runs {runs}"))
            .json()
            .to_string()
            .matches(',')
            .count()
    };
    assert!(numbers(20_000) < numbers(2000) * 11 / 10);
}

#[test]
fn a_tower_that_nobody_loses_is_called_no_challenge() {
    assert_finds(&coin_toss(0).dg("simulate tower t --runs 200 --json").json(), "no challenge");
}
