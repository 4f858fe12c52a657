use crate::support::{Project, Room};

const COMPOSED: &str = "salle d'\u{e9}t\u{e9}/\u{30ac}";
const DECOMPOSED: &str = "salle d'e\u{301}te\u{301}/\u{30ab}\u{3099}";

#[test]
fn a_name_matches_however_its_accents_and_folders_are_spelt() {
    let mut plans = Vec::new();
    for (saved, typed) in [(COMPOSED, COMPOSED), (DECOMPOSED, COMPOSED), (COMPOSED, DECOMPOSED)] {
        let key = typed.replace('/', "\\");
        let project = Project::grid_pack(&format!("structureChoose:\n    ./{key}: {{count: 2}}"));
        project.room(saved, &Room::cell("x- x+"));
        project.dg("build pack --seed 1 -o plan.json").succeeds();
        plans.push(project.text("plan.json"));
    }
    assert_eq!(plans[0].matches(COMPOSED).count(), 2);
    assert!(plans.iter().all(|plan| *plan == plans[0]));
}

#[test]
fn a_plan_typed_on_windows_gives_the_same_blocks() {
    let project = Project::new();
    project.room(DECOMPOSED, &Room::cell("x-")).config("");
    let plan = |name: &str, role: &str, version: &str, weather: &str| {
        let room = format!(
            r#"{{"name": "{name}", "role": "{role}", "origin": [0, 0, 0], "rotation": 90}}"#
        );
        format!(
            "{{\"dataVersion\": {version},\r\n\"rooms\": [{room}], \"world\": {{\"weather\": \"{weather}\"}}}}"
        )
    };
    project.write("clean.json", plan(COMPOSED, "start", "4189", "rain"));
    let typed = plan(&DECOMPOSED.replace('/', r"\\"), "START", "\"4189\"", "Rain");
    project.write("typed.json", format!("\u{feff}{typed}"));
    for name in ["clean", "typed"] {
        project
            .dg(&format!("build pack --from-plan {name}.json -o {name}.schem -o {name}-again.json"))
            .succeeds();
    }
    assert_eq!(project.read("typed.schem"), project.read("clean.schem"));
    assert_eq!(project.text("typed-again.json"), project.text("clean-again.json"));
}

#[test]
fn a_manifest_saved_under_both_extensions_is_pointed_out() {
    let project = Project::grid_pack("");
    project.write("pack/cross_door.yaml", project.read("pack/cross_door.yml"));
    project
        .dg("build pack --seed 1")
        .succeeds()
        .mentions(&["cross_door.yml", "cross_door.yaml has the same name"]);
}

#[test]
fn a_setting_that_has_lost_its_indentation_is_pointed_out() {
    let project = Project::grid_pack("");
    let config = |line: &str| {
        project.write(
            "pack/config.yml",
            format!("dungeonInstance:\n  allowRoomReuse: true\n{line}\n"),
        );
        project.dg("build pack --seed 1")
    };
    config("maxRoomAmount: 12")
        .succeeds()
        .mentions(&["config.yml:3", "indent it under `dungeonInstance`"]);
    for line in [
        "\u{a0}\u{a0}maxRoomAmount: 12",
        "\u{3000}maxRoomAmount: 12",
        "  loops:\u{a0}1\n  dfsMaxDeep: 3",
    ] {
        config(line).fails_with(&["config.yml:", "no-break or wide space"]);
    }
    config("  displayName: Le\u{a0}donjon\u{a0}!").succeeds();
}
