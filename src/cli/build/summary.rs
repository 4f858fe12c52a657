//! What `dg build` says of a finished dungeon.

use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;

use super::paste;
use crate::compile::{BuildReport, WrittenOutput};
use crate::diagnostic::counted;
use crate::export::Format;
use crate::geometry::{Bounds, Pos};
use crate::layout::{Edited, Figures, Layout};
use crate::pack::Outside;
use crate::plan::{Plan, Role, RoomCell, Walk};
use crate::seed::Seed;
use crate::world::Pasted;

/// The most traps, and the most falls, that are named.
const SHOWN: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BuildSummary<'a> {
    ok: bool,
    seed: Option<&'a Seed>,
    minecraft: Option<String>,
    #[serde(flatten)]
    figures: Counts,
    bounds: Bounds,
    spawn: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walk: Option<&'a Walk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edit: Option<Edited>,
    files: &'a [WrittenOutput],
    #[serde(skip_serializing_if = "Option::is_none")]
    paste: Option<&'a Pasted>,
    #[serde(skip)]
    plan: &'a Plan,
    #[serde(skip)]
    outside: Outside,
}

/// A list of placements has no links, so less is known of it.
#[derive(Serialize)]
#[serde(untagged)]
enum Counts {
    Dungeon(Figures),
    Listed { rooms: u32, caps: u32, size: Pos },
}

impl<'a> BuildSummary<'a> {
    pub fn new(report: &'a BuildReport, outside: Outside) -> BuildSummary<'a> {
        let Layout { plan, figures, walk } = &report.layout;
        let listed =
            Counts::Listed { rooms: figures.rooms, caps: figures.caps, size: figures.size };
        BuildSummary {
            ok: true,
            seed: plan.seed.as_ref(),
            minecraft: plan.data_version.map(|version| version.to_string()),
            figures: if plan.is_dungeon() { Counts::Dungeon(*figures) } else { listed },
            bounds: plan.bounds,
            spawn: plan.spawn,
            walk: plan.is_dungeon().then_some(walk),
            obstacle: report.obstacle.as_deref(),
            edit: report.edited,
            files: &report.files,
            paste: report.paste.as_ref(),
            plan,
            outside,
        }
    }

    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let Pos { x, y, z } = self.bounds.size;
        let mut lines = Vec::from_iter(self.seed.map(|seed| ("seed", seed.to_string())));
        lines.extend(self.edit.map(|Edited { kept, moved, new }| {
            ("edit", format!("{kept} kept, {moved} moved, {new} new"))
        }));
        match self.figures {
            Counts::Listed { rooms, caps, .. } => {
                lines.push(("rooms", format!("{rooms}, with {}", counted(caps, "cap"))))
            }
            Counts::Dungeon(Figures {
                rooms, caps, boss_distance, loops, levels, seals, ..
            }) => lines.extend([
                (
                    "rooms",
                    format!(
                        "{rooms} on {}, with {} and {}",
                        counted(levels, "level"),
                        counted(caps, "cap"),
                        counted(seals, "seal")
                    ),
                ),
                (
                    "route",
                    format!(
                        "{} to the boss, {}",
                        counted(boss_distance, "door"),
                        counted(loops, "loop")
                    ),
                ),
            ]),
        }
        lines.extend(
            self.walk.iter().flat_map(|walk| self.describe(walk)).map(|line| ("walk", line)),
        );
        let version = self
            .minecraft
            .as_ref()
            .map(|name| format!(", for Minecraft {name}"))
            .unwrap_or_default();
        lines.push((
            "size",
            format!("{} x {y} x {} blocks{version}", HumanCount(x as u64), HumanCount(z as u64)),
        ));
        for file in self.files {
            let is_other = |old: &&Seed| Some(*old) != self.seed;
            let replaced = file
                .replaced_seed
                .as_ref()
                .filter(is_other)
                .map(|old| format!(", replacing seed {old}"));
            lines.push((
                "wrote",
                format!(
                    "{} ({}{})",
                    file.path.display(),
                    HumanBytes(file.bytes),
                    replaced.unwrap_or_default()
                ),
            ));
        }
        lines.extend(self.files.iter().filter_map(|file| self.next_step(file)));
        lines.extend(self.paste.into_iter().flat_map(paste::describe));
        lines
    }

    fn describe(&self, walk: &Walk) -> Vec<String> {
        let room = |index: u32| &self.plan.rooms[index as usize];
        let because = self.obstacle.map(|obstacle| format!(": {obstacle}")).unwrap_or_default();
        let mut lines = vec![match walk.reaches_boss {
            false if self.plan.find(Role::Boss).is_none() => "the plan has no boss room".to_owned(),
            false => format!("the boss CANNOT be reached{because}"),
            true if walk.is_sound() => {
                "the boss can be reached, and nobody can be trapped".to_owned()
            }
            true => "the boss can be reached".to_owned(),
        }];
        let mut name = |spots: &[RoomCell], what: &str| {
            let line = |spot: &RoomCell| {
                format!("a player can {what} {} at {}", room(spot.room).name, spot.at)
            };
            lines.extend(spots.iter().take(SHOWN).map(line));
            lines.extend(
                (spots.len() > SHOWN)
                    .then(|| format!("and {} more (see --json)", spots.len() - SHOWN)),
            );
        };
        name(&walk.traps, "be trapped in");
        name(&walk.falls, "fall out of");
        if let Some(first) =
            walk.cut_off.first().filter(|_| walk.reaches_boss).map(|index| room(*index))
        {
            let count = counted(walk.cut_off.len(), "room");
            lines.push(format!(
                "{count} cannot be entered, such as {} at {}{because}",
                first.name, first.origin
            ));
        }
        lines
    }

    fn next_step(&self, file: &WrittenOutput) -> Option<(&'static str, String)> {
        match file.format {
            Format::Schem => {
                let name = file.path.file_name()?.to_string_lossy();
                let name = if name.contains(' ') { format!("\"{name}\"") } else { name.into_owned() };
                let mask = if self.outside == Outside::Air { "" } else { " -m !structure_void" };
                Some(("paste", format!("//schem load {name}, then //paste -e{mask} where the spawn is to be")))
            }
            Format::World => Some((
                "play",
                "copy it into saves/; on a server, set gamemode=adventure and spawn-protection=0 in server.properties"
                    .to_owned(),
            )),
            _ => None,
        }
    }
}
