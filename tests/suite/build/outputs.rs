//! What an output holds, and what it may replace.

use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Fields};

use crate::support::{Project, Room, gunzip};

#[test]
fn both_sponge_versions_have_the_shape_that_worldedit_needs_and_put_the_player_at_the_spawn() {
    let project = Project::grid_pack("bossType: [zombie]");
    project.dg("build pack --seed 2 -o v3.schem -o plan.json").succeeds();
    project.dg("build pack --seed 2 -o v2.schem --sponge 2").succeeds();
    let plan = project.json("plan.json");
    let cell = |value: &serde_json::Value| serde_json::from_value::<Pos>(value.clone()).unwrap();
    let from_player = Some(cell(&plan["bounds"]["min"]) - cell(&plan["spawn"]));

    let [v2, v3] = ["v2.schem", "v3.schem"].map(|name| gunzip(&project.read(name)));
    assert!(v2.starts_with(b"\x0a\0\x09Schematic\x03\0\x07Version\0\0\0\x02"));
    assert!(v3.starts_with(b"\x0a\0\0\x0a\0\x09Schematic\x03\0\x07Version\0\0\0\x03"));
    let [v2, v3] = [v2, v3].map(|plain| fastnbt::from_bytes::<Compound>(&plain).unwrap());
    assert_eq!(
        v2.compound("Metadata").unwrap().cell_at(["WEOffsetX", "WEOffsetY", "WEOffsetZ"]),
        from_player
    );
    assert_eq!(v2.int("PaletteMax"), Some(v2.compound("Palette").unwrap().len() as i32));
    assert_eq!(v3.compound("Schematic").unwrap().cell("Offset"), from_player);
    let [v2, v3] = ["v2.schem", "v3.schem"].map(|name| project.volume(name));
    assert_eq!((&v2.blocks, v2.entities[0].pos), (&v3.blocks, v3.entities[0].pos));
}

#[test]
fn outside_structure_void_keeps_the_air_in_rooms_and_doorways() {
    let project = Project::new();
    let porch = Room::hollow([7, 5, 9]).fill([0, 0, 7], [6, 4, 8], "air").fill(
        [0, 0, 6],
        [6, 4, 6],
        "stone",
    );
    project
        .room("start", &porch.door_at([6, 1, 3], "x+", ""))
        .room("boss", &Room::cell("x-").block([3, 3, 3], "cave_air"));
    project
        .config("minRoomAmount: 2; startToBossRoomAmmount: 1")
        .dg("build pack --outside structure_void")
        .succeeds()
        .says(&["-m !structure_void"]);
    let blocks = project.volume("dungeon.schem").blocks;
    let names = [[3, 1, 3], [6, 1, 3], [7, 2, 3], [3, 1, 8], [10, 1, 8], [10, 3, 3]]
        .map(|cell| blocks.get(cell.into()).unwrap().name());
    assert_eq!(names, ["air", "air", "air", "structure_void", "structure_void", "cave_air"]);
}

#[test]
fn it_replaces_its_own_output_and_names_the_seed_that_was_there() {
    let project = Project::grid_pack("");
    project
        .dg("build pack --seed first -o a.schem -o a.json -o a.png -o a.html -o a.nbt -o a.litematic -o a")
        .succeeds();
    let again =
        project.dg("build pack --seed second -o a.schem -o a.json -o a.png -o a.html -o a.nbt -o a.litematic -o a");
    assert_eq!(again.succeeds().stdout.matches("replacing seed first").count(), 7);
}

#[test]
fn it_spares_other_files_and_edited_plans_unless_forced() {
    let project = Project::grid_pack("");
    project.dg("build pack -o plan.json").succeeds();
    let edited = project.text("plan.json").replace("Dungeon", "Mine");
    let foreign = Room::cell("").to_bytes(Default::default());
    project.write("plan.json", &edited).write("house.schem", &foreign);
    project.dg("build pack -o new.schem -o plan.json -o house.schem").fails_with(&[
        "plan.json",
        "house.schem",
        "--force",
    ]);
    assert!(
        project.text("plan.json") == edited
            && project.read("house.schem") == foreign
            && !project.path("new.schem").exists()
    );
    project.dg("build pack -o house.schem --force").succeeds();
    assert_ne!(project.read("house.schem"), foreign);
}

#[test]
fn not_even_force_writes_over_an_input_or_a_folder_that_is_no_world() {
    let project = Project::grid_pack("");
    project.write("notes/todo.txt", "keep").dg("build pack -o plan.json").succeeds();
    project.dg("build pack -o pack/../pack/boss.schem --force").fails_with(&["one of the inputs"]);
    project.dg("build pack -o pack --force").fails_with(&["one of the inputs"]);
    project
        .dg("build pack --from-plan plan.json -o plan.json --force")
        .fails_with(&["one of the inputs"]);
    project.dg("build pack -o notes --force").fails_with(&["not a world"]);
    project.dg("build pack -o world -o world/plan.json").fails_with(&["inside a world"]);
}

#[test]
fn a_dungeon_that_is_built_into_its_pack_does_not_become_a_room() {
    let project = Project::grid_pack("");
    project.dg("build pack --seed 1 -o pack/dungeon.schem").succeeds();
    assert_eq!(project.dg("build pack --seed 1 -o pack/dungeon.schem").succeeds().stderr, "");
}

#[test]
fn a_dungeon_too_large_for_a_schematic_points_to_worlds_and_leaves_nothing() {
    let project = Project::grid_pack("");
    let rooms = [0, 40_000]
        .map(|x| serde_json::json!({"name": "boss", "origin": [x, 0, 0], "rotation": 0}));
    project.write("far.json", serde_json::json!({"rooms": rooms}).to_string());
    project
        .dg("build pack --from-plan far.json -o out/a.json -o out/a.schem")
        .fails_with(&["too large", "write a world"]);
    assert_eq!(project.path("out").read_dir().unwrap().count(), 0);
    project.dg("build pack --from-plan far.json -o world").succeeds();
}
