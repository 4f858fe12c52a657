//! `--reroll`, `--swap` and `--refill`: the rest of a dungeon stays, and every setting still holds.

use std::collections::BTreeSet;

use dg::layout::{Edited, Edits, Layout, Solver};
use dg::pack::Pack;
use dg::plan::{PlacedRoom, Plan, Role, SavedPlan};
use dg::seed::Seed;
use serde_json::json;

use super::rules;
use crate::support::{Project, Room};

fn with_loot(room: Room, loot: &str) -> Room {
    room.block([1, 1, 1], "chest").with(&format!("chests: [{{pos: [1, 1, 1], loot: {loot}}}]"))
}

fn project(settings: &str) -> Project {
    let project = Project::grid_pack(&format!(
        "minRoomAmount: 12; maxRoomAmount: 18; bossType: zombie; {settings}"
    ));
    project.room("halls/tee", &with_loot(Room::cell("x- x+ z+"), "100 BREAD 1-60"));
    project.room("fallback/niche", &Room::hollow([3, 4, 3]).door("x-", ""));
    project
}

fn edit(pack: &Pack, plan: &Plan, edits: Edits, seed: i64) -> Result<(Layout, Edited), String> {
    let edited = Solver::new(pack).unwrap().edit(&SavedPlan::of(plan), &edits, &Seed::from(seed));
    let (layout, edited) = edited.map_err(|faults| faults.to_string())?;
    rules::check(pack, &layout);
    assert!(layout.walk.is_sound() && rules::is_airtight(pack, &layout.plan), "{:?}", layout.walk);
    assert_eq!(layout.plan.boss().map(|(_, boss)| boss.id.as_str()), Some("minecraft:zombie"));
    Ok((layout, edited))
}

/// The rooms that can be reached without going through one, found with none of the plan's own
/// bookkeeping.
fn apart_from(plan: &Plan, index: usize) -> BTreeSet<usize> {
    let mut found = BTreeSet::from([0]);
    for link in std::iter::repeat_n(&plan.links, plan.rooms.len()).flatten() {
        let ends = [link.from.room(), link.to.room()];
        if !ends.contains(&index) && ends.iter().any(|end| found.contains(end)) {
            found.extend(ends);
        }
    }
    found
}

fn has(plan: &Plan, old: &PlacedRoom) -> bool {
    plan.rooms.iter().any(|new| {
        (new.id, new.pose(), &new.contents.chests) == (old.id, old.pose(), &old.contents.chests)
    })
}

#[test]
fn any_room_can_be_rerolled_and_all_the_rest_stays_with_its_loot() {
    for settings in [
        "loops: 0",
        "loops: 2; requireWalkable: true",
        "structureChoose: {cross: {count: 2}, closet: {depth: [3, 99]}}",
    ] {
        let pack = project(settings).pack();
        for seed in 0..3 {
            let old = Solver::new(&pack).unwrap().solve(&Seed::from(seed)).unwrap().plan;
            let mut changed = 0;
            for index in 1..old.rooms.len() {
                let (new, _) = edit(
                    &pack,
                    &old,
                    Edits { reroll: vec![index], ..Edits::default() },
                    100 + seed,
                )
                .unwrap_or_else(|fault| panic!("{settings}, seed {seed}, room {index}: {fault}"));
                for kept in apart_from(&old, index) {
                    assert!(
                        has(&new.plan, &old.rooms[kept]),
                        "{settings}, seed {seed}: room {kept} went with {index}"
                    );
                }
                changed += usize::from(!old.rooms.iter().all(|room| has(&new.plan, room)));
            }
            assert!(
                2 * changed >= old.rooms.iter().filter(|room| room.role != Role::Cap).count(),
                "{settings}: {changed}"
            );
        }
    }
}

