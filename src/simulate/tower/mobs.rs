//! `mobs.yml`: what spawns, and how it grows with the climb and with the party.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::nbt;
use crate::minecraft::snbt;
use crate::minecraft::{Attribute, Effect, Mob};
use crate::simulate::combat::{Guesswork, MobStats};
use crate::simulate::lottery::Lottery;
use crate::simulate::sheet::{Sheet, named, optional, text_of, weight};

/// The keys of `mobs.yml`, as dotted paths in which `*` is any name.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "scaling.health.perRoom", "scaling.health.perPlayer", "scaling.damage.perRoom", "scaling.damage.perPlayer",
    "scaling.armor.perRoom", "scaling.armor.perPlayer", "scaling.speed.perRoom", "scaling.speed.perPlayer",
    "groups.*.count", "groups.*.mobs.*.weight", "groups.*.mobs.*.id", "groups.*.mobs.*.health",
    "groups.*.mobs.*.damage", "groups.*.mobs.*.armor", "groups.*.mobs.*.speed", "groups.*.mobs.*.nbt",
    "groups.*.mobs.*.effects",
    "bosses.*.id", "bosses.*.health", "bosses.*.damage", "bosses.*.armor", "bosses.*.speed", "bosses.*.nbt",
    "bosses.*.effects",
];

const MAX_COUNT: u32 = 10_000;

/// A mob before scaling.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub name: Arc<str>,
    pub id: String,
    /// SNBT.
    pub data: String,
    pub mob: MobStats,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    name: Arc<str>,
    pub count: RangeInclusive<u32>,
    /// Places in [`Roster::kinds`].
    pub kinds: Lottery<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub kinds: Vec<Kind>,
    pub groups: Vec<Group>,
    /// Places in `kinds`.
    pub bosses: Vec<usize>,
    /// Of health, damage, armour and speed.
    growth: [Growth; 4],
}

#[derive(Clone, Copy, Debug)]
struct Growth {
    per_room: f64,
    per_player: f64,
}

/// What health, damage, armour and speed are multiplied by.
#[derive(Clone, Copy)]
pub(super) struct Scale([f32; 4]);

impl Scale {
    #[inline]
    pub fn apply(self, mut mob: MobStats) -> MobStats {
        let figures = [&mut mob.health, &mut mob.damage, &mut mob.defence.armor, &mut mob.speed];
        figures.into_iter().zip(self.0).for_each(|(figure, factor)| *figure *= factor);
        mob
    }
}

impl Roster {
    pub fn read(sheet: &Sheet, faults: &mut Diagnostics) -> Roster {
        let growth = ["health", "damage", "armor", "speed"].map(|attribute| {
            let mut rate = |key| {
                optional(sheet.get(&format!("scaling.{attribute}.{key}")), 0.0, faults, |n| n.number_in(0.0..=100.0))
            };
            Growth { per_room: rate("perRoom"), per_player: rate("perPlayer") }
        });
        let mut roster = Roster { kinds: Vec::new(), groups: Vec::new(), bosses: Vec::new(), growth };
        for (name, node) in named(sheet.get("groups"), faults) {
            let count = optional(node.get("count"), 4..=4, faults, |count| count.range_in(0..=MAX_COUNT));
            let members = named(faults.keep(node.require("mobs")), faults).into_iter();
            let kinds = members.map(|(name, node)| (roster.add(name, node, faults), weight(node, faults))).collect();
            roster.groups.push(Group { name, count, kinds });
        }
        for (name, node) in named(sheet.get("bosses"), faults) {
            let boss = roster.add(name, node, faults);
            roster.bosses.push(boss);
        }
        roster
    }

    fn add(&mut self, name: Arc<str>, node: Node, faults: &mut Diagnostics) -> usize {
        let id = optional(node.get("id"), name.to_string(), faults, text_of);
        let (data, tags) = optional(node.get("nbt"), ("{}".to_owned(), nbt::Compound::new()), faults, read_data);
        let mut designed = Mob::new(&id, tags);
        for (id, level) in named(node.get("effects"), faults) {
            if let Some(level) = faults.keep(level.int_in(1..=255u8)) {
                designed.add_effect(&Effect { id: id.to_string(), amplifier: level - 1, duration: None });
            }
        }
        let mut mob = MobStats::of(&designed);
        let figures = [
            ("health", &mut mob.health, 0.5),
            ("damage", &mut mob.damage, 0.0),
            ("armor", &mut mob.defence.armor, 0.0),
            ("speed", &mut mob.speed, 0.0),
        ];
        for (key, figure, least) in figures {
            *figure = optional(node.get(key), *figure, faults, |given| Ok(given.number_in(least..=1e6)? as f32));
        }
        if node.get("health").is_some() {
            designed.set_attribute(Attribute::MaxHealth, mob.health);
            mob.health = mob.health.min(Attribute::MaxHealth.cap());
        }
        faults.extend(
            designed
                .warnings(crate::minecraft::DataVersion::NEWEST)
                .into_iter()
                .map(|warning| node.get("health").unwrap_or(node).point(warning)),
        );
        let mut guessed = Guesswork::of(&designed);
        guessed.damage &= node.get("damage").is_none();
        let warning = guessed.warning(&id).map(|warning| warning.help("or give it `health` and `damage` here"));
        faults.extend(warning.map(|warning| node.get("id").unwrap_or(node).point(warning)));
        self.kinds.push(Kind { name, id, data, mob });
        self.kinds.len() - 1
    }

    /// The two modifiers multiply.
    pub fn scale(&self, position: usize, players: usize) -> Scale {
        let factor = |Growth { per_room, per_player }| {
            ((1.0 + per_room * position as f64) * (1.0 + per_player * (players - 1) as f64)) as f32
        };
        Scale(self.growth.map(factor))
    }

    pub fn find_group(&self, name: Node) -> Result<Option<usize>, Diagnostic> {
        find(name, "groups", self.groups.iter().map(|group| &*group.name).collect())
    }

    /// Gives a place in `bosses`.
    pub fn find_boss(&self, name: Node) -> Result<Option<usize>, Diagnostic> {
        find(name, "bosses", self.bosses.iter().map(|&kind| &*self.kinds[kind].name).collect())
    }
}

fn read_data(node: Node) -> Result<(String, nbt::Compound), Diagnostic> {
    let text = node.text().map_err(|error| error.help("put the whole tag in single quotes"))?;
    let tags = snbt::parse(&text).map_err(|cause| {
        node.error(format!("this is not SNBT: {cause}")).help("write it as in /summon: '{IsBaby: 1b}'")
    })?;
    Ok((text.into_owned(), tags))
}

fn find(node: Node, section: &str, names: Vec<&str>) -> Result<Option<usize>, Diagnostic> {
    let name = node.text()?;
    match names.iter().position(|known| *known == name) {
        None if !name.eq_ignore_ascii_case("none") => Err(node
            .error(format!("`{name}` is not among the `{section}` of mobs.yml"))
            .suggest(&name, names.iter().copied())
            .help(format!("add it there, or write one of: {}", [&names[..], &["none"]].concat().join(", ")))),
        place => Ok(place),
    }
}
