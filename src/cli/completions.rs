//! `dg completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::Console;

/// Print a script that lets a shell complete dg's commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg completions bash > ~/.local/share/bash-completion/completions/dg
  dg completions fish > ~/.config/fish/completions/dg.fish
  dg completions powershell >> $PROFILE")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments, console: Console) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "dg", &mut script);
    let script = String::from_utf8(script)?;
    console.result(&json!({"ok": true, "shell": shell.to_string(), "script": script}), || {
        script.clone()
    })?;
    Ok(ExitCode::SUCCESS)
}
