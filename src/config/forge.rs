//! Forge's configuration files: `category { I:KEY=1 }`, with lists between `<` and `>`.

use std::path::Path;

use serde_json::{Map, Value};

use super::Document;
use crate::diagnostic::{Diagnostic, Place};

/// Categories whose keys are taken to stand at the top, so that `--set` need not name them.
pub(crate) const PLAIN_CATEGORIES: [&str; 3] = ["general", "invasion", "wave"];
const MAX_DEPTH: usize = 32;

/// A line and a column, counted from 1.
type LineColumn = (usize, usize);
type Fault = (LineColumn, &'static str);

struct Property {
    path: Vec<String>,
    key_at: LineColumn,
    value_at: LineColumn,
    value: Value,
}

pub(crate) fn parse(path: &Path, text: String) -> Result<Document, Diagnostic> {
    let properties = properties(&text).map_err(|((line, column), cause)| {
        Diagnostic::error(format!("this is not a Forge configuration: {cause}"))
            .at(Place::in_text(path, &text, line, column))
            .help("write `category {`, `}`, `I:KEY=1`, or `I:KEY <` with a value on each line and then `>`")
    })?;
    let mut content = Value::Object(Map::new());
    for Property { path, value, .. } in properties {
        *path.iter().fold(&mut content, child) = value;
    }
    Ok(Document::foreign(path, text, &content, locate))
}

fn child<'a>(parent: &'a mut Value, key: &String) -> &'a mut Value {
    if !parent.is_object() {
        *parent = Value::Null;
    }
    &mut parent[key]
}

/// An item of a list has the place of its list.
fn locate(text: &str, path: &[String], at_key: bool) -> Option<LineColumn> {
    let property =
        properties(text).ok()?.into_iter().rfind(|property| path.starts_with(&property.path))?;
    Some(if at_key { property.key_at } else { property.value_at })
}

fn properties(text: &str) -> Result<Vec<Property>, Fault> {
    let lines = text.lines().zip(1..).map(|(line, number)| {
        (
            line.trim(),
            (number, line.chars().take_while(|letter| letter.is_whitespace()).count() + 1),
        )
    });
    // Forge keeps the file's version on a line that starts with a tilde.
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with(['#', '~']));
    let mut categories = Vec::new();
    let mut found = Vec::new();
    while let Some((line, at)) = lines.next() {
        let Some(split) = line.find(['=', '<', '{', '}']) else {
            return Err((at, "this line has no `=`"));
        };
        let name = unquoted(&line[..split]);
        let sign = line.as_bytes()[split];
        let rest = line[split + 1..].trim();
        let value = match sign {
            b'=' => rest.into(),
            b'<' => list(rest, lines.by_ref().map(|(line, _)| line))
                .ok_or((at, "this list has no `>`"))?,
            _ if !rest.is_empty() && !rest.starts_with('#') => {
                return Err((at, "a brace must end its line"));
            }
            b'{' if categories.len() == MAX_DEPTH => {
                return Err((at, "categories are nested too deep"));
            }
            b'{' => {
                categories.push((name.to_lowercase(), at));
                continue;
            }
            _ => {
                categories
                    .pop()
                    .filter(|_| name.is_empty())
                    .ok_or((at, "this `}` closes nothing"))?;
                continue;
            }
        };
        let key = unquoted(name.split_once(':').map_or(name, |(_kind, key)| key));
        let within = categories
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| !PLAIN_CATEGORIES.contains(name));
        let skipped =
            if sign == b'=' { line[..line.len() - rest.len()].chars().count() } else { 0 };
        let path = within.chain([key]).map(str::to_owned).collect();
        found.push(Property { path, key_at: at, value_at: (at.0, at.1 + skipped), value });
    }
    categories.pop().map_or(Ok(found), |(_, at)| Err((at, "this category has no `}`")))
}

fn unquoted(name: &str) -> &str {
    name.trim().trim_matches('"')
}

/// `first` is what follows the `<` on its own line.
fn list<'a>(first: &'a str, more: impl Iterator<Item = &'a str>) -> Option<Value> {
    let mut items = Vec::new();
    for line in [first].into_iter().chain(more) {
        items.extend(
            line.trim_end_matches('>').split([' ', '\t', ',']).filter(|item| !item.is_empty()),
        );
        if line.ends_with('>') {
            return Some(items.into());
        }
    }
    None
}
