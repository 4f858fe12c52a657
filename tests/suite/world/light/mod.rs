//! The light that a paste or a restore leaves.

mod model;
mod played;
mod stored;

use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Compound, Fields, Value};
use dg::minecraft::{DataVersion, Grid};
use dg::seed::Seed;
use dg::world::{self, Paste};
use rand::RngExt;

use super::fixture::*;
use model::{BLOCKS, Model, Server, VANILLA_BLOCKS, columns};
use stored::Stored;

fn cuboid(min: [i32; 3], size: [i32; 3]) -> Bounds {
    Bounds::new(min.into(), size.into())
}

fn light_at(save: &Save, cell: Pos) -> [u8; 2] {
    Stored::read(save, "region", [(cell.x >> 4, cell.z >> 4)]).at(cell)
}

/// Changes every region, as a visit to another part of it would.
fn play_elsewhere(save: &Save) {
    [(9, 9), (-9, 9), (9, -9), (-9, -9)]
        .into_iter()
        .for_each(|far| save.put("region", far, &snbt("{house: 1}")));
}

/// Puts roofs, shafts and heaps of mixed blocks into a box.
fn scatter(model: &mut Model, area: Bounds, stream: &mut impl RngExt) {
    for _ in 0..8 {
        let mut corner = || {
            area.min + Pos::from_index(stream.random_range(0..area.size.cell_count()), area.size)
        };
        let mut part = Bounds::spanning(corner(), corner());
        part.size.y = part.size.y.min(stream.random_range(1..8));
        model.fill(part, BLOCKS[[0, 0, 1, 1, 2, 3, 7, 8][stream.random_range(0..8)]].0);
        let heap = Bounds::new(part.min, Pos::ONE * 4).intersection(area).unwrap();
        heap.cells()
            .for_each(|cell| model.set(cell, BLOCKS[stream.random_range(0..VANILLA_BLOCKS)].0));
    }
}

fn check_random_pastes(server: Server, seeds: std::ops::Range<i64>) {
    for seed in seeds {
        let mut stream = Seed::from(seed).stream("blocks");
        let mut before = if seed % 3 == 0 { Model::new(server) } else { Model::plain(server) };
        before.has_sky = seed % 5 != 4;
        before.unlit.extend(columns().filter(|_| seed % 2 == 1 && stream.random_ratio(1, 4)));
        scatter(&mut before, cuboid([-16, 0, -16], [48, 16, 48]), &mut stream);
        let save = before.save();

        let corner = [
            stream.random_range(-16..8),
            [0, 8, 30, 62][seed as usize % 4],
            stream.random_range(-16..8),
        ];
        let area = cuboid(corner, [24, 18, 24]);
        let mut after = before.clone();
        scatter(&mut after, area, &mut stream);
        after.paste(&save, area);
        after.assert_light_of(&save, &format!("paste {seed}"));
        assert_eq!(after.paste(&save, area).files, [""; 0], "{seed}");

        play_elsewhere(&save);
        save.restore(false).unwrap();
        before.assert_light_of(&save, &format!("restore {seed}"));
    }
}

#[test]
fn random_pastes_and_restores_agree_with_a_flood_fill_in_a_vanilla_world() {
    check_random_pastes(Server::Vanilla, 0..5);
}

#[test]
fn random_pastes_and_restores_agree_with_a_flood_fill_in_a_paper_world() {
    check_random_pastes(Server::Paper, 5..8);
}

#[test]
fn only_the_neighbours_that_a_torch_reaches_are_rewritten() {
    let mut model = Model::plain(Server::Vanilla);
    let save = model.save();
    let stored = || columns().map(|column| save.stored("region", column)).collect::<Vec<_>>();
    let before = stored();
    model.set(Pos::new(0, 10, 14), "torch");
    assert_eq!(model.paste(&save, cuboid([0, 10, 14], [1; 3])).relit_chunks, 3);
    let changed =
        columns().zip(before.into_iter().zip(stored())).filter(|(_, (old, new))| old != new);
    assert_eq!(
        changed.map(|(column, _)| column).collect::<Vec<_>>(),
        [(-1, 0), (0, 0), (-1, 1), (0, 1)]
    );
    assert_eq!(light_at(&save, Pos::new(-3, 11, 16)), [15, 8]);
}

