//! The YAML files that describe a simulation, and the command line's changes to them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Chance;
use crate::config::{Document, Node, Override};
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};
use crate::files::source::Source;

/// A design to load.
#[derive(Clone, Debug)]
pub struct Request {
    pub source: Source,
    /// The design's folder, or its main file.
    pub path: PathBuf,
    /// From `--set`, `--sweep` and `--tune`. `--players` is a change to `players`.
    pub changes: Vec<Override>,
}

impl Request {
    /// The design at `path`, or with none, the starter under `configs/<simulation>`.
    pub fn new(path: Option<&Path>, simulation: &str) -> Request {
        let (source, path) = match path {
            Some(path) => (Source::Disk, path.to_owned()),
            None => (Source::Starter, Path::new("configs").join(simulation)),
        };
        Request { source, path, changes: Vec::new() }
    }

    pub(crate) fn folder(&self) -> &Path {
        if self.source.is_file(&self.path) { self.path.parent().unwrap_or(&self.path) } else { &self.path }
    }

    /// `<name>.yml` or `<name>.yaml` in the design's folder, if it is there.
    pub(crate) fn file(&self, name: &str) -> Option<PathBuf> {
        let paths = ["yml", "yaml"].map(|extension| self.folder().join(name).with_extension(extension));
        paths.into_iter().find(|path| self.source.is_file(path))
    }
}

/// A file, with the keys that it may hold.
pub struct Sheet {
    /// The file's name without its extension. A key on the command line may start with it.
    name: &'static str,
    document: Document,
    /// Dotted paths, in which `*` stands for any name or list index, and a last `**` for whatever lies below.
    keys: Vec<&'static str>,
}

impl Sheet {
    pub fn new(name: &'static str, document: Document, keys: &[&'static str]) -> Sheet {
        Sheet { name, document, keys: keys.to_vec() }
    }

    /// Reads `<name>.yml` or `<name>.yaml` in the design's folder. A file that is not there is an empty one.
    pub fn load(request: &Request, name: &'static str, keys: &[&'static str]) -> Result<Sheet, Diagnostic> {
        let document = match request.file(name) {
            Some(path) => Document::load(request.source, &path)?,
            None => Document::parse(&request.folder().join(name).with_extension("yml"), String::new())?,
        };
        document.root().entries()?;
        Ok(Sheet::new(name, document, keys))
    }

    /// Takes each section that this file lacks from another. One that is written with nothing in it stays empty.
    pub fn with_sections_of(mut self, defaults: &Sheet) -> Result<Sheet, Diagnostic> {
        let written = Vec::from_iter(children(self.root()).into_iter().map(|(name, ..)| name));
        for (name, _, value) in children(defaults.root()).into_iter().filter(|(name, ..)| !written.contains(name)) {
            let section = Override::new(vec![name], &value.to_json()?.to_string()).map_err(Diagnostic::error)?;
            self.document.set(&[], &section);
        }
        Ok(self)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn path(&self) -> PathBuf {
        self.document.path().to_owned()
    }

    pub fn root(&self) -> Node<'_> {
        self.document.root()
    }

    /// The value at a dotted path.
    pub fn get(&self, path: &str) -> Option<Node<'_>> {
        self.document.find(&path.split('.').collect::<Vec<_>>())
    }

    /// The keys that may stand at the top of the file.
    pub fn sections(&self) -> Vec<&'static str> {
        self.known_under(&[])
    }

    fn known_under(&self, path: &[String]) -> Vec<&'static str> {
        let next = |pattern: &&'static str| {
            let mut parts = pattern.split('.');
            path.iter().all(|key| parts.next().is_some_and(|part| part == "*" || part == key)).then(|| parts.next())?
        };
        let mut known: Vec<&str> = self.keys.iter().filter_map(next).collect();
        known.dedup();
        known
    }

    /// A change's keys from the top of this file, if it is meant for this file.
    fn keys_of<'a>(&self, change: &'a Override) -> Option<&'a [String]> {
        match change.keys.as_slice() {
            keys @ [first, ..] if self.sections().contains(&first.as_str()) => Some(keys),
            [first, keys @ ..] if first == self.name && !keys.is_empty() => Some(keys),
            _ => None,
        }
    }

    /// Makes a change if it is meant for this file, and tells whether it was. A key that leads nowhere is an error,
    /// since a sweep over it would show that nothing matters.
    pub fn apply(&mut self, change: &Override) -> Result<bool, Diagnostic> {
        let Some(keys) = self.keys_of(change) else { return Ok(false) };
        for (depth, key) in keys.iter().enumerate() {
            let parent = self.document.find(&keys[..depth]);
            let mut known: Vec<String> = self.known_under(&keys[..depth]).into_iter().map(str::to_owned).collect();
            if known == ["**"] {
                break;
            }
            if known.is_empty() || known == ["*"] {
                known = parent.map(children).unwrap_or_default().into_iter().map(|(name, ..)| name).collect();
            }
            if !known.contains(key) {
                let error = no_such_key(change, key, known.iter().map(String::as_str).collect());
                return Err(match parent {
                    Some(parent) if !self.document.text().is_empty() => parent.point(error),
                    _ => error.in_file(self.document.path()),
                });
            }
        }
        let mut change = change.clone();
        change.keys = keys.to_vec();
        self.document.set(&[], &change);
        Ok(true)
    }

    /// A warning for each key that nothing reads, and an error for each value that stands where keys should.
    pub fn stray_keys(&self) -> Diagnostics {
        let mut faults = Diagnostics::default();
        self.check_under(self.root(), &mut Vec::new(), &mut faults);
        faults
    }

    fn check_under(&self, node: Node, path: &mut Vec<String>, faults: &mut Diagnostics) {
        let known = self.known_under(path);
        if known.is_empty() || known == ["**"] {
            return;
        }
        if known != ["*"] && !node.is_map() && !node.is_null() {
            return faults.push(node.expected("a map").help(format!("its keys are {}", known.join(", "))));
        }
        for (name, key, value) in children(node) {
            if known == ["*"] || known.contains(&name.as_str()) {
                path.push(name);
                self.check_under(value, path, faults);
                path.pop();
            } else {
                let warning = key.warning(format!("the key `{name}` is unknown and ignored"));
                faults.push(match self.home_of(&name) {
                    Some(home) => warning.help(format!("it belongs under `{home}`")),
                    None => offer(warning, &name, known.clone()),
                });
            }
        }
    }

    /// The key that `name` stands under, if there is just one.
    fn home_of(&self, name: &str) -> Option<&'static str> {
        let parent = |pattern: &&'static str| {
            let mut outward = pattern.rsplit('.').filter(|part| *part != "*").skip_while(|part| *part != name);
            outward.next().map(|_| outward.next())
        };
        let mut homes = self.keys.iter().filter_map(parent);
        homes.next()?.filter(|first| homes.all(|other| other == Some(first)))
    }
}