#[test]
fn a_swapped_room_is_turned_to_fit_and_nothing_else_moves() {
    let pack = project("loops: 1").pack();
    let old = Solver::new(&pack).unwrap().solve(&Seed::from(1)).unwrap();
    for index in (0..old.plan.rooms.len()).filter(|index| old.plan.rooms[*index].role == Role::Room)
    {
        let (new, edited) = edit(
            &pack,
            &old.plan,
            Edits { swap: vec![(index, "cross".into())], ..Edits::default() },
            1,
        )
        .unwrap();
        assert_eq!(
            (&*new.plan.rooms[index].name, new.plan.rooms[index].origin),
            ("cross", old.plan.rooms[index].origin)
        );
        assert_eq!(edited, Edited { kept: old.figures.rooms - 1, moved: 0, new: 1 });
    }
    let refusal =
        edit(&pack, &old.plan, Edits { swap: vec![(1, "closet".into())], ..Edits::default() }, 1)
            .unwrap_err();
    assert!(refusal.contains("`closet` does not fit in the place of room 1"), "{refusal}");
}

fn row() -> Project {
    let project = Project::new();
    project
        .room("start", &with_loot(Room::cell("x+"), "100 COAL 1-60"))
        .room("hall", &Room::cell("x- x+"));
    project.room("boss", &with_loot(Room::cell("x-"), "100 BREAD 1-60"));
    project.config("minRoomAmount: 3; startToBossRoomAmmount: 2; bossType: zombie");
    project.dg("build pack --seed 1 -o plan.json").succeeds();
    project
}

#[test]
fn a_swap_mends_a_resized_room_and_the_wing_behind_it_moves_with_its_contents() {
    let project = row();
    let old = project.json("plan.json");
    project.room("hall", &Room::hollow([12, 5, 7]).door("x-", "").door("x+", ""));
    project
        .dg("build pack --from-plan plan.json --swap 1=hall -o plan.json")
        .succeeds()
        .says(&["1 kept, 1 moved, 1 new"]);
    let new = project.json("plan.json");
    assert_eq!(
        (&new["rooms"][2]["origin"], &new["boss"]["pos"]),
        (&json!([19, 64, 0]), &json!([22, 65, 3]))
    );
    assert_eq!(
        (&new["chests"][0], &new["chests"][1]["items"]),
        (&old["chests"][0], &old["chests"][1]["items"])
    );
    project.dg("build pack --from-plan plan.json").succeeds();
}

#[test]
fn a_reroll_mends_a_plan_whose_room_has_left_the_pack() {
    let project = row();
    ["hall.schem", "hall_door.yml"]
        .iter()
        .for_each(|file| std::fs::remove_file(project.path(&format!("pack/{file}"))).unwrap());
    project.room("bend", &Room::cell("x- z+"));
    project.dg("build pack --from-plan plan.json --reroll 1 --seed 5 -o new.json").succeeds();
    let [old, new] = ["plan.json", "new.json"].map(|file| project.json(file));
    assert_eq!((&new["rooms"][1]["name"], &new["chests"][0]), (&json!("bend"), &old["chests"][0]));
}

#[test]
fn a_refill_keeps_the_rooms_and_takes_todays_loot_and_boss() {
    let project = row();
    project.room("boss", &with_loot(Room::cell("x-"), "100 DIAMOND 2"));
    project
        .dg("build pack --from-plan plan.json --refill --set bossType=husk -o new.json")
        .succeeds();
    let [old, new] = ["plan.json", "new.json"].map(|file| project.json(file));
    assert_eq!((&new["rooms"], &new["chests"][0]), (&old["rooms"], &old["chests"][0]));
    assert_eq!(
        (&new["chests"][1]["items"][0]["id"], &new["boss"]["id"]),
        (&json!("minecraft:diamond"), &json!("minecraft:husk"))
    );
    project.dg("build pack --from-plan plan.json --refill --seed 2 -o other.json").succeeds();
    assert_ne!(project.json("other.json")["chests"][0], old["chests"][0]);
}

#[test]
fn an_edit_keeps_to_the_overrides_that_the_plan_was_made_with() {
    let project = project("");
    project
        .dg("build pack --seed 1 --set minRoomAmount=30 --set maxRoomAmount=30 -o plan.json")
        .succeeds();
    assert_eq!(
        project.dg("build pack --from-plan plan.json --reroll 20 --seed 2 --json").json()["rooms"],
        30
    );
    let refused =
        project.dg("build pack --from-plan plan.json --swap 1=cross --set minRoomAmount=12 --set maxRoomAmount=20");
    refused.fails_with(&["cannot meet `maxRoomAmount`: there are 30 rooms"]);
}

