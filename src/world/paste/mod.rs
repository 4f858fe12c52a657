//! Pastes a scene into a world that exists, one region at a time.
//!
//! The new files wait under scratch names, beside a backup of the old, until every chunk has been
//! accepted.

mod blocks;
mod edits;
mod refusal;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::backup::{Backup, FileChange, RegionRecord, digest};
use super::create::check_border;
use super::generator::Generator;
use super::lock::Lock;
use super::restore::undo;
use super::staging::PendingChanges;
use super::store::{RegionFile, Store, file_path, read_if_present};
use super::{Dimension, World};
use crate::diagnostic::{Diagnostic, Diagnostics, serialize_path};
use crate::files::source::with_slashes;
use crate::formats::anvil::{Overlay, PasteCounts, RegionPos, SceneSlice};
use crate::geometry::{Bounds, Pos};
use crate::minecraft::{DataVersion, Scene};
use blocks::BlockEditor;
use edits::{EditedChunk, RegionTask, WorldEditor};
use refusal::Refusals;

/// Where to paste.
#[derive(Clone, Debug)]
pub struct Paste {
    /// The world, opened in the dimension to paste into.
    pub world: World,
    /// Where the scene's minimum corner goes.
    pub at: Pos,
    /// Works everything out, and writes nothing.
    pub dry_run: bool,
}

/// What a paste changed, or would change.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pasted {
    /// Whether the world was left as it was.
    pub dry_run: bool,
    /// The world's folder.
    #[serde(serialize_with = "serialize_path")]
    pub world: PathBuf,
    /// The dimension that it went into.
    pub dimension: Dimension,
    /// The box around the dungeon, in the world's coordinates.
    pub bounds: Bounds,
    /// Where a player enters it, in the world's coordinates.
    pub spawn: Pos,
    /// How many blocks and records change.
    #[serde(flatten)]
    pub tally: PasteCounts,
    /// How many chunks of `region/` were pasted into.
    pub chunks: usize,
    /// How many chunks around them change only in their light.
    pub relit_chunks: usize,
    /// The files that change, as paths within the world's folder.
    pub files: Vec<String>,
    /// The backup's path within the world's folder. There is none after a dry run, or when nothing
    /// changed.
    pub backup: Option<String>,
    /// What was left out or lies in the way, though the paste went ahead.
    #[serde(skip)]
    pub warnings: Diagnostics,
}

/// Lays a scene over a world, which keeps its own blocks wherever the scene has its background.
///
/// On a refusal or a full disk, the world is as it was. After a kill, the next paste or restore
/// rolls it back.
pub fn paste(scene: &Scene, request: &Paste) -> Result<Pasted> {
    request.check_place(scene.bounds.size)?;
    let Paste { world, at, dry_run } = request;
    let bounds = Bounds::new(*at, scene.bounds.size);
    let _lock =
        if *dry_run { Lock::share(&world.folder)? } else { Some(Lock::take(&world.folder)?) };
    let mut report = Pasted {
        dry_run: *dry_run,
        world: world.folder.clone(),
        dimension: world.dimension.clone(),
        bounds,
        spawn: scene.spawn - scene.bounds.min + *at,
        warnings: recover(world, *dry_run)?.into_iter().collect(),
        ..Pasted::default()
    };
    let overlay = Overlay::new(scene, *at).in_dimension(world.dimension.id());
    report.warnings.extend(overlay.absent_loot_tables(world.version));
    let editor = WorldEditor { world, overlay: &overlay, generator: Generator::of(world)? };
    let overlaps = earlier_pastes_under(scene, request);
    if *dry_run {
        edit_regions(&editor, &mut report, None)?;
    } else {
        write_regions(&editor, &mut report)?;
    }
    if !report.files.is_empty() {
        report.warnings.extend(overlaps);
    }
    Ok(report)
}

/// A warning for each earlier paste whose box a piece of the scene reaches into.
fn earlier_pastes_under(scene: &Scene, Paste { world, at, .. }: &Paste) -> Vec<Diagnostic> {
    let moved = |piece: Bounds| Bounds::new(piece.min - scene.bounds.min + *at, piece.size);
    let is_hit = |Backup { record, .. }: &Backup| {
        let is_here = record.finished && record.dimension == world.dimension;
        is_here && scene.blocks.pieces().any(|piece| moved(piece).overlaps(record.bounds))
    };
    let warning = |Backup { record, folder }: Backup| {
        let place = format!("from {} to {}", record.bounds.min, record.bounds.max());
        Diagnostic::warning(format!("this paste overlaps an earlier one, which lies {place}"))
            .in_file(folder)
            .label("rooms of the two may cut into each other, and the earlier one's mobs stay")
            .help("`dg restore` undoes pastes one at a time, the latest first; or choose another --at")
    };
    Backup::all(&world.folder).filter(is_hit).map(warning).collect()
}

/// Backs up and replaces the files that change: all of them, or none.
fn write_regions(editor: &WorldEditor, report: &mut Pasted) -> Result<()> {
    let world = editor.world;
    let mut output = PasteWriter {
        backup: Backup::begin(world, report.bounds)?,
        changes: PendingChanges::new(world),
    };
    let prepared =
        edit_regions(editor, report, Some(&mut output)).and_then(|()| output.backup.save(false));
    let PasteWriter { mut backup, changes } = output;
    if prepared.is_err() || report.files.is_empty() {
        drop(changes);
        let discarded = backup.discard(world);
        return prepared.and(discarded).map(drop);
    }
    if let Err(error) = changes.commit().and_then(|()| backup.save(true)) {
        backup.record.finished = false;
        let outcome = undo(world, backup, false)
            .map_or("`dg restore` will roll it back", |_| "it was rolled back");
        return Err(error.context(format!("the paste failed, and {outcome}")));
    }
    report.backup = backup.folder.strip_prefix(&world.folder).ok().map(with_slashes);
    Ok(())
}