#[test]
fn a_shaft_lets_the_sky_down_through_sections_that_are_not_pasted_into() {
    let mut model = Model::plain(Server::Vanilla);
    model.fill(cuboid([-16, 70, -16], [48, 1, 48]), "stone");
    let save = model.save();
    model.set(Pos::new(0, 70, 0), "glass");
    model.paste(&save, cuboid([0, 70, 0], [1; 3]));
    assert_eq!(light_at(&save, Pos::new(-2, 10, -1)), [12, 0]);
    model.assert_light_of(&save, "shaft");
}

#[test]
fn a_mods_lamp_goes_on_shining_and_a_mods_plant_casts_no_shadow() {
    let mut model = Model::plain(Server::Vanilla);
    model.set(Pos::new(-1, 10, 3), "mod:crystal");
    model.fill(cuboid([-3, 10, 5], [9, 1, 1]), "mod:fern");
    model.set(Pos::new(3, 10, 0), "torch");
    let before = model.clone();
    let save = model.save();
    let area = cuboid([0, 10, 0], [6, 4, 8]);
    model.fill(cuboid([0, 13, 0], [6, 1, 8]), "stone");
    model.fill(cuboid([0, 10, 0], [6, 3, 5]), "air");
    model.fill(cuboid([0, 10, 2], [1, 2, 3]), "stone");
    model.paste(&save, area);
    model.assert_light_of(&save, "paste");

    model.set(Pos::new(-1, 10, 3), "air");
    model.paste(&save, cuboid([-1, 10, 3], [1; 3]));
    model.assert_light_of(&save, "without the lamp");
    for _ in 0..2 {
        play_elsewhere(&save);
        save.restore(false).unwrap();
    }
    before.assert_light_of(&save, "restore");
}

#[test]
fn light_from_a_neighbour_that_cannot_be_read_stays() {
    let mut model = Model::plain(Server::Vanilla);
    model.set(Pos::new(17, 10, 8), "torch");
    model.set(Pos::new(14, 10, 8), "glowstone");
    let save = model.save();
    save.put_all("region", [((1, 0), ZLIB, vec![1, 2, 3])]);
    model.set(Pos::new(14, 10, 8), "glass");
    let pasted = model.paste(&save, cuboid([14, 10, 8], [1; 3]));
    assert!(pasted.warnings[0].to_string().contains("x 16, z 0"));
    assert!(light_at(&save, Pos::new(13, 10, 8))[1] <= 10, "the glowstone's light is gone");

    let save = model.save();
    save.put_all("region", [((1, 0), ZLIB, vec![1, 2, 3])]);
    model.set(Pos::new(14, 10, 8), "water[level=0]");
    model.paste(&save, cuboid([14, 10, 8], [1; 3]));
    assert_eq!([15, 13].map(|x| light_at(&save, Pos::new(x, 10, 8))[1]), [12, 10]);
}

#[test]
fn a_chunk_whose_light_is_damaged_is_pasted_into_and_left_for_the_game_to_light() {
    let save = Save::of_stone(V1_21_1, 2);
    save.edit("region", (0, 0), "{sections: [{Y: 0b, SkyLight: [B; 1b]}]}");
    let pasted = save.paste(&room(V1_21_1, Pos::ZERO), Pos::ONE).unwrap();
    assert!(pasted.warnings[0].message.contains("light of section 0"));
    assert!(!has_light(&save.chunk("region", (0, 0))) && save.block(Pos::ONE * 2) == "torch");
}

