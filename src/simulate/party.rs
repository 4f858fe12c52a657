//! `party.yml`: who plays, with what, and how well.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::combat::gear::{self, Armor, Weapon};
use super::combat::{Defence, Difficulty, Healing, Kit, Skill};
use super::dungeon::habits::DungeonHabits;
use super::invasion::scenario::ServerHabits;
use super::run::chance_or;
use super::tower::habits::TowerHabits;
use super::units::{number, percent};
use super::{Chance, MINUTE, SECOND, Ticks};
use crate::config::{
    self, INLINE, Keys, Node, Reader, Shape, boolean, integer, keys, nested, one_or_many, range,
    text, texts, word_or,
};
use crate::diagnostic::{Diagnostic, Diagnostics, counted};
use crate::pack::tower::PartySize;

/// What `party.yml` may hold.
pub(crate) static PARTY_SHAPE: LazyLock<Shape> = LazyLock::new(PartyKeys::shape);

keys! {
    /// One file may serve every simulation, so each knows the keys of the others.
    pub(super) struct PartyKeys<'a> {
        size: PartySize<'a> = INLINE => nested(),
        /// The game's difficulty.
        difficulty: Difficulty = "difficulty" => word_or("normal", Difficulty::NAMES),
        /// A preset for accuracy, critical, dodge and reactionTicks.
        preset: Skill = "skill" => word_or("average", Skill::PRESETS).map(Skill::preset),
        /// The percentage of swings that land.
        accuracy: Option<Chance> = "accuracy" => chance(),
        /// The percentage of hits that are critical.
        critical: Option<Chance> = "critical" => chance(),
        /// The percentage of attacks that are avoided.
        dodge: Option<Chance> = "dodge" => chance(),
        /// Added to the time between swings.
        reaction: Option<Ticks> = "reactionTicks" => integer(0..=200).optional(),
        /// What each player holds and wears.
        gear: GearKeys = "gear" => nested(),
        /// How players get health back.
        healing: HealingKeys = "healing" => nested(),
        /// The chance that a player quits, in each room of a tower or dungeon.
        quit: Chance = "quitChance" => chance_or(0.0),
        /// For invasions.
        pub server: ServerHabits = "server" => nested(),
        /// The kinds of player on a server, for invasions.
        schedules: Vec<Schedule> = "schedules" =>
            one_or_many(nested().and_then(ScheduleKeys::check)).or_empty(),
        /// For towers.
        pub tower: TowerHabits = "tower" => nested(),
        /// For dungeons.
        pub dungeon: DungeonHabits = "dungeon" => nested(),
    }

    struct GearKeys {
        /// Such as diamond_axe, trident or fist. By default iron_sword.
        weapon: Option<Weapon> = "weapon" => text().and_then(weapon).optional(),
        /// The weapon's level of Sharpness.
        sharpness: u8 = "sharpness" => integer(0..=255).or(0),
        /// A material, up to four pieces, or none. By default iron.
        armor: Option<Vec<Armor>> = "armor" =>
            one_or_many(text().and_then(armor)).and_then(at_most_a_suit).optional(),
        /// The level of Protection on each piece.
        protection: u8 = "protection" => integer(0..=255).or(0),
    }

    struct HealingKeys {
        /// For each player.
        potions: u32 = "potions" => integer(0..=1000).or(2),
        /// The health that a potion gives.
        amount: f64 = "amount" => config::number(0.0..=1024.0).or(8.0),
        /// The health under which one is drunk.
        below: f64 = "below" => config::number(0.0..=1024.0).or(8.0),
        /// Whether players are fed enough to regenerate.
        regenerates: bool = "regeneration" => boolean().or(true),
        /// The longest wait for health between fights.
        rest_seconds: Ticks = "restSeconds" => integer(0..=3600).or(20),
    }

    struct ScheduleKeys {
        /// The relative number of such players.
        weight: u32 = "weight" => integer(1..=1_000_000).or(1),
        /// The length of a session. Without it, they never log off.
        online: Option<RangeInclusive<Ticks>> = ONLINE => minutes(),
        /// The time between sessions.
        offline: Option<RangeInclusive<Ticks>> = OFFLINE => minutes(),
        /// The number of the dimension that they are in.
        dimension: i32 = "dimension" => integer(i32::MIN..=i32::MAX).or(0),
        /// Their game stages.
        stages: Vec<String> = "stages" => texts(),
    }
}

