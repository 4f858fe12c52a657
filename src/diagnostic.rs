//! Errors and warnings as data: what is wrong, where, and what to do about it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// Whether a fault stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The work cannot be done.
    Error,
    /// The work goes on, but its result may not be what was meant.
    Warning,
}

/// A file, and perhaps a spot in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The path as the user gave it.
    #[serde(serialize_with = "serialize_path")]
    pub file: PathBuf,
    /// `None` if the fault is in the file as a whole.
    #[serde(flatten)]
    pub spot: Option<Spot>,
}

/// A line and column, counted from 1, with the line's text to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spot {
    /// The first line is 1.
    pub line: usize,
    /// In characters, of which the first is 1.
    pub column: usize,
    #[serde(skip)]
    excerpt: String,
}

/// Writes a path as text even when it is not Unicode, which serde would refuse.
pub fn serialize_path<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Place {
    /// A whole file.
    pub fn file(file: impl Into<PathBuf>) -> Place {
        Place { file: file.into(), spot: None }
    }

    /// A spot in `text`, which is the content of `file`.
    pub fn in_text(file: impl Into<PathBuf>, text: &str, line: usize, column: usize) -> Place {
        let excerpt = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().to_owned();
        Place {
            file: file.into(),
            spot: Some(Spot { line: line.max(1), column: column.max(1), excerpt }),
        }
    }
}

impl Spot {
    /// The bytes of the value that starts here: a quoted or bracketed one whole, a bare one up to a
    /// delimiter.
    fn value_span(&self) -> std::ops::Range<usize> {
        let start = self
            .excerpt
            .char_indices()
            .nth(self.column - 1)
            .map_or(self.excerpt.len(), |(at, _)| at);
        let rest = &self.excerpt[start..];
        let closed_by = |closer| rest[1..].find(closer).map(|at| at + 2);
        let length = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => closed_by(quote),
            Some('[') => closed_by(']'),
            Some('{') => closed_by('}'),
            _ => rest.find([',', '}', ']', '#']),
        };
        start..start + rest[..length.unwrap_or(rest.len())].trim_end().len()
    }
}

/// One fault in a user's input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// Whether it stops the work.
    pub severity: Severity,
    /// What is wrong, as a clause in lower case.
    pub message: String,
    /// Where it is, if it is in a file.
    #[serde(flatten)]
    pub place: Option<Box<Place>>,
    /// What is wrong with the marked text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// What to do about it, one remedy to a line.
    pub help: Vec<String>,
    /// What warnings that differ only in their place have in common. See [`fold`].
    #[serde(skip)]
    pub topic: Option<Box<str>>,
}

impl Diagnostic {
    /// A fault that stops the work, with no place yet.
    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            place: None,
            label: None,
            help: Vec::new(),
            topic: None,
        }
    }

    /// A fault that lets the work go on, with no place yet.
    pub fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(message) }
    }

    /// Says where it is, in place of any earlier place.
    pub fn at(mut self, place: Place) -> Diagnostic {
        self.place = Some(Box::new(place));
        self
    }

    /// Names the file, unless a place is known already.
    pub fn in_file(self, file: impl Into<PathBuf>) -> Diagnostic {
        if self.place.is_some() { self } else { self.at(Place::file(file)) }
    }

    /// Says what is wrong with the marked text. With no spot to mark, it is shown as a note.
    pub fn label(mut self, label: impl Into<String>) -> Diagnostic {
        self.label = Some(label.into());
        self
    }

    /// Adds a remedy.
    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help.push(help.into());
        self
    }

    /// Says what it is about, for a message that also names a cell or a room.
    pub fn about(mut self, topic: &str) -> Diagnostic {
        self.topic = Some(topic.into());
        self
    }

    /// Adds "did you mean" if one of `known` is a near miss of `word`.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        match near_miss(word, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// Whether it stops the work.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same on one line, for a record.
    pub fn to_sentence(&self) -> String {
        let file = self
            .place
            .iter()
            .map(|place| format!("{}: ", place.file.display()))
            .collect::<String>();
        let parts = [&self.message].into_iter().chain(&self.label).chain(&self.help);
        file + &Vec::from_iter(parts.map(String::as_str)).join("; ")
    }

    /// The text for a person, with terminal colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        let mut label = self.label.as_deref();
        if let Some(place) = &self.place {
            let file = place.file.display().to_string();
            group = match &place.spot {
                Some(spot) => {
                    let mark = AnnotationKind::Primary.span(spot.value_span()).label(label.take());
                    group.element(
                        Snippet::source(&spot.excerpt)
                            .line_start(spot.line)
                            .path(file)
                            .annotation(mark),
                    )
                }
                None => group.element(Origin::path(file)),
            };
        }
        let notes = label.map(|label| Level::NOTE.message(label));
        renderer.render(&[group
            .elements(notes)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// Every fault found so far, so that one run reports them all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds one after those found so far.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Records a failure and lets the caller go on without the value.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|faults| self.extend(faults.into())).ok()
    }

    /// Names the file in each that has no place yet.
    pub fn in_file(self, file: impl AsRef<Path>) -> Diagnostics {
        self.into_iter().map(|fault| fault.in_file(file.as_ref())).collect()
    }

    /// Whether any of them stops the work.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// The warnings if there is no error; otherwise everything, as the error.
    pub fn into_warnings(self) -> Result<Diagnostics, Diagnostics> {
        if self.has_errors() { Err(self) } else { Ok(self) }
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];
    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl From<anyhow::Error> for Diagnostics {
    fn from(error: anyhow::Error) -> Diagnostics {
        error.downcast::<Diagnostics>().unwrap_or_else(|error| {
            error
                .downcast::<Diagnostic>()
                .unwrap_or_else(|error| Diagnostic::error(format!("{error:#}")))
                .into()
        })
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        self.0.extend(more);
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(all: I) -> Diagnostics {
        Diagnostics(all.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Shortens a list for a person to read: of many warnings that say the same of different places,
/// the first stands for all, and counts the others. Errors, and warnings that mark a spot in a
/// text, are all kept.
pub fn fold(all: &[Diagnostic]) -> Diagnostics {
    const MANY: usize = 4;
    fn kind(one: &Diagnostic) -> Option<(&str, Option<&str>, &[String])> {
        let may_fold = !one.is_error() && one.place.iter().all(|place| place.spot.is_none());
        may_fold.then(|| {
            (one.topic.as_deref().unwrap_or(&one.message), one.label.as_deref(), &one.help[..])
        })
    }
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for one in all {
        files.entry(kind(one)).or_default().push(one.place.as_ref().map(|place| &place.file));
    }
    let shown = |one| match files.get_mut(&kind(one)).filter(|_| kind(one).is_some()) {
        Some(alike) if alike.is_empty() => None,
        Some(alike) if alike.len() >= MANY => {
            let others = alike.len() - 1;
            let spread = match BTreeSet::from_iter(std::mem::take(alike)).len() - 1 {
                0 => "in this file".to_owned(),
                count => format!("here and in {}", counted(count, "other file")),
            };
            Some(one.clone().help(format!(
                "there are {others} more like this, {spread}; `--json` shows them all"
            )))
        }
        _ => Some(one.clone()),
    };
    all.iter().filter_map(shown).collect()
}

/// The known word that `word` is most likely a slip for: another letter case, or a typo in about
/// one letter of five.
pub fn near_miss<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = ((word.chars().count() + 1) / 5).min(3);
    known
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(slips, _)| *slips <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A count with its noun: `1 room`, `2 rooms`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
