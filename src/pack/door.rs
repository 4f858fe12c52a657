//! Doors, and the rules on what they join.

use super::Bookmark;
use crate::config::Node;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Facing, Pos};

#[derive(Clone, Debug)]
pub struct Door {
    pub cell: Pos,
    /// Out of the room.
    pub facing: Facing,
    /// Its `type`: only doors of one type join.
    pub kind: String,
    /// Its relative chance of being used.
    pub weight: f64,
    /// What `doorid` in a rule refers to.
    pub id: i64,
    pub connect: Connect,
    /// `None` for a door that a marker gave.
    pub written: Option<Bookmark>,
}

/// Which doors a door may join. With no `allow` rules, it joins any that is not denied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Connect {
    allow: Vec<Rule>,
    deny: Vec<Rule>,
}

/// Every field that is given must match.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Rule {
    room_name: Option<String>,
    room_kind: Option<String>,
    door_ids: Option<Vec<i64>>,
}

impl Door {
    pub const DEFAULT_KIND: &str = "default";

    /// The `index`th door of its room, with every default.
    pub fn new(cell: Pos, facing: Facing, index: usize) -> Door {
        let kind = Door::DEFAULT_KIND.to_owned();
        Door { cell, facing, kind, weight: 10.0, id: index as i64, connect: Connect::default(), written: None }
    }

    /// The cell in which the door that it joins must be.
    pub fn outside(&self) -> Pos {
        self.cell + self.facing.step()
    }

    pub(super) fn read(node: Node, cell: Pos, index: usize, faults: &mut Diagnostics) -> Result<Door, Diagnostic> {
        faults.extend(node.misspelt_keys(&["x", "y", "z", "pos", "facing", "type", "weight", "id", "connect"]));
        let facing = node.require("facing")?;
        let parsed = facing.text().ok().and_then(|text| Facing::parse(&text));
        let plain = Door::new(cell, parsed.ok_or_else(|| facing.expected("one of x+, x-, y+, y-, z+, z-"))?, index);
        let mut rules = |key| {
            let list = node.get("connect").and_then(|connect| connect.get(key)).map_or(Vec::new(), Node::one_or_many);
            list.into_iter().filter_map(|rule| faults.keep(Rule::read(rule))).collect()
        };
        let connect = Connect { allow: rules("allow"), deny: rules("deny") };
        if let Some(connect) = node.get("connect") {
            connect.entries()?;
            faults.extend(connect.misspelt_keys(&["allow", "deny"]));
        }
        Ok(Door {
            kind: node.get("type").map_or(Ok(plain.kind), |kind| kind.text().map(|kind| kind.trim().to_owned()))?,
            weight: node.get("weight").map_or(Ok(plain.weight), |weight| weight.number_in(0.0..=1e9))?,
            id: node.get("id").map_or(Ok(plain.id), read_id)?,
            connect,
            ..plain
        })
    }
}

fn read_id(node: Node) -> Result<i64, Diagnostic> {
    node.int_in(i32::MIN..=i32::MAX).map(i64::from)
}

impl Connect {
    pub fn is_open(&self) -> bool {
        self.allow.is_empty() && self.deny.is_empty()
    }

    /// Whether this side agrees to a door of the room with this name and `type`.
    pub fn accepts(&self, room_name: &str, room_kind: Option<&str>, door_id: i64) -> bool {
        let is_named =
            |name: &str| room_name == name || room_name.strip_suffix(name).is_some_and(|up| up.ends_with('/'));
        let matches = |rule: &Rule| {
            rule.room_name.as_deref().is_none_or(is_named)
                && rule.room_kind.as_deref().is_none_or(|kind| room_kind == Some(kind))
                && rule.door_ids.as_ref().is_none_or(|ids| ids.contains(&door_id))
        };
        (self.allow.is_empty() || self.allow.iter().any(matches)) && !self.deny.iter().any(matches)
    }

    /// The room names that its rules give.
    pub fn room_names(&self) -> impl Iterator<Item = &str> {
        self.allow.iter().chain(&self.deny).filter_map(|rule| rule.room_name.as_deref())
    }
}

impl Rule {
    fn read(node: Node) -> Result<Rule, Diagnostic> {
        // A misspelt field would leave a rule that matches every door.
        const FIELDS: [&str; 3] = ["baseName", "type", "doorid"];
        let mut fields = [None; 3];
        for (key, value) in node.entries()?.into_iter().filter(|(_, value)| !value.is_null()) {
            fields[key.choice(&[(FIELDS[0], 0), (FIELDS[1], 1), (FIELDS[2], 2)])?] = Some(value);
        }
        let text = |field: Option<Node>| field.map(|node| node.text().map(String::from)).transpose();
        Ok(Rule {
            room_name: text(fields[0])?.map(|name| super::room_name(&name)),
            room_kind: text(fields[1])?,
            door_ids: fields[2].map(|ids| ids.one_or_many().into_iter().map(read_id).collect()).transpose()?,
        })
    }
}