#[test]
fn a_chunk_made_in_a_void_holds_the_light_of_lit_neighbours_and_takes_none_away() {
    let mut model = Model::new(Server::Vanilla);
    model.set(Pos::new(-2, 20, 8), "glowstone");
    model.unlit.push((0, 0));
    let save = super::create::create(&room(V1_21_1, Pos::ONE * 200));
    model.save_chunks(&save, columns().filter(|column| *column != (0, 0)));
    model.fill(cuboid([0, 19, 4], [8, 1, 8]), "stone");
    model.set(Pos::new(6, 20, 8), "torch");
    model.paste(&save, cuboid([0, 19, 4], [8, 2, 8]));
    assert_eq!(light_at(&save, Pos::new(1, 20, 8))[1], 12);
    model.assert_light_of(&save, "void");
}

#[test]
fn a_world_that_no_game_has_opened_stays_unlit() {
    let save = super::create::create(&room(V1_21_1, Pos::ZERO));
    assert_eq!(save.paste(&room(V1_21_1, Pos::ZERO), Pos::new(12, 0, 0)).unwrap().relit_chunks, 0);
    assert!(!has_light(&save.chunk("region", (0, 0))) && !has_light(&save.chunk("region", (1, 0))));
}

#[test]
fn in_empty_chunks_the_dimension_and_the_version_tell_whether_there_is_a_sky() {
    for (version, name, folder, has_sky) in [
        (V1_21_1, "overworld", "region", true),
        (V1_21_1, "nether", "DIM-1/region", false),
        (V1_21_1, "end", "DIM1/region", false),
        (DataVersion(4554), "end", "DIM1/region", true),
    ] {
        let save = Save::of_stone(version, 0);
        save.put(
            folder,
            (0, 0),
            &snbt(&format!("{{DataVersion: {}, Status: full, isLightOn: 1b}}", version.0)),
        );
        let lamp = scene_of(&Grid::filled(Pos::ONE, state("glowstone")), version, Pos::ZERO);
        let world = save.open().in_dimension(name.parse().unwrap());
        world::paste(&lamp, &Paste { world, at: Pos::new(8, 0, 8), dry_run: false }).unwrap();
        let stored = Stored::read(&save, folder, [(0, 0)]);
        assert_eq!(
            stored.at(Pos::new(8, -1, 8)),
            [14 * u8::from(has_sky), 14],
            "{name} in {version}"
        );
    }
}

#[test]
fn a_restore_keeps_the_light_of_a_torch_that_a_player_has_put_beside_the_paste() {
    let mut before = Model::plain(Server::Vanilla);
    let save = before.save();
    let mut after = before.clone();
    let wall = cuboid([14, 10, 0], [1, 6, 16]);
    after.fill(wall, "glowstone");
    after.paste(&save, wall);
    for model in [&mut before, &mut after] {
        model.set(Pos::new(17, 10, 8), "torch");
    }
    after.save_chunks(&save, columns());
    save.restore(true).unwrap();
    before.assert_light_of(&save, "restore");
}

#[test]
fn undoing_a_paste_that_cleared_the_light_brings_the_light_back() {
    let mut model = Model::plain(Server::Vanilla);
    model.set(Pos::new(17, 10, 8), "torch");
    let save = model.save();
    let mut after = model.clone();
    after.set(Pos::new(0, 10, 0), "glowstone");
    after.paste(&save, cuboid([0, 10, 0], [1; 3]));
    // Earlier releases left the eight chunks around without light.
    for column in columns().filter(|column| *column != (0, 0)) {
        let mut chunk = save.chunk("region", column);
        let unlit = |mut record: Compound| {
            record.retain(|key, _| !key.contains("Light"));
            record
        };
        let sections =
            chunk.take_compounds("sections").into_iter().map(unlit).map(Value::Compound).collect();
        chunk.set("sections", Value::List(sections));
        save.put("region", column, &unlit(chunk));
    }
    save.restore(false).unwrap();
    model.assert_light_of(&save, "restore");
}
