//! What the game would drop is dropped, with a warning. What it would misread is refused.

use dg::formats::{Stamp, structure};
use dg::minecraft::{DataVersion, Scene};

use super::{alone, assert_at, hall};
use crate::support::{Project, Room, state};

fn of_1_20_1(mut room: Room) -> Project {
    room.volume.version = "1.20.1".parse().unwrap();
    alone(&room)
}

#[test]
fn a_stray_property_is_dropped_whether_or_not_the_room_is_upgraded() {
    let project = of_1_20_1(
        hall().block([1, 1, 2], "soul_soil[axis=y]").block([2, 1, 2], "oak_log[axis=x,old=true]"),
    );
    for options in ["", "--minecraft 1.21.11"] {
        project.build_plan(options).succeeds().mentions(&[
            "only.schem",
            "at (1, 1, 2)",
            "no `axis=y`",
        ]);
        let blocks = project.volume("dungeon.schem").blocks;
        assert_eq!(blocks.get([6, 1, 1].into()), Some(&state("soul_soil")));
        assert_eq!(blocks.get([6, 1, 2].into()), Some(&state("oak_log[axis=z]")));
    }
}

#[test]
fn an_unknown_pattern_or_item_goes_and_the_rest_stays() {
    let shield = "{BlockEntityTag: {Base: 15, Patterns: [{Pattern: base, Color: 1}, {Pattern: cr, Color: 14}]}}";
    let items = format!(
        "{{Items: [{{Slot: 0b, id: shield, Count: 1b, tag: {shield}}}, {{Slot: 1b, id: ruby, Count: 1b}}]}}"
    );
    let project = of_1_20_1(hall().block_with([1, 1, 2], "barrel", &items));
    project.build_plan("--minecraft 1.21.11").succeeds().mentions(&[
        "at (1, 1, 2)",
        "pattern `base`",
        "`minecraft:ruby`",
    ]);
    let barrel = &project.volume("dungeon.schem").block_entities[0].data;
    let components = "{'minecraft:base_color': black, 'minecraft:banner_patterns': [{pattern: 'minecraft:cross', color: red}]}";
    assert_at(
        barrel,
        "Items",
        &format!("[{{Slot: 0b, id: 'minecraft:shield', count: 1, components: {components}}}]"),
    );
}

#[test]
fn a_mods_effect_goes_and_the_mob_stays() {
    let effects = "{ActiveEffects: [{Id: 57, 'forge:id': 'somemod:rage', Duration: 600}, {Id: 1, Duration: 5}]}";
    let project = of_1_20_1(hall().entity("zombie", [3.5, 1.0, 3.5], effects).entity(
        "herobrine",
        [2.5, 1.0, 2.5],
        "{}",
    ));
    project.build_plan("--minecraft 1.21.11").succeeds().mentions(&[
        "at (3, 1, 3)",
        "number 57",
        "at (2, 1, 2)",
    ]);
    let entities = project.volume("dungeon.schem").entities;
    assert_eq!(entities.len(), 1);
    assert_at(&entities[0].data, "active_effects", "[{id: 'minecraft:speed', duration: 5}]");
}

#[test]
fn a_llamas_old_usual_follow_range_becomes_the_new_one() {
    for (old, new) in [("40d", "16d"), ("48d", "48d")] {
        let data =
            format!("{{Attributes: [{{Name: 'minecraft:generic.follow_range', Base: {old}}}]}}");
        let project = of_1_20_1(hall().entity("llama", [3.5, 1.0, 3.5], &data));
        project.build_plan("--minecraft 1.21.4").succeeds();
        assert_at(&project.volume("dungeon.schem").entities[0].data, "attributes.0.base", new);
    }
}

#[test]
fn a_structure_from_1_12_is_refused_with_the_way_out() {
    for block in ["stonebrick[variant=stonebrick]", "snow"] {
        let mut room = hall().block([1, 1, 1], block);
        room.volume.version = DataVersion(1343);
        let mut bytes = Vec::new();
        structure::write(&Scene::of_volume(&room.volume).unwrap(), &Stamp::default(), &mut bytes)
            .unwrap();
        let project = alone(&room);
        project.write("pack/only.schem", bytes);
        project.build_plan("").fails_with(&["only.schem", "1.12", "open that in 1.13 or later"]);
    }
}

#[test]
fn a_sponge_file_is_judged_by_its_blocks_since_its_version_is_often_wrong() {
    let stating_1_12 = |block| {
        let mut room = hall().block([1, 1, 1], block);
        room.volume.version = DataVersion(1343);
        alone(&room)
    };
    stating_1_12("oak_planks").build_plan("").succeeds();
    let old = stating_1_12("stone[variant=granite]");
    old.build_plan("").fails_with(&["1.12", "stone[variant=granite]"]);
    let refusal = stating_1_12("dirt[snowy=false,variant=dirt]").build_plan("--minecraft 26.1");
    refusal.fails_with(&["1.12"]);
    assert!(!refusal.stderr.contains("warning"));
    old.dg("inspect pack/only.schem").succeeds().mentions(&["1.12"]);
}

#[test]
fn a_snapshot_of_1_13_is_not_said_to_lack_its_blocks() {
    let mut room = hall().block([1, 1, 1], "yellow_stained_glass");
    room.volume.version = DataVersion(1483);
    alone(&room).build_plan("").succeeds().mentions(&["snapshot of 1.13"]);
}

#[test]
fn only_the_same_loss_is_folded_and_json_shows_every_cell() {
    let items = ["ruby", "ruby", "ruby", "ruby", "ruby", "opal", "jade", "onyx"];
    let add = |room: Room, (index, id): (i32, &str)| {
        room.block_with(
            [1 + index % 5, 1, 1 + index / 5],
            "barrel",
            &format!("{{Items: [{{id: {id}, Count: 1b}}]}}"),
        )
    };
    let project = of_1_20_1((0..).zip(items).fold(hall(), add));
    let text = project.build_plan("--minecraft 1.21.1");
    text.succeeds().mentions(&["opal", "jade", "onyx", "4 more like this, in this file"]);
    assert_eq!(text.stderr.matches("warning").count(), 4);
    let all = project.build_plan("--minecraft 1.21.1 --json");
    all.succeeds().mentions(&["at (5, 1, 1)"]);
    assert_eq!(all.stderr.matches("warning").count(), items.len());
}
