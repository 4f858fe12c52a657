//! `dg build --into` and `dg restore`, with the starter dungeon.

use std::process::{Child, Stdio};

use dg::geometry::Pos;

use super::fixture::*;

/// From here the dungeon lies in four regions.
const PASTE: &str = "build --seed 1 --into world --at -40,3,-40";

fn played_world() -> Save {
    Save::of_stone(V1_21_1, 11)
}

#[test]
fn a_paste_writes_no_schematic_and_says_where_to_go() {
    let save = played_world();
    let original = save.files();
    let planned = save.project.dg(&format!("{PASTE} --dry-run -o plan.json"));
    assert!(
        planned.succeeds().stdout.contains("region/r.-1.-1.mca")
            && !save.project.path("plan.json").exists()
    );
    save.assert_files_are(&original);

    let paste = &save.project.dg(&format!("{PASTE} --json")).json()["paste"];
    let spawn: Pos = serde_json::from_value(paste["spawn"].clone()).unwrap();
    assert_eq!(paste["bounds"]["min"], serde_json::json!([-40, 3, -40]));
    assert_eq!(save.block(spawn + Pos::UP), "air");
    assert!(!["air", "stone"].contains(&save.block(spawn - Pos::UP).as_str()));
    assert!(!save.project.path("dungeon.schem").exists());

    assert!(save.project.dg("restore world").succeeds().stdout.contains("(-40, 3, -40)"));
    save.assert_files_are(&original);
}

#[test]
fn a_dry_run_draws_its_pictures() {
    let save = played_world();
    let original = save.files();
    let outcome = save.project.dg(&format!("{PASTE} --dry-run -o a.png -o a.html -o a.schem"));
    outcome.succeeds().mentions(&["a.schem", "only pictures"]);
    assert_eq!(
        ["a.png", "a.html", "a.schem"].map(|name| save.project.path(name).exists()),
        [true, true, false]
    );
    save.assert_files_are(&original);
}

#[test]
fn the_plan_of_a_paste_has_its_positions_in_the_world() {
    let save = played_world();
    let summary = save.project.dg(&format!("{PASTE} -o plan.json --json")).json();
    let plan = save.project.json("plan.json");
    assert_eq!(
        (&plan["bounds"], &plan["spawn"]),
        (&summary["paste"]["bounds"], &summary["paste"]["spawn"])
    );
    let chest = save.block(serde_json::from_value(plan["chests"][0]["pos"].clone()).unwrap());
    assert!(["chest", "barrel"].contains(&chest.as_str()), "{chest}");
    save.project
        .dg("build --from-plan plan.json --into world --at -40,3,-40")
        .succeeds()
        .says(&["there already"]);
}

#[test]
fn a_paste_that_lands_on_an_earlier_one_says_so() {
    let save = Save::of_stone(V1_21_1, 2);
    let warnings =
        |x| save.paste(&room(V1_21_1, Pos::ZERO), Pos::new(x, 5, 0)).unwrap().warnings.to_string();
    assert_eq!([0, 0, 7].map(warnings), ["", "", ""]);
    assert!(
        warnings(-6).contains("overlaps an earlier one, which lies from (0, 5, 0) to (6, 9, 6)")
    );
    (0..3).for_each(|_| _ = save.restore(false).unwrap());
    assert_eq!(warnings(-6), "");
}

#[test]
fn a_refused_paste_writes_no_other_output() {
    let save = Save::of_stone(V1_21_1, 1);
    save.project.dg(&format!("{PASTE} -o plan.json")).fails_with(&["not generated"]);
    assert!(!save.project.path("plan.json").exists());
}

#[test]
fn a_position_may_be_copied_from_the_debug_screen() {
    let outcome = played_world()
        .project
        .dg_with("build --seed 1 --into world --dry-run --json", &["--at", "-3.2 / 6.0 / 1.9"]);
    assert_eq!(outcome.json()["paste"]["bounds"]["min"], serde_json::json!([-4, 6, 1]));
}

#[test]
fn half_given_options_are_bad_usage_and_a_wrong_folder_is_named() {
    let project = Save::empty().project;
    for options in [
        "--into w",
        "--at 0,0,0",
        "--dry-run",
        "--into w --at 1,2",
        "--into w --at 0,0,0 --dimension ../x",
    ] {
        assert_eq!(project.dg(&format!("build {options}")).code, Some(2), "{options}");
    }
    project.dg(PASTE).fails_with(&["not a world", "no such folder"]);
    project.dg("restore .").fails_with(&["not a world", "level.dat"]);
}

#[test]
fn an_open_world_is_refused_and_a_lock_file_that_is_only_left_over_is_not() {
    let save = played_world();
    save.project.write("world/session.lock", "☃");
    let original = save.files();
    let game = std::fs::File::options().write(true).open(save.path("session.lock")).unwrap();
    #[cfg(unix)]
    rustix::fs::fcntl_lock(&game, rustix::fs::FlockOperation::LockExclusive).unwrap();
    #[cfg(not(unix))]
    game.lock().unwrap();
    for line in [PASTE, &format!("{PASTE} --dry-run"), "restore world"] {
        save.project.dg(line).fails_with(&["this world is open"]);
    }
    drop(game);
    save.assert_files_are(&original);
    save.project.dg(PASTE).succeeds();
    assert_eq!(save.project.text("world/session.lock"), "☃");
}

fn start(save: &Save, line: &str) -> Child {
    save.project
        .command()
        .args(line.split(' '))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
fn after_a_kill_every_region_is_whole_and_the_next_run_completes_the_paste() {
    let clean = played_world();
    let original = clean.files();
    clean.project.dg(PASTE).succeeds();
    let pasted = clean.files();
    for sign in [
        "dg-backups/1",
        "dg-backups/1/region/r.0.-1.mca",
        "dg-backups/1/region/r.0.0.mca",
        "entities",
    ] {
        let save = played_world();
        let mut child = start(&save, PASTE);
        while !save.path(sign).exists() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        for (name, bytes) in save.files().iter().filter(|(name, _)| original.contains_key(*name)) {
            assert!(*bytes == original[name] || *bytes == pasted[name], "{name:?} after {sign}");
        }
        save.project.dg(PASTE).succeeds();
        save.project.dg("restore world").succeeds();
        std::fs::remove_file(save.path("session.lock")).ok();
        save.assert_files_are(&original);
    }
}

/// A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills
/// in mid-write.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_part_way_changes_no_region() {
    let save = played_world();
    save.project.write("world/session.lock", "☃");
    let original = save.files();
    let limited = |prelude: &str, line: &str| {
        let script = format!("ulimit -c 0; {prelude}; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_dg")])
            .current_dir(save.project.path(""))
            .output()
            .unwrap()
    };
    for blocks in [0, 1, 200] {
        let full = limited(&format!("trap '' XFSZ; ulimit -f {blocks}"), PASTE);
        assert!(
            full.status.code() == Some(1)
                && String::from_utf8_lossy(&full.stderr).contains("cannot write")
        );
        save.assert_files_are(&original);
    }
    assert_eq!(limited("ulimit -f 200", PASTE).status.code(), None);
    assert!(save.project.dg("restore world").succeeds().stdout.contains("interrupted"));
    save.assert_files_are(&original);

    save.project.dg(PASTE).succeeds();
    let pasted = save.files();
    assert_eq!(limited("trap '' XFSZ; ulimit -f 200", "restore world").status.code(), Some(1));
    save.assert_files_are(&pasted);
}
