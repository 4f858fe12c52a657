//! `rewards.yml`: coins, artifacts, the shop and the end chests.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::config::{
    INLINE, Keys, Named, Reader, SettingsFile, Shape, integer, keys, named, nested, number, range,
    weight,
};
use crate::diagnostic::Diagnostics;
use crate::minecraft::facts;
use crate::pack::Loot;
use crate::pack::loot::loot_lines;
use crate::weighted::WeightedTable;

const MAX_COINS: u32 = 1_000_000;

/// What `rewards.yml` may hold.
pub(crate) static REWARDS_SHAPE: LazyLock<Shape> = LazyLock::new(RewardKeys::shape);

/// What `rewards.yml` says.
#[derive(Clone, Debug)]
pub struct Rewards {
    /// What lies behind a door to coins.
    pub coins: CoinDrop,
    /// What lies behind a door to artifacts.
    pub artifacts: PerkTable,
    /// What a shop may offer.
    pub shop: PerkTable,
    /// How many items a shop shows.
    pub offers: usize,
    /// What the party gets when the run is over.
    pub end_chests: EndChests,
}

/// Artifacts, or things for sale, with their odds.
#[derive(Clone, Debug)]
pub struct PerkTable {
    /// In the file's order.
    pub items: Vec<Perk>,
    /// Places in `items`.
    pub odds: WeightedTable<usize>,
}

/// An artifact, or something for sale.
#[derive(Clone, Debug)]
pub struct Perk {
    /// Its key in the file.
    pub name: Arc<str>,
    /// In coins; 0 for an artifact.
    pub price: u64,
    /// What it does for its owner.
    pub boon: Boon,
}

keys! {
    struct RewardKeys<'a> {
        /// Each player gets drop x (1 + perRoom x position).
        coins: CoinDrop = "coins" => nested(),
        /// Each player claims one, drawn by weight. Its figures are added to theirs.
        artifacts: Named<'a, PerkKeys> = "artifacts" => named(nested()).or_empty(),
        /// What a SHOP room sells.
        shop: ShopKeys<'a> = "shop" => nested(),
        /// What the party gets when the run is over.
        end_chests: EndChests = "endChests" => nested(),
    }

    /// The coins that each player gets in a room.
    #[derive(Clone, Debug)]
    pub struct CoinDrop {
        /// How many there are at position 0.
        pub drop: RangeInclusive<u32> = "drop" => range(0..=MAX_COINS).or(10..=10),
        /// The share of that which each position adds.
        pub per_room: f64 = "perRoom" => number(0.0..=100.0).or(0.0),
    }

    struct ShopKeys<'a> {
        /// How many items a shop shows.
        offers: usize = "offers" => integer(0..=100).or(3),
        /// Each is drawn by weight. Its figures are added to its buyer's.
        items: Named<'a, SaleKeys> = "items" => named(nested()).or_empty(),
    }

    struct SaleKeys {
        /// In coins.
        price: u32 = "price" => integer(0..=MAX_COINS),
        perk: PerkKeys = INLINE => nested(),
    }

    struct PerkKeys {
        /// Its chance, relative to the others.
        weight: f64 = "weight" => weight().or(1.0),
        boon: Boon = INLINE => nested(),
    }

    /// What is added to a player's figures. Any may be negative.
    #[derive(Clone, Copy, Debug)]
    pub struct Boon {
        /// Added to the damage of a hit.
        pub damage: f32 = "damage" => points(),
        /// Ticks added to the wait between swings.
        pub cooldown: i64 = "cooldown" => integer(-1000..=1000).or(0),
        /// Added to the most health, and healed too.
        pub max_health: f32 = "maxHealth" => points(),
        /// Added to the armour points.
        pub armor: f32 = "armor" => points(),
        /// Added to the armour's toughness.
        pub toughness: f32 = "toughness" => points(),
        /// Added to the levels of Protection.
        pub protection: f32 = "protection" => points(),
        /// Percentage points added to the swings that land.
        pub accuracy: f64 = "accuracy" => amount(),
        /// Percentage points added to the hits that are critical.
        pub critical: f64 = "critical" => amount(),
        /// Percentage points added to the attacks that are avoided.
        pub dodge: f64 = "dodge" => amount(),
        /// Healing potions that are given.
        pub potions: i32 = "potions" => integer(-1000..=1000).or(0),
        /// Health that is restored at once.
        pub heal: f32 = "heal" => points(),
    }

    /// The chests at the end of a run.
    #[derive(Clone, Debug)]
    pub struct EndChests {
        /// How many there are for finishing.
        pub for_completing: u32 = "completed" => integer(0..=100).or(1),
        /// How many there are for dying.
        pub for_dying: u32 = "death" => integer(0..=100).or(1),
        /// What each rolls: a percent, an item and perhaps a count, such as 50 DIAMOND 3.
        pub loot: Vec<Loot> = "loot" => loot().or_empty(),
    }
}

fn amount<'a>() -> impl Reader<'a, Value = f64> {
    number(-1024.0..=1024.0).or(0.0)
}

fn points<'a>() -> impl Reader<'a, Value = f32> {
    amount().map(|amount| amount as f32)
}

fn loot<'a>() -> impl Reader<'a, Value = Vec<Loot>> {
    loot_lines().checked(|lines, _, faults| {
        Some(lines.iter().filter_map(|line| Loot::read(line, facts::KNOWN_UP_TO, faults)).collect())
    })
}

impl Rewards {
    pub(super) fn read(file: &SettingsFile, faults: &mut Diagnostics) -> Rewards {
        let RewardKeys { coins, artifacts, shop, end_chests } = file.read(faults);
        let artifacts =
            PerkTable::new(artifacts.into_iter().map(|(name, perk)| (name.value, 0, perk)));
        let for_sale = PerkTable::new(
            shop.items.into_iter().map(|(name, sale)| (name.value, sale.price, sale.perk)),
        );
        Rewards { coins, artifacts, shop: for_sale, offers: shop.offers, end_chests }
    }
}

impl PerkTable {
    /// From each one's name, price and other keys.
    fn new(entries: impl Iterator<Item = (String, u32, PerkKeys)>) -> PerkTable {
        let weighed = |(name, price, PerkKeys { weight, boon }): (String, u32, _)| {
            (Perk { name: name.into(), price: price.into(), boon }, weight)
        };
        let (items, weights): (_, Vec<f64>) = entries.map(weighed).unzip();
        PerkTable { items, odds: weights.into_iter().enumerate().collect() }
    }
}
