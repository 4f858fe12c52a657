//! Rules for the properties of mods' blocks whose names do not say how they turn.
//!
//! A rule says what one quarter turn clockwise does, as in `shape=xo -> shape=zo`. `turns.txt` has
//! those for Create.

use std::sync::LazyLock;

use super::{BlockState, Grid, is_id};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::Pos;

pub(super) static BUILT_IN: LazyLock<TurnRules> = LazyLock::new(|| {
    let mut rules = TurnRules::default();
    for (blocks, text) in include_str!("turns.txt").lines().filter_map(|line| line.split_once('\t'))
    {
        rules.add(blocks, text).expect("the built-in rules are well formed");
    }
    rules
});

/// Rules in order. Where two set one property, the later holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnRules(Vec<TurnRule>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct TurnRule {
    /// An id in which `*` is any text.
    blocks: String,
    /// What must all be so before the turn.
    before: Properties,
    /// What is so after it. A value of `$key` is the one that `key` had before.
    after: Properties,
}

type Properties = Vec<(String, String)>;

impl TurnRules {
    /// Reads `before -> after`, or a longer chain in which each step is one turn.
    pub fn add(&mut self, blocks: &str, text: &str) -> Result<(), String> {
        let property = |pair: &str| match pair.split_once('=') {
            Some((key, value)) if is_id(key) && is_id(value.trim_start_matches('$')) => {
                Ok((key.to_owned(), value.to_owned()))
            }
            _ => Err(format!("`{pair}` is not a property with its value")),
        };
        let read_step = |step: &str| {
            step.split([' ', ',']).filter(|pair| !pair.is_empty()).map(property).collect()
        };
        let steps: Vec<Properties> = text.split("->").map(read_step).collect::<Result<_, _>>()?;
        if steps.len() < 2 {
            return Err("it has no `->`".to_owned());
        }
        let blocks = blocks.trim().to_ascii_lowercase();
        let rule = |pair: &[Properties]| TurnRule {
            blocks: blocks.clone(),
            before: pair[0].clone(),
            after: pair[1].clone(),
        };
        self.0.extend(steps.windows(2).map(rule));
        Ok(())
    }

    /// A warning for each kind of block in a room that lacks a property which one of its rules
    /// reads with `$`.
    pub fn warnings(&self, blocks: &Grid<BlockState>) -> Diagnostics {
        let mut seen = std::collections::HashSet::new();
        let warning = |(id, state): (usize, &BlockState)| {
            let rules = self.0.iter().filter(|rule| {
                wildmatch::WildMatch::new(&rule.blocks).matches(state.id())
                    && rule.before.iter().all(|(key, _)| state.get(key).is_some())
            });
            let mut sources =
                rules.flat_map(|rule| &rule.after).filter_map(|(_, value)| value.strip_prefix('$'));
            let key = sources
                .find(|key| state.get(key).is_none())
                .filter(|_| seen.insert(state.id().to_owned()))?;
            let cell = Pos::from_index(
                blocks.cells.iter().position(|cell| usize::from(*cell) == id)?,
                blocks.size,
            );
            let message = format!(
                "the `{state}` at {cell} has no `{key}`, which a rule under `turns` reads as `${key}`"
            );
            let warning = Diagnostic::warning(message)
                .about(state.id())
                .suggest(key, state.properties().map(|(key, _)| key));
            Some(warning.help("mend the rule, or keep it to the blocks that have that property"))
        };
        blocks.palette.iter().enumerate().filter_map(warning).collect()
    }

    /// The properties that one quarter turn sets.
    pub(super) fn changes<'a>(
        &'a self,
        state: &'a BlockState,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let written = Vec::from_iter(state.properties());
        let applies = move |rule: &&TurnRule| {
            rule.before.iter().all(|(key, value)| written.contains(&(key, value)))
                && wildmatch::WildMatch::new(&rule.blocks).matches(state.id())
        };
        self.0.iter().filter(applies).flat_map(|rule| &rule.after).filter_map(|(key, value)| {
            let value =
                value.strip_prefix('$').map_or(Some(value.as_str()), |source| state.get(source))?;
            Some((key.as_str(), value))
        })
    }
}
