//! Figures worked by hand from the game's formulas.

use dg::minecraft::snbt;
use dg::minecraft::{Attack, Effect, Mob};
use dg::seed::Seed;
use dg::simulate::combat::gear::{Weapon, sharpness_bonus};
use dg::simulate::combat::{
    Defence, Difficulty, Fight, Guesswork, Healing, Incident, Kit, MobStats, Skill,
};
use dg::simulate::{Chance, Ticks};

use super::assert_near;

fn mob(id: &str, data: &str) -> MobStats {
    MobStats::of(&Mob::new(id, snbt::parse(data).unwrap()))
}

/// An iron sword and no armour; every swing lands, and so does every attack.
fn kit() -> Kit {
    let always = Chance::percent(100.0);
    let never = Chance::percent(0.0);
    Kit {
        max_health: 20.0,
        damage: 6.0,
        bonus_damage: 0.0,
        cooldown: 13,
        defence: Defence::default(),
        skill: Skill { accuracy: always, critical: never, dodge: never, reaction: 0 },
        healing: Healing { potions: 0, amount: 8.0, below: 8.0, regenerates: false },
    }
}

fn helpless() -> Kit {
    Kit { damage: 0.0, ..kit() }
}

/// Every death up to a tick, with the mobs at arm's length from tick 0.
fn play(
    kit: Kit,
    players: usize,
    mobs: &[MobStats],
    until: Ticks,
) -> (Fight, Vec<(Ticks, Incident)>) {
    let mut fight = Fight::new(kit, players, Difficulty::Normal);
    let mut stream = Seed::from(1).stream("test");
    (0..).zip(mobs).for_each(|(tag, mob)| fight.add(mob, tag, 0, 0.0));
    let deaths = Vec::from_iter(std::iter::from_fn(|| fight.next(until, &mut stream)));
    (fight, deaths)
}

#[test]
fn armour_toughness_and_protection_reduce_a_blow() {
    let defence =
        |armor, toughness, protection| Defence { armor, toughness, protection, resistance: 0.0 };
    // Iron: 15 - 3/2 = 13.5 points, which stop 54%.
    assert_near(defence(15.0, 0.0, 0.0).reduce(3.0), 1.38, 1e-5);
    // Diamond: 20 - 20/(2 + 8/4) = 15 points, which stop 60%.
    assert_near(defence(20.0, 8.0, 0.0).reduce(20.0), 8.0, 1e-5);
    // A heavy blow leaves a fifth of the points: 3, which stop 12%.
    assert_near(defence(15.0, 0.0, 0.0).reduce(50.0), 44.0, 1e-4);
    // Four pieces of Protection IV stop 64% of the rest, and no number stops more than 80%.
    assert_near(defence(20.0, 8.0, 16.0).reduce(20.0), 2.88, 1e-5);
    assert_near(defence(0.0, 0.0, 99.0).reduce(10.0), 2.0, 1e-5);
}

