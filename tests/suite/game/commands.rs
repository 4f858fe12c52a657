//! Commands follow their room.

use dg::geometry::{Pos, Pose, Rotation};
use dg::minecraft::BlockEntity;
use dg::minecraft::nbt::{Fields, compound};
use proptest::prelude::*;

use super::{alone, assert_at, hall};

fn turned(command: &str, turns: usize) -> String {
    let record =
        BlockEntity::new("command_block", Pos::ZERO, compound([("Command", command.into())]));
    let pose = Pose { size: Pos::ONE, rotation: Rotation::ALL[turns], origin: Pos::ZERO };
    record.placed(pose).data.text("Command").unwrap().to_owned()
}

/// Each command, and what one turn makes of it: east becomes south, and south becomes west.
const CASES: &[(&str, &str)] = &[
    ("setblock ~3 ~ ~ air", "setblock ~ ~ ~3 air"),
    (
        "/setblock ~ ~1 ~2 oak_stairs[facing=east] keep",
        "/setblock ~-2 ~1 ~ oak_stairs[facing=south] keep",
    ),
    (
        "fill ~1 ~ ~2 ~3 ~4 ~5 air replace ladder[facing=west]",
        "fill ~-2 ~ ~1 ~-5 ~4 ~3 air replace ladder[facing=north]",
    ),
    ("clone ~ ~ ~ ~2 ~1 ~4 ~10 ~ ~20", "clone ~ ~ ~ ~-4 ~1 ~2 ~-24 ~ ~10"),
    ("tp @p[distance=..3, tag=a] ~1.5 ~ ~ 90 10", "tp @p[distance=..3, tag=a] ~ ~ ~1.5 -180 10"),
    ("tp @p ~ ~ ~1 ~90 ~", "tp @p ~-1 ~ ~ ~90 ~"),
    ("tp @p ~ ~1 ~ facing ~5 ~ ~", "tp @p ~ ~1 ~ facing ~ ~ ~5"),
    ("summon arrow ~1 ~ ~ {Motion:[1d,0d,0d]}", "summon arrow ~ ~ ~1 {Motion:[0d,0d,1d]}"),
    (
        "summon zombie ~1 ~ ~ {CustomName: '\"a b\"'}",
        "summon zombie ~ ~ ~1 {CustomName: '\"a b\"'}",
    ),
    ("particle flame ~1 ~ ~ 2 0 0.5 0.1 10", "particle flame ~ ~ ~1 0.5 0 2 0.1 10"),
    ("playsound a.b block @a ~1 ~ ~ 1 1 1", "playsound a.b block @a ~ ~ ~1 1 1 1"),
    ("data merge block ~2 ~ ~ {Lock:a}", "data merge block ~ ~ ~2 {Lock:a}"),
    ("spreadplayers ~4 ~ 1 2 false @a", "spreadplayers ~ ~4 1 2 false @a"),
    (
        "execute as @a at @s if block ~1 ~-1 ~ #stairs[facing=north] positioned ~ ~ ~2 run tp @s ^ ^ ^1",
        "execute as @a at @s if block ~ ~-1 ~1 #stairs[facing=east] positioned ~-2 ~ ~ run tp @s ^ ^ ^1",
    ),
    (
        "execute rotated 0 0 run setblock ^ ^ ^2 stone",
        "execute rotated 90 0 run setblock ^ ^ ^2 stone",
    ),
    (
        "clone from the_end ~ ~ ~ ~2 ~1 ~4 to overworld ~10 ~ ~20 strict filtered ladder[facing=west]",
        "clone from the_end ~ ~ ~ ~-4 ~1 ~2 to overworld ~-24 ~ ~10 strict filtered ladder[facing=north]",
    ),
    (
        "data modify entity @s Motion set value [1d,0d,0d]",
        "data modify entity @s Motion set value [0d,0d,1d]",
    ),
    ("summon fireball ~ ~ ~ {power:[0.1d,0d,0d]}", "summon fireball ~ ~ ~ {power:[0d,0d,0.1d]}"),
    (
        "summon furnace_minecart ~ ~ ~ {PushX:1d,PushZ:0d}",
        "summon furnace_minecart ~ ~ ~ {PushX:0d,PushZ:1d}",
    ),
    (
        r#"setblock ~ ~ ~ structure_block{posX:1,posZ:3,rotation:"NONE"}"#,
        r#"setblock ~ ~ ~ structure_block{posX:-3,posZ:1,rotation:"CLOCKWISE_90"}"#,
    ),
    (
        r#"setblock ~ ~1 ~ command_block[facing=up]{auto:true, Command:"tp @p[name=\"a\"] ~2 ~ ~"}"#,
        r#"setblock ~ ~1 ~ command_block[facing=up]{auto:true, Command:"tp @p[name=\"a\"] ~ ~ ~2"}"#,
    ),
    (
        r#"tellraw @a {"text":"~1 ~ ~","clickEvent":{"value":"/tp @s ~3 ~ ~","action":"run_command"}}"#,
        r#"tellraw @a {"text":"~1 ~ ~","clickEvent":{"value":"/tp @s ~ ~ ~3","action":"run_command"}}"#,
    ),
    (
        "tellraw @a ['',{text:go,click_event:{action:run_command,command:'tp @s ~3 ~ ~'}}]",
        "tellraw @a ['',{text:go,click_event:{action:run_command,command:'tp @s ~ ~ ~3'}}]",
    ),
    ("execute at @p run setblock ~0.5 ~ ~ stone", "execute at @p run setblock ~ ~ ~0.5 stone"),
    ("kill @a[x=0]", "kill @a[x=0]"),
    ("say it's at ~3 ~ ~", "say it's at ~3 ~ ~"),
    ("effect give @a speed 1 2 true", "effect give @a speed 1 2 true"),
];

