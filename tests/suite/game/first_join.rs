//! From opening a new world to the player's first step.

use dg::geometry::Pos;
use dg::minecraft::nbt::Fields;
use dg::minecraft::{Volume, facts};
use proptest::prelude::*;

use super::{alone, assert_at, hall, pair};
use crate::support::Room;

#[test]
fn the_spawns_chunk_is_held_loaded_in_each_versions_form() {
    let project = alone(&hall());
    project.write(
        "plan.json",
        r#"{"rooms": [{"name": "only", "origin": [-40, 64, 32], "rotation": 0}]}"#,
    );
    let ticket = r#"[{type: "minecraft:forced", level: 31, chunk_pos: [I; -3, 2]}]"#;
    let cases = [
        ("1.21.4", "data/chunks.dat", "data.Forced", "[L; 12884901885L]"),
        ("1.21.5", "data/chunks.dat", "data.tickets", ticket),
        ("1.21.11", "data/chunks.dat", "data.tickets", ticket),
        (
            "26.1",
            "dimensions/minecraft/overworld/data/minecraft/chunk_tickets.dat",
            "data.tickets",
            ticket,
        ),
    ];
    for (version, file, path, expected) in cases {
        project.build_plan(&format!("-o World --minecraft {version}")).succeeds();
        let tickets = project.nbt_file(&format!("World/{file}"));
        assert_at(&tickets, path, expected);
        assert_eq!(
            tickets.int("DataVersion"),
            Some(version.parse::<dg::minecraft::DataVersion>().unwrap().0)
        );
    }
}

#[test]
fn a_new_world_has_no_date_and_tells_servers_what_to_set() {
    let project = alone(&hall());
    project.build_plan("-o World").succeeds().says(&["gamemode=adventure", "spawn-protection=0"]);
    assert_at(&project.nbt_file("World/level.dat"), "Data.LastPlayed", "-1L");
}

/// The game's rule, as of 1.21.9: up until the player touches nothing, then down until they would.
fn where_the_game_puts(volume: &Volume, mut cell: Pos) -> Pos {
    let touches = |feet: Pos| {
        (-1..=1).any(|rise| {
            let Some(block) = volume.blocks.get(feet + Pos::UP * rise) else { return false };
            let shape =
                if block.name() == "water" { facts::Shape::CUBE } else { facts::shape(block) };
            shape.top > 0
                && rise * 16 + i32::from(shape.top) > 0
                && rise * 16 + i32::from(shape.bottom) < 29
        })
    };
    while touches(cell) {
        cell.y += 1;
    }
    while cell.y > -128 && !touches(cell - Pos::UP) {
        cell.y -= 1;
    }
    cell
}

/// The spawn that a build gives, counted from the start room's corner, after checking that the game
/// keeps it.
fn kept_spawn(start: &Room) -> Pos {
    let project = pair(start, "");
    project.dg("build pack -o World -o a.schem -o a.json").succeeds();
    let level = project.nbt_file("World/level.dat");
    let spawn = level.compound("Data").unwrap().cell_at(["SpawnX", "SpawnY", "SpawnZ"]).unwrap();
    let plan = project.json("a.json");
    assert_eq!(plan["spawn"], serde_json::json!(spawn));
    let corner: Pos = serde_json::from_value(plan["bounds"]["min"].clone()).unwrap();
    assert_eq!(where_the_game_puts(&project.volume("a.schem"), spawn - corner), spawn - corner);
    spawn - Pos::UP * 64
}

fn low_room() -> Room {
    Room::hollow([7, 4, 7]).door("x+", "").with("spawn: [3, 1, 3]")
}

#[test]
fn a_spawn_that_the_game_would_move_to_the_roof_moves_aside_instead() {
    for block in ["red_carpet", "water", "stone_slab", "oak_fence"] {
        let spawn = kept_spawn(&low_room().block([3, 1, 3], block));
        assert_eq!((spawn.y, spawn.manhattan(Pos::new(3, 1, 3))), (1, 1), "{block}");
    }
    // With carpet from wall to wall, only the doorway is left.
    assert_eq!(kept_spawn(&low_room().fill([1, 1, 1], [5, 1, 5], "red_carpet")), Pos::new(6, 1, 3));
}

#[test]
fn a_spawn_is_the_cell_in_which_the_game_leaves_the_player() {
    let tall = |mark: &str| Room::cell("x+").with(&format!("spawn: {mark}"));
    assert_eq!(kept_spawn(&tall("[3, 1, 3]")), Pos::new(3, 1, 3));
    assert_eq!(kept_spawn(&tall("[3, 0, 3]")), Pos::new(3, 1, 3));
    assert_eq!(kept_spawn(&tall("[3, 2, 3]")), Pos::new(3, 1, 3));
    assert_eq!(kept_spawn(&tall("[3, 1, 3]").block([3, 1, 3], "red_carpet")), Pos::new(3, 2, 3));
    assert_ne!(kept_spawn(&tall("[3, 1, 3]").block([3, 0, 3], "magma_block")), Pos::new(3, 1, 3));
}

#[test]
fn a_saved_plans_spawn_is_checked_too() {
    let project = alone(&Room::hollow([7, 4, 9]).block([3, 1, 3], "red_carpet"));
    project.write(
        "plan.json",
        r#"{"spawn": [3,65,3], "rooms": [{"name": "only", "origin": [0,64,0], "rotation": 0}]}"#,
    );
    assert_eq!(
        project.build_plan("-o World --json").json()["spawn"],
        serde_json::json!([3, 65, 2])
    );
}

proptest! {
    #![proptest_config(crate::support::seeded(24))]

    #[test]
    fn on_any_cluttered_floor_the_player_stays_inside(clutter in prop::collection::vec((1..6, 1..3, 1..6, 0..5_usize), 0..14)) {
        let blocks = ["red_carpet", "water", "stone_slab", "stone_slab[type=top]", "snow[layers=3]"];
        let add = |room: Room, (x, y, z, kind): (i32, i32, i32, usize)| if z == 3 && x != 3 { room } else { room.block([x, y, z], blocks[kind]) };
        let spawn = kept_spawn(&clutter.into_iter().fold(low_room(), add));
        prop_assert_eq!(spawn.y, 1);
    }
}
