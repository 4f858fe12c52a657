//! Sponge files as other tools write them, and round trips through our own writer.

use dg::formats::{self, Stamp, sponge};
use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Fields};
use dg::minecraft::snbt;
use dg::minecraft::{DataVersion, Grid, Scene, Volume};
use dg::seed::Seed;
use rand::RngExt;

use crate::support::{Room, gunzip, gzip, state};

const SIZE: &str = "Width: 2s, Height: 1s, Length: 1s";
const BLOCKS: &str =
    "Palette: {\"minecraft:stone\": 0, \"minecraft:chest\": 1}, BlockData: [B; 0b, 1b]";

fn file(snbt: &str) -> Vec<u8> {
    fastnbt::to_bytes::<Compound>(&snbt::parse(&format!("{{{snbt}}}")).unwrap()).unwrap()
}

#[test]
fn the_oddities_of_other_writers_all_open() {
    let v3 = "Blocks: {Palette: {stone: 0, chest: 1}, Data: [B; 0b, 1b], BlockEntities: [{Id: chest, Pos: [I; 1, 0, 0], Lock: key}]}";
    for snbt in [
        format!("Version: 1, {SIZE}, {BLOCKS}, TileEntities: [{{Id: chest, Pos: [I; 1, 0, 0], Lock: key}}]"),
        format!("{SIZE}, PaletteMax: 9, {BLOCKS}, BlockEntities: [{{id: chest, x: 1, y: 0, z: 0, Lock: key}}]"),
        "Width: 2, Height: 1, Length: 1, Palette: {stone: 3, chest: 200}, BlockData: [B; 3b, -56b, 1b], \
         BlockEntities: [{Pos: [I; 1, 0, 0], Lock: key}, {Id: sign}]"
            .to_owned(),
        format!("Version: 3, DataVersion: 3955, {SIZE}, {v3}"),
        format!("Schematic: {{Version: 3, {SIZE}, {}}}", v3.replace("Lock: key", "Data: {Lock: key}")),
    ] {
        for bytes in [file(&snbt), gzip(&file(&snbt))] {
            let volume = formats::open(&bytes).unwrap_or_else(|fault| panic!("{snbt}: {fault}")).volume;
            assert_eq!([0, 1].map(|index| volume.blocks.at_index(index).id()), ["minecraft:stone", "minecraft:chest"]);
            let [chest] = &volume.block_entities[..] else { panic!("{snbt}") };
            assert_eq!(
                (chest.id.as_str(), chest.pos, chest.data.text("Lock")),
                ("minecraft:chest", Pos::new(1, 0, 0), Some("key"))
            );
        }
    }
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    for (snbt, cause) in [
        (format!("{SIZE}, Blocks: [B; 1b, 1b], Data: [B; 0b, 0b]"), "MCEdit"),
        (format!("{SIZE}, BlockData: [B; 1b, 1b]"), "no palette"),
        (format!("{SIZE}, Palette: {{stone: 0}}"), "no block data"),
        (format!("{SIZE}, Palette: {{stone: 0}}, BlockData: [B; 0b, 5b]"), "lacks the id 5"),
        (format!("Width: 30000s, Height: 30000s, Length: 30000s, {BLOCKS}"), "past the limit"),
    ] {
        let fault = formats::open(&file(&snbt)).unwrap_err();
        assert!(fault.message.contains(cause) && !fault.help.is_empty(), "{fault}");
    }
}

#[test]
fn a_version_that_is_missing_or_too_old_for_the_blocks_is_settled_with_a_warning() {
    for stated in ["", "DataVersion: 1631,"] {
        let opened = formats::open(&file(&format!(
            "{stated} {SIZE}, {}",
            BLOCKS.replace("stone", "deepslate")
        )))
        .unwrap();
        assert_eq!((opened.volume.version, opened.warnings.len()), (DataVersion(2724), 1));
    }
}

#[test]
fn an_offset_moves_no_entity_in_either_version() {
    let v2 = format!(
        "Version: 2, {SIZE}, {BLOCKS}, Offset: [I; 100, 60, -40], Metadata: {{WEOffsetX: -3}}, \
                      Entities: [{{Id: armor_stand, Pos: [100.5d, 60.0d, -39.5d]}}]"
    );
    let v3 = format!(
        "Version: 3, {SIZE}, Blocks: {{{}}}, Offset: [I; -3, 0, 0], \
                      Entities: [{{Id: armor_stand, Pos: [0.5d, 0.0d, 0.5d], Data: {{}}}}]",
        BLOCKS.replace("BlockData", "Data")
    );
    let [v2, v3] = [v2, v3].map(|snbt| formats::open(&file(&snbt)).unwrap().volume);
    assert_eq!((v2.entities[0].pos, &v2), ([0.5, 0.0, 0.5], &v3));
}

#[test]
fn random_volumes_come_back_from_both_versions() {
    let mut stream = Seed::from(1).stream("volumes");
    for round in 0..40 {
        let size = Pos::new(
            stream.random_range(1..300),
            stream.random_range(1..12),
            stream.random_range(1..120),
        );
        let states = [2, 100, 300, 20_000][round % 4];
        let mut blocks = Grid {
            size,
            palette: (0..states).map(|id| state(&format!("mod:b{id}"))).collect(),
            cells: Vec::new(),
        };
        while blocks.cells.len() < size.cell_count() {
            let run = 1 << stream.random_range(0..if round % 3 == 0 { 3 } else { 14 });
            blocks.cells.resize(
                size.cell_count().min(blocks.cells.len() + stream.random_range(1..=run)),
                stream.random_range(0..states),
            );
        }
        blocks.compact();
        let mut volume = Volume::of_blocks(blocks, DataVersion::V1_21_1);
        volume.biomes = (round % 5 == 0).then(|| Grid::filled(size, "minecraft:desert".into()));
        let mut bytes = Vec::new();
        let version = if round % 2 == 0 { sponge::Version::V2 } else { sponge::Version::V3 };
        sponge::write(&Scene::of_volume(&volume).unwrap(), version, &Stamp::default(), &mut bytes)
            .unwrap();
        assert!(formats::open(&bytes).unwrap().volume == volume, "round {round}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_scrambled_one_never_panics() {
    let room = Room::cell("x-").block_with([1, 1, 1], "chest", "{Items: []}").entity(
        "painting",
        [2.5, 2.5, 1.0],
        "{facing: 0b}",
    );
    let plain = gunzip(&room.to_bytes(sponge::Version::V3));
    let mut stream = Seed::from(2).stream("damage");
    assert!((0..plain.len()).all(|length| formats::open(&plain[..length]).is_err()));
    let opened = (0..3000).filter(|_| {
        let mut bytes = plain.clone();
        (0..2).for_each(|_| bytes[stream.random_range(0..plain.len())] = stream.random());
        formats::open(&bytes).is_ok()
    });
    assert!((1..3000).contains(&opened.count()));
}

#[test]
fn a_schematic_tells_where_its_player_stands() {
    let project = crate::support::Project::grid_pack("");
    for version in [2, 3] {
        project
            .dg(&format!("build pack --seed 1 --sponge {version} -o a.schem -o plan.json"))
            .succeeds();
        let plan: dg::plan::SavedPlan = serde_json::from_value(project.json("plan.json")).unwrap();
        let player = dg::formats::open(&project.read("a.schem")).unwrap().player;
        assert_eq!(player, Some(plan.spawn.unwrap() - plan.bounds.min));
    }
}
