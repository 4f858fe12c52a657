//! Positions in data, and mods' blocks, follow their room. What cannot is named.

use dg::geometry::Rotation;
use dg::minecraft::nbt::{Fields, Value, doubles, int_array};

use super::{alone, assert_at, hall};
use crate::support::{Room, gzip, state};

/// In a hall that was built at (1000, 64, 2000), this is (1, 1, 2), which the plan takes to (6, 65,
/// 1).
const TARGET: &str = "[I; 1001, 65, 2002]";
const MOVED: &str = "[I; 6, 65, 1]";

fn far_hall() -> Room {
    hall().built_at([1000, 64, 2000])
}

fn compass(dimension: &str) -> String {
    let tracker = format!("{{target: {{dimension: '{dimension}', pos: {TARGET}}}}}");
    format!(
        "{{Slot: 0b, id: 'minecraft:compass', count: 1, components: {{'minecraft:lodestone_tracker': {tracker}}}}}"
    )
}

#[test]
fn positions_follow_at_any_depth_of_a_block_entity() {
    let boxed = format!(
        "{{'minecraft:container': [{{slot: 0, item: {}}}]}}",
        compass("minecraft:the_nether")
    );
    let cases = [
        (
            "barrel",
            format!("{{Items: [{}]}}", compass("minecraft:overworld")),
            "Items.0.components.minecraft:lodestone_tracker.target.pos",
        ),
        (
            "chest",
            format!("{{Items: [{{id: 'minecraft:shulker_box', count: 1, components: {boxed}}}]}}"),
            "Items.0.components.minecraft:container.0.item.components.minecraft:lodestone_tracker.target.pos",
        ),
        (
            "beehive",
            format!("{{bees: [{{entity_data: {{id: 'minecraft:bee', flower_pos: {TARGET}}}}}]}}"),
            "bees.0.entity_data.flower_pos",
        ),
        ("end_gateway", format!("{{exit_portal: {TARGET}}}"), "exit_portal"),
    ];
    for (block, data, path) in cases {
        let project = alone(&far_hall().block_with([3, 1, 3], block, &data));
        assert_eq!(project.build_plan("-o World").succeeds().stderr, "");
        let chunk = project.first_chunk("World/region");
        assert_at(&chunk, &format!("block_entities.0.{path}"), MOVED);
        if let Some(target) = path.strip_suffix(".pos") {
            assert_at(
                &chunk,
                &format!("block_entities.0.{target}.dimension"),
                "'minecraft:overworld'",
            );
        }
    }
}

#[test]
fn a_spawners_fixed_point_and_an_old_compass_follow() {
    let mut room = far_hall()
        .block_with([3, 1, 3], "spawner", "{SpawnData: {entity: {id: 'minecraft:zombie', Pos: [1001.25d, 65d, 2002.5d]}}}")
        .block_with([4, 1, 3], "chest", "{Items: [{id: 'minecraft:compass', Count: 1b, tag: {LodestoneDimension: 'minecraft:the_end', LodestonePos: {X: 1001, Y: 65, Z: 2002}}}]}");
    room.volume.version = "1.20.1".parse().unwrap();
    let project = alone(&room);
    project.build_plan("-o World").succeeds();
    let chunk = project.first_chunk("World/region");
    assert_at(&chunk, "block_entities.0.SpawnData.entity.Pos", "[6.5d, 65d, 1.25d]");
    assert_at(
        &chunk,
        "block_entities.1.Items.0.tag",
        "{LodestoneDimension: 'minecraft:overworld', LodestonePos: {X: 6, Y: 65, Z: 1}}",
    );
}

#[test]
fn a_villager_remembers_its_job_site_wherever_it_is_pasted() {
    let brain = format!(
        "{{Brain: {{memories: {{'minecraft:job_site': {{value: {{dimension: 'minecraft:overworld', pos: {TARGET}}}}}}}}}}}"
    );
    let project = alone(&far_hall().entity("villager", [3.5, 1.0, 3.5], &brain));
    project.build_plan("-o World").succeeds();
    let memory = "Brain.memories.minecraft:job_site.value.pos";
    assert_at(&project.first_chunk("World/entities"), &format!("Entities.0.{memory}"), MOVED);
    project.build_plan("--into World --at 1,100,2").succeeds();
    assert_at(
        &project.first_chunk("World/entities"),
        &format!("Entities.1.{memory}"),
        "[I; 7, 101, 3]",
    );
}

