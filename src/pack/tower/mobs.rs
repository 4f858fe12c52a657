//! `mobs.yml`: what spawns, and how it grows with the climb and with the party.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock};

use crate::config::{
    INLINE, Keys, Named, Reader, SettingsFile, Shape, Written, integer, keyed, keys, named, nested,
    number, range, text, weight,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::Effect;
use crate::minecraft::nbt::Compound;
use crate::pack::MobKind;
use crate::pack::mob::{FigureKeys, MobDescription, SpawnedBy, snbt_tags};
use crate::weighted::WeightedTable;

const MAX_COUNT: u32 = 10_000;
const GROUPS: &str = "groups";
const MEMBERS: &str = "mobs";
const BOSSES: &str = "bosses";

/// What `mobs.yml` may hold.
pub(crate) static MOBS_SHAPE: LazyLock<Shape> = LazyLock::new(RosterKeys::shape);

/// What `mobs.yml` says.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The mobs of each group in turn, and then the bosses.
    pub kinds: Vec<MobKind>,
    /// In the file's order.
    pub groups: Vec<MobGroup>,
    /// Places in `kinds`, in the file's order.
    pub bosses: Vec<usize>,
    /// How they all grow.
    pub scaling: Scaling,
}

/// The mobs that one room spawns.
#[derive(Clone, Debug)]
pub struct MobGroup {
    /// What a room calls it.
    pub name: Arc<str>,
    /// How many spawn, drawn evenly.
    pub count: RangeInclusive<u32>,
    /// Places in [`Roster::kinds`].
    pub kinds: WeightedTable<usize>,
    /// The same places, with those of weight 0.
    members: Range<usize>,
}

/// What each figure of a mob is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// For its health.
    pub health: f32,
    /// For its damage.
    pub damage: f32,
    /// For its armour.
    pub armor: f32,
    /// For its speed.
    pub speed: f32,
}

keys! {
    struct RosterKeys<'a> {
        /// base x (1 + perRoom x position) x (1 + perPlayer x (players - 1))
        scaling: Scaling = "scaling" => nested(),
        /// What a combat room spawns.
        groups: Named<'a, Option<GroupKeys<'a>>> = GROUPS => named(nested().optional()).or_empty(),
        /// What a boss room spawns.
        bosses: Named<'a, Option<MobKeys<'a>>> = BOSSES => named(nested().optional()).or_empty(),
    }

    /// How each figure of a mob grows.
    #[derive(Clone, Copy, Debug)]
    pub struct Scaling {
        /// How health grows.
        pub health: Growth = "health" => nested(),
        /// How damage grows.
        pub damage: Growth = "damage" => nested(),
        /// How armour grows.
        pub armor: Growth = "armor" => nested(),
        /// How speed grows.
        pub speed: Growth = "speed" => nested(),
    }

    /// How one figure grows.
    #[derive(Clone, Copy, Debug)]
    pub struct Growth {
        /// The share of the base that each position adds.
        pub per_room: f64 = "perRoom" => number(0.0..=100.0).or(0.0),
        /// The share that each player after the first adds.
        pub per_player: f64 = "perPlayer" => number(0.0..=100.0).or(0.0),
    }

    struct GroupKeys<'a> {
        /// How many mobs spawn.
        count: RangeInclusive<u32> = "count" => range(0..=MAX_COUNT).or(4..=4),
        /// Each is drawn by weight.
        members: Named<'a, MemberKeys<'a>> = MEMBERS => named(nested()),
    }

    struct MemberKeys<'a> {
        /// Its chance, relative to the others of its group.
        weight: f64 = "weight" => weight().or(1.0),
        mob: MobKeys<'a> = INLINE => nested(),
    }

    #[derive(Default)]
    struct MobKeys<'a> {
        /// The mob's id. By default its name.
        id: Option<Written<'a, String>> = "id" => text().written().optional(),
        figures: FigureKeys<'a> = INLINE => nested(),
        /// SNBT, as /summon takes it.
        tags: Option<Written<'a, Compound>> = "nbt" => snbt_tags().optional(),
        /// Each effect's level.
        effects: Named<'a, u8> = "effects" => keyed(integer(1..=255)).or_empty(),
    }
}

