//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::support::{Project, Room};

#[test]
fn each_save_builds_again_and_an_error_is_survived() {
    let project = Project::grid_pack("");
    let arguments = ["build", "pack", "--watch", "--seed", "1", "-o", "pack/dungeon.schem"];
    let mut child = project
        .command()
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (stderr, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let said = |phrase: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok())
            .any(|line| line.contains(phrase))
    };
    let has_gold = || {
        project
            .volume("pack/dungeon.schem")
            .blocks
            .palette
            .iter()
            .any(|block| block.name() == "gold_block")
    };

    let mut steps = vec![said("watching") && !has_gold()];
    project.write("pack/boss_door.yml", "doors: [{x: 0}]");
    steps.push(said("`y` is missing") && said("watching"));
    project.room("boss", &Room::cell("x-").block([1, 1, 1], "gold_block"));
    steps.push((0..5).any(|_| said("watching") && has_gold()));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(steps, [true; 3]);
}
