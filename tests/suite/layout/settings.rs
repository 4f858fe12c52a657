//! Each setting, on many seeds.

use std::collections::BTreeSet;

use dg::layout::Layout;
use dg::plan::Role;

use super::{count, layouts, rules};
use crate::support::{Project, Room};

fn total(layouts: &[Layout], name: &str) -> f64 {
    layouts.iter().map(|layout| count(layout, name)).sum::<usize>() as f64
}

#[test]
fn room_counts_and_route_lengths_spread_across_their_ranges() {
    let all = layouts(
        &Project::grid_pack("minRoomAmount: 10; maxRoomAmount: 15; startToBossRoomAmmount: 4 7"),
        0..300,
    );
    for rooms in 10..=15 {
        assert!(
            (30..=75).contains(&all.iter().filter(|one| one.figures.rooms == rooms).count()),
            "{rooms} rooms"
        );
    }
    for length in 4..=7 {
        assert!(
            (50..=105)
                .contains(&all.iter().filter(|one| one.figures.boss_distance == length).count()),
            "{length}"
        );
    }
}

#[test]
fn weights_show_in_the_frequencies_and_a_folder_shares_its_own() {
    let project =
        Project::grid_pack("structureChoose: {halls: 0, closet: 0, cross: 20, twins: 60}");
    project.room("twins/a", &Room::cell("x- x+ z- z+")).room("twins/b", &Room::cell("x- x+ z- z+"));
    let all = layouts(&project, 0..200);
    assert_eq!(total(&all, "halls") + total(&all, "closet"), 0.0);
    for twin in ["twins/a", "twins/b"] {
        assert!((1.3..1.7).contains(&(total(&all, twin) / total(&all, "cross"))), "{twin}");
    }
}

#[test]
fn a_heavier_door_is_used_more_often_and_one_of_weight_zero_never() {
    let project =
        Project::grid_pack("minRoomAmount: 5; maxRoomAmount: 5; startToBossRoomAmmount: 4");
    project.room(
        "start",
        &Room::hollow([7, 5, 7]).door("x+", "weight: 30").door("x-", "").door("z+", "weight: 0"),
    );
    let mut used = [0; 3];
    layouts(&project, 0..400).iter().for_each(|layout| used[layout.plan.links[0].from.door()] += 1);
    assert!((270..330).contains(&used[0]) && used[2] == 0, "{used:?}");
}

#[test]
fn a_heavy_dead_end_does_not_end_the_dungeon_early() {
    layouts(
        &Project::grid_pack(
            "minRoomAmount: 30; maxRoomAmount: 30; structureChoose: {closet: 100000}",
        ),
        0..50,
    );
}

#[test]
fn counts_depths_and_weights_by_depth_hold() {
    let choose = "closet: {count: [3, 4], depth: [3, 6]}, halls: {count: [5, 9]}, halls/tee: {weight: 0, count: 2}, \
                  cross: {weight: [50, 50, 50, 0]}";
    for layout in layouts(&Project::grid_pack(&format!("structureChoose: {{{choose}}}")), 0..100) {
        let depths = rules::distances(&layout.plan, [0]);
        assert!(
            layout
                .plan
                .rooms
                .iter()
                .zip(depths)
                .all(|(room, depth)| &*room.name != "cross" || depth < 3)
        );
    }
}

#[test]
fn deeper_routes_draw_other_bosses() {
    let choose = "boss: {weight: [1, 1, 1, 1, 1, 1, 0]}, boss_deep: {depth: [6, 99]}";
    let project = Project::grid_pack(&format!("structureChoose: {{{choose}}}"));
    for layout in layouts(project.room("boss_deep", &Room::cell("x-")), 0..60) {
        assert_eq!(count(&layout, "boss_deep") == 1, layout.figures.boss_distance >= 6);
    }
}

#[test]
fn a_boss_is_brought_down_to_its_floor_height() {
    let project = Project::grid_pack(
        "startToBossRoomAmmount: 6 9; structureChoose: {boss: {y: [30, 35]}, stair: 1}",
    );
    project.room("stair", &Room::hollow([7, 15, 7]).door("x-", "").door_at([6, 11, 3], "x+", ""));
    assert!(layouts(&project, 0..40).iter().all(|layout| layout.figures.levels >= 4));
}

#[test]
fn unlinked_rooms_keep_their_distance() {
    layouts(
        &Project::grid_pack(
            "disconnectedRoomDistance: 3; minRoomAmount: 8; maxRoomAmount: 9; startToBossRoomAmmount: 7 8",
        ),
        0..40,
    );
}

