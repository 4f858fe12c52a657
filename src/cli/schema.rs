//! `dg schema`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};

use super::Console;
use crate::diagnostic::Diagnostic;
use crate::files::atomic;
use crate::files::source::Source;
use crate::pack::{CONFIG_SHAPE, Manifest, tower};
use crate::simulate::party::PARTY_SHAPE;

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

/// The schema of one of [`NAMES`], generated from the keys that `dg` reads.
pub(super) fn text(name: &str) -> Result<String, Diagnostic> {
    let schema = match name {
        "config" => CONFIG_SHAPE.to_schema("dg: a pack's config.yml"),
        "room" => Manifest::shape().to_schema("dg: a room's manifest or side file"),
        "rooms" => tower::ROOMS_SHAPE.to_schema("dg: a tower's rooms.yml"),
        "mobs" => tower::MOBS_SHAPE.to_schema("dg: a tower's mobs.yml"),
        "rewards" => tower::REWARDS_SHAPE.to_schema("dg: a tower's rewards.yml"),
        "party" => PARTY_SHAPE.to_schema("dg: party.yml"),
        _ => return Err(Diagnostic::error(format!("there is no schema `{name}`")).suggest(name, NAMES)),
    };
    Ok(format!("{schema:#}\n"))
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
