use std::fs;

use dg::geometry::Pos;
use dg::minecraft::nbt::Fields;

use super::fixture::*;

const ACROSS: Pos = Pos::new(-3, 14, -3);
const TORCH: Pos = Pos::new(-2, 15, -2);

fn paste_room(save: &Save, at: Pos) {
    save.paste(&room(V1_21_1, Pos::ZERO), at).unwrap();
}

#[test]
fn pastes_are_undone_in_turn_byte_for_byte() {
    let save = Save::of_stone(V1_21_1, 2);
    let original = save.files();
    paste_room(&save, ACROSS);
    let after_first = save.files();
    paste_room(&save, ACROSS + Pos::ONE);
    assert!(save.restore(false).unwrap().has_earlier);
    save.assert_files_are(&after_first);
    assert_eq!(save.restore(false).unwrap().bounds.min, ACROSS);
    save.assert_files_are(&original);
    assert_refused(save.restore(false), &["no paste to undo"]);
}

#[test]
fn what_was_built_elsewhere_in_the_region_since_stays() {
    let save = Save::of_stone(V1_21_1, 3);
    paste_room(&save, ACROSS);
    save.edit("region", (-3, -3), "{house: 1}");
    save.edit("region", (-2, -1), "{house: 2}");
    save.put("entities", (2, 2), &snbt("{Entities: [{id: wolf}]}"));
    assert_eq!(save.restore(false).unwrap().played_chunks, 0);
    assert_eq!(save.chunk("region", (-1, -1)), stone_chunk((-1, -1), V1_21_1));
    assert_eq!(
        [(-3, -3), (-2, -1)].map(|column| save.chunk("region", column).int("house")),
        [Some(1), Some(2)]
    );
    assert_eq!(
        [(0, 0), (2, 2)].map(|column| save.stored("entities", column).is_some()),
        [false, true]
    );
}

#[test]
fn played_chunks_are_overwritten_only_by_force_and_then_kept() {
    let save = Save::of_stone(V1_21_1, 2);
    paste_room(&save, ACROSS);
    save.edit("region", (-1, -1), "{house: 1}");
    let played = save.files();
    assert_refused(save.restore(false), &["1 chunk of the last paste", "x -16, z -16", "--force"]);
    save.assert_files_are(&played);

    assert_eq!(
        save.restore(true).unwrap().played_copy,
        Some(save.path("dg-backups/1-undone/played"))
    );
    assert_eq!(save.block(TORCH), "stone");
    assert_eq!(save.chunk("dg-backups/1-undone/played/region", (-1, -1)).int("house"), Some(1));
    assert_refused(save.restore(true), &["no paste to undo"]);
    assert_eq!(
        save.paste(&room(V1_21_1, Pos::ZERO), ACROSS).unwrap().backup.unwrap(),
        "dg-backups/2"
    );
}

#[test]
fn a_paste_is_undone_after_26_1_has_moved_the_regions() {
    let save = Save::of_stone(V1_21_1, 1);
    paste_room(&save, ACROSS);
    save.write_level("{DataVersion: 4790}");
    fs::create_dir_all(save.path("dimensions/minecraft/overworld")).unwrap();
    fs::rename(save.path("region"), save.path("dimensions/minecraft/overworld/region")).unwrap();
    assert_eq!(save.block(TORCH), "torch");
    save.restore(false).unwrap();
    assert_eq!(save.block(TORCH), "stone");
}

#[test]
fn oversized_chunks_come_and_go_with_their_files() {
    let save = Save::of_stone(V1_21_1, 1);
    let mut heavy = room(V1_21_1, Pos::ZERO);
    let original = save.files();
    let file = save.path("region/c.0.0.mcc");
    heavy.block_entities[0].edit(|data| data.set("blob", noise(1_100_000)));
    save.paste(&heavy, Pos::ZERO).unwrap();
    let with_file = save.files();
    paste_room(&save, Pos::ZERO);
    assert!(!file.exists());
    save.restore(false).unwrap();
    assert!(file.exists());
    save.assert_files_are(&with_file);
    save.restore(false).unwrap();
    save.assert_files_are(&original);
}

#[test]
fn a_damaged_backup_is_not_put_into_the_world() {
    for (file, content, phrase) in [
        ("region/r.0.0.mca", "", "has changed"),
        ("paste.json", "{", "is damaged"),
        ("paste.json", r#"{"format": 2}"#, "a newer `dg`"),
    ] {
        let save = Save::of_stone(V1_21_1, 1);
        paste_room(&save, ACROSS);
        fs::write(save.path("dg-backups/1").join(file), content).unwrap();
        let before = save.files();
        assert_refused(save.restore(true), &[phrase]);
        save.assert_files_are(&before);
    }
}

/// Pastes, then leaves the world as a kill would once `replaced` of the files had taken their
/// names.
fn interrupt(save: &Save, replaced: usize) {
    let original = save.files();
    for file in &save.paste(&room(V1_21_1, Pos::ZERO), ACROSS).unwrap().files[replaced..] {
        let path = save.path(file);
        fs::rename(&path, path.with_file_name(format!(".dg-partial-{}", file.replace('/', ""))))
            .unwrap();
        original.get(std::path::Path::new(file)).inspect(|old| fs::write(&path, old).unwrap());
    }
    let record = save.project.text("world/dg-backups/1/paste.json");
    save.project.write(
        "world/dg-backups/1/paste.json",
        record.replace(r#""finished":true"#, r#""finished":false"#),
    );
}

#[test]
fn a_paste_cut_short_at_any_file_is_rolled_back_by_the_next_run() {
    let clean = Save::of_stone(V1_21_1, 1);
    let original = clean.files();
    paste_room(&clean, Pos::ZERO);
    for replaced in 0..=5 {
        let save = Save::of_stone(V1_21_1, 1);
        interrupt(&save, replaced);
        assert!(save.restore(false).unwrap().was_interrupted);
        save.assert_files_are(&original);

        interrupt(&save, replaced);
        let pasted = save.paste(&room(V1_21_1, Pos::ZERO), Pos::ZERO).unwrap();
        assert!(pasted.warnings[0].message.contains("rolled back"));
        save.assert_files_are(&clean.files());
    }
}

#[test]
fn half_a_paste_that_was_then_played_in_is_not_rolled_back_unasked() {
    let save = Save::of_stone(V1_21_1, 1);
    interrupt(&save, 2);
    save.edit("region", (-1, -1), "{house: 1}");
    assert_refused(
        save.paste(&room(V1_21_1, Pos::ZERO), Pos::ZERO),
        &["cut short", "dg restore --force"],
    );
    assert_eq!(save.chunk("region", (-1, -1)).int("house"), Some(1));
}

#[test]
fn a_backup_of_format_1_opens() {
    let save = Save::of_stone(V1_21_1, 1);
    let record = r#"{"format": 1, "finished": true, "dimension": "minecraft:overworld", "newStores": ["entities"],
        "bounds": {"min": [0, 0, 0], "size": [1, 1, 1]}, "regions": [{"store": "entities", "region": {"x": 0, "z": 0},
        "files": [{"chunk": null, "before": null, "after": 3244421341483603138}], "chunks": [[{"z": 0, "x": 0}, 1]]}]}"#;
    let original = save.files();
    save.project
        .write("world/dg-backups/1/paste.json", record)
        .write("world/entities/r.0.0.mca", "");
    assert_eq!(save.project.dg("restore world --json").json()["restored"]["bounds"]["size"][0], 1);
    save.assert_files_are(&original);
}
