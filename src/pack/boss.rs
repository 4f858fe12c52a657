//! `bossType` and `bossNbt`: the mobs from which a dungeon's boss is drawn.

use super::mob::{FigureKeys, MobDescription, snbt_tags};
use crate::config::{Reader, Shape, Written, boolean, keys, one_or_many, text};
use crate::diagnostic::Diagnostics;
use crate::minecraft::nbt::Compound;
use crate::minecraft::{DataVersion, Mob};
use crate::world::Difficulty;

/// A boss as the config gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Boss {
    /// The entity's id as it was typed, with its namespace.
    pub id: String,
    /// SNBT, in the spelling of any version.
    pub nbt: String,
    /// What those two make.
    pub mob: Mob,
}

type Tags<'a> = Option<Written<'a, Compound>>;

keys! {
    pub(super) struct BossKeys<'a> {
        /// The mobs from which the boss is drawn.
        ids: Vec<Option<Written<'a, String>>> = "bossType" =>
            one_or_many(text().written().optional()).or_empty(),
        /// SNBT for each of bossType, in the spelling of any version.
        tags: Vec<Tags<'a>> = "bossNbt" => one_or_many(tags_or_nothing()).or_empty(),
        /// If true, no boss is placed, since such mobs exist only on a server.
        mythic: Option<Written<'a, bool>> = "useMythicMobs" => boolean().written().optional(),
    }
}

/// An empty entry keeps the two lists in step.
fn tags_or_nothing<'a>() -> impl Reader<'a, Value = Tags<'a>> {
    snbt_tags().wrapped(
        |tags| Shape::Either(vec![tags, Shape::Nothing]),
        |tags, node, faults| Some(if node.is_null() { None } else { tags.read(node, faults) }),
    )
}

impl BossKeys<'_> {
    pub fn into_bosses(self, version: DataVersion, difficulty: Difficulty, faults: &mut Diagnostics) -> Vec<Boss> {
        if let Some(flag) = self.mythic.filter(|flag| flag.value) {
            faults.push(flag.node.warning("no boss is placed, since MythicMobs' mobs exist only on a server"));
            return Vec::new();
        }
        if let Some(Some(extra)) = self.tags.get(self.ids.len()) {
            let warning = || extra.node.warning("this `bossNbt` has no `bossType` beside it");
            faults.extend((!extra.is_empty()).then(|| warning().help("the lists run in parallel")));
        }
        if let Some(Some(first)) = self.ids.first().filter(|_| difficulty == Difficulty::Peaceful) {
            faults.push(first.node.warning("the game removes monsters on peaceful").help("set `difficulty: easy`"));
        }
        let all_tags = self.tags.into_iter().chain(std::iter::repeat(None));
        let boss = |(id, tags): (Option<_>, Tags)| {
            let nbt = tags.as_ref().and_then(|tags| tags.node.text().ok()).filter(|text| !text.trim().is_empty());
            let nbt = nbt.map_or_else(|| "{}".to_owned(), String::from);
            let description = MobDescription { id: id?, tags, figures: FigureKeys::default(), effects: Vec::new() };
            let kind = description.into_kind("boss", version, faults);
            Some(Boss { id: kind.id, nbt, mob: kind.mob })
        };
        self.ids.into_iter().zip(all_tags).filter_map(boss).collect()
    }
}
