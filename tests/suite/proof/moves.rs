//! The less usual ways in which the game lets a player move, or stops them.

use super::{hall, one_way, walk};
use crate::support::Room;

fn reaches_boss(room: Room) -> bool {
    walk(&one_way(room, ""))["reachesBoss"] == true
}

fn is_sealed(room: Room) -> bool {
    one_way(room, "").dg("build pack --seed 1").succeeds().stderr.contains("which is sealed")
}

fn walled() -> Room {
    hall().fill([5, 1, 1], [5, 4, 5], "stone")
}

#[test]
fn what_a_player_can_sneak_swim_or_crawl_out_of_is_sealed() {
    let window = |y| hall().block([5, y, 0], "air");
    assert!(!is_sealed(window(1)));
    assert!(is_sealed(window(2).block([5, 1, 0], "stone_slab[type=bottom]")));
    assert!(is_sealed(window(1).fill([5, 1, 1], [5, 2, 1], "water")));
    assert!(is_sealed(
        window(1).block([5, 2, 1], "oak_trapdoor[half=bottom,open=true,facing=west]")
    ));
    assert!(is_sealed(hall().block([5, 0, 2], "big_dripleaf")));
}

#[test]
fn an_iron_trapdoor_in_the_floor_is_a_way_out_only_with_a_switch() {
    let hatch = || hall().block([5, 0, 2], "iron_trapdoor[half=top,open=false]");
    assert!(!is_sealed(hatch()));
    assert!(is_sealed(hatch().block([4, 1, 2], "lever[face=floor]")));
    let plated = one_way(hatch().block([4, 1, 2], "stone_pressure_plate"), "");
    assert_eq!(walk(&plated)["traps"], serde_json::json!([]));
}

#[test]
fn a_player_sneaks_and_swims_through_low_passages() {
    let tunnel = || walled().block([5, 1, 3], "water");
    assert!(!reaches_boss(tunnel()));
    assert!(reaches_boss(tunnel().fill([4, 1, 3], [4, 2, 3], "water")));
    assert!(reaches_boss(
        walled().block([5, 1, 3], "air").block([5, 2, 3], "stone_slab[type=top]")
    ));
}

#[test]
fn a_deep_pit_is_a_trap_if_the_fall_is_survived() {
    let has_trap = |bottom: &str| {
        let room = Room::hollow([11, 35, 7]).fill([1, 1, 1], [9, 29, 5], "stone");
        let room = room.fill([5, 1, 1], [5, 29, 1], "air").block([5, 1, 1], bottom);
        let room =
            room.door_at([0, 30, 3], "x-", "type: in").door_at([10, 30, 3], "x+", "type: out");
        let project = one_way(hall(), "");
        walk(project.room("hall", &room))["traps"] != serde_json::json!([])
    };
    assert_eq!(["stone", "water", "hay_block"].map(has_trap), [false, true, true]);
}

#[test]
fn webs_whirlpools_and_gaps_in_vines_stop_a_climb() {
    let cliff = |height| Room::hollow([11, 9, 7]).fill([5, 1, 1], [5, height, 5], "stone");
    assert!(!reaches_boss(cliff(1).fill([1, 1, 1], [4, 1, 5], "cobweb")));
    let climb = |block| cliff(5).fill([4, 1, 1], [4, 5, 1], block);
    assert!(reaches_boss(climb("bubble_column[drag=false]")));
    assert!(!reaches_boss(climb("bubble_column[drag=true]")));
    assert!(!reaches_boss(climb("vine[east=true]").block([4, 3, 1], "air")));
}

#[test]
fn stepping_stones_may_lie_corner_to_corner() {
    let lake = || hall().fill([1, 0, 1], [9, 0, 5], "lava");
    let stones = [(1, 3), (2, 2), (3, 1), (4, 2), (5, 3), (6, 4), (7, 5), (8, 4), (9, 3)];
    assert!(!reaches_boss(lake()));
    assert!(reaches_boss(
        stones.into_iter().fold(lake(), |room, (x, z)| room.block([x, 0, z], "stone"))
    ));
}

#[test]
fn a_switch_counts_only_if_its_signal_gets_to_the_door() {
    let gate = || {
        let room = walled().block([5, 1, 3], "iron_door[facing=east,half=lower]");
        room.block([5, 2, 3], "iron_door[facing=east,half=upper]")
    };
    let button = |wall| {
        gate().block([5, 2, 2], wall).block([4, 2, 2], "stone_button[face=wall,facing=west]")
    };
    assert!(reaches_boss(button("stone")));
    assert!(!reaches_boss(button("glass")));
    let wired = |facing| {
        let room = gate().block([2, 1, 3], "lever[face=floor]").block([3, 1, 3], "redstone_wire");
        room.block([4, 1, 3], &format!("repeater[facing={facing}]"))
    };
    assert!(reaches_boss(wired("west")));
    assert!(!reaches_boss(wired("east")));
    let hook = gate().block([4, 1, 2], "tripwire_hook[facing=west]");
    assert!(!reaches_boss(hook.clone()));
    assert!(reaches_boss(hook.fill([2, 1, 2], [3, 1, 2], "tripwire")));
}

#[test]
fn a_boss_needs_room_for_its_scale_and_its_rider() {
    let is_cramped = |boss: &str| {
        let outcome = one_way(hall(), boss).dg("build pack --seed 1");
        outcome.succeeds().stderr.contains("no place large enough")
    };
    assert!(!is_cramped("bossType: ravager"));
    assert!(is_cramped("bossType: ravager; bossNbt: '{Passengers: [{id: evoker}]}'"));
    assert!(is_cramped("bossType: zombie; bossNbt: '{attributes: [{id: scale, base: 2}]}'"));
}

#[test]
fn a_player_fits_between_two_chains_but_not_past_one() {
    let curtain = |last| hall().fill([5, 1, 0], [last, 2, 0], "chain[axis=y]");
    assert_eq!([5, 6].map(curtain).map(is_sealed), [false, true]);
    assert!(reaches_boss(walled().fill([5, 1, 2], [5, 2, 3], "chain[axis=y]")));
}