impl Scaling {
    /// The factors at a position, counted from 0, for a party of at least one.
    pub fn at(&self, position: usize, players: usize) -> Scale {
        let factor = |Growth { per_room, per_player }| {
            ((1.0 + per_room * position as f64)
                * (1.0 + per_player * players.saturating_sub(1) as f64)) as f32
        };
        let [health, damage, armor, speed] =
            [self.health, self.damage, self.armor, self.speed].map(factor);
        Scale { health, damage, armor, speed }
    }
}

impl Roster {
    /// A faulty group or boss keeps its name, so that the rooms that use it get no error of their
    /// own.
    pub(super) fn read(file: &SettingsFile, faults: &mut Diagnostics) -> Roster {
        let RosterKeys { scaling, groups, bosses } = file.read(faults);
        let mut roster =
            Roster { kinds: Vec::new(), groups: Vec::new(), bosses: Vec::new(), scaling };
        for (name, group) in groups {
            let GroupKeys { count, members } =
                group.unwrap_or(GroupKeys { count: 0..=0, members: Vec::new() });
            let first = roster.kinds.len();
            let kinds = members
                .into_iter()
                .map(|(name, one)| (roster.add(name, one.mob, faults), one.weight))
                .collect();
            roster.groups.push(MobGroup {
                name: name.value.into(),
                count,
                kinds,
                members: first..roster.kinds.len(),
            });
        }
        for (name, boss) in bosses {
            // With no keys, its name would be taken for its id.
            let stand_in = || MobKeys {
                id: Some(Written { value: "zombie".to_owned(), ..name }),
                ..MobKeys::default()
            };
            let keys = boss.unwrap_or_else(stand_in);
            let boss = roster.add(name, keys, faults);
            roster.bosses.push(boss);
        }
        roster
    }

    fn add(&mut self, name: Written<String>, keys: MobKeys, faults: &mut Diagnostics) -> usize {
        let MobKeys { id, figures, tags, effects } = keys;
        let effect = |(id, level): (Written<String>, u8)| Effect {
            id: id.value,
            amplifier: level - 1,
            duration: None,
        };
        let effects = effects.into_iter().map(effect).collect();
        let description =
            MobDescription { id: id.unwrap_or_else(|| name.clone()), tags, figures, effects };
        self.kinds.push(description.into_kind(&name, SpawnedBy::Simulation, faults));
        self.kinds.len() - 1
    }

    /// The keys that lead to one of `kinds` in the file.
    pub(super) fn keys_of(&self, kind: usize) -> Vec<&str> {
        let name = &*self.kinds[kind].name;
        match self.groups.iter().find(|group| group.members.contains(&kind)) {
            Some(group) => vec![GROUPS, &group.name, MEMBERS, name],
            None => vec![BOSSES, name],
        }
    }

    /// A place in `groups`, or `None` for the word `none`.
    pub(super) fn find_group(&self, name: &Written<String>) -> Result<Option<usize>, Diagnostic> {
        find(name, GROUPS, self.groups.iter().map(|group| &*group.name).collect())
    }

    /// A place in `bosses`, or `None` for the word `none`.
    pub(super) fn find_boss(&self, name: &Written<String>) -> Result<Option<usize>, Diagnostic> {
        find(name, BOSSES, self.bosses.iter().map(|&kind| &*self.kinds[kind].name).collect())
    }
}

fn find(
    written: &Written<String>,
    section: &str,
    names: Vec<&str>,
) -> Result<Option<usize>, Diagnostic> {
    let Written { value: name, node } = written;
    match names.iter().position(|known| *known == name) {
        None if !name.eq_ignore_ascii_case("none") => Err(node
            .error(format!("`{name}` is not among the `{section}` of mobs.yml"))
            .suggest(name, names.iter().copied())
            .help(format!(
                "add it there, or write one of: {}",
                [&names[..], &["none"]].concat().join(", ")
            ))),
        place => Ok(place),
    }
}
