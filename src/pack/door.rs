//! Doors, and the rules on what they join.

use super::Bookmark;
use super::position::{Coordinates, position};
use crate::config::{
    INLINE, Node, Reader, Shape, custom, integer, keys, nested, one_or_many, text, weight,
};
use crate::diagnostic::Diagnostic;
use crate::geometry::{Facing, Pos};

const DEFAULT_WEIGHT: f64 = 10.0;

/// Where another room may join this one.
#[derive(Clone, Debug)]
pub struct Door {
    /// In the room, at the foot and middle of the opening.
    pub cell: Pos,
    /// Out of the room.
    pub facing: Facing,
    /// Its `type`: only doors of one type join.
    pub kind: String,
    /// Its relative chance of being used.
    pub weight: f64,
    /// What `doorid` in a rule refers to.
    pub id: i64,
    /// Which doors it may join.
    pub connect: Connect,
    /// `None` for a door that a marker gave.
    pub written: Option<Bookmark>,
}

keys! {
    pub(super) struct DoorKeys<'a> {
        position: Coordinates<'a> = INLINE => position(),
        /// The way out of the room.
        facing: Facing = "facing" => facing(),
        /// Only doors of one type join.
        kind: String = "type" =>
            text().or(Door::DEFAULT_KIND.to_owned()).map(|kind| kind.trim().to_owned()),
        /// Its relative chance of being used.
        weight: f64 = "weight" => weight().or(DEFAULT_WEIGHT),
        /// What doorid refers to. By default its place in the list, from 0.
        id: Option<i64> = "id" => door_id().optional(),
        /// Both doors must agree, and deny wins.
        connect: Connect = "connect" => nested(),
    }

    /// Which doors a door may join. With no `allow` rules, it joins any that is not denied.
    #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Connect {
        /// If given, it joins only doors that match one of these.
        allow: Vec<ConnectRule> = "allow" => one_or_many(nested()).or_empty(),
        /// It joins no door that matches one of these.
        deny: Vec<ConnectRule> = "deny" => one_or_many(nested()).or_empty(),
    }

    /// Every field that is given must match, so a misspelt one would leave a rule that matches all.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct ConnectRule where (any_case = true, is_strict = true) {
        /// The other room's name.
        room_name: Option<String> = "baseName" =>
            text().map(|name| super::room_name(&name)).optional(),
        /// The other room's type.
        room_kind: Option<String> = "type" => text().optional(),
        /// The other door's id.
        door_ids: Option<Vec<i64>> = "doorid" => one_or_many(door_id()).optional(),
    }
}

fn facing<'a>() -> impl Reader<'a, Value = Facing> {
    let words =
        ["x+", "x-", "y+", "y-", "z+", "z-", "east", "west", "up", "down", "south", "north"];
    let signs_first = ["+x", "-x", "+y", "-y", "+z", "-z"];
    let read = |node: Node| {
        let parsed = node.text().ok().and_then(|text| Facing::parse(&text));
        parsed.ok_or_else(|| node.expected("one of x+, x-, y+, y-, z+, z-"))
    };
    custom(move || Shape::Word([&words[..], &signs_first].concat()), read)
}

fn door_id<'a>() -> impl Reader<'a, Value = i64> {
    integer(i32::MIN..=i32::MAX).map(i64::from)
}

impl DoorKeys<'_> {
    /// The `index`th door of a room of this size.
    pub fn into_door(self, index: usize, size: Pos) -> Result<Door, Diagnostic> {
        let DoorKeys { position, facing, kind, weight, id, connect } = self;
        let plain = Door::new(position.cell_in(size)?, facing, index);
        Ok(Door { kind, weight, id: id.unwrap_or(plain.id), connect, ..plain })
    }
}

impl Door {
    /// The `type` of a door that gives none.
    pub const DEFAULT_KIND: &str = "default";

    /// The `index`th door of its room, with every default.
    pub fn new(cell: Pos, facing: Facing, index: usize) -> Door {
        let kind = Door::DEFAULT_KIND.to_owned();
        Door {
            cell,
            facing,
            kind,
            weight: DEFAULT_WEIGHT,
            id: index as i64,
            connect: Connect::default(),
            written: None,
        }
    }

    /// The cell in which the door that it joins must be.
    pub fn outside(&self) -> Pos {
        self.cell + self.facing.step()
    }
}

impl Connect {
    /// Whether it has no rule, and so joins any door.
    pub fn is_open(&self) -> bool {
        self.allow.is_empty() && self.deny.is_empty()
    }

    /// Whether this side agrees to a door of the room with this name and `type`.
    pub fn accepts(&self, room_name: &str, room_kind: Option<&str>, door_id: i64) -> bool {
        let is_named = |name: &str| {
            room_name == name || room_name.strip_suffix(name).is_some_and(|up| up.ends_with('/'))
        };
        let matches = |rule: &ConnectRule| {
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
