//! The rooms that are built into the program.

#[path = "../../../schematics/generate/starter/mod.rs"]
mod generator;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use dg::minecraft::Volume;

fn schematics() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("schematics")
}

#[test]
fn the_saved_rooms_are_what_the_generator_makes() {
    let blocks = |volume: &Volume| {
        let blocks = volume.blocks.cells.iter().map(|id| volume.blocks.palette[usize::from(*id)].clone());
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
        assert_eq!(fs::read_to_string(path.with_extension("yml")).unwrap(), room.manifest, "{advice}");
        made.insert(path.with_extension("schem"));
    }
    let files = walkdir::WalkDir::new(schematics()).into_iter().map(|entry| entry.unwrap().into_path());
    assert_eq!(BTreeSet::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == "schem"))), made);
}
