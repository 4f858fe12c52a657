//! Packs as people lay them out, type them and get them wrong.

use dg::geometry::{Facing, Pos};

use crate::support::{Project, Room};

#[test]
fn a_section_comes_from_the_rooms_own_file_or_else_from_a_side_file() {
    let project = Project::grid_pack("");
    project.write(
        "pack/cross.yml",
        "doors: [{x: 0, y: 1, z: 3, facing: x-, type: arch, weight: 3, id: 8}]\ntype: hub",
    );
    project
        .write("pack/cross_spawn.yml", "x: 1\ny: 2\nz: 3")
        .write("pack/cross_checkpoint.yml", "spawn: {x: 2, y: 1, z: 2}");
    let pack = project.pack();
    let manifest = &pack.rooms[pack.rooms.find("cross").unwrap()].manifest;
    let [door] = &manifest.doors[..] else { panic!("{:?}", manifest.doors) };
    assert_eq!(
        (door.facing, door.kind.as_str(), door.weight, door.id),
        (Facing::West, "arch", 3.0, 8)
    );
    assert_eq!(
        (manifest.spawn, &manifest.checkpoints[..]),
        (Some(Pos::new(1, 2, 3)), &[Pos::new(2, 1, 2)][..])
    );
}

#[test]
fn roles_follow_the_path_at_any_depth_unless_use_says_otherwise() {
    let project = Project::new();
    let names =
        ["one/Start_gate", "one/two/BOSS/den", "fallback/boss_wall", "restart", "boss_like"];
    names.iter().for_each(|name| _ = project.room(&format!("rooms/{name}"), &Room::cell("x-")));
    let pack = project
        .write("pack/rooms/boss_like.yml", "use: {inBoss: false, inBranch: true}")
        .config("")
        .pack();
    let uses = names.map(|name| pack.rooms[pack.rooms.find(name).unwrap()].manifest.uses);
    let parts =
        uses.map(|uses| [uses.start, uses.boss, uses.cap, uses.route, uses.branch].map(u8::from));
    assert_eq!(
        parts,
        [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 1], [0, 0, 0, 0, 1]]
    );
}

#[test]
fn files_as_people_save_them_give_the_same_dungeon() {
    let build = |project: &Project| {
        assert_eq!(project.dg("build pack --seed 5").succeeds().stderr, "");
        project.read("dungeon.schem")
    };
    let project = Project::grid_pack(
        "minRoomAmount: 12; startToBossRoomAmmount: 5 7; structureChoose: {halls/tee: 200}",
    );
    let clean = build(&project);
    let config = "dungeonInstance:\n  allowRoomReuse: Yes\n  minRoomAmount: '12'\n  startToBossRoomAmmount: 5-7\n  \
                  difficulty: NORMAL\n  bossBar: true\n  structureChoose:\n    halls\\tee: \"200\"\n";
    project.write("pack/config.yml", format!("\u{feff}{}", config.replace('\n', "\r\n")));
    let doors = project
        .text("pack/cross_door.yml")
        .replace("\"x-\"", "west")
        .replace("z+", "Z+")
        .replace("y: 1", "y: '1'");
    project.write(
        "pack/cross_door.yml",
        Vec::from_iter(format!("\u{feff}{doors}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    std::fs::rename(project.path("pack/closet.schem"), project.path("pack/closet.SCHEM")).unwrap();
    project.write("pack/._boss.schem", "litter").write("pack/__MACOSX/halls/tee.schem", "litter");
    #[cfg(unix)]
    std::os::unix::fs::symlink(project.path("pack"), project.path("pack/halls/again")).unwrap();
    assert!(build(&project) == clean);
}

#[test]
fn every_fault_of_a_pack_is_reported_at_once_with_its_line() {
    let project = Project::grid_pack("dfsMaxDeep: deep; minRoomAmout: 12");
    project.write(
        "pack/cross_door.yml",
        "doors:\n  - {x: 0, y: 1, z: 3, facing: left}\n  - {x: 70, y: 1, z: 3, facing: x+}",
    );
    project.write("pack/closet_door.yml", "doors:\n\t- x: 1").write("pack/boss.schem", "not NBT");
    project.dg("build pack").fails_with(&[
        "config.yml:3",
        "did you mean `minRoomAmount`",
        "cross_door.yml:2",
        "one of x+, x-",
        "cross_door.yml:3",
        "outside the room",
        "closet_door.yml:2",
        "not tabs",
        "boss.schem",
    ]);
}

#[test]
fn a_schematic_without_a_manifest_is_skipped_by_name() {
    let project = Project::grid_pack("");
    project.write("pack/halls/bare room.schem", Room::cell("").to_bytes(Default::default()));
    project
        .dg("build pack")
        .succeeds()
        .mentions(&["`halls/bare room` is skipped", "dg doors detect"]);
}

#[test]
fn a_config_in_capitals_is_found_and_a_rule_on_an_unknown_room_is_pointed_out() {
    let project = Project::grid_pack("");
    std::fs::rename(project.path("pack/config.yml"), project.path("pack/Config.YML")).unwrap();
    project
        .room("boss", &Room::hollow([7, 5, 7]).door("x-", "connect: {deny: [{baseName: cornr}]}"));
    project.dg("build pack").succeeds().mentions(&["boss_door.yml:2", "did you mean `corner`"]);
}

#[test]
fn aliases_that_multiply_are_refused() {
    let levels = (1..12).map(|level| {
        format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(","))
    });
    let project = Project::grid_pack("");
    project.write("pack/cross.yml", format!("a0: &a0 [x]\n{}", levels.collect::<String>()));
    project.dg("build pack").fails_with(&["cross.yml", "instead of nesting aliases"]);
}
