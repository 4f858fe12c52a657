//! The choice of format, and writing a plan in it.

mod format;

use std::cell::OnceCell;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

pub use format::{Format, Output, SchematicOptions};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::atomic::PendingOutput;
use crate::files::{FileKind, Guard};
use crate::formats::{Stamp, litematic, sponge, structure};
use crate::minecraft::Scene;
use crate::pack::{Outside, Rooms};
use crate::plan::{Plan, SavedPlan};
use crate::render::{floor_plan, picture};
use crate::seed::Seed;
use crate::{assemble, world};

/// A plan's blocks for each [`Outside`], once something has needed them.
pub(crate) type Scenes = [OnceCell<Scene>; 2];

/// Writes one plan in any number of formats, and assembles its blocks only if one needs them.
pub struct Exporter<'a> {
    plan: &'a Plan,
    rooms: &'a Rooms,
    options: SchematicOptions,
    scenes: Scenes,
}

/// An output that is whole, and that the guard allows to take its name.
pub(crate) struct Prepared {
    pub pending: PendingOutput,
    /// `None` for a world.
    pub content: Option<Vec<u8>>,
    /// That of the output of `dg` which it replaces.
    pub replaced_seed: Option<Seed>,
}

impl<'a> Exporter<'a> {
    /// `rooms` must hold every room that the plan names.
    pub fn new(plan: &'a Plan, rooms: &'a Rooms, options: SchematicOptions) -> Exporter<'a> {
        Exporter { plan, rooms, options, scenes: Scenes::default() }
    }

    /// The content of a file in any format but a world.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let stamp = &self.plan.stamp();
        let scene =
            || self.scene(if format.is_picture() { Outside::Air } else { self.options.outside });
        let mut bytes = Vec::new();
        match format {
            Format::Plan => return Ok(self.plan.to_json().into_bytes()),
            Format::Html => return page(|out| floor_plan::write(self.plan, scene()?, out)),
            Format::Schem => sponge::write(scene()?, self.options.sponge, stamp, &mut bytes)?,
            Format::Litematic => litematic::write(scene()?, stamp, &mut bytes)?,
            Format::Nbt => structure::write(scene()?, stamp, &mut bytes)?,
            Format::Png => {
                picture::write(scene()?, &picture::landmarks(self.plan), stamp, &mut bytes)?
            }
            Format::World => bail!("a world is a folder, and cannot be written as one file"),
        }
        Ok(bytes)
    }

    /// What will not work in the game, when the plan is written in these formats.
    pub fn warnings(&self, formats: &[Format]) -> Diagnostics {
        let mut warnings = Diagnostics::default();
        if formats.iter().any(|format| format.is_schematic()) {
            warnings.extend(assemble::lost_in_schematics(self.plan, self.rooms));
        }
        if formats.contains(&Format::World) {
            warnings.extend(self.plan.unkept_spawn(self.rooms));
        }
        warnings
    }

    /// Writes an output under a scratch name, in `private_folder` if the caller has one.
    pub(crate) fn prepare(
        &self,
        output: &Output,
        guard: &Guard,
        private_folder: Option<&Path>,
    ) -> Result<Prepared> {
        let path = &output.path;
        let Some(kind) = output.format.file_kind() else {
            return self.prepare_world(path, guard, private_folder);
        };
        let content = self.to_bytes(output.format)?;
        guard.check_file(path, kind, Some(&content))?;
        if output.format == Format::Plan && !guard.force && would_lose_edits(path, self.plan) {
            let error =
                Diagnostic::error("this plan has been edited, so no seed can make it again")
                    .in_file(path);
            return Err(error
                .help("give the output another name, or pass --force to replace it")
                .into());
        }
        let pending =
            PendingOutput::file(path, private_folder, |file| Ok(file.write_all(&content)?))?;
        let replaced_seed = Stamp::of_file(path).and_then(|stamp| stamp.seed);
        Ok(Prepared { pending, content: Some(content), replaced_seed })
    }

    fn prepare_world(
        &self,
        path: &Path,
        guard: &Guard,
        private_folder: Option<&Path>,
    ) -> Result<Prepared> {
        let create = |folder: &Path| {
            world::create(self.scene(Outside::Air)?, &self.plan.world, &self.plan.stamp(), folder)
        };
        let pending = PendingOutput::folder(path, private_folder, create)?;
        let replaced = world::stamp_if_unplayed(path);
        guard.check_world(path, pending.scratch_path(), replaced.is_some())?;
        world::check_closed(path)?;
        Ok(Prepared {
            pending,
            content: None,
            replaced_seed: replaced.and_then(|stamp| stamp.seed),
        })
    }

    pub(crate) fn scene(&self, outside: Outside) -> Result<&Scene> {
        let slot = &self.scenes[outside as usize];
        match slot.get() {
            Some(scene) => Ok(scene),
            None => assemble::scene(self.plan, self.rooms, outside)
                .map(|scene| slot.get_or_init(|| scene)),
        }
    }

    pub(crate) fn into_scenes(self) -> Scenes {
        self.scenes
    }
}

/// Whether a file holds an edited plan, of which the new one is neither an edit nor another try.
fn would_lose_edits(path: &Path, new: &Plan) -> bool {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.contains("editedFrom")
        && SavedPlan::parse(path, &text).is_ok_and(|(old, _)| {
            old.edited_from.is_some()
                && new.edited_from != old.edited_from
                && new.edited_from != Some(old.fingerprint())
        })
}

/// The floor plans that `write` draws, with the checksum that tells an edited page.
pub(crate) fn page(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(FileKind::FloorPlan.with_checksum(String::from_utf8(bytes)?).into_bytes())
}
