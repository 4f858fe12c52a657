//! Results go to stdout; progress and diagnostics go to stderr, with bars and colour only on a
//! terminal.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics};

/// The options that every command takes.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Common options")]
pub struct Console {
    /// Print the result as one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Print only errors, and the document that --json asks for
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = thread_count)]
    pub threads: Option<NonZeroUsize>,
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= 1024)
        .ok_or("give a number from 1 to 1024")
}

impl Console {
    /// Prints a command's result: `document` under `--json`, otherwise what `describe` writes for a
    /// person.
    pub fn result(
        self,
        document: &impl Serialize,
        describe: impl FnOnce() -> String,
    ) -> Result<()> {
        let text = match (self.json, self.quiet) {
            (true, _) => serde_json::to_string_pretty(document)?,
            (false, true) => return Ok(()),
            (false, false) => describe(),
        };
        match writeln!(anstream::stdout(), "{}", text.trim_end()) {
            // The reader has seen enough, as with `| head`.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => Ok(outcome?),
        }
    }

    /// Shows errors always, and warnings unless `--quiet`. Many that are alike are shown as one,
    /// unless `--json`.
    pub fn diagnose(self, diagnostics: &[Diagnostic]) {
        let diagnostics =
            if self.json { diagnostics } else { &crate::diagnostic::fold(diagnostics) };
        for diagnostic in
            diagnostics.iter().filter(|diagnostic| diagnostic.is_error() || !self.quiet)
        {
            let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.styled());
        }
    }

    /// A line about the work that is no part of its result.
    pub fn note(self, text: &str) {
        if !self.quiet {
            let _ = writeln!(anstream::stderr(), "{text}");
        }
    }

    /// Reports the faults that ended a command. Under `--json` they are its document.
    pub fn fail(self, faults: &Diagnostics) {
        self.diagnose(faults);
        if self.json {
            let _ =
                self.result(&serde_json::json!({"ok": false, "diagnostics": faults}), String::new);
        }
    }

    /// Shows that work of unknown length goes on, and clears itself when dropped.
    pub fn spinner(self, what: &'static str) -> ProgressBar {
        if self.quiet || !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}")
            .expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style).with_message(what);
        spinner.enable_steady_tick(Duration::from_millis(100));
        spinner.with_finish(ProgressFinish::AndClear)
    }

    /// A bar with rate and time left, which clears itself when dropped.
    pub fn progress(self, what: &'static str, total: u64) -> ProgressBar {
        if self.quiet {
            return ProgressBar::hidden();
        }
        let template = "{msg} [{bar:30}] {human_pos}/{human_len}  {per_sec:0}  {eta} left";
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
            .progress_chars("=> ");
        ProgressBar::new(total)
            .with_style(style)
            .with_message(what)
            .with_finish(ProgressFinish::AndClear)
    }
}
