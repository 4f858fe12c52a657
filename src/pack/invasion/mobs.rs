//! Mob templates.

use std::sync::LazyLock;

use crate::config::{
    Keys, Node, Reader, Shape, Written, anything, integer, keys, list, named, nested, text,
};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::minecraft::Effect;
use crate::minecraft::nbt::{Compound, Value};
use crate::pack::MobKind;
use crate::pack::mob::{FigureKeys, MobDescription, SpawnedBy};

/// What a file under `mob/` may hold.
pub(super) static SHAPE: LazyLock<Shape> =
    LazyLock::new(|| named(nested::<MobTemplateKeys>()).shape());

keys! {
    struct MobTemplateKeys<'a> where (server_only = &["extraLootTables"]) {
        /// The entity's id.
        id: Written<'a, String> = "id" => text().written(),
        /// Its status effects.
        effects: Vec<EffectKeys> = "effects" => list(nested()).or_empty(),
        /// Its tags, as JSON.
        tags: Option<Written<'a, Compound>> = "nbt" =>
            anything().and_then(|_, node| json_tags(node)).written().optional(),
        /// A common slip: the mod reads this only inside nbt.
        misplaced_ai: Option<Node<'a>> = "ForgeData" => anything().optional(),
    }

    struct EffectKeys where (server_only = &["showParticles"]) {
        /// The effect's id.
        id: String = "id" => text(),
        /// 0 is level I.
        amplifier: i32 = "amplifier" => integer(0..=i32::MAX).or(0),
        /// In ticks. Without it, or if it is negative, the effect has no end.
        duration: Option<i32> = "duration" => integer(i32::MIN..=i32::MAX).optional(),
    }
}

/// A faulty template gives a zombie, so that the waves that use it get no error of their own.
pub(super) fn read(name: &Written<String>, node: Node, faults: &mut Diagnostics) -> MobKind {
    let MobTemplateKeys { id, effects, tags, misplaced_ai } = MobTemplateKeys::read(node, faults)
        .unwrap_or_else(|| {
            let id = Written { value: "zombie".to_owned(), node };
            MobTemplateKeys { id, effects: Vec::new(), tags: None, misplaced_ai: None }
        });
    faults.extend(misplaced_ai.map(|data| {
        data.warning("`ForgeData` is ignored here, so the mob lacks its custom AI")
            .help("move it inside `nbt`")
    }));
    let effect = |EffectKeys { id, amplifier, duration }| Effect {
        id,
        amplifier: amplifier.min(255) as u8,
        duration: duration.and_then(|ticks| ticks.try_into().ok()),
    };
    let effects = effects.into_iter().map(effect).collect();
    MobDescription { id, tags, figures: FigureKeys::default(), effects }.into_kind(
        name,
        SpawnedBy::Mod,
        faults,
    )
}

fn json_tags(node: Node) -> Result<Compound, Diagnostic> {
    match tag(node.to_json()?) {
        Some(Value::Compound(data)) => Ok(data),
        _ => Err(node.expected("a map of tags")),
    }
}

/// JSON does not say which type a number has, and the combat model does not ask.
fn tag(json: serde_json::Value) -> Option<Value> {
    use serde_json::Value as Json;
    Some(match json {
        Json::Null => return None,
        Json::Bool(truth) => Value::Byte(truth.into()),
        Json::Number(number) => Value::Double(number.as_f64()?),
        // People quote numbers, and carry suffixes over from commands.
        Json::String(text) => text
            .trim_end_matches(['b', 's', 'f', 'd'])
            .parse()
            .map(Value::Double)
            .unwrap_or(Value::String(text)),
        Json::Array(items) => Value::List(items.into_iter().filter_map(tag).collect()),
        Json::Object(fields) => Value::Compound(
            fields.into_iter().filter_map(|(key, value)| Some((key, tag(value)?))).collect(),
        ),
    })
}
