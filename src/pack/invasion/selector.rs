//! Which players an invasion may be drawn for.

use crate::config::{
    Keys, Node, Reader, Shape, custom, integer, keys, nested, one_or_many, weight, word,
};
use crate::diagnostic::Diagnostic;

keys! {
    /// Which players an invasion may be drawn for, and how often.
    #[derive(Clone, Debug)]
    pub struct Selector {
        /// Its chance, relative to the other invasions that a player may get.
        pub weight: f64 = "weight" => weight().or(1.0),
        /// Where the player must be.
        dimensions: Option<Dimensions> = "dimension" => dimensions().or_empty(),
        /// A stage that the player must have, or a condition with and, or and not.
        stages: Option<StageCondition> = "gamestages" => custom(|| Shape::Any, StageCondition::read).optional(),
    }

    #[derive(Clone, Debug)]
    struct Dimensions {
        /// Whether it is allowed only in the listed dimensions, or everywhere else.
        only_there: bool = "type" => word(&[("include", true), ("exclude", false)]),
        /// Their numbers.
        listed: Vec<i32> = "dimensions" => one_or_many(integer(i32::MIN..=i32::MAX)),
    }
}

/// An empty map allows every dimension.
fn dimensions<'a>() -> impl Reader<'a, Value = Option<Dimensions>> {
    nested::<Dimensions>().wrapped(
        |shape| shape,
        |_, node, faults| {
            let is_empty = node.is_map() && node.entries().is_ok_and(|entries| entries.is_empty());
            Some(if is_empty { None } else { Dimensions::read(node, faults) })
        },
    )
}

/// A condition on a player's game stages.
#[derive(Clone, Debug)]
enum StageCondition {
    Has(String),
    All(Vec<StageCondition>),
    Any(Vec<StageCondition>),
    Not(Box<StageCondition>),
}

impl Selector {
    /// Whether it may be drawn for a player who is in this dimension and has these game stages.
    pub fn admits(&self, dimension: i32, stages: &[String]) -> bool {
        self.dimensions
            .as_ref()
            .is_none_or(|rule| rule.listed.contains(&dimension) == rule.only_there)
            && self.stages.as_ref().is_none_or(|condition| condition.holds_for(stages))
    }
}

impl StageCondition {
    fn read(node: Node) -> Result<StageCondition, Diagnostic> {
        if !node.is_map() {
            return Ok(StageCondition::Has(node.text()?.into_owned()));
        }
        let each = |list: Node| {
            list.one_or_many().into_iter().map(StageCondition::read).collect::<Result<_, _>>()
        };
        match node.entries()?[..] {
            [] => Ok(StageCondition::All(Vec::new())),
            [(key, value)] => match key.text()?.to_ascii_lowercase().as_str() {
                "and" => each(value).map(StageCondition::All),
                "or" => each(value).map(StageCondition::Any),
                "not" if value.is_list() => Err(value
                    .error("`not` takes one condition")
                    .help(r#"for none of several, write {"or": [...]}"#)),
                "not" => Ok(StageCondition::Not(Box::new(StageCondition::read(value)?))),
                other => Err(key
                    .error(format!("`{other}` is not a condition"))
                    .help("write `and`, `or` or `not`")),
            },
            [_, (second, _), ..] => Err(second
                .error("a condition has only one key")
                .help(r#"join them as {"and": [{...}, {...}]}"#)),
        }
    }

    fn holds_for(&self, stages: &[String]) -> bool {
        match self {
            StageCondition::Has(stage) => stages.iter().any(|own| own.eq_ignore_ascii_case(stage)),
            StageCondition::All(conditions) => {
                conditions.iter().all(|condition| condition.holds_for(stages))
            }
            StageCondition::Any(conditions) => {
                conditions.iter().any(|condition| condition.holds_for(stages))
            }
            StageCondition::Not(condition) => !condition.holds_for(stages),
        }
    }
}