impl Paste {
    /// Refuses a world that is too old, and a place at which no world can hold a dungeon of this
    /// size.
    pub(crate) fn check_place(&self, size: Pos) -> Result<(), Diagnostic> {
        /// No dimension, whatever a data pack says, reaches farther up or down.
        const MAX_HEIGHT: u32 = 2032;
        if self.world.version < DataVersion::V1_18 {
            return Err(Diagnostic::error("this world is from before Minecraft 1.18")
                .in_file(&self.world.folder)
                .help("open it in 1.18 or later, or paste a schematic with WorldEdit"));
        }
        if self.at.y.unsigned_abs() > MAX_HEIGHT {
            return Err(Diagnostic::error(format!("no world reaches height {}", self.at.y))
                .help("the order is X,Y,Z"));
        }
        check_border(Bounds::new(self.at, size))
    }
}

/// Rolls back a run that was cut short, and says so.
fn recover(world: &World, dry_run: bool) -> Result<Option<Diagnostic>> {
    if !dry_run {
        Backup::tidy(&world.folder);
    }
    let Some(backup) = Backup::latest(&world.folder)?.filter(|backup| !backup.record.finished)
    else {
        return Ok(None);
    };
    let corner = backup.record.bounds.min;
    let outcome =
        if dry_run { "a real run rolls it back first" } else { "it has been rolled back" };
    if !dry_run {
        undo(world, backup, false)?;
    }
    let message = format!("an earlier paste at {corner} was cut short; {outcome}");
    Ok(Some(Diagnostic::warning(message).in_file(&world.folder)))
}

/// After a refusal it stops writing but reads on, so as to report every cause.
fn edit_regions(
    editor: &WorldEditor,
    report: &mut Pasted,
    mut output: Option<&mut PasteWriter>,
) -> Result<()> {
    let dimension = editor.world.dimension_folder();
    let mut refusals = Refusals::default();
    let parcels: BTreeMap<RegionPos, SceneSlice> =
        editor.overlay.whole().by_region().into_iter().collect();
    let blocks = BlockEditor::new(editor, &parcels);
    for region in BTreeSet::from_iter(blocks.regions().chain(parcels.keys().copied())) {
        let chunks = parcels.get(&region).map(|parcel| parcel.by_chunk(region)).unwrap_or_default();
        for store in Store::ALL {
            let tasks = RegionTask::list(store, &chunks, &blocks.covered);
            if tasks.is_empty() && store != Store::Blocks {
                continue;
            }
            let file = RegionFile::read(&dimension, store, region)?;
            let edits = match store {
                Store::Blocks => blocks.edit(region, &file, &mut refusals)?,
                _ => editor
                    .run(&file, &tasks)
                    .into_iter()
                    .filter_map(|it| refusals.keep(it).flatten())
                    .collect(),
            };
            if edits.is_empty() || refusals.has_errors() {
                continue;
            }
            edits.iter().for_each(|edit| report.count(store, edit));
            let files = rewrite(&dimension, (store, region), file, edits, output.as_deref_mut())?;
            let folder = PathBuf::from(editor.world.dimension.folder(editor.world.version));
            report.files.extend(files.iter().map(|file| with_slashes(&folder.join(file))));
        }
    }
    report.warnings.extend(editor.overlay.take_warnings());
    report.warnings.extend(
        refusals.report(editor.world, report.bounds, blocks.covered.len()).into_warnings()?,
    );
    Ok(())
}

impl Pasted {
    fn count(&mut self, store: Store, edit: &EditedChunk) {
        match edit.content {
            Some(content) => {
                self.tally += content.tally;
                self.chunks += usize::from(store == Store::Blocks);
            }
            None => self.relit_chunks += 1,
        }
    }
}

/// Where a real run writes.
struct PasteWriter {
    backup: Backup,
    changes: PendingChanges,
}

/// Gives the files that change, within the dimension's folder.
fn rewrite(
    dimension: &Path,
    (store, region): (Store, RegionPos),
    file: RegionFile,
    edits: Vec<EditedChunk>,
    output: Option<&mut PasteWriter>,
) -> Result<Vec<PathBuf>> {
    let chunks = edits.iter().filter_map(|edit| Some((edit.chunk, edit.content?.digest))).collect();
    let files = file.rewritten(edits.into_iter().map(|edit| (edit.chunk, Some(edit.packed))));
    let paths: Vec<PathBuf> =
        files.iter().map(|file| file_path(store, region, file.chunk)).collect();
    let Some(PasteWriter { backup, changes }) = output else { return Ok(paths) };
    let mut record = RegionRecord { store, region, files: Vec::new(), chunks };
    for (file, path) in files.iter().zip(&paths) {
        let old = read_if_present(&dimension.join(path))?;
        let new = file.content.as_deref();
        let (kept, staged) = rayon::join(
            || old.iter().try_for_each(|old| backup.keep(path, old)),
            || changes.add(path, new),
        );
        kept.and(staged)?;
        record.files.push(FileChange {
            chunk: file.chunk,
            before: digest(old.as_deref()),
            after: digest(new),
        });
    }
    backup.record.regions.push(record);
    Ok(paths)
}
