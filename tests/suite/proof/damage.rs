//! Packs and plans that are damaged at random are refused, or come out as the summary says.

use dg::geometry::Pos;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::walker::Walker;
use crate::support::{Outcome, Project, Room, seeded};

const SETTINGS: &str =
    "minRoomAmount: 5; maxRoomAmount: 8; startToBossRoomAmmount: 2-3; bossType: zombie";
const ROOMS: [(&str, &str); 5] = [
    ("start", "x+ z+"),
    ("boss", "x-"),
    ("halls/straight", "x- x+"),
    ("halls/tee", "x- x+ z+"),
    ("cross", "x- x+ z- z+"),
];

/// Holds a build that succeeded to what it claims.
fn check(project: &Project, outcome: &Outcome) -> Result<(), TestCaseError> {
    if outcome.code != Some(0) {
        prop_assert!(outcome.code == Some(1) && outcome.stderr.contains("error: "), "{outcome:?}");
        return Ok(());
    }
    let walk = &outcome.json()["walk"];
    let plan = project.json("out.json");
    let volume = project.volume("out.schem");
    let cell = |value: &Value| serde_json::from_value::<Pos>(value.clone()).unwrap();
    let corner = cell(&plan["bounds"]["min"]);
    let spawn = cell(&plan["spawn"]) - corner;
    // One takes no more than `dg` credits a player with, and the other no less.
    let careful = Walker { volume: &volume, leap: 0 };
    let nimble = Walker { volume: &volume, leap: 3 };

    prop_assert!(walk["falls"] != json!([]) || !careful.falls_out(spawn), "it leaks: {walk}");
    if walk["reachesBoss"] == true {
        let arena = careful.reach(cell(&plan["boss"]["pos"]) - corner);
        let reaches = |from: Pos| !nimble.reach(from).is_disjoint(&arena);
        prop_assert!(reaches(spawn), "the boss is out of reach: {walk}");
        let lowest = careful
            .reach(spawn)
            .into_iter()
            .filter(|cell| cell.y >= 0)
            .min_by_key(|cell| cell.y)
            .unwrap();
        prop_assert!(
            walk["traps"] != json!([]) || walk["falls"] != json!([]) || reaches(lowest),
            "{lowest} is a trap"
        );
    }
    Ok(())
}

/// Knocks a hole in a room, walls a part of it up, or gives it a wrong door.
fn damaged(room: Room, (kind, x, y, z): (u8, i32, i32, i32)) -> Room {
    let in_wall = if x % 2 == 0 { [x / 4 * 6, z] } else { [z, x / 4 * 6] };
    match kind {
        0 | 1 => room.fill(
            [in_wall[0], y.min(2), in_wall[1]],
            [in_wall[0], y.min(2) + 1, in_wall[1]],
            "air",
        ),
        2 => room.block([x, 0, z], "air"),
        3 => room.fill([0, 2 + y % 3, 0], [6, 4, 6], "air"),
        4 => room.fill([x, 1, 0], [x, 1 + y % 3, 6], "stone"),
        5 => room.fill([x, y, z], [6 - z, y, 6 - x], "stone"),
        _ => room.declare(
            [in_wall[0], 1, in_wall[1]],
            ["x+", "x-", "z+", "z-", "y+"][y as usize],
            "",
        ),
    }
}

/// The path to every number in a document.
fn numbers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(path),
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(index, item): (u32, _)| numbers(item, format!("{path}/{index}"), found)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| numbers(field, format!("{path}/{key}"), found))
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_damaged_pack_is_refused_or_builds_what_it_claims(
        harms in prop::collection::vec((0..ROOMS.len(), (0..7_u8, 0..7, 0..5, 0..7)), 1..4),
        seed in 0..1000,
    ) {
        let project = Project::new();
        project.config(&format!("allowRoomReuse: true; {SETTINGS}"));
        for (number, (name, sides)) in ROOMS.into_iter().enumerate() {
            let own = harms.iter().filter(|(room, _)| *room == number);
            project.room(name, &own.fold(Room::cell(sides), |room, (_, harm)| damaged(room, *harm)));
        }
        check(&project, &project.dg(&format!("build pack --seed {seed} --json -o out.schem -o out.json")))?;
    }

    #[test]
    fn a_damaged_plan_is_refused_or_builds_what_it_claims(
        harms in prop::collection::vec((0..6_usize, any::<Index>(), -2..3_i64), 1..3),
        has_manifests in any::<bool>(),
        seed in 0..1000,
    ) {
        let project = Project::grid_pack(SETTINGS);
        project.dg(&format!("build pack --seed {seed} -o plan.json")).succeeds();
        let mut plan = project.json("plan.json");
        for (kind, pick, by) in harms {
            let section = ["rooms", "links", "seals"][kind % 3];
            let mut paths = Vec::new();
            numbers(&plan[section], format!("/{section}"), &mut paths);
            let entries = plan[section].as_array_mut().unwrap();
            if kind >= 3 && entries.len() > 1 {
                entries.remove(pick.index(entries.len()));
            } else if !paths.is_empty() {
                let path = pick.get(&paths);
                let number = plan.pointer_mut(path).unwrap();
                *number = json!(number.as_i64().unwrap() + by * if path.ends_with("rotation") { 90 } else { 1 });
            }
        }
        if !has_manifests {
            super::plans::delete_manifests(&project);
        }
        project.write("plan.json", plan.to_string());
        check(&project, &project.dg("build pack --from-plan plan.json --json -o out.schem -o out.json"))?;
    }
}
