//! Which mobs get to the player.

use dg::geometry::{Bounds, Pos};
use dg::minecraft::{BlockState, Grid};

use super::fixture::{AT, Setup, field, field_with_pocket, picky_wave, state, wave};

/// Walls of this height, three blocks from the player.
fn yard(block: &str, height: i32) -> Grid<BlockState> {
    let mut blocks = field();
    blocks.fill(Bounds::new(AT - Pos::new(3, 0, 3), Pos::new(7, height, 7)), state(block));
    blocks.fill(Bounds::new(AT - Pos::new(2, 0, 2), Pos::new(5, height, 5)), BlockState::air());
    blocks
}

/// A roofed yard, with these blocks in a doorway in its west wall.
fn hut(doorway: [&str; 2]) -> Grid<BlockState> {
    let mut blocks = yard("stone", 4);
    blocks.fill(Bounds::new(AT + Pos::new(-3, 4, -3), Pos::new(7, 1, 7)), state("stone"));
    doorway
        .into_iter()
        .zip(0..)
        .for_each(|(block, rise)| blocks.set(AT + Pos::new(-3, rise, 0), state(block)));
    blocks
}

/// Those of a walker, a tall walker, a climber, a flier and a miner that the player gets to kill.
fn arrivals(blocks: Grid<BlockState>) -> Vec<&'static str> {
    let arrives = |mob: &&str| {
        Setup::of_wave(wave(mob, 3)).on(blocks.clone()).play().summary["invasions"]["completed"]
            == 1
    };
    ["zombie", "enderman", "spider", "blaze", "miner"].into_iter().filter(arrives).collect()
}

#[test]
fn walkers_jump_one_block_while_spiders_climb_and_fliers_fly() {
    assert_eq!(arrivals(yard("stone", 1)), ["zombie", "enderman", "spider", "blaze", "miner"]);
    assert_eq!(arrivals(yard("stone", 4)), ["spider", "blaze", "miner"]);
    assert_eq!(arrivals(yard("oak_fence", 1)), ["spider", "blaze", "miner"]);
}

#[test]
fn a_doorway_admits_what_fits_and_a_closed_door_nothing() {
    let door = |open: bool| {
        ["lower", "upper"].map(|half| format!("oak_door[facing=east,half={half},open={open}]"))
    };
    assert_eq!(arrivals(hut(["air", "air"])), ["zombie", "spider", "blaze", "miner"]);
    assert_eq!(
        arrivals(hut(door(true).each_ref().map(String::as_str))),
        ["zombie", "spider", "blaze", "miner"]
    );
    assert_eq!(arrivals(hut(door(false).each_ref().map(String::as_str))), ["miner"]);
}

#[test]
fn a_moat_of_lava_stops_walkers_and_one_of_water_does_not() {
    let moat = |fluid| {
        let mut blocks = field();
        blocks.fill(Bounds::new(AT - Pos::new(3, 1, 3), Pos::new(7, 1, 7)), state(fluid));
        blocks.fill(Bounds::new(AT - Pos::new(2, 1, 2), Pos::new(5, 1, 5)), state("stone"));
        arrivals(blocks)
    };
    assert_eq!(moat("lava"), ["blaze", "miner"]);
    assert_eq!(moat("water").len(), 5);
}

#[test]
fn a_drop_leads_one_way_so_only_the_mobs_above_the_player_arrive() {
    let mut blocks = field();
    blocks.fill(Bounds::new(Pos::new(0, 1, 0), Pos::new(8, 3, 25)), state("stone"));
    blocks.fill(Bounds::new(Pos::new(17, 1, 0), Pos::new(1, 3, 25)), state("glass_pane"));
    let played = Setup::of_wave(wave("zombie", 200)).on(blocks).set("skill=expert").play();
    let columns = played.each("MobSpawn", "pos");
    let count = |wanted: fn(i64) -> bool| {
        columns.as_array().unwrap().iter().filter(|pos| wanted(pos[0].as_i64().unwrap())).count()
    };
    assert!(count(|x| x < 8) > 20 && count(|x| x > 17) > 20);
    assert_eq!(played.summary["mobs"][0]["stuck"], count(|x| x > 17));
}

#[test]
fn only_three_custom_tasks_and_the_vex_get_out_of_a_sealed_pocket() {
    let escapes = |mob| {
        let played = Setup::of_wave(picky_wave(mob, 1, [0, 0])).on(field_with_pocket()).play();
        assert_eq!(played.ticks_of("MobSpawn").len(), 1);
        played.summary["invasions"]["completed"] == 1
    };
    assert_eq!(["miner", "teleporter", "bomber", "vex"].map(escapes), [true; 4]);
    assert_eq!(["lunger", "blaze"].map(escapes), [false; 2]);
}
