//! `dg check`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::Console;
use crate::check::{self, Subject};
use crate::compile::PackOptions;
use crate::diagnostic::counted;

/// Find the faults in a pack, tower, invasion or plan
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg check my-pack
  dg check plan.json --pack my-pack
  dg check my-tower --strict --json")]
pub struct Arguments {
    /// Its folder, its config file, or a plan's .json
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The pack that holds a plan's rooms [default: the built-in starter]
    #[arg(long, value_name = "DUNGEON")]
    pack: Option<PathBuf>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(
    Arguments { path, pack, strict }: Arguments,
    console: Console,
) -> anyhow::Result<ExitCode> {
    let is_plan = pack.is_some()
        || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    let pack = PackOptions { path: pack, ..PackOptions::default() };
    let report = if is_plan { check::plan(&path, &pack) } else { check::check(&path) };
    let errors = report.faults.iter().filter(|fault| fault.is_error()).count();
    let warnings = report.faults.len() - errors;
    let passes = errors == 0 && !(strict && warnings > 0);
    // Under --strict a warning is why the run fails, so --quiet does not hide it.
    Console { quiet: console.quiet && !strict, ..console }.diagnose(&report.faults);
    let document = json!({
        "ok": passes,
        "kind": report.subject,
        "rooms": report.rooms,
        "errors": errors,
        "warnings": warnings,
        "diagnostics": report.faults,
    });
    console.result(&document, || {
        let subject = match report.subject {
            Subject::Pack => format!("a pack of {}", counted(report.rooms, "room")),
            Subject::Tower if report.rooms == 0 => "a tower".to_owned(),
            Subject::Tower => format!("a tower of {}", counted(report.rooms, "blueprint")),
            Subject::Plan if report.rooms == 0 => "a plan".to_owned(),
            Subject::Plan => format!("a plan of {}", counted(report.rooms, "room")),
            Subject::Invasion => "an invasion".to_owned(),
        };
        match (errors, warnings) {
            (0, 0) => format!("Checked {subject}: no faults"),
            _ => format!(
                "Checked {subject}: {}, {}",
                counted(errors, "error"),
                counted(warnings, "warning")
            ),
        }
    })?;
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
