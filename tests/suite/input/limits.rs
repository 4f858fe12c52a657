use std::path::Path;

use dg::config::Document;
use dg::formats;
use dg::minecraft::Volume;

use crate::support::{Project, Room, gzip};

fn yaml(text: String) -> Result<Document, String> {
    Document::parse(Path::new("a.yml"), text).map_err(|fault| fault.message)
}

#[test]
fn endless_brackets_are_refused_before_they_are_parsed() {
    for opener in ["[", "{a: "] {
        assert!(yaml(opener.repeat(500_000)).unwrap_err().contains("1024 open brackets"));
    }
    assert!(yaml(format!("a: [{}]", "[1], ".repeat(2000))).is_ok());
}

#[test]
fn aliases_cannot_multiply_a_long_list_or_text() {
    for value in [format!("[{}]", "1,".repeat(5000)), "x".repeat(100_000)] {
        let fault = yaml(format!("a: &a {value}\nb: [{}]", "*a,".repeat(5000))).unwrap_err();
        assert!(fault.contains("repetition limit"), "{fault}");
    }
}

#[test]
fn aliases_work_beside_every_kind_of_value() {
    let document =
        yaml("a: &a {x: 1, y: !tag [~, true, -2, 0.5, text]}\nb: {<<: *a, x: 2}".to_owned())
            .unwrap();
    assert_eq!(document.find(&["b", "y", "3"]).unwrap().number(), Ok(0.5));
    assert!(yaml("# & *".to_owned()).unwrap().root().is_null());
}

#[test]
fn a_fault_after_thousands_of_positions_still_has_its_line() {
    let project = Project::grid_pack("");
    let mobs =
        format!("mobs:\n{}  - {{x: 99, y: 1, z: 1}}", "  - {x: 1, y: 1, z: 1}\n".repeat(3000));
    project.room("closet", &Room::cell("x-").with(&mobs));
    project.dg("build pack").fails_with(&["closet.yml:3002:", "outside the room"]);
}

#[test]
fn a_large_file_full_of_faults_gives_lines_for_the_first() {
    let document = yaml(format!("a: [{}]\n# {}", "x, ".repeat(40), "-".repeat(1 << 20))).unwrap();
    let places = document
        .find(&["a"])
        .unwrap()
        .one_or_many()
        .into_iter()
        .map(|item| item.error("").place.unwrap());
    let has_line = Vec::from_iter(places.map(|place| place.spot.is_some()));
    assert!(has_line[0] && !has_line[39]);
}

#[test]
fn a_name_too_long_for_nbt_is_refused_rather_than_cut() {
    let project = Project::grid_pack(&format!("displayName: {}", "é".repeat(32_768)));
    project.dg("build pack -o world").fails_with(&["65,535 bytes"]);
    assert!(!project.path("world").exists());
    let longest = "é".repeat(32_767);
    project.config(&format!("allowRoomReuse: true; displayName: {longest}"));
    project.dg("build pack --seed 1 -o world").succeeds();
    assert_eq!(dg::world::World::open(&project.path("world")).unwrap().name, longest);
}

#[test]
fn millions_of_compounds_are_refused_before_they_are_held() {
    let count = 2_600_000_u32;
    let plain =
        [&[10, 0, 0, 9, 0, 1, b'a', 10][..], &count.to_be_bytes(), &vec![0; count as usize + 1]]
            .concat();
    let fault = formats::open(&gzip(&plain)).unwrap_err().message;
    assert!(fault.contains("too large") && fault.contains("2500000 compounds"), "{fault}");
}

#[test]
fn an_array_may_have_a_byte_for_each_cell_of_the_largest_room() {
    let head = [&[10, 0, 0, 7, 0, 1, b'a'][..], &(Volume::MAX_CELLS as u32).to_be_bytes()].concat();
    let mut plain = vec![0; head.len() + Volume::MAX_CELLS + 1];
    plain[..head.len()].copy_from_slice(&head);
    formats::nbt::decode::<serde::de::IgnoredAny>(&plain).unwrap();
}

#[cfg(unix)]
#[test]
fn a_broken_link_matters_only_if_it_may_hold_a_room() {
    let project = Project::grid_pack("");
    let link = |name: &str, to: &str| std::os::unix::fs::symlink(to, project.path(name)).unwrap();
    link("pack/notes.txt", "gone");
    link("pack/halls/up", "..");
    project.dg("build pack --seed 1").succeeds();
    link("pack/crypt.schem", "crypt.schem");
    project.dg("build pack --seed 1").fails_with(&["crypt.schem", "cannot read"]);
    link("pack/more", "gone");
    project.dg("build pack --seed 1").fails_with(&["pack/more", "cannot read"]);
}

#[cfg(unix)]
#[test]
fn a_device_in_a_world_is_not_read() {
    let project = Project::new();
    project.write("world/notes.txt", "");
    std::os::unix::fs::symlink("/dev/null", project.path("world/level.dat")).unwrap();
    project.dg("build --into world --at 0,0,0").fails_with(&["level.dat", "not a plain file"]);
}
