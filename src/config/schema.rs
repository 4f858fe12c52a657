//! JSON Schemas, generated from the declared keys.

use serde_json::{Map, Value as Json, json};

use super::Shape;
use super::shape::{Key, KeySet, RANGE_MAP};

impl Shape {
    /// The schema of a whole file.
    pub fn to_schema(&self, title: &str) -> Json {
        let mut schema =
            json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": title});
        let mut writer = SchemaWriter::default();
        merge(&mut schema, writer.value(self));
        merge(&mut schema, json!({"definitions": writer.definitions}));
        schema
    }
}

#[derive(Default)]
struct SchemaWriter {
    /// What would otherwise be written many times.
    definitions: Map<String, Json>,
}

impl SchemaWriter {
    fn value(&mut self, shape: &Shape) -> Json {
        match shape {
            Shape::Any => json!({}),
            Shape::Nothing => json!({"type": "null"}),
            Shape::Boolean => json!({"type": "boolean"}),
            Shape::Text => json!({"type": "string"}),
            Shape::Integer(least, most) => {
                json!({"type": "integer", "minimum": least, "maximum": most})
            }
            Shape::Number(least, most) => {
                json!({"type": "number", "minimum": least, "maximum": most})
            }
            Shape::Percent(most) => {
                let with_sign = json!({"type": "string", "pattern": "^[0-9.]+ *%?$"});
                json!({"anyOf": [self.value(&Shape::Number(0.0, *most)), with_sign]})
            }
            Shape::Range => {
                let ends = json!({"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 2});
                let in_text = json!({"type": "string", "pattern": "^[-–0-9 .,~]+$"});
                let forms =
                    json!({"anyOf": [{"type": "integer"}, ends, in_text, self.value(&RANGE_MAP)]});
                // Draft 7 ignores whatever stands beside a `$ref`, such as a description.
                json!({"anyOf": [self.define("Range", forms)]})
            }
            // Editors complete from the list, and accept any letter case by the pattern.
            Shape::Word(words) => {
                json!({"anyOf": [{"enum": words}, {"type": "string", "pattern": any_case(words)}]})
            }
            Shape::List(item) => json!({"type": "array", "items": self.repeated(item)}),
            Shape::Named { entry, .. } => {
                json!({"type": ["object", "null"], "additionalProperties": self.value(entry)})
            }
            Shape::Keys(set) => match set.options.shorthand.and_then(|key| set.find(key)) {
                Some(key) => json!({"anyOf": [self.key(key), self.map(set)]}),
                None => self.map(set),
            },
            Shape::Either(forms) => {
                json!({"anyOf": Vec::from_iter(forms.iter().map(|form| self.repeated(form)))})
            }
        }
    }

    /// A value that may stand both in a list and by itself. A map is then defined once.
    fn repeated(&mut self, shape: &Shape) -> Json {
        let schema = self.value(shape);
        match shape {
            Shape::Keys(KeySet { name: Some(name), .. }) => {
                self.define(name.trim_end_matches("Keys"), schema)
            }
            _ => schema,
        }
    }

    /// Gives a reference to the definition.
    fn define(&mut self, name: &str, schema: Json) -> Json {
        self.definitions.insert(name.to_owned(), schema);
        json!({"$ref": format!("#/definitions/{name}")})
    }

    fn map(&mut self, set: &KeySet) -> Json {
        let declared = set.keys.iter().map(|key| (key.name.to_owned(), self.key(key)));
        let unread =
            |name: &&str| (name.to_string(), json!({"description": "Only a server reads this."}));
        let properties = Map::from_iter(declared.chain(set.options.server_only.iter().map(unread)));
        let required =
            Vec::from_iter(set.keys.iter().filter(|key| key.is_required).map(|key| key.name));
        // A key with nothing after it is an empty map.
        let mut schema = match required.is_empty() {
            true => json!({"type": ["object", "null"]}),
            false => json!({"type": "object", "required": required}),
        };
        merge(&mut schema, json!({"properties": properties, "additionalProperties": false}));
        let in_any_case =
            Vec::from_iter(set.keys.iter().filter(|key| key.any_case).map(|key| key.name));
        if !in_any_case.is_empty() {
            schema["patternProperties"] = json!({any_case(&in_any_case): {}});
        }
        schema
    }

    fn key(&mut self, key: &Key) -> Json {
        let mut schema = json!({});
        if !key.about.is_empty() {
            schema["description"] = key.about.trim().into();
        }
        merge(&mut schema, self.value(&key.shape));
        match (&key.default, &key.shape) {
            (Some(ends), Shape::Range) => schema["default"] = json!([ends["start"], ends["end"]]),
            (Some(default), _) => schema["default"] = default.clone(),
            (None, _) => {}
        }
        schema
    }
}

fn merge(schema: &mut Json, more: Json) {
    if let (Json::Object(fields), Json::Object(more)) = (schema, more) {
        fields.extend(more);
    }
}

/// A pattern for any of the words. A schema's patterns have no flag for letter case.
fn any_case(words: &[&str]) -> String {
    let class = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => format!("[{letter}]"),
    };
    format!(
        "^({})$",
        Vec::from_iter(words.iter().map(|word| String::from_iter(word.chars().map(class))))
            .join("|")
    )
}
