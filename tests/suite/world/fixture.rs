//! Worlds as a game would leave them, written and read with none of `dg`'s own Anvil code.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use dg::diagnostic::Diagnostics;
use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Compound, Fields, Sorted, Value};
use dg::minecraft::snbt;
use dg::minecraft::{BlockEntity, BlockState, DataVersion, Entity, Grid, Scene};
use dg::world::{self, Paste, Pasted, Restored, World};
use fastnbt::ByteArray;
use flate2::Compression;
use flate2::read::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::support::Project;
pub use crate::support::state;

pub const V1_19_3: DataVersion = DataVersion(3218);
pub const V1_21_1: DataVersion = DataVersion::V1_21_1;
pub const V26_1: DataVersion = DataVersion(4790);
pub const ZLIB: u8 = 2;

/// A chunk's x and z.
pub type Column = (i32, i32);

pub fn snbt(text: &str) -> Compound {
    snbt::parse(text).unwrap()
}

/// A hollow room of 7 x 5 x 7 with a missing corner column, a torch, a filled chest and a zombie.
pub fn room(version: DataVersion, corner: Pos) -> Scene {
    let mut blocks = Grid::filled(Pos::new(7, 5, 7), state("stone_bricks"));
    blocks.fill(blocks.bounds().grown(-1), BlockState::air());
    blocks.fill(Bounds::of_size(Pos::new(1, 5, 1)), BlockState::structure_void());
    blocks.set(Pos::new(1, 1, 1), state("torch"));
    blocks.set(Pos::new(5, 1, 5), state("chest[facing=north,type=single,waterlogged=false]"));
    let mut scene = scene_of(&blocks, version, corner);
    let count = if version.0 >= 3837 { "count: 3" } else { "Count: 3b" };
    let items = snbt(&format!(r#"{{Items: [{{Slot: 0b, id: "minecraft:diamond", {count}}}]}}"#));
    scene.block_entities.push(BlockEntity::new("chest", corner + Pos::new(5, 1, 5), items));
    let [x, y, z] = corner.corner();
    scene.entities.push(Entity::new("zombie", [x + 3.5, y + 1.0, z + 3.5], Compound::new()));
    scene.spawn = corner + Pos::new(2, 1, 2);
    scene
}

pub fn scene_of(blocks: &Grid<BlockState>, version: DataVersion, corner: Pos) -> Scene {
    let mut scene =
        Scene::empty(version, Bounds::new(corner, blocks.size), BlockState::structure_void());
    let tile = scene.blocks.add_tile(blocks).unwrap();
    scene.blocks.place(tile, corner);
    scene
}

/// A finished, lit chunk with stone from height 0 to 31, and tags that only a mod knows.
pub fn stone_chunk((x, z): Column, version: DataVersion) -> Compound {
    let section = |y: i32| {
        Value::Compound(snbt(&format!(
            r#"{{Y: {y}b, block_states: {{palette: [{{Name: "minecraft:stone"}}]}}, "mod:heat": 9,
                biomes: {{palette: ["minecraft:desert"]}}}}"#
        )))
    };
    let mut open_sky = snbt("{Y: 2b}");
    open_sky.set("SkyLight", Value::ByteArray(ByteArray::new(vec![-1; 2048])));
    let mut chunk = snbt(&format!(
        r#"{{DataVersion: {}, xPos: {x}, yPos: -4, zPos: {z}, Status: "minecraft:full", InhabitedTime: 77L, isLightOn: 1b,
            Heightmaps: {{WORLD_SURFACE: [L; 1L]}}, "mod:claims": {{owner: "é"}}}}"#,
        version.0
    ));
    chunk.set("sections", Value::List(vec![section(0), section(1), Value::Compound(open_sky)]));
    chunk
}

/// A world folder named `world` in a project.
pub struct Save {
    pub project: Project,
}

impl Save {
    pub fn empty() -> Save {
        Save { project: Project::new() }
    }

