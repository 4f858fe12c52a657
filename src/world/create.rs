//! Writes a new void world, and knows it again for as long as nobody has changed it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::level::LevelData;
use super::read::read_level;
use super::store::Store;
use super::{Dimension, Settings, lock};
use crate::diagnostic::Diagnostic;
use crate::files::source::with_slashes;
use crate::formats::anvil::{
    ChunkWriter, Placement, PreparedScene, RegionPos, RegionWriter, SceneSlice,
};
use crate::formats::{Stamp, nbt};
use crate::geometry::Bounds;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::{BUILD_HEIGHTS, DataVersion, Scene, WORLD_BORDER};

/// The tag in `level.dat` that holds the sum of the other files' fingerprints.
const CONTENTS: &str = "dg.Contents";

/// What file managers leave in a folder that they have only shown.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Fills an empty folder with a void world that holds the scene.
pub fn create(scene: &Scene, settings: &Settings, stamp: &Stamp, folder: &Path) -> Result<()> {
    check_fits(scene)?;
    let source = PreparedScene::new(scene)?;
    let output = WorldWriter { folder, stamp };
    let mut regions = source.whole().by_region();
    // With the largest first, the threads finish together.
    regions.sort_by_key(|(_, parcel)| Reverse(parcel.blocks.len()));

    let overworld = Dimension::default().folder(scene.version);
    let stores =
        [Store::Blocks, Store::Entities].map(|store| format!("{overworld}{}", store.folder()));
    output.make_folders(&stores[0])?;
    if !scene.entities.is_empty() {
        fs::create_dir(folder.join(&stores[1]))?;
    }
    let LevelData { mut data, companions } = LevelData::new(scene.version, scene.spawn, settings);
    let write_regions = || {
        let write =
            |writer: &mut _, (pos, parcel): &_| output.write_region(&stores, writer, *pos, parcel);
        let fingerprints =
            regions.iter().par_bridge().map_init(|| ChunkWriter::new(&source), write);
        fingerprints.try_reduce(|| 0, |a, b| Ok(a.wrapping_add(b)))
    };
    let (regions, companions) = rayon::join(write_regions, || output.write_companions(&companions));
    data.set(CONTENTS, regions?.wrapping_add(companions?) as i64);
    output.write_nbt("level.dat", &compound([("Data", Value::Compound(data))])).map(drop)
}

/// The stamp of a world that `dg` made and that can be made again: no game has opened it, and no
/// file in it has been added, changed or removed since.
pub fn stamp_if_unplayed(folder: &Path) -> Option<Stamp> {
    let stamp = Stamp::find(&super::store::read_if_present(&folder.join("level.dat")).ok()??)?;
    if folder.join(lock::FILE_NAME).exists() {
        return None;
    }
    let mut sum = 0_u64;
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.ok()?;
        let name = with_slashes(entry.path().strip_prefix(folder).ok()?);
        if !(entry.file_type().is_dir()
            || name == "level.dat"
            || LITTER.iter().any(|it| entry.file_name() == *it))
        {
            let content = entry.file_type().is_file().then(|| fs::read(entry.path()).ok())??;
            sum = sum.wrapping_add(fingerprint(&name, crc32fast::hash(&content)));
        }
    }
    (read_level(folder).ok()?.get(CONTENTS)? == &Value::Long(sum as i64)).then_some(stamp)
}

fn fingerprint(name: &str, checksum: u32) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), checksum.into())
}

fn check_fits(scene: &Scene) -> Result<(), Diagnostic> {
    if !(DataVersion::V1_18..=DataVersion::NEWEST).contains(&scene.version) {
        let message = format!(
            "worlds are written for 1.18 to {}, not {}",
            DataVersion::NEWEST,
            scene.version
        );
        return Err(
            Diagnostic::error(message).help("choose one with --minecraft, or write a schematic")
        );
    }
    let low = scene.bounds.min.y;
    let high = scene.bounds.max().y;
    if !BUILD_HEIGHTS.contains(&low) || !BUILD_HEIGHTS.contains(&high) {
        return Err(Diagnostic::error(format!(
            "the dungeon spans heights {low} to {high}, which a world cannot hold"
        ))
        .help(format!(
            "keep every room within {} to {}",
            BUILD_HEIGHTS.start(),
            BUILD_HEIGHTS.end()
        )));
    }
    check_border(scene.bounds)
}

pub(super) fn check_border(Bounds { min, size }: Bounds) -> Result<(), Diagnostic> {
    let is_inside = |min: i32, size: i32| min >= -WORLD_BORDER && min <= WORLD_BORDER - size;
    if is_inside(min.x, size.x) && is_inside(min.z, size.z) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("at {min}, the dungeon would cross the world border"))
        .help(format!("keep x and z within {WORLD_BORDER} of 0")))
}

/// The folder being filled. Each method that writes gives the sum of its files' fingerprints.
struct WorldWriter<'a> {
    folder: &'a Path,
    stamp: &'a Stamp,
}

impl WorldWriter<'_> {
    /// From the top down, since none of them exists yet.
    fn make_folders(&self, path: &str) -> Result<()> {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        Ok(ends.into_iter().try_for_each(|end| fs::create_dir(self.folder.join(&path[..end])))?)
    }

    fn write(&self, name: &str, content: &[u8]) -> Result<u64> {
        fs::write(self.folder.join(name), content)?;
        Ok(fingerprint(name, crc32fast::hash(content)))
    }

    fn write_nbt(&self, name: &str, root: &Compound) -> Result<u64> {
        let mut content = Vec::new();
        nbt::write_file(&Sorted(root), self.stamp, &mut content)?;
        self.write(name, &content)
    }

    fn write_companions(&self, companions: &[(&str, Compound)]) -> Result<u64> {
        companions.iter().try_fold(0_u64, |sum, (path, root)| {
            fs::create_dir_all(self.folder.join(path).with_file_name(""))?;
            Ok(sum.wrapping_add(self.write_nbt(path, root)?))
        })
    }

    /// `stores` are the folders for blocks and for entities.
    fn write_region<'a>(
        &self,
        stores: &[String; 2],
        writer: &mut ChunkWriter<'a>,
        region: RegionPos,
        parcel: &SceneSlice<'a>,
    ) -> Result<u64> {
        let chunks = parcel.by_chunk(region);
        let mut sum = 0_u64;
        for (store, folder) in [Store::Blocks, Store::Entities].into_iter().zip(stores) {
            let name = format!("{folder}/{}", region.file_name());
            let mut file = None;
            for (pos, parcel) in &chunks {
                let packed = if store == Store::Blocks {
                    writer.blocks(*pos, parcel)
                } else {
                    writer.entities(*pos, parcel)
                };
                let Some(packed) = packed? else { continue };
                let file = match &mut file {
                    Some(file) => file,
                    None => file.insert(RegionWriter::new(File::create(self.folder.join(&name))?)),
                };
                if file.push(*pos, packed)? == Placement::External {
                    sum = sum.wrapping_add(
                        self.write(&format!("{folder}/{}", pos.file_name()), packed)?,
                    );
                }
            }
            if let Some(file) = file {
                sum = sum.wrapping_add(fingerprint(&name, file.finish()?));
            }
        }
        Ok(sum)
    }
}
