//! The command's summary, seeds and exit codes.

use crate::support::{Project, Room};

#[test]
fn with_no_arguments_it_writes_the_starter_and_says_how_to_paste_it() {
    let project = Project::new();
    project.dg("build").succeeds().says(&[
        "seed",
        "the boss can be reached",
        "//schem load dungeon.schem",
        "//paste -e",
    ]);
    assert!(project.volume("dungeon.schem").blocks.palette.len() > 20);
}

#[test]
fn a_seed_that_was_picked_is_printed_and_gives_the_same_bytes_again() {
    let project = Project::grid_pack("");
    let summary = project.dg("build pack -o first.schem --json").json();
    project
        .dg_with("build pack -o again.schem --seed", &[summary["seed"].as_str().unwrap()])
        .succeeds();
    assert_eq!(project.read("first.schem"), project.read("again.schem"));
    assert_eq!(summary["files"][0]["bytes"], project.read("first.schem").len());
    assert_eq!(summary["size"], serde_json::json!(project.volume("first.schem").size()));
}

#[test]
fn integers_are_equal_however_they_are_written_and_text_is_a_seed() {
    let project = Project::grid_pack("");
    let build = |seed: &str| {
        project.dg_with("build pack --seed", &[seed]).succeeds();
        project.read("dungeon.schem")
    };
    assert_eq!(build("007"), build("7"));
    assert_ne!(build("-7"), build("7"));
    assert_ne!(build("地牢 \"one\""), build("地牢 \"two\""));
}

#[test]
fn bytes_do_not_depend_on_threads_or_on_the_order_of_files() {
    let settings =
        "allowRoomReuse: true; loops: 6; minRoomAmount: 300; maxRoomAmount: 300; dfsMaxDeep: 30";
    let rooms = [
        ("start", "x+ z+"),
        ("a", "x- x+ z+"),
        ("b", "x- z+"),
        ("c", "x- x+ z- z+"),
        ("boss", "x-"),
    ];
    let build = |rooms: &mut dyn Iterator<Item = &(&str, &str)>, threads: u32| {
        let project = Project::new();
        rooms.for_each(|(name, sides)| _ = project.room(name, &Room::cell(sides)));
        project
            .config(settings)
            .dg(&format!("build pack --seed 3 -o a.schem -o a.json --threads {threads}"))
            .succeeds();
        [project.read("a.schem"), project.read("a.json")]
    };
    assert!(build(&mut rooms.iter(), 1) == build(&mut rooms.iter().rev(), 8));
}

#[test]
fn quiet_prints_nothing_and_json_reports_a_failure_as_a_document() {
    let project = Project::grid_pack("");
    let quiet = project.dg("build pack --quiet");
    assert_eq!((quiet.succeeds().stdout.as_str(), quiet.stderr.as_str()), ("", ""));
    let failed = project.dg("build pack --json --set minRoomAmount=many");
    let document: serde_json::Value = serde_json::from_str(&failed.stdout).unwrap();
    assert_eq!((failed.code, &document["ok"]), (Some(1), &false.into()));
    assert!(document["diagnostics"][0]["message"].as_str().unwrap().contains("minRoomAmount"));
}

#[test]
fn bad_usage_exits_with_two() {
    for line in [
        "build -o x.zip",
        "build --sponge 4",
        "build --set nothing",
        "build --threads 0",
        "build --from-plan p --seed 1",
    ] {
        assert_eq!(Project::new().dg(line).code, Some(2), "{line}");
    }
}

#[test]
fn set_reaches_nested_keys_and_keeps_a_plain_weight() {
    let project = Project::grid_pack("structureChoose: {closet: 5}");
    project
        .dg("build pack --seed 1 -o plan.json --set structureChoose.closet.count=4 --set dungeonInstance.minRoomAmount=18")
        .succeeds();
    let rooms = project.json("plan.json")["rooms"].as_array().unwrap().clone();
    assert!(rooms.len() >= 18 && rooms.iter().filter(|room| room["name"] == "closet").count() == 4);
}

#[test]
fn a_name_in_a_suggested_command_is_quoted_and_a_towers_plan_can_be_drawn() {
    let project = Project::new();
    project.dg("init a;b --tower").succeeds().says(&["tower 'a;b'"]);
    project.dg("build a;b -o plan.json").succeeds();
    project.dg("inspect plan.json --pack a;b -o plan.html").succeeds();
}
