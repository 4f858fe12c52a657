//! `party.yml`: who plays, with what, and how well.

use std::ops::RangeInclusive;

use super::combat::gear::{self, Armor, Weapon};
use super::combat::{Defence, Difficulty, Healing, Kit, Skill};
use super::sheet::{Request, Sheet, chance, optional, texts_of};
use super::units::{number, percent};
use super::{Chance, MINUTE, SECOND, Ticks};
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics, counted};

/// One file may serve every simulation, so each knows the keys of the others.
pub const KEYS: &[&str] = &[
    "players",
    "difficulty",
    "skill",
    "accuracy",
    "critical",
    "dodge",
    "reactionTicks",
    "gear.weapon",
    "gear.sharpness",
    "gear.armor",
    "gear.protection",
    "healing.potions",
    "healing.amount",
    "healing.below",
    "healing.regeneration",
    "healing.restSeconds",
    "quitChance",
    "server.days",
    "server.sleepChance",
    "server.spawnBudget",
    "schedules.*.weight",
    "schedules.*.onlineMinutes",
    "schedules.*.offlineMinutes",
    "schedules.*.dimension",
    "schedules.*.stages",
    "tower.doors",
    "tower.shop",
    "tower.endAfterSeconds",
    "tower.endCause",
    "dungeon.mode",
    "dungeon.sneakChance",
    "dungeon.leaveChance",
    "dungeon.rejoinChance",
    "dungeon.rejoinSeconds",
    "dungeon.crashChance",
    "dungeon.exploreChance",
];

/// The players. All start alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Party {
    pub players: u32,
    pub difficulty: Difficulty,
    pub kit: Kit,
    /// The longest that they wait for health between fights.
    pub rest: Ticks,
    /// For each player, in each room of a tower or dungeon.
    pub quit: Chance,
    /// The kinds of player on a server; never empty.
    pub schedules: Vec<Schedule>,
}

/// When and where some of a server's players play.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schedule {
    /// The relative number of such players.
    pub weight: u32,
    /// `None` for players who never log off.
    pub sessions: Option<Sessions>,
    pub dimension: i32,
    pub stages: Vec<String>,
}

/// Times online and offline, which alternate and are each drawn from their range.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sessions {
    pub online: RangeInclusive<Ticks>,
    pub offline: RangeInclusive<Ticks>,
}

impl Party {
    /// The design's `party.yml`, to which changes can be applied before it is read.
    pub fn sheet(request: &Request) -> Result<Sheet, Diagnostic> {
        Sheet::load(request, "party", KEYS)
    }

    /// `players` is the count where the file gives none, and `max_players` the most that it may give.
    pub fn read(sheet: &Sheet, players: u32, max_players: u32, faults: &mut Diagnostics) -> Party {
        faults.extend(sheet.stray_keys());
        let schedules = sheet.get("schedules").map(Node::one_or_many).unwrap_or_default();
        let mut schedules: Vec<Schedule> = schedules.into_iter().map(|node| read_schedule(node, faults)).collect();
        if schedules.is_empty() {
            schedules.push(Schedule { weight: 1, sessions: None, dimension: 0, stages: Vec::new() });
        }
        let rest_seconds = optional(sheet.get("healing.restSeconds"), 20, faults, |node| node.int_in(0..=3600));
        Party {
            players: optional(sheet.get("players"), players, faults, |node| node.int_in(1..=max_players)),
            difficulty: optional(sheet.get("difficulty"), Difficulty::Normal, faults, |node| {
                node.choice(Difficulty::NAMES)
            }),
            kit: read_kit(sheet, faults),
            rest: rest_seconds * SECOND,
            quit: optional(sheet.get("quitChance"), Chance::default(), faults, chance),
            schedules,
        }
    }

    /// What a result rests on, as sentences.
    pub fn assumptions(&self) -> Vec<String> {
        let Kit { damage, bonus_damage, cooldown, defence, skill, healing, .. } = self.kit;
        let figure = |value: f32| number(value.into());
        let [accuracy, critical, dodge] =
            [skill.accuracy, skill.critical, skill.dodge].map(|odds| percent(odds.probability()));
        vec![
            "Combat is a model built on the game's formulas. It has not been checked against real players.".to_owned(),
            format!(
                "On {} difficulty, each player deals {} damage every {} ticks, and has {} armour, {} toughness and {} \
                 levels of Protection.",
                self.difficulty.name(),
                figure(damage + bonus_damage),
                cooldown + skill.reaction,
                figure(defence.armor),
                figure(defence.toughness),
                figure(defence.protection),
            ),
            format!(
                "Players land {accuracy} of swings, make {critical} of hits critical, and avoid {dodge} of attacks."
            ),
            format!(
                "Each carries {} of {} health, drunk below {}, and {}.",
                counted(healing.potions, "potion"),
                figure(healing.amount),
                figure(healing.below),
                if healing.regenerates { "is fed enough to regenerate" } else { "does not regenerate" },
            ),
        ]
    }
}

