//! The rooms that are built into the program.

#[path = "../../../schematics/generate/starter/mod.rs"]
mod generator;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use dg::geometry::{Facing, Pos};
use dg::layout::Solver;
use dg::minecraft::{Volume, facts};
use dg::pack::Pack;
use dg::plan::SavedPlan;
use dg::seed::Seed;

use crate::support::Project;

fn schematics() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("schematics")
}

#[test]
fn the_saved_rooms_are_what_the_generator_makes() {
    let blocks = |volume: &Volume| {
        let blocks =
            volume.blocks.cells.iter().map(|id| volume.blocks.palette[usize::from(*id)].clone());
        let mut data = volume.block_entities.clone();
        data.sort_by_key(|one| one.pos);
        (volume.version, volume.size(), Vec::from_iter(blocks), data)
    };
    let mut made = BTreeSet::new();
    for room in generator::rooms() {
        let path = schematics().join(room.name);
        let saved = dg::formats::open(&fs::read(path.with_extension("schem")).unwrap()).unwrap();
        let advice = format!("{} is stale: run `cargo run --example starter-rooms`", room.name);
        assert!(blocks(&saved.volume) == blocks(&room.volume), "{advice}");
        made.insert(path.with_extension("schem"));
        for (ending, text) in room.manifests {
            let path = schematics().join(format!("{}{ending}", room.name));
            assert_eq!(fs::read_to_string(&path).unwrap(), text, "{advice}");
            made.insert(path);
        }
    }
    let files = ["dungeon", "tower"]
        .into_iter()
        .flat_map(|pack| walkdir::WalkDir::new(schematics().join(pack)));
    assert_eq!(
        BTreeSet::from_iter(
            files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
        ),
        made
    );
}

/// Whether the outside can be seen from a cell through anything but whole cubes: past a stair, say,
/// or under water.
fn leaks(volume: &Volume, from: Pos) -> bool {
    let mut is_open = volume.blocks.per_cell(|block| !facts::shape(block).is_cube);
    let mut pending = vec![from];
    while let Some(cell) = pending.pop() {
        if !volume.blocks.bounds().contains(cell) {
            return true;
        }
        if std::mem::take(&mut is_open[cell.index_in(volume.size())]) {
            pending.extend(Facing::ALL.map(|side| cell + side.step()));
        }
    }
    false
}

/// Builds `pack`, checks that it is sealed and can be walked all over, and gives its summary and
/// plan.
fn sound_build(pack: &str, seed: u32) -> (serde_json::Value, SavedPlan) {
    let project = Project::new();
    let pack = schematics().with_file_name("configs").join(pack);
    let line = format!("build --seed {seed} -o d.schem -o plan.json --json");
    let outcome = project.dg_with(&line, &[pack.to_str().unwrap()]);
    let (summary, plan): (_, SavedPlan) =
        (outcome.json(), serde_json::from_slice(&project.read("plan.json")).unwrap());
    assert_eq!(outcome.stderr, "", "seed {seed}");
    assert_eq!(
        summary["walk"],
        serde_json::json!({"reachesBoss": true, "traps": [], "falls": [], "cutOff": []}),
        "seed {seed}"
    );
    let volume = dg::formats::open(&project.read("d.schem")).unwrap().volume;
    let spawn = plan.spawn.unwrap() - plan.bounds.min;
    assert!(volume.blocks.get(spawn).unwrap().is_air() && !leaks(&volume, spawn), "seed {seed}");
    (summary, plan)
}

#[test]
fn the_starter_dungeon_is_sealed_and_walkable_with_loops_chests_checkpoints_and_a_boss() {
    for seed in 1..=6 {
        let (summary, plan) = sound_build("dungeon", seed);
        assert!(summary["loops"].as_u64() >= Some(1) && plan.boss.is_some(), "seed {seed}");
        assert!(plan.chests.len() >= 4 && plan.checkpoints.len() >= 2, "seed {seed}");
    }
}

/// A room in which a player can be trapped is never placed, and nothing else would tell.
#[test]
fn every_room_of_the_starter_dungeon_is_used() {
    let pack = Pack::open(schematics().with_file_name("configs").join("dungeon")).unwrap();
    let solver = Solver::new(&pack).unwrap();
    let mut unused = BTreeSet::from_iter(pack.rooms.iter().map(|(_, room)| room.name.clone()));
    for seed in 1..=500 {
        let plan = solver.solve(&Seed::new(&seed.to_string())).unwrap().plan;
        plan.rooms.iter().for_each(|room| _ = unused.remove(&room.name));
        if unused.is_empty() {
            return;
        }
    }
    panic!("never placed: {unused:?}");
}

#[test]
fn the_starter_tower_is_sealed_and_can_be_climbed() {
    for seed in 1..=4 {
        let (_, plan) = sound_build("tower", seed);
        assert_eq!(
            [plan.bounds.size.x, plan.bounds.size.z],
            [17, 17],
            "its floors stand one above another"
        );
    }
}
