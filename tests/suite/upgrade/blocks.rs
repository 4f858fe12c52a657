//! Block states, block entities and whole volumes.

use dg::geometry::Pos;
use dg::minecraft::{BlockEntity, BlockState, DataVersion, Grid, Volume, facts, upgrade};

use super::{assert_same, block_entity, nbt, state, version};

#[test]
fn blocks_take_their_new_names_and_properties() {
    let cases = [
        ("1.13.2", "sign[rotation=3]", "1.14", "oak_sign[rotation=3]"),
        ("1.13.2", "stone_slab[type=top]", "1.14", "smooth_stone_slab[type=top]"),
        ("1.14", "stone_slab[type=top]", "26.1", "stone_slab[type=top]"),
        (
            "1.15.2",
            "cobblestone_wall[east=true,up=true,west=false]",
            "1.16",
            "cobblestone_wall[east=low,up=true,west=none]",
        ),
        ("1.15.2", "jigsaw[facing=west]", "1.16", "jigsaw[orientation=west_up]"),
        ("1.15.2", "redstone_wire[north=side]", "1.16", "redstone_wire[north=side,south=side]"),
        ("1.16.5", "cauldron[level=2]", "1.17", "water_cauldron[level=2]"),
        ("1.16.5", "cauldron[level=0]", "1.17", "cauldron"),
        ("1.16.5", "grass_path", "1.17", "dirt_path"),
        ("1.20.2", "grass", "1.20.3", "short_grass"),
        (
            "1.21.4",
            "creaking_heart[active=true]",
            "1.21.5",
            "creaking_heart[creaking_heart_state=awake]",
        ),
        ("1.21.8", "chain[axis=x]", "1.21.9", "iron_chain[axis=x]"),
        ("1.21.9", "iron_chain[axis=x]", "1.20.1", "chain[axis=x]"),
        ("1.20", "oak_leaves[waterlogged=false]", "1.18.2", "oak_leaves"),
        ("1.16.5", "create:grass[lit=true]", "26.1", "create:grass[lit=true]"),
    ];
    for (from, old, to, new) in cases {
        assert_eq!(
            super::whole(version(from), version(to), |it| it.block_state(&state(old))),
            Ok(state(new)),
            "{old} from {from}"
        );
    }
}

#[test]
fn every_value_of_every_property_of_every_block_reaches_the_newest_known_version() {
    let mut names = Vec::from_iter(facts::block_names());
    names.dedup();
    for (name, era) in
        names.iter().flat_map(|name| facts::block_eras(name).map(move |era| (name, era)))
    {
        let values = era
            .properties()
            .flat_map(|property| property.values().map(move |value| (property.key, value)));
        for old in
            values.map(|pair| BlockState::new(name, [pair])).chain([BlockState::new(name, [])])
        {
            let new =
                super::whole(era.versions.start, facts::KNOWN_UP_TO, |it| it.block_state(&old));
            let new = new.unwrap_or_else(|error| panic!("from {}: {error}", era.versions.start));
            assert!(
                facts::block_in(new.id(), facts::KNOWN_UP_TO).unwrap().allows(&new),
                "{old} became {new}"
            );
        }
    }
}

#[test]
fn a_block_cannot_go_back_to_before_it_existed() {
    for block in ["tuff_bricks", "oak_leaves[waterlogged=true]"] {
        let error =
            super::whole(version("1.21"), version("1.18.2"), |it| it.block_state(&state(block)))
                .unwrap_err();
        assert!(error.message.contains(block) && error.message.contains("1.18.2"), "{error}");
    }
}

#[test]
fn a_sign_keeps_its_text_across_both_changes_of_form() {
    let old = r#"{Text1: '{"text":"Keep"}', Text2: '{"text":"out","bold":true}', Text3: '""', Color: "red"}"#;
    let new = r#"{is_waxed: 0b, back_text: {color: "black", has_glowing_text: 0b, messages: ["", "", "", ""]},
        front_text: {color: "red", has_glowing_text: 0b,
                     messages: [{text: "Keep"}, {text: "out", bold: 1b}, {text: ""}, {text: ""}]}}"#;
    assert_same(&block_entity("sign", old, "1.19", "1.21.5").unwrap(), &nbt(new));
}

#[test]
fn words_that_look_like_json_stay_words_once_text_is_nbt() {
    let sign = r#"{front_text: {messages: ['"Run"', "", "", ""]}}"#;
    assert_same(&block_entity("sign", sign, "1.21.5", "26.1").unwrap(), &nbt(sign));
}

