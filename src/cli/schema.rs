//! `dg schema`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};

use super::Console;
use crate::workbench::schemas::{self, NAMES};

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
    /// Replace files that dg did not make, or that have been changed since
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(Arguments { name, output, force }: Arguments, console: Console) -> Result<ExitCode> {
    let names = name.as_deref().map_or(NAMES.to_vec(), |name| vec![name]);
    let Some(folder) = output else {
        let text = schemas::text(names[0])?;
        return console
            .result(&serde_json::from_str::<Value>(&text)?, || text)
            .map(|()| ExitCode::SUCCESS);
    };
    let (files, warnings) = schemas::write(&names, &folder, force)?;
    console.diagnose(&warnings);
    let files = Vec::from_iter(files.iter().map(|file| file.display().to_string()));
    console.result(&json!({"ok": true, "files": files}), || {
        format!("Wrote {}", files.join("\n      "))
    })?;
    Ok(ExitCode::SUCCESS)
}
