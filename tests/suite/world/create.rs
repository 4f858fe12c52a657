use std::fs;

use dg::formats::Stamp;
use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Fields, Value, int_array};
use dg::minecraft::{BlockState, DataVersion, Grid, Scene};
use dg::seed::Seed;
use dg::world::{self, Difficulty, Settings, Weather};
use proptest::prelude::*;

use super::fixture::*;

const CORNER: Pos = Pos::new(-20, 62, -515);

fn try_create(scene: &Scene) -> Result<Save, String> {
    let save = Save::empty();
    let stamp = Stamp { seed: Some(Seed::new("7")) };
    let weather = Weather::Thunder;
    let difficulty = Difficulty::Hard;
    let settings = Settings {
        time_of_day: 18000,
        weather,
        difficulty,
        keep_inventory: true,
        ..Settings::default()
    };
    fs::create_dir(save.path("")).unwrap();
    world::create(scene, &settings, &stamp, &save.path("")).map_err(text).map(|()| save)
}

pub fn create(scene: &Scene) -> Save {
    try_create(scene).unwrap()
}

#[test]
fn every_release_reads_back_with_its_chest_entity_and_spawn() {
    for version in DataVersion::releases().filter(|version| *version >= DataVersion::V1_18) {
        let scene = room(version, CORNER);
        let save = create(&scene);
        let world = save.open();
        assert_eq!((world.version, world.spawn), (version, scene.spawn));
        let volume = world.volume(scene.bounds).unwrap();
        assert_eq!(
            volume.blocks.get(Pos::new(5, 1, 5)).unwrap().get("facing"),
            Some("north"),
            "{version}"
        );
        assert_eq!(volume.blocks.get(Pos::ZERO), Some(&BlockState::air()));
        assert_eq!(volume.block_entities[0].data, scene.block_entities[0].data);
        assert_eq!(volume.entities[0].pos, [3.5, 1.0, 3.5]);
    }
}

#[test]
fn settings_up_to_1_21_8_are_all_in_level_dat() {
    let level = create(&room(V1_21_1, CORNER)).nbt("level.dat");
    let expected = snbt(
        r#"{GameType: 2, allowCommands: 1b, DayTime: 18000L, Difficulty: 3b, raining: 1b, thundering: 1b, SpawnZ: -513,
            "GameRules/spawnRadius": "0", "GameRules/mobGriefing": "false", "GameRules/keepInventory": "true",
            "Version/Name": "1.21.1", "WorldGenSettings/dimensions/minecraft:overworld/generator/settings/layers": []}"#,
    );
    expected
        .iter()
        .for_each(|(path, value)| assert_eq!(at(&level, &format!("Data/{path}")), value, "{path}"));
}

#[test]
fn rules_are_typed_and_the_spawn_is_a_compound_in_1_21_11() {
    let scene = room(DataVersion(4671), CORNER);
    let level = create(&scene).nbt("level.dat");
    assert_eq!(at(&level, "Data/game_rules/minecraft:mob_griefing"), &Value::Byte(0));
    assert_eq!(at(&level, "Data/spawn/pos"), &int_array(scene.spawn));
}

#[test]
fn settings_from_26_1_have_files_of_their_own() {
    let save = create(&room(V26_1, CORNER));
    let setting =
        |file: &str, path: &str| at(&save.nbt(&format!("data/minecraft/{file}.dat")), path).clone();
    assert_eq!(setting("game_rules", "data/minecraft:respawn_radius"), Value::Int(0));
    assert_eq!(setting("weather", "data/thundering"), Value::Byte(1));
    assert_eq!(setting("world_clocks", "data/minecraft:overworld/total_ticks"), Value::Long(18000));
    assert_eq!(
        setting("world_gen_settings", "data/dimensions/minecraft:overworld/generator/type"),
        "minecraft:flat"
    );
    assert_eq!(at(&save.nbt("level.dat"), "Data/difficulty_settings/difficulty"), "hard");
    assert!(
        save.path("dimensions/minecraft/overworld/entities/r.-1.-1.mca").exists()
            && !save.path("region").exists()
    );
}

