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
        made.insert(path.with_extension("schem"));
        for (ending, text) in room.manifests {
            let path = schematics().join(format!("{}{ending}", room.name));
            assert_eq!(fs::read_to_string(&path).unwrap(), text, "{advice}");
            made.insert(path);
        }
    }
    let files = ["dungeon", "tower"].into_iter().flat_map(|pack| walkdir::WalkDir::new(schematics().join(pack)));
    assert_eq!(BTreeSet::from_iter(files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())), made);
}
