//! Loot works in the game, or its fault is named.

use std::collections::BTreeSet;

use dg::layout::Solver;
use dg::minecraft::Item;
use dg::minecraft::nbt::{Compound, Value};
use dg::seed::Seed;

use super::{alone, assert_at, hall, nbt, pair};
use crate::support::{Project, Room};

fn with_chest(entry: &str) -> Project {
    pair(
        &Room::cell("x+")
            .block([1, 1, 1], "chest")
            .with(&format!("chests:\n  - pos: [1, 1, 1]\n    {entry}")),
        "",
    )
}

fn stack(text: &str, version: &str) -> Compound {
    text.parse::<Item>().unwrap().stack(1, version.parse().unwrap()).unwrap()
}

#[test]
fn an_item_in_any_spelling_is_written_in_the_targets() {
    let spellings = [
        r#"diamond_sword[enchantments={sharpness:3},custom_name="Fang"]"#,
        r#"minecraft:diamond_sword[minecraft:enchantments={levels:{"minecraft:sharpness":3}}, custom_name='{"text":"Fang"}']"#,
        r#"DIAMOND_SWORD{Enchantments:[{id:"sharpness",lvl:3s}],display:{Name:'{"text":"Fang"}'}}"#,
    ];
    for text in spellings {
        let old = r#"{Enchantments: [{id: "minecraft:sharpness", lvl: 3s}], display: {Name: '{"text":"Fang"}'}}"#;
        assert_at(&stack(text, "1.20.1"), "tag", old);
        let new = r#"{"minecraft:enchantments": {"minecraft:sharpness": 3}, "minecraft:custom_name": "Fang"}"#;
        assert_at(&stack(text, "1.21.5"), "components", new);
        assert_at(
            &stack(text, "1.21.1"),
            "components.minecraft:custom_name",
            r#"'{"text":"Fang"}'"#,
        );
    }
    assert_at(&stack("potion[potion_contents=healing]", "1.19.2"), "tag.Potion", "healing");
    assert_at(
        &stack("potion{custom_potion_effects:[{id:speed}]}", "1.20.1"),
        "tag.CustomPotionEffects",
        "[{Id: 1}]",
    );
    assert_at(&stack("bread[!food]", "1.21.4"), "components", "{'!minecraft:food': {}}");
}

#[test]
fn a_generators_name_of_mixed_parts_is_stored_as_the_game_stores_it() {
    let text = r#"stick[custom_name=["",{"text":"Wand","italic":false}],lore=["plain",{text:"bold",bold:true}]]"#;
    assert_at(
        &stack(text, "1.21.8"),
        "components.minecraft:custom_name",
        r#"[{"": ""}, {text: Wand, italic: 0b}]"#,
    );
    assert_at(
        &stack(text, "1.21.1"),
        "components.minecraft:lore",
        r#"['{"text":"plain"}', '{"bold":true,"text":"bold"}']"#,
    );
}

#[test]
fn an_enchanted_item_reaches_the_chest_directly_and_through_a_plan() {
    let project = with_chest(
        r#"loot: ["100 diamond_sword[enchantments={sharpness:3}, custom_name='The Fang'] 1"]"#,
    );
    assert_eq!(
        project.dg("build pack --minecraft 1.21.5 -o a.schem -o plan.json").succeeds().stderr,
        ""
    );
    project.build_plan("-o b.schem").succeeds();
    assert_eq!(project.read("a.schem"), project.read("b.schem"));
    let chest = &project.volume("a.schem").block_entities[0].data;
    assert_at(chest, "Items.0.id", "'minecraft:diamond_sword'");
    let components = "{'minecraft:enchantments': {'minecraft:sharpness': 3}, 'minecraft:custom_name': 'The Fang'}";
    assert_eq!(*super::at(chest, "Items.0.components"), Value::Compound(nbt(components)));
}

#[test]
fn a_range_gives_each_count_in_it() {
    let pack = with_chest("loot: 100 BREAD 2-4").pack();
    let solver = Solver::new(&pack).unwrap();
    let counts = BTreeSet::from_iter(
        (0..60).map(|seed| solver.solve(&Seed::from(seed)).unwrap().figures.loot),
    );
    assert_eq!(counts, BTreeSet::from([2, 3, 4]));
}