const ONLINE: &str = "onlineMinutes";
const OFFLINE: &str = "offlineMinutes";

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

impl PartyKeys<'_> {
    /// `usual_players` is the count where the file gives none, and `max_players` the most that it
    /// may give.
    pub fn party(&self, usual_players: u32, max_players: u32, faults: &mut Diagnostics) -> Party {
        let always_online =
            || Schedule { weight: 1, sessions: None, dimension: 0, stages: Vec::new() };
        Party {
            players: self.size.count(usual_players, max_players, faults),
            difficulty: self.difficulty,
            kit: self.kit(),
            rest: self.healing.rest_seconds * SECOND,
            quit: self.quit,
            schedules: if self.schedules.is_empty() {
                vec![always_online()]
            } else {
                self.schedules.clone()
            },
        }
    }

    fn kit(&self) -> Kit {
        let weapon = self.gear.weapon.unwrap_or(Weapon::IRON_SWORD);
        let pieces = self.gear.armor.clone().unwrap_or_else(|| gear::suit("iron"));
        let protection = f32::from(self.gear.protection) * pieces.len() as f32;
        let mut defence = Defence { protection, ..Defence::default() };
        pieces.into_iter().for_each(|piece| defence.wear(piece));
        let HealingKeys { potions, amount, below, regenerates, .. } = self.healing;
        Kit {
            max_health: 20.0,
            damage: weapon.damage,
            bonus_damage: gear::sharpness_bonus(self.gear.sharpness.into()),
            cooldown: weapon.cooldown(),
            defence,
            skill: Skill {
                accuracy: self.accuracy.unwrap_or(self.preset.accuracy),
                critical: self.critical.unwrap_or(self.preset.critical),
                dodge: self.dodge.unwrap_or(self.preset.dodge),
                reaction: self.reaction.unwrap_or(self.preset.reaction),
            },
            healing: Healing { potions, amount: amount as f32, below: below as f32, regenerates },
        }
    }
}

impl ScheduleKeys {
    /// Players who log off need both times.
    fn check(self, node: Node) -> Result<Schedule, Diagnostic> {
        let ScheduleKeys { weight, online, offline, dimension, stages } = self;
        if online.is_some() || offline.is_some() {
            node.require(ONLINE).and(node.require(OFFLINE))?;
        }
        let sessions = online.zip(offline).map(|(online, offline)| Sessions { online, offline });
        Ok(Schedule { weight, sessions, dimension, stages })
    }
}

fn chance<'a>() -> impl Reader<'a, Value = Option<Chance>> {
    config::percent().map(Chance::percent).optional()
}

fn minutes<'a>() -> impl Reader<'a, Value = Option<RangeInclusive<Ticks>>> {
    range::<Ticks>(1..=1_000_000)
        .map(|minutes| minutes.start() * MINUTE..=minutes.end() * MINUTE)
        .optional()
}

fn weapon(name: String, node: Node) -> Result<Weapon, Diagnostic> {
    let unknown = || {
        node.expected("a weapon").help("name one such as iron_sword, diamond_axe, trident or fist")
    };
    Weapon::named(&name).ok_or_else(unknown)
}

/// A material stands for its whole suit.
fn armor(name: String, node: Node) -> Result<Vec<Armor>, Diagnostic> {
    let pieces = Armor::named(&name).map_or_else(|| gear::suit(&name), |piece| vec![piece]);
    if pieces.is_empty() && !name.eq_ignore_ascii_case("none") {
        let help = "name a material such as iron, a list of pieces such as [iron_helmet, leather_boots], or none";
        return Err(node.expected("armour").help(help));
    }
    Ok(pieces)
}

fn at_most_a_suit(named: Vec<Vec<Armor>>, node: Node) -> Result<Vec<Armor>, Diagnostic> {
    let too_many = || {
        node.error("a player wears at most four pieces")
            .help("name one material, or up to four pieces")
    };
    Some(named.concat()).filter(|pieces| pieces.len() <= 4).ok_or_else(too_many)
}
