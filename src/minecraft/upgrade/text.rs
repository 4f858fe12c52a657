//! Formatted text, which was JSON in a string before it was NBT.

use serde_json::{Map, Value as Json, json};

use super::conversion::{Conversion, ConversionError, ConversionResult, Since};
use super::edit::CompoundEdit;
use super::item::COMPONENTS;
use super::uuid::Uuid;
use crate::minecraft::nbt::{Compound, Fields, Sorted, Value, compound};
use crate::minecraft::snbt;

/// From here on, a slip that used to be passed over makes the whole text unreadable.
const STRICT: Since = 3698;
const AS_NBT: Since = 4290;

const CONTENTS: [&str; 7] = ["text", "translate", "score", "selector", "keybind", "nbt", "extra"];
const SWITCHES: [&str; 6] =
    ["bold", "italic", "underlined", "strikethrough", "obfuscated", "interpret"];
#[rustfmt::skip]
const COLOURS: [&str; 16] = [
    "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray", "dark_gray", "blue",
    "green", "aqua", "red", "light_purple", "yellow", "white",
];
/// The lenient parser has no limit of its own on nesting.
const MAX_LENIENT_BRACKETS: usize = 128;

impl Conversion {
    pub fn text_field(&self, data: &mut Compound, key: &str) -> ConversionResult {
        data.get_mut(key).map_or(Ok(()), |value| self.text(value))
    }

    /// Rewrites a list of lines.
    pub fn text_list(&self, data: &mut Compound, key: &str) -> ConversionResult {
        let lines = data.list_mut(key);
        lines.iter_mut().try_for_each(|line| self.text(line))?;
        make_uniform(lines);
        Ok(())
    }

    /// A string that is not JSON text is taken for the very words to show.
    pub fn text(&self, value: &mut Value) -> ConversionResult {
        let parsed = value.as_str().filter(|_| !self.starts_after(AS_NBT)).and_then(parse);
        if self.is_typed {
            match &parsed {
                Some((json, _)) => check_typed(json, true)?,
                None => check_typed(&json!(Sorted(&*value)), false)?,
            }
        }
        match parsed {
            Some((mut json, is_strict)) => {
                let was_tidied = self.reaches(STRICT) && tidy(&mut json);
                if self.reaches(AS_NBT) {
                    *value = self.text_to_nbt(json)?;
                } else if self.reaches(COMPONENTS) && shows_tagged_item(&json) {
                    self.tolerate(ConversionError::new(
                        "a text shows an item in the form of before 1.20.5 when hovered over",
                    ))?;
                    drop_shown_items(&mut json);
                    *value = json.to_string().into();
                } else if was_tidied || !is_strict {
                    *value = json.to_string().into();
                }
            }
            None if self.reaches(AS_NBT) => {}
            None => *value = self.text_to_json(value)?.to_string().into(),
        }
        Ok(())
    }

    /// Gives a string for plain words, and otherwise a compound.
    fn text_to_nbt(&self, json: Json) -> ConversionResult<Value> {
        let fields = match json {
            Json::String(words) => return Ok(words.into()),
            Json::Null => return Ok("".into()),
            Json::Array(parts) => return self.join(parts),
            Json::Object(fields) => fields,
            other => return Ok(other.to_string().into()),
        };
        let mut text = Compound::new();
        for (key, value) in fields {
            match (key.as_str(), value) {
                (_, Json::Null) => {}
                ("extra" | "with", Json::Array(parts)) => {
                    text.set(&key, Value::List(self.parts_to_nbt(parts)?))
                }
                ("separator", separator) => text.set(&key, self.text_to_nbt(separator)?),
                ("clickEvent", Json::Object(event)) => {
                    text.set_filled("click_event", click_event(&event))
                }
                ("hoverEvent", Json::Object(event)) => {
                    text.set_filled(
                        "hover_event",
                        self.or_drop(self.hover_event(event))?.unwrap_or_default(),
                    );
                }
                (_, value) => text.set(&key, plain_nbt(value)),
            }
        }
        if ["translate", "score", "selector", "keybind", "nbt"]
            .iter()
            .all(|key| !text.contains_key(*key))
        {
            text.set_default("text", "");
        }
        Ok(text.get("text").filter(|_| text.len() == 1).cloned().unwrap_or(Value::Compound(text)))
    }