#[test]
fn an_edit_that_names_nothing_or_breaks_a_setting_is_refused() {
    let project = row();
    project.room("other", &Room::cell("x- x+"));
    let edit = |options: &str| project.dg(&format!("build pack --from-plan plan.json {options}"));
    edit("--reroll 7").fails_with(&["no room 7", "0 to 2"]);
    edit("--swap 1=halll").fails_with(&["did you mean `hall`"]);
    edit("--swap 1=other --set structureChoose.other=0")
        .fails_with(&["`structureChoose`", "`other` may not be"]);
    assert_eq!(edit("--seed 3").code, Some(2));
    assert_eq!(project.dg("build pack --reroll 1").code, Some(2));
}

#[test]
fn a_fresh_build_does_not_replace_an_edited_plan() {
    let project = row();
    project.dg("build pack --from-plan plan.json --refill --seed 2 -o plan.json").succeeds();
    project.dg("build pack --from-plan plan.json --refill --seed 3 -o plan.json").succeeds();
    let kept = project.read("plan.json");
    project
        .dg("build pack --seed 1 -o plan.json")
        .fails_with(&["no seed can make it again", "--force"]);
    assert_eq!(project.read("plan.json"), kept);
    project.dg("build pack --seed 1 -o plan.json --force").succeeds();
}

#[test]
fn an_edit_does_not_replace_the_edit_of_another_plan() {
    let project = row();
    project.dg("build pack --seed 2 -o other.json").succeeds();
    project.dg("build pack --from-plan plan.json --refill --seed 3 -o mine.json").succeeds();
    project.dg("build pack --from-plan plan.json --refill --seed 4 -o mine.json").succeeds();
    project.dg("build pack --from-plan other.json --refill -o mine.json").fails_with(&["--force"]);
}

#[test]
fn rooms_keep_their_numbers_so_that_a_reroll_can_be_repeated() {
    let pack = project("loops: 0").pack();
    let old = Solver::new(&pack).unwrap().solve(&Seed::from(1)).unwrap().plan;
    for index in (1..old.rooms.len()).filter(|index| old.rooms[*index].role != Role::Cap) {
        let mut plan = old.clone();
        for seed in 0..3 {
            plan = edit(&pack, &plan, Edits { reroll: vec![index], ..Edits::default() }, seed)
                .unwrap()
                .0
                .plan;
            for kept in apart_from(&old, index)
                .into_iter()
                .filter(|kept| old.rooms[*kept].role != Role::Cap)
            {
                assert_eq!(
                    plan.rooms[kept].pose(),
                    old.rooms[kept].pose(),
                    "room {kept}, rerolling {index}"
                );
            }
        }
    }
}

#[test]
fn an_edit_keeps_a_spawn_that_was_set_by_hand_and_applies_a_new_world_setting() {
    let project = row();
    let mut plan = project.json("plan.json");
    plan["spawn"] = json!([10, 65, 3]);
    project.write("plan.json", plan.to_string());
    project
        .dg("build pack --from-plan plan.json --reroll 2 --set difficulty=hard -o new.json")
        .succeeds();
    let new = project.json("new.json");
    assert_eq!((&new["spawn"], &new["world"]["difficulty"]), (&plan["spawn"], &json!("hard")));
}

#[test]
fn a_plan_is_pasted_where_it_stands_unless_told_otherwise() {
    let project = row();
    project.dg("build pack -o world").succeeds();
    project.dg("build pack --seed 1 --into world --at 40,10,40 -o pasted.json").succeeds();
    project.dg("restore world").succeeds();
    let again =
        project.dg("build pack --from-plan pasted.json --reroll 0 --into world --json").json();
    assert_eq!(again["paste"]["bounds"]["min"], json!([40, 10, 40]));
    assert_eq!(project.dg("build pack --into world").code, Some(2));
}
