//! What `dg build` says of a finished dungeon.

use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;

use super::paste;
use crate::compile::{BuildReport, WrittenOutput};
use crate::diagnostic::counted;
use crate::export::Format;
use crate::geometry::{Bounds, Pos};
use crate::layout::{Figures, Walk};
use crate::pack::Outside;
use crate::plan::{Plan, Role};
use crate::seed::Seed;
use crate::world::Pasted;

/// The most traps that are named.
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
    files: &'a [WrittenOutput],
    #[serde(skip_serializing_if = "Option::is_none")]
    paste: Option<&'a Pasted>,
    #[serde(skip)]
    plan: &'a Plan,
    #[serde(skip)]
    outside: Outside,
}

/// A plan from a file is not solved again, so less is known of it.
#[derive(Serialize)]
#[serde(untagged)]
enum Counts {
    Solved(Figures),
    Listed { rooms: usize, caps: usize, size: Pos },
}

impl<'a> BuildSummary<'a> {
    pub fn new(report: &'a BuildReport, outside: Outside) -> BuildSummary<'a> {
        let plan = &report.plan;
        let listed = || {
            let caps = plan.rooms.iter().filter(|room| room.role == Role::Cap).count();
            Counts::Listed { rooms: plan.rooms.len() - caps, caps, size: plan.bounds.size }
        };
        BuildSummary {
            ok: true,
            seed: plan.seed.as_ref(),
            minecraft: plan.data_version.map(|version| version.to_string()),
            figures: report.figures.map_or_else(listed, Counts::Solved),
            bounds: plan.bounds,
            spawn: plan.spawn,
            walk: report.walk.as_ref(),
            files: &report.files,
            paste: report.paste.as_ref(),
            plan,
            outside,
        }
    }

    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let Pos { x, y, z } = self.bounds.size;
        let mut lines = Vec::from_iter(self.seed.map(|seed| ("seed", seed.to_string())));
        match self.figures {
            Counts::Listed { rooms, caps, .. } => {
                lines.push(("rooms", format!("{rooms}, with {}", counted(caps, "cap"))))
            }
            Counts::Solved(Figures { rooms, caps, boss_distance, loops, levels, seals, .. }) => lines.extend([
                (
                    "rooms",
                    format!(
                        "{rooms} on {}, with {} and {}",
                        counted(levels, "level"),
                        counted(caps, "cap"),
                        counted(seals, "seal")
                    ),
                ),
                ("route", format!("{} to the boss, {}", counted(boss_distance, "door"), counted(loops, "loop"))),
            ]),
        }
        lines.extend(self.walk.iter().flat_map(|walk| self.describe(walk)).map(|line| ("walk", line)));
        let version = self.minecraft.as_ref().map(|name| format!(", for Minecraft {name}")).unwrap_or_default();
        lines.push(("size", format!("{} x {y} x {} blocks{version}", HumanCount(x as u64), HumanCount(z as u64))));
        for file in self.files {
            let is_other = |old: &&Seed| Some(*old) != self.seed;
            let replaced = file.replaced_seed.as_ref().filter(is_other).map(|old| format!(", replacing seed {old}"));
            lines.push((
                "wrote",
                format!("{} ({}{})", file.path.display(), HumanBytes(file.bytes), replaced.unwrap_or_default()),
            ));
        }
        lines.extend(self.files.iter().filter_map(|file| self.next_step(file)));
        lines.extend(self.paste.into_iter().flat_map(paste::describe));
        lines
    }

    fn describe(&self, walk: &Walk) -> Vec<String> {
        let room = |index: u32| &self.plan.rooms[index as usize];
        let first_cut_off =
            walk.cut_off.first().map(|index| format!("{} at {}", room(*index).name, room(*index).origin));
        if !walk.reaches_boss {
            let cause = first_cut_off.map(|room| format!(": a player cannot get into {room}"));
            return vec![format!("the boss CANNOT be reached{}", cause.unwrap_or_default())];
        }
        let mut lines = vec![format!(
            "the boss can be reached{}",
            if walk.is_sound() { ", and nobody can be trapped" } else { "" }
        )];
        let traps = walk.traps.iter().take(SHOWN);
        lines.extend(traps.map(|trap| format!("a player can be trapped in {} at {}", room(trap.room).name, trap.at)));
        lines.extend(
            (walk.traps.len() > SHOWN).then(|| format!("and in {} more (see --json)", walk.traps.len() - SHOWN)),
        );
        lines.extend(
            first_cut_off
                .map(|first| format!("{} cannot be entered, such as {first}", counted(walk.cut_off.len(), "room"))),
        );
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
