//! Writes NBT as commands spell it.

use std::fmt::Write;
use std::mem::discriminant;

use super::is_bare;
use crate::minecraft::nbt::{Compound, Sorted, Value};

/// Spells a compound so that every version reads it, with its keys in order.
pub fn write(fields: &Compound) -> String {
    let mut text = String::new();
    write_compound(fields, &mut text);
    text
}

fn write_compound(fields: &Compound, out: &mut String) {
    write_items("{", Sorted(fields).entries(), "}", out, |(key, Sorted(value)), out| {
        if !key.is_empty() && key.chars().all(is_bare) {
            out.push_str(key);
        } else {
            write_quoted(key, out);
        }
        out.push(':');
        write_value(value, out);
    });
}

fn write_value(value: &Value, out: &mut String) {
    // Writing to a string cannot fail.
    match value {
        Value::Byte(number) => _ = write!(out, "{number}b"),
        Value::Short(number) => _ = write!(out, "{number}s"),
        Value::Int(number) => _ = write!(out, "{number}"),
        Value::Long(number) => _ = write!(out, "{number}L"),
        Value::Float(number) => _ = write!(out, "{number}f"),
        Value::Double(number) => _ = write!(out, "{number}d"),
        Value::String(text) => write_quoted(text, out),
        Value::ByteArray(all) => {
            write_items("[B;", all.iter(), "]", out, |one, out| _ = write!(out, "{one}b"))
        }
        Value::IntArray(all) => {
            write_items("[I;", all.iter(), "]", out, |one, out| _ = write!(out, "{one}"))
        }
        Value::LongArray(all) => {
            write_items("[L;", all.iter(), "]", out, |one, out| _ = write!(out, "{one}L"))
        }
        Value::List(all) => write_items("[", unwrapped(all).into_iter(), "]", out, write_value),
        Value::Compound(fields) => write_compound(fields, out),
    }
}

/// The inverse of [`super::list_of`], since commands refuse the empty key of a wrapper.
fn unwrapped<'a>(items: &'a [Value]) -> Vec<&'a Value> {
    let unwrap = |item: &'a Value| match item {
        Value::Compound(wrapper) if wrapper.len() == 1 => {
            wrapper.get("").filter(|inner| !matches!(inner, Value::Compound(_))).unwrap_or(item)
        }
        _ => item,
    };
    let bare = Vec::from_iter(items.iter().map(unwrap));
    let is_mixed = bare.iter().any(|item| discriminant(*item) != discriminant(bare[0]));
    if is_mixed { bare } else { items.iter().collect() }
}

fn write_items<T>(
    opener: &str,
    items: impl Iterator<Item = T>,
    closer: &str,
    out: &mut String,
    write_item: impl Fn(T, &mut String),
) {
    out.push_str(opener);
    for (index, item) in items.enumerate() {
        out.extend((index > 0).then_some(','));
        write_item(item, out);
    }
    out.push_str(closer);
}

/// Versions before 1.21.5 know no escapes but these two.
fn write_quoted(text: &str, out: &mut String) {
    _ = write!(out, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
}
