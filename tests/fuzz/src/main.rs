//! Feeds libFuzzer's inputs to the decoder that `DG_FUZZ` names. Any input may be refused, and none
//! may panic.

#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};

use dg::diagnostic::Diagnostics;
use dg::files::source::Source;
use dg::formats::anvil::{
    self, Chunk, ChunkEditor, ChunkPos, LegacyChunk, Overlay, Region, RegionPos,
};
use dg::formats::{self, Stamp, litematic, sponge, structure};
use dg::geometry::Pos;
use dg::layout::Layout;
use dg::minecraft::snbt;
use dg::minecraft::{BlockState, DataVersion, Grid, Scene, Volume};
use dg::pack::{Location, Loot, Outside, Pack, Rooms, Target};
use dg::plan::SavedPlan;
use dg::simulate::{Request, invasion};
use dg::{assemble, batch, seed::Seed, shard::Shard, world};

/// Larger boxes only slow the search.
const MAX_CELLS: usize = 50_000;

static FOLDER: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("DG_FUZZ_FOLDER").expect("see `run`").into());
static TARGET: LazyLock<fn(&[u8]) -> Option<()>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    match env::var("DG_FUZZ").unwrap_or_default().as_str() {
        "room" => room,
        "manifest" => manifest,
        "region" => region,
        "chunk" => chunk,
        "plan" => plan,
        "cfg" => |bytes| onslaught("onslaught.cfg", bytes),
        "templates" => |bytes| onslaught("invasion/overworld.json", bytes),
        "snbt" => snbt,
        "strings" => strings,
        other => panic!("there is no target `{other}`"),
    }
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes).unwrap_or_default());

/// A Sponge, structure or Litematica file, from its bytes to every output.
fn room(bytes: &[u8]) -> Option<()> {
    let size = Some(formats::open(bytes).ok()?.volume.size())
        .filter(|size| size.cell_count() <= MAX_CELLS)?;
    let (x, y, z) = (size.x / 2, 1.min(size.y - 1), size.z / 2);
    let doors = format!(
        "doors: [{{pos: [0, {y}, {z}], facing: x-}}, {{pos: [{x}, {y}, {z}], facing: y+}}]"
    );
    load_room(bytes, doors.as_bytes())
}

fn manifest(bytes: &[u8]) -> Option<()> {
    load_room(
        &Source::Starter.read(Path::new("schematics/dungeon/antechamber.schem")).unwrap(),
        bytes,
    )
}

fn load_room(schematic: &[u8], manifest: &[u8]) -> Option<()> {
    let folder = FOLDER.join("rooms");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("a.schem"), schematic).unwrap();
    fs::write(folder.join("a.yml"), manifest).unwrap();
    let versions = [DataVersion::V1_18, DataVersion::V1_21_1, DataVersion::NEWEST];
    let target = Target { exactly: None, at_least: Some(versions[schematic.len() % 3]) };
    let mut faults = Diagnostics::default();
    let rooms = Rooms::load(Source::Disk, &folder, target, &mut faults);
    _ = faults.to_string();
    faults.into_warnings().ok()?;
    let (_, room) = rooms.iter().next()?;
    _ = (room.hull(), room.hazards(), room.door_faults(), room.spawn());
    let degrees = schematic.len() % 4 * 90;
    build(
        &format!(r#"{{"rooms": [{{"name": "a", "origin": [-5, 0, 3], "rotation": {degrees}}}]}}"#),
        &rooms,
    )
}

fn plan(bytes: &[u8]) -> Option<()> {
    static PACK: LazyLock<Pack> =
        LazyLock::new(|| Pack::load(&Location::starter(), &[], Target::default()).unwrap());
    build(str::from_utf8(bytes).ok()?, &PACK.rooms)
}

