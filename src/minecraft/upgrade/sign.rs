//! Signs, which had one face before they had two.

use super::conversion::{Conversion, ConversionResult, Since};
use super::edit::CompoundEdit;
use super::text::{is_blank, literal, words};
use crate::minecraft::nbt::{Compound, Fields, Value, compound};

const TWO_FACES: Since = 3439;
/// From here on, a sign runs commands only if it says that it may.
const COMMANDS_ARE_OPT_IN: Since = 5002;

const LINES: [&str; 4] = ["Text1", "Text2", "Text3", "Text4"];

impl Conversion {
    pub fn sign(&self, data: &mut Compound) -> ConversionResult {
        // The game used to write this for a line that was never set.
        data.retain(|key, line| !(LINES.contains(&key.as_str()) && *line == "null"));
        if !self.reaches(TWO_FACES) {
            self.keep_front(data)?;
            return LINES.iter().try_for_each(|line| self.text_field(data, line));
        }
        if data.keys().any(|key| LINES.contains(&key.as_str())) {
            add_faces(data);
        }
        for key in ["front_text", "back_text"] {
            data.each(&[key], &mut |face| {
                self.text_list(face, "messages")?;
                self.text_list(face, "filtered_messages")
            })?;
        }
        if self.crosses(COMMANDS_ARE_OPT_IN) {
            data.set_default("allow_op_features", true);
        }
        Ok(())
    }

    fn keep_front(&self, data: &mut Compound) -> ConversionResult {
        if data
            .take_compound("back_text")
            .is_some_and(|back| !back.list("messages").iter().all(is_blank))
        {
            self.require(TWO_FACES, "back_text")?;
        }
        if let Some(mut front) = data.take_compound("front_text") {
            LINES
                .iter()
                .zip(front.list("messages"))
                .for_each(|(key, line)| data.set(key, line.clone()));
            data.extend(front.extract(&[("color", "Color"), ("has_glowing_text", "GlowingText")]));
            // No sign could be edited then, so wax makes no difference.
            data.remove("is_waxed");
        }
        Ok(())
    }
}

/// The words on each line of a sign's front and back, without their formatting. It may be from any
/// version.
pub fn sign_faces(data: &Compound) -> [Vec<String>; 2] {
    let face =
        |key| data.compound(key).map(|face| face.list("messages").iter().map(words).collect());
    let old_front = || LINES.iter().filter_map(|key| data.get(*key)).map(words).collect();
    [face("front_text").unwrap_or_else(old_front), face("back_text").unwrap_or_default()]
}

fn add_faces(data: &mut Compound) {
    let face = |lines: [Value; 4], colour: &str, glows: bool| {
        let fields = [
            ("messages", Value::List(lines.into())),
            ("color", colour.into()),
            ("has_glowing_text", glows.into()),
        ];
        Value::Compound(compound(fields))
    };
    let lines = LINES.map(|key| data.remove(key).unwrap_or_else(|| literal("")));
    let colour = data.take_text("Color").unwrap_or_else(|| "black".to_owned());
    let glows = data.take_int("GlowingText").is_some_and(|glows| glows != 0);
    data.retain(|key, _| !key.starts_with("FilteredText"));
    data.set_default("front_text", face(lines, &colour, glows));
    data.set_default("back_text", face(LINES.map(|_| literal("")), "black", false));
    data.set_default("is_waxed", false);
}