#[test]
fn uses_keep_rooms_off_the_route_even_when_doors_meet_by_chance() {
    let project =
        Project::grid_pack("minRoomAmount: 40; maxRoomAmount: 40; structureChoose: {side: 300}");
    project.room("side", &Room::cell("x- x+ z- z+").with("use: {inMainPath: false}"));
    let all = layouts(&project, 0..60);
    assert!(all.iter().any(|layout| layout.figures.loops > 0) && total(&all, "side") > 0.0);
}

#[test]
fn connect_rules_bind_both_doors_and_deny_wins() {
    let project = Project::grid_pack("");
    let rule = "connect: {allow: [{type: ante}], deny: [{baseName: ante_b, doorid: [1]}]}";
    project.room("boss", &Room::hollow([7, 5, 7]).door("x-", rule));
    project
        .room("ante_a", &Room::cell("x- x+").with("type: ante"))
        .room("ante_b", &Room::cell("x- x+").with("type: ante"));
    let before_boss = |layout: &Layout| {
        let link = layout
            .plan
            .links
            .iter()
            .find(|link| layout.plan.rooms[link.to.room()].role == Role::Boss)
            .unwrap();
        (layout.plan.rooms[link.from.room()].name.to_string(), link.from.door())
    };
    let seen = BTreeSet::from_iter(layouts(&project, 0..80).iter().map(before_boss));
    assert_eq!(
        seen,
        [("ante_a", 0), ("ante_a", 1), ("ante_b", 0)]
            .map(|(name, door)| (name.to_owned(), door))
            .into()
    );
}

#[test]
fn loops_come_in_the_number_asked_for() {
    for (loops, depth) in [("0", 4), ("3", 4), ("[1, 5]", 2), ("1", 0)] {
        let sizes = if depth == 0 {
            "minRoomAmount: 8; maxRoomAmount: 14"
        } else {
            "minRoomAmount: 25; maxRoomAmount: 35"
        };
        let all = layouts(
            &Project::grid_pack(&format!("loops: {loops}; dfsMaxDeep: {depth}; {sizes}")),
            0..40,
        );
        assert_eq!(
            BTreeSet::from_iter(all.iter().map(|layout| layout.figures.loops)).len(),
            if depth == 2 { 5 } else { 1 }
        );
        for plan in all.iter().map(|layout| &layout.plan) {
            let pairs = BTreeSet::from_iter(
                plan.links.iter().map(|link| BTreeSet::from([link.from.0, link.to.0])),
            );
            assert_eq!(
                pairs.len(),
                plan.links.len(),
                "two doors between the same rooms are no loop"
            );
        }
    }
}

#[test]
fn a_large_layout_meets_its_settings() {
    let sizes =
        "minRoomAmount: 1500; maxRoomAmount: 1500; startToBossRoomAmmount: 200; dfsMaxDeep: 30";
    layouts(&Project::grid_pack(sizes), 0..1);
}

#[test]
fn editing_loot_moves_no_room() {
    let project = Project::grid_pack("");
    let with_loot = |loot: &str| {
        let chests = format!("chests: [{{pos: [5, 1, 5], loot: {loot}}}]");
        layouts(
            project.room("closet", &Room::cell("x-").block([5, 1, 5], "chest").with(&chests)),
            0..10,
        )
    };
    for (poor, rich) in with_loot("10 COAL").iter().zip(with_loot("[100 DIAMOND 3, 50 BREAD]")) {
        let [poor, rich] = [poor, &rich].map(|layout| {
            Vec::from_iter(
                layout
                    .plan
                    .rooms
                    .iter()
                    .map(|room| (room.name.clone(), room.origin, room.rotation)),
            )
        });
        assert_eq!(poor, rich);
    }
}

#[test]
fn weight_zero_bans_a_room_whose_siblings_can_meet_their_count() {
    let all = layouts(
        &Project::grid_pack("structureChoose: {halls: {count: [8, 9]}, halls/tee: 0}"),
        0..40,
    );
    assert_eq!(total(&all, "halls/tee"), 0.0);
}

#[test]
fn one_room_may_play_every_part() {
    let project = Project::new();
    project.room("only", &Room::cell("x- x+").with("use: {inStart: true, inBoss: true}"));
    layouts(
        project.config(
            "allowRoomReuse: true; minRoomAmount: 3; maxRoomAmount: 3; startToBossRoomAmmount: 2",
        ),
        0..2,
    );
}

#[test]
fn a_count_of_caps_takes_no_rooms_from_the_loops() {
    let project =
        Project::grid_pack("loops: 1; structureChoose: {cross: 300, fallback: {count: [14, 60]}}");
    layouts(
        project.room("fallback/plug", &Room::solid([1, 2, 1]).declare([0, 0, 0], "x-", "")),
        0..10,
    );
}
