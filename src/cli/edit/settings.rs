//! `dg edit get`, `set` and `unset`.

use std::path::PathBuf;

use anyhow::Result;
use clap::error::ErrorKind;
use serde_json::{Value, json};

use super::{Console, EditContext};
use crate::config::{Override, parse_keys};
use crate::diagnostic::Diagnostic;
use crate::pack::Config;
use crate::workbench::{ConfigFile, edit_configs, open_configs};

/// Print a key under dungeonInstance
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit get maxRoomAmount my-pack
  dg edit get structureChoose.halls packs --json")]
pub struct Get {
    #[command(flatten)]
    key: KeyArguments,
}

/// Remove a key under dungeonInstance, so that its default holds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit unset loops my-pack")]
pub struct Unset {
    #[command(flatten)]
    key: KeyArguments,
}

#[derive(clap::Args)]
struct KeyArguments {
    /// Dots reach nested keys
    key: String,
    /// Packs, config files, or folders of packs
    #[arg(value_name = "PACK", default_value = ".")]
    packs: Vec<PathBuf>,
}

/// Set keys under dungeonInstance
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dg edit set minRoomAmount=30 maxRoomAmount=40 my-pack
  dg edit set structureChoose.halls.count=2 packs")]
pub struct Set {
    /// Each KEY=VALUE, with a YAML value; then the packs, config files or folders of packs
    /// [default: .]
    #[arg(value_name = "KEY=VALUE|PACK", required = true)]
    words: Vec<String>,
}

fn change(
    packs: &[PathBuf],
    context: EditContext,
    edit: impl Fn(&mut ConfigFile) -> Result<(), Diagnostic>,
) -> Result<()> {
    context.print(edit_configs(packs, edit, context.dry_run)?)
}

impl KeyArguments {
    fn parts(&self) -> Result<Vec<String>, Diagnostic> {
        parse_keys(&self.key).map_err(Diagnostic::error)
    }
}

impl Get {
    pub fn run(self, console: Console) -> Result<()> {
        let configs = open_configs(&self.key.packs)?;
        let parts = self.key.parts()?;
        let values =
            configs.iter().map(|config| config.get(&parts)).collect::<Result<Vec<_>, _>>()?;
        if values.iter().all(Option::is_none) {
            let known = Config::key_names().filter(|known| *known != parts[0]);
            let error = Diagnostic::error(format!("`{}` is not set", self.key.key))
                .suggest(&parts[0], known);
            return Err(error.help("docs/pack.md gives each key's default").into());
        }
        let found =
            || configs.iter().map(|config| config.editor.path().display().to_string()).zip(&values);
        let entries =
            Vec::from_iter(found().map(|(file, value)| json!({"file": file, "value": value})));
        console.result(&json!({"ok": true, "key": self.key.key, "values": entries}), || {
            let line = |(file, value): (String, &Option<Value>)| {
                let shown =
                    |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                let value = value.as_ref().map_or("(not set)".to_owned(), shown);
                if configs.len() == 1 { value } else { format!("{file}: {value}") }
            };
            Vec::from_iter(found().map(line)).join("\n")
        })
    }
}

impl Set {
    pub fn run(self, context: EditContext) -> Result<()> {
        let usage =
            |message: String| clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n"));
        let is_change = |word: &&String| word.contains('=') && !std::path::Path::new(word).exists();
        let (changes, packs): (Vec<&String>, Vec<&String>) = self.words.iter().partition(is_change);
        let changes: Vec<Override> =
            changes.iter().map(|change| change.parse()).collect::<Result<_, _>>().map_err(usage)?;
        if changes.is_empty() {
            return Err(
                usage("give at least one KEY=VALUE, such as maxRoomAmount=30".to_owned()).into()
            );
        }
        let packs = if packs.is_empty() {
            vec![".".into()]
        } else {
            Vec::from_iter(packs.into_iter().map(PathBuf::from))
        };
        change(&packs, context, |config| changes.iter().try_for_each(|change| config.set(change)))
    }
}

impl Unset {
    pub fn run(self, context: EditContext) -> Result<()> {
        change(&self.key.packs, context, |config| config.unset(&self.key.parts()?))
    }
}