    fn parts_to_nbt(&self, parts: Vec<Json>) -> ConversionResult<Vec<Value>> {
        let mut parts = parts
            .into_iter()
            .map(|part| self.text_to_nbt(part))
            .collect::<ConversionResult<Vec<_>>>()?;
        make_uniform(&mut parts);
        Ok(parts)
    }

    /// In a list, the first part passes its style on to the others.
    fn join(&self, parts: Vec<Json>) -> ConversionResult<Value> {
        let mut parts = parts.into_iter();
        let first = self.text_to_nbt(parts.next().unwrap_or_default())?;
        if parts.len() == 0 {
            return Ok(first);
        }
        let mut whole = into_text_compound(first);
        let mut extra = whole.list("extra").to_vec();
        extra.extend(self.parts_to_nbt(parts.collect())?);
        make_uniform(&mut extra);
        whole.set("extra", Value::List(extra));
        Ok(Value::Compound(whole))
    }

    fn hover_event(&self, mut event: Map<String, Json>) -> ConversionResult<Compound> {
        let action = event.get("action").and_then(Json::as_str).unwrap_or_default().to_owned();
        let contents = event.remove("contents");
        let value = event.remove("value");
        let unreadable =
            || ConversionError::new(format!("the `{action}` in its text cannot be read"));
        let from_snbt = |value: Json| snbt::parse(self.text_to_nbt(value).ok()?.as_str()?).ok();
        let mut shown = match (action.as_str(), contents, value) {
            ("show_text", Some(text), _) | ("show_text", _, Some(text)) => {
                compound([("value", self.text_to_nbt(text)?)])
            }
            ("show_item", Some(Json::String(id)), _) => compound([("id", id.into())]),
            ("show_item" | "show_entity", Some(Json::Object(mut fields)), _) => {
                let name =
                    fields.remove("name").map(|name| ("name".to_owned(), name.to_string().into()));
                fields.into_iter().map(|(key, value)| (key, plain_nbt(value))).chain(name).collect()
            }
            ("show_item" | "show_entity", _, Some(snbt)) => {
                from_snbt(snbt).ok_or_else(unreadable)?
            }
            _ => return Ok(Compound::new()),
        };
        if action == "show_item" {
            if let Some(tag) = shown.take_text("tag") {
                shown.set_filled("tag", snbt::parse(&tag).map_err(|_| unreadable())?);
            }
            self.stack(&mut shown)?;
        } else if action == "show_entity" {
            let uuid = shown.remove("id").ok_or_else(unreadable)?;
            shown.set("uuid", Uuid::of(&uuid).map_or(uuid, Uuid::to_ints));
            let id = self.entity_id(&shown.take_text("type").ok_or_else(unreadable)?)?;
            shown.set("id", id);
            self.text_field(&mut shown, "name")?;
        }
        shown.set("action", action);
        Ok(shown)
    }

    fn text_to_json(&self, value: &Value) -> ConversionResult<Json> {
        let fields = match value {
            Value::String(words) => return Ok(json!({ "text": words })),
            Value::List(parts) => {
                return parts.iter().map(|part| self.text_to_json(part)).collect();
            }
            Value::Compound(fields) => fields,
            number => {
                return Ok(json!({ "text": number.as_f64().unwrap_or_default().to_string() }));
            }
        };
        // A list of mixed types wraps each item that is not a compound.
        if let Some(wrapped) = fields.get("") {
            return self.text_to_json(wrapped);
        }
        self.require_fields(
            fields,
            &[(AS_NBT, "click_event"), (AS_NBT, "hover_event"), (4189, "shadow_color")],
        )?;
        self.require_fields(fields, &[(4554, "sprite"), (4554, "player")])?;
        let field = |(key, Sorted(value)): (&String, Sorted<Value>)| {
            let json = match key.as_str() {
                "extra" | "with" | "separator" => self.text_to_json(value)?,
                key if SWITCHES.contains(&key) => {
                    Json::Bool(value.as_i64().map_or(*value == "true", |bit| bit != 0))
                }
                _ => serde_json::to_value(Sorted(value)).unwrap_or_default(),
            };
            Ok((key.clone(), json))
        };
        Sorted(fields).entries().map(field).collect()
    }
}

