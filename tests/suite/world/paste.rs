use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Compound, Fields, Value, int_array};
use dg::minecraft::{BlockEntity, DataVersion, Entity, Grid};
use dg::world::{self, Paste};

use super::create::{assert_holds, create, speckled};
use super::fixture::*;

/// Where scenes are built, which is never where they are pasted.
const HOME: Pos = Pos::new(100, 64, -300);
/// From here a room lies in four regions and two sections.
const ACROSS: Pos = Pos::new(-3, 14, -3);
/// From here it lies in the chunk at the origin.
const WITHIN: Pos = Pos::new(0, 4, 0);

#[test]
fn the_inside_is_hollowed_out_and_the_ground_around_stays() {
    for version in [V1_19_3, V1_21_1, V26_1] {
        let save = Save::of_stone(version, 2);
        let pasted = save.paste(&room(version, HOME), ACROSS).unwrap();
        let block = |x, y, z| save.block(ACROSS + Pos::new(x, y, z));
        assert_eq!(
            [block(3, 2, 3), block(1, 1, 1), block(6, 4, 6)],
            ["air", "torch", "stone_bricks"]
        );
        assert_eq!([block(0, 2, 0), block(7, 2, 3), block(3, 5, 3)], ["stone"; 3]);
        assert_eq!(
            (pasted.tally.blocks, pasted.chunks, pasted.relit_chunks),
            (7 * 5 * 7 - 5, 4, 0)
        );
        assert_eq!(pasted.spawn, ACROSS + Pos::new(2, 1, 2));
        let volume = save.open().volume(pasted.bounds).unwrap();
        assert_eq!(
            (volume.block_entities[0].pos, volume.entities[0].pos),
            (Pos::new(5, 1, 5), [3.5, 1.0, 3.5])
        );
    }
}

#[test]
fn a_paste_over_a_paste_merges_their_palettes() {
    let save = Save::of_stone(V1_21_1, 2);
    let under = speckled(Pos::ONE * 20, 700, 1);
    let over = speckled(Pos::ONE * 5, 3, 2);
    save.paste(&scene_of(&under, V1_21_1, HOME), ACROSS).unwrap();
    save.paste(&scene_of(&over, V1_21_1, HOME), ACROSS).unwrap();
    let mut both = under;
    over.bounds().cells().for_each(|cell| both.set(cell, over.get(cell).unwrap().clone()));
    assert_holds(&save, ACROSS, &both);
}

#[test]
fn a_buried_room_is_lit_and_the_chunks_around_it_keep_their_bytes() {
    let save = Save::of_stone(V1_21_1, 3);
    let columns = || (-3..3).flat_map(|x| (-3..3).map(move |z| (x, z)));
    let before: Vec<_> = columns().map(|column| save.stored("region", column)).collect();
    save.paste(&room(V1_21_1, HOME), WITHIN).unwrap();
    for (column, before) in columns().zip(before) {
        let chunk = save.chunk("region", column);
        assert_eq!(chunk.int("isLightOn"), Some(1), "{column:?}");
        assert_eq!(save.stored("region", column) == before, column != (0, 0));
        assert_eq!(chunk.contains_key("Heightmaps"), column != (0, 0));
    }
}

#[test]
fn unknown_tags_and_biomes_stay() {
    let save = Save::of_stone(V1_21_1, 2);
    save.paste(&room(V1_21_1, HOME), WITHIN).unwrap();
    for column in [(0, 0), (1, 0)] {
        let old = stone_chunk(column, V1_21_1);
        let new = save.chunk("region", column);
        assert!(
            ["mod:claims", "InhabitedTime", "yPos", "Status"]
                .iter()
                .all(|key| old[*key] == new[*key])
        );
        let sections = records(&old, "sections").into_iter().zip(records(&new, "sections")).take(2);
        assert_eq!(
            sections
                .filter(|(old, new)| ["mod:heat", "biomes"].iter().all(|it| old[*it] == new[*it]))
                .count(),
            2
        );
    }
}

