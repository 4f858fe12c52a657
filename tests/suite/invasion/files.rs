//! The mod's files as people keep them, and what is said of faulty ones.

use std::path::Path;

use dg::files::source::Source;
use dg::pack::invasion::is_design;
use dg::seed::Seed;
use dg::simulate::Request;
use dg::simulate::invasion::check;
use rand::RngExt;
use serde_json::{Value, json};

use super::fixture::{Setup, wave, with};
use crate::support::Project;

fn plain() -> Setup {
    Setup::of_wave(wave("zombie", 2))
}

/// One diagnostic of this severity has all the phrases.
#[track_caller]
fn assert_says(setup: &Setup, severity: &str, phrases: &[&str]) {
    let all = check(&setup.request());
    let fits = |text: String| {
        text.starts_with(severity) && phrases.iter().all(|phrase| text.contains(phrase))
    };
    assert!(
        all.iter().map(|fault| fault.to_string().replace('\\', "/")).any(fits),
        "no {phrases:?} in:\n{all}"
    );
    assert_eq!(all.has_errors(), severity == "error", "{all}");
}

fn with_spawn(spawn: Value) -> Setup {
    Setup::of_wave(json!({"groups": [{"mobs": [{"id": "zombie", "spawn": spawn}]}]}))
}

#[test]
fn a_clean_folder_has_nothing_to_report() {
    let setup = plain();
    assert_eq!(check(&setup.request()).to_string(), "");
    assert!(is_design(&setup.project.path("pack")) && !is_design(&setup.project.path("pack/mob")));
}