#[test]
fn a_sign_with_text_on_its_back_cannot_go_back_to_one_face() {
    let sign = r#"{back_text: {messages: ['"x"', '""', '""', '""']}}"#;
    assert!(
        block_entity("sign", sign, "1.20.1", "1.19.4").unwrap_err().message.contains("(1, 2, 3)")
    );
}

#[test]
fn block_entities_take_their_new_fields() {
    let cases = [
        (
            "mob_spawner",
            r#"{SpawnData: {id: "zombie_pigman"}, SpawnPotentials: [{Weight: 3, Entity: {id: "husk"}}]}"#,
            r#"{SpawnData: {entity: {id: "minecraft:zombified_piglin"}},
                SpawnPotentials: [{weight: 3, data: {entity: {id: "minecraft:husk"}}}]}"#,
        ),
        (
            "banner",
            r#"{Patterns: [{Pattern: "cre", Color: 14}]}"#,
            r#"{patterns: [{pattern: "minecraft:creeper", color: "red"}]}"#,
        ),
        (
            "skull",
            r#"{Owner: {Id: "00000001-0000-0002-0000-000300000004", Properties: {textures: [{Value: "abc"}]}}}"#,
            r#"{profile: {id: [I; 1, 2, 3, 4], properties: [{name: "textures", value: "abc"}]}}"#,
        ),
        ("beacon", "{Primary: 3, Secondary: -1}", r#"{primary_effect: "minecraft:haste"}"#),
        (
            "chest",
            r#"{Lock: "Key", CustomName: '{"text":"Hoard"}'}"#,
            r#"{lock: {components: {"minecraft:custom_name": "Key"}}, CustomName: "Hoard"}"#,
        ),
        ("end_gateway", "{ExitPortal: {X: 1, Y: 2, Z: 3}}", "{exit_portal: [I; 1, 2, 3]}"),
    ];
    for (id, old, new) in cases {
        assert_same(&block_entity(id, old, "1.15.2", "26.1").unwrap(), &nbt(new));
    }
}

fn room_with_chest(items: &str, version: DataVersion) -> Volume {
    let mut volume = Volume::of_blocks(Grid::filled(Pos::new(2, 3, 4), state("grass")), version);
    volume.blocks.set(Pos::new(1, 2, 3), state("chest"));
    volume.block_entities.push(BlockEntity::new("chest", Pos::new(1, 2, 3), nbt(items)));
    volume
}

#[test]
fn what_cannot_be_upgraded_is_an_error_that_names_the_cell_and_changes_nothing() {
    let before = room_with_chest(r#"{Items: [{id: "mace", Count: 1b}]}"#, version("1.16.5"));
    let mut volume = before.clone();
    let errors = upgrade::volume(&mut volume, version("1.20.1")).unwrap_err();
    assert!(
        errors[0].message.contains("(1, 2, 3)") && errors[0].message.contains("mace"),
        "{errors}"
    );
    assert_eq!(volume, before);
}

#[test]
fn a_guessed_version_rises_until_it_can_hold_the_items() {
    let mut volume =
        room_with_chest(r#"{Items: [{id: "spyglass", Count: 1b}]}"#, DataVersion::UNSTATED);
    assert!(volume.settle_version(false).unwrap().message.contains("read as 1.17"));
    assert_eq!(volume.version, version("1.17"));
}

#[test]
fn a_stone_slab_in_a_file_of_no_version_is_the_smooth_one_only_in_the_format_of_1_13() {
    for (is_of_1_13, expected) in [(true, "smooth_stone_slab"), (false, "stone_slab")] {
        let mut volume =
            Volume::of_blocks(Grid::filled(Pos::ONE, state("stone_slab")), DataVersion::UNSTATED);
        volume.settle_version(is_of_1_13);
        upgrade::volume(&mut volume, version("1.21")).unwrap();
        assert_eq!(volume.blocks.palette, [state(expected)]);
    }
}

#[test]
fn a_bed_loses_its_block_entity_when_the_game_drops_it() {
    let bed = BlockEntity::new("bed", Pos::ZERO, nbt("{}"));
    assert_eq!(
        super::whole(version("1.21"), version("26.2"), |it| it.block_entity(&bed)),
        Ok(None)
    );
    assert_eq!(
        super::whole(version("1.21"), version("26.1"), |it| it.block_entity(&bed)),
        Ok(Some(bed))
    );
}

#[test]
fn old_biomes_become_those_that_they_were_merged_into() {
    let biome = super::whole(version("1.16.5"), version("1.18"), |it| {
        it.biome(&"minecraft:mountain_edge".into())
    });
    assert_eq!(&*biome.unwrap(), "minecraft:windswept_hills");
}
