//! The one reader of a mob, for a dungeon's bosses, `mobs.yml` and invasions.

use std::fmt;
use std::sync::Arc;

use super::config::as_warning;
use crate::config::{Reader, Written, keys, number, text};
use crate::diagnostic::Diagnostics;
use crate::geometry::Pos;
use crate::minecraft::nbt::Compound;
use crate::minecraft::{Attribute, DataVersion, Effect, Mob, facts, namespaced, snbt};

/// A mob that a designer has named, before any scaling.
#[derive(Clone)]
pub struct MobKind {
    /// What the design's other entries call it.
    pub name: Arc<str>,
    /// The entity's id as it was typed, with its namespace.
    pub id: String,
    /// Its tags as they were typed.
    pub tags: Compound,
    /// With its tags, its effects, and its figures as the base values of attributes.
    pub mob: Mob,
    /// The figures that are written beside its tags.
    pub figures: MobFigures,
}

/// The figures that `mobs.yml` may state. In a fight, each is the mob's whole figure, whatever its
/// gear and effects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MobFigures {
    /// At most what the game allows.
    pub health: Option<f32>,
    /// Of one attack, on normal difficulty.
    pub damage: Option<f32>,
    /// In armour points.
    pub armor: Option<f32>,
    /// As the `movement_speed` attribute counts it.
    pub speed: Option<f32>,
}

/// The same on every run, which fingerprints rely on: a compound's own order is random.
impl fmt::Debug for MobKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tags = snbt::write(self.mob.data());
        f.debug_tuple("MobKind")
            .field(&self.name)
            .field(&self.mob.id())
            .field(&tags)
            .field(&self.figures)
            .finish()
    }
}

keys! {
    #[derive(Default)]
    pub(super) struct FigureKeys<'a> {
        /// Its health. The game allows at most 1024.
        health: Option<Written<'a, f32>> = "health" => figure(0.5),
        /// The damage of one attack, with its weapon.
        damage: Option<Written<'a, f32>> = "damage" => figure(0.0),
        /// Its armour points, with what it wears.
        armor: Option<Written<'a, f32>> = "armor" => figure(0.0),
        /// Its movement_speed attribute.
        speed: Option<Written<'a, f32>> = "speed" => figure(0.0),
    }
}

fn figure<'a>(least: f64) -> impl Reader<'a, Value = Option<Written<'a, f32>>> {
    number(least..=1e6).map(|figure| figure as f32).written().optional()
}

/// A mob's tags, as `/summon` takes them. Blank text is no tags.
pub(super) fn snbt_tags<'a>() -> impl Reader<'a, Value = Written<'a, Compound>> {
    let tags = text().help("put the whole tag in single quotes").and_then(|text, node| match text
        .trim()
    {
        "" => Ok(Compound::new()),
        _ => snbt::parse(&text).map_err(|cause| {
            node.error(format!("this is not SNBT: {cause}"))
                .help("write it as in /summon: '{Health: 80f}'")
        }),
    });
    tags.written()
}

/// What a file says of a mob, whatever its syntax.
pub(super) struct MobDescription<'a> {
    pub id: Written<'a, String>,
    pub tags: Option<Written<'a, Compound>>,
    pub figures: FigureKeys<'a>,
    pub effects: Vec<Effect>,
}

/// Who would put a mob into the game. That decides whether a mob that cannot be stored is an error,
/// or a warning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpawnedBy {
    /// `dg` writes it for this version, so its id and its tags must be right.
    Build(DataVersion),
    /// A mod does, which needs a known id and reads the tags in its own way.
    Mod,
    /// It need only be simulated, which takes any id.
    Simulation,
}

impl MobDescription<'_> {
    /// Makes the mob, and reports what the game cannot store or will not do.
    pub fn into_kind(self, name: &str, by: SpawnedBy, faults: &mut Diagnostics) -> MobKind {
        let MobDescription { id, tags, figures, effects } = self;
        let FigureKeys { health, damage, armor, speed } = figures;
        let tags_node = tags.as_ref().map_or(id.node, |tags| tags.node);
        let tags = tags.map(|tags| tags.value).unwrap_or_default();
        let mut mob = Mob::new(&id, tags.clone());
        effects.iter().for_each(|effect| mob.add_effect(effect));
        let stated = [
            (Attribute::MaxHealth, health),
            (Attribute::AttackDamage, damage),
            (Attribute::Armor, armor),
            (Attribute::MovementSpeed, speed),
        ];
        let mut over_cap = None;
        for (attribute, figure) in stated {
            let Some(figure) = figure else { continue };
            mob.set_attribute(attribute, figure.value);
            over_cap = over_cap.or((figure.value > attribute.cap()).then_some(figure.node));
        }

        let version = if let SpawnedBy::Build(version) = by { version } else { facts::KNOWN_UP_TO };
        if let Err(fault) = mob.to_entity(Pos::ZERO, version) {
            // Without its tags, only the id can be at fault.
            let (fault, is_error) =
                match Mob::new(&id, Compound::new()).to_entity(Pos::ZERO, version) {
                    Err(of_id) => (id.node.point(of_id), by != SpawnedBy::Simulation),
                    Ok(_) => (tags_node.point(fault), matches!(by, SpawnedBy::Build(_))),
                };
            faults.push(if is_error { fault } else { as_warning(fault) });
        }
        faults.extend(
            mob.warnings(version)
                .into_iter()
                .map(|warning| over_cap.unwrap_or(tags_node).point(warning)),
        );

        let [health, damage, armor, speed] =
            stated.map(|(_, figure)| figure.map(|figure| figure.value));
        let health = health.map(|health| health.min(Attribute::MaxHealth.cap()));
        MobKind {
            name: name.into(),
            id: namespaced(&id),
            tags,
            mob,
            figures: MobFigures { health, damage, armor, speed },
        }
    }
}
