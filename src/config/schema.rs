//! JSON Schemas, generated from the declared keys.

use serde_json::{Map, Value as Json, json};

use super::Shape;
use super::shape::{Key, KeySet, RANGE_MAP};

impl Shape {
    /// The schema of a whole file.
    pub fn to_schema(&self, title: &str) -> Json {
        let mut schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": title});
        merge(&mut schema, self.schema());
        let ends = json!({"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 2});
        let in_text = json!({"type": "string", "pattern": "^[-–0-9 .,~]+$"});
        let range = json!({"anyOf": [{"type": "integer"}, ends, in_text, RANGE_MAP.schema()]});
        merge(&mut schema, json!({"definitions": {"range": range}}));
        schema
    }

    fn schema(&self) -> Json {
        match self {
            Shape::Any => json!({}),
            Shape::Nothing => json!({"type": "null"}),
            Shape::Boolean => json!({"type": "boolean"}),
            Shape::Text => json!({"type": "string"}),
            Shape::Integer(least, most) => json!({"type": "integer", "minimum": least, "maximum": most}),
            Shape::Number(least, most) => json!({"type": "number", "minimum": least, "maximum": most}),
            Shape::Percent(most) => {
                json!({"anyOf": [Shape::Number(0.0, *most).schema(), {"type": "string", "pattern": "^[0-9.]+ *%?$"}]})
            }
            // Draft 7 ignores whatever stands beside a `$ref`, such as a description.
            Shape::Range => json!({"allOf": [{"$ref": "#/definitions/range"}]}),
            // Editors complete from the list, and accept any letter case by the pattern.
            Shape::Word(words) => json!({"anyOf": [{"enum": words}, {"type": "string", "pattern": any_case(words)}]}),
            Shape::List(item) => json!({"type": "array", "items": item.schema()}),
            Shape::Named { entry, .. } => json!({"type": ["object", "null"], "additionalProperties": entry.schema()}),
            Shape::Keys(set) => match set.options.shorthand.and_then(|key| set.find(key)) {
                Some(key) => json!({"anyOf": [key.schema(), set.schema()]}),
                None => set.schema(),
            },
            Shape::Either(forms) => json!({"anyOf": Vec::from_iter(forms.iter().map(Shape::schema))}),
        }
    }
}

impl KeySet {
    fn schema(&self) -> Json {
        let declared = self.keys.iter().map(|key| (key.name.to_owned(), key.schema()));
        let unread = |name: &&str| (name.to_string(), json!({"description": "Only a server reads this."}));
        let properties = Map::from_iter(declared.chain(self.options.server_only.iter().map(unread)));
        let required = Vec::from_iter(self.keys.iter().filter(|key| key.is_required).map(|key| key.name));
        // A key with nothing after it is an empty map.
        let mut schema = match required.is_empty() {
            true => json!({"type": ["object", "null"]}),
            false => json!({"type": "object", "required": required}),
        };
        merge(&mut schema, json!({"properties": properties, "additionalProperties": false}));
        let in_any_case = Vec::from_iter(self.keys.iter().filter(|key| key.any_case).map(|key| key.name));
        if !in_any_case.is_empty() {
            schema["patternProperties"] = json!({any_case(&in_any_case): {}});
        }
        schema
    }
}

impl Key {
    fn schema(&self) -> Json {
        let mut schema = json!({});
        if !self.about.is_empty() {
            schema["description"] = self.about.trim().into();
        }
        merge(&mut schema, self.shape.schema());
        match (&self.default, &self.shape) {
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
    format!("^({})$", Vec::from_iter(words.iter().map(|word| String::from_iter(word.chars().map(class)))).join("|"))
}
