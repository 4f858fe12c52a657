//! Loot, bosses and checkpoints.

use dg::layout::Solver;
use dg::minecraft::nbt::{Fields, Value};
use dg::minecraft::{DataVersion, Volume};
use dg::seed::Seed;

use crate::support::{Project, Room};

fn pair(start: Room, settings: &str) -> Project {
    let project = Project::new();
    project.room("start", &start).room(
        "boss",
        &Room::cell("z+").with("spawn: {x: 1, y: 1, z: 2}\ncheckpoint: {x: 3, y: 1, z: 5}"),
    );
    project.config(&format!("minRoomAmount: 2; startToBossRoomAmmount: 1; {settings}"));
    project
}

fn with_chest(loot: &str) -> Room {
    let chest = Room::cell("x+").block_with(
        [1, 1, 1],
        "chest",
        "{Items: [{Slot: 0b, id: \"minecraft:map\", count: 1}]}",
    );
    chest.with(&format!("chests: {loot}"))
}

fn items(volume: &Volume) -> Vec<(String, i32)> {
    let stacks = volume.block_entities[0].data.list("Items").iter().map(|stack| match stack {
        Value::Compound(stack) => {
            (stack.text("id").unwrap().to_owned(), stack.int("count").unwrap())
        }
        other => panic!("{other:?}"),
    });
    let mut stacks = Vec::from_iter(stacks);
    stacks.sort();
    stacks
}

#[test]
fn loot_joins_what_the_builder_left_in_stacks_that_the_game_allows() {
    let project = pair(
        with_chest(
            "[{pos: [1,1,1], loot: 100 ENDER_PEARL 20}, {pos: [1,1,1], loot: 100 diamond_sword}]",
        ),
        "",
    );
    project.dg("build pack").succeeds();
    let expected = [("diamond_sword", 1), ("ender_pearl", 4), ("ender_pearl", 16), ("map", 1)];
    assert_eq!(
        items(&project.volume("dungeon.schem")),
        expected.map(|(id, count)| (format!("minecraft:{id}"), count))
    );
}

#[test]
fn entries_roll_independently_at_their_percent() {
    let project =
        pair(with_chest("[{pos: [1,1,1], loot: 50 COAL}, {pos: [1,1,1], loot: 20 BREAD 2}]"), "");
    let pack = project.pack();
    let solver = Solver::new(&pack).unwrap();
    let mut seen = [0_u32; 4];
    (0..2000)
        .for_each(|seed| seen[solver.solve(&Seed::from(seed)).unwrap().figures.loot as usize] += 1);
    assert!(
        seen.iter().zip([800, 800, 200, 200]).all(|(seen, expected)| seen.abs_diff(expected) < 70),
        "{seen:?}"
    );
}

#[test]
fn a_loot_table_is_left_for_the_game_to_roll() {
    let project = pair(with_chest("[{pos: [1,1,1], lootTable: chests/simple_dungeon}]"), "");
    project.dg("build pack").succeeds();
    let chest = &project.volume("dungeon.schem").block_entities[0].data;
    assert_eq!(chest.text("LootTable"), Some("minecraft:chests/simple_dungeon"));
    assert!(matches!(chest["LootTableSeed"], Value::Long(1..)));
}

#[test]
fn an_entry_that_points_at_no_container_or_item_is_reported() {
    let project =
        pair(with_chest("[{pos: [1,2,1], loot: 50 COAL}, {pos: [1,1,1], loot: 50 DIAMMOND}]"), "");
    project.dg("build pack").succeeds().mentions(&[
        "not a container",
        "nearest container is at (1, 1, 1)",
        "did you mean `diamond`",
    ]);
    pair(with_chest("[{pos: [1,1,1], loot: lots}]"), "")
        .dg("build pack")
        .fails_with(&["start.yml:1", "50 DIAMOND 3"]);
}

#[test]
fn the_boss_stands_at_its_turned_spawn_with_its_health_in_the_targets_spelling() {
    let project = pair(Room::cell("x+"), "bossType: [ZOMBIE]; bossNbt: ['{Health: 90f}']");
    for (version, name) in
        [("1.21.1", "minecraft:generic.max_health"), ("1.21.4", "minecraft:max_health")]
    {
        project.dg(&format!("build pack -o a.schem -o a.json --minecraft {version}")).succeeds();
        let volume = project.volume("a.schem");
        let (boss, Value::Compound(health)) =
            (&volume.entities[0], &volume.entities[0].data.list("attributes")[0])
        else {
            panic!()
        };
        assert_eq!(volume.version, version.parse::<DataVersion>().unwrap());
        assert_eq!(
            (boss.id.as_str(), boss.pos, boss.data.int("PersistenceRequired")),
            ("minecraft:zombie", [11.5, 1.0, 1.5], Some(1))
        );
        assert_eq!((health.text("id"), health.float("base")), (Some(name), Some(90.0)));
    }
    assert_eq!(project.json("a.json")["checkpoints"], serde_json::json!([[8, 65, 3]]));
    project.dg("build pack --minecraft 1.20.4").fails_with(&["cannot be taken back"]);
}