#[test]
fn difficulty_scales_what_mobs_deal() {
    let levels = [Difficulty::Peaceful, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    assert_eq!(levels.map(|level| level.scale(3.0)), [0.0, 2.5, 3.0, 4.5]);
    assert_eq!(Difficulty::Easy.scale(1.0), 1.0);
}

#[test]
fn weapons_have_the_games_damage_and_cooldown() {
    let figures = |id| Weapon::named(id).map(|weapon| (weapon.damage, weapon.cooldown()));
    let ids = ["minecraft:diamond_sword", "STONE_AXE", "netherite_axe", "trident", "fist", "spoon"];
    assert_eq!(
        ids.map(figures),
        [Some((7.0, 13)), Some((9.0, 25)), Some((10.0, 20)), Some((9.0, 19)), Some((1.0, 5)), None]
    );
}

#[test]
fn a_critical_hit_multiplies_the_weapon_but_not_sharpness() {
    let kit = Kit { bonus_damage: sharpness_bonus(5.0), ..kit() };
    assert_eq!([kit.blow(false), kit.blow(true)], [9.0, 12.0]);
}

#[test]
fn an_iron_sword_kills_a_zombie_in_four_swings() {
    // Its 2 armour leave 5.9 of each blow. It strikes at ticks 10 and 30, and the swings fall at 0,
    // 13, 26 and 39.
    let (fight, deaths) = play(kit(), 1, &[mob("zombie", "{}")], 1000);
    assert_eq!(deaths, [(39, Incident::MobDied { tag: 0, exploded: false })]);
    assert_eq!(fight.fighters()[0].health(), 14.0);
}

#[test]
fn hurt_immunity_lets_only_the_hardest_of_simultaneous_blows_count() {
    let mobs = [mob("zombie", "{}"), mob("enderman", "{}"), mob("spider", "{}")];
    assert_eq!(play(helpless(), 1, &mobs, 10).0.fighters()[0].damage_taken, 7.0);
    // It holds for mobs too, so two players who swing together are no quicker than one.
    assert_eq!(play(kit(), 2, &mobs[..1], 1000).1[0].0, 39);
}

#[test]
fn a_potion_buys_its_health_in_time() {
    // A zombie's seventh blow of 3 falls at tick 130; with 8 health more, it takes ten.
    let falls_at = |kit| play(kit, 1, &[mob("zombie", "{}")], 1000).1[0];
    assert_eq!(falls_at(helpless()), (130, Incident::PlayerFell { player: 0, by: 0 }));
    assert_eq!(falls_at(helpless().with_potions(1)).0, 190);
}

#[test]
fn a_creeper_that_explodes_counts_as_dead_even_when_it_kills() {
    let (_, deaths) = play(helpless(), 1, &[mob("creeper", "{powered: 1b}")], 1000);
    let incidents =
        [Incident::PlayerFell { player: 0, by: 0 }, Incident::MobDied { tag: 0, exploded: true }];
    assert_eq!(deaths, incidents.map(|incident| (30, incident)));
}

#[test]
fn a_mobs_data_overrides_its_figures_in_old_and_new_spellings() {
    let old = r#"{Attributes: [{Name: "generic.maxHealth", Base: 60d}], HandItems: [{id: "minecraft:iron_sword",
        tag: {ench: [{id: 16s, lvl: 1s}]}}], ArmorItems: [{}, {}, {id: "minecraft:diamond_chestplate"}]}"#;
    let new = r#"{attributes: [{id: "minecraft:max_health", base: 60d}], equipment: {chest: {id: "diamond_chestplate"},
        mainhand: {id: "iron_sword", components: {"minecraft:enchantments": {"minecraft:sharpness": 1}}}}}"#;
    let knight = mob("minecraft:zombie", old);
    assert_eq!(
        (knight.health, knight.damage, knight.defence.armor, knight.defence.toughness),
        (60.0, 9.0, 10.0, 2.0)
    );
    assert_eq!(mob("zombie", new), knight);
    assert_eq!(mob("skeleton", r#"{HandItems: [{id: "stone_sword"}]}"#).attack, Attack::Melee);
}

#[test]
fn effects_change_a_mobs_figures() {
    let effects = [("strength", 1), ("resistance", 0)].map(|(id, amplifier)| Effect {
        id: id.into(),
        amplifier,
        duration: None,
    });
    let mut spider = Mob::new("spider", Default::default());
    effects.iter().for_each(|effect| spider.add_effect(effect));
    let spider = MobStats::of(&spider);
    assert_eq!(spider.damage, 8.0);
    assert_near(spider.defence.reduce(10.0), 8.0, 1e-5);
}

#[test]
fn full_resistance_holds_only_while_it_lasts() {
    let dies_at = |duration| {
        let zombie = mob(
            "zombie",
            &format!("{{ActiveEffects: [{{Id: 11b, Amplifier: 4b, Duration: {duration}}}]}}"),
        );
        play(Kit { max_health: 1000.0, ..kit() }, 1, &[zombie], 2000)
            .1
            .first()
            .map(|(tick, _)| *tick)
    };
    // Swings come every 13 ticks. The one at tick 208 is the first to hurt, and three more follow.
    assert_eq!([200, -1].map(dies_at), [Some(247), None]);
}

#[test]
fn a_mob_is_known_by_its_older_names() {
    for (old, new) in
        [("minecraft:vindication_illager", "vindicator"), ("PIG_ZOMBIE", "zombified_piglin")]
    {
        assert_eq!(mob(old, "{}"), mob(new, "{}"));
    }
}

#[test]
fn an_unknown_mob_takes_stated_figures_with_a_warning_that_names_only_those() {
    assert_eq!((mob("mod:grue", "{}").health, mob("mod:grue", "{}").damage), (20.0, 3.0));
    let warning = |id, data| {
        let guessed = Guesswork::of(&Mob::new(id, snbt::parse(data).unwrap()));
        guessed.warning(id).map(|warning| warning.message)
    };
    assert!(warning("mod:grue", "{}").unwrap().ends_with("with 20 health and 3 melee damage"));
    assert!(warning("mod:grue", "{Health: 90f}").unwrap().ends_with("with 3 melee damage"));
    assert_eq!(
        warning(
            "mod:grue",
            r#"{Health: 90f, Attributes: [{Name: "generic.attackDamage", Base: 7d}]}"#
        ),
        None
    );
    assert_eq!(warning("minecraft:husk", "{}"), None);
}
