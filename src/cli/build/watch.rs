//! `dg build --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};

use crate::cli::Console;
use crate::compile::{Build, PlanSource};
use crate::files::atomic::follow_links;
use crate::files::scratch::SCRATCH_PREFIX;
use crate::files::source::real_folder;
use crate::formats::ROOM_EXTENSIONS;

/// An editor saves in several steps, so a build waits until the files have been still for this
/// long.
const SETTLING: Duration = Duration::from_millis(80);

/// Builds now and after every change, until the process is stopped. A failed build is shown and
/// then waited out.
pub fn run(
    build: &Build,
    console: Console,
    build_once: impl Fn() -> Result<()>,
) -> Result<ExitCode> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    let outputs =
        Vec::from_iter(build.outputs.iter().filter_map(|output| in_real_folder(&output.path)));
    let is_input = |path: &PathBuf| {
        let is_own = |part: &std::ffi::OsStr| part.to_string_lossy().starts_with(SCRATCH_PREFIX);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_read = ["", "yml", "yaml", "json"]
            .iter()
            .chain(&ROOM_EXTENSIONS)
            .any(|known| extension == *known);
        is_read
            && !path.iter().any(is_own)
            && !outputs.iter().any(|output| path.starts_with(output))
    };
    let is_change = |event: notify::Result<Event>| {
        event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_input))
    };
    let mut watched = BTreeSet::new();
    loop {
        // The config may have been pointed at another folder of rooms.
        for (folder, is_deep) in
            folders(build)?.into_iter().filter(|folder| watched.insert(folder.clone()))
        {
            let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            watcher
                .watch(&folder, mode)
                .with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        if let Err(error) = build_once() {
            console.fail(&error.into());
        }
        console.note("watching for changes; Ctrl-C stops\n");
        events.iter().any(is_change);
        while events.recv_timeout(SETTLING).is_ok() {}
    }
}

/// Each folder to watch, and whether the folders in it count too.
fn folders(build: &Build) -> Result<Vec<(PathBuf, bool)>> {
    let location = build.pack.location();
    let beside = |file: &Path| Some((real_folder(file)?, false));
    let own = beside(&location.config)
        .with_context(|| format!("cannot watch {}", location.folder().display()))?;
    let rooms = build
        .pack
        .rooms_folder()
        .and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    let plan = if let PlanSource::File(file) | PlanSource::Edit { file, .. } = &build.plan {
        beside(file)
    } else {
        None
    };
    Ok([own].into_iter().chain(plan).chain(rooms.map(|folder| (folder, true))).collect())
}

/// The path as the watcher reports it, whether or not the file exists.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = follow_links(path).ok()?;
    Some(real_folder(&path)?.join(path.file_name()?))
}
