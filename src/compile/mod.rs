//! The library's front door: a pack and a seed, or a saved plan, to files, worlds and a paste.

mod design;
mod saved;

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use walkdir::WalkDir;

pub use design::PackOptions;
pub(crate) use saved::open_plan;

use crate::diagnostic::{Diagnostic, Diagnostics, serialize_path};
use crate::export::{Exporter, Format, Output, Prepared, Scenes, SchematicOptions};
use crate::files::Guard;
use crate::files::scratch::clear_leftovers_beside;
use crate::geometry::{Bounds, Pos};
use crate::layout::{Edited, Edits, Layout};
use crate::pack::{Outside, Rooms};
use crate::seed::Seed;
use crate::world::{self, Dimension, Paste, Pasted, World};

/// What to build, and where it goes.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The pack or tower whose rooms are used.
    pub pack: PackOptions,
    /// Where the layout comes from.
    pub plan: PlanSource,
    /// None of them appears until all of them are whole and the paste has succeeded.
    pub outputs: Vec<Output>,
    /// What those that are schematics hold.
    pub schematics: SchematicOptions,
    /// Whether to replace outputs that `dg` did not make, or that have been changed since.
    pub force: bool,
    /// A world that exists, to put the dungeon in.
    pub paste: Option<PasteOptions>,
}

/// Where a build gets its plan.
#[derive(Clone, Debug, Default)]
pub enum PlanSource {
    /// It is laid out from a new seed, which the plan records.
    #[default]
    RandomSeed,
    /// It is laid out from this seed.
    Seed(Seed),
    /// It is read from a file that `dg` saved or a person wrote.
    File(PathBuf),
    /// It is read from a file, and part of it is changed. An output may replace that file.
    Edit {
        /// The saved plan.
        file: PathBuf,
        /// What to change.
        edits: Edits,
        /// For what is new. The default is a random one for a reroll, and otherwise the plan's own.
        seed: Option<Seed>,
    },
}

/// Where to paste a dungeon.
#[derive(Clone, Debug, Default)]
pub struct PasteOptions {
    /// The folder that holds `level.dat`. No game may have it open.
    pub world: PathBuf,
    /// The default is the Overworld.
    pub dimension: Dimension,
    /// Where the dungeon's minimum corner goes. The default is where its plan has it.
    pub at: Option<Pos>,
    /// Works the paste out and leaves the world as it is. Of the outputs, only pictures are
    /// written.
    pub dry_run: bool,
}

/// The step that a build is beginning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildStep {
    /// Searching for a layout. A saved plan skips it.
    LayingOut,
    /// Making the outputs and the paste.
    Writing,
}

/// What a build did.
pub struct BuildReport {
    /// After a paste, its positions are where the paste went.
    pub layout: Layout,
    /// What keeps a player from walking all of it in safety, if anything does.
    pub obstacle: Option<String>,
    /// What an edit kept.
    pub edited: Option<Edited>,
    /// In the order of the outputs.
    pub files: Vec<WrittenOutput>,
    /// What the paste changed, or would change.
    pub paste: Option<Pasted>,
    /// From every step, in order.
    pub warnings: Diagnostics,
    /// Freeing a large dungeon's blocks takes a while, which a program that is about to end can
    /// skip.
    _scenes: Scenes,
}

/// An output that is on the disk.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WrittenOutput {
    /// As it was asked for.
    #[serde(serialize_with = "serialize_path")]
    pub path: PathBuf,
    /// What it holds.
    pub format: Format,
    /// Of all its files, if it is a world.
    pub bytes: u64,
    /// That of the output of `dg` which it replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_seed: Option<Seed>,
}

/// Builds one dungeon, as `dg build` does, and tells `progress` of each step.
///
/// An output replaces only an unchanged output of `dg`, unless `force` is set. A failure gives the
/// warnings up to that point, followed by the errors.
pub fn compile(build: &Build, progress: impl Fn(BuildStep)) -> Result<BuildReport, Diagnostics> {
    let mut warnings = Diagnostics::default();
    match build.run(&progress, &mut warnings) {
        Ok(report) => Ok(BuildReport { warnings, ..report }),
        Err(error) => Err(warnings.into_iter().chain(Diagnostics::from(error)).collect()),
    }
}

impl Build {
    fn run(&self, progress: &dyn Fn(BuildStep), warnings: &mut Diagnostics) -> Result<BuildReport> {
        let at_least = Format::oldest_version(self.outputs.iter().map(|output| output.format));
        let seed = match &self.plan {
            PlanSource::RandomSeed => Seed::random()?,
            PlanSource::Seed(seed) => seed.clone(),
            PlanSource::File(file) => {
                let outside = if self.paste.is_some() {
                    Outside::StructureVoid
                } else {
                    self.schematics.outside
                };
                let (layout, rooms) = open_plan(file, &self.pack, at_least, outside, warnings)?;
                let inputs =
                    rooms.files().chain([file, &self.pack.location().config]).cloned().collect();
                progress(BuildStep::Writing);
                return self.write(layout, &rooms, inputs, warnings);
            }
            PlanSource::Edit { file, edits, seed } => {
                progress(BuildStep::LayingOut);
                let (layout, edited, design) =
                    saved::edit_plan(file, edits, seed.as_ref(), &self.pack, at_least, warnings)?;
                progress(BuildStep::Writing);
                let report = self.write(layout, &design.pack().rooms, design.inputs(), warnings)?;
                return Ok(BuildReport { edited: Some(edited), ..report });
            }
        };
        let design = self.pack.load(at_least)?;
        warnings.extend(design.pack().warnings.iter().cloned());
        progress(BuildStep::LayingOut);
        let layout = design.planner()?.plan(&seed)?;
        progress(BuildStep::Writing);
        self.write(layout, &design.pack().rooms, design.inputs(), warnings)
    }

