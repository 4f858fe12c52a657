//! `dg edit list`, `add`, `remove` and `role`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueEnum;
use clap::error::ErrorKind;
use serde_json::json;

use super::{Console, EditContext};
use crate::cli::inspect::ManifestView;
use crate::cli::paste::corner;
use crate::diagnostic::Diagnostics;
use crate::geometry::{Facing, Pos};
use crate::pack::{Part, Section};
use crate::workbench::{ManifestEntry, RoomChange, Selection, edit_rooms, open_rooms};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    Door,
    Chest,
    Spawn,
    Checkpoint,
    Mob,
}

#[derive(clap::Args)]
struct Targets {
    /// Rooms, folders of rooms, or packs
    #[arg(value_name = "ROOM", required = true)]
    paths: Vec<PathBuf>,
}

/// List rooms with their roles, doors, chests, spawns and checkpoints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit list my-pack
  dg edit list my-pack/rooms/crypt.schem --json")]
pub struct List {
    /// Rooms, folders of rooms, or packs
    #[arg(value_name = "ROOM", default_value = ".")]
    paths: Vec<PathBuf>,
}

/// Add a door, loot, a spawn, a checkpoint or a mob point
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit add door my-pack/rooms/crypt.schem --at 3,1,0 --type arch
  dg edit add chest my-pack/rooms/treasure --loot \"50 DIAMOND 3\" --loot \"100 BREAD 4\"
  dg edit add checkpoint my-pack/rooms/shrine.schem")]
pub struct Add {
    kind: Kind,
    #[command(flatten)]
    targets: Targets,
    /// The cell, from the room's minimum corner [default: every chest and barrel for loot, else the
    /// floor's centre]
    #[arg(long, value_name = "X,Y,Z", value_parser = corner, required_if_eq("kind", "door"), allow_hyphen_values = true)]
    at: Option<Pos>,
    /// The way out: x+, x-, y+, y-, z+, z-, or a word such as north [default: from the blocks]
    #[arg(long, value_parser = facing, help_heading = "Doors")]
    facing: Option<Facing>,
    /// Only doors of one type join
    #[arg(long = "type", value_name = "TYPE", help_heading = "Doors")]
    door_type: Option<String>,
    /// Its relative chance of being used [default: 10]
    #[arg(long, value_parser = weight, help_heading = "Doors")]
    weight: Option<f64>,
    /// A percent, an item and perhaps a count; may be repeated
    #[arg(long, help_heading = "Chests")]
    loot: Vec<String>,
    /// A loot table for the game to roll
    #[arg(long, value_name = "ID", conflicts_with = "loot", help_heading = "Chests")]
    loot_table: Option<String>,
}

/// Remove doors, loot, spawns, checkpoints or mob points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit remove door my-pack/rooms/crypt.schem --number 2
  dg edit remove chest my-pack --all")]
#[command(group = clap::ArgGroup::new("which").required(true))]
pub struct Remove {
    kind: Kind,
    #[command(flatten)]
    targets: Targets,
    /// The entry with this place in its list, from 0
    #[arg(long, value_name = "N", group = "which")]
    number: Option<usize>,
    /// The entries in this cell
    #[arg(long, value_name = "X,Y,Z", value_parser = corner, group = "which", allow_hyphen_values = true)]
    at: Option<Pos>,
    /// Every entry
    #[arg(long, group = "which")]
    all: bool,
}

/// Give rooms these roles and no others
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit role start my-pack/rooms/gatehouse.schem
  dg edit role branch,cap my-pack/rooms/closets")]
pub struct SetRoles {
    /// start, boss, route (on the way to the boss), branch (off it), room (both), cap, or several
    /// with commas
    #[arg(value_name = "ROLES", value_parser = roles)]
    roles: std::vec::Vec<Part>,
    #[command(flatten)]
    targets: Targets,
}

