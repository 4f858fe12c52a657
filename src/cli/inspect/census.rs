//! Counts what a volume holds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::short;
use crate::geometry::Pos;
use crate::minecraft::Volume;
use crate::pack::Chest;

/// How many names a line of the summary gives before it sums up the rest.
const SHOWN: usize = 6;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Census {
    /// By id, without air.
    blocks: BTreeMap<String, usize>,
    block_entities: BTreeMap<String, usize>,
    entities: BTreeMap<String, usize>,
    containers: Vec<Pos>,
}

impl Census {
    /// `corner` is added to the positions that it gives.
    pub fn of(volume: &Volume, corner: Pos) -> Census {
        let mut counts = vec![0; volume.blocks.palette.len()];
        volume
            .blocks
            .cells
            .chunk_by(|a, b| a == b)
            .for_each(|run| counts[usize::from(run[0])] += run.len());
        let blocks = volume
            .blocks
            .palette
            .iter()
            .zip(counts)
            .filter(|(state, count)| *count > 0 && !state.is_nothing());
        let is_container = |cell: &Pos| {
            volume
                .blocks
                .get(*cell)
                .is_some_and(|block| block.is_vanilla() && Chest::slots_of(block).is_some())
        };
        let mut containers = Vec::from_iter(
            volume
                .block_entities
                .iter()
                .map(|one| one.pos)
                .filter(is_container)
                .map(|cell| cell + corner),
        );
        containers.sort_unstable();
        Census {
            blocks: tally(blocks.map(|(state, count)| (state.id(), count))),
            block_entities: tally(volume.block_entities.iter().map(|one| (one.id.as_str(), 1))),
            entities: tally(volume.entities.iter().map(|one| (one.id.as_str(), 1))),
            containers,
        }
    }

    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let kinds = [
            ("blocks", &self.blocks),
            ("block data", &self.block_entities),
            ("entities", &self.entities),
        ];
        let mut rows = Vec::from_iter(
            kinds
                .into_iter()
                .filter(|(_, counts)| !counts.is_empty())
                .map(|(title, counts)| (title, commonest(counts))),
        );
        rows.extend(
            (!self.containers.is_empty())
                .then(|| ("containers", abridged(self.containers.iter().map(Pos::to_string)))),
        );
        rows
    }
}

pub fn tally<'a>(counts: impl Iterator<Item = (&'a str, usize)>) -> BTreeMap<String, usize> {
    let mut all = BTreeMap::<&str, usize>::new();
    counts.for_each(|(name, count)| *all.entry(name).or_default() += count);
    all.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
}

/// Such as `12: 9 stone, 3 dirt`.
pub fn commonest(counts: &BTreeMap<String, usize>) -> String {
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let names = abridged(ranked.iter().map(|(name, count)| format!("{count} {}", short(name))));
    format!("{}: {names}", counts.values().sum::<usize>())
}

fn abridged(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items
        .len()
        .checked_sub(SHOWN)
        .filter(|more| *more > 0)
        .map(|more| format!("and {more} more"));
    Vec::from_iter(items.take(SHOWN).chain(more)).join(", ")
}
