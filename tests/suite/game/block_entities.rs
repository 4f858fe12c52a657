//! Every block that needs a record has one, and no other block does.

use std::collections::BTreeSet;

use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Fields, Value};
use dg::minecraft::{BlockEntity, BlockState, facts};

use super::{alone, assert_at, at, hall, nbt};
use crate::support::Room;

fn ids(chunk: &Compound) -> Vec<&str> {
    let records = chunk.list("block_entities").iter();
    let mut ids = Vec::from_iter(
        records.filter_map(|it| if let Value::Compound(it) = it { it.text("id") } else { None }),
    );
    ids.sort_unstable();
    ids.into_iter().map(|id| id.trim_start_matches("minecraft:")).collect()
}

fn with_bed(room: Room) -> Room {
    room.block([1, 1, 4], "red_bed[part=foot,facing=north]")
        .block([1, 1, 3], "red_bed[part=head,facing=north]")
}

#[test]
fn blocks_saved_without_records_get_them_in_every_output() {
    let blocks =
        ["chest[facing=east]", "end_portal", "sculk_sensor", "skeleton_skull", "piston_head"];
    let room =
        (1..).zip(blocks).fold(with_bed(hall()), |room, (x, block)| room.block([x, 1, 1], block));
    let project = alone(&room);
    project.build_plan("-o World -o a.schem -o a.litematic -o a.nbt").succeeds();
    assert_eq!(
        ids(&project.first_chunk("World/region")),
        ["bed", "bed", "chest", "end_portal", "sculk_sensor", "skull"]
    );
    for file in ["a.schem", "a.litematic", "a.nbt"] {
        let records = project.volume(file).block_entities;
        let chest = records.iter().find(|record| record.id == "minecraft:chest").unwrap();
        assert_eq!((records.len(), chest.pos), (6, Pos::new(7, 1, 1)), "{file}");
    }
    project.build_plan("-o Later --minecraft 26.2").succeeds();
    assert!(
        !ids(&project.first_chunk("Later/dimensions/minecraft/overworld/region")).contains(&"bed")
    );
}

#[test]
fn the_game_has_forty_nine_kinds_of_block_entity() {
    let record =
        |name| BlockEntity::empty_for(&BlockState::new(name, []), Pos::ZERO, facts::KNOWN_UP_TO);
    let kinds =
        BTreeSet::from_iter(facts::block_names().filter_map(record).map(|record| record.id));
    assert_eq!(kinds.len(), 49, "{kinds:?}");
    for plain in [
        "bookshelf",
        "piston_head",
        "bedrock",
        "end_portal_frame",
        "flower_pot",
        "note_block",
        "sculk",
    ] {
        assert_eq!(record(plain), None, "{plain}");
    }
}

#[test]
fn beds_from_a_version_without_records_get_them_in_an_older_world() {
    let project = alone(&hall());
    project.build_plan("-o World --minecraft 26.1").succeeds();
    let mut room = with_bed(hall());
    room.volume.version = "26.2".parse().unwrap();
    project.write("pack/only.schem", room.to_bytes(Default::default()));
    project.build_plan("--into World --at 0,100,0").succeeds();
    assert_eq!(
        ids(&project.first_chunk("World/dimensions/minecraft/overworld/region")),
        ["bed", "bed"]
    );
}

#[test]
fn a_record_on_the_wrong_block_is_dropped_and_one_that_is_misnamed_is_kept() {
    let mut room = hall()
        .block([1, 1, 1], "trapped_chest")
        .block([2, 1, 1], "oak_sign")
        .block([3, 1, 1], "furnace");
    let records = [
        ("mob_spawner", [3, 0, 3]),
        ("chest", [3, 1, 3]),
        ("banner", [3, 1, 1]),
        ("chest", [1, 1, 1]),
        ("oak_sign", [2, 1, 1]),
    ];
    room.volume.block_entities =
        records.map(|(id, cell)| BlockEntity::new(id, cell.into(), nbt("{mark: 1}"))).into();
    let project = alone(&room);
    project.build_plan("-o World").succeeds().mentions(&[
        "only.schem",
        "mob_spawner` record at (3, 0, 3)",
        "banner` record at (3, 1, 1)",
    ]);
    let chunk = project.first_chunk("World/region");
    assert_eq!(ids(&chunk), ["furnace", "sign", "trapped_chest"]);
    let is_marked =
        |record: &&Value| matches!(record, Value::Compound(fields) if fields.contains_key("mark"));
    assert_eq!(chunk.list("block_entities").iter().filter(is_marked).count(), 2);
}

#[test]
fn a_schematic_with_no_records_has_no_empty_list_for_fawe_to_trip_on() {
    let project = alone(&hall());
    project.build_plan("-o a.schem").succeeds();
    let root = project.nbt_file("a.schem");
    let Value::Compound(blocks) = at(&root, "Schematic.Blocks") else { panic!() };
    assert_eq!(
        BTreeSet::from_iter(blocks.keys().map(String::as_str)),
        BTreeSet::from(["Data", "Palette"])
    );
    assert!(!root.compound("Schematic").unwrap().contains_key("Entities"));
    assert_at(&root, "Schematic.Version", "3");
}
