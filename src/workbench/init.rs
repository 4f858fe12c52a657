//! Makes a new pack, tower or invasion in a folder, and replaces nothing there.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::editor::{Editor, save};
use super::import::{Imported, import};
use super::schemas;
use crate::files::owner::{Owner, create_folders};
use crate::files::scratch::{ScratchFolder, clear_leftovers};
use crate::files::source::Source;
use crate::files::{Guard, atomic};

pub(super) const ROOMS: &str = "rooms";
const SCHEMAS: &str = ".schemas";

/// A working design that is built into `dg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    /// A pack of rooms, with its config.
    Dungeon,
    /// A tower's floors, mobs and rewards.
    Tower,
    /// The settings and waves of an invasion.
    Invasion,
}

/// Copies a starter into a folder, which is made if need be.
pub fn init(folder: &Path, starter: Starter) -> Result<()> {
    fill(folder, |scratch| copy_starter(starter, scratch))
}

/// Makes a pack of the schematics under `rooms`: copies them, detects their doors, and gives out
/// roles.
pub fn init_from(folder: &Path, rooms: &Path) -> Result<Imported> {
    fill(folder, |scratch| import(rooms, scratch, folder))
}

/// Makes everything in a scratch folder, and moves it into `dir` only if no name is taken there.
fn fill<T>(dir: &Path, make: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let cannot_write = || format!("cannot write in {}", dir.display());
    ["config.yml", "config.yaml", "rooms.yml"]
        .iter()
        .try_for_each(|name| Guard::check_vacant(&dir.join(name)))?;
    clear_leftovers(dir);
    let is_new = !dir.exists();
    atomic::follow_links(dir).and_then(|real| create_folders(&real)).with_context(cannot_write)?;
    let attempt = || {
        let scratch = ScratchFolder::new(dir).with_context(cannot_write)?;
        let made = make(scratch.path())?;
        let mut names = fs::read_dir(scratch.path())?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<Result<Vec<_>>>()?;
        names.iter().try_for_each(|name| Guard::check_vacant(&dir.join(name)))?;
        Owner::for_new_in(dir).into_iter().for_each(|owner| owner.give_all(scratch.path()));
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

fn copy_starter(starter: Starter, folder: &Path) -> Result<()> {
    // Its folder among the configs, and the file and key that say where its rooms are.
    let (name, rooms_key) = match starter {
        Starter::Dungeon => ("dungeon", Some(("config.yml", "rooms"))),
        Starter::Tower => ("tower", Some(("rooms.yml", "pack"))),
        Starter::Invasion => ("invasion", None),
    };
    let configs = Path::new("configs").join(name);
    for file in Source::Starter.files_under(&configs)? {
        write_with_schema(folder, &file, &Source::Starter.read_text(&configs.join(&file))?)?;
    }
    let Some((main, key)) = rooms_key else { return Ok(()) };
    let mut editor = Editor::open(&folder.join(main))?;
    let rooms = configs.join(&*editor.document().root().require(key)?.text()?);
    for file in Source::Starter.files_under(&rooms)? {
        atomic::write(&folder.join(ROOMS).join(&file), &Source::Starter.read(&rooms.join(&file))?)?;
    }
    editor.set(&[key.to_owned()], ROOMS)?;
    save([&editor])
}

/// Writes a text file. One that has a schema starts with the line by which editors find it.
pub(super) fn write_with_schema(folder: &Path, file: &Path, text: &str) -> Result<()> {
    let Some(name) =
        schemas::NAMES.into_iter().find(|name| file == Path::new(name).with_extension("yml"))
    else {
        return atomic::write(&folder.join(file), text.as_bytes());
    };
    for name in [name, "room"] {
        atomic::write(
            &folder.join(SCHEMAS).join(schemas::file_name(name)),
            schemas::text(name)?.as_bytes(),
        )?;
    }
    let pointer = format!("# yaml-language-server: $schema={SCHEMAS}/{}", schemas::file_name(name));
    atomic::write(&folder.join(file), format!("{pointer}\n{text}").as_bytes())
}
