//! Mobs, hanging entities and bosses.

use dg::minecraft::nbt::{Fields, Value};
use dg::minecraft::{Entity, Mob, facts};

use super::{assert_same, entity, nbt, version};

#[test]
fn entities_take_their_new_ids_and_fields() {
    let cases = [
        (
            "painting",
            r#"{Motive: "minecraft:pool", Facing: 1b, TileX: 1, TileY: 2, TileZ: 3}"#,
            "painting",
            r#"{variant: "minecraft:pool", facing: 1b, block_pos: [I; 1, 2, 3]}"#,
        ),
        (
            "item_frame",
            r#"{Facing: 3b, Item: {id: "grass", Count: 1b}, TileX: 1, TileY: 2, TileZ: 3}"#,
            "item_frame",
            r#"{Facing: 3b, Item: {id: "minecraft:short_grass", count: 1}, block_pos: [I; 1, 2, 3]}"#,
        ),
        (
            "zombie",
            r#"{ArmorItems: [{}, {}, {}, {id: "iron_helmet", Count: 1b}], HandItems: [{id: "bow", Count: 1b}, {}],
                HandDropChances: [1f, 0.085f], Attributes: [{Name: "generic.max_health", Base: 30d}]}"#,
            "zombie",
            r#"{equipment: {head: {id: "minecraft:iron_helmet", count: 1}, mainhand: {id: "minecraft:bow", count: 1}},
                drop_chances: {mainhand: 1f}, attributes: [{id: "minecraft:max_health", base: 30d}]}"#,
        ),
        ("boat", r#"{Type: "birch"}"#, "birch_boat", "{}"),
        (
            "cow",
            "{Leash: {X: 4, Y: 5, Z: 6}, FallDistance: 2f}",
            "cow",
            "{leash: [I; 4, 5, 6], fall_distance: 2d}",
        ),
        ("cat", "{CatType: 3}", "cat", r#"{variant: "minecraft:siamese"}"#),
    ];
    for (id, old, new_id, new) in cases {
        let (id, data) = entity(id, old, "1.18.2", "26.1").unwrap();
        assert_eq!(id, format!("minecraft:{new_id}"));
        assert_same(&data, &nbt(new));
    }
}

#[test]
fn passengers_are_upgraded_with_their_mount() {
    let (_, mut spider) =
        entity("spider", r#"{Passengers: [{id: "zombie_pigman"}]}"#, "1.15.2", "1.16").unwrap();
    assert_eq!(
        spider.take_compounds("Passengers")[0].text("id"),
        Some("minecraft:zombified_piglin")
    );
}

#[test]
fn every_entity_of_every_version_reaches_the_newest_known_one() {
    // The game never saved this one.
    for name in facts::entity_names().filter(|name| *name != "creaking_transient") {
        let from = facts::entity(name).unwrap().versions.start;
        let converted = super::whole(from, facts::KNOWN_UP_TO, |it| {
            it.entity(&Entity::new(name, [0.0; 3], nbt("{}")))
        });
        assert!(converted.is_ok(), "{name} from {from}: {converted:?}");
    }
}

#[test]
fn a_boss_gets_room_for_its_health_in_the_spelling_of_each_version() {
    let spellings = [
        ("1.20.6", r#"{Attributes: [{Name: "minecraft:generic.max_health", Base: 80d}]}"#),
        ("1.21.1", r#"{attributes: [{id: "minecraft:generic.max_health", base: 80d}]}"#),
        ("1.21.2", r#"{attributes: [{id: "minecraft:max_health", base: 80d}]}"#),
    ];
    for (target, attributes) in spellings {
        let typed = nbt(r#"{Health: 80, Attributes: [{Name: "generic.maxHealth", Base: 20}]}"#);
        let mut expected = nbt("{Health: 80f, PersistenceRequired: 1b, Rotation: [0f, 0f]}");
        expected.extend(nbt(attributes));
        assert_same(
            &Mob::new("ZOMBIE", typed).to_entity(Default::default(), version(target)).unwrap().data,
            &expected,
        );
    }
}

#[test]
fn a_boss_may_be_named_in_plain_words_or_in_json() {
    for typed in [r#"{CustomName: "Lich"}"#, r#"{CustomName: '{"text":"Lich"}'}"#] {
        let name = |target| {
            Mob::new("skeleton", nbt(typed))
                .to_entity(Default::default(), version(target))
                .unwrap()
                .data["CustomName"]
                .clone()
        };
        assert_eq!(
            [name("1.21.4"), name("1.21.5")],
            [r#"{"text":"Lich"}"#, "Lich"].map(Value::from)
        );
    }
}

#[test]
fn a_misspelt_or_too_new_boss_is_refused_with_the_remedy() {
    let refusal = |id| {
        Mob::new(id, nbt("{}"))
            .to_entity(Default::default(), version("1.18.2"))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("SKELLETON").contains("did you mean `skeleton`"));
    assert!(refusal("WARDEN").contains("--minecraft 1.19"));
}