    /// A world with ordinary terrain, of which the chunks within `radius` of the origin are made.
    pub fn of_stone(version: DataVersion, radius: i32) -> Save {
        let save = Save::empty();
        save.write_level(&format!("{{DataVersion: {}}}", version.0));
        let columns = (-radius..radius).flat_map(|x| (-radius..radius).map(move |z| (x, z)));
        let folder =
            if version >= V26_1 { "dimensions/minecraft/overworld/region" } else { "region" };
        save.put_all(
            folder,
            columns.map(|column| (column, ZLIB, pack(ZLIB, &stone_chunk(column, version)))),
        );
        save
    }

    pub fn write_level(&self, data: &str) {
        self.project.write("world/level.dat", pack(1, &snbt(&format!("{{Data: {data}}}"))));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.project.path("world").join(name)
    }

    pub fn open(&self) -> World {
        World::open(&self.path("")).unwrap()
    }

    pub fn paste(&self, scene: &Scene, at: Pos) -> Result<Pasted, String> {
        world::paste(scene, &Paste { world: self.open(), at, dry_run: false }).map_err(text)
    }

    pub fn restore(&self, force: bool) -> Result<Restored, String> {
        world::restore(&self.open(), force).map_err(text)
    }

    pub fn block(&self, cell: Pos) -> String {
        self.open()
            .terrain(Bounds::new(cell, Pos::ONE))
            .unwrap()
            .blocks
            .at_index(0)
            .name()
            .to_owned()
    }

    /// Every file and folder.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path("")).into_iter().map(Result::unwrap);
        let name = |path: &Path| path.strip_prefix(self.path("")).unwrap().to_owned();
        entries
            .map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap_or_default()))
            .collect()
    }

    #[track_caller]
    pub fn assert_files_are(&self, expected: &BTreeMap<PathBuf, Vec<u8>>) {
        let files = self.files();
        let differing = files
            .keys()
            .chain(expected.keys())
            .filter(|name| files.get(*name) != expected.get(*name));
        assert_eq!(differing.collect::<Vec<_>>(), [] as [&PathBuf; 0]);
    }

    pub fn nbt(&self, name: &str) -> Compound {
        unpack(1, &fs::read(self.path(name)).unwrap())
    }

    fn region_path(&self, folder: &str, (x, z): Column) -> PathBuf {
        self.path(&format!("{folder}/r.{}.{}.mca", x >> 5, z >> 5))
    }

    /// A chunk's compression and bytes.
    pub fn stored(&self, folder: &str, column: Column) -> Option<(u8, Vec<u8>)> {
        let bytes = fs::read(self.region_path(folder, column)).ok()?;
        let word = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        let start = Some((word(slot(column)) >> 8) * 4096).filter(|start| *start != 0)?;
        assert!(
            word(start) + 4 <= (word(slot(column)) & 255) * 4096,
            "a chunk overruns its sectors"
        );
        Some(match bytes[start + 4] {
            inside @ ..128 => (inside, bytes[start + 5..start + 4 + word(start)].to_vec()),
            outside => (
                outside,
                fs::read(self.path(&format!("{folder}/c.{}.{}.mcc", column.0, column.1))).unwrap(),
            ),
        })
    }

    pub fn chunk(&self, folder: &str, column: Column) -> Compound {
        let (compression, packed) = self.stored(folder, column).expect("the chunk exists");
        unpack(compression & 127, &packed)
    }

    pub fn put(&self, folder: &str, column: Column, chunk: &Compound) {
        self.put_all(folder, [(column, ZLIB, pack(ZLIB, chunk))]);
    }

    pub fn edit(&self, folder: &str, column: Column, more: &str) {
        let mut chunk = self.chunk(folder, column);
        chunk.extend(snbt(more));
        self.put(folder, column, &chunk);
    }

    /// Appends chunks as Paper does, with no padding after the last.
    pub fn put_all(&self, folder: &str, chunks: impl IntoIterator<Item = (Column, u8, Vec<u8>)>) {
        let mut regions: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
        for (column, compression, packed) in chunks {
            let path = self.region_path(folder, column);
            let bytes = regions
                .entry(path)
                .or_insert_with_key(|path| fs::read(path).unwrap_or(vec![0; 8192]));
            bytes.extend(vec![0; bytes.len().next_multiple_of(4096) - bytes.len()]);
            let location = (bytes.len() / 4096) << 8 | (packed.len() + 5).div_ceil(4096);
            bytes[slot(column)..][..4].copy_from_slice(&(location as u32).to_be_bytes());
            bytes.extend(
                [&(packed.len() as u32 + 1).to_be_bytes()[..], &[compression], &packed].concat(),
            );
        }
        fs::create_dir_all(self.path(folder)).unwrap();
        regions.into_iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    }
}