#[test]
fn files_as_people_save_them_play_like_clean_ones() {
    let messy = plain();
    std::fs::remove_dir_all(messy.project.path("pack")).unwrap();
    let invasion = "\u{feff}// Tonight\r\n{\"raid\": {\"waves\": [{\"groups\": [{\"mobs\": [\r\n\t{\"id\": \"zombie\", \"count\": \"2\",\r\n\
        \"spawn\": {\"type\": \"GROUND\", \"light\": [0, 15.0], \"rangeXZ\": [4, 10,], \"rangeY\": 6,},},\r\n],},],},],},}\r\n";
    (messy.project)
        .write("pack/templates/invasion/Überfall 1.JSON", invasion)
        .write("pack/templates/invasion/doNotDelete.txt", "{ not JSON")
        .write("pack/templates/invasion/._raid.json", [0, 5, 22, 7, 255])
        .write("pack/templates/mob/empty.json", "")
        .write("pack/templates/mob/z.json", r#"{"zombie": {"id": "Zombie"}}"#)
        .write("pack/mob_template.json", "{ ... }")
        .write("pack/party.yml", "players: 1\nserver: {days: 1}\n")
        .write("pack/onslaught.cfg", "\u{feff}# Mine\r\ngeneral {\r\n\t\"odd name\" {\r\n}\r\ninvasion {\r\nI:TIMING_RANGE_TICKS <\r\n500\r\n500\r\n >\r\n}\r\n}");
    assert_eq!(check(&messy.request()).to_string(), "");
    assert_eq!(messy.play().events, plain().play().events);
}

#[test]
fn the_last_of_two_keys_wins_with_a_warning_at_its_line() {
    let setup = plain();
    setup
        .project
        .write("pack/mob/mobs.json", "{\"zombie\": {\n\"id\": \"nothing\",\n\"id\": \"creeper\"}}");
    assert_says(&setup, "warning", &["`zombie.id` is given twice", "mobs.json:3:1"]);
    assert_eq!(setup.set("accuracy=0").play().each("MobDeath", "exploded"), json!([true, true]));
}

#[test]
fn misplaced_and_misspelt_keys_and_files_are_pointed_out() {
    let mut misplaced = wave("zombie", 1);
    misplaced["groups"][0]["delayTicks"] = json!([100]);
    let setup = Setup::new(json!({"waves": [misplaced], "selecter": {}}));
    setup
        .project
        .write("pack/mob/mobs.json", "{\"zombie\": {\"id\": \"mod:ghoul\",\n\"ForgeData\": {}}}");
    setup
        .project
        .write("pack/mob/old/more.json", "{}")
        .write("pack/onslaught.cfg", "\nI:MAX_CONCURENT_INVASIONS=2");
    assert_says(
        &setup,
        "warning",
        &["`delayTicks` is unknown", "belongs under `waves`", "raid.json:"],
    );
    assert_says(&setup, "warning", &["did you mean `selector`"]);
    assert_says(&setup, "warning", &["move it inside `nbt`", "mobs.json:2"]);
    assert_says(&setup, "warning", &["`mod:ghoul` is unknown, so it fights with 20 health"]);
    assert_says(&setup, "warning", &["subfolders", "old/more.json"]);
    assert_says(
        &setup,
        "warning",
        &["did you mean `MAX_CONCURRENT_INVASIONS`", "onslaught.cfg:2:1"],
    );
}

#[test]
fn an_unknown_mob_is_an_error_with_its_place() {
    assert_says(
        &Setup::of_wave(wave("zombee", 1)),
        "error",
        &["no mob template `zombee`", "raid.json:9:23", "mean `zombie`"],
    );
    let setup = plain();
    setup.project.write(
        "pack/mob/mobs.json",
        r#"{"zombie": {"id": "minecraft:zombi"}, "old": {"id": "vindication_illager"}}"#,
    );
    assert_says(&setup, "error", &["no entity `zombi`", "mobs.json:1:19", "did you mean `zombie`"]);
    assert_eq!(check(&setup.request()).len(), 1);
}

#[test]
fn spawn_rules_that_cannot_work_are_errors() {
    let faults = [
        (json!({"rangeXZ": [16]}), "no circles"),
        (json!({"rangeXZ": [16, 16]}), "write [15, 16]"),
        (json!({"rangeXZ": [32, 16]}), "runs backwards"),
        (json!({"rangeXZ": [1, 2_000_000_000]}), "from 0 to 512"),
        (json!({"stepRadius": 0}), "step of zero"),
        (json!({"sampleDistance": 0}), "step of zero"),
        (json!({"light": [0, 16]}), "from 0 to 15"),
        (json!({"type": "grond"}), "did you mean `ground`"),
    ];
    for (spawn, phrase) in faults {
        assert_says(&with_spawn(spawn), "error", &[phrase, "raid.json:11:"]);
    }
}

#[test]
fn an_invasion_takes_64_staged_commands_and_no_more() {
    let staged = |count| {
        let commands = json!({"staged": vec![json!({"complete": 1, "commands": ["/x"]}); count]});
        Setup::new(json!({"commands": commands, "waves": [wave("zombie", 1)]}))
    };
    assert_eq!(staged(64).play().ticks_of("Command").len(), 64);
    assert_says(&staged(65), "error", &["at most 64 staged commands", "has 65", "raid.json:389:"]);
}

#[test]
fn templates_that_cannot_be_played_are_errors() {
    let raid = |more| Setup::new(with(json!({"waves": [wave("zombie", 1)]}), more));
    assert_says(
        &Setup::new(json!({"name": "Idle"})),
        "error",
        &["`raid` has no waves", "raid.json:2:3"],
    );
    assert_says(&Setup::of_wave(json!({"groups": []})), "error", &["no group to draw"]);
    assert_says(&Setup::of_wave(json!({"groups": [{}]})), "error", &["`mobs` is missing"]);
    assert_says(
        &raid(json!({"selector": {"gamestages": {"and": [], "not": "a"}}})),
        "error",
        &["only one key"],
    );
    assert_says(&Setup::of_many(json!({})), "error", &["there are no invasions here"]);
    assert_says(&Setup::of_many(json!([1])), "error", &["must be a map"]);
    assert_says(
        &plain().set("DEFAULT_FALLBACK_INVASION=rade"),
        "error",
        &["no invasion `rade` to fall back on"],
    );
    let twice = plain();
    twice.project.write("pack/invasion/second.json", twice.project.read("pack/invasion/raid.json"));
    assert_says(&twice, "error", &["the id `raid` is used in", "raid.json too", "second.json:2"]);
}

#[test]
fn broken_syntax_is_an_error_at_its_line() {
    let faults = [
        (
            "invasion/raid.json",
            "{\n\"raid\": {“waves”: []}}".to_owned(),
            ["not valid JSON", "raid.json:2:10"],
        ),
        ("invasion/raid.json", "{}\n{}".to_owned(), ["trailing characters", "raid.json:2:1"]),
        ("mob/mobs.json", "[".repeat(100_000), ["nested more than 128 deep", "mobs.json:1"]),
        (
            "onslaught.cfg",
            "general {\n I:X <\n 1\n".to_owned(),
            ["this list has no `>`", "onslaught.cfg:2:2"],
        ),
        ("onslaught.cfg", "general {\n".to_owned(), ["has no `}`", "onslaught.cfg:1:1"]),
        ("onslaught.cfg", "a {\n".repeat(100_000), ["nested too deep", "onslaught.cfg:33"]),
        (
            "onslaught.cfg",
            "\n I:MAX_CONCURRENT_INVASIONS=many".to_owned(),
            ["not `many`", "onslaught.cfg:2:29"],
        ),
    ];
    for (file, text, phrases) in faults {
        let setup = plain();
        setup.project.write(&format!("pack/{file}"), text);
        assert_says(&setup, "error", &phrases);
    }
}

#[test]
fn changes_reach_templates_by_their_ids_even_with_dots() {
    let setup = || Setup::of_many(json!({"night.raid": {"waves": [wave("zombie", 1)]}}));
    let played = setup()
        .set("invasion.night.raid.waves.0.groups.0.mobs.0.count=3")
        .set("mob.zombie.nbt.Invulnerable=1")
        .play();
    assert_eq!([played.ticks_of("MobSpawn").len(), played.ticks_of("MobDeath").len()], [3, 0]);
    for change in [
        "invasion.day.name=x",
        "invasion.night.raid.waves.1.delayTicks=1",
        "MAX_CONCURRENT=1",
        "mob=1",
    ] {
        assert_says(&setup().set(change), "error", &["there is no key"]);
    }
}

#[test]
fn a_damaged_starter_file_loads_or_is_refused_with_a_place() {
    let project = Project::new();
    let mut stream = Seed::from(1).stream("damage");
    let mut refused = 0;
    let names =
        ["onslaught.cfg", "invasion/overworld.json", "mob/undead.json", "mob/monsters.json"];
    let original =
        |name| Source::Starter.read_text(&Path::new("configs/invasion").join(name)).unwrap();
    names.into_iter().for_each(|name| _ = project.write(name, original(name)));
    for name in names.into_iter().cycle().take(200) {
        let mut text = original(name);
        let start = stream.random_range(0..text.len() - 4);
        let scraps = [
            "", "{", "}", "[", "]", "<", ">", "=", "\"", "\n", "\r", "é", "-1", "1e99", "null",
            "/*", "\u{2028}",
        ];
        text.replace_range(
            start..start + stream.random_range(0..4),
            scraps[stream.random_range(0..scraps.len())],
        );
        project.write(name, text);
        let faults = check(&Request::new(Some(&project.path("")), "invasion"));
        assert!(
            faults.iter().all(|fault| fault.place.is_some() && fault.to_string().contains("-->")),
            "{faults}"
        );
        refused += usize::from(faults.has_errors());
        project.write(name, original(name));
    }
    assert!((50..190).contains(&refused), "{refused}");
}
