//! The simulation engine, the tower and the dungeon run.

mod combat;
mod dungeon;
mod engine;
mod lifecycle;
mod odds;
mod statistics;
mod tower;
mod tower_files;

use serde_json::Value;

use crate::support::Project;

/// Never hit, never missing, never critical and never slow: a fight then follows from the formulas
/// alone.
const FLAWLESS: &str = "accuracy: 100\ncritical: 0\ndodge: 100\nreactionTicks: 0\n";

/// A tower in `t/` with one room at each position. Each is written as `name: TYPE` and any further
/// keys.
fn tower_of(rooms: &[&str]) -> Project {
    let line = |(position, room): (usize, &&str)| {
        let (name, rest) = room.split_once(": ").unwrap();
        format!(
            "  {name}: {{generation: {{min: {position}, max: {position}, chance: 1}}, type: {rest}}}\n"
        )
    };
    let project = Project::new();
    project.write(
        "t/rooms.yml",
        format!("rooms:\n{}", String::from_iter(rooms.iter().enumerate().map(line))),
    );
    project.write("t/party.yml", FLAWLESS);
    project
}

/// Every event of `dg simulate` with these arguments.
fn events_of(project: &Project, line: &str) -> Vec<Value> {
    project.dg(&format!("simulate {line} --seed 1 --events events.jsonl")).succeeds();
    project.text("events.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// For each event of one kind, the given fields joined by spaces.
fn told(events: &[Value], kind: &str, fields: &[&str]) -> Vec<String> {
    let field = |event: &Value, name: &str| event[name].to_string().replace('"', "");
    let of_kind = events.iter().filter(|event| event["event"] == kind);
    of_kind
        .map(|event| Vec::from_iter(fields.iter().map(|name| field(event, name))).join(" "))
        .collect()
}

#[track_caller]
fn tick_of(events: &[Value], kind: &str) -> u64 {
    told(events, kind, &["tick"]).last().unwrap_or_else(|| panic!("no {kind}")).parse().unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
fn assert_finds(results: &Value, phrase: &str) {
    assert!(
        results["findings"].to_string().contains(phrase),
        "no `{phrase}` in {}",
        results["findings"]
    );
}