#[test]
fn loot_that_the_game_could_not_read_is_an_error_at_its_line() {
    let cases = [
        ("50 bow[enchantments={powr:2}]", "did you mean `power`"),
        ("50 bow{Enchantments:[{id:unbraking,lvl:1}]}", "did you mean `unbreaking`"),
        ("50 bow[enchantment={power:2}]", "did you mean `enchantments`"),
        ("50 bow[enchantments={power:0}]", "from 1 to 255"),
        ("50 bow[enchantments={minecraft:power:1}]", "needs quotes"),
        ("50 bow[damage=much]", "whole number"),
        ("50 potion[potion_contents=healng]", "did you mean `healing`"),
        ("50 bow[enchantments={power:2}", "expected `,` or `]`"),
        ("50 bow[glider={}]", "--minecraft 1.21.2"),
        ("50 bow[rarity=legendary]", "one of common, uncommon, rare, epic"),
        ("50 leather_boots[dyed_color=red]", "`dyed_color` must be a whole number"),
        ("50 iron_boots[trim={material:golden,pattern:vex}]", "no trim material `golden`"),
        ("50 bow[custom_name={text:a,color:reed}]", "did you mean `red`"),
        ("50 bow[lore=[{text:a,extra:[{text:b,color:pink}]}]]", "no colour `pink`"),
        ("50 bow[custom_name={txt:a}]", "lacks `text`"),
        ("50 bread[food={nutrition:4}]", "lacks `saturation`"),
        ("50 potion[potion_contents={custom_effects:[{id:sped}]}]", "did you mean `speed`"),
        ("50 potion[potion_contents={custom_efects:[]}]", "did you mean `custom_effects`"),
        (
            "50 bow[attribute_modifiers=[{type:attack_dmg,amount:5,operation:add_value,id:a}]]",
            "no attribute `attack_dmg`",
        ),
        (
            "50 bow[attribute_modifiers=[{type:luck,amount:5,operation:add,id:a}]]",
            "one of add_value",
        ),
        ("50 diamond_sword[max_stack_size=16]", "cannot stack"),
        ("50 stick[max_damage=16]", "cannot stack"),
        ("50 stick[wolf/varient=pale]", "did you mean `wolf/variant`"),
        ("50 bow{Enchantments:[{id:power,level:1}]}", "{id:sharpness,lvl:3}"),
        ("50 bow{ench:[{id:99,lvl:1}]}", "number 99"),
        ("50 bread 4-2", "a range such as 2-4"),
    ];
    for (line, phrase) in cases {
        with_chest(&format!("loot: \"{line}\""))
            .dg("build pack")
            .fails_with(&["start.yml:3", phrase]);
    }
}

#[test]
fn a_loot_table_that_the_game_lacks_is_named() {
    let cases = [
        ("chests/simple_dungen", "did you mean `chests/simple_dungeon`"),
        ("simple_dungeon", "did you mean `chests/simple_dungeon`"),
        ("mypack:vault", "data pack of `mypack`"),
    ];
    for (table, phrase) in cases {
        with_chest(&format!("lootTable: {table}"))
            .dg("build pack")
            .succeeds()
            .mentions(&["start.yml:3", phrase]);
    }
    assert_eq!(with_chest("lootTable: chests/ancient_city").dg("build pack").succeeds().stderr, "");

    let mut room =
        hall().block_with([1, 1, 2], "chest", "{LootTable: 'minecraft:chests/ancient_city'}");
    room.volume.version = "1.18.2".parse().unwrap();
    alone(&room).build_plan("").succeeds().mentions(&["only.schem", "at (1, 1, 2)", "from 1.19"]);
}

