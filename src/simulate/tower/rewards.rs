//! `rewards.yml`: coins, artifacts, the shop and the end chests.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::facts;
use crate::pack::Loot;
use crate::simulate::Chance;
use crate::simulate::combat::Fighter;
use crate::simulate::lottery::Lottery;
use crate::simulate::sheet::{Sheet, named, optional, weight};

/// The keys of `rewards.yml`, as dotted paths in which `*` is any name.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "coins.drop", "coins.perRoom",
    "artifacts.*.weight", "artifacts.*.damage", "artifacts.*.cooldown", "artifacts.*.maxHealth", "artifacts.*.armor",
    "artifacts.*.toughness", "artifacts.*.protection", "artifacts.*.accuracy", "artifacts.*.critical",
    "artifacts.*.dodge", "artifacts.*.potions", "artifacts.*.heal",
    "shop.offers", "shop.items.*.price", "shop.items.*.weight", "shop.items.*.damage", "shop.items.*.cooldown",
    "shop.items.*.maxHealth", "shop.items.*.armor", "shop.items.*.toughness", "shop.items.*.protection",
    "shop.items.*.accuracy", "shop.items.*.critical", "shop.items.*.dodge", "shop.items.*.potions",
    "shop.items.*.heal",
    "endChests.completed", "endChests.death", "endChests.loot",
];

const MAX_COINS: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Rewards {
    /// For each player, at position 0.
    pub coins: RangeInclusive<u32>,
    /// The share by which that grows at each position.
    pub coins_per_room: f64,
    pub artifacts: Stock,
    pub shop: Stock,
    /// How many items a shop shows.
    pub offers: usize,
    pub chests_for_completing: u32,
    pub chests_for_dying: u32,
    /// What each end chest rolls.
    pub loot: Vec<Loot>,
}

#[derive(Clone, Debug)]
pub(super) struct Stock {
    pub items: Vec<Item>,
    /// Places in `items`.
    pub lottery: Lottery<usize>,
}

/// An artifact, or something for sale.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub name: Arc<str>,
    pub price: u64,
    pub boon: Boon,
}

/// What is added to its owner's figures. Any may be negative.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boon {
    damage: f32,
    cooldown: i64,
    max_health: f32,
    armor: f32,
    toughness: f32,
    protection: f32,
    /// In percentage points.
    accuracy: f64,
    critical: f64,
    dodge: f64,
    potions: i32,
    heal: f32,
}

impl Rewards {
    pub fn read(sheet: &Sheet, faults: &mut Diagnostics) -> Rewards {
        let mut count = |key, default| optional(sheet.get(key), default, faults, |node| node.int_in(0..=100u32));
        let offers = count("shop.offers", 3) as usize;
        let (chests_for_completing, chests_for_dying) = (count("endChests.completed", 1), count("endChests.death", 1));
        let loot = sheet.get("endChests.loot").map(Node::one_or_many).unwrap_or_default();
        Rewards {
            coins: optional(sheet.get("coins.drop"), 10..=10, faults, |node| node.range_in(0..=MAX_COINS)),
            coins_per_room: optional(sheet.get("coins.perRoom"), 0.0, faults, |node| node.number_in(0.0..=100.0)),
            artifacts: Stock::read(sheet.get("artifacts"), faults, |_| Ok(0)),
            shop: Stock::read(sheet.get("shop.items"), faults, |item| item.require("price")?.int_in(0..=MAX_COINS)),
            offers,
            chests_for_completing,
            chests_for_dying,
            loot: loot
                .into_iter()
                .filter_map(|line| {
                    let loot = Loot::read(line, facts::KNOWN_UP_TO, faults);
                    faults.keep(loot)
                })
                .collect(),
        }
    }
}

impl Stock {
    fn read(section: Option<Node>, faults: &mut Diagnostics, price: fn(Node) -> Result<u32, Diagnostic>) -> Stock {
        let entries = named(section, faults);
        let lottery = entries.iter().map(|(_, node)| weight(*node, faults)).enumerate().collect();
        let item = |(name, node)| Item {
            name,
            price: faults.keep(price(node)).unwrap_or(0).into(),
            boon: Boon::read(node, faults),
        };
        Stock { items: entries.into_iter().map(item).collect(), lottery }
    }
}

impl Boon {
    fn read(node: Node, faults: &mut Diagnostics) -> Boon {
        let mut whole = |key| optional(node.get(key), 0, faults, |figure| figure.int_in(-1000..=1000i32));
        let (cooldown, potions) = (whole("cooldown").into(), whole("potions"));
        let mut figure = |key| optional(node.get(key), 0.0, faults, |figure| figure.number_in(-1024.0..=1024.0));
        Boon {
            damage: figure("damage") as f32,
            cooldown,
            max_health: figure("maxHealth") as f32,
            armor: figure("armor") as f32,
            toughness: figure("toughness") as f32,
            protection: figure("protection") as f32,
            accuracy: figure("accuracy"),
            critical: figure("critical"),
            dodge: figure("dodge"),
            potions,
            heal: figure("heal") as f32,
        }
    }

    /// A curse never kills, and never takes a figure below what the game allows.
    pub fn grant(&self, fighter: &mut Fighter) {
        let kit = &mut fighter.kit;
        let raise = |figure: &mut f32, by: f32, least: f32| *figure = (*figure + by).max(least);
        raise(&mut kit.damage, self.damage, 0.0);
        raise(&mut kit.max_health, self.max_health, 1.0);
        raise(&mut kit.defence.armor, self.armor, 0.0);
        raise(&mut kit.defence.toughness, self.toughness, 0.0);
        raise(&mut kit.defence.protection, self.protection, 0.0);
        let improve = |chance: &mut Chance, points| *chance = Chance::percent(100.0 * chance.probability() + points);
        improve(&mut kit.skill.accuracy, self.accuracy);
        improve(&mut kit.skill.critical, self.critical);
        improve(&mut kit.skill.dodge, self.dodge);
        kit.cooldown = kit.cooldown.saturating_add_signed(self.cooldown).max(1);
        kit.healing.potions = kit.healing.potions.saturating_add_signed(self.potions);
        fighter.heal((self.heal + self.max_health.max(0.0)).max(-fighter.health() / 2.0));
    }
}
