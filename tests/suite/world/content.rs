//! What rooms hold, followed through `dg build` into a world's chunks.

use dg::minecraft::DataVersion;
use dg::minecraft::nbt::{Fields, Value};

use super::fixture::*;
use crate::support::Room;

/// Builds `world` from rooms that are each given an origin and a rotation.
fn built(rooms: &[(Room, [i32; 3], i32)]) -> Save {
    let save = Save::empty();
    let placed = rooms.iter().enumerate().map(|(name, (room, origin, rotation))| {
        save.project.room(&format!("room{name}"), room);
        serde_json::json!({"name": format!("room{name}"), "origin": origin, "rotation": rotation})
    });
    let plan = serde_json::json!({"rooms": placed.collect::<Vec<_>>()}).to_string();
    save.project
        .config("")
        .write("plan.json", plan)
        .dg("build pack --from-plan plan.json -o world")
        .succeeds();
    save
}

#[test]
fn a_filled_chest_in_a_turned_room_is_stored_in_its_own_chunk_at_negative_coordinates() {
    let items = r#"{Items: [{Slot: 3b, id: "minecraft:stick", count: 2}]}"#;
    let save = built(&[(
        Room::hollow([5, 4, 9]).block_with([1, 1, 2], "chest[facing=south]", items),
        [-17, 64, -513],
        90,
    )]);
    let chunk = save.chunk("region", (-1, -32));
    let chest = records(&chunk, "block_entities")[0];
    assert_eq!(
        (chest.cell_at(["x", "y", "z"]), &chest["Items"]),
        (Some([-11, 65, -512].into()), &snbt(items)["Items"])
    );
    assert_eq!(save.block([-11, 65, -512].into()), "chest");
}

#[test]
fn copies_of_an_entity_are_both_stored_and_share_no_uuid() {
    let mut room = Room::hollow([5, 4, 5]).entity("armor_stand", [2.5, 1.0, 2.5], "{}");
    room.volume.entities[0].data.extend(snbt("{UUID: [I; 1, 2, 3, 4]}"));
    let chunk =
        built(&[(room.clone(), [0, 64, 0], 0), (room, [5, 64, 0], 180)]).chunk("entities", (0, 0));
    assert_eq!(
        Vec::from_iter(records(&chunk, "Entities").iter().map(|it| it.get("UUID"))),
        [None, None]
    );
}

#[test]
fn signs_from_three_versions_keep_their_text_in_one_world() {
    let signs = [
        (3105, r#"{Text1: '{"text":"Turn back"}', Text2: '""', Text3: '""', Text4: '""'}"#),
        (4189, r#"{front_text: {messages: ['"Turn back"', '""', '""', '""']}}"#),
        (4325, r#"{front_text: {messages: ["Turn back", "", "", ""]}}"#),
    ];
    let rooms = [0, 1, 2].map(|index| {
        let mut room =
            Room::hollow([4, 4, 4]).block_with([1, 1, 1], "oak_sign[rotation=0]", signs[index].1);
        room.volume.version = DataVersion(signs[index].0);
        (room, [4 * index as i32, 64, 0], 0)
    });
    let chunk = built(&rooms).chunk("region", (0, 0));
    let first_line = |sign: &&dg::minecraft::nbt::Compound| match &sign
        .compound("front_text")
        .unwrap()
        .list("messages")[0]
    {
        Value::Compound(component) => component["text"].clone(),
        plain => plain.clone(),
    };
    assert_eq!(chunk.int("DataVersion"), Some(4325));
    assert_eq!(
        Vec::from_iter(records(&chunk, "block_entities").iter().map(first_line)),
        ["Turn back"; 3]
    );
}

#[test]
fn rooms_from_before_1_18_are_upgraded_to_it() {
    let mut room = Room::hollow([4, 4, 4]).block([1, 1, 1], "grass_path");
    room.volume.version = DataVersion(2586);
    let save = built(&[(room, [0, 64, 0], 0)]);
    assert_eq!(
        (save.open().version, save.block([1, 65, 1].into()).as_str()),
        (DataVersion::V1_18, "dirt_path")
    );
}