fn slot((x, z): Column) -> usize {
    4 * ((x & 31) + 32 * (z & 31)) as usize
}

pub fn text(error: anyhow::Error) -> String {
    Diagnostics::from(error).to_string()
}

/// In one of the game's four compressions, by its number.
pub fn pack(compression: u8, root: &Compound) -> Vec<u8> {
    let plain = fastnbt::to_bytes(&Sorted(root)).unwrap();
    let mut packed = Vec::new();
    match compression {
        1 => GzEncoder::new(&mut packed, Compression::fast()).write_all(&plain).unwrap(),
        2 => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&plain).unwrap(),
        3 => packed = plain,
        _ => {
            for block in plain.chunks(3000).chain([&[][..]]) {
                let body =
                    if block.is_empty() { Vec::new() } else { lz4_flex::block::compress(block) };
                let checksum = xxhash_rust::xxh32::xxh32(block, 0x9747_b28c) & 0x0fff_ffff;
                let numbers =
                    [body.len() as u32, block.len() as u32, checksum].map(u32::to_le_bytes);
                packed.extend([&b"LZ4Block\x26"[..], numbers.as_flattened(), &body].concat());
            }
        }
    }
    packed
}

fn unpack(compression: u8, packed: &[u8]) -> Compound {
    let mut plain = Vec::new();
    match compression {
        1 => GzDecoder::new(packed).read_to_end(&mut plain).unwrap(),
        _ => ZlibDecoder::new(packed).read_to_end(&mut plain).unwrap(),
    };
    fastnbt::from_bytes(&plain).unwrap()
}

/// The compounds in a list.
pub fn records<'a>(parent: &'a Compound, key: &str) -> Vec<&'a Compound> {
    parent
        .list(key)
        .iter()
        .filter_map(|item| if let Value::Compound(it) = item { Some(it) } else { None })
        .collect()
}

/// The value at a path such as `Data/Version/Name`.
pub fn at<'a>(root: &'a Compound, path: &str) -> &'a Value {
    let (parents, key) = path.rsplit_once('/').unwrap_or(("", path));
    let parent = parents.split_terminator('/').try_fold(root, |parent, key| parent.compound(key));
    parent.and_then(|parent| parent.get(key)).unwrap_or_else(|| panic!("there is no {path}"))
}

pub fn has_light(chunk: &Compound) -> bool {
    let mut keys = records(chunk, "sections").into_iter().chain([chunk]).flat_map(Compound::keys);
    keys.any(|key| key.to_lowercase().contains("light"))
}

/// Bytes that no compression shrinks.
pub fn noise(length: usize) -> Value {
    let byte = |index: usize| xxhash_rust::xxh3::xxh3_64(&index.to_le_bytes()) as i8;
    Value::ByteArray(ByteArray::new((0..length).map(byte).collect()))
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, String>, phrases: &[&str]) {
    let message = outcome.unwrap_err();
    phrases
        .iter()
        .for_each(|phrase| assert!(message.contains(phrase), "no `{phrase}` in:\n{message}"));
}
