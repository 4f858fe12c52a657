//! Mobs that `dg` makes are what the designer meant.

use dg::geometry::Pos;
use dg::minecraft::nbt::{Compound, Fields};
use dg::minecraft::{Mob, facts};

use super::{assert_at, nbt, pair};
use crate::support::Room;

fn made(id: &str, data: &str, version: &str) -> Compound {
    Mob::new(id, nbt(data)).to_entity(Pos::new(1, 2, 3), version.parse().unwrap()).unwrap().data
}

#[test]
fn every_hostile_mob_has_the_weapon_of_its_kind_and_no_other_has_one() {
    let weapons = [
        ("bogged", "bow"),
        ("illusioner", "bow"),
        ("parched", "bow"),
        ("piglin", "golden_sword"),
        ("piglin_brute", "golden_axe"),
        ("pillager", "crossbow"),
        ("skeleton", "bow"),
        ("stray", "bow"),
        ("vex", "iron_sword"),
        ("vindicator", "iron_axe"),
        ("wither_skeleton", "stone_sword"),
        ("zombified_piglin", "golden_sword"),
    ];
    let is_current =
        |name: &&str| facts::entity(name).unwrap().versions.contains(&facts::KNOWN_UP_TO);
    for name in facts::entity_names().filter(is_current) {
        let mob = Mob::new(name, Compound::new());
        assert!(
            mob.species().is_some() || facts::entity(name).unwrap().kind != "hostile",
            "{name}"
        );
        let expected = weapons
            .iter()
            .find(|(armed, _)| *armed == name)
            .map(|(_, item)| format!("minecraft:{item}"));
        assert_eq!(mob.held().map(|item| item.id().to_owned()), expected, "{name}");
    }
}

#[test]
fn a_weapon_is_spelt_as_the_version_reads_it_and_gives_way_to_the_data() {
    assert_at(
        &made("skeleton", "{}", "1.18"),
        "HandItems",
        "[{id: 'minecraft:bow', Count: 1b}, {}]",
    );
    assert_at(
        &made("skeleton", "{}", "1.21.1"),
        "HandItems",
        "[{id: 'minecraft:bow', count: 1}, {}]",
    );
    assert_at(
        &made("skeleton", "{}", "1.21.5"),
        "equipment",
        "{mainhand: {id: 'minecraft:bow', count: 1}}",
    );
    assert_at(
        &made("skeleton", "{HandItems: [{id: stick, Count: 1b}]}", "26.1"),
        "equipment.mainhand.id",
        "'minecraft:stick'",
    );
    assert!(!made("skeleton", "{HandItems: [{}, {}]}", "26.1").contains_key("equipment"));
    assert!(!made("skeleton", "{equipment: {mainhand: {}}}", "1.21.1").contains_key("HandItems"));
    let helmeted =
        made("vindicator", "{ArmorItems: [{}, {}, {}, {id: iron_helmet, Count: 1b}]}", "26.1");
    assert_eq!(helmeted.compound("equipment").unwrap().len(), 2);
}

#[test]
fn piglins_and_hoglins_stay_themselves_unless_told_otherwise() {
    for id in ["piglin", "piglin_brute", "hoglin"] {
        assert_at(&made(id, "{}", "1.21.1"), "IsImmuneToZombification", "1b");
        assert_at(
            &made(id, "{IsImmuneToZombification: 0b}", "1.21.1"),
            "IsImmuneToZombification",
            "0b",
        );
    }
}

#[test]
fn health_fills_its_maximum_and_slimes_are_large() {
    assert_at(
        &made("zombie", "{Attributes: [{Name: 'generic.maxHealth', Base: 90}]}", "1.20.1"),
        "Health",
        "90f",
    );
    let slime = made("slime", "{}", "1.21.1");
    assert_eq!((slime.int("Size"), slime.float("Health")), (Some(3), Some(16.0)));
    assert_at(&made("magma_cube", "{Size: 9}", "1.21.1"), "Health", "100f");
    assert_at(
        &made("wither_skeleton", "{}", "1.21.4"),
        "attributes",
        "[{id: 'minecraft:attack_damage', base: 4d}]",
    );
    assert_eq!(Mob::as_saved("zombie", nbt("{Health: 200f}")).health(), Some(20.0));
}

#[test]
fn riders_are_readied_too_and_stand_where_their_mount_does() {
    let spider = made("spider", "{Passengers: [{id: skeleton}]}", "1.21.5");
    assert_at(&spider, "Passengers.0.equipment.mainhand.id", "'minecraft:bow'");
    assert_at(&spider, "Passengers.0.Pos", "[1.5d, 2d, 3.5d]");
    assert_at(&spider, "Passengers.0.PersistenceRequired", "1b");
}

