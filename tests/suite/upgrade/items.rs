//! Stacks, and the text on them.

use dg::minecraft::nbt::{Compound, Fields};
use dg::minecraft::{DataVersion, facts, upgrade};

use super::{assert_same, block_entity, nbt, version};

fn stack(stack: &str, from: &str, to: &str) -> Compound {
    let mut chest = block_entity("chest", &format!("{{Items: [{stack}]}}"), from, to).unwrap();
    chest.take_compounds("Items").remove(0)
}

const SWORD: &str = r#"{id: "minecraft:iron_sword", Count: 1b, Slot: 4b, tag: {Damage: 7, Unbreakable: 1b, HideFlags: 1,
    CustomModelData: 12, Enchantments: [{id: "minecraft:sweeping", lvl: 2s}], quest: "crypt",
    display: {Name: '{"text":"Thorn","italic":false}', Lore: ['"Old"']}}}"#;

#[test]
fn a_tag_becomes_components() {
    let new = r#"{id: "minecraft:iron_sword", count: 1, Slot: 4b, components: {"minecraft:damage": 7,
        "minecraft:unbreakable": {}, "minecraft:custom_model_data": 12, "minecraft:custom_data": {quest: "crypt"},
        "minecraft:enchantments": {levels: {"minecraft:sweeping_edge": 2}, show_in_tooltip: 0b},
        "minecraft:custom_name": '{"text":"Thorn","italic":false}', "minecraft:lore": ['"Old"']}}"#;
    assert_same(&stack(SWORD, "1.20.4", "1.20.5"), &nbt(new));
}

#[test]
fn components_follow_the_later_changes_too() {
    let new = r#"{id: "minecraft:iron_sword", count: 1, Slot: 4b, components: {"minecraft:damage": 7,
        "minecraft:unbreakable": {}, "minecraft:custom_model_data": {floats: [12f]},
        "minecraft:custom_data": {quest: "crypt"}, "minecraft:enchantments": {"minecraft:sweeping_edge": 2},
        "minecraft:tooltip_display": {hide_tooltip: 0b, hidden_components: ["minecraft:enchantments"]},
        "minecraft:custom_name": {text: "Thorn", italic: 0b}, "minecraft:lore": ["Old"]}}"#;
    assert_same(&stack(SWORD, "1.20.4", "26.1"), &nbt(new));
}

#[test]
fn upgrading_a_release_at_a_time_ends_where_one_jump_does() {
    let chest = format!("{{Items: [{SWORD}]}}");
    let mut record = dg::minecraft::BlockEntity::new("chest", Default::default(), nbt(&chest));
    let releases =
        Vec::from_iter(DataVersion::releases().filter(|release| *release >= version("1.16")));
    for step in releases.windows(2) {
        record = super::whole(step[0], step[1], |it| it.block_entity(&record)).unwrap().unwrap();
    }
    assert_same(
        &record.data,
        &block_entity("chest", &chest, "1.16", &DataVersion::NEWEST.to_string()).unwrap(),
    );
}

#[test]
fn what_an_item_holds_is_upgraded_with_it() {
    let cases = [
        (
            r#"{id: "red_shulker_box", Count: 1b, tag: {BlockEntityTag: {Items: [{Slot: 2b, id: "scute", Count: 5b}]}}}"#,
            r#"{"minecraft:container": [{slot: 2, item: {id: "minecraft:turtle_scute", count: 5}}]}"#,
        ),
        (
            r#"{id: "potion", Count: 1b, tag: {Potion: "water", CustomPotionEffects: [{Id: 19b, Duration: 60}]}}"#,
            r#"{"minecraft:potion_contents": {potion: "minecraft:water",
                custom_effects: [{id: "minecraft:poison", duration: 60}]}}"#,
        ),
        (
            r#"{id: "written_book", Count: 1b, tag: {title: "Log", author: "A",
                pages: ['{"text":"Go","clickEvent":{"action":"change_page","value":"2"}}']}}"#,
            r#"{"minecraft:written_book_content": {title: {raw: "Log"}, author: "A",
                pages: [{raw: {text: "Go", click_event: {action: "change_page", page: 2}}}]}}"#,
        ),
    ];
    for (old, components) in cases {
        assert_same(
            stack(old, "1.19.4", "1.21.5").compound("components").unwrap(),
            &nbt(components),
        );
    }
}

#[test]
fn a_stack_goes_back_unless_no_tag_can_say_what_its_components_do() {
    let old = stack(r#"{id: "minecraft:short_grass", count: 3}"#, "1.21.4", "1.20.1");
    assert_same(&old, &nbt(r#"{id: "minecraft:grass", Count: 3b}"#));
    let named = stack(
        r#"{id: "stick", count: 1, components: {"minecraft:custom_name": '"Wand"'}}"#,
        "1.21.4",
        "1.20.1",
    );
    assert_same(
        &named,
        &nbt(r#"{id: "minecraft:stick", Count: 1b, tag: {display: {Name: '"Wand"'}}}"#),
    );
    let rare = r#"{Items: [{id: "stick", count: 1, components: {"minecraft:rarity": "epic"}}]}"#;
    assert!(
        block_entity("chest", rare, "1.21.4", "1.20.1").unwrap_err().message.contains("1.20.5")
    );
}

#[test]
fn every_item_of_every_version_has_an_id_in_the_newest_known_one() {
    for name in facts::item_names() {
        let id = upgrade::item_id(name, facts::KNOWN_UP_TO);
        assert!(
            facts::item(&id).unwrap().versions.contains(&facts::KNOWN_UP_TO),
            "{name} became {id}"
        );
    }
}

#[test]
fn loot_may_be_named_as_bukkit_names_it() {
    assert_same(
        &"GOLD_SWORD".parse::<dg::minecraft::Item>().unwrap().stack(1, version("1.20.1")).unwrap(),
        &nbt(r#"{id: "minecraft:golden_sword", Count: 1b}"#),
    );
    assert_same(
        &"CHAIN".parse::<dg::minecraft::Item>().unwrap().stack(9, version("26.1")).unwrap(),
        &nbt(r#"{id: "minecraft:iron_chain", count: 9}"#),
    );
}