#[test]
fn a_rooms_biome_replaces_only_the_cubes_that_it_covers() {
    let save = Save::of_stone(V1_21_1, 2);
    let mut scene = room(V1_21_1, HOME);
    let tile =
        scene.biomes.add_tile(&Grid::filled(Pos::new(4, 4, 4), "minecraft:swamp".into())).unwrap();
    scene.biomes.place(tile, HOME);
    for x in [4, 8] {
        save.paste(&scene, Pos::new(x, 0, 0)).unwrap();
    }
    let expected = snbt(r#"{palette: ["minecraft:desert", "minecraft:swamp"], data: [L; 6L]}"#);
    assert_eq!(
        records(&save.chunk("region", (0, 0)), "sections")[0].compound("biomes"),
        Some(&expected)
    );
}

#[test]
fn covered_block_entities_ticks_and_points_of_interest_go_and_others_stay() {
    let save = Save::of_stone(V1_21_1, 2);
    let both = "[{x: 2, y: 6, z: 2, id: covered}, {x: 0, y: 6, z: 0, id: spared}]";
    let updates = "PostProcessing: [[610s], [], [], [], [610s, 96s]]";
    save.edit(
        "region",
        (0, 0),
        &format!("{{block_entities: {both}, block_ticks: {both}, fluid_ticks: {both}, {updates}}}"),
    );
    let points = |list: &str, valid: u8| {
        snbt(&format!(
            r#"{{Sections: {{"0": {{Valid: {valid}b, Records: [{list}]}}, "1": {{Valid: 1b, Records: []}}}}}}"#
        ))
    };
    save.put(
        "poi",
        (0, 0),
        &points("{pos: [I; 2, 6, 2]}, {pos: [I; 0, 6, 0], free_tickets: 0}", 1),
    );

    assert_eq!(save.paste(&room(V1_21_1, HOME), WITHIN).unwrap().tally.block_entities_removed, 1);
    let chunk = save.chunk("region", (0, 0));
    let ids = |key| {
        records(&chunk, key).into_iter().filter_map(|record| record.text("id")).collect::<Vec<_>>()
    };
    assert_eq!(ids("block_entities"), ["spared", "minecraft:chest"]);
    assert_eq!([ids("block_ticks"), ids("fluid_ticks")], [["spared"]; 2]);
    assert_eq!(chunk["PostProcessing"], snbt("{it: [[610s], [], [], [], [96s]]}")["it"]);
    assert_eq!(save.chunk("poi", (0, 0)), points("{pos: [I; 0, 6, 0], free_tickets: 0}", 0));
}

#[test]
fn entities_that_are_there_stay_and_a_second_run_adds_nothing() {
    let save = Save::of_stone(V1_21_1, 2);
    save.put(
        "entities",
        (0, 0),
        &snbt("{DataVersion: 3955, Position: [I; 0, 0], Entities: [{id: wolf}]}"),
    );
    save.paste(&room(V1_21_1, HOME), WITHIN).unwrap();
    let chunk = save.chunk("entities", (0, 0));
    let ids: Vec<_> =
        records(&chunk, "Entities").into_iter().filter_map(|entity| entity.text("id")).collect();
    assert_eq!(ids, ["wolf", "minecraft:zombie"]);
    let once = save.files();
    assert_eq!(save.paste(&room(V1_21_1, HOME), WITHIN).unwrap().backup, None);
    save.assert_files_are(&once);
}

#[test]
fn positions_inside_data_move_with_the_dungeon() {
    let save = Save::of_stone(V1_21_1, 2);
    let mut scene = room(V1_21_1, HOME);
    let cell = Pos::new(5, 2, 1);
    let mut frame = Compound::new();
    frame.set_cell_at(["TileX", "TileY", "TileZ"], HOME + cell);
    scene.entities = vec![Entity::new("item_frame", (HOME + cell).corner(), frame)];
    scene.block_entities[0].edit(|data| data.set("flower_pos", int_array(HOME + cell)));
    save.paste(&scene, WITHIN).unwrap();
    assert_eq!(records(&save.chunk("entities", (0, 0)), "Entities")[0].int("TileY"), Some(6));
    assert_eq!(
        records(&save.chunk("region", (0, 0)), "block_entities")[0].cell("flower_pos"),
        Some(WITHIN + cell)
    );
}

#[test]
fn all_four_compressions_are_read_and_unpadded_regions_come_out_padded() {
    let save = Save::of_stone(V1_21_1, 2);
    let columns = [(0, 0), (-1, 0), (0, -1), (-1, -1)].into_iter().zip(1..);
    save.put_all(
        "region",
        columns.map(|(column, kind)| (column, kind, pack(kind, &stone_chunk(column, V1_21_1)))),
    );
    let pasted = save.paste(&room(V1_21_1, HOME), ACROSS).unwrap();
    assert_eq!((pasted.tally.blocks, save.block(Pos::new(-9, 3, -9)).as_str()), (240, "stone"));
    assert!(
        pasted.files.iter().all(|file| save
            .path(file)
            .metadata()
            .unwrap()
            .len()
            .is_multiple_of(4096))
    );
}

#[test]
fn each_chunk_gets_the_spelling_of_its_own_version() {
    let save = Save::of_stone(V1_21_1, 2);
    save.put("region", (0, 0), &stone_chunk((0, 0), V1_19_3));
    let mut scene = scene_of(&Grid::filled(Pos::new(2, 1, 1), state("short_grass")), V26_1, HOME);
    let items = snbt(r#"{Items: [{Slot: 0b, id: "minecraft:diamond", count: 3}]}"#);
    scene
        .block_entities
        .extend([0, 1].map(|x| BlockEntity::new("chest", HOME + Pos::new(x, 0, 0), items.clone())));
    save.paste(&scene, Pos::new(-1, 5, 0)).unwrap();
    for (x, version, block, count) in
        [(-1, V1_21_1, "short_grass", "count"), (0, V1_19_3, "grass", "Count")]
    {
        let chunk = save.chunk("region", (x, 0));
        assert_eq!(
            (chunk.int("DataVersion"), save.block(Pos::new(x, 5, 0)).as_str()),
            (Some(version.0), block)
        );
        assert_eq!(records(records(&chunk, "block_entities")[0], "Items")[0].int(count), Some(3));
    }
}

#[test]
fn a_26_3_palette_of_bare_ids_is_read() {
    let save = Save::of_stone(DataVersion::NEWEST, 1);
    let section = r#"{sections: [{Y: 0b, block_states: {palette: ["minecraft:oak_log"]}}]}"#;
    save.edit("dimensions/minecraft/overworld/region", (0, 0), section);
    save.paste(&room(V26_1, HOME), WITHIN).unwrap();
    assert_eq!([save.block(Pos::ZERO), save.block(WITHIN + Pos::ONE)], ["oak_log", "torch"]);
}

#[test]
fn every_refusal_leaves_the_world_as_it_was() {
    let save = Save::of_stone(V1_21_1, 2);
    save.edit("region", (1, 0), r#"{Status: "minecraft:carvers"}"#);
    save.put("region", (1, 1), &snbt("{DataVersion: 2586, Level: {}}"));
    save.edit("region", (0, 1), "{DataVersion: 9000}");
    save.put_all("region", [((-2, 1), ZLIB, vec![1, 2, 3])]);
    let before = save.files();
    let plain = room(V1_21_1, HOME);
    let too_new = scene_of(&Grid::filled(Pos::ONE, state("pale_oak_planks")), V26_1, HOME);
    for (scene, at, phrases) in [
        (
            &plain,
            [-35, 4, -9],
            &["not generated yet in 1 of the dungeon's 2 chunks", "x -48, z -16"][..],
        ),
        (&plain, [12, 4, -3], &["not generated", "x 16, z 0"]),
        (&plain, [20, 4, 20], &["before Minecraft 1.18", "r.0.0.mca"]),
        (&plain, [2, 4, 20], &["data version 9000"]),
        (&plain, [-30, 4, 20], &["damaged", "r.-1.0.mca"]),
        (&plain, [0, 316, 0], &["heights 316 to 320", "from -64 to 315"]),
        (&plain, [0, i32::MAX, 0], &["no world reaches"]),
        (&plain, [i32::MIN, 0, 0], &["world border"]),
        (&too_new, [1, 2, 3], &["pale_oak_planks", "1.21.1", "(1, 2, 3)"]),
    ] {
        assert_refused(save.paste(scene, at.into()), phrases);
        save.assert_files_are(&before);
    }
}

#[test]
fn a_chunk_that_only_the_background_reaches_need_not_exist() {
    let mut blocks = Grid::filled(Pos::new(40, 1, 1), state("structure_void"));
    blocks.set(Pos::ZERO, state("glass"));
    assert_eq!(
        Save::of_stone(V1_21_1, 1).paste(&scene_of(&blocks, V1_21_1, HOME), WITHIN).unwrap().chunks,
        1
    );
}

#[test]
fn old_and_damaged_neighbours_do_not_stop_a_paste() {
    let save = Save::of_stone(V1_21_1, 2);
    let old = snbt("{Level: {isLightOn: 1b, Sections: [{Y: 0b, Palette: [], SkyLight: [B; 1b]}]}}");
    save.put("region", (1, 0), &old);
    save.put_all("region", [((1, 1), ZLIB, vec![1, 2, 3])]);
    assert!(
        save.paste(&room(V1_21_1, HOME), WITHIN).unwrap().warnings[0]
            .to_string()
            .contains("x 16, z 16")
    );
    assert_eq!(save.chunk("region", (1, 0)), old);
    assert_eq!(save.stored("region", (1, 1)), Some((ZLIB, vec![1, 2, 3])));
}

#[test]
fn a_void_world_gets_the_chunks_that_it_lacks() {
    for (version, folder) in [(V1_19_3, "region"), (V26_1, "dimensions/minecraft/overworld/region")]
    {
        let save = create(&room(version, Pos::ZERO));
        save.put(
            folder,
            (-1, -1),
            &snbt(&format!(r#"{{DataVersion: {}, Status: "biomes"}}"#, version.0)),
        );
        assert_eq!(save.paste(&room(V1_21_1, HOME), ACROSS).unwrap().chunks, 4);
        assert_eq!([save.block(Pos::ONE), save.block(ACROSS + Pos::ONE)], ["torch"; 2]);
        let made = save.chunk(folder, (-1, 0));
        assert_eq!((made.int("DataVersion"), made.list("sections").len()), (Some(version.0), 24));
        assert_eq!(
            at(records(&made, "sections")[0], "biomes/palette"),
            &Value::List(vec!["minecraft:the_void".into()])
        );
    }
}

#[test]
fn a_flat_world_with_ground_is_not_a_void() {
    let save = Save::empty();
    let generator = r#"{type: "minecraft:flat", settings: {layers: [{block: "minecraft:bedrock", height: 1}]}}"#;
    let dimensions = format!(
        r#"{{"minecraft:overworld": {{type: "minecraft:overworld", generator: {generator}}}}}"#
    );
    save.write_level(&format!(
        "{{DataVersion: 3955, WorldGenSettings: {{dimensions: {dimensions}}}}}"
    ));
    assert_refused(save.paste(&room(V1_21_1, HOME), WITHIN), &["not generated"]);
}

#[test]
fn each_dimension_has_its_own_folder_and_heights() {
    for (version, name, folder) in [
        (V1_21_1, "nether", "DIM-1/region"),
        (V1_21_1, "mod:deep/mines", "dimensions/mod/deep/mines/region"),
        (V26_1, "the_end", "dimensions/minecraft/the_end/region"),
    ] {
        let save = Save::of_stone(version, 1);
        let world = save.open().in_dimension(name.parse().unwrap());
        let paste = |at| {
            world::paste(&room(version, HOME), &Paste { world: world.clone(), at, dry_run: false })
        };
        assert_refused(paste(WITHIN).map_err(text), &["nobody has been"]);
        save.put(folder, (0, 0), &stone_chunk((0, 0), version));
        save.edit(folder, (0, 0), "{yPos: 0}");
        let before = save.files();
        assert_refused(paste(Pos::new(0, -1, 0)).map_err(text), &["has 0 to"]);
        assert_eq!(paste(WITHIN).unwrap().files[0], format!("{folder}/r.0.0.mca"));
        assert_eq!(world.volume(Bounds::new(WITHIN, Pos::ONE * 7)).unwrap().entities.len(), 1);
        save.restore(false).unwrap();
        save.assert_files_are(&before);
    }
}

#[test]
fn a_dry_run_reports_what_a_real_one_does_and_writes_nothing() {
    let save = Save::of_stone(V1_21_1, 2);
    let scene = room(V1_21_1, HOME);
    let before = save.files();
    let at = Pos::new(2, 50, 2);
    let planned = world::paste(&scene, &Paste { world: save.open(), at, dry_run: true }).unwrap();
    save.assert_files_are(&before);
    let done = save.paste(&scene, at).unwrap();
    assert_eq!((planned.tally, planned.files, planned.backup), (done.tally, done.files, None));
    assert_eq!((planned.chunks, planned.relit_chunks, done.relit_chunks), (done.chunks, 8, 8));
}

#[cfg(unix)]
#[test]
fn regions_keep_their_permissions_and_links() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let save = Save::of_stone(V1_21_1, 1);
    let link = save.path("region/r.0.0.mca");
    let real = save.project.path("elsewhere.mca");
    fs::rename(&link, &real).unwrap();
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o660)).unwrap();
    save.paste(&room(V1_21_1, HOME), WITHIN).unwrap();
    assert!(link.is_symlink() && save.block(WITHIN + Pos::ONE) == "torch");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o660);
}
