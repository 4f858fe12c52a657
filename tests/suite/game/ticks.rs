//! Clocks start, and whatever was saved in mid-pulse comes to rest.

use dg::minecraft::tick;

use super::{alone, assert_at, hall};
use crate::support::Room;

fn ticked(room: &Room) -> Vec<(String, [i32; 3], i32)> {
    tick::pending(&room.volume)
        .iter()
        .map(|tick| (tick.block.name().to_owned(), tick.pos.into(), tick.delay))
        .collect()
}

#[test]
fn an_always_active_repeating_command_block_has_a_tick_in_worlds_pastes_and_litematica() {
    let clock = |room: Room, x, data| {
        room.block_with([x, 1, 2], "repeating_command_block[facing=up]", data)
    };
    let project =
        alone(&clock(clock(hall(), 1, "{auto: 1b, Command: 'say tick'}"), 2, "{auto: 0b}"));
    project.build_plan("-o World -o a.litematic").succeeds();
    let tick =
        |y| format!("{{i: 'minecraft:repeating_command_block', x: 6, y: {y}, z: 1, t: 1, p: 0}}");
    assert_at(&project.first_chunk("World/region"), "block_ticks", &format!("[{}]", tick(65)));
    assert_at(
        &project.nbt_file("a.litematic"),
        "Regions.Dungeon.PendingBlockTicks",
        "[{Block: 'minecraft:repeating_command_block', x: 6, y: 1, z: 1, Time: 1, Priority: 0, SubTick: 0L}]",
    );
    for _ in 0..2 {
        project.build_plan("--into World --at 0,100,0").succeeds();
        assert_at(
            &project.first_chunk("World/region"),
            "block_ticks",
            &format!("[{}, {}]", tick(65), tick(101)),
        );
    }
}

#[test]
fn what_waits_for_a_tick_gets_one_and_what_a_tick_would_spoil_does_not() {
    let waiting = [
        "stone_button[powered=true]",
        "heavy_weighted_pressure_plate[power=3]",
        "observer[powered=true]",
        "frogspawn",
        "sculk_sensor[sculk_sensor_phase=cooldown]",
        "composter[level=7]",
        "big_dripleaf[tilt=full]",
        "target[power=4]",
    ];
    let resting = [
        "stone_button",
        "observer",
        "sculk_sensor",
        "fire",
        "sand",
        "water",
        "redstone_lamp[lit=true]",
    ];
    for block in waiting.into_iter().chain(resting) {
        assert_eq!(
            ticked(&hall().block([3, 2, 3], block)).len(),
            usize::from(waiting.contains(&block)),
            "{block}"
        );
    }
}

#[test]
fn redstone_gets_a_tick_only_where_it_is_about_to_switch() {
    let repeater = |powered, power| {
        let room =
            hall().block([3, 1, 3], &format!("repeater[facing=north,delay=3,powered={powered}]"));
        ticked(
            &room.block([3, 1, 2], &format!("redstone_wire[power={power},north=side,south=side]")),
        )
    };
    assert_eq!((repeater(false, 0), repeater(true, 9)), (vec![], vec![]));
    assert_eq!(repeater(false, 9), [("repeater".to_owned(), [3, 1, 3], 6)]);
    assert_eq!(repeater(true, 0).len(), 1);

    // A lever powers the block on which the torch is fixed.
    let torch = |lit, powered| {
        let room = hall()
            .block([3, 1, 3], "stone")
            .block([3, 2, 3], &format!("lever[face=floor,powered={powered}]"));
        ticked(&room.block([4, 1, 3], &format!("redstone_wall_torch[facing=east,lit={lit}]"))).len()
    };
    assert_eq!(
        [torch(true, false), torch(false, true), torch(true, true), torch(false, false)],
        [0, 0, 1, 1]
    );

    let observers =
        hall().block([2, 1, 3], "observer[facing=east]").block([3, 1, 3], "observer[facing=west]");
    assert_eq!(ticked(&observers), [("observer".to_owned(), [2, 1, 3], 2)]);
    // A tick would spring this trap as soon as the chest is given loot.
    assert_eq!(
        ticked(&hall().block([3, 1, 2], "chest").block([3, 1, 3], "comparator[facing=north]")),
        []
    );
}

#[test]
fn only_conductors_pass_a_levers_power_to_a_torch() {
    let conductors = ["packed_ice", "blue_ice", "soul_sand", "mud"];
    let others =
        ["ice", "waxed_copper_bulb", "copper_grate", "sea_lantern", "beacon", "chorus_flower"];
    for block in conductors.into_iter().chain(others) {
        let room =
            hall().block([3, 1, 3], block).block([3, 2, 3], "lever[face=floor,powered=true]");
        let ticks = ticked(&room.block([4, 1, 3], "redstone_wall_torch[facing=east,lit=true]"));
        assert_eq!(ticks.len(), usize::from(conductors.contains(&block)), "{block}");
    }
}

#[test]
fn a_crafter_comes_to_rest_by_its_record_since_a_tick_would_craft_again() {
    let room = hall().block([3, 1, 3], "crafter[crafting=true]");
    assert_eq!(ticked(&room), []);
    let project = alone(&room);
    project.build_plan("-o World").succeeds();
    assert_at(
        &project.first_chunk("World/region"),
        "block_entities.0.crafting_ticks_remaining",
        "1",
    );
}