fn read_kit(sheet: &Sheet, faults: &mut Diagnostics) -> Kit {
    let preset = optional(sheet.get("skill"), Skill::preset(Skill::AVERAGE), faults, |node| {
        node.choice(Skill::PRESETS).map(Skill::preset)
    });
    let mut odds = |key, default| optional(sheet.get(key), default, faults, chance);
    let skill = Skill {
        accuracy: odds("accuracy", preset.accuracy),
        critical: odds("critical", preset.critical),
        dodge: odds("dodge", preset.dodge),
        reaction: optional(sheet.get("reactionTicks"), preset.reaction, faults, |node| node.int_in(0..=200)),
    };
    let weapon = optional(sheet.get("gear.weapon"), Weapon::IRON_SWORD, faults, read_weapon);
    let pieces = optional(sheet.get("gear.armor"), gear::suit("iron"), faults, read_armor);
    let mut level = |key| f32::from(optional(sheet.get(key), 0u8, faults, |node| node.int_in(0..=255)));
    let (sharpness, protection) = (level("gear.sharpness"), level("gear.protection"));
    let mut health = |key| optional(sheet.get(key), 8.0, faults, |node| node.number_in(0.0..=1024.0)) as f32;
    let healing = Healing {
        amount: health("healing.amount"),
        below: health("healing.below"),
        potions: optional(sheet.get("healing.potions"), 2, faults, |node| node.int_in(0..=1000)),
        regenerates: optional(sheet.get("healing.regeneration"), true, faults, Node::boolean),
    };
    let mut defence = Defence { protection: protection * pieces.len() as f32, ..Defence::default() };
    pieces.into_iter().for_each(|piece| defence.wear(piece));
    let (damage, cooldown, bonus_damage) = (weapon.damage, weapon.cooldown(), gear::sharpness_bonus(sharpness));
    Kit { max_health: 20.0, damage, bonus_damage, cooldown, defence, skill, healing }
}

fn read_weapon(node: Node) -> Result<Weapon, Diagnostic> {
    let unknown = || node.expected("a weapon").help("name one such as iron_sword, diamond_axe, trident or fist");
    Weapon::named(&node.text()?).ok_or_else(unknown)
}

/// A material stands for its whole suit.
fn read_armor(node: Node) -> Result<Vec<Armor>, Diagnostic> {
    let mut pieces = Vec::new();
    for item in node.one_or_many() {
        let name = item.text()?;
        let named = Armor::named(&name).map_or_else(|| gear::suit(&name), |piece| vec![piece]);
        if named.is_empty() && !name.eq_ignore_ascii_case("none") {
            let help = "name a material such as iron, a list of pieces such as [iron_helmet, leather_boots], or none";
            return Err(item.expected("armour").help(help));
        }
        pieces.extend(named);
    }
    if pieces.len() > 4 {
        return Err(node.error("a player wears at most four pieces").help("name one material, or up to four pieces"));
    }
    Ok(pieces)
}

fn read_schedule(node: Node, faults: &mut Diagnostics) -> Schedule {
    let minutes = |key| {
        let minutes = node.require(key)?.range_in::<Ticks>(1..=1_000_000)?;
        Ok::<_, Diagnostic>(minutes.start() * MINUTE..=minutes.end() * MINUTE)
    };
    let logs_off = node.get("onlineMinutes").or(node.get("offlineMinutes")).is_some();
    let sessions = logs_off.then(|| faults.keep(minutes("onlineMinutes")).zip(faults.keep(minutes("offlineMinutes"))));
    Schedule {
        weight: optional(node.get("weight"), 1, faults, |node| node.int_in(1..=1_000_000)),
        sessions: sessions.flatten().map(|(online, offline)| Sessions { online, offline }),
        dimension: optional(node.get("dimension"), 0, faults, |node| node.int_in(i32::MIN..=i32::MAX)),
        stages: optional(node.get("stages"), Vec::new(), faults, texts_of),
    }
}