    fn write(
        &self,
        layout: Layout,
        rooms: &Rooms,
        inputs: Vec<PathBuf>,
        warnings: &mut Diagnostics,
    ) -> Result<BuildReport> {
        let plan = &layout.plan;
        warnings.extend(layout.warnings(rooms));

        // A world that a killed run moved aside must be back before the guard looks for it.
        let outputs = self.outputs_to_write(warnings);
        let missing_world =
            self.paste.iter().map(|paste| paste.world.as_path()).filter(|world| !world.exists());
        warnings.extend(clear_leftovers_beside(
            outputs.iter().map(|output| &*output.path).chain(missing_world),
        ));
        Guard::check_apart(outputs.iter().map(|output| &*output.path))?;
        let paste = self.paste.as_ref().map(|paste| paste.open(plan.bounds)).transpose()?;
        let mut guard = Guard::new(inputs, self.force);
        guard.inputs.extend(paste.iter().map(|paste| paste.world.folder.join("level.dat")));

        // The outputs that show positions show those of the paste.
        let moved = paste.as_ref().map(|paste| {
            let mut moved = layout.clone();
            moved.move_by(paste.at - plan.bounds.min);
            moved
        });
        let exporter = Exporter::new(plan, rooms, self.schematics);
        let moved_exporter =
            moved.as_ref().map(|moved| Exporter::new(&moved.plan, rooms, self.schematics));
        let prepare = |output: &Output| match (&moved_exporter, output.format) {
            (Some(moved), Format::Plan | Format::Html) => moved.prepare(output, &guard, None),
            _ => exporter.prepare(output, &guard, None),
        };
        warnings.extend(
            exporter.warnings(&Vec::from_iter(self.outputs.iter().map(|output| output.format))),
        );
        let prepared = prepare_all(&outputs, prepare)?;

        // The paste can still be refused, so it comes before any output takes its name.
        let paste = paste
            .map(|paste| world::paste(exporter.scene(Outside::StructureVoid)?, &paste))
            .transpose()?;
        warnings.extend(paste.iter().flat_map(|pasted| pasted.warnings.iter().cloned()));
        let files = outputs.into_iter().zip(prepared).map(commit).collect::<Result<_>>()?;
        let _scenes = exporter.into_scenes();
        let obstacle = layout.obstacle(rooms);
        let layout = moved.unwrap_or(layout);
        Ok(BuildReport {
            layout,
            obstacle,
            edited: None,
            files,
            paste,
            warnings: Diagnostics::default(),
            _scenes,
        })
    }

    /// An output that is named twice is written once.
    fn outputs_to_write(&self, warnings: &mut Diagnostics) -> Vec<&Output> {
        let is_dry_run = self.paste.as_ref().is_some_and(|paste| paste.dry_run);
        let mut outputs = Vec::new();
        for output in &self.outputs {
            if is_dry_run && !output.format.is_picture() {
                let warning =
                    Diagnostic::warning("this output is skipped: a dry run writes only pictures");
                warnings.push(warning.in_file(&output.path));
            } else if !outputs.contains(&output) {
                outputs.push(output);
            }
        }
        outputs
    }
}

impl PasteOptions {
    /// Opens the world, and checks that a dungeon can lie at this place.
    fn open(&self, bounds: Bounds) -> Result<Paste, Diagnostic> {
        let world = World::open(&self.world)?.in_dimension(self.dimension.clone());
        let paste = Paste { world, at: self.at.unwrap_or(bounds.min), dry_run: self.dry_run };
        paste.check_place(bounds.size).map(|()| paste)
    }
}

/// Goes on after a failure, so as to report every refusal.
fn prepare_all(
    outputs: &[&Output],
    prepare: impl Fn(&Output) -> Result<Prepared>,
) -> Result<Vec<Prepared>, Diagnostics> {
    let mut faults = Diagnostics::default();
    let mut prepared = Vec::new();
    for output in outputs {
        match prepare(output).map_err(Diagnostics::from) {
            Ok(output) => prepared.push(output),
            // A fault in the plan fails every output alike.
            Err(found) => faults
                .extend(Vec::from_iter(found.into_iter().filter(|fault| !faults.contains(fault)))),
        }
    }
    faults.into_warnings().map(|_| prepared)
}

fn commit((output, prepared): (&Output, Prepared)) -> Result<WrittenOutput> {
    let entries = WalkDir::new(prepared.pending.scratch_path()).into_iter().flatten();
    let files = entries.filter_map(|entry| entry.metadata().ok()).filter(|entry| entry.is_file());
    let bytes = files.map(|file| file.len()).sum();
    prepared.pending.commit()?;
    Ok(WrittenOutput {
        path: output.path.clone(),
        format: output.format,
        bytes,
        replaced_seed: prepared.replaced_seed,
    })
}