#[test]
fn a_plans_unknown_item_is_named() {
    let project = alone(&hall().block([1, 1, 2], "chest"));
    let chests = r#"[{"pos": [1, 65, 2], "items": [{"slot": 0, "id": "diamnod", "count": 1}]}]"#;
    project.write(
        "plan.json",
        format!(r#"{{"rooms": [{{"name": "only", "origin": [0,64,0], "rotation": 0}}], "chests": {chests}}}"#),
    );
    project.build_plan("").succeeds().mentions(&["plan.json", "did you mean `diamond`"]);
}

#[test]
fn what_a_target_lacks_is_refused_with_a_version_that_has_all_of_it() {
    let cases = [
        ("potion[potion_contents=oozing]", "1.18", "1.21"),
        ("iron_boots{Trim:{material:gold,pattern:vex}}", "1.18", "1.20"),
        ("stick[dye=red]", "1.21.11", "26.1"),
        ("stick[food={nutrition:1,saturation:1},glider={}]", "1.20.1", "1.21.2"),
        ("stick[custom_model_data={strings:[a]}]", "1.20.1", "1.21.4"),
    ];
    for (text, target, needed) in cases {
        let item = text.parse::<Item>().unwrap();
        let error = item.stack(1, target.parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(&format!("`--minecraft {needed}`")), "{error}");
        stack(text, needed);
    }
}

#[test]
fn enchantments_by_number_or_in_the_wrong_brackets_are_converted() {
    for tag in [
        "{enchantments:{sharpness:3}}",
        "{ench:[{id:16,lvl:3}]}",
        "{Enchantments:[{id:16s,lvl:3s}]}",
    ] {
        let text = format!("diamond_sword{tag}");
        assert_at(
            &stack(&text, "1.21.5"),
            "components",
            "{'minecraft:enchantments': {'minecraft:sharpness': 3}}",
        );
        assert_at(&stack(&text, "1.18"), "tag.Enchantments.0.id", "'minecraft:sharpness'");
    }
}

#[test]
fn components_go_back_to_the_tag_that_says_the_same() {
    let cases = [
        ("player_head[profile=Notch]", "{SkullOwner: Notch}"),
        (
            "player_head[profile={id:[I;1,2,3,4],properties:[{name:textures,value:abc}]}]",
            "{SkullOwner: {Id: [I;1,2,3,4], Properties: {textures: [{Value: abc}]}}}",
        ),
        (
            "written_book[written_book_content={title:T,author:A,pages:['Hi there']}]",
            r#"{title: T, author: A, pages: ['{"text":"Hi there"}']}"#,
        ),
        (
            "shulker_box[container=[{slot:2,item:{id:diamond,count:3}}]]",
            "{BlockEntityTag: {Items: [{Slot: 2b, id: 'minecraft:diamond', Count: 3b}]}}",
        ),
        (
            "stick[can_break={blocks:[short_grass,stone]},can_place_on=[{blocks:lever,state:{face:wall}}]]",
            "{CanDestroy: ['minecraft:grass', 'minecraft:stone'], CanPlaceOn: ['minecraft:lever[face=wall]']}",
        ),
        (
            "bow[unbreakable={},tooltip_display={hidden_components:[unbreakable,attribute_modifiers]}]",
            "{Unbreakable: 1b, HideFlags: 6}",
        ),
        (
            "leather_boots[dyed_color={rgb:255,show_in_tooltip:false}]",
            "{display: {color: 255}, HideFlags: 64}",
        ),
        ("stick[custom_model_data={floats:[7]}]", "{CustomModelData: 7}"),
        (
            "shield[base_color=red,banner_patterns=[{pattern:creeper,color:black}]]",
            "{BlockEntityTag: {Base: 14, Patterns: [{Pattern: cre, Color: 15}]}}",
        ),
        (
            "firework_rocket[fireworks={flight_duration:2,explosions:[{shape:star,colors:[255]}]}]",
            "{Fireworks: {Flight: 2b, Explosions: [{Type: 2b, Colors: [I;255]}]}}",
        ),
    ];
    for (text, tag) in cases {
        assert_at(&stack(text, "1.20.1"), "tag", tag);
    }
    let hidden = "bow[enchantments={power:1},tooltip_display={hidden_components:[enchantments]}]";
    let between =
        "{'minecraft:enchantments': {levels: {'minecraft:power': 1}, show_in_tooltip: 0b}}";
    assert_at(&stack(hidden, "1.21.1"), "components", between);
}

#[test]
fn a_loot_table_that_an_item_names_is_looked_up_too() {
    let project =
        with_chest("loot: \"100 shulker_box[container_loot={loot_table:'chests/nope'}]\"");
    project
        .dg("build pack")
        .succeeds()
        .mentions(&["start.yml:3", "no loot table `minecraft:chests/nope`"]);
}