/// The name, key and value of each entry of a map or item of a list.
fn children(node: Node) -> Vec<(String, Node, Node)> {
    match node.as_list() {
        Some(items) => items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item, item)).collect(),
        None => {
            // Asking a plain value for its entries is slow, since the error looks for its line.
            let entries = node.is_map().then(|| node.entries()).into_iter().flatten().flatten();
            entries.map(|(key, value)| (key.text().unwrap_or_default().into_owned(), key, value)).collect()
        }
    }
}

/// Makes each change to the first sheet that it is meant for, and gives back those that are meant for none.
pub fn apply_all(sheets: &mut [&mut Sheet], changes: &[Override], faults: &mut Diagnostics) -> Vec<Override> {
    let mut is_claimed = |change| sheets.iter_mut().any(|sheet| faults.keep(sheet.apply(change)).unwrap_or(true));
    changes.iter().filter(|change| !is_claimed(change)).cloned().collect()
}

/// The error for a change that is meant for none of the sheets.
pub fn unclaimed(change: &Override, sheets: &[&Sheet]) -> Diagnostic {
    let error = no_such_key(change, &change.keys[0], sheets.iter().flat_map(|sheet| sheet.sections()).collect());
    sheets.iter().fold(error, |error, sheet| error.in_file(sheet.document.path()))
}

/// The error for a change whose `key` is none of those `known` at its place.
pub fn no_such_key(change: &Override, key: &str, known: Vec<&str>) -> Diagnostic {
    offer(Diagnostic::error(format!("there is no key `{}` to set", change.keys.join("."))), key, known)
}

fn offer(diagnostic: Diagnostic, word: &str, known: Vec<&str>) -> Diagnostic {
    if near_miss(word, known.iter().copied()).is_some() {
        return diagnostic.suggest(word, known);
    }
    diagnostic.help(match known.as_slice() {
        [] => format!("nothing lies below the key before `{word}`"),
        _ => format!("in place of `{word}` there can be: {}", known.join(", ")),
    })
}

/// Reads a value that may be left out. A faulty one is recorded, and the default stands in so that reading can go on.
pub fn optional<'a, T>(
    node: Option<Node<'a>>,
    default: T,
    faults: &mut Diagnostics,
    read: impl FnOnce(Node<'a>) -> Result<T, Diagnostic>,
) -> T {
    node.and_then(|node| faults.keep(read(node))).unwrap_or(default)
}

pub fn text_of(node: Node) -> Result<String, Diagnostic> {
    Ok(node.text()?.into_owned())
}

/// A list of texts, or one by itself.
pub fn texts_of(node: Node) -> Result<Vec<String>, Diagnostic> {
    node.one_or_many().into_iter().map(text_of).collect()
}

/// A number, with or without a `%` after it.
pub fn percentage(node: Node) -> Option<f64> {
    node.text().ok()?.trim().trim_end_matches('%').trim().parse().ok()
}

pub fn chance(node: Node) -> Result<Chance, Diagnostic> {
    let percent = percentage(node).filter(|number| (0.0..=100.0).contains(number));
    percent.map(Chance::percent).ok_or_else(|| node.expected("a percentage from 0 to 100"))
}

/// The entries of a map whose keys are names, if there is a map.
pub fn named<'a>(map: Option<Node<'a>>, faults: &mut Diagnostics) -> Vec<(Arc<str>, Node<'a>)> {
    let entries = optional(map, Vec::new(), faults, Node::entries).into_iter();
    entries.filter_map(|(key, value)| Some((faults.keep(key.text())?.into(), value))).collect()
}

/// An entry's `weight`, which is 1 unless it says otherwise.
pub fn weight(entry: Node, faults: &mut Diagnostics) -> f64 {
    optional(entry.get("weight"), 1.0, faults, |weight| weight.number_in(0.0..=1e9))
}

/// Whether a change is to a key under a pack's `dungeonInstance`. Of the two `difficulty` keys, a bare one means that.
pub fn is_for_config(change: &Override) -> bool {
    crate::pack::CONFIG_KEYS.contains(&change.keys[0].as_str())
}
