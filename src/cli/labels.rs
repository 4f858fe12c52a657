//! Results for people: lines that each begin with a label.

use crate::render::report::printable;

/// Lines up the texts after labels that are padded to `width`, and that a terminal shows dimmed. A
/// line with no label continues the one before.
pub fn labelled(
    width: usize,
    rows: impl IntoIterator<Item = (impl AsRef<str>, String)>,
) -> Vec<String> {
    let dim = anstyle::Style::new().dimmed();
    let line = |label: &str, text: &str| format!("{dim}{label:<width$}{dim:#} {}", printable(text));
    rows.into_iter().map(|(label, text)| line(label.as_ref(), &text)).collect()
}