/// Words as JSON text.
pub fn literal(words: &str) -> Value {
    json!({ "text": words }).to_string().into()
}

pub fn is_blank(text: &Value) -> bool {
    let Some(words) = text.as_str() else { return false };
    words.is_empty()
        || parse(words).is_some_and(|(json, _)| json == "" || json == json!({ "text": "" }))
}

/// What a text says in so many words, in either form.
pub fn words(text: &Value) -> String {
    fn gather(json: &Json) -> String {
        match json {
            Json::String(words) => words.clone(),
            Json::Array(parts) => parts.iter().map(gather).collect(),
            Json::Object(fields) => ["", "text", "extra"]
                .iter()
                .filter_map(|key| fields.get(*key))
                .map(gather)
                .collect(),
            _ => String::new(),
        }
    }
    gather(&text.as_str().and_then(parse).map_or_else(|| json!(Sorted(text)), |(json, _)| json))
}

/// The key of a text that the game translates, in either form.
pub fn translation_key(text: &Value) -> Option<String> {
    match text {
        Value::Compound(fields) => fields.text("translate").map(str::to_owned),
        _ => Some(parse(text.as_str()?)?.0.get("translate")?.as_str()?.to_owned()),
    }
}

/// JSON text, and whether it was strict JSON: older versions also took bare keys and single quotes.
fn parse(source: &str) -> Option<(Json, bool)> {
    fn is_text(json: &Json) -> bool {
        match json {
            Json::Object(fields) => CONTENTS.iter().any(|key| fields.contains_key(*key)),
            Json::Array(parts) => parts.first().is_some_and(is_text),
            other => other.is_string(),
        }
    }
    let lenient = || {
        let may_nest = source.trim_start().starts_with(['{', '[']);
        (may_nest && source.matches(['{', '[']).count() <= MAX_LENIENT_BRACKETS)
            .then(|| json5::from_str(source).ok())?
    };
    let parsed = serde_json::from_str(source)
        .ok()
        .map(|json| (json, true))
        .or_else(|| Some((lenient()?, false)));
    parsed.filter(|(json, _)| is_text(json))
}

fn is_colour(colour: &str) -> bool {
    colour
        .strip_prefix('#')
        .map_or(COLOURS.contains(&colour), |digits| u32::from_str_radix(digits, 16).is_ok())
}

/// Refuses typed text that has nothing to show, or an unknown colour. JSON text used to have the
/// colour `reset`.
fn check_typed(text: &Json, is_json: bool) -> ConversionResult {
    let fields = match text {
        Json::Array(parts) => return parts.iter().try_for_each(|part| check_typed(part, is_json)),
        Json::Object(fields) => fields,
        _ => return Ok(()),
    };
    if !CONTENTS.iter().chain(&["", "sprite", "player"]).any(|key| fields.contains_key(*key)) {
        return Err(ConversionError::new("a part of its text lacks `text`"));
    }
    if let Some(colour) = text["color"]
        .as_str()
        .filter(|colour| !(is_colour(colour) || is_json && *colour == "reset"))
    {
        let reason =
            format!("text has no colour `{colour}`, only #RRGGBB or one of {}", COLOURS.join(", "));
        return Err(ConversionError {
            meant: crate::diagnostic::near_miss(colour, COLOURS),
            ..ConversionError::new(reason)
        });
    }
    ["", "extra", "with"].iter().try_for_each(|key| check_typed(&text[key], is_json))
}

