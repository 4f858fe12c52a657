//! `dg verify`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use indicatif::HumanCount;
use serde::Serialize;

use super::Console;
use super::labels::labelled;
use crate::batch::{self, Audit, Damage, Gap};
use crate::diagnostic::counted;

/// The most faults of each kind that are named; `--json` has them all.
const SHOWN: usize = 10;

/// Merge a batch's manifests, and report missing or damaged outputs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dg verify out")]
pub struct Arguments {
    /// The folder that `dg batch` filled
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Serialize)]
struct AuditSummary {
    ok: bool,
    #[serde(flatten)]
    audit: Audit,
}

pub fn run(arguments: Arguments, console: Console) -> Result<ExitCode> {
    let audit = {
        let _working = console.spinner("checking");
        batch::verify(&arguments.folder)?
    };
    let summary = AuditSummary { ok: audit.is_sound(), audit };
    console.result(&summary, || describe(&summary.audit))?;
    Ok(if summary.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(audit: &Audit) -> String {
    let unbuilt = audit.unbuilt.iter().map(|Gap { first, last, count }| match count {
        1 => ("not built", format!("seed {first}")),
        _ => ("not built", format!("seeds {first}..{last} ({})", HumanCount(*count))),
    });
    let label = |damage| if damage == Damage::Missing { "missing" } else { "damaged" };
    let damaged = audit.damaged.iter().map(|file| (label(file.damage), file.path.clone()));
    let failed = audit
        .failed
        .iter()
        .map(|failure| ("failed", format!("seed {}: {}", failure.seed, failure.error)));
    let mut lines = Vec::new();
    for kind in [Vec::from_iter(unbuilt), damaged.collect(), failed.collect()] {
        let more = kind.len().saturating_sub(SHOWN);
        let rest = (more > 0).then(|| ("", format!("and {more} more")));
        lines.extend(labelled(10, kind.into_iter().take(SHOWN).chain(rest)));
    }
    let filtered = if audit.filtered > 0 {
        format!(", {} filtered out", HumanCount(audit.filtered))
    } else {
        String::new()
    };
    let merged = if audit.merged { ", merged into manifest.jsonl" } else { "" };
    lines.push(format!(
        "{} whole{filtered}, in {}{merged}",
        counted(HumanCount(audit.whole), "seed"),
        counted(audit.manifests, "manifest")
    ));
    lines.extend((!audit.is_sound()).then(|| {
        "run the same `dg batch` again to build these; a file that someone has changed takes --force".to_owned()
    }));
    lines.join("\n")
}
