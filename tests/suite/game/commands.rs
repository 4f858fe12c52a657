//! Commands follow their room.

use dg::geometry::{Pos, Pose, Rotation};
use dg::minecraft::BlockEntity;
use dg::minecraft::nbt::{Fields, compound};
use proptest::prelude::*;

use super::{alone, assert_at, hall};

fn turned(command: &str, turns: usize) -> String {
    let record = BlockEntity::new("command_block", Pos::ZERO, compound([("Command", command.into())]));
    let pose = Pose { size: Pos::ONE, rotation: Rotation::ALL[turns], origin: Pos::ZERO };
    record.placed(pose).data.text("Command").unwrap().to_owned()
}

/// Each command, and what one turn makes of it: east becomes south, and south becomes west.
const CASES: &[(&str, &str)] = &[
    ("setblock ~3 ~ ~ air", "setblock ~ ~ ~3 air"),
    ("/setblock ~ ~1 ~2 oak_stairs[facing=east] keep", "/setblock ~-2 ~1 ~ oak_stairs[facing=south] keep"),
    (
        "fill ~1 ~ ~2 ~3 ~4 ~5 air replace ladder[facing=west]",
        "fill ~-2 ~ ~1 ~-5 ~4 ~3 air replace ladder[facing=north]",
    ),
    ("clone ~ ~ ~ ~2 ~1 ~4 ~10 ~ ~20", "clone ~ ~ ~ ~-4 ~1 ~2 ~-24 ~ ~10"),
    ("tp @p[distance=..3, tag=a] ~1.5 ~ ~ 90 10", "tp @p[distance=..3, tag=a] ~ ~ ~1.5 -180 10"),
    ("tp @p ~ ~ ~1 ~90 ~", "tp @p ~-1 ~ ~ ~90 ~"),
    ("tp @p ~ ~1 ~ facing ~5 ~ ~", "tp @p ~ ~1 ~ facing ~ ~ ~5"),
    ("summon arrow ~1 ~ ~ {Motion:[1d,0d,0d]}", "summon arrow ~ ~ ~1 {Motion:[0d,0d,1d]}"),
    ("summon zombie ~1 ~ ~ {CustomName: '\"a b\"'}", "summon zombie ~ ~ ~1 {CustomName: '\"a b\"'}"),
    ("particle flame ~1 ~ ~ 2 0 0.5 0.1 10", "particle flame ~ ~ ~1 0.5 0 2 0.1 10"),
    ("playsound a.b block @a ~1 ~ ~ 1 1 1", "playsound a.b block @a ~ ~ ~1 1 1 1"),
    ("data merge block ~2 ~ ~ {Lock:a}", "data merge block ~ ~ ~2 {Lock:a}"),
    ("spreadplayers ~4 ~ 1 2 false @a", "spreadplayers ~ ~4 1 2 false @a"),
    (
        "execute as @a at @s if block ~1 ~-1 ~ #stairs[facing=north] positioned ~ ~ ~2 run tp @s ^ ^ ^1",
        "execute as @a at @s if block ~ ~-1 ~1 #stairs[facing=east] positioned ~-2 ~ ~ run tp @s ^ ^ ^1",
    ),
    ("execute rotated 0 0 run setblock ^ ^ ^2 stone", "execute rotated 90 0 run setblock ^ ^ ^2 stone"),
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
    assert_at(&project.first_chunk("World/region"), "block_entities.0.Command", "'setblock ~ ~ ~3 air'");
}

#[test]
fn a_fixed_place_in_the_room_goes_along_with_it() {
    for (command, expected) in
        [("setblock 1004 66 2002 air", "setblock ~ ~1 ~3 air"), ("tp @p 1004 66 2002.0", "tp @p ~0.5 ~0.5 ~3")]
    {
        let room = hall().built_at([1000, 64, 2000]).block_with(
            [1, 1, 2],
            "command_block",
            &format!("{{Command: '{command}'}}"),
        );
        let project = alone(&room);
        assert_eq!(project.build_plan("-o World").succeeds().stderr, "");
        assert_at(&project.first_chunk("World/region"), "block_entities.0.Command", &format!("'{expected}'"));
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
        ("execute align xz run say hi", "corner"),
    ];
    for (command, phrase) in cases {
        let room = hall().block_with([1, 1, 2], "command_block", &format!("{{Command: '{command}'}}"));
        alone(&room).build_plan("-o World").succeeds().mentions(&["only.schem", "command at (1, 1, 2)", phrase]);
    }
}

#[test]
fn the_commands_of_signs_and_minecarts_turn() {
    let line = r#"'{"text":"Open","clickEvent":{"action":"run_command","value":"setblock ~3 ~ ~ air"}}'"#;
    let room = hall()
        .block_with([1, 1, 2], "oak_sign", &format!(r#"{{front_text: {{messages: [{line}, '""', '""', '""']}}}}"#))
        .entity("command_block_minecart", [3.5, 1.0, 3.5], "{Command: 'setblock ~3 ~ ~ air'}");
    let project = alone(&room);
    project.build_plan("-o World").succeeds();
    assert_at(
        &project.first_chunk("World/region"),
        "block_entities.0.front_text.messages.0",
        &line.replace("~3 ~ ~", "~ ~ ~3"),
    );
    assert_at(&project.first_chunk("World/entities"), "Entities.0.Command", "'setblock ~ ~ ~3 air'");
    project.build_plan("-o World --minecraft 1.21.5").succeeds();
    let command = "block_entities.0.front_text.messages.0.click_event.command";
    assert_at(&project.first_chunk("World/region"), command, "'setblock ~ ~ ~3 air'");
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