/// Removes the slips that older versions passed over, and says whether there were any.
fn tidy(json: &mut Json) -> bool {
    let fields = match json {
        Json::Array(parts) => {
            return parts.iter_mut().filter_map(|part| tidy(part).then_some(())).count() > 0;
        }
        Json::Object(fields) => fields,
        _ => return false,
    };
    let mut has_changed = false;
    fields.retain(|key, value| {
        let (mended, is_kept) = match (key.as_str(), &*value) {
            (key, Json::String(word)) if SWITCHES.contains(&key) => {
                (word.eq_ignore_ascii_case("true").into(), true)
            }
            ("text", Json::Number(_) | Json::Bool(_)) => (value.to_string().into(), true),
            ("color", Json::String(colour)) if !is_colour(colour) => (Json::Null, false),
            ("extra", Json::Array(parts)) if parts.is_empty() => (Json::Null, false),
            ("extra" | "with" | "separator" | "hoverEvent" | "contents" | "value", _) => {
                has_changed |= tidy(value);
                return true;
            }
            _ => return true,
        };
        *value = mended;
        has_changed = true;
        is_kept
    });
    has_changed
}

fn shows_tagged_item(json: &Json) -> bool {
    match json {
        Json::Array(parts) => parts.iter().any(shows_tagged_item),
        Json::Object(fields) if json["action"] == "show_item" => {
            json["contents"].get("tag").is_some()
                || fields.get("value").is_some_and(|v| v.to_string().contains("tag:"))
        }
        Json::Object(fields) => fields.values().any(shows_tagged_item),
        _ => false,
    }
}

fn drop_shown_items(json: &mut Json) {
    match json {
        Json::Array(parts) => parts.iter_mut().for_each(drop_shown_items),
        Json::Object(fields) => {
            fields.retain(|key, event| key != "hoverEvent" || !shows_tagged_item(event));
            fields.values_mut().for_each(drop_shown_items);
        }
        _ => {}
    }
}

/// Empty for an event that never did anything, which would now make its text unreadable.
fn click_event(event: &Map<String, Json>) -> Compound {
    let action = event.get("action").and_then(Json::as_str).unwrap_or_default();
    let Some(value) = event.get("value") else { return Compound::new() };
    let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let field = match action {
        "open_url" if value.to_ascii_lowercase().starts_with("http") => Some(("url", value.into())),
        "run_command" | "suggest_command" => Some(("command", value.into())),
        "change_page" => value.parse().ok().map(|page: i32| ("page", page.max(1).into())),
        "copy_to_clipboard" => Some(("value", value.into())),
        _ => None,
    };
    field.map(|field| compound([("action", action.into()), field])).unwrap_or_default()
}

fn plain_nbt(json: Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(switch) => switch.into(),
        Json::Number(number) => number.as_i64().map_or_else(
            || number.as_f64().unwrap_or_default().into(),
            |whole| (whole as i32).into(),
        ),
        Json::String(words) => words.into(),
        Json::Array(items) => snbt::list_of(items.into_iter().map(plain_nbt).collect()),
        Json::Object(fields) => {
            Value::Compound(fields.into_iter().map(|(key, json)| (key, plain_nbt(json))).collect())
        }
    }
}

fn into_text_compound(text: Value) -> Compound {
    match text {
        Value::Compound(fields) => fields,
        Value::List(_) => compound([("text", "".into()), ("extra", text)]),
        words => compound([("text", words)]),
    }
}

/// An NBT list holds one type, so plain words become compounds when any part is one.
fn make_uniform(parts: &mut [Value]) {
    if parts.iter().any(|part| part.as_str().is_some())
        && parts.iter().any(|part| part.as_str().is_none())
    {
        for part in parts {
            *part = Value::Compound(into_text_compound(std::mem::replace(part, Value::Byte(0))));
        }
    }
}
