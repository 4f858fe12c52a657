//! `bossType` and `bossNbt`: the mobs from which a dungeon's boss is drawn.

use super::mob::{FigureKeys, MobDescription, SpawnedBy, snbt_tags};
use crate::config::{Node, Reader, Shape, Written, boolean, custom, keys, one_or_many, text};
use crate::diagnostic::Diagnostics;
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

keys! {
    pub(super) struct BossKeys<'a> {
        /// The mobs from which the boss is drawn.
        ids: Vec<Option<Written<'a, String>>> = "bossType" =>
            one_or_many(text().written().optional()).or_empty(),
        /// SNBT for each of bossType, in the spelling of any version.
        tags: Vec<Node<'a>> = "bossNbt" => one_or_many(unparsed_tags()).or_empty(),
        /// If true, no boss is placed, since such mobs exist only on a server.
        mythic: Option<Written<'a, bool>> = "useMythicMobs" => boolean().written().optional(),
    }
}

/// It is parsed only if its boss is placed. An empty entry keeps the two lists in step.
fn unparsed_tags<'a>() -> impl Reader<'a, Value = Node<'a>> {
    custom(|| Shape::Either(vec![Shape::Text, Shape::Nothing]), Ok)
}

impl BossKeys<'_> {
    pub fn into_bosses(
        self,
        version: DataVersion,
        difficulty: Difficulty,
        faults: &mut Diagnostics,
    ) -> Vec<Boss> {
        if let Some(flag) = self.mythic.filter(|flag| flag.value) {
            faults.push(
                flag.node
                    .warning("no boss is placed, since MythicMobs' mobs exist only on a server"),
            );
            return Vec::new();
        }
        let is_blank =
            |tags: &Node| tags.is_null() || tags.text().is_ok_and(|text| text.trim().is_empty());
        if let Some(extra) = self.tags.get(self.ids.len()).filter(|extra| !is_blank(extra)) {
            faults.push(
                extra
                    .warning("this `bossNbt` has no `bossType` beside it")
                    .help("the lists run in parallel"),
            );
        }
        if let Some(Some(first)) = self.ids.first().filter(|_| difficulty == Difficulty::Peaceful) {
            faults.push(
                first
                    .node
                    .warning("the game removes monsters on peaceful")
                    .help("set `difficulty: easy`"),
            );
        }
        let boss = |(index, id): (usize, Option<_>)| {
            let written = self.tags.get(index).filter(|tags| !is_blank(tags));
            let tags = written.and_then(|tags| snbt_tags().read(*tags, faults));
            let nbt = tags
                .as_ref()
                .and_then(|tags| tags.node.text().ok())
                .unwrap_or("{}".into())
                .into_owned();
            let description = MobDescription {
                id: id?,
                tags,
                figures: FigureKeys::default(),
                effects: Vec::new(),
            };
            let kind = description.into_kind("boss", SpawnedBy::Build(version), faults);
            Some(Boss { id: kind.id, nbt, mob: kind.mob })
        };
        self.ids.into_iter().enumerate().filter_map(boss).collect()
    }
}
