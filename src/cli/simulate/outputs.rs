//! The files that a simulation writes, none of which may cost the user another.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::{Options, Reports};
use crate::atomic::Staged;
use crate::diagnostic::Diagnostic;
use crate::render::report::GENERATOR;

/// A file that may have been asked for, and how one of its kind begins when dg makes it.
pub struct Output<'a> {
    pub path: Option<&'a Path>,
    pub opening: &'static str,
}

impl Reports {
    pub fn outputs(&self) -> [Output<'_>; 2] {
        let json = Output { path: self.output.as_deref(), opening: "{\"simulation\":" };
        [json, Output { path: self.html.as_deref(), opening: GENERATOR }]
    }
}

impl Options {
    pub fn outputs(&self) -> impl Iterator<Item = Output<'_>> {
        let logs = [(&self.csv, "run,"), (&self.events, "{\"run\":")];
        self.reports.outputs().into_iter().chain(logs.map(|(path, opening)| Output { path: path.as_deref(), opening }))
    }
}

/// Refuses, before any work, an output that would replace another, an input, or without `force`, a stranger's file.
pub fn check<'a>(
    outputs: impl IntoIterator<Item = Output<'a>>,
    inputs: &[PathBuf],
    force: bool,
) -> Result<(), Diagnostic> {
    let mut taken = Vec::new();
    for Output { path, opening } in outputs {
        let Some(path) = path else { continue };
        let refuse = |message: &str, help: &str| Err(Diagnostic::error(message).in_file(path).help(help));
        let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned());
        if taken.contains(&whole) {
            return refuse("two outputs have this name", "give each its own");
        }
        if path.exists() && !path.is_file() {
            return refuse("an output must be a plain file, and this is not one", "give the name of a file");
        }
        let inputs = || inputs.iter().filter_map(|input| input.canonicalize().ok());
        let is_foreign = path.exists() && !begins_with(path, opening);
        if inputs().any(|input| whole == input || is_foreign && whole.starts_with(input)) {
            return refuse("this file is among the inputs", "give the output another name");
        }
        if is_foreign && !force {
            return refuse("this file exists, and dg did not make it", "give another name, or --force to replace it");
        }
        taken.push(whole);
    }
    Ok(())
}

/// An empty file has nothing to lose, and counts too.
fn begins_with(path: &Path, opening: &str) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(opening.len() as u64).read_to_end(&mut start));
    read.is_ok() && (start.is_empty() || start == opening.as_bytes())
}

/// Does `work` with the file at `path`, if there is one. The file appears only once the work has succeeded.
pub fn writing<T>(path: Option<&Path>, work: impl FnOnce(Option<&mut dyn Write>) -> Result<T>) -> Result<T> {
    let Some(path) = path else { return work(None) };
    let mut outcome = None;
    let staged = Staged::file(path, |file| work(Some(file)).map(|value| outcome = Some(value)))?;
    staged.commit()?;
    Ok(outcome.expect("a file is staged only after its work is done"))
}