#[test]
fn chunks_have_what_common_readers_need_and_no_light() {
    for (version, status) in [(V1_19_3, "full"), (V1_21_1, "minecraft:full")] {
        let chunk = create(&room(version, CORNER)).chunk("region", (-2, -33));
        assert_eq!(
            (&chunk["LastUpdate"], &chunk["InhabitedTime"]),
            (&Value::Long(0), &Value::Long(0))
        );
        assert_eq!(chunk.text("Status"), Some(status));
        assert!(
            records(&chunk, "sections").iter().all(|section| section.contains_key("biomes"))
                && !has_light(&chunk)
        );
    }
}

#[test]
fn an_oversized_chunk_gets_a_file_of_its_own() {
    let mut scene = room(V1_21_1, Pos::ZERO);
    let blob = noise(1_100_000);
    scene.block_entities[0].edit(|data| data.set("blob", blob.clone()));
    let save = create(&scene);
    assert_eq!(save.stored("region", (0, 0)).unwrap().0, 128 + ZLIB);
    assert!(records(&save.chunk("region", (0, 0)), "block_entities")[0]["blob"] == blob);
    assert!(world::stamp_if_unplayed(&save.path("")).is_some());
}

#[test]
fn a_world_is_known_as_ours_only_until_something_changes_it() {
    let changes: [fn(&Save); 5] = [
        |save| fs::write(save.path("session.lock"), "☃").unwrap(),
        |save| fs::write(save.path("notes.txt"), "mine").unwrap(),
        |save| fs::remove_dir_all(save.path("entities")).unwrap(),
        |save| save.edit("region", (0, 0), "{InhabitedTime: 5L}"),
        |save| save.write_level("{DataVersion: 3955}"),
    ];
    for change in changes {
        let save = create(&room(V1_21_1, Pos::ZERO));
        fs::write(save.path(".DS_Store"), "litter").unwrap();
        assert_eq!(world::stamp_if_unplayed(&save.path("")).unwrap().seed, Some(Seed::new("7")));
        change(&save);
        assert_eq!(world::stamp_if_unplayed(&save.path("")), None);
    }
}

#[test]
fn what_no_world_can_hold_is_refused() {
    let refusal = |version, corner| try_create(&room(version, corner)).map(drop);
    assert_refused(refusal(V1_21_1, Pos::new(0, 316, 0)), &["heights 316 to 320"]);
    assert_refused(refusal(V1_21_1, Pos::new(29_999_980, 0, 0)), &["world border"]);
    assert_refused(refusal(DataVersion(2586), Pos::ZERO), &["1.16.5", "--minecraft"]);
}

/// A box of up to `states` made-up blocks, in runs of `run` cells.
pub fn speckled(size: Pos, states: u64, run: usize) -> Grid<BlockState> {
    let palette = (0..states)
        .map(|number| BlockState::new(&format!("mod:block_{number}"), [("lit", "true")]));
    let cell =
        |index: usize| (xxhash_rust::xxh3::xxh3_64(&(index / run).to_le_bytes()) % states) as u16;
    Grid { size, palette: palette.collect(), cells: (0..size.cell_count()).map(cell).collect() }
}

#[track_caller]
pub fn assert_holds(save: &Save, corner: Pos, blocks: &Grid<BlockState>) {
    let read = save.open().terrain(Bounds::new(corner, blocks.size)).unwrap().blocks;
    assert_eq!(
        (0..blocks.cells.len()).find(|index| read.at_index(*index) != blocks.at_index(*index)),
        None
    );
}

#[test]
fn sections_read_back_at_every_width_of_index() {
    for states in [1, 2, 16, 17, 33, 65, 129, 257, 513, 1100, 9000] {
        let blocks = speckled(Pos::ONE * 16, states, 1);
        assert_holds(&create(&scene_of(&blocks, V1_21_1, Pos::ZERO)), Pos::ZERO, &blocks);
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(24))]

    #[test]
    fn any_box_reads_back(size in [1..36, 1..20, 1..36], corner in [-530..-490, -64..0, -20..20], states in 1..300_u64, run in 1..400_usize) {
        let blocks = speckled(size.into(), states, run);
        assert_holds(&create(&scene_of(&blocks, V1_21_1, corner.into())), corner.into(), &blocks);
    }
}
