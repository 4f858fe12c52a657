//! Writes the starter rooms and their manifests: `cargo run --example starter-rooms`.

mod starter;

use std::fs;
use std::path::Path;

use dg::formats::{Stamp, sponge};
use dg::minecraft::Scene;

fn main() -> anyhow::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("schematics");
    for room in starter::rooms() {
        let path = folder.join(room.name);
        let mut schematic = Vec::new();
        sponge::write(
            &Scene::of_volume(&room.volume)?,
            sponge::Version::V3,
            &Stamp::default(),
            &mut schematic,
        )?;
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path.with_extension("schem"), schematic)?;
        for (ending, text) in room.manifests {
            fs::write(folder.join(format!("{}{ending}", room.name)), text)?;
        }
    }
    Ok(())
}