#[test]
fn a_warden_stays_and_health_past_the_cap_is_reported() {
    let project = pair(&Room::cell("x+"), "bossType: [warden]; bossNbt: ['{Health: 2000f}']");
    project
        .dg("build pack -o World -o plan.json")
        .succeeds()
        .mentions(&["config.yml:5", "at 1024, not 2000"]);
    let chunk = project.first_chunk("World/entities");
    assert_at(
        &chunk,
        "Entities.0.Brain",
        "{memories: {'minecraft:dig_cooldown': {value: {}, ttl: 1200L}}}",
    );
    assert_at(&chunk, "Entities.0.PersistenceRequired", "1b");
    assert_at(&chunk, "Entities.0.Health", "1024f");
    project.build_plan("-o World").succeeds().mentions(&["plan.json", "at 1024, not 2000"]);
}

#[test]
fn a_boss_that_cannot_fight_is_reported() {
    pair(&Room::cell("x+"), "bossType: giant")
        .dg("build pack")
        .succeeds()
        .mentions(&["never moves or attacks"]);
}

#[test]
fn a_slip_in_a_mobs_data_is_an_error_or_a_warning_in_every_version() {
    let cases = [
        ("{attributes: [{id: max_helth, base: 100}]}", "`max_health`"),
        ("{active_effects: [{id: strenght, duration: 5}]}", "`strength`"),
        ("{HandItems: [{id: diamond_swrod, Count: 1b}]}", "`diamond_sword`"),
        ("{Passengers: [{id: skelton}]}", "`skeleton`"),
        ("{equipment: {mainHand: {id: bow}}}", "`mainhand`"),
        ("{handItems: [{id: bow}]}", "`HandItems`"),
        ("{DeathLootTable: 'entities/zombi'}", "`entities/zombie`"),
    ];
    for (data, meant) in cases {
        for version in ["1.18", "1.21.1", "26.3"].map(|name| name.parse().unwrap()) {
            let mob = Mob::new("zombie", nbt(data));
            let faults = mob
                .to_entity(Pos::ZERO, version)
                .map_or_else(|error| vec![error], |_| mob.warnings(version));
            assert!(
                faults.iter().any(|fault| fault.to_string().contains(meant)),
                "{data} in {version}: {faults:?}"
            );
        }
    }
}

#[test]
fn modifiers_count_towards_the_health_that_is_filled() {
    let modified =
        "{id: max_health, modifiers: [{id: a, amount: 4, operation: add_multiplied_base}]}";
    assert_at(
        &made("zombie", &format!("{{attributes: [{modified}]}}"), "1.21.1"),
        "Health",
        "100f",
    );
    let raised = made("zombie", &format!("{{Health: 200f, attributes: [{modified}]}}"), "1.21.1");
    assert_at(&raised, "attributes.0.base", "40d");
    assert_at(&raised, "Health", "200f");
}

#[test]
fn a_wolfs_health_is_in_a_modifier_which_loading_does_not_reset() {
    let health = "{id: 'minecraft:max_health', base: 8d, modifiers: [{id: 'dg:health', amount: 92d, operation: add_value}]}";
    assert_at(&made("wolf", "{Health: 100f}", "26.1"), "attributes.0", health);
}

#[test]
fn an_endless_effect_lasts_in_versions_that_have_none() {
    for data in ["{active_effects: [{id: speed, duration: -1}]}", "{active_effects: [{id: speed}]}"]
    {
        assert_at(
            &made("zombie", data, "1.19.3"),
            "ActiveEffects",
            "[{Id: 1, Duration: 2147483647}]",
        );
    }
    let kept = made("zombie", "{active_effects: [{id: speed, duration: -1}]}", "1.19.4");
    assert_at(&kept, "ActiveEffects.0.Duration", "-1");
}

#[test]
fn a_shield_in_the_other_hand_leaves_the_bow_and_numbered_enchantments_work() {
    for version in ["1.18", "1.21.1"] {
        let skeleton = made("skeleton", "{HandItems: [{}, {id: shield, Count: 1b}]}", version);
        assert_at(&skeleton, "HandItems.0.id", "'minecraft:bow'");
        assert_at(&skeleton, "HandItems.1.id", "'minecraft:shield'");
    }
    let zombie =
        made("zombie", "{HandItems: [{id: iron_sword, tag: {ench: [{id: 16, lvl: 2}]}}]}", "26.1");
    assert_at(
        &zombie,
        "equipment.mainhand.components",
        "{'minecraft:enchantments': {'minecraft:sharpness': 2}}",
    );
}
