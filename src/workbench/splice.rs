//! Works out which bytes of a YAML file a change replaces. `yamlpath` says where each value is
//! written.

use std::ops::Range;

use serde_json::Value;
use yamlpath::{Component, Feature, Route};

use crate::config::{Document, Node};

/// Text as a YAML value or key that reads back as that text.
pub fn quoted(text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-/".contains(c))
        && !["true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_word { text.to_owned() } else { Value::from(text).to_string() }
}

/// The bytes to replace, and what to put there.
pub type Splice = (Range<usize>, String);

/// One file, parsed both ways.
pub struct Text<'a> {
    pub tree: yamlpath::Document,
    pub parsed: &'a Document,
}

impl Text<'_> {
    /// `value` follows a key's colon. Its further lines are indented to lie under that key.
    pub fn set(&self, keys: &[String], value: &str) -> Option<Splice> {
        let Some((last, parent)) = keys.split_last() else {
            let end = self.tree.source().len();
            let span = if self.parsed.root().is_null() {
                end..end
            } else {
                self.whole_lines(self.span(&self.value(keys)?))
            };
            return Some((span, format!("{}\n", value.trim_start())));
        };
        let Some(holder) = self
            .parsed
            .find(parent)
            .filter(|node| node.is_map() || self.parsed.find(keys).is_some())
        else {
            return self.set(parent, &format!("\n{}:{}", quoted(last), indented(value, 2)));
        };
        let outer = self.value(parent)?;
        let value = if self.is_bracketed(&outer) {
            self.in_one_line(value)?
        } else {
            indented(value, self.column(&outer) + 2)
        };
        if holder.is_list() {
            return Some((self.span(&self.value(keys)?), value.trim_start().to_owned()));
        }
        let Ok(key) = self.tree.query_key_only(&self.route(keys)) else {
            return self.add(&outer, &format!("{}:{value}", quoted(last)));
        };
        let key_end = self.span(&key).end;
        let end = self.entry(keys, &outer)?.end;
        let colon = key_end + self.tree.source()[key_end..].find(':')?;
        Some((colon + 1..end.max(colon + 1), value))
    }

    pub fn push(&self, keys: &[String], item: &str) -> Option<Splice> {
        if self.parsed.find(keys).is_none_or(|list| list.items().unwrap_or_default().is_empty()) {
            return self.set(keys, &format!("\n- {item}"));
        }
        let list = self.value(keys)?;
        self.add(
            &list,
            &if self.is_bracketed(&list) { item.to_owned() } else { format!("- {item}") },
        )
    }

    /// Puts an entry after the last one of a map or list.
    fn add(&self, outer: &Feature, entry: &str) -> Option<Splice> {
        if !self.is_bracketed(outer) {
            let end = self.whole_lines(self.span(outer)).end;
            return Some((end..end, format!("{}{entry}\n", " ".repeat(self.column(outer)))));
        }
        let span = self.span(outer);
        let end = self.content_end(span.start..span.end - 1);
        let gap = match self.tree.source()[..end].chars().next_back()? {
            '[' | '{' => "",
            ',' => " ",
            ':' => " , ",
            _ => ", ",
        };
        Some((end..end, format!("{gap}{entry}")))
    }

    pub fn remove(&self, keys: &[String]) -> Option<Splice> {
        let outer = self.value(&keys[..keys.len() - 1])?;
        let source = self.tree.source();
        let Range { start, end } = self.entry(keys, &outer)?;
        if !self.is_bracketed(&outer) {
            let lines = self.whole_lines(start..end);
            // The first key of a list's item shares its line with the dash, which stays.
            let follows_dash = source[lines.start..start].contains('-')
                && self.parsed.find(&keys[..keys.len() - 1])?.is_map();
            let span = if follows_dash {
                start..source.len() - source[lines.end..].trim_start().len()
            } else {
                lines
            };
            return Some((span, String::new()));
        }
        let span = match source[end..].trim_start_matches(' ').strip_prefix(',') {
            Some(rest) => start..source.len() - rest.trim_start_matches(' ').len(),
            None => source[..start].trim_end().strip_suffix(',').map_or(start, str::len)..end,
        };
        Some((span, String::new()))
    }

    /// Inside brackets, a value cannot have lines of its own.
    fn in_one_line(&self, value: &str) -> Option<String> {
        if !value.contains('\n') {
            return Some(value.to_owned());
        }
        Some(format!(
            " {}",
            Document::parse(self.parsed.path(), value.to_owned()).ok()?.root().to_json().ok()?
        ))
    }

    fn route<'k>(&self, keys: &'k [String]) -> Route<'k> {
        let component = |(depth, key): (usize, &'k String)| match key.parse() {
            Ok(index) if self.parsed.find(&keys[..depth]).is_some_and(Node::is_list) => {
                Component::Index(index)
            }
            _ => key.as_str().into(),
        };
        Route::from(Vec::from_iter(keys.iter().enumerate().map(component)))
    }

    fn value(&self, keys: &[String]) -> Option<Feature<'_>> {
        if keys.is_empty() {
            self.tree.top_feature().ok()
        } else {
            self.tree.query_exact(&self.route(keys)).ok()?
        }
    }

    /// The parser counts the comments that follow a block as part of it.
    fn span(&self, feature: &Feature) -> Range<usize> {
        let (start, end) = feature.location.byte_span;
        start..self.content_end(start..end)
    }

    fn content_end(&self, span: Range<usize>) -> usize {
        let is_content = |at: &usize| {
            !self.tree.source().as_bytes()[*at].is_ascii_whitespace()
                && !self.tree.offset_inside_comment(*at)
        };
        span.clone().rfind(is_content).map_or(span.start, |last| last + 1)
    }

    /// An item of `outer`, or a key with its value.
    fn entry(&self, keys: &[String], outer: &Feature) -> Option<Range<usize>> {
        match self.tree.query_key_only(&self.route(keys)) {
            Ok(key) if self.is_bracketed(outer) => Some(
                self.span(&key).start
                    ..self
                        .value(keys)
                        .map_or(self.span(&key).end + 1, |value| self.span(&value).end),
            ),
            _ => Some(self.span(&self.tree.query_pretty(&self.route(keys)).ok()?)),
        }
        .filter(|span| !span.is_empty())
    }

    fn is_bracketed(&self, feature: &Feature) -> bool {
        self.tree.source()[feature.location.byte_span.0..].starts_with(['[', '{'])
    }

    fn whole_lines(&self, span: Range<usize>) -> Range<usize> {
        let source = self.tree.source();
        source[..span.start].rfind('\n').map_or(0, |at| at + 1)
            ..source[span.end..].find('\n').map_or(source.len(), |at| span.end + at + 1)
    }

    fn column(&self, feature: &Feature) -> usize {
        feature.location.point_span.0.1
    }
}

fn indented(value: &str, spaces: usize) -> String {
    value.replace('\n', &format!("\n{}", " ".repeat(spaces)))
}
