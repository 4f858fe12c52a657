//! The files that a simulation writes, none of which may cost the user another.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::{Options, Reports};
use crate::diagnostic::Diagnostic;
use crate::files::atomic::Staged;
use crate::render::report::GENERATOR;
use crate::simulate::Simulation;
use crate::simulate::dungeon::Dungeon;
use crate::simulate::invasion::Server;
use crate::simulate::tower::Tower;

/// Enough of a file to tell what made it.
const HEAD_BYTES: u64 = 1024;

/// A file that may have been asked for.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub path: Option<&'a Path>,
    /// Whether a file that begins so is an earlier output of this kind.
    pub is_own: fn(&str) -> bool,
}

impl Reports {
    pub fn outputs(&self) -> [Output<'_>; 2] {
        let json = Output { path: self.output.as_deref(), is_own: is_own_json };
        [json, Output { path: self.html.as_deref(), is_own: |head| head.starts_with(GENERATOR) }]
    }
}

impl Options {
    pub fn outputs(&self) -> impl Iterator<Item = Output<'_>> {
        let events = Output { path: self.events.as_deref(), is_own: is_own_log };
        self.reports.outputs().into_iter().chain([Output { path: self.csv.as_deref(), is_own: is_own_csv }, events])
    }
}

/// `-o` writes it on one line, and `--json` on many.
fn is_own_json(head: &str) -> bool {
    head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"simulation\":"))
}

fn is_own_log(head: &str) -> bool {
    head.starts_with("{\"run\":") && head.contains(",\"tick\":") && head.contains(",\"event\":")
}

fn is_own_csv(head: &str) -> bool {
    let headings = head.lines().next().unwrap_or_default();
    let all = [Tower::COLUMNS, Server::COLUMNS, Dungeon::COLUMNS];
    headings.starts_with("run,") && all.iter().any(|columns| headings.ends_with(&columns.join(",")))
}

/// Refuses an output that would replace another, an input, or without `force`, a stranger's file.
pub fn check<'a>(
    outputs: impl IntoIterator<Item = Output<'a>>,
    inputs: &[PathBuf],
    force: bool,
) -> Result<(), Diagnostic> {
    let mut taken = Vec::new();
    for Output { path, is_own } in outputs {
        let Some(path) = path else { continue };
        let refuse = |message: &str, help: &str| Err(Diagnostic::error(message).in_file(path).help(help));
        let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned());
        if taken.contains(&whole) {
            return refuse("two outputs have this name", "give each its own");
        }
        taken.push(whole.clone());
        if !path.exists() {
            continue;
        }
        if !path.is_file() {
            return refuse("an output must be a plain file, and this is not one", "give the name of a file");
        }
        // An empty file has nothing to lose.
        let is_foreign = !head(path).is_ok_and(|head| head.is_empty() || is_own(&head));
        let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
        if inputs.any(|input| whole == input || is_foreign && whole.starts_with(input)) {
            return refuse("this file is among the inputs", "give the output another name");
        }
        if is_foreign && !force {
            let message = "this file exists, and is not one that this option of `dg simulate` wrote";
            return refuse(message, "give another name, or --force to replace it");
        }
    }
    Ok(())
}

fn head(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Does `work` with the file at `path`, if there is one. The file appears only once the work has succeeded.
pub fn writing<T>(path: Option<&Path>, work: impl FnOnce(Option<&mut dyn Write>) -> Result<T>) -> Result<T> {
    let Some(path) = path else { return work(None) };
    let mut outcome = None;
    let staged = Staged::file(path, |file| work(Some(file)).map(|value| outcome = Some(value)))?;
    staged.commit()?;
    Ok(outcome.expect("a file is staged only after its work is done"))
}