fn facing(text: &str) -> Result<Facing, &'static str> {
    Facing::parse(text).ok_or("give one of x+, x-, y+, y-, z+, z-")
}

fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|weight| (0.0..=1e9).contains(weight))
        .ok_or("give a number from 0 to 1000000000")
}

fn roles(text: &str) -> Result<Vec<Part>, &'static str> {
    let named = |word: &str| match word.trim().to_lowercase().as_str() {
        "room" => Some(vec![Part::Route, Part::Branch]),
        "fallback" => Some(vec![Part::Cap]),
        word => Part::ALL.into_iter().find(|role| role.word() == word).map(|role| vec![role]),
    };
    let lists: Option<Vec<_>> = text.split(',').map(named).collect();
    lists.map(|lists| lists.concat()).ok_or("a role is start, boss, route, branch, room or cap")
}

impl Targets {
    fn change(&self, change: &RoomChange, context: EditContext) -> Result<()> {
        context.print(edit_rooms(&self.paths, change, context.dry_run)?)
    }
}

impl List {
    pub fn run(self, console: Console) -> Result<ExitCode> {
        let mut faults = Diagnostics::default();
        let rooms = open_rooms(&self.paths, &mut faults);
        console.diagnose(&std::mem::take(&mut faults).into_warnings()?);
        let views = Vec::from_iter(
            rooms.iter().map(|room| ManifestView::of(room, &room.manifest(&mut faults))),
        );
        console.diagnose(&faults);
        console.result(
            &json!({"ok": !faults.has_errors(), "rooms": views, "diagnostics": faults}),
            || {
                let block = |view: &ManifestView| {
                    [vec![view.name.clone()], view.lines()].concat().join("\n  ")
                };
                Vec::from_iter(views.iter().map(block)).join("\n")
            },
        )?;
        Ok(ExitCode::from(u8::from(faults.has_errors())))
    }
}

impl Add {
    fn entries(&self) -> Result<Vec<ManifestEntry>, clap::Error> {
        let usage = |message: &str| {
            Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")))
        };
        let loot = self.loot.iter().cloned().map(ManifestEntry::Loot);
        let loot =
            Vec::from_iter(loot.chain(self.loot_table.clone().map(ManifestEntry::LootTable)));
        let describes_door =
            self.facing.is_some() || self.door_type.is_some() || self.weight.is_some();
        match self.kind {
            kind if kind != Kind::Door && describes_door => {
                usage("--facing, --type and --weight are for a door")
            }
            Kind::Chest if loot.is_empty() => {
                usage("a chest needs --loot, such as \"50 DIAMOND 3\", or --loot-table")
            }
            Kind::Chest => Ok(loot),
            _ if !loot.is_empty() => usage("--loot and --loot-table are for a chest"),
            Kind::Door => Ok(vec![ManifestEntry::Door {
                facing: self.facing,
                kind: self.door_type.clone(),
                weight: self.weight,
            }]),
            Kind::Spawn => Ok(vec![ManifestEntry::Spawn]),
            Kind::Checkpoint => Ok(vec![ManifestEntry::Checkpoint]),
            Kind::Mob => Ok(vec![ManifestEntry::Mob]),
        }
    }

    pub fn run(self, context: EditContext) -> Result<()> {
        self.targets.change(&RoomChange::Add(self.entries()?, self.at), context)
    }
}

impl Remove {
    pub fn run(self, context: EditContext) -> Result<()> {
        let section =
            [Section::Doors, Section::Chests, Section::Spawn, Section::Checkpoint, Section::Mobs]
                [self.kind as usize];
        let selection = self
            .number
            .map(Selection::Number)
            .or(self.at.map(Selection::At))
            .unwrap_or(Selection::All);
        self.targets.change(&RoomChange::Remove(section, selection), context)
    }
}

impl SetRoles {
    pub fn run(self, context: EditContext) -> Result<()> {
        self.targets.change(&RoomChange::SetRoles(self.roles), context)
    }
}