fn build(text: &str, rooms: &Rooms) -> Option<()> {
    let (saved, _) =
        SavedPlan::parse(Path::new("plan.json"), text).map_err(|fault| fault.to_string()).ok()?;
    let (layout, _) = Layout::open(&saved, rooms).ok()?;
    _ = (layout.obstacle(rooms), layout.warnings(rooms));
    let plan = layout.plan;
    SavedPlan::parse(Path::new("again.json"), &plan.to_json()).unwrap();
    let scene =
        assemble::scene(&plan, rooms, [Outside::Air, Outside::StructureVoid][text.len() % 2])
            .ok()?;
    (plan.bounds.size.cell_count() <= MAX_CELLS).then_some(())?;
    let (stamp, mut file) = (Stamp::default(), Vec::new());
    if sponge::write(&scene, sponge::Version::V3, &stamp, &mut file).is_ok() {
        assert_eq!(formats::open(&file).unwrap().volume.size(), plan.bounds.size);
    }
    _ = (
        litematic::write(&scene, &stamp, &mut io::sink()),
        structure::write(&scene, &stamp, &mut io::sink()),
    );
    let folder = FOLDER.join("world");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    world::create(&scene, &plan.world, &stamp, &folder).ok()
}

fn region(bytes: &[u8]) -> Option<()> {
    let mut region = Region::new(bytes.to_vec());
    for pos in Vec::from_iter(region.listed(RegionPos { x: 0, z: 0 }).take(8)) {
        if let Ok(Some(stored)) = region.get(pos) {
            _ = stored.unpack(|| Ok(bytes.to_vec())).map(|plain| Chunk::read(&plain, pos).is_ok());
        }
        _ = region.put(pos, &bytes[..bytes.len() / 2]);
        region.get(pos).unwrap();
    }
    None
}

/// The uncompressed NBT of a chunk of any kind and version, which is read and then pasted into.
fn chunk(bytes: &[u8]) -> Option<()> {
    static SCENE: LazyLock<Scene> = LazyLock::new(|| {
        let blocks = Grid::filled(Pos::new(3, 40, 3), BlockState::parse("oak_stairs").unwrap());
        Scene::of_volume(&Volume::of_blocks(blocks, DataVersion::V1_18)).unwrap()
    });
    let (pos, overlay) = (ChunkPos { x: 0, z: 0 }, Overlay::new(&SCENE, Pos::new(2, -20, 2)));
    let (slice, mut editor) = (overlay.whole(), ChunkEditor::new(&overlay));
    let cover = overlay.cover(pos, &slice);
    _ = (
        LegacyChunk::read(bytes),
        anvil::entities_of(bytes),
        anvil::encode_unlit(&mut editor.encoder, bytes),
    );
    _ = (
        editor.entities(Some(bytes), pos, &slice, SCENE.version),
        editor.points_of_interest(bytes, &cover),
    );
    let chunk = Chunk::read(bytes, pos).ok()?;
    _ = (chunk.is_generated(), chunk.levels(Some(-4..=19)), chunk.block_entities());
    chunk.sections(-4..=19).iter().flatten().for_each(|section| _ = section.cells());
    editor.blocks(&chunk, &cover, &slice).ok()?;
    Chunk::read(editor.encoder.plain(), pos).unwrap().sections(-2..=1).unwrap();
    None
}

fn onslaught(file: &str, bytes: &[u8]) -> Option<()> {
    let folder = FOLDER.join("invasion");
    fs::write(folder.join(file), bytes).unwrap();
    _ = invasion::check(&Request::new(Some(&folder), "invasion")).to_string();
    None
}

fn snbt(bytes: &[u8]) -> Option<()> {
    let typed = snbt::parse(str::from_utf8(bytes).ok()?).ok()?;
    for version in [DataVersion::V1_14, DataVersion::V1_21_1, DataVersion::NEWEST] {
        _ = dg::minecraft::Mob::new("zombie", typed.clone()).to_entity(Default::default(), version);
    }
    None
}

/// What people type as one value.
fn strings(bytes: &[u8]) -> Option<()> {
    let text = str::from_utf8(bytes).ok()?;
    _ = (
        Loot::parse(text, DataVersion::NEWEST),
        text.parse::<batch::Filter>(),
        text.parse::<Shard>(),
    );
    _ = (
        text.parse::<DataVersion>(),
        text.parse::<world::Dimension>(),
        text.parse::<invasion::Stand>(),
    );
    _ = (
        BlockState::parse(text),
        Stamp::find(bytes),
        text.parse::<Seed>().map(|seed| seed.stream("fuzz")),
    );
    _ = batch::Seeds::parse_range(text);
    let pack = Pack::load(&Location::starter(), &[text.parse().ok()?], Target::default());
    _ = pack.map_err(|faults| faults.to_string());
    None
}