#[test]
fn relative_coordinates_directions_and_states_turn() {
    for (before, after) in CASES {
        assert_eq!(turned(before, 1), *after);
        assert_eq!(turned(after, 3), *before);
    }
}

#[test]
fn a_command_that_can_be_turned_gets_no_warning() {
    let add = |room: crate::support::Room, (index, (command, _)): (usize, &(&str, &str))| {
        let data = dg::minecraft::snbt::write(&compound([("Command", (*command).into())]));
        room.block_with([1 + index as i32 % 5, 1, 1 + index as i32 / 5], "command_block", &data)
    };
    let project = alone(&CASES.iter().enumerate().fold(hall(), add));
    assert_eq!(project.build_plan("-o World").succeeds().stderr, "");
    assert_at(
        &project.first_chunk("World/region"),
        "block_entities.0.Command",
        "'setblock ~ ~ ~3 air'",
    );
}

#[test]
fn a_fixed_place_in_the_room_goes_along_with_it() {
    for (command, expected) in [
        ("setblock 1004 66 2002 air", "setblock ~ ~1 ~3 air"),
        ("tp @p 1004 66 2002.0", "tp @p ~0.5 ~0.5 ~3"),
    ] {
        let room = hall().built_at([1000, 64, 2000]).block_with(
            [1, 1, 2],
            "command_block",
            &format!("{{Command: '{command}'}}"),
        );
        let project = alone(&room);
        assert_eq!(project.build_plan("-o World").succeeds().stderr, "");
        assert_at(
            &project.first_chunk("World/region"),
            "block_entities.0.Command",
            &format!("'{expected}'"),
        );
    }
}

#[test]
fn a_command_that_cannot_be_turned_is_named_with_its_room_and_cell() {
    let cases = [
        ("tp @p 0 100 0", "fixed place"),
        ("kill @e[x=1,y=2,z=3,distance=..2]", "fixed place"),
        ("setblock ^ ^ ^3 air", "`^`"),
        ("kill @e[dx=3,dy=1,dz=2]", "one block off"),
        ("function my:trap", "function"),
        ("mymod:zap ~3 ~", "not known"),
        ("summon cow ~ ~ ~ {leash:[I;1,2,3]}", "fixed place"),
        ("data merge entity @s {Pos:[1d,2d,3d]}", "fixed place"),
        (
            "give @p compass[lodestone_tracker={target:{pos:[I;1,2,3],dimension:overworld}}]",
            "fixed place",
        ),
        (
            r#"tellraw @a {text:a,click_event:{action:run_command,command:"tp @s 1 2 3"}}"#,
            "fixed place",
        ),
        ("kill 00000001-0000-0002-0000-000300000004", "UUID"),
        ("execute store result entity @s Motion[0] double 1 run time query day", "a part of"),
        ("data merge block ~1 ~ ~ {posX:3}", "a part of"),
        ("execute align xz run say hi", "corner"),
    ];
    for (command, phrase) in cases {
        let room = hall().block_with(
            [1, 1, 2],
            "command_block[facing=up]",
            &format!("{{Command: '{command}'}}"),
        );
        alone(&room).build_plan("-o World").succeeds().mentions(&[
            "only.schem",
            "command at (1, 1, 2)",
            phrase,
        ]);
    }
}

