//! `dg edit`.

mod rooms;
mod settings;

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::Console;
use crate::diagnostic::counted;
use crate::workbench::EditReport;

/// List and change rooms' manifests and packs' settings
///
/// Comments and order are kept. If a change fails in any file, no file changes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit list my-pack
  dg edit add chest my-pack/rooms/treasure --loot \"50 DIAMOND 3\"
  dg edit role boss my-pack/rooms/throne.schem
  dg edit set maxRoomAmount=30 my-pack other-pack")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// Say what would change, and write nothing
    #[arg(long, global = true)]
    dry_run: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    List(rooms::List),
    Add(rooms::Add),
    Remove(rooms::Remove),
    Role(rooms::SetRoles),
    Get(settings::Get),
    Set(settings::Set),
    Unset(settings::Unset),
}

/// The options that every change takes.
#[derive(Clone, Copy)]
struct EditContext {
    console: Console,
    dry_run: bool,
}

pub fn run(Arguments { action, dry_run }: Arguments, console: Console) -> Result<ExitCode> {
    let context = EditContext { console, dry_run };
    match action {
        Action::List(list) => return list.run(console),
        Action::Add(add) => add.run(context),
        Action::Remove(remove) => remove.run(context),
        Action::Role(roles) => roles.run(context),
        Action::Get(get) => get.run(console),
        Action::Set(set) => set.run(context),
        Action::Unset(unset) => unset.run(context),
    }
    .map(|()| ExitCode::SUCCESS)
}

impl EditContext {
    fn print(self, EditReport { changed, notes, warnings }: EditReport) -> Result<()> {
        self.console.diagnose(&warnings);
        let files = Vec::from_iter(changed.iter().map(|file| file.display().to_string()));
        self.console.result(&json!({"ok": true, "dryRun": self.dry_run, "changed": files}), || {
            let verb = if self.dry_run { "Would change" } else { "Changed" };
            let ending = match &files[..] {
                [] => "Nothing needed to change".to_owned(),
                [file] => format!("{verb} {file}"),
                _ => format!("{verb} {}:\n  {}", counted(files.len(), "file"), files.join("\n  ")),
            };
            [notes, vec![ending]].concat().join("\n")
        })
    }
}
