//! `dg init`.

mod import;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::json;

use super::{Console, schema};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::{self, SCRATCH_PREFIX};
use crate::files::source::Source;
use crate::pack::workbench::{self, Editor};

const ROOMS: &str = "rooms";
const SCHEMAS: &str = ".schemas";

/// Make a working pack, tower or invasion to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg init my-pack
  dg init my-pack --from my-schematics
  dg init my-tower --tower")]
#[command(group = clap::ArgGroup::new("kind"))]
pub struct Arguments {
    /// The folder to make it in; nothing there is replaced
    dir: PathBuf,
    /// Copy the schematics in this folder, detect their doors, and propose a start and a boss room
    #[arg(long, value_name = "FOLDER", group = "kind")]
    from: Option<PathBuf>,
    /// Make a tower
    #[arg(long, group = "kind")]
    tower: bool,
    /// Make an invasion
    #[arg(long, group = "kind")]
    invasion: bool,
}

pub fn run(Arguments { dir, from, tower, invasion }: Arguments, console: Console) -> Result<ExitCode> {
    let (kind, starter) = match (tower, invasion) {
        (true, _) => ("tower", "tower"),
        (_, true) => ("invasion", "invasion"),
        _ => ("pack", "dungeon"),
    };
    let imported = fill(&dir, |folder| match &from {
        Some(from) => import::import(from, folder, &dir, console).map(Some),
        None => copy_starter(starter, folder).map(|()| None),
    })?;
    let builds = imported.as_ref().is_none_or(|imported| imported.builds);
    let shown = dir.display().to_string();
    let shown = shlex::try_quote(&shown)?;
    let next = match starter {
        "dungeon" if builds => format!("dg build {shown} -o dungeon.schem -o dungeon.png"),
        "dungeon" => format!("dg check {shown}"),
        _ => format!("dg simulate {kind} {shown}"),
    };
    let document =
        json!({"ok": builds, "kind": kind, "folder": dir.to_string_lossy(), "imported": imported, "next": next});
    console.result(&document, || {
        let details = imported.iter().flat_map(import::Imported::lines).map(|line| format!("\n  {line}"));
        format!("Made the {kind} {shown}{}\nNext: {next}", details.collect::<String>())
    })?;
    Ok(if builds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Makes everything in a scratch folder, and moves it into `dir` only if no name is taken there.
fn fill<T>(dir: &Path, make: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let cannot_write = || format!("cannot write in {}", dir.display());
    let refusal = |taken: &Path| {
        let error = Diagnostic::error("this is in the way, and `dg init` replaces nothing").in_file(taken);
        Err(error.help("give a new folder").into())
    };
    if let Some(taken) =
        ["config.yml", "config.yaml", "rooms.yml"].map(|name| dir.join(name)).iter().find(|file| file.exists())
    {
        return refusal(taken);
    }
    let is_new = !dir.exists();
    fs::create_dir_all(dir).with_context(cannot_write)?;
    let attempt = || {
        let scratch = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(dir).with_context(cannot_write)?;
        let made = make(scratch.path())?;
        let mut names = fs::read_dir(&scratch)?.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>>>()?;
        if let Some(taken) = names.iter().map(|name| dir.join(name)).find(|path| path.symlink_metadata().is_ok()) {
            return refusal(&taken);
        }
        // The files that make it a pack or a tower appear last.
        names.sort_by_key(|name| name == "config.yml" || name == "rooms.yml");
        names
            .iter()
            .try_for_each(|name| fs::rename(scratch.path().join(name), dir.join(name)))
            .with_context(cannot_write)?;
        Ok(made)
    };
    attempt().inspect_err(|_| _ = is_new && fs::remove_dir(dir).is_ok())
}

fn copy_starter(name: &str, folder: &Path) -> Result<()> {
    let configs = Path::new("configs").join(name);
    for file in Source::Starter.files_under(&configs)? {
        write_with_schema(folder, &file, &Source::Starter.read_text(&configs.join(&file))?)?;
    }
    let (main, key) = match name {
        "dungeon" => ("config.yml", "rooms"),
        "tower" => ("rooms.yml", "pack"),
        _ => return Ok(()),
    };
    let mut editor = Editor::open(&folder.join(main))?;
    let rooms = configs.join(&*editor.document().root().require(key)?.text()?);
    for file in Source::Starter.files_under(&rooms)? {
        atomic::write(&folder.join(ROOMS).join(&file), &Source::Starter.read(&rooms.join(&file))?)?;
    }
    editor.set(&[key.to_owned()], ROOMS)?;
    workbench::save([&editor])
}

/// Writes a text file. One that has a schema starts with the line by which editors find it.
fn write_with_schema(folder: &Path, file: &Path, text: &str) -> Result<()> {
    let Some(name) = schema::NAMES.into_iter().find(|name| file == Path::new(name).with_extension("yml")) else {
        return atomic::write(&folder.join(file), text.as_bytes());
    };
    for name in [name, "room"] {
        atomic::write(&folder.join(SCHEMAS).join(schema::file_name(name)), schema::text(name)?.as_bytes())?;
    }
    let pointer = format!("# yaml-language-server: $schema={SCHEMAS}/{}", schema::file_name(name));
    atomic::write(&folder.join(file), format!("{pointer}\n{text}").as_bytes())
}