#[test]
fn an_item_frame_shows_where_a_litematica_file_was_copied_from() {
    let project = alone(&hall());
    project
        .write("plan.json", r#"{"rooms": [{"name": "only", "origin": [0, 0, 0], "rotation": 0}]}"#);
    project.build_plan("-o a.litematic").succeeds();
    let mut root = project.nbt_file("a.litematic");
    let mut cow = super::nbt("{id: 'minecraft:cow', Pos: [3.5d, 1d, 3.5d]}");
    cow.set("leash", int_array([1001, 65, 2002].into()));
    let mut frame =
        super::nbt("{id: 'minecraft:item_frame', Facing: 5b, TileX: 1001, TileY: 66, TileZ: 2004}");
    frame.set("Pos", doubles([1.03125, 2.5, 4.5]));
    let region = root.compound_mut("Regions").unwrap().compound_mut("Dungeon").unwrap();
    region.set("Entities", Value::List(vec![Value::Compound(cow), Value::Compound(frame)]));
    project.write("pack/leashed.litematic", gzip(&fastnbt::to_bytes(&root).unwrap()));
    project.write(
        "plan.json",
        r#"{"rooms": [{"name": "leashed", "origin": [0, 64, 0], "rotation": 90}]}"#,
    );
    project.build_plan("-o World").succeeds();
    assert_at(&project.first_chunk("World/entities"), "Entities.0.leash", MOVED);
}

#[test]
fn what_cannot_follow_is_named_with_its_room_and_cell() {
    let map = "{Item: {id: 'minecraft:filled_map', count: 1, components: {'minecraft:map_id': 7}}}";
    let cases = [
        (
            hall().block_with([3, 1, 3], "end_gateway", &format!("{{exit_portal: {TARGET}}}")),
            "leads to (1001, 65, 2002)",
        ),
        (far_hall().entity("item_frame", [3.03, 1.5, 3.5], map), "holds map 7"),
        (
            far_hall().entity("cow", [3.5, 1.0, 3.5], "{leash: {UUID: [I; 1, 2, 3, 4]}}"),
            "led by another entity",
        ),
        (
            far_hall().block_with([3, 1, 3], "mymod:relay", &format!("{{Partner: {TARGET}}}")),
            "under `Partner`",
        ),
    ];
    for (room, phrase) in cases {
        alone(&room).build_plan("-o World").succeeds().mentions(&[
            "only.schem",
            "at (3, 1, 3)",
            phrase,
        ]);
    }
    let inside = alone(&far_hall().block_with(
        [3, 1, 3],
        "end_gateway",
        &format!("{{exit_portal: {TARGET}}}"),
    ));
    inside
        .build_plan("-o a.schem")
        .succeeds()
        .mentions(&["at (3, 1, 3) leads to (1, 1, 2)", "no editor moves"]);
    let belt = alone(&far_hall().block_with(
        [3, 1, 3],
        "create:belt",
        &format!("{{Controller: {TARGET}}}"),
    ));
    belt.build_plan("-o a.schem")
        .succeeds()
        .mentions(&["at (3, 1, 3) is driven from (1, 1, 2)", "no editor moves"]);
}

#[test]
fn creates_blocks_turn_and_come_back_after_four_turns() {
    let cases = [
        (
            "create:mechanical_saw[axis_along_first=true,facing=up]",
            "create:mechanical_saw[axis_along_first=false,facing=up]",
        ),
        (
            "create:deployer[axis_along_first=false,facing=north]",
            "create:deployer[axis_along_first=true,facing=east]",
        ),
        (
            "create:metal_girder[axis=x,x=true,z=false]",
            "create:metal_girder[axis=z,x=false,z=true]",
        ),
        ("create:track[shape=xo]", "create:track[shape=zo]"),
        ("create:track[shape=ae]", "create:track[shape=as]"),
        ("create:track[shape=cr_pdx]", "create:track[shape=cr_ndz]"),
        ("create:fluid_tank[shape=window_nw]", "create:fluid_tank[shape=window_ne]"),
        (
            "create:controller_rail[backwards=false,shape=north_south]",
            "create:controller_rail[backwards=true,shape=east_west]",
        ),
        (
            "create:encased_chain_drive[axis=y,axis_along_first=false,part=start]",
            "create:encased_chain_drive[axis=y,axis_along_first=true,part=end]",
        ),
        (
            "create:brass_encased_cogwheel[axis=z,bottom_shaft=false,top_shaft=true]",
            "create:brass_encased_cogwheel[axis=x,bottom_shaft=true,top_shaft=false]",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(state(before).turned(Rotation::ALL[1]), state(after));
        assert_eq!(state(after).turned(Rotation::ALL[3]), state(before));
    }
}

#[test]
fn a_pack_adds_rules_for_turning_other_mods_blocks() {
    let project = alone(&hall().block([1, 1, 2], "mymod:iron_belt[run=ns,facing=north]"));
    project.write("pack/config.yml", "turns:\n  mymod:*_belt: run=ns -> run=ew -> run=ns\n");
    project.build_plan("-o a.schem").succeeds();
    assert_eq!(
        project.volume("a.schem").blocks.get([6, 1, 1].into()),
        Some(&state("mymod:iron_belt[run=ew,facing=east]"))
    );
    project.write("pack/config.yml", "turns:\n  mymod:*_belt: -> run=$rnu\n");
    project
        .build_plan("-o a.schem")
        .succeeds()
        .mentions(&["only.schem", "at (1, 1, 2) has no `rnu`"]);
    project.write("pack/config.yml", "turns:\n  mymod:belt: run=ns\n");
    project.build_plan("-o a.schem").fails_with(&["config.yml:2", "no `->`"]);
}

#[test]
fn what_a_spawner_makes_and_what_drives_an_entity_turn() {
    let spawner =
        "{SpawnData: {entity: {id: 'minecraft:arrow', Motion: [1d, 0d, 0d], Rotation: [0f, 0f]}}}";
    let room = hall().block_with([3, 1, 3], "spawner", spawner);
    let project = alone(&room.entity("fireball", [2.5, 1.0, 2.5], "{power: [0.1d, 0d, 0d]}"));
    project.build_plan("-o World").succeeds();
    let turned = "{id: 'minecraft:arrow', Motion: [0d, 0d, 1d], Rotation: [90f, 0f]}";
    assert_at(&project.first_chunk("World/region"), "block_entities.0.SpawnData.entity", turned);
    assert_at(&project.first_chunk("World/entities"), "Entities.0.power", "[0d, 0d, 0.1d]");
}
