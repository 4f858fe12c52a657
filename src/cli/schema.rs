//! `dg schema`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};

use super::Console;
use crate::diagnostic::Diagnostic;
use crate::files::atomic;
use crate::files::source::Source;

/// `room` serves a room's manifest and its side files. Each of the others has the name of its YAML file.
pub(super) const NAMES: [&str; 6] = ["config", "room", "rooms", "mobs", "rewards", "party"];

/// Print or write the JSON Schemas with which editors complete and check the YAML files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg schema config
  dg schema -o my-pack/.schemas")]
pub struct Arguments {
    /// The kind of file: room for a manifest or side file, otherwise the YAML file's name
    #[arg(value_parser = PossibleValuesParser::new(NAMES), required_unless_present = "output")]
    name: Option<String>,
    /// Write NAME.schema.json into this folder; with no NAME, all of them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn file_name(name: &str) -> String {
    format!("{name}.schema.json")
}

pub(super) fn text(name: &str) -> Result<String, Diagnostic> {
    Source::Starter.read_text(&Path::new("configs/schemas").join(file_name(name)))
}

pub fn run(Arguments { name, output }: Arguments, console: Console) -> Result<ExitCode> {
    let names = name.as_deref().map_or(NAMES.to_vec(), |name| vec![name]);
    let Some(folder) = output else {
        let text = text(names[0])?;
        return console.result(&serde_json::from_str::<Value>(&text)?, || text).map(|()| ExitCode::SUCCESS);
    };
    let files = Vec::from_iter(names.iter().map(|name| folder.join(file_name(name))));
    let is_own = |file: &&PathBuf| {
        !file.exists() || Source::Disk.read_text(file).is_ok_and(|old| old.contains("\"title\": \"dg: "))
    };
    if let Some(file) = files.iter().find(|file| !is_own(file)) {
        return Err(Diagnostic::error("this file was not made by `dg`")
            .in_file(file)
            .help("give another folder")
            .into());
    }
    names.iter().zip(&files).try_for_each(|(name, file)| atomic::write(file, text(name)?.as_bytes()))?;
    let files = Vec::from_iter(files.iter().map(|file| file.display().to_string()));
    console.result(&json!({"ok": true, "files": files}), || format!("Wrote {}", files.join("\n      ")))?;
    Ok(ExitCode::SUCCESS)
}
