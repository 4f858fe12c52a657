//! Which players an invasion may be drawn for.

use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::simulate::party::Schedule;
use crate::simulate::sheet::{optional, text_of, weight};

#[derive(Clone, Debug)]
pub struct Selector {
    pub weight: f64,
    dimensions: Dimensions,
    stages: Stages,
}

#[derive(Clone, Debug, Default)]
struct Dimensions {
    /// Otherwise it is allowed everywhere else.
    only_there: bool,
    listed: Vec<i32>,
}

/// A condition on a player's game stages.
#[derive(Clone, Debug)]
enum Stages {
    Has(String),
    All(Vec<Stages>),
    Any(Vec<Stages>),
    Not(Box<Stages>),
}

impl Selector {
    pub fn read(node: Option<Node>, faults: &mut Diagnostics) -> Selector {
        let get = |key| node?.get(key);
        Selector {
            weight: node.map_or(1.0, |node| weight(node, faults)),
            dimensions: optional(get("dimension"), Dimensions::default(), faults, Dimensions::read),
            stages: optional(get("gamestages"), Stages::All(Vec::new()), faults, Stages::read),
        }
    }

    pub fn admits(&self, player: &Schedule) -> bool {
        self.dimensions.listed.contains(&player.dimension) == self.dimensions.only_there
            && self.stages.hold_for(&player.stages)
    }
}

impl Dimensions {
    fn read(node: Node) -> Result<Dimensions, Diagnostic> {
        if node.entries()?.is_empty() {
            return Ok(Dimensions::default());
        }
        let listed = node.require("dimensions")?.one_or_many().into_iter().map(|id| id.int_in(i32::MIN..=i32::MAX));
        Ok(Dimensions {
            only_there: node.require("type")?.choice(&[("include", true), ("exclude", false)])?,
            listed: listed.collect::<Result<_, _>>()?,
        })
    }
}

impl Stages {
    fn read(node: Node) -> Result<Stages, Diagnostic> {
        if !node.is_map() {
            return text_of(node).map(Stages::Has);
        }
        let each = |list: Node| list.one_or_many().into_iter().map(Stages::read).collect::<Result<_, _>>();
        match node.entries()?[..] {
            [] => Ok(Stages::All(Vec::new())),
            [(key, value)] => match key.text()?.to_ascii_lowercase().as_str() {
                "and" => each(value).map(Stages::All),
                "or" => each(value).map(Stages::Any),
                "not" if value.is_list() => {
                    Err(value.error("`not` takes one condition").help(r#"for none of several, write {"or": [...]}"#))
                }
                "not" => Ok(Stages::Not(Box::new(Stages::read(value)?))),
                other => Err(key.error(format!("`{other}` is not a condition")).help("write `and`, `or` or `not`")),
            },
            [_, (second, _), ..] => {
                Err(second.error("a condition has only one key").help(r#"join them as {"and": [{...}, {...}]}"#))
            }
        }
    }

    fn hold_for(&self, stages: &[String]) -> bool {
        match self {
            Stages::Has(stage) => stages.iter().any(|own| own.eq_ignore_ascii_case(stage)),
            Stages::All(conditions) => conditions.iter().all(|condition| condition.hold_for(stages)),
            Stages::Any(conditions) => conditions.iter().any(|condition| condition.hold_for(stages)),
            Stages::Not(condition) => !condition.hold_for(stages),
        }
    }
}