#[test]
fn the_commands_of_signs_and_minecarts_turn() {
    let line =
        r#"'{"text":"Open","clickEvent":{"action":"run_command","value":"setblock ~3 ~ ~ air"}}'"#;
    let room = hall()
        .block_with(
            [1, 1, 2],
            "oak_sign",
            &format!(r#"{{front_text: {{messages: [{line}, '""', '""', '""']}}}}"#),
        )
        .entity("command_block_minecart", [3.5, 1.0, 3.5], "{Command: 'setblock ~3 ~ ~ air'}");
    let project = alone(&room);
    project.build_plan("-o World").succeeds();
    assert_at(
        &project.first_chunk("World/region"),
        "block_entities.0.front_text.messages.0",
        &line.replace("~3 ~ ~", "~ ~ ~3"),
    );
    assert_at(
        &project.first_chunk("World/entities"),
        "Entities.0.Command",
        "'setblock ~ ~ ~3 air'",
    );
    project.build_plan("-o World --minecraft 1.21.5").succeeds();
    let command = "block_entities.0.front_text.messages.0.click_event.command";
    assert_at(&project.first_chunk("World/region"), command, "'setblock ~ ~ ~3 air'");
}

#[test]
fn what_a_command_leaves_to_defaults_turns_too() {
    let cases = [
        ("summon armor_stand", "summon armor_stand ~ ~ ~ {Rotation:[90f,0f]}"),
        ("summon zombie ~1 ~ ~ {NoAI:1b}", "summon zombie ~ ~ ~1 {NoAI:1b,Rotation:[90f,0f]}"),
        (
            "summon text_display ~ ~ ~ {text:['a',{text:b}]}",
            r#"summon text_display ~ ~ ~ {Rotation:[90f,0f],text:["a",{text:"b"}]}"#,
        ),
        // From a block's centre, these are the next block to the east and the block itself.
        ("setblock ~0.5 ~ ~-0.5 stone", "setblock ~ ~ ~1 stone"),
    ];
    cases.iter().for_each(|(before, after)| assert_eq!(turned(before, 1), *after));
}

#[test]
fn a_box_with_one_corner_outside_the_room_is_left_whole() {
    for command in ["fill 1001 65 2002 1030 66 2002 air", "fill ~1 ~ ~ 1030 66 2002 air"] {
        let data = format!("{{Command: '{command}'}}");
        let project =
            alone(&hall().built_at([1000, 64, 2000]).block_with([1, 1, 2], "command_block", &data));
        project.build_plan("-o World").succeeds().mentions(&["fixed place"]);
        assert_at(
            &project.first_chunk("World/region"),
            "block_entities.0.Command",
            &format!("'{command}'"),
        );
    }
}

#[test]
fn local_coordinates_follow_a_command_block_that_faces_sideways() {
    let mut room = hall().block_with(
        [1, 1, 2],
        "command_block[facing=east]",
        "{Command: 'setblock ^ ^ ^2 air'}",
    );
    assert_eq!(alone(&room).build_plan("").succeeds().stderr, "");
    room.volume.version = "1.18.2".parse().unwrap();
    alone(&room).build_plan("").succeeds().mentions(&["`^`"]);
}

#[test]
fn a_books_commands_turn_but_run_from_the_reader_and_not_from_the_lectern() {
    let page = |command| {
        format!(r#"'{{"text":"go","clickEvent":{{"action":"run_command","value":"{command}"}}}}'"#)
    };
    let pages =
        format!("[{{raw: {}}}, {{raw: {}}}]", page("/tp @s ~3 ~ ~"), page("/tp @s 1001 65 2002"));
    let book = format!(
        "{{Book: {{id: written_book, count: 1, components: {{written_book_content: {{pages: {pages}}}}}}}}}"
    );
    let project = alone(&hall().built_at([1000, 64, 2000]).block_with([1, 1, 2], "lectern", &book));
    project.build_plan("-o World").succeeds().mentions(&["command at (1, 1, 2)", "fixed place"]);
    let path = "block_entities.0.Book.components.written_book_content.pages";
    assert_at(&project.first_chunk("World/region"), path, &pages.replace("~3 ~ ~", "~ ~ ~3"));
}

proptest! {
    #![proptest_config(crate::support::seeded(2000))]

    #[test]
    fn any_jumble_of_words_turns_without_a_panic(picks in prop::collection::vec(any::<prop::sample::Index>(), 0..14)) {
        let words = Vec::from_iter(CASES.iter().flat_map(|(command, _)| command.split(' ')).chain(["", "é", "in", "blocks"]));
        let command = Vec::from_iter(picks.iter().map(|pick| *pick.get(&words))).join(" ");
        prop_assert_eq!(turned(&command, 1).split_whitespace().next().is_some(), !command.trim().is_empty());
    }
}
